/* listener.h: hears all input through the RECORD extension, on a thread and connections of its own.
 *
 * Design: input, changes of the key map and changes of keyboard come in one stream, in the order
 * the server dealt with them, so each key is decoded with the map it was struck under. */
#pragma once

#include "screen/screen.h"

typedef struct RvX11Listener RvX11Listener;

/* `hot_keys` may be NULL. */
RvX11Listener *rv_x11_listener_start(const char *display, const char *hot_keys, RvListener callback,
                                     gpointer data, GError **error);
/* Passes on all input up to now, and none after it returns. */
void rv_x11_listener_stop(RvX11Listener *listener);
