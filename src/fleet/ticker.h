/* ticker.h: a thread that does one thing again and again. */
#pragma once

#include "fleet/fleet.h"

/* The first time is after one rest, or at a nudge. */
RvTicker *rv_ticker_start(void (*tick)(gpointer data), gpointer data, int rest_ms);
void rv_ticker_nudge(RvTicker *ticker);
