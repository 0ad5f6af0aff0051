/* connection.h: one connection to an X server, and the plumbing that all its users share.
 *
 * Design: xcb answers NULL to everything once a connection is broken, so a job carries on to its
 * end and asks rv_x11_sync whether it got through. Threads: one at a time for each connection. */
#pragma once

#include "base/base.h"

#include <xcb/xcb.h>

enum { RV_X11_EVENT_BYTES = 32 }; /* on the wire, whatever its kind */

typedef struct {
    xcb_connection_t *xcb;
    const xcb_screen_t *screen;
    guint8 xkb_event;        /* the code that all XKB events share */
    gboolean keymap_changed; /* set as events are drained; cleared by whoever reads the map again */
    xcb_window_t pinged;     /* cleared as events are drained, once that window has answered */
} RvX11;

RvX11 *rv_x11_connect(const char *display, GError **error);
void rv_x11_disconnect(RvX11 *x11);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvX11, rv_x11_disconnect)

gboolean rv_x11_has(RvX11 *x11, xcb_extension_t *extension);
gboolean rv_x11_require(RvX11 *x11, xcb_extension_t *extension, const char *name, GError **error);

/* Returns once the server has done all that was asked, and drains events; FALSE if it is gone. */
gboolean rv_x11_sync(RvX11 *x11, GError **error);
void rv_x11_drain_events(RvX11 *x11);
void rv_x11_set_lost(GError **error);

xcb_atom_t rv_x11_atom(RvX11 *x11, const char *name);
/* A window that is never shown, and goes with the connection. */
xcb_window_t rv_x11_new_hidden_window(RvX11 *x11);

/* Queues the press or release of a key or a button. `type` is the core event's code. */
void rv_x11_fake(RvX11 *x11, guint8 type, guint8 detail);

/* A note is a list of numbers on the root window, where it outlives a killed process.
 * An empty list removes it. */
void rv_x11_write_note(RvX11 *x11, const char *name, const guint32 *values, guint count);
GArray *rv_x11_read_note(RvX11 *x11, const char *name);
