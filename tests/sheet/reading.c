#include "reading.h"

#include <glib/gstdio.h>
#include <string.h>

RvSheet *read_bytes(const char *bytes, gssize size, const char *encoding, GError **error)
{
    g_autofree char *path = NULL;
    g_assert_true(g_close(g_file_open_tmp("rpav-XXXXXX.csv", &path, NULL), NULL));
    g_assert_true(
        g_file_set_contents_full(path, bytes, size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    RvSheet *sheet = rv_sheet_read(path, (RvSheetOptions){ encoding }, error);
    g_unlink(path);
    return sheet;
}

char *describe(const RvSheet *sheet)
{
    g_autofree char *header = g_strjoinv("|", sheet->columns);
    GString *text = g_string_new(header);
    for (guint i = 0; i < sheet->rows->len; i++) {
        g_autofree char *row = g_strjoinv("|", ((RvRow *)sheet->rows->pdata[i])->cells);
        g_string_append_printf(text, "/%s", row);
    }
    return g_string_free(text, FALSE);
}

void assert_refusal(const GError *error, const char *words)
{
    g_assert_error(error, RV_ERROR, RV_ERROR_BAD_INPUT);
    if (!strstr(error->message, words))
        g_error("\"%s\" is not in: %s", words, error->message);
}
