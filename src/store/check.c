/* check.c: reading the whole data folder, to find damage before a run meets it. */
#include "store/internal.h"

/* Each query returns a line only when something is wrong. */
static const struct {
    const char *sql, *damage;
    gboolean is_about_the_file;
} invariants[] = {
    { "SELECT 1 FROM pragma_integrity_check(1) WHERE integrity_check != 'ok'",
      "pages of its database were altered", TRUE },
    { "SELECT 1 FROM pragma_foreign_key_check LIMIT 1", "a picture or another record is missing",
      TRUE },
    { "SELECT 1 FROM recordings"
      " WHERE picture_count != (SELECT count(*) FROM pictures WHERE recording_id = recordings.id)",
      "a picture of a demonstration is missing" },
    { "SELECT 1 FROM events GROUP BY recording_id HAVING count(*) != max(position) + 1",
      "an event of a demonstration is missing" },
};

/* A real commit, which leaves the contents as they were: a full disk shows only then. */
static gboolean check_writing(RvStore *store, GError **error)
{
    g_autoptr(GBytes) nothing = g_bytes_new_static("", 0);
    RvQuery insert = { "INSERT INTO key_check VALUES (?)", { rv_sql_blob(nothing) } };
    RvQuery removal = { "DELETE FROM key_check WHERE digest = ?", { rv_sql_blob(nothing) } };
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(store->database, error);
    return transaction && rv_database_change(store->database, &insert, error) &&
           rv_database_change(store->database, &removal, error) &&
           rv_transaction_commit(transaction, error);
}

gboolean rv_store_check_contents(RvStore *store, GError **error)
{
    for (gsize i = 0; i < G_N_ELEMENTS(invariants); i++) {
        if (invariants[i].is_about_the_file && rv_store_get_shared_name(store))
            continue;
        g_autoptr(RvResult) faults =
            rv_database_query(store->database, &(RvQuery){ invariants[i].sql }, error);
        if (!faults)
            return FALSE;
        if (rv_result_count(faults) > 0)
            return rv_trouble_damage(store->folder, invariants[i].damage, error);
    }
    return rv_store_walk_seals(store, NULL, NULL, error);
}

gboolean rv_store_check(RvStore *store, GError **error)
{
    return rv_store_check_contents(store, error) && check_writing(store, error);
}
