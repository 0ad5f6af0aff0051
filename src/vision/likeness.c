#include "vision/likeness.h"

#include "vision/colour.h"
#include "vision/sums.h"

#include <math.h>

static float sample(const RvFrame *frame, double x, double y, int colour)
{
    x = CLAMP(x, 0, rv_frame_width(frame) - 1);
    y = CLAMP(y, 0, rv_frame_height(frame) - 1);
    int left = (int)x;
    int top = (int)y;
    gsize near = (gsize)left * RV_PIXEL_BYTES + colour;
    gsize far = (gsize)MIN(left + 1, rv_frame_width(frame) - 1) * RV_PIXEL_BYTES + colour;
    const guint8 *upper = rv_frame_get_row(frame, top);
    const guint8 *lower = rv_frame_get_row(frame, MIN(top + 1, rv_frame_height(frame) - 1));
    double above = upper[near] + (x - left) * (upper[far] - upper[near]);
    double below = lower[near] + (x - left) * (lower[far] - lower[near]);
    return (float)(above + (y - top) * (below - above));
}

enum { PLANES = 2 * RV_COLOUR_PARTS };

/* Of `source`, resampled to width by height: one for each colour and direction. */
static float *edge_strengths(const RvFrame *frame, RvBox source, int width, int height)
{
    float *strengths = g_new0(float, (gsize)width *height *PLANES);
    float *next = strengths;
    double step_x = (double)source.width / width;
    double step_y = (double)source.height / height;
    for (int row = 0; row < height; row++) {
        for (int column = 0; column < width; column++) {
            double x = source.x + (column + 0.5) * step_x - 0.5;
            double y = source.y + (row + 0.5) * step_y - 0.5;
            for (int colour = 0; colour < RV_COLOUR_PARTS; colour++) {
                float here = sample(frame, x, y, colour);
                *next++ = fabsf(sample(frame, x + step_x, y, colour) - here);
                *next++ = fabsf(sample(frame, x, y + step_y, colour) - here);
            }
        }
    }
    return strengths;
}

/* The last row and column are left out: their edges lead outside the picture. */
static double correlate(const float *wanted, const float *seen, RvBox box, int seen_width)
{
    RvMoments sums = { 0 };
    int across = (box.width - 1) * PLANES;
    for (int y = 0; y + 1 < box.height; y++)
        rv_sums_add_moments(&sums, wanted + (gsize)y * box.width * PLANES,
                            seen + ((gsize)(y + box.y) * seen_width + box.x) * PLANES, across);
    double count = (double)across * (box.height - 1);
    double spread =
        (count * sums.a_squares - sums.a * sums.a) * (count * sums.b_squares - sums.b * sums.b);
    return spread > 1 ? (count * sums.products - sums.a * sums.b) / sqrt(spread) : 0;
}

double rv_likeness(const RvFrame *picture, const RvFrame *frame, RvBox *box, int slack)
{
    if (rv_box_is_empty(*box))
        return 0;
    RvBox area = rv_box_grow(*box, slack, slack);
    g_autofree float *wanted =
        edge_strengths(picture, rv_frame_bounds(picture), box->width, box->height);
    g_autofree float *seen = edge_strengths(frame, area, area.width, area.height);
    double best = 0;
    for (int y = 0; y <= 2 * slack; y++) {
        for (int x = 0; x <= 2 * slack; x++) {
            RvBox place = { x, y, box->width, box->height };
            double likeness = correlate(wanted, seen, place, area.width);
            if (likeness > best) {
                best = likeness;
                *box = rv_box_shift(place, area.x, area.y);
            }
        }
    }
    return best;
}
