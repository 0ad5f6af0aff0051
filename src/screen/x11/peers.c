#include "screen/x11/peers.h"

enum {
    /* Outlasts a stall of two seconds. A window manager that ignores hidden windows costs this much
     * at each change of the key map. */
    PATIENCE_MS = 4000,
    POLL_MS = 3,
    /* An application answers a ping as it reads its events, which may be before it acts on them.
     * By the last of these it has gone back for more, twice. */
    PINGS = 3,
    /* For an application that takes no pings: what a finger takes to reach AltGr. */
    BLIND_WAIT_MS = 40,
    MOST_PROTOCOLS = 32,
};

static void pause_ms(int ms)
{
    g_usleep((gulong)ms * G_TIME_SPAN_MILLISECOND);
}

/* Resizing a top-level window is up to the window manager, which takes its events in order. */
void rv_peers_wait_for_window_manager(RvX11 *x11)
{
    xcb_window_t probe = rv_x11_new_hidden_window(x11);
    const guint32 new_width = 2;
    xcb_configure_window(x11->xcb, probe, XCB_CONFIG_WINDOW_WIDTH, &new_width);
    for (int waited = 0; waited < PATIENCE_MS; waited += POLL_MS) {
        g_autofree xcb_get_geometry_reply_t *size =
            xcb_get_geometry_reply(x11->xcb, xcb_get_geometry(x11->xcb, probe), NULL);
        if (!size || size->width >= new_width)
            break;
        pause_ms(POLL_MS);
    }
    xcb_destroy_window(x11->xcb, probe);
}

static gboolean lists_atom(RvX11 *x11, xcb_window_t window, xcb_atom_t property, xcb_atom_t atom)
{
    xcb_get_property_cookie_t asked =
        xcb_get_property(x11->xcb, FALSE, window, property, XCB_ATOM_ATOM, 0, MOST_PROTOCOLS);
    g_autofree xcb_get_property_reply_t *list = xcb_get_property_reply(x11->xcb, asked, NULL);
    for (guint i = 0; list && list->format == 32 && i < list->value_len; i++)
        if (((const xcb_atom_t *)xcb_get_property_value(list))[i] == atom)
            return TRUE;
    return FALSE;
}

/* The focus may be on a child of the window that takes pings. */
static xcb_window_t find_window_to_ping(RvX11 *x11, xcb_atom_t protocols, xcb_atom_t ping)
{
    g_autofree xcb_get_input_focus_reply_t *focus =
        xcb_get_input_focus_reply(x11->xcb, xcb_get_input_focus(x11->xcb), NULL);
    xcb_window_t window = focus ? focus->focus : XCB_NONE;
    while (window && !lists_atom(x11, window, protocols, ping)) {
        g_autofree xcb_query_tree_reply_t *tree =
            xcb_query_tree_reply(x11->xcb, xcb_query_tree(x11->xcb, window), NULL);
        window = tree ? tree->parent : XCB_NONE;
    }
    return window;
}

static gboolean is_answered(RvX11 *x11, const xcb_client_message_event_t *ping)
{
    x11->pinged = ping->window;
    xcb_send_event(x11->xcb, FALSE, ping->window, XCB_EVENT_MASK_NO_EVENT, (const char *)ping);
    for (int waited = 0; waited < PATIENCE_MS && x11->pinged; waited += POLL_MS) {
        if (!rv_x11_sync(x11, NULL))
            break;
        pause_ms(POLL_MS);
    }
    return !x11->pinged;
}

static void select_root_events(RvX11 *x11, guint32 mask)
{
    xcb_change_window_attributes(x11->xcb, x11->screen->root, XCB_CW_EVENT_MASK, &mask);
}

void rv_peers_wait_for_application(RvX11 *x11)
{
    xcb_atom_t protocols = rv_x11_atom(x11, "WM_PROTOCOLS");
    xcb_atom_t ping_protocol = rv_x11_atom(x11, "_NET_WM_PING");
    xcb_window_t window = find_window_to_ping(x11, protocols, ping_protocol);
    if (!window) {
        pause_ms(BLIND_WAIT_MS);
        return;
    }
    select_root_events(x11, XCB_EVENT_MASK_SUBSTRUCTURE_NOTIFY); /* where answers go */
    const xcb_client_message_event_t ping = {
        .response_type = XCB_CLIENT_MESSAGE,
        .format = 32,
        .window = window,
        .type = protocols,
        .data.data32 = { ping_protocol, XCB_CURRENT_TIME, window },
    };
    for (int i = 0; i < PINGS; i++)
        if (!is_answered(x11, &ping))
            break;
    select_root_events(x11, XCB_EVENT_MASK_NO_EVENT);
}

void rv_peers_announce_keymap(RvX11 *x11)
{
    const xcb_setup_t *setup = xcb_get_setup(x11->xcb);
    union {
        char bytes[RV_X11_EVENT_BYTES];
        xcb_mapping_notify_event_t fields;
    } notice = { { 0 } };
    notice.fields.response_type = XCB_MAPPING_NOTIFY;
    notice.fields.request = XCB_MAPPING_KEYBOARD;
    notice.fields.first_keycode = setup->min_keycode;
    notice.fields.count = setup->max_keycode - setup->min_keycode + 1;
    xcb_send_event(x11->xcb, FALSE, XCB_SEND_EVENT_DEST_ITEM_FOCUS, XCB_EVENT_MASK_NO_EVENT,
                   notice.bytes);
}
