#include "pairs.h"

#include <immintrin.h>
#include <math.h>
#include <string.h>

enum { HALF = 16 };

static guint32 bits_of(const float *number)
{
    guint32 bits = 0;
    memcpy(&bits, number, sizeof bits);
    return bits;
}

/* A tile's sums must fit the registers, with its factors. */
#ifdef __AVX512BF16__
enum { LANES = 16, TILE_ROWS = PAIR_TILE_ROWS, MOST_VECTORS = 3 };
typedef float Sums __attribute__((vector_size(LANES * sizeof(float))));
#define ADD_PRODUCTS(sums, a, b) _mm512_dpbf16_ps(sums, (__m512bh)(a), (__m512bh)(b))

float pairs_unit(const float *numbers G_GNUC_UNUSED, gsize count G_GNUC_UNUSED)
{
    return 1;
}

static guint32 shortened(float number)
{
    return (bits_of(&number) + (1U << (HALF - 1))) >> HALF;
}
#else
enum { LANES = 8, TILE_ROWS = PAIR_TILE_ROWS / 2, MOST_VECTORS = 2 };
typedef gint32 Sums __attribute__((vector_size(LANES * sizeof(float))));
#define ADD_PRODUCTS(sums, a, b) ((sums) + (Sums)_mm256_madd_epi16((__m256i)(a), (__m256i)(b)))

float pairs_unit(const float *numbers, gsize count)
{
    /* A sum of 288 products overflows only if most are near the greatest, and few ever are. */
    const float greatest_integer = 4095;
    float greatest = FLT_EPSILON;
    for (gsize i = 0; i < count; i++)
        greatest = fmaxf(greatest, fabsf(numbers[i]));
    return greatest / greatest_integer;
}

static guint32 shortened(float number)
{
    return (guint16)(gint32)rintf(number);
}
#endif

typedef float Vector __attribute__((vector_size(LANES * sizeof(float)), aligned(sizeof(float))));
typedef guint32 Pairs
    __attribute__((vector_size(LANES * sizeof(float)), aligned(sizeof(float)), may_alias));

static inline void pack(float *restrict pairs, const float *first, const float *second, gsize count,
                        int step, float scale)
{
    for (gsize i = 0; i < count; i++) {
        guint32 pair = shortened(scale * first[step * i]) | shortened(scale * second[step * i])
                                                                << HALF;
        memcpy(pairs + i, &pair, sizeof pair);
    }
}

void pairs_pack(float *pairs, const float *first, const float *second, gsize count, int step,
                float unit)
{
    /* A constant step lets the loop take vectors. */
    if (step == 1)
        pack(pairs, first, second, count, 1, 1 / unit);
    else
        pack(pairs, first, first + 1, count, 2, 1 / unit);
}

__attribute__((always_inline)) static inline void add_tile(float *sums, RvOperand left,
                                                           const float *right, int depth, int width,
                                                           int vectors, float unit)
{
    Sums tile[TILE_ROWS][MOST_VECTORS] = { 0 };
#pragma GCC unroll 2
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
            ((Vector *)(sums + (gsize)row * width))[v] +=
                unit * __builtin_convertvector(tile[row][v], Vector);
}

void pairs_product_add(float *sums, RvOperand left, const float *right, int rows, int depth,
                       int width, float unit)
{
    int vectors = width % (MOST_VECTORS * LANES) == 0 ? MOST_VECTORS : 2;
    for (int x = 0; x < width; x += vectors * LANES) {
        RvOperand some = left;
        for (int row = 0; row < rows; row += TILE_ROWS) {
            some.values = left.values + (gsize)row * left.row_step;
            float *corner = sums + (gsize)row * width + x;
            if (vectors == 2)
                add_tile(corner, some, right + x, depth, width, 2, unit);
            else
                add_tile(corner, some, right + x, depth, width, MOST_VECTORS, unit);
        }
    }
}
