#include "cli/cli.h"

#include <stdio.h>

static const char *screen_name(const RvWorkflow *workflow, const char *id)
{
    for (guint i = 0; i < workflow->nodes->len; i++) {
        const RvNode *node = g_ptr_array_index(workflow->nodes, i);
        if (g_str_equal(node->id, id))
            return node->name;
    }
    return "";
}

static void print_steps(const RvWorkflow *workflow)
{
    const char *screen = NULL;
    for (guint i = 0; i < workflow->steps->len; i++) {
        const RvStep *step = rv_workflow_get_step(workflow, i);
        const char *here = screen_name(workflow, step->from);
        if (g_strcmp0(screen, here) != 0)
            printf("On the screen with \"%s\":\n", here);
        screen = here;
        g_autofree char *words = rv_step_describe(step);
        printf("%4u. %s%s\n", i + 1, words, step->possible_write ? "  [possible write]" : "");
    }
}

void rv_cli_print_workflow(const RvWorkflow *workflow, int version, gboolean json)
{
    if (json) {
        g_autoptr(json_t) document = rv_workflow_to_json(workflow);
        json_object_set_new(document, "version", json_integer(version));
        json_dumpf(document, stdout, JSON_INDENT(2));
        putchar('\n');
        return;
    }
    printf("\"%s\", version %d, learned from %d demonstration%s\n\n", workflow->name, version,
           workflow->demonstrations, workflow->demonstrations == 1 ? "" : "s");
    print_steps(workflow);
    fputs(workflow->variables->len > 0 ? "\nEach row gives: "
                                       : "\nIt does the same each time, and needs no rows.",
          stdout);
    for (guint i = 0; i < workflow->variables->len; i++)
        printf("%s%s", i > 0 ? ", " : "",
               ((RvVariable *)g_ptr_array_index(workflow->variables, i))->name);
    putchar('\n');
    for (guint i = 0; i < workflow->notes->len; i++)
        printf("Note: %s\n", (const char *)g_ptr_array_index(workflow->notes, i));
}

RvExit rv_command_show(int argc, char **argv, GError **error)
{
    gboolean json = FALSE;
    const GOptionEntry options[] = {
        { "json", 0, 0, G_OPTION_ARG_NONE, &json, "Print the whole workflow as JSON" },
        { NULL },
    };
    if (!rv_cli_parse(argc, argv, "NAME",
                      "Prints the steps of the workflow NAME, in its newest version.", options,
                      error))
        return RV_EXIT_USAGE;
    int version = 0;
    g_autoptr(RvStore) store = rv_cli_open_store(error);
    g_autoptr(RvWorkflow) workflow =
        store ? rv_cli_load_workflow(store, argv[1], &version, error) : NULL;
    if (!workflow)
        return RV_EXIT_ERROR;
    rv_cli_print_workflow(workflow, version, json);
    return RV_EXIT_OK;
}
