/* batch.h: what the run asks of a batch. */
#pragma once

#include "run/run.h"

const RvWorkflow *rv_batch_get_workflow(const RvBatch *batch);

/* If not, its one row is entered again each time, unless the last time was uncertain. */
gboolean rv_batch_has_rows(const RvBatch *batch);

/* The RvValues of the row at `index`: one, or one for each of its sub-rows. A variable that is to
 * be read out, and that the row does not give, is left out. */
GPtrArray *rv_batch_values(const RvBatch *batch, guint index);

/* The same for the same row, in any file, whatever the order of its lines and columns. */
char *rv_batch_identity(const RvBatch *batch, guint index);

/* Its lines, as rv_identity_to_lines gives them, in the file's order. */
json_t *rv_batch_lines(const RvBatch *batch, guint index);

/* Whether a file of results gives each of its lines that status. */
gboolean rv_batch_is_marked(const RvBatch *batch, guint index, RvRowStatus status);

/* All that the row at `index` will type. */
char *rv_batch_text(const RvBatch *batch, guint index);

/* values.c */
/* The workflow's variables from `given` or, if that is NULL, as they were shown. */
RvValues *rv_values_for(const RvWorkflow *workflow, RvValues *given, GError **error);
gboolean rv_values_set(RvValues *values, const RvVariable *variable, const char *value,
                       GError **error);
/* Whether the steps can type them, or choose lines by them. */
gboolean rv_values_suit(const RvWorkflow *workflow, RvValues *values, GError **error);
/* Whether each is of its type. One that is not fails only its own row. */
gboolean rv_values_fit(const RvWorkflow *workflow, RvValues *values, GError **error);
void rv_values_add_typed(GString *all, const RvWorkflow *workflow, RvValues *values);

/* identity.c */
/* `copies` counts the equal rows before it in its file; `left_out` its lines that were entered
 * before, and are not among `lines`. */
char *rv_identity_of(const json_t *lines, guint copies, guint left_out);

/* The cells of a line that the workflow's business key names. */
char *rv_line_key(const RvWorkflow *workflow, const json_t *line);

/* Those and the cells that the task uses; all of them, if there is no key. */
char *rv_line_essence(const RvWorkflow *workflow, const json_t *line);

/* past.c: rows that the ledger knows in another form: by their key, or by some of their lines. */
typedef struct RvPast RvPast;

/* `entered` is as a journal lists it. */
RvPast *rv_past_new(const RvBatch *batch, json_t *entered);
RvPast *rv_past_recall(const RvBatch *batch, RvJournal *journal, GError **error);
/* Takes in what other runs have entered since. */
gboolean rv_past_update(RvPast *past, const RvBatch *batch, RvJournal *journal, GError **error);
void rv_past_free(RvPast *past);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvPast, rv_past_free)

typedef struct {
    enum {
        RV_ASK_LEDGER,
        RV_ALL_ENTERED,
        RV_MAYBE_ENTERED,
        RV_KEY_ENTERED, /* with other values */
    } verdict;
    char *identity;
    GArray *left_out; /* guint: the positions of the lines that were entered before, in order */
} RvPlan;

/* `past` is NULL where it does not count. */
RvPlan rv_plan_row(const RvBatch *batch, const RvPast *past, guint index);
void rv_plan_clear(RvPlan *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RvPlan, rv_plan_clear)
