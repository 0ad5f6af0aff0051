/* glyphs.h: where each character of a known text stands among its pixels.
 *
 * Design: the engine's own boxes are often a character off. Since the text is known, it is cut
 * where the least ink is crossed and each piece has a build that suits its character. */
#pragma once

#include "vision/marks.h"

typedef struct {
    gunichar character;
    gboolean follows_space;
    int left, right; /* columns of the frame, with a share of the gap on each side */
} RvGlyph;

typedef struct {
    const RvEdges *edges;
    RvMark mark;
    double top, baseline; /* of the digits, to a fraction of a pixel */
    double slant;         /* of italics, which are measured as if upright */
    RvGlyph *glyphs;
    int count;
} RvGlyphLine;

/* `mark` holds `text`, which has a digit, and nothing else. `edges` must outlive the line. NULL if
 * the text cannot fit the mark. */
RvGlyphLine *rv_glyphs_cut(const RvEdges *edges, const RvMark *mark, const char *text);
void rv_glyphs_free(RvGlyphLine *line);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvGlyphLine, rv_glyphs_free)

static inline double rv_glyphs_height(const RvGlyphLine *line)
{
    return line->baseline - line->top;
}

/* Rows of a line: 0 is the top of its digits, and 1 their foot. */
typedef struct {
    double from, to;
} RvBand;

/* A column's mean ink, from 0 to 1. */
double rv_glyphs_ink(const RvGlyphLine *line, int x, RvBand band);
