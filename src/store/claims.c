/* claims.c: a worker's hold on a row, and what becomes of the row at its end. */
#include "store/queue_internal.h"

enum { MOST_FAILURES = 3 }; /* of rows, in a row, that pause their batch: two may be chance */

void rv_claim_clear(RvClaim *claim)
{
    g_free(claim->id);
    g_free(claim->batch_id);
    g_free(claim->workflow);
    g_free(claim->workflow_id);
    json_decref(claim->terms);
    json_decref(claim->contents);
    *claim = (RvClaim){ claim->claimant };
}

#define FIRST_READY                                                                                \
    " AND queue.state = 'ready' AND due <= unixepoch() ORDER BY queue.position LIMIT 1"

/* A few, as other workers may take the last rows of the first. */
static RvResult *list_batches_in_turn(RvStore *store, const RvClaimant *claimant, GError **error)
{
    g_autoptr(GString) wanted = g_string_new(NULL);
    for (const char *const *name = claimant->workflows; name && *name; name++) {
        g_autofree char *id = rv_store_find_workflow(store, *name, error);
        if (!id)
            return NULL;
        g_string_append_printf(wanted, "%s ", id);
    }
    RvQuery query = {
        "SELECT id, (SELECT name FROM workflows WHERE workflows.id = workflow_id), terms,"
        "   created, (SELECT CAST(sum(deployed) AS INTEGER) FROM workflows), workflow_id"
        " FROM batches"
        " WHERE state = 'running' AND opens <= unixepoch() AND unixepoch() < closes"
        "   AND (?1 = '' OR ?1 LIKE '%' || workflow_id || '%')"
        "   AND ?2 NOT LIKE '%' || workflow_id || '%'"
        "   AND (SELECT queue.position FROM queue WHERE batch_id = batches.id" FIRST_READY
        ") IS NOT NULL ORDER BY priority DESC, position LIMIT 4",
        { rv_sql_text(wanted->str), rv_sql_text(claimant->shunned ? claimant->shunned : "") }
    };
    return rv_database_query(store->database, &query, error);
}

gboolean rv_store_claim(RvStore *store, const RvClaimant *claimant, RvClaim *claim, GError **error)
{
    *claim = (RvClaim){ claimant };
    g_autoptr(RvResult) batches = list_batches_in_turn(store, claimant, error);
    for (guint i = 0; batches && i < rv_result_count(batches); i++) {
        enum { BATCH, WORKFLOW, TERMS, CREATED, DEPLOYMENTS, WORKFLOW_ID };
        enum { ID, LEASE, NUMBER, SEALED };
        RvQuery update = {
            "UPDATE queue SET state = 'leased', lease = lease + 1, worker = ?2,"
            "   due = unixepoch() + ?3, changed = unixepoch()"
            " WHERE id = (SELECT id FROM queue WHERE batch_id = ?1" FIRST_READY RV_UNLESS_LOCKED
            ") RETURNING id, lease, number, sealed",
            { rv_sql_text(rv_result_get_text(batches, i, BATCH)), rv_sql_text(claimant->worker),
              rv_sql_integer(claimant->lease_seconds) }
        };
        g_autoptr(RvResult) row = rv_database_query(store->database, &update, error);
        if (!row)
            return FALSE;
        if (rv_result_count(row) == 0)
            continue;
        json_t *contents = rv_store_unseal_json(store, RV_SEALED_QUEUED, row, 0, SEALED, error);
        if (contents)
            *claim = (RvClaim){
                .claimant = claimant,
                .id = g_strdup(rv_result_get_text(row, 0, ID)),
                .batch_id = g_strdup(rv_result_get_text(batches, i, BATCH)),
                .workflow = g_strdup(rv_result_get_text(batches, i, WORKFLOW)),
                .workflow_id = g_strdup(rv_result_get_text(batches, i, WORKFLOW_ID)),
                .lease = rv_result_integer(row, 0, LEASE),
                .queued = rv_result_integer(batches, i, CREATED),
                .deployments = rv_result_integer(batches, i, DEPLOYMENTS),
                .number = (int)rv_result_integer(row, 0, NUMBER),
                .terms = json_loads(rv_result_get_text(batches, i, TERMS), 0, NULL),
                .contents = contents,
            };
        return contents != NULL;
    }
    return batches != NULL;
}

gboolean rv_store_renew_claim(RvStore *store, const RvClaim *claim, GError **error)
{
    RvQuery update = { "UPDATE queue SET due = unixepoch() + ?"
                       " WHERE id = ? AND lease = ? AND state = 'leased' RETURNING id",
                       { rv_sql_integer(claim->claimant->lease_seconds), rv_sql_text(claim->id),
                         rv_sql_integer(claim->lease) } };
    g_autoptr(RvResult) held =
        rv_database_demand(store->database, &update, error, RV_ERROR_CONFLICT,
                           "This worker was silent for too long, and no longer holds its row.");
    return held != NULL;
}

static const char *choose_state(const char *in_ledger, RvClaimEnd end, gint64 attempts)
{
    if (g_str_equal(in_ledger, "done"))
        return "done";
    if (g_str_equal(in_ledger, "writing") || g_str_equal(in_ledger, "uncertain"))
        return "uncertain";
    return end == RV_CLAIM_LEFT_OUT                                  ? "skipped"
           : end == RV_CLAIM_REFUSED || attempts >= RV_MOST_ATTEMPTS ? "failed"
                                                                     : "ready";
}

static gboolean count_failure(RvStore *store, const char *batch_id, gboolean has_failed,
                              GError **error)
{
    RvQuery update = {
        has_failed
            ? "UPDATE batches SET failures = failures + 1 WHERE id = ? RETURNING failures"
            : "UPDATE batches SET failures = 0 WHERE id = ? AND failures > 0 RETURNING failures",
        { rv_sql_text(batch_id) }
    };
    g_autoptr(RvResult) counted = rv_database_query(store->database, &update, error);
    return counted &&
           (!has_failed || rv_result_integer(counted, 0, 0) < MOST_FAILURES ||
            rv_batch_pause(store, batch_id,
                           "Several rows in a row have stopped, for causes that are not theirs.",
                           error));
}

const char *rv_claim_close(RvStore *store, const char *id, RvClaimEnd end, int retry_seconds,
                           GError **error)
{
    enum { BATCH, NUMBER, WORKER, ATTEMPTS, LEDGER_ID, IN_LEDGER, WORKFLOW };
    RvQuery query = { "SELECT batch_id, number, worker, attempts, ledger_id,"
                      "   (SELECT state FROM ledger WHERE ledger.id = ledger_id),"
                      "   (SELECT name FROM batches JOIN workflows ON workflows.id = workflow_id"
                      "    WHERE batches.id = batch_id) FROM queue WHERE id = ?",
                      { rv_sql_text(id) } };
    g_autoptr(RvResult) row = rv_database_query(store->database, &query, error);
    if (!row)
        return NULL;
    const char *batch_id = rv_result_get_text(row, 0, BATCH);
    gboolean is_let_down = end == RV_CLAIM_LET_DOWN;
    gint64 attempts = rv_result_integer(row, 0, ATTEMPTS) + is_let_down;
    const char *state = choose_state(rv_result_get_text(row, 0, IN_LEDGER), end, attempts);
    gboolean is_uncertain = g_str_equal(state, "uncertain");
    gboolean has_failed =
        is_uncertain ? end != RV_CLAIM_LEFT_OUT : is_let_down && g_str_equal(state, "failed");
    RvQuery update = { "UPDATE queue SET state = ?1, attempts = ?2, due = unixepoch() + ?3,"
                       "   lease = lease + 1, changed = unixepoch(),"
                       "   sealed = CASE WHEN ?1 NOT IN ('done', 'skipped') THEN sealed END"
                       " WHERE id = ?4 RETURNING lane, batch_id",
                       { rv_sql_text(state), rv_sql_integer(attempts),
                         rv_sql_integer(is_let_down ? attempts * retry_seconds : 0),
                         rv_sql_text(id) } };
    if (!rv_queue_change(store, &update, error) ||
        (has_failed &&
         !rv_store_close_abandoned(store, rv_result_get_text(row, 0, LEDGER_ID),
                                   is_uncertain ? RV_ROW_UNCERTAIN : RV_ROW_FAILED, error)))
        return NULL;
    if (end == RV_CLAIM_NOT_STARTED && g_str_equal(state, "ready"))
        return state;
    return (g_str_equal(state, "ready") || count_failure(store, batch_id, has_failed, error)) &&
                   rv_store_insert_audit(
                       store, "row",
                       json_pack("{ss ss si ss ss}", "workflow",
                                 rv_result_get_text(row, 0, WORKFLOW), "batch", batch_id, "row",
                                 (int)rv_result_integer(row, 0, NUMBER), "status", state, "worker",
                                 rv_result_get_text(row, 0, WORKER)),
                       error)
               ? state
               : NULL;
}

const char *rv_store_end_claim(RvStore *store, const RvClaim *claim, RvClaimEnd end, GError **error)
{
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(store->database, error);
    const char *state =
        transaction && rv_store_renew_claim(store, claim, error)
            ? rv_claim_close(store, claim->id, end, claim->claimant->retry_seconds, error)
            : NULL;
    return state && rv_transaction_commit(transaction, error) ? state : NULL;
}

void rv_store_await_rows(RvStore *store, int patience_ms)
{
    rv_database_await_news(store->database, patience_ms);
}
