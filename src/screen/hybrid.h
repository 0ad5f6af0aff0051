/* hybrid.h: two ways to one desktop, such as its agent and a viewer's window.
 *
 * Design: their pictures differ in every pixel, so a step that saw both would take the difference
 * for its effect. The way changes only when the caller chooses one. The second is opened only once
 * it is needed, as an RDP link takes the session from whoever has it. */
#pragma once

#include "screen/screen.h"

/* `way` is 0 or 1. It must fail at once for a desktop that is away. */
typedef RvScreen *RvWayOpener(int way, gpointer data, GError **error);

/* Takes `data`. */
RvScreen *rv_hybrid_open(RvWayOpener *open, gpointer data, GDestroyNotify free_data, RvClock *clock,
                         GError **error);
