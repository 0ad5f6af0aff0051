#include "server/job.h"

#include "server/monitor.h"
#include "server/uploads.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>

enum { EXIT_SOME_FAILED = 3 }; /* which the rows tell; it is no problem of the job's */

const char *rv_job_kind_name(RvJobKind kind)
{
    static const char *const names[RV_JOB_KINDS] = { "recording", "build", "test", "run" };
    return names[kind];
}

void rv_job_free(RvJob *job)
{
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

void rv_job_stop(RvJob *job)
{
    job->must_stop = TRUE;
    if (job->process)
        g_subprocess_send_signal(job->process, SIGTERM);
}

static void begin(RvJob *job)
{
    job->has_begun = TRUE;
    json_object_set_new(job->state, "state", json_string("going"));
}

/* See cli/relay.h. A line with no `event` is one of the report. */
static void take_event(RvJob *job, json_t *event)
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
static char *follow(RvJob *job, GSubprocess *process)
{
    static const char prefix[] = "rpav: ";
    g_autoptr(GDataInputStream) output =
        g_data_input_stream_new(g_subprocess_get_stdout_pipe(process));
    char *message = NULL;
    for (char *line = NULL; (line = g_data_input_stream_read_line(output, NULL, NULL, NULL));
         g_free(line)) {
        g_autoptr(json_t) event = json_loads(line, 0, NULL);
        g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->shared->mutex);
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

static GSubprocess *spawn(RvJob *job, GError **error)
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
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->shared->mutex);
    job->process = process;
    if (job->must_stop)
        rv_job_stop(job);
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
static void log_job(const RvJob *job, const char *event, json_t *details)
{
    json_t *all = json_pack("{ss ss ss ss*}", "job", job->id, "kind", rv_job_kind_name(job->kind),
                            "workflow", job->workflow, "user", job->actor);
    json_object_update_new(all, details);
    rv_server_log(event, all);
}

static gpointer run_job(gpointer data)
{
    RvJob *job = data;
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

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->shared->mutex);
    const char *cause = status == 0 || status == EXIT_SOME_FAILED ? NULL
                        : has_exited || !process                  ? message
                        : job->must_stop ? "It was stopped before it had done anything."
                                         : "Its process was killed.";
    job->shared->ended[job->kind][cause != NULL]++;
    job->process = NULL;
    job->has_ended = TRUE;
    job->results = results;
    json_object_del(job->state, "question");
    json_object_del(job->state, "news");
    json_object_update_new(job->state, json_pack("{ss ss* sb}", "state", "ended", "problem", cause,
                                                 "has_results", results != NULL));
    return NULL;
}

RvJob *rv_job_start(const RvJobPlan *plan, RvJobsShared *shared)
{
    RvJob *job = g_new(RvJob, 1);
    *job = (RvJob){ shared,
                    plan->kind,
                    g_uuid_string_random(),
                    g_strdup(plan->workflow),
                    g_strdup(plan->results),
                    plan->screen,
                    plan->sheet,
                    g_strdupv(plan->arguments),
                    g_strdup(rv_actor_get()),
                    .events = json_array() };
    job->state = json_pack("{ss ss ss si si ss}", "id", job->id, "kind",
                           rv_job_kind_name(plan->kind), "workflow", plan->workflow, "version",
                           plan->version, "screen", plan->screen, "state", "starting");
    job->thread = g_thread_new("job", run_job, job);
    return job;
}
