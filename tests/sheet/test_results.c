/* A file of results, run again, gives the rows that it was made from. */
#include "reading.h"
#include "sheet/results.h"

#include <glib/gstdio.h>

enum { ROWS = 300, GIVEN = 3, MOST_PIECES = 4 };

static char *random_cell(GRand *dice)
{
    static const char *const pieces[] = { "=",  "+",    "-",   "@",    "'",
                                          "\"", ";",    "007", "é",    "1,",
                                          "A1", "x\ny", "a b", "<b>&", "03/04/2026" };
    GString *cell = g_string_new(NULL);
    for (int i = g_rand_int_range(dice, 0, MOST_PIECES + 1); i > 0; i--)
        g_string_append(cell, pieces[g_rand_int_range(dice, 0, G_N_ELEMENTS(pieces))]);
    return g_string_free(cell, FALSE);
}

static RvSheet *random_sheet(gboolean has_results)
{
    static const char *const names[] = { "ipp", "nom", "note", RV_STATUS_COLUMN, RV_REASON_COLUMN };
    g_autoptr(GRand) dice = g_rand_new_with_seed(9);
    gsize count = has_results ? G_N_ELEMENTS(names) : GIVEN;
    RvSheet *sheet = rv_sheet_new(count);
    for (gsize i = 0; i < count; i++)
        sheet->columns[i] = g_strdup(names[i]);
    for (int line = 0; line < ROWS; line++) {
        GStrv cells = rv_sheet_append_row(sheet, count, 0)->cells;
        for (gsize i = 0; i < count; i++)
            cells[i] = i == 0      ? g_strdup_printf("%08d", line)
                       : i < GIVEN ? random_cell(dice)
                                   : g_strdup("done");
    }
    return sheet;
}

static void comes_back(gconstpointer name)
{
    g_autofree char *path = NULL;
    g_assert_true(g_close(g_file_open_tmp(name, &path, NULL), NULL));
    g_autoptr(RvSheet) results = random_sheet(TRUE);
    g_autoptr(GError) error = NULL;
    rv_results_write(results, path, &error);
    g_assert_no_error(error);
    g_autoptr(RvSheet) read = rv_sheet_read(path, (RvSheetOptions){ 0 }, &error);
    g_unlink(path);
    g_assert_no_error(error);
    g_autoptr(RvSheet) given = random_sheet(FALSE);
    g_autofree char *wanted = describe(given);
    g_autofree char *found = describe(read);
    g_assert_cmpstr(found, ==, wanted);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/comes-back/csv", "rpav-XXXXXX.csv", comes_back);
    g_test_add_data_func("/comes-back/xlsx", "rpav-XXXXXX.XLSX", comes_back);
    return g_test_run();
}
