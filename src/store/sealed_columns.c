/* sealed_columns.c: where each kind of sealed value lies in the database, and reading it there. */
#include "store/internal.h"

/* One value at a time, so that memory stays level and a recording can write in between. `key` is
 * the table's primary key, and `given` a value for each of its columns. */
#define FIRST_OF(key, place, value, table, condition)                                              \
    "SELECT " place ", " value ", " key " FROM " table " WHERE " value " IS NOT NULL" condition    \
    " ORDER BY " key " LIMIT 1"
#define HOME(key, given, place, value, table)                                                      \
    {                                                                                              \
        FIRST_OF(key, place, value, table, ""),                                                    \
            FIRST_OF(key, place, value, table, " AND (" key ") > (" given ")"),                    \
            "UPDATE " table " SET " value " = ?3 WHERE (" key ") = (" given ")"                    \
    }
#define SEALED(key, value, table) HOME(key, "?1", key, value, table)
#define SEALED_BY_TWO(first, second, table)                                                        \
    HOME(first ", " second, "?1, ?2", first " || ' ' || " second, "sealed", table)

static const struct {
    const char *first, *next, *update;
} homes[] = {
    [RV_SEALED_PICTURE] =
        HOME("id", "?1", "id || ' ' || x || ' ' || y || ' ' || width || ' ' || height", "sealed",
             "pictures"),
    [RV_SEALED_EVENT] = SEALED_BY_TWO("recording_id", "position", "events"),
    [RV_SEALED_VERSION] = SEALED_BY_TWO("workflow_id", "number", "versions"),
    [RV_SEALED_ROW] = SEALED("id", "sealed_values", "ledger"),
    [RV_SEALED_REASON] = SEALED("id", "sealed_reason", "ledger"),
    [RV_SEALED_SIGNATURES] = SEALED_BY_TWO("workflow_id", "step_id", "signatures"),
    [RV_SEALED_PROTOTYPE] = SEALED("picture_id", "sealed", "prototypes"),
    [RV_SEALED_RESULTS] = SEALED("id", "sealed_results", "ledger"),
    [RV_SEALED_PROGRESS] = SEALED("id", "sealed_progress", "ledger"),
    [RV_SEALED_STANDING] = SEALED("workflow_id", "sealed", "standings"),
    [RV_SEALED_HISTORY] = SEALED_BY_TWO("workflow_id", "position", "history"),
    [RV_SEALED_SHOWN_ROWS] = SEALED("id", "sealed_rows", "recordings"),
    [RV_SEALED_OFFER] = SEALED_BY_TWO("workflow_id", "step_id", "offers"),
    [RV_SEALED_SETTING] = SEALED("name", "sealed", "settings"),
    [RV_SEALED_SECRET] = SEALED("name", "sealed", "vault"),
    [RV_SEALED_KEYSTROKE] = SEALED_BY_TWO("recording_id", "position", "vault_keystrokes"),
    [RV_SEALED_QUEUED] = SEALED("id", "sealed", "queue"),
};
G_STATIC_ASSERT(G_N_ELEMENTS(homes) == RV_SEALED_KINDS);

static gboolean walk_kind(RvStore *store, RvSealedKind kind, RvSealVisitor visit, gpointer data,
                          GError **error)
{
    enum { PLACE, VALUE, KEY };
    g_autoptr(RvResult) found =
        rv_database_query(store->database, &(RvQuery){ homes[kind].first }, error);
    while (found && rv_result_count(found) > 0) {
        g_autoptr(RvResult) row = g_steal_pointer(&found);
        const char *place = rv_result_get_text(row, 0, PLACE);
        GBytes *sealed = rv_result_get_blob(row, 0, VALUE);
        g_autoptr(GBytes) plain = rv_unseal(store->key, kind, place, sealed, error);
        RvUnsealed value = { kind, .place = place, .plain = plain };
        for (guint column = KEY; column < rv_result_width(row); column++)
            value.key[column - KEY] = rv_result_get_value(row, 0, column);
        if (!plain || (visit && !visit(store, &value, data, error)))
            return FALSE;
        RvQuery next = { homes[kind].next, { value.key[0], value.key[1] } };
        found = rv_database_query(store->database, &next, error);
    }
    return found != NULL;
}

gboolean rv_store_walk_seals(RvStore *store, RvSealVisitor visit, gpointer data, GError **error)
{
    for (RvSealedKind kind = 0; kind < RV_SEALED_KINDS; kind++)
        if (!walk_kind(store, kind, visit, data, error))
            return FALSE;
    return TRUE;
}

gboolean rv_store_reseal(RvStore *store, const RvUnsealed *value, const RvSealKey *key,
                         GError **error)
{
    g_autoptr(GBytes) sealed = rv_seal(key, value->kind, value->place, value->plain);
    RvQuery update = { homes[value->kind].update,
                       { value->key[0], value->key[1], rv_sql_blob(sealed) } };
    return rv_database_change(store->database, &update, error);
}

char *rv_store_unseal_text(RvStore *store, RvSealedKind kind, const RvResult *found, guint row,
                           guint column, GError **error)
{
    g_autoptr(GBytes) plain = rv_unseal(store->key, kind, rv_result_get_text(found, row, 0),
                                        rv_result_get_blob(found, row, column), error);
    gsize size = 0;
    const char *text = plain ? g_bytes_get_data(plain, &size) : NULL;
    return plain ? g_strndup(size > 0 ? text : "", size) : NULL;
}

json_t *rv_store_unseal_json(RvStore *store, RvSealedKind kind, const RvResult *found, guint row,
                             guint column, GError **error)
{
    return rv_unseal_json(store->key, kind, rv_result_get_text(found, row, 0),
                          rv_result_get_blob(found, row, column), error);
}

json_t *rv_store_read_sealed(RvStore *store, RvSealedKind kind, const char *sql, const char *place,
                             GError **error)
{
    g_autoptr(RvResult) found =
        rv_database_query(store->database, &(RvQuery){ sql, { rv_sql_text(place) } }, error);
    if (!found || rv_result_count(found) == 0)
        return found ? json_null() : NULL;
    return rv_unseal_json(store->key, kind, place, rv_result_get_blob(found, 0, 0), error);
}
