/* strokes.h: measures of one character's strokes, which hold from font to font.
 *
 * Lengths are in heights of a digit. Each measure sums ink over many pixels, so that it is finer
 * than one pixel and a codec's noise cancels out. */
#pragma once

#include "vision/glyphs.h"

/* Of "0", "O" and "D", and of "8" and "B", which have a waist. */
typedef struct {
    double width;    /* between the middles of its two sides */
    double rounding; /* how far its left side draws in, summed over the top, the foot and a waist */
} RvRing;

RvRing rv_strokes_of_ring(const RvGlyphLine *line, const RvGlyph *glyph, gboolean has_waist);

/* Of "1", "l", "T" and "J": the ink beside the stem at each corner, in widths of the stem. */
typedef struct {
    double top_left, top_right, foot_left, foot_right;
} RvStem;

RvStem rv_strokes_of_stem(const RvGlyphLine *line, const RvGlyph *glyph);

/* Of "2" and "Z": how far the right side passes the end of the top stroke, just under it. */
double rv_strokes_shoulder(const RvGlyphLine *line, const RvGlyph *glyph);

/* Its width over that of the line's digits, "0", "1" and "4" aside; 0 if there are none. */
double rv_strokes_width_among_digits(const RvGlyphLine *line, const RvGlyph *glyph);

/* The width, in pixels of full ink, of the clearest comma's tail between two columns. */
double rv_strokes_tail(const RvGlyphLine *line, int left, int right);

/* The length of a dash between the line's start and `digit`. The nose of a "4" counts. */
double rv_strokes_dash_before(const RvGlyphLine *line, const RvGlyph *digit);
