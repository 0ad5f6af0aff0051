#include "models/local/square.h"

#include <math.h>
#include <stdlib.h>

enum { COLOURS = 3, WHITE = 255 };

/* Of the pictures that CLIP was trained on: red, green and blue. */
static const float MEANS[COLOURS] = { 0.48145466F, 0.4578275F, 0.40821073F };
static const float DEVIATIONS[COLOURS] = { 0.26862954F, 0.26130258F, 0.27577711F };

typedef struct {
    int at;
    float weight;
} Tap;

/* Keys' kernel, with a = -0.5. */
static double cubic(double x)
{
    x = fabs(x);
    return x < 1 ? (1.5 * x - 2.5) * x * x + 1 : x < 2 ? ((5 - x) * x - 8) * x / 2 + 2 : 0;
}

static void add_bicubic(GArray *taps, double centre, double ratio, int length)
{
    double stretch = fmax(ratio, 1);
    int last = MIN(length - 1, (int)(centre + 2 * stretch));
    for (int at = MAX(0, (int)(centre - 2 * stretch)); at <= last; at++)
        g_array_append_vals(taps, &(Tap){ at, (float)cubic((at - centre) / stretch) }, 1);
}

static int mirror(int at, int length)
{
    return CLAMP(at < length ? abs(at) : 2 * (length - 1) - at, 0, length - 1);
}

static void add_blurred(GArray *taps, double centre, double ratio, int length)
{
    double sigma = fmax(ratio - 1, 0) / 2;
    int reach = (int)lround(4 * sigma); /* where SciPy cuts its Gaussian off */
    for (int near = (int)floor(centre); near <= (int)floor(centre) + 1; near++) {
        for (int step = -reach; step <= reach; step++) {
            double blur = step == 0 ? 1 : exp(-step * step / (2 * sigma * sigma));
            Tap tap = { mirror(near + step, length), (float)((1 - fabs(centre - near)) * blur) };
            g_array_append_val(taps, tap);
        }
    }
}

/* For each of `side` pixels, a GArray of the Tap that make it, out of `length`. */
static GPtrArray *plan(int length, int side, RvFilter filter)
{
    GPtrArray *all = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    double ratio = (double)length / side;
    for (int i = 0; i < side; i++) {
        GArray *taps = g_array_new(FALSE, FALSE, sizeof(Tap));
        (filter == RV_BICUBIC ? add_bicubic : add_blurred)(taps, (i + 0.5) * ratio - 0.5, ratio,
                                                           length);
        float sum = 0;
        for (guint n = 0; n < taps->len; n++)
            sum += g_array_index(taps, Tap, n).weight;
        for (guint n = 0; n < taps->len; n++)
            g_array_index(taps, Tap, n).weight /= sum;
        g_ptr_array_add(all, taps);
    }
    return all;
}

/* What lies past the line's `count` values is black. */
static float blend(const GArray *taps, const float *line, int count)
{
    float sum = 0;
    for (const Tap *tap = (Tap *)taps->data; tap < (Tap *)taps->data + taps->len; tap++)
        sum += tap->at < count ? tap->weight * line[tap->at] : 0;
    return CLAMP(sum, 0, 1);
}

float *rv_square_new(const RvFrame *picture, int side, RvFilter filter)
{
    int width = rv_frame_width(picture);
    int height = rv_frame_height(picture);
    g_autoptr(GPtrArray) taps = plan(MAX(width, height), side, filter);
    g_autofree float *row = g_new0(float, width);
    g_autofree float *columns = g_new0(float, (gsize)side *height);
    float *planes = g_new(float, (gsize)COLOURS *side *side);
    float *value = planes;
    for (int colour = 0; colour < COLOURS; colour++) {
        for (int y = 0; y < height; y++) {
            const guint8 *bytes = rv_frame_get_row(picture, y) + COLOURS - 1 - colour;
            for (int x = 0; x < width; x++)
                row[x] = (float)bytes[x * RV_PIXEL_BYTES] / WHITE;
            for (int x = 0; x < side; x++)
                columns[x * height + y] = blend(taps->pdata[x], row, width);
        }
        for (int y = 0; y < side; y++)
            for (int x = 0; x < side; x++)
                *value++ = (blend(taps->pdata[y], columns + x * height, height) - MEANS[colour]) /
                           DEVIATIONS[colour];
    }
    return planes;
}
