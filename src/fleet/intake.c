/* intake.c: a sheet becomes a batch. It is checked whole, as for a run, before any row is queued.
 */
#include "fleet/calendar.h"
#include "fleet/new_rows.h"

#include <string.h>

/* In one turn, which holds up the end of every other row. */
enum { ROWS_AT_ONCE = 200 };

static gboolean fill(const RvIntake *intake, const char *id, GError **error)
{
    RvStore *store = intake->store;
    gint64 since = rv_store_read_clock(store, error);
    g_autoptr(GArray) rows = since ? rv_intake_find_new_rows(intake, error) : NULL;
    gboolean is_filled = rows != NULL;
    for (guint first = 0; is_filled && first < rows->len; first += ROWS_AT_ONCE)
        is_filled = rv_store_add_rows(store, id, &g_array_index(rows, RvQueuedRow, first),
                                      MIN(rows->len - first, ROWS_AT_ONCE), since, error);
    if (is_filled && rv_store_order_batch(store, id, RV_BATCH_START, NULL, error))
        return TRUE;
    rv_store_drop_batch(store, id, NULL);
    return FALSE;
}

static char *digest_of(const char *workflow, const RvSheet *sheet, const json_t *terms)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autofree char *head = json_dumps(terms, JSON_SORT_KEYS);
    g_checksum_update(sum, (const guchar *)workflow, -1);
    g_checksum_update(sum, (const guchar *)head, -1);
    for (guint line = 0; sheet && line <= sheet->rows->len; line++)
        for (char **cell = line > 0 ? rv_sheet_get_cells(sheet, line - 1) : sheet->columns; *cell;
             cell++)
            g_checksum_update(sum, (const guchar *)*cell, (gssize)strlen(*cell) + 1);
    return g_strdup(g_checksum_get_string(sum));
}

/* A column of its own makes it another row each time. */
static RvSheet *make_shown_row(const RvWorkflow *workflow, const char *request_key, GError **error)
{
    g_autofree char *id = request_key
                              ? g_compute_checksum_for_string(G_CHECKSUM_SHA1, request_key, -1)
                              : g_uuid_string_random();
    g_autoptr(json_t) rows = json_pack("[{ss}]", "queued as", id);
    for (guint i = 0; i < workflow->variables->len; i++) {
        const RvVariable *variable = workflow->variables->pdata[i];
        if (variable->as_shown)
            json_object_set_new(json_array_get(rows, 0), variable->name,
                                json_string(variable->as_shown));
    }
    return rv_sheet_from_json(rows, error);
}

static gboolean find_lane(RvIntake *intake, GError **error)
{
    const char *column = rv_json_text(intake->terms, "order_by");
    intake->lane_column = column ? rv_sheet_find_column(intake->sheet, column) : -1;
    if (column && intake->lane_column < 0)
        g_set_error(
            error, RV_ERROR, RV_ERROR_BAD_INPUT,
            "Missing column: \"%s\", by which rows are to keep their order. Nothing was queued.",
            column);
    return !column || intake->lane_column >= 0;
}

json_t *rv_fleet_enqueue(RvStore *store, const char *workflow, const RvSheet *sheet,
                         const json_t *terms, const char *request_key, GError **error)
{
    int version = RV_DEPLOYED;
    g_autoptr(json_t) checked = rv_terms_from(terms, error);
    g_autoptr(RvWorkflow) linked =
        checked ? rv_library_load_linked(store, workflow, &version, error) : NULL;
    g_autoptr(RvSheet) shown = linked && !sheet ? make_shown_row(linked, request_key, error) : NULL;
    RvIntake intake = { store, linked, sheet ? sheet : shown, .terms = checked,
                        .version = version };
    g_autoptr(RvBatch) batch =
        linked && intake.sheet && rv_library_fetch_secrets(store, linked, error)
            ? rv_batch_new(linked, intake.sheet, error)
            : NULL;
    intake.batch = batch;
    gint64 now =
        batch && find_lane(&intake, error) && rv_terms_check_trust(checked, store, linked, error)
            ? rv_store_read_clock(store, error)
            : 0;
    if (!now)
        return NULL;
    g_autofree char *digest = digest_of(linked->name, sheet, checked);
    RvBatchOrder order = { linked->name,
                           request_key,
                           digest,
                           (int)json_integer_value(json_object_get(checked, "priority")),
                           rv_batch_size(batch),
                           checked };
    gboolean is_filled = FALSE;
    g_autofree char *id = rv_terms_find_window(checked, now, &order.window, error)
                              ? rv_store_open_batch(store, &order, &is_filled, error)
                              : NULL;
    return id && (is_filled || fill(&intake, id, error)) ? rv_store_read_batch(store, id, error)
                                                         : NULL;
}

json_t *rv_fleet_order_batch(RvStore *store, const char *id, RvBatchDeed deed, GError **error)
{
    g_autoptr(json_t) batch = rv_store_read_batch(store, id, error);
    return batch && rv_store_order_batch(store, rv_json_text(batch, "id"), deed, NULL, error)
               ? rv_store_read_batch(store, id, error)
               : NULL;
}

json_t *rv_fleet_list_rows(RvStore *store, const char *batch_id, int after, GError **error)
{
    json_t *rows = rv_store_list_queued_rows(store, batch_id, after, error);
    for (gsize i = 0; i < json_array_size(rows); i++)
        json_object_del(json_object_get(json_array_get(rows, i), "values"), RV_RULINGS);
    return rows;
}
