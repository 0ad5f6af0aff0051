/* glyph_grid.h: one character's ink on a grid of fixed size, whatever the size of its font.
 *
 * The network's weights were learned on these very values: see bench/glyphs before changing any. */
#pragma once

#include "vision/glyphs.h"

enum {
    RV_GRID_ROWS = 17,
    RV_GRID_COLUMNS = 20, /* the first and the last are what lies just past each cut */
    RV_GRID_CLUES = 6,    /* about the font, from the rest of the line */
};

/* Each value is from 0 to 255. */
typedef struct {
    guint8 ink[RV_GRID_ROWS][RV_GRID_COLUMNS];
    guint8 clues[RV_GRID_CLUES];
} RvGlyphGrid;

RvGlyphGrid rv_glyph_grid(const RvGlyphLine *line, const RvGlyph *glyph);
