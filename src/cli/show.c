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

static void print_step(const RvWorkflow *workflow, guint index)
{
    const RvStep *step = rv_workflow_get_step(workflow, index);
    g_autofree char *words = rv_step_describe(step);
    printf("%4u. %s%s\n", index + 1, words, step->possible_write ? "  [possible write]" : "");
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
        print_step(workflow, i);
    }
}

static void print_calls(const RvWorkflow *workflow, gboolean is_opening)
{
    for (guint i = 0; i < workflow->calls->len; i++) {
        const RvCall *call = g_ptr_array_index(workflow->calls, i);
        if (call->is_opening == is_opening)
            printf(is_opening ? "First, if its screen shows: \"%s\"\n" : "Then: \"%s\"\n",
                   call->name);
    }
}

static void print_errors(const RvWorkflow *workflow)
{
    for (guint i = 0; i < workflow->errors->len; i++) {
        const RvErrorNode *node = g_ptr_array_index(workflow->errors, i);
        printf("\nError %u (%s), \"%s\", is left by:\n", i + 1,
               node->is_business ? "business" : "system", node->landmarks[0]);
        for (guint n = 0; n < node->way_back->steps->len; n++)
            print_step(node->way_back, n);
    }
}

/* Returns whether there is any. */
static gboolean print_variables(const RvWorkflow *workflow, gboolean is_read, const char *heading)
{
    gboolean any = FALSE;
    for (guint i = 0; i < workflow->variables->len; i++) {
        const RvVariable *variable = g_ptr_array_index(workflow->variables, i);
        if (variable->is_read != is_read || variable->is_in_vault)
            continue;
        printf("%s%s (%s)", any ? ", " : heading, variable->name,
               variable->type == RV_TYPE_DATE && variable->notation ? variable->notation
                                                                    : rv_type_name(variable->type));
        any = TRUE;
    }
    fputs(any ? "\n" : "", stdout);
    return any;
}

static void print_workflow(const RvWorkflow *workflow, int version, gboolean json)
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
    print_calls(workflow, TRUE);
    print_steps(workflow);
    print_calls(workflow, FALSE);
    print_errors(workflow);
    putchar('\n');
    if (!print_variables(workflow, FALSE, "Each row gives: "))
        puts("It does the same each time, and needs no rows.");
    print_variables(workflow, TRUE, "It reads out: ");
    for (guint i = 0; i < workflow->variables->len; i++) {
        const RvVariable *variable = g_ptr_array_index(workflow->variables, i);
        g_autofree char *name = rv_workflow_name_secret(workflow, variable);
        if (variable->is_in_vault)
            printf("{%s} comes from the vault, as \"%s\".\n", variable->name, name);
    }
    if (workflow->row_key)
        printf("Lines with the same \"%s\" are the sub-rows of one row.\n", workflow->row_key);
    g_autofree char *key = g_strjoinv("\" and \"", workflow->business_key);
    if (*key)
        printf("A row is known by \"%s\".\n", key);
    for (guint i = 0; i < workflow->noise->len; i++) {
        const RvNoise *noise = &g_array_index(workflow->noise, RvNoise, i);
        printf("Gesture %d.%d: %s.\n", noise->demonstration, noise->gesture,
               rv_noise_describe(noise->reason));
    }
    for (guint i = 0; i < workflow->notes->len; i++)
        printf("Note: %s\n", (const char *)g_ptr_array_index(workflow->notes, i));
}

gboolean rv_cli_print_version(RvStore *store, const char *name, int version, gboolean json,
                              GError **error)
{
    g_autoptr(RvWorkflow) workflow =
        version ? rv_library_load_linked(store, name, &version, error) : NULL;
    if (workflow)
        print_workflow(workflow, version, json);
    return workflow != NULL;
}

RvExit rv_command_show(int argc, char **argv, GError **error)
{
    int version = RV_DEPLOYED;
    gboolean json = FALSE;
    const GOptionEntry options[] = {
        { "json", 0, 0, G_OPTION_ARG_NONE, &json, "Print the whole workflow as JSON" },
        { "version", 0, 0, G_OPTION_ARG_INT, &version, "Which one (default: the deployed one)",
          "N" },
        { NULL },
    };
    if (!rv_cli_parse(argc, argv, "NAME", "Prints the steps of the workflow NAME.", options, error))
        return RV_EXIT_USAGE;
    g_autoptr(RvStore) store = rv_store_open_default(error);
    g_autoptr(RvWorkflow) workflow =
        store ? rv_library_load(store, argv[1], &version, error) : NULL;
    if (!workflow)
        return RV_EXIT_ERROR;
    print_workflow(workflow, version, json);
    return RV_EXIT_OK;
}
