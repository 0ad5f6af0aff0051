/* seals.c: where each kind of sealed value lies. */
#include "store/internal.h"

/* One value at a time, so that memory stays level and a recording can write in between. */
#define SEALED(place, value, table)                                                                \
    {                                                                                              \
        "SELECT rowid, " place ", " value " FROM " table " WHERE rowid > ? AND " value             \
        " IS NOT NULL"                                                                             \
        " ORDER BY rowid LIMIT 1",                                                                 \
            "UPDATE " table " SET " value " = ? WHERE rowid = ?"                                   \
    }

static const struct {
    const char *next, *update;
} homes[] = {
    [RV_SEALED_PICTURE] =
        SEALED("printf('%s %d %d %d %d', id, x, y, width, height)", "sealed", "pictures"),
    [RV_SEALED_EVENT] = SEALED("printf('%s %d', recording_id, position)", "sealed", "events"),
    [RV_SEALED_VERSION] = SEALED("printf('%s %d', workflow_id, number)", "sealed", "versions"),
    [RV_SEALED_ROW] = SEALED("id", "sealed_values", "ledger"),
    [RV_SEALED_REASON] = SEALED("id", "sealed_reason", "ledger"),
    [RV_SEALED_SIGNATURES] =
        SEALED("printf('%s %s', workflow_id, step_id)", "sealed", "signatures"),
    [RV_SEALED_PROTOTYPE] = SEALED("picture_id", "sealed", "prototypes"),
    [RV_SEALED_RESULTS] = SEALED("id", "sealed_results", "ledger"),
    [RV_SEALED_PROGRESS] = SEALED("id", "sealed_progress", "ledger"),
    [RV_SEALED_STANDING] = SEALED("workflow_id", "sealed", "standings"),
    [RV_SEALED_HISTORY] = SEALED("printf('%s %d', workflow_id, position)", "sealed", "history"),
    [RV_SEALED_SHOWN_ROWS] = SEALED("id", "sealed_rows", "recordings"),
    [RV_SEALED_OFFER] = SEALED("printf('%s %s', workflow_id, step_id)", "sealed", "offers"),
    [RV_SEALED_SETTING] = SEALED("name", "sealed", "settings"),
    [RV_SEALED_SECRET] = SEALED("name", "sealed", "vault"),
    [RV_SEALED_KEYSTROKE] =
        SEALED("printf('%s %d', recording_id, position)", "sealed", "vault_keystrokes"),
    [RV_SEALED_QUEUED] = SEALED("id", "sealed", "queue"),
};
G_STATIC_ASSERT(G_N_ELEMENTS(homes) == RV_SEALED_KINDS);

static gboolean walk_kind(RvStore *store, RvSealedKind kind, RvSealVisitor visit, gpointer data,
                          GError **error)
{
    for (gint64 last = 0;;) {
        RvQuery query = { homes[kind].next, { rv_sql_integer(last) } };
        g_autoptr(RvResult) next = rv_database_query(store->database, &query, error);
        if (!next || rv_result_count(next) == 0)
            return next != NULL;
        last = rv_result_integer(next, 0, 0);
        const char *place = rv_result_get_text(next, 0, 1);
        g_autoptr(GBytes) sealed = rv_result_blob(next, 0, 2);
        g_autoptr(GBytes) plain = rv_unseal(store->key, kind, place, sealed, error);
        if (!plain ||
            (visit && !visit(store, &(RvUnsealed){ kind, last, place, plain }, data, error)))
            return FALSE;
    }
}

gboolean rv_store_walk_seals(RvStore *store, RvSealVisitor visit, gpointer data, GError **error)
{
    for (RvSealedKind kind = 0; kind < RV_SEALED_KINDS; kind++)
        if (!walk_kind(store, kind, visit, data, error))
            return FALSE;
    return TRUE;
}

gboolean rv_store_reseal(RvStore *store, const RvUnsealed *value, const RvKey *key, GError **error)
{
    g_autoptr(GBytes) sealed = rv_seal(key, value->kind, value->place, value->plain);
    RvQuery update = { homes[value->kind].update,
                       { rv_sql_blob(sealed), rv_sql_integer(value->rowid) } };
    return rv_database_change(store->database, &update, error);
}
