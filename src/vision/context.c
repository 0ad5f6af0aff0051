#include "vision/context.h"

#include "vision/values.h"
#include "vision/windows.h"

static void clear_variable(gpointer data)
{
    RvVariableSeen *variable = data;
    g_free(variable->name);
    g_array_unref(variable->boxes);
}

static void look_for(RvScreenState *state, const char *name, const char *value, GArray *variables)
{
    g_autofree char *folded = rv_text_fold(value);
    g_autoptr(GArray) boxes = *folded ? rv_value_find_elsewhere(state, value, NULL) : NULL;
    if (boxes && boxes->len > 0)
        g_array_append_vals(variables, &(RvVariableSeen){ g_strdup(name), g_array_ref(boxes) }, 1);
}

RvContext *rv_context_new(RvScreenState *state, const char *workflow, RvValues *values)
{
    RvContext *context = g_new(RvContext, 1);
    *context = (RvContext){ g_strdup(workflow), g_strdup(rv_state_get_title(state)),
                            g_array_new(FALSE, FALSE, sizeof(RvVariableSeen)) };
    g_array_set_clear_func(context->variables, clear_variable);
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(values), (GCompareFunc)g_strcmp0);
    for (const GList *name = names; name; name = name->next)
        look_for(state, name->data, g_hash_table_lookup(values, name->data), context->variables);
    return context;
}

void rv_context_free(RvContext *context)
{
    g_free(context->workflow);
    g_free(context->title);
    g_array_unref(context->variables);
    g_free(context);
}
