/* fields.c: the inside of a field is blank like any pane, so its border has the last word. */
#include "vision/elements/scene.h"

enum { TALLEST_LINE = 4 }; /* text heights */

static gboolean is_field(const RvElement *element)
{
    return element->role == RV_ROLE_TEXT_FIELD || element->role == RV_ROLE_DROP_DOWN;
}

/* A field holds text, and perhaps an icon at each end. */
static gboolean holds_controls(const GArray *elements, const RvEdges *edges, RvBox border)
{
    int icons = 0;
    RV_EACH(const RvElement, each, elements) {
        if (rv_box_is_empty(each->box) || !rv_box_lies_in(each->box, border) ||
            each->role == RV_ROLE_LABEL || each->role == RV_ROLE_SCROLL_BAR ||
            each->role == RV_ROLE_TABLE)
            continue;
        icons += each->role == RV_ROLE_ICON;
        gboolean is_part =
            is_field(each) &&
            rv_box_lies_in(border, rv_edges_enclosure(edges, rv_box_centre(each->box)));
        if (icons > 2 || (each->role != RV_ROLE_ICON && !is_part))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_ruled(const RvEdges *edges, RvBox box)
{
    RvBox inner = rv_box_grow(box, -1, -1);
    return inner.x > 1 && inner.y > 1 && rv_box_right(inner) < edges->width - 1 &&
           rv_box_bottom(inner) < edges->height - 1;
}

void rv_elements_fit_fields(GArray *elements, RvScreenState *state)
{
    const RvEdges *edges = rv_state_get_edges(state);
    int tallest = TALLEST_LINE * rv_state_text_height(state);
    RV_EACH(RvElement, field, elements) {
        if (!is_field(field))
            continue;
        RvBox border = rv_edges_enclosure(edges, rv_box_centre(field->box));
        gboolean is_tall = field->box.height > tallest;
        gboolean is_own = (border.height > tallest) == is_tall && is_ruled(edges, border) &&
                          rv_box_lies_in(field->box, border) &&
                          !holds_controls(elements, edges, border);
        if (is_own)
            field->box = is_tall ? border : rv_box_union(field->box, border);
        else if (is_tall)
            field->box = (RvBox){ 0 };
    }
}
