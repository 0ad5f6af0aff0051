/* overlay.h: an outline and a card over the desktop, which the window manager does not know of and
 * the pointer passes through. */
#pragma once

#include "screen/x11/connection.h"

typedef struct RvOverlay RvOverlay;

/* `x11` must outlive it. */
RvOverlay *rv_overlay_new(RvX11 *x11, RvBox outlined, const char *words);

/* Puts back what it covered, since a stalled application would leave its pixels on the screen. */
void rv_overlay_free(RvOverlay *overlay);
