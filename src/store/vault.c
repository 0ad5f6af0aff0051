/* vault.c: passwords, by name. recordings.c keeps their keystrokes here too. */
#include "store/internal.h"

/* `query` returns a line unless the name is unknown. */
static RvResult *query_secret(RvStore *store, const RvQuery *query, const char *name,
                              GError **error)
{
    return rv_database_demand(store->database, query, error, RV_ERROR_NOT_FOUND,
                              "The vault has no secret \"%s\". \"rpav secret set\" adds it.", name);
}

char *rv_store_read_secret(RvStore *store, const char *name, GError **error)
{
    RvQuery query = { "SELECT name, sealed FROM vault WHERE name = ?", { rv_sql_text(name) } };
    g_autoptr(RvResult) found = query_secret(store, &query, name, error);
    return found ? rv_store_unseal_text(store, RV_SEALED_SECRET, found, 0, 1, error) : NULL;
}

gboolean rv_store_write_secret(RvStore *store, const char *name, const char *value, GError **error)
{
    g_autoptr(GBytes) sealed =
        value ? rv_seal_text(store->key, RV_SEALED_SECRET, name, value) : NULL;
    RvQuery insert = { "INSERT INTO vault VALUES (?, unixepoch(), ?)"
                       " ON CONFLICT (name) DO UPDATE"
                       " SET changed = excluded.changed, sealed = excluded.sealed RETURNING name",
                       { rv_sql_text(name), rv_sql_blob(sealed) } };
    RvQuery removal = { "DELETE FROM vault WHERE name = ? RETURNING name", { rv_sql_text(name) } };
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(store->database, error);
    g_autoptr(RvResult) changed =
        transaction ? query_secret(store, value ? &insert : &removal, name, error) : NULL;
    return changed &&
           rv_store_insert_audit(store, value ? "secret set" : "secret removed",
                                 json_pack("{ss}", "name", name), error) &&
           rv_transaction_commit(transaction, error);
}

json_t *rv_store_list_secrets(RvStore *store, GError **error)
{
    g_autoptr(RvResult) found = rv_database_query(
        store->database, &(RvQuery){ "SELECT name, changed FROM vault ORDER BY name" }, error);
    json_t *all = found ? json_array() : NULL;
    for (guint i = 0; found && i < rv_result_count(found); i++)
        json_array_append_new(all,
                              json_pack("{ss sI}", "name", rv_result_get_text(found, i, 0),
                                        "changed", (json_int_t)rv_result_integer(found, i, 1)));
    return all;
}
