#include "sheet/sheet.h"

#include "sheet/cell.h"

static void free_row(gpointer row)
{
    g_strfreev(((RvRow *)row)->cells);
    g_free(((RvRow *)row)->status);
    g_free(row);
}

RvSheet *rv_sheet_new(gsize column_count)
{
    RvSheet *sheet = g_new(RvSheet, 1);
    *sheet =
        (RvSheet){ g_new0(char *, column_count + 1), g_ptr_array_new_with_free_func(free_row) };
    return sheet;
}

RvRow *rv_sheet_append_row(RvSheet *sheet, gsize column_count, int line)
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
