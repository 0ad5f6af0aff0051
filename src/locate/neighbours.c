/* neighbours.c: what marks mean: the one that a point picks, the label of a box, a refusal. */
#include "locate/locate.h"

#include <stdlib.h>
#include <string.h>

/* In text heights. */
enum { FARTHEST_LABEL_LEFT = 20, FARTHEST_LABEL_ABOVE = 2, WIDEST_PADDING = 6, WIDEST_MENU = 35 };
/* A shorter value, such as "2" or "M", is inside too many labels to mean anything there. */
enum { TELLING_VALUE_LENGTH = 3 };

static int distance_to(RvBox box, RvFramePoint point)
{
    RvBox dot = { point.x, point.y, 1, 1 };
    return MAX(0, MAX(-rv_box_overlap_x(box, dot), -rv_box_overlap_y(box, dot)));
}

/* A menu's entry is the whole of its line, though no box is drawn around it. */
static const RvMark *entry_of_menu(RvScreenState *state, RvFramePoint point)
{
    int unit = rv_state_text_height(state);
    if (!rv_box_contains(rv_frame_bounds(rv_state_get_frame(state)), point))
        return NULL;
    RvBox menu = rv_edges_enclosure(rv_state_get_edges(state), point);
    const RvMark *first = NULL;
    for (const RvMark *mark = rv_state_get_marks(state);
         rv_mark_exists(mark) && menu.width <= WIDEST_MENU * unit; mark++) {
        RvFramePoint centre = rv_box_centre(mark->box);
        if (rv_box_contains(menu, centre) && abs(centre.y - point.y) <= unit &&
            (!first || mark->box.x < first->box.x) && rv_label_of(state, mark))
            first = mark;
    }
    return first;
}

/* A dashed focus ring is a mark too, and comes and goes around its caption. */
static const RvMark *through_ring(RvScreenState *state, const RvMark *ring)
{
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++) {
        RvBox both = rv_box_union(ring->box, rv_box_grow(mark->box, 1, 1));
        if (both.width == ring->box.width && both.height == ring->box.height &&
            rv_label_of(state, mark))
            return mark;
    }
    return ring;
}

const RvMark *rv_mark_under(RvScreenState *state, RvFramePoint point)
{
    int unit = rv_state_text_height(state);
    RvBox control = rv_state_control_at(state, point);
    const RvMark *nearest = NULL;
    int least = G_MAXINT;
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++) {
        int distance = distance_to(mark->box, point);
        /* A button is pressed anywhere in its box; a flat one has a margin that does not show. */
        gboolean in_control = rv_box_contains(control, rv_box_centre(mark->box));
        gboolean is_caption =
            in_control && control.width - mark->box.width <= 2 * WIDEST_PADDING * unit;
        gboolean is_near = distance <= 2 * unit / 3 && (in_control || rv_box_is_empty(control));
        if ((is_near || is_caption) && distance < least) {
            nearest = mark;
            least = distance;
        }
    }
    if (nearest)
        return through_ring(state, nearest);
    return rv_box_is_empty(control) ? entry_of_menu(state, point) : NULL;
}

/* A label does not name what is in another pane, or past another field. */
static gboolean is_walled_off(RvScreenState *state, RvBox label, RvBox box)
{
    enum { BORDER = 6 }; /* pixels: the box's own, with its focus ring */
    for (int x = rv_box_right(label) + 1; x < box.x - BORDER; x++)
        if (rv_edges_flags(rv_state_get_edges(state), x, rv_box_centre(label).y) &
            RV_EDGE_RULE_LEFT)
            return TRUE;
    return FALSE;
}

/* A form may be ruled as a table. A label's cell is taller than the field; another field is not. */
static gboolean is_in_the_cell_before(RvScreenState *state, RvBox label, RvBox box)
{
    enum { WIDEST_GUTTER = 3 }; /* in text heights */
    RvBox cell = rv_state_control_at(state, rv_box_centre(label));
    int gutter = box.x - rv_box_right(cell);
    return cell.y < box.y && rv_box_bottom(cell) > rv_box_bottom(box) && gutter >= 0 &&
           gutter <= WIDEST_GUTTER * rv_state_text_height(state);
}

const RvMark *rv_label_before(RvScreenState *state, RvBox box)
{
    int unit = rv_state_text_height(state);
    const RvMark *left = NULL;
    const RvMark *above = NULL;
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++) {
        int gap_x = box.x - rv_box_right(mark->box);
        int gap_y = box.y - rv_box_bottom(mark->box);
        gboolean is_left =
            gap_x >= 0 && gap_x <= FARTHEST_LABEL_LEFT * unit &&
            rv_box_shares_line(mark->box, box) &&
            (!is_walled_off(state, mark->box, box) || is_in_the_cell_before(state, mark->box, box));
        gboolean is_above =
            gap_y >= 0 && gap_y <= FARTHEST_LABEL_ABOVE * unit && abs(mark->box.x - box.x) <= unit;
        if (!(is_left || is_above) || !rv_label_of(state, mark))
            continue;
        if (is_left &&
            (!left || (rv_box_shares_line(mark->box, left->box) && mark->box.x > left->box.x)))
            left = mark;
        if (is_above)
            above = mark;
    }
    if (!left || !above)
        return left ? left : above;
    /* In a form, what is above a field and lined up with it is the value of the field before. */
    gboolean above_is_value =
        !rv_box_is_empty(rv_state_control_at(state, rv_box_centre(above->box))) &&
        !g_str_has_suffix(rv_label_of(state, above), ":");
    gboolean left_is_close = box.x - rv_box_right(left->box) <= FARTHEST_LABEL_ABOVE * unit;
    return above_is_value || left_is_close ? left : above;
}

const RvMark *rv_mark_naming(RvScreenState *state, RvFramePoint point)
{
    const RvMark *mark = rv_mark_under(state, point);
    RvBox around =
        rv_box_union((RvBox){ point.x, point.y, 1, 1 }, rv_state_control_at(state, point));
    return mark ? mark : rv_label_before(state, around);
}

gboolean rv_label_is_data(const char *label, RvValues *values)
{
    g_autofree char *folded = rv_text_fold(label);
    GHashTableIter each;
    gpointer value = NULL;
    for (g_hash_table_iter_init(&each, values); g_hash_table_iter_next(&each, NULL, &value);) {
        g_autofree char *folded_value = rv_text_fold(value);
        if (strlen(folded_value) >= TELLING_VALUE_LENGTH
                ? strstr(folded, folded_value) ||
                      rv_text_distance(folded, folded_value) <=
                          (int)strlen(folded_value) / RV_LETTERS_PER_MISREAD
                : g_str_equal(folded, folded_value))
            return TRUE;
    }
    return FALSE;
}

/* Through a codec, a standing warning is not read in every frame. Other words reach 0.5. */
static const double SAME_WORDS = 0.85;

gboolean rv_refusal_has_come(RvScreenState *first, RvScreenState *before, RvScreenState *now,
                             RvValues *values)
{
    gboolean is_in_row = FALSE;
    g_autoptr(GList) all = g_hash_table_get_values(values);
    for (GList *value = all; value; value = value->next)
        is_in_row |= rv_text_means(value->data, RV_MEANS_REFUSAL);
    for (const RvMark *mark = rv_state_get_marks(now); rv_mark_exists(mark) && !is_in_row; mark++) {
        const char *text = mark->is_icon ? NULL : rv_state_read(now, mark, 0)->text;
        if (rv_text_means(text, RV_MEANS_REFUSAL) && !rv_label_shows(before, text) &&
            !rv_label_shows(first, text) && rv_place_likeness(mark->box, before, now) < SAME_WORDS)
            return TRUE;
    }
    return FALSE;
}

gboolean rv_mark_is_cut_off(RvScreenState *state, const RvMark *mark)
{
    int sides = 0;
    for (int y = mark->box.y; y < rv_box_bottom(mark->box); y++)
        sides += ((rv_edges_flags(rv_state_get_edges(state), rv_box_right(mark->box), y) |
                   rv_edges_flags(rv_state_get_edges(state), rv_box_right(mark->box) + 1, y)) &
                  RV_EDGE_RULE_LEFT) != 0;
    return 2 * sides > mark->box.height;
}
