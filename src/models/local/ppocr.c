/* ppocr.c: the half of PP-OCR that reads one line. */
#include "models/local/adapters.h"
#include "models/local/shelf.h"

#include <yaml.h>

enum { LEAST_WIDTH = 320 /* it was trained on lines padded to this */, COLOURS = 3 };

json_t *rv_ppocr_read_alphabet(GBytes *file)
{
    g_autoptr(json_t) alphabet = json_pack("[i]", 0);
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    gboolean is_in_list = FALSE;
    gboolean has_ended = FALSE;
    for (yaml_event_t event; !has_ended && yaml_parser_parse(&parser, &event);
         yaml_event_delete(&event)) {
        const char *text = event.type == YAML_SCALAR_EVENT ? (char *)event.data.scalar.value : NULL;
        if (text && is_in_list)
            json_array_append_new(alphabet, json_integer(g_utf8_get_char(text)));
        has_ended = event.type == YAML_STREAM_END_EVENT ||
                    (is_in_list && event.type == YAML_SEQUENCE_END_EVENT);
        is_in_list |= g_strcmp0(text, "character_dict") == 0;
    }
    yaml_parser_delete(&parser);
    json_array_append_new(alphabet, json_integer(' '));
    return has_ended && is_in_list ? g_steal_pointer(&alphabet) : NULL;
}

/* A character is a run of steps whose likeliest class is the same; a blank parts two twins. */
GArray *rv_ppocr_decode(const float *chances, gsize steps, const json_t *alphabet)
{
    GArray *letters = g_array_new(FALSE, FALSE, sizeof(RvLetter));
    gsize classes = json_array_size(alphabet);
    for (gsize former = 0; steps > 0; steps--, chances += classes) {
        gsize best = 0;
        for (gsize each = 1; each < classes; each++)
            best = chances[each] > chances[best] ? each : best;
        RvLetter letter = { json_integer_value(json_array_get(alphabet, best)), chances[best] };
        if (best != 0 && best != former)
            g_array_append_val(letters, letter);
        former = best;
    }
    return letters;
}

static GArray *read_line(RvLocal *ppocr, const guint8 *grey, int width, GError **error)
{
    int padded = MAX(width, LEAST_WIDTH);
    g_autofree float *pixels = g_new0(float, (gsize)COLOURS *RV_PPOCR_HEIGHT *padded);
    for (int row = 0; row < COLOURS * RV_PPOCR_HEIGHT; row++)
        for (int x = 0; x < width; x++)
            pixels[row * padded + x] =
                2.0F * (float)grey[row % RV_PPOCR_HEIGHT * width + x] / G_MAXUINT8 - 1;
    RvTensor line = { { 1, COLOURS, RV_PPOCR_HEIGHT, padded }, pixels };
    g_auto(RvTensor) chances = { { 1, -1, (gint64)json_array_size(ppocr->lexicon) } };
    return rv_session_run(ppocr->session, &line, (RvTensor *[]){ &chances }, error)
               ? rv_ppocr_decode(chances.values, chances.shape[1], ppocr->lexicon)
               : NULL;
}

GArray *rv_ppocr_read(RvLocal *ppocr, const guint8 *grey, int width, GError **error)
{
    GArray *letters = read_line(ppocr, grey, width, error);
    if (!letters)
        rv_local_blame(ppocr->spec, error);
    return letters;
}

static gboolean prepare(RvLocal *ppocr, GBytes *second, GError **error)
{
    ppocr->lexicon = rv_ppocr_read_alphabet(second);
    if (!ppocr->lexicon)
        g_set_error_literal(error, RV_ERROR, RV_ERROR_STORE,
                            "its inference.yml lists no characters");
    g_autoptr(GArray) nothing = ppocr->lexicon ? read_line(ppocr, NULL, 0, error) : NULL;
    return nothing != NULL;
}

const RvLocalSpec rv_ppocr_spec = {
    .name = "ppocr",
    .title = "PP-OCRv6",
    .purpose = "Reads identifiers a second time, and refuses look-alikes",
    .licence = "Apache-2.0",
    .repository = "PaddlePaddle/PP-OCRv6_small_rec_onnx",
    .megabytes = 21,
    .files = { "inference.onnx", "inference.yml" },
    .inputs = { "x" },
    .outputs = { "fetch_name_0" },
    .prepare = prepare,
};
