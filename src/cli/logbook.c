#include "cli/logbook.h"

#include "sheet/results.h"

struct RvLogbook {
    RvStore *store;
    const RvWorkflow *workflow;
    const char *path;
    json_t *run;        /* what each of its entries says of it */
    RvSheet *results;   /* or NULL */
    gboolean is_queued; /* the queue then logs each row, by its number in its batch */
    int counts[RV_ROW_SKIPPED + 1], earlier;
};

gboolean rv_logbook_check_results(const char *path, const char *data_path, GError **error)
{
    if (rv_cli_is_same_file(path, data_path)) {
        g_set_error_literal(error, RV_ERROR, RV_ERROR_USAGE,
                            "--results would replace the file of --data. Give another name.");
        return FALSE;
    }
    return !path || rv_results_check_path(path, error);
}

/* A value that was read has a column of its own, unless the row gave it. A table's lines are JSON,
 * which no run could check against the screen; a model's answer must not come back as a person's.
 */
static char *name_column(const RvVariable *variable, const RvSheet *sheet)
{
    gboolean is_given = sheet && rv_sheet_find_column(sheet, variable->name) >= 0;
    return g_strconcat(
        is_given || variable->is_asked || variable->type == RV_TYPE_TABLE ? RV_ADDED_PREFIX : "",
        variable->name, NULL);
}

static GArray *list_given_columns(const RvWorkflow *workflow, const RvSheet *sheet)
{
    GArray *given = g_array_new(FALSE, FALSE, sizeof(int));
    for (int column = 0; sheet && sheet->columns[column]; column++)
        if (!rv_is_secret_column(workflow, sheet->columns[column]))
            g_array_append_val(given, column);
    return given;
}

/* The rows as they came, then their status, their reason, and what is read out. */
static RvSheet *new_results(const RvWorkflow *workflow, const RvSheet *sheet)
{
    g_autoptr(GArray) given = list_given_columns(workflow, sheet);
    RvSheet *results = rv_sheet_new(given->len + 2 + workflow->variables->len);
    guint count = 0;
    for (; count < given->len; count++)
        results->columns[count] = g_strdup(sheet->columns[g_array_index(given, int, count)]);
    results->columns[count++] = g_strdup(RV_STATUS_COLUMN);
    results->columns[count++] = g_strdup(RV_REASON_COLUMN);
    for (guint i = 0; i < workflow->variables->len; i++)
        if (((const RvVariable *)workflow->variables->pdata[i])->is_read)
            results->columns[count++] = name_column(workflow->variables->pdata[i], sheet);
    for (guint line = 0; line < (sheet ? sheet->rows->len : 1); line++) {
        GStrv from = sheet ? ((const RvRow *)sheet->rows->pdata[line])->cells : NULL;
        GStrv cells = rv_sheet_append_row(results, count, 0)->cells;
        for (guint i = 0; i < count; i++)
            cells[i] = g_strdup(from && i < given->len ? from[g_array_index(given, int, i)] : "");
    }
    return results;
}

static gboolean audit(const RvLogbook *logbook, const char *event, json_t *details, GError **error)
{
    json_t *all = json_copy(logbook->run);
    json_object_update_new(all, details);
    return rv_store_audit(logbook->store, event, all, error);
}

RvLogbook *rv_logbook_begin(RvStore *store, const RvWorkflow *workflow, int version,
                            const RvSheet *sheet, const RvRunOptions *options, GError **error)
{
    g_autofree char *id = g_uuid_string_random();
    g_autoptr(RvLogbook) logbook = g_new(RvLogbook, 1);
    *logbook = (RvLogbook){ store,
                            workflow,
                            options->results,
                            json_pack("{ss si ss}", "workflow", workflow->name, "version", version,
                                      "run", id),
                            options->results ? new_results(workflow, sheet) : NULL,
                            options->shift != NULL };
    json_t *details = json_pack("{sb sb sb}", "unattended", options->unattended, "again",
                                options->again, "dry_run", options->dry_run);
    return audit(logbook, "run began", details, error) ? g_steal_pointer(&logbook) : NULL;
}

static void set_cell(GStrv cell, char *text)
{
    g_free(*cell);
    *cell = text;
}

static void fill_line(const RvLogbook *logbook, const RvOutcome *outcome, GStrv cells)
{
    cells += rv_sheet_find_column(logbook->results, RV_STATUS_COLUMN);
    set_cell(cells++, g_strdup(rv_row_status_name(outcome->status)));
    set_cell(cells++, g_utf8_make_valid(outcome->reason, -1));
    for (guint i = 0; i < logbook->workflow->variables->len; i++) {
        const RvVariable *variable = logbook->workflow->variables->pdata[i];
        const json_t *value = json_object_get(outcome->results, variable->name);
        if (variable->is_read && value)
            set_cell(cells, json_is_string(value) ? g_strdup(json_string_value(value))
                                                  : json_dumps(value, JSON_ENCODE_ANY));
        cells += variable->is_read;
    }
}

gboolean rv_logbook_add(RvLogbook *logbook, const RvOutcome *outcome, GError **error)
{
    for (guint row = outcome->row; logbook->results && row <= MAX(outcome->row, outcome->last_row);
         row++)
        fill_line(logbook, outcome, ((RvRow *)logbook->results->rows->pdata[row - 1])->cells);
    logbook->earlier += outcome->earlier;
    logbook->counts[outcome->status] += !outcome->earlier;
    return logbook->is_queued || outcome->earlier || outcome->status == RV_ROW_SKIPPED ||
           audit(logbook, "row",
                 json_pack("{si ss}", "row", (int)outcome->row, "status",
                           rv_row_status_name(outcome->status)),
                 error);
}

gboolean rv_logbook_end(const RvLogbook *logbook, GError **error)
{
    gboolean is_written =
        !logbook->results || rv_results_write(logbook->results, logbook->path, error);
    json_t *totals = json_pack("{si}", "earlier", logbook->earlier);
    for (RvRowStatus status = 0; status <= RV_ROW_SKIPPED; status++)
        json_object_set_new(totals, rv_row_status_name(status),
                            json_integer(logbook->counts[status]));
    return audit(logbook, "run ended", totals, is_written ? error : NULL) && is_written;
}

void rv_logbook_free(RvLogbook *logbook)
{
    json_decref(logbook->run);
    g_clear_pointer(&logbook->results, rv_sheet_free);
    g_free(logbook);
}
