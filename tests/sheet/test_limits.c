#include "reading.h"

#include <glib/gstdio.h>
#include <unistd.h>

static GString *header_of(int columns)
{
    GString *file = g_string_new("c0");
    for (int i = 1; i < columns; i++)
        g_string_append_printf(file, ";c%d", i);
    return g_string_append_c(file, '\n');
}

static void assert_refused(const GString *file, const char *words)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(read_bytes(file->str, -1, NULL, &error));
    assert_refusal(error, words);
}

/* In quadratic time this would outlast the test's timeout. */
static void loads_a_large_file(void)
{
    enum { ROWS = 100 * 1000 };
    g_autoptr(GString) file = header_of(3);
    for (int i = 0; i < ROWS; i++)
        g_string_append_printf(file, "%07d;\"Zoé\";12,50\n", i);
    g_autoptr(RvSheet) sheet = read_bytes(file->str, -1, NULL, NULL);
    g_assert_cmpuint(sheet->rows->len, ==, ROWS);
    const RvRow *last = sheet->rows->pdata[ROWS - 1];
    g_assert_cmpstr(last->cells[0], ==, "0099999");
    g_assert_cmpint(last->line, ==, ROWS + 1);
}

static void limits_columns(void)
{
    g_autoptr(GString) widest = header_of(RV_SHEET_MAX_COLUMNS);
    g_autoptr(RvSheet) sheet = read_bytes(widest->str, -1, NULL, NULL);
    g_assert_cmpuint(g_strv_length(sheet->columns), ==, RV_SHEET_MAX_COLUMNS);
    g_autoptr(GString) wider = header_of(RV_SHEET_MAX_COLUMNS + 1);
    assert_refused(wider, "limit of 1000 columns");
}

static void limits_rows(void)
{
    g_autoptr(GString) file = header_of(1);
    for (int i = 0; i <= RV_SHEET_MAX_ROWS; i++)
        g_string_append(file, "1\n");
    assert_refused(file, "line 500002: the file is over the limit");
}

static void limits_cells(void)
{
    g_autoptr(GString) file = header_of(RV_SHEET_MAX_COLUMNS);
    for (int i = 0; i <= RV_SHEET_MAX_CELLS / RV_SHEET_MAX_COLUMNS; i++)
        g_string_append(file, "1;\n");
    assert_refused(file, "line 10002: the file is over the limit");
}

static void limits_a_cell(void)
{
    g_autoptr(GString) file = header_of(1);
    g_autofree char *cell = g_strnfill(RV_SHEET_MAX_CELL_BYTES + 1, 'x');
    assert_refused(g_string_append(file, cell), "line 2: a cell is over the limit");
}

static void limits_bytes(void)
{
    g_autofree char *path = NULL;
    int file = g_file_open_tmp(NULL, &path, NULL);
    g_assert_no_errno(ftruncate(file, RV_SHEET_MAX_MEGABYTES * 1000 * 1000 + 1));
    close(file);
    g_autoptr(GError) error = NULL;
    g_assert_null(rv_sheet_read(path, (RvSheetOptions){ 0 }, &error));
    g_unlink(path);
    assert_refusal(error, "limit of 100 MB");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/limits/loads-a-large-file", loads_a_large_file);
    g_test_add_func("/limits/columns", limits_columns);
    g_test_add_func("/limits/rows", limits_rows);
    g_test_add_func("/limits/cells", limits_cells);
    g_test_add_func("/limits/one-cell", limits_a_cell);
    g_test_add_func("/limits/bytes", limits_bytes);
    return g_test_run();
}
