#include "vision/echo.h"

#include "vision/blobs.h"

#include <stdlib.h>
#include <string.h>

enum {
    MARGIN = 8,        /* pixels around a change, so that its signs are whole */
    FEWEST_SIGNS = 3,  /* a caret and an icon that came up are no text */
    MOST_SIGNS = 400,  /* more are a new screen, in which the text cannot be told */
    WIDEST_PITCH = 3,  /* from one dot to the next, in their heights */
    SMALLEST_TEXT = 9, /* pixels; two dots, which are lower, must not pass for a word */
    QUARTERS = 4,      /* a font's pitch is no whole number of pixels */
};
/* Signs that repeat differ far less one pitch apart than half a pitch apart. */
static const double REPEATS = 0.3;

static gboolean has_changed(const RvFrame *before, const RvFrame *after, RvBox box)
{
    gsize offset = (gsize)box.x * RV_PIXEL_BYTES;
    for (int y = box.y; y < rv_box_bottom(box); y++)
        if (memcmp(rv_frame_get_row(before, y) + offset, rv_frame_get_row(after, y) + offset,
                   (gsize)box.width * RV_PIXEL_BYTES) != 0)
            return TRUE;
    return FALSE;
}

/* Between a box and the same box further right, by so many quarters of a pixel. */
static int unlikeness(const RvEdges *edges, RvBox box, int shift)
{
    int whole = shift / QUARTERS;
    int part = shift % QUARTERS;
    int sum = 0;
    for (int y = box.y; y < rv_box_bottom(box); y++)
        for (int x = box.x; x < rv_box_right(box); x++)
            sum += abs(QUARTERS * rv_edges_grey(edges, x, y) -
                       (QUARTERS - part) * rv_edges_grey(edges, x + whole, y) -
                       part * rv_edges_grey(edges, x + whole + 1, y));
    return sum;
}

/* Stars touch one another, so they are told by their rhythm and not one by one. */
static gboolean starts_a_mask(const RvEdges *edges, RvBox sign)
{
    for (int pitch = RV_LEAST_SIDE * QUARTERS;
         pitch <= WIDEST_PITCH * QUARTERS * sign.height &&
         sign.x + FEWEST_SIGNS * pitch / QUARTERS + 1 < edges->width;
         pitch++) {
        RvBox all_but_one = { sign.x, sign.y, (FEWEST_SIGNS - 1) * pitch / QUARTERS, sign.height };
        if (unlikeness(edges, all_but_one, pitch) <
            REPEATS * unlikeness(edges, all_but_one, pitch / 2))
            return TRUE;
    }
    return FALSE;
}

static int from_left(gconstpointer a, gconstpointer b)
{
    return ((const RvBox *)a)->x - ((const RvBox *)b)->x;
}

static gboolean starts_a_line(const GArray *signs, guint first)
{
    RvBox line = g_array_index(signs, RvBox, first);
    int unit = MAX(line.height, SMALLEST_TEXT); /* the caret, at the end, is taller */
    for (guint i = first + 1; i < signs->len; i++) {
        RvBox next = g_array_index(signs, RvBox, i);
        if (rv_box_shares_line(line, next) && next.x - rv_box_right(line) <= line.height)
            line = rv_box_union(line, next);
    }
    return line.width >= FEWEST_SIGNS * unit;
}

RvEcho rv_echo_between(const RvFrame *before, const RvFrame *after)
{
    RvBox bounds = rv_frame_bounds(after);
    RvBox changed = rv_frame_difference(before, after);
    if (rv_box_is_empty(changed) || rv_frame_width(before) != bounds.width ||
        rv_frame_height(before) != bounds.height)
        return RV_ECHO_NONE;
    RvBox area = rv_box_intersect(rv_box_grow(changed, MARGIN, MARGIN), bounds);
    g_autoptr(RvFrame) piece = rv_frame_crop(after, area);
    g_autoptr(RvEdges) edges = rv_edges_new(piece);
    g_autoptr(GArray) blobs = rv_blobs_find(edges);
    g_autoptr(GArray) signs = g_array_new(FALSE, FALSE, sizeof(RvBox));
    for (guint i = 0; i < blobs->len; i++) {
        RvBox box = g_array_index(blobs, RvBlob, i).box;
        if (MIN(box.width, box.height) >= RV_LEAST_SIDE &&
            has_changed(before, after, rv_box_shift(box, area.x, area.y)))
            g_array_append_val(signs, box);
    }
    g_array_sort(signs, from_left);
    RvEcho echo = RV_ECHO_NONE;
    for (guint i = 0; signs->len <= MOST_SIGNS && i < signs->len && echo != RV_ECHO_MASK; i++) {
        if (starts_a_mask(edges, g_array_index(signs, RvBox, i)))
            echo = RV_ECHO_MASK;
        else if (starts_a_line(signs, i))
            echo = RV_ECHO_LETTERS;
    }
    return echo;
}
