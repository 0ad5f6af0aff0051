#include "sheet/checks.h"

#include "sheet/cell.h"
#include "sheet/file.h"

#include <string.h>

/* With this few columns, a row that fills only one of them is ordinary. */
enum { SMALL_TABLE_COLUMNS = 2 };

static gboolean is_year(const char *cell)
{
    return g_regex_match_simple("^20\\d\\d$", cell, 0, 0);
}

/* Columns go by number: in a file with no header, their "names" would be a patient's data. */
gboolean rv_check_header(const RvRecord *header, GError **error)
{
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < header->cells->len; i++) {
        const char *name = rv_record_get_cell(header, i);
        if (rv_cell_is_figure(name) && !is_year(name))
            return rv_sheet_refuse(error, header->line,
                                   "the header seems to be missing: column %u holds a number or a "
                                   "date, not a name. Put a line of column names above the rows.",
                                   i + 1);
        if (!*name)
            continue;
        char *key = rv_cell_column_key(name);
        guint twin = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, key));
        g_hash_table_insert(numbers, key, GUINT_TO_POINTER(i + 1));
        if (twin)
            return rv_sheet_refuse(
                error, header->line,
                "columns %u and %u have the same name in the header (case, "
                "accents and spaces do not count). Rename or remove the duplicate.",
                twin, i + 1);
    }
    return TRUE;
}

gboolean rv_check_row(const RvRecord *record, const RvRecord *header, GError **error)
{
    if (!record->split && header->filled > SMALL_TABLE_COLUMNS)
        return rv_sheet_refuse(error, record->line,
                               "the line has no separator, but the header on line %d has %u cells. "
                               "Remove it if it is a note, or complete it if it is a row.",
                               header->line, header->cells->len);
    if (record->after_gap && record->filled == 1 && header->filled > SMALL_TABLE_COLUMNS &&
        strchr(record->cells->pdata[record->cells->len - 1], ' '))
        return rv_sheet_refuse(error, record->line,
                               "the line has only a few words, under an empty one. Remove it if it "
                               "is a note, or the empty line if it is a row.");
    if (record->cells->len > header->cells->len)
        return rv_sheet_refuse(error, record->line,
                               "the row has %u cells, but the header on line %d has %u. Put quotes "
                               "around a value that holds the separator, name the extra column, or "
                               "remove a title from line %d.",
                               record->cells->len, header->line, header->cells->len, header->line);
    for (guint i = 0; i < record->cells->len; i++)
        if (*rv_record_get_cell(record, i) && !*rv_record_get_cell(header, i))
            return rv_sheet_refuse(error, record->line,
                                   "column %u holds a value, but has no name in the header on line "
                                   "%d. Name the column, or remove it.",
                                   i + 1, header->line);
    return TRUE;
}

static gboolean holds_only_units(const RvRow *row)
{
    for (GStrv cell = row->cells; *cell; cell++)
        if (**cell && !g_regex_match_simple("^(\\(\\D+\\)|\\[\\D+\\]|€|%|EUR|-+)$", *cell, 0, 0))
            return FALSE;
    return TRUE;
}

/* Total is also a company's name, so the row must be unlike the one above it as well. */
static gboolean is_total(const RvRow *row, const RvRow *above)
{
    gboolean labelled = FALSE;
    gboolean unlike = g_strv_length(row->cells) == SMALL_TABLE_COLUMNS;
    for (int i = 0; row->cells[i]; i++) {
        const char *cell = row->cells[i];
        if (g_regex_match_simple("^(sous.|sub|grand )?(total|totaux|somme)\\b", cell,
                                 G_REGEX_CASELESS, 0)) {
            labelled = TRUE;
            unlike |= rv_cell_is_figure(above->cells[i]);
        } else if (!*cell) {
            unlike |= *above->cells[i] != '\0';
        } else if (!rv_cell_is_figure(cell)) {
            return FALSE;
        }
    }
    return labelled && unlike;
}

gboolean rv_check_outer_rows(const RvSheet *sheet, GError **error)
{
    guint count = sheet->rows->len;
    if (count < 2)
        return TRUE;
    const RvRow *first = sheet->rows->pdata[0];
    const RvRow *last = sheet->rows->pdata[count - 1];
    if (holds_only_units(first))
        return rv_sheet_refuse(error, first->line,
                               "the first row seems to give units, and would be entered like the "
                               "others. Remove it; or, if it is a real row, move it down.");
    if (is_total(last, sheet->rows->pdata[count - 2]))
        return rv_sheet_refuse(error, last->line,
                               "the last row seems to be a sum, and would be entered like the "
                               "others. Remove it; or, if it is a real row, move it up.");
    return TRUE;
}
