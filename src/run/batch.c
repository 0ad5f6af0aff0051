#include "run/batch.h"

/* A stay has tens of acts; more lines than this under one key are a fault in the file. */
enum { MOST_SUB_ROWS = 200 };

struct RvBatch {
    const RvWorkflow *workflow;
    const RvSheet *sheet;
    int *columns;   /* for each variable; or -1 */
    GArray *firsts; /* guint: each row's first line, then the number of lines */
    guint *copies;  /* for each row, how many equal ones come before it */
    guint *equals;  /* and the number of the latest */
};

static const RvVariable *variable_at(const RvBatch *batch, guint index)
{
    return g_ptr_array_index(batch->workflow->variables, index);
}

static const RvRow *line_at(const RvBatch *batch, guint line)
{
    return g_ptr_array_index(batch->sheet->rows, line);
}

static guint first_line(const RvBatch *batch, guint index)
{
    return g_array_index(batch->firsts, guint, index);
}

const RvWorkflow *rv_batch_get_workflow(const RvBatch *batch)
{
    return batch->workflow;
}

gboolean rv_batch_has_rows(const RvBatch *batch)
{
    return batch->sheet != NULL;
}

guint rv_batch_size(const RvBatch *batch)
{
    return batch->firsts->len - 1;
}

guint rv_batch_number(const RvBatch *batch, guint index)
{
    return first_line(batch, index) + 1;
}

guint rv_batch_steps(const RvBatch *batch)
{
    guint rows = rv_batch_size(batch);
    return batch->workflow->steps->len * ((first_line(batch, rows) + rows - 1) / rows);
}

guint rv_batch_find_equal(const RvBatch *batch, guint index)
{
    return batch->equals ? batch->equals[index] : 0;
}

static RvValues *values_of_line(const RvBatch *batch, guint line, GError **error)
{
    g_autoptr(RvValues) given = batch->sheet ? rv_values_new() : NULL;
    for (guint i = 0; given && i < batch->workflow->variables->len; i++)
        if (batch->columns[i] >= 0)
            g_hash_table_insert(given, g_strdup(variable_at(batch, i)->name),
                                g_strdup(line_at(batch, line)->cells[batch->columns[i]]));
    return rv_values_for(batch->workflow, given, error);
}

GPtrArray *rv_batch_values(const RvBatch *batch, guint index)
{
    GPtrArray *all = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    for (guint line = first_line(batch, index); line < first_line(batch, index + 1); line++)
        g_ptr_array_add(all, values_of_line(batch, line, NULL));
    return all;
}

static gboolean is_read_out(const RvBatch *batch, int column)
{
    for (guint i = 0; i < batch->workflow->variables->len; i++)
        if (batch->columns[i] == column && variable_at(batch, i)->is_read &&
            !variable_at(batch, i)->is_asked)
            return TRUE;
    return FALSE;
}

/* Every column counts, used or not: two invoices may differ by their number alone. Not so one that
 * is read out, which a person may fill in from the report. */
static json_t *cells_of_line(const RvBatch *batch, guint line)
{
    json_t *cells = json_object();
    for (guint c = 0; batch->sheet->columns[c]; c++) {
        g_autofree char *name = rv_text_fold(batch->sheet->columns[c]);
        const char *cell = line_at(batch, line)->cells[c];
        if (*cell && !is_read_out(batch, (int)c))
            json_object_set_new(cells,
                                json_object_get(cells, name) ? batch->sheet->columns[c] : name,
                                json_string(cell));
    }
    return cells;
}

json_t *rv_batch_lines(const RvBatch *batch, guint index)
{
    json_t *lines = json_array();
    for (guint line = first_line(batch, index); batch->sheet && line < first_line(batch, index + 1);
         line++)
        json_array_append_new(lines, cells_of_line(batch, line));
    return lines;
}

char *rv_batch_identity(const RvBatch *batch, guint index)
{
    g_autoptr(json_t) lines = rv_batch_lines(batch, index);
    return rv_identity_of(lines, batch->sheet ? batch->copies[index] : 0, 0);
}

gboolean rv_batch_is_marked(const RvBatch *batch, guint index, RvRowStatus status)
{
    for (guint line = first_line(batch, index); line < first_line(batch, index + 1); line++)
        if (!batch->sheet ||
            g_strcmp0(line_at(batch, line)->status, rv_row_status_name(status)) != 0)
            return FALSE;
    return TRUE;
}

char *rv_batch_text(const RvBatch *batch, guint index)
{
    g_autoptr(GPtrArray) lines = rv_batch_values(batch, index);
    GString *all = g_string_new(NULL);
    for (guint i = 0; i < lines->len; i++)
        rv_values_add_typed(all, batch->workflow, lines->pdata[i]);
    return g_string_free(all, FALSE);
}

static void add_name(GString *names, const char *name)
{
    g_string_append_printf(names, "%s\"%s\"", names->len > 0 ? ", " : "", name);
}

static gboolean find_columns(RvBatch *batch, GError **error)
{
    g_autoptr(GString) missing = g_string_new(NULL);
    for (guint i = 0; i < batch->workflow->variables->len; i++) {
        const RvVariable *variable = variable_at(batch, i);
        batch->columns[i] = batch->sheet && !variable->is_in_vault
                                ? rv_sheet_find_column(batch->sheet, variable->name)
                                : -1;
        if (!variable->is_read && !variable->is_in_vault &&
            (batch->sheet ? batch->columns[i] < 0 : !variable->as_shown))
            add_name(missing, variable->name);
    }
    const char *key = batch->workflow->row_key;
    if (key && batch->sheet && missing->len == 0 && rv_sheet_find_column(batch->sheet, key) < 0)
        add_name(missing, key);
    gboolean has_the_rest = missing->len == 0;
    for (char **name = batch->workflow->business_key; has_the_rest && batch->sheet && *name; name++)
        if (rv_sheet_find_column(batch->sheet, *name) < 0)
            add_name(missing, *name);
    if (missing->len > 0)
        g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                    "Missing column: %s. \"%s\" needs each as a column of --data FILE, or as --set "
                    "name=value.",
                    missing->str, batch->workflow->name);
    return missing->len == 0;
}

static gboolean refuse_line(const RvBatch *batch, guint line, const char *fault, GError **error)
{
    g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                "Row %u (line %d): %s Correct it and run again; nothing was entered.", line + 1,
                line_at(batch, line)->line, fault);
    return FALSE;
}

static gboolean is_of_the_whole_row(const RvWorkflow *workflow, const RvVariable *variable)
{
    for (guint i = 0; i < workflow->calls->len; i++) {
        const RvCall *call = g_ptr_array_index(workflow->calls, i);
        if (!call->is_opening && rv_workflow_find_variable(call->callee, variable->name))
            return TRUE;
    }
    gboolean is_in_loop = FALSE;
    for (guint i = 0; i < workflow->steps->len; i++) {
        const RvStep *step = rv_workflow_get_step(workflow, i);
        if (!rv_step_uses(step, variable->name))
            continue;
        if (!step->repeat)
            return TRUE;
        is_in_loop = TRUE;
    }
    return !is_in_loop;
}

/* What keeps a line from being one more sub-row of the row that starts at `first`; or NULL. */
static char *fault_in_sub_row(const RvBatch *batch, guint first, guint line)
{
    const char *key = batch->workflow->row_key;
    if (line - first >= MOST_SUB_ROWS)
        return g_strdup_printf("more than %d lines have the same \"%s\".", MOST_SUB_ROWS, key);
    for (guint i = 0; i < batch->workflow->variables->len; i++) {
        int column = batch->columns[i];
        if (column >= 0 &&
            !g_str_equal(line_at(batch, first)->cells[column],
                         line_at(batch, line)->cells[column]) &&
            is_of_the_whole_row(batch->workflow, variable_at(batch, i)))
            return g_strdup_printf("it has the same \"%s\" as the line before, so the two are "
                                   "entered together, but another \"%s\".",
                                   key, variable_at(batch, i)->name);
    }
    return NULL;
}

static gboolean group_lines(RvBatch *batch, GError **error)
{
    const char *key = batch->workflow->row_key;
    int column = key ? rv_sheet_find_column(batch->sheet, key) : -1;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint line = 0, first = 0; line < batch->sheet->rows->len; line++) {
        char *value = key ? line_at(batch, line)->cells[column] : NULL;
        gboolean goes_on =
            key && line > 0 && g_str_equal(value, line_at(batch, first)->cells[column]);
        g_autofree char *fault = goes_on ? fault_in_sub_row(batch, first, line) : NULL;
        if (key && !goes_on && (!*value || !g_hash_table_add(seen, value)))
            fault =
                g_strdup_printf("its \"%s\" is blank, or is that of lines further up. Each "
                                "sub-row needs it, and those of one row must follow one another.",
                                key);
        if (fault)
            return refuse_line(batch, line, fault, error);
        first = goes_on ? first : line;
        if (!goes_on)
            g_array_append_val(batch->firsts, line);
    }
    g_array_append_val(batch->firsts, batch->sheet->rows->len);
    return TRUE;
}

static gboolean check_lines(const RvBatch *batch, GError **error)
{
    if (batch->sheet->rows->len == 0) {
        g_set_error_literal(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                            "The file has a header and no row to enter.");
        return FALSE;
    }
    for (guint line = 0; line < batch->sheet->rows->len; line++) {
        g_autoptr(GError) fault = NULL;
        g_autoptr(RvValues) values = values_of_line(batch, line, &fault);
        if (!values)
            return refuse_line(batch, line, fault->message, error);
    }
    return TRUE;
}

static void count_copies(RvBatch *batch)
{
    batch->copies = g_new0(guint, rv_batch_size(batch));
    batch->equals = g_new0(guint, rv_batch_size(batch));
    /* A row's contents to its latest copy's count. */
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint index = 0; index < rv_batch_size(batch); index++) {
        char *contents = rv_batch_identity(batch, index);
        const guint *latest = g_hash_table_lookup(seen, contents);
        batch->copies[index] = latest ? *latest + 1 : 0;
        batch->equals[index] = latest ? rv_batch_number(batch, latest - batch->copies) : 0;
        g_hash_table_insert(seen, contents, &batch->copies[index]);
    }
}

/* The lines of one row may share a key. */
static gboolean check_keys(const RvBatch *batch, GError **error)
{
    GStrv names = batch->workflow->business_key;
    g_autofree char *listed = g_strjoinv("\" and \"", names);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint line = 0, index = 0; names[0] && line < batch->sheet->rows->len; line++) {
        index += line == first_line(batch, index + 1);
        g_autoptr(json_t) cells = cells_of_line(batch, line);
        char *key = rv_line_key(batch->workflow, cells);
        const guint *first = g_hash_table_lookup(seen, key);
        g_autofree char *fault =
            g_str_equal(key, "{}") ? g_strdup_printf("its key, \"%s\", is blank.", listed)
            : first && *first != first_line(batch, index)
                ? g_strdup_printf("it has the same \"%s\" as row %u.", listed, *first + 1)
                : NULL;
        g_hash_table_insert(seen, key, &g_array_index(batch->firsts, guint, index));
        if (fault)
            return refuse_line(batch, line, fault, error);
    }
    return TRUE;
}

static RvBatch *new_unchecked(const RvWorkflow *workflow, const RvSheet *sheet, GError **error)
{
    g_autoptr(RvBatch) batch = g_new(RvBatch, 1);
    *batch = (RvBatch){ workflow, sheet, g_new(int, workflow->variables->len),
                        g_array_new(FALSE, FALSE, sizeof(guint)) };
    return find_columns(batch, error) ? g_steal_pointer(&batch) : NULL;
}

GPtrArray *rv_batch_list_faults(const RvWorkflow *workflow, const RvSheet *sheet, GError **error)
{
    g_autoptr(RvBatch) batch = new_unchecked(workflow, sheet, error);
    GPtrArray *faults = batch ? g_ptr_array_new_with_free_func(g_free) : NULL;
    for (guint line = 0; batch && line < sheet->rows->len; line++) {
        g_autoptr(GError) fault = NULL;
        g_autoptr(RvValues) values = values_of_line(batch, line, &fault);
        if (!values || !rv_values_fit(workflow, values, &fault))
            g_ptr_array_add(faults, g_strdup_printf("Row %u (line %d): %s", line + 1,
                                                    line_at(batch, line)->line, fault->message));
    }
    return faults;
}

RvBatch *rv_batch_new(const RvWorkflow *workflow, const RvSheet *sheet, GError **error)
{
    g_autoptr(RvBatch) batch = new_unchecked(workflow, sheet, error);
    if (!batch)
        return NULL;
    if (!sheet) {
        g_array_append_vals(batch->firsts, ((guint[]){ 0, 1 }), 2);
        g_autoptr(RvValues) shown = values_of_line(batch, 0, error);
        return shown ? g_steal_pointer(&batch) : NULL;
    }
    if (!check_lines(batch, error) || !group_lines(batch, error) || !check_keys(batch, error))
        return NULL;
    count_copies(batch);
    return g_steal_pointer(&batch);
}

void rv_batch_free(RvBatch *batch)
{
    g_free(batch->columns);
    g_array_unref(batch->firsts);
    g_free(batch->copies);
    g_free(batch->equals);
    g_free(batch);
}
