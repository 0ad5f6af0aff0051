/* vault.c: passwords, by name. recordings.c keeps their keystrokes here too. */
#include "store/internal.h"

static void refuse_name(const char *name, GError **error)
{
    g_set_error(error, RV_ERROR, RV_ERROR_NOT_FOUND,
                "The vault has no secret \"%s\". \"rpav secret set\" adds it.", name);
}

char *rv_store_read_secret(RvStore *store, const char *name, GError **error)
{
    RvQuery query = { "SELECT name, sealed FROM vault WHERE name = ?", { rv_sql_text(name) } };
    g_autoptr(RvResult) found = rv_database_query(store->database, &query, error);
    if (found && rv_result_count(found) > 0)
        return rv_store_unseal_text(store, RV_SEALED_SECRET, found, 0, 1, error);
    if (found)
        refuse_name(name, error);
    return NULL;
}

gboolean rv_store_write_secret(RvStore *store, const char *name, const char *value, GError **error)
{
    g_autoptr(GBytes) plain = value ? g_bytes_new_static(value, strlen(value)) : NULL;
    g_autoptr(GBytes) sealed = value ? rv_seal(store->key, RV_SEALED_SECRET, name, plain) : NULL;
    RvQuery insert = { "INSERT INTO vault VALUES (?, unixepoch(), ?)"
                       " ON CONFLICT (name) DO UPDATE"
                       " SET changed = excluded.changed, sealed = excluded.sealed RETURNING name",
                       { rv_sql_text(name), rv_sql_blob(sealed) } };
    RvQuery removal = { "DELETE FROM vault WHERE name = ? RETURNING name", { rv_sql_text(name) } };
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(store->database, error);
    g_autoptr(RvResult) changed =
        transaction ? rv_database_query(store->database, value ? &insert : &removal, error) : NULL;
    if (changed && rv_result_count(changed) == 0)
        refuse_name(name, error);
    return changed && rv_result_count(changed) > 0 &&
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
