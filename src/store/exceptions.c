/* exceptions.c: the rows of the ledger that a person must settle. */
#include "store/internal.h"

static void clear_exception(gpointer data)
{
    RvException *exception = data;
    g_free(exception->id);
    g_free(exception->identity);
    g_free(exception->reason);
    g_free(exception->picture_id);
    json_decref(exception->results);
}

GArray *rv_store_list_exceptions(RvStore *store, const char *workflow, GError **error)
{
    g_autofree char *workflow_id = rv_store_find_workflow(store, workflow, error);
    RvQuery query = {
        "SELECT id, sealed_values, sealed_reason, sealed_reason IS NOT NULL, picture_id,"
        "   changed, lease, state = 'failed' AND earlier_state IS NULL, sealed_results FROM ledger"
        " WHERE workflow_id = ? AND (state IN ('writing', 'uncertain')"
        "   OR state = 'failed' AND earlier_state IS NULL"
        "   OR state != 'done' AND earlier_state = 'uncertain')"
        /* Those are the queue's, which has not done with them. */
        "   AND id NOT IN (SELECT ledger_id FROM queue"
        "     WHERE queue.state IN ('ready', 'leased') AND ledger_id IS NOT NULL)"
        " ORDER BY changed, rowid",
        { rv_sql_text(workflow_id) }
    };
    g_autoptr(RvResult) found =
        workflow_id ? rv_database_query(store->database, &query, error) : NULL;
    if (!found)
        return NULL;
    g_autoptr(GArray) all = g_array_new(FALSE, TRUE, sizeof(RvException));
    g_array_set_clear_func(all, clear_exception);
    g_array_set_size(all, rv_result_count(found));
    for (guint i = 0; i < all->len; i++) {
        enum { ID, VALUES, REASON, HAS_REASON, PICTURE, CHANGED, LEASE, IS_FAILED, RESULTS };
        RvException *each = &g_array_index(all, RvException, i);
        *each =
            (RvException){ g_strdup(rv_result_get_text(found, i, ID)),
                           rv_result_integer(found, i, IS_FAILED) ? RV_ROW_FAILED
                                                                  : RV_ROW_UNCERTAIN,
                           rv_store_unseal_text(store, RV_SEALED_ROW, found, i, VALUES, error),
                           .picture_id = g_strdup(rv_result_get_text_or_null(found, i, PICTURE)),
                           .changed = rv_result_integer(found, i, CHANGED),
                           .lease = rv_result_integer(found, i, LEASE) };
        if (!each->identity || (rv_result_integer(found, i, HAS_REASON) &&
                                !(each->reason = rv_store_unseal_text(store, RV_SEALED_REASON,
                                                                      found, i, REASON, error))))
            return NULL;
        GBytes *results = rv_result_get_blob(found, i, RESULTS);
        if (g_bytes_get_size(results) > 0 &&
            !(each->results =
                  rv_unseal_json(store->key, RV_SEALED_RESULTS, each->id, results, error)))
            return NULL;
    }
    return g_steal_pointer(&all);
}

static gboolean change_unless_taken(RvStore *store, const RvQuery *update, GError **error)
{
    g_autoptr(RvResult) changed = rv_database_demand(
        store->database, update, error, RV_ERROR_CONFLICT,
        "A run or another review has changed that row meanwhile. List it again.");
    return changed != NULL;
}

gboolean rv_store_settle_exception(RvStore *store, const RvException *exception, RvRowStatus status,
                                   GError **error)
{
    RvQuery update = {
        "UPDATE ledger SET state = ?1, earlier_state = NULL, sealed_progress = NULL,"
        "   sealed_results = CASE WHEN ?1 != 'skipped' THEN sealed_results END,"
        /* A row that was entered by hand is news to whoever has one with its key. */
        "   is_queued = CASE WHEN ?1 = 'done' THEN 0 ELSE is_queued END,"
        "   changed = CASE WHEN ?1 = 'done' THEN unixepoch() ELSE changed END,"
        "   lease = lease + 1 WHERE id = ?2 AND lease = ?3 AND state != 'done' RETURNING id",
        { rv_sql_text(rv_row_status_name(status)), rv_sql_text(exception->id),
          rv_sql_integer(exception->lease) }
    };
    return change_unless_taken(store, &update, error);
}

gboolean rv_store_change_results(RvStore *store, RvException *exception, json_t *review,
                                 GError **error)
{
    g_autoptr(json_t) details = review;
    g_autoptr(GBytes) sealed =
        rv_seal_json(store->key, RV_SEALED_RESULTS, exception->id, exception->results);
    RvQuery update = { "UPDATE ledger SET sealed_results = ?, lease = lease + 1"
                       " WHERE id = ? AND lease = ? AND state != 'done' RETURNING id",
                       { rv_sql_blob(sealed), rv_sql_text(exception->id),
                         rv_sql_integer(exception->lease) } };
    exception->lease++; /* as in the ledger, so that it can still be settled */
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(store->database, error);
    return transaction && change_unless_taken(store, &update, error) &&
           rv_store_insert_audit(store, "review", g_steal_pointer(&details), error) &&
           rv_transaction_commit(transaction, error);
}
