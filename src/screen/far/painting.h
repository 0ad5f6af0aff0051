/* painting.h: the picture that a server paints, piece by piece, in its library's buffer. */
#pragma once

#include "base/base.h"

typedef struct {
    const guint8 *pixels; /* lent; as in a frame */
    int width, height;
    guint8 *is_painted; /* a byte a pixel, until all are */
    gboolean has_changed;
    RvFrame *shown;
} RvPainting;

/* Starts anew, with nothing painted. NULL `pixels` frees all that it holds. */
void rv_painting_reset(RvPainting *painting, const guint8 *pixels, int width, int height);
void rv_painting_note_painted(RvPainting *painting, RvBox box);

/* Lends the picture, if it is whole and differs from the last. */
RvFrame *rv_painting_take_news(RvPainting *painting);
