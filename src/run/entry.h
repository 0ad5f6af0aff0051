/* entry.h: the entering of one row, shared by the files that each take one kind of step. */
#pragma once

#include "run/batch.h"
#include "run/home.h"
#include "run/tracks.h"

typedef struct {
    RvRobot *robot;
    RvTracks *tracks;
    const RvWorkflow *workflow;
    GPtrArray *lines;        /* RvValues: the row's, or those of each of its sub-rows */
    RvValues *values;        /* those of the current one */
    json_t *results;         /* what was read out, by name */
    RvScreenState *start;    /* as the row began */
    guint index, line;       /* of the current step, and sub-row */
    gboolean is_taking;      /* the current step, or the last one before it is decided on */
    gboolean is_journaled;   /* not so for a login, which belongs to no row */
    gboolean has_written;    /* a possible write was sent */
    gboolean has_saved;      /* one was seen to have its effect */
    int patience_ms;         /* for the next target: longer if the last effect was not seen */
    GArray *typed;           /* RvTypedText, for each step */
    GArray *fields;          /* RvBox: those filled so far */
    GArray *chosen;          /* RvBox: the keys of the lines that were clicked */
    GArray *answers;         /* RvBox: the answer buttons known to belong to the task */
    int answers_due;         /* that the last step may still bring up */
    const RvStep *unchecked; /* whose record an optional screen kept from being checked; or NULL */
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

/* row.c */
typedef struct {
    char *cause;           /* of the stop; NULL if the row is done */
    guint step;            /* where it stopped, from 1; or 0 */
    gboolean has_written;  /* so a row that stopped is uncertain */
    gboolean is_of_no_row; /* the ending of an opening */
    gboolean is_lost;      /* a called workflow cannot start, for this row or the next */
    json_t *results;
    const RvErrorNode *error; /* that stopped it, or NULL; then its message and its screen */
    char *message;
    RvScreenState *screen;
} RvEnding;

void rv_ending_clear(RvEnding *ending);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RvEnding, rv_ending_clear)

RvEnding rv_enter_row(RvRobot *robot, RvTracks *tracks, const RvWorkflow *workflow,
                      GPtrArray *lines);

/* Backs out to the start screen, or goes through an opening. Sets *cause if that one stops. */
gboolean rv_enter_start(RvRobot *robot, RvHome *home, char **cause);

/* errors.c */
typedef struct {
    GPtrArray *errors;    /* RvErrorNode */
    GPtrArray *left_over; /* those that have shown ever since the row began, as on a status line */
    const RvErrorNode *met;
} RvLookout;

/* In between, the robot has a fault from when one of the workflow's errors comes up. */
void rv_lookout_begin(RvLookout *lookout, const RvWorkflow *workflow, RvRobot *robot);
void rv_lookout_end(RvLookout *lookout, RvRobot *robot);
char *rv_error_read_message(const RvErrorNode *node, RvScreenState *state);

/* course.c */
/* Whether the current step is to be taken, which may need a wait for the screen. */
gboolean rv_entry_decide(RvEntry *entry);
void rv_entry_advance(RvEntry *entry);

/* The next step that this row takes for certain, or NULL. */
const RvStep *rv_entry_next_step(const RvEntry *entry);

/* Whether the optional screen of a step before that one shows. */
gboolean rv_entry_branch_shows(const RvEntry *entry, RvScreenState *state);

/* entry.c */
/* Takes the answer buttons that show for the task's own, and returns how many there are. */
int rv_entry_accept_answers(RvEntry *entry);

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
/* With that cause, unless such a message is the cause. */
gboolean rv_entry_refuse(const RvEntry *entry, const char *cause, GError **error);

/* Each of the following sets *error when it fails, unless the robot has a fault. */

/* Waits until keys can be sent with no unknown message in the way. */
gboolean rv_entry_await_calm(RvEntry *entry, GError **error);

/* Whether the fields that the step may save still hold what was typed into them. */
gboolean rv_entry_reread(const RvEntry *entry, GError **error);

/* pointing.c */
gboolean rv_entry_click(RvEntry *entry, GError **error); /* or drag */
gboolean rv_entry_hover(RvEntry *entry, GError **error);

/* ticking.c */
gboolean rv_entry_tick(RvEntry *entry, GError **error);

/* scrolling.c */
gboolean rv_entry_scroll(RvEntry *entry, GError **error);
typedef enum { RV_TURNED_NOTHING, RV_TURNED_THE_VIEW, RV_TURNED_A_VALUE } RvTurning;
/* Up or down, where the pointer is. */
RvTurning rv_entry_turn_wheel(RvEntry *entry, int notches);

/* reading.c */
gboolean rv_entry_read(RvEntry *entry, GError **error);

/* table.c */
gboolean rv_entry_read_table(RvEntry *entry, GError **error);

/* keyboard.c */
gboolean rv_entry_press_key(RvEntry *entry, GError **error);
gboolean rv_entry_type(RvEntry *entry, GError **error);

/* effect.c */
/* Before a step: whether the row's values show that should by then. */
gboolean rv_entry_check_record(RvEntry *entry, GError **error);
/* `before` is from just before the input; `place` is NULL for a key. */
gboolean rv_entry_await_effect(RvEntry *entry, RvScreenState *before, const RvPlace *place,
                               GError **error);
