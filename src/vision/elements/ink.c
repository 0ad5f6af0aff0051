/* ink.c: the network gives a box to within a cell, and may see a control in a blank. */
#include "vision/elements/scene.h"

static RvBox ink_in(const RvEdges *edges, RvBox box)
{
    RvBox ink = { 0 };
    for (int y = box.y; y < rv_box_bottom(box); y++)
        for (int x = box.x; x < rv_box_right(box); x++)
            if (rv_edges_flags(edges, x, y) & RV_EDGE_INK)
                ink = rv_box_union(ink, (RvBox){ x, y, 1, 1 });
    return ink;
}

static gboolean is_bare_text(RvRole role)
{
    return role == RV_ROLE_LABEL || role == RV_ROLE_LINK;
}

/* Any other may be made of rules alone. */
static gboolean needs_ink(RvRole role)
{
    return is_bare_text(role) || role == RV_ROLE_BUTTON || role == RV_ROLE_TAB ||
           role == RV_ROLE_MENU_ITEM || role == RV_ROLE_HEADER || role == RV_ROLE_CELL;
}

void rv_elements_fit_to_ink(GArray *elements, RvScreenState *state)
{
    RV_EACH(RvElement, each, elements) {
        if (!needs_ink(each->role))
            continue;
        RvBox ink = ink_in(rv_state_get_edges(state), each->box);
        if (rv_box_is_empty(ink) || is_bare_text(each->role))
            each->box = ink;
    }
}
