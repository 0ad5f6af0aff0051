/* peers.h: keeps in step with the X clients that our input goes through.
 *
 * Design: these only pace input; nothing is learnt from them about what is on the screen. Each wait
 * gives up in the end, and leaves it to the caller to see that the input had no effect. */
#pragma once

#include "screen/x11/connection.h"

/* A window manager that is busy holds clicks back, and keys then overtake them. */
void rv_peers_wait_for_window_manager(RvX11 *x11);

/* Returns when the application that has the focus has dealt with the keys sent so far. */
void rv_peers_wait_for_application(RvX11 *x11);

/* The server does not announce a new key map to an Xlib application that has yet to get its first
 * key. Wine is one, and would drop the new keys for good. */
void rv_peers_announce_keymap(RvX11 *x11);
