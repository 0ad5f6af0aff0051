#include "run/batch.h"

/* All are JSON objects, used as tables. */
struct RvPast {
    json_t *entered;  /* see RvJournalOps */
    json_t *done;     /* a line's essence, to how many times it was entered */
    json_t *doubtful; /* likewise, in rows that may have been */
    json_t *keys;
};

static json_int_t count_of(const json_t *table, const char *text)
{
    return json_integer_value(json_object_get(table, text));
}

static json_int_t add_one(json_t *table, const char *text)
{
    json_int_t count = count_of(table, text) + 1;
    json_object_set_new(table, text, json_integer(count));
    return count;
}

static void take_in(RvPast *past, const RvWorkflow *workflow, json_t *entered)
{
    const char *identity = NULL;
    json_t *is_done = NULL;
    json_object_foreach(entered, identity, is_done) {
        if (json_object_get(past->entered, identity))
            continue;
        json_object_set(past->entered, identity, is_done);
        g_autoptr(json_t) lines = rv_identity_to_lines(identity);
        for (gsize i = 0; i < json_array_size(lines); i++) {
            g_autofree char *essence = rv_line_essence(workflow, json_array_get(lines, i));
            g_autofree char *key = rv_line_key(workflow, json_array_get(lines, i));
            add_one(json_is_true(is_done) ? past->done : past->doubtful, essence);
            add_one(past->keys, key);
        }
    }
}

static gboolean has_kin(const RvBatch *batch)
{
    const RvWorkflow *workflow = rv_batch_get_workflow(batch);
    return rv_batch_has_rows(batch) && rv_workflow_has_key(workflow);
}

RvPast *rv_past_new(const RvBatch *batch, json_t *entered)
{
    RvPast *past = g_new(RvPast, 1);
    *past = (RvPast){ json_object(), json_object(), json_object(), json_object() };
    if (has_kin(batch))
        take_in(past, rv_batch_get_workflow(batch), entered);
    return past;
}

RvPast *rv_past_recall(const RvBatch *batch, RvJournal *journal, GError **error)
{
    g_autoptr(json_t) entered =
        has_kin(batch) ? journal->ops->list_entered(journal, error) : json_object();
    return entered ? rv_past_new(batch, entered) : NULL;
}

gboolean rv_past_update(RvPast *past, const RvBatch *batch, RvJournal *journal, GError **error)
{
    g_autoptr(json_t) news =
        has_kin(batch) ? journal->ops->list_news(journal, error) : json_object();
    take_in(past, rv_batch_get_workflow(batch), news);
    return news != NULL;
}

void rv_past_free(RvPast *past)
{
    json_decref(past->entered);
    json_decref(past->done);
    json_decref(past->doubtful);
    json_decref(past->keys);
    g_free(past);
}

RvPlan rv_plan_row(const RvBatch *batch, const RvPast *past, guint index)
{
    const RvWorkflow *workflow = rv_batch_get_workflow(batch);
    RvPlan plan = { RV_ASK_LEDGER, rv_batch_identity(batch, index),
                    g_array_new(FALSE, FALSE, sizeof(guint)) };
    if (!past || json_object_get(past->entered, plan.identity))
        return plan;
    /* A spreadsheet may have rewritten its cells, which the ledger then does not know. */
    plan.verdict = rv_batch_is_marked(batch, index, RV_ROW_DONE)        ? RV_ALL_ENTERED
                   : rv_batch_is_marked(batch, index, RV_ROW_UNCERTAIN) ? RV_MAYBE_ENTERED
                                                                        : RV_ASK_LEDGER;
    if (plan.verdict != RV_ASK_LEDGER || json_object_size(past->entered) == 0)
        return plan;
    g_autoptr(json_t) lines = rv_batch_lines(batch, index);
    g_autoptr(json_t) rest = json_array();
    g_autoptr(json_t) seen = json_object();
    for (guint i = 0; i < json_array_size(lines); i++) {
        json_t *line = json_array_get(lines, i);
        g_autofree char *essence = rv_line_essence(workflow, line);
        g_autofree char *key = rv_line_key(workflow, line);
        if (add_one(seen, essence) <= count_of(past->done, essence)) {
            g_array_append_val(plan.left_out, i);
            continue;
        }
        json_array_append(rest, line);
        if (count_of(past->doubtful, essence) > 0)
            plan.verdict = RV_MAYBE_ENTERED;
        else if (!plan.verdict && workflow->business_key[0] && count_of(past->keys, key) > 0)
            plan.verdict = RV_KEY_ENTERED;
    }
    if (json_array_size(rest) == 0) {
        plan.verdict = RV_ALL_ENTERED;
    } else if (plan.left_out->len > 0) {
        g_free(plan.identity);
        plan.identity = rv_identity_of(rest, 0, plan.left_out->len);
        if (json_object_get(past->entered, plan.identity))
            plan.verdict = RV_ASK_LEDGER;
    }
    return plan;
}

void rv_plan_clear(RvPlan *plan)
{
    g_free(plan->identity);
    g_array_unref(plan->left_out);
}
