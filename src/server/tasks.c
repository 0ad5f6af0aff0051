/* tasks.c: the routes that start a job. A user's text is always one argument, after "=" or "--". */
#include "server/admission.h"
#include "server/jobs.h"
#include "server/routes.h"
#include "server/screens.h"
#include "server/uploads.h"

typedef struct {
    RvExchange *exchange;
    RvJobPlan plan;
    GPtrArray *arguments;
    const char *sheet, *tab, *encoding; /* or NULL */
} Task;

static void clear_task(Task *task)
{
    g_ptr_array_unref(task->arguments);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Task, clear_task)

#define SHEET_FIELDS(task)                                                                         \
    { "sheet", &(task).sheet }, { "tab", &(task).tab },                                            \
    {                                                                                              \
        "encoding", &(task).encoding                                                               \
    }
#define ADD(task, ...) g_ptr_array_add((task)->arguments, g_strdup_printf(__VA_ARGS__))

static Task new_task(RvExchange *exchange, RvJobKind kind, const char *command)
{
    Task task = { exchange,
                  { kind, exchange->holes[0], .screen = kind == RV_JOB_BUILD ? RV_NO_SCREEN : 0,
                    .sheet = -1 },
                  g_ptr_array_new_with_free_func(g_free) };
    ADD(&task, "/proc/self/exe");
    ADD(&task, "%s", command);
    return task;
}

static gboolean add_screen(Task *task, GError **error)
{
    const char *spec =
        rv_screens_get_spec(task->exchange->server->screens, task->plan.screen, error);
    if (spec)
        ADD(task, "--screen=%s", spec);
    return spec != NULL;
}

static gboolean add_sheet(Task *task, GError **error)
{
    ADD(task, "--data=" RV_DESCRIPTOR_PATH, RV_JOB_SHEET_DESCRIPTOR);
    if (task->tab)
        ADD(task, "--sheet=%s", task->tab);
    if (task->encoding)
        ADD(task, "--encoding=%s", task->encoding);
    task->plan.sheet = rv_uploads_open(task->exchange->server->uploads, task->sheet, error);
    return task->plan.sheet >= 0;
}

static gboolean start(Task *task, GError **error)
{
    if ((task->plan.screen != RV_NO_SCREEN && !add_screen(task, error)) ||
        (task->sheet && !add_sheet(task, error)))
        return FALSE;
    ADD(task, "--");
    ADD(task, "%s", task->plan.workflow);
    g_ptr_array_add(task->arguments, NULL);
    task->plan.arguments = (GStrv)task->arguments->pdata;
    return rv_answer(
        task->exchange,
        json_pack("{so}", "job", rv_jobs_start(task->exchange->server->jobs, &task->plan, error)));
}

gboolean rv_post_recording(RvExchange *exchange, GError **error)
{
    g_auto(Task) task = new_task(exchange, RV_JOB_RECORDING, "record");
    int shows = RV_SHOWS_TASK;
    const RvField fields[] = { RV_SCREEN_FIELD(&task.plan.screen),
                               { "shows", .choice = &shows,
                                 RV_NAMES("task", "business_error", "system_error") },
                               { NULL } };
    if (!rv_exchange_read(exchange, fields, error))
        return FALSE;
    if (shows != RV_SHOWS_TASK)
        ADD(&task, shows == RV_SHOWS_BUSINESS_ERROR ? "--error" : "--system-error");
    return start(&task, error);
}

static gboolean add_gestures(Task *task, const char *option, const json_t *gestures, GError **error)
{
    for (gsize i = 0; i < json_array_size(gestures); i++) {
        const char *gesture = json_string_value(json_array_get(gestures, i));
        if (!gesture)
            return rv_refuse(error, RV_ERROR_BAD_INPUT, "\"%s\" lists texts, such as \"2.5\".",
                             option);
        ADD(task, "--%s=%s", option, gesture);
    }
    return TRUE;
}

gboolean rv_post_build(RvExchange *exchange, GError **error)
{
    g_auto(Task) task = new_task(exchange, RV_JOB_BUILD, "build");
    json_t *keep = NULL;
    json_t *drop = NULL;
    gboolean same_rows = FALSE;
    const RvField fields[] = { SHEET_FIELDS(task),
                               { "same_rows", .flag = &same_rows },
                               { "keep", .list = &keep },
                               { "drop", .list = &drop },
                               { NULL } };
    if (!rv_exchange_read(exchange, fields, error))
        return FALSE;
    g_auto(GStrv) recordings = rv_store_list_recordings(exchange->store, task.plan.workflow, error);
    ADD(&task, "--draft");
    if (same_rows)
        ADD(&task, "--same-rows");
    return recordings && add_gestures(&task, "keep", keep, error) &&
           add_gestures(&task, "drop", drop, error) && start(&task, error);
}

/* Of the plan's version, which is then known by its number. */
static gboolean start_run(Task *task, gboolean is_unattended, GError **error)
{
    g_autoptr(json_t) document = rv_store_read_version(task->exchange->store, task->plan.workflow,
                                                       &task->plan.version, error);
    const char *viewer = task->exchange->server->options->viewer;
    ADD(task, "--relay");
    ADD(task, "--json");
    if (is_unattended)
        ADD(task, "--unattended");
    if (viewer)
        ADD(task, "--restart-viewer=%s", viewer);
    return document && rv_admit_override(task->exchange, error) && start(task, error);
}

gboolean rv_post_test(RvExchange *exchange, GError **error)
{
    enum { DRY_RUN, STEP_BY_STEP, ONE_STEP };
    g_auto(Task) task = new_task(exchange, RV_JOB_TEST, "run");
    int manner = DRY_RUN;
    int row = 1;
    int step = 1;
    const RvField fields[] = {
        RV_SCREEN_FIELD(&task.plan.screen),
        SHEET_FIELDS(task),
        { "version", .number = &task.plan.version, 1, G_MAXINT, .is_needed = TRUE },
        { "manner", .choice = &manner, RV_NAMES("dry_run", "step_by_step", "one_step") },
        { "row", .number = &row, 1, G_MAXINT },
        { "step", .number = &step, 1, G_MAXINT },
        { NULL },
    };
    if (!rv_exchange_read(exchange, fields, error))
        return FALSE;
    ADD(&task, "--version=%d", task.plan.version);
    ADD(&task, "--row=%d", row);
    if (manner == ONE_STEP)
        ADD(&task, "--step=%d", step);
    else
        ADD(&task, manner == DRY_RUN ? "--dry-run" : "--coach");
    return start_run(&task, FALSE, error);
}

gboolean rv_post_run(RvExchange *exchange, GError **error)
{
    g_auto(Task) task = new_task(exchange, RV_JOB_RUN, "run");
    gboolean is_unattended = FALSE;
    gboolean skips_shown = FALSE;
    const RvField fields[] = { RV_SCREEN_FIELD(&task.plan.screen),
                               SHEET_FIELDS(task),
                               { "unattended", .flag = &is_unattended },
                               { "skip_shown", .flag = &skips_shown },
                               { NULL } };
    if (!rv_exchange_read(exchange, fields, error))
        return FALSE;
    g_autofree char *name = g_uuid_string_random();
    g_autofree char *results = g_strdup_printf("%s/%s.xlsx", exchange->server->scratch, name);
    task.plan.results = results;
    ADD(&task, "--results=%s", results);
    if (skips_shown)
        ADD(&task, "--skip-shown");
    return start_run(&task, is_unattended, error);
}

gboolean rv_post_retry(RvExchange *exchange, GError **error)
{
    g_auto(Task) task = new_task(exchange, RV_JOB_RUN, "review");
    gboolean is_unattended = FALSE;
    const RvField fields[] = { RV_SCREEN_FIELD(&task.plan.screen),
                               { "unattended", .flag = &is_unattended },
                               { NULL } };
    g_autoptr(GArray) exceptions =
        rv_exchange_read(exchange, fields, error)
            ? rv_library_list_exceptions(exchange->store, task.plan.workflow, error)
            : NULL;
    ADD(&task, "--retry=%s", exchange->holes[1]);
    return rv_find_exception(exchange, exceptions, RV_RETRY, error) >= 0 &&
           start_run(&task, is_unattended, error);
}
