/* queueing.c: adds rows to a batch that is filling. */
#include "store/lanes.h"

#include <string.h>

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
    return text ? g_compute_hmac_for_string(G_CHECKSUM_SHA256, (const guchar *)salt, strlen(salt),
                                            both, -1)
                : NULL;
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
        "     WHERE business_key = ?8 AND state IN ('writing', 'done', 'uncertain'))"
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

gboolean rv_store_add_rows(RvStore *store, const char *batch_id, const GArray *rows, gint64 since,
                           GError **error)
{
    RvQuery query = {
        "SELECT workflow_id, position FROM batches WHERE id = ? AND state = 'filling'",
        { rv_sql_text(batch_id) }
    };
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(store->database, error);
    g_autofree char *salt = transaction ? rv_queue_find_salt(store, error) : NULL;
    g_autoptr(RvResult) batch = salt ? rv_database_query(store->database, &query, error) : NULL;
    if (!batch)
        return FALSE;
    if (rv_result_count(batch) == 0) {
        g_set_error_literal(error, RV_ERROR, RV_ERROR_CONFLICT,
                            "The batch was started or cancelled meanwhile. Queue it again.");
        return FALSE;
    }
    g_autoptr(json_t) touched = json_object();
    Filling filling = { store,
                        batch_id,
                        rv_result_get_text(batch, 0, 0),
                        salt,
                        rv_result_integer(batch, 0, 1) * POSITIONS_A_BATCH,
                        since,
                        touched };
    for (guint i = 0; i < rows->len; i++)
        if (!add_row(&filling, &g_array_index(rows, RvQueuedRow, i), error))
            return FALSE;
    return rv_batches_review(store, touched, error) && rv_transaction_commit(transaction, error);
}
