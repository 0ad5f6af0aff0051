/* icons.c: small pictures, which the network may miss or take for a letter. */
#include "vision/elements/scene.h"

static gboolean is_squarish(RvBox box)
{
    return 2 * MAX(box.width, box.height) < 3 * MIN(box.width, box.height);
}

void rv_elements_add_missed_icons(GArray *elements, RvScreenState *state)
{
    int unit = rv_state_text_height(state);
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++) {
        RvBox box = mark->box;
        gboolean is_missed = MIN(box.width, box.height) > unit && is_squarish(box);
        RV_EACH(const RvElement, each, elements)
            is_missed &= !rv_box_meets(each->box, box);
        if (is_missed)
            g_array_append_vals(elements, (&(RvElement){ RV_ROLE_ICON, box }), 1);
    }
}

static gboolean is_a_picture(RvScreenState *state, RvBox box)
{
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++)
        if (mark->is_icon && rv_box_lies_in(box, rv_box_grow(mark->box, RV_CELL, RV_CELL)))
            return TRUE;
    return FALSE;
}

static gboolean leads_a_cell(const GArray *elements, RvBox sign)
{
    RV_EACH(const RvElement, each, elements)
        if (each->role == RV_ROLE_CELL && each->box.x > sign.x &&
            rv_box_shares_line(each->box, sign) &&
            -rv_box_overlap_x(each->box, sign) < each->box.height)
            return TRUE;
    return FALSE;
}

/* Its arrows are too thin for marks.c to take for a picture. */
static gboolean sorts_a_column(const GArray *elements, RvScreenState *state, RvBox sign)
{
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++)
        if (rv_box_meets(mark->box, sign) && rv_mark_is_word_shaped(mark))
            return FALSE;
    RV_EACH(const RvElement, each, elements)
        if (each->role == RV_ROLE_HEADER && *each->text && each->box.x < sign.x &&
            rv_box_shares_line(each->box, sign))
            return TRUE;
    return FALSE;
}

void rv_elements_settle_pictures(GArray *elements, RvScreenState *state)
{
    for (guint i = elements->len; i-- > 0;) {
        RvElement *each = &g_array_index(elements, RvElement, i);
        if (!rv_role_is_unframed(each->role) || *each->text)
            continue;
        gboolean is_picture = is_a_picture(state, each->box);
        if ((each->role == RV_ROLE_CELL && is_picture && leads_a_cell(elements, each->box)) ||
            (each->role == RV_ROLE_HEADER && sorts_a_column(elements, state, each->box)))
            g_array_remove_index_fast(elements, i);
        else if (is_picture && is_squarish(each->box))
            each->role = RV_ROLE_ICON;
    }
}
