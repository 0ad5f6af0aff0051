/* Design: a rule is followed pixel by pixel, but only from the few places where a vectorised loop
 * has seen that one may start. The order counts: a dotted line takes ink from the next line. */
#include "vision/rules.h"

#include <stdlib.h>
#include <string.h>

/* Pixels. */
enum {
    RULE_LENGTH = 24,   /* longer than any stroke of a letter in body text */
    LEAST_STUB = 3,     /* of a side, above the first letter that touches it */
    SIDE_LENGTH = 8,    /* the least height of a box's side, between two rules */
    SUNKEN_LENGTH = 16, /* of the dark left side of a field whose light foot does not show */
    RULE_BREAK = 9,     /* where a letter touches a rule */
};
enum {
    DOTS = 6, /* of a dotted line: in a bitmap font "illi" has nearly five across, and "è" down */
    DOTTED_LENGTH = 2 * DOTS,
    GRADIENT = 1, /* levels from one dot to the next, down a button */
};

/* One row or column of the picture, and which flags a rule along it carries. */
typedef struct {
    const guint8 *grey;
    guint8 *flags;
    int length;
    gssize along, across; /* bytes to the next pixel of the line, and to the next line */
    guint8 ink, rule;
    gboolean has_next_line;
    int slack; /* levels by which the pixels of one rule may differ */
} Line;

static void make_rule(const Line *line, int from, int to)
{
    for (gssize at = from * line->along; at < to * line->along; at += line->along)
        line->flags[at] = (line->flags[at] & ~line->ink) | line->rule;
}

static gboolean repeats(const Line *line, int at, int period)
{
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
static int dotted_run_end(const Line *line, int start)
{
    for (int period = 2; period <= 3; period++) {
        int end = start + period;
        while (end < line->length && repeats(line, end, period))
            end++;
        if (end - start >= DOTS * period &&
            (period == 2 || (line->has_next_line &&
                             is_thin(line, start + 2 * period, start + (DOTS - 1) * period))))
            return end;
    }
    return start;
}

/* A dotted line's second pixel has one of `flags`. Returns where to look next. */
static int take_dotted(const Line *line, int start, guint8 flags)
{
    int end = line->flags[(start + 1) * line->along] & flags ? dotted_run_end(line, start) : start;
    for (gssize at = start * line->along; at < end * line->along; at += line->along) {
        line->flags[at] = (line->flags[at] & ~RV_EDGE_INK) | line->rule;
        if (line->has_next_line)
            line->flags[at + line->across] &= ~line->ink;
    }
    return MAX(end, start + 1);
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
    RvBox near = rv_box_intersect((RvBox){ x - 2, y - 1, 4, 3 }, rv_edges_bounds(edges));
    guint8 flags = 0;
    for (int row = near.y; row < rv_box_bottom(near); row++)
        for (int column = near.x; column < rv_box_right(near); column++)
            flags |= edges->flags[(gsize)row * edges->width + column];
    return (flags & RV_EDGE_RULE_ABOVE) != 0;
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

/* Returns where to look next. */
static int take_horizontal(const RvEdges *edges, Line *row, int x, int y)
{
    int end = solid_run_end(row, x);
    if (end - x >= RULE_LENGTH) {
        int middle = (x + end) / 2;
        row->slack = rv_edges_slack(edges, middle, y);
        end = MAX(end, follow_rule(row, middle, 1) + 1);
        make_rule(row, MIN(x, follow_rule(row, middle, -1)), end);
    }
    return end;
}

/* Returns where to look next. */
static int take_vertical(const RvEdges *edges, Line *column, int x, int y)
{
    if (!(column->flags[y * column->along] & column->ink))
        return y + 1;
    int end = solid_run_end(column, y);
    gboolean is_long = end - y >= RULE_LENGTH;
    if (end - y < LEAST_STUB || !(is_long || near_horizontal_rule(edges, x, y)))
        return end;
    column->slack = rv_edges_slack(edges, x, y);
    int far_end = MAX(end, follow_rule(column, (y + end) / 2, 1) + 1);
    if (!is_long && !(end - y >= SUNKEN_LENGTH && is_top_left_corner(edges, x, y)) &&
        !(far_end - y >= SIDE_LENGTH && near_horizontal_rule(edges, x, far_end)))
        return end;
    make_rule(column, y, far_end);
    return far_end;
}

static void find_horizontal_rules(RvEdges *edges)
{
    enum { STEP = RULE_LENGTH / 2 - 1 }; /* three pixels so far apart lie within a rule */
    int width = edges->width;
    int dotted_starts = MAX(0, width - DOTTED_LENGTH + 1);
    int solid_starts = MAX(0, width - RULE_LENGTH + 1);
    g_autofree guint8 *starts = g_malloc(width);
    for (int y = 1; y < edges->height; y++) {
        gsize first = (gsize)y * width;
        Line row = {
            edges->smooth + first, edges->flags + first, width, 1, width, RV_EDGE_INK_ABOVE,
            RV_EDGE_RULE_ABOVE,    y + 1 < edges->height
        };
        rv_pixels_flag_dots(starts, row.grey, dotted_starts, 1, RV_EDGE_JUMP, GRADIENT);
        for (int x = 0; (x = rv_pixels_next(starts, x, dotted_starts)) < dotted_starts;)
            x = take_dotted(&row, x, RV_EDGE_INK_LEFT);
        rv_pixels_flag_streaks(starts, row.flags, solid_starts, STEP, row.ink);
        for (int x = 0; (x = rv_pixels_next(starts, x, solid_starts)) < solid_starts;)
            x = take_horizontal(edges, &row, x, y);
    }
}

/* A bit for each pixel, column after column. */
typedef struct {
    guint64 *bits;
    int words; /* of one column */
} Starts;
enum { WORD_BITS = 64 };

static Starts new_starts(const RvEdges *edges)
{
    int words = edges->height / WORD_BITS + 1;
    return (Starts){ g_new0(guint64, (gsize)words * edges->width), words };
}

static void add_starts(Starts starts, const guint8 *row, int width, int y)
{
    for (int x = 0; (x = rv_pixels_next(row, x, width)) < width; x++)
        starts.bits[(gsize)x * starts.words + y / WORD_BITS] |= (guint64)1 << y % WORD_BITS;
}

/* From `y` on; or -1. */
static int next_start(Starts starts, int x, int y)
{
    for (int word = y / WORD_BITS; word < starts.words; y = ++word * WORD_BITS) {
        guint64 rest = starts.bits[(gsize)x * starts.words + word] >> y % WORD_BITS;
        if (rest)
            return y + __builtin_ctzll(rest);
    }
    return -1;
}

static void find_vertical_rules(RvEdges *edges)
{
    G_STATIC_ASSERT(LEAST_STUB >= 3); /* a streak */
    int width = edges->width;
    Starts dotted = new_starts(edges);
    Starts solid = new_starts(edges);
    g_autofree guint8 *row = g_malloc(width);
    for (int y = 0; y + DOTTED_LENGTH <= edges->height; y++) {
        rv_pixels_flag_dots(row, edges->smooth + (gsize)y * width, width, width, RV_EDGE_JUMP,
                            GRADIENT);
        add_starts(dotted, row, width, y);
    }
    for (int y = 1; y + LEAST_STUB <= edges->height; y++) {
        rv_pixels_flag_streaks(row, edges->flags + (gsize)y * width, width, width,
                               RV_EDGE_INK_LEFT);
        add_starts(solid, row, width, y);
    }
    for (int x = 1; x < width; x++) {
        Line column = { edges->smooth + x, edges->flags + x,  edges->height, width, 1,
                        RV_EDGE_INK_LEFT,  RV_EDGE_RULE_LEFT, x + 1 < width };
        for (int y = 0; (y = next_start(dotted, x, y)) >= 0;)
            y = take_dotted(&column, y, RV_EDGE_INK | RV_EDGE_RULE);
        for (int y = 0; (y = next_start(solid, x, y)) >= 0;)
            y = take_vertical(edges, &column, x, y);
    }
    g_free(dotted.bits);
    g_free(solid.bits);
}

void rv_rules_find(RvEdges *edges)
{
    find_horizontal_rules(edges);
    find_vertical_rules(edges);
}
