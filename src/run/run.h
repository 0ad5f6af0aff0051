/* run.h: enters rows by following a workflow.
 *
 * Design: see, locate, act, see the effect. A row is `done` only when its last effect was seen, and
 * `failed` only when no possible write was sent; the journal hears of each one before it is. */
#pragma once

#include "sheet/sheet.h"
#include "store/journal.h"
#include "workflow/workflow.h"

/* Rows checked against a workflow. It borrows both; the workflow must be linked. */
typedef struct RvBatch RvBatch;

/* Checks every row, so that nothing is refused halfway. A NULL `sheet` is one row of the values
 * that were shown, which is entered each time, unless the last was uncertain. */
RvBatch *rv_batch_new(const RvWorkflow *workflow, const RvSheet *sheet, GError **error);
void rv_batch_free(RvBatch *batch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvBatch, rv_batch_free)

guint rv_batch_size(const RvBatch *batch);
guint rv_batch_steps(const RvBatch *batch); /* of an average row, at most */

/* How many rows equal an earlier one. Each is entered. */
guint rv_batch_repeats(const RvBatch *batch);

/* NONE is for a step that has no target, or did not find it. */
typedef enum { RV_TIER_NONE, RV_TIER_FAST, RV_TIER_SMART } RvTier;

typedef struct {
    guint step; /* from 1 */
    RvTier tier;
    char *evidence;    /* for a clerk; it holds no row's values. Or NULL */
    gboolean verified; /* its whole effect was seen, or its text read back */
} RvStepReport;

typedef struct {
    guint row, last_row; /* from 1, among the file's; they differ for a row with sub-rows */
    RvRowStatus status;
    const char *reason;        /* for a clerk; it holds no row's values */
    gboolean earlier;          /* the status is an earlier run's */
    guint step;                /* where it stopped, from 1; or 0 */
    const RvFrame *screenshot; /* or NULL */
    const char *picture_id;    /* of the screenshot in the store, or NULL */
    gint64 duration_ms;
    const GArray *steps;      /* RvStepReport: those begun; or NULL */
    const RvContext *context; /* of the screen where it stopped, or NULL */
    /* These two may hold a patient's data. */
    json_t *results;          /* what was read out, by name; or NULL */
    const char *message;      /* the application's, for a known error; or NULL */
    const RvErrorNode *error; /* likewise */
} RvOutcome;

typedef struct {
    RvScreen *screen;
    RvClock *clock;
    RvReader *reader;
    RvJournal *journal;
    gboolean again; /* enter rows that were entered before */
    gboolean (*report)(const RvOutcome *outcome, gpointer data, GError **error);
    gboolean (*is_stopped)(gpointer data);
    gpointer data;
} RvRunSetting;

/* Reports every row, in order. FALSE if the screen, the journal or the report failed. */
gboolean rv_run(const RvBatch *batch, const RvRunSetting *setting, GError **error);
