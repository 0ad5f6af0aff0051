#include "cli/cli.h"

#include <stdio.h>
#include <string.h>

static const char description[] =
    "Writes a version of NAME as one file, for \"rpav import\". It holds no password, no\n"
    "demonstration, no row and no trust; but its pictures and labels may show patients.";

static gboolean write_file(const RvWorkflow *workflow, const char *path, GError **error)
{
    g_autoptr(json_t) document = rv_workflow_to_json(workflow);
    g_autofree char *text = json_dumps(document, JSON_INDENT(2));
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    return rv_write_privately(path, bytes, error);
}

RvExit rv_command_export(int argc, char **argv, GError **error)
{
    int version = RV_DEPLOYED;
    const GOptionEntry options[] = {
        { "version", 0, 0, G_OPTION_ARG_INT, &version, "Which one (default: the deployed one)",
          "N" },
        { NULL },
    };
    if (!rv_cli_parse(argc, argv, "NAME FILE", description, options, error))
        return RV_EXIT_USAGE;
    g_autoptr(RvStore) store = rv_store_open_default(error);
    g_autoptr(RvWorkflow) workflow =
        store ? rv_library_load(store, argv[1], &version, error) : NULL;
    if (!workflow)
        return RV_EXIT_ERROR;
    rv_workflow_strip_secrets(workflow);
    if (!rv_store_audit(store, "export",
                        json_pack("{ss si}", "workflow", workflow->name, "version", version),
                        error) ||
        !write_file(workflow, argv[2], error))
        return RV_EXIT_ERROR;
    printf("Wrote version %d of \"%s\".\n", version, workflow->name);
    fputs("rpav: its pictures and labels come from real screens, and may show patients. Look "
          "through it before it leaves the hospital.\n",
          stderr);
    for (guint i = 0; i < workflow->variables->len; i++) {
        const RvVariable *variable = workflow->variables->pdata[i];
        if (variable->is_in_vault)
            fprintf(stderr,
                    "rpav: {%s} was left out, and must be in the vault where it is imported.\n",
                    variable->name);
    }
    for (guint i = 0; i < workflow->calls->len; i++)
        fprintf(stderr, "rpav: it calls \"%s\", which must exist where it is imported.\n",
                ((const RvCall *)workflow->calls->pdata[i])->name);
    return RV_EXIT_OK;
}
