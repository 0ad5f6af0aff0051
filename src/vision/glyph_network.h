/* glyph_network.h: which character a grid shows, by a small network that bench/glyphs trains.
 *
 * Design: it sees one character at a time and no word, so its faults are not the engine's. */
#pragma once

#include "vision/glyph_grid.h"

#define RV_GLYPH_ALPHABET "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz,.-/"

/* The classes are the alphabet's characters in order, then these. */
enum {
    RV_GLYPH_UNLISTED = sizeof RV_GLYPH_ALPHABET - 1,
    RV_GLYPH_MISCUT, /* two characters, a part of one, or none */
    RV_GLYPH_CLASSES,
};

/* They add up to 1. */
typedef struct {
    double of[RV_GLYPH_CLASSES];
} RvGlyphChances;

RvGlyphChances rv_glyph_network_guess(const RvGlyphGrid *grid);
