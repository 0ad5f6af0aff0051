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

/* Ink that has been found is moved up by so many bits of its flags, until all has been. That spares
 * a second picture. */
enum { TAKEN_SHIFT = 4, NEIGHBOURHOOD = 9 };
G_STATIC_ASSERT((RV_EDGE_INK | RV_EDGE_RULE) < 1 << TAKEN_SHIFT);

/* Not a GArray, whose calls cannot be inlined. */
typedef struct {
    RvFramePoint *points;
    gsize room;
} Stack;

/* From `at` on; or `count`. Most of a screen has none, so it is passed over in strides. */
static gsize next_ink(const guint8 *flags, gsize at, gsize count)
{
    guint64 words[4];
    G_STATIC_ASSERT(sizeof words <= RV_EDGE_PADDING);
    for (; at < count; at += sizeof words) {
        memcpy(words, flags + at, sizeof words);
        if ((words[0] | words[1] | words[2] | words[3]) & 0x0101010101010101 * RV_EDGE_INK) {
            while (!(flags[at] & RV_EDGE_INK))
                at++;
            return at;
        }
    }
    return count;
}

/* `ink` is some of the pixel's own, or none. */
static inline guint8 taken(guint8 flags, guint8 ink)
{
    return (flags ^ ink) | ink << TAKEN_SHIFT;
}

static void give_ink_back(guint8 *flags, gsize count)
{
    for (gsize at = 0; at < count; at++)
        flags[at] = (flags[at] | flags[at] >> TAKEN_SHIFT) & (RV_EDGE_INK | RV_EDGE_RULE);
}

/* The rules that a blob touches. */
typedef struct {
    int highest, lowest, beside;
} Touched;

static void touch_rules(Touched *rules, const RvEdges *edges, RvFramePoint at)
{
    for (int y = at.y - 1; y <= at.y + 1; y++) {
        for (int x = at.x - 1; x <= at.x + 1; x++) {
            guint8 flags = rv_edges_flags(edges, x, y);
            if (flags & RV_EDGE_RULE_LEFT)
                rules->beside = x;
            if (flags & RV_EDGE_RULE_ABOVE) {
                rules->highest = MIN(rules->highest, y);
                rules->lowest = MAX(rules->lowest, y);
            }
        }
    }
}

static RvBlob take_blob(RvEdges *edges, Stack *stack, RvFramePoint start)
{
    gssize stride = edges->width;
    guint8 *all = edges->flags;
    Touched rules = { G_MAXINT, -1 };
    RvFramePoint least = start;
    RvFramePoint most = start;
    int pixels = 0;
    guint8 *first = all + start.y * stride + start.x;
    *first = taken(*first, *first & RV_EDGE_INK);
    stack->points[0] = start;
    for (gsize count = 1; count > 0; pixels++) {
        if (count + NEIGHBOURHOOD > stack->room)
            stack->points = g_renew(RvFramePoint, stack->points, stack->room *= 2);
        RvFramePoint *restrict points = stack->points;
        RvFramePoint at = points[--count];
        least = (RvFramePoint){ MIN(least.x, at.x), MIN(least.y, at.y) };
        most = (RvFramePoint){ MAX(most.x, at.x), MAX(most.y, at.y) };
        guint8 *here = all + at.y * stride + at.x;
        guint8 own = *here;
        guint8 around = own;
        /* With no branch: a processor cannot guess which way a letter goes. */
#pragma GCC unroll 9
        for (int n = 0; n < NEIGHBOURHOOD; n++) {
            int dx = n % 3 - 1;
            int dy = n / 3 - 1;
            if (dx == 0 && dy == 0)
                continue;
            guint8 flags = here[dy * stride + dx];
            gboolean crosses_rule = dy != 0 && ((dy > 0 ? flags : own) & RV_EDGE_RULE_ABOVE);
            guint8 ink = flags & RV_EDGE_INK & (crosses_rule - 1);
            here[dy * stride + dx] = taken(flags, ink);
            points[count] = (RvFramePoint){ at.x + dx, at.y + dy };
            count += ink != 0;
            around |= flags;
        }
        if (around & RV_EDGE_RULE)
            touch_rules(&rules, edges, at);
    }
    /* An edge also marks the first pixel past the ink. */
    RvBox box = { least.x, least.y, MAX(1, most.x - least.x), MAX(1, most.y - least.y) };
    return (RvBlob){ box, pixels, .rule_above = rules.highest <= least.y + 1,
                     .rule_below = rules.lowest >= most.y - 1, .rule_beside = rules.beside };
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
static gboolean is_arrow(const RvEdges *edges, RvBox box)
{
    if (box.height < RV_LEAST_SIDE || 2 * box.width < 3 * box.height || box.width > 3 * box.height)
        return FALSE;
    int background = rv_edges_background(edges, rv_box_grow(box, 1, 1));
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
    if (is_bullet(edges, box))
        return TRUE;
    if (box.height < RV_LEAST_ICON || box.width > 2 * box.height)
        return is_arrow(edges, box);
    if (box.width < DEEP_PATCH || ends_in_a_block(edges, box))
        return FALSE;
    int background = rv_edges_background(edges, rv_box_grow(box, 1, 1));
    int third = MIN(box.width, box.height) / 3;
    return largest_patch(edges, box, background, PALE_TINT) >= MAX(PALE_PATCH, third) ||
           largest_patch(edges, box, background, DEEP_TINT) >= MAX(DEEP_PATCH, third);
}

GArray *rv_blobs_find(RvEdges *edges)
{
    GArray *blobs = g_array_new(FALSE, FALSE, sizeof(RvBlob));
    Stack stack = { g_new(RvFramePoint, NEIGHBOURHOOD), NEIGHBOURHOOD };
    gsize count = (gsize)edges->width * edges->height;
    for (gsize at = 0; (at = next_ink(edges->flags, at, count)) < count;) {
        RvFramePoint start = { (int)(at % edges->width), (int)(at / edges->width) };
        RvBlob blob = take_blob(edges, &stack, start);
        if (blob.box.height > RV_TALLEST_MARK || is_leftover_of_box(edges, &blob))
            continue;
        blob.is_icon = is_drawing(edges, blob.box);
        blob.largest_piece = blob.box.width * blob.box.height;
        g_array_append_val(blobs, blob);
    }
    give_ink_back(edges->flags, count);
    g_free(stack.points);
    return blobs;
}
