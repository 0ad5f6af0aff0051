/* toggles.h: checkboxes and radio buttons, and whether they are ticked. Nothing is read. */
#pragma once

#include "vision/state.h"

typedef struct {
    RvBox box;           /* the square or the disc alone */
    const RvMark *label; /* may be NULL; may take in the box, if the two stand close */
    gboolean is_radio, checked;
} RvToggle;

/* Whether the point is on a checkbox or a radio button, or on its label. Only the point's line is
 * looked at. */
gboolean rv_toggle_at(RvScreenState *state, RvFramePoint point, RvToggle *toggle);

/* The one checkbox on the point's line that is at most `reach` to either side of it. */
gboolean rv_checkbox_near(RvScreenState *state, RvFramePoint point, int reach, RvToggle *toggle);

/* A GArray of RvToggle: those whose middle is in `area`. */
GArray *rv_toggles_find(RvScreenState *state, RvBox area);
