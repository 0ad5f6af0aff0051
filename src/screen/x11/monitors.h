/* monitors.h: which parts of an X screen its monitors show. */
#pragma once

#include "screen/x11/connection.h"

/* A GArray of RvBox, the primary monitor first; empty without RandR 1.5. */
GArray *rv_x11_monitors(RvX11 *x11);
