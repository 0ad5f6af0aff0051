/* windows.h: which windows show, which lies over which, and their titles.
 *
 * Design: a title is text read off the screen. A title bar is the top of a rectangle that has
 * corners of its own, and a way to close it. What a state gives is lent for as long as it lives. */
#pragma once

#include "vision/state.h"

typedef struct {
    char *title; /* NULL if it cannot be read for sure */
    RvBox title_box, bar;
    RvBox box;         /* with its bar */
    gboolean is_whole; /* nothing hides either end of its bar */
} RvWindow;

/* A GArray of RvWindow, the front one first. A viewer comes after the remote windows in it. */
const GArray *rv_state_get_windows(RvScreenState *state);

/* NULL if none can be told. */
const RvWindow *rv_state_get_front_window(RvScreenState *state);

/* The front window's; NULL when unsure. It may hold a row's data, and misread letters. */
const char *rv_state_get_title(RvScreenState *state);
