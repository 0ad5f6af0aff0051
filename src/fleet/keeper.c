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

static void do_duties(RvStore *store, gboolean does_shared, gboolean does_own, GError **trouble)
{
    for (const Duty *duty = duties; duty < duties + G_N_ELEMENTS(duties); duty++)
        if (duty->is_of_a_machine ? does_own : does_shared)
            duty->run(store, *trouble ? NULL : trouble);
}

/* Taking a turn is a write, but a thousand workers must not each do it all. */
static void keep_as_worker(gpointer store)
{
    g_autoptr(GError) trouble = NULL;
    gboolean does_shared = rv_store_take_duty(store, "upkeep", REST_SECONDS, &trouble);
    gboolean does_own =
        !trouble && rv_store_take_duty(store, g_get_host_name(), REST_SECONDS, &trouble);
    do_duties(store, does_shared, does_own, &trouble);
    if (does_own) /* as opening the store does, for a server */
        rv_store_expire(store, trouble ? NULL : &trouble);
    note_trouble(trouble);
}

static void keep_as_server(gpointer data G_GNUC_UNUSED)
{
    g_autoptr(GError) trouble = NULL;
    g_autoptr(RvStore) store = rv_store_open_default(&trouble);
    if (store)
        do_duties(store, TRUE, TRUE, &trouble);
    note_trouble(trouble);
}

RvTicker *rv_keeper_start(RvStore *store)
{
    return rv_ticker_start(store ? keep_as_worker : keep_as_server, store, REST_SECONDS * 1000);
}
