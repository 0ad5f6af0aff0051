/* signatures.c: how each step's target last looked. Runs change them, so they lie outside the
 * versions. */
#include "store/internal.h"

static char *signatures_place(const char *workflow_id, const char *step_id)
{
    return g_strjoin(" ", workflow_id, step_id, NULL);
}

GBytes *rv_store_read_signatures(RvStore *store, const char *workflow_id, int version,
                                 const char *step_id, GError **error)
{
    RvQuery query = { "SELECT sealed FROM signatures WHERE workflow_id = ?1 AND step_id = ?2"
                      " AND ?3 = (SELECT deployed FROM workflows WHERE id = ?1)",
                      { rv_sql_text(workflow_id), rv_sql_text(step_id), rv_sql_integer(version) } };
    g_autoptr(RvResult) found = rv_database_query(store->database, &query, error);
    if (!found || rv_result_count(found) == 0)
        return NULL;
    g_autofree char *place = signatures_place(workflow_id, step_id);
    GBytes *sealed = rv_result_get_blob(found, 0, 0);
    return rv_unseal(store->key, RV_SEALED_SIGNATURES, place, sealed, error);
}

gboolean rv_store_write_signatures(RvStore *store, const char *workflow_id, int version,
                                   const char *step_id, GBytes *signatures, GError **error)
{
    g_autofree char *place = signatures_place(workflow_id, step_id);
    g_autoptr(GBytes) sealed = rv_seal(store->key, RV_SEALED_SIGNATURES, place, signatures);
    /* The lock keeps it from slipping in behind the pruning of a deployment. */
    RvQuery insert = { "INSERT INTO signatures (workflow_id, step_id, sealed, changed)"
                       " SELECT ?1, ?2, ?3, unixepoch()"
                       " WHERE ?4 = (SELECT deployed FROM workflows WHERE id = ?1 /*+FOR SHARE*/)"
                       " ON CONFLICT (workflow_id, step_id) DO UPDATE"
                       " SET sealed = excluded.sealed, changed = excluded.changed",
                       { rv_sql_text(workflow_id), rv_sql_text(step_id), rv_sql_blob(sealed),
                         rv_sql_integer(version) } };
    return rv_database_change(store->database, &insert, error);
}
