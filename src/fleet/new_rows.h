/* new_rows.h: which rows of a sheet are to be queued. */
#pragma once

#include "fleet/fleet.h"
#include "run/batch.h"

typedef struct {
    RvStore *store;
    const RvWorkflow *workflow;
    const RvSheet *sheet;
    const RvBatch *batch;
    const json_t *terms;
    int version;
    int lane_column; /* or -1 */
} RvIntake;

/* RvQueuedRow: those that were not entered, shown or queued before. RV_ERROR_CONFLICT if one is
 * partly the same as a queued row: a worker compares its row with none that the queue has had. */
GArray *rv_intake_find_new_rows(const RvIntake *intake, GError **error);
