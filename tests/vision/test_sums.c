/* Each kernel against its plain version, at every length around a vector's. The numbers are small
 * and whole, so that they add up exactly in any order. */
#include "vision/elements/product.h"
#include "vision/sums.h"

enum { LONGEST = 70, ROUNDS = 3 * LONGEST };

typedef void Check(GRand *random, int count);

static float *random_floats(GRand *random, int count)
{
    float *values = g_new0(float, count);
    for (int i = 0; i < count; i++)
        values[i] = (float)g_rand_int_range(random, -100, 101);
    return values;
}

static void check_dot_and_moments(GRand *random, int count)
{
    g_autofree float *a = random_floats(random, count);
    g_autofree float *b = random_floats(random, count);
    RvMoments moments = { 1, 2, 3, 4 };
    RvMoments plain = moments;
    for (int i = 0; i < count; i++)
        plain = (RvMoments){ plain.a + a[i], plain.b + b[i], plain.a_squares + a[i] * a[i],
                             plain.b_squares + b[i] * b[i], plain.products + a[i] * b[i] };
    rv_sums_add_moments(&moments, a, b, count);
    g_assert_cmpfloat(moments.a, ==, plain.a);
    g_assert_cmpfloat(moments.b, ==, plain.b);
    g_assert_cmpfloat(moments.a_squares, ==, plain.a_squares);
    g_assert_cmpfloat(moments.b_squares, ==, plain.b_squares);
    g_assert_cmpfloat(moments.products, ==, plain.products);
    g_assert_cmpfloat(rv_sums_dot(a, b, count), ==, plain.products);
}

static void check_adding(GRand *random, int count)
{
    g_autofree float *before = random_floats(random, count);
    g_autofree float *floats = random_floats(random, count);
    g_autofree gint8 *bytes = g_new(gint8, count);
    for (int i = 0; i < count; i++)
        bytes[i] = (gint8)g_rand_int_range(random, G_MININT8, G_MAXINT8 + 1);
    g_autofree float *sums = g_memdup2(before, count * sizeof *sums);
    rv_sums_add_floats(sums, floats, 3, count);
    rv_sums_add_bytes(sums, bytes, -5, count);
    for (int i = 0; i < count; i++)
        g_assert_cmpfloat(sums[i], ==, before[i] + 3 * floats[i] - 5 * (float)bytes[i]);
}

static void check_resampling(GRand *random, int count)
{
    int taps = g_rand_int_range(random, 1, 8);
    g_autofree guint8 *row = g_malloc0((gsize)count * RV_PIXEL_BYTES);
    for (int i = 0; i < count * RV_PIXEL_BYTES; i++)
        row[i] = g_rand_int_range(random, 0, 256);
    g_autofree float *weights = random_floats(random, count * taps);
    g_autofree int *columns = g_new0(int, count *taps);
    for (int i = 0; i < count * taps; i++)
        columns[i] = g_rand_int_range(random, 0, count);
    g_autofree RvFour *samples = g_new(RvFour, count);
    rv_sums_resample(samples, row, columns, weights, taps, count);
    for (int i = 0; i < count; i++) {
        for (int part = 0; part < RV_PIXEL_BYTES; part++) {
            float plain = 0;
            for (int n = i * taps; part < 3 && n < (i + 1) * taps; n++)
                plain += weights[n] * (float)row[columns[n] * RV_PIXEL_BYTES + part];
            g_assert_cmpfloat(samples[i][part], ==, plain);
        }
    }
}

static void check_windows(GRand *random, int width)
{
    int height = g_rand_int_range(random, 1, 9);
    int stride = width + g_rand_int_range(random, 1, 4);
    g_autofree float *cells = random_floats(random, 4 * stride * height);
    g_autofree float *stencil = random_floats(random, 4 * width * height);
    RvWindowSums sums[2];
    rv_sums_two_windows(sums, (RvFour *)cells, stride, (RvFour *)stencil, width, height);
    for (int lane = 0; lane < 8; lane++) {
        float sum = 0;
        float squares = 0;
        float products = 0;
        for (int i = 0; i < width * height; i++) {
            float seen = cells[4 * (i / width * stride + i % width) + lane];
            sum += seen;
            squares += seen * seen;
            products += seen * stencil[4 * i + lane % 4];
        }
        g_assert_cmpfloat(sums[lane / 4].sum[lane % 4], ==, sum);
        g_assert_cmpfloat(sums[lane / 4].squares[lane % 4], ==, squares);
        g_assert_cmpfloat(sums[lane / 4].products[lane % 4], ==, products);
    }
}

/* The elements' network has a kernel of its own. */
static void check_product(GRand *random, int count)
{
    int rows = 1 + count % 14;
    int depth = 3 * count;
    int width = 16 * g_rand_int_range(random, 2, 7);
    g_autofree float *values = random_floats(random, rows * depth);
    RvOperand left = count % 2 ? (RvOperand){ values, depth, 1 } : (RvOperand){ values, 1, rows };
    g_autofree float *right = random_floats(random, depth * width);
    g_autofree float *before = random_floats(random, rows * width);
    g_autofree float *sums = g_memdup2(before, sizeof *sums * rows * width);
    rv_product_add(sums, left, right, rows, depth, width);
    for (int i = 0; i < rows * width; i++) {
        float plain = before[i];
        for (int k = 0; k < depth; k++)
            plain += values[i / width * left.row_step + k * left.column_step] *
                     right[k * width + i % width];
        g_assert_cmpfloat(sums[i], ==, plain);
    }
}

static void test_kernel(gconstpointer check)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(15);
    for (int round = 0; round < ROUNDS; round++)
        ((Check *)check)(random, 1 + round % LONGEST);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/dot-and-moments", check_dot_and_moments, test_kernel);
    g_test_add_data_func("/adding", check_adding, test_kernel);
    g_test_add_data_func("/resampling", check_resampling, test_kernel);
    g_test_add_data_func("/windows", check_windows, test_kernel);
    g_test_add_data_func("/product", check_product, test_kernel);
    return g_test_run();
}
