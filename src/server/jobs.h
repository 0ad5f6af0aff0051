/* jobs.h: the recordings, builds and runs that the server has started, and what they have told.
 *
 * Design: each is a command of this program, followed by a thread of its own. It is told to stop if
 * the server dies, so no recording goes on unseen. */
#pragma once

#include "server/exchange.h"

#include <gio/gio.h>

/* What it launches is told to stop when the thread that launched it ends. */
void rv_tie_to_thread(GSubprocessLauncher *launcher);

RvJobs *rv_jobs_new(void);
/* Stops them, and waits. */
void rv_jobs_free(RvJobs *jobs);

typedef enum { RV_JOB_RECORDING, RV_JOB_BUILD, RV_JOB_TEST, RV_JOB_RUN } RvJobKind;

enum { RV_NO_SCREEN = -1, RV_JOB_SHEET_DESCRIPTOR = 3 };

typedef struct {
    RvJobKind kind;
    const char *workflow;
    int version; /* or 0 */
    int screen;
    GStrv arguments;
    int sheet;           /* a descriptor, which the job gets as RV_JOB_SHEET_DESCRIPTOR; or -1 */
    const char *results; /* where it writes them; or NULL */
} RvJobPlan;

/* Closes the plan's sheet. Returns the job as JSON. RV_ERROR_CONFLICT if another has the screen, or
 * is building the workflow. */
json_t *rv_jobs_start(RvJobs *jobs, const RvJobPlan *plan, GError **error);
