/* batch_lists.c: the queue, as people and programs are shown it. */
#include "store/queue_internal.h"

#include <string.h>

enum { SHORTEST_ID = 8, ROWS_A_PAGE = 1000, MOST_LISTED = 50 };

#define BATCHES                                                                                    \
    "SELECT batches.id, name, state, reason, terms, size, left_out, batches.created,"              \
    " opens FROM batches JOIN workflows ON workflows.id = workflow_id"

static const char *status_of(const char *state)
{
    return g_str_equal(state, "ready") || g_str_equal(state, "behind") ? "waiting"
           : g_str_equal(state, "leased")                              ? "running"
                                                                       : state;
}

static json_t *count_rows(RvStore *store, const char *id, GError **error)
{
    RvQuery query = { "SELECT state, count(*) FROM queue WHERE batch_id = ? GROUP BY state",
                      { rv_sql_text(id) } };
    g_autoptr(RvResult) found = rv_database_query(store->database, &query, error);
    json_t *counts = found ? json_pack("{si si si si si si si}", "waiting", 0, "held", 0, "running",
                                       0, "done", 0, "failed", 0, "uncertain", 0, "skipped", 0)
                           : NULL;
    for (guint i = 0; found && i < rv_result_count(found); i++) {
        json_t *count = json_object_get(counts, status_of(rv_result_get_text(found, i, 0)));
        json_integer_set(count, json_integer_value(count) + rv_result_integer(found, i, 1));
    }
    return counts;
}

static json_t *describe(RvStore *store, const RvResult *found, guint row, GError **error)
{
    enum { ID, WORKFLOW, STATE, REASON, TERMS, SIZE, LEFT_OUT, CREATED, OPENS };
    json_t *counts = count_rows(store, rv_result_get_text(found, row, ID), error);
    if (!counts)
        return NULL;
    return json_pack("{ss ss ss ss* so sI sI sI sI so}", "id", rv_result_get_text(found, row, ID),
                     "workflow", rv_result_get_text(found, row, WORKFLOW), "state",
                     rv_result_get_text(found, row, STATE), "reason",
                     rv_result_get_text_or_null(found, row, REASON), "terms",
                     json_loads(rv_result_get_text(found, row, TERMS), 0, NULL), "size",
                     (json_int_t)rv_result_integer(found, row, SIZE), "left_out",
                     (json_int_t)rv_result_integer(found, row, LEFT_OUT), "created",
                     (json_int_t)rv_result_integer(found, row, CREATED), "opens",
                     (json_int_t)rv_result_integer(found, row, OPENS), "rows", counts);
}

json_t *rv_store_read_batch(RvStore *store, const char *id, GError **error)
{
    gboolean may_be_one = strlen(id) >= SHORTEST_ID && strspn(id, "0123456789abcdef") == strlen(id);
    RvQuery query = { BATCHES " WHERE batches.id >= ?1 AND batches.id < ?1 || 'g' LIMIT 2",
                      { rv_sql_text(may_be_one ? id : "z") } };
    g_autoptr(RvResult) found = rv_database_query(store->database, &query, error);
    if (found && rv_result_count(found) == 1)
        return describe(store, found, 0, error);
    if (found)
        g_set_error_literal(
            error, RV_ERROR, RV_ERROR_NOT_FOUND,
            "No batch has that id. \"rpav queue list\" shows those that there are.");
    return NULL;
}

json_t *rv_store_list_batches(RvStore *store, GError **error)
{
    RvQuery query = { BATCHES
                      " ORDER BY state = 'ended', batches.id NOT IN (SELECT batch_id FROM queue"
                      " WHERE queue.state IN ('failed', 'uncertain')), position DESC LIMIT ?",
                      { rv_sql_integer(MOST_LISTED) } };
    g_autoptr(RvResult) found = rv_database_query(store->database, &query, error);
    g_autoptr(json_t) all = found ? json_array() : NULL;
    for (guint i = 0; found && i < rv_result_count(found); i++)
        if (json_array_append_new(all, describe(store, found, i, error)) != 0)
            return NULL;
    return g_steal_pointer(&all);
}

json_t *rv_store_list_closed_batches(RvStore *store, GError **error)
{
    RvQuery query = {
        "SELECT id, terms FROM batches WHERE state = 'running' AND closes <= unixepoch()"
    };
    g_autoptr(RvResult) found = rv_database_query(store->database, &query, error);
    json_t *all = found ? json_array() : NULL;
    for (guint i = 0; found && i < rv_result_count(found); i++)
        json_array_append_new(all,
                              json_pack("{ss so}", "id", rv_result_get_text(found, i, 0), "terms",
                                        json_loads(rv_result_get_text(found, i, 1), 0, NULL)));
    return all;
}

enum { LEDGER_ID, NUMBER, ROW_STATE, ATTEMPTS, WORKER, ROW_REASON, RESULTS, PICTURE };

static gboolean add_ending(RvStore *store, const RvResult *found, guint i, json_t *row,
                           GError **error)
{
    GBytes *reason = rv_result_get_blob(found, i, ROW_REASON);
    GBytes *results = rv_result_get_blob(found, i, RESULTS);
    g_autofree char *words = NULL;
    g_autoptr(json_t) values = NULL;
    if ((g_bytes_get_size(reason) > 0 &&
         !(words = rv_store_unseal_text(store, RV_SEALED_REASON, found, i, ROW_REASON, error))) ||
        (g_bytes_get_size(results) > 0 &&
         !(values = rv_store_unseal_json(store, RV_SEALED_RESULTS, found, i, RESULTS, error))))
        return FALSE;
    json_object_update_new(row,
                           json_pack("{ss* sO* ss*}", "reason", words, "values", values, "picture",
                                     rv_result_get_text_or_null(found, i, PICTURE)));
    return TRUE;
}

json_t *rv_store_list_queued_rows(RvStore *store, const char *batch_id, int after, GError **error)
{
    RvQuery query = {
        "SELECT ledger.id, number, queue.state, attempts, worker, sealed_reason,"
        "   sealed_results, picture_id FROM queue LEFT JOIN ledger ON ledger.id = ledger_id"
        " WHERE batch_id = ? AND number > ? ORDER BY number LIMIT ?",
        { rv_sql_text(batch_id), rv_sql_integer(after), rv_sql_integer(ROWS_A_PAGE) }
    };
    g_autoptr(RvResult) found = rv_database_query(store->database, &query, error);
    g_autoptr(json_t) rows = found ? json_array() : NULL;
    for (guint i = 0; found && i < rv_result_count(found); i++) {
        json_t *row = json_pack("{si ss si ss*}", "row", (int)rv_result_integer(found, i, NUMBER),
                                "status", status_of(rv_result_get_text(found, i, ROW_STATE)),
                                "setbacks", (int)rv_result_integer(found, i, ATTEMPTS), "worker",
                                rv_result_get_text_or_null(found, i, WORKER));
        json_array_append_new(rows, row);
        if (!add_ending(store, found, i, row, error))
            return NULL;
    }
    return g_steal_pointer(&rows);
}

json_t *rv_store_count_queue(RvStore *store, GError **error)
{
    RvQuery query = {
        "SELECT name, CASE WHEN queue.state = 'behind' THEN 'ready' ELSE queue.state END, count(*)"
        " FROM queue JOIN batches ON batches.id = batch_id"
        "   JOIN workflows ON workflows.id = workflow_id"
        " WHERE queue.state NOT IN ('done', 'skipped') GROUP BY 1, 2 ORDER BY 1, 2"
    };
    g_autoptr(RvResult) found = rv_database_query(store->database, &query, error);
    json_t *all = found ? json_array() : NULL;
    for (guint i = 0; found && i < rv_result_count(found); i++)
        json_array_append_new(all,
                              json_pack("{ss ss sI}", "workflow", rv_result_get_text(found, i, 0),
                                        "status", status_of(rv_result_get_text(found, i, 1)),
                                        "count", (json_int_t)rv_result_integer(found, i, 2)));
    return all;
}
