#include "server/jobs.h"

#include "server/metrics.h"
#include "server/monitor.h"
#include "server/routes.h"
#include "server/uploads.h"

#include <gio/gio.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { ENDED_JOBS_KEPT = 20, EVENTS_AT_ONCE = 500, EXIT_SOME_FAILED = 3 };

static const char *const KINDS[] = { "recording", "build", "test", "run" };

typedef struct {
    RvJobs *jobs;
    RvJobKind kind;
    char *id, *workflow, *results_path;
    int screen, sheet;
    GStrv arguments;
    char *actor; /* or NULL */
    GThread *thread;
    /* Under the lock. */
    GSubprocess *process; /* NULL before it starts, and once it has ended */
    gboolean has_begun, has_ended, must_stop;
    json_t *state, *events;
    GBytes *results;
} Job;

struct RvJobs {
    GMutex mutex;
    GPtrArray *all;
    int ended[G_N_ELEMENTS(KINDS)][2]; /* by whether they had a problem */
};

static void free_job(gpointer data)
{
    Job *job = data;
    g_thread_join(job->thread);
    g_free(job->id);
    g_free(job->workflow);
    g_free(job->results_path);
    g_free(job->actor);
    g_strfreev(job->arguments);
    json_decref(job->state);
    json_decref(job->events);
    g_clear_pointer(&job->results, g_bytes_unref);
    g_free(job);
}

static void stop(Job *job)
{
    job->must_stop = TRUE;
    if (job->process)
        g_subprocess_send_signal(job->process, SIGTERM);
}

RvJobs *rv_jobs_new(void)
{
    RvJobs *jobs = g_new0(RvJobs, 1);
    jobs->all = g_ptr_array_new_with_free_func(free_job);
    return jobs;
}

void rv_jobs_free(RvJobs *jobs)
{
    g_mutex_lock(&jobs->mutex);
    for (guint i = 0; i < jobs->all->len; i++)
        stop(jobs->all->pdata[i]);
    g_mutex_unlock(&jobs->mutex);
    g_ptr_array_unref(jobs->all);
    g_free(jobs);
}

static void begin(Job *job)
{
    job->has_begun = TRUE;
    json_object_set_new(job->state, "state", json_string("going"));
}

/* See cli/relay.h. A line with no `event` is one of the report. */
static void take_event(Job *job, json_t *event)
{
    const char *kind = rv_json_text(event, "event");
    if (!kind) {
        if (job->kind != RV_JOB_TEST)
            json_object_del(event, "steps");
        json_object_set_new(event, "event", json_string("row"));
        json_array_append(job->events, event);
        json_object_del(job->state, "step");
    } else if (g_str_equal(kind, "begun")) {
        json_object_set(job->state, "rows", json_object_get(event, "rows"));
        begin(job);
    } else if (g_str_equal(kind, "answered")) {
        json_object_del(job->state, "question");
    } else if (g_str_equal(kind, "news")) {
        json_object_set(job->state, kind, json_object_get(event, kind));
    } else {
        json_object_set(job->state, kind, event);
        if (job->kind == RV_JOB_TEST && g_str_equal(kind, "step"))
            json_array_append(job->events, event);
    }
}

/* Returns its last message, which is the cause if it fails. */
static char *follow(Job *job, GSubprocess *process)
{
    static const char prefix[] = "rpav: ";
    g_autoptr(GDataInputStream) output =
        g_data_input_stream_new(g_subprocess_get_stdout_pipe(process));
    char *message = NULL;
    for (char *line = NULL; (line = g_data_input_stream_read_line(output, NULL, NULL, NULL));
         g_free(line)) {
        g_autoptr(json_t) event = json_loads(line, 0, NULL);
        g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->jobs->mutex);
        if (json_is_object(event)) {
            take_event(job, event);
        } else if (g_str_has_prefix(line, prefix)) {
            g_free(message);
            message = rv_without_descriptor(line + strlen(prefix));
        } else if (job->kind == RV_JOB_RECORDING) {
            begin(job);
        }
    }
    return message;
}

static void end_with_parent(gpointer data G_GNUC_UNUSED)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

void rv_tie_to_thread(GSubprocessLauncher *launcher)
{
    g_subprocess_launcher_set_child_setup(launcher, end_with_parent, NULL, NULL);
}

static GSubprocess *spawn(Job *job, GError **error)
{
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                  G_SUBPROCESS_FLAGS_STDERR_MERGE);
    g_subprocess_launcher_unsetenv(launcher, "RPAV_TOKEN");
    if (job->actor)
        g_subprocess_launcher_setenv(launcher, RV_ACTOR_VARIABLE, job->actor, TRUE);
    rv_tie_to_thread(launcher);
    if (job->sheet >= 0)
        g_subprocess_launcher_take_fd(launcher, job->sheet, RV_JOB_SHEET_DESCRIPTOR);
    GSubprocess *process =
        g_subprocess_launcher_spawnv(launcher, (const char *const *)job->arguments, error);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->jobs->mutex);
    job->process = process;
    if (job->must_stop)
        stop(job);
    return process;
}

/* They hold patients' data in clear, so they leave the disk at once. */
static GBytes *take_results(const char *path)
{
    char *bytes = NULL;
    gsize size = 0;
    if (!path || !g_file_get_contents(path, &bytes, &size, NULL))
        return NULL;
    g_unlink(path);
    return g_bytes_new_take(bytes, size);
}

/* Takes `details`. A job's problem is never among them: it may quote the screen. */
static void log_job(const Job *job, const char *event, json_t *details)
{
    json_t *all = json_pack("{ss ss ss ss*}", "job", job->id, "kind", KINDS[job->kind], "workflow",
                            job->workflow, "user", job->actor);
    json_object_update_new(all, details);
    rv_server_log(event, all);
}

static gpointer run_job(gpointer data)
{
    Job *job = data;
    log_job(job, "job began", NULL);
    g_autoptr(GError) trouble = NULL;
    g_autoptr(GSubprocess) process = spawn(job, &trouble);
    g_autofree char *message =
        process ? follow(job, process) : g_utf8_make_valid(trouble->message, -1);
    gboolean has_exited =
        process && g_subprocess_wait(process, NULL, NULL) && g_subprocess_get_if_exited(process);
    int status = has_exited ? g_subprocess_get_exit_status(process) : -1;
    GBytes *results = take_results(job->results_path);
    log_job(job, "job ended", json_pack("{si}", "exit_code", status));

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->jobs->mutex);
    const char *cause = status == 0 || status == EXIT_SOME_FAILED ? NULL
                        : has_exited || !process                  ? message
                        : job->must_stop ? "It was stopped before it had done anything."
                                         : "Its process was killed.";
    job->jobs->ended[job->kind][cause != NULL]++;
    job->process = NULL;
    job->has_ended = TRUE;
    job->results = results;
    json_object_del(job->state, "question");
    json_object_del(job->state, "news");
    json_object_update_new(job->state, json_pack("{ss ss* sb}", "state", "ended", "problem", cause,
                                                 "has_results", results != NULL));
    return NULL;
}

static const char *find_obstacle(const RvJobs *jobs, const RvJobPlan *plan)
{
    for (guint i = 0; i < jobs->all->len; i++) {
        const Job *job = jobs->all->pdata[i];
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
        if (((const Job *)jobs->all->pdata[i])->has_ended && ++ended > ENDED_JOBS_KEPT)
            g_ptr_array_remove_index(jobs->all, i);
}

json_t *rv_jobs_start(RvJobs *jobs, const RvJobPlan *plan, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&jobs->mutex);
    const char *obstacle = find_obstacle(jobs, plan);
    if (obstacle) {
        close(plan->sheet);
        rv_refuse(error, RV_ERROR_CONFLICT, "%s", obstacle);
        return NULL;
    }
    forget_old_jobs(jobs);
    Job *job = g_new(Job, 1);
    *job = (Job){ jobs,
                  plan->kind,
                  g_uuid_string_random(),
                  g_strdup(plan->workflow),
                  g_strdup(plan->results),
                  plan->screen,
                  plan->sheet,
                  g_strdupv(plan->arguments),
                  g_strdup(rv_actor_get()),
                  .events = json_array() };
    job->state = json_pack("{ss ss ss si si ss}", "id", job->id, "kind", KINDS[plan->kind],
                           "workflow", plan->workflow, "version", plan->version, "screen",
                           plan->screen, "state", "starting");
    job->thread = g_thread_new("job", run_job, job);
    g_ptr_array_add(jobs->all, job);
    return json_deep_copy(job->state);
}

gboolean rv_get_jobs(RvExchange *exchange, GError **error G_GNUC_UNUSED)
{
    RvJobs *jobs = exchange->server->jobs;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&jobs->mutex);
    json_t *list = json_array();
    for (guint i = jobs->all->len; i-- > 0;)
        json_array_append(list, ((Job *)jobs->all->pdata[i])->state);
    return rv_answer(exchange, json_pack("{so}", "jobs", list));
}

gboolean rv_write_job_metrics(RvExchange *exchange, GString *text, GError **error G_GNUC_UNUSED)
{
    RvJobs *jobs = exchange->server->jobs;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&jobs->mutex);
    int going[G_N_ELEMENTS(KINDS)] = { 0 };
    for (guint i = 0; i < jobs->all->len; i++) {
        const Job *job = jobs->all->pdata[i];
        going[job->kind] += !job->has_ended;
    }
    rv_metric_family(text, "rpav_jobs", "gauge", "This server's jobs under way.");
    for (gsize kind = 0; kind < G_N_ELEMENTS(KINDS); kind++)
        rv_metric_sample(text, "rpav_jobs", RV_NAMES("kind", KINDS[kind]), going[kind]);
    rv_metric_family(text, "rpav_jobs_ended_total", "counter", "Those that have ended.");
    for (gsize kind = 0; kind < G_N_ELEMENTS(KINDS); kind++)
        for (int has_failed = FALSE; has_failed <= TRUE; has_failed++)
            rv_metric_sample(text, "rpav_jobs_ended_total",
                             RV_NAMES("kind", KINDS[kind], "result", has_failed ? "problem" : "ok"),
                             jobs->ended[kind][has_failed]);
    return TRUE;
}

static Job *find_job(const RvExchange *exchange, GError **error)
{
    const GPtrArray *all = exchange->server->jobs->all;
    for (guint i = 0; i < all->len; i++)
        if (g_str_equal(((Job *)all->pdata[i])->id, exchange->holes[0]))
            return all->pdata[i];
    rv_refuse(error, RV_ERROR_NOT_FOUND, "The server no longer knows this job.");
    return NULL;
}

gboolean rv_get_job(RvExchange *exchange, GError **error)
{
    int after = 0;
    const RvField fields[] = { { "after", .number = &after, .most = G_MAXINT }, { NULL } };
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&exchange->server->jobs->mutex);
    const Job *job = rv_exchange_read(exchange, fields, error) ? find_job(exchange, error) : NULL;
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

static gboolean reply(Job *job, const char *word, int number, GError **error)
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
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&exchange->server->jobs->mutex);
    Job *job = rv_exchange_read(exchange, fields, error) ? find_job(exchange, error) : NULL;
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
        stop(job);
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
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&exchange->server->jobs->mutex);
    const Job *job = find_job(exchange, error);
    if (job && !job->results)
        return rv_refuse(error, RV_ERROR_NOT_FOUND, "Only a run that has ended has results.");
    return job && rv_answer_bytes(
                      exchange, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
                      g_bytes_ref(job->results));
}
