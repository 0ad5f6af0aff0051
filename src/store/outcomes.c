/* outcomes.c: what became of each row that was started, for the charts, film strips and metrics. */
#include "store/internal.h"

gboolean rv_store_add_outcome(RvStore *store, const char *workflow, const RvRowFacts *facts,
                              GError **error)
{
    g_autofree char *id = rv_store_find_workflow(store, workflow, error);
    g_autofree char *film = facts->film ? json_dumps(facts->film, JSON_COMPACT) : NULL;
    RvQuery insert = { "INSERT INTO outcomes VALUES (?, unixepoch(), ?, ?, ?, ?, ?, ?)",
                       { rv_sql_text(id), rv_sql_text(rv_row_status_name(facts->status)),
                         rv_sql_integer(facts->ms), rv_sql_integer(facts->heals),
                         rv_sql_integer(facts->freezes),
                         rv_sql_text(film ? facts->picture_id : NULL), rv_sql_text(film) } };
    return id && rv_database_change(store->database, &insert, error);
}

json_t *rv_store_read_film(RvStore *store, const char *picture_id, GError **error)
{
    RvQuery query = { "SELECT film FROM outcomes WHERE picture_id = ?",
                      { rv_sql_text(picture_id) } };
    g_autoptr(RvResult) found = rv_database_query(store->database, &query, error);
    json_t *film = found && rv_result_count(found) > 0
                       ? json_loads(rv_result_get_text(found, 0, 0), 0, NULL)
                       : NULL;
    return film || !found ? film : json_array();
}

/* The database may be in another time zone, so it sums up quarters of an hour, which no zone's
 * midnight cuts. */
json_t *rv_store_sum_up_days(RvStore *store, const char *workflow, int most, GError **error)
{
    static const char *const counts[] = { "done",  "failed",  "uncertain",
                                          "heals", "freezes", "done_ms" };
    g_autofree char *id = rv_store_find_workflow(store, workflow, error);
    RvQuery query = {
        "SELECT max(created), count(*) FILTER (WHERE status = 'done'),"
        "   count(*) FILTER (WHERE status = 'failed'), count(*) FILTER (WHERE status = "
        "'uncertain'),"
        "   sum(heals), sum(freezes), sum(ms) FILTER (WHERE status = 'done')"
        " FROM outcomes WHERE workflow_id = ?1 AND created > (SELECT max(created) FROM outcomes"
        "   WHERE workflow_id = ?1) - (?2 + 1) * 86400"
        " GROUP BY created / 900 ORDER BY 1",
        { rv_sql_text(id), rv_sql_integer(most) }
    };
    g_autoptr(RvResult) found = id ? rv_database_query(store->database, &query, error) : NULL;
    json_t *days = found ? json_array() : NULL, *day = NULL;
    for (guint row = 0; found && row < rv_result_count(found); row++) {
        gint64 last = rv_result_integer(found, row, 0);
        g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(last);
        g_autofree char *date = time ? g_date_time_format(time, "%F") : g_strdup("");
        if (!day || !g_str_equal(rv_json_text(day, "day"), date))
            json_array_append_new(days, day = json_pack("{ss}", "day", date));
        json_object_set_new(day, "last", json_integer(last));
        for (guint i = 0; i < G_N_ELEMENTS(counts); i++)
            json_object_set_new(day, counts[i],
                                json_integer(json_integer_value(json_object_get(day, counts[i])) +
                                             rv_result_integer(found, row, i + 1)));
    }
    while (json_array_size(days) > (gsize)most)
        json_array_remove(days, 0);
    return days;
}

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
