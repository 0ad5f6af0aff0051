/* identity.c: the text by which the ledger knows a row: each of its lines as a JSON object, in
 * alphabetical order, then "#" and what tells it from rows with the same lines. */
#include "run/batch.h"

#include <string.h>

static int alphabetically(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

char *rv_identity_of(const json_t *lines, guint copies, guint left_out)
{
    if (json_array_size(lines) == 0)
        return g_strdup("as shown");
    g_autoptr(GPtrArray) parts = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (gsize i = 0; i < json_array_size(lines); i++)
        g_ptr_array_add(parts, json_dumps(json_array_get(lines, i), JSON_COMPACT | JSON_SORT_KEYS));
    g_ptr_array_sort(parts, alphabetically);
    g_ptr_array_add(parts, g_strdup_printf("#%u", copies));
    if (left_out > 0)
        g_ptr_array_add(parts, g_strdup_printf("+%u", left_out));
    return g_strjoinv("", (GStrv)parts->pdata);
}

json_t *rv_identity_to_lines(const char *identity)
{
    json_t *lines = json_array();
    json_error_t end;
    for (json_t *line = NULL;
         *identity == '{' && (line = json_loads(identity, JSON_DISABLE_EOF_CHECK, &end));
         identity += end.position)
        json_array_append_new(lines, line);
    return lines;
}

static void add_column(GPtrArray *columns, json_t *taken, const char *name)
{
    g_autofree char *folded = rv_text_fold(name);
    if (!json_object_get(taken, folded))
        g_ptr_array_add(columns, g_strdup(name));
    json_object_set_new(taken, folded, json_true());
}

RvSheet *rv_identity_to_sheet(const char *identity, const RvWorkflow *workflow)
{
    g_autoptr(json_t) lines = rv_identity_to_lines(identity);
    if (json_array_size(lines) == 0)
        return NULL;
    g_autoptr(GPtrArray) columns = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(json_t) taken = json_object();
    for (guint i = 0; i < workflow->variables->len; i++)
        add_column(columns, taken, ((const RvVariable *)workflow->variables->pdata[i])->name);
    for (char **name = workflow->business_key; *name; name++)
        add_column(columns, taken, *name);
    if (workflow->row_key)
        add_column(columns, taken, workflow->row_key);
    for (gsize i = 0; i < json_array_size(lines); i++) {
        const char *name = NULL;
        json_t *cell = NULL;
        json_object_foreach(json_array_get(lines, i), name, cell)
            add_column(columns, taken, name);
    }
    RvSheet *sheet = rv_sheet_new(columns->len);
    for (guint c = 0; c < columns->len; c++)
        sheet->columns[c] = g_strdup(columns->pdata[c]);
    for (gsize i = 0; i < json_array_size(lines); i++) {
        RvRow *row = rv_sheet_append_row(sheet, columns->len, (int)i + 1);
        for (guint c = 0; c < columns->len; c++) {
            g_autofree char *folded = rv_text_fold(sheet->columns[c]);
            json_t *own = json_object_get(json_array_get(lines, i), sheet->columns[c]);
            const char *cell =
                json_string_value(own ? own : json_object_get(json_array_get(lines, i), folded));
            row->cells[c] = g_strdup(cell ? cell : "");
        }
    }
    return sheet;
}

static void copy_cell(json_t *to, const json_t *line, const char *name)
{
    g_autofree char *folded = rv_text_fold(name);
    json_t *cell = json_object_get(line, folded);
    if (cell)
        json_object_set(to, folded, cell);
}

static json_t *key_cells(const RvWorkflow *workflow, const json_t *line)
{
    json_t *cells = json_object();
    for (char **name = workflow->business_key; *name; name++)
        copy_cell(cells, line, *name);
    return cells;
}

char *rv_line_key(const RvWorkflow *workflow, const json_t *line)
{
    g_autoptr(json_t) cells = key_cells(workflow, line);
    return json_dumps(cells, JSON_COMPACT | JSON_SORT_KEYS);
}

char *rv_line_essence(const RvWorkflow *workflow, const json_t *line)
{
    g_autoptr(json_t) cells = key_cells(workflow, line);
    for (guint i = 0; i < workflow->variables->len; i++)
        copy_cell(cells, line, ((const RvVariable *)workflow->variables->pdata[i])->name);
    if (workflow->row_key)
        copy_cell(cells, line, workflow->row_key);
    return json_dumps(workflow->business_key[0] ? cells : line, JSON_COMPACT | JSON_SORT_KEYS);
}
