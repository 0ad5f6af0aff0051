/* sheets.h: what holds for a sheet, wherever it came from. */
#pragma once

#include "fuzz.h"
#include "sheet/cell.h"
#include "sheet/sheet.h"

static inline void check_cells(GStrv cells, const RvSheet *sheet)
{
    g_assert_cmpuint(g_strv_length(cells), ==, g_strv_length(sheet->columns));
    for (; *cells; cells++) {
        assert_text(*cells);
        g_autofree char *clean = rv_cell_clean(*cells, strlen(*cells));
        g_assert_cmpstr(clean, ==, *cells);
    }
}

static inline void check_sheet(const RvSheet *sheet)
{
    check_cells(sheet->columns, sheet);
    for (int i = 0; sheet->columns[i]; i++)
        g_assert_cmpint(rv_sheet_find_column(sheet, sheet->columns[i]), ==, i);
    int line = 0;
    for (guint i = 0; i < sheet->rows->len; i++) {
        const RvRow *row = sheet->rows->pdata[i];
        check_cells(row->cells, sheet);
        g_assert_cmpint(row->line, >, line);
        line = row->line;
    }
}
