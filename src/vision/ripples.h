/* ripples.h: the noise that a lossy codec leaves around text and lines.
 *
 * Design: a remote desktop sends some parts of a picture exactly and others as JPEG, so noise is
 * judged cell by cell, and a cell that has none is left as it is. */
#pragma once

#include "base/base.h"

enum { RV_RIPPLE_CELL = 8 }; /* pixels: a JPEG block */

typedef struct {
    int columns, rows;
    gboolean any;
    guint8 heights[]; /* for each cell, the most levels of brightness that are noise; or 0 */
} RvRipples;

/* `grey` has one byte a pixel. Free with g_free. */
RvRipples *rv_ripples_measure(const guint8 *grey, int width, int height);

static inline int rv_ripples_at(const RvRipples *ripples, int x, int y)
{
    return ripples->heights[y / RV_RIPPLE_CELL * ripples->columns + x / RV_RIPPLE_CELL];
}

/* A copy of `grey` with the ripples smoothed away, and faint lines kept. Free with g_free. */
guint8 *rv_ripples_smooth(const RvRipples *ripples, const guint8 *grey, int width, int height);
