#include "cli/cli.h"

#include <stdio.h>

static const char description[] =
    "Removes one demonstration of a workflow, for good, with its pictures. Those after it move\n"
    "up by one. Versions already built stay as they are until the next \"rpav build\".\n\n"
    "Example: rpav forget invoices --demonstration last";

/* In the order in which `build` numbers them. */
static GStrv list_errors(RvStore *store, const char *name, GError **error)
{
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    for (RvRecordingKind kind = RV_SHOWS_BUSINESS_ERROR; kind <= RV_SHOWS_SYSTEM_ERROR; kind++) {
        g_auto(GStrv) some = rv_store_list_recordings_of(store, name, kind, error);
        if (!some)
            return NULL;
        g_strv_builder_addv(all, (const char **)some);
    }
    return g_strv_builder_end(all);
}

static void report(const char *name, const char *what, guint number, guint left, gboolean json)
{
    if (json) {
        g_autofree char *list = g_strconcat(what, "s", NULL);
        g_autoptr(json_t) object =
            json_pack("{ss si si}", "name", name, "forgotten", number, list, left);
        rv_cli_print_json(object);
    } else {
        printf("Forgot %s %u of \"%s\"; %u left.\n", what, number, name, left);
    }
}

RvExit rv_command_forget(int argc, char **argv, GError **error)
{
    g_autofree char *demonstration = NULL;
    g_autofree char *known_error = NULL;
    g_autofree char *correction = NULL;
    gboolean json = FALSE;
    const GOptionEntry options[] = {
        { "demonstration", 0, 0, G_OPTION_ARG_STRING, &demonstration,
          "Which one: its number, from 1 for the oldest, or \"last\"", "N" },
        { "error", 0, 0, G_OPTION_ARG_STRING, &known_error,
          "Or which recording of an error, as \"rpav show\" numbers them", "N" },
        { "correction", 0, 0, G_OPTION_ARG_STRING, &correction,
          "Or which row that was learned while it was watched or coached", "N" },
        { "json", 0, 0, G_OPTION_ARG_NONE, &json, "Print the result as a JSON object" },
        { NULL },
    };
    if (!rv_cli_parse(argc, argv, "NAME", description, options, error))
        return RV_EXIT_USAGE;
    const char *what = known_error ? "error" : correction ? "correction" : "demonstration";
    const char *which = known_error ? known_error : correction ? correction : demonstration;
    which = !!known_error + !!correction + !!demonstration == 1 ? which : NULL;
    gboolean last = g_strcmp0(which, "last") == 0;
    guint64 number = 0;
    if (!last && (!which || !g_ascii_string_to_unsigned(which, 10, 1, G_MAXUINT, &number, NULL)))
        return rv_cli_refuse_usage(
            error, "Say which one to forget: --demonstration takes a number from 1, or \"last\"; "
                   "or else --error or --correction does.");

    const char *name = argv[1];
    g_autoptr(RvStore) store = rv_store_open_default(error);
    if (!store)
        return RV_EXIT_ERROR;
    g_auto(GStrv) recordings =
        known_error  ? list_errors(store, name, error)
        : correction ? rv_store_list_recordings_of(store, name, RV_SHOWS_CORRECTION, error)
                     : rv_store_list_recordings(store, name, error);
    if (!recordings)
        return RV_EXIT_ERROR;
    guint count = g_strv_length(recordings);
    if (last)
        number = count;
    if (number == 0 || number > count) {
        g_set_error(error, RV_ERROR, RV_ERROR_NOT_FOUND,
                    "\"%s\" has %u %s%s, so there is no \"%s\" to forget. Nothing was removed.",
                    name, count, what, count == 1 ? "" : "s", which);
        return RV_EXIT_ERROR;
    }
    if (!rv_store_remove_recording(store, recordings[number - 1], error))
        return RV_EXIT_ERROR;
    report(name, what, (guint)number, count - 1, json);
    return RV_EXIT_OK;
}
