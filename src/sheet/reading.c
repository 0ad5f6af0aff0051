/* reading.c: a file to a sheet, through its text, its layout and its records. */
#include "sheet/checks.h"
#include "sheet/contents.h"
#include "sheet/file.h"
#include "sheet/layout.h"
#include "sheet/records.h"
#include "sheet/results.h"
#include "sheet/workbook.h"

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
        if (!g_str_equal(rv_record_get_cell(record, i), rv_record_get_cell(header, i)))
            return FALSE;
    return header->filled > 1;
}

static void copy_named_cells(const RvRecord *record, const RvRecord *header, GStrv to)
{
    for (guint i = 0; i < header->cells->len; i++)
        if (*rv_record_get_cell(header, i))
            *to++ = g_strdup(rv_record_get_cell(record, i));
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
            return rv_check_header(record, error) ? g_steal_pointer(&record) : NULL;
    }
}

static gboolean read_rows(RvRecordReader *reader, const RvRecord *header, RvSheet *sheet,
                          GError **error)
{
    for (;;) {
        g_autoptr(RvRecord) record = NULL;
        if (!rv_record_reader_next(reader, &record, error))
            return FALSE;
        if (!record)
            return rv_check_outer_rows(sheet, error);
        if (!rv_check_row(record, header, error) ||
            !check_room(sheet, header->filled, record->line, error))
            return FALSE;
        if (!repeats_header(record, header))
            copy_named_cells(record, header,
                             rv_sheet_append_row(sheet, header->filled, record->line)->cells);
    }
}

static RvSheet *parse_csv(const char *text, char separator, GError **error)
{
    RvLayout layout;
    if (!rv_layout_find(text, separator, &layout, error))
        return NULL;
    g_autoptr(RvRecordReader) reader =
        rv_record_reader_new(layout.text, layout.first_line, layout.separator);
    g_autoptr(RvRecord) header = read_header(reader, layout.header_line, error);
    if (!header)
        return NULL;
    g_autoptr(RvSheet) sheet = rv_sheet_new(header->filled);
    copy_named_cells(header, header, sheet->columns);
    return read_rows(reader, header, sheet, error) ? g_steal_pointer(&sheet) : NULL;
}

static RvSheet *parse_file(const GString *bytes, RvSheetOptions options, GError **error)
{
    gboolean is_workbook = rv_is_workbook(bytes);
    if (options.sheet && !is_workbook) {
        g_set_error_literal(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                            "this is no workbook, so it has no sheets. Leave --sheet out.");
        return NULL;
    }
    g_autofree char *text = is_workbook ? rv_workbook_to_text(bytes, options.sheet, error)
                                        : rv_sheet_decode(bytes, options.encoding, error);
    return text ? parse_csv(text, is_workbook ? RV_WORKBOOK_SEPARATOR : 0, error) : NULL;
}

RvSheet *rv_sheet_read(const char *path, RvSheetOptions options, GError **error)
{
    g_autoptr(GString) bytes = rv_sheet_load(path, error);
    RvSheet *sheet = bytes ? parse_file(bytes, options, error) : NULL;
    if (!sheet) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    sheet->is_workbook = rv_is_workbook(bytes);
    rv_results_take_out(sheet);
    return sheet;
}

GStrv rv_sheet_list_tabs(const char *path, GError **error)
{
    g_autoptr(GString) bytes = rv_sheet_load(path, error);
    g_autoptr(GPtrArray) tabs = !bytes                  ? NULL
                                : rv_is_workbook(bytes) ? rv_contents_read(bytes, error)
                                                        : g_ptr_array_new();
    GStrv names = tabs ? g_new0(char *, tabs->len + 1) : NULL;
    for (guint i = 0; tabs && i < tabs->len; i++)
        names[i] = g_utf8_make_valid(((const RvTab *)tabs->pdata[i])->name, -1);
    return names;
}
