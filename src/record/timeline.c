#include "record/timeline.h"

#include "record/history.h"
#include "record/trail.h"

enum {
    /* Even a slow typist, or a finger going back up the wheel, pauses for less. */
    BURST_GAP_MS = 1000,
    /* An event may still be on its way from the screen's thread for this long. */
    DELIVERY_MS = 60,
};

struct RvTimeline {
    RvWriter *writer;
    RvHistory *history;
    RvTrail *trail;
    GArray *events;     /* RvEvent */
    gboolean has_after; /* the last event has a result, for now */
};

RvTimeline *rv_timeline_new(RvWriter *writer)
{
    RvTimeline *timeline = g_new(RvTimeline, 1);
    *timeline = (RvTimeline){ .writer = writer,
                              .history = rv_history_new(),
                              .trail = rv_trail_new(),
                              .events = g_array_new(FALSE, FALSE, sizeof(RvEvent)) };
    return timeline;
}

void rv_timeline_free(RvTimeline *timeline)
{
    rv_history_free(timeline->history);
    rv_trail_free(timeline->trail);
    g_array_unref(timeline->events);
    g_free(timeline);
}

const GArray *rv_timeline_get_events(const RvTimeline *timeline)
{
    return timeline->events;
}

void rv_timeline_see(RvTimeline *timeline, RvFrame *frame, gint64 taken_ms)
{
    rv_history_add(timeline->history, frame, taken_ms);
}

static const RvEvent *last_event(const RvTimeline *timeline)
{
    const GArray *events = timeline->events;
    return events->len ? &g_array_index(events, RvEvent, events->len - 1) : NULL;
}

static gboolean is_button_down(const RvTimeline *timeline)
{
    const RvEvent *last = last_event(timeline);
    return last && last->kind == RV_EVENT_PRESS;
}

static gboolean continues_burst(const RvEvent *last, const RvEvent *next, gboolean pointer_left)
{
    if (last->kind == RV_EVENT_PRESS)
        return next->kind == RV_EVENT_RELEASE && next->button == last->button;
    if (next->kind != last->kind || next->time_ms - last->time_ms >= BURST_GAP_MS)
        return FALSE;
    if (next->kind == RV_EVENT_WHEEL)
        return !pointer_left && next->wheel_x == last->wheel_x && next->wheel_y == last->wheel_y;
    return next->kind == RV_EVENT_TEXT;
}

static void write_after(RvTimeline *timeline, gint64 time_ms)
{
    if (last_event(timeline))
        rv_writer_set_after(timeline->writer, rv_history_get_before(timeline->history, time_ms));
    timeline->has_after = TRUE;
}

static gboolean is_keystroke(const RvEvent *event)
{
    return event->kind == RV_EVENT_TEXT || event->kind == RV_EVENT_CHORD;
}

static void keep(RvTimeline *timeline, const RvEvent *event)
{
    gint64 arrival_ms =
        is_keystroke(event) ? event->time_ms : rv_trail_arrival_ms(timeline->trail, event->time_ms);
    const RvEvent *last = last_event(timeline);
    RvFrame *before = NULL;
    if (!last || !continues_burst(last, event, arrival_ms < event->time_ms)) {
        write_after(timeline, arrival_ms);
        before = rv_history_get_before(timeline->history,
                                       event->kind == RV_EVENT_MOVE ? arrival_ms : event->time_ms);
    }
    rv_writer_add_event(timeline->writer, event, before);
    g_array_append_vals(timeline->events, event, 1);
    timeline->has_after = FALSE;
    rv_trail_restart(timeline->trail);
    rv_history_forget_before(timeline->history, event->time_ms);
}

static void keep_rest(RvTimeline *timeline, gint64 by_ms)
{
    RvEvent rest;
    if (!is_button_down(timeline) && rv_trail_find_rest(timeline->trail, by_ms, &rest))
        keep(timeline, &rest);
}

/* No earlier event has a result that shows the first target before the pointer lit it up. */
static void keep_first_arrival(RvTimeline *timeline, const RvEvent *event)
{
    gint64 arrival_ms = rv_trail_arrival_ms(timeline->trail, event->time_ms);
    if (!last_event(timeline) && event->kind == RV_EVENT_PRESS && arrival_ms < event->time_ms)
        keep(timeline, &(RvEvent){ .kind = RV_EVENT_MOVE, .time_ms = arrival_ms, .at = event->at });
}

void rv_timeline_hear(RvTimeline *timeline, const RvEvent *event)
{
    if (event->kind == RV_EVENT_RELEASE && !last_event(timeline))
        return; /* of the click that started the recording */
    keep_rest(timeline, event->time_ms);
    if (!is_keystroke(event))
        rv_trail_move(timeline->trail, event->at, event->time_ms);
    keep_first_arrival(timeline, event);
    if (event->kind != RV_EVENT_MOVE)
        keep(timeline, event);
}

void rv_timeline_pass_time(RvTimeline *timeline, gint64 now_ms)
{
    gint64 heard_ms = now_ms - DELIVERY_MS;
    keep_rest(timeline, heard_ms);
    /* The next event will bring a better result, but a kill may come first. */
    const RvEvent *last = last_event(timeline);
    if (last && !timeline->has_after && !is_button_down(timeline) &&
        heard_ms - last->time_ms >= BURST_GAP_MS)
        write_after(timeline, rv_trail_arrival_ms(timeline->trail, heard_ms));
}

void rv_timeline_end(RvTimeline *timeline, gint64 time_ms)
{
    write_after(timeline, time_ms);
}
