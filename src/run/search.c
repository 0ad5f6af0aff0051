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

static gboolean look_for(RvSearch *search, RvScreenState *state, GError **error)
{
    const RvEntry *entry = search->entry;
    search->signature = rv_signatures_match(rv_tracks_get_signatures(entry->tracks, search->step),
                                            rv_state_get_frame(state));
    if (search->signature)
        search->place = search->signature->place;
    return search->signature || rv_locate_outside(entry->fields, search->step->target, state,
                                                  entry->values, &search->place, error);
}

gboolean rv_search_shows(RvScreenState *state, gpointer data)
{
    RvSearch *search = data;
    return search->step && look_for(search, state, NULL);
}

static gboolean is_ready(RvScreenState *state, gpointer data)
{
    RvSearch *search = data;
    return rv_search_shows(state, data) && !search->place.disabled &&
           rv_entry_is_undisturbed(search->entry, state);
}

static gboolean explain(RvSearch *search, GError **error)
{
    RvScreenState *state = search->entry->robot->state;
    if (!rv_entry_is_undisturbed(search->entry, state))
        return rv_entry_refuse_message(error);
    if (!look_for(search, state, error))
        return FALSE;
    g_autofree char *name = rv_target_describe(search->step->target);
    g_set_error(error, RV_ERROR, RV_ERROR_NOT_FOUND,
                search->place.disabled ? "The application keeps %s greyed out."
                                       : "The screen keeps moving around %s.",
                name);
    return FALSE;
}

static gboolean await_target(RvSearch *search, GError **error)
{
    RvEntry *entry = search->entry;
    RvRobot *robot = entry->robot;
    if (rv_robot_wait(robot, is_ready, search, RV_GRACE))
        return TRUE;
    gint64 deadline = rv_robot_now(robot) + entry->patience_ms - RV_GRACE;
    /* The last click's tooltip may be in the way. A menu that a hover opened would close. */
    const RvStep *previous = rv_workflow_get_step(entry->workflow, entry->index - 1);
    if (!previous || previous->action != RV_ACTION_HOVER) {
        RvBox screen = rv_frame_bounds(rv_state_get_frame(robot->state));
        rv_robot_move(robot, (RvFramePoint){ screen.width - 2, screen.height / 2 });
        /* Input whose effect was not seen may be queued, and the wheel would land on what it opens.
         */
        if (!rv_entry_saw_last_effect(entry))
            rv_robot_wait(robot, rv_search_shows, search, RV_SHORT_PATIENCE);
        rv_robot_settle(robot, RV_STILL);
        g_autoptr(GError) miss = NULL;
        if (!robot->fault && !look_for(search, robot->state, &miss) &&
            miss->code == RV_ERROR_NOT_FOUND && !rv_search_scroll(search, error))
            return FALSE;
    }
    return rv_robot_wait_settled(robot, is_ready, search,
                                 (int)MAX(0, deadline - rv_robot_now(robot)), RV_STILL) ||
           explain(search, error);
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
    footprint->report.tier = RV_TIER_SMART;
    footprint->report.evidence = rv_locate_evidence(target, state, &search->place);
    if (!rv_signature_take(target, state, &search->place, &footprint->signature))
        footprint->signature.count = 0;
}

gboolean rv_search_find(RvSearch *search, GError **error)
{
    if (!await_target(search, error))
        return FALSE;
    note_finding(search);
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

gboolean rv_search_aim(RvSearch *search, GError **error)
{
    RvRobot *robot = search->entry->robot;
    for (int aims = 0; aims < RV_MOST_AIMS; aims++) {
        if (!rv_search_find(search, error))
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
