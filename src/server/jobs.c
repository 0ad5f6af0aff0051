#include "server/jobs.h"

#include "server/metrics.h"
#include "server/routes.h"

#include <unistd.h>

enum { ENDED_JOBS_KEPT = 20, EVENTS_AT_ONCE = 500 };

struct RvJobs {
    RvJobsShared shared;
    GPtrArray *all; /* RvJob, oldest first; under the shared lock */
};

RvJobs *rv_jobs_new(void)
{
    RvJobs *jobs = g_new0(RvJobs, 1);
    jobs->all = g_ptr_array_new_with_free_func((GDestroyNotify)rv_job_free);
    return jobs;
}

void rv_jobs_free(RvJobs *jobs)
{
    g_mutex_lock(&jobs->shared.mutex);
    for (guint i = 0; i < jobs->all->len; i++)
        rv_job_stop(jobs->all->pdata[i]);
    g_mutex_unlock(&jobs->shared.mutex);
    g_ptr_array_unref(jobs->all);
    g_free(jobs);
}

static const char *find_obstacle(const RvJobs *jobs, const RvJobPlan *plan)
{
    for (guint i = 0; i < jobs->all->len; i++) {
        const RvJob *job = jobs->all->pdata[i];
        if (job->has_ended || job->screen != plan->screen)
            continue;
        if (plan->screen != RV_NO_SCREEN)
            return "A recording, a test or a run has this screen. Stop it, or wait for its end.";
        if (g_str_equal(job->workflow, plan->workflow))
            return "This workflow is being built already.";
    }
    return NULL;
}

static void forget_old_jobs(RvJobs *jobs)
{
    guint ended = 0;
    for (guint i = jobs->all->len; i-- > 0;)
        if (((const RvJob *)jobs->all->pdata[i])->has_ended && ++ended > ENDED_JOBS_KEPT)
            g_ptr_array_remove_index(jobs->all, i);
}

json_t *rv_jobs_start(RvJobs *jobs, const RvJobPlan *plan, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&jobs->shared.mutex);
    const char *obstacle = find_obstacle(jobs, plan);
    if (obstacle) {
        close(plan->sheet);
        rv_refuse(error, RV_ERROR_CONFLICT, "%s", obstacle);
        return NULL;
    }
    forget_old_jobs(jobs);
    RvJob *job = rv_job_start(plan, &jobs->shared);
    g_ptr_array_add(jobs->all, job);
    return json_deep_copy(job->state);
}

gboolean rv_get_jobs(RvExchange *exchange, GError **error G_GNUC_UNUSED)
{
    RvJobs *jobs = exchange->server->jobs;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&jobs->shared.mutex);
    json_t *list = json_array();
    for (guint i = jobs->all->len; i-- > 0;)
        json_array_append(list, ((RvJob *)jobs->all->pdata[i])->state);
    return rv_answer(exchange, json_pack("{so}", "jobs", list));
}

gboolean rv_write_job_metrics(RvExchange *exchange, GString *text, GError **error G_GNUC_UNUSED)
{
    RvJobs *jobs = exchange->server->jobs;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&jobs->shared.mutex);
    int going[RV_JOB_KINDS] = { 0 };
    for (guint i = 0; i < jobs->all->len; i++) {
        const RvJob *job = jobs->all->pdata[i];
        going[job->kind] += !job->has_ended;
    }
    rv_metric_family(text, "rpav_jobs", "gauge", "This server's jobs under way.");
    for (gsize kind = 0; kind < RV_JOB_KINDS; kind++)
        rv_metric_sample(text, "rpav_jobs", RV_NAMES("kind", rv_job_kind_name(kind)), going[kind]);
    rv_metric_family(text, "rpav_jobs_ended_total", "counter", "Those that have ended.");
    for (gsize kind = 0; kind < RV_JOB_KINDS; kind++)
        for (int has_failed = FALSE; has_failed <= TRUE; has_failed++)
            rv_metric_sample(
                text, "rpav_jobs_ended_total",
                RV_NAMES("kind", rv_job_kind_name(kind), "result", has_failed ? "problem" : "ok"),
                jobs->shared.ended[kind][has_failed]);
    return TRUE;
}

static RvJob *find_job(const RvExchange *exchange, GError **error)
{
    const GPtrArray *all = exchange->server->jobs->all;
    for (guint i = 0; i < all->len; i++)
        if (g_str_equal(((RvJob *)all->pdata[i])->id, exchange->holes[0]))
            return all->pdata[i];
    rv_refuse(error, RV_ERROR_NOT_FOUND, "The server no longer knows this job.");
    return NULL;
}

gboolean rv_get_job(RvExchange *exchange, GError **error)
{
    int after = 0;
    const RvField fields[] = { { "after", .number = &after, .most = G_MAXINT }, { NULL } };
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&exchange->server->jobs->shared.mutex);
    const RvJob *job = rv_exchange_read(exchange, fields, error) ? find_job(exchange, error) : NULL;
    if (!job)
        return FALSE;
    gsize count = json_array_size(job->events);
    gsize end = MIN(count, (gsize)after + EVENTS_AT_ONCE);
    json_t *events = json_array();
    for (gsize i = after; i < end; i++)
        json_array_append(events, json_array_get(job->events, i));
    return rv_answer(exchange, json_pack("{sO so sb}", "job", job->state, "events", events,
                                         "has_more", end < count));
}

static gboolean reply(RvJob *job, const char *word, int number, GError **error)
{
    const json_t *question = json_object_get(job->state, "question");
    if (!question || json_integer_value(json_object_get(question, "number")) != number)
        return rv_refuse(error, RV_ERROR_CONFLICT, "That question is no longer asked.");
    json_object_del(job->state, "question");
    const char *actor = rv_actor_get();
    return g_output_stream_printf(g_subprocess_get_stdin_pipe(job->process), NULL, NULL, NULL,
                                  "%s %d%s%s\n", word, number, actor ? " " : "",
                                  actor ? actor : "") ||
           rv_refuse(error, RV_ERROR_CONFLICT, "It has ended.");
}

/* Sets *facts, for the audit log. */
static gboolean give_order(RvExchange *exchange, json_t **facts, GError **error)
{
    enum { STOP, PAUSE, RESUME, RESTART_VIEWER, YES, NO };
    const char *const *words = RV_NAMES("stop", "pause", "resume", "restart_viewer", "yes", "no");
    int order = STOP;
    int question = 0;
    const RvField fields[] = { { "order", .choice = &order, words, .is_needed = TRUE },
                               { "question", .number = &question, 1, G_MAXINT },
                               { NULL } };
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&exchange->server->jobs->shared.mutex);
    RvJob *job = rv_exchange_read(exchange, fields, error) ? find_job(exchange, error) : NULL;
    if (!job)
        return FALSE;
    /* Until it has begun, it would die of these signals. */
    if (order != STOP && (job->kind < RV_JOB_TEST || !job->has_begun || job->has_ended))
        return rv_refuse(error, RV_ERROR_CONFLICT, "This is no run that is under way.");
    *facts = json_pack("{ss ss}", "order", words[order], "workflow", job->workflow);
    if (order >= YES)
        return reply(job, words[order], question, error) && rv_answer(exchange, json_object());
    if (order == RESTART_VIEWER)
        g_subprocess_send_signal(job->process, RV_SIGNAL_RESTART_VIEWER);
    if (order == STOP)
        rv_job_stop(job);
    else
        g_subprocess_send_signal(job->process, order == PAUSE ? RV_SIGNAL_PAUSE : RV_SIGNAL_RESUME);
    return rv_answer(exchange, json_object());
}

gboolean rv_post_order(RvExchange *exchange, GError **error)
{
    g_autoptr(json_t) facts = NULL;
    if (!give_order(exchange, &facts, error))
        return FALSE;
    /* Afterwards, and whatever comes of it: a stop must not wait for the store. */
    g_autoptr(RvStore) store = exchange->caller.name ? rv_store_open_default(NULL) : NULL;
    if (store)
        rv_store_audit(store, "order", g_steal_pointer(&facts), NULL);
    return TRUE;
}

gboolean rv_get_results(RvExchange *exchange, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&exchange->server->jobs->shared.mutex);
    const RvJob *job = find_job(exchange, error);
    if (job && !job->results)
        return rv_refuse(error, RV_ERROR_NOT_FOUND, "Only a run that has ended has results.");
    return job && rv_answer_bytes(
                      exchange, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
                      g_bytes_ref(job->results));
}
