/* cell.h: the text of one cell. */
#pragma once

#include "base/base.h"

/* Composed, and without the blanks at its ends. `text` is valid UTF-8. */
char *rv_cell_clean(const char *text, gsize size);

/* A number, date or time, which no one would choose as a column's name. */
gboolean rv_cell_is_figure(const char *cell);

/* Equal for two names that differ only by case, accents and spacing. */
char *rv_cell_column_key(const char *name);
