/* x11.h: the back end for a local X display. */
#pragma once

#include "screen/screen.h"

/* `display` is what DISPLAY holds, and may be NULL. `clock` paces input. */
RvScreen *rv_x11_screen_open(const char *display, RvClock *clock, GError **error);
/* Before any input: it is then a person's, and may come during a run. */
void rv_x11_screen_waive_lease(RvScreen *screen);
