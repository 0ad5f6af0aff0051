#include "cli/cli.h"
#include "cli/local_models.h"

#include <stdio.h>
#include <string.h>

static const char description[] =
    "For the vision models that are asked for a control that a run cannot find, ACTION is:\n"
    "  settings         prints them, as the environment and the data folder give them\n"
    "  set NAME=VALUE   such as VLM_PROVIDERS=ollama\n"
    "  unset NAME\n"
    "  test [WORKFLOW]  asks each model for what was clicked in your demonstrations\n"
    "For the small ones that run in rpav itself, through ONNX Runtime:\n"
    "  list             says what each is for, and whether it is installed and works\n"
    "  pull NAME        installs it from the model hub, or the mirror in HF_ENDPOINT\n"
    "  remove NAME";

static gboolean print_settings(GError **error)
{
    g_autoptr(RvStore) store = rv_store_open_default(error);
    g_autoptr(json_t) settings = store ? rv_models_read_settings(store, error) : NULL;
    g_autoptr(RvModels) models =
        settings ? rv_models_open(store, rv_system_clock(), FALSE, error) : NULL;
    for (void *each = models ? json_object_iter(settings) : NULL; each;
         each = json_object_iter_next(settings, each))
        printf("%s=%s\n", json_object_iter_key(each),
               json_string_value(json_object_iter_value(each)));
    if (models && rv_models_count(models) == 0)
        fputs("rpav: runs show no picture to a model until VLM_PROVIDERS is set.\n", stderr);
    return models != NULL;
}

/* NAME=VALUE, or NAME alone for its default. */
static gboolean change_setting(const char *change, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(change, "=", 2);
    g_autoptr(RvStore) store = rv_store_open_default(error);
    return store && rv_models_change_setting(store, g_strstrip(parts[0]), parts[1], error);
}

RvExit rv_command_models(int argc, char **argv, GError **error)
{
    gboolean json = FALSE;
    g_autofree char *folder = NULL;
    const GOptionEntry options[] = {
        { "from", 0, 0, G_OPTION_ARG_FILENAME, &folder, "Pull from a folder", "FOLDER" },
        { "json", 0, 0, G_OPTION_ARG_NONE, &json, "List as a JSON array" },
        { NULL },
    };
    if (!rv_cli_parse(argc, argv, "ACTION [WHAT]", description, options, error))
        return RV_EXIT_USAGE;
    const char *action = argv[1];
    const char *what = argv[2];
    gboolean is_plain = !json && !folder;
    gboolean is_done = TRUE;
    if (g_str_equal(action, "test") && is_plain)
        return rv_cli_test_models(what, error);
    if (g_str_equal(action, "list") && !what && !folder)
        rv_cli_list_models(json);
    else if (g_str_equal(action, "pull") && what && !json)
        is_done = rv_cli_pull_model(what, folder, error);
    else if (g_str_equal(action, "remove") && what && is_plain)
        is_done = rv_cli_remove_model(what, error);
    else if (g_str_equal(action, "settings") && !what && is_plain)
        is_done = print_settings(error);
    else if (what && *what && g_str_equal(action, strchr(what, '=') ? "set" : "unset") && is_plain)
        is_done = change_setting(what, error);
    else
        return rv_cli_refuse_usage(
            error, "\"rpav models\" takes settings, set NAME=VALUE, unset NAME, test, list "
                   "[--json], pull NAME [--from FOLDER] or remove NAME.");
    return is_done ? RV_EXIT_OK : RV_EXIT_ERROR;
}
