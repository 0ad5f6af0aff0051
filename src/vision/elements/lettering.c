#include "vision/elements/lettering.h"

#include <math.h>

/* Levels of 255. */
enum {
    PAPER_SLACK = 2,    /* a gradient, over the height of a text */
    LEAST_HUE = 60,     /* between two channels; smoothing gives black text less */
    SAME_INK = 40,      /* thin letters never reach their full colour */
    FAINTEST_LINE = 30, /* a thin one is smoothed over two rows */
};
enum { UNDERLINE_DROP = 3 };                /* pixels under the letters */
static const double LEAST_UNDERLINED = 0.8; /* of the width: the line skips their tails */
static const double LEAST_BOLDER = 1.2;     /* the words of one phrase differ by less */

/* Smoothing fringes each letter with colours, which cancel out in the mean of the box. The ink
 * lies that way from the paper, as far as the strongest pixel. */
gboolean rv_lettering_measure(RvScreenState *state, RvBox box, RvLettering *lettering)
{
    const RvEdges *edges = rv_state_get_edges(state);
    int paper_grey = rv_edges_paper(edges, box);
    double sum[RV_COLOUR_PARTS] = { 0 };
    double paper_sum[RV_COLOUR_PARTS] = { 0 };
    int paper_count = 0;
    int strongest = 0;
    double grey_sum = 0;
    double rises = 0;
    for (int y = box.y; y < rv_box_bottom(box); y++) {
        const guint8 *row = rv_frame_get_row(rv_state_get_frame(state), y);
        for (int x = box.x, before = 0; x < rv_box_right(box); x++) {
            int strength = ABS(rv_edges_grey(edges, x, y) - paper_grey);
            gboolean is_paper = strength <= PAPER_SLACK;
            strongest = MAX(strongest, strength);
            grey_sum += strength;
            rises += MAX(0, strength - before);
            before = strength;
            paper_count += is_paper;
            for (int c = 0; c < RV_COLOUR_PARTS; c++) {
                sum[c] += row[x * RV_PIXEL_BYTES + c];
                paper_sum[c] += is_paper ? row[x * RV_PIXEL_BYTES + c] : 0;
            }
        }
    }
    if (paper_count == 0 || strongest <= PAPER_SLACK)
        return FALSE;
    for (int c = 0; c < RV_COLOUR_PARTS; c++) {
        double paper = paper_sum[c] / paper_count;
        lettering->ink[c] =
            paper + (sum[c] - paper * box.width * box.height) * strongest / grey_sum;
    }
    lettering->stroke = grey_sum / rises;
    return TRUE;
}

gboolean rv_lettering_is_underlined(RvScreenState *state, RvBox box)
{
    const RvEdges *edges = rv_state_get_edges(state);
    int paper = rv_edges_paper(edges, box);
    int end = MIN(edges->height, rv_box_bottom(box) + UNDERLINE_DROP);
    for (int y = box.y + 2 * box.height / 3; y < end; y++) {
        int inked = 0;
        for (int x = box.x; x < rv_box_right(box); x++)
            inked += ABS(rv_edges_grey(edges, x, y) - paper) > FAINTEST_LINE;
        if (inked > LEAST_UNDERLINED * box.width)
            return TRUE;
    }
    return FALSE;
}

gboolean rv_lettering_has_hue(const RvLettering *lettering)
{
    const double *ink = lettering->ink;
    return fmax(ink[0], fmax(ink[1], ink[2])) - fmin(ink[0], fmin(ink[1], ink[2])) >= LEAST_HUE;
}

gboolean rv_letterings_share_ink(const RvLettering *a, const RvLettering *b)
{
    for (int c = 0; c < RV_COLOUR_PARTS; c++)
        if (fabs(a->ink[c] - b->ink[c]) >= SAME_INK)
            return FALSE;
    return TRUE;
}

gboolean rv_letterings_share_weight(const RvLettering *a, const RvLettering *b)
{
    return fmax(a->stroke, b->stroke) <= LEAST_BOLDER * fmin(a->stroke, b->stroke);
}
