/* sheet.h: a spreadsheet as named columns and rows of text.
 *
 * Design: a sheet is read and checked whole, so that no fault shows up halfway through a batch.
 * Cells are UTF-8 in composed form, never NULL, and never converted to numbers. */
#pragma once

#include "base/base.h"

typedef struct {
    GStrv cells; /* one for each column */
    int line;    /* where it starts in the file, from 1, for messages */
} RvRow;

typedef struct {
    GStrv columns;
    GPtrArray *rows; /* RvRow */
} RvSheet;

/* `encoding` is a name that iconv knows; NULL means UTF-8. */
RvSheet *rv_sheet_read(const char *path, const char *encoding, GError **error);

/* One row, from a NULL-terminated list of "name=value". */
RvSheet *rv_sheet_from_assignments(const char *const *assignments, GError **error);

/* A column's position, or -1. Letter case, accents and spacing do not count. */
int rv_sheet_find_column(const RvSheet *sheet, const char *name);

void rv_sheet_free(RvSheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvSheet, rv_sheet_free)
