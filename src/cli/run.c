#include "cli/cli.h"

#include "cli/film.h"
#include "cli/logbook.h"
#include "cli/news.h"
#include "cli/person.h"
#include "cli/relay.h"
#include "cli/report.h"
#include "cli/supervision.h"

#include <stdio.h>
#include <unistd.h>

static const char description[] =
    "Does the task NAME for each row of a spreadsheet, or for one row given by --set.\n"
    "Rows that were entered before are not entered again, so the same command resumes a run\n"
    "that was cut short. Ctrl-C, " RV_HOT_KEY " or \"rpav stop\" stops it, and touching the\n"
    "mouse or keyboard pauses it. Exits 3 if some row is not done.\n"
    "Until the workflow is AUTO_CONFIRMED it asks on the screen, and needs a terminal: see\n"
    "\"rpav status\".";

enum {
    HEAD_START_SECONDS = 3, /* to put the terminal out of the application's way */
    RESUME_SECONDS = 300,   /* a cleaner who knocks the mouse must not end the night's work */
    LONGEST_SECONDS = 24 * 3600,
};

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

RvRunOptions rv_cli_usual_run_options(void)
{
    return (RvRunOptions){ .heartbeat = RV_HEARTBEAT / 1000,
                           .freeze_after = RV_FREEZE / 1000,
                           .give_up_after = RV_LONGEST_HOLD / 1000,
                           .resume_after = RESUME_SECONDS,
                           .failures = RV_MOST_FAILURES };
}

typedef struct {
    RvNewsDesk desk;
    const RvWorkflow *workflow;
    RvReport *report;
    RvLogbook *logbook;
    RvSupervision *supervision;
    RvFilm *film;
    RvRunSetting setting;
    gboolean has_offers;
} Run;

static RvOrders get_orders(gpointer run)
{
    if (rv_person_wants_new_viewer())
        rv_news_restart_viewer(&((Run *)run)->desk);
    RvOrders orders = rv_person_get_orders();
    RvShift *shift = ((Run *)run)->desk.options->shift;
    orders.stop |= ((Run *)run)->supervision->must_stop || (shift && rv_shift_has_lapsed(shift));
    return orders;
}

static const RvBatch *get_more(gpointer data)
{
    Run *run = data;
    const RvRunOptions *options = run->desk.options;
    RvOrders orders = get_orders(run);
    if (orders.stop || orders.pause || !rv_shift_go_on(options->shift))
        return NULL;
    run->setting.identity = options->assignment->identity;
    return options->assignment->batch;
}

static RvReply ask(const RvProposal *proposal, gpointer run)
{
    RvSupervision *supervision = ((Run *)run)->supervision;
    return rv_coach_ask(&supervision->coach, proposal,
                        supervision->manner == RV_ASKS_EACH_STEP && !proposal->ruling);
}

static RvDeed await_deed(gpointer run)
{
    return rv_coach_await_deed(&((Run *)run)->supervision->coach);
}

static void tell(const RvNews *news, gpointer run)
{
    if (news->kind == RV_NEWS_FROZEN)
        rv_film_count_freeze(((Run *)run)->film);
    rv_news_tell(&((Run *)run)->desk, news);
}

static void show_step(const RvGlimpse *glimpse, gpointer run)
{
    const RvStepReport *report = &glimpse->report;
    gboolean is_found = !rv_box_is_empty(glimpse->box);
    rv_film_add(((Run *)run)->film, glimpse);
    rv_relay_tell("step", json_pack("{si si so* ss* ss*}", "row", (int)glimpse->row, "step",
                                    (int)report->step, "box",
                                    is_found ? rv_box_to_json(glimpse->box) : NULL, "tier",
                                    rv_tier_name(report->tier), "evidence", report->evidence));
}

static gboolean add_to_report(const RvOutcome *outcome, gpointer data, GError **error)
{
    Run *run = data;
    RvShift *shift = run->desk.options->shift;
    if (shift)
        rv_shift_note(shift, outcome);
    if (shift && outcome->is_shut_out)
        rv_person_await();
    gboolean is_added =
        (shift || rv_report_add(run->report, outcome, error)) &&
        rv_logbook_add(run->logbook, outcome, error) &&
        (run->desk.options->dry_run ||
         rv_film_end_row(run->film, run->desk.store, run->workflow->name, outcome, error)) &&
        (run->desk.options->is_draft || rv_library_keep_offers(run->desk.store, run->workflow,
                                                               outcome, &run->has_offers, error)) &&
        rv_supervision_add(run->supervision, outcome, error);
    run->setting.manner = run->supervision->manner;
    return is_added;
}

static gboolean is_answered(const char *wanted)
{
    g_autofree char *answer = NULL;
    if (getline(&answer, &(size_t){ 0 }, stdin) <= 0 || g_ascii_strcasecmp(answer, wanted) != 0)
        return FALSE;
    g_usleep((gulong)HEAD_START_SECONDS * G_USEC_PER_SEC);
    return TRUE;
}

static gboolean vouches(guint row, gpointer data G_GNUC_UNUSED)
{
    fprintf(
        stderr,
        "Row %u was cut short halfway. If nobody has worked in the application since, the robot "
        "can go on from there; otherwise the row stays uncertain. Go on? [y/N] ",
        row);
    gboolean is_vouched = is_answered("y\n");
    rv_person_let_be();
    return is_vouched;
}

static gboolean confirm(const RvBatch *batch, GError **error)
{
    fprintf(stderr,
            "%u row(s) to enter. Press Enter, bring the application forward within %d seconds, and "
            "leave the mouse and keyboard alone. ",
            rv_batch_size(batch), HEAD_START_SECONDS);
    if (is_answered("\n"))
        return TRUE;
    g_set_error_literal(error, RV_ERROR, RV_ERROR_STOPPED, "Nothing was entered.");
    return FALSE;
}

static RvExit enter_rows(Run *run, const RvBatch *batch, const RvSheet *sheet, GError **error)
{
    const RvRunOptions *options = run->desk.options;
    RvRunSetting *setting = &run->setting;
    setting->limits = (RvLimits){ options->heartbeat * 1000, options->freeze_after * 1000,
                                  options->give_up_after * 1000, options->failures };
    setting->again = options->again;
    setting->is_attended = run->desk.is_attended;
    setting->identity = options->identity;
    setting->manner = run->supervision->manner;
    setting->report = add_to_report;
    setting->get_orders = get_orders;
    setting->tell = tell;
    setting->vouches = run->desk.is_attended && !options->relay ? vouches : NULL;
    setting->only_row = options->row;
    setting->only_step = options->step;
    setting->glimpse = show_step;
    setting->ask = ask;
    setting->await_deed = await_deed;
    setting->data = run;
    setting->get_more = options->shift ? get_more : NULL;
    if (!options->shift)
        rv_report_begin(run->report);
    rv_relay_tell("begun", json_pack("{si}", "rows", options->row ? 1 : (int)rv_batch_size(batch)));
    gboolean has_run = rv_run(batch, setting, error);
    if (!rv_logbook_end(run->logbook, has_run ? error : NULL) || !has_run)
        return RV_EXIT_ERROR;
    if (options->shift)
        return RV_EXIT_OK;
    gboolean is_all_done = rv_report_sum_up(run->report);
    if (run->has_offers)
        fputs("rpav: some heals could become a new version: see \"rpav review\".\n", stderr);
    return !rv_supervision_end(run->supervision, sheet, error) ? RV_EXIT_ERROR
           : is_all_done                                       ? RV_EXIT_OK
                                                               : RV_EXIT_SOME_FAILED;
}

static gboolean check_part(const RvWorkflow *workflow, const RvBatch *batch,
                           const RvRunOptions *options, GError **error)
{
    guint lines = rv_batch_number(batch, rv_batch_size(batch)) - 1;
    if ((guint)options->row <= lines && (guint)options->step <= workflow->steps->len)
        return TRUE;
    g_set_error(error, RV_ERROR, RV_ERROR_USAGE, "There are %u row(s), and %u step(s), from 1.",
                lines, workflow->steps->len);
    return FALSE;
}

RvExit rv_cli_run(RvStore *store, const RvWorkflow *workflow, int version, const RvSheet *sheet,
                  const RvRunOptions *options, GError **error)
{
    gboolean has_terminal = !options->unattended && !options->shift && isatty(STDIN_FILENO);
    gboolean can_ask = has_terminal || (!options->unattended && options->relay);
    if (options->relay)
        rv_relay_open();
    g_autoptr(RvBatch) batch = rv_library_fetch_secrets(store, workflow, error)
                                   ? rv_batch_new(workflow, sheet, error)
                                   : NULL;
    g_auto(RvSupervision) supervision = { 0 };
    if (!batch || !check_part(workflow, batch, options, error) ||
        !rv_supervision_choose(&supervision, store, workflow, options, can_ask, error))
        return RV_EXIT_ERROR;
    /* A page is left open for the night. */
    gboolean is_attended = has_terminal || (can_ask && supervision.manner != RV_ALONE);
    if (!options->identity)
        rv_cli_point_out_oddities(workflow, batch, sheet);
    g_autoptr(RvModels) models = rv_models_open(store, rv_system_clock(), FALSE, error);
    g_autoptr(RvScreen) screen = models ? rv_screen_open(options->screen, error) : NULL;
    g_autoptr(RvReader) reader = screen ? rv_library_open_reader(error) : NULL;
    g_autoptr(RvJournal) journal =
        reader ? rv_store_open_journal(store, workflow->name, version, error) : NULL;
    g_autoptr(RvReport) report =
        journal ? rv_report_open(options->report, options->json, batch, store, error) : NULL;
    if (journal && options->shift)
        rv_journal_serve(journal, &options->assignment->claim);
    if (!report || (!options->skip_shown && !options->dry_run && !options->shift &&
                    !rv_cli_mind_shown_rows(store, batch, NULL, error)))
        return RV_EXIT_ERROR;
    /* Before the hot key is taken, which is another run's if the screen is. */
    if ((has_terminal && !confirm(batch, error)) || !rv_screen_claim(screen, error))
        return RV_EXIT_ERROR;
    rv_person_attend(screen, is_attended ? 0 : options->resume_after * 1000);
    if (has_terminal)
        rv_person_let_be();
    if (!rv_store_enlist_run(store, error) ||
        (options->skip_shown && !options->dry_run &&
         !rv_cli_mind_shown_rows(store, batch, journal, error)) ||
        !rv_supervision_begin(&supervision, screen, version, rv_batch_size(batch), options, error))
        return RV_EXIT_ERROR;
    g_autoptr(RvLogbook) logbook =
        rv_logbook_begin(store, workflow, version, sheet, options, error);
    if (!logbook)
        return RV_EXIT_ERROR;
    g_autoptr(RvFilm) film = rv_film_new();
    Run run = { { store, workflow->name, options, is_attended },
                workflow,
                report,
                logbook,
                &supervision,
                film,
                { screen, rv_system_clock(), reader, journal, .models = models } };
    return enter_rows(&run, batch, sheet, error);
}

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
        { "screen", 0, 0, G_OPTION_ARG_STRING, &options.run.screen,
          "The screen to work on (default: x11)", "SPEC" },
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
