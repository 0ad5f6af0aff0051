#include "cli/running.h"

#include "cli/film.h"
#include "cli/logbook.h"
#include "cli/news.h"
#include "cli/person.h"
#include "cli/relay.h"
#include "cli/report.h"
#include "cli/supervision.h"

#include <stdio.h>
#include <unistd.h>

enum {
    HEAD_START_SECONDS = 3, /* to put the terminal out of the application's way */
    RESUME_SECONDS = 300,   /* a cleaner who knocks the mouse must not end the night's work */
};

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
    int version;
    RvReport *report;
    RvLogbook *logbook;
    RvSupervision *supervision;
    RvFilm *film;
    RvRunSetting setting;
    gboolean has_offers;
} Run;

static RvOrders get_orders(gpointer data)
{
    const Run *run = data;
    if (rv_person_wants_new_viewer())
        rv_news_restart_viewer(&run->desk);
    RvOrders orders = rv_person_get_orders();
    RvShift *shift = run->desk.options->shift;
    orders.stop |= run->supervision->must_stop || (shift && rv_shift_has_lapsed(shift));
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
        rv_person_pause();
    gboolean is_added =
        (shift || rv_report_add(run->report, outcome, error)) &&
        rv_logbook_add(run->logbook, outcome, error) &&
        (run->desk.options->dry_run ||
         rv_film_end_row(run->film, run->desk.store, run->workflow->name, outcome, error)) &&
        (run->desk.options->is_draft ||
         rv_library_keep_offers(run->desk.store, run->workflow, run->version, outcome,
                                &run->has_offers, error)) &&
        rv_supervision_add(run->supervision, outcome, error);
    run->setting.manner = run->supervision->manner;
    return is_added;
}

/* If it is, the person then has a head start. */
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
    rv_person_resume();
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

/* For --row and --step. */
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
        rv_person_resume();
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
                version,
                report,
                logbook,
                &supervision,
                film,
                { screen, rv_system_clock(), reader, journal, .models = models } };
    return enter_rows(&run, batch, sheet, error);
}
