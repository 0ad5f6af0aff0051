/* bars.c: menu items and tabs come in company, so one that is alone is something else. */
#include "vision/elements/scene.h"

static gboolean has_fellow(const GArray *elements, const RvElement *item)
{
    int gap = RV_BAR_GAP * item->box.height;
    RV_EACH(const RvElement, other, elements)
        if (other != item && other->role == item->role &&
            rv_box_meets(other->box, rv_box_grow(item->box, gap, gap)))
            return TRUE;
    return FALSE;
}

/* That of a flat button or a heading beside it, which a tab looks like. */
static RvRole role_beside(const GArray *elements, const RvElement *tab)
{
    RV_EACH(const RvElement, other, elements)
        if ((other->role == RV_ROLE_BUTTON || other->role == RV_ROLE_HEADER) &&
            rv_box_shares_line(other->box, tab->box) &&
            -rv_box_overlap_x(other->box, tab->box) < RV_BAR_GAP * tab->box.height)
            return other->role;
    return tab->role;
}

void rv_elements_settle_bars(GArray *elements)
{
    RV_EACH(RvElement, each, elements) {
        if (each->role == RV_ROLE_MENU_ITEM && !has_fellow(elements, each))
            each->role = RV_ROLE_LABEL;
        if (each->role == RV_ROLE_TAB && !each->selected && !has_fellow(elements, each))
            each->role = role_beside(elements, each);
    }
}
