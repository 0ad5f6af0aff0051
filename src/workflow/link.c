/* link.c: loads the workflows that one calls. */
#include "workflow/format.h"

static gboolean refuse(const RvWorkflow *caller, const RvCall *call, const char *why,
                       GError **error)
{
    g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT, "\"%s\" cannot call \"%s\", which %s.",
                caller->name, call->name, why);
    return FALSE;
}

/* What the caller neither takes from a row nor reads out becomes one more of its columns. */
static void borrow_variables(RvWorkflow *caller, const RvWorkflow *callee)
{
    for (guint i = 0; i < callee->variables->len; i++) {
        const RvVariable *wanted = g_ptr_array_index(callee->variables, i);
        if (wanted->is_in_vault || rv_workflow_find_variable(caller, wanted->name))
            continue;
        RvVariable *variable = rv_workflow_add_variable(caller, wanted->name);
        variable->type = wanted->type;
        variable->as_shown = g_strdup(wanted->as_shown);
        variable->is_read = wanted->is_read;
        variable->is_asked = wanted->is_asked;
        variable->is_borrowed = TRUE;
    }
}

static gboolean needs_a_row(const RvWorkflow *workflow)
{
    for (guint i = 0; i < workflow->variables->len; i++) {
        const RvVariable *variable = g_ptr_array_index(workflow->variables, i);
        if (!variable->as_shown && !variable->is_read && !variable->is_in_vault)
            return TRUE;
    }
    return FALSE;
}

static gboolean link_from(RvWorkflow *workflow, RvWorkflowLoader load, gpointer data, int depth,
                          GError **error)
{
    for (guint i = 0; i < workflow->calls->len; i++) {
        RvCall *call = g_ptr_array_index(workflow->calls, i);
        if (depth == RV_DEEPEST_CALL)
            return refuse(workflow, call,
                          "leads back to its caller, or through more than 4 workflows", error);
        call->callee = load(call->name, data, error);
        if (!call->callee || !link_from(call->callee, load, data, depth + 1, error))
            return FALSE;
        if (rv_workflow_has_loop(call->callee))
            return refuse(workflow, call, "loops over sub-rows", error);
        if (call->is_opening && needs_a_row(call->callee))
            return refuse(workflow, call,
                          "needs columns. Build it from one demonstration, without --data", error);
        if (!call->is_opening)
            borrow_variables(workflow, call->callee);
    }
    const char *fault = rv_workflow_find_undue_influence(workflow);
    if (fault)
        g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT, "In what \"%s\" calls, %s.",
                    workflow->name, fault);
    return !fault;
}

gboolean rv_workflow_link(RvWorkflow *workflow, RvWorkflowLoader load, gpointer data,
                          GError **error)
{
    return link_from(workflow, load, data, 0, error);
}
