/* Rows as JSON objects, which go through the parser of --set. */
#include "sheets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(json_t) rows = as_json(data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(RvSheet) sheet = rv_sheet_from_json(rows, &error);
    if (check_outcome(sheet != NULL, error)) {
        check_sheet(sheet);
        g_assert_cmpuint(sheet->rows->len, ==, json_array_size(rows));
    }
    return 0;
}
