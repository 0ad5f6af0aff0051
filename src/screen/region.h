/* region.h: a screen that keeps to a part of another, such as a Citrix viewer's window.
 *
 * It sees nothing else, and never points elsewhere. A recording leaves out the clicks elsewhere,
 * and the keys that follow them; a run hears those too, as they take the focus away. */
#pragma once

#include "screen/screen.h"

/* Takes `whole`. `area` is in the desktop's pixels. */
RvScreen *rv_region_new(RvScreen *whole, RvBox area);
