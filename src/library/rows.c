/* rows.c: a workflow's rows: reading them, and telling those that were shown. */
#include "library/library.h"

#include "run/batch.h"

RvSheet *rv_library_read_rows(RvStore *store, const char *name, const char *path,
                              RvSheetOptions options, gboolean remembers, GError **error)
{
    g_autofree char *setting = g_strconcat("encoding of ", name, NULL);
    g_autoptr(json_t) remembered = rv_store_read_setting(store, setting, error);
    options.encoding = options.encoding ? options.encoding : json_string_value(remembered);
    g_autoptr(RvSheet) rows = remembered ? rv_sheet_read(path, options, error) : NULL;
    gboolean is_new = rows && !rows->is_workbook &&
                      g_strcmp0(options.encoding, json_string_value(remembered)) != 0;
    return !remembers || !is_new ||
                   rv_store_write_setting(store, setting, json_string(options.encoding), error)
               ? g_steal_pointer(&rows)
               : NULL;
}

gboolean rv_column_is_used(const RvWorkflow *workflow, const RvSheet *sheet, int column)
{
    gboolean is_used =
        workflow->row_key && rv_sheet_find_column(sheet, workflow->row_key) == column;
    for (char **name = workflow->business_key; *name; name++)
        is_used |= rv_sheet_find_column(sheet, *name) == column;
    for (guint i = 0; i < workflow->variables->len; i++)
        is_used |= rv_sheet_find_column(
                       sheet, ((RvVariable *)workflow->variables->pdata[i])->name) == column;
    return is_used;
}

/* Of a line whose names are folded: the cells that the workflow takes, blank or not, as one text.
 */
static char *essence_of(const RvWorkflow *workflow, const json_t *line)
{
    GString *essence = g_string_new(NULL);
    for (guint i = 0; i < workflow->variables->len; i++) {
        const RvVariable *variable = workflow->variables->pdata[i];
        g_autofree char *name = rv_text_fold(variable->name);
        const char *cell =
            variable->is_read || variable->is_in_vault ? NULL : rv_json_text(line, name);
        g_string_append_printf(essence, "%s\n", cell ? cell : "");
    }
    return g_string_free(essence, FALSE);
}

/* `table` is a header, then lines. A later build's repeats an earlier one's. */
static void add_essences(GHashTable *essences, const RvWorkflow *workflow, const json_t *table)
{
    const json_t *header = json_array_get(table, 0);
    for (gsize row = 1; row < json_array_size(table); row++) {
        g_autoptr(json_t) line = json_object();
        for (gsize i = 0; i < json_array_size(header); i++) {
            g_autofree char *name = rv_text_fold(json_string_value(json_array_get(header, i)));
            json_object_set(line, name, json_array_get(json_array_get(table, row), i));
        }
        g_hash_table_add(essences, essence_of(workflow, line));
    }
}

GArray *rv_library_find_shown_rows(RvStore *store, const RvBatch *batch, GError **error)
{
    const RvWorkflow *workflow = rv_batch_get_workflow(batch);
    g_autoptr(GHashTable) essences = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(GStrv) ids = rv_store_list_recordings(store, workflow->name, error);
    for (char **id = ids; id && *id; id++) {
        g_autoptr(json_t) table = rv_store_read_shown_rows(store, *id, error);
        if (!table)
            return NULL;
        add_essences(essences, workflow, table);
    }
    GArray *shown = ids ? g_array_new(FALSE, FALSE, sizeof(guint)) : NULL;
    for (guint index = 0; g_hash_table_size(essences) > 0 && index < rv_batch_size(batch);
         index++) {
        g_autoptr(json_t) lines = rv_batch_lines(batch, index);
        g_autoptr(GPtrArray) own = g_ptr_array_new_with_free_func(g_free);
        gboolean was_shown = json_array_size(lines) > 0;
        for (gsize i = 0; i < json_array_size(lines); i++) {
            g_ptr_array_add(own, essence_of(workflow, json_array_get(lines, i)));
            was_shown &= g_hash_table_contains(essences, own->pdata[i]);
        }
        for (guint i = 0; was_shown && i < own->len; i++)
            g_hash_table_remove(essences, own->pdata[i]);
        if (was_shown)
            g_array_append_val(shown, index);
    }
    return shown;
}
