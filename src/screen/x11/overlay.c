#include "screen/x11/overlay.h"

#include "screen/card.h"
#include "screen/x11/monitors.h"

#include <xcb/shape.h>
#include <xcb/xfixes.h>

enum { THICKNESS = 3, CLEARANCE = 4, CARD_CLEARANCE = 40, WIDEST_CARD = 1000, MOST_PIECES = 5 };

typedef struct {
    RvBox box;
    xcb_window_t window;
    xcb_pixmap_t covered;
} Piece;

struct RvOverlay {
    RvX11 *x11;
    xcb_gcontext_t pen;
    Piece pieces[MOST_PIECES];
    int count;
};

static xcb_pixmap_t new_pixmap(const RvOverlay *overlay, int width, int height)
{
    const RvX11 *x11 = overlay->x11;
    xcb_pixmap_t pixmap = xcb_generate_id(x11->xcb);
    xcb_create_pixmap(x11->xcb, x11->screen->root_depth, pixmap, x11->screen->root, width, height);
    return pixmap;
}

static void let_input_through(const RvX11 *x11, xcb_window_t window)
{
    xcb_xfixes_region_t nothing = xcb_generate_id(x11->xcb);
    xcb_xfixes_create_region(x11->xcb, nothing, 0, NULL);
    xcb_xfixes_set_window_shape_region(x11->xcb, window, XCB_SHAPE_SK_INPUT, 0, 0, nothing);
    xcb_xfixes_destroy_region(x11->xcb, nothing);
}

/* `ground` is a pixmap or a colour, as `kind` says. */
static void add_piece(RvOverlay *overlay, RvBox box, xcb_cw_t kind, guint32 ground)
{
    RvX11 *x11 = overlay->x11;
    Piece piece = { box, xcb_generate_id(x11->xcb), new_pixmap(overlay, box.width, box.height) };
    xcb_copy_area(x11->xcb, x11->screen->root, piece.covered, overlay->pen, (gint16)box.x,
                  (gint16)box.y, 0, 0, box.width, box.height);
    xcb_create_window(x11->xcb, XCB_COPY_FROM_PARENT, piece.window, x11->screen->root,
                      (gint16)box.x, (gint16)box.y, box.width, box.height, 0,
                      XCB_WINDOW_CLASS_INPUT_OUTPUT, XCB_COPY_FROM_PARENT,
                      kind | XCB_CW_OVERRIDE_REDIRECT, (guint32[]){ ground, TRUE });
    if (rv_x11_has(x11, &xcb_xfixes_id))
        let_input_through(x11, piece.window);
    overlay->pieces[overlay->count++] = piece;
}

static void add_outline(RvOverlay *overlay, RvBox box)
{
    RvBox outer = rv_box_grow(box, CLEARANCE + THICKNESS, CLEARANCE + THICKNESS);
    const RvBox sides[] = {
        { outer.x, outer.y, outer.width, THICKNESS },
        { outer.x, rv_box_bottom(outer) - THICKNESS, outer.width, THICKNESS },
        { outer.x, outer.y, THICKNESS, outer.height },
        { rv_box_right(outer) - THICKNESS, outer.y, THICKNESS, outer.height },
    };
    for (gsize i = 0; i < G_N_ELEMENTS(sides); i++)
        add_piece(overlay, sides[i], XCB_CW_BACK_PIXEL, RV_CARD_COLOUR);
}

static RvBox monitor_of(RvX11 *x11, RvBox box)
{
    g_autoptr(GArray) monitors = rv_monitors_reply(x11, rv_monitors_ask(x11));
    for (guint i = monitors->len; i-- > 0;)
        if (i == 0 || rv_box_meets(g_array_index(monitors, RvBox, i), box))
            return g_array_index(monitors, RvBox, i);
    return (RvBox){ 0, 0, x11->screen->width_in_pixels, x11->screen->height_in_pixels };
}

/* At the foot of the monitor, unless that is where the outline is. */
static void add_card(RvOverlay *overlay, RvBox outlined, const char *words)
{
    RvX11 *x11 = overlay->x11;
    RvBox monitor = monitor_of(x11, outlined);
    g_autoptr(RvFrame) card = rv_card_draw(words, MIN(WIDEST_CARD, monitor.width));
    RvBox box = rv_frame_bounds(card);
    box.x = monitor.x + (monitor.width - box.width) / 2;
    box.y = rv_box_bottom(monitor) - CARD_CLEARANCE - box.height;
    if (rv_box_meets(rv_box_grow(box, CARD_CLEARANCE, CARD_CLEARANCE), outlined))
        box.y = monitor.y + CARD_CLEARANCE;
    xcb_pixmap_t picture = new_pixmap(overlay, box.width, box.height);
    for (int y = 0; y < box.height; y++)
        xcb_put_image(x11->xcb, XCB_IMAGE_FORMAT_Z_PIXMAP, picture, overlay->pen, box.width, 1, 0,
                      (gint16)y, 0, x11->screen->root_depth, box.width * RV_PIXEL_BYTES,
                      rv_frame_get_row(card, y));
    add_piece(overlay, box, XCB_CW_BACK_PIXMAP, picture);
    xcb_free_pixmap(x11->xcb, picture);
}

RvOverlay *rv_overlay_new(RvX11 *x11, RvBox outlined, const char *words)
{
    RvOverlay *overlay = g_new(RvOverlay, 1);
    *overlay = (RvOverlay){ x11, xcb_generate_id(x11->xcb) };
    xcb_create_gc(x11->xcb, overlay->pen, x11->screen->root,
                  XCB_GC_SUBWINDOW_MODE | XCB_GC_GRAPHICS_EXPOSURES,
                  (guint32[]){ XCB_SUBWINDOW_MODE_INCLUDE_INFERIORS, FALSE });
    if (!rv_box_is_empty(outlined))
        add_outline(overlay, outlined);
    add_card(overlay, outlined, words);
    for (int i = 0; i < overlay->count; i++)
        xcb_map_window(x11->xcb, overlay->pieces[i].window);
    return overlay;
}

void rv_overlay_free(RvOverlay *overlay)
{
    xcb_connection_t *xcb = overlay->x11->xcb;
    for (int i = 0; i < overlay->count; i++) {
        const Piece *piece = &overlay->pieces[i];
        xcb_copy_area(xcb, piece->covered, piece->window, overlay->pen, 0, 0, 0, 0,
                      piece->box.width, piece->box.height);
        xcb_destroy_window(xcb, piece->window);
        xcb_free_pixmap(xcb, piece->covered);
    }
    xcb_free_gc(xcb, overlay->pen);
    g_free(overlay);
}
