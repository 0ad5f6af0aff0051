/* review.c: what runs leave for a person to decide: rows that stopped, and heals. */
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
        const char *picture_id = rv_result_get_text(found, i, PICTURE);
        *each = (RvException){ g_strdup(rv_result_get_text(found, i, ID)),
                               rv_result_integer(found, i, IS_FAILED) ? RV_ROW_FAILED
                                                                      : RV_ROW_UNCERTAIN,
                               rv_store_unseal_text(store, RV_SEALED_ROW, found, i, VALUES, error),
                               .picture_id = *picture_id ? g_strdup(picture_id) : NULL,
                               .changed = rv_result_integer(found, i, CHANGED),
                               .lease = rv_result_integer(found, i, LEASE) };
        if (!each->identity || (rv_result_integer(found, i, HAS_REASON) &&
                                !(each->reason = rv_store_unseal_text(store, RV_SEALED_REASON,
                                                                      found, i, REASON, error))))
            return NULL;
        g_autoptr(GBytes) results = rv_result_blob(found, i, RESULTS);
        if (g_bytes_get_size(results) > 0 &&
            !(each->results =
                  rv_unseal_json(store->key, RV_SEALED_RESULTS, each->id, results, error)))
            return NULL;
    }
    return g_steal_pointer(&all);
}

static gboolean change_unless_taken(RvStore *store, const RvQuery *update, GError **error)
{
    g_autoptr(RvResult) changed = rv_database_query(store->database, update, error);
    if (changed && rv_result_count(changed) == 0)
        g_set_error_literal(
            error, RV_ERROR, RV_ERROR_CONFLICT,
            "A run or another review has changed that row meanwhile. List it again.");
    return changed && rv_result_count(changed) > 0;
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
                         rv_sql_integer(exception->lease++) } };
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(store->database, error);
    return transaction && change_unless_taken(store, &update, error) &&
           rv_store_insert_audit(store, "review", g_steal_pointer(&details), error) &&
           rv_transaction_commit(transaction, error);
}

gboolean rv_store_add_offer(RvStore *store, const char *workflow, const char *step_id,
                            const json_t *offer, GError **error)
{
    g_autofree char *workflow_id = rv_store_find_workflow(store, workflow, error);
    if (!workflow_id)
        return FALSE;
    g_autofree char *place = g_strjoin(" ", workflow_id, step_id, NULL);
    g_autoptr(GBytes) sealed = rv_seal_json(store->key, RV_SEALED_OFFER, place, offer);
    RvQuery insert = { "INSERT INTO offers (workflow_id, step_id, sealed) VALUES (?, ?, ?)"
                       " ON CONFLICT (workflow_id, step_id) DO UPDATE SET sealed = excluded.sealed",
                       { rv_sql_text(workflow_id), rv_sql_text(step_id), rv_sql_blob(sealed) } };
    return rv_database_change(store->database, &insert, error);
}

json_t *rv_store_read_offers(RvStore *store, const char *workflow, GError **error)
{
    g_autofree char *workflow_id = rv_store_find_workflow(store, workflow, error);
    RvQuery query = { "SELECT step_id, workflow_id || ' ' || step_id, sealed FROM offers"
                      " WHERE workflow_id = ?",
                      { rv_sql_text(workflow_id) } };
    g_autoptr(RvResult) found =
        workflow_id ? rv_database_query(store->database, &query, error) : NULL;
    g_autoptr(json_t) offers = found ? json_object() : NULL;
    for (guint i = 0; found && i < rv_result_count(found); i++) {
        g_autoptr(GBytes) sealed = rv_result_blob(found, i, 2);
        json_t *offer = rv_unseal_json(store->key, RV_SEALED_OFFER, rv_result_get_text(found, i, 1),
                                       sealed, error);
        if (!offer)
            return NULL;
        json_object_set_new(offers, rv_result_get_text(found, i, 0), offer);
    }
    return g_steal_pointer(&offers);
}

gboolean rv_store_drop_offers(RvStore *store, const char *workflow, GError **error)
{
    RvQuery removal = {
        "DELETE FROM offers WHERE workflow_id = (SELECT id FROM workflows WHERE name = ?)",
        { rv_sql_text(workflow) }
    };
    return rv_database_change(store->database, &removal, error);
}
