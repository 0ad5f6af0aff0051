/* owl.c: OWLv2, which gives boxes for phrases. */
#include "models/local/adapters.h"
#include "models/local/shelf.h"
#include "models/local/square.h"

#include <math.h>
#include <string.h>

enum {
    SIDE = 960,
    TOKENS = 16,          /* of a phrase, with its start and its end */
    LONGEST_PHRASE = 200, /* bytes: the tokenizer is slow on long words */
    MOST_PHRASES = 32,
    MOST_DETECTIONS = 100,
    BOX_VALUES = 4,
};

/* Both are Transformers' defaults. */
static const double LEAST_SCORE = 0.1;
static const double MOST_OVERLAP = 0.3;

/* Empty if its centre is in the padding, where there is nothing to see. */
static RvBox to_pixels(const float *box, RvBox picture)
{
    double side = MAX(picture.width, picture.height);
    if (box[0] * side >= picture.width || box[1] * side >= picture.height)
        return (RvBox){ 0 };
    int edges[BOX_VALUES];
    for (int i = 0; i < BOX_VALUES; i++) {
        double edge = box[i % 2] + box[2 + i % 2] * (i < 2 ? -0.5 : 0.5);
        edges[i] = (int)lround(CLAMP(edge, 0, 1) * side);
    }
    return rv_box_intersect((RvBox){ edges[0], edges[1], edges[2] - edges[0], edges[3] - edges[1] },
                            picture);
}

static int by_score(gconstpointer a, gconstpointer b)
{
    double one = ((const RvDetection *)a)->score;
    double other = ((const RvDetection *)b)->score;
    return (one < other) - (one > other);
}

double rv_detection_overlap(const RvDetection *detection, RvBox box)
{
    RvBox both = rv_box_intersect(detection->box, box);
    double shared = (double)both.width * both.height;
    return shared / ((double)detection->box.width * detection->box.height +
                     (double)box.width * box.height - shared);
}

GArray *rv_owl_decode(const float *logits, const float *boxes, gsize count, guint phrases,
                      RvBox picture)
{
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(RvDetection));
    for (; count > 0; count--, logits += phrases, boxes += BOX_VALUES) {
        guint best = 0;
        for (guint phrase = 1; phrase < phrases; phrase++)
            best = logits[phrase] > logits[best] ? phrase : best;
        RvDetection detection = { to_pixels(boxes, picture), best,
                                  1 / (1 + exp(-(double)logits[best])) };
        if (detection.score > LEAST_SCORE && !rv_box_is_empty(detection.box))
            g_array_append_val(all, detection);
    }
    g_array_sort(all, by_score);
    GArray *kept = g_array_new(FALSE, FALSE, sizeof(RvDetection));
    for (guint i = 0; i < all->len && kept->len < MOST_DETECTIONS; i++) {
        const RvDetection *next = &g_array_index(all, RvDetection, i);
        gboolean is_new = TRUE;
        for (guint n = 0; is_new && n < kept->len; n++)
            is_new =
                rv_detection_overlap(next, g_array_index(kept, RvDetection, n).box) <= MOST_OVERLAP;
        if (is_new)
            g_array_append_vals(kept, next, 1);
    }
    return kept;
}

static gboolean encode(const RvLocal *owl, const char *phrase, gint64 *ids, gint64 *mask)
{
    g_autoptr(GArray) tokens = strlen(phrase) <= LONGEST_PHRASE && g_utf8_validate(phrase, -1, NULL)
                                   ? rv_tokenizer_encode(owl->lexicon, phrase)
                                   : NULL;
    gboolean fits = tokens && tokens->len > 2 && tokens->len <= TOKENS;
    for (guint i = 0; fits && i < tokens->len; i++) {
        ids[i] = g_array_index(tokens, gint64, i);
        mask[i] = 1;
    }
    return fits;
}

GArray *rv_owl_propose(RvLocal *owl, const RvFrame *picture, const char *const *phrases,
                       GError **error)
{
    gint64 ids[MOST_PHRASES][TOKENS] = { 0 };
    gint64 mask[MOST_PHRASES][TOKENS] = { 0 };
    guint count = 0;
    while (phrases[count] && count < MOST_PHRASES &&
           encode(owl, phrases[count], ids[count], mask[count]))
        count++;
    if (count == 0 || phrases[count]) {
        g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                    "Give 1 to %d phrases, each of a few English words, such as \"printer icon\".",
                    MOST_PHRASES);
        return NULL;
    }
    g_autofree float *pixels = rv_square_new(picture, SIDE, RV_BLURRED_BILINEAR);
    const RvTensor inputs[] = { { { 1, 3, SIDE, SIDE }, pixels },
                                { { count, TOKENS }, ids, TRUE },
                                { { count, TOKENS }, mask, TRUE } };
    g_auto(RvTensor) logits = { { 1, -1, count } };
    g_auto(RvTensor) boxes = { { 1, -1, BOX_VALUES } };
    if (rv_session_run(owl->session, inputs, (RvTensor *[]){ &logits, &boxes }, error))
        return rv_owl_decode(logits.values, boxes.values, MIN(logits.shape[1], boxes.shape[1]),
                             count, rv_frame_bounds(picture));
    rv_local_blame(owl->spec, error);
    return NULL;
}

/* It is not tried: one look takes seconds. */
static gboolean prepare(RvLocal *owl, GBytes *second, GError **error)
{
    owl->lexicon = rv_tokenizer_new(second);
    if (!owl->lexicon)
        g_set_error_literal(error, RV_ERROR, RV_ERROR_STORE, "its tokenizer.json is not CLIP's");
    return owl->lexicon != NULL;
}

const RvLocalSpec rv_owl_spec = {
    .name = "owlv2",
    .title = "OWLv2",
    .purpose = "Proposes elements from words, such as \"printer icon\"",
    .licence = "Apache-2.0",
    .repository = "Xenova/owlv2-base-patch16-ensemble",
    .megabytes = 617,
    .files = { "onnx/model.onnx", "tokenizer.json" },
    .inputs = { "pixel_values", "input_ids", "attention_mask" },
    .outputs = { "logits", "pred_boxes" },
    .prepare = prepare,
};
