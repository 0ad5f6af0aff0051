/* settings.c: small sealed values, by name. */
#include "store/internal.h"

json_t *rv_store_read_setting(RvStore *store, const char *name, GError **error)
{
    return rv_store_read_sealed(store, RV_SEALED_SETTING,
                                "SELECT sealed FROM settings WHERE name = ?", name, error);
}

gboolean rv_store_write_setting(RvStore *store, const char *name, json_t *value, GError **error)
{
    g_autoptr(GBytes) sealed = rv_seal_json(store->key, RV_SEALED_SETTING, name, value);
    json_decref(value);
    RvQuery insert = { "INSERT INTO settings (name, sealed) VALUES (?, ?)"
                       " ON CONFLICT (name) DO UPDATE SET sealed = excluded.sealed",
                       { rv_sql_text(name), rv_sql_blob(sealed) } };
    return rv_database_change(store->database, &insert, error);
}

gboolean rv_store_change_setting(RvStore *store, const char *name, const char *event,
                                 RvSettingChange *change, gpointer data, GError **error)
{
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(store->database, error);
    g_autoptr(json_t) former = transaction ? rv_store_read_setting(store, name, error) : NULL;
    g_autoptr(json_t) setting = json_is_object(former) ? json_incref(former) : json_object();
    json_t *details = former ? change(setting, data, error) : NULL;
    return details && rv_store_insert_audit(store, event, details, error) &&
           rv_store_write_setting(store, name, json_incref(setting), error) &&
           rv_transaction_commit(transaction, error);
}
