/* row_metrics.c: what became of each workflow's rows, whichever process entered them.
 *
 * Design: outcomes are only ever added. So the totals of the older ones are kept, and a scrape
 * reads only the last hour's. */
#include "server/metrics.h"

/* Far more than a commit takes, or than this clock and the database's differ. */
enum { SETTLED_SECONDS = 60 * 60 };

static const int BOUNDS[] = { 5, 10, 20, 30, 60, 120, 300, 600 }; /* seconds */

typedef struct {
    double rows[RV_ROW_SKIPPED], heals, freezes;
    double done_seconds, done_within[G_N_ELEMENTS(BOUNDS)];
} Total;

struct RvRowTotals {
    GMutex mutex;
    GHashTable *settled; /* a workflow's name to its Total */
    gint64 until;
};

static GHashTable *new_table(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

RvRowTotals *rv_row_totals_new(void)
{
    RvRowTotals *totals = g_new0(RvRowTotals, 1);
    totals->settled = new_table();
    return totals;
}

void rv_row_totals_free(RvRowTotals *totals)
{
    g_hash_table_unref(totals->settled);
    g_free(totals);
}

static Total *total_of(GHashTable *table, const char *workflow)
{
    if (!g_hash_table_contains(table, workflow))
        g_hash_table_insert(table, g_strdup(workflow), g_new0(Total, 1));
    return g_hash_table_lookup(table, workflow);
}

static double count_of(const json_t *group, const char *name)
{
    return json_number_value(json_object_get(group, name));
}

static void add_group(Total *total, const json_t *group)
{
    const char *status = rv_json_text(group, "status");
    total->heals += count_of(group, "heals");
    total->freezes += count_of(group, "freezes");
    for (RvRowStatus each = 0; each < RV_ROW_SKIPPED; each++)
        total->rows[each] +=
            g_str_equal(status, rv_row_status_name(each)) * count_of(group, "rows");
    if (!g_str_equal(status, rv_row_status_name(RV_ROW_DONE)))
        return;
    total->done_seconds += count_of(group, "ms") / 1000;
    for (gsize i = 0; i < G_N_ELEMENTS(BOUNDS); i++)
        total->done_within[i] +=
            (count_of(group, "seconds") <= BOUNDS[i]) * count_of(group, "rows");
}

static gboolean add_outcomes(GHashTable *table, RvStore *store, gint64 from, gint64 until,
                             GError **error)
{
    g_autoptr(json_t) groups = rv_store_total_outcomes(store, from, until, error);
    for (gsize i = 0; i < json_array_size(groups); i++) {
        const json_t *group = json_array_get(groups, i);
        add_group(total_of(table, rv_json_text(group, "workflow")), group);
    }
    return groups != NULL;
}

static void copy_total(gpointer workflow, gpointer total, gpointer table)
{
    *total_of(table, workflow) = *(const Total *)total;
}

static gboolean sum_up(RvRowTotals *totals, RvStore *store, GHashTable *table, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&totals->mutex);
    gint64 until = MAX(totals->until, time(NULL) - SETTLED_SECONDS);
    if (!add_outcomes(totals->settled, store, totals->until, until, error))
        return FALSE;
    totals->until = until;
    g_hash_table_foreach(totals->settled, copy_total, table);
    return add_outcomes(table, store, until, G_MAXINT64, error);
}

static void write_rows(gpointer workflow, gpointer total, gpointer text)
{
    for (RvRowStatus status = 0; status < RV_ROW_SKIPPED; status++)
        rv_metric_sample(text, "rpav_rows_total",
                         RV_NAMES("workflow", workflow, "status", rv_row_status_name(status)),
                         ((const Total *)total)->rows[status]);
}

static void write_durations(gpointer workflow, gpointer data, gpointer text)
{
    const Total *total = data;
    double done = total->rows[RV_ROW_DONE];
    for (gsize i = 0; i < G_N_ELEMENTS(BOUNDS); i++) {
        g_autofree char *bound = g_strdup_printf("%d", BOUNDS[i]);
        rv_metric_sample(text, "rpav_row_seconds_bucket",
                         RV_NAMES("workflow", workflow, "le", bound), total->done_within[i]);
    }
    rv_metric_sample(text, "rpav_row_seconds_bucket", RV_NAMES("workflow", workflow, "le", "+Inf"),
                     done);
    rv_metric_sample(text, "rpav_row_seconds_sum", RV_NAMES("workflow", workflow),
                     total->done_seconds);
    rv_metric_sample(text, "rpav_row_seconds_count", RV_NAMES("workflow", workflow), done);
}

static void write_heals(gpointer workflow, gpointer total, gpointer text)
{
    rv_metric_sample(text, "rpav_heals_total", RV_NAMES("workflow", workflow),
                     ((const Total *)total)->heals);
}

static void write_freezes(gpointer workflow, gpointer total, gpointer text)
{
    rv_metric_sample(text, "rpav_freezes_total", RV_NAMES("workflow", workflow),
                     ((const Total *)total)->freezes);
}

gboolean rv_write_row_metrics(RvExchange *exchange, GString *text, GError **error)
{
    g_autoptr(GHashTable) table = new_table();
    if (!sum_up(exchange->server->row_totals, exchange->store, table, error))
        return FALSE;
    rv_metric_family(text, "rpav_rows_total", "counter", "Tries of rows, by how they ended.");
    g_hash_table_foreach(table, write_rows, text);
    rv_metric_family(text, "rpav_row_seconds", "histogram", "How long the done rows took.");
    g_hash_table_foreach(table, write_durations, text);
    rv_metric_family(text, "rpav_heals_total", "counter", "Heals during rows.");
    g_hash_table_foreach(table, write_heals, text);
    rv_metric_family(text, "rpav_freezes_total", "counter", "Freezes of the screen during rows.");
    g_hash_table_foreach(table, write_freezes, text);
    return TRUE;
}
