#include "sheet/sheet.h"

#include "sheet/cell.h"
#include "sheet/file.h"
#include "sheet/layout.h"
#include "sheet/records.h"

#include <string.h>

static void free_row(gpointer row)
{
    g_strfreev(((RvRow *)row)->cells);
    g_free(row);
}

static RvSheet *new_sheet(gsize column_count)
{
    RvSheet *sheet = g_new(RvSheet, 1);
    *sheet =
        (RvSheet){ g_new0(char *, column_count + 1), g_ptr_array_new_with_free_func(free_row) };
    return sheet;
}

static RvRow *append_row(RvSheet *sheet, gsize column_count, int line)
{
    RvRow *row = g_new(RvRow, 1);
    *row = (RvRow){ g_new0(char *, column_count + 1), line };
    g_ptr_array_add(sheet->rows, row);
    return row;
}

void rv_sheet_free(RvSheet *sheet)
{
    g_strfreev(sheet->columns);
    g_ptr_array_unref(sheet->rows);
    g_free(sheet);
}

int rv_sheet_find_column(const RvSheet *sheet, const char *name)
{
    g_autofree char *wanted = rv_cell_column_key(name);
    for (int i = 0; sheet->columns[i]; i++) {
        g_autofree char *key = rv_cell_column_key(sheet->columns[i]);
        if (g_str_equal(key, wanted))
            return i;
    }
    return -1;
}

static const char *cell_at(const RvRecord *record, guint position)
{
    return position < record->cells->len ? record->cells->pdata[position] : "";
}

static gboolean is_year(const char *cell)
{
    return g_regex_match_simple("^20\\d\\d$", cell, 0, 0);
}

/* Columns go by number: in a file with no header, their "names" would be a patient's data. */
static gboolean check_header(const RvRecord *header, GError **error)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < header->cells->len; i++) {
        const char *name = cell_at(header, i);
        if (rv_cell_is_figure(name) && !is_year(name))
            return rv_sheet_refuse(error, header->line,
                                   "the header seems to be missing: column %u holds a number or a "
                                   "date, not a name. Put a line of column names above the rows.",
                                   i + 1);
        char *key = rv_cell_column_key(name);
        guint twin = 0;
        gboolean repeated = *name &&
                            g_ptr_array_find_with_equal_func(keys, key, g_str_equal, &twin) &&
                            *cell_at(header, twin);
        g_ptr_array_add(keys, key);
        if (repeated)
            return rv_sheet_refuse(
                error, header->line,
                "columns %u and %u have the same name in the header (case, "
                "accents and spaces do not count). Rename or remove the duplicate.",
                twin + 1, i + 1);
    }
    return TRUE;
}

static gboolean check_row(const RvRecord *record, const RvRecord *header, GError **error)
{
    if (record->cells->len > header->cells->len)
        return rv_sheet_refuse(error, record->line,
                               "the row has %u cells, but the header on line %d has %u. Put quotes "
                               "around a value that holds the separator, name the extra column, or "
                               "remove a title from line %d.",
                               record->cells->len, header->line, header->cells->len, header->line);
    for (guint i = 0; i < record->cells->len; i++)
        if (*cell_at(record, i) && !*cell_at(header, i))
            return rv_sheet_refuse(error, record->line,
                                   "column %u holds a value, but has no name in the header on line "
                                   "%d. Name the column, or remove it.",
                                   i + 1, header->line);
    return TRUE;
}

static gboolean check_room(const RvSheet *sheet, guint column_count, int line, GError **error)
{
    gsize rows = (gsize)sheet->rows->len + 1;
    return (rows <= RV_SHEET_MAX_ROWS && rows * column_count <= RV_SHEET_MAX_CELLS) ||
           rv_sheet_refuse(error, line,
                           "the file is over the limit of %d rows or %d cells. Split it.",
                           RV_SHEET_MAX_ROWS, RV_SHEET_MAX_CELLS);
}

/* Paged exports, and files joined end to end, say their header again. */
static gboolean repeats_header(const RvRecord *record, const RvRecord *header)
{
    for (guint i = 0; i < header->cells->len; i++)
        if (!g_str_equal(cell_at(record, i), cell_at(header, i)))
            return FALSE;
    return header->filled > 1;
}

static void copy_named_cells(const RvRecord *record, const RvRecord *header, GStrv to)
{
    for (guint i = 0; i < header->cells->len; i++)
        if (*cell_at(header, i))
            *to++ = g_strdup(cell_at(record, i));
}

static RvRecord *read_header(RvRecordReader *reader, int header_line, GError **error)
{
    for (;;) {
        g_autoptr(RvRecord) record = NULL;
        if (!rv_record_reader_next(reader, &record, error))
            return NULL;
        if (!record) {
            g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                        "the file is empty. It needs a header with the names of the columns, then "
                        "the rows.");
            return NULL;
        }
        if (record->line >= header_line)
            return check_header(record, error) ? g_steal_pointer(&record) : NULL;
    }
}

static RvSheet *parse_csv(const char *text, GError **error)
{
    RvLayout layout;
    if (!rv_layout_find(text, &layout, error))
        return NULL;
    g_autoptr(RvRecordReader) reader =
        rv_record_reader_new(layout.text, layout.first_line, layout.separator);
    g_autoptr(RvRecord) header = read_header(reader, layout.header_line, error);
    if (!header)
        return NULL;
    g_autoptr(RvSheet) sheet = new_sheet(header->filled);
    copy_named_cells(header, header, sheet->columns);
    for (;;) {
        g_autoptr(RvRecord) record = NULL;
        if (!rv_record_reader_next(reader, &record, error))
            return NULL;
        if (!record)
            return g_steal_pointer(&sheet);
        if (!check_row(record, header, error) ||
            !check_room(sheet, header->filled, record->line, error))
            return NULL;
        if (!repeats_header(record, header))
            copy_named_cells(record, header,
                             append_row(sheet, header->filled, record->line)->cells);
    }
}

RvSheet *rv_sheet_read(const char *path, const char *encoding, GError **error)
{
    g_autofree char *text = rv_sheet_load_text(path, encoding, error);
    RvSheet *sheet = text ? parse_csv(text, error) : NULL;
    if (!sheet)
        g_prefix_error(error, "%s: ", path);
    return sheet;
}

RvSheet *rv_sheet_from_assignments(const char *const *assignments, GError **error)
{
    guint count = g_strv_length((GStrv)assignments);
    g_autoptr(RvSheet) sheet = new_sheet(count);
    RvRow *row = append_row(sheet, count, 1);
    for (guint i = 0; i < count; i++) {
        const char *sign =
            g_utf8_validate(assignments[i], -1, NULL) ? strchr(assignments[i], '=') : NULL;
        g_autofree char *name = sign ? rv_cell_clean(assignments[i], sign - assignments[i]) : NULL;
        if (!name || !*name) {
            g_set_error(error, RV_ERROR, RV_ERROR_USAGE,
                        "Write each --set as name=value, in UTF-8; number %u is not.", i + 1);
            return NULL;
        }
        if (rv_sheet_find_column(sheet, name) >= 0) {
            g_set_error(error, RV_ERROR, RV_ERROR_USAGE,
                        "\"%s\" is set twice. Keep one --set for it.", name);
            return NULL;
        }
        sheet->columns[i] = g_steal_pointer(&name);
        row->cells[i] = rv_cell_clean(sign + 1, strlen(sign + 1));
    }
    return g_steal_pointer(&sheet);
}
