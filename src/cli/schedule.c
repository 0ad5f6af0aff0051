#include "cli/terms.h"

static const char description[] =
    "Queues batches at set times, or as files come, while a server or a worker runs.\n"
    "ACTION is one of:\n"
    "  set NAME      makes or replaces it; it needs --workflow, and --cron or --data or both\n"
    "  remove NAME\n"
    "  list          a JSON line for each, with when it is due and its last problem\n\n"
    "Example: rpav schedule set night --workflow invoices --data /srv/inbox --hours 20:00-06:00";

enum { UNSET = G_MININT };

typedef struct {
    RvTermOptions terms;
    char *workflow, *cron;
    int settle;
    gboolean paused;
} Options;

static void clear_options(Options *options)
{
    rv_term_options_clear(&options->terms);
    g_free(options->workflow);
    g_free(options->cron);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, clear_options)

static gboolean set(RvStore *store, const char *name, const Options *options, GError **error)
{
    const RvData *data = &options->terms.data;
    g_autofree char *path = data->path ? g_canonicalize_filename(data->path, NULL) : NULL;
    g_autoptr(json_t) schedule = rv_term_options_to_json(&options->terms);
    json_object_update_new(
        schedule,
        json_pack("{ss* ss* ss* ss* ss* so* sb}", "workflow", options->workflow, "cron",
                  options->cron, "path", path, "encoding", data->encoding, "sheet", data->sheet,
                  "settle", options->settle != UNSET ? json_integer(options->settle) : NULL,
                  "paused", options->paused));
    return rv_fleet_set_schedule_and_warn(store, name, schedule, error);
}

static gboolean obey(RvStore *store, const char *action, const char *name, const Options *options,
                     GError **error)
{
    if (name && g_str_equal(action, "set"))
        return set(store, name, options, error);
    if (name && g_str_equal(action, "remove"))
        return rv_fleet_set_schedule(store, name, NULL, error);
    if (name || !g_str_equal(action, "list")) {
        g_set_error_literal(error, RV_ERROR, RV_ERROR_USAGE,
                            "\"rpav schedule\" takes set NAME, remove NAME or list.");
        return FALSE;
    }
    g_autoptr(json_t) all = rv_fleet_list_schedules(store, error);
    for (gsize i = 0; i < json_array_size(all); i++)
        rv_cli_print_json(json_array_get(all, i));
    return all != NULL;
}

RvExit rv_command_schedule(int argc, char **argv, GError **error)
{
    g_auto(Options) options = { .settle = UNSET };
    const GOptionEntry entries[] = {
        { "workflow", 0, 0, G_OPTION_ARG_STRING, &options.workflow, "That enters the rows",
          "NAME" },
        { "cron", 0, 0, G_OPTION_ARG_STRING, &options.cron,
          "When, such as \"30 20 * * mon-fri\"; or else as files come", "LINE" },
        RV_CLI_DATA_OPTIONS(options.terms.data,
                            "A file, or a folder whose files are each queued once"),
        { "settle", 0, 0, G_OPTION_ARG_INT, &options.settle,
          "A file is read once it has not changed for so long (default: 30)", "SECONDS" },
        RV_CLI_TERM_OPTIONS(options.terms),
        { "paused", 0, 0, G_OPTION_ARG_NONE, &options.paused, "Keep it, and queue nothing" },
        { NULL },
    };
    if (!rv_cli_parse(argc, argv, "ACTION [NAME]", description, entries, error))
        return RV_EXIT_USAGE;
    g_autoptr(RvStore) store = rv_store_open_default(error);
    return store && obey(store, argv[1], argv[2], &options, error) ? RV_EXIT_OK : RV_EXIT_ERROR;
}
