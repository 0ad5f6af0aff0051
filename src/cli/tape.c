#include "cli/tape.h"

#include "cli/lessons.h"
#include "record/recorder.h"

#include <stdio.h>

struct RvTape {
    RvScreen *screen;
    RvStore *store;
    RvRecordOptions options;
    GThread *thread;
    GAsyncQueue *started; /* gets something once it is watching, or has ended */
    _Atomic gint64 stopped_ms;
    GError *trouble;
    gboolean is_kept;
};

static void say_started(gpointer tape)
{
    g_async_queue_push(((RvTape *)tape)->started, tape);
}

static gint64 stopped_ms(gpointer tape)
{
    return ((RvTape *)tape)->stopped_ms;
}

static gpointer record(gpointer data)
{
    RvTape *tape = data;
    tape->is_kept = rv_record(tape->screen, tape->store, &tape->options, &tape->trouble);
    say_started(tape);
    return NULL;
}

RvTape *rv_tape_start(const char *name, const char *screen_spec, GError **error)
{
    g_autoptr(RvStore) store = rv_store_open_default(error);
    RvScreen *screen = store && rv_lessons_drop_work(store, name, error)
                           ? rv_screen_open(screen_spec, error)
                           : NULL;
    if (!screen)
        return NULL;
    RvTape *tape = g_new0(RvTape, 1);
    tape->screen = screen;
    tape->store = g_steal_pointer(&store);
    tape->options = (RvRecordOptions){ name,        RV_SHOWS_WORK, RV_HOT_KEY, rv_system_clock(),
                                       say_started, stopped_ms,    tape };
    tape->started = g_async_queue_new();
    tape->thread = g_thread_new("tape", record, tape);
    g_async_queue_pop(tape->started);
    return tape;
}

gboolean rv_tape_stop(RvTape *tape)
{
    tape->stopped_ms = rv_system_ms();
    g_thread_join(tape->thread);
    gboolean is_kept = tape->is_kept;
    /* A run may well send nothing. */
    if (tape->trouble && !g_error_matches(tape->trouble, RV_ERROR, RV_ERROR_BAD_INPUT))
        fprintf(stderr, "rpav: your corrections cannot be learned. %s\n", tape->trouble->message);
    g_clear_error(&tape->trouble);
    g_async_queue_unref(tape->started);
    rv_store_close(tape->store);
    g_free(tape);
    return is_kept;
}
