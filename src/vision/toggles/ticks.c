#include "vision/toggles/ticks.h"

#include <math.h>
#include <stdlib.h>

enum {
    GRID = 9,        /* samples each way, across the inside */
    LEAST_INK = 30,  /* a disabled tick; JPEG's ripples are less */
    PLAIN_FILL = 50, /* an empty box differs from the window by no more, unless it is white */
    FULL_INK = 175,  /* a ring this strong around a hole is a cog; a theme's accent is paler */
    WHITE = 235,
    LEAST_BEVEL = 10,   /* how much lighter than the window a sunken box's lower side is */
    LEAST_UNRULED = 11, /* the side of one with soft corners; small letters are less */
    AROUND = 16,        /* samples on a circle */
};

/* Shares of the side, from the middle: clear of a bevel, and where a tick is drawn. */
static const double CORE = 0.2, TICK_REACH = 0.29;
static const double RIM_SHARE = 0.15; /* of the side: a bevel is two pixels of thirteen */

static void sample_grid(const RvEdges *edges, RvBox box, double reach, int greys[GRID][GRID])
{
    for (int row = 0; row < GRID; row++)
        for (int column = 0; column < GRID; column++)
            greys[row][column] =
                rv_grey_from_middle(edges, box, reach * box.width * (2.0 * column / (GRID - 1) - 1),
                                    reach * box.height * (2.0 * row / (GRID - 1) - 1));
}

static int range_within(const RvEdges *edges, RvBox box, double reach)
{
    int greys[GRID][GRID];
    sample_grid(edges, box, reach, greys);
    int darkest = 255;
    int brightest = 0;
    for (int i = 0; i < GRID * GRID; i++) {
        darkest = MIN(darkest, greys[i / GRID][i % GRID]);
        brightest = MAX(brightest, greys[i / GRID][i % GRID]);
    }
    return brightest - darkest;
}

/* The share of ink in each ninth of what is drawn in the box, from the top left. Returns
 * the width of what is drawn. */
static int weigh_ninths(const RvEdges *edges, RvBox box, double ninths[3][3])
{
    int rim = (int)ceil(RIM_SHARE * box.width);
    RvBox inside = rv_box_grow(box, -rim, -rim);
    int fill = rv_edges_background(edges, inside);
    int ink = rv_edges_strongest(edges, inside, fill);
    RvBox drawn = { 0 };
    for (int y = inside.y; y < rv_box_bottom(inside); y++)
        for (int x = inside.x; x < rv_box_right(inside); x++)
            if (2 * abs(rv_edges_grey(edges, x, y) - fill) > ink)
                drawn = rv_box_union(drawn, (RvBox){ x, y, 1, 1 });
    if (3 * MIN(drawn.width, drawn.height) < box.width)
        return 0;
    int greys[GRID][GRID];
    sample_grid(edges, drawn, 0.5 - 0.5 / GRID, greys);
    for (int i = 0; i < GRID * GRID; i++)
        ninths[i / GRID / 3][i % GRID / 3] +=
            MIN((double)abs(greys[i / GRID][i % GRID] - fill) / ink, 1) / GRID;
    return drawn.width;
}

static gboolean holds_tick_or_cross(const RvEdges *edges, RvBox box)
{
    const double clear = 0.25; /* the most ink in a ninth that a stroke only grazes */
    const double drawn = 0.15; /* the least in one that a thin stroke crosses */
    double n[3][3] = { 0 };
    /* A close button's cross is small in its box. */
    gboolean fills_box = 5 * weigh_ninths(edges, box, n) >= 3 * box.width;
    gboolean tick = n[0][0] < clear && n[2][2] < clear && n[0][1] < n[2][1] &&
                    n[0][2] > n[0][0] + drawn && n[1][0] > drawn && n[2][1] + n[2][0] > 2 * drawn &&
                    n[1][2] + n[1][1] > 2 * drawn;
    double corners = MIN(MIN(n[0][0], n[0][2]), MIN(n[2][0], n[2][2]));
    double sides = MAX(MAX(n[0][1], n[1][0]), MAX(n[1][2], n[2][1]));
    return tick || (fills_box && corners > MAX(clear, sides) && n[1][1] > sides + clear);
}

/* A dot is ringed, at some radius, by something unlike it all the way round. */
static gboolean holds_dot(const RvEdges *edges, const RvOutline *outline)
{
    RvBox box = outline->box;
    int middle = rv_grey_from_middle(edges, box, 0, 0);

    /* An empty button's rim rings its middle too, but that middle is like the window. */
    gboolean stands_out = abs(middle - outline->background) > PLAIN_FILL && middle < WHITE;
    double reach = box.width * (stands_out ? 0.39 : 0.3);
    for (int half_pixels = 4; half_pixels <= 2 * reach; half_pixels++) {
        int least = 255;
        int most = -255;
        int lopsided = 0; /* the diagonals less the axes: a cross is no dot */
        for (int i = 0; i < AROUND; i++) {
            double angle = 2 * G_PI * i / AROUND;
            int step = rv_grey_from_middle(edges, box, half_pixels * cos(angle) / 2,
                                           half_pixels * sin(angle) / 2) -
                       middle;
            least = MIN(least, step);
            most = MAX(most, step);
            lopsided += i % 2 ? 0 : i % 4 ? step : -step;
        }
        if (abs(lopsided) > AROUND / 4 * MAX(LEAST_INK, abs(middle - outline->rim) / 3))
            return FALSE;
        if ((least > LEAST_INK && 2 * least > most) || (most < -LEAST_INK && 2 * most < least))
            return abs(middle - outline->background) > LEAST_INK ||
                   rv_edges_strongest(edges, box, middle) < FULL_INK;
    }
    return FALSE;
}

static gboolean is_sunken(const RvEdges *edges, const RvOutline *outline)
{
    RvBox box = outline->box;
    double reach = (outline->shape == RV_DIAMOND ? 0.25 : 0.5) * box.width - 0.5;
    double across = outline->shape == RV_DIAMOND ? reach + 0.5 : 0;
    return rv_grey_from_middle(edges, box, across, reach + (across > 0 ? 0.5 : 0)) >
               outline->background + LEAST_BEVEL &&
           rv_grey_from_middle(edges, box, -across, -reach) < outline->background - LEAST_BEVEL;
}

/* No letter is drawn with one even line and four sharp corners. */
static gboolean is_ruled(const RvEdges *edges, const RvOutline *outline)
{
    RvBox box = outline->box;
    for (int corner = 0; corner < 4; corner++) {
        int grey = rv_edges_grey(edges, corner % 2 ? box.x : rv_box_right(box) - 1,
                                 corner / 2 ? box.y : rv_box_bottom(box) - 1);
        if (4 * abs(grey - outline->rim) > abs(outline->rim - outline->background))
            return FALSE;
    }
    return outline->is_even;
}

/* Whether the text after the box is as tall as it, and stands on its foot. A radio button passes
 * the capitals of its label. */
static gboolean is_in_line(const RvEdges *edges, RvBox box, int paper, int ink)
{
    RvBox head = { rv_box_right(box) + 1, box.y, 3 * box.width, 2 };
    RvBox foot = rv_box_shift(head, 0, box.height - head.height);
    int stems = 0;
    for (int x = foot.x; x < rv_box_right(foot); x++)
        stems += 2 * rv_edges_strongest(edges, (RvBox){ x, foot.y, 1, foot.height }, paper) > ink;
    /* Tails alone ink less than a fifth of a row. */
    return 2 * rv_edges_strongest(edges, head, paper) > ink && 5 * stems > foot.width;
}

/* An "O" or an "e" is drawn in the same ink on the same paper as the text around it. */
static gboolean is_letter(const RvEdges *edges, const RvOutline *outline)
{
    if (is_ruled(edges, outline))
        return FALSE;
    RvBox box = outline->box;
    if (MAX(box.width, box.height) < LEAST_UNRULED && !is_sunken(edges, outline))
        return TRUE;
    int paper = outline->background;
    RvBox band = rv_box_grow(box, 0, -box.height / 5);
    RvBox side = { box.x, band.y, 2, band.height };
    int own = MAX(rv_edges_strongest(edges, side, paper),
                  rv_edges_strongest(edges, rv_box_shift(side, box.width - side.width, 0), paper));
    int text = rv_edges_strongest(edges, rv_box_grow(band, 2 * box.width, 0), paper);
    RvBox before = { box.x - box.width, band.y, box.width - 1, band.height };
    RvBox after = { rv_box_right(box) + 1, band.y, 1 + box.width / 4, band.height };
    int neighbour =
        MAX(rv_edges_strongest(edges, before, paper), rv_edges_strongest(edges, after, paper));
    RvBox just_before = rv_box_shift(after, -box.width - after.width - 2, 0);
    if (2 * MIN(rv_edges_strongest(edges, just_before, paper),
                rv_edges_strongest(edges, after, paper)) >
        text)
        return TRUE;
    int greys[GRID][GRID];
    sample_grid(edges, box, TICK_REACH, greys);
    int bare = 0;
    for (int i = 0; i < GRID * GRID; i++)
        bare += 7 * abs(greys[i / GRID][i % GRID] - paper) < own;
    gboolean is_stroked = bare >= GRID;
    return (is_stroked ? 10 * own > 7 * text : 10 * own > 9 * text) &&
           (2 * neighbour > text || (is_stroked && is_in_line(edges, box, paper, text)));
}

static gboolean holds_drawing(const RvEdges *edges, const RvOutline *outline)
{
    RvBox box = outline->box;
    int ink = MAX(LEAST_INK, abs(outline->rim - outline->background) / 3);
    if (outline->shape != RV_SQUARE)
        return range_within(edges, box, CORE / G_SQRT2) > ink;
    /* Where there are no ripples, the faint lines of an icon show. */
    RvFramePoint middle = rv_box_centre(box);
    gboolean is_exact = rv_ripples_at(edges->ripples, middle.x, middle.y) == 0;
    return range_within(edges, box, TICK_REACH) > ink ||
           (is_exact && range_within(edges, box, CORE) > LEAST_INK / 2);
}

static RvTick look_inside(const RvEdges *edges, const RvOutline *outline)
{
    if (outline->shape == RV_DISC && holds_dot(edges, outline))
        return RV_CHECKED;
    if (holds_drawing(edges, outline))
        return outline->shape == RV_SQUARE && holds_tick_or_cross(edges, outline->box)
                   ? RV_CHECKED
                   : RV_NO_TOGGLE;
    int fill = rv_grey_from_middle(edges, outline->box, 0, 0);
    /* Motif, and Tk after it, fill a sunken box with colour. */
    if (fill < outline->background - PLAIN_FILL)
        return is_sunken(edges, outline) ? RV_CHECKED : RV_NO_TOGGLE;
    if (fill > outline->background + PLAIN_FILL)
        return fill >= WHITE && fill - outline->rim > LEAST_INK ? RV_UNCHECKED : RV_NO_TOGGLE;
    /* A spot of colour on a dark window has no rim of its own. */
    gboolean is_spot = fill < WHITE && outline->rim > outline->background && outline->rim <= fill;
    return is_spot ? RV_NO_TOGGLE : RV_UNCHECKED;
}

RvTick rv_outline_tick(const RvEdges *edges, const RvOutline *outline)
{
    RvTick tick = look_inside(edges, outline);
    return tick != RV_NO_TOGGLE && is_letter(edges, outline) ? RV_NO_TOGGLE : tick;
}
