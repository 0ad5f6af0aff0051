/* A CSV file, in the first of the usual encodings that reads it. */
#include "sheet/workbook.h"
#include "sheets.h"

#include <sys/mman.h>
#include <unistd.h>

/* A file is refused whole for one. A row that is given otherwise fails alone, when it is run. */
static void assert_no_control_code(const RvSheet *sheet)
{
    for (guint i = 0; i < sheet->rows->len; i++)
        for (char **cell = ((const RvRow *)sheet->rows->pdata[i])->cells; *cell; cell++)
            g_assert_false(rv_cell_has_control_code(*cell));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GString) bytes = g_string_new_len((const char *)data, (gssize)size);
    if (rv_is_workbook(bytes)) /* it would start ssconvert */
        return 0;
    int file = memfd_create("sheet", MFD_CLOEXEC);
    g_assert_cmpint(write(file, data, size), ==, size);
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", file);
    g_autoptr(RvSheet) sheet = NULL;
    for (const char *const *name = RV_NAMES("utf-8", "windows-1252", "utf-16"); *name && !sheet;
         name++) {
        g_autoptr(GError) error = NULL;
        sheet = rv_sheet_read(path, (RvSheetOptions){ *name }, &error);
        if (!check_outcome(sheet != NULL, error))
            continue;
        check_sheet(sheet);
        assert_no_control_code(sheet);
    }
    close(file);
    return 0;
}
