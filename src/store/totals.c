/* totals.c: the outcomes of all workflows, summed up for the server's metrics. */
#include "store/internal.h"

json_t *rv_store_total_outcomes(RvStore *store, gint64 from, gint64 until, GError **error)
{
    static const char *const counts[] = { "seconds", "rows", "ms", "heals", "freezes" };
    /* CROSS makes SQLite go through the index of each workflow's outcomes. */
    RvQuery query = { "SELECT workflows.name, status, (ms + 999) / 1000, count(*),"
                      "   CAST(sum(ms) AS BIGINT), CAST(sum(heals) AS BIGINT),"
                      "   CAST(sum(freezes) AS BIGINT)"
                      " FROM workflows CROSS JOIN outcomes WHERE workflow_id = workflows.id"
                      "   AND outcomes.created >= ? AND outcomes.created < ? GROUP BY 1, 2, 3",
                      { rv_sql_integer(from), rv_sql_integer(until) } };
    g_autoptr(RvResult) found = rv_database_query(store->database, &query, error);
    json_t *groups = found ? json_array() : NULL;
    for (guint row = 0; found && row < rv_result_count(found); row++) {
        json_t *group = json_pack("{ss ss}", "workflow", rv_result_get_text(found, row, 0),
                                  "status", rv_result_get_text(found, row, 1));
        for (guint i = 0; i < G_N_ELEMENTS(counts); i++)
            json_object_set_new(group, counts[i],
                                json_integer(rv_result_integer(found, row, i + 2)));
        json_array_append_new(groups, group);
    }
    return groups;
}
