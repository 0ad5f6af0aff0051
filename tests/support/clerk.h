/* clerk.h: shows a task on the simulated application, and has it learned. */
#pragma once

#include "support/billing.h"
#include "workflow/workflow.h"

typedef struct {
    /* Gestures parted by "|", whose arguments are patterns: "click NAME", "open NAME" (a double
     * click), "type TEXT", "key CHORD", "fill NAME TEXT", which a blank text leaves out, and
     * "tick", which a ticked box does. */
    const char *script;
    const char *rows; /* for sheet_of: one demonstration each */
    gboolean withholds_rows;
    Habits habits;
    const char *ticked_for; /* the patient whose form opens ticked, or NULL */
} Lesson;

RvWorkflow *clerk_teach(const Lesson *lesson, GError **error);
