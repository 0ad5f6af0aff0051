/* answers.h: the buttons that answer a message, such as OK and Annuler. */
#pragma once

#include "vision/state.h"

/* A GArray of RvBox. */
GArray *rv_answer_buttons(RvScreenState *state);

/* How many of those stand where none of `known` (RvBox) does. */
int rv_answer_buttons_beyond(RvScreenState *state, const GArray *known);
