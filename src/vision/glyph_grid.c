#include "vision/glyph_grid.h"

#include <math.h>

enum {
    CELLS_PER_HEIGHT = 12, /* finer than the pixels of any text that is hard to read */
    ROWS_ABOVE = 2,        /* an "l" passes the digits; the rows left below are for a comma */
    SMALLEST_DIGIT = 5,    /* pixels */
};

/* A character's ink along the line, in pixels. */
typedef struct {
    double mass, middle, spread;
} Moments;

static Moments moments_of(const RvGlyphLine *line, const RvGlyph *glyph)
{
    double mass = G_MINFLOAT;
    double first = 0;
    double second = 0;
    for (int x = glyph->left; x < glyph->right; x++) {
        double ink = rv_glyphs_ink(line, x, (RvBand){ 0, 1 });
        double place = x + 0.5 - glyph->left;
        mass += ink;
        first += ink * place;
        second += ink * place * place;
    }
    double middle = first / mass;
    return (Moments){ mass, glyph->left + middle, sqrt(fmax(0, second / mass - middle * middle)) };
}

static guint8 byte_of(double share)
{
    return (guint8)lround(G_MAXUINT8 * CLAMP(share, 0, 1));
}

/* Ink that passes the grid is heaped on its sides, so that nothing between two cuts goes unseen. */
static void fill_row(const RvGlyphLine *line, const RvGlyph *glyph, double middle, int row,
                     guint8 *cells)
{
    enum { LAST = RV_GRID_COLUMNS - 1 };
    RvBand band = { (double)(row - ROWS_ABOVE) / CELLS_PER_HEIGHT,
                    (double)(row + 1 - ROWS_ABOVE) / CELLS_PER_HEIGHT };
    double zoom = CELLS_PER_HEIGHT / rv_glyphs_height(line);
    double sums[RV_GRID_COLUMNS] = { [0] = rv_glyphs_ink(line, glyph->left - 1, band),
                                     [LAST] = rv_glyphs_ink(line, glyph->right, band) };
    for (int x = glyph->left; x < glyph->right; x++) {
        double ink = rv_glyphs_ink(line, x, band);
        double from = (x - middle) * zoom + RV_GRID_COLUMNS / 2.0;
        for (int cell = (int)floor(from); cell < from + zoom; cell++)
            sums[CLAMP(cell, 1, LAST - 1)] +=
                ink * (fmin(cell + 1, from + zoom) - fmax(cell, from));
    }
    for (int column = 0; column < RV_GRID_COLUMNS; column++)
        cells[column] = byte_of(sums[column]);
}

/* The mean of the other digits that have about one width in any font; all 0 if there is none. */
static Moments usual_digit(const RvGlyphLine *line, const RvGlyph *glyph)
{
    Moments sum = { 0 };
    int count = 0;
    for (const RvGlyph *other = line->glyphs; other < line->glyphs + line->count; other++) {
        if (other != glyph && g_utf8_strchr("235689", -1, other->character)) {
            Moments moments = moments_of(line, other);
            sum.mass += moments.mass;
            sum.spread += moments.spread;
            count++;
        }
    }
    return (Moments){ .mass = sum.mass / MAX(1, count), .spread = sum.spread / MAX(1, count) };
}

RvGlyphGrid rv_glyph_grid(const RvGlyphLine *line, const RvGlyph *glyph)
{
    double height = rv_glyphs_height(line);
    Moments own = moments_of(line, glyph);
    Moments usual = usual_digit(line, glyph);
    /* Each is stretched, so that what fonts do to it spans most of a byte. */
    RvGlyphGrid grid = { .clues = {
                             byte_of(SMALLEST_DIGIT / height),
                             byte_of(line->mark.noise > 0),
                             byte_of(line->mark.box.width / height / line->count - 0.3),
                             byte_of(2 * usual.mass / height),
                             byte_of(3 * usual.spread / height),
                             byte_of(usual.spread > 0 ? own.spread / usual.spread - 0.6 : 0),
                         } };
    for (int row = 0; row < RV_GRID_ROWS; row++)
        fill_row(line, glyph, own.middle, row, grid.ink[row]);
    return grid;
}
