/* ledger.c: the journal of journal.h, kept in the database.
 *
 * Design: a row goes from `taken` to `writing` to its status, and its state after a kill tells
 * whether it may be tried again. When a row is taken `again`, `earlier_state` remembers that it was
 * done or uncertain, so that a new attempt that saves nothing does not make it look new. */
#include "store/queue_internal.h"

typedef struct {
    RvJournal journal;
    RvStore *store;
    char *workflow_id, *run_id;
    int version;
    char *row_id; /* the row held, or NULL */
    gint64 lease, listed;
    gboolean wrote, had_failed;
    const RvClaim *claim; /* a worker's; or NULL */
} Ledger;

const char *rv_row_status_name(RvRowStatus status)
{
    static const char *const names[] = {
        [RV_ROW_DONE] = "done",
        [RV_ROW_FAILED] = "failed",
        [RV_ROW_UNCERTAIN] = "uncertain",
        [RV_ROW_SKIPPED] = "skipped",
    };
    return names[status];
}

void rv_progress_clear(RvProgress *progress)
{
    g_clear_pointer(&progress->notes, json_decref);
    g_clear_pointer(&progress->frame, rv_frame_unref);
}

/* A state that cannot be read is uncertain, never new. */
static RvTake judge(const char *state, const char *earlier_state)
{
    if (g_strv_contains((const char *[]){ "taken", "failed", "skipped", NULL }, state)) {
        if (!*earlier_state)
            return RV_TAKE_GRANTED;
        state = earlier_state;
    }
    return g_str_equal(state, "done") ? RV_TAKE_DONE : RV_TAKE_UNCERTAIN;
}

static void hold(Ledger *ledger, const char *row_id, gint64 lease, gboolean wrote)
{
    g_free(ledger->row_id);
    ledger->row_id = g_strdup(row_id);
    ledger->lease = lease;
    ledger->wrote = wrote;
}

/* `query` returns a line unless another run has the row. */
static RvResult *query_held(const Ledger *ledger, const RvQuery *query, GError **error)
{
    return rv_database_demand(
        ledger->store->database, query, error, RV_ERROR_STORE,
        "This run no longer holds its row: another run of the same workflow took it. Let "
        "that run finish, then start this one again.");
}

/* A worker's claim is checked and locked first, so that it cannot end before the commit. */
static RvTransaction *begin(const Ledger *ledger, GError **error)
{
    g_autoptr(RvTransaction) transaction =
        rv_transaction_begin_on_rows(ledger->store->database, error);
    return transaction &&
                   (!ledger->claim || rv_store_renew_claim(ledger->store, ledger->claim, error))
               ? g_steal_pointer(&transaction)
               : NULL;
}

static gboolean commit_with_claim(const Ledger *ledger, RvTransaction *transaction,
                                  const char *row_id, GError **error)
{
    RvQuery link = { "UPDATE queue SET ledger_id = ? WHERE id = ?",
                     { rv_sql_text(row_id),
                       rv_sql_text(ledger->claim ? ledger->claim->id : NULL) } };
    return (!ledger->claim || rv_database_change(ledger->store->database, &link, error)) &&
           rv_transaction_commit(transaction, error);
}

static RvTake take(RvJournal *journal, const char *identity, gboolean again, GError **error)
{
    Ledger *ledger = (Ledger *)journal;
    RvDatabase *database = ledger->store->database;
    g_autoptr(GBytes) business_key = rv_key_hash(ledger->store->key, ledger->workflow_id, identity);
    RvQuery query = {
        "SELECT id, lease, state, earlier_state FROM ledger WHERE business_key = ?" RV_LOCKED,
        { rv_sql_blob(business_key) }
    };
    g_autoptr(RvTransaction) transaction = begin(ledger, error);
    g_autoptr(RvResult) found = transaction ? rv_database_query(database, &query, error) : NULL;
    if (!found)
        return RV_TAKE_ERROR;
    gboolean known = rv_result_count(found) > 0;
    RvTake past = known ? judge(rv_result_get_text(found, 0, 2), rv_result_get_text(found, 0, 3))
                        : RV_TAKE_GRANTED;
    if (past != RV_TAKE_GRANTED && !again)
        return commit_with_claim(ledger, transaction, rv_result_get_text(found, 0, 0), error)
                   ? past
                   : RV_TAKE_ERROR;

    static const char *const earlier_states[RV_TAKE_ERROR] = {
        [RV_TAKE_DONE] = "done", [RV_TAKE_UNCERTAIN] = "uncertain"
    };
    g_autofree char *row_id = known ? g_strdup(rv_result_get_text(found, 0, 0)) : rv_random_id();
    gint64 lease = known ? rv_result_integer(found, 0, 1) + 1 : 1;
    g_autoptr(GBytes) values = rv_seal_text(ledger->store->key, RV_SEALED_ROW, row_id, identity);
    RvQuery grant = {
        "INSERT INTO ledger (id, workflow_id, business_key, run_id, lease,"
        "   earlier_state, sealed_values, is_queued, state, changed)"
        " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, 'taken', unixepoch())"
        " ON CONFLICT (business_key) DO UPDATE SET run_id = ?4, lease = ?5, earlier_state = ?6,"
        "   state = 'taken', step_id = NULL, sealed_results = NULL, is_queued = ?8"
        " WHERE ledger.id = ?1 RETURNING id",
        { rv_sql_text(row_id), rv_sql_text(ledger->workflow_id), rv_sql_blob(business_key),
          rv_sql_text(ledger->run_id), rv_sql_integer(lease), rv_sql_text(earlier_states[past]),
          rv_sql_blob(values), rv_sql_integer(ledger->claim != NULL) }
    };
    /* Once another row starts, the screen is no longer as any kill left it. */
    RvQuery outdate = {
        "UPDATE ledger SET sealed_progress = NULL WHERE state = 'writing' AND is_queued = 0"
        " AND workflow_id IN (SELECT id FROM workflows) AND sealed_progress IS NOT NULL"
    };
    if (!ledger->claim && !rv_database_change(database, &outdate, error))
        return RV_TAKE_ERROR;
    g_autoptr(RvResult) granted = query_held(ledger, &grant, error);
    if (!granted || !commit_with_claim(ledger, transaction, row_id, error))
        return RV_TAKE_ERROR;
    ledger->had_failed = known && g_str_equal(rv_result_get_text(found, 0, 2), "failed");
    hold(ledger, row_id, lease, FALSE);
    return RV_TAKE_GRANTED;
}

static char *find_cut(RvJournal *journal, RvProgress *progress, GError **error)
{
    const Ledger *ledger = (Ledger *)journal;
    RvStore *store = ledger->store;
    if (ledger->claim) /* it may have been cut short on any screen */
        return NULL;
    RvQuery query = { "SELECT id, sealed_values, sealed_progress, picture_id FROM ledger"
                      " WHERE workflow_id = ? AND state = 'writing' AND sealed_progress IS NOT NULL"
                      " AND is_queued = 0 ORDER BY changed DESC, id LIMIT 1",
                      { rv_sql_text(ledger->workflow_id) } };
    g_autoptr(RvResult) found = rv_database_query(store->database, &query, error);
    if (!found || rv_result_count(found) == 0)
        return NULL;

    const char *picture_id = rv_result_get_text(found, 0, 3);
    progress->notes = rv_store_unseal_json(store, RV_SEALED_PROGRESS, found, 0, 2, error);
    if (!progress->notes ||
        (*picture_id && !(progress->frame = rv_store_read_picture(store, picture_id, error))))
        return NULL;
    return rv_store_unseal_text(store, RV_SEALED_ROW, found, 0, 1, error);
}

static gboolean take_up(RvJournal *journal, const char *identity, GError **error)
{
    Ledger *ledger = (Ledger *)journal;
    g_autoptr(GBytes) business_key = rv_key_hash(ledger->store->key, ledger->workflow_id, identity);
    RvQuery update = { "UPDATE ledger SET lease = lease + 1, run_id = ?"
                       " WHERE business_key = ? AND state = 'writing' RETURNING id, lease",
                       { rv_sql_text(ledger->run_id), rv_sql_blob(business_key) } };
    g_autoptr(RvResult) held = query_held(ledger, &update, error);
    if (held)
        hold(ledger, rv_result_get_text(held, 0, 0), rv_result_integer(held, 0, 1), TRUE);
    return held != NULL;
}

static json_t *list_among(const Ledger *ledger, const RvQuery *query, GError **error)
{
    g_autoptr(RvResult) found = rv_database_query(ledger->store->database, query, error);
    g_autoptr(json_t) entered = found ? json_object() : NULL;
    for (guint i = 0; found && i < rv_result_count(found); i++) {
        RvTake past = judge(rv_result_get_text(found, i, 2), rv_result_get_text(found, i, 3));
        if (past == RV_TAKE_GRANTED)
            continue;
        g_autofree char *identity =
            rv_store_unseal_text(ledger->store, RV_SEALED_ROW, found, i, 1, error);
        if (!identity)
            return NULL;
        json_object_set_new(entered, identity, json_boolean(past == RV_TAKE_DONE));
    }
    return g_steal_pointer(&entered);
}

#define ENTRIES "SELECT id, sealed_values, state, earlier_state FROM ledger WHERE workflow_id = ?"

static json_t *list_entered(RvJournal *journal, GError **error)
{
    Ledger *ledger = (Ledger *)journal;
    RvSqlValue workflow = rv_sql_text(ledger->workflow_id);
    if (ledger->claim)
        return list_among(ledger,
                          &(RvQuery){ ENTRIES " AND is_queued = 0 AND changed >= ?",
                                      { workflow, rv_sql_integer(ledger->claim->queued) } },
                          error);
    ledger->listed = rv_store_read_clock(ledger->store, error);
    return ledger->listed ? list_among(ledger, &(RvQuery){ ENTRIES, { workflow } }, error) : NULL;
}

static json_t *list_news(RvJournal *journal, GError **error)
{
    enum { LONGEST_COMMIT_SECONDS = 60 };
    Ledger *ledger = (Ledger *)journal;
    if (ledger->claim) /* it has listed them for this very row */
        return json_object();
    RvQuery query = { ENTRIES " AND changed >= ? AND run_id != ?",
                      { rv_sql_text(ledger->workflow_id),
                        rv_sql_integer(ledger->listed - LONGEST_COMMIT_SECONDS),
                        rv_sql_text(ledger->run_id) } };
    gint64 now = rv_store_read_clock(ledger->store, error);
    json_t *news = now ? list_among(ledger, &query, error) : NULL;
    ledger->listed = news ? now : ledger->listed;
    return news;
}

/* A transaction in which this journal still has the newest lease on its row. */
static RvTransaction *begin_under_lease(const Ledger *ledger, GError **error)
{
    RvQuery query = { "SELECT 1 FROM ledger WHERE id = ? AND lease = ?" RV_LOCKED,
                      { rv_sql_text(ledger->row_id), rv_sql_integer(ledger->lease) } };
    g_autoptr(RvTransaction) transaction = begin(ledger, error);
    g_autoptr(RvResult) held = transaction ? query_held(ledger, &query, error) : NULL;
    return held ? g_steal_pointer(&transaction) : NULL;
}

/* For what is already done on the screen: a worker waits for a database that restarts. A write's
 * announcement never does, as the screen that it rests on would be old by then. */
static RvTransaction *await_lease(const Ledger *ledger, GError **error)
{
    for (int seconds = ledger->claim ? ledger->claim->claimant->lease_seconds : 0; seconds > 0;
         seconds--) {
        gint64 asked_ms = rv_system_ms();
        g_autoptr(GError) trouble = NULL;
        RvTransaction *transaction = begin_under_lease(ledger, &trouble);
        if (transaction)
            return transaction;
        if (trouble->code != RV_ERROR_UNREACHABLE)
            break;
        seconds -= (int)((rv_system_ms() - asked_ms) / 1000);
        g_usleep(G_USEC_PER_SEC);
    }
    return begin_under_lease(ledger, error);
}

/* The picture of a row's progress gives way to the next; one that a report names stays. `frame` may
 * be NULL. */
static gboolean replace_picture(const Ledger *ledger, const RvFrame *frame, char **id,
                                GError **error)
{
    RvQuery removal = { "DELETE FROM pictures WHERE id ="
                        " (SELECT picture_id FROM ledger WHERE id = ? AND state = 'writing')",
                        { rv_sql_text(ledger->row_id) } };
    return !frame || (rv_database_change(ledger->store->database, &removal, error) &&
                      (*id = rv_store_insert_evidence(ledger->store, frame, error)));
}

static gboolean announce_write(RvJournal *journal, const char *step_id, const RvProgress *progress,
                               GError **error)
{
    Ledger *ledger = (Ledger *)journal;
    g_autoptr(RvTransaction) transaction = begin_under_lease(ledger, error);
    g_autofree char *picture_id = NULL;
    if (!transaction ||
        !replace_picture(ledger, progress ? progress->frame : NULL, &picture_id, error))
        return FALSE;
    g_autoptr(GBytes) sealed = progress ? rv_seal_json(ledger->store->key, RV_SEALED_PROGRESS,
                                                       ledger->row_id, progress->notes)
                                        : NULL;
    RvQuery update = { "UPDATE ledger SET state = 'writing', step_id = ?, sealed_progress = ?,"
                       " sealed_reason = NULL,"
                       " picture_id = coalesce(?, CASE WHEN state = 'writing' THEN picture_id END),"
                       " changed = unixepoch() WHERE id = ?",
                       { rv_sql_text(step_id), rv_sql_blob(sealed), rv_sql_text(picture_id),
                         rv_sql_text(ledger->row_id) } };
    if (!rv_database_change(ledger->store->database, &update, error) ||
        !rv_transaction_commit(transaction, error))
        return FALSE;
    ledger->wrote = TRUE;
    return TRUE;
}

static gboolean settle(RvJournal *journal, RvRowStatus status, const char *reason,
                       const RvFrame *screenshot, char **picture_id, GError **error)
{
    Ledger *ledger = (Ledger *)journal;
    g_autoptr(RvTransaction) transaction = await_lease(ledger, error);
    g_autofree char *evidence_id = NULL;
    /* A row that was not started is still one for a person to review, with its reason. */
    gboolean stays_failed = status == RV_ROW_SKIPPED && ledger->had_failed && !ledger->wrote;
    RvQuery restore = { "UPDATE ledger SET state = 'failed' WHERE id = ?",
                        { rv_sql_text(ledger->row_id) } };
    if (!transaction || !replace_picture(ledger, screenshot, &evidence_id, error))
        return FALSE;

    /* "Not started" cannot be true of a row that announced a write. */
    RvRowStatus kept = status == RV_ROW_SKIPPED && ledger->wrote ? RV_ROW_UNCERTAIN : status;
    g_autoptr(GBytes) sealed =
        rv_seal_text(ledger->store->key, RV_SEALED_REASON, ledger->row_id, reason ? reason : "");
    RvQuery update = { "UPDATE ledger SET state = ?, sealed_reason = ?, sealed_progress = NULL,"
                       " picture_id = coalesce(?, CASE WHEN state = 'writing' THEN picture_id END),"
                       " changed = unixepoch() WHERE id = ?",
                       { rv_sql_text(rv_row_status_name(kept)), rv_sql_blob(sealed),
                         rv_sql_text(evidence_id), rv_sql_text(ledger->row_id) } };
    if (!rv_database_change(ledger->store->database, stays_failed ? &restore : &update, error) ||
        !rv_transaction_commit(transaction, error))
        return FALSE;
    g_clear_pointer(&ledger->row_id, g_free);
    if (screenshot && picture_id)
        *picture_id = g_steal_pointer(&evidence_id);
    return TRUE;
}

static GBytes *recall(RvJournal *journal, const char *step_id, GError **error)
{
    const Ledger *ledger = (Ledger *)journal;
    return rv_store_read_signatures(ledger->store, ledger->workflow_id, ledger->version, step_id,
                                    error);
}

static gboolean remember(RvJournal *journal, const char *step_id, GBytes *signatures,
                         GError **error)
{
    const Ledger *ledger = (Ledger *)journal;
    return rv_store_write_signatures(ledger->store, ledger->workflow_id, ledger->version, step_id,
                                     signatures, error);
}

static gboolean keep_results(RvJournal *journal, const json_t *results, GError **error)
{
    const Ledger *ledger = (Ledger *)journal;
    g_autoptr(RvTransaction) transaction = await_lease(ledger, error);
    if (!transaction)
        return FALSE;
    g_autoptr(GBytes) sealed =
        rv_seal_json(ledger->store->key, RV_SEALED_RESULTS, ledger->row_id, results);
    RvQuery update = { "UPDATE ledger SET sealed_results = ? WHERE id = ?",
                       { rv_sql_blob(sealed), rv_sql_text(ledger->row_id) } };
    return rv_database_change(ledger->store->database, &update, error) &&
           rv_transaction_commit(transaction, error);
}

static json_t *recall_results(RvJournal *journal, const char *identity, GError **error)
{
    const Ledger *ledger = (Ledger *)journal;
    g_autoptr(GBytes) business_key = rv_key_hash(ledger->store->key, ledger->workflow_id, identity);
    RvQuery query = { "SELECT id, sealed_results FROM ledger"
                      " WHERE business_key = ? AND sealed_results IS NOT NULL",
                      { rv_sql_blob(business_key) } };
    g_autoptr(RvResult) found = rv_database_query(ledger->store->database, &query, error);
    if (!found || rv_result_count(found) == 0)
        return NULL;
    return rv_store_unseal_json(ledger->store, RV_SEALED_RESULTS, found, 0, 1, error);
}

static void destroy(RvJournal *journal)
{
    Ledger *ledger = (Ledger *)journal;
    g_free(ledger->workflow_id);
    g_free(ledger->run_id);
    g_free(ledger->row_id);
    g_free(ledger);
}

static const RvJournalOps ledger_ops = {
    .take = take,
    .announce_write = announce_write,
    .find_cut = find_cut,
    .take_up = take_up,
    .settle = settle,
    .recall = recall,
    .remember = remember,
    .keep_results = keep_results,
    .recall_results = recall_results,
    .list_entered = list_entered,
    .list_news = list_news,
    .destroy = destroy,
};

void rv_journal_serve(RvJournal *journal, const RvClaim *claim)
{
    ((Ledger *)journal)->claim = claim;
}

gboolean rv_store_close_abandoned(RvStore *store, const char *id, RvRowStatus status,
                                  GError **error)
{
    const char *reason = status == RV_ROW_UNCERTAIN
                             ? "Its worker was lost after a possible write. The row may have been "
                               "saved, whole or in part: check it in the application."
                             : "Its workers were lost, one after another. Nothing was saved.";
    g_autoptr(GBytes) sealed = rv_seal_text(store->key, RV_SEALED_REASON, id, reason);
    RvQuery update = {
        "UPDATE ledger SET state = ?, sealed_reason = ?, sealed_progress = NULL, lease = lease + 1,"
        " changed = unixepoch() WHERE id = ? AND is_queued = 1 AND state IN ('taken', 'writing', "
        "'skipped')",
        { rv_sql_text(rv_row_status_name(status)), rv_sql_blob(sealed), rv_sql_text(id) }
    };
    return rv_database_change(store->database, &update, error);
}

RvJournal *rv_store_open_journal(RvStore *store, const char *workflow, int version, GError **error)
{
    g_autofree char *workflow_id = rv_store_find_workflow(store, workflow, error);
    g_autofree char *run_id = rv_random_id();
    RvQuery insert = { "INSERT INTO runs (id, workflow_id, version, created)"
                       " SELECT ?, workflow_id, number, unixepoch() FROM versions"
                       " WHERE workflow_id = ? AND number = ? RETURNING id",
                       { rv_sql_text(run_id), rv_sql_text(workflow_id), rv_sql_integer(version) } };
    g_autoptr(RvResult) added =
        workflow_id ? rv_database_demand(
                          store->database, &insert, error, RV_ERROR_NOT_FOUND,
                          "The workflow \"%s\" has no version %d. \"rpav list\" shows its newest.",
                          workflow, version)
                    : NULL;
    if (!added)
        return NULL;
    Ledger *ledger = g_new(Ledger, 1);
    *ledger = (Ledger){ .journal = { &ledger_ops },
                        .store = store,
                        .version = version,
                        .workflow_id = g_steal_pointer(&workflow_id),
                        .run_id = g_steal_pointer(&run_id) };
    return &ledger->journal;
}
