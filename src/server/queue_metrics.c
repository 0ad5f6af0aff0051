/* queue_metrics.c: what waits, and who is there to take it. */
#include "server/metrics.h"

static void write_workers(GString *text, const json_t *workers)
{
    rv_metric_family(text, "rpav_workers", "gauge", "Workers, by their state.");
    for (const char *const *state = RV_NAMES("idle", "working", "paused", "troubled", "silent");
         *state; state++) {
        int count = 0;
        for (gsize i = 0; i < json_array_size(workers); i++)
            count += g_strcmp0(rv_json_text(json_array_get(workers, i), "state"), *state) == 0;
        rv_metric_sample(text, "rpav_workers", RV_NAMES("state", *state), count);
    }
}

gboolean rv_write_queue_metrics(RvExchange *exchange, GString *text, GError **error)
{
    g_autoptr(json_t) groups = rv_store_count_queue(exchange->store, error);
    g_autoptr(json_t) workers = groups ? rv_store_list_workers(exchange->store, error) : NULL;
    if (!workers)
        return FALSE;
    rv_metric_family(text, "rpav_queue_rows", "gauge", "Queued rows that are not done or skipped.");
    for (gsize i = 0; i < json_array_size(groups); i++) {
        const json_t *group = json_array_get(groups, i);
        rv_metric_sample(text, "rpav_queue_rows",
                         RV_NAMES("workflow", rv_json_text(group, "workflow"), "status",
                                  rv_json_text(group, "status")),
                         json_number_value(json_object_get(group, "count")));
    }
    write_workers(text, workers);
    return TRUE;
}
