/* versions.c: the commands that look back over a workflow's versions. */
#include "cli/cli.h"

#include <stdio.h>

static void print_entry(json_t *entry)
{
    json_int_t seconds = 0;
    int version = 0;
    const char *user = "";
    const char *event = "";
    const char *words = "";
    json_unpack(entry, "{sI ss ss ss s?i}", "time", &seconds, "user", &user, "event", &event,
                "words", &words, "version", &version);
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(seconds);
    g_autofree char *when = g_date_time_format(time, "%F %R");
    printf("%s  %s  ", when, user);
    if (g_strv_contains(RV_NAMES("version", "draft", "edit"), event))
        printf("Version %d%s: ", version, g_str_equal(event, "version") ? "" : ", a draft");
    puts(words);
}

RvExit rv_command_history(int argc, char **argv, GError **error)
{
    gboolean json = FALSE;
    const GOptionEntry options[] = {
        { "json", 0, 0, G_OPTION_ARG_NONE, &json, "Print one JSON object a line" },
        { NULL },
    };
    if (!rv_cli_parse(
            argc, argv, "NAME",
            "Lists the versions of NAME, its promotions and demotions, and the runs that\n"
            "overrode its state.",
            options, error))
        return RV_EXIT_USAGE;
    g_autoptr(RvStore) store = rv_store_open_default(error);
    g_autoptr(json_t) history = store ? rv_store_read_history(store, argv[1], error) : NULL;
    for (gsize i = 0; i < json_array_size(history); i++)
        if (json)
            rv_cli_print_json(json_array_get(history, i));
        else
            print_entry(json_array_get(history, i));
    return history ? RV_EXIT_OK : RV_EXIT_ERROR;
}

static void print_change(json_t *change)
{
    const char *says = "";
    json_t *parts = NULL;
    int was = 0;
    int is = 0;
    json_unpack(change, "{ss s?i s?i s?o}", "says", &says, "was", &was, "is", &is, "parts", &parts);
    printf("%c ", parts ? '~' : is ? '+' : '-');
    if (is || was)
        printf("%d. ", is ? is : was);
    fputs(says, stdout);
    for (gsize i = 0; i < json_array_size(parts); i++)
        printf("%s%s", i > 0 ? ", " : "; changed: ", json_string_value(json_array_get(parts, i)));
    putchar('\n');
}

/* *older is 0 for the one before `newer`. */
static gboolean choose_older(const char *name, int newer, int *older, GError **error)
{
    *older = *older == 0 ? newer - 1 : *older;
    if (*older == 0)
        g_set_error(error, RV_ERROR, RV_ERROR_NOT_FOUND, "\"%s\" has no version before its first.",
                    name);
    return *older != 0;
}

RvExit rv_command_diff(int argc, char **argv, GError **error)
{
    int from = 0;
    int to = RV_NEWEST;
    gboolean json = FALSE;
    const GOptionEntry options[] = {
        { "from", 0, 0, G_OPTION_ARG_INT, &from, "The older version (default: the one before)",
          "N" },
        { "to", 0, 0, G_OPTION_ARG_INT, &to, "The newer version (default: the newest)", "N" },
        { "json", 0, 0, G_OPTION_ARG_NONE, &json, "Print one JSON object" },
        { NULL },
    };
    if (!rv_cli_parse(argc, argv, "NAME", "Tells what two versions of NAME do differently.",
                      options, error))
        return RV_EXIT_USAGE;
    g_autoptr(RvStore) store = rv_store_open_default(error);
    g_autoptr(RvWorkflow) newer = store ? rv_library_load(store, argv[1], &to, error) : NULL;
    g_autoptr(RvWorkflow) older = newer && choose_older(argv[1], to, &from, error)
                                      ? rv_library_load(store, argv[1], &from, error)
                                      : NULL;
    if (!older)
        return RV_EXIT_ERROR;
    g_autoptr(json_t) changes = rv_workflow_diff(older, newer);
    g_autoptr(json_t) all = json_pack("{si si sO}", "from", from, "to", to, "changes", changes);
    if (json)
        rv_cli_print_json(all);
    else
        printf("From version %d to %d%s\n", from, to,
               json_array_size(changes) > 0 ? ":" : ", nothing that it does has changed.");
    for (gsize i = 0; !json && i < json_array_size(changes); i++)
        print_change(json_array_get(changes, i));
    return RV_EXIT_OK;
}

RvExit rv_command_rollback(int argc, char **argv, GError **error)
{
    int to = 0;
    const GOptionEntry options[] = {
        { "to", 0, 0, G_OPTION_ARG_INT, &to, "The version (default: the one that ran before)",
          "N" },
        { NULL },
    };
    if (!rv_cli_parse(argc, argv, "NAME",
                      "Deploys a copy of an earlier version of NAME. None is lost.", options,
                      error))
        return RV_EXIT_USAGE;
    g_autoptr(RvStore) store = rv_store_open_default(error);
    int version = store ? rv_library_roll_back(store, argv[1], to, error) : 0;
    return rv_cli_print_version(store, argv[1], version, FALSE, error) ? RV_EXIT_OK : RV_EXIT_ERROR;
}

RvExit rv_command_deploy(int argc, char **argv, GError **error)
{
    int version = RV_NEWEST;
    const GOptionEntry options[] = {
        { "version", 0, 0, G_OPTION_ARG_INT, &version, "Which one (default: the newest)", "N" },
        { NULL },
    };
    if (!rv_cli_parse(argc, argv, "NAME",
                      "Makes a draft of NAME the version that runs. It must have passed a test, "
                      "such as\n\"rpav run NAME --version N --dry-run\".",
                      options, error))
        return RV_EXIT_USAGE;
    g_autoptr(RvStore) store = rv_store_open_default(error);
    if (!store || !rv_library_deploy(store, argv[1], version, error))
        return RV_EXIT_ERROR;
    puts("Deployed.");
    return RV_EXIT_OK;
}
