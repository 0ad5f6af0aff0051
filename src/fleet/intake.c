/* intake.c: a sheet becomes a batch. It is checked whole, as for a run, before any row is queued.
 */
#include "fleet/calendar.h"
#include "fleet/fleet.h"
#include "run/batch.h"

#include <string.h>

/* In one turn, which holds up the end of every other row. */
enum { ROWS_AT_ONCE = 200 };

typedef struct {
    RvStore *store;
    const RvWorkflow *workflow;
    const RvSheet *sheet;
    const RvBatch *batch;
    const json_t *terms;
    int lane_column; /* or -1 */
} Intake;

static void clear_row(gpointer data)
{
    RvQueuedRow *row = data;
    g_free(row->key);
    g_free(row->identity);
    g_free(row->lane);
    json_decref(row->contents);
}

static GStrv cells_at(const RvSheet *sheet, guint line)
{
    return ((const RvRow *)sheet->rows->pdata[line])->cells;
}

/* Two rows with one key would each be planned without knowing of the other. */
static char *make_key(const Intake *intake, guint index, const char *identity)
{
    const RvWorkflow *workflow = intake->workflow;
    GStrv cells = cells_at(intake->sheet, rv_batch_number(intake->batch, index) - 1);
    if (workflow->row_key)
        return g_strdup(cells[rv_sheet_find_column(intake->sheet, workflow->row_key)]);
    g_autoptr(json_t) lines = rv_batch_lines(intake->batch, index);
    return workflow->business_key[0] ? rv_line_key(workflow, json_array_get(lines, 0))
                                     : g_strdup(identity);
}

static RvQueuedRow make_row(const Intake *intake, guint index, const RvPlan *plan)
{
    guint number = rv_batch_number(intake->batch, index);
    json_t *lines = json_array();
    for (guint line = number; line < rv_batch_number(intake->batch, index + 1); line++)
        json_array_append_new(
            lines, rv_json_from_texts((const char *const *)cells_at(intake->sheet, line - 1)));
    for (guint i = plan->left_out->len; i-- > 0;)
        json_array_remove(lines, g_array_index(plan->left_out, guint, i));
    g_autofree char *lane =
        intake->lane_column >= 0
            ? rv_text_fold(cells_at(intake->sheet, number - 1)[intake->lane_column])
            : NULL;
    return (RvQueuedRow){ number, make_key(intake, index, plan->identity), g_strdup(plan->identity),
                          lane && *lane ? g_steal_pointer(&lane) : NULL,
                          json_pack("{ss so so}", "identity", plan->identity, "columns",
                                    rv_json_from_texts((const char *const *)intake->sheet->columns),
                                    "lines", lines) };
}

static gboolean fill(const Intake *intake, int version, const char *id, GError **error)
{
    RvStore *store = intake->store;
    gint64 since = rv_store_read_clock(store, error);
    g_autoptr(RvJournal) journal =
        since ? rv_store_open_journal(store, intake->workflow->name, version, error) : NULL;
    g_autoptr(RvPast) past = journal ? rv_past_recall(intake->batch, journal, error) : NULL;
    g_autoptr(GArray) shown = past ? rv_library_find_shown_rows(store, intake->batch, error) : NULL;
    if (!shown)
        return FALSE;
    guint next_shown = json_is_true(json_object_get(intake->terms, "with_shown")) ? shown->len : 0;
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(RvQueuedRow));
    g_array_set_clear_func(rows, clear_row);
    for (guint index = 0, size = rv_batch_size(intake->batch); index < size; index++) {
        g_auto(RvPlan) plan = rv_plan_row(intake->batch, past, index);
        gboolean was_shown =
            next_shown < shown->len && g_array_index(shown, guint, next_shown) == index;
        next_shown += was_shown;
        if (plan.verdict == RV_ASK_LEDGER && !was_shown) {
            RvQueuedRow row = make_row(intake, index, &plan);
            g_array_append_val(rows, row);
        }
        if (rows->len < ROWS_AT_ONCE && index + 1 < size)
            continue;
        if (!rv_store_add_rows(store, id, rows, since, error))
            return FALSE;
        g_array_set_size(rows, 0);
    }
    return rv_store_order_batch(store, id, RV_BATCH_START, NULL, error);
}

static char *digest_of(const char *workflow, const RvSheet *sheet, const json_t *terms)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autofree char *head = json_dumps(terms, JSON_SORT_KEYS);
    g_checksum_update(sum, (const guchar *)workflow, -1);
    g_checksum_update(sum, (const guchar *)head, -1);
    for (guint line = 0; sheet && line <= sheet->rows->len; line++)
        for (char **cell = line > 0 ? cells_at(sheet, line - 1) : sheet->columns; *cell; cell++)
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

static gboolean check_trust(const Intake *intake, GError **error)
{
    RvTrust trust;
    if (json_is_true(json_object_get(intake->terms, "unattended")))
        return TRUE;
    return rv_trust_open(&trust, intake->store, intake->workflow, error) &&
           rv_trust_check_alone(&trust, error);
}

static gboolean find_lane(Intake *intake, GError **error)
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
    Intake intake = { store, linked, sheet ? sheet : shown, .terms = checked };
    g_autoptr(RvBatch) batch =
        linked && intake.sheet && rv_library_fetch_secrets(store, linked, error)
            ? rv_batch_new(linked, intake.sheet, error)
            : NULL;
    intake.batch = batch;
    gint64 now = batch && find_lane(&intake, error) && check_trust(&intake, error)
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
    return id && (is_filled || fill(&intake, version, id, error))
               ? rv_store_read_batch(store, id, error)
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
