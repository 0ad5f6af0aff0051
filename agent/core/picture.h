/* picture.h: pixels of the desktop, and which of them the server lacks. */
#pragma once

#include "core/basics.h"

typedef struct {
    RvWireBox box;    /* on the desktop */
    uint32_t *pixels; /* blue, green, red and a byte that is always 0 */
} RvPicture;

enum { RV_COLOUR_BITS = 0xffffff };

/* Makes it black. False if memory ran out. An empty box frees it. */
bool rv_picture_reset(RvPicture *picture, RvWireBox box);

static inline uint32_t *rv_picture_at(const RvPicture *picture, int x, int y)
{
    return picture->pixels + (size_t)(y - picture->box.y) * picture->box.width +
           (x - picture->box.x);
}

/* Where they overlap. The fourth byte of `piece` may be anything. */
void rv_picture_paste(RvPicture *picture, const RvPicture *piece);

/* `tile` counts from the picture's corner. */
typedef void RvTileSink(const RvPicture *picture, RvWireBox tile, void *data);

/* Brings `sent` up to `now`, which has the same box. Returns the count of tiles. */
int rv_picture_catch_up(RvPicture *sent, const RvPicture *now, bool is_all_due, RvTileSink *sink,
                        void *data);
