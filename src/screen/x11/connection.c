#include "screen/x11/connection.h"

#include <string.h>
#include <xcb/xkb.h>
#include <xcb/xtest.h>
#include <xkbcommon/xkbcommon-x11.h>

enum {
    /* A pair for each of the 256 keycodes. */
    MAX_NOTE_VALUES = 512,
    SENT_BY_A_CLIENT = 0x80, /* in an event's code */
};

static gboolean watch_keymap(RvX11 *x11, GError **error)
{
    if (!xkb_x11_setup_xkb_extension(
            x11->xcb, XKB_X11_MIN_MAJOR_XKB_VERSION, XKB_X11_MIN_MINOR_XKB_VERSION,
            XKB_X11_SETUP_XKB_EXTENSION_NO_FLAGS, NULL, NULL, &x11->xkb_event, NULL)) {
        g_set_error(error, RV_ERROR, RV_ERROR_SCREEN,
                    "The display has no XKEYBOARD extension. Turn it on in the X server.");
        return FALSE;
    }
    guint16 events = XCB_XKB_EVENT_TYPE_NEW_KEYBOARD_NOTIFY | XCB_XKB_EVENT_TYPE_MAP_NOTIFY;
    guint16 parts =
        XCB_XKB_MAP_PART_KEY_TYPES | XCB_XKB_MAP_PART_KEY_SYMS | XCB_XKB_MAP_PART_MODIFIER_MAP;
    xcb_xkb_select_events(x11->xcb, XCB_XKB_ID_USE_CORE_KBD, events, 0, events, parts, parts, NULL);
    return TRUE;
}

RvX11 *rv_x11_connect(const char *display, GError **error)
{
    if (!display || !*display) {
        g_set_error(error, RV_ERROR, RV_ERROR_SCREEN,
                    "There is no display: DISPLAY is not set. Start rpav from a terminal on the "
                    "desktop, or set DISPLAY (often to \":0\").");
        return NULL;
    }
    int number = 0;
    g_autoptr(RvX11) x11 = g_new0(RvX11, 1);
    x11->xcb = xcb_connect(display, &number);
    if (xcb_connection_has_error(x11->xcb)) {
        g_set_error(error, RV_ERROR, RV_ERROR_SCREEN,
                    "Cannot open the display \"%s\". Check that DISPLAY names a running desktop, "
                    "and that this account may use it (XAUTHORITY).",
                    display);
        return NULL;
    }
    xcb_screen_iterator_t screens = xcb_setup_roots_iterator(xcb_get_setup(x11->xcb));
    for (int i = 0; i < number; i++)
        xcb_screen_next(&screens);
    x11->screen = screens.data;
    return watch_keymap(x11, error) ? g_steal_pointer(&x11) : NULL;
}

void rv_x11_disconnect(RvX11 *x11)
{
    xcb_disconnect(x11->xcb);
    g_free(x11);
}

gboolean rv_x11_has(RvX11 *x11, xcb_extension_t *extension)
{
    const xcb_query_extension_reply_t *found = xcb_get_extension_data(x11->xcb, extension);
    return found && found->present;
}

gboolean rv_x11_require(RvX11 *x11, xcb_extension_t *extension, const char *name, GError **error)
{
    if (rv_x11_has(x11, extension))
        return TRUE;
    if (rv_x11_sync(x11, error))
        g_set_error(error, RV_ERROR, RV_ERROR_SCREEN,
                    "The display has no %s extension. Turn it on in the X server.", name);
    return FALSE;
}

void rv_x11_set_lost(GError **error)
{
    g_set_error(error, RV_ERROR, RV_ERROR_SCREEN,
                "The display was lost: the desktop has closed. Log in again, then start again.");
}

void rv_x11_drain_events(RvX11 *x11)
{
    xcb_generic_event_t *event;
    while ((event = xcb_poll_for_queued_event(x11->xcb))) {
        if (event->response_type == x11->xkb_event)
            x11->keymap_changed = TRUE;
        if (event->response_type == (XCB_CLIENT_MESSAGE | SENT_BY_A_CLIENT) &&
            ((xcb_client_message_event_t *)event)->data.data32[2] == x11->pinged)
            x11->pinged = XCB_NONE;
        g_free(event);
    }
}

gboolean rv_x11_sync(RvX11 *x11, GError **error)
{
    g_autofree xcb_get_input_focus_reply_t *answer =
        xcb_get_input_focus_reply(x11->xcb, xcb_get_input_focus(x11->xcb), NULL);
    rv_x11_drain_events(x11);
    if (!answer)
        rv_x11_set_lost(error);
    return answer != NULL;
}

xcb_atom_t rv_x11_atom(RvX11 *x11, const char *name)
{
    g_autofree xcb_intern_atom_reply_t *reply =
        xcb_intern_atom_reply(x11->xcb, xcb_intern_atom(x11->xcb, FALSE, strlen(name), name), NULL);
    return reply ? reply->atom : XCB_ATOM_NONE;
}

xcb_window_t rv_x11_new_hidden_window(RvX11 *x11)
{
    xcb_window_t window = xcb_generate_id(x11->xcb);
    xcb_create_window(x11->xcb, XCB_COPY_FROM_PARENT, window, x11->screen->root, 0, 0, 1, 1, 0,
                      XCB_WINDOW_CLASS_INPUT_OUTPUT, XCB_COPY_FROM_PARENT, 0, NULL);
    return window;
}

void rv_x11_fake(RvX11 *x11, guint8 type, guint8 detail)
{
    xcb_test_fake_input(x11->xcb, type, detail, XCB_CURRENT_TIME, XCB_NONE, 0, 0, 0);
}

void rv_x11_write_note(RvX11 *x11, const char *name, const guint32 *values, guint count)
{
    xcb_atom_t atom = rv_x11_atom(x11, name);
    if (count == 0)
        xcb_delete_property(x11->xcb, x11->screen->root, atom);
    else
        xcb_change_property(x11->xcb, XCB_PROP_MODE_REPLACE, x11->screen->root, atom,
                            XCB_ATOM_CARDINAL, 32, count, values);
}

GArray *rv_x11_read_note(RvX11 *x11, const char *name)
{
    xcb_get_property_cookie_t asked =
        xcb_get_property(x11->xcb, FALSE, x11->screen->root, rv_x11_atom(x11, name),
                         XCB_ATOM_CARDINAL, 0, MAX_NOTE_VALUES);
    g_autofree xcb_get_property_reply_t *note = xcb_get_property_reply(x11->xcb, asked, NULL);
    GArray *values = g_array_new(FALSE, FALSE, sizeof(guint32));
    if (note && note->format == 32)
        g_array_append_vals(values, xcb_get_property_value(note), note->value_len);
    return values;
}
