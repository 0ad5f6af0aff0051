/* file.h: from a file's bytes to its text. */
#pragma once

#include "base/base.h"

GString *rv_sheet_load(const char *path, GError **error);

/* UTF-8, with no byte order mark, and "\n" for every kind of line end. */
char *rv_sheet_decode(const GString *bytes, const char *encoding, GError **error);

/* Sets RV_ERROR_BAD_INPUT to "line N: ...", and returns FALSE. */
gboolean rv_sheet_refuse(GError **error, int line, const char *format, ...) G_GNUC_PRINTF(3, 4);
