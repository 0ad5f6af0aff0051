/* Simulated workers drain a queue, doing for each row all that a worker asks of the queue and the
 * ledger. bench/claims.py runs it; see docs/queue.md. Usage: queue ROWS WORKERS */
#include "fleet/fleet.h"

#include <stdio.h>
#include <stdlib.h>

enum { PARTS = 10, ROWS_A_PATIENT = 4, LEASE = 600 };

static const char WORKFLOW[] =
    "{\"format\": 1, \"name\": \"bench\", \"demonstrations\": 0, \"business_key\": [\"invoice\"],"
    " \"nodes\": [{\"id\": \"n\", \"name\": \"\"}], \"edges\": [{\"id\": \"s\", \"from\": \"n\","
    " \"to\": \"n\", \"action\": \"key\", \"chord\": \"F2\", \"possible_write\": true,"
    " \"effect\": {\"change\": \"none\", \"answer_buttons\": 0}}]}";

static struct {
    int rows, done;
    gint64 part_ends_ms[PARTS + 1];
} progress;

static void check(gboolean is_well, const GError *error)
{
    if (is_well)
        return;
    fprintf(stderr, "%s\n", error ? error->message : "A row was not granted, or not done.");
    exit(1);
}

static gpointer work(gpointer store)
{
    static const RvClaimant claimant = { "bench", .lease_seconds = LEASE };
    g_autoptr(GError) error = NULL;
    RvClaim claim = { 0 };
    g_autoptr(RvJournal) journal = rv_store_open_journal(store, "bench", 1, &error);
    check(journal != NULL, error);
    rv_journal_serve(journal, &claim);
    while (rv_store_claim(store, &claimant, &claim, &error) && claim.id) {
        const char *identity = rv_json_text(claim.contents, "identity");
        gboolean is_done =
            journal->ops->take(journal, identity, FALSE, &error) == RV_TAKE_GRANTED &&
            journal->ops->announce_write(journal, "s", NULL, &error) &&
            journal->ops->settle(journal, RV_ROW_DONE, "", NULL, NULL, &error) &&
            rv_store_end_claim(store, &claim, RV_CLAIM_REFUSED, &error);
        check(is_done, error);
        rv_claim_clear(&claim);
        int done = g_atomic_int_add(&progress.done, 1) + 1;
        if (done % (progress.rows / PARTS) == 0)
            progress.part_ends_ms[done / (progress.rows / PARTS)] = rv_system_ms();
    }
    check(error == NULL, error);
    return NULL;
}

static void fill(RvStore *store)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) document = json_loads(WORKFLOW, 0, NULL);
    g_autoptr(json_t) terms = json_pack("{ss sb}", "order_by", "patient", "unattended", TRUE);
    g_autoptr(json_t) rows = json_array();
    for (int i = 0; i < progress.rows; i++)
        json_array_append_new(rows, json_pack("{so so}", "invoice", json_sprintf("F-%d", i),
                                              "patient", json_sprintf("P-%d", i / ROWS_A_PATIENT)));
    g_autoptr(RvSheet) sheet = rv_sheet_from_json(rows, &error);
    g_autoptr(json_t) batch = sheet && rv_store_add_version(store, "bench", document, &error)
                                  ? rv_fleet_enqueue(store, "bench", sheet, terms, NULL, &error)
                                  : NULL;
    check(batch != NULL, error);
}

int main(int argc, char **argv)
{
    progress.rows = argc == 3 ? (int)g_ascii_strtoll(argv[1], NULL, 10) / PARTS * PARTS : 0;
    int workers = argc == 3 ? (int)g_ascii_strtoll(argv[2], NULL, 10) : 0;
    if (progress.rows <= 0 || workers <= 0) {
        fputs("Usage: queue ROWS WORKERS\n", stderr);
        return 2;
    }
    g_autoptr(GPtrArray) stores = g_ptr_array_new_with_free_func((GDestroyNotify)rv_store_close);
    for (int i = 0; i < workers; i++) {
        g_autoptr(GError) error = NULL;
        g_ptr_array_add(stores, rv_store_open_default(&error));
        check(error == NULL, error);
    }
    gint64 began_ms = rv_system_ms();
    fill(stores->pdata[0]);
    progress.part_ends_ms[0] = rv_system_ms();
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    for (int i = 0; i < workers; i++)
        g_ptr_array_add(threads, g_thread_new("worker", work, stores->pdata[i]));
    for (int i = 0; i < workers; i++)
        g_thread_join(threads->pdata[i]);
    check(progress.done == progress.rows, NULL);
    /* The milliseconds to queue them, then those of each tenth. */
    for (int part = 0; part <= PARTS; part++)
        printf("%" G_GINT64_FORMAT "\n",
               progress.part_ends_ms[part] - (part ? progress.part_ends_ms[part - 1] : began_ms));
    return 0;
}
