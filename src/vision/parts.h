/* parts.h: the four parts of the built-in space, before they are weighed.
 *
 * Each fills `values`, which come zeroed, from what lies in `scene`: a box inside the frame. None
 * looks at a colour, a pixel size or a place on the desktop, so those may change. */
#pragma once

#include "vision/state.h"

enum {
    RV_IMAGE_VALUES = 512,
    RV_TEXT_VALUES = 512,
    RV_TITLE_VALUES = 128,
    RV_LAYOUT_VALUES = 128,
};

/* parts_drawn.c */
void rv_part_image(RvScreenState *state, RvBox scene, float *values);
void rv_part_layout(RvScreenState *state, RvBox scene, float *values);
guint64 rv_layout_signature(RvScreenState *state, RvBox scene);

/* parts_written.c */
void rv_part_text(RvScreenState *state, RvBox scene, float *values);
void rv_part_title(RvScreenState *state, RvBox scene, float *values);
