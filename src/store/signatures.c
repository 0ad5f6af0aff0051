/* signatures.c: how each step's target last looked. Runs change them, so they lie outside the
 * versions. */
#include "store/internal.h"

static char *signatures_place(const char *workflow_id, const char *step_id)
{
    return g_strjoin(" ", workflow_id, step_id, NULL);
}

GBytes *rv_store_read_signatures(RvStore *store, const char *workflow_id, const char *step_id,
                                 GError **error)
{
    RvQuery query = { "SELECT sealed FROM signatures WHERE workflow_id = ? AND step_id = ?",
                      { rv_sql_text(workflow_id), rv_sql_text(step_id) } };
    g_autoptr(RvResult) found = rv_database_query(store->database, &query, error);
    if (!found || rv_result_count(found) == 0)
        return NULL;
    g_autofree char *place = signatures_place(workflow_id, step_id);
    g_autoptr(GBytes) sealed = rv_result_blob(found, 0, 0);
    return rv_unseal(store->key, RV_SEALED_SIGNATURES, place, sealed, error);
}

gboolean rv_store_write_signatures(RvStore *store, const char *workflow_id, int version,
                                   const char *step_id, GBytes *signatures, GError **error)
{
    g_autofree char *place = signatures_place(workflow_id, step_id);
    g_autoptr(GBytes) sealed = rv_seal(store->key, RV_SEALED_SIGNATURES, place, signatures);
    RvQuery insert = { "INSERT OR REPLACE INTO signatures (workflow_id, step_id, sealed, changed)"
                       " SELECT ?1, ?2, ?3, unixepoch()"
                       " WHERE ?4 = (SELECT max(number) FROM versions WHERE workflow_id = ?1)",
                       { rv_sql_text(workflow_id), rv_sql_text(step_id), rv_sql_blob(sealed),
                         rv_sql_integer(version) } };
    return rv_database_change(store->database, &insert, error);
}

gboolean rv_store_prune_signatures(RvStore *store, const char *workflow_id, const json_t *document,
                                   GError **error)
{
    g_autoptr(json_t) step_ids = json_array();
    gsize i = 0;
    json_t *step = NULL;
    json_array_foreach(json_object_get(document, "edges"), i, step)
        json_array_append(step_ids, json_object_get(step, "id"));
    g_autofree char *kept = json_dumps(step_ids, JSON_COMPACT);
    RvQuery removal = { "DELETE FROM signatures WHERE workflow_id = ?"
                        " AND step_id NOT IN (SELECT value FROM json_each(?))",
                        { rv_sql_text(workflow_id), rv_sql_text(kept) } };
    return rv_database_change(store->database, &removal, error);
}
