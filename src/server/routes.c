#include "server/routes.h"

enum {
    PICTURE_MEGABYTES = 32, /* three 4K monitors, as PNG in base64 */
    WORKFLOW_MEGABYTES = 16,
    STORE = RV_NEEDS_STORE,
    SLOW = RV_IS_SLOW,
};

static gboolean get_description(RvExchange *exchange, GError **error G_GNUC_UNUSED)
{
    return rv_answer_bytes(exchange, "application/yaml", rv_resource("docs/openapi.yaml"));
}

#define WORKFLOW "/api/workflows/*"

/* A fixed word comes before a hole in its place. A viewer gets nothing that may show a patient. */
static const RvRoute routes[] = {
    { "GET", "/healthz", RV_ANYONE, rv_get_health, STORE },
    { "GET", "/metrics", RV_VIEWER, rv_get_metrics, STORE | SLOW },
    { "GET", "/api/sign-in", RV_ANYONE, rv_get_sign_in, STORE },
    { "POST", "/api/sign-in", RV_ANYONE, rv_post_sign_in, STORE | RV_HASHES },
    { "GET", "/api/session", RV_VIEWER, rv_answer_session },
    { "POST", "/api/session", RV_VIEWER, rv_answer_session, RV_IS_FREQUENT },
    { "DELETE", "/api/session", RV_VIEWER, rv_delete_session, STORE },
    { "POST", "/api/session/password", RV_VIEWER, rv_post_own_password, STORE | RV_HASHES },
    { "GET", "/api/accounts", RV_ADMINISTRATOR, rv_get_accounts, STORE },
    { "POST", "/api/accounts", RV_ADMINISTRATOR, rv_post_account, STORE | RV_HASHES },
    { "POST", "/api/accounts/*", RV_ADMINISTRATOR, rv_post_account_change, STORE | RV_HASHES },
    { "DELETE", "/api/accounts/*", RV_ADMINISTRATOR, rv_delete_account, STORE },
    { "POST", "/api/tokens", RV_ADMINISTRATOR, rv_post_token, STORE },
    { "DELETE", "/api/tokens/*", RV_ADMINISTRATOR, rv_delete_token, STORE },
    { "GET", "/api/openapi.yaml", RV_VIEWER, get_description },
    { "GET", "/api/workflows", RV_VIEWER, rv_get_workflows, STORE },
    { "GET", WORKFLOW, RV_VIEWER, rv_get_workflow, STORE },
    { "GET", WORKFLOW "/versions/*", RV_OPERATOR, rv_get_version, STORE },
    { "POST", WORKFLOW "/versions", RV_AUTHOR, rv_post_version, STORE, WORKFLOW_MEGABYTES },
    { "GET", WORKFLOW "/difference", RV_AUTHOR, rv_get_difference, STORE },
    { "POST", WORKFLOW "/deployment", RV_AUTHOR, rv_post_deployment, STORE },
    { "POST", WORKFLOW "/rollback", RV_AUTHOR, rv_post_rollback, STORE },
    { "POST", WORKFLOW "/approval", RV_AUTHOR, rv_post_approval, STORE },
    { "GET", WORKFLOW "/demonstrations", RV_AUTHOR, rv_get_demonstrations, STORE },
    { "DELETE", WORKFLOW "/demonstrations/*", RV_AUTHOR, rv_delete_demonstration, STORE },
    { "GET", WORKFLOW "/review", RV_OPERATOR, rv_get_review, STORE },
    { "POST", WORKFLOW "/exceptions/*/decision", RV_OPERATOR, rv_post_decision, STORE },
    { "POST", WORKFLOW "/exceptions/*/ruling", RV_OPERATOR, rv_post_ruling, STORE },
    { "POST", WORKFLOW "/exceptions/*/retry", RV_OPERATOR, rv_post_retry, STORE },
    { "POST", WORKFLOW "/heals", RV_AUTHOR, rv_post_heals, STORE },
    { "POST", WORKFLOW "/recordings", RV_AUTHOR, rv_post_recording },
    { "POST", WORKFLOW "/builds", RV_AUTHOR, rv_post_build, STORE },
    { "POST", WORKFLOW "/tests", RV_AUTHOR, rv_post_test, STORE },
    { "POST", WORKFLOW "/runs", RV_OPERATOR, rv_post_run, STORE },
    { "POST", WORKFLOW "/batches", RV_OPERATOR, rv_post_batch, STORE | SLOW, WORKFLOW_MEGABYTES },
    { "GET", "/api/batches", RV_VIEWER, rv_get_batches, STORE },
    { "GET", "/api/batches/*", RV_VIEWER, rv_get_batch, STORE },
    { "GET", "/api/batches/*/rows", RV_OPERATOR, rv_get_batch_rows, STORE },
    { "POST", "/api/batches/*/orders", RV_OPERATOR, rv_post_batch_order, STORE },
    { "GET", "/api/workers", RV_VIEWER, rv_get_workers, STORE },
    { "GET", "/api/schedules", RV_OPERATOR, rv_get_schedules, STORE },
    { "POST", "/api/schedules/*", RV_ADMINISTRATOR, rv_post_schedule, STORE },
    { "DELETE", "/api/schedules/*", RV_ADMINISTRATOR, rv_delete_schedule, STORE },
    { "GET", "/api/webhook", RV_ADMINISTRATOR, rv_get_webhook, STORE },
    { "POST", "/api/webhook", RV_ADMINISTRATOR, rv_post_webhook, STORE },
    { "GET", "/api/jobs", RV_OPERATOR, rv_get_jobs },
    { "GET", "/api/jobs/*", RV_OPERATOR, rv_get_job },
    { "POST", "/api/jobs/*/orders", RV_OPERATOR, rv_post_order },
    { "GET", "/api/jobs/*/results", RV_OPERATOR, rv_get_results },
    { "POST", "/api/sheets", RV_OPERATOR, rv_post_sheet, RV_TAKES_FILE | SLOW,
      RV_SHEET_MAX_MEGABYTES },
    { "GET", "/api/sheets/*", RV_OPERATOR, rv_get_sheet, STORE | SLOW },
    { "GET", "/api/screens", RV_VIEWER, rv_get_screens },
    { "GET", "/api/screens/*/picture", RV_OPERATOR, rv_get_live_picture },
    { "POST", "/api/screens/*/input", RV_OPERATOR, rv_post_input, RV_IS_FREQUENT },
    { "GET", "/api/agents", RV_ADMINISTRATOR, rv_get_agents, STORE },
    { "POST", "/api/agents", RV_ADMINISTRATOR, rv_post_agent, STORE },
    { "DELETE", "/api/agents/*", RV_ADMINISTRATOR, rv_delete_agent, STORE },
    { "GET", "/api/rpav-agent.exe", RV_ADMINISTRATOR, rv_get_agent_program },
    { "POST", "/api/screen-capture", RV_AUTHOR, rv_post_capture },
    { "GET", "/api/screen-capture", RV_AUTHOR, rv_get_captures },
    { "GET", "/api/screen-capture/*", RV_AUTHOR, rv_get_capture },
    { "GET", "/api/pictures/*", RV_OPERATOR, rv_get_picture, STORE },
    { "POST", "/api/targets", RV_AUTHOR, rv_post_target, STORE | SLOW },
    { "POST", "/api/visual-embedding", RV_AUTHOR, rv_post_embedding, STORE | SLOW,
      PICTURE_MEGABYTES },
    { "POST", "/api/visual-embedding/search", RV_AUTHOR, rv_post_search, STORE | SLOW,
      PICTURE_MEGABYTES },
    { "GET", "/api/visual-embedding/*", RV_AUTHOR, rv_get_embedding, STORE },
    { "GET", "/api/visual-embedding/*/image", RV_AUTHOR, rv_get_embedding_image, STORE },
    { "GET", "/api/model-settings", RV_ADMINISTRATOR, rv_get_model_settings, STORE },
    { "POST", "/api/model-settings", RV_ADMINISTRATOR, rv_post_model_setting, STORE },
    { "GET", "/api/local-models", RV_ADMINISTRATOR, rv_get_local_models, SLOW },
    { "POST", "/api/local-models/*", RV_ADMINISTRATOR, rv_post_local_model },
    { "DELETE", "/api/local-models/*", RV_ADMINISTRATOR, rv_delete_local_model, SLOW },
    { "GET", "/api/demo", RV_AUTHOR, rv_get_demo },
    { "POST", "/api/demo/look", RV_AUTHOR, rv_post_demo_look, SLOW },
    { "POST", "/api/demo/row", RV_AUTHOR, rv_post_demo_row, SLOW },
};

/* NULL unless the path fits. Parts are decoded one by one, as a workflow's name may hold a "/". */
static GStrv match(const char *pattern, GStrv parts)
{
    g_auto(GStrv) wanted = g_strsplit(pattern, "/", -1);
    g_autoptr(GStrvBuilder) holes = g_strv_builder_new();
    if (g_strv_length(wanted) != g_strv_length(parts))
        return NULL;
    for (guint i = 0; wanted[i]; i++) {
        g_autofree char *part = g_uri_unescape_string(parts[i], NULL);
        gboolean is_hole = g_str_equal(wanted[i], "*");
        if (!part || !g_utf8_validate(part, -1, NULL) ||
            (is_hole ? !*part : !g_str_equal(part, wanted[i])))
            return NULL;
        if (is_hole)
            g_strv_builder_add(holes, part);
    }
    return g_strv_builder_end(holes);
}

const RvRoute *rv_route_find(const char *method, const char *raw_path, GStrv *holes,
                             GString *allowed)
{
    g_auto(GStrv) parts = g_strsplit(raw_path, "/", -1);
    const char *fitting = NULL;
    for (const RvRoute *route = routes; route < routes + G_N_ELEMENTS(routes); route++) {
        g_auto(GStrv) found =
            !fitting || g_str_equal(route->path, fitting) ? match(route->path, parts) : NULL;
        if (!found)
            continue;
        if (g_str_equal(method, route->method)) {
            *holes = g_steal_pointer(&found);
            return route;
        }
        g_string_append_printf(allowed, "%s%s", fitting ? ", " : "", route->method);
        fitting = route->path;
    }
    return NULL;
}
