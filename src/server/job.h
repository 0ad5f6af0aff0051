/* job.h: one recording, build or run that the server has started, and what it has told.
 *
 * Design: it is a command of this program, followed by a thread of its own. It is told to stop if
 * the server dies, so no recording goes on unseen. */
#pragma once

#include "base/base.h"

#include <gio/gio.h>

/* What it launches is told to stop when the thread that launched it ends. */
void rv_tie_to_thread(GSubprocessLauncher *launcher);

typedef enum { RV_JOB_RECORDING, RV_JOB_BUILD, RV_JOB_TEST, RV_JOB_RUN, RV_JOB_KINDS } RvJobKind;

const char *rv_job_kind_name(RvJobKind kind);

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

typedef struct {
    GMutex mutex;
    int ended[RV_JOB_KINDS][2]; /* by whether they had a problem */
} RvJobsShared;

typedef struct {
    RvJobsShared *shared;
    RvJobKind kind;
    char *id, *workflow, *results_path;
    int screen, sheet;
    GStrv arguments;
    char *actor; /* or NULL */
    GThread *thread;
    /* Under the shared lock. */
    GSubprocess *process; /* NULL before it starts, and once it has ended */
    gboolean has_begun, has_ended, must_stop;
    json_t *state, *events;
    GBytes *results;
} RvJob;

/* The caller of these two holds the shared lock. */
RvJob *rv_job_start(const RvJobPlan *plan, RvJobsShared *shared);
void rv_job_stop(RvJob *job);

/* Waits for its end, which takes that lock. */
void rv_job_free(RvJob *job);
