/* pupil.h: the state of one learning, shared by the files that each learn one thing. */
#pragma once

#include "learn/gestures.h"
#include "learn/learn.h"

typedef struct {
    GArray *gestures; /* RvGesture */
    RvValues *values;
    GArray *typed;  /* RvTypedText, for each step so far */
    GArray *fields; /* RvBox: those filled so far */
    GArray *chosen; /* RvBox: the keys of the lines clicked */
} RvDemonstration;

/* The same step across the demonstrations: for each, its gesture or NULL. */
typedef struct {
    const RvGesture **gestures;
    char *when; /* see RvStep */
    gboolean optional;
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
    RvWorkflow *workflow;
    RvDemonstration *demonstrations;
    guint count;
    GPtrArray *home;  /* RvScreenState: where each demonstration starts, then where each ends */
    GPtrArray *parts; /* RvGesture: the halves of those that were split; or NULL */
    GArray *slots;    /* RvSlot */
    GHashTable *states, *old; /* a picture's id to its RvScreenState, for this step and the last */
    GError *error;            /* the first; what is learned after it is thrown away */
} RvPupil;

/* An unreadable picture sets the pupil's error, and gives a blank state. */
RvScreenState *rv_pupil_see(RvPupil *pupil, const char *picture_id);

/* Lets go of the states that the step just learned did not use. */
void rv_pupil_turn_page(RvPupil *pupil);

/* A GArray of RvShowing, for the demonstrations that have the slot. */
GArray *rv_pupil_showings(RvPupil *pupil, const RvSlot *slot);

/* The mark that names what a gesture points at, or NULL; *state is set to the one that has it. */
const RvMark *rv_pupil_pointed_at(RvPupil *pupil, const RvGesture *gesture, RvScreenState **state);

gboolean rv_showing_locate(const RvShowing *showing, const RvTarget *target, RvPlace *place);

void rv_pupil_note(RvPupil *pupil, const char *format, ...) G_GNUC_PRINTF(2, 3);
void rv_pupil_fail(RvPupil *pupil, const char *format, ...) G_GNUC_PRINTF(2, 3);

const RvGesture *rv_slot_get_gesture(const RvSlot *slot);

/* corrections.c: merges a text with the keys that then corrected it. */
void rv_learn_corrections(RvPupil *pupil);

/* align.c: fills the pupil's slots. */
void rv_learn_alignment(RvPupil *pupil);

/* detours.c: drops or guards the slots that only some demonstrations have. */
void rv_learn_detours(RvPupil *pupil);

/* commands.c: splits the slots whose text starts with keys that do not show. */
void rv_learn_commands(RvPupil *pupil);

/* values.c */
/* The pattern that gives what each demonstration typed, or NULL. */
char *rv_learn_pattern(RvPupil *pupil, const RvSlot *slot, gboolean *capitals);
/* Makes a variable of `texts`, one for each of `showings`, and returns its pattern. */
char *rv_learn_variable(RvPupil *pupil, const GArray *showings, const char *const *texts,
                        const char *label);
void rv_learn_variable_list(RvPupil *pupil);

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

/* records.c: the effect's `shows` and `looked_up`. */
void rv_learn_record_checks(const RvPupil *pupil, const GArray *showings, RvStep *step);

/* screens.c */
typedef struct RvAtlas RvAtlas;
RvAtlas *rv_atlas_new(RvPupil *pupil);
void rv_atlas_free(RvAtlas *atlas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvAtlas, rv_atlas_free)
/* Joins the step to the graph. */
void rv_atlas_place(RvAtlas *atlas, const GArray *showings, RvStep *step);

/* writes.c */
gboolean rv_learn_opens_menu(const GArray *showings, const RvStep *step);
/* `openers` holds the clicks that were seen to open a menu or enter a field. */
void rv_learn_writes(RvWorkflow *workflow, GHashTable *openers);
