/* soundness.c: whether the parts of a workflow that was read fit together. */
#include "workflow/format.h"

static gboolean has_node(const RvWorkflow *workflow, const char *id)
{
    for (guint i = 0; i < workflow->nodes->len; i++)
        if (g_str_equal(((RvNode *)g_ptr_array_index(workflow->nodes, i))->id, id))
            return TRUE;
    return FALSE;
}

static gboolean knows_holes(const RvWorkflow *workflow, GStrv patterns)
{
    for (char **pattern = patterns; *pattern; pattern++) {
        g_auto(GStrv) names = rv_pattern_holes(*pattern);
        for (char **name = names; *name; name++)
            if (!rv_workflow_find_variable(workflow, *name))
                return FALSE;
    }
    return TRUE;
}

static gboolean knows_variables(const RvWorkflow *workflow, const RvStep *step)
{
    g_auto(GStrv) patterns = rv_step_patterns(step);
    return knows_holes(workflow, patterns) && knows_holes(workflow, step->effect.shows) &&
           knows_holes(workflow, step->checks) &&
           (!step->guard.column || rv_workflow_find_variable(workflow, step->guard.column)) &&
           (!step->reading.name || rv_workflow_find_variable(workflow, step->reading.name));
}

static const char *fault_in_step(const RvWorkflow *workflow, guint index, GHashTable *ids)
{
    const RvStep *step = rv_workflow_get_step(workflow, index);
    RvOccasion occasion = step->guard.occasion;
    if (!g_hash_table_add(ids, step->id))
        return "two steps have the same id";
    if (!has_node(workflow, step->from) || !has_node(workflow, step->to))
        return "a step names a screen that it lacks";
    if (!knows_variables(workflow, step))
        return "a step names a variable that it lacks";
    if ((occasion == RV_IF_NEEDED && !step->target) || (occasion == RV_WITH_PREVIOUS && !index) ||
        (occasion == RV_IF_SHOWN) != (step->guard.screen[0] != NULL))
        return "a step's guard is incomplete";
    return NULL;
}

static gboolean uses_cells_of(const RvStep *step, const RvReadingOut *table)
{
    for (char **heading = table->headings; *heading; heading++) {
        g_autofree char *cell = rv_cell_variable(*heading);
        if (rv_step_uses(step, cell))
            return TRUE;
    }
    return FALSE;
}

guint rv_workflow_find_stray_cell(const RvWorkflow *workflow)
{
    const RvReadingOut *table = NULL;
    for (guint i = 0; i < workflow->steps->len; i++) {
        const RvStep *step = rv_workflow_get_step(workflow, i);
        if (table && !step->repeat && uses_cells_of(step, table))
            return i + 1;
        table = step->reading.gives_sub_rows ? &step->reading : table;
    }
    return 0;
}

static const char *fault_in_loop(const RvWorkflow *workflow)
{
    int loops = 0;
    int sources = workflow->row_key != NULL;
    for (guint i = 0; i < workflow->steps->len; i++) {
        const RvStep *step = rv_workflow_get_step(workflow, i);
        loops += step->repeat && (i == 0 || !rv_workflow_get_step(workflow, i - 1)->repeat);
        sources += step->reading.gives_sub_rows;
        if (step->reading.gives_sub_rows &&
            (loops > 0 || !step->reading.headings[0] || step->guard.column || step->guard.occasion))
            return "every row must read the table of its sub-rows, before the loop";
    }
    if (loops != sources || loops > 1)
        return "it must have one loop and a row key or a table of sub-rows, or neither";
    return rv_workflow_find_stray_cell(workflow) ? "a step outside the loop uses a table's cell"
                                                 : NULL;
}

const char *rv_workflow_find_fault(const RvWorkflow *workflow)
{
    if (workflow->nodes->len == 0 || workflow->steps->len == 0)
        return "it has no screen or no step";
    if (MAX(workflow->steps->len, MAX(workflow->nodes->len, workflow->variables->len)) >
        RV_MOST_STEPS)
        return "it has more than 2000 steps, screens or variables";
    for (guint i = 0; i < workflow->variables->len; i++) {
        const RvVariable *variable = g_ptr_array_index(workflow->variables, i);
        const char *notation = variable->notation;
        if (notation && (!g_strv_contains(rv_notations_like(notation), notation) ||
                         rv_notation_is_of_dates(notation) != (variable->type == RV_TYPE_DATE)))
            return "a variable's notation does not fit its type";
    }
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    const char *fault = fault_in_loop(workflow);
    for (guint i = 0; i < workflow->steps->len && !fault; i++)
        fault = fault_in_step(workflow, i, ids);
    return fault ? fault : rv_workflow_find_undue_influence(workflow);
}
