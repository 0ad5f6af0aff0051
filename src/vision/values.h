/* values.h: where a screen shows one of a row's values. */
#pragma once

#include "vision/state.h"
#include "vision/vote.h"

typedef struct {
    RvBox box;
    int votes; /* 0 if the value is contested: it then chooses no record */
    gboolean starts_phrase, ends_phrase;
} RvValueSighting;

/* A GArray of RvValueSighting: each place where a majority gives rv_vote_identifier's votes. */
GArray *rv_value_find(RvScreenState *state, RvWanted wanted);

/* A GArray of RvBox: where the value shows among any other words, but not at any of `boxes`
 * (RvBox), which may be NULL. */
GArray *rv_value_find_elsewhere(RvScreenState *state, const char *text, const GArray *boxes);

/* A looser test, for a record that was chosen by vote and shows again in a title or a path: its
 * words, whole and in order, whatever their accents and the signs around them. */
gboolean rv_value_is_echoed(RvScreenState *state, const char *text, const GArray *boxes);

/* The boxes of all such phrases. */
GArray *rv_value_find_echoes(RvScreenState *state, const char *text);
