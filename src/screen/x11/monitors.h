/* monitors.h: which parts of an X screen its monitors show. */
#pragma once

#include "screen/x11/connection.h"

#include <xcb/randr.h>

/* In two halves, as xcb's own requests are, so that it can share another's round trip. */
typedef xcb_randr_get_monitors_cookie_t RvMonitorsCookie;
RvMonitorsCookie rv_monitors_ask(RvX11 *x11);
/* A GArray of RvBox, the primary monitor first; empty without RandR 1.5. */
GArray *rv_monitors_reply(RvX11 *x11, RvMonitorsCookie asked);
