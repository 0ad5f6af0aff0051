#include "scratch.h"

#include <glib/gstdio.h>
#include <unistd.h>

typedef struct {
    char *backup, *restored;
} Paths;

static void clear_paths(Paths *paths)
{
    g_free(paths->backup);
    g_free(paths->restored);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Paths, clear_paths)

/* With the row "under way" taken. */
static Paths back_up(const char *key)
{
    g_autofree char *folder = scratch_folder();
    Paths paths = { g_strconcat(folder, ".backup", NULL), g_strconcat(folder, ".restored", NULL) };
    g_autoptr(RvStore) store = open_store();
    fill(store);
    g_assert_true(rv_store_change_key(store, key, NULL));
    g_assert_cmpint(take_row(store, "under way"), ==, RV_TAKE_GRANTED);
    g_assert_true(rv_store_back_up(store, paths.backup, NULL));
    g_assert_false(rv_store_back_up(store, paths.backup, NULL));
    return paths;
}

static void assert_restores(const Paths *paths)
{
    g_autoptr(GError) error = NULL;
    rv_store_restore(paths->restored, paths->backup, &error);
    g_assert_no_error(error);
    g_autoptr(RvStore) store = rv_store_open(paths->restored, &error);
    g_assert_no_error(error);
    assert_sound(store);
    g_assert_cmpint(take_row(store, SECRET), ==, RV_TAKE_DONE);
    g_assert_cmpint(take_row(store, "under way"), ==, RV_TAKE_UNCERTAIN);
    g_autofree char *events = audited(store);
    g_assert_cmpstr(events, ==, "key changed|restore");
}

static void assert_refuses(const Paths *paths, const char *words)
{
    g_autoptr(GError) error = NULL;
    g_assert_cmpint(rv_store_restore(paths->restored, paths->backup, &error), ==, 0);
    g_assert_nonnull(strstr(error->message, words));
}

static void restores_whole_and_replaces_nothing(void)
{
    g_auto(Paths) paths = back_up(NULL);
    assert_restores(&paths);
    assert_refuses(&paths, "holds data");
}

static void needs_a_key_that_was_kept_outside(void)
{
    g_autofree char *key = scratch_file("../outside.key");
    g_autofree char *moved = scratch_file("../moved.key");
    g_auto(Paths) paths = back_up(key);
    g_assert_no_errno(g_rename(key, moved));
    assert_refuses(&paths, "key file is missing");
    g_setenv("RPAV_KEY_FILE", moved, TRUE);
    assert_restores(&paths);
    g_unsetenv("RPAV_KEY_FILE");
}

static void a_cut_one_leaves_nothing(void)
{
    g_auto(Paths) paths = back_up(NULL);
    GStatBuf status;
    g_assert_no_errno(g_stat(paths.backup, &status));
    for (off_t size = status.st_size - 1; size >= 0; size = size > 0 ? size / 2 : -1) {
        g_assert_no_errno(truncate(paths.backup, size));
        assert_refuses(&paths, "Nothing was restored");
        g_assert_no_errno(g_rmdir(paths.restored));
    }
}

int main(int argc, char **argv)
{
    init_tests(&argc, &argv);
    g_test_add_func("/backup/whole", restores_whole_and_replaces_nothing);
    g_test_add_func("/backup/key-outside", needs_a_key_that_was_kept_outside);
    g_test_add_func("/backup/cut", a_cut_one_leaves_nothing);
    return run_tests();
}
