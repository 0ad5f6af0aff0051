/* pupil.h: the state of one learning, shared by the files that each learn one thing. */
#pragma once

#include "learn/learn.h"

/* The entering of one row, or of one of its sub-rows. */
typedef struct {
    guint row, line;  /* positions in the file: of the row's first line, and of its own */
    GArray *gestures; /* RvGesture */
    RvValues *values;
    GArray *typed;  /* RvTypedText, for each step so far */
    GArray *fields; /* RvBox: those filled so far */
    GArray *chosen; /* RvBox: the keys of the lines clicked */
} RvDemonstration;

/* The same step across the demonstrations: for each, its gesture or NULL. */
typedef struct {
    const RvGesture **gestures;
    RvGuard guard; /* its lists may be NULL */
    RvRepeat repeat;
} RvSlot;

/* One demonstration of the step being learned. The states are lent until the next step. */
typedef struct {
    RvDemonstration *demonstration;
    const RvGesture *gesture;
    RvScreenState *calm, *before, *after;
    RvFramePoint point;
} RvShowing;

typedef struct {
    const RvLearnInput *input;
    const RvSheet *rows; /* the input's, or else `joined` */
    RvSheet *joined;     /* those with a table's lines, if the loop is over them; or NULL */
    GStrv cells;         /* the columns of `joined` that are the table's */
    RvWorkflow *workflow;
    RvDemonstration *demonstrations; /* `count` of them; a `d` is a position here */
    guint count;
    GPtrArray *home;      /* RvScreenState: where each demonstration starts, then where each ends */
    GPtrArray *parts;     /* RvGesture: the halves of those that were split; or NULL */
    GArray *slots;        /* RvSlot */
    GArray *sightings;    /* readings.c's own; or NULL */
    GPtrArray *furniture; /* the labels of all the task's screens */
    GHashTable *states, *old; /* a picture's id to its RvScreenState, for this step and the last */
    GError *error;            /* the first; what is learned after it is thrown away */
} RvPupil;

static inline const char *rv_pupil_value(const RvPupil *pupil, guint d, const char *column)
{
    return g_hash_table_lookup(pupil->demonstrations[d].values, column);
}

/* Takes `gestures` over. */
void rv_pupil_add_demonstration(RvPupil *pupil, GArray *gestures, guint row, guint line);

/* An unreadable picture sets the pupil's error, and gives a blank state. */
RvScreenState *rv_pupil_see(RvPupil *pupil, const char *picture_id);

/* Frees the states that were not asked for since its last call, so that memory stays level. */
void rv_pupil_turn_page(RvPupil *pupil);

/* A GArray of RvShowing, for the demonstrations that have the slot. */
GArray *rv_pupil_showings(RvPupil *pupil, const RvSlot *slot);

/* The mark that names what a gesture points at, or NULL; *state is set to the one that has it. */
const RvMark *rv_pupil_pointed_at(RvPupil *pupil, const RvGesture *gesture, RvScreenState **state);

gboolean rv_showing_locate(const RvShowing *showing, const RvTarget *target, RvPlace *place);

void rv_pupil_note(RvPupil *pupil, const char *format, ...) G_GNUC_PRINTF(2, 3);
void rv_pupil_fail(RvPupil *pupil, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Whether the gesture types `value`, or clicks on a line that holds it; or any of a row's. */
gboolean rv_pupil_uses(RvPupil *pupil, const RvGesture *gesture, const char *value);
gboolean rv_pupil_uses_row(RvPupil *pupil, const RvGesture *gesture, RvValues *values);

/* NULL past either end. */
RvSlot *rv_pupil_get_slot(const RvPupil *pupil, guint index);

/* What demonstration `d` showed at its first gesture from that slot on, or at its end. */
RvScreenState *rv_pupil_see_from(RvPupil *pupil, guint index, guint d);

/* Whether any demonstration starts or ends with it on the screen. */
gboolean rv_pupil_shows_at_home(const RvPupil *pupil, const char *label);

/* The first demonstration that has the slot, and its gesture. */
guint rv_slot_first(const RvSlot *slot);
const RvGesture *rv_slot_get_gesture(const RvSlot *slot);

gboolean rv_slot_is_in_all(const RvPupil *pupil, const RvSlot *slot);

/* Whether the same demonstrations have both. `other` may be NULL. */
gboolean rv_slots_go_together(const RvPupil *pupil, const RvSlot *slot, const RvSlot *other);

/* casting.c: fills the pupil's demonstrations. */
void rv_learn_casting(RvPupil *pupil);

/* loops.c */
/* Adds the demonstrations of a row that has so many sub-rows. */
void rv_learn_loop(RvPupil *pupil, GArray *gestures, guint first_line, guint sub_rows);
gboolean rv_learn_repeats(RvPupil *pupil, GArray *gestures, const RvRow *const *lines, guint count);
void rv_learn_repeated_slots(RvPupil *pupil);

/* tables.c */
/* Adds the demonstrations if the episodes, each a GArray of RvGesture, loop over a table. */
gboolean rv_learn_table_loop(RvPupil *pupil, const GPtrArray *episodes);
gboolean rv_pupil_is_cell(const RvPupil *pupil, const char *column);
/* The cells are blank until the step that reads them, so that no earlier step is bound to one. */
void rv_pupil_lend_cells(RvPupil *pupil, gboolean are_known);

/* noise.c */
void rv_pupil_mark(RvPupil *pupil, const RvGesture *gesture, RvNoiseReason reason);
void rv_pupil_mark_slot(RvPupil *pupil, const RvSlot *slot, RvNoiseReason reason);
void rv_learn_rulings(RvPupil *pupil, GArray *gestures);
void rv_learn_check_rulings(RvPupil *pupil);
gboolean rv_learn_is_stray(RvPupil *pupil, const RvSlot *slot);
/* How many slots from `index` on leave the screen and come back to it as it was; or 0. */
guint rv_learn_detour_length(RvPupil *pupil, guint index);
void rv_learn_durations(RvPupil *pupil, const GArray *showings, RvStep *step);

/* corrections.c: merges a text with the keys that then corrected it. */
void rv_learn_corrections(RvPupil *pupil, GArray *gestures);

/* align.c */
void rv_learn_captions(RvPupil *pupil, GArray *gestures);
/* Fills the pupil's slots. */
void rv_learn_alignment(RvPupil *pupil);

/* guards.c */
/* Splits the slots in which the demonstrations click different controls. */
void rv_learn_alternatives(RvPupil *pupil);
/* Whether the column is blank, or else filled, in just the demonstrations that have the slot. */
gboolean rv_learn_goes_with(const RvPupil *pupil, const RvSlot *slot, const char *column,
                            gboolean blank);
/* These give the slot its guard, if they find one. */
gboolean rv_learn_column_guard(RvPupil *pupil, guint index, gboolean may_be_noise);
gboolean rv_learn_screen_guard(RvPupil *pupil, guint index);

/* branches.c */
/* Those of a slot's showings in which no optional screen came up next. */
GArray *rv_learn_direct_showings(const RvPupil *pupil, guint index, GArray *showings);
/* Few demonstrations take each way, so the labels of its last step's effect must be in all. */
void rv_learn_rejoining(RvPupil *pupil, guint index, RvStep *step);

/* detours.c: drops or guards the slots that only some demonstrations have. */
void rv_learn_detours(RvPupil *pupil);

/* commands.c: splits the slots whose text starts with keys that do not show. */
void rv_learn_commands(RvPupil *pupil);

/* pointing.c */
RvTargetUse rv_learn_use(RvPupil *pupil, guint index);
void rv_learn_target(RvPupil *pupil, const GArray *showings, RvTargetUse use, RvStep *step);

/* values.c */
/* The pattern that gives what each demonstration typed, or NULL. */
char *rv_learn_pattern(RvPupil *pupil, const RvSlot *slot, gboolean *capitals);
/* For a slot that has no pattern: fails if the rows are at fault. */
void rv_learn_blame_rows(RvPupil *pupil, const RvSlot *slot);
/* Makes a variable of `texts`, one for each of `showings`, and returns its name. */
char *rv_learn_variable(RvPupil *pupil, const GArray *showings, const char *const *texts,
                        const char *label);
/* NULL if no step uses the variable. */
const RvStep *rv_learn_first_use(const RvWorkflow *workflow, const char *name);

/* variables.c */
void rv_learn_variable_list(RvPupil *pupil);

/* readings.c */
/* A step that a hot key asked for. */
void rv_learn_reading(RvPupil *pupil, const GArray *showings, RvStep *step);
/* Notes which unused columns show just before the slot at `index`, or at the end. */
void rv_learn_watch_columns(RvPupil *pupil, guint index);
/* Once the writes are known: makes each of those a check, or a step that reads it out. */
void rv_learn_sighted_columns(RvPupil *pupil);

/* errors.c */
void rv_learn_errors(RvPupil *pupil);

/* typing.c */
void rv_learn_typing(RvPupil *pupil, const RvSlot *slot, const GArray *showings, RvStep *step);

/* Whether, in some demonstration, what `typing` typed showed in the box that `click` clicked. */
gboolean rv_learn_is_click_into_field(RvPupil *pupil, const RvSlot *click, const RvSlot *typing);

/* ticking.c */
/* If the clicks set a checkbox, moves their points to its label, whose looks do not change. */
RvTicking rv_learn_ticking(GArray *showings);
/* Whether the slot sets a checkbox that the demonstrations without it found in that state. */
gboolean rv_learn_was_ticked_already(RvPupil *pupil, guint index);

/* effects.c */
void rv_learn_effect(RvPupil *pupil, const GArray *showings, RvStep *step);
/* The labels of the first state that all the others show too, and that are no row's data. */
GStrv rv_learn_labels(RvPupil *pupil, RvScreenState **states, guint count);

/* record_checks.c: the effect's `shows` and `looked_up`. */
void rv_learn_record_checks(RvPupil *pupil, const GArray *showings, RvStep *step);

/* screens.c */
typedef struct RvAtlas RvAtlas;
RvAtlas *rv_atlas_new(RvPupil *pupil);
void rv_atlas_free(RvAtlas *atlas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvAtlas, rv_atlas_free)
/* Joins the step to the graph. */
void rv_atlas_place(RvAtlas *atlas, const GArray *showings, RvStep *step);
/* Makes one node of the visits to each screen, and completes its template. */
void rv_atlas_merge(RvAtlas *atlas);

/* writes.c */
gboolean rv_learn_opens_menu(const GArray *showings, const RvStep *step);
/* `openers` holds the clicks that were seen to open a menu or enter a field. */
void rv_learn_writes(RvWorkflow *workflow, GHashTable *openers);

/* lists.c */
gboolean rv_step_is_on_a_line(const RvStep *step); /* which may be NULL */
gboolean rv_step_opens_a_list(const RvStep *step, const RvStep *next);
/* Once the variables are known. Two equal entries of a menu are one choice; two lines are not. */
void rv_learn_lists(RvWorkflow *workflow);
