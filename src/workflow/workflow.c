/* workflow.c: making a workflow and its parts, and freeing them. */
#include "workflow/workflow.h"

static void free_step(gpointer data)
{
    RvStep *step = data;
    g_free(step->id);
    g_free(step->from);
    g_free(step->to);
    g_clear_pointer(&step->target, rv_target_free);
    g_clear_pointer(&step->destination, rv_target_free);
    g_free(step->chord);
    g_free(step->typing.text.pattern);
    g_free(step->typing.label);
    g_strfreev(step->effect.appears);
    g_strfreev(step->effect.vanishes);
    g_strfreev(step->effect.shows);
    g_strfreev(step->effect.clears);
    g_free(step->effect.looked_up);
    g_free(step->effect.title);
    g_strfreev(step->rereads);
    g_strfreev(step->checks);
    g_free(step->reading.name);
    rv_readout_clear(&step->reading.value);
    g_strfreev(step->reading.headings);
    g_clear_pointer(&step->question, rv_question_free);
    g_free(step->guard.column);
    g_strfreev(step->guard.values);
    g_strfreev(step->guard.screen);
    g_free(step);
}

static void clear_control(gpointer control)
{
    g_free(((RvControl *)control)->text);
}

static void free_node(gpointer data)
{
    RvNode *node = data;
    g_free(node->id);
    g_free(node->name);
    g_strfreev(node->landmarks);
    g_array_unref(node->controls);
    g_strfreev(node->pictures);
    g_free(node);
}

static void free_variable(gpointer data)
{
    RvVariable *variable = data;
    g_free(variable->name);
    g_free(variable->as_shown);
    g_free(variable->secret);
    g_free(variable->notation);
    g_strfreev(variable->choices);
    g_free(variable);
}

static void free_error(gpointer data)
{
    RvErrorNode *node = data;
    g_strfreev(node->landmarks);
    rv_workflow_free(node->way_back);
    g_free(node);
}

static void free_call(gpointer data)
{
    RvCall *call = data;
    g_free(call->name);
    g_clear_pointer(&call->callee, rv_workflow_free);
    g_free(call);
}

RvWorkflow *rv_workflow_new(const char *name)
{
    RvWorkflow *workflow = g_new0(RvWorkflow, 1);
    workflow->name = g_strdup(name);
    workflow->business_key = g_new0(char *, 1);
    workflow->variables = g_ptr_array_new_with_free_func(free_variable);
    workflow->nodes = g_ptr_array_new_with_free_func(free_node);
    workflow->steps = g_ptr_array_new_with_free_func(free_step);
    workflow->errors = g_ptr_array_new_with_free_func(free_error);
    workflow->calls = g_ptr_array_new_with_free_func(free_call);
    workflow->noise = g_array_new(FALSE, FALSE, sizeof(RvNoise));
    workflow->notes = g_ptr_array_new_with_free_func(g_free);
    return workflow;
}

void rv_workflow_free(RvWorkflow *workflow)
{
    g_free(workflow->name);
    g_ptr_array_unref(workflow->variables);
    g_ptr_array_unref(workflow->nodes);
    g_ptr_array_unref(workflow->steps);
    g_free(workflow->row_key);
    g_strfreev(workflow->business_key);
    g_ptr_array_unref(workflow->errors);
    g_ptr_array_unref(workflow->calls);
    g_array_unref(workflow->noise);
    g_ptr_array_unref(workflow->notes);
    g_free(workflow);
}

RvStep *rv_workflow_add_step(RvWorkflow *workflow, RvAction action)
{
    RvStep *step = g_new(RvStep, 1);
    *step = (RvStep){ .id = g_uuid_string_random(),
                      .action = action,
                      .times = 1,
                      .rereads = g_new0(char *, 1),
                      .checks = g_new0(char *, 1),
                      .reading.headings = g_new0(char *, 1),
                      .guard = { .values = g_new0(char *, 1), .screen = g_new0(char *, 1) },
                      .effect = { .appears = g_new0(char *, 1),
                                  .vanishes = g_new0(char *, 1),
                                  .shows = g_new0(char *, 1),
                                  .clears = g_new0(char *, 1) } };
    g_ptr_array_add(workflow->steps, step);
    return step;
}

RvNode *rv_workflow_add_node(RvWorkflow *workflow, const char *name)
{
    RvNode *node = g_new(RvNode, 1);
    *node = (RvNode){ g_uuid_string_random(), g_strdup(name), g_new0(char *, 1),
                      g_array_new(FALSE, FALSE, sizeof(RvControl)), g_new0(char *, 1) };
    g_array_set_clear_func(node->controls, clear_control);
    g_ptr_array_add(workflow->nodes, node);
    return node;
}

RvVariable *rv_workflow_add_variable(RvWorkflow *workflow, const char *name)
{
    RvVariable *variable = g_new0(RvVariable, 1);
    variable->name = g_strdup(name);
    variable->choices = g_new0(char *, 1);
    g_ptr_array_add(workflow->variables, variable);
    return variable;
}

RvErrorNode *rv_workflow_add_error(RvWorkflow *workflow, RvWorkflow *way_back)
{
    RvErrorNode *node = g_new(RvErrorNode, 1);
    *node = (RvErrorNode){ FALSE, g_new0(char *, 1), way_back };
    g_ptr_array_add(workflow->errors, node);
    return node;
}

void rv_workflow_add_call(RvWorkflow *workflow, const char *name, gboolean is_opening)
{
    RvCall *call = g_new(RvCall, 1);
    *call = (RvCall){ g_strdup(name), is_opening };
    g_ptr_array_add(workflow->calls, call);
}

RvStep *rv_workflow_get_step(const RvWorkflow *workflow, guint index)
{
    return index < workflow->steps->len ? g_ptr_array_index(workflow->steps, index) : NULL;
}
