/* ending.h: tells the task from the clerk's way back to the terminal, to type Ctrl-C there. */
#pragma once

#include "screen/screen.h"

/* How many of `events` (RvEvent), from the first, belong to the task, given that a signal ended the
 * recording at that time. */
guint rv_ending_count_task_events(const GArray *events, gint64 signal_ms);
