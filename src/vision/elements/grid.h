/* grid.h: a picture as the network holds it: some numbers for each cell.
 *
 * Design: a rim of zeros lies around the cells, so a convolution needs no test at the edges. */
#pragma once

#include "base/base.h"

/* Pixels a side, in the finest grid. */
enum { RV_CELL = 4 };

typedef struct {
    int width, height, channels;
    float *values;
} RvGrid;

/* All zeros. */
RvGrid rv_grid_new(int width, int height, int channels);
void rv_grid_clear(RvGrid *grid);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RvGrid, rv_grid_clear)

/* `x` and `y` may be one beyond the grid. */
static inline float *rv_grid_at(const RvGrid *grid, int x, int y)
{
    return grid->values + ((gsize)(y + 1) * (grid->width + 2) + x + 1) * grid->channels;
}

/* What the network is shown of a frame. */
RvGrid rv_grid_from_frame(const RvFrame *frame);

/* Adds a convolution of `in` to `out`. `reach` is 0 or 1; the weights go by row and column of the
 * window, then by channel of `in`, then of `out`. */
void rv_grid_convolve(RvGrid *out, const RvGrid *in, const float *weights, int reach);

/* Each cell of `coarse` becomes the greatest of its four. */
void rv_grid_halve(const RvGrid *coarse, const RvGrid *fine);

/* `coarse` enlarged, plus `fine`, which may be `sum` itself. */
void rv_grid_double(const RvGrid *sum, const RvGrid *coarse, const RvGrid *fine);
