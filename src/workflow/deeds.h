/* deeds.h: holds what a person did against what a step would have done. */
#pragma once

#include "workflow/workflow.h"

typedef struct {
    RvAction action;
    RvFramePoint point;
    const char *text; /* typed, or a chord */
} RvDeed;

/* `state` is from before the deed, and `place` is where the step's target is on it, or NULL. */
gboolean rv_deed_is_step(const RvDeed *deed, const RvStep *step, RvValues *values,
                         RvScreenState *state, const RvPlace *place);

/* For a deed that is the step: whether it is a write that brought up a message, or left its form
 * open. */
gboolean rv_deed_was_turned_down(const RvStep *step, RvScreenState *before, RvScreenState *after);

/* For a deed that is not the step: whether it was done in its stead, rather than before it. */
gboolean rv_deed_replaces_step(const RvDeed *deed, const RvStep *step, const RvPlace *place,
                               RvScreenState *before, RvScreenState *after);
