/* report.h: tells how each row ended, in the report file and on the terminal. */
#pragma once

#include "run/run.h"
#include "store/store.h"

typedef struct RvReport RvReport;

/* `path` may be NULL. The file is added to, so that a resumed run loses nothing. With `json`,
 * standard output gets the report's lines in the place of words. The store gets the pictures of
 * dialogs. */
RvReport *rv_report_open(const char *path, gboolean json, const RvBatch *batch, RvStore *store,
                         GError **error);
void rv_report_close(RvReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvReport, rv_report_close)

void rv_report_begin(RvReport *report);
gboolean rv_report_add(RvReport *report, const RvOutcome *outcome, GError **error);

/* Prints the totals, and returns whether every row is done, or went well in a dry run. */
gboolean rv_report_sum_up(const RvReport *report);
