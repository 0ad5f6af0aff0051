#include "cli/cli.h"

#include <stdio.h>

static const char description[] =
    "Removes one demonstration of a workflow, for good, with its pictures. Those after it move\n"
    "up by one. Versions already built stay as they are until the next \"rpav build\".\n\n"
    "Example: rpav forget invoices --demonstration last";

static gboolean parse_number(const char *text, guint64 *number)
{
    return g_ascii_string_to_unsigned(text, 10, 1, G_MAXUINT, number, NULL);
}

static void report(const char *name, guint number, guint left, gboolean json)
{
    if (json) {
        g_autoptr(json_t) object =
            json_pack("{ss si si}", "name", name, "forgotten", number, "demonstrations", left);
        rv_cli_print_json(object);
    } else {
        printf("Forgot demonstration %u of \"%s\"; %u left.\n", number, name, left);
    }
}

RvExit rv_command_forget(int argc, char **argv, GError **error)
{
    g_autofree char *which = NULL;
    gboolean json = FALSE;
    const GOptionEntry options[] = {
        { "demonstration", 0, 0, G_OPTION_ARG_STRING, &which,
          "Which one: its number, from 1 for the oldest, or \"last\"", "N" },
        { "json", 0, 0, G_OPTION_ARG_NONE, &json, "Print the result as a JSON object" },
        { NULL },
    };
    if (!rv_cli_parse(argc, argv, "NAME", description, options, error))
        return RV_EXIT_USAGE;
    gboolean last = g_strcmp0(which, "last") == 0;
    guint64 number = 0;
    if (!last && (!which || !parse_number(which, &number))) {
        g_set_error(error, RV_ERROR, RV_ERROR_USAGE,
                    "Say which one to forget: --demonstration takes a number from 1, or \"last\".");
        return RV_EXIT_USAGE;
    }

    const char *name = argv[1];
    g_autoptr(RvStore) store = rv_cli_open_store(error);
    g_auto(GStrv) recordings = store ? rv_store_list_recordings(store, name, error) : NULL;
    if (!recordings)
        return RV_EXIT_ERROR;
    guint count = g_strv_length(recordings);
    if (last)
        number = count;
    if (number == 0 || number > count) {
        g_set_error(
            error, RV_ERROR, RV_ERROR_NOT_FOUND,
            "\"%s\" has %u demonstration%s, so there is no \"%s\" to forget. Nothing was removed.",
            name, count, count == 1 ? "" : "s", which);
        return RV_EXIT_ERROR;
    }
    if (!rv_store_remove_recording(store, recordings[number - 1], error))
        return RV_EXIT_ERROR;
    report(name, (guint)number, count - 1, json);
    return RV_EXIT_OK;
}
