/* lanes.c: the order of rows that share a lane. Only its first open row is ever ready. */
#include "store/queue_internal.h"

static gboolean move_rows(RvStore *store, const char *sql, const char *lane, json_t *batches,
                          GError **error)
{
    g_autoptr(RvResult) moved =
        rv_database_query(store->database, &(RvQuery){ sql, { rv_sql_text(lane) } }, error);
    for (guint i = 0; moved && i < rv_result_count(moved); i++)
        json_object_set_new(batches, rv_result_get_text(moved, i, 0), json_true());
    return moved != NULL;
}

gboolean rv_lane_put_in_order(RvStore *store, const char *lane, json_t *batches, GError **error)
{
    static const char hold[] =
        "UPDATE queue SET state = 'held' WHERE lane = ? AND state = 'behind' RETURNING batch_id";
    static const char release[] =
        "UPDATE queue SET state = 'behind' WHERE lane = ? AND state = 'held' RETURNING batch_id";
    static const char promote[] =
        "UPDATE queue SET state = 'ready' WHERE id = (SELECT id FROM queue"
        " WHERE lane = ? AND state = 'behind' ORDER BY position LIMIT 1) RETURNING batch_id";
    if (!*lane)
        return TRUE;
    RvQuery query = { "SELECT state IN ('failed', 'uncertain') FROM queue"
                      " WHERE lane = ? AND state IN ('ready', 'leased', 'failed', 'uncertain')",
                      { rv_sql_text(lane) } };
    g_autoptr(RvResult) first = rv_database_query(store->database, &query, error);
    if (!first)
        return FALSE;
    gboolean is_free = rv_result_count(first) == 0;
    if (!is_free && rv_result_integer(first, 0, 0))
        return move_rows(store, hold, lane, batches, error);
    return move_rows(store, release, lane, batches, error) &&
           (!is_free || move_rows(store, promote, lane, batches, error));
}

static gboolean review_batch(RvStore *store, const char *id, GError **error)
{
    /* One query, as a claim meanwhile moves a row from one state to the next. */
#define FIRST "(SELECT min(position) FROM queue WHERE batch_id = ?1 AND queue.state = "
    RvQuery query = { "SELECT state, coalesce(" FIRST "'ready'), " FIRST "'leased'), " FIRST
                      "'behind')) IS NOT NULL, " FIRST
                      "'held') IS NOT NULL FROM batches WHERE id = ?1",
                      { rv_sql_text(id) } };
    g_autoptr(RvResult) found = rv_database_query(store->database, &query, error);
    if (!found || rv_result_count(found) == 0)
        return found != NULL;
    const char *state = rv_result_get_text(found, 0, 0);
    gboolean has_work = rv_result_integer(found, 0, 1) != 0;
    gboolean stays_paused = g_str_equal(state, "paused") && rv_result_integer(found, 0, 2);
    if (stays_paused || g_str_equal(state, "filling") || has_work != g_str_equal(state, "ended"))
        return TRUE;
    RvQuery update = { "UPDATE batches SET state = ?, failures = 0, reason = NULL WHERE id = ?",
                       { rv_sql_text(has_work ? "running" : "ended"), rv_sql_text(id) } };
    return rv_database_change(store->database, &update, error) &&
           (has_work ? rv_database_notify(store->database, error)
                     : rv_batch_leave_notice(store, id, error));
}

gboolean rv_batches_review(RvStore *store, const json_t *batches, GError **error)
{
    for (void *each = json_object_iter((json_t *)batches); each;
         each = json_object_iter_next((json_t *)batches, each))
        if (!review_batch(store, json_object_iter_key(each), error))
            return FALSE;
    return TRUE;
}

gboolean rv_queue_change(RvStore *store, const RvQuery *change, GError **error)
{
    g_autoptr(RvResult) changed = rv_database_query(store->database, change, error);
    g_autoptr(json_t) batches = json_object();
    g_autoptr(GHashTable) lanes = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; changed && i < rv_result_count(changed); i++) {
        const char *lane = rv_result_get_text(changed, i, 0);
        json_object_set_new(batches, rv_result_get_text(changed, i, 1), json_true());
        if (g_hash_table_add(lanes, (char *)lane) &&
            !rv_lane_put_in_order(store, lane, batches, error))
            return FALSE;
    }
    return changed && rv_batches_review(store, batches, error);
}
