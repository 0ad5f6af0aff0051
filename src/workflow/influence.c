/* influence.c: how far a model's answer may reach. What it writes freely, or copies, steers no row
 * and chooses no record: only a closed choice does. */
#include "workflow/format.h"

static gboolean is_a_key_of(const RvTarget *target, const char *name)
{
    for (guint i = 0; target && i < target->keys->len; i++) {
        g_auto(GStrv) holes = rv_pattern_holes(g_array_index(target->keys, RvKey, i).pattern);
        if (g_strv_contains((const char *const *)holes, name))
            return TRUE;
    }
    return FALSE;
}

static const char *find_misuse(const RvStep *step, const RvStep *asker, const char *name)
{
    g_auto(GStrv) filled = rv_step_list_filled(step);
    if (step != asker && (step->question || asker->question) &&
        g_strv_contains((const char *const *)filled, name))
        return "a model's variable is also filled by another step";
    if (!asker->question)
        return NULL;
    gboolean is_steered = g_strcmp0(step->guard.column, name) == 0;
    if (asker->action == RV_ACTION_DECIDE) {
        for (char **value = step->guard.values; is_steered && *value; value++)
            if (!rv_choice_is_among(*value, asker->question->choices))
                return "a branch waits for an answer that its decision does not have";
        return NULL;
    }
    g_auto(GStrv) given = rv_step_variables(step);
    if (asker->action == RV_ACTION_ASK && step->question && step->action != RV_ACTION_ASK &&
        g_strv_contains((const char *const *)given, name))
        return "what a model wrote freely is no source to extract from, validate or decide on";
    if (is_steered)
        return "only a decision, among a model's answers, may say which steps are taken";
    gboolean is_an_option = asker->action == RV_ACTION_EXTRACT && step->target &&
                            step->target->drops_down && !step->destination;
    return !is_an_option &&
                   (is_a_key_of(step->target, name) || is_a_key_of(step->destination, name))
               ? "what a model wrote or extracted may not choose a line, but in a drop-down list"
               : NULL;
}

static const char *find_misuse_in(const RvWorkflow *workflow, const RvStep *asker, const char *name)
{
    const char *fault = NULL;
    for (guint i = 0; i < workflow->steps->len && !fault; i++)
        fault = find_misuse(rv_workflow_get_step(workflow, i), asker, name);
    for (guint i = 0; i < workflow->calls->len && !fault; i++) {
        const RvCall *call = workflow->calls->pdata[i];
        fault =
            call->callee && !call->is_opening ? find_misuse_in(call->callee, asker, name) : NULL;
    }
    return fault;
}

static const char *find_fault_in(const RvWorkflow *workflow, const RvStep *asker)
{
    g_auto(GStrv) given = rv_step_variables(asker);
    for (char **name = given; *name; name++) {
        const RvVariable *variable = rv_workflow_find_variable(workflow, *name);
        if (variable->is_in_vault || variable->type == RV_TYPE_SECRET)
            return "a prompt names a secret";
    }
    g_auto(GStrv) filled = rv_step_list_filled(asker);
    const char *fault = NULL;
    for (char **name = filled; *name && !fault; name++) {
        const RvVariable *variable = rv_workflow_find_variable(workflow, *name);
        fault = !variable || !variable->is_read || variable->is_in_vault ||
                        g_strv_contains((const char *const *)name + 1, *name)
                    ? "a model's answer needs a variable of its own, marked as read"
                    : find_misuse_in(workflow, asker, *name);
    }
    return fault;
}

const char *rv_workflow_find_undue_influence(const RvWorkflow *workflow)
{
    /* Each is held against every step, and takes a model some seconds a row. */
    enum { MOST_QUESTIONS = 20 };
    const char *fault = NULL;
    for (guint i = 0, questions = 0; i < workflow->steps->len && !fault; i++) {
        const RvStep *step = rv_workflow_get_step(workflow, i);
        if (step->question)
            fault = ++questions > MOST_QUESTIONS ? "more than 20 of its steps ask a model"
                                                 : find_fault_in(workflow, step);
        else if (step->reading.name && workflow->calls->len > 0)
            fault = find_misuse_in(workflow, step, step->reading.name);
    }
    return fault;
}
