/* product.h: the one kernel of the network, a product of matrices. */
#pragma once

#include <glib.h>

/* Zeros, placed where vectors load fastest. Freed by g_aligned_free. */
float *rv_floats_new(gsize count);

/* Its rows may overlap, which makes a convolution a product; swapped steps transpose it. */
typedef struct {
    const float *values;
    int row_step, column_step;
} RvOperand;

/* sums (rows by width) += left (rows by depth) times right (depth by width). The width is a
 * multiple of 16, from 32. */
void rv_product_add(float *sums, RvOperand left, const float *right, int rows, int depth,
                    int width);
