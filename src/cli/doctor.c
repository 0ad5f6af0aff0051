#include "cli/cli.h"
#include "models/local/local.h"

#include <stdio.h>

/* Each gives what it found, or NULL with an error that says what to fix. */

static char *check_display(const char *screen_spec, GError **error)
{
    /* A server works on far screens, or on none. */
    if (!screen_spec && !rv_cli_has_desktop())
        return g_strdup("Not checked, as DISPLAY is not set. If the robot is to work from here, "
                        "name its screen with --screen.");
    g_autoptr(RvScreen) screen = rv_screen_open(screen_spec, error);
    g_autoptr(RvFrame) frame = NULL;
    if (!screen || rv_screen_grab(screen, &frame, error) != RV_GRAB_NEW)
        return NULL;
    return g_strdup_printf("%d x %d pixels can be seen.", rv_frame_width(frame),
                           rv_frame_height(frame));
}

static char *check_ocr(const char *screen_spec G_GNUC_UNUSED, GError **error)
{
    g_autoptr(RvReader) reader = rv_library_open_reader(error);
    return reader ? g_strdup("French and English are loaded.") : NULL;
}

static char *check_folder(const char *screen_spec G_GNUC_UNUSED, GError **error)
{
    g_autoptr(RvStore) store = rv_store_open_default(error);
    if (!store || !rv_store_check(store, error) || !rv_store_check_server(store, error))
        return NULL;
    const char *shared = rv_store_get_shared_name(store);
    if (shared)
        return g_strdup_printf("The PostgreSQL database %s is whole, and can be written.", shared);
    g_autofree char *folder = rv_store_default_folder();
    g_autofree char *name = g_filename_display_name(folder);
    return g_strdup_printf("%s is whole, and can be written.", name);
}

static const struct {
    const char *name;
    char *(*check)(const char *screen_spec, GError **error);
} checks[] = { { "display", check_display },
               { "OCR data", check_ocr },
               { "data folder", check_folder } };

static void add_result(json_t *results, const char *name, gboolean is_ok, const char *message)
{
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    json_array_append_new(results,
                          json_pack("{ss sb ss}", "name", name, "ok", is_ok, "message", valid));
}

static void check_models(json_t *results)
{
    g_autoptr(json_t) models = rv_local_list(TRUE);
    for (size_t i = 0; i < json_array_size(models); i++) {
        const json_t *model = json_array_get(models, i);
        const char *trouble = rv_json_text(model, "trouble");
        g_autofree char *name = g_strconcat("model ", rv_json_text(model, "name"), NULL);
        if (trouble || g_str_equal(rv_json_text(model, "state"), "installed"))
            add_result(results, name, !trouble, trouble ? trouble : "It is whole, and loads.");
    }
}

RvExit rv_command_doctor(int argc, char **argv, GError **error)
{
    g_autofree char *screen_spec = NULL;
    gboolean json = FALSE;
    const GOptionEntry options[] = {
        { "screen", 0, 0, G_OPTION_ARG_STRING, &screen_spec,
          "The screen to check (default: x11, on a desktop)", "SPEC" },
        { "json", 0, 0, G_OPTION_ARG_NONE, &json, "Print a JSON object" },
        { NULL },
    };
    if (!rv_cli_parse(argc, argv, "",
                      "Checks the display, the OCR data, the data folder and the local models that "
                      "are installed, and says what to fix.",
                      options, error))
        return RV_EXIT_USAGE;

    json_t *results = json_array();
    for (gsize i = 0; i < G_N_ELEMENTS(checks); i++) {
        g_autoptr(GError) fault = NULL;
        g_autofree char *found = checks[i].check(screen_spec, &fault);
        add_result(results, checks[i].name, found != NULL, found ? found : fault->message);
    }
    check_models(results);
    gboolean all_well = TRUE;
    for (size_t i = 0; i < json_array_size(results); i++) {
        const json_t *result = json_array_get(results, i);
        gboolean is_ok = json_is_true(json_object_get(result, "ok"));
        all_well &= is_ok;
        if (!json)
            printf("%-4s %s: %s\n", is_ok ? "ok" : "FIX", rv_json_text(result, "name"),
                   rv_json_text(result, "message"));
    }
    g_autoptr(json_t) report = json_pack("{sb so}", "ok", all_well, "checks", results);
    if (json)
        rv_cli_print_json(report);
    return all_well ? RV_EXIT_OK : RV_EXIT_ERROR;
}
