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

/* An object: each step's id to its target, or to null. */
static json_t *targets_of(const json_t *document)
{
    json_t *targets = json_object();
    gsize i = 0;
    json_t *step = NULL;
    json_array_foreach(json_object_get(document, "edges"), i, step) {
        json_t *target = json_object_get(step, "target");
        json_object_set(targets, rv_json_text(step, "id"), target ? target : json_null());
    }
    return targets;
}

gboolean rv_store_prune_signatures(RvStore *store, const char *workflow_id, const json_t *former,
                                   const json_t *document, GError **error)
{
    g_autoptr(json_t) before = targets_of(former);
    g_autoptr(json_t) after = targets_of(document);
    RvQuery query = { "SELECT step_id FROM signatures WHERE workflow_id = ?",
                      { rv_sql_text(workflow_id) } };
    g_autoptr(RvResult) found = rv_database_query(store->database, &query, error);
    for (guint i = 0; found && i < rv_result_count(found); i++) {
        const char *id = rv_result_get_text(found, i, 0);
        RvQuery removal = { "DELETE FROM signatures WHERE workflow_id = ? AND step_id = ?",
                            { rv_sql_text(workflow_id), rv_sql_text(id) } };
        if (!json_equal(json_object_get(after, id), json_object_get(before, id)) &&
            !rv_database_change(store->database, &removal, error))
            return FALSE;
    }
    return found != NULL;
}
