#include "cli/person.h"
#include "cli/running.h"

static const char description[] =
    "Takes rows from the queue, and enters them on one screen, until it is stopped. It logs JSON\n"
    "lines on standard error. \"rpav queue add\" queues rows; \"rpav pause\" and \"rpav stop\"\n"
    "work as for a run.";

enum {
    USUAL_LEASE = 60, /* seconds, as the others: a database restarts within it */
    USUAL_RETRY = 60,
    USUAL_REST = 60,
    RECONNECT_SECONDS = 2,
    SHORTEST_LEASE = 2,
    LONGEST_TIME = 3600,
};

typedef struct {
    char *name;
    GStrv workflows;
    RvShiftTerms terms;
    RvRunOptions run;
} Options;

static void clear_options(Options *options)
{
    g_free(options->name);
    g_strfreev(options->workflows);
    g_free(options->run.screen);
    g_free(options->run.viewer);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, clear_options)

static gboolean check_times(const RvShiftTerms *terms, GError **error)
{
    const RvClaimant *claimant = &terms->claimant;
    if (claimant->lease_seconds >= SHORTEST_LEASE &&
        MIN(claimant->retry_seconds, terms->rest_seconds) >= 1 &&
        MAX(claimant->lease_seconds, MAX(claimant->retry_seconds, terms->rest_seconds)) <=
            LONGEST_TIME)
        return TRUE;
    g_set_error(error, RV_ERROR, RV_ERROR_USAGE,
                "--lease takes %d to %d seconds; --retry-after and --rest take 1 to %d.",
                SHORTEST_LEASE, LONGEST_TIME, LONGEST_TIME);
    return FALSE;
}

static char *choose_name(const Options *options)
{
    const char *screen = options->run.screen ? options->run.screen : g_getenv("DISPLAY");
    g_autofree char *usual = g_strjoin(" ", g_get_host_name(), screen, NULL);
    g_autofree char *valid = g_utf8_make_valid(options->name ? options->name : usual, -1);
    return rv_text_in_one_line(valid);
}

static void work(RvStore *store, RvShift *shift, RvRunOptions run)
{
    for (RvOrders orders; !(orders = rv_person_get_orders()).stop;) {
        if (orders.pause) {
            rv_shift_sit_out(shift);
            continue;
        }
        if (!(run.assignment = rv_shift_begin(shift)))
            continue;
        run.shift = shift;
        run.identity = run.assignment->identity;
        run.unattended = run.assignment->is_unattended;
        g_autoptr(GError) trouble = NULL;
        rv_cli_run(store, run.assignment->workflow, run.assignment->version, run.assignment->sheet,
                   &run, &trouble);
        rv_shift_end(shift, trouble);
    }
}

/* After a power cut, a desktop is up before the database's server. */
static RvStore *await_store(GError **error)
{
    for (gboolean is_first = TRUE;; is_first = FALSE) {
        g_autoptr(GError) trouble = NULL;
        RvStore *store = rv_store_open_default(&trouble);
        if (store)
            return store;
        if (trouble->code != RV_ERROR_UNREACHABLE || rv_person_get_orders().stop) {
            g_propagate_error(error, g_steal_pointer(&trouble));
            return NULL;
        }
        if (is_first)
            rv_log("worker", json_pack("{ss ss}", "state", "troubled", "reason", trouble->message));
        g_usleep(RECONNECT_SECONDS * G_TIME_SPAN_SECOND);
    }
}

RvExit rv_command_worker(int argc, char **argv, GError **error)
{
    g_auto(Options) options = {
        .terms = { { .lease_seconds = USUAL_LEASE, .retry_seconds = USUAL_RETRY }, USUAL_REST },
        .run = rv_cli_usual_run_options()
    };
    RvClaimant *claimant = &options.terms.claimant;
    const GOptionEntry entries[] = {
        RV_CLI_SCREEN_OPTION(options.run.screen, "to work on"),
        { "name", 0, 0, G_OPTION_ARG_STRING, &options.name,
          "As the builder shows it (default: the machine and the screen)", "NAME" },
        { "workflow", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.workflows,
          "Take only this workflow's rows; repeat it for several", "NAME" },
        { "lease", 0, 0, G_OPTION_ARG_INT, &claimant->lease_seconds,
          "Silent for so long, it loses its row (default: 60)", "SECONDS" },
        { "retry-after", 0, 0, G_OPTION_ARG_INT, &claimant->retry_seconds,
          "A row that the system let down waits so long, then twice that (default: 60)",
          "SECONDS" },
        { "rest", 0, 0, G_OPTION_ARG_INT, &options.terms.rest_seconds,
          "After trouble, take no row of that workflow for so long (default: 60)", "SECONDS" },
        { "restart-viewer", 0, 0, G_OPTION_ARG_STRING, &options.run.viewer, "As for \"rpav run\"",
          "COMMAND" },
        { NULL },
    };
    if (!rv_cli_parse(argc, argv, "", description, entries, error) ||
        !check_times(&options.terms, error) ||
        (options.run.screen && !rv_screen_check_spec(options.run.screen, error)))
        return RV_EXIT_USAGE;
    g_autofree char *name = choose_name(&options);
    claimant->worker = name;
    claimant->workflows = (const char *const *)options.workflows;
    rv_person_heed_signals();
    g_autoptr(RvStore) store = await_store(error);
    g_autoptr(RvShift) shift = store && rv_store_enlist_run(store, error)
                                   ? rv_shift_open(store, &options.terms, error)
                                   : NULL;
    if (!shift)
        return RV_EXIT_ERROR;
    work(store, shift, options.run);
    return RV_EXIT_OK;
}
