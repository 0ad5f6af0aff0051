/* cells.c: tells a table's cells, which are data even where every demonstration shows them. */
#include "locate/locate.h"

#include <stdlib.h>

/* A form may have two columns, of labels and of values, over any number of lines. */
enum { FEWEST_COLUMNS = 3 };

static gboolean are_lined_up(RvBox a, RvBox b, int unit)
{
    return MIN(abs(a.x - b.x), abs(rv_box_right(a) - rv_box_right(b))) <= unit / 2;
}

/* The nearest phrase that is lined up with `mark`, above it (-1) or below (1); or NULL. */
static const RvMark *next_in_column(RvScreenState *state, const RvMark *mark, int direction)
{
    int unit = rv_state_text_height(state);
    const RvMark *nearest = NULL;
    int least = RV_TALLEST_LINE * unit + 1;
    for (const RvMark *other = rv_state_get_marks(state); rv_mark_exists(other); other++) {
        int distance = direction * (other->box.y - mark->box.y);
        if (!other->is_icon && distance > unit / 2 && distance < least &&
            are_lined_up(other->box, mark->box, unit)) {
            nearest = other;
            least = distance;
        }
    }
    return nearest;
}

/* Whether `other`, which may be NULL, is on the next line of the same table. */
static gboolean shares_columns(RvScreenState *state, const RvMark *mark, const RvMark *other,
                               int direction)
{
    int columns = 0;
    for (const RvMark *each = rv_state_get_marks(state); other && rv_mark_exists(each); each++) {
        if (!rv_box_shares_line(each->box, mark->box) || each->box.width < 2 * each->box.height ||
            each->is_icon)
            continue;
        if (g_str_has_suffix(rv_state_read(state, each, 0)->text, ":"))
            return FALSE;
        const RvMark *next = next_in_column(state, each, direction);
        columns += next && rv_box_shares_line(next->box, other->box);
    }
    return columns >= FEWEST_COLUMNS;
}

gboolean rv_mark_is_a_cell(RvScreenState *state, const RvMark *mark)
{
    const RvMark *above = next_in_column(state, mark, -1);
    return shares_columns(state, mark, above, -1) &&
           (shares_columns(state, mark, next_in_column(state, mark, 1), 1) ||
            shares_columns(state, above, next_in_column(state, above, -1), -1));
}
