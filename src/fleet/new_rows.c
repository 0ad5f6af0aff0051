#include "fleet/new_rows.h"

#include "fleet/duties.h"

static void clear_row(gpointer data)
{
    RvQueuedRow *row = data;
    g_free(row->key);
    g_free(row->identity);
    g_free(row->lane);
    json_decref(row->contents);
}

static char *make_key(const RvIntake *intake, guint index, const char *identity)
{
    const RvWorkflow *workflow = intake->workflow;
    GStrv cells = rv_sheet_get_cells(intake->sheet, rv_batch_number(intake->batch, index) - 1);
    if (workflow->row_key)
        return g_strdup(cells[rv_sheet_find_column(intake->sheet, workflow->row_key)]);
    g_autoptr(json_t) lines = rv_batch_lines(intake->batch, index);
    return workflow->business_key[0] ? rv_line_key(workflow, json_array_get(lines, 0))
                                     : g_strdup(identity);
}

static RvQueuedRow make_row(const RvIntake *intake, guint index, const RvPlan *plan)
{
    const RvSheet *sheet = intake->sheet;
    guint number = rv_batch_number(intake->batch, index);
    json_t *lines = json_array();
    for (guint line = number; line < rv_batch_number(intake->batch, index + 1); line++)
        json_array_append_new(
            lines, rv_json_from_texts((const char *const *)rv_sheet_get_cells(sheet, line - 1)));
    for (guint i = plan->left_out->len; i-- > 0;)
        json_array_remove(lines, g_array_index(plan->left_out, guint, i));
    g_autofree char *lane =
        intake->lane_column >= 0
            ? rv_text_fold(rv_sheet_get_cells(sheet, number - 1)[intake->lane_column])
            : NULL;
    char *key = make_key(intake, index, plan->identity);
    return (RvQueuedRow){
        number, key, g_strdup(plan->identity), lane && *lane ? g_steal_pointer(&lane) : NULL,
        json_pack("{ss ss so so}", "identity", plan->identity, "key", key, "columns",
                  rv_json_from_texts((const char *const *)sheet->columns), "lines", lines)
    };
}

/* One for each row of the batch: empty if the ledger or a demonstration has it. */
static GArray *plan_rows(const RvIntake *intake, GError **error)
{
    g_autoptr(RvJournal) journal =
        rv_store_open_journal(intake->store, intake->workflow->name, intake->version, error);
    g_autoptr(RvPast) past = journal ? rv_past_recall(intake->batch, journal, error) : NULL;
    g_autoptr(GArray) shown =
        past ? rv_library_find_shown_rows(intake->store, intake->batch, error) : NULL;
    if (!shown)
        return NULL;
    guint next_shown = json_is_true(json_object_get(intake->terms, "with_shown")) ? shown->len : 0;
    GArray *rows = g_array_new(FALSE, TRUE, sizeof(RvQueuedRow));
    g_array_set_clear_func(rows, clear_row);
    g_array_set_size(rows, rv_batch_size(intake->batch));
    for (guint index = 0; index < rows->len; index++) {
        g_auto(RvPlan) plan = rv_plan_row(intake->batch, past, index);
        gboolean was_shown =
            next_shown < shown->len && g_array_index(shown, guint, next_shown) == index;
        next_shown += was_shown;
        if (plan.verdict == RV_ASK_LEDGER && !was_shown)
            g_array_index(rows, RvQueuedRow, index) = make_row(intake, index, &plan);
    }
    return rows;
}

static gboolean is_scheduled(const RvIntake *intake)
{
    const char *source = rv_json_text(intake->terms, "source");
    return source && g_str_has_prefix(source, RV_FROM_SCHEDULE);
}

/* Fills the two tables with the open rows that none of `rows` is to replace. A schedule brings a
 * failed row back unchanged at each firing, which is nobody's wish to try it again. */
static void note_staying(const RvIntake *intake, const json_t *open, const GArray *rows,
                         json_t *identities, json_t *keys)
{
    g_autoptr(GHashTable) coming = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < rows->len; i++) {
        const RvQueuedRow *row = &g_array_index(rows, RvQueuedRow, i);
        if (row->key)
            g_hash_table_insert(coming, row->key, row->identity);
    }
    for (gsize i = 0; i < json_array_size(open); i++) {
        const json_t *row = json_array_get(open, i);
        const char *identity = rv_json_text(row, "identity");
        const char *successor = g_hash_table_lookup(coming, rv_json_text(row, "key"));
        if (json_is_true(json_object_get(row, "has_failed")) && successor &&
            !(is_scheduled(intake) && g_str_equal(successor, identity)))
            continue;
        json_object_set_new(identities, identity, json_true());
        json_object_set_new(keys, rv_json_text(row, "key"), json_true());
    }
}

GArray *rv_intake_find_new_rows(const RvIntake *intake, GError **error)
{
    /* Before the ledger, so that a row that ends meanwhile is in one or the other. */
    const RvWorkflow *workflow = intake->workflow;
    g_autoptr(json_t) open = rv_workflow_has_key(workflow) || is_scheduled(intake)
                                 ? rv_store_list_open_rows(intake->store, workflow->name, error)
                                 : json_array();
    g_autoptr(GArray) rows = open ? plan_rows(intake, error) : NULL;
    if (!rows)
        return NULL;
    g_autoptr(json_t) identities = json_object();
    g_autoptr(json_t) keys = json_object();
    note_staying(intake, open, rows, identities, keys);
    g_autoptr(RvPast) queued = rv_past_new(intake->batch, identities);
    g_autoptr(GArray) fresh = g_array_new(FALSE, FALSE, sizeof(RvQueuedRow));
    g_array_set_clear_func(fresh, clear_row);
    for (guint index = 0; index < rows->len; index++) {
        RvQueuedRow *row = &g_array_index(rows, RvQueuedRow, index);
        if (!row->key || json_object_get(identities, row->identity))
            continue;
        g_auto(RvPlan) plan = rv_plan_row(intake->batch, queued, index);
        if (plan.verdict == RV_ALL_ENTERED)
            continue;
        if (plan.verdict != RV_ASK_LEDGER || plan.left_out->len > 0 ||
            json_object_get(keys, row->key)) {
            g_set_error(error, RV_ERROR, RV_ERROR_CONFLICT,
                        "Row %u has the key of a row that is still in the queue with other values "
                        "or lines. Nothing was queued. Let that row be entered, or cancel its "
                        "batch, then queue this file again.",
                        row->number);
            return NULL;
        }
        g_array_append_val(fresh, *row);
        *row = (RvQueuedRow){ 0 };
    }
    return g_steal_pointer(&fresh);
}
