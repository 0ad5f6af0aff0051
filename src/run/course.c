/* course.c: which steps a row takes: its loop, and its branches. */
#include "run/search.h"

static const RvStep *step_at(const RvEntry *entry, guint index)
{
    return rv_workflow_get_step(entry->workflow, index);
}

void rv_entry_advance(RvEntry *entry)
{
    rv_workflow_advance(entry->workflow, entry->lines->len, &entry->index, &entry->line);
    entry->is_decided = FALSE;
    entry->values = g_ptr_array_index(entry->lines, entry->line);
}

/* Stops at the next certain step or, given a state, at one whose optional screen shows there. */
static const RvStep *look_ahead(const RvEntry *entry, RvScreenState *state)
{
    guint index = entry->index;
    guint line = entry->line;
    gboolean follows = entry->is_taking;
    const RvStep *step = NULL;
    for (rv_workflow_advance(entry->workflow, entry->lines->len, &index, &line);
         (step = step_at(entry, index));
         rv_workflow_advance(entry->workflow, entry->lines->len, &index, &line)) {
        follows &= step->guard.occasion == RV_WITH_PREVIOUS;
        if (rv_step_is_for(step, entry->lines, line) &&
            (follows || !step->guard.occasion || (state && rv_step_screen_shows(step, state))))
            break;
    }
    return step;
}

const RvStep *rv_entry_next_step(const RvEntry *entry)
{
    return look_ahead(entry, NULL);
}

gboolean rv_entry_branch_shows(const RvEntry *entry, RvScreenState *state)
{
    const RvStep *step = look_ahead(entry, state);
    return step && step->guard.occasion == RV_IF_SHOWN;
}

static gboolean either_shows(RvScreenState *state, gpointer searches)
{
    return rv_search_shows(state, searches) || rv_search_shows(state, (RvSearch *)searches + 1);
}

static gboolean is_needed(RvEntry *entry)
{
    RvSearch searches[] = { { entry, rv_entry_step(entry) }, rv_search_for_next(entry) };
    return rv_robot_wait_settled(entry->robot, either_shows, searches, RV_PATIENCE, RV_STILL) &&
           !rv_search_shows(entry->robot->state, &searches[1]);
}

static gboolean way_is_clear(RvScreenState *state, gpointer data)
{
    RvSearch *next = data;
    const RvEntry *entry = next->entry;
    return rv_step_screen_shows(rv_entry_step(entry), state) ||
           rv_entry_branch_shows(entry, state) || !next->step || rv_search_shows(state, next);
}

/* The step before has waited for this screen or for its own effect; a slight effect may come
 * first, and the next target may need scrolling to. */
static gboolean has_come_up(RvEntry *entry)
{
    RvSearch next = rv_search_for_next(entry);
    rv_robot_wait_settled(entry->robot, way_is_clear, &next, entry->patience_ms, RV_STILL);
    return rv_step_screen_shows(rv_entry_step(entry), entry->robot->state);
}

gboolean rv_entry_decide(RvEntry *entry)
{
    if (entry->is_decided)
        return TRUE;
    const RvStep *step = rv_entry_step(entry);
    RvOccasion occasion = step->guard.occasion;
    gboolean took_previous = entry->is_taking;
    entry->is_taking = FALSE; /* as it looks ahead to decide */
    entry->is_taking = rv_step_is_for(step, entry->lines, entry->line) &&
                       (occasion == RV_IF_NEEDED  ? is_needed(entry)
                        : occasion == RV_IF_SHOWN ? has_come_up(entry)
                                                  : occasion == RV_ALWAYS || took_previous);
    if (entry->is_taking && occasion == RV_IF_SHOWN)
        rv_entry_accept_answers(entry);
    entry->is_decided = entry->is_taking && !entry->robot->fault;
    return entry->is_taking;
}
