/* hub.h: shares one link to a far desktop among the processes that look at it, drive it or listen.
 *
 * Design: a second link would do for none of them. An agent has one, RDP throws the first out, and
 * a recorder must hear what the builder's live view sends. So each screen is a guest of the hub,
 * over a local socket: it asks (asks.h), and a thread of the hub answers. A guest that asks to
 * listen is from then on only sent events. */
#pragma once

#include "screen/far/desktop.h"

/* NULL if another has the name. Guests wait until it is given its desktop. */
RvHub *rv_hub_new(const char *name);
/* Takes `desktop`. */
void rv_hub_start(RvHub *hub, RvDesktop *desktop);
void rv_hub_free(RvHub *hub);
