#include "core/picture.h"

#include <stdlib.h>
#include <string.h>

enum { CELL = RV_TILE_TALLEST }; /* square, and small enough that a caret costs little */

bool rv_picture_reset(RvPicture *picture, RvWireBox box)
{
    size_t count = (size_t)box.width * box.height;
    free(picture->pixels);
    picture->pixels = count ? calloc(count, sizeof *picture->pixels) : NULL;
    picture->box = picture->pixels ? box : (RvWireBox){ 0 };
    return picture->pixels;
}

void rv_picture_paste(RvPicture *picture, const RvPicture *piece)
{
    RvWireBox both = rv_overlap(picture->box, piece->box);
    for (int y = both.y; both.width > 0 && y < both.y + both.height; y++) {
        uint32_t *to = rv_picture_at(picture, both.x, y);
        const uint32_t *from = rv_picture_at(piece, both.x, y);
        for (int x = 0; x < both.width; x++)
            to[x] = from[x] & RV_COLOUR_BITS;
    }
}

static bool take_cell(RvPicture *sent, const RvPicture *now, RvWireBox cell)
{
    bool differs = false;
    size_t size = cell.width * sizeof *now->pixels;
    for (int y = cell.y; y < cell.y + cell.height; y++) {
        size_t at = (size_t)y * now->box.width + cell.x;
        differs = differs || memcmp(sent->pixels + at, now->pixels + at, size) != 0;
        if (differs)
            memcpy(sent->pixels + at, now->pixels + at, size);
    }
    return differs;
}

int rv_picture_catch_up(RvPicture *sent, const RvPicture *now, bool is_all_due, RvTileSink *sink,
                        void *data)
{
    int count = 0, width = now->box.width, height = now->box.height;
    for (int y = 0; y < height; y += CELL) {
        RvWireBox tile = { 0, y, 0, rv_min(CELL, height - y) };
        for (int x = 0; x < width; x += CELL) {
            RvWireBox cell = { x, y, rv_min(CELL, width - x), tile.height };
            bool is_due = take_cell(sent, now, cell) || is_all_due;
            tile.x = tile.width ? tile.x : x;
            tile.width += is_due ? cell.width : 0;
            if (tile.width && (!is_due || tile.width == RV_TILE_WIDEST || x + CELL >= width)) {
                sink(sent, tile, data);
                count++;
                tile.width = 0;
            }
        }
    }
    return count;
}
