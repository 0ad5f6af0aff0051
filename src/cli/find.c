#include "cli/cli.h"
#include "locate/locate.h"

#include <stdio.h>

static const char description[] =
    "Learns the control in a box of one screenshot, and finds it on another as a run would.\n"
    "Prints the point to click. Exits with 3 if the control is absent, or if several places fit.";

static gboolean parse_box(const char *text, RvBox *box)
{
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    gint64 numbers[4] = { 0 };
    gboolean valid = g_strv_length(parts) == G_N_ELEMENTS(numbers);
    for (gsize i = 0; valid && i < G_N_ELEMENTS(numbers); i++)
        valid = g_ascii_string_to_signed(g_strstrip(parts[i]), 10, G_MININT, G_MAXINT, &numbers[i],
                                         NULL);
    *box = (RvBox){ (int)numbers[0], (int)numbers[1], (int)numbers[2], (int)numbers[3] };
    return valid && !rv_box_is_empty(*box);
}

static gboolean check_box(RvBox box, const RvFrame *reference, GError **error)
{
    int width = rv_frame_width(reference);
    int height = rv_frame_height(reference);
    if (box.x >= 0 && box.y >= 0 && box.width <= width - box.x && box.height <= height - box.y)
        return TRUE;
    g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                "The box is outside the picture given to --like, which is %d by %d pixels. Count "
                "X and Y from its top left corner.",
                width, height);
    return FALSE;
}

static void print_place(const RvPlace *place, RvTier tier, int ms, gboolean json)
{
    if (!json) {
        printf("%d,%d%s\n", place->point.x, place->point.y, place->disabled ? " (disabled)" : "");
        return;
    }
    g_autoptr(json_t) answer =
        json_pack("{si si ss si sb}", "x", place->point.x, "y", place->point.y, "tier",
                  rv_tier_name(tier), "ms", ms, "disabled", place->disabled);
    rv_cli_print_json(answer);
}

static RvExit find(RvFrame *image, RvFrame *reference, RvBox box, RvModels *models, gboolean json,
                   GError **error)
{
    g_autoptr(RvReader) reader = rv_library_open_reader(error);
    if (!reader)
        return RV_EXIT_ERROR;
    g_autoptr(RvScreenState) taught = rv_state_new(reader, reference);
    g_autoptr(RvTarget) target = rv_target_teach_box(taught, box);
    if (!target) {
        fputs("rpav: The box is blank, and no label tells where it is. Draw it around a control.\n",
              stderr);
        return RV_EXIT_SOME_FAILED;
    }

    gint64 start = g_get_monotonic_time();
    g_autoptr(RvScreenState) state = rv_state_new(reader, image);
    g_autoptr(GError) refusal = NULL;
    RvPlace place;
    /* Never the fast tier, which serves only places that a run has verified. */
    RvTier tier = rv_locate(target, state, NULL, &place, &refusal) ? RV_TIER_SMART : RV_TIER_THINK;
    if (refusal) {
        RvThought thought;
        g_autoptr(GError) miss = NULL;
        if (!models || refusal->code != RV_ERROR_NOT_FOUND || !rv_target_can_be_thought(target) ||
            !rv_think(models, target, state, NULL, &thought, &miss)) {
            fprintf(stderr, "rpav: %s%s%s\n", refusal->message, miss ? " " : "",
                    miss ? miss->message : "");
            return RV_EXIT_SOME_FAILED;
        }
        place = thought.place;
    }
    print_place(&place, tier, (int)((g_get_monotonic_time() - start) / G_TIME_SPAN_MILLISECOND),
                json);
    return RV_EXIT_OK;
}

RvExit rv_command_find(int argc, char **argv, GError **error)
{
    g_autofree char *like = NULL;
    g_autofree char *box_text = NULL;
    gboolean json = FALSE;
    gboolean thinks = FALSE;
    const GOptionEntry options[] = {
        { "like", 0, 0, G_OPTION_ARG_FILENAME, &like, "The screenshot to learn from", "REF" },
        { "box", 0, 0, G_OPTION_ARG_STRING, &box_text, "The control on REF, in pixels", "X,Y,W,H" },
        { "think", 0, 0, G_OPTION_ARG_NONE, &thinks, "If it is absent, ask a vision model" },
        { "json", 0, 0, G_OPTION_ARG_NONE, &json, "Print x, y, tier, ms and disabled as JSON" },
        { NULL },
    };
    if (!rv_cli_parse(argc, argv, "IMAGE", description, options, error))
        return RV_EXIT_USAGE;
    RvBox box;
    if (!like || !box_text || !parse_box(box_text, &box))
        return rv_cli_refuse_usage(
            error, "\"rpav find\" needs --like REF and --box X,Y,W,H: four whole numbers, "
                   "with W and H above 0. See \"rpav find --help\".");
    g_autoptr(RvFrame) reference = rv_cli_read_image(like, error);
    if (!reference || !check_box(box, reference, error))
        return RV_EXIT_ERROR;
    g_autoptr(RvFrame) image = rv_cli_read_image(argv[1], error);
    g_autoptr(RvStore) store = image && thinks ? rv_store_open_default(error) : NULL;
    g_autoptr(RvModels) models =
        store ? rv_models_open(store, rv_system_clock(), TRUE, error) : NULL;
    return image && (models || !thinks) ? find(image, reference, box, models, json, error)
                                        : RV_EXIT_ERROR;
}
