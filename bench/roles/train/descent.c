/* descent.c: moves the weights down their slopes.
 *
 * A layer's momentum is made orthogonal before it is applied (the method called Muon), which needs
 * few steps and no normalising layers. Biases and the last layer follow Adam. */
#include "train.h"
#include "vision/elements/product.h"

#include <math.h>

static const float INERTIA = 0.92F, SPREAD_INERTIA = 0.99F;
static const float ADAM_SHARE = 0.25F; /* of the rate */
static const float DECAY = 0.02F;

Descent descent_new(GRand *random)
{
    Descent descent = { rv_weights_new(), rv_weights_new(), rv_weights_new() };
    for (int i = 0; i < RV_LAYERS; i++) {
        const RvLayer *layer = &RV_NETWORK[i];
        /* Each layer starts by passing on about as much as it is given. */
        gboolean adds = layer->kind >= RV_LAYER_DOUBLE || layer->kind == RV_LAYER_REFINE;
        double range = sqrt((adds ? 1.5 : 5.0) / rv_layer_depth(layer));
        for (int k = 0; k < rv_layer_depth(layer) * layer->out; k++)
            descent.weights.layers[i][k] = (float)g_rand_double_range(random, -range, range);
    }
    return descent;
}

/* Newton and Schulz's iteration, with the coefficients that bring small singular values up fastest.
 */
static void orthogonalise(float *matrix, int rows, int width)
{
    enum { ROUNDS = 5 };
    const float linear = 3.4445F, cubic = -4.775F, quintic = 2.0315F;
    double squares = 1e-12;
    for (int k = 0; k < rows * width; k++)
        squares += matrix[k] * matrix[k];
    float shrink = (float)(1 / sqrt(squares));
    for (int k = 0; k < rows * width; k++)
        matrix[k] *= shrink;
    for (int round = 0; round < ROUNDS; round++) {
        g_autofree float *gram = g_new0(float, width *width);
        g_autofree float *factor = g_new0(float, width *width);
        g_autofree float *before = g_memdup2(matrix, sizeof(float) * rows * width);
        rv_product_add(gram, (RvOperand){ before, 1, width }, before, width, rows, width);
        rv_product_add(factor, (RvOperand){ gram, width, 1 }, gram, width, width, width);
        for (int k = 0; k < width * width; k++)
            factor[k] = quintic * factor[k] + cubic * gram[k] + (k % (width + 1) ? 0 : linear - 1);
        rv_product_add(matrix, (RvOperand){ before, width, 1 }, factor, rows, width, width);
    }
}

static void step_layer(Descent *descent, int index, const float *slopes, float rate)
{
    const RvLayer *layer = &RV_NETWORK[index];
    float *weights = descent->weights.layers[index];
    float *momentum = descent->momentum.layers[index];
    float *spread = descent->spread.layers[index];
    int count = rv_layer_size(layer);
    int shaped = layer->kind == RV_LAYER_LAST ? 0 : count - layer->out;
    g_autofree float *move = g_new0(float, count);
    for (int k = 0; k < count; k++) {
        momentum[k] = INERTIA * momentum[k] + (1 - INERTIA) * slopes[k];
        move[k] = INERTIA * momentum[k] + (1 - INERTIA) * slopes[k];
    }
    if (shaped)
        orthogonalise(move, rv_layer_depth(layer), layer->out);
    for (int k = 0; k < shaped; k++)
        weights[k] -= rate * (move[k] + DECAY * weights[k]);
    for (int k = shaped; k < count; k++) {
        spread[k] = SPREAD_INERTIA * spread[k] + (1 - SPREAD_INERTIA) * slopes[k] * slopes[k];
        weights[k] -= ADAM_SHARE * rate * momentum[k] / (sqrtf(spread[k]) + 1e-4F);
    }
}

void descent_step(Descent *descent, RvWeights *slopes, int count, float rate)
{
#pragma omp parallel for schedule(dynamic)
    for (int i = 0; i < RV_LAYERS; i++) {
        for (int n = 1; n < count; n++)
            for (int k = 0; k < rv_layer_size(&RV_NETWORK[i]); k++)
                slopes->layers[i][k] += slopes[n].layers[i][k];
        step_layer(descent, i, slopes->layers[i], rate);
    }
}

GBytes *weights_pack(const RvWeights *weights)
{
    GByteArray *packed = g_byte_array_new();
    for (int i = 0; i < RV_LAYERS; i++) {
        int depth = rv_layer_depth(&RV_NETWORK[i]);
        int out = RV_NETWORK[i].out;
        for (const float *column = weights->layers[i]; column < weights->layers[i] + out;
             column++) {
            float scale_and_bias[] = { G_MINFLOAT, column[depth * out] };
            for (int row = 0; row < depth; row++)
                scale_and_bias[0] = MAX(scale_and_bias[0], fabsf(column[row * out]) / G_MAXINT8);
            g_byte_array_append(packed, (guint8 *)scale_and_bias, sizeof scale_and_bias);
            for (int row = 0; row < depth; row++) {
                gint8 byte = (gint8)lroundf(column[row * out] / scale_and_bias[0]);
                g_byte_array_append(packed, (guint8 *)&byte, 1);
            }
        }
    }
    return g_byte_array_free_to_bytes(packed);
}
