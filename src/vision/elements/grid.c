#include "vision/elements/grid.h"

#include "vision/elements/product.h"

#include <math.h>
#include <stdlib.h>

/* The channels of a frame's grid. A quarter is two pixels by two. */
enum {
    DETAIL = 0,       /* each pixel against the cell's mean */
    EDGE_ACROSS = 16, /* each quarter's jumps, which are the same in light and dark themes */
    EDGE_DOWN = 20,
    BRIGHTNESS = 24, /* each quarter's */
    BLUENESS = 28,
    REDNESS,
    SATURATION,
    INSIDE, /* 1, where the rim has 0 */
    FRAME_CHANNELS,
};

RvGrid rv_grid_new(int width, int height, int channels)
{
    gsize count = (gsize)(width + 2) * (height + 2) * channels;
    return (RvGrid){ width, height, channels, rv_floats_new(count) };
}

void rv_grid_clear(RvGrid *grid)
{
    g_clear_pointer(&grid->values, g_aligned_free);
}

/* A border of a few levels must count beside text of two hundred. */
static float raised(float levels)
{
    return copysignf(sqrtf(fabsf(levels)), levels) / 8;
}

static void describe_cell(const RvFrame *frame, int left, int top, float *cell)
{
    enum { AREA = RV_CELL * RV_CELL };
    int last_x = rv_frame_width(frame) - 1;
    int last_y = rv_frame_height(frame) - 1;
    float grey[RV_CELL + 1][RV_CELL + 1];
    float mean = 0;
    for (int y = 0; y <= RV_CELL; y++) {
        const guint8 *row = rv_frame_get_row(frame, MIN(top + y, last_y));
        for (int x = 0; x <= RV_CELL; x++) {
            const guint8 *bgr = row + MIN(left + x, last_x) * RV_PIXEL_BYTES;
            grey[y][x] = (float)(bgr[0] + 5 * bgr[1] + 2 * bgr[2]) / 8;
            if (x == RV_CELL || y == RV_CELL)
                continue;
            mean += grey[y][x] / AREA;
            cell[BLUENESS] += (float)(bgr[0] - bgr[1]) / AREA;
            cell[REDNESS] += (float)(bgr[2] - bgr[1]) / AREA;
            cell[SATURATION] += (float)abs(bgr[0] - bgr[2]) / AREA;
        }
    }
    for (int y = 0; y < RV_CELL; y++) {
        for (int x = 0; x < RV_CELL; x++) {
            int quarter = y / 2 * 2 + x / 2;
            cell[DETAIL + y * RV_CELL + x] = raised(grey[y][x] - mean);
            cell[EDGE_ACROSS + quarter] += raised(fabsf(grey[y][x + 1] - grey[y][x])) / 3;
            cell[EDGE_DOWN + quarter] += raised(fabsf(grey[y + 1][x] - grey[y][x])) / 3;
            cell[BRIGHTNESS + quarter] += (grey[y][x] - 200) / 640;
        }
    }
    for (int channel = BLUENESS; channel <= SATURATION; channel++)
        cell[channel] = raised(cell[channel]);
    cell[INSIDE] = 1;
}

RvGrid rv_grid_from_frame(const RvFrame *frame)
{
    RvGrid grid = rv_grid_new((rv_frame_width(frame) + RV_CELL - 1) / RV_CELL,
                              (rv_frame_height(frame) + RV_CELL - 1) / RV_CELL, FRAME_CHANNELS);
    for (int y = 0; y < grid.height; y++)
        for (int x = 0; x < grid.width; x++)
            describe_cell(frame, x * RV_CELL, y * RV_CELL, rv_grid_at(&grid, x, y));
    return grid;
}

void rv_grid_convolve(RvGrid *out, const RvGrid *in, const float *weights, int reach)
{
    enum { STRETCH = 240 }; /* cells at once: whole tiles, few enough to stay in the cache */
    int side = 2 * reach + 1;
    int depth = side * in->channels;
    /* The rows are taken as one long one, and the rim between them is wiped afterwards. */
    int cells = out->height * (out->width + 2) - 2;
    for (int first = 0; first < cells; first += STRETCH) {
        for (int row = 0; row < side; row++) {
            RvOperand window = { rv_grid_at(in, first - reach, row - reach), in->channels, 1 };
            rv_product_add(rv_grid_at(out, first, 0), window,
                           weights + (gsize)row * depth * out->channels,
                           MIN(STRETCH, cells - first), depth, out->channels);
        }
    }
    for (int y = 0; y < out->height; y++)
        memset(rv_grid_at(out, out->width, y), 0, 2 * sizeof(float) * out->channels);
}

void rv_grid_halve(const RvGrid *coarse, const RvGrid *fine)
{
    for (int y = 0; y < fine->height; y++) {
        for (int x = 0; x < fine->width; x++) {
            const float *restrict from = rv_grid_at(fine, x, y);
            float *restrict to = rv_grid_at(coarse, x / 2, y / 2);
            gboolean is_first = x % 2 + y % 2 == 0;
            for (int c = 0; c < fine->channels; c++)
                to[c] = is_first ? from[c] : MAX(to[c], from[c]);
        }
    }
}

void rv_grid_double(const RvGrid *sum, const RvGrid *coarse, const RvGrid *fine)
{
    for (int y = 0; y < sum->height; y++) {
        for (int x = 0; x < sum->width; x++) {
            const float *wide = rv_grid_at(coarse, x / 2, y / 2);
            const float *near = rv_grid_at(fine, x, y);
            float *to = rv_grid_at(sum, x, y);
            for (int c = 0; c < sum->channels; c++)
                to[c] = near[c] + wide[c];
        }
    }
}
