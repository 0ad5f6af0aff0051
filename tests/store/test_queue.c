/* The queue, as workers use it. A row's name starts with its lane's letter, or with "-" for none.
 */
#include "scratch.h"

#include <string.h>

static const RvClaimant ANYONE = { "worker", NULL, .lease_seconds = 600 };

static void clear_row(gpointer data)
{
    RvQueuedRow *row = data;
    g_free(row->lane);
    json_decref(row->contents);
}

static char *enqueue_as(RvStore *store, const char *names, RvBatchOrder order)
{
    g_auto(GStrv) split = g_strsplit(names, " ", -1);
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(RvQueuedRow));
    g_array_set_clear_func(rows, clear_row);
    for (char **name = split; *name; name++) {
        RvQueuedRow row = { rows->len + 1, *name, *name, **name == '-' ? NULL : g_strndup(*name, 1),
                            json_pack("{ss ss}", "identity", *name, "key", *name) };
        g_array_append_val(rows, row);
    }
    g_autoptr(json_t) terms = json_object();
    g_autoptr(GError) error = NULL;
    order.workflow = order.workflow ? order.workflow : "w";
    order.window.closes = order.window.closes ? order.window.closes : G_MAXINT64;
    order.digest = names;
    order.size = rows->len;
    order.terms = terms;
    gboolean is_filled = FALSE;
    char *id = rv_store_open_batch(store, &order, &is_filled, &error);
    if (id && !is_filled &&
        rv_store_add_rows(store, id, (RvQueuedRow *)rows->data, rows->len,
                          rv_store_read_clock(store, NULL), &error))
        rv_store_order_batch(store, id, RV_BATCH_START, NULL, &error);
    g_assert_no_error(error);
    return id;
}

static char *enqueue(RvStore *store, const char *names)
{
    return enqueue_as(store, names, (RvBatchOrder){ 0 });
}

typedef struct {
    RvStore *store;
    RvJournal *journal;
    RvClaim claim;
} Worker;

static Worker *hire(void)
{
    Worker *worker = g_new0(Worker, 1);
    worker->store = open_store();
    worker->journal = rv_store_open_journal(worker->store, "w", 1, NULL);
    rv_journal_serve(worker->journal, &worker->claim);
    return worker;
}

static void dismiss(Worker *worker)
{
    rv_claim_clear(&worker->claim);
    rv_journal_free(worker->journal);
    rv_store_close(worker->store);
    g_free(worker);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Worker, dismiss)

/* The row's name; or NULL. */
static const char *take(Worker *worker)
{
    g_autoptr(GError) error = NULL;
    rv_claim_clear(&worker->claim);
    rv_store_claim(worker->store, &ANYONE, &worker->claim, &error);
    const char *name = rv_json_text(worker->claim.contents, "identity");
    if (name)
        g_assert_cmpint(worker->journal->ops->take(worker->journal, name, FALSE, &error), ==,
                        RV_TAKE_GRANTED);
    g_assert_no_error(error);
    return name;
}

static gboolean announce(Worker *worker)
{
    return worker->journal->ops->announce_write(worker->journal, "save", NULL, NULL);
}

/* The row's new state; NULL if it was no longer this worker's. */
static const char *end(Worker *worker, RvRowStatus status, RvClaimEnd how)
{
    worker->journal->ops->settle(worker->journal, status, "Because.", NULL, NULL, NULL);
    return rv_store_end_claim(worker->store, &worker->claim, how, NULL);
}

static void enter(Worker *worker, const char *name)
{
    g_assert_cmpstr(take(worker), ==, name);
    g_assert_true(announce(worker));
    g_assert_cmpstr(end(worker, RV_ROW_DONE, RV_CLAIM_REFUSED), ==, "done");
}

static void tend(RvStore *store)
{
    g_autoptr(GError) error = NULL;
    rv_store_tend_queue(store, &error);
    g_assert_no_error(error);
}

static void lapse(Worker *worker)
{
    RvQuery expire = { "UPDATE queue SET due = 0 WHERE id = ? AND lease = ?",
                       { rv_sql_text(worker->claim.id), rv_sql_integer(worker->claim.lease) } };
    g_assert_true(rv_database_change(worker->store->database, &expire, NULL));
    tend(worker->store);
}

static void assert_batch(RvStore *store, const char *id, const char *state, const char *status,
                         int count)
{
    g_autoptr(json_t) batch = rv_store_read_batch(store, id, NULL);
    g_assert_cmpstr(rv_json_text(batch, "state"), ==, state);
    g_assert_cmpint(json_integer_value(json_object_get(json_object_get(batch, "rows"), status)), ==,
                    count);
}

static RvStore *open_built(void)
{
    RvStore *store = open_store();
    build(store, "w");
    return store;
}

static void test_priority_then_age_within_hours(void)
{
    g_autoptr(RvStore) store = open_built();
    build(store, "other");
    gint64 now = rv_store_read_clock(store, NULL);
    g_free(enqueue(store, "-1 -2"));
    g_free(enqueue_as(store, "-later", (RvBatchOrder){ .priority = 9, .window.opens = now + 600 }));
    g_free(enqueue_as(store, "-late", (RvBatchOrder){ .priority = 9, .window.closes = now }));
    g_free(enqueue_as(store, "-urgent", (RvBatchOrder){ .priority = 1 }));
    g_free(enqueue(store, "-3"));
    g_auto(RvClaim) none = { 0 };
    g_assert_true(rv_store_claim(store, &(RvClaimant){ "picky", RV_NAMES("other") }, &none, NULL));
    g_assert_null(none.id);
    g_autofree char *shunned = rv_store_find_workflow(store, "w", NULL);
    g_assert_true(rv_store_claim(store, &(RvClaimant){ "wary", .shunned = shunned }, &none, NULL));
    g_assert_null(none.id);
    g_autoptr(Worker) worker = hire();
    for (const char *const *name = RV_NAMES("-urgent", "-1", "-2", "-3"); *name; name++)
        enter(worker, *name);
    g_assert_null(take(worker));
    assert_sound(store);
}

static void test_a_key_is_queued_once(void)
{
    g_autoptr(RvStore) store = open_built();
    g_autoptr(Worker) worker = hire();
    g_autofree char *first = enqueue_as(store, "-1 -2", (RvBatchOrder){ .request_key = "k" });
    g_autofree char *same = enqueue_as(store, "-1 -2", (RvBatchOrder){ .request_key = "k" });
    g_assert_cmpstr(same, ==, first);
    g_autoptr(GError) error = NULL;
    g_assert_null(rv_store_open_batch(store, &(RvBatchOrder){ "w", "k", "other rows" },
                                      &(gboolean){ FALSE }, &error));
    g_assert_error(error, RV_ERROR, RV_ERROR_CONFLICT);
    enter(worker, "-1");
    g_autofree char *second = enqueue(store, "-1 -2 -3");
    assert_batch(store, second, "running", "waiting", 1);
    g_autofree char *empty = enqueue(store, "-1");
    assert_batch(store, empty, "ended", "waiting", 0);
}

static void test_a_stale_worker_cannot_write(void)
{
    g_autoptr(RvStore) store = open_built();
    g_autoptr(Worker) stale = hire();
    g_autoptr(Worker) other = hire();
    g_autofree char *id = enqueue(store, "-1 -2");
    take(stale);
    lapse(stale);
    g_assert_false(announce(stale));
    g_assert_cmpstr(take(other), ==, "-1");
    g_assert_false(announce(stale));
    g_assert_null(end(stale, RV_ROW_FAILED, RV_CLAIM_REFUSED));

    g_assert_true(announce(other));
    g_autoptr(GArray) under_way = rv_store_list_exceptions(store, "w", NULL);
    g_assert_cmpuint(under_way->len, ==, 0);
    lapse(other);
    g_assert_false(announce(other));
    enter(stale, "-2");
    assert_batch(store, id, "ended", "uncertain", 1);
    g_autoptr(GArray) lost = rv_store_list_exceptions(store, "w", NULL);
    g_assert_nonnull(strstr(g_array_index(lost, RvException, 0).reason, "worker was lost"));
}

static void test_only_the_system_gets_more_tries(void)
{
    g_autoptr(RvStore) store = open_built();
    g_autoptr(Worker) worker = hire();
    g_autofree char *id = enqueue(store, "-refused -1 -2 -3 -4");
    g_assert_true(
        rv_store_write_setting(store, RV_WEBHOOK_SETTING, json_pack("{ss}", "url", "u"), NULL));
    take(worker);
    g_assert_cmpstr(end(worker, RV_ROW_FAILED, RV_CLAIM_REFUSED), ==, "failed");
    for (int tries = 1; take(worker); tries++)
        g_assert_cmpstr(end(worker, RV_ROW_FAILED, RV_CLAIM_LET_DOWN), ==,
                        tries % RV_MOST_ATTEMPTS ? "ready" : "failed");
    assert_batch(store, id, "paused", "failed", 4);
    g_autoptr(json_t) notice = rv_store_take_notice(store, NULL);
    g_assert_nonnull(strstr(rv_json_text(notice, "body"), "batch.paused"));
    g_assert_true(json_is_null(rv_store_take_notice(store, NULL)));

    g_assert_true(rv_store_order_batch(store, id, RV_BATCH_RETRY, NULL, NULL));
    g_assert_true(rv_store_order_batch(store, id, RV_BATCH_RESUME, NULL, NULL));
    enter(worker, "-refused");
    take(worker);
    g_assert_true(rv_store_order_batch(store, id, RV_BATCH_CANCEL, NULL, NULL));
    g_assert_cmpstr(end(worker, RV_ROW_FAILED, RV_CLAIM_LET_DOWN), ==, "failed");
    assert_batch(store, id, "ended", "skipped", 3);
}

static void settle_first(RvStore *store, RvRowStatus status)
{
    g_autoptr(GArray) all = rv_store_list_exceptions(store, "w", NULL);
    g_assert_true(
        rv_store_settle_exception(store, &g_array_index(all, RvException, 0), status, NULL));
    tend(store);
}

static void test_a_lane_waits_for_its_exception(void)
{
    g_autoptr(RvStore) store = open_built();
    g_autoptr(Worker) worker = hire();
    g_autofree char *id = enqueue(store, "a1 a2 b1");
    take(worker);
    end(worker, RV_ROW_FAILED, RV_CLAIM_REFUSED);
    g_autofree char *later = enqueue(store, "a3");
    enter(worker, "b1");
    g_assert_null(take(worker));
    assert_batch(store, id, "ended", "held", 1);
    assert_batch(store, later, "ended", "held", 1);

    g_free(enqueue(store, "a1"));
    enter(worker, "a1");
    g_assert_cmpstr(take(worker), ==, "a2");
    announce(worker);
    lapse(worker);
    settle_first(store, RV_ROW_FAILED);
    g_assert_null(take(worker));
    settle_first(store, RV_ROW_SKIPPED);
    assert_batch(store, later, "running", "waiting", 1);
    enter(worker, "a3");
}

static void test_a_half_queued_batch_never_runs(void)
{
    g_autoptr(RvStore) store = open_built();
    g_autoptr(Worker) worker = hire();
    g_autofree char *id = enqueue_as(store, "a1", (RvBatchOrder){ .request_key = "k" });
    g_assert_true(run_sql("UPDATE batches SET state = 'filling', last_filled = 0"));
    build(store, "other");
    g_free(enqueue_as(store, "a2", (RvBatchOrder){ .workflow = "other" }));
    g_assert_null(take(worker));
    tend(store);
    enter(worker, "a2");
    g_free(enqueue_as(store, "a1", (RvBatchOrder){ .request_key = "k" }));
    enter(worker, "a1");
    g_assert_true(run_sql("UPDATE batches SET created = 0"));
    tend(store);
    g_assert_cmpint(read_number("SELECT count(*) FROM queue"), ==, 0);
}

static void test_a_half_queued_batch_hides_no_row(void)
{
    g_autoptr(RvStore) store = open_built();
    g_autofree char *cut = enqueue(store, "a1 a2");
    g_assert_true(run_sql("UPDATE batches SET state = 'filling', last_filled = 0"));
    g_autofree char *again = enqueue(store, "a1 a2 a3");
    assert_batch(store, cut, "ended", "skipped", 2);
    assert_batch(store, again, "running", "waiting", 3);
}

static void test_a_pause_outlasts_a_held_lane(void)
{
    g_autoptr(RvStore) store = open_built();
    g_autoptr(Worker) worker = hire();
    g_autofree char *id = enqueue(store, "a1 a2");
    g_autofree char *later = enqueue(store, "a3");
    take(worker);
    g_assert_true(rv_store_order_batch(store, id, RV_BATCH_PAUSE, NULL, NULL));
    end(worker, RV_ROW_FAILED, RV_CLAIM_REFUSED);
    g_assert_true(rv_store_order_batch(store, later, RV_BATCH_PAUSE, NULL, NULL));
    settle_first(store, RV_ROW_SKIPPED);
    g_assert_null(take(worker));
    g_assert_true(rv_store_order_batch(store, id, RV_BATCH_RESUME, NULL, NULL));
    enter(worker, "a2");
    assert_batch(store, later, "paused", "waiting", 1);
}

static gboolean lists(json_t *entries, const char *identity)
{
    g_autoptr(json_t) all = entries;
    g_assert_nonnull(all);
    return json_object_get(all, identity) != NULL;
}

static void test_workers_runs_and_reviews_hear_of_each_other(void)
{
    g_autoptr(RvStore) store = open_built();
    g_autoptr(Worker) worker = hire();
    g_autoptr(RvJournal) run = rv_store_open_journal(store, "w", 1, NULL);
    g_free(enqueue(store, "-1 -2 -3"));
    g_assert_false(lists(run->ops->list_entered(run, NULL), "-1"));
    enter(worker, "-1");
    g_assert_true(lists(run->ops->list_news(run, NULL), "-1"));
    take(worker);
    end(worker, RV_ROW_FAILED, RV_CLAIM_REFUSED);
    g_assert_true(run_sql("UPDATE ledger SET changed = 0"));
    settle_first(store, RV_ROW_DONE);
    take(worker);
    g_assert_true(lists(worker->journal->ops->list_entered(worker->journal, NULL), "-2"));
}

static void test_a_runs_uncertain_row_holds_its_lane(void)
{
    g_autoptr(RvStore) store = open_built();
    g_autoptr(Worker) worker = hire();
    g_autoptr(RvJournal) run = rv_store_open_journal(store, "w", 1, NULL);
    run->ops->take(run, "a1", FALSE, NULL);
    g_assert_true(run->ops->announce_write(run, "save", NULL, NULL));
    g_autofree char *id = enqueue(store, "a1 a2");
    g_assert_true(rv_store_claim(store, &ANYONE, &worker->claim, NULL));
    g_assert_cmpint(worker->journal->ops->take(worker->journal, "a1", FALSE, NULL), ==,
                    RV_TAKE_UNCERTAIN);
    rv_store_end_claim(store, &worker->claim, RV_CLAIM_LEFT_OUT, NULL);
    assert_batch(store, id, "ended", "held", 1);
    settle_first(store, RV_ROW_DONE);
    enter(worker, "a2");
}

static char *name_rows(int count, const char *lanes)
{
    GString *names = g_string_new(NULL);
    for (int i = 0; i < count; i++)
        g_string_append_printf(names, "%s%c%d", i ? " " : "", lanes[i % strlen(lanes)], i);
    return g_string_free(names, FALSE);
}

/* Workers stall at any point and go on later. A save is a click that its announcement allowed. */
static void test_whatever_happens_no_row_is_saved_twice_or_early(void)
{
    enum { ROWS = 40, WORKERS = 3 };
    g_autoptr(RvStore) store = open_built();
    g_autofree char *names = name_rows(ROWS, "ab-");
    g_autofree char *id = enqueue(store, names);
    g_autoptr(GRand) random = g_rand_new_with_seed(13);
    Worker *workers[WORKERS] = { hire(), hire(), hire() };
    enum { IDLE, TAKEN, SAVED } stages[WORKERS] = { IDLE };
    int saves[ROWS] = { 0 };
    int latest[2] = { -1, -1 };
    while (read_number("SELECT count(*) FROM queue WHERE state != 'done'") > 0) {
        int turn = g_rand_int_range(random, 0, WORKERS);
        Worker *worker = workers[turn];
        int row = worker->claim.number - 1;
        if (stages[turn] != IDLE && g_rand_int_range(random, 0, 4) == 0) {
            lapse(worker);
        } else if (stages[turn] == IDLE) {
            stages[turn] = take(worker) ? TAKEN : IDLE;
        } else if (stages[turn] == TAKEN && announce(worker)) {
            stages[turn] = SAVED;
            g_assert_cmpint(++saves[row], ==, 1);
            if (row % 3 < 2) {
                g_assert_cmpint(row, >, latest[row % 3]);
                latest[row % 3] = row;
            }
        } else {
            end(worker, stages[turn] == SAVED ? RV_ROW_DONE : RV_ROW_FAILED, RV_CLAIM_LET_DOWN);
            stages[turn] = IDLE;
        }
        if (read_number("SELECT count(*) FROM queue WHERE state = 'uncertain'") > 0)
            settle_first(store, RV_ROW_DONE);
        if (read_number("SELECT count(*) FROM queue WHERE state = 'failed'") > 0)
            rv_store_order_batch(store, id, RV_BATCH_RETRY, NULL, NULL);
        if (read_number("SELECT count(*) FROM batches WHERE state = 'paused'") > 0)
            rv_store_order_batch(store, id, RV_BATCH_RESUME, NULL, NULL);
    }
    for (int row = 0; row < ROWS; row++)
        g_assert_cmpint(saves[row], ==, 1);
    for (int i = 0; i < WORKERS; i++)
        dismiss(workers[i]);
    assert_batch(store, id, "ended", "done", ROWS);
}

static gpointer work_while_there_is_any(gpointer entered)
{
    g_autoptr(Worker) worker = hire();
    while (take(worker)) {
        g_assert_true(announce(worker));
        g_assert_cmpstr(end(worker, RV_ROW_DONE, RV_CLAIM_REFUSED), ==, "done");
        g_atomic_int_inc((int *)entered);
    }
    return NULL;
}

static void test_workers_at_once_share_the_rows(void)
{
    enum { ROWS = 60, WORKERS = 4 };
    g_autoptr(RvStore) store = open_built();
    g_autofree char *names = name_rows(ROWS, "abc---");
    g_autofree char *id = enqueue(store, names);
    int entered = 0;
    GThread *threads[WORKERS];
    for (int i = 0; i < WORKERS; i++)
        threads[i] = g_thread_new("worker", work_while_there_is_any, &entered);
    for (int i = 0; i < WORKERS; i++)
        g_thread_join(threads[i]);
    g_assert_cmpint(entered, ==, ROWS);
    assert_batch(store, id, "ended", "done", ROWS);
    assert_sound(store);
}

static void test_either_spelling_of_an_accent_finds_the_rows(void)
{
    static const char decomposed[] = "se\u0301jours";
    g_autoptr(RvStore) store = open_store();
    build(store, decomposed);
    g_free(enqueue_as(store, "-1", (RvBatchOrder){ .workflow = decomposed }));
    g_autoptr(json_t) open = rv_store_list_open_rows(store, decomposed, NULL);
    g_assert_cmpuint(json_array_size(open), ==, 1);
    g_assert_true(rv_store_add_offer(store, decomposed, 1, "a", json_true(), NULL));
    g_assert_cmpint(read_number("SELECT count(*) FROM offers"), ==, 1);
    g_assert_true(rv_store_drop_offers(store, decomposed, NULL));
    g_assert_cmpint(read_number("SELECT count(*) FROM offers"), ==, 0);
}

static void test_one_of_many_has_the_turn(void)
{
    g_autoptr(RvStore) store = open_store();
    g_assert_true(rv_store_take_duty(store, "duty", 600, NULL));
    g_autoptr(GError) error = NULL;
    g_assert_false(rv_store_take_duty(store, "duty", 600, &error));
    g_assert_no_error(error);
    g_assert_true(rv_store_note_duty(store, "duty", 1, NULL, NULL));
    g_assert_true(rv_store_take_duty(store, "duty", 600, NULL));
}

int main(int argc, char **argv)
{
    init_tests(&argc, &argv);
    g_test_add_func("/priority-then-age-within-hours", test_priority_then_age_within_hours);
    g_test_add_func("/a-key-is-queued-once", test_a_key_is_queued_once);
    g_test_add_func("/a-stale-worker-cannot-write", test_a_stale_worker_cannot_write);
    g_test_add_func("/only-the-system-gets-more-tries", test_only_the_system_gets_more_tries);
    g_test_add_func("/a-lane-waits-for-its-exception", test_a_lane_waits_for_its_exception);
    g_test_add_func("/a-half-queued-batch-never-runs", test_a_half_queued_batch_never_runs);
    g_test_add_func("/a-half-queued-batch-hides-no-row", test_a_half_queued_batch_hides_no_row);
    g_test_add_func("/a-pause-outlasts-a-held-lane", test_a_pause_outlasts_a_held_lane);
    g_test_add_func("/workers-runs-and-reviews-hear-of-each-other",
                    test_workers_runs_and_reviews_hear_of_each_other);
    g_test_add_func("/a-runs-uncertain-row-holds-its-lane",
                    test_a_runs_uncertain_row_holds_its_lane);
    g_test_add_func("/whatever-happens-no-row-is-saved-twice-or-early",
                    test_whatever_happens_no_row_is_saved_twice_or_early);
    g_test_add_func("/workers-at-once-share-the-rows", test_workers_at_once_share_the_rows);
    g_test_add_func("/either-spelling-of-an-accent",
                    test_either_spelling_of_an_accent_finds_the_rows);
    g_test_add_func("/one-of-many-has-the-turn", test_one_of_many_has_the_turn);
    return run_tests();
}
