#include "vision/edges.h"

#include "vision/rules.h"

#include <string.h>

RvEdges *rv_edges_new(const RvFrame *frame)
{
    int width = rv_frame_width(frame);
    gsize count = (gsize)width * rv_frame_height(frame);
    gsize padding = width + RV_EDGE_PADDING;
    RvEdges *edges = g_new(RvEdges, 1);
    *edges = (RvEdges){ width, rv_frame_height(frame), g_malloc(count), g_malloc(count + padding),
                        .frame = frame };
    rv_pixels_to_grey(edges->grey, rv_frame_get_row(frame, 0), count);
    edges->ripples = rv_ripples_measure(edges->grey, edges->width, edges->height);
    edges->smooth = edges->ripples->any ? rv_ripples_smooth(edges->ripples, edges->grey,
                                                            edges->width, edges->height)
                                        : edges->grey;
    memset(edges->flags, 0, width);
    for (gsize first = width; first < count; first += width) {
        edges->flags[first] = 0;
        rv_pixels_flag_jumps(edges->flags + first, edges->smooth + first, width, RV_EDGE_JUMP);
    }
    memset(edges->flags + count, 0, padding);
    rv_rules_find(edges);
    return edges;
}

void rv_edges_free(RvEdges *edges)
{
    if (edges->smooth != edges->grey)
        g_free(edges->smooth);
    g_free(edges->ripples);
    g_free(edges->grey);
    g_free(edges->flags);
    g_free(edges);
}

typedef struct {
    int counts[256];
    int commonest;
} Tally;

/* Of one row. Neighbours mostly have one shade, and are counted together. */
static inline void tally_row(Tally *shades, const RvEdges *edges, int left, int right, int y)
{
    const guint8 *row = edges->smooth + (gsize)y * edges->width;
    for (int x = left, end = left; x < right; x = end) {
        while (end < right && row[end] == row[x])
            end++;
        shades->counts[row[x]] += end - x;
        if (shades->counts[row[x]] > shades->counts[shades->commonest])
            shades->commonest = row[x];
    }
}

/* Where there are ripples anywhere in a box that lies inside the picture. */
static int slack_in(const RvEdges *edges, RvBox box)
{
    enum { CELL = RV_RIPPLE_CELL };
    for (int y = box.y; edges->ripples->any && y < rv_box_bottom(box); y += CELL - y % CELL)
        for (int x = box.x; x < rv_box_right(box); x += CELL - x % CELL)
            if (rv_edges_slack(edges, x, y) > 0)
                return rv_edges_slack(edges, x, y);
    return 0;
}

static int count_near(const Tally *shades, int shade, int slack)
{
    int count = 0;
    for (int other = MAX(0, shade - slack); other <= MIN(G_MAXUINT8, shade + slack); other++)
        count += shades->counts[other];
    return count;
}

/* Ripples spread one shade over several, each of which may be rarer than the ink's. */
static int commonest_within(const Tally *shades, int slack)
{
    int best = shades->commonest;
    int most = count_near(shades, best, slack) + shades->counts[best];
    for (int shade = 0; slack > 0 && shade <= G_MAXUINT8; shade++) {
        int own = shades->counts[shade];
        int count = own > 0 ? own + count_near(shades, shade, slack) : 0;
        if (count > most) {
            best = shade;
            most = count;
        }
    }
    return best;
}

int rv_edges_background(const RvEdges *edges, RvBox box)
{
    box = rv_box_intersect(box, rv_edges_bounds(edges));
    if (rv_box_is_empty(box))
        return 0;
    int right = rv_box_right(box);
    int last = rv_box_bottom(box) - 1;
    Tally shades = { 0 };
    for (int y = box.y; y <= last; y++) {
        gboolean is_whole = y == box.y || y == last || box.width == 1;
        tally_row(&shades, edges, box.x, is_whole ? right : box.x + 1, y);
        if (!is_whole)
            tally_row(&shades, edges, right - 1, right, y);
    }
    const RvBox sides[] = { { box.x, box.y, box.width, 1 },
                            { box.x, last, box.width, 1 },
                            { box.x, box.y, 1, box.height },
                            { right - 1, box.y, 1, box.height } };
    int slack = 0;
    for (gsize i = 0; slack == 0 && i < G_N_ELEMENTS(sides); i++)
        slack = slack_in(edges, sides[i]);
    return commonest_within(&shades, slack);
}

/* The shade of more than half of a box; or -1. */
static int majority_shade(const RvEdges *edges, RvBox box)
{
    int counts[256] = { 0 };
    int half = box.width * box.height / 2;
    for (int y = box.y; y < rv_box_bottom(box); y++)
        for (int x = box.x; x < rv_box_right(box); x++)
            if (++counts[rv_edges_smooth(edges, x, y)] > half)
                return rv_edges_smooth(edges, x, y);
    return -1;
}

/* The same among ripples, which is slower. */
static int majority_shade_within(const RvEdges *edges, RvBox box, int slack)
{
    Tally shades = { 0 };
    for (int y = box.y; y < rv_box_bottom(box); y++)
        tally_row(&shades, edges, box.x, rv_box_right(box), y);
    int commonest = commonest_within(&shades, 2 * slack); /* they are higher among letters */
    gboolean is_plain = 2 * count_near(&shades, commonest, RV_EDGE_JUMP) > box.width * box.height;
    return is_plain ? commonest : -1;
}

int rv_edges_paper(const RvEdges *edges, RvBox box)
{
    int paper = -1;
    if (box.width > box.height) {
        int slack = slack_in(edges, box);
        paper = slack > 0 ? majority_shade_within(edges, box, slack) : majority_shade(edges, box);
    }
    return paper >= 0 ? paper : rv_edges_background(edges, rv_box_grow(box, 1, 1));
}

int rv_edges_strongest(const RvEdges *edges, RvBox box, int background)
{
    box = rv_box_intersect(box, rv_edges_bounds(edges));
    int strongest = 0;
    for (int y = box.y; y < rv_box_bottom(box); y++)
        for (int x = box.x; x < rv_box_right(box); x++)
            strongest = MAX(strongest, ABS(rv_edges_grey(edges, x, y) - background));
    return strongest;
}

static int first_rule_row(const RvEdges *edges, int x, int y, int step)
{
    while (y > 0 && y < edges->height && !(rv_edges_flags(edges, x, y) & RV_EDGE_RULE_ABOVE))
        y += step;
    return y;
}

/* A side is a rule, or where the rules above and below both stop: a rounded corner. */
static gboolean is_side(const RvEdges *edges, int x, int y, int top, int bottom)
{
    return (rv_edges_flags(edges, x, y) & RV_EDGE_RULE_LEFT) ||
           !((rv_edges_flags(edges, x, top) | rv_edges_flags(edges, x, bottom)) &
             RV_EDGE_RULE_ABOVE);
}

RvBox rv_edges_enclosure(const RvEdges *edges, RvFramePoint point)
{
    int top = first_rule_row(edges, point.x, point.y, -1);
    int bottom = first_rule_row(edges, point.x, point.y + 1, 1);
    int left = point.x;
    int right = point.x + 1;
    while (left > 0 && !is_side(edges, left, point.y, top, bottom))
        left--;
    while (right < edges->width && !is_side(edges, right, point.y, top, bottom))
        right++;
    return (RvBox){ left, top, right - left, bottom - top };
}

gboolean rv_edges_part(const RvEdges *edges, RvBox a, RvBox b)
{
    int y = (MAX(a.y, b.y) + MIN(rv_box_bottom(a), rv_box_bottom(b))) / 2;
    for (int x = MIN(rv_box_right(a), rv_box_right(b)); x <= MAX(a.x, b.x); x++)
        if (rv_edges_flags(edges, x, y) & RV_EDGE_RULE_LEFT)
            return TRUE;
    return FALSE;
}
