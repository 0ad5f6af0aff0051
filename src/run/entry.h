/* entry.h: the entering of one row, shared by the files that each take one kind of step. */
#pragma once

#include "run/batch.h"
#include "run/robot.h"
#include "run/tracks.h"

typedef struct {
    RvRobot *robot;
    RvTracks *tracks;
    const RvWorkflow *workflow;
    RvValues *values;
    RvScreenState *start; /* as the row began */
    guint index;          /* of the current step */
    gboolean has_written; /* a possible write was sent */
    int patience_ms;      /* for the next target: longer if the last effect was not seen */
    GArray *typed;        /* RvTypedText, for each step */
    GArray *fields;       /* RvBox: those filled so far */
    GArray *chosen;       /* RvBox: the keys of the lines that were clicked */
    GArray *answers;      /* RvBox: the answer buttons known to belong to the task */
    int answers_due;      /* that the last step may still bring up */
} RvEntry;

static inline const RvStep *rv_entry_step(const RvEntry *entry)
{
    return rv_workflow_get_step(entry->workflow, entry->index);
}

static inline RvFootprint *rv_entry_footprint(const RvEntry *entry)
{
    return rv_tracks_get_footprint(entry->tracks, entry->index);
}

static inline gboolean rv_entry_saw_last_effect(const RvEntry *entry)
{
    return entry->patience_ms == RV_SHORT_PATIENCE;
}

/* entry.c */
typedef struct {
    RvRowStatus status;
    guint step;   /* where it stopped, from 1; or 0 */
    char *reason; /* the caller's to free */
} RvEnding;

RvEnding rv_enter_row(RvRobot *robot, RvTracks *tracks, const RvWorkflow *workflow,
                      RvValues *values);

/* The next step that this row takes for certain, or NULL. */
const RvStep *rv_entry_next_step(const RvEntry *entry);

/* To be called just before the step's input: the journal hears of a possible write. */
void rv_entry_commit(RvEntry *entry);

/* After a turn of the wheel: the buttons that moved with the view are no message. */
void rv_entry_follow_scroll(RvEntry *entry, RvScreenState *before);

/* Adds a sentence to the report's evidence, for a step that is seen to have done its work. */
void rv_entry_verify(RvEntry *entry, const char *sentence);

/* Whether text that an earlier step, at *index, typed into a grid's cell is still being edited. */
gboolean rv_entry_is_editing_a_cell(const RvEntry *entry, guint *index);

/* Whether no message shows that the demonstrations did not have. */
gboolean rv_entry_is_undisturbed(const RvEntry *entry, RvScreenState *state);
gboolean rv_entry_refuse_message(GError **error);

/* Each of the following sets *error when it fails, unless the robot has a fault. */

/* Waits until keys can be sent with no unknown message in the way. */
gboolean rv_entry_await_calm(RvEntry *entry, GError **error);

/* Whether the fields that the step may save still hold what was typed into them. */
gboolean rv_entry_reread(const RvEntry *entry, GError **error);

/* pointing.c */
gboolean rv_entry_click(RvEntry *entry, GError **error); /* or drag */
gboolean rv_entry_hover(RvEntry *entry, GError **error);
/* Whether an optional step's target shows before the next certain step's does. */
gboolean rv_entry_is_called_for(RvEntry *entry);

/* ticking.c */
gboolean rv_entry_tick(RvEntry *entry, GError **error);

/* scrolling.c */
gboolean rv_entry_scroll(RvEntry *entry, GError **error);

/* keyboard.c */
gboolean rv_entry_press_key(RvEntry *entry, GError **error);
gboolean rv_entry_type(RvEntry *entry, GError **error);

/* effect.c: `before` is from just before the input; `place` is NULL for a key. */
gboolean rv_entry_await_effect(RvEntry *entry, RvScreenState *before, const RvPlace *place,
                               GError **error);
