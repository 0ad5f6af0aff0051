#include "vision/ripples.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEAST_RIPPLE = 2, /* a dithered gradient wavers by 1 */
    MOST_RIPPLE = 24,
    /* Of the 576 pixels of nine cells. Smoothed letters have up to 8 by themselves. */
    NOISY_CRESTS = 16,
    /* At quality 40, ripples reach a fifth of the contrast that causes them. */
    CONTRAST_PER_RIPPLE = 5,
    LEAST_HEIGHT = 14,
    REACH = 7, /* pixels each way: a whole period of the slowest ripple */
};

G_STATIC_ASSERT(RV_RIPPLE_CELL == sizeof(guint64));

/* The rows of a row of cells, less the picture's first and last, which lack a neighbour. */
static int first_line(int row)
{
    return MAX(1, row * RV_RIPPLE_CELL);
}

static int end_of_lines(int row, int height)
{
    return MIN(height - 1, (row + 1) * RV_RIPPLE_CELL);
}

/* For each cell. A rim of empty cells lies around them, so that all have eight neighbours. */
static guint8 *count_crests(const RvRipples *ripples, const guint8 *grey, int width, int height)
{
    gsize stride = ripples->columns + 2;
    guint8 *cells = g_malloc0(stride * (ripples->rows + 2));
    g_autofree guint64 *counts = g_new(guint64, ripples->columns); /* a byte for each column */
    for (int row = 0; row < ripples->rows; row++) {
        memset(counts, 0, ripples->columns * sizeof *counts);
        for (int y = first_line(row); y < end_of_lines(row, height); y++) {
            const guint8 *line = grey + (gsize)y * width;
            if (memcmp(line - width, line, 2 * (gsize)width) != 0) /* three equal rows have none */
                rv_pixels_count_crests((guint8 *)counts, line, width, LEAST_RIPPLE, MOST_RIPPLE);
        }
        guint8 *first = cells + (row + 1) * stride + 1;
        for (int column = 0; column < ripples->columns; column++)
            first[column] = counts[column] * 0x0101010101010101 >> 56; /* the sum of its bytes */
    }
    return cells;
}

/* The codec's blocks may lie anywhere, so the neighbours have their say. Sets noisy cells to 1. */
static void find_noisy_cells(RvRipples *ripples, const guint8 *grey, int width, int height)
{
    g_autofree guint8 *crests = count_crests(ripples, grey, width, height);
    int columns = ripples->columns;
    gsize stride = columns + 2;
    for (int row = 0; row < ripples->rows; row++) {
        guint8 *restrict noisy = ripples->heights + (gsize)row * columns;
        for (int column = 0; column < columns; column++) {
            guint16 around = 0;
            for (int n = 0; n < 9; n++)
                around += crests[(row + n / 3) * stride + column + n % 3];
            noisy[column] = around >= NOISY_CRESTS;
        }
    }
}

/* For each cell, with a rim as in count_crests. */
static guint8 *measure_contrasts(const RvRipples *ripples, const guint8 *grey, int width,
                                 int height)
{
    gsize stride = ripples->columns + 2;
    guint8 *cells = g_malloc0(stride * (ripples->rows + 2));
    gsize padded = (gsize)ripples->columns * RV_RIPPLE_CELL;
    g_autofree guint8 *darkest = g_malloc(padded);
    g_autofree guint8 *brightest = g_malloc(padded);
    for (int row = 0; row < ripples->rows; row++) {
        memset(darkest, G_MAXUINT8, padded);
        memset(brightest, 0, padded);
        for (int y = first_line(row); y < end_of_lines(row, height); y++) {
            const guint8 *line = grey + (gsize)y * width;
            for (int x = 0; x < width; x++) {
                darkest[x] = MIN(darkest[x], line[x]);
                brightest[x] = MAX(brightest[x], line[x]);
            }
        }
        guint8 *cell = cells + (row + 1) * stride + 1;
        for (gsize left = 0; left < padded; left += RV_RIPPLE_CELL) {
            guint8 least = G_MAXUINT8;
            guint8 most = 0;
            for (int x = 0; x < RV_RIPPLE_CELL; x++) {
                least = MIN(least, darkest[left + x]);
                most = MAX(most, brightest[left + x]);
            }
            *cell++ = MAX(0, most - least);
        }
    }
    return cells;
}

static void measure_heights(RvRipples *ripples, const guint8 *grey, int width, int height)
{
    g_autofree guint8 *contrasts = measure_contrasts(ripples, grey, width, height);
    gsize stride = ripples->columns + 2;
    guint8 *cell = ripples->heights;
    for (int row = 0; row < ripples->rows; row++) {
        for (int column = 0; column < ripples->columns; column++, cell++) {
            if (!*cell)
                continue;
            int contrast = 0;
            for (int n = 0; n < 9; n++)
                contrast = MAX(contrast, contrasts[(row + n / 3) * stride + column + n % 3]);
            *cell = MAX(LEAST_HEIGHT, contrast / CONTRAST_PER_RIPPLE);
        }
    }
}

RvRipples *rv_ripples_measure(const guint8 *grey, int width, int height)
{
    int columns = (width + RV_RIPPLE_CELL - 1) / RV_RIPPLE_CELL;
    int rows = (height + RV_RIPPLE_CELL - 1) / RV_RIPPLE_CELL;
    RvRipples *ripples = g_malloc0(sizeof *ripples + (gsize)columns * rows);
    ripples->columns = columns;
    ripples->rows = rows;
    find_noisy_cells(ripples, grey, width, height);
    ripples->any = memchr(ripples->heights, TRUE, (gsize)columns * rows) != NULL;
    if (ripples->any)
        measure_heights(ripples, grey, width, height);
    return ripples;
}

/* For each pixel of a row, those along one direction that are within a ripple of it. */
typedef struct {
    guint16 *sums;
    guint8 *counts;
} Level;

static guint8 mean_at(Level level, int x)
{
    /* Floats divide many at a time, and exactly at this size. */
    int rounded = level.sums[x] + level.counts[x] / 2;
    return (guint8)((float)rounded / (float)level.counts[x]);
}

/* The columns of a row from `left` up to `right`. `above` and `below` count the picture's rows. */
static void smooth_row(guint8 *restrict smooth, const guint8 *row, const guint8 *ripples, int width,
                       int left, int right, int above, int below)
{
    g_autofree guint16 *sums = g_new0(guint16, 2 * (gsize)width);
    g_autofree guint8 *counts = g_malloc0(2 * (gsize)width);
    Level across = { sums, counts };
    Level down = { sums + width, counts + width };
    for (int i = -REACH; i <= REACH; i++) {
        int from = MAX(left, -i);
        int to = MIN(right, width - i);
        if (from < to)
            rv_pixels_add_near(across.sums + from, across.counts + from, row + from, i,
                               ripples + from, to - from);
        if (-i <= above && i <= below)
            rv_pixels_add_near(down.sums + left, down.counts + left, row + left, (gssize)i * width,
                               ripples + left, right - left);
    }
    for (int x = left; x < right; x++) {
        guint8 level = mean_at(across, x);
        guint8 upright = mean_at(down, x);
        /* On a line, the direction of the line keeps its brightness; noise has no direction. */
        smooth[x] = abs(level - row[x]) < abs(upright - row[x]) ? level : upright;
    }
}

guint8 *rv_ripples_smooth(const RvRipples *ripples, const guint8 *grey, int width, int height)
{
    guint8 *smooth = g_memdup2(grey, (gsize)width * height);
    g_autofree guint8 *heights = g_malloc(width); /* for each pixel; 0 leaves it as it is */
    for (int top = 0; top < height; top += RV_RIPPLE_CELL) {
        int left = width;
        int right = 0;
        for (int x = 0; x < width; x++) {
            heights[x] = rv_ripples_at(ripples, x, top);
            left = heights[x] ? MIN(left, x) : left;
            right = heights[x] ? x + 1 : right;
        }
        for (int y = top; left < right && y < MIN(height, top + RV_RIPPLE_CELL); y++)
            smooth_row(smooth + (gsize)y * width, grey + (gsize)y * width, heights, width, left,
                       right, y, height - 1 - y);
    }
    return smooth;
}
