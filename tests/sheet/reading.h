/* reading.h: what the tests of sheets share. */
#pragma once

#include "sheet/sheet.h"

/* Through a temporary file. A `size` of -1 means up to the first zero. */
RvSheet *read_bytes(const char *bytes, gssize size, const char *encoding, GError **error);

/* The header, then each row, as "a|b/1|2". */
char *describe(const RvSheet *sheet);

void assert_refusal(const GError *error, const char *words);
