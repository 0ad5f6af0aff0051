/* jobs.h: the server's jobs, under way or lately ended. A screen has one at a time. */
#pragma once

#include "server/exchange.h"
#include "server/job.h"

RvJobs *rv_jobs_new(void);
/* Stops them, and waits. */
void rv_jobs_free(RvJobs *jobs);

/* Closes the plan's sheet. Returns the job as JSON. RV_ERROR_CONFLICT if another has the screen, or
 * is building the workflow. */
json_t *rv_jobs_start(RvJobs *jobs, const RvJobPlan *plan, GError **error);
