/* display.h: what Excel shows of a cell in France, from what ssconvert says of it. */
#pragma once

#include <glib.h>

/* `stored` is a text, a number with a comma, or such as "2026/04/03 08:05:00". NULL, with a
 * sentence in *fault, for a cell that would be entered as something else than it is. */
char *rv_display_cell(const char *shown, const char *stored, gboolean is_unformatted,
                      const char **fault);
