/* job_commands.c: the routes that start a job, each by writing its command line. A user's text is
 * always one argument, after "=" or "--". */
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
} Command;

static void clear_command(Command *command)
{
    g_ptr_array_unref(command->arguments);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Command, clear_command)

/* clang-format off */
#define SHEET_FIELDS(command) \
    { "sheet", &(command).sheet }, { "tab", &(command).tab }, { "encoding", &(command).encoding }
/* clang-format on */
#define ADD(command, ...) g_ptr_array_add((command)->arguments, g_strdup_printf(__VA_ARGS__))

static Command new_command(RvExchange *exchange, RvJobKind kind, const char *name)
{
    Command command = { exchange,
                        { kind, exchange->holes[0],
                          .screen = kind == RV_JOB_BUILD ? RV_NO_SCREEN : 0, .sheet = -1 },
                        g_ptr_array_new_with_free_func(g_free) };
    ADD(&command, "/proc/self/exe");
    ADD(&command, "%s", name);
    return command;
}

static gboolean add_screen(Command *command, GError **error)
{
    const char *spec =
        rv_screens_get_spec(command->exchange->server->screens, command->plan.screen, error);
    if (spec)
        ADD(command, "--screen=%s", spec);
    return spec != NULL;
}

static gboolean add_sheet(Command *command, GError **error)
{
    ADD(command, "--data=" RV_DESCRIPTOR_PATH, RV_JOB_SHEET_DESCRIPTOR);
    if (command->tab)
        ADD(command, "--sheet=%s", command->tab);
    if (command->encoding)
        ADD(command, "--encoding=%s", command->encoding);
    command->plan.sheet =
        rv_uploads_open(command->exchange->server->uploads, command->sheet, error);
    return command->plan.sheet >= 0;
}

static gboolean start(Command *command, GError **error)
{
    if ((command->plan.screen != RV_NO_SCREEN && !add_screen(command, error)) ||
        (command->sheet && !add_sheet(command, error)))
        return FALSE;
    ADD(command, "--");
    ADD(command, "%s", command->plan.workflow);
    g_ptr_array_add(command->arguments, NULL);
    command->plan.arguments = (GStrv)command->arguments->pdata;
    return rv_answer(command->exchange, json_pack("{so}", "job",
                                                  rv_jobs_start(command->exchange->server->jobs,
                                                                &command->plan, error)));
}

gboolean rv_post_recording(RvExchange *exchange, GError **error)
{
    g_auto(Command) command = new_command(exchange, RV_JOB_RECORDING, "record");
    int shows = RV_SHOWS_TASK;
    const RvField fields[] = { RV_SCREEN_FIELD(&command.plan.screen),
                               { "shows", .choice = &shows,
                                 RV_NAMES("task", "business_error", "system_error") },
                               { NULL } };
    if (!rv_exchange_read(exchange, fields, error))
        return FALSE;
    if (shows != RV_SHOWS_TASK)
        ADD(&command, shows == RV_SHOWS_BUSINESS_ERROR ? "--error" : "--system-error");
    return start(&command, error);
}

static gboolean add_gestures(Command *command, const char *option, const json_t *gestures,
                             GError **error)
{
    for (gsize i = 0; i < json_array_size(gestures); i++) {
        const char *gesture = json_string_value(json_array_get(gestures, i));
        if (!gesture)
            return rv_refuse(error, RV_ERROR_BAD_INPUT, "\"%s\" lists texts, such as \"2.5\".",
                             option);
        ADD(command, "--%s=%s", option, gesture);
    }
    return TRUE;
}

gboolean rv_post_build(RvExchange *exchange, GError **error)
{
    g_auto(Command) command = new_command(exchange, RV_JOB_BUILD, "build");
    json_t *keep = NULL;
    json_t *drop = NULL;
    gboolean same_rows = FALSE;
    const RvField fields[] = { SHEET_FIELDS(command),
                               { "same_rows", .flag = &same_rows },
                               { "keep", .list = &keep },
                               { "drop", .list = &drop },
                               { NULL } };
    if (!rv_exchange_read(exchange, fields, error))
        return FALSE;
    g_auto(GStrv) recordings =
        rv_store_list_recordings(exchange->store, command.plan.workflow, error);
    ADD(&command, "--draft");
    if (same_rows)
        ADD(&command, "--same-rows");
    return recordings && add_gestures(&command, "keep", keep, error) &&
           add_gestures(&command, "drop", drop, error) && start(&command, error);
}

/* Of the plan's version, which is then known by its number. */
static gboolean start_run(Command *command, gboolean is_unattended, GError **error)
{
    g_autoptr(json_t) document = rv_store_read_version(
        command->exchange->store, command->plan.workflow, &command->plan.version, error);
    const char *viewer = command->exchange->server->options->viewer;
    ADD(command, "--relay");
    ADD(command, "--json");
    if (is_unattended)
        ADD(command, "--unattended");
    if (viewer)
        ADD(command, "--restart-viewer=%s", viewer);
    return document && rv_admit_override(command->exchange, error) && start(command, error);
}

gboolean rv_post_test(RvExchange *exchange, GError **error)
{
    enum { DRY_RUN, STEP_BY_STEP, ONE_STEP };
    g_auto(Command) command = new_command(exchange, RV_JOB_TEST, "run");
    int manner = DRY_RUN;
    int row = 1;
    int step = 1;
    const RvField fields[] = {
        RV_SCREEN_FIELD(&command.plan.screen),
        SHEET_FIELDS(command),
        { "version", .number = &command.plan.version, 1, G_MAXINT, .is_needed = TRUE },
        { "manner", .choice = &manner, RV_NAMES("dry_run", "step_by_step", "one_step") },
        { "row", .number = &row, 1, G_MAXINT },
        { "step", .number = &step, 1, G_MAXINT },
        { NULL },
    };
    if (!rv_exchange_read(exchange, fields, error))
        return FALSE;
    ADD(&command, "--version=%d", command.plan.version);
    ADD(&command, "--row=%d", row);
    if (manner == ONE_STEP)
        ADD(&command, "--step=%d", step);
    else
        ADD(&command, manner == DRY_RUN ? "--dry-run" : "--coach");
    return start_run(&command, FALSE, error);
}

gboolean rv_post_run(RvExchange *exchange, GError **error)
{
    g_auto(Command) command = new_command(exchange, RV_JOB_RUN, "run");
    gboolean is_unattended = FALSE;
    gboolean skips_shown = FALSE;
    const RvField fields[] = { RV_SCREEN_FIELD(&command.plan.screen),
                               SHEET_FIELDS(command),
                               { "unattended", .flag = &is_unattended },
                               { "skip_shown", .flag = &skips_shown },
                               { NULL } };
    if (!rv_exchange_read(exchange, fields, error))
        return FALSE;
    g_autofree char *name = g_uuid_string_random();
    g_autofree char *results = g_strdup_printf("%s/%s.xlsx", exchange->server->scratch, name);
    command.plan.results = results;
    ADD(&command, "--results=%s", results);
    if (skips_shown)
        ADD(&command, "--skip-shown");
    return start_run(&command, is_unattended, error);
}

gboolean rv_post_retry(RvExchange *exchange, GError **error)
{
    g_auto(Command) command = new_command(exchange, RV_JOB_RUN, "review");
    gboolean is_unattended = FALSE;
    const RvField fields[] = { RV_SCREEN_FIELD(&command.plan.screen),
                               { "unattended", .flag = &is_unattended },
                               { NULL } };
    g_autoptr(GArray) exceptions =
        rv_exchange_read(exchange, fields, error)
            ? rv_library_list_exceptions(exchange->store, command.plan.workflow, error)
            : NULL;
    ADD(&command, "--retry=%s", exchange->holes[1]);
    return rv_find_exception(exchange, exceptions, RV_RETRY, error) >= 0 &&
           start_run(&command, is_unattended, error);
}
