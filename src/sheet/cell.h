/* cell.h: the text of one cell. */
#pragma once

#include "base/base.h"

/* Composed, with plain spaces, and no blank at its ends. `text` is valid UTF-8. */
char *rv_cell_clean(const char *text, gsize size);

/* Any but a tab or a line break. Typed, it would act as a key such as Escape. */
gboolean rv_cell_has_control_code(const char *cell);

/* A number, date or time, which no one would choose as a column's name. */
gboolean rv_cell_is_figure(const char *cell);

/* Equal for two names that differ only by case, accents and spacing. */
char *rv_cell_column_key(const char *name);
