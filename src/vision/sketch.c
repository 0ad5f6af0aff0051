#include "vision/sketch.h"

#include "vision/sums.h"

#include <math.h>
#include <stdlib.h>

enum {
    GRAIN = 2,       /* pixels along the side of what is kept */
    FAINTEST = 12,   /* twice the jump in brightness under which there is only noise */
    CELLS = 8,       /* across a square picture */
    LEAST_CELLS = 3, /* across a long one */
    MOST_CELLS = 64, /* along it, which bounds the cost */
};
/* Pixels. Under this, a picture is too small to be told from a letter. */
static const double LEAST_CELL = 1.6;
/* An icon scores over this in any theme, even half a cell out of place. */
static const double LEAST_AGREEMENT = 0.5;

/* Upright, level, and the two slants. */
typedef RvFour Directions;

typedef struct {
    Directions directions;
    float x, y;
} Stroke;

struct RvSketch {
    int width, height;
    GArray *strokes;
};

typedef struct {
    int width, height;
    Directions *cells;
} Grid;

static float total(Directions d)
{
    return d[0] + d[1] + d[2] + d[3];
}

/* At the corner between a pixel and the three after it. */
static Directions edge_at(const guint8 *pixel, int row)
{
    int across = pixel[1] + pixel[row + 1] - pixel[0] - pixel[row];
    int down = pixel[row] + pixel[row + 1] - pixel[0] - pixel[1];
    int most = MAX(abs(across), abs(down));
    int least = MIN(abs(across), abs(down));
    Directions edge = { 0 };
    if (most <= FAINTEST)
        return edge;
    edge[abs(down) > abs(across)] = (float)(most - least);
    edge[2 + (across * down > 0)] = (float)(G_SQRT2 * least);
    return edge * (sqrtf((float)(most - FAINTEST)) / (float)most);
}

static gboolean is_flat(const guint8 *pixel, int row)
{
    int differences = 0;
    for (int y = 0; y <= GRAIN; y++)
        for (int x = 0; x <= GRAIN; x++)
            differences |= pixel[y * row + x] ^ *pixel;
    return differences == 0;
}

RvSketch *rv_sketch_new(const RvEdges *edges)
{
    RvSketch *sketch = g_new(RvSketch, 1);
    *sketch = (RvSketch){ edges->width, edges->height, g_array_new(FALSE, FALSE, sizeof(Stroke)) };
    for (int y = 0; y + GRAIN < edges->height; y += GRAIN) {
        for (int x = 0; x + GRAIN < edges->width; x += GRAIN) {
            const guint8 *first = edges->grey + (gsize)y * edges->width + x;
            if (is_flat(first, edges->width))
                continue;
            Stroke stroke = { .x = (float)x + (GRAIN + 1) / 2.0F,
                              .y = (float)y + (GRAIN + 1) / 2.0F };
            for (int n = 0; n < GRAIN * GRAIN; n++)
                stroke.directions +=
                    edge_at(&first[n / GRAIN * edges->width + n % GRAIN], edges->width);
            if (total(stroke.directions) > 0)
                g_array_append_val(sketch->strokes, stroke);
        }
    }
    return sketch;
}

void rv_sketch_free(RvSketch *sketch)
{
    g_array_unref(sketch->strokes);
    g_free(sketch);
}

/* Each stroke is shared among the four nearest cells, so a small shift changes little. */
static Grid gather(const RvSketch *sketch, double cell)
{
    Grid grid = { (int)(sketch->width / cell) + 2, (int)(sketch->height / cell) + 2 };
    /* With one to spare, as windows are taken in twos. */
    grid.cells = g_new0(Directions, (gsize)grid.width * grid.height + 1);
    float step = (float)(1 / cell);
    for (guint i = 0; i < sketch->strokes->len; i++) {
        const Stroke *stroke = &g_array_index(sketch->strokes, Stroke, i);
        int x = (int)(stroke->x * step);
        int y = (int)(stroke->y * step);
        float right = stroke->x * step - (float)x;
        float below = stroke->y * step - (float)y;
        Directions *at = grid.cells + (gsize)y * grid.width + x;
        at[0] += stroke->directions * ((1 - right) * (1 - below));
        at[1] += stroke->directions * (right * (1 - below));
        at[grid.width] += stroke->directions * ((1 - right) * below);
        at[grid.width + 1] += stroke->directions * (right * below);
    }
    return grid;
}

/* The picture's cells but for the outermost, into which its neighbours on a screen would leak. They
 * have no mean, and a norm of one. */
typedef struct {
    Grid grid;
    int strongest_x, strongest_y;
} Stencil;

static Stencil cut_stencil(const RvSketch *picture, double cell)
{
    Grid whole = gather(picture, cell);
    Stencil stencil = { { MAX(1, (int)lround(picture->width / cell) - 1),
                          MAX(1, (int)lround(picture->height / cell) - 1) } };
    int count = stencil.grid.width * stencil.grid.height;
    Directions *cells = stencil.grid.cells = g_new0(Directions, count);
    float mean = 0;
    int strongest = 0;
    for (int i = 0; i < count; i++) {
        cells[i] =
            whole.cells[(1 + i / stencil.grid.width) * whole.width + 1 + i % stencil.grid.width];
        mean += total(cells[i]) / (4 * (float)count);
        strongest = total(cells[i]) > total(cells[strongest]) ? i : strongest;
    }
    g_free(whole.cells);
    float squares = 0;
    for (int i = 0; i < count; i++) {
        cells[i] -= mean;
        squares += total(cells[i] * cells[i]);
    }
    for (int i = 0; i < count && squares > 0; i++)
        cells[i] /= sqrtf(squares);
    stencil.strongest_x = strongest % stencil.grid.width;
    stencil.strongest_y = strongest / stencil.grid.width;
    return stencil;
}

static float agreement(const Stencil *stencil, const RvWindowSums *window)
{
    float count = (float)(4 * stencil->grid.width * stencil->grid.height);
    float spread = total(window->squares) - total(window->sum) * total(window->sum) / count;
    return spread > 1 ? total(window->products) / sqrtf(spread) : 0;
}

/* Of the windows whose corners are in row `y`. One that is blank where the stencil is strongest is
 * left at 0. */
static void score_row(const Stencil *stencil, const Grid *seen, int y, float *scores)
{
    const Directions *corners = seen->cells + (gsize)y * seen->width;
    const Directions *strongest =
        corners + (gsize)stencil->strongest_y * seen->width + stencil->strongest_x;
    int count = seen->width - stencil->grid.width + 1;
    for (int x = 0; x < count; x++) {
        if (total(strongest[x]) == 0)
            continue;
        RvWindowSums windows[2];
        rv_sums_two_windows(windows, corners + x, seen->width, stencil->grid.cells,
                            stencil->grid.width, stencil->grid.height);
        scores[x] = agreement(stencil, &windows[0]);
        if (++x < count && total(strongest[x]) != 0)
            scores[x] = agreement(stencil, &windows[1]);
    }
}

/* Of equal neighbours, as along a rule, the first. */
static gboolean is_peak(const float *at, int row)
{
    return *at >= LEAST_AGREEMENT && *at > at[-row - 1] && *at > at[-row] && *at > at[-row + 1] &&
           *at > at[-1] && *at >= at[1] && *at >= at[row - 1] && *at >= at[row] &&
           *at >= at[row + 1];
}

/* How far from `at` the top of a parabola through it and its two neighbours lies. */
static double summit(const float *at, int step)
{
    return (at[step] - at[-step]) / (2 * (2 * at[0] - at[step] - at[-step]));
}

static double cell_for(const RvSketch *picture)
{
    double cell = MIN(sqrt((double)picture->width * picture->height) / CELLS,
                      (double)MIN(picture->width, picture->height) / LEAST_CELLS);
    return MAX(cell, MAX(GRAIN, (double)MAX(picture->width, picture->height) / MOST_CELLS));
}

void rv_sketch_search(const RvSketch *screen, const RvSketch *picture, double scale, GArray *poses)
{
    double cell = cell_for(picture) * scale;
    if (cell < LEAST_CELL)
        return;
    Stencil stencil = cut_stencil(picture, cell_for(picture));
    Grid seen = gather(screen, cell);
    /* Each score is kept one cell down and right of its window's corner, so all have neighbours. */
    int row = seen.width + 2;
    g_autofree float *scores = g_new0(float, (gsize)row *(seen.height + 2));
    for (int y = 0; y + stencil.grid.height <= seen.height; y++)
        score_row(&stencil, &seen, y, &scores[(y + 1) * row + 1]);
    for (int y = 0; y < seen.height; y++) {
        for (int x = 0; x < seen.width; x++) {
            const float *score = &scores[(y + 1) * row + x + 1];
            if (!is_peak(score, row))
                continue;
            RvPose pose = { (x - 1 + summit(score, 1)) * cell + picture->width * scale / 2,
                            (y - 1 + summit(score, row)) * cell + picture->height * scale / 2,
                            scale, *score };
            g_array_append_val(poses, pose);
        }
    }
    g_free(seen.cells);
    g_free(stencil.grid.cells);
}
