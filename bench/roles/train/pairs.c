#include "pairs.h"

#include <string.h>

/* A tile's sums must fit the registers, with its factors. */
#ifdef __AVX512F__
enum { LANES = 16, TILE_ROWS = PAIR_TILE_ROWS, MOST_VECTORS = 3 };
#else
enum { LANES = 8, TILE_ROWS = PAIR_TILE_ROWS / 2, MOST_VECTORS = 2 };
#endif
enum { HALF = 16 };
static const guint32 HIGH_HALF = 0xffff0000, ROUNDING = 0x8000;

typedef float Vector __attribute__((vector_size(LANES * sizeof(float)), aligned(sizeof(float))));
typedef guint32 Pairs
    __attribute__((vector_size(LANES * sizeof(float)), aligned(sizeof(float)), may_alias));

#ifdef __AVX512BF16__
#include <immintrin.h>
#define ADD_PRODUCTS(sums, a, b) _mm512_dpbf16_ps(sums, (__m512bh)(a), (__m512bh)(b))
#else
#define ADD_PRODUCTS(sums, a, b)                                                                   \
    ((sums) + (Vector)((a) << HALF) * (Vector)((b) << HALF) +                                      \
     (Vector)((a)&HIGH_HALF) * (Vector)((b)&HIGH_HALF))
#endif

static guint32 bits_of(const float *number)
{
    guint32 bits = 0;
    memcpy(&bits, number, sizeof bits);
    return bits;
}

static inline void pack(float *restrict pairs, const float *first, const float *second, gsize count,
                        int step)
{
    for (gsize i = 0; i < count; i++) {
        guint32 pair = (bits_of(first + step * i) + ROUNDING) >> HALF |
                       ((bits_of(second + step * i) + ROUNDING) & HIGH_HALF);
        memcpy(pairs + i, &pair, sizeof pair);
    }
}

void pairs_pack(float *pairs, const float *first, const float *second, gsize count, int step)
{
    /* A constant step lets the loop take vectors. */
    if (step == 1)
        pack(pairs, first, second, count, 1);
    else
        pack(pairs, first, first + 1, count, 2);
}

__attribute__((always_inline)) static inline void
add_tile(float *sums, RvOperand left, const float *right, int depth, int width, int vectors)
{
    Vector tile[TILE_ROWS][MOST_VECTORS] = { 0 };
    for (int k = 0; k < depth; k++) {
        const Pairs *factors = (const Pairs *)(right + (gsize)k * width);
        const float *column = left.values + (gsize)k * left.column_step;
#pragma GCC unroll 8
        for (int row = 0; row < TILE_ROWS; row++) {
            Pairs each = (Pairs){ 0 } + bits_of(column + (gsize)row * left.row_step);
            for (int v = 0; v < vectors; v++)
                tile[row][v] = ADD_PRODUCTS(tile[row][v], each, factors[v]);
        }
    }
#pragma GCC unroll 8
    for (int row = 0; row < TILE_ROWS; row++)
        for (int v = 0; v < vectors; v++)
            ((Vector *)(sums + (gsize)row * width))[v] += tile[row][v];
}

void pairs_product_add(float *sums, RvOperand left, const float *right, int rows, int depth,
                       int width)
{
    int vectors = width % (MOST_VECTORS * LANES) == 0 ? MOST_VECTORS : 2;
    for (int x = 0; x < width; x += vectors * LANES) {
        RvOperand some = left;
        for (int row = 0; row < rows; row += TILE_ROWS) {
            some.values = left.values + (gsize)row * left.row_step;
            if (vectors == 2)
                add_tile(sums + (gsize)row * width + x, some, right + x, depth, width, 2);
            else
                add_tile(sums + (gsize)row * width + x, some, right + x, depth, width,
                         MOST_VECTORS);
        }
    }
}
