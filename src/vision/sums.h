/* sums.h: the inner loops of picture matching, of comparing vectors and of the glyphs' network.
 * Each runs on the widest vector instructions that the processor has, and adds in the same order on
 * any, so no result depends on the machine. */
#pragma once

#include "base/base.h"

/* The colours of a pixel, or the directions of an edge. */
typedef float RvFour __attribute__((vector_size(4 * sizeof(float))));

double rv_sums_dot(const float *a, const float *b, gsize count);

/* What a correlation needs. */
typedef struct {
    double a, b, a_squares, b_squares, products;
} RvMoments;

void rv_sums_add_moments(RvMoments *moments, const float *a, const float *b, gsize count);

/* sums += weight times values. */
void rv_sums_add_floats(float *restrict sums, const float *values, float weight, gsize count);
void rv_sums_add_bytes(float *restrict sums, const gint8 *values, float weight, gsize count);

/* Each of `count` samples is the weighted sum of `taps` pixels of a frame's row. `columns` and
 * `weights` have those of each sample in turn. */
void rv_sums_resample(RvFour *restrict samples, const guint8 *row, const int *columns,
                      const float *weights, int taps, int count);

/* Of the cells in a window, and of their products with a stencil's. */
typedef struct {
    RvFour sum, squares, products;
} RvWindowSums;

/* For the window of the stencil's size that starts at `cells`, and for the one a cell to its right.
 * A row of `cells` is `stride` long. */
void rv_sums_two_windows(RvWindowSums sums[2], const RvFour *cells, int stride,
                         const RvFour *stencil, int width, int height);
