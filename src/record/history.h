/* history.h: the recent frames, from which an event takes its own once its time is known.
 *
 * Design: memory is bounded. When it is full, the frames that were only a step in an animation go
 * first. An answer may then be older than it could be, but is never too new. */
#pragma once

#include "base/base.h"

typedef struct RvHistory RvHistory;

RvHistory *rv_history_new(void);
void rv_history_free(RvHistory *history);

/* `taken_ms` is when its grab had ended. Adds its own reference. */
void rv_history_add(RvHistory *history, RvFrame *frame, gint64 taken_ms);

/* The last frame taken before that time, or else the first. One must have been added. */
RvFrame *rv_history_get_before(const RvHistory *history, gint64 time_ms);

/* No earlier time will be asked for. */
void rv_history_forget_before(RvHistory *history, gint64 time_ms);
