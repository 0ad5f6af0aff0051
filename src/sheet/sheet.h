/* sheet.h: a spreadsheet as named columns and rows of text.
 *
 * Design: a sheet is read and checked whole, so that no fault shows up halfway through a batch.
 * Cells are UTF-8 in composed form, with no blank at either end, never NULL, and never converted
 * to numbers. */
#pragma once

#include "base/base.h"

/* Far above a night's batch, and within the memory of an office computer. A cell may be as long
 * as Excel's longest, in any script. */
enum {
    RV_SHEET_MAX_MEGABYTES = 100,
    RV_WORKBOOK_MAX_MEGABYTES = 30,
    RV_SHEET_MAX_ROWS = 500 * 1000,
    RV_SHEET_MAX_COLUMNS = 1000,
    RV_SHEET_MAX_CELLS = 10 * 1000 * 1000,
    RV_SHEET_MAX_CELL_BYTES = 128 * 1024,
};

typedef struct {
    GStrv cells;  /* one for each column */
    int line;     /* where it starts in the file, from 1, for messages */
    char *status; /* that a file of results gives it; or NULL */
} RvRow;

typedef struct {
    GStrv columns;
    GPtrArray *rows; /* RvRow */
    gboolean is_workbook;
} RvSheet;

/* The caller then sets each column's name, and each cell. */
RvSheet *rv_sheet_new(gsize column_count);
RvRow *rv_sheet_append_row(RvSheet *sheet, gsize column_count, int line);

/* Of the row at `index`, from 0. */
static inline GStrv rv_sheet_get_cells(const RvSheet *sheet, guint index)
{
    return ((const RvRow *)sheet->rows->pdata[index])->cells;
}

typedef struct {
    const char *encoding; /* of a CSV file, by a name that iconv knows; NULL means UTF-8 */
    const char *sheet;    /* of a workbook; NULL means the only one with a table */
} RvSheetOptions;

/* reading.c */
RvSheet *rv_sheet_read(const char *path, RvSheetOptions options, GError **error);

/* The names of a workbook's sheets; none, for a CSV file. */
GStrv rv_sheet_list_tabs(const char *path, GError **error);

/* given.c: one row, from a NULL-terminated list of "name=value". */
RvSheet *rv_sheet_from_assignments(const char *const *assignments, GError **error);

/* The rows of a JSON array of objects. */
RvSheet *rv_sheet_from_json(const json_t *rows, GError **error);

/* A column's position, or -1. Letter case, accents and spacing do not count. */
int rv_sheet_find_column(const RvSheet *sheet, const char *name);

void rv_sheet_free(RvSheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvSheet, rv_sheet_free)
