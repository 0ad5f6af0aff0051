/* gesture_log.h: tells a run's own input from anyone else's, as it comes and after a kill.
 *
 * Design: all faked input looks alike to the server, and a person may come through VNC, which fakes
 * it too. So it is told by its time: that of the gestures in memory, and that of the latest one in
 * a note on the root window. Threads: any may ask rv_gesture_log_explains. */
#pragma once

#include "screen/screen.h"
#include "screen/x11/connection.h"

typedef struct RvGestureLog RvGestureLog;

RvGestureLog *rv_gesture_log_new(RvX11 *x11);
void rv_gesture_log_free(RvGestureLog *log);

/* Under the lease, and before any input. */
RvTurn rv_gesture_log_start(RvGestureLog *log);

/* Around each gesture. `kinds` has a bit for each RvEventKind that it sends. */
void rv_gesture_log_begin(RvGestureLog *log, guint kinds);
void rv_gesture_log_end(RvGestureLog *log);

gboolean rv_gesture_log_explains(RvGestureLog *log, const RvEvent *event);
