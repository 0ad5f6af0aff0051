/* links.c: a page gives its links one colour, which the network cannot learn from close by. */
#include "vision/colour.h"
#include "vision/elements/scene.h"

#include <math.h>

/* Levels of 255. */
enum {
    PAPER_SLACK = 2, /* a gradient, over the height of a text */
    LEAST_HUE = 60,  /* between two channels; smoothing gives black text less */
    SAME_INK = 40,   /* thin letters never reach their full colour */
};

typedef struct {
    RvElement *element;
    gboolean was_link;
    double ink[RV_COLOUR_PARTS];
} Tinted;

/* Smoothing fringes each letter with colours, which cancel out in the mean of the box. The ink
 * lies that way from the paper, as far as the strongest pixel. */
static gboolean measure_ink(RvScreenState *state, RvBox box, double ink[RV_COLOUR_PARTS])
{
    const RvEdges *edges = rv_state_get_edges(state);
    int paper_grey = rv_edges_paper(edges, box);
    double sum[RV_COLOUR_PARTS] = { 0 };
    double paper_sum[RV_COLOUR_PARTS] = { 0 };
    int paper_count = 0;
    int strongest = 0;
    double grey_sum = 0;
    for (int y = box.y; y < rv_box_bottom(box); y++) {
        const guint8 *row = rv_frame_get_row(rv_state_get_frame(state), y);
        for (int x = box.x; x < rv_box_right(box); x++) {
            int strength = ABS(rv_edges_grey(edges, x, y) - paper_grey);
            gboolean is_paper = strength <= PAPER_SLACK;
            strongest = MAX(strongest, strength);
            grey_sum += strength;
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
        ink[c] = paper + (sum[c] - paper * box.width * box.height) * strongest / grey_sum;
    }
    return TRUE;
}

static gboolean has_hue(const double ink[RV_COLOUR_PARTS])
{
    return fmax(ink[0], fmax(ink[1], ink[2])) - fmin(ink[0], fmin(ink[1], ink[2])) >= LEAST_HUE;
}

static gboolean is_same_ink(const Tinted *a, const Tinted *b)
{
    for (int c = 0; c < RV_COLOUR_PARTS; c++)
        if (fabs(a->ink[c] - b->ink[c]) >= SAME_INK)
            return FALSE;
    return TRUE;
}

static gboolean may_be_link(RvRole role)
{
    return role == RV_ROLE_LINK || role == RV_ROLE_LABEL || role == RV_ROLE_TAB ||
           role == RV_ROLE_MENU_ITEM;
}

void rv_elements_settle_links(GArray *elements, RvScreenState *state)
{
    g_autoptr(GArray) texts = g_array_new(FALSE, FALSE, sizeof(Tinted));
    RV_EACH(RvElement, each, elements) {
        Tinted text = { each, each->role == RV_ROLE_LINK };
        if (may_be_link(each->role) && measure_ink(state, each->box, text.ink) && has_hue(text.ink))
            g_array_append_val(texts, text);
    }
    RV_EACH(const Tinted, text, texts) {
        int lead = 0;
        RV_EACH(const Tinted, other, texts)
            if (is_same_ink(text, other))
                lead += other->was_link ? 1 : -1;
        if (lead > 0)
            text->element->role = RV_ROLE_LINK;
    }
}
