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

/* One value at a time, so that memory stays level and a recording can write in between. */
#define NEXT(place, value, table)                                                                  \
    "SELECT rowid, " place ", " value " FROM " table " WHERE rowid > ? AND " value " IS NOT NULL"  \
    " ORDER BY rowid LIMIT 1"

static const char *const next_sealed[] = {
    [RV_SEALED_PICTURE] =
        NEXT("printf('%s %d %d %d %d', id, x, y, width, height)", "sealed", "pictures"),
    [RV_SEALED_EVENT] = NEXT("printf('%s %d', recording_id, position)", "sealed", "events"),
    [RV_SEALED_VERSION] = NEXT("printf('%s %d', workflow_id, number)", "sealed", "versions"),
    [RV_SEALED_ROW] = NEXT("id", "sealed_values", "ledger"),
    [RV_SEALED_REASON] = NEXT("id", "sealed_reason", "ledger"),
    [RV_SEALED_SIGNATURES] = NEXT("printf('%s %s', workflow_id, step_id)", "sealed", "signatures"),
    [RV_SEALED_PROTOTYPE] = NEXT("picture_id", "sealed", "prototypes"),
    [RV_SEALED_RESULTS] = NEXT("id", "sealed_results", "ledger"),
    [RV_SEALED_PROGRESS] = NEXT("id", "sealed_progress", "ledger"),
    [RV_SEALED_STANDING] = NEXT("workflow_id", "sealed", "standings"),
    [RV_SEALED_HISTORY] = NEXT("printf('%s %d', workflow_id, position)", "sealed", "history"),
    [RV_SEALED_SHOWN_ROWS] = NEXT("id", "sealed_rows", "recordings"),
    [RV_SEALED_OFFER] = NEXT("printf('%s %s', workflow_id, step_id)", "sealed", "offers"),
};

G_STATIC_ASSERT(G_N_ELEMENTS(next_sealed) == RV_SEALED_KINDS);

static gboolean check_seals(RvStore *store, RvSealedKind kind, GError **error)
{
    for (gint64 last = 0;;) {
        RvQuery query = { next_sealed[kind], { rv_sql_integer(last) } };
        g_autoptr(RvResult) next = rv_database_query(store->database, &query, error);
        if (!next || rv_result_count(next) == 0)
            return next != NULL;
        g_autoptr(GBytes) sealed = rv_result_blob(next, 0, 2);
        g_autoptr(GBytes) plain =
            rv_unseal(store->key, kind, rv_result_get_text(next, 0, 1), sealed, error);
        if (!plain)
            return FALSE;
        last = rv_result_integer(next, 0, 0);
    }
}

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
    for (RvSealedKind kind = 0; kind < G_N_ELEMENTS(next_sealed); kind++)
        if (!check_seals(store, kind, error))
            return FALSE;
    return check_writing(store, error);
}
