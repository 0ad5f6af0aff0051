/* workbook.h: one sheet of an xlsx, xls or ods file, as CSV text.
 *
 * Design: a cell is what a spreadsheet shows of it in France. ssconvert gives each cell twice, as
 * it shows and as it is stored; the second serves where the first would round it or turn a date. */
#pragma once

#include "base/base.h"

#define RV_WORKBOOK_SEPARATOR ';'

gboolean rv_is_workbook(const GString *bytes);

/* One line for each of the sheet's rows, from its first; a line break inside a cell is "\r".
 * `sheet` may be NULL. */
char *rv_workbook_to_text(const GString *bytes, const char *sheet, GError **error);
