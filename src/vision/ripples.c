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

typedef struct {
    guint8 crests, darkest, brightest;
} Cell;

static Cell *survey_cells(const guint8 *grey, int width, int height, int columns, int rows)
{
    Cell *cells = g_new(Cell, (gsize)columns * rows);
    g_autofree guint8 *crests = g_malloc(width);
    g_autofree guint8 *darkest = g_malloc(width);
    g_autofree guint8 *brightest = g_malloc(width);
    for (int row = 0; row < rows; row++) {
        memset(crests, 0, width);
        memset(darkest, G_MAXUINT8, width);
        memset(brightest, 0, width);
        for (int y = MAX(1, row * RV_RIPPLE_CELL); y < MIN(height - 1, (row + 1) * RV_RIPPLE_CELL);
             y++) {
            const guint8 *line = grey + (gsize)y * width;
            rv_pixels_count_crests(crests, line, width, LEAST_RIPPLE, MOST_RIPPLE);
            for (int x = 0; x < width; x++) {
                darkest[x] = MIN(darkest[x], line[x]);
                brightest[x] = MAX(brightest[x], line[x]);
            }
        }
        for (int column = 0; column < columns; column++) {
            Cell cell = { .darkest = G_MAXUINT8 };
            for (int x = column * RV_RIPPLE_CELL; x < MIN(width, (column + 1) * RV_RIPPLE_CELL);
                 x++)
                cell = (Cell){ cell.crests + crests[x], MIN(cell.darkest, darkest[x]),
                               MAX(cell.brightest, brightest[x]) };
            cells[row * columns + column] = cell;
        }
    }
    return cells;
}

/* The codec's blocks may lie anywhere, so the neighbours have their say. */
static int height_around(const RvRipples *ripples, const Cell *cells, int column, int row)
{
    int crests = 0;
    int contrast = 0;
    for (int y = MAX(0, row - 1); y < MIN(ripples->rows, row + 2); y++) {
        for (int x = MAX(0, column - 1); x < MIN(ripples->columns, column + 2); x++) {
            Cell cell = cells[y * ripples->columns + x];
            crests += cell.crests;
            contrast = MAX(contrast, cell.brightest - cell.darkest);
        }
    }
    return crests >= NOISY_CRESTS ? MAX(LEAST_HEIGHT, contrast / CONTRAST_PER_RIPPLE) : 0;
}

RvRipples *rv_ripples_measure(const guint8 *grey, int width, int height)
{
    int columns = (width + RV_RIPPLE_CELL - 1) / RV_RIPPLE_CELL;
    int rows = (height + RV_RIPPLE_CELL - 1) / RV_RIPPLE_CELL;
    RvRipples *ripples = g_malloc0(sizeof *ripples + (gsize)columns * rows);
    ripples->columns = columns;
    ripples->rows = rows;
    g_autofree Cell *cells = survey_cells(grey, width, height, columns, rows);
    for (int i = 0; i < columns * rows; i++) {
        ripples->heights[i] = height_around(ripples, cells, i % columns, i / columns);
        ripples->any |= ripples->heights[i] > 0;
    }
    return ripples;
}

/* The mean of the pixels along one direction that are within a ripple of this one. */
static int level_along(const guint8 *pixel, gssize step, int before, int after, int ripple)
{
    int sum = 0;
    int count = 0;
    for (int i = -MIN(before, REACH); i <= MIN(after, REACH); i++) {
        int is_near = abs(pixel[i * step] - *pixel) <= ripple;
        sum += is_near * pixel[i * step];
        count += is_near;
    }
    return (sum + count / 2) / MAX(1, count);
}

guint8 *rv_ripples_smooth(const RvRipples *ripples, const guint8 *grey, int width, int height)
{
    guint8 *smooth = g_memdup2(grey, (gsize)width * height);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int ripple = rv_ripples_at(ripples, x, y);
            if (ripple == 0) {
                x += RV_RIPPLE_CELL - 1;
                continue;
            }
            const guint8 *pixel = grey + (gsize)y * width + x;
            int across = level_along(pixel, 1, x, width - 1 - x, ripple);
            int down = level_along(pixel, width, y, height - 1 - y, ripple);
            /* On a line, the direction of the line keeps its brightness; noise has no direction. */
            smooth[pixel - grey] = abs(across - *pixel) < abs(down - *pixel) ? across : down;
        }
    }
    return smooth;
}
