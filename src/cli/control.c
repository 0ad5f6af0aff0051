/* control.c: `rpav stop`, `rpav pause` and `rpav resume`. */
#include "cli/cli.h"
#include "cli/person.h"

#include <stdio.h>

/* The hands stop at once; the row under way is then settled, and the rest reported. */
enum { ENDING_MS = 30000, CHECK_EVERY_MS = 20 };

static gboolean signal_runs(RvStore *store, int number, GError **error)
{
    g_autoptr(GArray) runs = rv_store_list_runs(store);
    guint reached = 0;
    for (guint i = 0; i < runs->len; i++)
        reached += kill(g_array_index(runs, GPid, i), number) == 0;
    if (reached == 0)
        g_set_error_literal(error, RV_ERROR, RV_ERROR_NOT_FOUND,
                            "No run of yours is under way with this data folder.");
    return reached > 0;
}

static gboolean have_ended(RvStore *store)
{
    for (int waited = 0; waited < ENDING_MS; waited += CHECK_EVERY_MS) {
        g_autoptr(GArray) runs = rv_store_list_runs(store);
        if (runs->len == 0)
            return TRUE;
        g_usleep(CHECK_EVERY_MS * G_TIME_SPAN_MILLISECOND);
    }
    return FALSE;
}

RvExit rv_command_stop(int argc, char **argv, GError **error)
{
    if (!rv_cli_parse(argc, argv, "",
                      "Stops every run under way, as " RV_HOT_KEY " does on a run's own screen.\n"
                      "The same \"rpav run\" command later enters the rows that are left.",
                      NULL, error))
        return RV_EXIT_USAGE;
    g_autoptr(RvStore) store = rv_store_open_default(error);
    if (!store || !signal_runs(store, SIGTERM, error))
        return RV_EXIT_ERROR;
    puts(have_ended(store) ? "Stopped." : "Stopped. The report is still being written.");
    return RV_EXIT_OK;
}

RvExit rv_command_pause(int argc, char **argv, GError **error)
{
    if (!rv_cli_parse(argc, argv, "", "Holds every run under way until \"rpav resume\".", NULL,
                      error))
        return RV_EXIT_USAGE;
    g_autoptr(RvStore) store = rv_store_open_default(error);
    if (!store || !signal_runs(store, RV_SIGNAL_PAUSE, error))
        return RV_EXIT_ERROR;
    puts("Paused.");
    return RV_EXIT_OK;
}

RvExit rv_command_resume(int argc, char **argv, GError **error)
{
    gboolean restarts_viewer = FALSE;
    const GOptionEntry options[] = {
        { "restart-viewer", 0, 0, G_OPTION_ARG_NONE, &restarts_viewer,
          "First run the command that the run's --restart-viewer names" },
        { NULL },
    };
    if (!rv_cli_parse(
            argc, argv, "",
            "Lets a run go on after a pause or a freeze, once the mouse and keyboard have "
            "been left\nalone for two seconds.",
            options, error))
        return RV_EXIT_USAGE;
    g_autoptr(RvStore) store = rv_store_open_default(error);
    if (!store || (restarts_viewer && !signal_runs(store, RV_SIGNAL_RESTART_VIEWER, error)) ||
        !signal_runs(store, RV_SIGNAL_RESUME, error))
        return RV_EXIT_ERROR;
    puts("Resuming. Leave the application in front.");
    return RV_EXIT_OK;
}
