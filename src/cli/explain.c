#include "cli/cli.h"

#include "record/session.h"

#include <stdio.h>

static const char description[] =
    "Makes a known error of the message that stopped a row, from the row's screenshot.\n"
    "From the next \"rpav build\" on, a row that meets it stops at once, and leaves it by\n"
    "Escape or by the button that you name.\n\n"
    "Example: rpav explain invoices tonight.jsonl.screenshots/row-3.png --click OK";

/* With no button to go by, only its words tell the message from the rest. */
static gboolean shows_a_refusal(RvScreenState *state, GError **error)
{
    const char *title = rv_state_get_title(state);
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++) {
        const char *label = rv_label_of(state, mark);
        if (rv_text_means(label, RV_MEANS_REFUSAL) && !(title && rv_label_is_within(label, title)))
            return TRUE;
    }
    g_set_error_literal(error, RV_ERROR, RV_ERROR_NOT_FOUND,
                        "No text of the screenshot tells of an error. Name the message's button "
                        "with --click.");
    return FALSE;
}

static gboolean aim_at(const char *caption, RvFrame *frame, RvEvent *event, GError **error)
{
    g_autoptr(RvReader) reader = rv_library_open_reader(error);
    if (!reader)
        return FALSE;
    g_autoptr(RvScreenState) state = rv_state_new(reader, frame);
    if (!caption)
        return shows_a_refusal(state, error);
    g_autofree char *text = g_utf8_make_valid(caption, -1);
    g_autoptr(GArray) sightings = rv_label_find(state, text);
    if (sightings->len != 1) {
        g_set_error(error, RV_ERROR, RV_ERROR_NOT_FOUND,
                    "The screenshot shows \"%s\" %u times, and must show it once. With the message "
                    "on the screen, \"rpav record NAME --error\" can learn any way back.",
                    text, sightings->len);
        return FALSE;
    }
    RvFramePoint point = rv_box_centre(g_array_index(sightings, RvLabelSighting, 0).box);
    *event =
        (RvEvent){ RV_EVENT_PRESS, .at = rv_frame_point_to_desktop(point, rv_frame_origin(frame)) };
    return TRUE;
}

RvExit rv_command_explain(int argc, char **argv, GError **error)
{
    g_autofree char *caption = NULL;
    gboolean is_system = FALSE;
    const GOptionEntry options[] = {
        { "click", 0, 0, G_OPTION_ARG_STRING, &caption, "The button that closes the message",
          "CAPTION" },
        { "system-error", 0, 0, G_OPTION_ARG_NONE, &is_system,
          "The application is out of order, rather than refusing the row" },
        { NULL },
    };
    if (!rv_cli_parse(argc, argv, "NAME SCREENSHOT", description, options, error))
        return RV_EXIT_USAGE;
    const char *name = argv[1];
    g_autoptr(RvStore) store = rv_store_open_default(error);
    g_autoptr(RvWorkflow) workflow = store ? rv_library_load(store, name, NULL, error) : NULL;
    g_autoptr(RvFrame) frame = workflow ? rv_cli_read_image(argv[2], error) : NULL;
    RvEvent event = { RV_EVENT_CHORD, .text = "Escape" };
    RvRecordingKind kind = is_system ? RV_SHOWS_SYSTEM_ERROR : RV_SHOWS_BUSINESS_ERROR;
    if (!frame || !aim_at(caption, frame, &event, error) ||
        !rv_raw_session_add_still(store, name, kind, frame, &event, error))
        return RV_EXIT_ERROR;
    printf("Kept as an error of \"%s\", from its next build on.\n", name);
    return RV_EXIT_OK;
}
