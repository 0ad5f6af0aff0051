/* timeline.h: chooses the events to keep, and the frames before and after each (see session.h).
 *
 * Design: it reads no clock and no screen. Frames and events are told to it with their times, each
 * kind in order; an event may be told later than the frames that followed it. */
#pragma once

#include "record/writer.h"

typedef struct RvTimeline RvTimeline;

/* `writer` must outlive it. */
RvTimeline *rv_timeline_new(RvWriter *writer);
void rv_timeline_free(RvTimeline *timeline);

/* A frame must come before the first event. */
void rv_timeline_see(RvTimeline *timeline, RvFrame *frame, gint64 taken_ms);
void rv_timeline_hear(RvTimeline *timeline, const RvEvent *event);
/* Nothing more has been heard by this time. */
void rv_timeline_pass_time(RvTimeline *timeline, gint64 now_ms);
/* The last event's result is the last frame taken before this time. */
void rv_timeline_end(RvTimeline *timeline, gint64 time_ms);

/* RvEvent: those kept so far. */
const GArray *rv_timeline_get_events(const RvTimeline *timeline);
