/* values.h: where a screen shows one of a row's values. */
#pragma once

#include "vision/state.h"
#include "vision/vote.h"

typedef struct {
    RvBox box;
    int votes;
    gboolean starts_phrase, ends_phrase;
} RvValueSighting;

/* A GArray of RvValueSighting: each place where a majority gives rv_vote_identifier's votes. */
GArray *rv_value_find(RvScreenState *state, RvWanted wanted);

/* A GArray of RvBox: where the value shows among any other words, but not at any of `boxes`
 * (RvBox), which may be NULL. */
GArray *rv_value_find_elsewhere(RvScreenState *state, const char *text, const GArray *boxes);
