/* mending.c: the network sees a few hundred pixels around each cell, so it may part a long element,
 * take a blank pane for one, or run one over the edge of its window. */
#include "vision/elements/lettering.h"
#include "vision/elements/scene.h"
#include "vision/windows.h"

/* In heights of an item: from its words to their shortcut, and to the next line. */
enum { WIDEST_MENU_GAP = 22, MENU_PITCH = 2 };
enum { MENU_INDENT = 32 }; /* pixels: the room of an item's icon */

static gint64 area(RvBox box)
{
    return (gint64)box.width * box.height;
}

/* An open menu has items over or under this one. So has the name that opened it, but in a bar
 * further names follow closely. */
static gboolean hangs_in_menu(const GArray *elements, RvBox item)
{
    gboolean is_in_column = FALSE;
    gboolean has_item_above = FALSE;
    gboolean is_in_row = FALSE;
    RV_EACH(const RvElement, other, elements) {
        if (other->role != RV_ROLE_MENU_ITEM || rv_box_is_empty(other->box))
            continue;
        if (rv_box_shares_line(other->box, item)) {
            int gap = -rv_box_overlap_x(other->box, item);
            is_in_row |= gap > 0 && gap < RV_BAR_GAP * item.height;
        } else if (ABS(other->box.x - item.x) <= MENU_INDENT &&
                   -rv_box_overlap_y(other->box, item) < MENU_PITCH * item.height) {
            is_in_column = TRUE;
            has_item_above |= other->box.y < item.y;
        }
    }
    return has_item_above || (is_in_column && !is_in_row);
}

/* The trough between a scroll bar's thumb and its arrow may be as blank as the page. */
static gboolean is_in_line_with_bar(RvBox piece, RvBox bar)
{
    enum { LONGEST_TROUGH = 40 }; /* in thicknesses of the bar: about a window's height */
    RvBox both = rv_box_union(piece, bar);
    int thickness = MIN(bar.width, bar.height);
    int gap = -MIN(rv_box_overlap_x(piece, bar), rv_box_overlap_y(piece, bar));
    return 2 * MIN(both.width, both.height) < 3 * thickness && gap < LONGEST_TROUGH * thickness;
}

static gboolean is_rest_of(const GArray *elements, const RvElement *piece, const RvElement *whole)
{
    if (area(piece->box) <= area(whole->box) && rv_box_lies_in(piece->box, whole->box))
        return whole->role != RV_ROLE_TABLE || piece->role == RV_ROLE_TABLE;
    if (piece->role == RV_ROLE_SCROLL_BAR && whole->role == RV_ROLE_SCROLL_BAR)
        return is_in_line_with_bar(piece->box, whole->box);
    if (piece->role != whole->role || !rv_box_shares_line(piece->box, whole->box))
        return FALSE;
    int gap = -rv_box_overlap_x(piece->box, whole->box);
    if (piece->role != RV_ROLE_MENU_ITEM)
        return gap < -RV_CELL && !rv_role_is_bare_text(piece->role);
    return piece->box.x > whole->box.x && gap < WIDEST_MENU_GAP * whole->box.height &&
           hangs_in_menu(elements, whole->box);
}

static gboolean runs_on(RvScreenState *state, const RvElement *label, const RvElement *next)
{
    RvBox a = label->box;
    RvBox b = next->box;
    int widest_space = MAX(a.height, b.height) / 2; /* in a font of fixed width */
    RvLettering first;
    RvLettering second;
    return next != label && label->role == RV_ROLE_LABEL && next->role == RV_ROLE_LABEL &&
           !rv_box_is_empty(a) && !rv_box_is_empty(b) && rv_box_shares_line(a, b) &&
           -rv_box_overlap_x(a, b) <= widest_space &&
           !rv_edges_part(rv_state_get_edges(state), a, b) &&
           rv_lettering_measure(state, a, &first) && rv_lettering_measure(state, b, &second) &&
           rv_letterings_share_ink(&first, &second) && rv_letterings_share_weight(&first, &second);
}

void rv_elements_join_labels(GArray *elements, RvScreenState *state)
{
    RV_EACH(RvElement, label, elements) {
        RV_EACH(RvElement, next, elements) {
            if (!runs_on(state, label, next))
                continue;
            label->box = rv_box_union(label->box, next->box);
            next->box = (RvBox){ 0 };
        }
    }
}

void rv_elements_keep_to_windows(GArray *elements, RvScreenState *state)
{
    RV_EACH(RvElement, each, elements) {
        if (each->role != RV_ROLE_BUTTON && !rv_role_is_field(each->role))
            continue;
        RV_EACH(const RvWindow, window, rv_state_get_windows(state)) {
            if (rv_box_contains(window->box, rv_box_centre(each->box))) {
                each->box = rv_box_intersect(each->box, window->box);
                break;
            }
        }
    }
}

void rv_elements_mend(GArray *elements)
{
    RV_EACH(RvElement, whole, elements) {
        RV_EACH(RvElement, piece, elements) {
            if (piece == whole || rv_box_is_empty(whole->box) || rv_box_is_empty(piece->box) ||
                !is_rest_of(elements, piece, whole))
                continue;
            if (piece->role == RV_ROLE_DROP_DOWN && whole->role == RV_ROLE_TEXT_FIELD)
                whole->role = piece->role; /* its arrow may be far from its text */
            if (piece->role == whole->role)
                whole->box = rv_box_union(whole->box, piece->box);
            piece->box = (RvBox){ 0 };
        }
    }
    for (guint i = elements->len; i-- > 0;)
        if (rv_box_is_empty(g_array_index(elements, RvElement, i).box))
            g_array_remove_index_fast(elements, i);
}
