#include "run/batch.h"

#include <string.h>

/* Characters in one value: pages of text, and still read back within a row's time. */
enum { LONGEST_VALUE = 2000 };

struct RvBatch {
    const RvWorkflow *workflow;
    const RvSheet *sheet;
    int *columns;  /* for each variable */
    guint *copies; /* for each row, how many equal ones come before it */
    guint repeats;
};

static const RvVariable *variable_at(const RvBatch *batch, guint index)
{
    return g_ptr_array_index(batch->workflow->variables, index);
}

static const RvRow *row_at(const RvBatch *batch, guint index)
{
    return g_ptr_array_index(batch->sheet->rows, index);
}

const RvWorkflow *rv_batch_get_workflow(const RvBatch *batch)
{
    return batch->workflow;
}

guint rv_batch_size(const RvBatch *batch)
{
    return batch->sheet ? batch->sheet->rows->len : 1;
}

guint rv_batch_steps(const RvBatch *batch)
{
    return batch->workflow->steps->len;
}

guint rv_batch_repeats(const RvBatch *batch)
{
    return batch->repeats;
}

RvValues *rv_batch_values(const RvBatch *batch, guint index)
{
    RvValues *values = rv_values_new();
    for (guint i = 0; i < batch->workflow->variables->len; i++) {
        const RvVariable *variable = variable_at(batch, i);
        const char *value =
            batch->sheet ? row_at(batch, index)->cells[batch->columns[i]] : variable->as_shown;
        g_hash_table_insert(values, g_strdup(variable->name), g_strdup(value));
    }
    return values;
}

/* Every column counts, used or not: two invoices may differ by their number alone. */
static char *contents_of(const RvBatch *batch, guint index)
{
    g_autoptr(json_t) cells = json_object();
    for (guint c = 0; batch->sheet->columns[c]; c++) {
        g_autofree char *name = rv_text_fold(batch->sheet->columns[c]);
        const char *cell = row_at(batch, index)->cells[c];
        if (*cell)
            json_object_set_new(cells,
                                json_object_get(cells, name) ? batch->sheet->columns[c] : name,
                                json_string(cell));
    }
    return json_dumps(cells, JSON_COMPACT | JSON_SORT_KEYS);
}

char *rv_batch_identity(const RvBatch *batch, guint index)
{
    if (!batch->sheet)
        return g_uuid_string_random();
    g_autofree char *contents = contents_of(batch, index);
    return g_strdup_printf("%s#%u", contents, batch->copies[index]);
}

char *rv_batch_text(const RvBatch *batch, guint index)
{
    g_autoptr(RvValues) values = rv_batch_values(batch, index);
    GString *all = g_string_new(NULL);
    for (guint i = 0; i < batch->workflow->steps->len; i++) {
        const RvStep *step = rv_workflow_get_step(batch->workflow, i);
        g_autofree char *text = step->action == RV_ACTION_TYPE ? rv_step_text(step, values) : NULL;
        g_string_append(all, text ? text : "");
    }
    return g_string_free(all, FALSE);
}

static gboolean find_columns(RvBatch *batch, GError **error)
{
    g_autoptr(GString) missing = g_string_new(NULL);
    for (guint i = 0; i < batch->workflow->variables->len; i++) {
        const RvVariable *variable = variable_at(batch, i);
        batch->columns[i] = batch->sheet ? rv_sheet_find_column(batch->sheet, variable->name) : -1;
        if (batch->sheet ? batch->columns[i] < 0 : !variable->as_shown)
            g_string_append_printf(missing, "%s\"%s\"", missing->len > 0 ? ", " : "",
                                   variable->name);
    }
    if (missing->len > 0)
        g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                    "Missing column: %s. \"%s\" needs each as a column of --data FILE, or as --set "
                    "name=value.",
                    missing->str, batch->workflow->name);
    return missing->len == 0;
}

/* What is wrong with a value, or NULL. */
static const char *fault_in(const char *value, gboolean chooses_a_line)
{
    g_autofree char *folded = chooses_a_line ? rv_text_fold(value) : NULL;
    if (chooses_a_line && !*folded)
        return "is blank, and the robot needs it to choose a line";
    if (g_utf8_strlen(value, -1) > LONGEST_VALUE)
        return "is longer than 2000 characters";
    for (const char *at = value; *at; at = g_utf8_next_char(at))
        if (g_unichar_iscntrl(g_utf8_get_char(at)))
            return "holds a line break, a tab or another control character, which would leave the "
                   "field or save the form";
    return NULL;
}

static gboolean check_row(const RvBatch *batch, guint index, GError **error)
{
    g_autoptr(RvValues) values = rv_batch_values(batch, index);
    for (guint i = 0; i < batch->workflow->steps->len; i++) {
        const RvStep *step = rv_workflow_get_step(batch->workflow, i);
        g_auto(GStrv) names = rv_step_variables(step);
        for (char **name = names; *name && rv_step_applies(step, values); name++) {
            const char *value = g_hash_table_lookup(values, *name);
            const char *fault = value ? fault_in(value, step->target != NULL)
                                      : "is not among the workflow's variables";
            if (fault) {
                g_set_error(
                    error, RV_ERROR, RV_ERROR_BAD_INPUT,
                    "Row %u (line %d): \"%s\" %s. Correct it and run again; nothing was entered.",
                    index + 1, row_at(batch, index)->line, *name, fault);
                return FALSE;
            }
        }
    }
    return TRUE;
}

static gboolean check_rows(RvBatch *batch, GError **error)
{
    if (batch->sheet->rows->len == 0) {
        g_set_error_literal(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                            "The file has a header and no row to enter.");
        return FALSE;
    }
    /* A row's contents to its latest copy's count. */
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint index = 0; index < batch->sheet->rows->len; index++) {
        if (!check_row(batch, index, error))
            return FALSE;
        char *contents = contents_of(batch, index);
        const guint *latest = g_hash_table_lookup(seen, contents);
        batch->copies[index] = latest ? *latest + 1 : 0;
        batch->repeats += latest != NULL;
        g_hash_table_insert(seen, contents, &batch->copies[index]);
    }
    return TRUE;
}

RvBatch *rv_batch_new(const RvWorkflow *workflow, const RvSheet *sheet, GError **error)
{
    g_autoptr(RvBatch) batch = g_new(RvBatch, 1);
    *batch = (RvBatch){ workflow, sheet, g_new(int, workflow->variables->len) };
    batch->copies = g_new0(guint, rv_batch_size(batch));
    if (!find_columns(batch, error) || (sheet && !check_rows(batch, error)))
        return NULL;
    return g_steal_pointer(&batch);
}

void rv_batch_free(RvBatch *batch)
{
    g_free(batch->columns);
    g_free(batch->copies);
    g_free(batch);
}
