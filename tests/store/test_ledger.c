#include "scratch.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SEED = 5, STEPS = 600, ROWS = 12, RUNS = 2, NO_ROW = -1 };

/* The model says what `take` must answer: by this attempt, or else by those before it. */
typedef struct {
    RvTake now, before;
    int holder;
} ModelRow;

typedef struct {
    RvJournal *journal;
    int number, row;
} Run;

static void take_a_row(Run *run, ModelRow *rows, GRand *dice)
{
    int index = g_rand_int_range(dice, 0, ROWS);
    gboolean again = g_rand_int_range(dice, 0, 3) == 0;
    ModelRow *row = &rows[index];
    RvTake past = row->now == RV_TAKE_GRANTED ? row->before : row->now;
    g_autofree char *identity = g_strdup_printf("row %d", index);
    RvTake answer = run->journal->ops->take(run->journal, identity, again, NULL);
    g_assert_cmpint(answer, ==, again ? RV_TAKE_GRANTED : past);
    if (answer == RV_TAKE_GRANTED) {
        *row = (ModelRow){ RV_TAKE_GRANTED, past, run->number };
        run->row = index;
    }
}

static ModelRow *held_row(const Run *run, ModelRow *rows)
{
    return run->row != NO_ROW && rows[run->row].holder == run->number ? &rows[run->row] : NULL;
}

static void announce_a_write(Run *run, ModelRow *rows)
{
    ModelRow *row = held_row(run, rows);
    g_assert_cmpint(run->journal->ops->announce_write(run->journal, "save", NULL, NULL), ==,
                    row != NULL);
    if (row)
        row->now = RV_TAKE_UNCERTAIN;
}

static void settle_the_row(Run *run, ModelRow *rows, RvRowStatus status)
{
    ModelRow *row = held_row(run, rows);
    g_assert_cmpint(run->journal->ops->settle(run->journal, status, NULL, NULL, NULL, NULL), ==,
                    row != NULL);
    if (!row)
        return;
    const RvTake after[] = { [RV_ROW_DONE] = RV_TAKE_DONE,
                             [RV_ROW_FAILED] = RV_TAKE_GRANTED,
                             [RV_ROW_UNCERTAIN] = RV_TAKE_UNCERTAIN,
                             [RV_ROW_SKIPPED] = row->now };
    row->now = after[status];
    run->row = NO_ROW;
}

static void restart(Run *run, RvStore *store)
{
    if (run->journal)
        rv_journal_free(run->journal);
    run->journal = rv_store_open_journal(store, "w", 1, NULL);
    run->row = NO_ROW;
}

static void follows_the_model(void)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);
    g_autoptr(RvStore) store = open_store();
    build(store, "w");
    ModelRow rows[ROWS] = { 0 };
    Run runs[RUNS] = { { .number = 1 }, { .number = 2 } };
    for (int i = 0; i < RUNS; i++)
        restart(&runs[i], store);
    for (int step = 0; step < STEPS; step++) {
        Run *run = &runs[g_rand_int_range(dice, 0, RUNS)];
        int percent = g_rand_int_range(dice, 0, 100);
        if (percent < 55)
            take_a_row(run, rows, dice);
        else if (percent < 70)
            announce_a_write(run, rows);
        else if (percent < 95)
            settle_the_row(run, rows, g_rand_int_range(dice, 0, RV_ROW_SKIPPED + 1));
        else
            restart(run, store);
    }
    for (int i = 0; i < RUNS; i++)
        rv_journal_free(runs[i].journal);
    assert_sound(store);
}

static RvTake take_once(RvStore *store, const char *workflow, int version, const char *identity)
{
    g_autoptr(RvJournal) journal = rv_store_open_journal(store, workflow, version, NULL);
    return journal->ops->take(journal, identity, FALSE, NULL);
}

static void a_row_belongs_to_its_workflow_in_any_version(void)
{
    g_autoptr(RvStore) store = open_store();
    fill(store);
    build(store, "w");
    build(store, "other");
    g_assert_cmpint(take_once(store, "w", 2, SECRET), ==, RV_TAKE_DONE);
    g_assert_cmpint(read_number("SELECT version FROM ledger JOIN runs ON runs.id = run_id"), ==, 1);
    g_assert_cmpint(take_once(store, "other", 1, SECRET), ==, RV_TAKE_GRANTED);

    g_autoptr(GError) error = NULL;
    g_assert_null(rv_store_open_journal(store, "w", 3, &error));
    g_assert_error(error, RV_ERROR, RV_ERROR_NOT_FOUND);
}

static void a_stale_lease_changes_nothing(void)
{
    g_autoptr(RvStore) store = open_store();
    build(store, "w");
    g_autoptr(RvJournal) stale = rv_store_open_journal(store, "w", 1, NULL);
    g_assert_cmpint(stale->ops->take(stale, "row", FALSE, NULL), ==, RV_TAKE_GRANTED);
    g_assert_cmpint(take_once(store, "w", 1, "row"), ==, RV_TAKE_GRANTED);
    g_autoptr(GError) error = NULL;
    g_assert_false(stale->ops->announce_write(stale, "save", NULL, &error));
    assert_trouble(error, "another run");
    g_assert_cmpint(read_number("SELECT lease FROM ledger WHERE state = 'taken'"), ==, 2);
}

static void a_kill_inside_a_commit_keeps_the_announced_write(void)
{
    pid_t child = fork();
    if (child == 0) {
        RvStore *store = open_store();
        build(store, "w");
        RvJournal *journal = rv_store_open_journal(store, "w", 1, NULL);
        journal->ops->take(journal, "before any write", FALSE, NULL);
        journal->ops->take(journal, "after a write", FALSE, NULL);
        journal->ops->announce_write(journal, "save", NULL, NULL);
        /* With so small a cache, the unfinished change reaches the database file. */
        if (!is_on_postgres())
            rv_database_run_script(store->database, "PRAGMA cache_size = 1", NULL);
        g_assert_nonnull(rv_transaction_begin(store->database, NULL));
        g_assert_true(
            rv_database_run_script(store->database, "UPDATE ledger SET state = 'failed'", NULL));
        rv_store_insert_evidence(store, noise(1, 200, 200), NULL);
        (void)raise(SIGKILL);
    }
    int status = 0;
    g_assert_cmpint(waitpid(child, &status, 0), ==, child);
    g_assert_cmpint(WTERMSIG(status), ==, SIGKILL);

    g_autoptr(RvStore) store = open_store();
    g_assert_cmpint(take_once(store, "w", 1, "before any write"), ==, RV_TAKE_GRANTED);
    g_assert_cmpint(take_once(store, "w", 1, "after a write"), ==, RV_TAKE_UNCERTAIN);
    assert_sound(store);
}

static void keeps_results_until_the_row_is_taken_again(void)
{
    g_autoptr(RvStore) store = open_store();
    build(store, "w");
    g_autoptr(RvJournal) journal = rv_store_open_journal(store, "w", 1, NULL);
    g_autoptr(json_t) results = json_pack("{ss}", "number", SECRET);
    journal->ops->take(journal, "row", FALSE, NULL);
    g_assert_true(journal->ops->keep_results(journal, results, NULL));
    g_assert_true(journal->ops->settle(journal, RV_ROW_DONE, NULL, NULL, NULL, NULL));
    g_autoptr(json_t) kept = journal->ops->recall_results(journal, "row", NULL);
    g_assert_true(json_equal(kept, results));
    g_assert_null(journal->ops->recall_results(journal, "another row", NULL));
    assert_sound(store);
    assert_secret_is_sealed();
    journal->ops->take(journal, "row", TRUE, NULL);
    g_assert_null(journal->ops->recall_results(journal, "row", NULL));
}

static void announce(RvJournal *journal, const char *identity, guint32 seed)
{
    g_auto(RvProgress) progress = { json_pack("{ss si}", "name", SECRET, "seed", seed),
                                    noise(seed, 20, 20) };
    if (identity)
        g_assert_cmpint(journal->ops->take(journal, identity, FALSE, NULL), ==, RV_TAKE_GRANTED);
    g_assert_true(journal->ops->announce_write(journal, "save", &progress, NULL));
}

static void keeps_progress_until_another_row_starts(void)
{
    g_autoptr(RvStore) store = open_store();
    build(store, "w");
    build(store, "other");
    g_autoptr(RvJournal) killed = rv_store_open_journal(store, "w", 1, NULL);
    announce(killed, "row", 1);
    announce(killed, NULL, 2);
    g_assert_cmpint(read_number("SELECT count(*) FROM pictures"), ==, 1);
    assert_sound(store);
    assert_secret_is_sealed();

    g_autoptr(RvJournal) next = rv_store_open_journal(store, "w", 1, NULL);
    g_auto(RvProgress) progress = { 0 };
    g_autofree char *identity = next->ops->find_cut(next, &progress, NULL);
    g_autoptr(RvFrame) latest = noise(2, 20, 20);
    g_assert_cmpstr(identity, ==, "row");
    g_assert_cmpint(json_integer_value(json_object_get(progress.notes, "seed")), ==, 2);
    g_assert_true(rv_box_is_empty(rv_frame_difference(progress.frame, latest)));
    g_assert_true(next->ops->take_up(next, "row", NULL));
    g_assert_false(killed->ops->announce_write(killed, "save", NULL, NULL));
    g_assert_cmpint(take_once(store, "w", 1, "row"), ==, RV_TAKE_UNCERTAIN);

    g_assert_cmpint(take_once(store, "other", 1, "row"), ==, RV_TAKE_GRANTED);
    g_assert_null(next->ops->find_cut(next, &(RvProgress){ 0 }, NULL));
    g_autoptr(json_t) entered = next->ops->list_entered(next, NULL);
    g_assert_true(json_is_false(json_object_get(entered, "row")));
}

static void end_row(RvJournal *journal, const char *identity, RvRowStatus status,
                    const char *reason)
{
    g_assert_cmpint(journal->ops->take(journal, identity, FALSE, NULL), ==, RV_TAKE_GRANTED);
    g_assert_true(journal->ops->settle(journal, status, reason, NULL, NULL, NULL));
}

static void exceptions_wait_for_a_person(void)
{
    g_autoptr(RvStore) store = open_store();
    build(store, "w");
    g_autoptr(RvJournal) journal = rv_store_open_journal(store, "w", 1, NULL);
    end_row(journal, "done", RV_ROW_DONE, "Entered.");
    end_row(journal, "failed", RV_ROW_FAILED, "Absent.");
    end_row(journal, "failed", RV_ROW_SKIPPED, "Stopped.");
    end_row(journal, "uncertain", RV_ROW_UNCERTAIN, "No answer.");
    announce(journal, "cut", 1);
    g_autoptr(GArray) all = rv_store_list_exceptions(store, "w", NULL);
    g_assert_cmpuint(all->len, ==, 3);
    const RvException *rows = (const RvException *)all->data;
    g_assert_cmpint(rows[0].status, ==, RV_ROW_FAILED);
    g_assert_cmpstr(rows[0].reason, ==, "Absent.");
    g_assert_cmpint(rows[2].status, ==, RV_ROW_UNCERTAIN);
    g_assert_nonnull(rows[2].picture_id);

    g_assert_true(rv_store_settle_exception(store, &rows[1], RV_ROW_DONE, NULL));
    g_assert_true(rv_store_settle_exception(store, &rows[2], RV_ROW_FAILED, NULL));
    g_assert_cmpint(take_once(store, "w", 1, "uncertain"), ==, RV_TAKE_DONE);
    g_assert_cmpint(take_once(store, "w", 1, "cut"), ==, RV_TAKE_GRANTED);
    g_assert_cmpint(take_once(store, "w", 1, "failed"), ==, RV_TAKE_GRANTED);
    g_assert_false(rv_store_settle_exception(store, &rows[0], RV_ROW_DONE, NULL));
    assert_sound(store);
}

static void only_live_runs_are_listed(void)
{
    g_autoptr(RvStore) store = open_store();
    pid_t runs[RUNS];
    for (int i = 0; i < RUNS; i++) {
        runs[i] = fork();
        if (runs[i] == 0) {
            rv_store_enlist_run(open_store(), NULL);
            (void)raise(SIGSTOP);
        }
        waitpid(runs[i], NULL, WUNTRACED);
    }
    for (int left = RUNS; left > 0; left--) {
        g_autoptr(GArray) listed = rv_store_list_runs(store);
        g_assert_cmpuint(listed->len, ==, left);
        g_assert_nonnull(
            memmem(listed->data, listed->len * sizeof(GPid), &runs[left - 1], sizeof(GPid)));
        kill(runs[left - 1], SIGKILL);
        waitpid(runs[left - 1], NULL, 0);
    }
}

int main(int argc, char **argv)
{
    init_tests(&argc, &argv);
    g_test_add_func("/ledger/follows-the-model", follows_the_model);
    g_test_add_func("/ledger/scope", a_row_belongs_to_its_workflow_in_any_version);
    g_test_add_func("/ledger/stale-lease", a_stale_lease_changes_nothing);
    g_test_add_func("/ledger/kill", a_kill_inside_a_commit_keeps_the_announced_write);
    g_test_add_func("/ledger/results", keeps_results_until_the_row_is_taken_again);
    g_test_add_func("/ledger/progress", keeps_progress_until_another_row_starts);
    g_test_add_func("/ledger/exceptions", exceptions_wait_for_a_person);
    g_test_add_func("/ledger/live-runs", only_live_runs_are_listed);
    return run_tests();
}
