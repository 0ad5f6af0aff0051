/* lists.c: which lists drop down, and which may hide a twin of the wanted line. */
#include "learn/pupil.h"

gboolean rv_step_is_on_a_line(const RvStep *step)
{
    return step && step->target && step->target->kind == RV_TARGET_LINE;
}

static gboolean all_come_back(GStrv hidden, const RvStep *next)
{
    for (char **label = hidden; *label; label++)
        if (!g_strv_contains((const char *const *)next->effect.appears, *label))
            return FALSE;
    return TRUE;
}

/* A drop-down list, one of whose lines is then chosen. If it is known only by its arrow, it must
 * take nothing off the screen for good, as saving would, and show the choice once it has closed. */
gboolean rv_step_opens_a_list(const RvStep *step, const RvStep *next)
{
    const RvTarget *target = step->target;
    if (!rv_step_is_on_a_line(next) || !target)
        return FALSE;
    if (rv_pattern_is_a_day(g_array_index(next->target->keys, RvKey, 0).pattern))
        return !step->effect.clears[0];
    if (target->kind == RV_TARGET_SPOT)
        return !rv_box_is_empty(target->field);
    return target->kind == RV_TARGET_CONTROL && !target->own.text &&
           all_come_back(step->effect.vanishes, next) && !step->effect.clears[0] &&
           !step->effect.greys && next->effect.shows[0] && !next->effect.selects &&
           rv_target_is_its_key(next->target);
}

static gboolean is_known_by_an_identifier(const RvWorkflow *workflow, const RvStep *step)
{
    g_auto(GStrv) names = rv_step_variables(step);
    for (char **name = names; *name; name++)
        if (rv_workflow_find_variable(workflow, *name)->type == RV_TYPE_IDENTIFIER)
            return TRUE;
    return FALSE;
}

void rv_learn_lists(RvWorkflow *workflow)
{
    for (guint i = 0; i < workflow->steps->len; i++) {
        RvStep *step = rv_workflow_get_step(workflow, i);
        const RvStep *previous = rv_workflow_get_step(workflow, i - 1);
        gboolean is_in_a_menu = previous && (previous->action == RV_ACTION_HOVER ||
                                             previous->button == RV_BUTTON_RIGHT ||
                                             rv_step_opens_a_list(previous, step));
        if (previous && rv_step_opens_a_list(previous, step))
            step->target->drops_down = TRUE;
        step->looks_for_twins = rv_step_is_on_a_line(step) && !step->ticking &&
                                !step->target->any_column && !is_in_a_menu &&
                                !is_known_by_an_identifier(workflow, step);
    }
}
