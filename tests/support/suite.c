#include "support/suite.h"

static RvReader *reader;

/* Fontconfig keeps offsets in the place of pointers, so what it still holds looks lost. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void)
{
    return "leak:libfontconfig";
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static void ignore(const char *domain G_GNUC_UNUSED, GLogLevelFlags level G_GNUC_UNUSED,
                   const char *message G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
}

int run_suite(void)
{
    if (!g_test_verbose())
        g_log_set_handler(NULL, G_LOG_LEVEL_INFO, ignore, NULL);
    int status = g_test_run();
    g_clear_pointer(&reader, rv_reader_free);
    return status;
}

RvReader *shared_reader(void)
{
    if (!reader) {
        g_autoptr(GError) error = NULL;
        RvOcr *ocr = rv_tesseract_new(&error);
        g_assert_no_error(error);
        reader = rv_reader_new(ocr);
    }
    return reader;
}

RvScreenState *see(Painter *painter)
{
    g_autoptr(RvFrame) frame = painter_end(painter);
    return rv_state_new(shared_reader(), frame);
}

static void free_row(gpointer row)
{
    g_strfreev(((RvRow *)row)->cells);
    g_free(row);
}

RvSheet *sheet_of(const char *table)
{
    g_auto(GStrv) lines = g_strsplit(table, "|", -1);
    RvSheet *sheet = g_new(RvSheet, 1);
    *sheet = (RvSheet){ g_strsplit(lines[0], ";", -1), g_ptr_array_new_with_free_func(free_row) };
    for (int i = 1; lines[i]; i++) {
        RvRow row = { g_strsplit(lines[i], ";", -1), i + 1 };
        g_assert_cmpuint(g_strv_length(row.cells), ==, g_strv_length(sheet->columns));
        g_ptr_array_add(sheet->rows, g_memdup2(&row, sizeof row));
    }
    return sheet;
}

RvValues *values_of(const RvSheet *sheet, guint row)
{
    RvValues *values = rv_values_new();
    GStrv cells = ((const RvRow *)g_ptr_array_index(sheet->rows, row))->cells;
    for (guint c = 0; sheet->columns[c]; c++)
        g_hash_table_insert(values, g_strdup(sheet->columns[c]), g_strdup(cells[c]));
    return values;
}
