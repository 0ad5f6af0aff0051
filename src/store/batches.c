/* batches.c: opening a batch, and the orders that it takes. */
#include "store/queue_internal.h"

enum {
    LONGEST_SILENCE_SECONDS = 60, /* of whoever fills a batch: it first reads the whole ledger */
    RETRY_MS = 100,
};

/* One that has ended goes on when its held rows are let go. */
#define MAY_RUN                                                                                    \
    "(state = 'running' OR state = 'ended' AND EXISTS (SELECT 1 FROM queue"                        \
    " WHERE batch_id = batches.id AND queue.state = 'held'))"

gint64 rv_store_read_clock(RvStore *store, GError **error)
{
    g_autoptr(RvResult) now =
        rv_database_query(store->database, &(RvQuery){ "SELECT unixepoch()" }, error);
    return now ? rv_result_integer(now, 0, 0) : 0;
}

static char *insert_batch(RvStore *store, const RvBatchOrder *order, const char *workflow_id,
                          GError **error)
{
    g_autofree char *id = rv_random_id();
    g_autofree char *terms = json_dumps(order->terms, JSON_COMPACT);
    RvQuery insert = {
        "INSERT INTO batches (id, workflow_id, request_key, digest, priority, size, terms, opens,"
        "   closes, position, state, created, last_filled) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?,"
        "   (SELECT coalesce(max(position), 0) + 1 FROM batches), 'filling', unixepoch(),"
        "   unixepoch())",
        { rv_sql_text(id), rv_sql_text(workflow_id), rv_sql_text(order->request_key),
          rv_sql_text(order->digest), rv_sql_integer(order->priority), rv_sql_integer(order->size),
          rv_sql_text(terms), rv_sql_integer(order->window.opens),
          rv_sql_integer(order->window.closes) }
    };
    return rv_database_change(store->database, &insert, error) ? g_steal_pointer(&id) : NULL;
}

/* Holds the writers' turn, and no other batch of that workflow is being filled. */
static RvTransaction *await_turn_to_fill(RvStore *store, const char *workflow_id, GError **error)
{
    RvQuery query = { "SELECT id, last_filled < unixepoch() - ? FROM batches"
                      " WHERE workflow_id = ? AND state = 'filling'",
                      { rv_sql_integer(LONGEST_SILENCE_SECONDS), rv_sql_text(workflow_id) } };
    for (;; g_usleep(RETRY_MS * G_TIME_SPAN_MILLISECOND)) {
        g_autoptr(RvTransaction) transaction = rv_transaction_begin(store->database, error);
        g_autoptr(RvResult) other =
            transaction ? rv_database_query(store->database, &query, error) : NULL;
        if (!other)
            return NULL;
        if (rv_result_count(other) == 0)
            return g_steal_pointer(&transaction);
        if (rv_result_integer(other, 0, 1))
            return rv_batch_undo(store, rv_result_get_text(other, 0, 0), error)
                       ? g_steal_pointer(&transaction)
                       : NULL;
    }
}

char *rv_store_open_batch(RvStore *store, const RvBatchOrder *order, gboolean *is_filled,
                          GError **error)
{
    g_autofree char *workflow_id = rv_store_find_workflow(store, order->workflow, error);
    g_autoptr(RvTransaction) transaction =
        workflow_id ? await_turn_to_fill(store, workflow_id, error) : NULL;
    /* A caller's key may say anything, and a digest would let a row's values be guessed. */
    g_autofree char *salt = transaction ? rv_queue_find_salt(store, error) : NULL;
    if (!salt)
        return NULL;
    g_autofree char *key = rv_queue_disguise(salt, "request", order->request_key);
    g_autofree char *digest = rv_queue_disguise(salt, "digest", order->digest);
    RvQuery query = { "SELECT id, digest FROM batches WHERE request_key = ?",
                      { rv_sql_text(key) } };
    g_autoptr(RvResult) known = rv_database_query(store->database, &query, error);
    if (!known)
        return NULL;
    if ((*is_filled = rv_result_count(known) > 0)) {
        if (g_str_equal(rv_result_get_text(known, 0, 1), digest))
            return g_strdup(rv_result_get_text(known, 0, 0));
        g_set_error_literal(
            error, RV_ERROR, RV_ERROR_CONFLICT,
            "That idempotency key was used for other rows or terms. Nothing was queued.");
        return NULL;
    }
    RvBatchOrder disguised = *order;
    disguised.request_key = key;
    disguised.digest = digest;
    g_autofree char *id = insert_batch(store, &disguised, workflow_id, error);
    return id && rv_transaction_commit(transaction, error) ? g_steal_pointer(&id) : NULL;
}

gboolean rv_batch_pause(RvStore *store, const char *id, const char *reason, GError **error)
{
    RvQuery update = { "UPDATE batches SET state = 'paused', reason = ?"
                       " WHERE id = ? AND " MAY_RUN " RETURNING id",
                       { rv_sql_text(reason), rv_sql_text(id) } };
    g_autoptr(RvResult) paused = rv_database_query(store->database, &update, error);
    return paused && (rv_result_count(paused) == 0 || rv_batch_leave_notice(store, id, error));
}

gboolean rv_queue_pause_all(RvStore *store, const char *reason, GError **error)
{
    RvQuery update = { "UPDATE batches SET state = 'paused', reason = ? WHERE " MAY_RUN,
                       { rv_sql_text(reason) } };
    g_autoptr(json_t) schedules = rv_store_read_setting(store, RV_SCHEDULES_SETTING, error);
    const char *name = NULL;
    json_t *schedule = NULL;
    json_object_foreach(schedules, name, schedule)
        json_object_set_new(schedule, "paused", json_true());
    return schedules && rv_database_change(store->database, &update, error) &&
           (json_is_null(schedules) ||
            rv_store_write_setting(store, RV_SCHEDULES_SETTING, json_incref(schedules), error));
}

static gboolean cancel(RvStore *store, const char *id, GError **error)
{
    RvQuery waiting = { "UPDATE queue SET state = 'skipped', sealed = NULL, changed = unixepoch()"
                        " WHERE batch_id = ? AND (" RV_IS_WAITING " OR state = 'failed')"
                        " RETURNING lane, batch_id",
                        { rv_sql_text(id) } };
    RvQuery under_way = { "UPDATE queue SET attempts = ? WHERE batch_id = ? AND state = 'leased'",
                          { rv_sql_integer(RV_MOST_ATTEMPTS), rv_sql_text(id) } };
    return rv_queue_change(store, &waiting, error) &&
           rv_database_change(store->database, &under_way, error);
}

gboolean rv_batch_undo(RvStore *store, const char *id, GError **error)
{
    RvQuery update = { "UPDATE batches SET state = 'ended', request_key = NULL,"
                       " reason = 'It was cut short while it was being queued, so none of it runs.'"
                       " WHERE id = ? AND state = 'filling' RETURNING id",
                       { rv_sql_text(id) } };
    g_autoptr(RvResult) ended = rv_database_query(store->database, &update, error);
    return ended && (rv_result_count(ended) == 0 ||
                     (cancel(store, id, error) && rv_batch_leave_notice(store, id, error)));
}

gboolean rv_store_drop_batch(RvStore *store, const char *batch_id, GError **error)
{
    RvQuery removal = { "DELETE FROM batches WHERE id = ? AND state = 'filling'",
                        { rv_sql_text(batch_id) } };
    RvQuery query = { "SELECT 1 FROM batches WHERE id = ? AND state = 'filling'",
                      { rv_sql_text(batch_id) } };
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(store->database, error);
    g_autoptr(RvResult) filling =
        transaction ? rv_database_query(store->database, &query, error) : NULL;
    return filling && (rv_result_count(filling) == 0 ||
                       (cancel(store, batch_id, error) &&
                        rv_database_change(store->database, &removal, error) &&
                        rv_transaction_commit(transaction, error)));
}

static gboolean review(RvStore *store, const char *id, GError **error)
{
    g_autoptr(json_t) batches = json_pack("{sb}", id, TRUE);
    return rv_batches_review(store, batches, error);
}

static gboolean start(RvStore *store, const char *id, GError **error)
{
    RvQuery update = { "UPDATE batches SET state = 'running',"
                       " size = (SELECT count(*) FROM queue WHERE batch_id = ?1),"
                       " left_out = size - (SELECT count(*) FROM queue WHERE batch_id = ?1)"
                       " WHERE id = ?1 AND state = 'filling' RETURNING size, terms,"
                       " (SELECT name FROM workflows WHERE workflows.id = workflow_id)",
                       { rv_sql_text(id) } };
    g_autoptr(RvResult) started = rv_batch_change_filling(store, &update, error);
    return started && review(store, id, error) &&
           rv_store_insert_audit(store, "batch queued",
                                 json_pack("{ss ss si so}", "workflow",
                                           rv_result_get_text(started, 0, 2), "batch", id, "rows",
                                           (int)rv_result_integer(started, 0, 0), "terms",
                                           json_loads(rv_result_get_text(started, 0, 1), 0, NULL)),
                                 error);
}

static gboolean obey(RvStore *store, const char *id, RvBatchDeed deed, const char *reason,
                     GError **error)
{
    RvQuery resume = { "UPDATE batches SET state = 'running', failures = 0, reason = NULL"
                       " WHERE id = ? AND state = 'paused'",
                       { rv_sql_text(id) } };
    RvQuery retry = { "UPDATE queue SET state = 'ready', attempts = 0, due = 0"
                      " WHERE batch_id = ? AND state = 'failed' RETURNING lane, batch_id",
                      { rv_sql_text(id) } };
    switch (deed) {
    case RV_BATCH_PAUSE:
        return rv_batch_undo(store, id, error) && rv_batch_pause(store, id, reason, error);
    case RV_BATCH_RESUME:
        return rv_database_change(store->database, &resume, error) && review(store, id, error);
    case RV_BATCH_RETRY:
        return rv_queue_change(store, &retry, error);
    case RV_BATCH_CANCEL:
        return rv_batch_undo(store, id, error) && cancel(store, id, error);
    default:
        return start(store, id, error);
    }
}

gboolean rv_store_order_batch(RvStore *store, const char *batch_id, RvBatchDeed deed,
                              const char *reason, GError **error)
{
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(store->database, error);
    return transaction && obey(store, batch_id, deed, reason, error) &&
           (deed == RV_BATCH_START ||
            rv_store_insert_audit(store, "batch order",
                                  json_pack("{ss ss ss*}", "batch", batch_id, "order",
                                            RV_NAMES(RV_BATCH_DEED_NAMES)[deed], "words", reason),
                                  error)) &&
           rv_database_notify(store->database, error) && rv_transaction_commit(transaction, error);
}

gboolean rv_store_move_window(RvStore *store, const char *batch_id, RvWindowOfTime window,
                              GError **error)
{
    RvQuery update = { "UPDATE batches SET opens = ?, closes = ? WHERE id = ?",
                       { rv_sql_integer(window.opens), rv_sql_integer(window.closes),
                         rv_sql_text(batch_id) } };
    return rv_database_change(store->database, &update, error);
}
