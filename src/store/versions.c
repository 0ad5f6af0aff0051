/* versions.c: a workflow's versions, and which of them runs. */
#include "store/internal.h"

static char *version_place(const char *workflow_id, int number)
{
    return g_strdup_printf("%s %d", workflow_id, number);
}

static int insert_version(RvStore *store, const char *workflow, const json_t *document, int after,
                          GError **error)
{
    g_autofree char *workflow_id = rv_store_ensure_workflow(store, workflow, error);
    RvQuery query = { "SELECT coalesce(max(number), 0) FROM versions WHERE workflow_id = ?",
                      { rv_sql_text(workflow_id) } };
    g_autoptr(RvResult) found =
        workflow_id ? rv_database_query(store->database, &query, error) : NULL;
    if (!found)
        return 0;
    int newest = (int)rv_result_integer(found, 0, 0);
    if (after != RV_NEWEST && after != newest) {
        g_set_error(error, RV_ERROR, RV_ERROR_CONFLICT,
                    "The newest version is %d, not %d: somebody has saved meanwhile. Take their "
                    "changes in, and save again.",
                    newest, after);
        return 0;
    }
    g_autofree char *place = version_place(workflow_id, newest + 1);
    g_autoptr(GBytes) sealed = rv_seal_json(store->key, RV_SEALED_VERSION, place, document);
    RvQuery insert = { "INSERT INTO versions (workflow_id, number, sealed, created)"
                       " VALUES (?, ?, ?, unixepoch())",
                       { rv_sql_text(workflow_id), rv_sql_integer(newest + 1),
                         rv_sql_blob(sealed) } };
    return rv_database_change(store->database, &insert, error) ? newest + 1 : 0;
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

/* A step's signatures and its offer tell of its target. They stay if that is the same in both
 * documents; `former` may be NULL. */
static gboolean forget_former_targets(RvStore *store, const char *workflow_id, const json_t *former,
                                      const json_t *document, GError **error)
{
    g_autoptr(json_t) before = targets_of(former);
    g_autoptr(json_t) after = targets_of(document);
    RvQuery query = { "SELECT step_id FROM signatures WHERE workflow_id = ?1"
                      " UNION SELECT step_id FROM offers WHERE workflow_id = ?1",
                      { rv_sql_text(workflow_id) } };
    g_autoptr(RvResult) found = rv_database_query(store->database, &query, error);
    for (guint i = 0; found && i < rv_result_count(found); i++) {
        const char *id = rv_result_get_text(found, i, 0);
        RvQuery signatures = { "DELETE FROM signatures WHERE workflow_id = ? AND step_id = ?",
                               { rv_sql_text(workflow_id), rv_sql_text(id) } };
        RvQuery offer = { "DELETE FROM offers WHERE workflow_id = ? AND step_id = ?",
                          { rv_sql_text(workflow_id), rv_sql_text(id) } };
        if (!json_equal(json_object_get(after, id), json_object_get(before, id)) &&
            (!rv_database_change(store->database, &signatures, error) ||
             !rv_database_change(store->database, &offer, error)))
            return FALSE;
    }
    return found != NULL;
}

static gboolean point_at(RvStore *store, const char *workflow, int number, GError **error)
{
    g_autoptr(json_t) former = rv_store_read_version(store, workflow, NULL, NULL);
    g_autoptr(json_t) document = rv_store_read_version(store, workflow, &number, error);
    g_autofree char *id = document ? rv_store_find_workflow(store, workflow, error) : NULL;
    RvQuery update = { "UPDATE workflows SET deployed = ? WHERE id = ?",
                       { rv_sql_integer(number), rv_sql_text(id) } };
    return id && rv_database_change(store->database, &update, error) &&
           forget_former_targets(store, id, former, document, error);
}

int rv_store_add_version(RvStore *store, const char *workflow, const json_t *document,
                         GError **error)
{
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(store->database, error);
    int number = transaction ? insert_version(store, workflow, document, RV_NEWEST, error) : 0;
    return number && point_at(store, workflow, number, error) &&
                   rv_transaction_commit(transaction, error)
               ? number
               : 0;
}

int rv_store_add_draft(RvStore *store, const char *workflow, const json_t *document, int after,
                       GError **error)
{
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(store->database, error);
    int number = transaction ? insert_version(store, workflow, document, after, error) : 0;
    return number && rv_transaction_commit(transaction, error) ? number : 0;
}

gboolean rv_store_deploy(RvStore *store, const char *workflow, int number, GError **error)
{
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(store->database, error);
    return transaction && point_at(store, workflow, number, error) &&
           rv_transaction_commit(transaction, error);
}

static void tell_absence(RvStore *store, const char *workflow, int wanted, GError **error)
{
    g_autoptr(json_t) draft =
        wanted == RV_DEPLOYED ? rv_store_read_version(store, workflow, &(int){ RV_NEWEST }, NULL)
                              : NULL;
    if (draft)
        g_set_error(error, RV_ERROR, RV_ERROR_NOT_FOUND,
                    "\"%s\" has only drafts. Test one and deploy it.", workflow);
    else if (wanted == RV_DEPLOYED || wanted == RV_NEWEST)
        g_set_error(error, RV_ERROR, RV_ERROR_NOT_FOUND,
                    "The workflow \"%s\" was never built. Run \"rpav build\" on it first.",
                    workflow);
    else
        g_set_error(error, RV_ERROR, RV_ERROR_NOT_FOUND,
                    "\"%s\" has no version %d. \"rpav history\" lists those that it has.", workflow,
                    wanted);
}

json_t *rv_store_read_version(RvStore *store, const char *workflow, int *number, GError **error)
{
    g_autofree char *workflow_id = rv_store_find_workflow(store, workflow, error);
    int wanted = number ? *number : RV_DEPLOYED;
    RvQuery query = { "SELECT number, sealed FROM versions JOIN workflows ON id = workflow_id"
                      " WHERE id = ?1 AND (?2 IN (?3, number) OR ?2 = ?4 AND number = deployed)"
                      " ORDER BY number DESC LIMIT 1",
                      { rv_sql_text(workflow_id), rv_sql_integer(wanted), rv_sql_integer(RV_NEWEST),
                        rv_sql_integer(RV_DEPLOYED) } };
    g_autoptr(RvResult) found =
        workflow_id ? rv_database_query(store->database, &query, error) : NULL;
    if (found && rv_result_count(found) == 0)
        tell_absence(store, workflow, wanted, error);
    if (!found || rv_result_count(found) == 0)
        return NULL;
    int given = (int)rv_result_integer(found, 0, 0);
    if (number)
        *number = given;
    g_autofree char *place = version_place(workflow_id, given);
    GBytes *sealed = rv_result_get_blob(found, 0, 1);
    return rv_unseal_json(store->key, RV_SEALED_VERSION, place, sealed, error);
}
