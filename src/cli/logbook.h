/* logbook.h: what a run leaves for the office: its entries in the audit log, and the results as a
 * spreadsheet. */
#pragma once

#include "cli/running.h"

typedef struct RvLogbook RvLogbook;

/* Before the first click. Either path may be NULL. */
gboolean rv_logbook_check_results(const char *path, const char *data_path, GError **error);

/* Borrows them all. `sheet` may be NULL. */
RvLogbook *rv_logbook_begin(RvStore *store, const RvWorkflow *workflow, int version,
                            const RvSheet *sheet, const RvRunOptions *options, GError **error);
gboolean rv_logbook_add(RvLogbook *logbook, const RvOutcome *outcome, GError **error);
gboolean rv_logbook_end(const RvLogbook *logbook, GError **error);

void rv_logbook_free(RvLogbook *logbook);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvLogbook, rv_logbook_free)
