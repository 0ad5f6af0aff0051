/* shadow.h: follows a clerk's work along a workflow, and scores what it would have done.
 *
 * Design: each prediction uses only the rows and the frame from before the gesture, so it is the
 * same made afterwards, when it takes no processor from the clerk. */
#pragma once

#include "learn/learn.h"
#include "locate/signature.h"
#include "workflow/practice.h"

typedef struct {
    int row;                   /* its index among those given; -1 if that cannot be told */
    gint64 began_ms, ended_ms; /* on the recording's clock */
    RvScore score;
    gboolean is_whole;    /* it went to the workflow's end */
    gboolean is_faithful; /* each value was entered, and each write made, as the workflow has it */
    gboolean has_written;
    gboolean has_news; /* a gesture that the workflow lacks, or a step left out */
} RvWatchedRow;

typedef struct {
    const RvStep *step;
    RvSignature signature;
} RvSighting;

/* Looks through the input's one session. `rows` has, for each row, a GPtrArray of the RvValues of
 * its lines, which is empty if it was entered before; if it is NULL, the steps that use a row are
 * followed but not scored. Returns a GArray of RvWatchedRow, and adds an RvSighting to `sightings`
 * for each target that was clicked in a whole and faithful row. */
GArray *rv_shadow(const RvWorkflow *workflow, const RvLearnInput *input, const GPtrArray *rows,
                  GArray *sightings, GError **error);
