/* far.h: the screen of a desktop on another machine, as a guest of its hub.
 *
 * Design: while the desktop is away, a run sees black, which it waits out, and its input is lost,
 * which it heals. Input that was or may have been lost shows as black too, and no more is sent
 * before the next look. For anybody else, a desktop that is away is an error. */
#pragma once

#include "screen/far/hosting.h"

/* Takes what `address` holds. Waits for the first picture, and for `patience_ms` for a desktop that
 * is away. */
RvScreen *rv_far_screen_open(RvFarAddress address, gboolean is_persons, int patience_ms,
                             GError **error);
