/* holders.c: the elements that are known by what they hold: a table's lines, and dialogs. */
#include "vision/elements/scene.h"
#include "vision/windows.h"

enum { LINE_MARGIN = 2 };        /* pixels above and below its cells */
enum { FOOT = 6, MENU_BAR = 2 }; /* text heights */

/* `elements` are in reading order, so a line's cells come from left to right. */
static void add_lines(GArray *lines, const GArray *elements, RvBox table)
{
    guint first = lines->len;
    RV_EACH(const RvElement, cell, elements) {
        if (cell->role != RV_ROLE_CELL || !rv_box_lies_in(cell->box, table))
            continue;
        RvBox box = { table.x, cell->box.y, table.width, cell->box.height };
        box = rv_box_intersect(rv_box_grow(box, 0, LINE_MARGIN), table);
        RvElement *last =
            lines->len > first ? &g_array_index(lines, RvElement, lines->len - 1) : NULL;
        if (last && rv_box_shares_line(last->box, box)) {
            g_autofree char *before = last->text;
            last->text = g_strconcat(before, "\t", cell->text, NULL);
            last->box = rv_box_union(last->box, box);
            last->selected |= cell->selected;
        } else {
            RvElement line = { RV_ROLE_LINE, box, g_strdup(cell->text),
                               .selected = cell->selected };
            g_array_append_val(lines, line);
        }
    }
}

/* Where window managers put a dialog. A remote window that fills its viewer is as wide as it.
 * `windows` has the front one first. */
static gboolean is_centred_on_another(const RvWindow *window, const GArray *windows, int unit)
{
    RV_EACH(const RvWindow, behind, windows)
        if (behind > window && rv_box_meets(behind->box, window->box) &&
            ABS(behind->box.width - window->box.width) > 2 * unit &&
            ABS(rv_box_centre(behind->box).x - rv_box_centre(window->box).x) < unit)
            return TRUE;
    return FALSE;
}

/* It is then of that window, or cut short by it: the start of a status line looks like a button. */
static gboolean meets_one_in_front(RvBox box, const RvWindow *window, const GArray *windows)
{
    RV_EACH(const RvWindow, front, windows)
        if (front < window && rv_box_meets(box, front->box))
            return TRUE;
    return FALSE;
}

static gboolean is_dialog(const RvWindow *window, const GArray *elements, RvScreenState *state)
{
    int unit = rv_state_text_height(state);
    const GArray *windows = rv_state_get_windows(state);
    gboolean has_button = FALSE;
    gboolean has_menu = FALSE;
    RV_EACH(const RvElement, each, elements) {
        if (!rv_box_lies_in(each->box, window->box) ||
            meets_one_in_front(each->box, window, windows))
            continue;
        has_button |=
            each->role == RV_ROLE_BUTTON && each->box.y > rv_box_bottom(window->box) - FOOT * unit;
        has_menu |= each->role == RV_ROLE_MENU_ITEM &&
                    each->box.y < rv_box_bottom(window->bar) + MENU_BAR * unit;
    }
    return !has_menu && (has_button || is_centred_on_another(window, windows, unit));
}

void rv_elements_add_holders(GArray *elements, RvScreenState *state)
{
    g_autoptr(GArray) holders = g_array_new(FALSE, FALSE, sizeof(RvElement));
    RV_EACH(const RvElement, table, elements)
        if (table->role == RV_ROLE_TABLE)
            add_lines(holders, elements, table->box);
    RvBox bounds = rv_frame_bounds(rv_state_get_frame(state));
    RV_EACH(const RvWindow, window, rv_state_get_windows(state)) {
        RV_EACH(RvElement, each, elements)
            if (each->role == RV_ROLE_LINK && rv_box_lies_in(each->box, window->bar))
                each->role = RV_ROLE_LABEL; /* a title, on a blue like a page's banner */
        gboolean is_known = FALSE;
        RV_EACH(const RvElement, each, holders)
            is_known |= each->role == RV_ROLE_DIALOG && rv_box_is_about(each->box, window->box);
        if (is_known || !is_dialog(window, elements, state))
            continue;
        RvElement dialog = { RV_ROLE_DIALOG, rv_box_intersect(window->box, bounds),
                             g_strdup(window->title ? window->title : "") };
        g_array_append_val(holders, dialog);
    }
    g_array_append_vals(elements, holders->data, holders->len);
}
