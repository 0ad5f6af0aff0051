/* writes.c: which steps may save something.
 *
 * Pixels do not say which press saves. So from the first step that uses the row on, every click
 * and key is a possible write, unless it is of a kind known to be harmless. */
#include "learn/pupil.h"

#include <string.h>

/* In text heights, from a control to the first entry of its menu, past any column of icons. */
enum { MENU_GAP = 2, MENU_INDENT = 5 };

static const char *const moving_keys[] = { "Tab",        "shift+Tab", "Left",   "Right",
                                           "Up",         "Down",      "Home",   "End",
                                           "Prior",      "Next",      "Escape", "ctrl+a",
                                           "shift+Home", "shift+End", "ctrl+c", "ctrl+f",
                                           "ctrl+Home",  "ctrl+End",  NULL };

/* A menu hangs from the control that opened it, and leaves that control in sight. */
static gboolean menu_hangs_from(const RvShowing *showing, const RvStep *step)
{
    RvPlace place;
    if (!rv_showing_locate(showing, step->target, &place))
        return FALSE;
    int unit = rv_state_text_height(showing->after);
    RvBox control = rv_box_grow(place.box, unit, unit);
    g_autoptr(GArray) answers = rv_answer_buttons(showing->before);
    if (rv_answer_buttons_beyond(showing->after, answers) > 0 ||
        (step->target->picture && !rv_state_find_mark(showing->after, place.box)))
        return FALSE;
    for (char **label = step->effect.appears; *label; label++) {
        g_autoptr(GArray) sightings = rv_label_find(showing->after, *label);
        for (guint i = 0; i < sightings->len; i++) {
            RvBox entry = g_array_index(sightings, RvLabelSighting, i).box;
            gboolean below =
                entry.y >= control.y && entry.y - rv_box_bottom(control) <= MENU_GAP * unit &&
                entry.x >= control.x - unit && entry.x - control.x <= MENU_INDENT * unit;
            if (below || (rv_box_shares_line(entry, place.box) && entry.x > place.box.x))
                return TRUE;
        }
    }
    return FALSE;
}

gboolean rv_learn_opens_menu(const GArray *showings, const RvStep *step)
{
    if (step->action != RV_ACTION_CLICK)
        return FALSE;
    return step->button == RV_BUTTON_RIGHT ||
           (g_strv_length(step->effect.appears) > 1 && !step->effect.clears[0] &&
            !step->effect.greys && menu_hangs_from(&g_array_index(showings, RvShowing, 0), step));
}

static gboolean looks_like_saving(const RvStep *step)
{
    gboolean says_so = step->target && rv_text_means(step->target->own.text, RV_MEANS_SAVE);
    for (char **label = step->effect.appears; *label; label++)
        says_so |= rv_text_tells_of_success(*label);
    return says_so || step->effect.clears[0];
}

/* A line that had just been saved would mostly hold only what was entered. */
static gboolean finds_more_than_was_typed(const RvWorkflow *workflow, guint index)
{
    const RvStep *typing = rv_workflow_get_step(workflow, index - 1);
    const RvStep *next = rv_workflow_get_step(workflow, index + 1);
    g_auto(GStrv) keys = rv_step_variables(next);
    gboolean has_typed = FALSE;
    gboolean has_new = FALSE;
    for (char **key = keys; *key && typing && typing->action == RV_ACTION_TYPE; key++) {
        has_typed |= rv_step_uses(typing, *key);
        has_new |= rv_learn_first_use(workflow, *key) == next;
    }
    return has_typed && has_new && !looks_like_saving(rv_workflow_get_step(workflow, index));
}

static gboolean is_search(const RvWorkflow *workflow, guint index)
{
    const RvStep *previous = rv_workflow_get_step(workflow, index - 1);
    const RvStep *step = rv_workflow_get_step(workflow, index);
    const RvStep *next = rv_workflow_get_step(workflow, index + 1);
    if (!rv_step_is_on_a_line(next) && !(next && next->action == RV_ACTION_SCROLL))
        return FALSE;
    return finds_more_than_was_typed(workflow, index) ||
           (step->target ? rv_text_means(step->target->own.text, RV_MEANS_SEARCH)
                         : previous && rv_text_means(previous->typing.label, RV_MEANS_SEARCH));
}

/* With nothing entered yet but the line's own keys, "Modifier" has nothing to save. */
static gboolean opens_its_line(const RvWorkflow *workflow, guint index)
{
    const RvStep *step = rv_workflow_get_step(workflow, index);
    gboolean has_entered = FALSE;
    for (guint i = 0; i < index; i++) {
        const RvStep *earlier = rv_workflow_get_step(workflow, i);
        g_auto(GStrv) names = rv_step_variables(earlier);
        has_entered |= earlier->possible_write || earlier->ticking ||
                       (earlier->action == RV_ACTION_TYPE && !names[0]);
        for (char **name = names; *name; name++)
            has_entered |= !rv_step_uses(step, *name);
    }
    return !step->target->picture || rv_text_means(step->target->own.text, RV_MEANS_OPEN) ||
           (!has_entered && rv_text_means(step->target->own.text, RV_MEANS_EDIT));
}

static gboolean is_harmless(const RvWorkflow *workflow, guint index, GHashTable *openers)
{
    const RvStep *step = rv_workflow_get_step(workflow, index);
    const RvStep *next = rv_workflow_get_step(workflow, index + 1);
    gboolean searches = step->effect.looked_up || is_search(workflow, index);
    gboolean leaves_a_cell = rv_workflow_types_in_a_cell(workflow, index - 1);
    switch (step->action) {
    case RV_ACTION_KEY:
        return !leaves_a_cell && (searches || g_strv_contains(moving_keys, step->chord));
    case RV_ACTION_CLICK:
        return !leaves_a_cell && !step->ticking &&
               (searches || rv_text_means(step->target->own.text, RV_MEANS_WAY_BACK) ||
                rv_step_opens_a_list(step, next) ||
                (rv_step_is_on_a_line(step) && opens_its_line(workflow, index)) ||
                (next && g_hash_table_contains(openers, step)));
    case RV_ACTION_TYPE:
        return !rv_step_is_command(step) || (next && next->action == RV_ACTION_TYPE);
    case RV_ACTION_DRAG:
        return FALSE;
    default:
        return TRUE;
    }
}

void rv_learn_writes(RvWorkflow *workflow, GHashTable *openers)
{
    guint count = workflow->steps->len;
    guint first_bound = count;
    guint last_bound = 0;
    for (guint i = 0; i < count; i++) {
        g_auto(GStrv) variables = rv_step_variables(rv_workflow_get_step(workflow, i));
        if (variables[0]) {
            first_bound = MIN(first_bound, i);
            last_bound = i;
        }
    }
    gboolean saves_last_value = FALSE;
    for (guint i = first_bound < count ? first_bound : 0; i < count; i++) {
        RvStep *step = rv_workflow_get_step(workflow, i);
        step->possible_write = !is_harmless(workflow, i, openers);
        saves_last_value |= step->possible_write && i >= last_bound;
    }
    /* The task does something: if no step owns up to it, the application saves as it goes. */
    for (guint i = last_bound; i < count && !saves_last_value; i++) {
        RvStep *step = rv_workflow_get_step(workflow, i);
        step->possible_write = step->action != RV_ACTION_SCROLL &&
                               step->action != RV_ACTION_HOVER && step->action != RV_ACTION_READ;
    }
    for (guint i = 0; i < count; i++) {
        RvStep *step = rv_workflow_get_step(workflow, i);
        if (!step->possible_write) {
            rv_texts_replace(&step->rereads, g_new0(char *, 1));
        }
    }
}
