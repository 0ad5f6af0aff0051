#include "cli/cli.h"
#include "cli/local_models.h"

#include <stdio.h>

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

static gboolean print_settings(RvStore *store, GError **error)
{
    g_autoptr(json_t) settings = rv_models_read_settings(store, error);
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

static RvExit refuse_usage(GError **error)
{
    g_set_error_literal(error, RV_ERROR, RV_ERROR_USAGE,
                        "\"rpav models\" takes settings, set NAME=VALUE, unset NAME, test, list "
                        "[--json], pull NAME [--from FOLDER] or remove NAME.");
    return RV_EXIT_USAGE;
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
    if (g_str_equal(argv[1], "list") && !argv[2] && !folder) {
        rv_cli_list_models(json);
        return RV_EXIT_OK;
    }
    if (g_str_equal(argv[1], "pull") && argv[2] && !json)
        return rv_cli_pull_model(argv[2], folder, error) ? RV_EXIT_OK : RV_EXIT_ERROR;
    if (json || folder)
        return refuse_usage(error);
    if (g_str_equal(argv[1], "remove") && argv[2])
        return rv_cli_remove_model(argv[2], error) ? RV_EXIT_OK : RV_EXIT_ERROR;
    if (g_str_equal(argv[1], "test"))
        return rv_cli_test_models(argv[2], error);
    g_auto(GStrv) parts = g_strsplit(argv[2] ? argv[2] : "", "=", 2);
    if (!g_str_equal(argv[1], RV_NAMES("settings", "unset", "set")[g_strv_length(parts)]))
        return refuse_usage(error);
    g_autoptr(RvStore) store = rv_store_open_default(error);
    return store && (parts[0]
                         ? rv_models_change_setting(store, g_strstrip(parts[0]), parts[1], error)
                         : print_settings(store, error))
               ? RV_EXIT_OK
               : RV_EXIT_ERROR;
}
