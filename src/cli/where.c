#include "cli/cli.h"

#include <stdio.h>

static void print_json(RvScreenState *state, const GArray *matches, RvWhere where,
                       const RvNode *node)
{
    static const char *const answers[] = { [RV_WHERE_KNOWN] = "known",
                                           [RV_WHERE_AMBIGUOUS] = "ambiguous",
                                           [RV_WHERE_UNKNOWN] = "unknown" };
    json_t *screens = json_array();
    for (guint i = 0; i < matches->len; i++) {
        RvScreenMatch match = g_array_index(matches, RvScreenMatch, i);
        json_array_append_new(screens, json_pack("{ss ss sf si sb}", "id", match.node->id, "name",
                                                 match.node->name, "similarity", match.similarity,
                                                 "layout_distance", match.layout_distance, "fits",
                                                 match.fits));
    }
    const RvSpace *space = &rv_state_get_embedding(state)->space;
    g_autoptr(json_t) report =
        json_pack("{ss ss? ss? so s{ss si}}", "answer", answers[where], "screen",
                  node ? node->id : NULL, "title", rv_state_get_title(state), "screens", screens,
                  "space", "name", space->name, "version", space->version);
    rv_cli_print_json(report);
}

/* Two screens may have the same name. */
static char *describe(const RvWorkflow *workflow, const RvNode *node)
{
    guint index = 0;
    g_ptr_array_find(workflow->nodes, node, &index);
    return g_strdup_printf("screen %u, with \"%s\"", index + 1, node->name);
}

static void print_words(const RvWorkflow *workflow, const GArray *matches, RvWhere where,
                        const RvNode *node)
{
    const RvScreenMatch *ranked = (const RvScreenMatch *)matches->data;
    g_autofree char *known = node ? describe(workflow, node) : NULL;
    if (known)
        printf("This is %s.\n", known);
    else
        puts(where == RV_WHERE_AMBIGUOUS ? "Two screens fit as well as each other."
                                         : "This is none of the workflow's screens.");
    for (guint i = 0; i < matches->len; i++) {
        g_autofree char *words = describe(workflow, ranked[i].node);
        printf("  %5.2f  %s\n", ranked[i].similarity, words);
    }
}

RvExit rv_command_where(int argc, char **argv, GError **error)
{
    g_autofree char *spec = NULL;
    int after = 0;
    gboolean json = FALSE;
    const GOptionEntry options[] = {
        RV_CLI_SCREEN_OPTION(spec, "to look at"),
        { "after", 0, 0, G_OPTION_ARG_INT, &after,
          "The last step taken, which tells look-alike screens apart", "STEP" },
        { "json", 0, 0, G_OPTION_ARG_NONE, &json, "Print the answer as JSON" },
        { NULL },
    };
    if (!rv_cli_parse(argc, argv, "NAME [IMAGE]",
                      "Says which of the screens of the workflow NAME shows in IMAGE, or else on "
                      "the screen.\nExits with 3 if it is none of them, or if two fit as well.",
                      options, error))
        return RV_EXIT_USAGE;
    g_autoptr(RvStore) store = rv_store_open_default(error);
    g_autoptr(RvWorkflow) workflow = store ? rv_library_load(store, argv[1], NULL, error) : NULL;
    if (!workflow)
        return RV_EXIT_ERROR;
    const RvStep *last = rv_workflow_get_step(workflow, (guint)after - 1);
    if (after != 0 && !last)
        return rv_cli_refuse_usage(error, "--after takes a step from 1 to %u.",
                                   workflow->steps->len);
    g_autoptr(RvFrame) frame = rv_cli_look(argv[2], spec, error);
    g_autoptr(RvReader) reader = frame ? rv_library_open_reader(error) : NULL;
    if (!reader)
        return RV_EXIT_ERROR;
    g_autoptr(RvScreenState) state = rv_state_new(reader, frame);
    g_autoptr(GArray) matches = rv_screens_rank(store, workflow, state, error);
    if (!matches)
        return RV_EXIT_ERROR;
    const RvNode *node = NULL;
    RvWhere where = rv_screens_decide(matches, last ? last->to : NULL, &node);
    if (json)
        print_json(state, matches, where, node);
    else
        print_words(workflow, matches, where, node);
    return where == RV_WHERE_KNOWN ? RV_EXIT_OK : RV_EXIT_SOME_FAILED;
}
