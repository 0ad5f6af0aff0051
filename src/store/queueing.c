/* queueing.c: adds rows to a batch that is filling. */
#include "store/queue_internal.h"

/* Above the rows of any sheet. */
static const gint64 POSITIONS_A_BATCH = 1000000;

char *rv_queue_find_salt(RvStore *store, GError **error)
{
    static const char SALT[] = "queue salt";
    g_autoptr(json_t) kept = rv_store_read_setting(store, SALT, error);
    if (!json_is_null(kept))
        return g_strdup(json_string_value(kept));
    g_autofree char *salt = rv_random_id();
    return rv_store_write_setting(store, SALT, json_string(salt), error) ? g_steal_pointer(&salt)
                                                                         : NULL;
}

char *rv_queue_disguise(const char *salt, const char *scope, const char *text)
{
    g_autofree char *both = g_strjoin("\n", scope, text, NULL);
    return text ? rv_text_digest(salt, both) : NULL;
}

typedef struct {
    RvStore *store;
    const char *batch_id, *workflow_id, *salt;
    gint64 first_position, since;
    json_t *touched; /* batches */
} Filling;

/* Returns how many it added, or -1. */
static int insert_row(const Filling *filling, const RvQueuedRow *row, const char *key,
                      gint64 position, GError **error)
{
    RvStore *store = filling->store;
    g_autofree char *id = rv_random_id();
    g_autofree char *lane = rv_queue_disguise(filling->salt, "lane", row->lane);
    g_autoptr(GBytes) in_ledger = rv_key_hash(store->key, filling->workflow_id, row->identity);
    g_autoptr(GBytes) sealed = rv_seal_json(store->key, RV_SEALED_QUEUED, id, row->contents);
    RvQuery insert = {
        "INSERT INTO queue (id, batch_id, position, number, business_key, lane, sealed, changed,"
        "   state) SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, unixepoch(), CASE"
        "   WHEN EXISTS (SELECT 1 FROM queue"
        "     WHERE lane = ?6 AND state IN ('failed', 'uncertain', 'held')) THEN 'held'"
        "   WHEN EXISTS (SELECT 1 FROM queue"
        "     WHERE lane = ?6 AND state IN ('ready', 'leased', 'behind')) THEN 'behind'"
        "   ELSE 'ready' END"
        " WHERE NOT EXISTS (SELECT 1 FROM ledger"
        /* An uncertain one is queued only to hold its lane. */
        "     WHERE business_key = ?8"
        "     AND (state = 'done' OR state IN ('writing', 'uncertain') AND ?6 IS NULL))"
        "   AND NOT EXISTS (SELECT 1 FROM queue"
        "     WHERE business_key = ?5 AND state = 'done' AND changed >= ?9)"
        " ON CONFLICT DO NOTHING RETURNING id",
        { rv_sql_text(id), rv_sql_text(filling->batch_id), rv_sql_integer(position),
          rv_sql_integer(row->number), rv_sql_text(key), rv_sql_text(lane), rv_sql_blob(sealed),
          rv_sql_blob(in_ledger), rv_sql_integer(filling->since) }
    };
    g_autoptr(RvResult) added = rv_database_query(store->database, &insert, error);
    return added ? (int)rv_result_count(added) : -1;
}

static gboolean add_row(const Filling *filling, const RvQueuedRow *row, GError **error)
{
    g_autofree char *key = rv_queue_disguise(filling->salt, filling->workflow_id, row->key);
    int added = insert_row(filling, row, key, filling->first_position + row->number, error);
    if (added != 0)
        return added > 0;
    RvQuery replace = { "UPDATE queue SET state = 'skipped', sealed = NULL"
                        " WHERE business_key = ? AND state NOT IN ('done', 'skipped')"
                        " AND state = 'failed' RETURNING position, lane",
                        { rv_sql_text(key) } };
    g_autoptr(RvResult) failed = rv_database_query(filling->store->database, &replace, error);
    if (!failed || rv_result_count(failed) == 0)
        return failed != NULL;
    return insert_row(filling, row, key, rv_result_integer(failed, 0, 0), error) >= 0 &&
           rv_lane_put_in_order(filling->store, rv_result_get_text(failed, 0, 1), filling->touched,
                                error);
}

RvResult *rv_batch_change_filling(RvStore *store, const RvQuery *change, GError **error)
{
    return rv_database_demand(store->database, change, error, RV_ERROR_CONFLICT,
                              "The batch was stopped while it was being queued. Queue it again.");
}

json_t *rv_store_list_open_rows(RvStore *store, const char *workflow, GError **error)
{
    g_autofree char *workflow_id = rv_store_find_workflow(store, workflow, error);
    RvQuery query = { "SELECT queue.id, queue.sealed, queue.state = 'failed' FROM queue"
                      " JOIN batches ON batches.id = batch_id WHERE workflow_id = ?"
                      " AND queue.state NOT IN ('done', 'skipped') AND queue.state != 'uncertain'",
                      { rv_sql_text(workflow_id) } };
    g_autoptr(RvResult) found =
        workflow_id ? rv_database_query(store->database, &query, error) : NULL;
    g_autoptr(json_t) all = found ? json_array() : NULL;
    for (guint i = 0; found && i < rv_result_count(found); i++) {
        g_autoptr(json_t) contents =
            rv_store_unseal_json(store, RV_SEALED_QUEUED, found, i, 1, error);
        if (!contents)
            return NULL;
        json_array_append_new(all, json_pack("{sO sO sb}", "identity",
                                             json_object_get(contents, "identity"), "key",
                                             json_object_get(contents, "key"), "has_failed",
                                             rv_result_integer(found, i, 2) != 0));
    }
    return g_steal_pointer(&all);
}

gboolean rv_store_add_rows(RvStore *store, const char *batch_id, const RvQueuedRow *rows,
                           guint count, gint64 since, GError **error)
{
    RvQuery update = { "UPDATE batches SET last_filled = unixepoch()"
                       " WHERE id = ? AND state = 'filling' RETURNING workflow_id, position",
                       { rv_sql_text(batch_id) } };
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(store->database, error);
    g_autofree char *salt = transaction ? rv_queue_find_salt(store, error) : NULL;
    g_autoptr(RvResult) batch = salt ? rv_batch_change_filling(store, &update, error) : NULL;
    if (!batch)
        return FALSE;
    g_autoptr(json_t) touched = json_object();
    Filling filling = { store,
                        batch_id,
                        rv_result_get_text(batch, 0, 0),
                        salt,
                        rv_result_integer(batch, 0, 1) * POSITIONS_A_BATCH,
                        since,
                        touched };
    for (guint i = 0; i < count; i++)
        if (!add_row(&filling, &rows[i], error))
            return FALSE;
    return rv_batches_review(store, touched, error) && rv_transaction_commit(transaction, error);
}
