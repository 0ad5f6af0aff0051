#include "vision/glyph_network.h"

#include "vision/sums.h"

#include <math.h>

enum { INPUTS = sizeof(RvGlyphGrid), FIRST_HIDDEN = 128, SECOND_HIDDEN = 64, LAYERS = 3 };

/* `weights` has, layer after layer, a row for each input and one of biases. `steps` has the worth
 * of 1 in each layer. */
#include "vision/glyph_weights.inc"

G_STATIC_ASSERT(sizeof weights == (INPUTS + 1) * FIRST_HIDDEN + (FIRST_HIDDEN + 1) * SECOND_HIDDEN +
                                      (SECOND_HIDDEN + 1) * RV_GLYPH_CLASSES);

static RvGlyphChances chances_of(const float *scores)
{
    float best = scores[0];
    for (int i = 0; i < RV_GLYPH_CLASSES; i++)
        best = MAX(best, scores[i]);
    RvGlyphChances chances;
    double sum = 0;
    for (int i = 0; i < RV_GLYPH_CLASSES; i++) {
        chances.of[i] = expf(scores[i] - best);
        sum += chances.of[i];
    }
    for (int i = 0; i < RV_GLYPH_CLASSES; i++)
        chances.of[i] /= sum;
    return chances;
}

RvGlyphChances rv_glyph_network_guess(const RvGlyphGrid *grid)
{
    static const int widths[LAYERS + 1] = { INPUTS, FIRST_HIDDEN, SECOND_HIDDEN, RV_GLYPH_CLASSES };
    float values[LAYERS + 1][INPUTS + 1] = { 0 };
    for (int i = 0; i < INPUTS; i++)
        values[0][i] = (float)((const guint8 *)grid)[i] / G_MAXUINT8;
    const gint8 *row = weights;
    for (int layer = 0; layer < LAYERS; layer++) {
        values[layer][widths[layer]] = 1; /* for the biases */
        for (int input = 0; input <= widths[layer]; input++, row += widths[layer + 1]) {
            float value = values[layer][input] * steps[layer];
            if (value > 0) /* a unit under 0 says nothing */
                rv_sums_add_bytes(values[layer + 1], row, value, widths[layer + 1]);
        }
    }
    return chances_of(values[LAYERS]);
}
