/* standings.c: how far each workflow is trusted, and what has happened to it. */
#include "store/internal.h"

static json_t *read_standing(RvStore *store, const char *workflow_id, GError **error)
{
    json_t *standing = rv_store_read_sealed(store, RV_SEALED_STANDING,
                                            "SELECT sealed FROM standings WHERE workflow_id = ?",
                                            workflow_id, error);
    return json_is_null(standing) ? json_object() : standing;
}

static gboolean write_standing(RvStore *store, const char *workflow_id, const json_t *standing,
                               GError **error)
{
    g_autoptr(GBytes) sealed = rv_seal_json(store->key, RV_SEALED_STANDING, workflow_id, standing);
    RvQuery insert = { "INSERT INTO standings (workflow_id, sealed) VALUES (?, ?)"
                       " ON CONFLICT (workflow_id) DO UPDATE SET sealed = excluded.sealed",
                       { rv_sql_text(workflow_id), rv_sql_blob(sealed) } };
    return rv_database_change(store->database, &insert, error);
}

static char *history_place(const char *workflow_id, gint64 position)
{
    return g_strdup_printf("%s %" G_GINT64_FORMAT, workflow_id, position);
}

static gboolean add_to_history(RvStore *store, const char *workflow, const char *workflow_id,
                               json_t *entry, GError **error)
{
    RvQuery query = { "SELECT coalesce(max(position) + 1, 0) FROM history WHERE workflow_id = ?",
                      { rv_sql_text(workflow_id) } };
    g_autoptr(RvResult) next = rv_database_query(store->database, &query, error);
    if (!next)
        return FALSE;
    gint64 position = rv_result_integer(next, 0, 0);
    g_autofree char *place = history_place(workflow_id, position);
    json_object_set_new(entry, "time", json_integer(g_get_real_time() / G_USEC_PER_SEC));
    g_autoptr(GBytes) sealed = rv_seal_json(store->key, RV_SEALED_HISTORY, place, entry);
    RvQuery insert = { "INSERT INTO history (workflow_id, position, sealed) VALUES (?, ?, ?)",
                       { rv_sql_text(workflow_id), rv_sql_integer(position),
                         rv_sql_blob(sealed) } };
    json_t *details = json_pack("{ss}", "workflow", workflow);
    json_object_update(details, entry);
    return rv_store_insert_audit(store, rv_json_text(entry, "event"), details, error) &&
           rv_database_change(store->database, &insert, error);
}

gboolean rv_store_change_standing(RvStore *store, const char *workflow, RvStandingChange change,
                                  gpointer data, GError **error)
{
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(store->database, error);
    g_autofree char *id = transaction ? rv_store_find_workflow(store, workflow, error) : NULL;
    g_autoptr(json_t) former = id ? read_standing(store, id, error) : NULL;
    if (!former)
        return FALSE;
    g_autoptr(json_t) entries = json_array();
    g_autoptr(json_t) standing = change(former, entries, data);
    for (gsize i = 0; i < json_array_size(entries); i++)
        if (!add_to_history(store, workflow, id, json_array_get(entries, i), error))
            return FALSE;
    return (json_equal(former, standing) || write_standing(store, id, standing, error)) &&
           rv_transaction_commit(transaction, error);
}

json_t *rv_store_read_standing(RvStore *store, const char *workflow, GError **error)
{
    g_autofree char *id = rv_store_find_workflow(store, workflow, error);
    return id ? read_standing(store, id, error) : NULL;
}

json_t *rv_store_read_history(RvStore *store, const char *workflow, GError **error)
{
    g_autofree char *id = rv_store_find_workflow(store, workflow, error);
    RvQuery query = { "SELECT sealed FROM history WHERE workflow_id = ? ORDER BY position",
                      { rv_sql_text(id) } };
    g_autoptr(RvResult) found = id ? rv_database_query(store->database, &query, error) : NULL;
    g_autoptr(json_t) history = found ? json_array() : NULL;
    for (guint i = 0; found && i < rv_result_count(found); i++) {
        g_autofree char *place = history_place(id, i); /* so a gap breaks the next seal */
        GBytes *sealed = rv_result_get_blob(found, i, 0);
        json_t *entry = rv_unseal_json(store->key, RV_SEALED_HISTORY, place, sealed, error);
        if (!entry)
            return NULL;
        json_array_append_new(history, entry);
    }
    return g_steal_pointer(&history);
}
