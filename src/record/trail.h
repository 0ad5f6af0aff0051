/* trail.h: the pointer's way since the last event: whether it rests, and when it got there. */
#pragma once

#include "screen/screen.h"

typedef struct RvTrail RvTrail;

RvTrail *rv_trail_new(void);
void rv_trail_free(RvTrail *trail);

void rv_trail_move(RvTrail *trail, RvDesktopPoint to, gint64 time_ms);

/* An event has happened: staying where the pointer now is will be no rest. */
void rv_trail_restart(RvTrail *trail);

/* Whether, by that time, the pointer has stayed long enough somewhere it moved to. */
gboolean rv_trail_find_rest(const RvTrail *trail, gint64 time_ms, RvEvent *rest);

/* When the pointer may first have touched what it is now on; `otherwise_ms` if it has not left. */
gint64 rv_trail_arrival_ms(const RvTrail *trail, gint64 otherwise_ms);
