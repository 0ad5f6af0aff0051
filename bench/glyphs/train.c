/* train.c: fits the network of src/vision/glyph_network.c to what samples.c wrote, and prints its
 * weights. See docs/identifiers.md. */
#include "vision/glyph_network.h"

#include <math.h>
#include <stdio.h>

enum { LAYERS = 3, WIDEST = sizeof(RvGlyphGrid), EPOCHS = 16, BATCH = 256, NUMBERS_A_LINE = 50 };
enum { CHECKED = 30000 }; /* the first samples are not learned, and tell how well the others were */
static const float PEAK_RATE = 0.002F, DECAY = 0.03F;
/* As in glyph_network.c, which does not compile if they differ. */
static const int widths[LAYERS + 1] = { WIDEST, 128, 64, RV_GLYPH_CLASSES };

typedef struct {
    guint8 class, grid[WIDEST];
} Sample;

/* Each has a row for each input, then one of biases. */
typedef struct {
    float *weights, *slopes, *means, *squares;
    int count;
} Layer;

typedef float Values[LAYERS + 1][WIDEST + 1];

static void add_scaled(float *restrict sums, const float *restrict row, float scale, int count)
{
    for (int i = 0; i < count; i++)
        sums[i] += scale * row[i];
}

/* Returns the likeliest class. A unit under 0 says nothing. */
static int guess(const Layer *layers, const Sample *sample, Values values)
{
    for (int i = 0; i < WIDEST; i++)
        values[0][i] = (float)sample->grid[i] / G_MAXUINT8;
    for (int layer = 0; layer < LAYERS; layer++) {
        int outputs = widths[layer + 1];
        values[layer][widths[layer]] = 1;
        memset(values[layer + 1], 0, outputs * sizeof(float));
        for (int i = 0; i <= widths[layer]; i++)
            if (values[layer][i] > 0)
                add_scaled(values[layer + 1], layers[layer].weights + i * outputs, values[layer][i],
                           outputs);
    }
    int best = 0;
    for (int i = 1; i < RV_GLYPH_CLASSES; i++)
        best = values[LAYERS][i] > values[LAYERS][best] ? i : best;
    return best;
}

static void add_slopes(const Layer *layers, const Sample *sample)
{
    enum { NEGLIGIBLE = -30 }; /* a logit */
    Values values;
    Values faults;
    int best = guess(layers, sample, values);
    float total = 0;
    for (int i = 0; i < RV_GLYPH_CLASSES; i++)
        total += faults[LAYERS][i] =
            expf(fmaxf(values[LAYERS][i] - values[LAYERS][best], NEGLIGIBLE));
    for (int i = 0; i < RV_GLYPH_CLASSES; i++)
        faults[LAYERS][i] = faults[LAYERS][i] / total - (float)(i == sample->class);
    for (int layer = LAYERS - 1; layer >= 0; layer--) {
        int outputs = widths[layer + 1];
        for (int i = 0; i <= widths[layer]; i++) {
            float fault = 0;
            if (values[layer][i] > 0) {
                add_scaled(layers[layer].slopes + i * outputs, faults[layer + 1], values[layer][i],
                           outputs);
                for (int o = 0; layer > 0 && o < outputs; o++)
                    fault += layers[layer].weights[i * outputs + o] * faults[layer + 1][o];
            }
            faults[layer][i] = fault;
        }
    }
}

/* AdamW. */
static void descend(const Layer *layer, float rate)
{
    for (int k = 0; k < layer->count; k++) {
        float slope = layer->slopes[k];
        layer->slopes[k] = 0;
        layer->means[k] += 0.1F * (slope - layer->means[k]);
        layer->squares[k] += 0.01F * (slope * slope - layer->squares[k]);
        layer->weights[k] -= rate * (layer->means[k] / (sqrtf(layer->squares[k]) + 1e-3F) +
                                     DECAY * layer->weights[k]);
    }
}

static void train(Layer *layers, const Sample *samples, int count)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(0);
    for (int layer = 0; layer < LAYERS; layer++) {
        int size = (widths[layer] + 1) * widths[layer + 1];
        layers[layer] = (Layer){ g_new0(float, size), g_new0(float, size), g_new0(float, size),
                                 g_new0(float, size), size };
        double range = sqrt(6.0 / widths[layer]);
        for (int k = 0; k < size; k++)
            layers[layer].weights[k] = (float)g_rand_double_range(random, -range, range);
    }
    int steps = EPOCHS * (count / BATCH);
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < BATCH; i++)
            add_slopes(layers, &samples[g_rand_int_range(random, 0, count)]);
        /* The rate rises briefly, then falls to nothing. */
        float progress = (float)step / (float)steps;
        for (int layer = 0; layer < LAYERS; layer++)
            descend(&layers[layer], PEAK_RATE * fminf(50 * progress, 1 - progress));
    }
}

/* Leaves the weights as they are printed. */
static void print_rounded(const Layer *layers)
{
    float steps[LAYERS] = { 0 };
    printf("/* Written by bench/glyphs/train.c. */\nstatic const gint8 weights[] = {");
    for (int layer = 0; layer < LAYERS; layer++) {
        float *weights = layers[layer].weights;
        for (int k = 0; k < layers[layer].count; k++)
            steps[layer] = fmaxf(steps[layer], fabsf(weights[k]) / G_MAXINT8);
        for (int k = 0; k < layers[layer].count; k++) {
            long whole = lroundf(weights[k] / steps[layer]);
            weights[k] = (float)whole * steps[layer];
            printf("%s%ld,", k % NUMBERS_A_LINE ? "" : "\n", whole);
        }
    }
    printf("\n};\nstatic const float steps[] = { %fF, %fF, %fF };\n", steps[0], steps[1], steps[2]);
}

int main(int argc, char **argv)
{
    g_autoptr(GMappedFile) file = argc == 2 ? g_mapped_file_new(argv[1], FALSE, NULL) : NULL;
    int count = file ? (int)(g_mapped_file_get_length(file) / sizeof(Sample)) : 0;
    if (count < 2 * CHECKED) {
        fprintf(stderr, "Usage: glyph_train SAMPLES >WEIGHTS, with %d samples or more\n",
                2 * CHECKED);
        return 2;
    }
    const Sample *samples = (const Sample *)g_mapped_file_get_contents(file);
    Layer layers[LAYERS];
    train(layers, samples + CHECKED, count - CHECKED);
    print_rounded(layers);
    int right = 0;
    for (int i = 0; i < CHECKED; i++)
        right += guess(layers, &samples[i], (Values){ 0 }) == samples[i].class;
    fprintf(stderr, "%d samples; %.2f%% right of those not learned\n", count,
            100.0 * right / CHECKED);
    return fflush(stdout) != 0;
}
