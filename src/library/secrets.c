/* secrets.c: a workflow's secrets, from the vault or from a row. */
#include "library/library.h"

gboolean rv_library_fetch_secrets(RvStore *store, const RvWorkflow *workflow, GError **error)
{
    for (guint i = 0; i < workflow->variables->len; i++) {
        RvVariable *variable = workflow->variables->pdata[i];
        g_autofree char *name = rv_workflow_name_secret(workflow, variable);
        if (variable->is_in_vault && !(variable->secret = rv_store_read_secret(store, name, error)))
            return FALSE;
    }
    for (guint i = 0; i < workflow->calls->len; i++)
        if (!rv_library_fetch_secrets(store, ((const RvCall *)workflow->calls->pdata[i])->callee,
                                      error))
            return FALSE;
    return TRUE;
}

gboolean rv_is_secret_column(const RvWorkflow *workflow, const char *column)
{
    g_autofree char *wanted = rv_text_fold(column);
    for (guint i = 0; i < workflow->variables->len; i++) {
        const RvVariable *variable = workflow->variables->pdata[i];
        g_autofree char *name = rv_text_fold(variable->name);
        if (variable->type == RV_TYPE_SECRET && !variable->is_in_vault && g_str_equal(name, wanted))
            return TRUE;
    }
    return FALSE;
}
