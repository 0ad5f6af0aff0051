/* ink.c: the network gives a box to within a cell, and may see a control in a blank. */
#include "vision/elements/scene.h"

/* A space shows narrower than it is, as ink's edges spill a pixel into it. */
enum { NARROWEST_SPACE = 2, SPACES_A_HEIGHT = 8 };
/* In heights of a text: half a long word, and four letters. */
enum { LONGEST_OVERHANG = 4, WIDEST_SLIVER = 2 };
/* In heights of an icon. One with its menu's arrow is narrower than a pair, and a logo is wider. */
static const double NARROWEST_ICON = 0.7, NARROWEST_PAIR = 1.7, MOST_IN_A_ROW = 4;

static RvBox ink_in(const RvEdges *edges, RvBox box)
{
    RvBox ink = { 0 };
    for (int y = box.y; y < rv_box_bottom(box); y++)
        for (int x = box.x; x < rv_box_right(box); x++)
            if (rv_edges_flags(edges, x, y) & RV_EDGE_INK)
                ink = rv_box_union(ink, (RvBox){ x, y, 1, 1 });
    return ink;
}

/* Those that lie mostly in the box. With none, it is a piece of a long word, or a stray sliver. */
static RvBox words_in(const RvEdges *edges, RvBox box)
{
    int space = MAX(NARROWEST_SPACE, box.height / SPACES_A_HEIGHT);
    int reach = LONGEST_OVERHANG * box.height;
    int end = MIN(edges->width, rv_box_right(box) + reach);
    RvBox words = { 0 };
    RvBox word = { 0 };
    for (int x = MAX(0, box.x - reach); x < end; x++) {
        word = rv_box_union(word, ink_in(edges, (RvBox){ x, box.y, 1, box.height }));
        if (x + 1 < end && x + 1 - rv_box_right(word) < space)
            continue;
        if (2 * rv_box_overlap_x(word, box) > word.width)
            words = rv_box_union(words, word);
        word = (RvBox){ 0 };
    }
    return rv_box_is_empty(words) && box.width > WIDEST_SLIVER * box.height ? box : words;
}

/* The column of the first rule with a caption on each side, or 0. The arrow of a button's menu is
 * narrower than a caption. */
static int find_seam(const RvEdges *edges, RvBox box)
{
    int narrowest = 3 * box.height / 2;
    for (int x = box.x + narrowest; x < rv_box_right(box) - narrowest; x++)
        if (rv_edges_flags(edges, x, rv_box_centre(box).y) & RV_EDGE_RULE_LEFT &&
            !rv_box_is_empty(ink_in(edges, (RvBox){ box.x, box.y, x - box.x, box.height })) &&
            !rv_box_is_empty(ink_in(edges, (RvBox){ x, box.y, rv_box_right(box) - x, box.height })))
            return x;
    return 0;
}

/* The blank column that best parts a square from the left of a row of icons, or 0. */
static int find_gap(const RvEdges *edges, RvBox box)
{
    if (box.width < NARROWEST_PAIR * box.height || box.width > MOST_IN_A_ROW * box.height)
        return 0;
    int narrowest = (int)(NARROWEST_ICON * box.height);
    int square = box.x + box.height;
    int best = 0;
    for (int x = box.x + narrowest; x < rv_box_right(box) - narrowest; x++)
        if ((best == 0 || ABS(x - square) < ABS(best - square)) &&
            rv_box_is_empty(ink_in(edges, (RvBox){ x, box.y, 1, box.height })))
            best = x;
    return best;
}

void rv_elements_part_buttons(GArray *elements, RvScreenState *state)
{
    const RvEdges *edges = rv_state_get_edges(state);
    for (guint i = 0; i < elements->len; i++) {
        RvElement rest = g_array_index(elements, RvElement, i);
        int seam = rest.role == RV_ROLE_BUTTON ? find_seam(edges, rest.box)
                   : rest.role == RV_ROLE_ICON ? find_gap(edges, rest.box)
                                               : 0;
        if (seam == 0)
            continue;
        g_array_index(elements, RvElement, i).box.width = seam - rest.box.x;
        rest.box = (RvBox){ seam, rest.box.y, rv_box_right(rest.box) - seam, rest.box.height };
        g_array_append_val(elements, rest);
    }
}

/* Any other may be made of rules alone. */
static gboolean needs_ink(RvRole role)
{
    return rv_role_is_unframed(role) || role == RV_ROLE_BUTTON;
}

static RvBox fitted(const RvEdges *edges, RvRole role, RvBox box)
{
    if (!needs_ink(role) && role != RV_ROLE_ICON)
        return box;
    RvBox ink = ink_in(edges, box);
    if (rv_box_is_empty(ink))
        return needs_ink(role) ? ink : box;
    if (rv_role_is_bare_text(role))
        return words_in(edges, ink);
    return role == RV_ROLE_ICON ? ink : box;
}

void rv_elements_fit_to_ink(GArray *elements, RvScreenState *state)
{
    RV_EACH(RvElement, each, elements)
        each->box = fitted(rv_state_get_edges(state), each->role, each->box);
}
