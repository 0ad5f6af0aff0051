#include "record/ending.h"

enum {
    /* A terminal turns the chord into a signal at once; this allows for a loaded machine. */
    SIGNAL_DELAY_MS = 400,
    /* Where the focus follows the pointer, the terminal needs no click, and the last one is the
     * task's own, often the one that saves. So a click counts as the way back only if it is recent
     * and the pointer is still about there. */
    WAY_BACK_MS = 10000,
    DRIFT_PIXELS = 150,
};

static const RvEvent *event_at(const GArray *events, guint index)
{
    return &g_array_index(events, RvEvent, index);
}

static gboolean is_chord(const RvEvent *event, const char *chord)
{
    return event->kind == RV_EVENT_CHORD && g_str_equal(event->text, chord);
}

static gboolean is_interrupt(const RvEvent *event)
{
    return is_chord(event, "ctrl+c");
}

static gboolean is_rest(const RvEvent *event)
{
    return event->kind == RV_EVENT_MOVE;
}

static gboolean is_window_switch(const RvEvent *event)
{
    return is_chord(event, "alt+Tab") || is_chord(event, "alt+shift+Tab");
}

static guint without_trailing(const GArray *events, guint count,
                              gboolean (*matches)(const RvEvent *))
{
    while (count > 0 && matches(event_at(events, count - 1)))
        count--;
    return count;
}

static gboolean ends_with_click_back(const GArray *events, guint count, const RvEvent *interrupt)
{
    if (count < 2)
        return FALSE;
    const RvEvent *press = event_at(events, count - 2);
    const RvEvent *release = event_at(events, count - 1);
    return press->kind == RV_EVENT_PRESS && release->kind == RV_EVENT_RELEASE &&
           interrupt->time_ms - release->time_ms <= WAY_BACK_MS &&
           ABS(interrupt->at.x - release->at.x) <= DRIFT_PIXELS &&
           ABS(interrupt->at.y - release->at.y) <= DRIFT_PIXELS;
}

guint rv_ending_count_task_events(const GArray *events, gint64 signal_ms)
{
    const RvEvent *last = events->len ? event_at(events, events->len - 1) : NULL;
    if (!last || !is_interrupt(last) || signal_ms - last->time_ms > SIGNAL_DELAY_MS)
        return events->len;
    guint count = without_trailing(events, events->len - 1, is_rest);
    if (ends_with_click_back(events, count, last))
        count -= 2;
    else
        count = without_trailing(events, count, is_window_switch);
    return without_trailing(events, count, is_rest);
}
