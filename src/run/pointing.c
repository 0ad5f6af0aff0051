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

    rv_entry_commit(entry, &search->place);
    if (step->destination)
        rv_robot_drag(robot, step->button, destination.point);
    else
        rv_robot_click(robot, step);
    return rv_entry_await_effect(entry, error);
}

/* An application that stalled in mid-scroll takes the click only after the form has moved on. */
static gboolean has_slipped_away(const RvSearch *clicked)
{
    const RvStep *step = rv_entry_step(clicked->entry);
    RvSearch again = *clicked;
    return !step->possible_write && step->target->kind == RV_TARGET_SPOT &&
           step->target->label.text && rv_search_shows(clicked->entry->robot->state, &again) &&
           abs(again.place.label.y - clicked->place.label.y) > step->target->text_height / 2;
}

/* Suggestions that hang under the field just typed into take the next click, only to close. */
static gboolean has_closed_suggestions(const RvEntry *entry, RvScreenState *before)
{
    enum { FIRST_SUGGESTION = 2 }; /* in text heights, under the field */
    const RvStep *step = rv_entry_step(entry);
    const RvStep *next = rv_entry_next_step(entry);
    if (entry->index == 0 || step->possible_write || step->target->kind != RV_TARGET_SPOT ||
        step->effect.change == RV_CHANGE_TEXT || !next || next->action != RV_ACTION_TYPE)
        return FALSE;
    const RvTypedText *typed = &g_array_index(entry->typed, RvTypedText, entry->index - 1);
    if (!typed->state)
        return FALSE;
    RvBox field = rv_typed_field(typed->state, typed->box);
    RvBox under = { field.x, rv_box_bottom(field), field.width,
                    FIRST_SUGGESTION * rv_state_text_height(before) };
    for (const RvMark *mark = rv_state_get_marks(before); rv_mark_exists(mark); mark++)
        if (rv_box_contains(under, rv_box_centre(mark->box)) && rv_label_of(before, mark) &&
            !rv_place_has_stayed(&(RvPlace){ .box = mark->box }, before, entry->robot->state))
            return TRUE;
    return FALSE;
}

gboolean rv_entry_click(RvEntry *entry, GError **error)
{
    RvSearch search = { entry, rv_entry_step(entry) };
    if (search.step->looks_for_twins && !rv_search_rule_out_twins(&search, error))
        return FALSE;
    for (int clicks = 1;; clicks++) {
        if (!click_once(entry, &search, error))
            return FALSE;
        if (clicks == RV_MOST_AIMS ||
            !(has_slipped_away(&search) || has_closed_suggestions(entry, entry->sending.before)))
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
    rv_entry_commit(entry, NULL);
    rv_robot_move(entry->robot, search.place.point);
    return TRUE;
}
