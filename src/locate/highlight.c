/* highlight.c: tells the chosen line of a list, in any theme, by how it stands out. */
#include "locate/locate.h"

#include <stdlib.h>

/* Levels of 255, in the colour that differs most. A hover or a stripe is under the first; the
 * palest highlight, that of a list without the focus, is over the second. */
enum { HIGHLIGHT = 20, PLAIN_HIGHLIGHT = 28 };
/* In text heights: three lines, so that one other highlighted line is outvoted. */
enum { NEIGHBOURHOOD = 7, FARTHEST_RIVAL = 60 };

typedef struct {
    RvColour levels;
    gboolean exists;
} Colour;

/* Text covers well under half of a list, so the median is the paper's. */
static Colour paper_of(RvScreenState *state, RvBox box)
{
    const RvFrame *frame = rv_state_get_frame(state);
    box = rv_box_intersect(box, rv_frame_bounds(frame));
    Colour colour = { .exists = !rv_box_is_empty(box) };
    for (int c = 0; c < RV_COLOUR_PARTS && colour.exists; c++) {
        int counts[G_MAXUINT8 + 1] = { 0 };
        for (int y = box.y; y < rv_box_bottom(box); y++)
            for (int x = box.x; x < rv_box_right(box); x++)
                counts[rv_frame_get_row(frame, y)[x * RV_PIXEL_BYTES + c]]++;
        for (int under = counts[0]; 2 * under < box.width * box.height;)
            under += counts[++colour.levels.parts[c]];
    }
    return colour;
}

static int distance(Colour a, Colour b)
{
    return a.exists && b.exists ? rv_colour_distance(a.levels, b.levels) : G_MAXUINT8;
}

/* Between the letters, since a highlight may hug them; and with a rim, since they may be bold. A
 * line with tails has paper enough, and in a tight list its rim would be the next line. */
static Colour colour_of_line(RvScreenState *state, RvBox line, int x)
{
    enum { RIM = 2 };
    int unit = rv_state_text_height(state);
    int rim = CLAMP(unit + RIM - line.height, 0, RIM);
    RvBox around = rv_box_grow((RvBox){ x, line.y, 1, line.height }, unit, rim);
    if (x >= line.x && x < rv_box_right(line))
        around = rv_box_intersect(around, rv_box_grow(line, RIM, RIM));
    const RvEdges *edges = rv_state_get_edges(state);
    around = rv_box_intersect(around, rv_frame_bounds(rv_state_get_frame(state)));
    int shade = rv_edges_background(edges, around);
    int sums[RV_COLOUR_PARTS] = { 0 };
    int count = 0;
    for (int y = around.y; y < rv_box_bottom(around); y++) {
        const guint8 *row = rv_frame_get_row(rv_state_get_frame(state), y);
        for (int at = around.x; at < rv_box_right(around); at++) {
            if (abs(rv_edges_smooth(edges, at, y) - shade) > HIGHLIGHT / 2)
                continue;
            for (int c = 0; c < RV_COLOUR_PARTS; c++)
                sums[c] += row[at * RV_PIXEL_BYTES + c];
            count++;
        }
    }
    Colour colour = { .exists = count > 0 };
    for (int c = 0; c < RV_COLOUR_PARTS; c++)
        colour.levels.parts[c] = sums[c] / MAX(1, count);
    return colour;
}

static int standing_out(RvScreenState *state, RvBox line, int x)
{
    int unit = rv_state_text_height(state);
    RvBox above = { x - unit, line.y - (NEIGHBOURHOOD + 1) * unit, 2 * unit, NEIGHBOURHOOD * unit };
    RvBox below = above;
    below.y = rv_box_bottom(line) + unit;
    Colour own = colour_of_line(state, line, x);
    return own.exists
               ? MIN(distance(own, paper_of(state, above)), distance(own, paper_of(state, below)))
               : 0;
}

gboolean rv_line_lights_up(RvScreenState *before, RvScreenState *after, RvBox line, int x)
{
    /* A line that loses its highlight changes as much, but then stands out less. */
    return distance(colour_of_line(before, line, x), colour_of_line(after, line, x)) >= HIGHLIGHT &&
           standing_out(after, line, x) >= standing_out(before, line, x) + HIGHLIGHT / 2;
}

gboolean rv_line_is_lit_alone(RvScreenState *state, RvBox line, int x)
{
    int unit = rv_state_text_height(state);
    int standing = standing_out(state, line, x);
    Colour own = colour_of_line(state, line, x);
    for (const RvMark *mark = rv_state_get_marks(state);
         rv_mark_exists(mark) && standing >= PLAIN_HIGHLIGHT; mark++) {
        gboolean is_in_list = !mark->is_icon && abs(mark->box.x - line.x) <= unit / 3 &&
                              abs(mark->box.y - line.y) <= FARTHEST_RIVAL * unit;
        if (is_in_list && distance(own, colour_of_line(state, mark->box, x)) >= HIGHLIGHT &&
            standing_out(state, mark->box, x) >= PLAIN_HIGHLIGHT)
            return FALSE;
    }
    return standing >= PLAIN_HIGHLIGHT;
}
