/* edges.h: where brightness jumps, sorted into ink and rules.
 *
 * Design: a jump from the pixel on the left and a jump from the pixel above are kept apart. A
 * horizontal rule is made of the second kind alone, so taking it away leaves whole the letters that
 * touch it. Light and dark themes give the same edges. */
#pragma once

#include "vision/ripples.h"

enum {
    RV_EDGE_INK_LEFT = RV_JUMP_LEFT,   /* differs from the pixel on its left */
    RV_EDGE_INK_ABOVE = RV_JUMP_ABOVE, /* differs from the pixel above */
    RV_EDGE_RULE_LEFT = 1 << 2,        /* as INK_LEFT, but part of a vertical rule */
    RV_EDGE_RULE_ABOVE = 1 << 3,
    RV_EDGE_INK = RV_EDGE_INK_LEFT | RV_EDGE_INK_ABOVE,
    RV_EDGE_RULE = RV_EDGE_RULE_LEFT | RV_EDGE_RULE_ABOVE,
};

/* Greyed-out text jumps by about 30 levels of 255; a button's gradient by under 10. */
enum { RV_EDGE_JUMP = 22 };

/* Ink is never in the first row or column. A blank row follows the last row's flags, and then this
 * many bytes, so a loop may look past the end. */
enum { RV_EDGE_PADDING = 32 };

typedef struct {
    int width, height;
    guint8 *grey, *flags; /* one byte a pixel each */
    guint8 *smooth;       /* `grey` without a codec's ripples; the same bytes if there are none */
    RvRipples *ripples;
    const RvFrame *frame; /* lent */
} RvEdges;

RvEdges *rv_edges_new(const RvFrame *frame);
void rv_edges_free(RvEdges *edges);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvEdges, rv_edges_free)

static inline RvBox rv_edges_bounds(const RvEdges *edges)
{
    return (RvBox){ 0, 0, edges->width, edges->height };
}

static inline guint8 rv_edges_grey(const RvEdges *edges, int x, int y)
{
    return edges->grey[(gsize)y * edges->width + x];
}

static inline guint8 rv_edges_smooth(const RvEdges *edges, int x, int y)
{
    return edges->smooth[(gsize)y * edges->width + x];
}

/* The levels of brightness that smoothing leaves of a codec's ripples there; 0 if it had none. */
static inline int rv_edges_slack(const RvEdges *edges, int x, int y)
{
    enum { SMOOTHED_RIPPLE = 6 };
    return rv_ripples_at(edges->ripples, x, y) > 0 ? SMOOTHED_RIPPLE : 0;
}

/* Nothing, outside the picture. */
static inline guint8 rv_edges_flags(const RvEdges *edges, int x, int y)
{
    gboolean inside = x >= 0 && y >= 0 && x < edges->width && y < edges->height;
    return inside ? edges->flags[(gsize)y * edges->width + x] : 0;
}

/* The commonest brightness along the inside of the box's border. */
int rv_edges_background(const RvEdges *edges, RvBox box);

/* The brightness behind the text in a box, which lies inside the picture, even if a border hugs
 * it. */
int rv_edges_paper(const RvEdges *edges, RvBox box);

/* The most that a pixel of the box differs from a brightness. */
int rv_edges_strongest(const RvEdges *edges, RvBox box, int background);

/* Whether a vertical rule stands between two boxes on one line. */
gboolean rv_edges_part(const RvEdges *edges, RvBox a, RvBox b);

/* The ruled box around a point: a field, a button, a cell, a pane. */
RvBox rv_edges_enclosure(const RvEdges *edges, RvFramePoint point);
