#include "screen/x11/pointer.h"

#include "screen/hands.h"

#include <xcb/xtest.h>

static gboolean check_on_screen(RvX11 *x11, RvDesktopPoint point, GError **error)
{
    g_autofree xcb_get_geometry_reply_t *size =
        xcb_get_geometry_reply(x11->xcb, xcb_get_geometry(x11->xcb, x11->screen->root), NULL);
    if (!size) {
        rv_x11_set_lost(error);
        return FALSE;
    }
    if (point.x >= 0 && point.y >= 0 && point.x < size->width && point.y < size->height)
        return TRUE;
    return rv_refuse_point(point, error);
}

static void fake_move(RvX11 *x11, RvDesktopPoint to)
{
    xcb_test_fake_input(x11->xcb, XCB_MOTION_NOTIFY, FALSE, XCB_CURRENT_TIME, x11->screen->root,
                        (gint16)to.x, (gint16)to.y, 0);
}

gboolean rv_pointer_move(RvX11 *x11, RvDesktopPoint to, GError **error)
{
    if (!check_on_screen(x11, to, error))
        return FALSE;
    fake_move(x11, to);
    return rv_x11_sync(x11, error);
}

void rv_pointer_put_back(RvX11 *x11, RvDesktopPoint to)
{
    g_autofree xcb_query_pointer_reply_t *pointer =
        xcb_query_pointer_reply(x11->xcb, xcb_query_pointer(x11->xcb, x11->screen->root), NULL);
    if (pointer && (pointer->root_x != to.x || pointer->root_y != to.y))
        fake_move(x11, to);
}

/* On a left-handed desktop the server swaps our buttons too. */
static guint8 physical_button(RvX11 *x11, RvX11Button meant)
{
    g_autofree xcb_get_pointer_mapping_reply_t *mapping =
        xcb_get_pointer_mapping_reply(x11->xcb, xcb_get_pointer_mapping(x11->xcb), NULL);
    for (int i = 0; mapping && i < mapping->map_len; i++)
        if (xcb_get_pointer_mapping_map(mapping)[i] == meant)
            return i + 1;
    return meant;
}

static void let_it_sink_in(RvX11 *x11, RvClock *clock, int ms)
{
    xcb_flush(x11->xcb);
    clock->sleep_ms(clock, ms);
}

static void tap(RvX11 *x11, RvClock *clock, RvX11Button meant, int times)
{
    guint8 button = physical_button(x11, meant);
    for (int i = 0; i < times; i++) {
        if (i > 0)
            let_it_sink_in(x11, clock, RV_REPEAT_GAP_MS);
        rv_x11_fake(x11, XCB_BUTTON_PRESS, button);
        rv_x11_fake(x11, XCB_BUTTON_RELEASE, button);
    }
}

gboolean rv_pointer_click(RvX11 *x11, RvClock *clock, RvButton button, int times, GError **error)
{
    tap(x11, clock, RV_X11_BUTTON_LEFT + button, times);
    return rv_x11_sync(x11, error);
}

gboolean rv_pointer_scroll(RvX11 *x11, RvClock *clock, int notches_x, int notches_y, GError **error)
{
    tap(x11, clock, notches_y < 0 ? RV_X11_WHEEL_UP : RV_X11_WHEEL_DOWN, ABS(notches_y));
    tap(x11, clock, notches_x < 0 ? RV_X11_WHEEL_LEFT : RV_X11_WHEEL_RIGHT, ABS(notches_x));
    return rv_x11_sync(x11, error);
}

gboolean rv_pointer_drag(RvX11 *x11, RvClock *clock, RvButton button, RvDesktopPoint to,
                         GError **error)
{
    if (!check_on_screen(x11, to, error))
        return FALSE;
    g_autofree xcb_query_pointer_reply_t *pointer =
        xcb_query_pointer_reply(x11->xcb, xcb_query_pointer(x11->xcb, x11->screen->root), NULL);
    if (!pointer) {
        rv_x11_set_lost(error);
        return FALSE;
    }
    RvDesktopPoint from = { pointer->root_x, pointer->root_y };
    guint8 held = physical_button(x11, RV_X11_BUTTON_LEFT + button);
    rv_x11_fake(x11, XCB_BUTTON_PRESS, held);
    for (int step = 1; step <= RV_DRAG_STEPS; step++) {
        let_it_sink_in(x11, clock, RV_DRAG_STEP_MS);
        fake_move(x11, rv_drag_point(from, to, step));
    }
    let_it_sink_in(x11, clock, RV_DRAG_STEP_MS);
    rv_x11_fake(x11, XCB_BUTTON_RELEASE, held);
    return rv_x11_sync(x11, error);
}

void rv_pointer_release_buttons(RvX11 *x11)
{
    g_autofree xcb_query_pointer_reply_t *pointer =
        xcb_query_pointer_reply(x11->xcb, xcb_query_pointer(x11->xcb, x11->screen->root), NULL);
    for (int button = RV_X11_BUTTON_LEFT; pointer && button <= RV_X11_WHEEL_DOWN; button++)
        if (pointer->mask & (XCB_BUTTON_MASK_1 << (button - RV_X11_BUTTON_LEFT)))
            rv_x11_fake(x11, XCB_BUTTON_RELEASE, physical_button(x11, button));
}
