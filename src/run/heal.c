/* heal.c: what to do about a step that failed: pick it up again, go on past it, go back a few
 * steps, or start the row again. A possible write is never sent twice, nor gone back over. */
#include "run/search.h"

/* For one start of a row: a popup, a freeze and their aftermath, and no more. */
enum { MOST_SETBACKS = 5 };

static const RvStep *step_of(const RvEntry *entry, const RvWaypoint *waypoint)
{
    return rv_workflow_get_step(entry->workflow, waypoint->index);
}

static RvWaypoint *waypoint_at(const RvEntry *entry, guint position)
{
    return &g_array_index(entry->trail, RvWaypoint, position);
}

void rv_entry_extend_trail(RvEntry *entry, RvWaypoint waypoint)
{
    const RvStep *step = rv_entry_step(entry);
    waypoint.is_doubtful = rv_entry_has_sent(entry) && !rv_entry_footprint(entry)->report.verified;
    if (rv_step_may_save(step) || rv_action_only_reads(step->action) || rv_step_types_blind(step))
        g_array_set_size(entry->trail, 0);
    else
        g_array_append_val(entry->trail, waypoint);
}

RvSetback rv_entry_get_setback(const RvEntry *entry)
{
    return (RvSetback){ rv_entry_step(entry), entry->line, rv_hash_of(entry->robot->state) };
}

gboolean rv_setbacks_are_alike(const RvSetback *a, const RvSetback *b)
{
    return a->step == b->step && a->line == b->line && rv_hashes_are_alike(a->screen, b->screen);
}

static gboolean is_a_loop(RvEntry *entry, RvSetback setback)
{
    gboolean has_been_here = FALSE;
    for (guint i = 0; i < entry->setbacks->len; i++)
        has_been_here |=
            rv_setbacks_are_alike(&setback, &g_array_index(entry->setbacks, RvSetback, i));
    g_array_append_val(entry->setbacks, setback);
    if (has_been_here)
        rv_robot_note_heal(entry->robot, RV_HEAL_LOOP, "The step failed again on the same screen.");
    return has_been_here || entry->setbacks->len > MOST_SETBACKS;
}

static gboolean target_shows(RvEntry *entry, const RvStep *step)
{
    RvSearch search = { entry, step };
    return step->target && rv_search_shows(entry->robot->state, &search);
}

static gboolean lacks_its_line(RvEntry *entry)
{
    const RvStep *step = rv_entry_step(entry);
    return step->target && step->target->kind == RV_TARGET_LINE && !entry->sending.before &&
           rv_locate_surroundings(step->target, entry->robot->state);
}

/* The application has answered each step, and will not have this row. */
static gboolean is_the_rows_fault(RvEntry *entry, const GError *error)
{
    const RvStep *step = rv_entry_step(entry);
    if (entry->robot->is_shaken || entry->robot->is_unfocused ||
        !rv_entry_is_undisturbed(entry, entry->robot->state))
        return FALSE;
    if (error->code == RV_ERROR_BAD_INPUT || error->code == RV_ERROR_AMBIGUOUS ||
        rv_action_only_reads(step->action))
        return TRUE;
    return error->code == RV_ERROR_NOT_FOUND &&
           (lacks_its_line(entry) || target_shows(entry, step));
}

static gboolean follows_a_doubt(const RvEntry *entry)
{
    return entry->trail->len > 0 && waypoint_at(entry, entry->trail->len - 1)->is_doubtful;
}

/* So a message may be about the value, and only a new start would bring it up again. */
static gboolean follows_typing(const RvEntry *entry)
{
    enum { STEPS_TO_LEAVE_A_FIELD = 2 };
    gboolean has_typed = rv_entry_step(entry)->action == RV_ACTION_TYPE;
    for (guint back = 1; back <= MIN(entry->trail->len, STEPS_TO_LEAVE_A_FIELD); back++)
        has_typed |=
            step_of(entry, waypoint_at(entry, entry->trail->len - back))->action == RV_ACTION_TYPE;
    return has_typed;
}

/* Whether the field that last had the focus for certain is out of view, or changed. */
static gboolean hides_last_typed(const RvEntry *entry)
{
    for (guint position = entry->trail->len; position-- > 0;) {
        const RvTypedText *typed =
            &g_array_index(entry->typed, RvTypedText, waypoint_at(entry, position)->index);
        if (typed->state)
            return !rv_place_has_stayed(&(RvPlace){ .box = typed->box }, typed->state,
                                        entry->robot->state);
    }
    return FALSE;
}

/* Keys that did not show in their field may have spoilt an earlier value. */
static gboolean may_have_strayed(const RvEntry *entry, const GError *error)
{
    return rv_entry_step(entry)->action == RV_ACTION_TYPE && rv_entry_has_sent(entry) &&
           error->code != RV_ERROR_BAD_INPUT &&
           (hides_last_typed(entry) ||
            rv_changes_text(entry->sending.before, entry->robot->state, 0));
}

/* To the latest click whose target shows, or to an earlier one if nothing since it was seen. */
static gboolean go_back(RvEntry *entry)
{
    guint found = entry->trail->len;
    for (guint position = entry->trail->len; position-- > 0;) {
        const RvWaypoint *waypoint = waypoint_at(entry, position);
        const RvStep *step = step_of(entry, waypoint);
        if (waypoint->line != entry->line ||
            (found < entry->trail->len && !(waypoint->is_doubtful && waypoint[1].is_doubtful)))
            break;
        /* A drop-down list that has closed still shows its choice, which is then no line. */
        if (step->action == RV_ACTION_CLICK && step->guard.occasion == RV_ALWAYS &&
            !step->target->drops_down && target_shows(entry, step))
            found = position;
    }
    if (found == entry->trail->len)
        return FALSE;
    RvWaypoint waypoint = *waypoint_at(entry, found);
    guint found_at = 0;
    rv_robot_note_heal(entry->robot, RV_HEAL_WENT_BACK, "The robot went back to step %u.",
                       waypoint.index + 1);
    entry->index = waypoint.index;
    if (entry->unchecked && g_ptr_array_find(entry->workflow->steps, entry->unchecked, &found_at) &&
        found_at >= waypoint.index)
        entry->unchecked = NULL;
    entry->is_taking = entry->is_decided = TRUE;
    g_array_set_size(entry->fields, waypoint.fields);
    g_array_set_size(entry->chosen, waypoint.chosen);
    g_array_set_size(entry->trail, found);
    return TRUE;
}

static gboolean take_again(RvEntry *entry)
{
    rv_robot_note_heal(entry->robot, RV_HEAL_WENT_BACK, "The step was taken again.");
    return TRUE;
}

static gboolean find_way_on(RvEntry *entry)
{
    const RvStep *step = rv_entry_step(entry);
    if (rv_step_types_blind(step) && rv_entry_has_sent(entry))
        return FALSE;
    if (rv_step_bears_repeating(step) && !entry->robot->is_unfocused && !follows_a_doubt(entry))
        return take_again(entry);
    if (target_shows(entry, step) && !(follows_a_doubt(entry) && !entry->sending.before))
        return take_again(entry);
    if (!entry->sending.before && rv_entry_is_past_step(entry)) {
        rv_robot_note_heal(entry->robot, RV_HEAL_WENT_ON,
                           "The screen that this step leads to showed without it.");
        rv_entry_advance(entry);
        return TRUE;
    }
    if (go_back(entry))
        return TRUE;
    /* With no click to give it the focus, text goes again only to a field that is seen. */
    const char *label = step->action == RV_ACTION_TYPE ? step->typing.label : NULL;
    gboolean can_repeat = label ? rv_label_shows(entry->robot->state, label)
                                : step->target || !rv_entry_has_sent(entry);
    return can_repeat && !entry->robot->is_unfocused && entry->robot->is_shaken &&
           take_again(entry);
}

static RvRemedy start_again_or(const RvEntry *entry, RvRemedy otherwise)
{
    return entry->has_saved || entry->is_one_way || !entry->callers ? otherwise : RV_START_AGAIN;
}

static RvRemedy heal_write(RvEntry *entry, RvDialogEnd dialog)
{
    if (dialog == RV_NO_DIALOG)
        return entry->dismissed ? RV_GIVE_UP_ROW : RV_GIVE_UP_SYSTEM;
    entry->picks_up = TRUE;
    return RV_GO_ON;
}

/* Had its input arrived behind a frozen picture, the same would still be under the pointer. */
static gboolean stays_in_place(const RvStep *step)
{
    const RvEffect *effect = &step->effect;
    gboolean opens_a_menu =
        step->target && step->target->own.text && !effect->title && !effect->shows[0] &&
        !g_strv_contains((const char *const *)effect->vanishes, step->target->own.text);
    return !step->possible_write && (!effect->appears[0] || opens_a_menu);
}

/* Where no hover shows, only the step itself can tell whether the screen listens again. It is tried
 * once, and only if all that went unanswered could be doubled without harm. */
static gboolean may_repeat_blindly(RvEntry *entry)
{
    gboolean is_safe = !entry->has_repeated_blindly && !entry->robot->setting->is_attended &&
                       (!rv_entry_has_sent(entry) || stays_in_place(rv_entry_step(entry)));
    for (guint i = entry->trail->len; i-- > 0 && waypoint_at(entry, i)->is_doubtful;)
        is_safe &= stays_in_place(step_of(entry, waypoint_at(entry, i)));
    entry->has_repeated_blindly = TRUE;
    if (is_safe && rv_entry_step(entry)->action == RV_ACTION_TYPE)
        rv_entry_give_text_up(entry);
    if (is_safe)
        rv_robot_take_as_answered(entry->robot);
    entry->robot->is_shaken |= is_safe;
    return is_safe;
}

static RvRemedy choose_remedy(RvEntry *entry, const GError *error)
{
    RvRobot *robot = entry->robot;
    if (rv_entry_step(entry)->question &&
        (error->code == RV_ERROR_REFUSED || error->code == RV_ERROR_BAD_INPUT))
        return RV_GIVE_UP_ROW;
    if (error->code == RV_ERROR_NO_MODEL)
        return RV_GIVE_UP_SYSTEM;
    RvSetback setback = rv_entry_get_setback(entry);
    gboolean is_refusal = rv_entry_sees_refusal(entry, robot->state);
    RvDialogEnd dialog = rv_entry_see_dialog_off(entry);
    if (robot->fault || dialog == RV_DIALOG_STAYS)
        return is_refusal ? RV_GIVE_UP_ROW : RV_GIVE_UP_SYSTEM;
    if (entry->is_save_in_doubt)
        return RV_GIVE_UP_ROW;
    if (rv_step_may_save(rv_entry_step(entry)) && rv_entry_has_sent(entry))
        return is_a_loop(entry, setback) ? RV_GIVE_UP_SYSTEM : heal_write(entry, dialog);
    gboolean is_rows = is_the_rows_fault(entry, error);
    if (is_rows && !follows_a_doubt(entry))
        return RV_GIVE_UP_ROW;
    RvRemedy otherwise = is_rows ? RV_GIVE_UP_ROW : RV_GIVE_UP_SYSTEM;
    /* A second login would lock the account. Input that is not seen to be consumed may be queued.
     */
    if (!entry->is_journaled || (rv_robot_lacks_answer(robot) && !may_repeat_blindly(entry)))
        return rv_robot_lacks_answer(robot) ? RV_GIVE_UP_SYSTEM : otherwise;
    if ((dialog == RV_DIALOG_DISMISSED && follows_typing(entry)) || entry->has_strayed)
        return start_again_or(entry, otherwise);
    /* A dialog or a freeze may only have hidden what the input did. */
    gboolean was_hidden = dialog != RV_NO_DIALOG ||
                          (rv_entry_step(entry)->action == RV_ACTION_TYPE && robot->is_shaken);
    entry->picks_up = was_hidden && rv_entry_has_sent(entry) && !entry->sending.was_picked_up;
    if (entry->picks_up)
        return RV_GO_ON;
    if (!robot->is_shaken && dialog == RV_NO_DIALOG && !is_rows)
        robot->futile_step = robot->step;
    if (may_have_strayed(entry, error))
        return start_again_or(entry, otherwise);
    if (!is_a_loop(entry, setback) && rv_entry_is_undisturbed(entry, robot->state) &&
        find_way_on(entry))
        return RV_GO_ON;
    return is_rows ? otherwise : start_again_or(entry, otherwise);
}

static RvRemedy go_on_after(RvEntry *entry, RvPauseEnd end, GError **error)
{
    g_clear_error(error);
    if (end == RV_WORKED_ON && (entry->index > 0 || entry->sending.before || entry->has_saved)) {
        g_set_error_literal(error, RV_ERROR, RV_ERROR_UNCONFIRMED,
                            "The application's window changed while a person had control.");
        entry->has_written = entry->has_saved = TRUE;
        return RV_GIVE_UP_ROW;
    }
    if (entry->has_strayed || entry->is_save_in_doubt) {
        g_set_error_literal(error, RV_ERROR, RV_ERROR_UNCONFIRMED,
                            "The run was paused while the row went wrong.");
        return start_again_or(entry, RV_GIVE_UP_ROW);
    }
    entry->robot->is_unfocused |= end != RV_LEFT_ALONE;
    entry->picks_up = rv_entry_has_sent(entry);
    const GError *fault = entry->robot->fault;
    return fault && fault->code != RV_ERROR_PAUSED ? RV_GIVE_UP_SYSTEM : RV_GO_ON;
}

/* The keyboard lacks one of the row's characters, and the next row may do without it. */
static RvRemedy give_up_keys(RvRobot *robot, GError **error)
{
    g_clear_error(error);
    g_propagate_error(error, g_steal_pointer(&robot->fault));
    rv_robot_take_as_answered(robot);
    return RV_GIVE_UP_ROW;
}

RvRemedy rv_entry_heal(RvEntry *entry, GError **error)
{
    RvRobot *robot = entry->robot;
    /* Not in a cell, which the next row's first click would save as it is. */
    if (g_error_matches(robot->fault, RV_ERROR, RV_ERROR_BAD_INPUT) &&
        !(rv_entry_step(entry)->action == RV_ACTION_TYPE &&
          rv_workflow_types_in_a_cell(entry->workflow, entry->index)))
        return give_up_keys(robot, error);
    if (entry->sending.before && !rv_entry_has_sent(entry) &&
        g_error_matches(robot->fault, RV_ERROR, RV_ERROR_PAUSED))
        rv_entry_retract(entry);
    if (entry->is_given_up)
        return RV_GIVE_UP_ROW;
    RvRemedy remedy = robot->fault ? RV_GIVE_UP_SYSTEM : choose_remedy(entry, *error);
    RvPauseEnd end = rv_robot_sit_out(robot);
    if (rv_robot_is_rerouted(robot) && end == RV_NOT_PAUSED)
        return entry->has_written ? RV_GIVE_UP_SYSTEM : start_again_or(entry, RV_GIVE_UP_SYSTEM);
    if (end != RV_NOT_PAUSED)
        return go_on_after(entry, end, error);
    if (remedy != RV_GO_ON && robot->is_unanswered && !robot->has_answered && !robot->fault) {
        rv_robot_tell(robot, RV_NEWS_GAVE_UP, rv_robot_now(robot) - robot->unanswered_ms);
        g_set_error_literal(
            &robot->fault, RV_ERROR, RV_ERROR_FROZEN,
            "Input has no effect. The connection may be view-only, or the application "
            "may have more rights than the robot.");
    }
    robot->may_be_frozen = remedy != RV_GO_ON && rv_robot_lacks_answer(robot);
    if (remedy == RV_GO_ON) {
        g_clear_error(error);
        robot->is_shaken = FALSE;
        entry->patience_ms = RV_SHORT_PATIENCE;
    }
    return remedy;
}
