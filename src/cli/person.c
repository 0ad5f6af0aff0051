#include "cli/person.h"

#include "cli/cli.h"
#include "record/session.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    TREMOR = 4,          /* pixels: a mouse on a desk that is knocked */
    HANDS_OFF_MS = 2000, /* after "rpav resume", to bring the application forward */
};

typedef enum {
    GOING,
    TOUCHED,  /* paused by a touch */
    HELD,     /* paused until somebody says otherwise */
    RESUMING, /* once the hands are off */
} Mode;

/* Written by signal handlers, and by the listener's thread. */
static struct {
    atomic_bool stop, wants_viewer, has_nodded, overlooks_moves;
    atomic_int asked; /* the latest of the two signals, until it is dealt with */
    atomic_uint presses, touches;
    _Atomic gint64 touched_ms;
} heard;

static struct {
    GMutex mutex;
    gboolean is_on;
    GQueue events; /* RvEvent */
} conversation;

/* The run's own thread's. */
static struct {
    Mode mode;
    guint touches, resumes;
    int resume_after_ms;
} known;

static void hear_signal(int number)
{
    if (number == RV_SIGNAL_PAUSE || number == RV_SIGNAL_RESUME)
        heard.asked = number;
    else
        heard.stop = TRUE;
}

static void hear_viewer_signal(int number G_GNUC_UNUSED)
{
    heard.wants_viewer = TRUE;
}

static void count_touch(const RvEvent *event)
{
    heard.has_nodded |= event->kind == RV_EVENT_NOD;
    if (event->kind == RV_EVENT_RELEASE || event->kind == RV_EVENT_NOD)
        return;
    heard.presses += event->kind != RV_EVENT_MOVE;
    heard.touched_ms = event->time_ms;
    heard.touches++;
}

static void hear_input(const RvEvent *event, gpointer data G_GNUC_UNUSED)
{
    static RvDesktopPoint rest; /* where the pointer was last seen to be put */
    if (event->kind == RV_EVENT_MISSED) {
        count_touch(event);
        return;
    }
    if (event->kind == RV_EVENT_CHORD && g_str_equal(event->text, RV_HOT_KEY))
        heard.stop = TRUE;
    if (event->kind == RV_EVENT_CHORD && g_str_equal(event->text, RV_PAUSE_KEY)) {
        heard.asked = RV_SIGNAL_PAUSE;
        return;
    }
    gboolean is_move = event->kind == RV_EVENT_MOVE;
    if (is_move && !event->is_own &&
        abs(event->at.x - rest.x) + abs(event->at.y - rest.y) <= TREMOR)
        return;
    rest = is_move ? event->at : rest;
    if (event->is_own || heard.stop)
        return;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&conversation.mutex);
    if (conversation.is_on && !is_move)
        g_queue_push_tail(&conversation.events, g_memdup2(event, sizeof *event));
    else if (!is_move || !(conversation.is_on || heard.overlooks_moves))
        count_touch(event);
}

void rv_person_converse(gboolean is_on)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&conversation.mutex);
    conversation.is_on = is_on;
    while (!is_on && conversation.events.length > 0) {
        g_autofree RvEvent *event = g_queue_pop_head(&conversation.events);
        count_touch(event);
    }
}

gboolean rv_person_peek(RvEvent *event)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&conversation.mutex);
    const RvEvent *first = g_queue_peek_head(&conversation.events);
    if (first)
        *event = *first;
    return first != NULL;
}

void rv_person_drop_event(void)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&conversation.mutex);
    g_free(g_queue_pop_head(&conversation.events));
}

void rv_person_overlook_moves(void)
{
    heard.overlooks_moves = TRUE;
}

/* A stop lets the gesture under way end, so that no key stays down, and the row be reported. */
void rv_person_heed_signals(void)
{
    /* A stop also ends a question on the terminal. */
    static const int numbers[] = { SIGINT, SIGTERM, SIGHUP, RV_SIGNAL_PAUSE, RV_SIGNAL_RESUME };
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++) {
        int flags =
            numbers[i] == RV_SIGNAL_PAUSE || numbers[i] == RV_SIGNAL_RESUME ? SA_RESTART : 0;
        sigaction(numbers[i], &(struct sigaction){ .sa_handler = hear_signal, .sa_flags = flags },
                  NULL);
    }
    sigaction(RV_SIGNAL_RESTART_VIEWER,
              &(struct sigaction){ .sa_handler = hear_viewer_signal, .sa_flags = SA_RESTART },
              NULL);
    sigaction(SIGPIPE, &(struct sigaction){ .sa_handler = SIG_IGN }, NULL);
}

void rv_person_attend(RvScreen *screen, int resume_after_ms)
{
    rv_person_heed_signals();
    known.resume_after_ms = resume_after_ms;
    g_autoptr(GError) deafness = NULL;
    if (!rv_screen_listen(screen, RV_HOT_KEY " " RV_NO_KEY " " RV_PAUSE_KEY, hear_input, NULL,
                          &deafness))
        fprintf(stderr, "rpav: neither the hot key nor a touch will be noticed. %s\n",
                deafness->message);
}

RvOrders rv_person_get_orders(void)
{
    int asked = atomic_exchange(&heard.asked, 0);
    if (atomic_exchange(&heard.has_nodded, FALSE) && !asked && known.mode != GOING)
        asked = RV_SIGNAL_RESUME;
    guint touches = heard.touches;
    gint64 idle_ms = rv_system_ms() - heard.touched_ms;
    known.resumes += asked == RV_SIGNAL_RESUME;
    if (asked)
        known.mode = asked == RV_SIGNAL_PAUSE ? HELD : RESUMING;
    if (known.mode == GOING && touches != known.touches)
        known.mode = TOUCHED;
    else if ((known.mode == RESUMING && idle_ms >= HANDS_OFF_MS) ||
             (rv_person_has_only_touched() && idle_ms >= known.resume_after_ms))
        known.mode = GOING;
    known.touches = touches;
    return (RvOrders){ heard.stop, known.mode != GOING, heard.presses, known.resumes };
}

void rv_person_stop(void)
{
    heard.stop = TRUE;
}

void rv_person_pause(void)
{
    known.mode = HELD;
}

void rv_person_resume(void)
{
    known.mode = RESUMING;
}

gboolean rv_person_has_only_touched(void)
{
    return known.mode == TOUCHED && known.resume_after_ms > 0;
}

gboolean rv_person_wants_new_viewer(void)
{
    return atomic_exchange(&heard.wants_viewer, FALSE);
}
