#include "record/recorder.h"

#include "record/ending.h"
#include "record/session.h"
#include "record/timeline.h"

enum {
    /* A hover shows in the frame before even a quick click. */
    SHORTEST_PAUSE_MS = 30,
    /* On a screen that never stops changing, pausing in proportion keeps capture near a tenth of a
     * core, up to the pause beyond which frames would be too stale to learn from. */
    PAUSE_TO_GRAB_RATIO = 10,
    LONGEST_PAUSE_MS = 150,
    /* At the end: longer than the gaps in an animation, and shorter than a caret's blink. */
    STILL_MS = 300,
    /* At the end: what an application may take to start answering the last input. */
    ANSWER_MS = 700,
    /* At the end: a spinner never settles. */
    LONGEST_SETTLING_MS = 2000,
};

#define NEVER G_MAXINT64

typedef struct {
    const RvRecordOptions *options;
    RvScreen *screen;
    GAsyncQueue *heard; /* RvEvent */
    RvWriter *writer;
    RvTimeline *timeline;
    gint64 changed_ms, input_ms; /* the latest of each */
    gint64 stopped_ms;
    gboolean interrupted;
    gint64 foreign_input_ms; /* the first after the stop, whose effect must not be recorded */
} Recorder;

static gint64 now_ms(const Recorder *recorder)
{
    return recorder->options->clock->now_ms(recorder->options->clock);
}

static void queue_event(const RvEvent *event, gpointer queue)
{
    g_async_queue_push(queue, g_memdup2(event, sizeof *event));
}

static gboolean look(Recorder *recorder, GError **error)
{
    g_autoptr(RvFrame) frame = NULL;
    RvGrab result = rv_screen_grab(recorder->screen, &frame, error);
    if (result == RV_GRAB_NEW) {
        recorder->changed_ms = now_ms(recorder);
        rv_timeline_see(recorder->timeline, frame, recorder->changed_ms);
    }
    return result != RV_GRAB_LOST;
}

static void hear(Recorder *recorder, const RvEvent *event)
{
    gboolean is_input = event->kind != RV_EVENT_MOVE;
    if (event->kind == RV_EVENT_NOD ||
        g_strv_contains(RV_NAMES(RV_NO_KEY, RV_PAUSE_KEY), event->text))
        return; /* said to the robot */
    if (event->kind == RV_EVENT_CHORD && g_str_equal(event->text, recorder->options->hot_key)) {
        recorder->stopped_ms = MIN(recorder->stopped_ms, event->time_ms);
    } else if (event->time_ms <= recorder->stopped_ms) {
        rv_timeline_hear(recorder->timeline, event);
        if (is_input)
            recorder->input_ms = event->time_ms;
    } else if (is_input) {
        recorder->foreign_input_ms = MIN(recorder->foreign_input_ms, event->time_ms);
    }
}

static void hear_queued(Recorder *recorder)
{
    gint64 interrupted_ms = recorder->options->interrupted_ms(recorder->options->data);
    if (interrupted_ms && recorder->stopped_ms == NEVER) {
        recorder->stopped_ms = interrupted_ms;
        recorder->interrupted = TRUE;
    }
    RvEvent *event;
    while ((event = g_async_queue_try_pop(recorder->heard))) {
        hear(recorder, event);
        g_free(event);
    }
}

static gboolean is_over(const Recorder *recorder, gint64 now)
{
    if (recorder->stopped_ms == NEVER)
        return FALSE;
    gboolean settled =
        now - recorder->changed_ms >= STILL_MS && now - recorder->input_ms >= ANSWER_MS;
    return settled || recorder->foreign_input_ms != NEVER ||
           now - recorder->stopped_ms >= LONGEST_SETTLING_MS;
}

static gboolean watch(Recorder *recorder, GError **error)
{
    const RvRecordOptions *options = recorder->options;
    g_autofree char *hot_keys =
        g_strjoin(" ", options->hot_key, RV_VALUE_HOT_KEY, RV_TABLE_HOT_KEY, NULL);
    if (!look(recorder, error) ||
        !rv_screen_listen(recorder->screen, hot_keys, queue_event, recorder->heard, error))
        return FALSE;
    options->on_watching(options->data);
    while (!rv_writer_has_failed(recorder->writer)) {
        gint64 started_ms = now_ms(recorder);
        if (!look(recorder, error))
            return FALSE;
        gint64 looked_ms = now_ms(recorder);
        hear_queued(recorder);
        if (is_over(recorder, looked_ms))
            break;
        if (recorder->stopped_ms == NEVER)
            rv_timeline_pass_time(recorder->timeline, looked_ms);
        gint64 pause_ms = (looked_ms - started_ms) * PAUSE_TO_GRAB_RATIO;
        options->clock->sleep_ms(options->clock,
                                 (int)CLAMP(pause_ms, SHORTEST_PAUSE_MS, LONGEST_PAUSE_MS));
    }
    return TRUE;
}

/* Returns how many of the events belong to the task. */
static guint wind_up(Recorder *recorder)
{
    g_clear_pointer(&recorder->screen, rv_screen_free);
    hear_queued(recorder);
    rv_timeline_end(recorder->timeline, recorder->foreign_input_ms);
    const GArray *events = rv_timeline_get_events(recorder->timeline);
    return recorder->interrupted ? rv_ending_count_task_events(events, recorder->stopped_ms)
                                 : events->len;
}

gboolean rv_record(RvScreen *screen, RvStore *store, const RvRecordOptions *options, GError **error)
{
    RvWriter *writer = rv_writer_open(store, options->workflow, options->kind, error);
    if (!writer) {
        rv_screen_free(screen);
        return FALSE;
    }
    g_autoptr(GAsyncQueue) heard = g_async_queue_new_full(g_free);
    Recorder recorder = { .options = options,
                          .screen = screen,
                          .heard = heard,
                          .writer = writer,
                          .timeline = rv_timeline_new(writer),
                          .stopped_ms = NEVER,
                          .foreign_input_ms = NEVER };
    GError *trouble = NULL;
    gboolean watched = watch(&recorder, &trouble);
    guint task_events = wind_up(&recorder);
    rv_timeline_free(recorder.timeline);
    gboolean kept = rv_writer_close(writer, task_events, watched ? &trouble : NULL);

    if (!trouble && !kept)
        g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                    "The recording is empty: there was no click and no key, so it was not kept. "
                    "Record again, and do the task before you stop.");
    else if (trouble && kept)
        g_propagate_prefixed_error(error, trouble,
                                   "The recording was cut short; its beginning is kept, and "
                                   "\"rpav forget\" can remove it. ");
    else if (trouble)
        g_propagate_error(error, trouble);
    return kept && !trouble;
}
