/* Each kernel against its plain version, at every width around a vector's and at every alignment.
 */
#include "base/base.h"

#include <stdlib.h>

enum { WIDEST = 150, OFFSETS = 4, SLACK = 22, LEAST = 2 };

typedef void Check(const guint8 *a, const guint8 *b, int width);

static void check_clear(const guint8 *a, const guint8 *b G_GNUC_UNUSED, int width)
{
    g_autofree guint32 *pixels = g_memdup2(a, (gsize)width * RV_PIXEL_BYTES);
    rv_pixels_clear_unused(pixels, width);
    for (int i = 0; i < width * RV_PIXEL_BYTES; i++)
        g_assert_cmpint(((guint8 *)pixels)[i], ==, i % RV_PIXEL_BYTES == 3 ? 0 : a[i]);
}

static void check_grey(const guint8 *a, const guint8 *b G_GNUC_UNUSED, int width)
{
    g_autofree guint8 *grey = g_malloc(width);
    rv_pixels_to_grey(grey, a, width);
    for (int x = 0; x < width; x++, a += RV_PIXEL_BYTES)
        g_assert_cmpint(grey[x], ==, (29 * a[0] + 150 * a[1] + 77 * a[2]) / 256);
}

static void check_compare(const guint8 *a, const guint8 *b, int width)
{
    g_autofree guint8 *differs = g_malloc(width);
    rv_pixels_compare(differs, a, b, width, SLACK);
    for (int x = 0; x < width; x++, a += RV_PIXEL_BYTES, b += RV_PIXEL_BYTES)
        g_assert_cmpint(differs[x], ==,
                        abs(a[0] - b[0]) > SLACK || abs(a[1] - b[1]) > SLACK ||
                            abs(a[2] - b[2]) > SLACK);
}

static void check_jumps(const guint8 *above, const guint8 *b G_GNUC_UNUSED, int width)
{
    const guint8 *row = above + width;
    g_autofree guint8 *flags = g_malloc0(width);
    rv_pixels_flag_jumps(flags, row, width, SLACK);
    g_assert_cmpint(flags[0], ==, 0);
    for (int x = 1; x < width; x++)
        g_assert_cmpint(flags[x], ==,
                        RV_JUMP_LEFT * (abs(row[x] - row[x - 1]) > SLACK) +
                            RV_JUMP_ABOVE * (abs(row[x] - above[x]) > SLACK));
}

/* Along a row, or nearly down a column: the bytes of `width` pixels have room for four steps. */
static int step_for(int width)
{
    return width % 2 ? 3 * width / 4 : 1;
}

static void check_streaks(const guint8 *a, const guint8 *b G_GNUC_UNUSED, int width)
{
    int step = step_for(width);
    g_autofree guint8 *starts = g_malloc(width);
    rv_pixels_flag_streaks(starts, a, width, step, RV_JUMP_ABOVE);
    for (int x = 0; x < width; x++) {
        int flagged = 0;
        for (int n = 0; n < 3; n++)
            flagged += (a[x + n * step] & RV_JUMP_ABOVE) != 0;
        g_assert_cmpint(starts[x], ==, flagged == 3);
    }
}

static void check_dots(const guint8 *a, const guint8 *b G_GNUC_UNUSED, int width)
{
    enum { JUMP = 1, ALIKE = 9 };
    int step = step_for(width);
    g_autofree guint8 *starts = g_malloc(width);
    rv_pixels_flag_dots(starts, a, width, step, JUMP, ALIKE);
    for (int x = 0; x < width; x++) {
        gboolean repeats = FALSE;
        for (int period = 2; period <= 3; period++)
            repeats |= abs(a[x] - a[x + period * step]) <= ALIKE &&
                       abs(a[x + step] - a[x + (period + 1) * step]) <= ALIKE;
        g_assert_cmpint(starts[x], ==, repeats && abs(a[x] - a[x + step]) > JUMP);
    }
}

static void check_near(const guint8 *a, const guint8 *slacks, int width)
{
    g_autofree guint16 *sums = g_memdup2(slacks, width * sizeof *sums);
    g_autofree guint16 *before = g_memdup2(sums, width * sizeof *sums);
    g_autofree guint8 *counts = g_memdup2(slacks, width);
    rv_pixels_add_near(sums, counts, a + width, -width, slacks, width);
    for (int x = 0; x < width; x++) {
        gboolean is_near = abs(a[width + x] - a[x]) <= slacks[x];
        g_assert_cmpint(sums[x], ==, (guint16)(before[x] + is_near * a[x]));
        g_assert_cmpint(counts[x], ==, (guint8)(slacks[x] + is_near));
    }
}

static gboolean is_crest(const guint8 *pixel, int width)
{
    gboolean stands_out = FALSE;
    for (int i = 0, step = 1; i < 2; i++, step = width) {
        int before = *pixel - pixel[-step];
        int after = *pixel - pixel[step];
        if (abs(before) > SLACK || abs(after) > SLACK || (before == 0 && after == 0))
            return FALSE;
        stands_out |= MIN(before, after) >= LEAST || MAX(before, after) <= -LEAST;
    }
    return stands_out;
}

static void check_crests(const guint8 *above, const guint8 *before, int width)
{
    g_autofree guint8 *counts = g_memdup2(before, width);
    rv_pixels_count_crests(counts, above + width, width, LEAST, SLACK);
    for (int x = 0; x < width; x++)
        g_assert_cmpint(
            counts[x], ==,
            (guint8)(before[x] + (x > 0 && x + 1 < width && is_crest(above + width + x, width))));
}

static void check_shrink(const guint8 *a, const guint8 *b G_GNUC_UNUSED, int count)
{
    int height = MIN(count, 1 + count % 7);
    int width = count / height;
    g_autoptr(GBytes) bytes = g_bytes_new(a, (gsize)width * height * RV_PIXEL_BYTES);
    g_autoptr(RvFrame) frame = rv_frame_new(bytes, width, height, (RvDesktopPoint){ 0, 0 });
    int most_width = 1 + count % 11;
    g_autoptr(RvFrame) small = rv_frame_shrink(frame, most_width);
    int factor = 1;
    while (factor < height && factor * most_width < width)
        factor++;
    g_assert_cmpint(rv_frame_width(small), ==, width / factor);
    g_assert_cmpint(rv_frame_height(small), ==, height / factor);
    for (int y = 0; y < height / factor; y++) {
        for (int i = 0; i < width / factor * RV_PIXEL_BYTES; i++) {
            int sum = 0;
            for (int n = 0; n < factor * factor; n++) {
                int x = i / RV_PIXEL_BYTES * factor + n % factor;
                sum += a[((y * factor + n / factor) * width + x) * RV_PIXEL_BYTES +
                         i % RV_PIXEL_BYTES];
            }
            g_assert_cmpint(rv_frame_get_row(small, y)[i], ==, sum / (factor * factor));
        }
    }
}

static void test_kernel(gconstpointer check)
{
    static const int spreads[] = { 3, 2 * SLACK, 256 };
    g_autoptr(GRand) random = g_rand_new_with_seed(14);
    for (int round = 0; round < WIDEST * OFFSETS * (int)G_N_ELEMENTS(spreads); round++) {
        int width = 1 + round % WIDEST;
        int offset = round / WIDEST % OFFSETS;
        int spread = spreads[round / WIDEST / OFFSETS];
        int darkest = g_rand_int_range(random, 0, 257 - spread);
        int size = offset + width * RV_PIXEL_BYTES; /* or three grey rows */
        g_autofree guint8 *a = g_malloc(size);
        g_autofree guint8 *b = g_malloc(size);
        for (int i = 0; i < size; i++) {
            a[i] = darkest + g_rand_int_range(random, 0, spread);
            b[i] = darkest + g_rand_int_range(random, 0, spread);
        }
        ((Check *)check)(a + offset, b + offset, width);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/clear", check_clear, test_kernel);
    g_test_add_data_func("/grey", check_grey, test_kernel);
    g_test_add_data_func("/compare", check_compare, test_kernel);
    g_test_add_data_func("/jumps", check_jumps, test_kernel);
    g_test_add_data_func("/streaks", check_streaks, test_kernel);
    g_test_add_data_func("/dots", check_dots, test_kernel);
    g_test_add_data_func("/near", check_near, test_kernel);
    g_test_add_data_func("/crests", check_crests, test_kernel);
    g_test_add_data_func("/shrink", check_shrink, test_kernel);
    return g_test_run();
}
