/* secrets.c: the secrets that a workflow types, and what must not leave with its export. */
#include "workflow/versions.h"

RvVariable *rv_workflow_add_secret(RvWorkflow *workflow, const char *name)
{
    RvVariable *variable = rv_workflow_add_variable(workflow, name);
    variable->type = RV_TYPE_SECRET;
    variable->is_in_vault = TRUE;
    return variable;
}

char *rv_workflow_name_secret(const RvWorkflow *workflow, const RvVariable *variable)
{
    return g_strdup_printf("%s/%s", workflow->name, variable->name);
}

gboolean rv_step_types_a_fixed_secret(const RvStep *step)
{
    return rv_step_is_command(step) &&
           g_utf8_strlen(step->typing.text.pattern, -1) > RV_LONGEST_COMMAND;
}

static void ask_for_secret(RvWorkflow *workflow, RvStep *step)
{
    g_autofree char *name = NULL;
    for (int number = 1; !name || rv_workflow_find_variable(workflow, name); number++) {
        g_free(name);
        name = g_strdup_printf("hidden_%d", number);
    }
    rv_workflow_add_secret(workflow, name);
    g_free(step->typing.text.pattern);
    step->typing.text.pattern = rv_pattern_for(name, NULL, NULL);
}

int rv_workflow_strip_secrets(RvWorkflow *workflow)
{
    int count = 0;
    for (guint i = 0; i < workflow->steps->len; i++) {
        if (rv_step_types_a_fixed_secret(rv_workflow_get_step(workflow, i))) {
            ask_for_secret(workflow, rv_workflow_get_step(workflow, i));
            count++;
        }
    }
    for (guint i = 0; i < workflow->variables->len; i++)
        g_clear_pointer(&((RvVariable *)workflow->variables->pdata[i])->as_shown, g_free);
    /* A way back has no row, and no variable to take a secret from. */
    for (guint i = workflow->errors->len; i-- > 0;)
        if (rv_workflow_strip_secrets(((RvErrorNode *)workflow->errors->pdata[i])->way_back) > 0)
            g_ptr_array_remove_index(workflow->errors, i);
    /* They name pictures that stay behind. */
    for (guint i = 0; i < workflow->nodes->len; i++) {
        RvNode *node = workflow->nodes->pdata[i];
        rv_texts_replace(&node->pictures, g_new0(char *, 1));
    }
    return count;
}
