#include "screen/wire/tile.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { PIXEL_BYTES = 4, COLOURS = 3 };

static size_t row_start(int width, RvWireBox tile, int y)
{
    return ((size_t)(tile.y + y) * width + tile.x) * PIXEL_BYTES;
}

size_t rv_tile_pack(const uint8_t *pixels, int width, RvWireBox tile,
                    uint8_t packed[RV_TILE_LONGEST_PACKED])
{
    uLong plain_size = (uLong)tile.width * tile.height * COLOURS;
    uint8_t *plain = malloc(plain_size);
    for (int y = 0; plain && y < tile.height; y++)
        for (int x = 0; x < tile.width; x++)
            memcpy(plain + (y * tile.width + x) * COLOURS,
                   pixels + row_start(width, tile, y) + x * PIXEL_BYTES, COLOURS);
    uLongf size = RV_TILE_LONGEST_PACKED;
    bool is_packed = plain && compress2(packed, &size, plain, plain_size, Z_BEST_SPEED) == Z_OK;
    free(plain);
    return is_packed ? size : 0;
}

bool rv_tile_unpack(uint8_t *pixels, int width, RvWireBox tile, const void *packed, size_t size)
{
    uLongf due = (uLongf)tile.width * tile.height * COLOURS;
    uLongf plain_size = due;
    uint8_t *plain = malloc(due);
    bool is_whole =
        plain && uncompress(plain, &plain_size, packed, (uLong)size) == Z_OK && plain_size == due;
    for (int y = 0; is_whole && y < tile.height; y++)
        for (int x = 0; x < tile.width; x++)
            memcpy(pixels + row_start(width, tile, y) + x * PIXEL_BYTES,
                   plain + (y * tile.width + x) * COLOURS, COLOURS);
    free(plain);
    return is_whole;
}
