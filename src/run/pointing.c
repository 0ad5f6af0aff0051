/* pointing.c: the steps that find a target and use the pointer on it. */
#include "run/entry.h"

#include <stdlib.h>

enum {
    HOVER_STILL_MS = 60, /* for a hover to be drawn, and so not be taken for the click's effect */
    MOST_AIMS = 5,       /* at a target that keeps moving */
    MOST_SCROLLS = 200,
    NOTCHES_IN_A_PAGE = 2, /* no list moves by more than it shows for so few */
};

typedef struct {
    RvEntry *entry;
    const RvTarget *target;
    RvPlace place;
} Search;

static gboolean locate(Search *search, RvScreenState *state, GError **error)
{
    const RvEntry *entry = search->entry;
    return rv_locate_outside(entry->fields, search->target, state, entry->values, &search->place,
                             error);
}

static gboolean shows(RvScreenState *state, gpointer data)
{
    Search *search = data;
    return search->target && locate(search, state, NULL);
}

static gboolean is_ready(RvScreenState *state, gpointer data)
{
    Search *search = data;
    return shows(state, data) && !search->place.disabled &&
           rv_entry_is_undisturbed(search->entry, state);
}

static gboolean explain(Search *search, GError **error)
{
    RvScreenState *state = search->entry->robot->state;
    if (!rv_entry_is_undisturbed(search->entry, state))
        return rv_entry_refuse_message(error);
    if (!locate(search, state, error))
        return FALSE;
    g_autofree char *name = rv_target_describe(search->target);
    g_set_error(error, RV_ERROR, RV_ERROR_NOT_FOUND,
                search->place.disabled ? "The application keeps %s greyed out."
                                       : "The screen keeps moving around %s.",
                name);
    return FALSE;
}

static gboolean find(Search *search, GError **error)
{
    RvEntry *entry = search->entry;
    RvRobot *robot = entry->robot;
    if (rv_robot_wait(robot, is_ready, search, RV_GRACE))
        return TRUE;
    /* The last click's tooltip may be in the way. A menu that a hover opened would close. */
    const RvStep *previous = rv_workflow_get_step(entry->workflow, entry->index - 1);
    if (!previous || previous->action != RV_ACTION_HOVER) {
        RvBox screen = rv_frame_bounds(rv_state_get_frame(robot->state));
        rv_robot_move(robot, (RvFramePoint){ screen.width - 2, screen.height / 2 });
    }
    return rv_robot_wait_settled(robot, is_ready, search, entry->patience_ms - RV_GRACE,
                                 RV_STILL) ||
           explain(search, error);
}

/* Whether the pointer is still on the target that was found in `calm`. */
static gboolean is_still_there(const Search *found, RvScreenState *calm)
{
    RvScreenState *state = found->entry->robot->state;
    Search again = *found;
    if (state == calm)
        return TRUE;
    if (shows(state, &again))
        return rv_box_meets(again.place.box, found->place.box) &&
               abs(again.place.point.y - found->place.point.y) <= found->target->text_height / 2 &&
               rv_entry_is_undisturbed(found->entry, state);
    /* A highlight may make it unreadable, but leaves its shape. Look-alike lines share theirs. */
    return found->target->kind == RV_TARGET_CONTROL &&
           rv_place_has_stayed(&found->place, calm, state) &&
           rv_locate_surroundings(found->target, state) &&
           rv_entry_is_undisturbed(found->entry, state);
}

/* Finds the target, moves there, and looks again: a window may have come up meanwhile. */
static gboolean aim(Search *search, GError **error)
{
    RvRobot *robot = search->entry->robot;
    for (int aims = 0; aims < MOST_AIMS; aims++) {
        if (!find(search, error))
            return FALSE;
        g_autoptr(RvScreenState) calm = rv_state_ref(robot->state);
        rv_robot_move(robot, search->place.point);
        rv_robot_part_clicks(robot);
        rv_robot_settle(robot, HOVER_STILL_MS);
        if (is_still_there(search, calm))
            return TRUE;
    }
    return explain(search, error);
}

static gboolean click_once(RvEntry *entry, Search *search, GError **error)
{
    const RvStep *step = rv_entry_step(entry);
    RvRobot *robot = entry->robot;
    Search destination = { entry, step->destination };
    if (!aim(search, error) || !rv_entry_reread(entry, error) ||
        (step->destination && !locate(&destination, robot->state, error)))
        return FALSE;
    if (step->target->kind == RV_TARGET_LINE)
        rv_line_add_keys(step->target, robot->state, entry->values, &search->place, entry->chosen);
    else if (!rv_box_is_empty(step->target->field))
        g_array_append_val(entry->fields, search->place.box);

    g_autoptr(RvScreenState) before = rv_state_ref(robot->state);
    rv_entry_commit(entry);
    if (step->destination)
        rv_robot_drag(robot, step->button, destination.place.point);
    else
        rv_robot_click(robot, step);
    return rv_entry_await_effect(entry, before, &search->place, error);
}

/* An application that stalled in mid-scroll takes the click only after the form has moved on. */
static gboolean has_slipped_away(const Search *clicked)
{
    const RvStep *step = rv_entry_step(clicked->entry);
    Search again = *clicked;
    return !step->possible_write && step->target->kind == RV_TARGET_SPOT &&
           step->target->label.text && shows(clicked->entry->robot->state, &again) &&
           abs(again.place.point.y - clicked->place.point.y) > step->target->text_height / 2;
}

gboolean rv_entry_click(RvEntry *entry, GError **error)
{
    Search search = { entry, rv_entry_step(entry)->target };
    for (int clicks = 1;; clicks++) {
        if (!click_once(entry, &search, error))
            return FALSE;
        if (clicks == MOST_AIMS || !has_slipped_away(&search))
            return TRUE;
    }
}

static Search search_for_next(RvEntry *entry)
{
    const RvStep *next = rv_entry_next_step(entry);
    return (Search){ entry, next && next->action != RV_ACTION_SCROLL ? next->target : NULL };
}

/* A scroll bar that fades in is a change too, so it is the text that must have moved. */
static gboolean has_scrolled(RvScreenState *state, gpointer before)
{
    enum { MOVED_MARKS = 2 };
    int moved = 0;
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++)
        moved += mark->box.width > mark->box.height && rv_changes_touch(before, state, mark->box);
    return moved >= MOVED_MARKS;
}

/* Turns the wheel until the target shows or the view stops moving. */
static void scan(Search *next, int notches_x, int notches_y, int first_patience_ms)
{
    RvRobot *robot = next->entry->robot;
    for (int turns = 0; turns < (next->target ? MOST_SCROLLS : 1); turns++) {
        g_autoptr(RvScreenState) before = rv_state_ref(robot->state);
        rv_entry_commit(next->entry);
        rv_robot_scroll(robot, notches_x, notches_y);
        if (!rv_robot_wait_settled(robot, has_scrolled, before, RV_GRACE, RV_STILL) ||
            rv_robot_wait(robot, shows, next, turns == 0 && next->target ? first_patience_ms : 0))
            return;
    }
}

gboolean rv_entry_scroll(RvEntry *entry, GError **error)
{
    const RvStep *step = rv_entry_step(entry);
    Search area = { entry, step->target };
    Search next = search_for_next(entry);
    if (shows(entry->robot->state, &next))
        return TRUE;
    if (!aim(&area, error))
        return FALSE;
    int x = CLAMP(step->notches_x, -NOTCHES_IN_A_PAGE, NOTCHES_IN_A_PAGE);
    int y = CLAMP(step->notches_y, -NOTCHES_IN_A_PAGE, NOTCHES_IN_A_PAGE);
    /* A line may be anywhere in its list. Anything else should be where the clerk's turn ends, once
     * a smooth scroll has got there. */
    if (next.target && next.target->kind == RV_TARGET_LINE)
        scan(&next, x, y, 0);
    else
        scan(&next, step->notches_x, step->notches_y, RV_GRACE);
    if (next.target && !shows(entry->robot->state, &next))
        scan(&next, -x, -y, 0);
    return TRUE;
}

gboolean rv_entry_hover(RvEntry *entry, GError **error)
{
    Search search = { entry, rv_entry_step(entry)->target };
    Search next = search_for_next(entry);
    if (shows(entry->robot->state, &next))
        return TRUE;
    if (!find(&search, error))
        return FALSE;
    rv_entry_commit(entry);
    rv_robot_move(entry->robot, search.place.point);
    return TRUE;
}

static gboolean either_shows(RvScreenState *state, gpointer searches)
{
    return shows(state, searches) || shows(state, (Search *)searches + 1);
}

gboolean rv_entry_is_called_for(RvEntry *entry)
{
    Search searches[] = { { entry, rv_entry_step(entry)->target }, search_for_next(entry) };
    return rv_robot_wait_settled(entry->robot, either_shows, searches, RV_PATIENCE, RV_STILL) &&
           !shows(entry->robot->state, &searches[1]);
}
