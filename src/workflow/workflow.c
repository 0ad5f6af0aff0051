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

GStrv rv_step_patterns(const RvStep *step)
{
    g_autoptr(GStrvBuilder) patterns = g_strv_builder_new();
    if (step->typing.text.pattern)
        g_strv_builder_add(patterns, step->typing.text.pattern);
    if (step->question)
        g_strv_builder_add(patterns, step->question->prompt);
    const RvTarget *targets[] = { step->target, step->destination };
    for (gsize t = 0; t < G_N_ELEMENTS(targets); t++)
        for (guint i = 0; targets[t] && i < targets[t]->keys->len; i++)
            g_strv_builder_add(patterns, g_array_index(targets[t]->keys, RvKey, i).pattern);
    return g_strv_builder_end(patterns);
}

static void add_holes(GStrvBuilder *names, GStrv patterns)
{
    for (char **pattern = patterns; *pattern; pattern++) {
        g_auto(GStrv) holes = rv_pattern_holes(*pattern);
        g_strv_builder_addv(names, (const char **)holes);
    }
}

GStrv rv_step_variables(const RvStep *step)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_auto(GStrv) patterns = rv_step_patterns(step);
    add_holes(names, patterns);
    return g_strv_builder_end(names);
}

GStrv rv_step_list_filled(const RvStep *step)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    if (step->reading.name)
        g_strv_builder_add(names, step->reading.name);
    for (guint i = 0; step->question && i < step->question->fields->len; i++)
        g_strv_builder_add(names, g_array_index(step->question->fields, RvWantedField, i).name);
    return g_strv_builder_end(names);
}

GStrv rv_step_checked(const RvStep *step)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    add_holes(names, step->checks);
    add_holes(names, step->effect.shows);
    return g_strv_builder_end(names);
}

gboolean rv_step_uses(const RvStep *step, const char *name)
{
    g_auto(GStrv) entered = rv_step_variables(step);
    g_auto(GStrv) checked = rv_step_checked(step);
    g_auto(GStrv) filled = rv_step_list_filled(step);
    return g_strv_contains((const char *const *)entered, name) ||
           g_strv_contains((const char *const *)checked, name) ||
           g_strcmp0(step->guard.column, name) == 0 ||
           g_strv_contains((const char *const *)filled, name);
}

gboolean rv_step_applies(const RvStep *step, RvValues *values)
{
    const RvGuard *guard = &step->guard;
    const char *value = guard->column ? g_hash_table_lookup(values, guard->column) : NULL;
    return !value || (guard->values[0] ? rv_choice_is_among(value, guard->values) : *value != '\0');
}

gboolean rv_step_is_for(const RvStep *step, const GPtrArray *lines, guint line)
{
    return rv_step_applies(step, g_ptr_array_index(lines, line)) &&
           (step->repeat != RV_BETWEEN_SUB_ROWS || line + 1 < lines->len);
}

gboolean rv_step_screen_shows(const RvStep *step, RvScreenState *state)
{
    /* Labels: a message's buttons may be misread, the message itself must not be. */
    static const double MOST_OF_A_SCREEN = 0.6;
    GStrv labels = step->guard.screen;
    return labels[0] && rv_label_shows(state, labels[0]) &&
           rv_labels_showing(state, labels) >= MOST_OF_A_SCREEN;
}

void rv_workflow_advance(const RvWorkflow *workflow, guint lines, guint *index, guint *line)
{
    const RvStep *next = rv_workflow_get_step(workflow, *index + 1);
    if (!rv_workflow_get_step(workflow, *index)->repeat || (next && next->repeat) ||
        *line + 1 == lines) {
        (*index)++;
        return;
    }
    (*line)++;
    while (*index > 0 && rv_workflow_get_step(workflow, *index - 1)->repeat)
        (*index)--;
}

gboolean rv_step_is_command(const RvStep *step)
{
    g_auto(GStrv) variables = rv_step_variables(step);
    return step->action == RV_ACTION_TYPE && step->typing.shown == RV_SHOWN_HIDDEN && !variables[0];
}

gboolean rv_workflow_types_in_a_cell(const RvWorkflow *workflow, guint index)
{
    enum { LABELS_OF_A_DIALOG = 3 };
    const RvStep *step = rv_workflow_get_step(workflow, index);
    if (!step || step->action != RV_ACTION_TYPE)
        return FALSE;
    while (step && !step->target && g_strv_length(step->effect.appears) < LABELS_OF_A_DIALOG)
        step = rv_workflow_get_step(workflow, --index);
    return step && g_strv_length(step->effect.appears) < LABELS_OF_A_DIALOG && step->target &&
           step->target->kind == RV_TARGET_LINE && step->target->label.text;
}

gboolean rv_workflow_has_loop(const RvWorkflow *workflow)
{
    for (guint i = 0; i < workflow->steps->len; i++)
        if (rv_workflow_get_step(workflow, i)->repeat)
            return TRUE;
    return FALSE;
}

char *rv_cell_variable(const char *heading)
{
    return g_strconcat("table.", heading, NULL);
}

char *rv_step_text(const RvStep *step, RvValues *values)
{
    g_autofree char *text = rv_pattern_fill(step->typing.text.pattern, values);
    return step->typing.capitals ? g_utf8_strup(text, -1) : g_steal_pointer(&text);
}
