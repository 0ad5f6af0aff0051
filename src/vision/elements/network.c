#include "vision/elements/network.h"

#include "vision/elements/product.h"
#include "weights.h"

const RvLayer RV_NETWORK[RV_LAYERS] = {
    { RV_LAYER_PLAIN, 32, 48 }, /* cells of 4 pixels */
    { RV_LAYER_HALVE, 48, 64 }, /* 8 */
    { RV_LAYER_REFINE, 64, 64 },    { RV_LAYER_REFINE, 64, 64 },
    { RV_LAYER_HALVE, 64, 144 }, /* 16 */
    { RV_LAYER_REFINE, 144, 144 },  { RV_LAYER_REFINE, 144, 144 },
    { RV_LAYER_HALVE, 144, 144 }, /* 32 */
    { RV_LAYER_REFINE, 144, 144 },  { RV_LAYER_REFINE, 144, 144 },
    { RV_LAYER_HALVE, 144, 144 }, /* 64 */
    { RV_LAYER_REFINE, 144, 144 },  { RV_LAYER_REFINE, 144, 144 },
    { RV_LAYER_REFINE, 144, 144 },  { RV_LAYER_DOUBLE, 144, 144, 9 }, /* 32 */
    { RV_LAYER_REFINE, 144, 144 },  { RV_LAYER_DOUBLE, 144, 144, 6 }, /* 16 */
    { RV_LAYER_REFINE, 144, 144 },  { RV_LAYER_PLAIN, 144, 64 },
    { RV_LAYER_DOUBLE, 64, 48, 3 }, /* 8 */
    { RV_LAYER_REFINE, 48, 48 },    { RV_LAYER_REFINE, 48, 48 },
    { RV_LAYER_DOUBLE, 48, 48, 0 }, /* 4 */
    { RV_LAYER_LAST, 48, 32 },
};

RvWeights rv_weights_new(void)
{
    RvWeights weights;
    for (int i = 0; i < RV_LAYERS; i++)
        weights.layers[i] = rv_floats_new(rv_layer_size(&RV_NETWORK[i]));
    return weights;
}

void rv_weights_clear(RvWeights *weights)
{
    for (int i = 0; i < RV_LAYERS; i++)
        g_clear_pointer(&weights->layers[i], g_aligned_free);
}

RvWeights rv_weights_unpack(GBytes *packed)
{
    G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);
    RvWeights weights = rv_weights_new();
    gsize read = 0;
    for (int i = 0; i < RV_LAYERS; i++) {
        int depth = rv_layer_depth(&RV_NETWORK[i]);
        int out = RV_NETWORK[i].out;
        for (int column = 0; column < out; column++) {
            float scale_and_bias[2];
            gsize size = sizeof scale_and_bias + depth;
            const gint8 *bytes = g_bytes_get_region(packed, 1, read, size);
            g_assert(bytes);
            read += size;
            memcpy(scale_and_bias, bytes, sizeof scale_and_bias);
            bytes += sizeof scale_and_bias;
            for (int row = 0; row < depth; row++)
                weights.layers[i][row * out + column] = scale_and_bias[0] * (float)bytes[row];
            weights.layers[i][depth * out + column] = scale_and_bias[1];
        }
    }
    return weights;
}

static RvGrid copied(const RvGrid *grid)
{
    RvGrid copy = rv_grid_new(grid->width, grid->height, grid->channels);
    gsize count = (gsize)(grid->width + 2) * (grid->height + 2) * grid->channels;
    memcpy(copy.values, grid->values, count * sizeof(float));
    return copy;
}

/* Takes over the answers that it uses, but for one that is halved: a later layer joins that. */
static RvGrid gather(int index, RvGrid *answers)
{
    const RvLayer *layer = &RV_NETWORK[index];
    RvGrid *last = &answers[index - 1];
    RvGrid given = *last;
    if (layer->kind == RV_LAYER_HALVE) {
        given = rv_grid_new((last->width + 1) / 2, (last->height + 1) / 2, last->channels);
        rv_grid_halve(&given, last);
        return given;
    }
    if (layer->kind == RV_LAYER_DOUBLE) {
        given = answers[layer->joins];
        rv_grid_double(&given, last, &given);
        rv_grid_clear(last);
    }
    last->values = NULL;
    return given;
}

static RvGrid answer_of(int index, const RvWeights *weights, const RvGrid *given)
{
    const RvLayer *layer = &RV_NETWORK[index];
    RvGrid answer = layer->kind == RV_LAYER_REFINE
                        ? copied(given)
                        : rv_grid_new(given->width, given->height, layer->out);
    rv_grid_convolve(&answer, given, weights->layers[index], rv_layer_reach(layer));
    const float *biases = weights->layers[index] + rv_layer_depth(layer) * layer->out;
    float least = layer->kind == RV_LAYER_LAST ? -G_MAXFLOAT : 0;
    for (int y = 0; y < answer.height; y++) {
        for (int x = 0; x < answer.width; x++) {
            float *cell = rv_grid_at(&answer, x, y);
            for (int c = 0; c < answer.channels; c++)
                cell[c] = MAX(least, cell[c] + biases[c]);
        }
    }
    return answer;
}

RvGrid rv_network_look(const RvFrame *frame)
{
    g_autoptr(GBytes) packed = g_resource_lookup_data(rv_get_resource(), "/weights.bin", 0, NULL);
    g_auto(RvWeights) weights = rv_weights_unpack(packed);
    RvGrid answers[RV_LAYERS] = { 0 };
    for (int i = 0; i < RV_LAYERS; i++) {
        g_auto(RvGrid) given = i == 0 ? rv_grid_from_frame(frame) : gather(i, answers);
        answers[i] = answer_of(i, &weights, &given);
    }
    return answers[RV_LAYERS - 1];
}
