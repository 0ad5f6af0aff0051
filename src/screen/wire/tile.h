/* tile.h: a piece of a picture, as it travels: blue, green and red, row by row, through zlib.
 *
 * `pixels` is the whole picture: `width` pixels a row, of four bytes each. The caller sees to it
 * that the tile lies within it, and within the wire's limits. */
#pragma once

#include "screen/wire/wire.h"

enum { RV_TILE_LONGEST_PACKED = RV_WIRE_LONGEST - 1 - (int)sizeof(RvWireBox) };

/* Returns its size, or 0 if memory ran out. */
size_t rv_tile_pack(const uint8_t *pixels, int width, RvWireBox tile,
                    uint8_t packed[RV_TILE_LONGEST_PACKED]);

/* False, with the picture untouched, unless it unpacks to exactly that tile. */
bool rv_tile_unpack(uint8_t *pixels, int width, RvWireBox tile, const void *packed, size_t size);
