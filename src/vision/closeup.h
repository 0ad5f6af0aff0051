/* closeup.h: a second look at words that were misread because of what is drawn around them. */
#pragma once

#include "vision/state.h"

typedef struct {
    RvScreenState *state; /* of the words alone, black on white */
    RvFramePoint corner;  /* where its top left corner lies on the screen */
} RvCloseUp;

/* The line of text in `box`, without the gradient behind it, an icon before it, or the underline of
 * its keyboard letter. */
RvCloseUp rv_close_up_take(RvScreenState *state, RvBox box);
void rv_close_up_clear(RvCloseUp *close_up);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RvCloseUp, rv_close_up_clear)
