#include "cli/cli.h"

#include <stdio.h>

static const char description[] =
    "Lists the buttons, fields, texts and other elements of a PNG or JPEG picture, or of the\n"
    "screen if none is named.";

static json_t *element_to_json(const RvElement *element)
{
    g_autofree char *id = g_strdup_printf("%016" G_GINT64_MODIFIER "x", element->id);
    return json_pack("{ss ss ss* so sf sb sb sb sb ss ss* so*}", "role",
                     rv_role_name(element->role), "text", element->text, "value", element->value,
                     "box", rv_box_to_json(element->box), "actionability", element->actionability,
                     "disabled", element->disabled, "checked", element->checked, "selected",
                     element->selected, "focused", element->focused, "id", id, "words",
                     element->words, "score", element->words ? json_real(element->score) : NULL);
}

static json_t *lines_to_json(const GArray *lines)
{
    json_t *listed = json_array();
    for (guint i = 0; i < lines->len; i++) {
        const RvTextLine *line = &g_array_index(lines, RvTextLine, i);
        json_array_append_new(listed,
                              json_pack("{ss so sf}", "text", line->text, "box",
                                        rv_box_to_json(line->box), "confidence", line->confidence));
    }
    return listed;
}

static void print_json(RvScreenState *state, const GArray *elements)
{
    json_t *listed = json_array();
    for (guint i = 0; i < elements->len; i++)
        json_array_append_new(listed, element_to_json(&g_array_index(elements, RvElement, i)));
    const RvFrame *frame = rv_state_get_frame(state);
    g_autoptr(json_t) seen =
        json_pack("{si si ss? so so}", "width", rv_frame_width(frame), "height",
                  rv_frame_height(frame), "title", rv_state_get_title(state), "elements", listed,
                  "lines", lines_to_json(rv_state_get_lines(state)));
    rv_cli_print_json(seen);
}

static void print_plain(RvScreenState *state, const GArray *elements)
{
    if (rv_state_get_title(state))
        printf("Front window: %s\n", rv_state_get_title(state));
    if (elements->len == 0)
        puts("No element can be seen.");
    for (guint i = 0; i < elements->len; i++) {
        const RvElement *each = &g_array_index(elements, RvElement, i);
        g_autofree char *box = g_strdup_printf("%d,%d,%d,%d", each->box.x, each->box.y,
                                               each->box.width, each->box.height);
        printf("%4u  %-12s  %-18s  %s", i + 1, rv_role_name(each->role), box, each->text);
        if (each->value)
            printf("%s[%s]", *each->text ? " " : "", each->value);
        if (each->words)
            printf(" <%s: %.2f>", each->words, each->score);
        printf("%s%s%s%s\n", each->disabled ? " (disabled)" : "", each->checked ? " (checked)" : "",
               each->selected ? " (selected)" : "", each->focused ? " (focused)" : "");
    }
}

RvExit rv_command_see(int argc, char **argv, GError **error)
{
    gboolean json = FALSE;
    g_autofree char *drawing = NULL;
    g_autofree char *screen_spec = NULL;
    g_auto(GStrv) phrases = NULL;
    const GOptionEntry options[] = {
        { "json", 0, 0, G_OPTION_ARG_NONE, &json, "Print a JSON object" },
        { "draw", 0, 0, G_OPTION_ARG_FILENAME, &drawing,
          "Also write the picture with a numbered box on each element", "OUT.png" },
        RV_CLI_SCREEN_OPTION(screen_spec, "to look at"),
        { "words", 0, 0, G_OPTION_ARG_STRING_ARRAY, &phrases,
          "Have the model owlv2 look for this too, such as \"printer icon\"; may be repeated",
          "PHRASE" },
        { NULL },
    };
    if (!rv_cli_parse(argc, argv, "[IMAGE]", description, options, error))
        return RV_EXIT_USAGE;
    if (argv[1] && screen_spec)
        return rv_cli_refuse_usage(
            error, "\"rpav see\" takes one IMAGE or one screen. See \"rpav see --help\".");
    if (rv_cli_is_same_file(argv[1], drawing))
        return rv_cli_refuse_usage(error, "--draw would overwrite the picture. Give another name.");

    g_autoptr(RvFrame) frame = rv_cli_look(argv[1], screen_spec, error);
    g_autoptr(RvReader) reader = frame ? rv_library_open_reader(error) : NULL;
    if (!reader)
        return RV_EXIT_ERROR;
    g_autoptr(RvScreenState) state = rv_state_new(reader, frame);
    g_autoptr(GArray) proposed =
        phrases ? rv_state_propose_elements(state, (const char *const *)phrases, error) : NULL;
    const GArray *elements = phrases ? proposed : rv_state_get_elements(state);
    if (!elements)
        return RV_EXIT_ERROR;
    if (drawing) {
        g_autoptr(RvFrame) drawn = rv_elements_draw(frame, elements);
        if (!rv_cli_write_png(drawn, drawing, error))
            return RV_EXIT_ERROR;
    }
    (json ? print_json : print_plain)(state, elements);
    return RV_EXIT_OK;
}
