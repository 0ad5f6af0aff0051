/* routes.h: which function answers which request. docs/openapi.yaml describes each. */
#pragma once

#include "server/exchange.h"

typedef enum {
    RV_NEEDS_STORE = 1 << 0,
    RV_IS_SLOW = 1 << 1,     /* it may take seconds, so it has a pool of its own */
    RV_TAKES_FILE = 1 << 2,  /* its body is not JSON */
    RV_HASHES = 1 << 3,      /* a password, which takes much memory */
    RV_IS_FREQUENT = 1 << 4, /* though no GET, it is logged only once a minute */
} RvRouteFlags;

typedef struct {
    const char *method, *path;
    /* The least. It is before the handler, so that an entry without one does not compile. */
    RvAccountRole role;
    RvHandler *handle;
    guint flags;
    int most_megabytes; /* of its body; 0 for one */
} RvRoute;

/* The route, with *holes set. Or NULL, with `allowed` listing the methods that the path has. */
const RvRoute *rv_route_find(const char *method, const char *raw_path, GStrv *holes,
                             GString *allowed);

/* accounts.c */
RvHandler rv_get_sign_in, rv_post_sign_in, rv_answer_session, rv_delete_session;
RvHandler rv_post_own_password, rv_get_accounts, rv_post_account, rv_post_account_change;
RvHandler rv_delete_account, rv_post_token, rv_delete_token;
/* health.c */
RvHandler rv_get_health;
/* metrics.c */
RvHandler rv_get_metrics;
/* workflows.c */
RvHandler rv_get_workflows, rv_get_workflow, rv_get_version, rv_get_difference;
RvHandler rv_post_version, rv_post_deployment, rv_post_rollback, rv_post_approval;
/* demonstrations.c */
RvHandler rv_get_demonstrations, rv_delete_demonstration;
/* review.c */
RvHandler rv_get_review, rv_post_decision, rv_post_ruling, rv_post_heals;
/* The position of the route's row, if it still has the `status` that the person saw; or -1. */
int rv_find_exception(const RvExchange *exchange, const GArray *exceptions, RvDecision decision,
                      GError **error);
/* job_commands.c */
RvHandler rv_post_recording, rv_post_build, rv_post_test, rv_post_run, rv_post_retry;
/* jobs.c */
RvHandler rv_get_jobs, rv_get_job, rv_post_order, rv_get_results;
/* uploads.c */
RvHandler rv_post_sheet, rv_get_sheet;
/* screens.c */
RvHandler rv_get_screens, rv_get_live_picture, rv_post_input;
/* agents.c */
RvHandler rv_get_agents, rv_post_agent, rv_delete_agent, rv_get_agent_program;
/* captures.c */
RvHandler rv_post_capture, rv_get_captures, rv_get_capture, rv_get_picture;
/* selector.c */
RvHandler rv_post_target;
/* embeddings.c */
RvHandler rv_post_embedding, rv_get_embedding, rv_get_embedding_image, rv_post_search;
/* queue.c */
RvHandler rv_post_batch, rv_get_batches, rv_get_batch, rv_get_batch_rows, rv_post_batch_order;
RvHandler rv_get_workers, rv_get_schedules, rv_post_schedule, rv_delete_schedule;
RvHandler rv_get_webhook, rv_post_webhook;
/* models.c */
RvHandler rv_get_model_settings, rv_post_model_setting;
/* pulls.c */
RvHandler rv_get_local_models, rv_post_local_model, rv_delete_local_model;
/* demo.c */
RvHandler rv_get_demo, rv_post_demo_look, rv_post_demo_row;
