/* offers.c: heals that worked, until a person makes them part of the workflow. */
#include "store/internal.h"

gboolean rv_store_add_offer(RvStore *store, const char *workflow, int version, const char *step_id,
                            const json_t *offer, GError **error)
{
    g_autofree char *workflow_id = rv_store_find_workflow(store, workflow, error);
    if (!workflow_id)
        return FALSE;
    g_autofree char *place = g_strjoin(" ", workflow_id, step_id, NULL);
    g_autoptr(GBytes) sealed = rv_seal_json(store->key, RV_SEALED_OFFER, place, offer);
    /* As for signatures: a run of a former version may have healed another target. */
    RvQuery insert = { "INSERT INTO offers (workflow_id, step_id, sealed) SELECT ?1, ?2, ?3"
                       " WHERE ?4 = (SELECT deployed FROM workflows WHERE id = ?1 /*+FOR SHARE*/)"
                       " ON CONFLICT (workflow_id, step_id) DO UPDATE SET sealed = excluded.sealed",
                       { rv_sql_text(workflow_id), rv_sql_text(step_id), rv_sql_blob(sealed),
                         rv_sql_integer(version) } };
    return rv_database_change(store->database, &insert, error);
}

json_t *rv_store_read_offers(RvStore *store, const char *workflow, GError **error)
{
    g_autofree char *workflow_id = rv_store_find_workflow(store, workflow, error);
    RvQuery query = { "SELECT workflow_id || ' ' || step_id, step_id, sealed FROM offers"
                      " WHERE workflow_id = ?",
                      { rv_sql_text(workflow_id) } };
    g_autoptr(RvResult) found =
        workflow_id ? rv_database_query(store->database, &query, error) : NULL;
    g_autoptr(json_t) offers = found ? json_object() : NULL;
    for (guint i = 0; found && i < rv_result_count(found); i++) {
        json_t *offer = rv_store_unseal_json(store, RV_SEALED_OFFER, found, i, 2, error);
        if (!offer)
            return NULL;
        json_object_set_new(offers, rv_result_get_text(found, i, 1), offer);
    }
    return g_steal_pointer(&offers);
}

gboolean rv_store_drop_offers(RvStore *store, const char *workflow, GError **error)
{
    g_autofree char *workflow_id = rv_store_find_workflow(store, workflow, error);
    RvQuery removal = { "DELETE FROM offers WHERE workflow_id = ?", { rv_sql_text(workflow_id) } };
    return workflow_id && rv_database_change(store->database, &removal, error);
}
