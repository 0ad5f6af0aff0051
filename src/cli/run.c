#include "cli/cli.h"

#include "cli/report.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static const char description[] =
    "Does the task NAME for each row of a spreadsheet, or for one row given by --set.\n"
    "Rows that were entered before are not entered again, so the same command resumes a run\n"
    "that was cut short. Ctrl-C stops it. Exits 3 if some row is not done.";

/* To put the terminal out of the application's way. */
enum { HEAD_START_SECONDS = 3 };

typedef struct {
    char *data, *encoding, *report, *screen;
    GStrv assignments;
    gboolean unattended, again, json;
} Options;

static void clear_options(Options *options)
{
    g_free(options->data);
    g_free(options->encoding);
    g_free(options->report);
    g_free(options->screen);
    g_strfreev(options->assignments);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, clear_options)

static volatile sig_atomic_t stop_asked;

static void ask_to_stop(int number G_GNUC_UNUSED)
{
    stop_asked = TRUE;
}

static gboolean is_stopped(gpointer data G_GNUC_UNUSED)
{
    return stop_asked;
}

static gboolean add_to_report(const RvOutcome *outcome, gpointer report, GError **error)
{
    return rv_report_add(report, outcome, error);
}

static gboolean confirm(const RvBatch *batch, const Options *options, GError **error)
{
    if (rv_batch_repeats(batch) > 0)
        fprintf(stderr,
                "rpav: %u row(s) are the same as an earlier row, and each will be entered.\n",
                rv_batch_repeats(batch));
    if (options->unattended || !isatty(STDIN_FILENO))
        return TRUE;
    fprintf(stderr,
            "%u row(s) to enter. Press Enter, bring the application forward within %d seconds, and "
            "leave the mouse and keyboard alone. ",
            rv_batch_size(batch), HEAD_START_SECONDS);
    if (getchar() != '\n') {
        g_set_error_literal(error, RV_ERROR, RV_ERROR_STOPPED, "Nothing was entered.");
        return FALSE;
    }
    g_usleep((gulong)HEAD_START_SECONDS * G_USEC_PER_SEC);
    return TRUE;
}

/* A stop lets the gesture under way end, so that no key stays down, and the row be reported. */
static void catch_signals(void)
{
    struct sigaction stop = { .sa_handler = ask_to_stop, .sa_flags = SA_RESTART };
    sigaction(SIGINT, &stop, NULL);
    sigaction(SIGTERM, &stop, NULL);
    sigaction(SIGHUP, &stop, NULL);
    sigaction(SIGPIPE, &(struct sigaction){ .sa_handler = SIG_IGN }, NULL);
}

static RvExit run_batch(RvStore *store, const char *name, int version, const RvBatch *batch,
                        const Options *options, GError **error)
{
    g_autoptr(RvScreen) screen = rv_screen_open(options->screen, error);
    g_autoptr(RvReader) reader = screen ? rv_cli_open_reader(error) : NULL;
    g_autoptr(RvJournal) journal =
        reader ? rv_store_open_journal(store, name, version, error) : NULL;
    g_autoptr(RvReport) report =
        journal ? rv_report_open(options->report, options->json, rv_batch_size(batch),
                                 rv_batch_steps(batch), error)
                : NULL;
    if (!report || !confirm(batch, options, error))
        return RV_EXIT_ERROR;

    catch_signals();
    RvRunSetting setting = { screen,         rv_system_clock(), reader,     journal,
                             options->again, add_to_report,     is_stopped, report };
    rv_report_begin(report);
    if (!rv_run(batch, &setting, error))
        return RV_EXIT_ERROR;
    return rv_report_sum_up(report) ? RV_EXIT_OK : RV_EXIT_SOME_FAILED;
}

static gboolean read_rows(const Options *options, RvSheet **sheet, GError **error)
{
    if (options->data && options->assignments)
        g_set_error_literal(error, RV_ERROR, RV_ERROR_USAGE, "Give --data or --set, not both.");
    else if (options->data)
        *sheet = rv_sheet_read(options->data, options->encoding, error);
    else if (options->assignments)
        *sheet = rv_sheet_from_assignments((const char *const *)options->assignments, error);
    else
        return TRUE;
    return *sheet != NULL;
}

/* It may be one that the clerk meant to be typed, and that `build` could not bind. */
static void name_unused_columns(const RvWorkflow *workflow, const RvSheet *sheet)
{
    for (int column = 0; sheet && sheet->columns[column]; column++) {
        gboolean is_used =
            workflow->row_key && rv_sheet_find_column(sheet, workflow->row_key) == column;
        for (guint i = 0; i < workflow->variables->len; i++)
            is_used |=
                rv_sheet_find_column(
                    sheet, ((RvVariable *)g_ptr_array_index(workflow->variables, i))->name) ==
                column;
        if (!is_used)
            fprintf(stderr, "rpav: the task does not use the column \"%s\".\n",
                    sheet->columns[column]);
    }
}

RvExit rv_command_run(int argc, char **argv, GError **error)
{
    g_auto(Options) options = { 0 };
    const GOptionEntry entries[] = {
        { "data", 0, 0, G_OPTION_ARG_FILENAME, &options.data, "The rows, as a CSV file", "FILE" },
        RV_CLI_ENCODING_OPTION(&options.encoding),
        { "set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.assignments,
          "A value of the one row to enter; repeat it for each", "NAME=VALUE" },
        { "report", 0, 0, G_OPTION_ARG_FILENAME, &options.report,
          "Add a JSON line for each row to this file", "OUT" },
        { "unattended", 0, 0, G_OPTION_ARG_NONE, &options.unattended,
          "Start at once, without asking on the terminal" },
        { "again", 0, 0, G_OPTION_ARG_NONE, &options.again,
          "Enter even the rows that were, or may have been, entered before" },
        { "screen", 0, 0, G_OPTION_ARG_STRING, &options.screen,
          "The screen to work on (default: x11)", "SPEC" },
        { "json", 0, 0, G_OPTION_ARG_NONE, &options.json, "Print the report's JSON lines" },
        { NULL },
    };
    g_autoptr(RvSheet) sheet = NULL;
    if (!rv_cli_parse(argc, argv, "NAME", description, entries, error) ||
        !read_rows(&options, &sheet, error))
        return RV_EXIT_ERROR;
    int version = 0;
    g_autoptr(RvStore) store = rv_cli_open_store(error);
    g_autoptr(RvWorkflow) workflow =
        store ? rv_cli_load_workflow(store, argv[1], &version, error) : NULL;
    g_autoptr(RvBatch) batch = workflow && rv_cli_link_workflow(store, workflow, error)
                                   ? rv_batch_new(workflow, sheet, error)
                                   : NULL;
    if (!batch)
        return RV_EXIT_ERROR;
    name_unused_columns(workflow, sheet);
    return run_batch(store, argv[1], version, batch, &options, error);
}
