/* check.c: reading the whole data folder, to find damage before a run meets it. */
#include "store/internal.h"

/* Each query returns a line only when something is wrong. */
static const struct {
    const char *sql, *damage;
} invariants[] = {
    { "SELECT 1 FROM pragma_integrity_check(1) WHERE integrity_check != 'ok'",
      "pages of its database were altered" },
    { "SELECT 1 FROM pragma_foreign_key_check LIMIT 1", "a picture or another record is missing" },
    { "SELECT 1 FROM recordings"
      " WHERE picture_count != (SELECT count(*) FROM pictures WHERE recording_id = recordings.id)",
      "a picture of a demonstration is missing" },
    { "SELECT 1 FROM events GROUP BY recording_id HAVING count(*) != max(position) + 1",
      "an event of a demonstration is missing" },
};

/* A real commit, which leaves the contents as they were: a full disk shows only then. */
static gboolean check_writing(RvStore *store, GError **error)
{
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(store->database, error);
    return transaction &&
           rv_database_run_script(store->database,
                                  "INSERT INTO key_check VALUES (x'');"
                                  "DELETE FROM key_check WHERE digest = x''",
                                  error) &&
           rv_transaction_commit(transaction, error);
}

gboolean rv_store_check(RvStore *store, GError **error)
{
    for (gsize i = 0; i < G_N_ELEMENTS(invariants); i++) {
        g_autoptr(RvResult) faults =
            rv_database_query(store->database, &(RvQuery){ invariants[i].sql }, error);
        if (!faults)
            return FALSE;
        if (rv_result_count(faults) > 0)
            return rv_trouble_damage(store->folder, invariants[i].damage, error);
    }
    return rv_store_walk_seals(store, NULL, NULL, error) && check_writing(store, error);
}
