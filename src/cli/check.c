#include "cli/cli.h"

#include <stdio.h>

static const char description[] =
    "Says which rows of a spreadsheet NAME could not enter, and why. It needs no screen, and\n"
    "exits 1 if there is any.";

/* Past these, the fault is in a whole column. */
enum { MOST_PRINTED = 100 };

RvExit rv_command_check(int argc, char **argv, GError **error)
{
    g_auto(RvData) data = { 0 };
    const GOptionEntry options[] = { RV_CLI_DATA_OPTIONS(data, "The rows"), { NULL } };
    if (!rv_cli_parse(argc, argv, "NAME", description, options, error))
        return RV_EXIT_USAGE;
    if (!data.path)
        return rv_cli_refuse_usage(error, "Give the rows, with --data FILE.");
    g_autoptr(RvSheet) sheet = NULL;
    g_autoptr(RvStore) store =
        rv_cli_read_data(argv[1], &data, &sheet, error) ? rv_store_open_default(error) : NULL;
    g_autoptr(RvWorkflow) workflow =
        store ? rv_library_load_linked(store, argv[1], NULL, error) : NULL;
    g_autoptr(GPtrArray) faults = workflow && rv_library_fetch_secrets(store, workflow, error)
                                      ? rv_batch_list_faults(workflow, sheet, error)
                                      : NULL;
    if (!faults)
        return RV_EXIT_ERROR;
    for (guint i = 0; i < MIN(faults->len, MOST_PRINTED); i++)
        puts(faults->pdata[i]);
    fflush(stdout);
    if (faults->len > 0) {
        g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT, "%u of %u row(s) cannot be entered.",
                    faults->len, sheet->rows->len);
        return RV_EXIT_ERROR;
    }
    g_autoptr(RvBatch) batch = rv_batch_new(workflow, sheet, error);
    if (!batch || !rv_cli_mind_shown_rows(store, batch, NULL, error))
        return RV_EXIT_ERROR;
    rv_cli_point_out_oddities(workflow, batch, sheet);
    printf("All %u row(s) can be entered.\n", sheet->rows->len);
    return RV_EXIT_OK;
}
