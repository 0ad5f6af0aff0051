/* geometry.h: each coordinate space is a type, so clicking an unconverted point does not
 * compile. */
#pragma once

#include <glib.h>

/* Physical pixels over all monitors; may be negative. */
typedef struct {
    int x, y;
} RvDesktopPoint;

/* Pixels from a frame's top left corner. */
typedef struct {
    int x, y;
} RvFramePoint;

/* In a frame's pixels, unless its owner says otherwise. Empty when it has no area. */
typedef struct {
    int x, y, width, height;
} RvBox;

static inline RvDesktopPoint rv_frame_point_to_desktop(RvFramePoint point, RvDesktopPoint origin)
{
    return (RvDesktopPoint){ point.x + origin.x, point.y + origin.y };
}

static inline RvFramePoint rv_desktop_point_to_frame(RvDesktopPoint point, RvDesktopPoint origin)
{
    return (RvFramePoint){ point.x - origin.x, point.y - origin.y };
}

static inline int rv_box_right(RvBox box)
{
    return box.x + box.width;
}

static inline int rv_box_bottom(RvBox box)
{
    return box.y + box.height;
}

static inline gboolean rv_box_is_empty(RvBox box)
{
    return box.width <= 0 || box.height <= 0;
}

static inline RvFramePoint rv_box_centre(RvBox box)
{
    return (RvFramePoint){ box.x + box.width / 2, box.y + box.height / 2 };
}

static inline gboolean rv_box_contains(RvBox box, RvFramePoint point)
{
    return point.x >= box.x && point.x < rv_box_right(box) && point.y >= box.y &&
           point.y < rv_box_bottom(box);
}

static inline RvBox rv_box_grow(RvBox box, int dx, int dy)
{
    return (RvBox){ box.x - dx, box.y - dy, box.width + 2 * dx, box.height + 2 * dy };
}

static inline RvBox rv_box_shift(RvBox box, int dx, int dy)
{
    return (RvBox){ box.x + dx, box.y + dy, box.width, box.height };
}

/* Columns that both boxes cover; when negative, the gap between them. */
static inline int rv_box_overlap_x(RvBox a, RvBox b)
{
    return MIN(rv_box_right(a), rv_box_right(b)) - MAX(a.x, b.x);
}

/* Rows that both boxes cover; when negative, the gap between them. */
static inline int rv_box_overlap_y(RvBox a, RvBox b)
{
    return MIN(rv_box_bottom(a), rv_box_bottom(b)) - MAX(a.y, b.y);
}

static inline RvBox rv_box_intersect(RvBox a, RvBox b)
{
    return (RvBox){ MAX(a.x, b.x), MAX(a.y, b.y), MAX(0, rv_box_overlap_x(a, b)),
                    MAX(0, rv_box_overlap_y(a, b)) };
}

static inline gboolean rv_box_meets(RvBox a, RvBox b)
{
    return !rv_box_is_empty(rv_box_intersect(a, b));
}

static inline RvBox rv_box_union(RvBox a, RvBox b)
{
    if (rv_box_is_empty(a) || rv_box_is_empty(b))
        return rv_box_is_empty(a) ? b : a;
    int x = MIN(a.x, b.x);
    int y = MIN(a.y, b.y);
    return (RvBox){ x, y, MAX(rv_box_right(a), rv_box_right(b)) - x,
                    MAX(rv_box_bottom(a), rv_box_bottom(b)) - y };
}

static inline gboolean rv_box_shares_line(RvBox a, RvBox b)
{
    return 2 * rv_box_overlap_y(a, b) > MIN(a.height, b.height);
}

/* The same box, but for the pixel or two of faint rim that a highlight adds or takes. */
static inline gboolean rv_box_is_about(RvBox a, RvBox b)
{
    enum { SLACK = 3 };
    RvBox both = rv_box_union(a, b);
    return both.width - rv_box_overlap_x(a, b) <= SLACK &&
           both.height - rv_box_overlap_y(a, b) <= SLACK;
}

/* `boxes` is a GArray of RvBox. */
static inline gboolean rv_box_meets_any(RvBox box, const GArray *boxes)
{
    for (guint i = 0; i < boxes->len; i++)
        if (rv_box_meets(box, g_array_index(boxes, RvBox, i)))
            return TRUE;
    return FALSE;
}
