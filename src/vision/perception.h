/* perception.h: all the text of a screen, as first read. What decides anything is read again: see
 * labels.h and vote.h. */
#pragma once

#include "vision/state.h"

typedef struct {
    char *text;
    RvBox box;
    double confidence; /* 0 to 1: that of its weakest piece */
} RvTextLine;

/* A GArray of RvTextLine, from top to bottom, lent by the state. A rule or a wide gap ends a line.
 * It reads the whole screen. */
const GArray *rv_state_get_lines(RvScreenState *state);
