/* status.c: the commands that show a workflow's standing, and those by which a person moves it. */
#include "cli/cli.h"

#include <stdio.h>
#include <string.h>

enum { ALL = 100 /* percent */, MOST_DEMONSTRATIONS = 20, UNSET = -1 };

typedef struct {
    RvStore *store;
    RvWorkflow *workflow;
    int version;
    RvTrust trust;
} Subject;

static void clear_subject(Subject *subject)
{
    g_clear_pointer(&subject->workflow, rv_workflow_free);
    g_clear_pointer(&subject->store, rv_store_close);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Subject, clear_subject)

static gboolean open_subject(Subject *subject, const char *name, GError **error)
{
    subject->store = rv_store_open_default(error);
    subject->workflow = subject->store
                            ? rv_library_load_linked(subject->store, name, &subject->version, error)
                            : NULL;
    return subject->workflow &&
           rv_trust_open(&subject->trust, subject->store, subject->workflow, error);
}

static void print_share(const char *what, int part, int whole, const char *of)
{
    if (whole > 0)
        printf("%-16s %d%% (%d of %d %s)\n", what, ALL * part / whole, part, whole, of);
    else
        printf("%-16s no %s yet\n", what, of);
}

static void print_status(const Subject *subject, gboolean json)
{
    const RvStanding *standing = &subject->trust.standing;
    RvRowSums record = rv_standing_sum_up(standing, RV_REMEMBERED_ROWS);
    g_autofree char *needs = rv_standing_tell_needs(standing);
    if (json) {
        g_autoptr(json_t) status = rv_trust_to_json(&subject->trust, subject->version);
        rv_cli_print_json(status);
        return;
    }
    printf("\"%s\", version %d, is %s.\n", subject->workflow->name, subject->version,
           rv_autonomy_name(standing->state));
    print_share("Match precision:", standing->precision.accepted, standing->precision.proposed,
                "predictions");
    print_share("Success rate:", record.successes, record.rows, "rows");
    if (record.successes > 0)
        printf("%-16s %.1f s\n",
               "Time a row:", (double)record.success_ms / 1000 / record.successes);
    puts(needs ? needs : "It runs alone.");
}

RvExit rv_command_status(int argc, char **argv, GError **error)
{
    gboolean json = FALSE;
    const GOptionEntry options[] = {
        { "json", 0, 0, G_OPTION_ARG_NONE, &json, "Print one JSON object" },
        { NULL },
    };
    g_auto(Subject) subject = { 0 };
    if (!rv_cli_parse(argc, argv, "NAME",
                      "Tells how far NAME is trusted, how well it has done, and what its next\n"
                      "promotion still needs.",
                      options, error) ||
        !open_subject(&subject, argv[1], error))
        return RV_EXIT_ERROR;
    print_status(&subject, json);
    return RV_EXIT_OK;
}

RvExit rv_command_approve(int argc, char **argv, GError **error)
{
    g_auto(Subject) subject = { 0 };
    if (!rv_cli_parse(argc, argv, "NAME",
                      "Lets NAME run alone, once it has done enough rows under supervision.", NULL,
                      error) ||
        !open_subject(&subject, argv[1], error) || !rv_trust_approve(&subject.trust, error))
        return RV_EXIT_ERROR;
    return RV_EXIT_OK;
}

static const char *add_wrong_row(RvStanding *standing, gconstpointer data G_GNUC_UNUSED)
{
    return rv_standing_add_row(standing, (RvPastRow){ RV_WENT_WRONG });
}

RvExit rv_command_demote(int argc, char **argv, GError **error)
{
    g_auto(Subject) subject = { 0 };
    if (!rv_cli_parse(argc, argv, "NAME",
                      "Says that NAME has entered a row wrongly. It no longer runs alone, and its\n"
                      "supervised rows count from here.",
                      NULL, error) ||
        !open_subject(&subject, argv[1], error) ||
        !rv_trust_log(subject.store, argv[1], "wrong", subject.version,
                      "A person reported a wrong row.", error) ||
        !rv_trust_change(&subject.trust, add_wrong_row, NULL, error))
        return RV_EXIT_ERROR;
    print_status(&subject, FALSE);
    return RV_EXIT_OK;
}

static void set_if_given(int *threshold, int given)
{
    *threshold = given == UNSET ? *threshold : given;
}

static const char *set_thresholds(RvStanding *standing, gconstpointer data)
{
    const RvThresholds *given = data;
    RvThresholds *own = &standing->thresholds;
    set_if_given(&own->demonstrations, given->demonstrations);
    set_if_given(&own->coached_rows, given->coached_rows);
    set_if_given(&own->accepted_percent, given->accepted_percent);
    set_if_given(&own->supervised_rows, given->supervised_rows);
    set_if_given(&own->success_percent, given->success_percent);
    return NULL;
}

static gboolean is_within(int given, int least, int most)
{
    return given == UNSET || (given >= least && given <= most);
}

static gboolean check_thresholds(const RvThresholds *given, GError **error)
{
    if (is_within(given->demonstrations, 1, MOST_DEMONSTRATIONS) &&
        is_within(given->coached_rows, 0, RV_REMEMBERED_ROWS) &&
        is_within(given->supervised_rows, 1, RV_REMEMBERED_ROWS) &&
        is_within(given->accepted_percent, 0, ALL) && is_within(given->success_percent, 0, ALL - 1))
        return TRUE;
    g_set_error(
        error, RV_ERROR, RV_ERROR_USAGE,
        "--demonstrations takes 1 to %d, --coached-rows 0 to %d, --supervised-rows 1 to %d, "
        "--accepted 0 to 100, and --success 0 to 99.",
        MOST_DEMONSTRATIONS, RV_REMEMBERED_ROWS, RV_REMEMBERED_ROWS);
    return FALSE;
}

RvExit rv_command_thresholds(int argc, char **argv, GError **error)
{
    RvThresholds given = { UNSET, UNSET, UNSET, UNSET, UNSET };
    const GOptionEntry options[] = {
        { "demonstrations", 0, 0, G_OPTION_ARG_INT, &given.demonstrations,
          "That lead to COACHING (at first: 2)", "N" },
        { "coached-rows", 0, 0, G_OPTION_ARG_INT, &given.coached_rows,
          "That lead to AUTO_CANDIDATE (at first: 5)", "N" },
        { "accepted", 0, 0, G_OPTION_ARG_INT, &given.accepted_percent,
          "With at least this share of their proposals accepted (at first: 90)", "PERCENT" },
        { "supervised-rows", 0, 0, G_OPTION_ARG_INT, &given.supervised_rows,
          "That allow AUTO_CONFIRMED (at first: 20)", "N" },
        { "success", 0, 0, G_OPTION_ARG_INT, &given.success_percent,
          "With more than this share of them done (at first: 90)", "PERCENT" },
        { NULL },
    };
    g_auto(Subject) subject = { 0 };
    if (!rv_cli_parse(argc, argv, "NAME", "Sets and prints what the promotions of NAME need.",
                      options, error) ||
        !check_thresholds(&given, error) || !open_subject(&subject, argv[1], error))
        return RV_EXIT_ERROR;
    RvThresholds former = subject.trust.standing.thresholds;
    const RvThresholds *now = &subject.trust.standing.thresholds;
    if (!rv_trust_change(&subject.trust, set_thresholds, &given, error))
        return RV_EXIT_ERROR;
    g_autofree char *words = g_strdup_printf(
        "Thresholds: %d demonstrations; %d coached rows, %d%% accepted; %d supervised rows, over "
        "%d%% done.",
        now->demonstrations, now->coached_rows, now->accepted_percent, now->supervised_rows,
        now->success_percent);
    puts(words);
    return memcmp(&former, now, sizeof former) == 0 ||
                   (rv_trust_log(subject.store, argv[1], "thresholds", subject.version, words,
                                 error) &&
                    rv_trust_change(&subject.trust, NULL, NULL, error))
               ? RV_EXIT_OK
               : RV_EXIT_ERROR;
}
