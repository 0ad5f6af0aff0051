/* pairs.h: products of 16-bit floats, which some processors do twice as fast as those of 32.
 *
 * Design: two such numbers share the room of one float. Multiplying two pairs gives the sum of two
 * products, so a matrix of pairs is used like any other, at half the depth. */
#pragma once

#include "vision/elements/product.h"

/* The rows of a product are a multiple of this, and its width of 32 or 48. */
enum { PAIR_TILE_ROWS = 8 };

/* `step` is 2 for neighbours, when `second` is `first + 1`; otherwise 1. */
void pairs_pack(float *pairs, const float *first, const float *second, gsize count, int step);

void pairs_product_add(float *sums, RvOperand left, const float *right, int rows, int depth,
                       int width);
