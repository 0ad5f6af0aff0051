/* values.c: checks a row's values against a workflow, and those that it calls. */
#include "run/batch.h"

/* Characters in one value: pages of text, and still read back within a row's time. */
#define LONGEST_VALUE 2000

/* What is wrong with a value, or NULL. */
static const char *fault_in(const char *value, gboolean chooses_a_line)
{
    g_autofree char *folded = chooses_a_line ? rv_text_fold(value) : NULL;
    if (chooses_a_line && !*folded)
        return "is blank, and the robot needs it to choose a line";
    if (g_utf8_strlen(value, -1) > LONGEST_VALUE)
        return "is longer than " G_STRINGIFY(LONGEST_VALUE) " characters";
    for (const char *at = value; *at; at = g_utf8_next_char(at))
        if (g_unichar_iscntrl(g_utf8_get_char(at)))
            return "holds a line break, a tab or another control character, which would leave the "
                   "field or save the form";
    return NULL;
}

static gboolean refuse(const char *name, const char *fault, GError **error)
{
    g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT, "\"%s\" %s.", name, fault);
    return FALSE;
}

gboolean rv_values_suit(const RvWorkflow *workflow, RvValues *values, GError **error)
{
    for (guint i = 0; i < workflow->steps->len; i++) {
        const RvStep *step = rv_workflow_get_step(workflow, i);
        g_auto(GStrv) names = rv_step_variables(step);
        for (char **name = names; *name && !step->question && rv_step_applies(step, values);
             name++) {
            const char *value = g_hash_table_lookup(values, *name);
            const char *fault = value ? fault_in(value, step->target != NULL) : NULL;
            if (fault)
                return refuse(*name, fault, error);
        }
    }
    return TRUE;
}

gboolean rv_values_fit(const RvWorkflow *workflow, RvValues *values, GError **error)
{
    for (guint i = 0; i < workflow->variables->len; i++) {
        const RvVariable *variable = g_ptr_array_index(workflow->variables, i);
        const char *value = g_hash_table_lookup(values, variable->name);
        const char *fault = value ? rv_variable_find_misfit(variable, value) : NULL;
        if (fault)
            return refuse(variable->name, fault, error);
    }
    return TRUE;
}

gboolean rv_values_set(RvValues *values, const RvVariable *variable, const char *value,
                       GError **error)
{
    g_autofree char *fault = NULL;
    char *adapted = rv_variable_adapt(variable, value, &fault);
    if (adapted)
        g_hash_table_insert(values, g_strdup(variable->name), adapted);
    return adapted || refuse(variable->name, fault, error);
}

RvValues *rv_values_for(const RvWorkflow *workflow, RvValues *given, GError **error)
{
    g_autoptr(RvValues) values = rv_values_new();
    for (guint i = 0; i < workflow->variables->len; i++) {
        const RvVariable *variable = g_ptr_array_index(workflow->variables, i);
        const char *value = variable->is_in_vault ? variable->secret
                            : given               ? g_hash_table_lookup(given, variable->name)
                                                  : variable->as_shown;
        if (value && (*value || !variable->is_read) &&
            !rv_values_set(values, variable, value, error))
            return NULL;
    }
    if (!rv_values_suit(workflow, values, error))
        return NULL;
    for (guint i = 0; i < workflow->calls->len; i++) {
        const RvCall *call = g_ptr_array_index(workflow->calls, i);
        g_autoptr(RvValues) theirs =
            rv_values_for(call->callee, call->is_opening ? NULL : values, error);
        if (!theirs)
            return NULL;
    }
    return g_steal_pointer(&values);
}

void rv_values_add_typed(GString *all, const RvWorkflow *workflow, RvValues *values)
{
    for (guint i = 0; i < workflow->steps->len; i++) {
        const RvStep *step = rv_workflow_get_step(workflow, i);
        g_autofree char *text = step->action == RV_ACTION_TYPE ? rv_step_text(step, values) : NULL;
        g_string_append(all, text ? text : "");
    }
    for (guint i = 0; i < workflow->calls->len; i++) {
        const RvCall *call = g_ptr_array_index(workflow->calls, i);
        g_autoptr(RvValues) theirs =
            rv_values_for(call->callee, call->is_opening ? NULL : values, NULL);
        rv_values_add_typed(all, call->callee, theirs);
    }
}
