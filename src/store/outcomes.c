/* outcomes.c: what became of each row that was started, for the charts and the film strips. */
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

json_t *rv_store_sum_up_days(RvStore *store, const char *workflow, int most, GError **error)
{
    static const char *const counts[] = { "last",  "done",    "failed", "uncertain",
                                          "heals", "freezes", "done_ms" };
    g_autofree char *id = rv_store_find_workflow(store, workflow, error);
    RvQuery query = {
        "SELECT date(created, 'unixepoch', 'localtime') AS day, max(created),"
        "   sum(status = 'done'), sum(status = 'failed'), sum(status = 'uncertain'),"
        "   sum(heals), sum(freezes), sum(iif(status = 'done', ms, 0))"
        " FROM outcomes WHERE workflow_id = ?1 AND created > (SELECT max(created) FROM outcomes"
        "   WHERE workflow_id = ?1) - (?2 + 1) * 86400"
        " GROUP BY day ORDER BY day DESC LIMIT ?2",
        { rv_sql_text(id), rv_sql_integer(most) }
    };
    g_autoptr(RvResult) found = id ? rv_database_query(store->database, &query, error) : NULL;
    json_t *days = found ? json_array() : NULL;
    for (guint row = found ? rv_result_count(found) : 0; row-- > 0;) {
        json_t *day = json_pack("{ss}", "day", rv_result_get_text(found, row, 0));
        for (guint i = 0; i < G_N_ELEMENTS(counts); i++)
            json_object_set_new(day, counts[i], json_integer(rv_result_integer(found, row, i + 1)));
        json_array_append_new(days, day);
    }
    return days;
}
