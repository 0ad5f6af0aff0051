/* colour.h: the colour of a frame's pixel. */
#pragma once

#include "base/base.h"

enum { RV_COLOUR_PARTS = 3 };

/* In the order of a frame's bytes. */
typedef struct {
    int parts[RV_COLOUR_PARTS];
} RvColour;

static inline RvColour rv_colour_at(const RvFrame *frame, int x, int y)
{
    const guint8 *pixel = rv_frame_get_row(frame, y) + (gsize)x * RV_PIXEL_BYTES;
    return (RvColour){ { pixel[0], pixel[1], pixel[2] } };
}

/* The largest difference between their parts. */
static inline int rv_colour_distance(RvColour a, RvColour b)
{
    int distance = 0;
    for (int part = 0; part < RV_COLOUR_PARTS; part++)
        distance = MAX(distance, ABS(a.parts[part] - b.parts[part]));
    return distance;
}
