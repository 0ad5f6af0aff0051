/* batch.h: what the run asks of a batch. */
#pragma once

#include "run/run.h"

const RvWorkflow *rv_batch_get_workflow(const RvBatch *batch);

/* If not, its one row is entered again each time, unless the last time was uncertain. */
gboolean rv_batch_has_rows(const RvBatch *batch);

/* The number, from 1, of the row's first line among the file's data rows. `index` may be just past
 * the last row. */
guint rv_batch_number(const RvBatch *batch, guint index);

/* The RvValues of the row at `index`: one, or one for each of its sub-rows. A variable that is to
 * be read out, and that the row does not give, is left out. */
GPtrArray *rv_batch_values(const RvBatch *batch, guint index);

/* The same for the same row, in any file, whatever the order of its lines and columns. */
char *rv_batch_identity(const RvBatch *batch, guint index);

/* All that the row at `index` will type. */
char *rv_batch_text(const RvBatch *batch, guint index);

/* values.c */
/* The workflow's variables from `given` or, if that is NULL, as they were shown. */
RvValues *rv_values_for(const RvWorkflow *workflow, RvValues *given, GError **error);
gboolean rv_values_set(RvValues *values, const RvVariable *variable, const char *value,
                       GError **error);
/* Whether the steps can type them, or choose lines by them. */
gboolean rv_values_suit(const RvWorkflow *workflow, RvValues *values, GError **error);
void rv_values_add_typed(GString *all, const RvWorkflow *workflow, RvValues *values);
