#include "vision/edges.h"

#include <stdlib.h>
#include <string.h>

enum {
    RULE_LENGTH = 24,   /* longer than any stroke of a letter in body text */
    LEAST_STUB = 3,     /* of a side, above the first letter that touches it */
    SIDE_LENGTH = 8,    /* the least height of a box's side, between two rules */
    SUNKEN_LENGTH = 16, /* of the dark left side of a field whose light foot does not show */
    DOTS = 6, /* of a dotted line: in a bitmap font "illi" has nearly five across, and "è" down */
    RULE_BREAK = 9,      /* where a letter touches a rule */
    BAND = 16,           /* pixels of a line that are passed over at once, if they hold no edge */
    SMOOTHED_RIPPLE = 6, /* levels of brightness: what smoothing leaves of them */
};

/* One row or column of the picture, and which flags a rule along it carries. */
typedef struct {
    const guint8 *grey;
    guint8 *flags;
    int length;
    gssize along, across; /* bytes to the next pixel of the line, and to the next line */
    guint8 ink, rule;
    const guint8 *bands; /* for each band, all the flags that its pixels had */
    int slack;           /* levels by which the pixels of one rule may differ */
} Line;

/* From `at` on, the first pixel with one of `flags`; or the line's length. */
static inline int next_flagged(const Line *line, int at, guint8 flags)
{
    for (int band = at / BAND; at < line->length; band++) {
        int end = MIN(line->length, (band + 1) * BAND);
        if (line->bands[band] & flags)
            for (; at < end; at++)
                if (line->flags[at * line->along] & flags)
                    return at;
        at = end;
    }
    return line->length;
}

static void make_rule(const Line *line, int from, int to)
{
    for (gssize at = from * line->along; at < to * line->along; at += line->along)
        line->flags[at] = (line->flags[at] & ~line->ink) | line->rule;
}

static gboolean repeats(const Line *line, int at, int period)
{
    enum { GRADIENT = 1 }; /* levels, down a button */
    return abs(line->grey[at * line->along] - line->grey[(at - period) * line->along]) <= GRADIENT;
}

/* Unlike the stems of small letters, which may stand three pixels apart too. */
static gboolean is_thin(const Line *line, int from, int to)
{
    for (gssize at = from * line->along; at < to * line->along; at += line->along)
        for (gssize side = -line->across; side <= line->across; side += 2 * line->across)
            if (abs(line->grey[at + side] - line->grey[at + side + line->along]) > RV_EDGE_JUMP)
                return FALSE;
    return TRUE;
}

/* Focus rectangles and tree branches: every other pixel, or every third. `start` if it is none. */
static int dotted_run_end(const Line *line, int start, gboolean has_next_line)
{
    if (abs(line->grey[start * line->along] - line->grey[(start + 1) * line->along]) <=
        RV_EDGE_JUMP)
        return start;
    for (int period = 2; period <= 3; period++) {
        int end = start + period;
        while (end < line->length && repeats(line, end, period))
            end++;
        if (end - start >= DOTS * period &&
            (period == 2 ||
             (has_next_line && is_thin(line, start + 2 * period, start + (DOTS - 1) * period))))
            return end;
    }
    return start;
}

/* A dot has one of `flags`. */
static void erase_dotted(const Line *line, guint8 flags, gboolean has_next_line)
{
    for (int start = 0;
         (start = next_flagged(line, start + 1, flags) - 1) + 2 * DOTS <= line->length; start++) {
        int end = dotted_run_end(line, start, has_next_line);
        if (end == start)
            continue;
        for (gssize at = start * line->along; at < end * line->along; at += line->along) {
            line->flags[at] = (line->flags[at] & ~RV_EDGE_INK) | line->rule;
            if (has_next_line)
                line->flags[at + line->across] &= ~line->ink;
        }
        start = end - 1;
    }
}

static gboolean brightens(const Line *line, int at)
{
    return line->grey[at * line->along] > line->grey[at * line->along - line->across];
}

static int solid_run_end(const Line *line, int start)
{
    int end = start + 1;
    while (end < line->length && (line->flags[end * line->along] & line->ink) &&
           brightens(line, end) == brightens(line, start))
        end++;
    return end;
}

static gboolean near_horizontal_rule(const RvEdges *edges, int x, int y)
{
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -2; dx <= 1; dx++)
            if (rv_edges_flags(edges, x + dx, y + dy) & RV_EDGE_RULE_ABOVE)
                return TRUE;
    return FALSE;
}

static gboolean is_top_left_corner(const RvEdges *edges, int x, int y)
{
    enum { ASIDE = 5 }; /* pixels: past a double border, and what near_horizontal_rule allows */
    return near_horizontal_rule(edges, x + ASIDE, y) && !near_horizontal_rule(edges, x - ASIDE, y);
}

/* Follows a rule from its pixel `from`, past the letters that touch it, to its last pixel. */
static int follow_rule(const Line *line, int from, int step)
{
    const guint8 *first = line->grey + from * line->along;
    int last = from;
    for (int at = from + step; at > 0 && at < line->length && abs(at - last) <= RULE_BREAK;
         at += step) {
        const guint8 *here = line->grey + at * line->along;
        if (abs(*here - *first) <= line->slack &&
            abs(here[-line->across] - first[-line->across]) <= line->slack &&
            abs(*here - here[-line->across]) > line->slack)
            last = at;
    }
    return last;
}

static int slack_at(const RvEdges *edges, int x, int y)
{
    return rv_ripples_at(edges->ripples, x, y) > 0 ? SMOOTHED_RIPPLE : 0;
}

static guint8 flags_of_band(const guint8 *flags)
{
    guint64 halves[2];
    G_STATIC_ASSERT(sizeof halves == BAND);
    memcpy(halves, flags, BAND);
    guint64 all = halves[0] | halves[1];
    all |= all >> 32;
    all |= all >> 16;
    return (guint8)(all | all >> 8);
}

static void find_horizontal_rules(RvEdges *edges)
{
    int count = edges->width / BAND;
    g_autofree guint8 *bands = g_malloc(count + 1);
    bands[count] = RV_EDGE_INK;
    for (int y = 1; y < edges->height; y++) {
        gsize first = (gsize)y * edges->width;
        Line row = { edges->smooth + first, edges->flags + first, edges->width,       1,
                     edges->width,          RV_EDGE_INK_ABOVE,    RV_EDGE_RULE_ABOVE, bands };
        for (gsize band = 0; band < (gsize)count; band++)
            bands[band] = flags_of_band(row.flags + band * BAND);
        erase_dotted(&row, RV_EDGE_INK_LEFT, y + 1 < edges->height);
        for (int x = 1; (x = next_flagged(&row, x, row.ink)) < row.length; x++) {
            int end = solid_run_end(&row, x);
            if (end - x >= RULE_LENGTH) {
                int middle = (x + end) / 2;
                row.slack = slack_at(edges, middle, y);
                end = MAX(end, follow_rule(&row, middle, 1) + 1);
                make_rule(&row, MIN(x, follow_rule(&row, middle, -1)), end);
            }
            x = end - 1;
        }
    }
}

/* Those of each column in turn, `count` of them. */
static guint8 *find_column_bands(const RvEdges *edges, int count)
{
    gsize width = edges->width;
    guint8 *bands = g_malloc(width * count);
    g_autofree guint8 *any = g_malloc(width);
    for (int band = 0; band < count; band++) {
        memset(any, 0, width);
        for (int y = band * BAND; y < MIN(edges->height, (band + 1) * BAND); y++) {
            const guint8 *restrict flags = edges->flags + y * width;
            for (gsize x = 0; x < width; x++)
                any[x] |= flags[x];
        }
        for (gsize x = 0; x < width; x++)
            bands[x * count + band] = any[x];
    }
    return bands;
}

static void find_vertical_rules(RvEdges *edges)
{
    int count = edges->height / BAND + 1;
    g_autofree guint8 *bands = find_column_bands(edges, count);
    for (int x = 1; x < edges->width; x++) {
        Line column = {
            edges->smooth + x, edges->flags + x,  edges->height,           edges->width, 1,
            RV_EDGE_INK_LEFT,  RV_EDGE_RULE_LEFT, bands + (gsize)x * count
        };
        erase_dotted(&column, RV_EDGE_INK | RV_EDGE_RULE, x + 1 < edges->width);
        for (int y = 1; (y = next_flagged(&column, y, column.ink)) < column.length; y++) {
            int end = solid_run_end(&column, y);
            column.slack = slack_at(edges, x, y);
            gboolean hangs = near_horizontal_rule(edges, x, y);
            int far_end = (hangs || end - y >= RULE_LENGTH) && end - y >= LEAST_STUB
                              ? MAX(end, follow_rule(&column, (y + end) / 2, 1) + 1)
                              : end;
            if (end - y >= RULE_LENGTH ||
                (hangs && end - y >= SUNKEN_LENGTH && is_top_left_corner(edges, x, y)) ||
                (hangs && far_end - y >= SIDE_LENGTH && near_horizontal_rule(edges, x, far_end))) {
                end = far_end;
                make_rule(&column, y, end);
            }
            y = end - 1;
        }
    }
}

RvEdges *rv_edges_new(const RvFrame *frame)
{
    RvEdges *edges = g_new(RvEdges, 1);
    gsize count = (gsize)rv_frame_width(frame) * rv_frame_height(frame);
    *edges = (RvEdges){ rv_frame_width(frame), rv_frame_height(frame), g_malloc0(count),
                        g_malloc0(count), .frame = frame };
    rv_pixels_to_grey(edges->grey, rv_frame_get_row(frame, 0), count);
    edges->ripples = rv_ripples_measure(edges->grey, edges->width, edges->height);
    edges->smooth = edges->ripples->any ? rv_ripples_smooth(edges->ripples, edges->grey,
                                                            edges->width, edges->height)
                                        : edges->grey;
    for (gsize first = edges->width; first < count; first += edges->width)
        rv_pixels_flag_jumps(edges->flags + first, edges->smooth + first, edges->width,
                             RV_EDGE_JUMP);
    find_horizontal_rules(edges);
    find_vertical_rules(edges);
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
    int commonest, slack;
} Tally;

/* Of one row. Neighbours mostly have one shade, and are counted together. */
static void tally(Tally *shades, const RvEdges *edges, int left, int right, int y)
{
    const guint8 *row = edges->smooth + (gsize)y * edges->width;
    for (int x = left, end = left; x < right; x = end) {
        while (end < right && row[end] == row[x])
            end++;
        shades->counts[row[x]] += end - x;
        if (shades->counts[row[x]] > shades->counts[shades->commonest])
            shades->commonest = row[x];
    }
    for (int x = left; x < right; x = (x / RV_RIPPLE_CELL + 1) * RV_RIPPLE_CELL)
        shades->slack = MAX(shades->slack, slack_at(edges, x, y));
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
    for (int shade = 0; slack > 0 && shade <= G_MAXUINT8; shade++)
        if (shades->counts[shade] > 0 && count_near(shades, shade, slack) + shades->counts[shade] >
                                             count_near(shades, best, slack) + shades->counts[best])
            best = shade;
    return best;
}

int rv_edges_background(const RvEdges *edges, RvBox box)
{
    box = rv_box_intersect(box, (RvBox){ 0, 0, edges->width, edges->height });
    Tally shades = { 0 };
    for (int y = box.y; y < rv_box_bottom(box); y++) {
        int right = rv_box_right(box);
        gboolean is_whole = y == box.y || y == rv_box_bottom(box) - 1 || box.width <= 1;
        tally(&shades, edges, box.x, is_whole ? right : box.x + 1, y);
        if (!is_whole)
            tally(&shades, edges, right - 1, right, y);
    }
    return commonest_within(&shades, shades.slack);
}

int rv_edges_paper(const RvEdges *edges, RvBox box)
{
    Tally shades = { 0 };
    for (int y = box.y; y < rv_box_bottom(box); y++)
        tally(&shades, edges, box.x, rv_box_right(box), y);
    int commonest = commonest_within(&shades, 2 * shades.slack); /* they are higher among letters */
    int spread = shades.slack > 0 ? RV_EDGE_JUMP : 0;
    gboolean is_plain = box.width > box.height &&
                        2 * count_near(&shades, commonest, spread) > box.width * box.height;
    return is_plain ? commonest : rv_edges_background(edges, rv_box_grow(box, 1, 1));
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
