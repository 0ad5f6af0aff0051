/* clerk.h: shows a task on the simulated application, and has it learned. */
#pragma once

#include "learn/shadow.h"
#include "support/billing.h"

enum { MOST_RECORDINGS = 5 };

typedef struct {
    /* Gestures parted by "|", whose arguments are patterns: "click NAME", "open NAME" (a double
     * click), "type TEXT", "key CHORD", "fill NAME TEXT", which a blank text leaves out, and
     * "tick", which a ticked box does; "read NAME" and "table NAME", for the hot keys; and "wait",
     * for a minute. A "<" in a text is BackSpace. */
    const char *script;
    const char *rows; /* for sheet_of: one demonstration each */
    gboolean withholds_rows;
    Habits habits;
    const char *ticked_for; /* the patient whose form opens ticked, or NULL */
    /* In place of `script`, with no holes. Invoice numbers go on from one to the next. */
    const char *recordings[MOST_RECORDINGS];
    const char *error; /* a script that records only from the gesture "record" on; or NULL */
    gboolean is_system_error;
    gboolean error_is_a_still; /* as `rpav explain` makes: its one gesture has no result */
    RvNoise ruling;            /* if it names a demonstration */
} Lesson;

RvWorkflow *clerk_teach(const Lesson *lesson, GError **error);

/* As a run gets it: from its stored form. */
RvWorkflow *clerk_teach_and_store(Lesson lesson);

/* What rv_shadow makes of a script with no holes. `rows` are for sheet_of, or NULL. */
GArray *clerk_work_watched(const RvWorkflow *workflow, const char *script, const char *rows,
                           GArray *sightings);

/* One a line, with "! " before a possible write. */
char *steps_of(const RvWorkflow *workflow);
