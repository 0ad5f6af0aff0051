#include "vision/corners.h"

#include "vision/colour.h"

#include <stdlib.h>

enum {
    STEP = 10,        /* levels of one colour: over JPEG's blocks, under a dark theme's borders */
    CROSSING = 48,    /* likewise: a border that cuts an edge, and not JPEG's ripples */
    BREAK = 3,        /* pixels of an edge that may be missing */
    LEAST_WIDTH = 96, /* of a window */
    LEAST_SIDE = 44,  /* over a line of a list, under the smallest message box */
    ROUNDING = 16,    /* the radius of a corner, at 200% */
    OVERSHOOT = 8,    /* an edge may run on into a letter behind the window */
    STRIDE = 4,       /* between the pixels that are sampled along an edge */
    /* A busy screen has a quarter of these; a grid or a photograph must not take seconds. */
    MOST_SIDES = 2000,
    MOST_RECTANGLES = 1000,
};

/* Along a row or a column. */
typedef struct {
    int at, from, to;
} Edge;

static int colour_step(const RvFrame *frame, RvFramePoint at, int dx, int dy)
{
    return rv_colour_distance(rv_colour_at(frame, at.x, at.y),
                              rv_colour_at(frame, at.x - dx, at.y - dy));
}

/* Whether an edge passes within a pixel or two, across the direction (dx, dy). */
static gboolean is_on_edge(const RvFrame *frame, RvFramePoint at, int dx, int dy)
{
    RvBox inner = rv_box_grow(rv_frame_bounds(frame), -1, -1);
    for (int off = -BREAK; off <= BREAK; off++) {
        RvFramePoint here = { at.x + off * dx, at.y + off * dy };
        if (rv_box_contains(inner, here) && colour_step(frame, here, dx, dy) > STEP)
            return TRUE;
    }
    return FALSE;
}

static void end_edge(Edge *edge, int least, GArray *edges)
{
    if (edge->to - edge->from >= least)
        g_array_append_val(edges, *edge);
    edge->from = edge->to = 0;
}

static void extend_edge(Edge *edge, int pixel, int least, GArray *edges)
{
    if (edge->to > 0 && pixel - edge->to > BREAK)
        end_edge(edge, least, edges);
    if (edge->to == 0)
        edge->from = pixel;
    edge->to = pixel + 1;
}

static GArray *find_sides(const RvFrame *frame)
{
    GArray *sides = g_array_new(FALSE, FALSE, sizeof(Edge));
    int width = rv_frame_width(frame);
    g_autofree Edge *open = g_new0(Edge, width);
    for (int x = 0; x < width; x++)
        open[x].at = x;
    g_autofree guint8 *steps = g_malloc(width);
    for (int y = 0; y < rv_frame_height(frame); y++) {
        const guint8 *row = rv_frame_get_row(frame, y);
        rv_pixels_compare(steps + 1, row + RV_PIXEL_BYTES, row, width - 1, STEP);
        for (int x = 1; (x = rv_pixels_next(steps, x, width)) < width; x++)
            extend_edge(&open[x], y, LEAST_SIDE, sides);
    }
    for (int x = 0; x < width; x++)
        end_edge(&open[x], LEAST_SIDE, sides);
    return sides;
}

/* An edge is cut where a border crosses it, as it may be in line with a rule behind the window. */
static GArray *find_tops(const RvFrame *frame)
{
    GArray *tops = g_array_new(FALSE, FALSE, sizeof(Edge));
    int width = rv_frame_width(frame);
    for (const RvBox *monitor = rv_frame_get_monitors(frame); !rv_box_is_empty(*monitor); monitor++)
        g_array_append_vals(tops, &(Edge){ monitor->y, monitor->x, rv_box_right(*monitor) }, 1);
    g_autofree guint8 *steps = g_malloc(width);
    for (int y = 1; y < rv_frame_height(frame); y++) {
        rv_pixels_compare(steps, rv_frame_get_row(frame, y), rv_frame_get_row(frame, y - 1), width,
                          STEP);
        Edge top = { .at = y };
        for (int x = 0; (x = rv_pixels_next(steps, x, width)) < width; x++) {
            int since_last = x - (top.to - 1);
            if (top.to > 0 && colour_step(frame, (RvFramePoint){ x, y }, since_last, 0) > CROSSING)
                end_edge(&top, LEAST_WIDTH, tops);
            extend_edge(&top, x, LEAST_WIDTH, tops);
        }
        end_edge(&top, LEAST_WIDTH, tops);
    }
    return tops;
}

/* The longest side that starts at the end `x` of a top edge; `outwards` is 1 on the right. */
static const Edge *side_from(const GArray *sides, int x, int y, int outwards)
{
    const Edge *longest = NULL;
    for (guint i = 0; i < sides->len; i++) {
        const Edge *side = &g_array_index(sides, Edge, i);
        int out = (side->at - x) * outwards;
        int down = side->from - y;
        if (MIN(out, down) >= -OVERSHOOT && MAX(out, down) <= ROUNDING &&
            (!longest || side->to > longest->to))
            longest = side;
    }
    return longest;
}

static RvCornered under_top(const RvFrame *frame, const GArray *sides, Edge top)
{
    RvBox monitor = rv_frame_monitor_at(frame, (RvFramePoint){ (top.from + top.to) / 2, top.at });
    gboolean starts_at_edge = abs(top.from - monitor.x) <= OVERSHOOT;
    gboolean ends_at_edge = abs(top.to - rv_box_right(monitor)) <= OVERSHOOT;
    if (starts_at_edge && ends_at_edge) /* maximised */
        return (RvCornered){
            { top.from, top.at, top.to - top.from, rv_box_bottom(monitor) - top.at }, TRUE
        };
    const Edge *left = side_from(sides, top.from, top.at, -1);
    const Edge *right = side_from(sides, top.to, top.at, 1);
    int x = left ? MIN(left->at, top.from) : top.from;
    int end = right ? MAX(right->at, top.to) : top.to;
    int bottom = MAX(left ? left->to : 0, right ? right->to : 0);
    return (RvCornered){ { x, top.at, end - x, bottom - top.at },
                         (left || starts_at_edge) && (right || ends_at_edge) };
}

/* Where a top edge runs on into a line behind the window, its two sides still start and end
 * together. A letter that touches one makes it start higher. */
static RvBox between_sides(const RvFrame *frame, Edge left, Edge right)
{
    int top = MAX(left.from, right.from);
    RvBox box = { left.at, top, right.at - left.at, MAX(left.to, right.to) - top };
    if (box.width < LEAST_WIDTH || abs(left.to - right.to) > BREAK ||
        abs(left.from - right.from) > ROUNDING)
        return (RvBox){ 0 };
    int on_edge = 0;
    for (int x = box.x; x < rv_box_right(box); x += STRIDE)
        on_edge += is_on_edge(frame, (RvFramePoint){ x, top }, 0, 1) ? STRIDE : 0;
    return 10 * on_edge >= 9 * box.width ? box : (RvBox){ 0 };
}

static gboolean is_known(const GArray *found, RvBox box)
{
    for (guint i = 0; i < found->len; i++) {
        RvCornered known = g_array_index(found, RvCornered, i);
        RvBox both = rv_box_union(known.box, box);
        if (known.is_whole && both.width - rv_box_overlap_x(known.box, box) <= ROUNDING &&
            abs(known.box.y - box.y) <= BREAK)
            return TRUE;
    }
    return FALSE;
}

static void add_paired_sides(const RvFrame *frame, const GArray *sides, GArray *found)
{
    const Edge *all = (const Edge *)sides->data;
    for (guint left = 0; left < sides->len; left++) {
        for (guint right = 0; right < sides->len && found->len < MOST_RECTANGLES; right++) {
            RvCornered cornered = { between_sides(frame, all[left], all[right]), TRUE };
            if (!rv_box_is_empty(cornered.box) && !is_known(found, cornered.box))
                g_array_append_val(found, cornered);
        }
    }
}

static int by_top_then_widest(gconstpointer a, gconstpointer b)
{
    RvBox one = ((const RvCornered *)a)->box;
    RvBox other = ((const RvCornered *)b)->box;
    return one.y != other.y ? one.y - other.y : other.width - one.width;
}

GArray *rv_cornered_find(const RvFrame *frame)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(RvCornered));
    g_autoptr(GArray) sides = find_sides(frame);
    g_autoptr(GArray) tops = find_tops(frame);
    for (guint i = 0; i < tops->len; i++) {
        RvCornered cornered = under_top(frame, sides, g_array_index(tops, Edge, i));
        if (!rv_box_is_empty(cornered.box))
            g_array_append_val(found, cornered);
    }
    if (sides->len <= MOST_SIDES)
        add_paired_sides(frame, sides, found);
    g_array_sort(found, by_top_then_widest);
    return found;
}

static int vote(const RvFrame *frame, RvBox within, RvFramePoint at, int dx, int dy)
{
    if (!rv_box_contains(within, at))
        return 0;
    return is_on_edge(frame, at, dx, dy) ? 1 : -1;
}

int rv_outline_balance(const RvFrame *frame, RvBox box, RvBox within)
{
    within = rv_box_grow(within, -OVERSHOOT, -OVERSHOOT);
    int balance = 0;
    for (int x = box.x; x < rv_box_right(box); x++)
        balance += vote(frame, within, (RvFramePoint){ x, box.y }, 0, 1) +
                   vote(frame, within, (RvFramePoint){ x, rv_box_bottom(box) }, 0, 1);
    for (int y = box.y; y < rv_box_bottom(box); y++)
        balance += vote(frame, within, (RvFramePoint){ box.x, y }, 1, 0) +
                   vote(frame, within, (RvFramePoint){ rv_box_right(box), y }, 1, 0);
    return balance;
}
