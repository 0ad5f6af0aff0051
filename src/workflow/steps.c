/* steps.c: what a step uses and types, and which step a row takes next. */
#include "workflow/workflow.h"

gboolean rv_caption_may_save(const char *caption)
{
    return rv_text_means(caption, RV_MEANS_SAVE) ||
           (rv_text_means(caption, RV_MEANS_ANSWER) && !rv_text_means(caption, RV_MEANS_WAY_BACK));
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
    /* A message's buttons may be misread; the message itself, which comes first, must not be. */
    GStrv labels = step->guard.screen;
    return labels[0] && rv_label_shows(state, labels[0]) &&
           rv_labels_showing(state, labels) >= RV_MOST_OF_THE_LABELS;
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
