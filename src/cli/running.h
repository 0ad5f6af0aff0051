/* running.h: puts a run together, for `rpav run`, `review` and `worker`: its screen, its journal,
 * and all that hears of its rows. */
#pragma once

#include "cli/cli.h"

/* Texts may be NULL. Times are in seconds. */
typedef struct {
    char *report, *results, *screen, *viewer;
    gboolean unattended, coach, dry_run, again, skip_shown, json, relay;
    int row, step;     /* the only one; or 0 */
    gboolean is_draft; /* a test of a version that is not the deployed one */
    int heartbeat, freeze_after, give_up_after, resume_after, failures;
    const char *identity; /* see RvRunSetting */
    RvShift *shift; /* a worker's, which gives the next rows and hears of their ends; or NULL */
    const RvAssignment *assignment;
} RvRunOptions;

/* clang-format off */
#define RV_CLI_RELAY_OPTION(run) \
    { "relay", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &(run).relay, "See relay.h" }
/* clang-format on */

RvRunOptions rv_cli_usual_run_options(void);

/* Enters the rows of `sheet`, which may be NULL, with a linked workflow. */
RvExit rv_cli_run(RvStore *store, const RvWorkflow *workflow, int version, const RvSheet *sheet,
                  const RvRunOptions *options, GError **error);
