#include "vision/strokes.h"

#include <math.h>

static const RvBand TOP = { 0, 0.13 }, FOOT = { 0.87, 1 }; /* as thick as a stroke */

/* The ink of some columns, each averaged over a band. */
typedef struct {
    const RvGlyphLine *line;
    int left, right;
    RvBand band;
} Slice;

static Slice slice_of(const RvGlyphLine *line, const RvGlyph *glyph, RvBand band)
{
    return (Slice){ line, glyph->left, glyph->right, band };
}

static double ink_left_of(Slice slice, double place)
{
    double sum = 0;
    for (int x = slice.left; x < slice.right; x++)
        sum += rv_glyphs_ink(slice.line, x, slice.band) * CLAMP(place - x, 0, 1);
    return sum;
}

static double ink_in(Slice slice)
{
    return ink_left_of(slice, slice.right);
}

/* The place that has so much ink on its left. */
static double place_after(Slice slice, double ink)
{
    for (int x = slice.left; x < slice.right; x++) {
        double here = rv_glyphs_ink(slice.line, x, slice.band);
        if (here > MAX(ink, 0))
            return x + ink / here;
        ink -= here;
    }
    return slice.right;
}

/* The place that has so much ink on its right. */
static double place_before(Slice slice, double ink)
{
    return place_after(slice, ink_in(slice) - ink);
}

RvRing rv_strokes_of_ring(const RvGlyphLine *line, const RvGlyph *glyph, gboolean has_waist)
{
    static const RvBand plain[] = { { 0.3, 0.5 }, { 0.5, 0.7 } };
    static const RvBand lobes[] = { { 0.18, 0.33 }, { 0.62, 0.8 } };
    static const RvBand WAIST = { 0.4, 0.54 };
    static const double WAIST_WEIGHT = 1.5; /* a neighbour's ink leaks into it least */
    Slice upper = slice_of(line, glyph, (has_waist ? lobes : plain)[0]);
    Slice lower = slice_of(line, glyph, (has_waist ? lobes : plain)[1]);
    double half_stroke = (ink_in(upper) + ink_in(lower)) / 8; /* each slice crosses two strokes */
    double left = (place_after(upper, half_stroke) + place_after(lower, half_stroke)) / 2;
    double right = (place_before(upper, half_stroke) + place_before(lower, half_stroke)) / 2;
    double rounding = place_after(slice_of(line, glyph, TOP), half_stroke) +
                      place_after(slice_of(line, glyph, FOOT), half_stroke) - 2 * left;
    if (has_waist)
        rounding += WAIST_WEIGHT * (place_after(slice_of(line, glyph, WAIST), half_stroke) - left);
    return (RvRing){ (right - left) / rv_glyphs_height(line), rounding / rv_glyphs_height(line) };
}

/* The ink that `end` has and `stem` has not, on the left of a place. */
static double excess_left_of(Slice end, Slice stem, double place)
{
    return (ink_left_of(end, place) - ink_left_of(stem, place)) / fmax(ink_in(stem), G_MINFLOAT);
}

static double excess_right_of(Slice end, Slice stem, double place)
{
    return excess_left_of(end, stem, end.right) - excess_left_of(end, stem, place);
}

RvStem rv_strokes_of_stem(const RvGlyphLine *line, const RvGlyph *glyph)
{
    static const double ASIDE = 0.1; /* from the stem's middle to past its blur */
    Slice stem = slice_of(line, glyph, (RvBand){ 0.45, 0.72 });
    Slice top = slice_of(line, glyph, (RvBand){ 0, 0.35 });
    Slice foot = slice_of(line, glyph, (RvBand){ 0.85, 1.25 }); /* a "J" may hang below the line */
    double middle = place_after(stem, ink_in(stem) / 2);
    double left = middle - ASIDE * rv_glyphs_height(line);
    double right = middle + ASIDE * rv_glyphs_height(line);
    return (RvStem){ excess_left_of(top, stem, left), excess_right_of(top, stem, right),
                     excess_left_of(foot, stem, left), excess_right_of(foot, stem, right) };
}

double rv_strokes_shoulder(const RvGlyphLine *line, const RvGlyph *glyph)
{
    Slice side = slice_of(line, glyph, (RvBand){ 0.25, 0.4 });
    double half_stroke = ink_in(side) / 2;
    double top_end = place_before(slice_of(line, glyph, TOP), half_stroke);
    return (place_before(side, half_stroke) - top_end) / rv_glyphs_height(line);
}

/* The darkest stretch of a column that is one pixel tall. */
static double darkest_in(const RvGlyphLine *line, int x, RvBand band)
{
    double row = 1 / rv_glyphs_height(line);
    double darkest = 0;
    for (int step = 0; band.from + (step / 2.0 + 1) * row <= band.to; step++) {
        double from = band.from + step * row / 2;
        darkest = fmax(darkest, rv_glyphs_ink(line, x, (RvBand){ from, from + row }));
    }
    return darkest;
}

static double extent_of(const RvGlyphLine *line, const RvGlyph *glyph)
{
    static const double STROKE = 0.7; /* of full ink: a column this dark counts whole */
    double extent = 0;
    for (int x = glyph->left; x < glyph->right; x++)
        extent += fmin(1, darkest_in(line, x, (RvBand){ 0, 1 }) / STROKE);
    return extent;
}

double rv_strokes_width_among_digits(const RvGlyphLine *line, const RvGlyph *glyph)
{
    double sum = 0;
    int count = 0;
    for (const RvGlyph *other = line->glyphs; other < line->glyphs + line->count; other++) {
        if (g_utf8_strchr("2356789", -1, other->character)) {
            sum += extent_of(line, other);
            count++;
        }
    }
    return sum > 0 ? extent_of(line, glyph) * count / sum : 0;
}

/* A tail is narrow, unlike an underline, hangs from a dot, unlike noise, and has a gap above it,
 * unlike the foot of a "9". */
static double tail_at(const RvGlyphLine *line, int x)
{
    static const double DIP = 0.3;    /* pixels by which round digits pass the baseline */
    static const double BLEED = 0.15; /* ink that the digits on each side shed into the gap */
    double height = rv_glyphs_height(line);
    RvBand below = { 1 + DIP / height, 1.15 + DIP / height };
    int apart = (int)fmax(3, round(0.3 * height));
    double beside = fmax(ink_in((Slice){ line, x - apart, x - apart + 2, below }),
                         ink_in((Slice){ line, x + apart, x + apart + 2, below }));
    double tail = ink_in((Slice){ line, x, x + 2, below }) - beside;
    double dot = ink_in((Slice){ line, x, x + 3, FOOT });
    double above = 1;
    for (int column = x; column < x + 3; column++)
        above = fmin(above, darkest_in(line, column, (RvBand){ 0.3, 0.75 }));
    return MIN(tail, dot) - MAX(0, above - BLEED);
}

double rv_strokes_tail(const RvGlyphLine *line, int left, int right)
{
    double clearest = 0;
    for (int x = left; x + 2 <= right; x++)
        clearest = fmax(clearest, tail_at(line, x));
    return clearest;
}

/* Ink where a dash has none. */
static double ink_off_middle(const RvGlyphLine *line, int x)
{
    return fmax(darkest_in(line, x, (RvBand){ 0, 0.35 }),
                darkest_in(line, x, (RvBand){ 0.82, 1.05 }));
}

double rv_strokes_dash_before(const RvGlyphLine *line, const RvGlyph *digit)
{
    static const double BODY_INK = 0.4; /* more than noise */
    static const double BULGE = 0.2;    /* a round digit's middle passes its top and its foot */
    int start = line->glyphs[0].left;
    int body = start;
    while (body < digit->right && ink_off_middle(line, body) < BODY_INK)
        body++;
    double end = body - BULGE * rv_glyphs_height(line);
    double length = 0;
    for (int x = start; x < end; x++) {
        double ink = darkest_in(line, x, (RvBand){ 0.4, 0.82 }) - ink_off_middle(line, x);
        length += MIN(1, end - x) * MAX(0, ink);
    }
    return length / rv_glyphs_height(line);
}
