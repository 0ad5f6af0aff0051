/* blobs.c: finds the pieces of ink, and tells drawings from letters. */
#include "vision/blobs.h"

#include "vision/ground.h"

#include <stdlib.h>

enum {
    PALE_TINT = 6,   /* a pale drawing's paper differs this much from the background */
    PALE_PATCH = 10, /* smoothing smears small letters into pale squares of up to 9 */
    DEEP_TINT = 60,
    DEEP_PATCH = 7,   /* and small bold ones into deep squares of up to 6 */
    LEAST_BULLET = 9, /* a smaller one may be a dot of a password, or a smear of letters */
    ARROW_TAPER = 4,  /* the most that an arrow narrows from one row to the next */
};

/* Not a GArray, whose calls cannot be inlined. */
typedef struct {
    RvFramePoint *points;
    gsize count, room;
} Stack;

static inline void push(Stack *stack, RvFramePoint point)
{
    if (stack->count == stack->room)
        stack->points = g_renew(RvFramePoint, stack->points, stack->room = 2 * stack->room + 1);
    stack->points[stack->count++] = point;
}

static RvBlob flood(const RvEdges *edges, guint8 *restrict seen, Stack *stack, RvFramePoint start)
{
    RvBlob blob = { 0 };
    int highest_rule = G_MAXINT;
    int lowest_rule = -1;
    int width = edges->width;
    seen[(gsize)start.y * width + start.x] = TRUE;
    push(stack, start);
    while (stack->count > 0) {
        RvFramePoint at = stack->points[--stack->count];
        blob.box = rv_box_union(blob.box, (RvBox){ at.x, at.y, 1, 1 });
        blob.pixels++;
        /* Ink is never in the first row or column. */
        gboolean is_inside = at.x + 1 < width && at.y + 1 < edges->height;
        guint8 own = edges->flags[(gsize)at.y * width + at.x];
#pragma GCC unroll 9
        for (int n = 0; n < 9; n++) {
            RvFramePoint next = { at.x + n % 3 - 1, at.y + n / 3 - 1 };
            gsize place = (gsize)next.y * width + next.x;
            guint8 flags = is_inside ? edges->flags[place] : rv_edges_flags(edges, next.x, next.y);
            if (flags & RV_EDGE_RULE_LEFT)
                blob.rule_beside = next.x;
            if (flags & RV_EDGE_RULE_ABOVE) {
                highest_rule = MIN(highest_rule, next.y);
                lowest_rule = MAX(lowest_rule, next.y);
            }
            gboolean crosses_rule =
                next.y != at.y && ((next.y > at.y ? flags : own) & RV_EDGE_RULE_ABOVE);
            if ((flags & RV_EDGE_INK) && !crosses_rule && !seen[place]) {
                seen[place] = TRUE;
                push(stack, next);
            }
        }
    }
    blob.rule_above = highest_rule <= blob.box.y + 1;
    blob.rule_below = lowest_rule >= rv_box_bottom(blob.box) - 2;
    /* An edge also marks the first pixel past the ink. */
    blob.box.width = MAX(1, blob.box.width - 1);
    blob.box.height = MAX(1, blob.box.height - 1);
    return blob;
}

/* The rounded side or corner of a box whose straight parts were taken as rules. */
static gboolean is_leftover_of_box(const RvEdges *edges, const RvBlob *blob)
{
    gboolean side = blob->rule_above && blob->rule_below && 2 * blob->box.width <= blob->box.height;
    gboolean touches = blob->rule_above || blob->rule_below;
    gboolean thin = blob->pixels <= 2 * (blob->box.width + blob->box.height) + RV_SPECK;
    gboolean faint_foot = blob->rule_beside && blob->box.height == 1 && blob->box.width > RV_SPECK;
    /* A rule runs on past a letter that touches it. */
    gboolean prolongs =
        blob->rule_beside && thin && blob->box.height > RV_LEAST_ICON &&
        !(rv_edges_flags(edges, blob->rule_beside, rv_box_centre(blob->box).y) & RV_EDGE_RULE_LEFT);
    return side || faint_foot || prolongs || (touches && blob->rule_beside && thin) ||
           (touches && blob->box.height <= 2);
}

/* The side of the largest square in the box where the background does not show. */
static int largest_patch(const RvEdges *edges, RvBox box, int background, int tint)
{
    g_autofree int *sides = g_new0(int, box.width + 1);
    int largest = 0;
    for (int y = box.y; y < rv_box_bottom(box); y++) {
        for (int x = 1, diagonal = 0; x <= box.width; x++) {
            gboolean painted = abs(rv_edges_smooth(edges, box.x + x - 1, y) - background) > tint;
            int above = sides[x];
            sides[x] = painted ? 1 + MIN(diagonal, MIN(above, sides[x - 1])) : 0;
            diagonal = above;
            largest = MAX(largest, sides[x]);
        }
    }
    return largest;
}

/* The filled triangle of a drop-down list or an open branch, pointing down. */
static gboolean is_arrow(const RvEdges *edges, RvBox box, int background)
{
    if (box.height < RV_LEAST_SIDE || 2 * box.width < 3 * box.height || box.width > 3 * box.height)
        return FALSE;
    int middle = rv_box_centre(box).x;
    int depth = MAX(RV_EDGE_JUMP, abs(rv_edges_smooth(edges, middle, box.y + 1) - background) / 2);
    int wider = box.width + 2;
    for (int y = box.y; y < rv_box_bottom(box); y++) {
        RvBox row = { 0 };
        int inked = 0;
        for (int x = box.x; x < rv_box_right(box); x++) {
            if (abs(rv_edges_smooth(edges, x, y) - background) > depth) {
                row = rv_box_union(row, (RvBox){ x, y, 1, 1 });
                inked++;
            }
        }
        if (inked != row.width || inked > wider || inked + ARROW_TAPER < wider)
            return FALSE;
        wider = inked;
    }
    return 2 * wider <= box.width + 1;
}

/* A terminal's cursor: one plain character cell, which the last letter may touch. */
static gboolean ends_in_a_block(const RvEdges *edges, RvBox box)
{
    int shade = rv_edges_smooth(edges, rv_box_right(box) - 1, rv_box_centre(box).y);
    int slack = edges->ripples->any ? RV_EDGE_JUMP : 0;
    int width = 0;
    for (gboolean plain = TRUE; plain && width < box.width; width += plain)
        for (int y = box.y; y < rv_box_bottom(box); y++)
            plain &= abs(rv_edges_smooth(edges, rv_box_right(box) - 1 - width, y) - shade) <= slack;
    return 3 * width >= box.height && 3 * width <= 2 * box.height;
}

/* The size of an "O", but filled with a colour of its own. */
static gboolean is_bullet(const RvEdges *edges, RvBox box)
{
    if (MIN(box.width, box.height) < LEAST_BULLET || abs(box.width - box.height) > 1)
        return FALSE;
    RvBox inside = rv_box_grow(box, -box.width / 4, -box.height / 4);
    RvFramePoint centre = rv_box_centre(box);
    RvColour ground = rv_ground_of(edges->frame, rv_box_grow(box, 2, 2));
    int astray = 0;
    for (int y = inside.y; y < rv_box_bottom(inside); y++)
        for (int x = inside.x; x < rv_box_right(inside); x++)
            astray += rv_colour_distance(rv_colour_at(edges->frame, x, y), ground) <= DEEP_TINT ||
                      abs(rv_edges_smooth(edges, x, y) -
                          rv_edges_smooth(edges, centre.x, centre.y)) > RV_EDGE_JUMP;
    return 4 * astray <= inside.width * inside.height;
}

/* Letters are strokes, between which the background shows; a drawing has painted areas. */
static gboolean is_drawing(const RvEdges *edges, RvBox box)
{
    int background = rv_edges_background(edges, rv_box_grow(box, 1, 1));
    if (is_bullet(edges, box))
        return TRUE;
    if (box.height < RV_LEAST_ICON || box.width > 2 * box.height)
        return is_arrow(edges, box, background);
    if (ends_in_a_block(edges, box))
        return FALSE;
    int third = MIN(box.width, box.height) / 3;
    return largest_patch(edges, box, background, PALE_TINT) >= MAX(PALE_PATCH, third) ||
           largest_patch(edges, box, background, DEEP_TINT) >= MAX(DEEP_PATCH, third);
}

GArray *rv_blobs_find(const RvEdges *edges)
{
    GArray *blobs = g_array_new(FALSE, FALSE, sizeof(RvBlob));
    Stack stack = { 0 };
    gsize count = (gsize)edges->width * edges->height;
    g_autofree guint8 *seen = g_malloc0(count);
    static const guint8 blank[32]; /* most of a screen, so it is passed over in strides */
    for (gsize at = 0; at < count; at++) {
        while (at % sizeof blank == 0 && at + sizeof blank < count &&
               memcmp(edges->flags + at, blank, sizeof blank) == 0)
            at += sizeof blank;
        if (!(edges->flags[at] & RV_EDGE_INK) || seen[at])
            continue;
        RvFramePoint start = { (int)(at % edges->width), (int)(at / edges->width) };
        RvBlob blob = flood(edges, seen, &stack, start);
        if (blob.box.height > RV_TALLEST_MARK || is_leftover_of_box(edges, &blob))
            continue;
        blob.is_icon = is_drawing(edges, blob.box);
        blob.largest_piece = blob.box.width * blob.box.height;
        g_array_append_val(blobs, blob);
    }
    g_free(stack.points);
    return blobs;
}
