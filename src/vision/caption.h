/* caption.h: reads a piece of a title bar, and nothing else of the screen.
 *
 * Design: bars have gradients and their letters have shadows, so the shade that a mark takes for
 * its ink may be the wrong one. Both are tried. */
#pragma once

#include "vision/state.h"

/* The words in `box`, less what the icon and the buttons at the ends of `bar` are read as.
 * NULL unless the reading is sure. */
char *rv_caption_read(RvScreenState *state, RvBox bar, RvBox box);
