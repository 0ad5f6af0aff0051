/* context.h: where a screen stands: its windows, and what it shows of the row in hand.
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

typedef struct {
    char *name;
    GArray *boxes; /* RvBox: one or more */
} RvVariableSeen;

typedef struct {
    char *workflow;
    char *title;       /* or NULL */
    GArray *variables; /* RvVariableSeen, by name: those whose value shows */
} RvContext;

RvContext *rv_context_new(RvScreenState *state, const char *workflow, RvValues *values);
void rv_context_free(RvContext *context);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvContext, rv_context_free)
