/* results.h: rows written out with what became of them.
 *
 * Design: people mend such a file and run it again. So what a run adds is told by its columns'
 * names, and is left out on reading: the ledger then knows the rows. */
#pragma once

#include "sheet/sheet.h"

#define RV_ADDED_PREFIX "rpav "
#define RV_STATUS_COLUMN RV_ADDED_PREFIX "status"
#define RV_REASON_COLUMN RV_ADDED_PREFIX "reason"

/* By its name, xlsx or CSV. Every cell is text. Only its owner can read the file. */
gboolean rv_results_write(const RvSheet *sheet, const char *path, GError **error);

/* Whether it has such a name, and its folder takes a new file. */
gboolean rv_results_check_path(const char *path, GError **error);

/* Leaves any other sheet as it is. */
void rv_results_take_out(RvSheet *sheet);
