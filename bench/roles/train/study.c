/* study.c: the loss on one board, and its gradient by back-propagation. */
#include "pairs.h"
#include "train.h"

#include <string.h>

enum { STRETCH = 128 }; /* cells at once, which stay in the cache */

typedef struct {
    RvGrid given, answer, blame;
    float *pairs;    /* of weights */
    float *mirrored; /* likewise: these carry the blame back */
} Stage;

struct Study {
    Stage stages[RV_LAYERS];
    float *spare, *left, *right; /* each has room for any grid */
};

/* With its rim. */
static gsize size_of(const RvGrid *grid)
{
    return (gsize)(grid->width + 2) * (grid->height + 2) * grid->channels;
}

/* One more row takes the end of the last tile. */
static RvGrid new_grid(int halvings, int channels)
{
    RvGrid grid = rv_grid_new(BOARD_WIDTH / RV_CELL >> halvings,
                              (BOARD_HEIGHT / RV_CELL >> halvings) + 1, channels);
    grid.height--;
    return grid;
}

Study *study_new(void)
{
    Study *study = g_new0(Study, 1);
    gsize largest = 0;
    for (int i = 0, halvings = 0; i < RV_LAYERS; i++) {
        const RvLayer *layer = &RV_NETWORK[i];
        halvings +=
            (layer->kind == RV_LAYER_HALVE) - (layer->kind == RV_LAYER_DOUBLE && halvings > 0);
        gboolean gathers = layer->kind == RV_LAYER_HALVE || layer->kind == RV_LAYER_DOUBLE;
        Stage *stage = &study->stages[i];
        gsize count = (gsize)rv_layer_depth(layer) * layer->out / 2;
        *stage = (Stage){ i == 0 || gathers ? new_grid(halvings, layer->in) : stage[-1].answer,
                          new_grid(halvings, layer->out), new_grid(halvings, layer->out),
                          rv_floats_new(count), rv_floats_new(count) };
        largest = MAX(largest, MAX(size_of(&stage->given), size_of(&stage->answer)));
    }
    study->spare = rv_floats_new(2 * largest);
    study->left = rv_floats_new(largest);
    study->right = rv_floats_new(largest);
    return study;
}

static void pack_rows(float *pairs, const float *matrix, int rows, int width)
{
    for (gsize row = 0; row < (gsize)rows; row += 2)
        pairs_pack(pairs + row / 2 * width, matrix + row * width, matrix + (row + 1) * width, width,
                   1);
}

/* What a refining layer passes on goes into its weights. */
static void take_weights(const RvLayer *layer, const Stage *stage, const float *weights)
{
    int depth = rv_layer_depth(layer);
    int taps = depth / layer->in;
    g_autofree float *whole = g_memdup2(weights, sizeof(float) * depth * layer->out);
    g_autofree float *mirrored = g_new(float, depth * layer->out);
    for (int c = 0; layer->kind == RV_LAYER_REFINE && c < layer->in; c++)
        whole[(taps / 2 * layer->in + c) * layer->out + c] += 1;
    for (int tap = 0; tap < taps; tap++)
        for (int in = 0; in < layer->in; in++)
            for (int out = 0; out < layer->out; out++)
                mirrored[((taps - 1 - tap) * layer->out + out) * layer->in + in] =
                    whole[(tap * layer->in + in) * layer->out + out];
    pack_rows(stage->pairs, whole, depth, layer->out);
    pack_rows(stage->mirrored, mirrored, taps * layer->out, layer->in);
}

/* As rv_grid_convolve. With `biases`, it replaces `out`, and keeps nothing under `least`. */
static void convolve(const Study *study, const RvGrid *out, const RvGrid *in, const float *pairs,
                     int reach, const float *biases, float least)
{
    RvGrid packed = { in->width, in->height, in->channels / 2, study->left };
    pairs_pack(packed.values, in->values, in->values + 1, size_of(&packed), 2);
    int depth = (2 * reach + 1) * packed.channels;
    int cells = out->height * (out->width + 2) - 2;
    for (int first = 0; first < cells; first += STRETCH) {
        int count = MIN(STRETCH, (cells - first + PAIR_TILE_ROWS - 1) & -PAIR_TILE_ROWS);
        float *sums = rv_grid_at(out, first, 0);
        for (int i = 0; biases && i < count; i++)
            memcpy(sums + (gsize)i * out->channels, biases, sizeof(float) * out->channels);
        for (int row = 0; row <= 2 * reach; row++)
            pairs_product_add(
                sums,
                (RvOperand){ rv_grid_at(&packed, first - reach, row - reach), packed.channels, 1 },
                pairs + (gsize)row * depth * out->channels, count, depth, out->channels);
        for (int i = 0; biases && i < count * out->channels; i++)
            sums[i] = MAX(least, sums[i]);
    }
    for (int y = 0; y < out->height; y++)
        memset(rv_grid_at(out, out->width, y), 0, 2 * sizeof(float) * out->channels);
    memset(rv_grid_at(out, 0, out->height), 0, sizeof(float) * PAIR_TILE_ROWS * out->channels);
}

static void go_forward(Study *study, int index, const float *weights)
{
    const RvLayer *layer = &RV_NETWORK[index];
    Stage *stage = &study->stages[index];
    if (layer->kind == RV_LAYER_HALVE)
        rv_grid_halve(&stage->given, &stage[-1].answer);
    if (layer->kind == RV_LAYER_DOUBLE)
        rv_grid_double(&stage->given, &stage[-1].answer, &study->stages[layer->joins].answer);
    take_weights(layer, stage, weights);
    convolve(study, &stage->answer, &stage->given, stage->pairs, rv_layer_reach(layer),
             weights + (gsize)rv_layer_depth(layer) * layer->out,
             layer->kind == RV_LAYER_LAST ? -G_MAXFLOAT : 0);
    memset(stage->blame.values, 0, sizeof(float) * size_of(&stage->blame));
}

/* Each cell of the upper half is paired with one of the lower. */
static RvGrid folded(const RvGrid *grid, float *room)
{
    RvGrid pairs = { grid->width, grid->height / 2, grid->channels, room };
    pairs_pack(room, grid->values, rv_grid_at(grid, -1, pairs.height - 1), size_of(&pairs), 1);
    return pairs;
}

static void add_slopes(const Study *study, int index, float *slopes)
{
    const RvLayer *layer = &RV_NETWORK[index];
    const Stage *stage = &study->stages[index];
    float *restrict of_biases = slopes + (gsize)rv_layer_depth(layer) * layer->out;
    float least = layer->kind == RV_LAYER_LAST ? -G_MAXFLOAT : 0;
    for (gsize cell = 0; cell < size_of(&stage->blame); cell += layer->out) {
        float *restrict blame = stage->blame.values + cell;
        const float *restrict answer = stage->answer.values + cell;
        for (int c = 0; c < layer->out; c++) {
            blame[c] = answer[c] > least ? blame[c] : 0;
            of_biases[c] += blame[c];
        }
    }
    RvGrid given = folded(&stage->given, study->left);
    RvGrid blame = folded(&stage->blame, study->right);
    int reach = rv_layer_reach(layer);
    int rows = (2 * reach + 1) * layer->in;
    int cells = given.height * (given.width + 2) - 2;
    for (int first = 0; first < cells; first += STRETCH)
        for (int row = 0; row <= 2 * reach; row++)
            pairs_product_add(
                slopes + (gsize)row * rows * layer->out,
                (RvOperand){ rv_grid_at(&given, first - reach, row - reach), 1, layer->in },
                rv_grid_at(&blame, first, 0), rows, MIN(STRETCH, cells - first), layer->out);
}

/* To the greatest of each four cells; on a flat ground, to the first of them. */
static void blame_greatest(const Stage *stage, const RvGrid *blame)
{
    for (int y = 0; y < 2 * blame->height; y++) {
        for (int x = 0; x < 2 * blame->width; x++) {
            const float *restrict fine = rv_grid_at(&stage[-1].answer, x, y);
            const float *restrict most = rv_grid_at(&stage->given, x / 2, y / 2);
            float *restrict from = rv_grid_at(blame, x / 2, y / 2);
            float *restrict to = rv_grid_at(&stage[-1].blame, x, y);
            for (int c = 0; c < blame->channels; c++) {
                float share = fine[c] == most[c] ? from[c] : 0;
                to[c] += share;
                from[c] -= share;
            }
        }
    }
}

static void blame_both(const RvGrid *coarse, const RvGrid *fine, const RvGrid *blame)
{
    for (int y = 0; y < blame->height; y++) {
        for (int x = 0; x < blame->width; x++) {
            const float *restrict from = rv_grid_at(blame, x, y);
            float *restrict to_coarse = rv_grid_at(coarse, x / 2, y / 2);
            float *restrict to_fine = rv_grid_at(fine, x, y);
            for (int c = 0; c < blame->channels; c++) {
                to_coarse[c] += from[c];
                to_fine[c] += from[c];
            }
        }
    }
}

static void blame_earlier(const Study *study, int index)
{
    const RvLayer *layer = &RV_NETWORK[index];
    const Stage *stage = &study->stages[index];
    static const float zeros[RV_WIDEST_LAYER];
    RvGrid blame = { stage->given.width, stage->given.height, layer->in, study->spare };
    gboolean gathers = layer->kind == RV_LAYER_HALVE || layer->kind == RV_LAYER_DOUBLE;
    convolve(study, gathers ? &blame : &stage[-1].blame, &stage->blame, stage->mirrored,
             rv_layer_reach(layer), gathers ? zeros : NULL, -G_MAXFLOAT);
    if (layer->kind == RV_LAYER_HALVE)
        blame_greatest(stage, &blame);
    if (layer->kind == RV_LAYER_DOUBLE)
        blame_both(&stage[-1].blame, &study->stages[layer->joins].blame, &blame);
}

double study_board(Study *study, const Board *board, const RvWeights *weights, RvWeights *slopes)
{
    memcpy(study->stages[0].given.values, board->shown.values,
           sizeof(float) * size_of(&board->shown));
    for (int i = 0; i < RV_LAYERS; i++)
        go_forward(study, i, weights->layers[i]);
    const Stage *last = &study->stages[RV_LAYERS - 1];
    double loss = 0;
    for (int y = 0; y < last->answer.height; y++)
        for (int x = 0; x < last->answer.width; x++)
            loss += loss_of_cell(rv_grid_at(&last->answer, x, y), rv_grid_at(&board->wanted, x, y),
                                 rv_grid_at(&last->blame, x, y));
    for (int i = RV_LAYERS - 1; i >= 0; i--) {
        add_slopes(study, i, slopes->layers[i]);
        if (i > 0)
            blame_earlier(study, i);
    }
    return loss / last->answer.width / last->answer.height;
}
