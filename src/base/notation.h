/* notation.h: the ways of writing one date or one amount.
 *
 * A date's notation is such as "DD/MM/YYYY". An amount's is "0,#" (a comma, and the decimals that
 * it has) or "0,00" (two at least), or the same with a point. Nothing is ever rounded. */
#pragma once

#include <glib.h>

#define RV_ISO_DATE "YYYY-MM-DD"
/* As in a calendar's cell. A date can be converted to it, and not from it. */
#define RV_DAY_ALONE "D"

gboolean rv_notation_is_of_dates(const char *notation);

/* NULL if `value` is not written as `from`. An amount may have the other decimal mark, unless that
 * could part its thousands. */
char *rv_notation_convert(const char *value, const char *from, const char *to);

/* The notations that a spreadsheet's cell may be in: several for 03/04/2026, none for a name. */
GStrv rv_notations_of(const char *value);

/* Such as 31/04/2027, which an application may take for the first of May. */
gboolean rv_is_a_day_that_never_was(const char *value);

/* Such as #N/A, or 1,85E+14 for a number of 15 digits. */
gboolean rv_is_a_sheets_error(const char *value);

/* All those of the same kind as `notation`, the usual ones first. */
const char *const *rv_notations_like(const char *notation);
