/* ticking.c: the step that leaves a checkbox in a state, whichever it finds it in. */
#include "run/search.h"

typedef struct {
    RvSearch search;
    RvToggle toggle;
    gboolean wanted;
} Checkbox;

/* A box with no label of its own is placed by a distance, which another font changes. */
static gboolean find_box(Checkbox *checkbox, RvScreenState *state)
{
    enum { DRIFT = 3 }; /* in text heights: less than from one column of boxes to the next */
    RvFramePoint point = checkbox->search.place.point;
    return rv_toggle_at(state, point, &checkbox->toggle) ||
           (!checkbox->search.step->target->picture &&
            rv_checkbox_near(state, point, DRIFT * rv_state_text_height(state), &checkbox->toggle));
}

static gboolean is_seen(RvScreenState *state, gpointer data)
{
    Checkbox *checkbox = data;
    return rv_search_shows(state, &checkbox->search) && find_box(checkbox, state) &&
           rv_entry_is_undisturbed(checkbox->search.entry, state);
}

static gboolean is_as_wanted(RvScreenState *state, gpointer data)
{
    const Checkbox *checkbox = data;
    return is_seen(state, data) && checkbox->toggle.checked == checkbox->wanted;
}

static gboolean refuse(const Checkbox *checkbox, const char *cause, GError **error)
{
    return rv_entry_refuse(checkbox->search.entry, cause, error);
}

static gboolean flip(Checkbox *checkbox, GError **error)
{
    RvEntry *entry = checkbox->search.entry;
    RvRobot *robot = entry->robot;
    checkbox->wanted = !checkbox->toggle.checked;
    /* On the box itself: not every application takes a click on the label. */
    rv_robot_move(robot, rv_box_centre(checkbox->toggle.box));
    rv_robot_part_clicks(robot);
    rv_robot_settle(robot, RV_STILL);
    if (!is_seen(robot->state, checkbox) || checkbox->toggle.checked == checkbox->wanted ||
        !rv_box_contains(checkbox->toggle.box, robot->pointer))
        return refuse(checkbox, "The checkbox changed as the pointer came to it.", error);
    if (!rv_entry_reread(entry, error))
        return FALSE;
    rv_entry_commit(entry, &checkbox->search.place);
    rv_robot_click(robot, rv_entry_step(entry));
    /* A window that the tick opens may hide it; the step's effect is then the proof. */
    const RvEffect *effect = &rv_entry_step(entry)->effect;
    gboolean may_be_hidden = effect->appears[0] != NULL;
    return rv_robot_wait_settled(robot, is_as_wanted, checkbox,
                                 may_be_hidden ? RV_GRACE : RV_PATIENCE, RV_STILL) ||
           (may_be_hidden && !is_seen(robot->state, checkbox)) ||
           refuse(checkbox, "The checkbox did not take the click.", error);
}

/* Keys go on from where the click left the focus. A press that is let go elsewhere takes the focus
 * and is no click. */
static gboolean give_focus(Checkbox *checkbox, GError **error)
{
    enum { CLEAR_OF_IT = 3 }; /* in its heights */
    RvRobot *robot = checkbox->search.entry->robot;
    RvFramePoint centre = rv_box_centre(checkbox->toggle.box);
    checkbox->wanted = checkbox->toggle.checked;
    rv_robot_move(robot, centre);
    rv_robot_part_clicks(robot);
    rv_robot_drag(
        robot, RV_BUTTON_LEFT,
        (RvFramePoint){ centre.x, MAX(0, centre.y - CLEAR_OF_IT * checkbox->toggle.box.height) });
    robot->is_unfocused = FALSE;
    rv_robot_settle(robot, RV_STILL);
    return is_as_wanted(robot->state, checkbox) ||
           refuse(checkbox, "The checkbox changed as it took the focus.", error);
}

gboolean rv_entry_tick(RvEntry *entry, GError **error)
{
    const RvStep *step = rv_entry_step(entry);
    const RvStep *next = rv_entry_next_step(entry);
    Checkbox checkbox = { { entry, step } };
    if (!rv_search_find(&checkbox.search, error))
        return FALSE;
    if (!rv_robot_wait_settled(entry->robot, is_seen, &checkbox, RV_GRACE, RV_STILL))
        return refuse(&checkbox, "Whether the box is ticked cannot be seen.", error);
    if (step->target->kind == RV_TARGET_LINE)
        rv_line_add_keys(step->target, entry->robot->state, entry->values, &checkbox.search.place,
                         entry->chosen);
    if (checkbox.toggle.checked == (step->ticking == RV_TICKING_ON)) {
        if (next && !next->target && !give_focus(&checkbox, error))
            return FALSE;
        rv_entry_verify(entry, "The box was in that state already.");
        return TRUE;
    }
    return flip(&checkbox, error) && rv_entry_await_effect(entry, error);
}
