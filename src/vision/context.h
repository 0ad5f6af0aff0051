/* context.h: where a screen stands: its title, and what it shows of the row in hand. */
#pragma once

#include "vision/state.h"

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
