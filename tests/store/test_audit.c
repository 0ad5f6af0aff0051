/* The audit log, and the expiry of evidence. */
#include "scratch.h"

enum { ENTRIES = 6, SEEDS = 40 };

/* As somebody would who knows the format, and lacks the key. */
static void rewrite_chain(RvStore *store)
{
    g_autoptr(RvResult) all = rv_database_query(
        store->database, &(RvQuery){ "SELECT position, entry FROM audit ORDER BY 1" }, NULL);
    g_autofree char *hash = g_strdup("");
    for (guint i = 0; i < rv_result_count(all); i++) {
        g_autofree char *both = g_strconcat(hash, rv_result_get_text(all, i, 1), NULL);
        g_free(hash);
        hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, both, -1);
        RvQuery update = { "UPDATE audit SET hash = ? WHERE position = ?",
                           { rv_sql_text(hash), rv_sql_integer(rv_result_integer(all, i, 0)) } };
        g_assert_true(rv_database_change(store->database, &update, NULL));
    }
}

static void any_change_shows(gconstpointer seed)
{
    static const char *const changes[] = {
        "UPDATE audit SET entry = replace(entry, 'failed', 'done') WHERE position = ?",
        "DELETE FROM audit WHERE position = ?",
        "DELETE FROM audit WHERE position >= ?",
        "INSERT INTO audit SELECT 99, entry, hash FROM audit WHERE position = ?",
        "UPDATE audit SET position = CASE position WHEN 1 THEN 99 ELSE 0 END WHERE position = ?",
    };
    g_autoptr(GRand) dice = g_rand_new_with_seed(*(const guint *)seed);
    g_autoptr(RvStore) store = open_store();
    for (int i = 0; i < ENTRIES; i++)
        g_assert_true(
            rv_store_audit(store, "row", json_pack("{si ss}", "row", i, "status", "failed"), NULL));
    rewrite_chain(store);
    g_autofree char *before = audited(store);
    g_assert_cmpstr(before, ==, "row|row|row|row|row|row");

    RvQuery change = { changes[g_rand_int_range(dice, 0, G_N_ELEMENTS(changes))],
                       { rv_sql_integer(g_rand_int_range(dice, 1, ENTRIES + 1)) } };
    g_assert_true(rv_database_change(store->database, &change, NULL));
    if (g_rand_boolean(dice))
        rewrite_chain(store);
    if (g_rand_boolean(dice))
        g_assert_true(run_sql("DELETE FROM settings"));
    g_assert_null(audited(store));
    g_assert_true(rv_store_audit(store, "row", NULL, NULL));
    g_assert_null(audited(store));
}

static void evidence_expires_and_the_rest_stays(void)
{
    g_autoptr(RvStore) store = open_store();
    fill(store);
    g_autoptr(RvFrame) frame = noise(3, 8, 8);
    g_autofree char *shot = scratch_file("row-1.png");
    g_autofree char *replaced = scratch_file("row-2.png");
    g_assert_true(rv_store_put_out_screenshot(store, frame, shot, NULL));
    g_assert_true(rv_store_put_out_screenshot(store, frame, replaced, NULL));
    g_assert_true(g_file_set_contents(replaced, "a person's own", -1, NULL));
    for (int day = 1; day <= RV_USUAL_RETENTION_DAYS; day++) {
        g_assert_cmpint(read_number("SELECT count(*) FROM pictures"), ==, 2);
        g_assert_true(g_file_test(shot, G_FILE_TEST_EXISTS));
        g_assert_true(run_sql("UPDATE pictures SET created = created - 86400"));
        g_assert_true(
            rv_database_run_script(is_on_postgres() ? store->screenshots : store->database,
                                   "UPDATE screenshots SET created = created - 86400", NULL));
        rv_store_close(open_store());
    }
    g_assert_cmpint(read_number("SELECT count(*) FROM pictures WHERE recording_id NOTNULL"), ==, 1);
    g_assert_cmpint(read_number("SELECT count(*) FROM pictures"), ==, 1);
    g_assert_false(g_file_test(shot, G_FILE_TEST_EXISTS));
    g_assert_true(g_file_test(replaced, G_FILE_TEST_EXISTS));
    g_assert_cmpint(take_row(store, SECRET), ==, RV_TAKE_DONE);
    g_autofree char *events = audited(store);
    g_assert_cmpstr(events, ==, "evidence expired");
    assert_sound(store);
}

static void much_evidence_expires_at_once(void)
{
    g_autoptr(RvStore) store = open_store();
    g_assert_true(
        run_sql("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2500)"
                " INSERT INTO pictures SELECT 'p' || i, NULL, 0, 0, 1, 1, i, '' FROM n"));
    g_assert_true(rv_store_expire(store, NULL));
    g_assert_cmpint(read_number("SELECT count(*) FROM pictures"), ==, 0);
}

int main(int argc, char **argv)
{
    init_tests(&argc, &argv);
    static guint seeds[SEEDS];
    for (guint i = 0; i < SEEDS; i++) {
        g_autofree char *path = g_strdup_printf("/audit/any-change-shows/%u", i);
        seeds[i] = i;
        g_test_add_data_func(path, &seeds[i], any_change_shows);
    }
    g_test_add_func("/expiry/evidence-alone", evidence_expires_and_the_rest_stays);
    g_test_add_func("/expiry/much", much_evidence_expires_at_once);
    return run_tests();
}
