/* keeper.c: the upkeep. Each duty bears being done by several at once, or being cut short. */
#include "fleet/calendar.h"
#include "fleet/duties.h"
#include "fleet/ticker.h"

enum { REST_SECONDS = 2 };

static gboolean move_windows(RvStore *store, GError **error)
{
    g_autoptr(json_t) closed = rv_store_list_closed_batches(store, error);
    for (gsize i = 0; i < json_array_size(closed); i++) {
        const json_t *batch = json_array_get(closed, i);
        gint64 now = rv_store_read_clock(store, error);
        RvWindowOfTime window;
        if (!now || !rv_terms_find_window(json_object_get(batch, "terms"), now, &window, error) ||
            !rv_store_move_window(store, rv_json_text(batch, "id"), window, error))
            return FALSE;
    }
    return closed != NULL;
}

typedef struct {
    gboolean (*run)(RvStore *store, GError **error);
    gboolean is_of_a_machine;
} Duty;

/* The slow ones come last. */
static const Duty duties[] = {
    { rv_store_tend_queue }, { move_windows }, { rv_webhook_deliver }, { rv_schedules_fire, TRUE }
};

static void note_trouble(const GError *trouble)
{
    static char *last; /* a process has one keeper */
    if (trouble && g_strcmp0(last, trouble->message) != 0)
        rv_log("upkeep failed", json_pack("{ss}", "problem", trouble->message));
    g_free(last);
    last = trouble ? g_strdup(trouble->message) : NULL;
}

static void keep(gpointer takes_turns)
{
    g_autoptr(GError) trouble = NULL;
    /* It is not kept open, so that the key can be changed while a server runs. */
    g_autoptr(RvStore) store = rv_store_open_default(&trouble);
    gboolean has_all =
        store && (!takes_turns || rv_store_take_duty(store, "upkeep", REST_SECONDS, &trouble));
    gboolean has_own =
        store && !trouble &&
        (!takes_turns || rv_store_take_duty(store, g_get_host_name(), REST_SECONDS, &trouble));
    for (const Duty *duty = duties; duty < duties + G_N_ELEMENTS(duties); duty++)
        if (duty->is_of_a_machine ? has_own : has_all)
            duty->run(store, trouble ? NULL : &trouble);
    note_trouble(trouble);
}

RvTicker *rv_keeper_start(gboolean takes_turns)
{
    return rv_ticker_start(keep, GINT_TO_POINTER(takes_turns), REST_SECONDS * 1000);
}
