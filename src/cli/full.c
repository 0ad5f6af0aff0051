#include "cli/cli.h"

#include <stdio.h>

/* How many demonstrations the workflow has already; -1 on error. */
static int count_demonstrations(const char *name, GError **error)
{
    g_autoptr(RvStore) store = rv_cli_open_store(error);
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
    g_autofree char *path = NULL;
    g_autofree char *encoding = NULL;
    g_autofree char *screen_spec = NULL;
    const GOptionEntry options[] = {
        { "data", 0, 0, G_OPTION_ARG_FILENAME, &path,
          "A CSV file with one row for each demonstration, in order", "FILE" },
        RV_CLI_ENCODING_OPTION(&encoding),
        { "screen", 0, 0, G_OPTION_ARG_STRING, &screen_spec, "The screen to watch (default: x11)",
          "SPEC" },
        { NULL },
    };
    if (!rv_cli_parse(
            argc, argv, "NAME",
            "Records, then builds. With --data it records one demonstration for each row that has\n"
            "none yet; without, it records one more.",
            options, error))
        return RV_EXIT_USAGE;
    g_autoptr(RvSheet) rows = path ? rv_sheet_read(path, encoding, error) : NULL;
    int shown = rows || !path ? count_demonstrations(argv[1], error) : -1;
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
