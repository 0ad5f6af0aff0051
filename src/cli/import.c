#include "cli/cli.h"

static const char description[] =
    "Checks a workflow file, as \"rpav export\" writes one, and makes it the deployed version of\n"
    "NAME. A file that is damaged, newer than this program, over 16 MB, nested more than 16 deep\n"
    "or that names a path is refused, and nothing changes.";

RvExit rv_command_import(int argc, char **argv, GError **error)
{
    if (!rv_cli_parse(argc, argv, "NAME FILE", description, NULL, error))
        return RV_EXIT_USAGE;
    g_autoptr(RvWorkflow) workflow = rv_workflow_read_file(argv[2], error);
    g_autoptr(RvStore) store = workflow ? rv_store_open_default(error) : NULL;
    if (!store)
        return RV_EXIT_ERROR;
    g_free(workflow->name);
    workflow->name = g_utf8_make_valid(argv[1], -1);
    int version = rv_library_adopt(store, workflow, "imported from a file.", error);
    return rv_cli_print_version(store, workflow->name, version, FALSE, error) ? RV_EXIT_OK
                                                                              : RV_EXIT_ERROR;
}
