/* The key, outside the folder and changed. */
#include "scratch.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static char *beside_folder(const char *suffix)
{
    g_autofree char *folder = scratch_folder();
    return g_strconcat(folder, suffix, NULL);
}

static void fill_anew(void)
{
    g_autoptr(RvStore) store = open_store();
    fill(store);
    g_assert_true(rv_store_write_secret(store, "login/password", SECRET, NULL));
}

static void assert_all_is_there(void)
{
    g_autoptr(RvStore) store = open_store();
    assert_sound(store);
    g_assert_cmpint(take_row(store, SECRET), ==, RV_TAKE_DONE);
    g_autofree char *secret = rv_store_read_secret(store, "login/password", NULL);
    g_assert_cmpstr(secret, ==, SECRET);
    g_autofree char *events = audited(store);
    g_assert_true(g_str_has_prefix(events, "secret set"));
    g_assert_false(run_sql("UPDATE versions SET created = 0"));
}

static gboolean change_key(const char *path, GError **error)
{
    g_autoptr(RvStore) store = open_store();
    return rv_store_change_key(store, path, error);
}

static void assert_refused(const char *words)
{
    g_autoptr(GBytes) before = snapshot();
    g_autoptr(GError) error = NULL;
    g_assert_null(try_store(&error));
    assert_trouble(error, words);
    g_autoptr(GBytes) after = snapshot();
    g_assert_true(g_bytes_equal(before, after));
}

static void moves_out_and_changes(void)
{
    fill_anew();
    g_autofree char *first = beside_folder(".first");
    g_autofree char *second = beside_folder(".second");
    g_autofree char *moved = beside_folder(".moved");
    g_assert_true(change_key(NULL, NULL));
    assert_all_is_there();
    g_assert_true(change_key(first, NULL));
    g_autofree char *folder = scratch_folder();
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(listing));)
        g_assert_null(rv_key_read(folder, name, NULL));
    g_assert_false(change_key(first, NULL));
    g_assert_true(change_key(second, NULL));
    assert_all_is_there();

    g_assert_no_errno(g_rename(second, moved));
    assert_refused("key file is missing");
    g_setenv("RPAV_KEY_FILE", first, TRUE);
    assert_refused("not the key of its database");
    g_setenv("RPAV_KEY_FILE", moved, TRUE);
    assert_all_is_there();
    g_unsetenv("RPAV_KEY_FILE");
}

static void starts_outside(void)
{
    g_autofree char *path = beside_folder(".key");
    g_setenv("RPAV_KEY_FILE", path, TRUE);
    fill_anew();
    g_unsetenv("RPAV_KEY_FILE");
    assert_all_is_there();
    if (is_on_postgres()) {
        g_assert_true(run_sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public"));
        assert_refused("is empty, but");
        return;
    }
    g_autofree char *database = scratch_file(RV_DATABASE_FILE);
    g_assert_no_errno(g_unlink(database));
    assert_refused("database is missing");
}

static void waits_for_no_other_store(void)
{
    fill_anew();
    g_autoptr(RvStore) other = open_store();
    g_autofree char *own = rv_store_key_path(other);
    g_autofree char *copy = beside_folder(".copy");
    g_autofree char *key = NULL;
    gsize size = 0;
    g_assert_true(g_file_get_contents(own, &key, &size, NULL) &&
                  g_file_set_contents(copy, key, (gssize)size, NULL));
    g_setenv("RPAV_KEY_FILE", copy, TRUE);
    g_autoptr(GError) error = NULL;
    g_assert_false(change_key(NULL, &error));
    g_unsetenv("RPAV_KEY_FILE");
    assert_trouble(error, "locked");
    assert_sound(other);
}

static void outlives_a_kill(void)
{
    enum { KILLS = 25, LONGEST_WAIT_US = 60000 };
    fill_anew();
    g_autoptr(GRand) dice = g_rand_new_with_seed(9);
    for (int i = 0; i < KILLS; i++) {
        pid_t child = fork();
        if (child == 0)
            for (;;)
                g_assert_true(change_key(NULL, NULL));
        g_usleep(g_rand_int_range(dice, 0, LONGEST_WAIT_US));
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
        assert_all_is_there();
    }
}

int main(int argc, char **argv)
{
    init_tests(&argc, &argv);
    g_test_add_func("/key/moves-out-and-changes", moves_out_and_changes);
    g_test_add_func("/key/starts-outside", starts_outside);
    g_test_add_func("/key/in-use", waits_for_no_other_store);
    g_test_add_func("/key/outlives-a-kill", outlives_a_kill);
    return run_tests();
}
