/* data.c: reads the rows of --data, and warns of those that a person should look at first. */
#include "cli/lessons.h"
#include "run/batch.h"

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
    g_autoptr(RvStore) store = rv_store_open_default(error);
    RvSheetOptions options = { data->encoding, data->sheet };
    *rows = store ? rv_library_read_rows(store, workflow, data->path, options, TRUE, error) : NULL;
    return *rows != NULL;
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
    for (int column = 0; sheet && sheet->columns[column]; column++)
        if (!rv_column_is_used(workflow, sheet, column))
            fprintf(stderr, "rpav: the task does not use the column \"%s\".\n",
                    sheet->columns[column]);
}

void rv_cli_point_out_oddities(const RvWorkflow *workflow, const RvBatch *batch,
                               const RvSheet *sheet)
{
    name_unused_columns(workflow, sheet);
    name_equal_rows(batch);
}

gboolean rv_cli_mind_shown_rows(RvStore *store, const RvBatch *batch, RvJournal *journal,
                                GError **error)
{
    g_autoptr(GArray) shown = rv_library_find_shown_rows(store, batch, error);
    for (guint i = 0; shown && i < shown->len; i++) {
        guint index = g_array_index(shown, guint, i);
        g_autofree char *identity = rv_batch_identity(batch, index);
        if (!journal)
            fprintf(stderr,
                    "rpav: row %u has the values of a demonstration. If that saved it, give "
                    "--skip-shown.\n",
                    rv_batch_number(batch, index));
        else if (!rv_lessons_note_row(journal, identity, RV_ROW_DONE, "Entered in a demonstration.",
                                      error))
            return FALSE;
    }
    return shown != NULL;
}
