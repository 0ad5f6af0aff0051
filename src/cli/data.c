#include "cli/cli.h"

#include <stdio.h>

enum { MOST_EQUALS_NAMED = 10 };

void rv_data_clear(RvData *data)
{
    g_free(data->path);
    g_free(data->encoding);
    g_free(data->sheet);
}

gboolean rv_cli_read_data(const char *workflow, const RvData *data, RvSheet **rows, GError **error)
{
    if (!data->path)
        return TRUE;
    g_autofree char *setting = g_strconcat("encoding of ", workflow, NULL);
    g_autoptr(RvStore) store = rv_cli_open_store(error);
    g_autoptr(json_t) remembered = store ? rv_store_read_setting(store, setting, error) : NULL;
    if (!remembered)
        return FALSE;
    const char *encoding = data->encoding ? data->encoding : json_string_value(remembered);
    *rows = rv_sheet_read(data->path, (RvSheetOptions){ encoding, data->sheet }, error);
    return *rows &&
           ((*rows)->is_workbook || g_strcmp0(encoding, json_string_value(remembered)) == 0 ||
            rv_store_write_setting(store, setting, json_string(encoding), error));
}

static void name_equal_rows(const RvBatch *batch)
{
    guint equals = 0;
    for (guint i = 0; i < rv_batch_size(batch); i++)
        if (rv_batch_find_equal(batch, i) > 0 && equals++ < MOST_EQUALS_NAMED)
            fprintf(stderr, "rpav: row %u is the same as row %u.\n", rv_batch_number(batch, i),
                    rv_batch_find_equal(batch, i));
    if (equals > 0)
        fprintf(stderr,
                "rpav: %u row(s) are the same as an earlier row, and each will be entered.\n",
                equals);
}

/* It may be one that the clerk meant to be typed, and that `build` could not bind. */
static void name_unused_columns(const RvWorkflow *workflow, const RvSheet *sheet)
{
    for (int column = 0; sheet && sheet->columns[column]; column++) {
        gboolean is_used =
            workflow->row_key && rv_sheet_find_column(sheet, workflow->row_key) == column;
        for (char **name = workflow->business_key; *name; name++)
            is_used |= rv_sheet_find_column(sheet, *name) == column;
        for (guint i = 0; i < workflow->variables->len; i++)
            is_used |=
                rv_sheet_find_column(
                    sheet, ((RvVariable *)g_ptr_array_index(workflow->variables, i))->name) ==
                column;
        if (!is_used)
            fprintf(stderr, "rpav: the task does not use the column \"%s\".\n",
                    sheet->columns[column]);
    }
}

void rv_cli_point_out_oddities(const RvWorkflow *workflow, const RvBatch *batch,
                               const RvSheet *sheet)
{
    name_unused_columns(workflow, sheet);
    name_equal_rows(batch);
}
