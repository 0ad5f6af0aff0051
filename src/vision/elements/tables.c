/* tables.c: a table is known by its ruled headings, or else by the columns that its texts form. */
#include "vision/elements/scene.h"

#include <stdlib.h>

/* In text heights. */
enum { TALLEST_HEADING = 4, WIDEST_PITCH = 4, WIDEST_GUTTER = 30 };
enum { LEAST_LINES = 3, LEAST_COLUMNS = 3 }; /* a form has two columns */

static const RvPanel *heading_after(const RvScene *scene, RvBox box)
{
    RV_EACH(const RvPanel, panel, scene->panels)
        if (!panel->taken && abs(panel->box.y - box.y) <= 1 &&
            abs(panel->box.height - box.height) <= 1 && panel->box.x >= rv_box_right(box) &&
            panel->box.x - rv_box_right(box) <= RV_BORDER)
            return panel;
    return NULL;
}

/* The headings with the lines or stripes that hang under them, down to the blank rest. */
static RvBox with_body(const RvScene *scene, RvBox headings)
{
    RvBox table = headings;
    int covered = 0;
    int end = G_MAXINT;
    RV_EACH(const RvPanel, panel, scene->panels) {
        RvBox box = panel->box;
        gboolean is_first = box.y <= rv_box_bottom(headings) + RV_BORDER;
        if (box.y < rv_box_bottom(headings) ||
            box.y > MIN(end, rv_box_bottom(table) + RV_BORDER - 1) ||
            rv_box_overlap_x(box, headings) <= 0 || box.x < headings.x - 2 * scene->unit ||
            (!is_first && rv_box_right(box) > rv_box_right(table) + RV_BORDER))
            continue;
        covered += is_first && box.height >= scene->unit ? box.width : 0;
        table = rv_box_union(table, box);
        if (box.height > TALLEST_HEADING * scene->unit && 2 * box.width > headings.width)
            end = rv_box_bottom(box) - 1;
    }
    return 2 * covered > headings.width ? table : (RvBox){ 0 };
}

/* The first or the last heading may run into the blank beside it, and so be no panel. */
static RvBox with_outer_columns(const RvScene *scene, RvBox table)
{
    for (int width = 0; width != table.width;) {
        width = table.width;
        RV_EACH(const RvPanel, panel, scene->panels)
            if (!panel->taken && panel->box.height <= TALLEST_HEADING * scene->unit &&
                rv_box_overlap_y(panel->box, table) == panel->box.height &&
                rv_box_overlap_x(panel->box, table) >= -1)
                table = rv_box_union(table, panel->box);
    }
    return table;
}

/* Past a stripe that its texts cut to pieces, down to the pane's lower border. */
static RvBox with_rest_of_pane(const RvScene *scene, RvBox table)
{
    int bottom = rv_box_bottom(table);
    RV_EACH(const RvPanel, panel, scene->panels) {
        RvBox box = panel->box;
        if (abs(box.x - table.x) > 2 * scene->unit ||
            abs(rv_box_right(box) - rv_box_right(table)) > 1 || box.y < bottom ||
            box.y - bottom > TALLEST_HEADING * scene->unit)
            continue;
        gboolean is_ruled_off = FALSE;
        for (int y = bottom; y <= box.y; y++)
            is_ruled_off |= (rv_edges_flags(scene->edges, rv_box_right(box) - RV_BORDER, y) &
                             RV_EDGE_RULE_ABOVE) != 0;
        bottom = is_ruled_off ? bottom : rv_box_bottom(box);
    }
    table.height = bottom - table.y;
    return table;
}

static void take_headings(RvScene *scene, RvBox table, RvBox line)
{
    RV_EACH(const RvPiece, piece, scene->pieces)
        if (!piece->taken && piece->text && rv_box_lies_in(piece->box, table) &&
            rv_box_shares_line(piece->box, line))
            rv_scene_take(scene, RV_ROLE_HEADER, piece->box);
}

static void find_ruled(RvScene *scene, const RvPanel *first)
{
    g_autoptr(GArray) headings = g_array_new(FALSE, FALSE, sizeof(RvBox));
    RvBox row = { 0 };
    for (const RvPanel *each = first; each; each = heading_after(scene, each->box)) {
        row = rv_box_union(row, each->box);
        if (rv_scene_look_in(scene, each->box).texts > 0)
            g_array_append_val(headings, each->box);
    }
    RvBox table = headings->len >= 2 ? with_body(scene, row) : (RvBox){ 0 };
    if (rv_box_is_empty(table))
        return;
    table = with_rest_of_pane(scene, with_outer_columns(scene, table));
    rv_scene_add(scene, RV_ROLE_TABLE, table, "");
    RV_EACH(const RvBox, heading, headings)
        rv_scene_take(scene, RV_ROLE_HEADER, *heading);
    take_headings(scene, table, row);
    /* Those of the lines are shaded like those of the columns. */
    RV_EACH(const RvPanel, panel, scene->panels)
        if (first->slope != 0 && panel->slope == first->slope && panel->box.x == table.x &&
            rv_box_lies_in(panel->box, table) && rv_scene_look_in(scene, panel->box).texts > 0)
            rv_scene_take(scene, RV_ROLE_HEADER, panel->box);
    /* A cell touches the one above it; a control in a cell does not fill its line. */
    RV_EACH(RvPanel, panel, scene->panels) {
        const RvPanel *around = panel->taken || !rv_box_lies_in(panel->box, table)
                                    ? NULL
                                    : rv_scene_panel_around(scene, panel->box);
        gboolean is_in_cell = around && around->box.height <= TALLEST_HEADING * scene->unit &&
                              rv_box_lies_in(around->box, table);
        panel->taken |= rv_box_lies_in(panel->box, table) && !is_in_cell;
    }
}

void rv_scene_find_ruled_tables(RvScene *scene)
{
    RV_EACH(const RvPanel, panel, scene->panels)
        if (!panel->taken && panel->box.height >= scene->unit &&
            panel->box.height <= TALLEST_HEADING * scene->unit)
            find_ruled(scene, panel);
}

static gboolean is_in_table(const RvScene *scene, RvBox box)
{
    RV_EACH(const RvElement, element, scene->elements)
        if (element->role == RV_ROLE_TABLE && rv_box_lies_in(box, element->box))
            return TRUE;
    return FALSE;
}

static gboolean are_aligned(RvBox a, RvBox b)
{
    enum { SLACK = 3 };
    return abs(a.x - b.x) <= SLACK || abs(rv_box_right(a) - rv_box_right(b)) <= SLACK;
}

static const RvPiece *piece_under(const RvScene *scene, const RvPiece *above)
{
    const RvPiece *nearest = NULL;
    RV_EACH(const RvPiece, piece, scene->pieces)
        if (!piece->taken && piece->text && piece->box.y >= rv_box_bottom(above->box) &&
            piece->box.y - above->box.y <= WIDEST_PITCH * scene->unit &&
            are_aligned(piece->box, above->box) && (!nearest || piece->box.y < nearest->box.y))
            nearest = piece;
    return nearest;
}

static gboolean is_on_line(const RvScene *scene, const RvPiece *piece, RvBox line)
{
    return !piece->taken && piece->text && piece->box.x > rv_box_right(line) &&
           abs(rv_box_centre(piece->box).y - rv_box_centre(line).y) <= scene->unit / 3;
}

/* Around the texts that are aligned with `top`, if most of `lines` (RvBox) have one; else empty. */
static RvBox column_from(const RvScene *scene, const RvPiece *top, const GArray *lines)
{
    RvBox column = { 0 };
    guint count = 0;
    RV_EACH(const RvPiece, piece, scene->pieces) {
        if (!are_aligned(piece->box, top->box))
            continue;
        RV_EACH(const RvBox, line, lines) {
            if (is_on_line(scene, piece, *line)) {
                column = rv_box_union(column, piece->box);
                count++;
            }
        }
    }
    return count >= LEAST_LINES && 3 * count >= 2 * lines->len ? column : (RvBox){ 0 };
}

static void find_aligned(RvScene *scene, const RvPiece *top_left)
{
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(RvBox));
    for (const RvPiece *each = top_left; each && !g_str_has_suffix(each->text, ":");
         each = piece_under(scene, each))
        g_array_append_val(lines, each->box);
    if (lines->len < LEAST_LINES)
        return;
    RvBox table = top_left->box;
    int columns = 1;
    RV_EACH(const RvPiece, piece, scene->pieces) {
        if (!is_on_line(scene, piece, top_left->box) ||
            piece->box.x - rv_box_right(table) > WIDEST_GUTTER * scene->unit)
            continue;
        RvBox column = column_from(scene, piece, lines);
        columns += !rv_box_is_empty(column);
        /* A heading may stand over icons, or over nothing. */
        if (!rv_box_is_empty(column) || abs(piece->box.y - top_left->box.y) <= 1)
            table = rv_box_union(table, rv_box_union(column, piece->box));
    }
    if (columns < LEAST_COLUMNS)
        return;
    RV_EACH(const RvBox, line, lines)
        if (rv_box_overlap_y(*line, table) > 0)
            table = rv_box_union(table, *line);
    table = rv_box_grow(table, scene->unit / 2, scene->unit / 2);
    rv_scene_add(scene, RV_ROLE_TABLE, table, "");
    take_headings(scene, table, top_left->box);
}

static int by_top(gconstpointer a, gconstpointer b)
{
    RvBox first = (*(const RvPiece *const *)a)->box;
    RvBox second = (*(const RvPiece *const *)b)->box;
    return rv_box_shares_line(first, second) ? first.x - second.x : first.y - second.y;
}

void rv_scene_find_aligned_tables(RvScene *scene)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    RV_EACH(RvPiece, piece, scene->pieces)
        if (piece->text)
            g_ptr_array_add(texts, piece);
    g_ptr_array_sort(texts, by_top);
    for (guint i = 0; i < texts->len; i++) {
        const RvPiece *piece = g_ptr_array_index(texts, i);
        if (!piece->taken && !is_in_table(scene, piece->box))
            find_aligned(scene, piece);
    }
}

static void fill_line(RvScene *scene, RvBox table, const RvPiece *first)
{
    RvBox line = { table.x, first->box.y, table.width, first->box.height };
    line = rv_box_grow(line, 0, RV_BORDER / 2);
    gboolean selected =
        rv_scene_is_accented(scene, (RvFramePoint){ first->box.x - 2, first->box.y });
    g_autoptr(GString) words = g_string_new(NULL);
    RV_EACH(const RvPiece, piece, scene->pieces) {
        if (piece->taken || !piece->text || !rv_box_contains(line, rv_box_centre(piece->box)))
            continue;
        RvBox box = piece->box;
        const RvPiece *icon = rv_scene_previous(scene, box, scene->unit);
        if (icon && rv_box_lies_in(icon->box, table))
            box = rv_box_union(box, icon->box);
        for (const RvPiece *more; (more = rv_scene_next(scene, box, scene->unit / 2));)
            box = rv_box_union(box, more->box);
        RvElement *cell = rv_scene_take(scene, RV_ROLE_CELL, box);
        cell->selected = selected;
        g_string_append_printf(words, "%s%s", words->len > 0 ? "\t" : "", cell->text);
    }
    rv_scene_add(scene, RV_ROLE_LINE, line, words->str)->selected = selected;
}

void rv_scene_fill_tables(RvScene *scene)
{
    for (guint i = 0; i < scene->elements->len; i++) {
        RvElement table = g_array_index(scene->elements, RvElement, i);
        if (table.role != RV_ROLE_TABLE)
            continue;
        RV_EACH(const RvPiece, piece, scene->pieces)
            if (!piece->taken && piece->text && rv_box_lies_in(piece->box, table.box))
                fill_line(scene, table.box, piece);
    }
}
