/* What only a shared database has: connections that are lost, and several machines. */
#include "scratch.h"
#include "store/postgres_text.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

static void cut_connections(void)
{
    g_assert_true(run_sql("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
                          " WHERE datname = current_database() AND pid != pg_backend_pid()"));
}

static char *folder_of(const char *machine)
{
    g_autofree char *first = scratch_folder();
    return g_strconcat(first, ".", machine, NULL);
}

static RvStore *try_machine(const char *machine, GError **error)
{
    g_autofree char *folder = folder_of(machine);
    g_autofree char *url = scratch_url();
    return rv_store_open_on(folder, url, error);
}

static void give_key(RvStore *from, const char *machine)
{
    g_autofree char *own = rv_store_key_path(from);
    g_autofree char *folder = folder_of(machine);
    g_autofree char *copy = g_build_filename(folder, RV_KEY_FILE, NULL);
    g_autofree char *key = NULL;
    gsize size = 0;
    g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
    g_assert_true(g_file_get_contents(own, &key, &size, NULL) &&
                  g_file_set_contents(copy, key, (gssize)size, NULL));
}

static void queries_are_translated(void)
{
    RvQuery query = { "SELECT ?, '?''/*+?', ?4, ?, ?1, ?2" RV_UNLESS_LOCKED,
                      { rv_sql_integer(1), rv_sql_text(NULL), [3] = rv_sql_text(""),
                        rv_sql_text("") } };
    int count = 0;
    g_autofree char *sql = rv_postgres_translate(&query, &count);
    g_assert_cmpstr(sql, ==, "SELECT $1, '?''/*+?', $4, $5, $1, NULL FOR UPDATE SKIP LOCKED");
    g_assert_cmpint(count, ==, 5);
}

static void values_come_back(void)
{
    g_autoptr(RvStore) store = open_store();
    g_autoptr(GBytes) bytes = g_bytes_new_static("\0\\x'\xFF", 5);
    RvQuery query = { "SELECT ?, ?, ?, ? IS NULL, ?1 > 0, sum(?1), unixepoch()",
                      { rv_sql_integer(G_MININT64), rv_sql_text("é'$1"), rv_sql_blob(bytes) } };
    gint64 before = time(NULL);
    g_autoptr(RvResult) found = rv_database_query(store->database, &query, NULL);
    g_assert_cmpint(rv_result_integer(found, 0, 0), ==, G_MININT64);
    g_assert_cmpstr(rv_result_get_text(found, 0, 1), ==, "é'$1");
    g_assert_true(g_bytes_equal(rv_result_get_value(found, 0, 2).blob, bytes));
    g_assert_cmpint(rv_result_integer(found, 0, 3), ==, 1);
    g_assert_cmpint(rv_result_integer(found, 0, 4), ==, 0);
    g_assert_cmpint(rv_result_integer(found, 0, 5), ==, G_MININT64);
    g_assert_cmpint(rv_result_integer(found, 0, 6), >=, before);
    g_assert_cmpint(rv_result_integer(found, 0, 6), <=, g_get_real_time() / G_USEC_PER_SEC);
}

static void no_error_shows_the_password(void)
{
    const char *const passwords[] = { "Zq7", "a@Zq7", "Zq7/b", "1/Zq7", "Zq7%zz", "a/?Zq7" };
    const char *place = strchr(g_getenv("RPAV_TEST_CLUSTER"), '@');
    for (gsize i = 0; i < G_N_ELEMENTS(passwords); i++) {
        g_autofree char *url = g_strconcat("postgresql://nobody:", passwords[i], place, NULL);
        g_autoptr(GError) error = NULL;
        g_autofree char *name = rv_postgres_name(url, &error);
        g_assert_cmpint(name != NULL, ==, i == 0);
        if (name)
            g_assert_null(rv_database_connect(url, &error));
        g_assert_error(error, RV_ERROR, (name ? RV_ERROR_UNREACHABLE : RV_ERROR_BAD_INPUT));
        g_assert_null(strstr(error->message, "Zq7"));
    }
}

static void a_cut_transaction_does_nothing(void)
{
    g_autoptr(RvStore) store = open_store();
    RvTransaction *transaction = rv_transaction_begin_on_rows(store->database, NULL);
    g_assert_true(rv_store_write_setting(store, "mine", json_true(), NULL));
    cut_connections();
    for (int i = 0; i < 3; i++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(i < 2 ? rv_store_write_setting(store, "mine", json_true(), &error)
                             : rv_transaction_commit(transaction, &error));
        g_assert_error(error, RV_ERROR, RV_ERROR_UNREACHABLE);
    }
    rv_transaction_end(transaction);
    g_assert_true(json_is_null(rv_store_read_setting(store, "mine", NULL)));
    cut_connections();
    fill(store);
    assert_sound(store);
}

static void a_silent_writer_loses_its_turn(void)
{
    g_autoptr(RvStore) silent = open_store();
    g_autoptr(RvStore) other = open_store();
    g_assert_true(
        read_number("SELECT current_setting('idle_in_transaction_session_timeout')::interval"
                    " BETWEEN '1s' AND current_setting('lock_timeout')::interval / 2"));
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(silent->database, NULL);
    g_assert_true(rv_store_insert_audit(silent, "silent", NULL, NULL));
    g_assert_true(rv_database_run_script(
        silent->database, "SET LOCAL idle_in_transaction_session_timeout = 100", NULL));
    g_assert_true(rv_store_audit(other, "other", NULL, NULL));
    g_autoptr(GError) error = NULL;
    g_assert_false(rv_transaction_commit(transaction, &error));
    g_assert_error(error, RV_ERROR, RV_ERROR_UNREACHABLE);
    g_autofree char *events = audited(silent);
    g_assert_cmpstr(events, ==, "other");
}

static void a_failed_part_fails_the_commit(void)
{
    g_autoptr(RvStore) store = open_store();
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(store->database, NULL);
    g_assert_true(rv_store_write_setting(store, "mine", json_true(), NULL));
    g_assert_false(rv_database_change(store->database, &(RvQuery){ "SELECT 1 / 0" }, NULL));
    g_assert_false(rv_transaction_commit(transaction, NULL));
    g_assert_true(json_is_null(rv_store_read_setting(store, "mine", NULL)));
}

static void commits_are_synchronous(void)
{
    g_assert_true(run_sql("DO $$BEGIN EXECUTE format('ALTER DATABASE %I"
                          " SET synchronous_commit = off', current_database()); END$$"));
    g_assert_cmpint(read_number("SELECT current_setting('synchronous_commit') = 'on'"), ==, 1);
}

/* A wait that is not woken outlasts the suite's limit. */
static void news_wakes(void)
{
    enum { FOR_EVER_MS = 600 * 1000, BRIEFLY_MS = 30 };
    g_autoptr(RvStore) listener = open_store();
    g_autoptr(RvStore) other = open_store();
    for (int connection = 0; connection < 2; connection++) {
        rv_database_await_news(listener->database, FOR_EVER_MS);
        gint64 start = g_get_monotonic_time();
        rv_database_await_news(listener->database, BRIEFLY_MS);
        g_assert_cmpint(g_get_monotonic_time() - start, >=, BRIEFLY_MS * G_TIME_SPAN_MILLISECOND);
        g_assert_true(rv_database_notify(other->database, NULL));
        rv_database_await_news(listener->database, FOR_EVER_MS);
        cut_connections();
    }
}

static void first_starts_race_and_keep_the_audit_whole(void)
{
    enum { MACHINES = 4, ENTRIES = 20 };
    g_autofree char *folder = scratch_folder();
    g_autofree char *key = scratch_file("common.key");
    g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
    g_setenv("RPAV_KEY_FILE", key, TRUE);
    g_free(scratch_url());
    pid_t children[MACHINES];
    for (int i = 0; i < MACHINES; i++) {
        if ((children[i] = fork()) != 0)
            continue;
        RvStore *store = try_machine((char[]){ (char)('a' + i), '\0' }, NULL);
        for (int entry = 0; entry < ENTRIES; entry++)
            g_assert_true(rv_transaction_begin_on_rows(store->database, NULL) &&
                          rv_store_insert_audit(store, "x", NULL, NULL) &&
                          rv_transaction_commit(store->database, NULL));
        _exit(0);
    }
    for (int i = 0; i < MACHINES; i++)
        assert_exits_well(children[i]);
    g_autoptr(RvStore) store = open_store();
    g_autofree char *events = audited(store);
    g_assert_cmpuint(strlen(events), ==, MACHINES * ENTRIES * 2 - 1);
    g_unsetenv("RPAV_KEY_FILE");
}

static void each_machine_needs_the_key(void)
{
    g_autoptr(RvStore) first = open_store();
    fill(first);
    g_autoptr(GError) error = NULL;
    g_assert_null(try_machine("b", &error));
    assert_trouble(error, "need the same key");
    g_autofree char *folder = folder_of("b");
    g_assert_no_errno(g_rmdir(folder));

    give_key(first, "b");
    rv_store_close(try_machine("b", NULL));
    g_autoptr(RvStore) second = rv_store_open(folder, NULL);
    g_assert_cmpint(take_row(second, SECRET), ==, RV_TAKE_DONE);
}

static void a_former_key_is_never_used(void)
{
    g_autoptr(RvStore) first = open_store();
    fill(first);
    give_key(first, "b");
    g_autoptr(RvStore) second = try_machine("b", NULL);
    g_autoptr(RvJournal) journal = rv_store_open_journal(second, "w", 1, NULL);
    g_autoptr(GError) refusal = NULL;
    g_assert_false(rv_store_change_key(first, NULL, &refusal));
    assert_trouble(refusal, "locked");

    cut_connections();
    g_assert_true(rv_store_change_key(first, NULL, NULL));
    for (int i = 0; i < 2; i++) {
        g_autoptr(GError) error = NULL;
        g_assert_cmpint(journal->ops->take(journal, SECRET, FALSE, &error), ==, RV_TAKE_ERROR);
        assert_trouble(error, "not the key");
    }
    give_key(first, "b");
    g_autoptr(RvStore) again = try_machine("b", NULL);
    g_assert_cmpint(take_row(again, SECRET), ==, RV_TAKE_DONE);
}

static void screenshots_are_their_machine_s(void)
{
    g_autoptr(RvStore) first = open_store();
    g_autoptr(RvFrame) frame = noise(3, 8, 8);
    g_autofree char *shot = scratch_file("caf\xE9.png");
    g_assert_true(rv_store_put_out_screenshot(first, frame, shot, NULL));
    g_assert_true(
        rv_database_run_script(first->screenshots, "UPDATE screenshots SET created = 0", NULL));
    give_key(first, "b");
    rv_store_close(try_machine("b", NULL));
    g_assert_true(g_file_test(shot, G_FILE_TEST_EXISTS));
    rv_store_close(open_store());
    g_assert_false(g_file_test(shot, G_FILE_TEST_EXISTS));
}

static void other_databases_are_left_alone(void)
{
    g_autoptr(GError) foreign = NULL;
    g_autoptr(GError) newer = NULL;
    g_assert_true(run_sql("CREATE TABLE invoices ()"));
    g_assert_null(try_store(&foreign));
    assert_trouble(foreign, "another program's");
    g_assert_true(run_sql("DROP TABLE invoices"));
    rv_store_close(open_store());
    g_assert_true(run_sql("UPDATE rpav_schema SET version = 99"));
    g_assert_null(try_store(&newer));
    assert_trouble(newer, "newer rpav");
}

/* It lasts as long as the process, so this test comes last. */
static void connections_are_kept(void)
{
    rv_store_keep_connections();
    gint64 servers[3];
    for (gsize i = 0; i < G_N_ELEMENTS(servers); i++) {
        g_autoptr(RvStore) store = open_store();
        g_autoptr(RvResult) found =
            rv_database_query(store->database, &(RvQuery){ "SELECT pg_backend_pid()" }, NULL);
        servers[i] = rv_result_integer(found, 0, 0);
        if (i == 1)
            cut_connections();
    }
    g_assert_cmpint(servers[0], ==, servers[1]);
    g_assert_cmpint(servers[1], !=, servers[2]);
}

int main(int argc, char **argv)
{
    init_tests(&argc, &argv);
    g_test_add_func("/sql/translated", queries_are_translated);
    g_test_add_func("/sql/values", values_come_back);
    g_test_add_func("/sql/failed-part", a_failed_part_fails_the_commit);
    g_test_add_func("/sql/synchronous", commits_are_synchronous);
    g_test_add_func("/machines/race", first_starts_race_and_keep_the_audit_whole);
    g_test_add_func("/machines/key", each_machine_needs_the_key);
    g_test_add_func("/machines/former-key", a_former_key_is_never_used);
    g_test_add_func("/machines/screenshots", screenshots_are_their_machine_s);
    g_test_add_func("/connection/other-databases", other_databases_are_left_alone);
    g_test_add_func("/connection/password", no_error_shows_the_password);
    g_test_add_func("/connection/cut", a_cut_transaction_does_nothing);
    g_test_add_func("/connection/silent-writer", a_silent_writer_loses_its_turn);
    g_test_add_func("/connection/news", news_wakes);
    g_test_add_func("/connection/kept", connections_are_kept);
    return run_tests();
}
