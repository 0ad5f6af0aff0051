/* upkeep.c: what the queue needs, and no worker is there to do. */
#include "store/queue_internal.h"

/* Many times what the largest sheet takes. */
enum { LONGEST_FILLING_SECONDS = 1800 };

typedef gboolean Remedy(RvStore *store, const char *id, GError **error);

/* Most looks find nothing, so only a remedy takes the writers' turn. It must look again. */
static gboolean mend_each(RvStore *store, const RvQuery *look, Remedy *remedy, GError **error)
{
    g_autoptr(RvResult) found = rv_database_query(store->database, look, error);
    for (guint i = 0; found && i < rv_result_count(found); i++) {
        g_autoptr(RvTransaction) transaction = rv_transaction_begin(store->database, error);
        if (!transaction || !remedy(store, rv_result_get_text(found, i, 0), error) ||
            !rv_database_notify(store->database, error) ||
            !rv_transaction_commit(transaction, error))
            return FALSE;
    }
    return found != NULL;
}

#define HAS_LAPSED "state = 'leased' AND due < unixepoch()"

/* Once it is locked, its worker has announced a write or never will. One that is being announced
 * is left for the next look. */
static gboolean end_lapsed(RvStore *store, const char *id, GError **error)
{
    RvQuery lock = { "SELECT ledger_id FROM queue WHERE id = ? AND " HAS_LAPSED RV_UNLESS_LOCKED,
                     { rv_sql_text(id) } };
    g_autoptr(RvResult) lapsed = rv_database_query(store->database, &lock, error);
    if (!lapsed || rv_result_count(lapsed) == 0)
        return lapsed != NULL;
    RvQuery query = {
        "SELECT 1 FROM ledger WHERE id = ? AND state = 'failed' AND step_id IS NOT NULL",
        { rv_sql_text(rv_result_get_text(lapsed, 0, 0)) }
    };
    g_autoptr(RvResult) refused = rv_database_query(store->database, &query, error);
    const char *state = refused ? rv_claim_close(store, id,
                                                 rv_result_count(refused) > 0 ? RV_CLAIM_REFUSED
                                                                              : RV_CLAIM_LET_DOWN,
                                                 0, error)
                                : NULL;
    if (state)
        rv_log("lease lapsed", json_pack("{ss}", "status", state));
    return state != NULL;
}

#define IN_LEDGER "(SELECT ledger.state FROM ledger WHERE ledger.id = ledger_id)"
#define WAS_SETTLED                                                                                \
    "state IN ('failed', 'uncertain') AND " IN_LEDGER " NOT IN ('taken', 'writing', queue.state)"

static gboolean take_in_review(RvStore *store, const char *id, GError **error)
{
    RvQuery update = { "UPDATE queue SET state = " IN_LEDGER ", changed = unixepoch(),"
                       "   sealed = CASE WHEN " IN_LEDGER
                       " IN ('failed', 'uncertain') THEN sealed END"
                       " WHERE id = ? AND " WAS_SETTLED " RETURNING lane, batch_id",
                       { rv_sql_text(id) } };
    return rv_queue_change(store, &update, error);
}

#define IS_SPENT                                                                                   \
    "state = 'ended' AND NOT EXISTS (SELECT 1 FROM queue"                                          \
    " WHERE batch_id = batches.id AND queue.state IN ('held', 'failed', 'uncertain'))"

static gboolean remove_batch(RvStore *store, const char *id, GError **error)
{
    RvQuery removal = { "DELETE FROM batches WHERE id = ? AND " IS_SPENT, { rv_sql_text(id) } };
    return rv_database_change(store->database, &removal, error);
}

gboolean rv_store_tend_queue(RvStore *store, GError **error)
{
    int days = rv_store_get_retention(store, error);
    RvQuery unfilled = {
        "SELECT id FROM batches WHERE state = 'filling' AND last_filled < unixepoch() - ?",
        { rv_sql_integer(LONGEST_FILLING_SECONDS) }
    };
    RvQuery old = { "SELECT id FROM batches WHERE created < unixepoch() - ? * 86400 AND " IS_SPENT,
                    { rv_sql_integer(days) } };
    return days &&
           mend_each(store, &(RvQuery){ "SELECT id FROM queue WHERE " HAS_LAPSED }, end_lapsed,
                     error) &&
           mend_each(store, &(RvQuery){ "SELECT id FROM queue WHERE " WAS_SETTLED }, take_in_review,
                     error) &&
           mend_each(store, &unfilled, rv_batch_undo, error) &&
           mend_each(store, &old, remove_batch, error);
}
