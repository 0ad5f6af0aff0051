/* fields.c: the inside of a field is blank like any pane, so its border has the last word. */
#include "vision/elements/scene.h"

enum { TALLEST_LINE = 4 };    /* text heights */
enum { BORDER_REACH = 5 };    /* pixels from the box: the network is right to about a cell */
enum { FAINTEST_BORDER = 8 }; /* levels of 255: a white field on a pale window */
static const double LEAST_BORDERED = 0.6; /* of a side: its corners may be round */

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
            rv_role_is_field(each->role) &&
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

/* Whether brightness jumps near the point, in the direction `across`, or the picture ends. */
static gboolean jumps_near(const RvEdges *edges, RvFramePoint point, RvFramePoint across)
{
    for (int step = -BORDER_REACH; step <= BORDER_REACH; step++) {
        int x = point.x + step * across.x;
        int y = point.y + step * across.y;
        if (x < 1 || y < 1 || x >= edges->width || y >= edges->height)
            return TRUE;
        int before = rv_edges_grey(edges, x - across.x, y - across.y);
        if (ABS(rv_edges_grey(edges, x, y) - before) >= FAINTEST_BORDER)
            return TRUE;
    }
    return FALSE;
}

static gboolean is_drawn(const RvEdges *edges, RvFramePoint start, RvFramePoint along, int length)
{
    int drawn = 0;
    for (int i = 0; i < length; i++)
        drawn += jumps_near(edges, (RvFramePoint){ start.x + i * along.x, start.y + i * along.y },
                            (RvFramePoint){ along.y, along.x });
    return drawn >= LEAST_BORDERED * length;
}

/* The room between two panes has their borders on some sides only. */
static gboolean has_four_sides(const RvEdges *edges, RvBox box)
{
    const RvFramePoint right = { 1, 0 }, down = { 0, 1 };
    return is_drawn(edges, (RvFramePoint){ box.x, box.y }, right, box.width) &&
           is_drawn(edges, (RvFramePoint){ box.x, box.y }, down, box.height) &&
           is_drawn(edges, (RvFramePoint){ box.x, rv_box_bottom(box) }, right, box.width) &&
           is_drawn(edges, (RvFramePoint){ rv_box_right(box), box.y }, down, box.height);
}

void rv_elements_fit_fields(GArray *elements, RvScreenState *state)
{
    const RvEdges *edges = rv_state_get_edges(state);
    int tallest = TALLEST_LINE * rv_state_text_height(state);
    RV_EACH(RvElement, field, elements) {
        if (!rv_role_is_field(field->role))
            continue;
        RvBox border = rv_edges_enclosure(edges, rv_box_centre(field->box));
        gboolean is_tall = field->box.height > tallest;
        gboolean is_own = (border.height > tallest) == is_tall && is_ruled(edges, border) &&
                          rv_box_lies_in(field->box, border) &&
                          !holds_controls(elements, edges, border);
        if (is_own)
            field->box = is_tall ? border : rv_box_union(field->box, border);
        if ((is_tall && !is_own) || !has_four_sides(edges, field->box))
            field->box = (RvBox){ 0 };
    }
}
