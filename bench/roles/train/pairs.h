/* pairs.h: products of 16-bit numbers, which processors do twice as fast as those of 32.
 *
 * Design: two such numbers share the room of one float. Multiplying two pairs gives the sum of two
 * products, so a matrix of pairs is used like any other, at half the depth. They are floats with
 * AVX-512 BF16; with AVX2 alone they are integers, and each matrix has its unit. */
#pragma once

#include "vision/elements/product.h"

/* The rows of a product are a multiple of this, and its width of 32 or 48. */
enum { PAIR_TILE_ROWS = 8 };

/* The unit in which to pack these numbers. */
float pairs_unit(const float *numbers, gsize count);

/* `step` is 2 for neighbours, when `second` is `first + 1`; otherwise 1. */
void pairs_pack(float *pairs, const float *first, const float *second, gsize count, int step,
                float unit);

/* `unit` is the product of the two matrices' units. */
void pairs_product_add(float *sums, RvOperand left, const float *right, int rows, int depth,
                       int width, float unit);
