/* scrolling.c: turns the wheel, as a demonstration did or to bring a target into view. */
#include "run/search.h"

enum {
    MOST_BLANK_TURNS = 5, /* with a whole view of empty lines: a sheet goes on for ever */
    FARTHEST_DODGE = 6,   /* in text heights, from a field that has come under the pointer */
};

/* A scroll bar that fades in is a change too, so it is the text that must have moved. */
static gboolean has_scrolled(RvScreenState *state, gpointer before)
{
    enum { MOVED_MARKS = 2 };
    int moved = 0;
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++)
        moved += mark->box.width > mark->box.height && rv_changes_touch(before, state, mark->box);
    return moved >= MOVED_MARKS;
}

/* For a turn that did not move the view. */
static gboolean has_turned_a_value(const RvRobot *robot, RvScreenState *before)
{
    const RvMark *mark = rv_mark_under(before, robot->pointer);
    return mark && !rv_place_has_stayed(&(RvPlace){ .box = mark->box }, before, robot->state);
}

/* As a form scrolls, its fields pass under the pointer. */
static gboolean dodge_fields(RvRobot *robot)
{
    int unit = rv_state_text_height(robot->state);
    for (int tries = 0; tries <= 4 * FARTHEST_DODGE; tries++) {
        int aside = (tries + 1) / 2 * (tries % 2 ? unit : -unit) / 2;
        RvFramePoint point = { robot->pointer.x, robot->pointer.y + aside };
        if (rv_box_contains(rv_frame_bounds(rv_state_get_frame(robot->state)), point) &&
            rv_is_bare_ground(robot->state, point)) {
            rv_robot_move(robot, point);
            return TRUE;
        }
    }
    return FALSE;
}

static RvTurning turn_wheel(RvEntry *entry, int notches_x, int notches_y)
{
    RvRobot *robot = entry->robot;
    g_autoptr(RvScreenState) before = rv_state_ref(robot->state);
    rv_robot_scroll(robot, notches_x, notches_y);
    if (rv_robot_await_answer(robot, has_scrolled, before, RV_STILL)) {
        if (robot->was_in_sight && !rv_entry_sees_task(entry, robot->state) &&
            rv_changes_slide(before, robot->state))
            robot->was_in_sight = FALSE;
        return RV_TURNED_THE_VIEW;
    }
    entry->has_strayed |= has_turned_a_value(robot, before);
    return entry->has_strayed ? RV_TURNED_A_VALUE : RV_TURNED_NOTHING;
}

static gboolean moves_text_under_pointer(const RvRobot *robot, RvScreenState *before)
{
    int unit = rv_state_text_height(robot->state);
    RvBox column = { robot->pointer.x - unit, 0, 2 * unit, 1 };
    for (const RvMark *mark = rv_state_get_marks(robot->state); rv_mark_exists(mark); mark++)
        if (rv_box_overlap_x(mark->box, column) > 0 &&
            rv_changes_touch(before, robot->state, mark->box))
            return TRUE;
    return FALSE;
}

/* A list may glow when it can go no further, which repaints its text but moves none. */
static gboolean is_only_repainted(RvScreenState *before, RvScreenState *after)
{
    for (const RvMark *mark = rv_state_get_marks(after); rv_mark_exists(mark); mark++)
        if (!mark->is_icon && mark->box.width > mark->box.height &&
            !rv_state_find_mark(before, mark->box))
            return FALSE;
    return !rv_changes_text(before, after, 0);
}

RvTurning rv_entry_turn_wheel(RvEntry *entry, int notches)
{
    g_autoptr(RvScreenState) before = rv_state_ref(entry->robot->state);
    RvTurning turning = turn_wheel(entry, 0, notches);
    if (turning != RV_TURNED_THE_VIEW)
        return turning;
    rv_entry_follow_scroll(entry, before);
    gboolean is_blank = (notches > 0 && !moves_text_under_pointer(entry->robot, before)) ||
                        is_only_repainted(before, entry->robot->state);
    entry->blank_turns = is_blank ? entry->blank_turns + 1 : 0;
    return entry->blank_turns > MOST_BLANK_TURNS ? RV_TURNED_NOTHING : turning;
}

typedef struct {
    int x, y;              /* notches */
    int first_patience_ms; /* for the target to show after the first turn */
} Turn;

/* Turns the wheel until the target shows or the view stops moving. FALSE if it turned a value. */
static gboolean scan(RvSearch *search, Turn turn)
{
    RvEntry *entry = search->entry;
    RvRobot *robot = entry->robot;
    gboolean was_shown = rv_entry_step(entry)->action == RV_ACTION_SCROLL;
    for (int turns = 0; turns < (search->step ? RV_MOST_TURNS : 1); turns++) {
        if (!rv_entry_is_undisturbed(entry, robot->state) ||
            (!was_shown && rv_entry_step(entry)->target->kind != RV_TARGET_LINE &&
             !dodge_fields(robot)))
            break;
        if (was_shown)
            rv_entry_commit(entry, NULL);
        RvTurning turning =
            was_shown ? turn_wheel(entry, turn.x, turn.y) : rv_entry_turn_wheel(entry, turn.y);
        if (turning != RV_TURNED_THE_VIEW)
            return turning == RV_TURNED_NOTHING;
        if (rv_robot_watch(robot, rv_search_shows, search,
                           turns == 0 && search->step ? turn.first_patience_ms : 0, 0))
            break;
    }
    return TRUE;
}

gboolean rv_entry_scroll(RvEntry *entry, GError **error)
{
    const RvStep *step = rv_entry_step(entry);
    RvSearch area = { entry, step };
    RvSearch next = rv_search_for_next(entry);
    if (rv_search_shows(entry->robot->state, &next)) {
        rv_entry_verify(entry, "The next target showed already.");
        return TRUE;
    }
    if (!rv_search_aim(&area, error))
        return FALSE;
    int x = CLAMP(step->notches_x, -1, 1);
    int y = CLAMP(step->notches_y, -1, 1);
    /* A line may be anywhere in its list, and two notches may pass it by. Anything else should be
     * where the clerk's turn ends, once a smooth scroll has got there. */
    if (next.step && next.step->target->kind == RV_TARGET_LINE)
        scan(&next, (Turn){ x, y });
    else
        scan(&next, (Turn){ step->notches_x, step->notches_y, RV_GRACE });
    if (next.step && !rv_search_shows(entry->robot->state, &next))
        scan(&next, (Turn){ -x, -y });
    if (rv_search_shows(entry->robot->state, &next))
        rv_entry_verify(entry, "The next target came into view.");
    return TRUE;
}

/* A label of the target's own form: one beside it, or else one that the last steps met. */
static gboolean find_form(const RvEntry *entry, RvFramePoint *point)
{
    RvScreenState *state = entry->robot->state;
    const GArray *anchors = rv_entry_step(entry)->target->anchors;
    for (guint i = 0; i < anchors->len; i++)
        if (rv_locate_bare_label(state, g_array_index(anchors, RvAnchor, i).text, point))
            return TRUE;
    for (guint i = entry->index; i-- > 0;) {
        const RvStep *step = rv_workflow_get_step(entry->workflow, i);
        for (guint n = g_strv_length(step->effect.appears); n-- > 0;)
            if (rv_locate_bare_label(state, step->effect.appears[n], point))
                return TRUE;
        if (rv_locate_bare_label(
                state, step->target ? step->target->label.text : step->typing.label, point))
            return TRUE;
    }
    return FALSE;
}

static gboolean may_scroll(const RvEntry *entry)
{
    const RvStep *previous = rv_entry_previous_step(entry);
    guint typing = 0;
    /* The wheel may take the focus, and a cell that loses it keeps what was typed. */
    if (rv_entry_is_editing_a_cell(entry, &typing) ||
        rv_entry_step(entry)->action == RV_ACTION_SCROLL)
        return FALSE;
    if (rv_robot_lacks_answer(entry->robot) && !rv_entry_saw_last_effect(entry))
        return FALSE; /* the picture may be out of date */
    /* A drop-down list that did not open would take the wheel for a choice. */
    return !previous || (previous->action != RV_ACTION_SCROLL &&
                         (rv_entry_saw_last_effect(entry) || !previous->target ||
                          rv_box_is_empty(previous->target->field)));
}

gboolean rv_search_scroll(RvSearch *search, GError **error)
{
    RvEntry *entry = search->entry;
    RvRobot *robot = entry->robot;
    const RvTarget *target = search->step->target;
    RvFramePoint point;
    if (!may_scroll(entry) ||
        !(target->kind == RV_TARGET_LINE ? rv_locate_list(target, robot->state, &point)
                                         : find_form(entry, &point)))
        return TRUE;
    if (!rv_entry_reread(entry, error)) /* while the fields are where they were typed */
        return FALSE;
    rv_robot_move(robot, point);
    rv_robot_settle(robot, RV_STILL);
    for (int notch = 1; notch >= -1 && !rv_search_shows(robot->state, search); notch -= 2) {
        if (!scan(search, (Turn){ .y = notch })) {
            return rv_entry_refuse(
                entry, "The wheel changed a value while the robot looked for its target.", error);
        }
    }
    if (rv_search_shows(robot->state, search))
        rv_robot_note_heal(robot, RV_HEAL_SCROLLED, "The target was out of view.");
    return TRUE;
}
