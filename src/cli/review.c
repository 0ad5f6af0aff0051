#include "cli/running.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char description[] =
    "Lists the rows of NAME that are failed or uncertain, with their values and evidence, and the\n"
    "heals that could become a new version. On a terminal it asks about each row in turn.\n"
    "A row that is partly saved must be finished by hand, or undone, before it is settled.\n"
    "What it prints is patient data.\n\n"
    "Example: rpav review invoices --saved 3fa9c1d2 --retry 77b0e415";

typedef struct {
    GStrv ids[RV_LEAVE]; /* for each decision */
    GStrv approvals;
    char *screenshots;
    gboolean accept, list;
    RvRunOptions run;
} Options;

static void clear_options(Options *options)
{
    for (RvDecision decision = 0; decision < RV_LEAVE; decision++)
        g_strfreev(options->ids[decision]);
    g_strfreev(options->approvals);
    g_free(options->screenshots);
    g_free(options->run.screen);
    g_free(options->run.viewer);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, clear_options)

typedef struct {
    RvStore *store;
    RvWorkflow *workflow;
    GArray *exceptions;
    const Options *options;
} Review;

static RvException *exception_at(const Review *review, guint index)
{
    return &g_array_index(review->exceptions, RvException, index);
}

static gboolean write_screenshot(const Review *review, const RvException *exception, char **path,
                                 GError **error)
{
    const char *folder = review->options->screenshots;
    if (!folder || !exception->picture_id)
        return TRUE;
    *path = g_strdup_printf("%s/%.*s.png", folder, RV_SHORT_ID, exception->id);
    g_mkdir_with_parents(folder, S_IRWXU);
    g_autoptr(RvFrame) frame = rv_store_read_picture(review->store, exception->picture_id, error);
    return frame && rv_cli_write_png(frame, *path, error);
}

static json_t *describe(const Review *review, const RvException *exception, GError **error)
{
    g_autofree char *path = NULL;
    if (!write_screenshot(review, exception, &path, error))
        return NULL;
    g_autofree char *shown = path ? g_filename_display_name(path) : NULL;
    json_t *row = rv_exception_to_json(exception, review->workflow);
    if (shown)
        json_object_set_new(row, "screenshot", json_string(shown));
    return row;
}

/* Values are printed as JSON, so that none of them can drive the terminal. */
static void print_row(const json_t *row)
{
    printf("%s  %s  %s\n", rv_json_text(row, "id"), rv_json_text(row, "status"),
           rv_json_text(row, "time"));
    const json_t *lines = json_object_get(row, "lines");
    for (gsize i = 0; i < json_array_size(lines); i++) {
        fputs("  ", stdout);
        rv_cli_print_json(json_array_get(lines, i));
    }
    printf("  %s\n", rv_json_text(row, "reason"));
    if (json_object_get(row, "ruling")) {
        fputs("  ", stdout);
        rv_cli_print_json(json_object_get(row, "ruling"));
        printf("  --approve %s=ANSWER gives the answer for its next try.\n",
               rv_json_text(row, "id"));
    }
    if (rv_json_text(row, "screenshot"))
        printf("  Screenshot: %s\n", rv_json_text(row, "screenshot"));
    else if (rv_json_text(row, "picture"))
        printf("  Screenshot: rpav picture %s %s.png\n", rv_json_text(row, "picture"),
               rv_json_text(row, "id"));
}

static RvDecision ask(const RvException *exception)
{
    fputs(exception->status == RV_ROW_FAILED
              ? "  [s] I have entered it by hand, [r] retry it, [d] drop it, or Enter to leave it: "
              : "  [s] all of it is saved, [n] none of it is, [r] none: retry it, or Enter to "
                "leave it: ",
          stdout);
    fflush(stdout);
    g_autofree char *answer = NULL;
    gssize length = getline(&answer, &(size_t){ 0 }, stdin);
    static const char letters[] = {
        [RV_SAVED] = 's', [RV_NOT_SAVED] = 'n', [RV_RETRY] = 'r', [RV_DROP] = 'd', 0
    };
    const char *letter = length == 2 ? strchr(letters, g_ascii_tolower(*answer)) : NULL;
    RvDecision decision = letter ? (RvDecision)(letter - letters) : RV_LEAVE;
    return decision == RV_DROP && exception->status != RV_ROW_FAILED ? RV_LEAVE : decision;
}

/* `decisions` is NULL if nobody is to be asked. */
static gboolean list(const Review *review, RvDecision *decisions, GError **error)
{
    gboolean json = review->options->run.json;
    g_autoptr(json_t) rows = json_array();
    for (guint i = 0; i < review->exceptions->len; i++) {
        json_t *row = describe(review, exception_at(review, i), error);
        if (!row)
            return FALSE;
        json_array_append_new(rows, row);
        if (!json)
            print_row(row);
        if (decisions)
            decisions[i] = ask(exception_at(review, i));
    }
    g_autoptr(json_t) offers = rv_library_list_offers(review->store, review->workflow, error);
    g_autoptr(json_t) all = offers ? json_pack("{sO sO}", "rows", rows, "offers", offers) : NULL;
    if (all && json)
        rv_cli_print_json(all);
    if (!all || json)
        return all != NULL;
    if (review->exceptions->len == 0)
        puts("No row is failed or uncertain.");
    else if (!decisions)
        puts("Settle a row with --saved ID, --not-saved ID, --retry ID or --drop ID.");
    for (gsize i = 0; i < json_array_size(offers); i++)
        printf("Healed, step %d. %s\n",
               (int)json_integer_value(json_object_get(json_array_get(offers, i), "step")),
               rv_json_text(json_array_get(offers, i), "words"));
    if (json_array_size(offers) > 0)
        puts("--accept makes a new version with these heals.");
    return TRUE;
}

static gboolean note_decision(const Review *review, const char *id, RvDecision decision,
                              RvDecision *decisions, GError **error)
{
    int found = rv_exceptions_find(review->exceptions, id, decision, error);
    if (found < 0)
        return FALSE;
    if (decisions[found] != RV_LEAVE) {
        g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                    "\"%s\" is given twice. Nothing was changed.", id);
        return FALSE;
    }
    decisions[found] = decision;
    return TRUE;
}

static RvExit retry(const Review *review, const RvException *exception, GError **error)
{
    int version = RV_DEPLOYED;
    g_autoptr(RvWorkflow) workflow =
        rv_library_load_linked(review->store, review->workflow->name, &version, error);
    if (!workflow)
        return RV_EXIT_ERROR;
    RvRunOptions run = review->options->run;
    run.identity = exception->identity;
    g_autoptr(RvSheet) sheet = rv_identity_to_sheet(run.identity, workflow);
    return rv_cli_run(review->store, workflow, version, sheet, &run, error);
}

static RvExit carry_out(const Review *review, const RvDecision *decisions, GError **error)
{
    for (guint i = 0; i < review->exceptions->len; i++) {
        if (decisions[i] == RV_LEAVE)
            continue;
        const char *words = rv_library_settle(review->store, review->workflow->name,
                                              exception_at(review, i), decisions[i], error);
        if (!words)
            return RV_EXIT_ERROR;
        fprintf(stderr, "%.*s: %s.\n", RV_SHORT_ID, exception_at(review, i)->id, words);
    }
    RvExit status = RV_EXIT_OK;
    for (guint i = 0; i < review->exceptions->len && status != RV_EXIT_ERROR; i++) {
        if (decisions[i] != RV_RETRY)
            continue;
        RvExit own = retry(review, exception_at(review, i), error);
        status = own == RV_EXIT_OK ? status : own;
    }
    return status;
}

static gboolean approve(const Review *review, const char *approval, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(*approval ? approval : "=", "=", 2);
    int found = rv_exceptions_find(review->exceptions, parts[0], RV_LEAVE, error);
    if (found < 0 || !rv_library_approve(review->store, review->workflow->name,
                                         exception_at(review, found), parts[1], NULL, error))
        return FALSE;
    fprintf(stderr, "%.*s: approved, for the next time that it is tried.\n", RV_SHORT_ID, parts[0]);
    return TRUE;
}

static RvExit go_through(const Review *review, GError **error)
{
    const Options *options = review->options;
    g_autofree RvDecision *decisions = g_new(RvDecision, review->exceptions->len + 1);
    for (guint i = 0; i < review->exceptions->len; i++)
        decisions[i] = RV_LEAVE;
    gboolean is_told = options->accept || options->approvals;
    for (RvDecision decision = 0; decision < RV_LEAVE; decision++) {
        is_told |= options->ids[decision] != NULL;
        for (char **id = options->ids[decision]; id && *id; id++)
            if (!note_decision(review, *id, decision, decisions, error))
                return RV_EXIT_ERROR;
    }
    for (char **approval = options->approvals; approval && *approval; approval++)
        if (!approve(review, *approval, error))
            return RV_EXIT_ERROR;
    gboolean asks =
        !options->list && !options->run.json && isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
    if (!is_told && !list(review, asks ? decisions : NULL, error))
        return RV_EXIT_ERROR;
    RvExit status = carry_out(review, decisions, error);
    return status != RV_EXIT_ERROR && options->accept &&
                   !rv_cli_print_version(
                       review->store, review->workflow->name,
                       rv_library_accept_offers(review->store, review->workflow, error),
                       options->run.json, error)
               ? RV_EXIT_ERROR
               : status;
}

RvExit rv_command_review(int argc, char **argv, GError **error)
{
    g_auto(Options) options = { .run = rv_cli_usual_run_options() };
    const GOptionEntry entries[] = {
        { "saved", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.ids[RV_SAVED],
          "All of the row is in the application: never enter it again", "ID" },
        { "not-saved", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.ids[RV_NOT_SAVED],
          "None of it is: the next run of its file, or retry of its batch, enters it", "ID" },
        { "retry", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.ids[RV_RETRY],
          "None of it is: enter it now", "ID" },
        { "drop", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.ids[RV_DROP],
          "Take a failed row off the list, as when its file was corrected", "ID" },
        { "approve", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.approvals,
          "Give the answer for a row that a model's ruling stopped", "ID=ANSWER" },
        { "accept", 0, 0, G_OPTION_ARG_NONE, &options.accept,
          "Make a new version with the heals that worked" },
        { "screenshots", 0, 0, G_OPTION_ARG_FILENAME, &options.screenshots,
          "Write each row's screenshot into this folder", "FOLDER" },
        { "list", 0, 0, G_OPTION_ARG_NONE, &options.list, "Only list, even on a terminal" },
        { "unattended", 0, 0, G_OPTION_ARG_NONE, &options.run.unattended,
          "Retry at once and unasked, whatever the workflow's state" },
        RV_CLI_SCREEN_OPTION(options.run.screen, "to retry on"),
        { "json", 0, 0, G_OPTION_ARG_NONE, &options.run.json, "Print one JSON object" },
        { "restart-viewer", 0, 0, G_OPTION_ARG_STRING, &options.run.viewer, "As for \"rpav run\"",
          "COMMAND" },
        RV_CLI_RELAY_OPTION(options.run),
        { NULL },
    };
    if (!rv_cli_parse(argc, argv, "NAME", description, entries, error))
        return RV_EXIT_USAGE;
    g_autoptr(RvStore) store = rv_store_open_default(error);
    g_autoptr(RvWorkflow) workflow = store ? rv_library_load(store, argv[1], NULL, error) : NULL;
    g_autoptr(GArray) exceptions =
        workflow ? rv_library_list_exceptions(store, argv[1], error) : NULL;
    if (!exceptions)
        return RV_EXIT_ERROR;
    Review review = { store, workflow, exceptions, &options };
    return go_through(&review, error);
}
