/* checks.h: what is refused because it would put a wrong record into an application. */
#pragma once

#include "sheet/records.h"
#include "sheet/sheet.h"

gboolean rv_check_header(const RvRecord *header, GError **error);
gboolean rv_check_row(const RvRecord *record, const RvRecord *header, GError **error);

/* Units under the header and a total at the end have the shape of rows, but are none. */
gboolean rv_check_outer_rows(const RvSheet *sheet, GError **error);
