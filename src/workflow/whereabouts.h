/* whereabouts.h: which of a workflow's screens shows.
 *
 * Design: each node names a few pictures of the demonstrations. Their embeddings, its prototypes,
 * are computed when first needed, and again whenever the stored ones are of another space. */
#pragma once

#include "store/store.h"
#include "workflow/workflow.h"

typedef struct {
    const RvNode *node;  /* lent by the workflow */
    double similarity;   /* to its nearest prototype */
    int layout_distance; /* likewise */
    gboolean fits;       /* it is near enough, and its template's texts and controls are there */
} RvScreenMatch;

typedef enum {
    RV_WHERE_KNOWN,
    RV_WHERE_AMBIGUOUS, /* two that fit are as near as each other */
    RV_WHERE_UNKNOWN,
} RvWhere;

/* A GArray of RvScreenMatch, the nearest first: one for each node that still has a picture.
 * RV_ERROR_NOT_FOUND if none has. */
GArray *rv_screens_rank(RvStore *store, const RvWorkflow *workflow, RvScreenState *state,
                        GError **error);

/* Sets *node, to NULL unless it is known. Among look-alikes, the one that the order of the steps
 * leads to wins; `expected_id` may be NULL. */
RvWhere rv_screens_decide(const GArray *matches, const char *expected_id, const RvNode **node);
