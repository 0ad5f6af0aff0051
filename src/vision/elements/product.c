#include "vision/elements/product.h"

#include "base/base.h"

#ifdef __AVX512F__
enum { LANES = 16 };
#else
enum { LANES = 8 };
#endif
enum { TILE_ROWS = 6, MOST_VECTORS = 3 }; /* six rows of two sums fit AVX2's sixteen registers */

typedef float Vector __attribute__((vector_size(LANES * sizeof(float)), aligned(sizeof(float))));

/* `rows` and `vectors` are constants wherever this is inlined, so the sums stay in registers. */
__attribute__((always_inline)) static inline void add_tile(float *sums, RvOperand left,
                                                           const float *right, int depth, int width,
                                                           int rows, int vectors)
{
    Vector tile[TILE_ROWS][MOST_VECTORS] = { 0 };
    for (int k = 0; k < depth; k++) {
        const Vector *factors = (const Vector *)(right + (gsize)k * width);
        const float *column = left.values + (gsize)k * left.column_step;
#pragma GCC unroll 6
        for (int row = 0; row < rows; row++)
            for (int v = 0; v < vectors; v++)
                tile[row][v] += column[(gsize)row * left.row_step] * factors[v];
    }
#pragma GCC unroll 6
    for (int row = 0; row < rows; row++)
        for (int v = 0; v < vectors; v++)
            ((Vector *)(sums + (gsize)row * width))[v] += tile[row][v];
}

RV_ALSO_BUILT_FOR("fma")
static void add_rows(float *sums, RvOperand left, const float *right, int rows, int depth,
                     int width)
{
    for (int row = 0; row < rows;) {
        RvOperand some = left;
        some.values += (gsize)row * left.row_step;
        float *out = sums + (gsize)row * width;
        gboolean is_full = rows - row >= TILE_ROWS;
        for (int x = 0; x < width;) {
            int vectors = !is_full ? 1 : 2 + (width - x) / LANES % 2;
            if (!is_full)
                add_tile(out + x, some, right + x, depth, width, 1, 1);
            else if (vectors == 2)
                add_tile(out + x, some, right + x, depth, width, TILE_ROWS, 2);
            else
                add_tile(out + x, some, right + x, depth, width, TILE_ROWS, 3);
            x += vectors * LANES;
        }
        row += is_full ? TILE_ROWS : 1;
    }
}

void rv_product_add(float *sums, RvOperand left, const float *right, int rows, int depth, int width)
{
    enum { CACHED_DEPTH = 96 }; /* so many rows of `right` stay in the nearest cache */
    for (int k = 0; k < depth; k += CACHED_DEPTH) {
        add_rows(sums, left, right, rows, MIN(CACHED_DEPTH, depth - k), width);
        left.values += (gsize)CACHED_DEPTH * left.column_step;
        right += (gsize)CACHED_DEPTH * width;
    }
}

float *rv_floats_new(gsize count)
{
    enum { CACHE_LINE = 64 };
    return g_aligned_alloc0(count, sizeof(float), CACHE_LINE);
}
