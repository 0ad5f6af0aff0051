#include "run/office.h"

#include "support/suite.h"

static gint64 now_ms(RvClock *clock)
{
    return OFFICE_OF(clock)->billing.now_ms;
}

static void note_heals(Office *office, const GArray *heals)
{
    for (guint i = 0; heals && i < heals->len; i++) {
        const RvHeal *heal = &g_array_index(heals, RvHeal, i);
        office->healed |= 1U << heal->kind;
        g_string_append_printf(office->heals, "%s [%s] [%s] ", heal->evidence,
                               heal->message ? heal->message : "",
                               heal->caption ? heal->caption : "");
        if (!office->is_quiet)
            g_test_message("  step %u: %s", heal->step, heal->evidence);
    }
}

static gboolean report(const RvOutcome *outcome, gpointer data, GError **error G_GNUC_UNUSED)
{
    Office *office = data;
    if (office->is_killed)
        return FALSE;
    g_ptr_array_set_size(office->outcomes, (int)MAX(office->outcomes->len, outcome->row));
    office->outcomes->pdata[outcome->row - 1] = (gpointer)rv_row_status_name(outcome->status);
    g_string_append(office->reasons, outcome->reason);
    g_autofree char *results = outcome->results ? json_dumps(outcome->results, JSON_COMPACT) : NULL;
    g_string_append(office->results, results ? g_strdelimit(results, "\"", '\'') : "");
    g_string_append(office->results, outcome->error ? outcome->message : "");
    g_string_append(office->tiers, outcome->row > 1 ? " " : "");
    for (guint i = 0; outcome->steps && i < outcome->steps->len; i++) {
        const RvStepReport *step = &g_array_index(outcome->steps, RvStepReport, i);
        g_string_append_c(office->tiers, "-fs"[step->tier]);
        g_string_append(office->evidence, step->evidence ? step->evidence : "");
    }
    for (guint i = 0; outcome->context && i < outcome->context->variables->len; i++)
        g_string_append_printf(office->evidence, "{%s}",
                               g_array_index(outcome->context->variables, RvVariableSeen, i).name);
    if (!office->is_quiet)
        g_test_message("row %u: %s", outcome->row, outcome->reason);
    note_heals(office, outcome->heals);
    office->tally = outcome->tally;
    return TRUE;
}

static RvOrders get_orders(gpointer data)
{
    const Office *office = data;
    RvOrders orders = office->orders;
    orders.stop |= office->mishaps.stop_after > 0 && office->clicks >= office->mishaps.stop_after;
    return orders;
}

static void tell(const RvNews *news, gpointer data)
{
    Office *office = data;
    office->told |= 1U << news->kind;
    office->is_told = news->kind == RV_NEWS_FROZEN || news->kind == RV_NEWS_STILL_FROZEN ||
                      news->kind == RV_NEWS_AWAY || news->kind == RV_NEWS_PAUSED;
}

static gboolean vouches(guint row G_GNUC_UNUSED, gpointer office)
{
    return ((const Office *)office)->vouches;
}

Office *office_new(Habits habits, Mishaps mishaps)
{
    Office *office = g_new(Office, 1);
    *office = (Office){ .screen = { &OFFICE_SCREEN },
                        .clock = { now_ms, office_sleep },
                        .journal = { &OFFICE_JOURNAL },
                        .billing = billing_start(habits),
                        .mishaps = mishaps,
                        .limits = RV_USUAL_LIMITS,
                        .draw = billing_draw,
                        .random = g_rand_new_with_seed(mishaps.seed),
                        .ledger = office_new_ledger(),
                        .outcomes = g_ptr_array_new(),
                        .statuses = g_string_new(NULL),
                        .reasons = g_string_new(NULL),
                        .evidence = g_string_new(NULL),
                        .results = g_string_new(NULL),
                        .tiers = g_string_new(NULL),
                        .heals = g_string_new(NULL),
                        .signatures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                            (GDestroyNotify)g_bytes_unref) };
    return office;
}

void office_free(Office *office)
{
    billing_clear(&office->billing);
    g_rand_free(office->random);
    g_queue_clear_full(&office->queue, g_free);
    g_ptr_array_unref(office->ledger);
    g_ptr_array_unref(office->outcomes);
    g_string_free(office->statuses, TRUE);
    g_string_free(office->reasons, TRUE);
    g_string_free(office->evidence, TRUE);
    g_string_free(office->results, TRUE);
    g_string_free(office->tiers, TRUE);
    g_string_free(office->heals, TRUE);
    g_hash_table_unref(office->signatures);
    g_free(office);
}

gboolean office_run(Office *office, const RvBatch *batch, GError **error)
{
    enum { SECOND_MS = 1000, HOUR_MS = 3600 * SECOND_MS };
    RvRunSetting setting = { office->way ? office->way : &office->screen,
                             &office->clock,
                             shared_reader(),
                             &office->journal,
                             office->limits,
                             .is_attended = office->is_attended,
                             .identity = office->identity,
                             .report = report,
                             .get_orders = get_orders,
                             .tell = tell,
                             .vouches = office->is_attended ? vouches : NULL,
                             .manner = office->manner,
                             .ask = office->ask,
                             .await_deed = office->await_deed,
                             .data = office };
    office->is_killed = office->is_told = FALSE;
    g_ptr_array_set_size(office->outcomes, 0);
    g_string_truncate(office->statuses, 0);
    g_string_truncate(office->results, 0);
    g_string_truncate(office->tiers, 0);
    gboolean ended_well = rv_run(batch, &setting, error);
    office->ended_ms = office->billing.now_ms;
    office_sleep(&office->clock, office->is_killed ? SECOND_MS : HOUR_MS);
    for (guint i = 0; i < office->outcomes->len; i++)
        if (office->outcomes->pdata[i])
            g_string_append_printf(office->statuses, "%s%s", i > 0 ? " " : "",
                                   (const char *)office->outcomes->pdata[i]);
    return ended_well;
}

void office_enter(Office *office, const RvWorkflow *workflow, const char *rows,
                  const char *statuses)
{
    g_autoptr(RvSheet) sheet = sheet_of(rows);
    g_autoptr(GError) error = NULL;
    g_autoptr(RvBatch) batch = rv_batch_new(workflow, sheet, &error);
    g_assert_no_error(error);
    while (!office_run(office, batch, NULL) || office->is_killed)
        g_assert_true(office->is_killed);
    g_assert_cmpstr(office->statuses->str, ==, statuses);
}

char *office_saved(const Office *office)
{
    GString *saved = g_string_new(NULL);
    for (guint i = 0; i < office->billing.invoices->len; i++)
        g_string_append_printf(saved, "%s%s", i > 0 ? "|" : "",
                               (const char *)office->billing.invoices->pdata[i]);
    return g_string_free(saved, FALSE);
}

void assert_saved(const Office *office, const char *invoices)
{
    g_autofree char *saved = office_saved(office);
    g_assert_cmpstr(saved, ==, invoices);
}
