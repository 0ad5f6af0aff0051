#include "cli/cli.h"

#include <stdio.h>

/* How many demonstrations the workflow has already; -1 on error. */
static int count_demonstrations(const char *name, GError **error)
{
    g_autoptr(RvStore) store = rv_store_open_default(error);
    g_autoptr(GError) trouble = NULL;
    g_auto(GStrv) recordings = store ? rv_store_list_recordings(store, name, &trouble) : NULL;
    if (recordings)
        return (int)g_strv_length(recordings);
    if (g_error_matches(trouble, RV_ERROR, RV_ERROR_NOT_FOUND))
        return 0;
    if (trouble)
        g_propagate_error(error, g_steal_pointer(&trouble));
    return -1;
}

RvExit rv_command_full(int argc, char **argv, GError **error)
{
    g_auto(RvData) data = { 0 };
    g_autofree char *screen_spec = NULL;
    const GOptionEntry options[] = {
        RV_CLI_DATA_OPTIONS(data, "A spreadsheet with one row for each demonstration, in order"),
        RV_CLI_SCREEN_OPTION(screen_spec, "to watch"),
        { NULL },
    };
    if (!rv_cli_parse(
            argc, argv, "NAME",
            "Records, then builds. With --data it records one demonstration for each row that has\n"
            "none yet; without, it records one more.",
            options, error))
        return RV_EXIT_USAGE;
    g_autoptr(RvSheet) rows = NULL;
    if (!rv_cli_read_data(argv[1], &data, &rows, error))
        return RV_EXIT_ERROR;
    int shown = count_demonstrations(argv[1], error);
    if (shown < 0)
        return RV_EXIT_ERROR;
    for (int wanted = rows ? (int)rows->rows->len : shown + 1; shown < wanted; shown++) {
        if (!rv_cli_record(argv[1], RV_SHOWS_TASK, screen_spec, error))
            return RV_EXIT_ERROR;
        if (shown + 1 < wanted)
            printf("Next, show row %d of %d.\n", shown + 2, wanted);
    }
    return rv_cli_build(argv[1], rows, &(RvBuildOptions){ 0 }, error) ? RV_EXIT_OK : RV_EXIT_ERROR;
}
