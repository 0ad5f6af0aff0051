#include "vision/sums.h"

#include <string.h>

/* A long sum is kept as so many, each of every fourth term. A compiler may not do that itself. */
enum { LANES = 4 };
typedef double Lanes __attribute__((vector_size(LANES * sizeof(double))));

static inline double total(const Lanes *lanes)
{
    return ((*lanes)[0] + (*lanes)[1]) + ((*lanes)[2] + (*lanes)[3]);
}

RV_ALSO_BUILT_FOR("avx2")
double rv_sums_dot(const float *a, const float *b, gsize count)
{
    Lanes sums = { 0 };
    for (; count >= LANES; count -= LANES, a += LANES, b += LANES)
        sums += (Lanes){ a[0], a[1], a[2], a[3] } * (Lanes){ b[0], b[1], b[2], b[3] };
    double sum = total(&sums);
    for (gsize i = 0; i < count; i++)
        sum += (double)a[i] * b[i];
    return sum;
}

RV_ALSO_BUILT_FOR("avx2")
static double sum_of(const float *values, gsize count)
{
    Lanes sums = { 0 };
    for (; count >= LANES; count -= LANES, values += LANES)
        sums += (Lanes){ values[0], values[1], values[2], values[3] };
    double sum = total(&sums);
    for (gsize i = 0; i < count; i++)
        sum += values[i];
    return sum;
}

void rv_sums_add_moments(RvMoments *moments, const float *a, const float *b, gsize count)
{
    moments->a += sum_of(a, count);
    moments->b += sum_of(b, count);
    moments->a_squares += rv_sums_dot(a, a, count);
    moments->b_squares += rv_sums_dot(b, b, count);
    moments->products += rv_sums_dot(a, b, count);
}

RV_ALSO_BUILT_FOR("avx2")
void rv_sums_add_floats(float *restrict sums, const float *values, float weight, gsize count)
{
    for (gsize i = 0; i < count; i++)
        sums[i] += weight * values[i];
}

RV_ALSO_BUILT_FOR("avx2")
void rv_sums_add_bytes(float *restrict sums, const gint8 *values, float weight, gsize count)
{
    for (gsize i = 0; i < count; i++)
        sums[i] += weight * (float)values[i];
}

RV_ALSO_BUILT_FOR("avx2")
void rv_sums_resample(RvFour *restrict samples, const guint8 *row, const int *columns,
                      const float *weights, int taps, int count)
{
    /* Each colour is taken where it lies in the pixel, and only the sum is shifted down. */
    typedef gint32 Colours __attribute__((vector_size(4 * sizeof(gint32))));
    const Colours masks = { 0xff, 0xff00, 0xff0000 };
    const RvFour shifts = { 1, 1.0F / 0x100, 1.0F / 0x10000 };
    for (int i = 0; i < count; i++) {
        RvFour sum = { 0 };
        for (int tap = 0; tap < taps; tap++) {
            gint32 pixel = 0;
            memcpy(&pixel, row + (gsize)*columns++ * RV_PIXEL_BYTES, sizeof pixel);
            sum += __builtin_convertvector(masks & GINT32_FROM_LE(pixel), RvFour) * *weights++;
        }
        samples[i] = sum * shifts;
    }
}

RV_ALSO_BUILT_FOR("avx2")
void rv_sums_two_windows(RvWindowSums sums[2], const RvFour *cells, int stride,
                         const RvFour *stencil, int width, int height)
{
    typedef float Pair __attribute__((vector_size(2 * sizeof(RvFour))));
    Pair sum = { 0 };
    Pair squares = { 0 };
    Pair products = { 0 };
    for (int y = 0; y < height; y++, cells += stride) {
        for (int x = 0; x < width; x++, stencil++) {
            Pair seen;
            memcpy(&seen, cells + x, sizeof seen);
            sum += seen;
            squares += seen * seen;
            products += seen * __builtin_shufflevector(*stencil, *stencil, 0, 1, 2, 3, 0, 1, 2, 3);
        }
    }
    sums[0] = (RvWindowSums){ __builtin_shufflevector(sum, sum, 0, 1, 2, 3),
                              __builtin_shufflevector(squares, squares, 0, 1, 2, 3),
                              __builtin_shufflevector(products, products, 0, 1, 2, 3) };
    sums[1] = (RvWindowSums){ __builtin_shufflevector(sum, sum, 4, 5, 6, 7),
                              __builtin_shufflevector(squares, squares, 4, 5, 6, 7),
                              __builtin_shufflevector(products, products, 4, 5, 6, 7) };
}
