/* entry.h: the entering of one row, shared by the files that each take one kind of step. */
#pragma once

#include "run/batch.h"
#include "run/home.h"
#include "run/tracks.h"

/* The input of the current step. */
typedef struct {
    RvScreenState *before; /* NULL until it is about to be sent */
    RvPlace place;         /* of a click */
    guint inputs;          /* the robot's count by then */
    gboolean needs_proof;  /* a message that came after it was dismissed */
    gboolean is_recalled;  /* from the journal, so it may never have been sent */
    gboolean was_picked_up;
} RvSending;

/* A step that was taken, and that can be taken again. */
typedef struct {
    guint index, line;
    guint fields, chosen; /* how many there were before it */
    gboolean is_doubtful; /* its input was sent, and its effect not seen */
} RvWaypoint;

/* Where a step failed. */
typedef struct {
    const RvStep *step;
    guint line;
    RvHash screen;
} RvSetback;

/* A message that no demonstration showed. */
typedef struct {
    RvScreenState *state; /* the last that showed it; or NULL */
    gint64 since_ms;
} RvIntruder;

/* Typed with no answer, and given up for lost. It may have gone into another field. */
typedef struct {
    const RvStep *step; /* or NULL */
    guint sightings;    /* of that text, in the picture that did not answer */
} RvLostText;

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
    gboolean is_decided;     /* that it is taken, so a second try does not ask again */
    gboolean is_journaled;   /* not so for a login, which belongs to no row */
    gboolean has_written;    /* a possible write was sent */
    gboolean has_saved;      /* one was seen to have its effect */
    int patience_ms;         /* for the next target: longer if the last effect was not seen */
    GArray *typed;           /* RvTypedText, for each step */
    GArray *fields;          /* RvBox: those filled so far */
    GArray *chosen;          /* RvBox: the keys of the lines that were clicked */
    GArray *answers;         /* RvBox: the answer buttons known to belong to the task */
    int answers_due;         /* that the last step may still bring up */
    const RvStep *unchecked; /* whose record was late, or behind an optional screen; or NULL */
    json_t *callers;         /* for the journal: see progress.c. NULL if no run could resume it */
    RvSending sending;
    RvScreenState *earlier; /* from before the last step's input */
    gboolean picks_up;      /* the current step, whose input was sent before a break */
    gboolean is_one_way;    /* text was typed that cannot be read back and erased */
    gboolean has_repeated_blindly;
    gboolean may_type_twice; /* keys that were given up for lost may only be queued */
    RvLostText lost;
    gboolean is_save_unproved;    /* the last effect was a save's: a refusal may yet follow */
    gboolean is_save_in_doubt;    /* and a message did */
    gboolean has_strayed;         /* the wheel, or keys, have changed another value */
    gboolean is_in_their_hands;   /* a person has acted since the robot last did */
    gboolean is_given_up;         /* by a person or a dry run, so no heal is tried */
    gboolean has_skipped_the_end; /* a person left out a save, or the last step */
    int blank_turns;              /* of the wheel, in a row, that brought nothing into view */
    GArray *trail;                /* RvWaypoint: since the last step that cannot be taken again */
    GArray *setbacks;             /* RvSetback */
    RvIntruder *intruder;
    RvScreenState *dismissed; /* the screen with the last message that was; or NULL */
} RvEntry;

static inline const RvStep *rv_entry_step(const RvEntry *entry)
{
    return rv_workflow_get_step(entry->workflow, entry->index);
}

/* In the workflow, whether or not this row took it; NULL at the first. */
static inline const RvStep *rv_entry_previous_step(const RvEntry *entry)
{
    return rv_workflow_get_step(entry->workflow, entry->index - 1);
}

static inline RvFootprint *rv_entry_footprint(const RvEntry *entry)
{
    return rv_tracks_get_footprint(entry->tracks, entry->index);
}

static inline gboolean rv_entry_saw_last_effect(const RvEntry *entry)
{
    return entry->patience_ms == RV_SHORT_PATIENCE;
}

static inline gboolean rv_entry_has_sent(const RvEntry *entry)
{
    return entry->sending.before && entry->sending.inputs != entry->robot->inputs;
}

/* A tick means a state, so doing it again doubles nothing. */
static inline gboolean rv_step_may_save(const RvStep *step)
{
    return step->possible_write && !step->ticking;
}

/* A key that does twice just what it does once. */
static inline gboolean rv_step_bears_repeating(const RvStep *step)
{
    static const char *const chords[] = { "ctrl+a", "Home", "End", "ctrl+Home", "ctrl+End", NULL };
    return step->chord && !step->possible_write && g_strv_contains(chords, step->chord);
}

/* What it types does not show, or cannot be told from what the field held, so cannot be erased. */
static inline gboolean rv_step_types_blind(const RvStep *step)
{
    const RvTyping *typing = &step->typing;
    return step->action == RV_ACTION_TYPE &&
           (typing->shown == RV_SHOWN_HIDDEN || typing->text.open_start || typing->text.open_end);
}

/* row.c */
typedef struct {
    char *cause;           /* of the stop; NULL if the row is done */
    guint step;            /* where it stopped, from 1; or 0 */
    gboolean has_written;  /* so a row that stopped is uncertain */
    gboolean is_of_no_row; /* the ending of an opening */
    gboolean is_lost;      /* a called workflow cannot start, for this row or the next */
    gboolean is_system;    /* the fault is not the row's, so it may stop the next too */
    gboolean may_restart;  /* nothing was saved, and a new start may go better */
    gboolean is_given_up;  /* see RvEntry */
    RvSetback setback;
    json_t *results;
    const RvErrorNode *error; /* that stopped it, or NULL */
    char *message;            /* of that error or of an unknown dialog, and its screen; or NULL */
    RvScreenState *screen;
} RvEnding;

void rv_ending_clear(RvEnding *ending);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RvEnding, rv_ending_clear)

/* From the start screen or, given `progress`, from where a kill left the row. What a person has
 * approved among its `earlier` results, which may be NULL, still holds. */
RvEnding rv_enter_row(RvRobot *robot, RvTracks *tracks, GPtrArray *lines,
                      const RvProgress *progress, const json_t *earlier);

/* The step at `index` alone, with no heal. */
RvEnding rv_enter_step(RvRobot *robot, RvTracks *tracks, GPtrArray *lines, guint index);

/* Backs out to the start screen, or goes through an opening. Sets *cause if that one stops. */
gboolean rv_enter_start(RvRobot *robot, RvHome *home, char **cause);

/* errors.c */
typedef struct {
    GPtrArray *errors;    /* RvErrorNode */
    GPtrArray *left_over; /* those that have shown ever since the row began, as on a status line */
    const RvErrorNode *met;
} RvLookout;

/* In between, the robot has a fault from when one of the workflow's errors comes up. */
void rv_lookout_begin(RvLookout *lookout, const RvEntry *entry);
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
/* At the first step, on the screen that the robot sees. It borrows what it is given. */
RvEntry rv_entry_begin(RvRobot *robot, RvTracks *tracks, const RvWorkflow *workflow,
                       GPtrArray *lines);
void rv_entry_clear(RvEntry *entry);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RvEntry, rv_entry_clear)

/* Shows the current step to whoever follows the run. */
void rv_entry_show_step(const RvEntry *entry, RvBox target);

/* Takes the answer buttons that show for the task's own, and returns how many there are. */
int rv_entry_accept_answers(RvEntry *entry);

/* To be called just before the step's input: the journal hears of a possible write, and of all
 * that follows one. `place` is NULL unless it is a click. */
void rv_entry_commit(RvEntry *entry, const RvPlace *place);

/* After a turn of the wheel: the buttons that moved with the view are no message. */
void rv_entry_follow_scroll(RvEntry *entry, RvScreenState *before);

void rv_entry_add_evidence(RvEntry *entry, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The same, for a step that is seen to have done its work. */
void rv_entry_verify(RvEntry *entry, const char *sentence);

/* Whether text that an earlier step, at *index, typed into a grid's cell is still being edited. */
gboolean rv_entry_is_editing_a_cell(const RvEntry *entry, guint *index);

gboolean rv_entry_sees_task(const RvEntry *entry, RvScreenState *state);

/* Whether the task is still in sight, with no message that the demonstrations did not have. */
gboolean rv_entry_is_undisturbed(const RvEntry *entry, RvScreenState *state);
gboolean rv_entry_refuse_disturbance(const RvEntry *entry, GError **error);
/* With that cause, unless a disturbance is the cause. */
gboolean rv_entry_refuse(const RvEntry *entry, const char *cause, GError **error);

/* Each of the following sets *error when it fails, unless the robot has a fault. */

/* Waits until keys can be sent with no unknown message in the way. */
gboolean rv_entry_await_calm(RvEntry *entry, GError **error);

/* Whether the fields that the step may save still hold what was typed into them. */
gboolean rv_entry_reread(const RvEntry *entry, GError **error);

/* consult.c */
typedef enum {
    RV_TAKE_STEP,
    RV_PASS_STEP,
    RV_AWAIT_STEP, /* a person has sent its input */
    RV_STOP_STEP,  /* as a step that fails */
} RvCounsel;

RvCounsel rv_entry_consult(RvEntry *entry, GError **error);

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
gboolean rv_entry_keep_value(RvEntry *entry, const char *name, const char *value, GError **error);

/* questions.c */
gboolean rv_entry_question(RvEntry *entry, GError **error);

/* rulings.c: new results, with only the rulings that a person has approved. `results` may be NULL.
 */
json_t *rv_results_keep_approved(const json_t *results);

/* table.c */
gboolean rv_entry_read_table(RvEntry *entry, GError **error);

/* keyboard.c */
gboolean rv_entry_press_key(RvEntry *entry, GError **error);
gboolean rv_entry_type(RvEntry *entry, GError **error);
/* After a break, with any part of the text typed. */
gboolean rv_entry_finish_typing(RvEntry *entry, GError **error);
/* Notes that the text of the current step went unanswered, and will be typed again. */
void rv_entry_give_text_up(RvEntry *entry);

/* record_check.c */
/* The first pattern that should show after the current step and does not, or NULL. */
const char *rv_entry_find_missing_record(const RvEntry *entry, RvScreenState *state);
char *rv_tell_missing_record(const char *pattern);
/* Whether all shows that should before the current step. */
gboolean rv_entry_passes_checks(const RvEntry *entry, RvScreenState *state);
/* Before a step: whether the row's values show that should by then. */
gboolean rv_entry_check_record(RvEntry *entry, GError **error);
/* Whether the record of `unchecked` shows, as it must once the step's target does. */
gboolean rv_entry_shows_owed_record(const RvEntry *entry, RvScreenState *state);
/* After a step that was taken. */
void rv_entry_end_check(RvEntry *entry);

/* effect.c */
gboolean rv_entry_await_effect(RvEntry *entry, GError **error);
/* Whether the screen that the step leads to shows, without the step. */
gboolean rv_entry_is_past_step(const RvEntry *entry);

/* dialogs.c */
/* Whether an unknown message shows; it is noted if so. */
gboolean rv_entry_sees_dialog(const RvEntry *entry, RvScreenState *state);
/* Whether it also tells of an error. */
gboolean rv_entry_sees_refusal(const RvEntry *entry, RvScreenState *state);
/* Keeps the evidence of one that has come and gone. */
void rv_entry_note_passed_dialog(RvEntry *entry);

typedef enum {
    RV_NO_DIALOG,
    RV_DIALOG_PASSED,
    RV_DIALOG_DISMISSED,
    RV_DIALOG_STAYS, /* or is a refusal, which is left for the screenshot */
} RvDialogEnd;

RvDialogEnd rv_entry_see_dialog_off(RvEntry *entry);

/* heal.c */
/* After each step that was taken. `waypoint` is from before it. */
void rv_entry_extend_trail(RvEntry *entry, RvWaypoint waypoint);

typedef enum { RV_GO_ON, RV_START_AGAIN, RV_GIVE_UP_ROW, RV_GIVE_UP_SYSTEM } RvRemedy;

/* After a step that failed with *error, or with the robot's fault. To go on, it sets the step. */
RvRemedy rv_entry_heal(RvEntry *entry, GError **error);

RvSetback rv_entry_get_setback(const RvEntry *entry);
gboolean rv_setbacks_are_alike(const RvSetback *a, const RvSetback *b);

/* progress.c */
void rv_entry_announce(RvEntry *entry);

/* Before input that is not the workflow's: a later run must not take its effect for a step's. */
void rv_entry_retract(RvEntry *entry);

/* Once a person has pressed anything: that may have saved, and cannot be gone back over. */
void rv_entry_hand_over(RvEntry *entry);

/* The callers of the workflow that the entry calls at `call`. */
json_t *rv_entry_add_caller(const RvEntry *entry, guint call);

typedef enum { RV_CUT_UNSAVED, RV_CUT_UNTOUCHED, RV_CUT_TOUCHED } RvCut;
RvCut rv_progress_judge(const RvProgress *progress, RvTurn turn);

/* Sets the entry as it was. If the row had gone on into a call, *call is its index; else -1. */
gboolean rv_entry_restore(RvEntry *entry, const RvProgress *progress, int *call);
