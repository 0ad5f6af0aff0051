/* workflows.c: the routes for workflows, their versions and their standing. */
#include "server/routes.h"

static json_t *describe_standing(RvStore *store, const char *name, GError **error)
{
    int version = RV_DEPLOYED;
    g_autoptr(RvWorkflow) workflow = rv_library_load_linked(store, name, &version, error);
    RvTrust trust;
    return workflow && rv_trust_peek(&trust, store, workflow, error)
               ? rv_trust_to_json(&trust, version)
               : NULL;
}

/* One that cannot be read must not hide the others. */
static json_t *describe(RvStore *store, const RvWorkflowSummary *summary)
{
    enum { RECENT_DAYS = 30 };
    g_autoptr(GError) problem = NULL;
    json_t *standing = summary->deployed ? describe_standing(store, summary->name, &problem) : NULL;
    json_t *days = rv_store_sum_up_days(store, summary->name, RECENT_DAYS, NULL);
    return json_pack("{ss si si si so* so* ss*}", "name", summary->name, "demonstrations",
                     summary->demonstrations, "newest", summary->version, "deployed",
                     summary->deployed, "standing", standing, "days", days, "problem",
                     problem ? problem->message : NULL);
}

gboolean rv_get_workflows(RvExchange *exchange, GError **error)
{
    g_autoptr(GArray) all = rv_store_list_workflows(exchange->store, error);
    json_t *list = all ? json_array() : NULL;
    for (guint i = 0; all && i < all->len; i++)
        json_array_append_new(list,
                              describe(exchange->store, &g_array_index(all, RvWorkflowSummary, i)));
    return rv_answer(exchange, json_pack("{so}", "workflows", list));
}

gboolean rv_get_workflow(RvExchange *exchange, GError **error)
{
    g_autofree char *name = g_utf8_normalize(exchange->holes[0], -1, G_NORMALIZE_NFC);
    g_autoptr(json_t) versions = rv_library_list_versions(exchange->store, name, error);
    g_autoptr(GArray) all = versions ? rv_store_list_workflows(exchange->store, error) : NULL;
    if (!all)
        return FALSE;
    RvWorkflowSummary summary = { name }; /* its first recording has only begun */
    for (guint i = 0; i < all->len; i++)
        if (g_str_equal(g_array_index(all, RvWorkflowSummary, i).name, name))
            summary = g_array_index(all, RvWorkflowSummary, i);
    return rv_answer(exchange, json_pack("{so sO}", "workflow", describe(exchange->store, &summary),
                                         "versions", versions));
}

gboolean rv_get_version(RvExchange *exchange, GError **error)
{
    gint64 number = 0;
    if (!g_ascii_string_to_signed(exchange->holes[1], 10, 1, G_MAXINT, &number, NULL))
        return rv_refuse(error, RV_ERROR_NOT_FOUND, "A version is known by its number, from 1.");
    json_t *document =
        rv_store_read_version(exchange->store, exchange->holes[0], &(int){ (int)number }, error);
    return rv_answer(exchange, json_pack("{so}", "document", document));
}

gboolean rv_get_difference(RvExchange *exchange, GError **error)
{
    int from = 0;
    int to = 0;
    const RvField fields[] = { { "from", .number = &from, 1, G_MAXINT, .is_needed = TRUE },
                               { "to", .number = &to, 1, G_MAXINT, .is_needed = TRUE },
                               { NULL } };
    g_autoptr(RvWorkflow) older =
        rv_exchange_read(exchange, fields, error)
            ? rv_library_load(exchange->store, exchange->holes[0], &from, error)
            : NULL;
    g_autoptr(RvWorkflow) newer =
        older ? rv_library_load(exchange->store, exchange->holes[0], &to, error) : NULL;
    return newer &&
           rv_answer(exchange, json_pack("{so}", "changes", rv_workflow_diff(older, newer)));
}

static gboolean answer_version(RvExchange *exchange, int version)
{
    return version && rv_answer(exchange, json_pack("{si}", "version", version));
}

gboolean rv_post_version(RvExchange *exchange, GError **error)
{
    RvMaking making = { "edited in the builder.", .is_draft = TRUE };
    json_t *document = NULL;
    const RvField fields[] = { { "document", .object = &document, .is_needed = TRUE },
                               { "after", .number = &making.after, 0, G_MAXINT, .is_needed = TRUE },
                               { NULL } };
    if (!rv_exchange_read(exchange, fields, error))
        return FALSE;
    json_object_set_new(document, "name", json_string(exchange->holes[0]));
    g_autoptr(RvWorkflow) workflow = rv_workflow_from_json(document, error);
    return workflow &&
           answer_version(exchange, rv_library_add(exchange->store, workflow, making, error));
}

static gboolean read_version(const RvExchange *exchange, int *version, GError **error)
{
    const RvField fields[] = { { "version", .number = version, 1, G_MAXINT, .is_needed = TRUE },
                               { NULL } };
    return rv_exchange_read(exchange, fields, error);
}

gboolean rv_post_deployment(RvExchange *exchange, GError **error)
{
    int version = 0;
    return read_version(exchange, &version, error) &&
           rv_library_deploy(exchange->store, exchange->holes[0], version, error) &&
           answer_version(exchange, version);
}

gboolean rv_post_rollback(RvExchange *exchange, GError **error)
{
    int version = 0;
    return read_version(exchange, &version, error) &&
           answer_version(
               exchange, rv_library_roll_back(exchange->store, exchange->holes[0], version, error));
}

gboolean rv_post_approval(RvExchange *exchange, GError **error)
{
    g_autoptr(RvWorkflow) workflow =
        rv_library_load_linked(exchange->store, exchange->holes[0], NULL, error);
    RvTrust trust;
    return workflow && rv_trust_open(&trust, exchange->store, workflow, error) &&
           rv_trust_approve(&trust, error) && rv_answer(exchange, json_object());
}
