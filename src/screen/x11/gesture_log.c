#include "screen/x11/gesture_log.h"

#include <xcb/screensaver.h>

static const char LAST_INPUT_NOTE[] = "_RPAV_LAST_INPUT";

enum {
    KEPT_GESTURES = 512,      /* seconds of typing, for a listener that is late */
    CLOCK_SLACK_MS = 15,      /* between the server's clock and ours */
    LONGEST_GESTURE_MS = 250, /* for a kill that falls within one */
};

typedef struct {
    gint64 from_ms, to_ms;
    guint kinds;
} Gesture;

struct RvGestureLog {
    RvX11 *x11;
    guint32 turn;
    GMutex mutex;
    Gesture gestures[KEPT_GESTURES];
    guint latest;
};

/* It outlasts a restart of this machine, as the display of another does. */
static guint32 time_of_day_ms(void)
{
    return (guint32)(g_get_real_time() / G_TIME_SPAN_MILLISECOND);
}

RvGestureLog *rv_gesture_log_new(RvX11 *x11)
{
    RvGestureLog *log = g_new0(RvGestureLog, 1);
    log->x11 = x11;
    log->turn = (guint32)g_random_int_range(1, G_MAXINT32);
    g_mutex_init(&log->mutex);
    return log;
}

void rv_gesture_log_free(RvGestureLog *log)
{
    g_mutex_clear(&log->mutex);
    g_free(log);
}

RvTurn rv_gesture_log_start(RvGestureLog *log)
{
    RvX11 *x11 = log->x11;
    g_autoptr(GArray) note = rv_x11_read_note(x11, LAST_INPUT_NOTE);
    if (note->len != 2 || !rv_x11_has(x11, &xcb_screensaver_id))
        return (RvTurn){ log->turn };
    guint32 asked_ms = time_of_day_ms();
    g_autofree xcb_screensaver_query_info_reply_t *idle = xcb_screensaver_query_info_reply(
        x11->xcb, xcb_screensaver_query_info(x11->xcb, x11->screen->root), NULL);
    gboolean is_untouched = idle && (gint32)(asked_ms - idle->ms_since_user_input -
                                             g_array_index(note, guint32, 1)) <= 0;
    return (RvTurn){ log->turn, is_untouched ? g_array_index(note, guint32, 0) : 0 };
}

static void note_input_until(const RvGestureLog *log, guint32 more_ms)
{
    const guint32 note[] = { log->turn, time_of_day_ms() + more_ms };
    rv_x11_write_note(log->x11, LAST_INPUT_NOTE, note, G_N_ELEMENTS(note));
    xcb_flush(log->x11->xcb);
}

void rv_gesture_log_begin(RvGestureLog *log, guint kinds)
{
    note_input_until(log, LONGEST_GESTURE_MS);
    g_mutex_lock(&log->mutex);
    log->latest = (log->latest + 1) % KEPT_GESTURES;
    log->gestures[log->latest] = (Gesture){ rv_system_ms() - CLOCK_SLACK_MS, G_MAXINT64, kinds };
    g_mutex_unlock(&log->mutex);
}

void rv_gesture_log_end(RvGestureLog *log)
{
    g_mutex_lock(&log->mutex);
    log->gestures[log->latest].to_ms = rv_system_ms() + CLOCK_SLACK_MS;
    g_mutex_unlock(&log->mutex);
    note_input_until(log, CLOCK_SLACK_MS);
}

gboolean rv_gesture_log_explains(RvGestureLog *log, const RvEvent *event)
{
    gboolean is_own = FALSE;
    g_mutex_lock(&log->mutex);
    for (const Gesture *each = log->gestures; each < log->gestures + KEPT_GESTURES; each++)
        is_own |= (each->kinds & 1U << event->kind) && each->from_ms <= event->time_ms &&
                  event->time_ms <= each->to_ms;
    g_mutex_unlock(&log->mutex);
    return is_own;
}
