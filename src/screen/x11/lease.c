#include "screen/x11/lease.h"

#include "screen/hands.h"

static const char LEASE_SELECTION[] = "_RPAV_INPUT_LEASE";

enum {
    /* The server may take a moment to notice that the last holder has just gone. */
    ATTEMPTS = 10,
    ATTEMPT_GAP_MS = 20,
};

static gboolean take_if_free(RvX11 *x11, xcb_atom_t lease)
{
    /* Taking a selection always succeeds, so nobody may come between the look and the taking. */
    xcb_grab_server(x11->xcb);
    g_autofree xcb_get_selection_owner_reply_t *holder =
        xcb_get_selection_owner_reply(x11->xcb, xcb_get_selection_owner(x11->xcb, lease), NULL);
    gboolean is_free = holder && holder->owner == XCB_NONE;
    if (is_free)
        xcb_set_selection_owner(x11->xcb, rv_x11_new_hidden_window(x11), lease, XCB_CURRENT_TIME);
    xcb_ungrab_server(x11->xcb);
    return is_free;
}

gboolean rv_lease_take(RvX11 *x11, GError **error)
{
    xcb_atom_t lease = rv_x11_atom(x11, LEASE_SELECTION);
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        gboolean taken = take_if_free(x11, lease);
        if (!rv_x11_sync(x11, error))
            return FALSE;
        if (taken)
            return TRUE;
        g_usleep(ATTEMPT_GAP_MS * G_TIME_SPAN_MILLISECOND);
    }
    return rv_refuse_lease(error);
}
