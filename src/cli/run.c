#include "cli/logbook.h"
#include "cli/running.h"

#include <stdio.h>

static const char description[] =
    "Does the task NAME for each row of a spreadsheet, or for one row given by --set.\n"
    "Rows that were entered before are not entered again, so the same command resumes a run\n"
    "that was cut short. Ctrl-C, " RV_HOT_KEY " or \"rpav stop\" stops it, and touching the\n"
    "mouse or keyboard pauses it. Exits 3 if some row is not done.\n"
    "Until the workflow is AUTO_CONFIRMED it asks on the screen, and needs a terminal: see\n"
    "\"rpav status\".";

enum { LONGEST_SECONDS = 24 * 3600 };

typedef struct {
    RvData data;
    gboolean verbose;
    int version;
    GStrv assignments;
    RvRunOptions run;
} Options;

static void clear_options(Options *options)
{
    rv_data_clear(&options->data);
    g_free(options->run.results);
    g_strfreev(options->assignments);
    g_free(options->run.report);
    g_free(options->run.screen);
    g_free(options->run.viewer);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, clear_options)

static gboolean check_limits(const RvRunOptions *options, GError **error)
{
    int least = MIN(MIN(options->heartbeat, options->freeze_after),
                    MIN(options->give_up_after, options->failures));
    int most = MAX(MAX(options->heartbeat, options->freeze_after),
                   MAX(options->give_up_after, options->resume_after));
    if (least < 1 || options->resume_after < 0 || most > LONGEST_SECONDS)
        g_set_error(error, RV_ERROR, RV_ERROR_USAGE,
                    "--heartbeat, --freeze-after and --give-up-after take 1 to %d seconds, "
                    "--resume-after also 0, and --failures at least 1.",
                    LONGEST_SECONDS);
    else if (options->coach && (options->unattended || options->dry_run))
        g_set_error_literal(error, RV_ERROR, RV_ERROR_USAGE,
                            "--coach goes with neither --unattended nor --dry-run.");
    else if (options->viewer && !g_shell_parse_argv(options->viewer, NULL, NULL, NULL))
        g_set_error_literal(
            error, RV_ERROR, RV_ERROR_USAGE,
            "--restart-viewer takes a program and its arguments, with quotes in pairs.");
    else
        return TRUE;
    return FALSE;
}

static gboolean read_rows(const char *name, const Options *options, RvSheet **sheet, GError **error)
{
    if (!options->assignments)
        return rv_cli_read_data(name, &options->data, sheet, error);
    if (options->data.path)
        g_set_error_literal(error, RV_ERROR, RV_ERROR_USAGE, "Give --data or --set, not both.");
    else
        *sheet = rv_sheet_from_assignments((const char *const *)options->assignments, error);
    return *sheet != NULL;
}

static void print_log(const char *domain G_GNUC_UNUSED, GLogLevelFlags level G_GNUC_UNUSED,
                      const char *message, gpointer data G_GNUC_UNUSED)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *time = g_date_time_format(now, "%T");
    fprintf(stderr, "%s %s\n", time, message);
}

RvExit rv_command_run(int argc, char **argv, GError **error)
{
    g_auto(Options) options = { .run = rv_cli_usual_run_options() };
    const GOptionEntry entries[] = {
        RV_CLI_DATA_OPTIONS(options.data, "The rows: a CSV, xlsx, xls or ods file"),
        { "set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.assignments,
          "A value of the one row to enter; repeat it for each", "NAME=VALUE" },
        { "report", 0, 0, G_OPTION_ARG_FILENAME, &options.run.report,
          "Add a JSON line for each row to this file", "OUT" },
        { "results", 0, 0, G_OPTION_ARG_FILENAME, &options.run.results,
          "Write the rows, with what became of each, to this xlsx or CSV file", "OUT" },
        { "verbose", 0, 0, G_OPTION_ARG_NONE, &options.verbose,
          "Tell each step as it is taken, without the row's values" },
        { "unattended", 0, 0, G_OPTION_ARG_NONE, &options.run.unattended,
          "Ask nothing, whatever the workflow's state; this is logged" },
        { "coach", 0, 0, G_OPTION_ARG_NONE, &options.run.coach,
          "Propose each step, whatever the state, as to be shown a new branch" },
        { "dry-run", 0, 0, G_OPTION_ARG_NONE, &options.run.dry_run,
          "Take each row as far as its first possible write, and back out" },
        { "row", 0, 0, G_OPTION_ARG_INT, &options.run.row, "Enter only this row, from 1", "N" },
        { "step", 0, 0, G_OPTION_ARG_INT, &options.run.step,
          "Take this step alone, on what shows, unless it may save", "N" },
        { "version", 0, 0, G_OPTION_ARG_INT, &options.version,
          "Test this version, as a dry run or step by step", "N" },
        { "skip-shown", 0, 0, G_OPTION_ARG_NONE, &options.run.skip_shown,
          "Count as entered the rows that have the values of a demonstration" },
        { "again", 0, 0, G_OPTION_ARG_NONE, &options.run.again,
          "Enter even the rows that were, or may have been, entered before" },
        RV_CLI_SCREEN_OPTION(options.run.screen, "to work on"),
        { "heartbeat", 0, 0, G_OPTION_ARG_INT, &options.run.heartbeat,
          "Check this often that the screen is alive (default: 5)", "SECONDS" },
        { "freeze-after", 0, 0, G_OPTION_ARG_INT, &options.run.freeze_after,
          "Suspect a freeze when input has had no answer for so long (default: 30)", "SECONDS" },
        { "give-up-after", 0, 0, G_OPTION_ARG_INT, &options.run.give_up_after,
          "End the run when the screen stays frozen, locked or black (default: 900)", "SECONDS" },
        { "restart-viewer", 0, 0, G_OPTION_ARG_STRING, &options.run.viewer,
          "What restarts the remote desktop's viewer, after a long freeze", "COMMAND" },
        { "resume-after", 0, 0, G_OPTION_ARG_INT, &options.run.resume_after,
          "Unattended, go on so long after a touch (default: 300; 0 for never)", "SECONDS" },
        { "failures", 0, 0, G_OPTION_ARG_INT, &options.run.failures,
          "Pause the batch after so many system failures in a row (default: 3)", "N" },
        { "json", 0, 0, G_OPTION_ARG_NONE, &options.run.json, "Print the report's JSON lines" },
        RV_CLI_RELAY_OPTION(options.run),
        { NULL },
    };
    g_autoptr(RvSheet) sheet = NULL;
    if (!rv_cli_parse(argc, argv, "NAME", description, entries, error) ||
        !check_limits(&options.run, error) ||
        !rv_logbook_check_results(options.run.results, options.data.path, error) ||
        !read_rows(argv[1], &options, &sheet, error))
        return RV_EXIT_ERROR;
    if (options.verbose)
        g_log_set_handler(NULL, G_LOG_LEVEL_INFO, print_log, NULL);
    options.run.dry_run |= options.run.step != 0;
    options.run.row = options.run.step && !options.run.row ? 1 : options.run.row;
    int version = options.version;
    int deployed = RV_DEPLOYED;
    g_autoptr(RvStore) store = rv_store_open_default(error);
    g_autoptr(RvWorkflow) workflow =
        store ? rv_library_load_linked(store, argv[1], &version, error) : NULL;
    if (workflow && options.version != RV_DEPLOYED) {
        json_decref(rv_store_read_version(store, argv[1], &deployed, NULL));
        options.run.is_draft = version != deployed;
    }
    return workflow ? rv_cli_run(store, workflow, version, sheet, &options.run, error)
                    : RV_EXIT_ERROR;
}
