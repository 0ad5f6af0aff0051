/* From SQLite to PostgreSQL. */
#include "scratch.h"

#include <glib/gstdio.h>

enum { ENTRIES = 40 }; /* over two pages of the copy */

static RvStore *open_folder(GError **error)
{
    g_autofree char *folder = scratch_folder();
    return rv_store_open(folder, error);
}

static void fill_sqlite(const char *harm)
{
    g_autoptr(RvStore) store = open_folder(NULL);
    fill(store);
    for (int i = 0; i < ENTRIES; i++)
        g_assert_true(rv_store_audit(store, "x", NULL, NULL));
    g_assert_true(rv_database_run_script(store->database, harm, NULL));
}

static void move(const char *refusal)
{
    g_autofree char *folder = scratch_folder();
    g_autofree char *url = scratch_url();
    g_autoptr(GError) error = NULL;
    rv_store_move(folder, url, &error);
    if (refusal)
        assert_trouble(error, refusal);
    else
        g_assert_no_error(error);
}

static void assert_works(gboolean is_shared)
{
    g_autoptr(RvStore) store = open_folder(NULL);
    g_assert_cmpint(rv_store_get_shared_name(store) != NULL, ==, is_shared);
    g_assert_cmpint(take_row(store, SECRET), ==, RV_TAKE_DONE);
}

static int count_tables(void)
{
    return read_number("SELECT count(*) FROM pg_tables WHERE schemaname = 'public'");
}

static void all_arrives(void)
{
    fill_sqlite("INSERT INTO screenshots VALUES ('shot', '', unixepoch())");
    g_autoptr(GError) error = NULL;
    g_assert_null(try_store(&error));
    assert_trouble(error, "rpav migrate");
    move(NULL);
    assert_works(TRUE);
    g_autoptr(RvStore) store = open_folder(NULL);
    assert_sound(store);
    g_autofree char *events = audited(store);
    g_assert_true(g_str_has_suffix(events, "x|moved"));
    g_assert_cmpint(read_number("SELECT count(*) FROM audit"), ==, ENTRIES + 1);
    g_autoptr(RvResult) shots =
        rv_database_query(store->screenshots, &(RvQuery){ "SELECT path FROM screenshots" }, NULL);
    g_assert_cmpstr(rv_result_get_text(shots, 0, 0), ==, "shot");
    g_clear_pointer(&store, rv_store_close);
    move("on PostgreSQL already");
}

/* The move takes a row's columns as the values of one query. */
static void no_table_is_too_wide(void)
{
    rv_store_close(open_store());
    g_assert_cmpint(read_number("SELECT max(ordinal_position) FROM information_schema.columns"
                                " WHERE table_schema = 'public'"),
                    <=, RV_QUERY_MAX_VALUES);
}

static void refusals_change_nothing(void)
{
    move("no database to move");
    fill_sqlite("");
    RvStore *other = open_folder(NULL);
    move("locked");
    rv_store_close(other);
    g_assert_cmpint(count_tables(), ==, 0);

    g_autofree char *elsewhere = scratch_file("../elsewhere");
    g_autofree char *url = scratch_url();
    rv_store_close(rv_store_open_on(elsewhere, url, NULL));
    move("holds data");
    assert_works(FALSE);
}

static void a_failed_copy_leaves_nothing(void)
{
    fill_sqlite("UPDATE runs SET created = 'no number'");
    move("Nothing was moved");
    g_assert_cmpint(count_tables(), ==, 0);
    assert_works(FALSE);
}

static void damage_is_not_moved(void)
{
    fill_sqlite("UPDATE pictures SET width = 1");
    move("a picture was altered");
    g_assert_cmpint(count_tables(), ==, 0);
}

static void a_broken_audit_stays_broken(void)
{
    fill_sqlite("DELETE FROM audit WHERE position = 3");
    move(NULL);
    g_autoptr(RvStore) store = open_folder(NULL);
    g_assert_null(audited(store));
}

/* The folder as a kill leaves it just after the commit, and just before. */
static void a_cut_move_is_finished(void)
{
    fill_sqlite("");
    move(NULL);
    g_autofree char *aside = scratch_file(RV_MOVED_FILE);
    g_autofree char *file = scratch_file(RV_DATABASE_FILE);
    for (int is_committed = 1; is_committed >= 0; is_committed--) {
        g_assert_no_errno(g_rename(aside, file));
        if (!is_committed)
            g_assert_true(run_sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public"));
        g_autoptr(GError) error = NULL;
        g_assert_null(open_folder(&error));
        assert_trouble(error, "neither is used");
        move(NULL);
        assert_works(TRUE);
    }
}

int main(int argc, char **argv)
{
    init_tests(&argc, &argv);
    g_test_add_func("/move/all-arrives", all_arrives);
    g_test_add_func("/move/width", no_table_is_too_wide);
    g_test_add_func("/move/refusals", refusals_change_nothing);
    g_test_add_func("/move/failed-copy", a_failed_copy_leaves_nothing);
    g_test_add_func("/move/damage", damage_is_not_moved);
    g_test_add_func("/move/broken-audit", a_broken_audit_stays_broken);
    g_test_add_func("/move/cut", a_cut_move_is_finished);
    return run_tests();
}
