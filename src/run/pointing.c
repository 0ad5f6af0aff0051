/* pointing.c: the steps that find a target and use the pointer on it. */
#include "run/search.h"

#include <stdlib.h>

static gboolean click_once(RvEntry *entry, RvSearch *search, GError **error)
{
    const RvStep *step = rv_entry_step(entry);
    RvRobot *robot = entry->robot;
    RvPlace destination = { 0 };
    if (!rv_search_aim(search, error) || !rv_entry_reread(entry, error) ||
        (step->destination && !rv_locate_outside(entry->fields, step->destination, robot->state,
                                                 entry->values, &destination, error)))
        return FALSE;
    if (step->target->kind == RV_TARGET_LINE)
        rv_line_add_keys(step->target, robot->state, entry->values, &search->place, entry->chosen);
    else if (!rv_box_is_empty(step->target->field))
        g_array_append_val(entry->fields, search->place.box);

    g_autoptr(RvScreenState) before = rv_state_ref(robot->state);
    rv_entry_commit(entry);
    if (step->destination)
        rv_robot_drag(robot, step->button, destination.point);
    else
        rv_robot_click(robot, step);
    return rv_entry_await_effect(entry, before, &search->place, error);
}

/* An application that stalled in mid-scroll takes the click only after the form has moved on. */
static gboolean has_slipped_away(const RvSearch *clicked)
{
    const RvStep *step = rv_entry_step(clicked->entry);
    RvSearch again = *clicked;
    return !step->possible_write && step->target->kind == RV_TARGET_SPOT &&
           step->target->label.text && rv_search_shows(clicked->entry->robot->state, &again) &&
           abs(again.place.point.y - clicked->place.point.y) > step->target->text_height / 2;
}

gboolean rv_entry_click(RvEntry *entry, GError **error)
{
    RvSearch search = { entry, rv_entry_step(entry) };
    for (int clicks = 1;; clicks++) {
        if (!click_once(entry, &search, error))
            return FALSE;
        if (clicks == RV_MOST_AIMS || !has_slipped_away(&search))
            return TRUE;
    }
}

gboolean rv_entry_hover(RvEntry *entry, GError **error)
{
    RvSearch search = { entry, rv_entry_step(entry) };
    RvSearch next = rv_search_for_next(entry);
    if (rv_search_shows(entry->robot->state, &next)) {
        rv_entry_verify(entry, "The next target showed already.");
        return TRUE;
    }
    if (!rv_search_find(&search, error))
        return FALSE;
    rv_entry_commit(entry);
    rv_robot_move(entry->robot, search.place.point);
    return TRUE;
}

static gboolean either_shows(RvScreenState *state, gpointer searches)
{
    return rv_search_shows(state, searches) || rv_search_shows(state, (RvSearch *)searches + 1);
}

gboolean rv_entry_is_called_for(RvEntry *entry)
{
    RvSearch searches[] = { { entry, rv_entry_step(entry) }, rv_search_for_next(entry) };
    return rv_robot_wait_settled(entry->robot, either_shows, searches, RV_PATIENCE, RV_STILL) &&
           !rv_search_shows(entry->robot->state, &searches[1]);
}
