/* batch.h: what the run asks of a batch. */
#pragma once

#include "run/run.h"

const RvWorkflow *rv_batch_get_workflow(const RvBatch *batch);

/* The workflow's variables, for the row at `index`. */
RvValues *rv_batch_values(const RvBatch *batch, guint index);

/* The same for the same row, in any file, whatever the order of its lines and columns. */
char *rv_batch_identity(const RvBatch *batch, guint index);

/* All that the row at `index` will type. */
char *rv_batch_text(const RvBatch *batch, guint index);

static inline gboolean rv_step_applies(const RvStep *step, RvValues *values)
{
    return !step->when || g_strcmp0(g_hash_table_lookup(values, step->when), "") != 0;
}
