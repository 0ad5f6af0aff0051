#include "run/search.h"

#include <stdlib.h>

/* For a hover to be drawn, and so not be taken for the click's effect. */
enum { HOVER_STILL_MS = 60 };

RvSearch rv_search_for_next(RvEntry *entry)
{
    const RvStep *next = rv_entry_next_step(entry);
    return (RvSearch){ entry,
                       next && next->target && next->action != RV_ACTION_SCROLL ? next : NULL };
}

/* Its anchors alone then speak for the place. */
static RvTarget renamed(const RvSearch *search)
{
    RvTarget target = *search->step->target;
    if (*search->caption) {
        target.own.text = (char *)search->caption;
        target.picture = NULL;
        target.is_alone = FALSE;
    }
    return target;
}

/* Each theme draws its own arrow on a drop-down list. The list that then opens is the proof. */
static gboolean find_redrawn_arrow(RvSearch *search, RvScreenState *state)
{
    const RvStep *step = search->step;
    const RvStep *next =
        step == rv_entry_step(search->entry) ? rv_entry_next_step(search->entry) : NULL;
    return next && next->target && next->target->drops_down && !step->possible_write &&
           rv_locate_by_anchors(step->target, state, &search->place);
}

static gboolean look_for(RvSearch *search, RvScreenState *state, GError **error)
{
    const RvEntry *entry = search->entry;
    search->signature = rv_signatures_match(rv_tracks_get_signatures(entry->tracks, search->step),
                                            rv_state_get_frame(state));
    if (search->signature)
        search->place = search->signature->place;
    if (!search->signature && search->model &&
        rv_signature_shows(&search->thought, rv_state_get_frame(state))) {
        search->place = search->thought.place;
        return TRUE;
    }
    RvTarget target = renamed(search);
    g_autoptr(GError) miss = NULL;
    if (search->signature ||
        rv_locate_outside(entry->fields, &target, state, entry->values, &search->place, &miss) ||
        find_redrawn_arrow(search, state))
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&miss));
    return FALSE;
}

gboolean rv_search_shows(RvScreenState *state, gpointer data)
{
    RvSearch *search = data;
    return search->step && look_for(search, state, NULL);
}

gboolean rv_search_is_ready(RvScreenState *state, gpointer data)
{
    RvSearch *search = data;
    return rv_search_shows(state, data) && !search->place.disabled &&
           rv_entry_is_undisturbed(search->entry, state) &&
           rv_entry_shows_owed_record(search->entry, state);
}

static gboolean explain(RvSearch *search, GError **error)
{
    RvScreenState *state = search->entry->robot->state;
    if (!rv_entry_is_undisturbed(search->entry, state))
        return rv_entry_refuse_disturbance(search->entry, error);
    if (!look_for(search, state, error))
        return FALSE;
    if (!rv_entry_shows_owed_record(search->entry, state))
        return rv_entry_refuse(search->entry, "Another record came up than this row's.", error);
    g_autofree char *name = rv_target_describe(search->step->target);
    g_set_error(error, RV_ERROR, RV_ERROR_NOT_FOUND,
                search->place.disabled ? "The application keeps %s greyed out."
                                       : "The screen keeps moving around %s.",
                name);
    return FALSE;
}

gboolean rv_search_is_absent(RvSearch *search)
{
    RvRobot *robot = search->entry->robot;
    g_autoptr(GError) miss = NULL;
    return !robot->fault && !look_for(search, robot->state, &miss) &&
           miss->code == RV_ERROR_NOT_FOUND;
}

static gboolean think_or_explain(RvSearch *search, GError **error)
{
    g_autofree char *story = NULL;
    if (rv_search_think(search, &story))
        return TRUE;
    g_autoptr(GError) miss = NULL;
    explain(search, &miss);
    g_set_error(error, RV_ERROR, miss->code, "%s%s%s", miss->message, story ? " " : "",
                story ? story : "");
    return FALSE;
}

/* Its list has just come, whole, so waiting will not bring it into view. */
static gboolean is_down_the_list(RvSearch *search)
{
    RvEntry *entry = search->entry;
    const RvTarget *target = search->step->target;
    RvFramePoint point;
    return target->kind == RV_TARGET_LINE && rv_entry_saw_last_effect(entry) &&
           !rv_robot_watch(entry->robot, rv_search_is_ready, search, RV_STILL, 0) &&
           rv_search_is_absent(search) && rv_entry_is_undisturbed(entry, entry->robot->state) &&
           rv_locate_list(target, entry->robot->state, &point);
}

static gboolean await_target(RvSearch *search, GError **error)
{
    RvEntry *entry = search->entry;
    RvRobot *robot = entry->robot;
    g_autoptr(RvScreenState) scanned = NULL;
    if (is_down_the_list(search)) {
        if (!rv_search_scroll(search, error))
            return FALSE;
        scanned = rv_state_ref(robot->state);
    }
    /* A menu that a hover opened would close, if the pointer left. */
    const RvStep *previous = rv_entry_previous_step(entry);
    gboolean may_move = !previous || previous->action != RV_ACTION_HOVER;
    if ((may_move ? rv_robot_wait_settled : rv_robot_watch)(robot, rv_search_is_ready, search,
                                                            RV_GRACE, 0))
        return TRUE;
    /* What led here may have been undone by what shook the screen: that is for the heals. */
    rv_entry_note_passed_dialog(entry);
    if (robot->is_shaken || entry->intruder->state)
        return explain(search, error);
    gint64 deadline = rv_robot_now(robot) + entry->patience_ms - RV_GRACE;
    if (may_move) {
        /* The last click's tooltip may be in the way. */
        RvBox screen = rv_frame_bounds(rv_state_get_frame(robot->state));
        rv_robot_move(robot, (RvFramePoint){ screen.width - 2, screen.height / 2 });
        /* Input whose effect was not seen may be queued, and the wheel would land on what it opens.
         */
        if (!rv_entry_saw_last_effect(entry))
            rv_robot_wait(robot, rv_search_shows, search, RV_SHORT_PATIENCE);
        rv_robot_settle(robot, RV_STILL);
        if (rv_search_is_absent(search) && rv_search_find_equivalent(search))
            return TRUE;
        if (rv_search_is_absent(search) &&
            (!scanned || rv_changes_text(scanned, robot->state, 0)) &&
            !rv_search_scroll(search, error))
            return FALSE;
    }
    return rv_robot_wait_settled(robot, rv_search_is_ready, search,
                                 (int)MAX(RV_GRACE, deadline - rv_robot_now(robot)), RV_STILL) ||
           (rv_search_is_absent(search) && rv_search_find_equivalent(search)) ||
           think_or_explain(search, error);
}

static void note_finding(const RvSearch *search)
{
    RvScreenState *state = search->entry->robot->state;
    const RvTarget *target = search->step->target;
    RvFootprint *footprint = rv_entry_footprint(search->entry);
    g_free(footprint->report.evidence);
    footprint->report.verified = FALSE;
    if (search->signature) {
        footprint->report.tier = RV_TIER_FAST;
        footprint->report.evidence =
            g_strdup_printf("Found with %d nearby labels, pixel for pixel as on an earlier row.",
                            search->signature->count - 1);
        footprint->signature = *search->signature;
        return;
    }
    footprint->report.tier = search->model ? RV_TIER_THINK : RV_TIER_SMART;
    footprint->report.evidence =
        search->model
            ? g_strdup_printf("Proposed by %s, where its nearby labels put it.", search->model)
            : rv_locate_evidence(target, state, &search->place);
    if (!rv_signature_take(target, state, &search->place, &footprint->signature))
        footprint->signature.count = 0;
}

gboolean rv_search_find(RvSearch *search, GError **error)
{
    if (!await_target(search, error))
        return FALSE;
    note_finding(search);
    rv_entry_show_step(search->entry, search->place.box);
    return TRUE;
}

/* Whether the pointer is still on the target that was found in `calm`. */
static gboolean is_still_there(const RvSearch *found, RvScreenState *calm)
{
    RvScreenState *state = found->entry->robot->state;
    RvSearch again = *found;
    if (state == calm)
        return TRUE;
    if (rv_search_shows(state, &again))
        return rv_box_meets(again.place.box, found->place.box) &&
               abs(again.place.point.y - found->place.point.y) <=
                   found->step->target->text_height / 2 &&
               rv_entry_is_undisturbed(found->entry, state);
    /* A highlight may make it unreadable, but leaves its shape. Look-alike lines share theirs. */
    return found->step->target->kind == RV_TARGET_CONTROL &&
           rv_place_has_stayed(&found->place, calm, state) &&
           rv_locate_surroundings(found->step->target, state) &&
           rv_entry_is_undisturbed(found->entry, state);
}

/* For a button that never lights up, the answer to the step before is as fresh as a probe's. */
static gboolean has_just_answered(const RvSearch *search)
{
    enum { FRESH_MS = 2 * RV_GLANCE }; /* room for the stillness that ended that step */
    const RvRobot *robot = search->entry->robot;
    return g_ptr_array_find(robot->pulse.unlit, search->step, NULL) &&
           !rv_robot_lacks_answer(robot) && rv_robot_now(robot) - robot->answered_ms <= FRESH_MS;
}

/* A write that goes to a frozen or deaf screen leaves its row uncertain, so its control must first
 * light up, or the screen answer elsewhere. Returns whether the pointer is still in place. */
static gboolean is_heard(RvSearch *search, RvScreenState *calm, gboolean *is_proved)
{
    RvRobot *robot = search->entry->robot;
    if (*is_proved || !rv_step_may_save(search->step) || robot->pulse.lively->len == 0 ||
        has_just_answered(search) ||
        rv_pulse_await_hover(robot, calm, search->place.box, RV_GLANCE))
        return TRUE;
    rv_robot_await_life(robot);
    if (!robot->fault && !robot->is_shaken &&
        !g_ptr_array_find(robot->pulse.unlit, search->step, NULL))
        g_ptr_array_add(robot->pulse.unlit, (gpointer)search->step);
    *is_proved = TRUE;
    return FALSE;
}

gboolean rv_search_aim(RvSearch *search, GError **error)
{
    RvRobot *robot = search->entry->robot;
    gboolean is_proved = FALSE;
    for (int aims = 0; aims < RV_MOST_AIMS; aims++) {
        if (!rv_search_find(search, error))
            return FALSE;
        g_autoptr(RvScreenState) calm = rv_state_ref(robot->state);
        rv_robot_move(robot, search->place.point);
        rv_robot_part_clicks(robot);
        if (!is_heard(search, calm, &is_proved))
            continue;
        rv_robot_settle(robot, HOVER_STILL_MS);
        if (search->step->target->kind == RV_TARGET_CONTROL &&
            rv_pulse_await_hover(robot, calm, search->place.box, 0))
            g_ptr_array_remove(robot->pulse.unlit, (gpointer)search->step);
        if (is_still_there(search, calm))
            return TRUE;
    }
    return explain(search, error);
}
