#include "scratch.h"
#include "store/schema.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

static int permissions(const char *name)
{
    g_autofree char *path = scratch_file(name);
    GStatBuf status;
    g_assert_no_errno(g_stat(path, &status));
    return (int)(status.st_mode & ACCESSPERMS);
}

static void set_permissions(const char *name, int mode)
{
    g_autofree char *path = scratch_file(name);
    g_assert_no_errno(g_chmod(path, mode));
}

static void assert_private(void)
{
    g_assert_cmpint(permissions("."), ==, 0700);
    g_assert_cmpint(permissions(RV_DATABASE_FILE), ==, 0600);
    g_assert_cmpint(permissions(RV_KEY_FILE), ==, 0600);
}

static void is_private(void)
{
    mode_t before = umask(0);
    rv_store_close(open_store());
    umask(before);
    assert_private();
}

static void a_copy_works_and_becomes_private(void)
{
    g_autoptr(RvStore) store = open_store();
    fill(store);
    g_autofree char *visuals = scratch_file("visual_embeddings");
    g_assert_no_errno(g_mkdir(visuals, 0700));
    g_autofree char *folder = scratch_folder();
    g_autofree char *copy = g_strconcat(folder, " copié?%41", NULL);
    const char *command[] = { "cp", "-r", "--no-preserve=mode", folder, copy, NULL };
    g_assert_true(g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                               NULL, NULL, NULL));

    g_setenv("RPAV_HOME", copy, TRUE);
    g_autoptr(RvStore) copied = open_store();
    assert_sound(copied);
    assert_private();
    g_autoptr(RvJournal) journal = rv_store_open_journal(copied, "w", 1, NULL);
    g_assert_cmpint(journal->ops->take(journal, SECRET, FALSE, NULL), ==, RV_TAKE_DONE);
    g_unsetenv("RPAV_HOME");
}

static void a_folder_with_other_files_keeps_its_permissions(void)
{
    rv_store_close(open_store());
    g_autofree char *other = scratch_file("notes.txt");
    g_assert_true(g_file_set_contents(other, "", 0, NULL));
    set_permissions(".", 0755);
    rv_store_close(open_store());
    g_assert_cmpint(permissions("."), ==, 0755);
}

static void a_file_is_no_folder(void)
{
    rv_store_close(open_store());
    const char *const paths[] = { RV_KEY_FILE, RV_KEY_FILE "/below" };
    for (gsize i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autofree char *path = scratch_file(paths[i]);
        g_autoptr(GError) error = NULL;
        g_assert_null(rv_store_open(path, &error));
        assert_trouble(error, "is a file");
    }
}

static void make_first_schema_with_a_demonstration(void)
{
    g_autofree char *folder = scratch_folder();
    g_autofree char *path = scratch_file(RV_DATABASE_FILE);
    g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
    g_assert_true(g_file_set_contents(path, "", 0, NULL));
    g_assert_true(rv_key_create(folder, RV_KEY_FILE, NULL));
    g_autoptr(RvSealKey) key = rv_key_read(folder, RV_KEY_FILE, NULL);
    g_autoptr(RvDatabase) database = rv_database_open(folder, RV_DATABASE_FILE, NULL);
    g_autoptr(GBytes) digest = rv_key_digest(key);
    RvQuery insert = { "INSERT INTO key_check VALUES (?)", { rv_sql_blob(digest) } };
    g_assert_true(rv_schema_create(database, 1, NULL));
    g_assert_true(rv_database_change(database, &insert, NULL));
    g_free(demonstrate(&(RvStore){ folder, database, key }, "old"));
    g_assert_false(run_sql("SELECT 1 FROM ledger"));
}

static void an_older_schema_is_migrated(void)
{
    make_first_schema_with_a_demonstration();
    g_autoptr(RvStore) store = open_store();
    g_assert_cmpint(read_number("PRAGMA user_version"), ==, RV_SCHEMA_NEWEST);
    g_auto(GStrv) recordings = rv_store_list_recordings(store, "old", NULL);
    g_assert_cmpuint(g_strv_length(recordings), ==, 1);
    fill(store);
    assert_sound(store);
}

static void a_failed_migration_changes_nothing(void)
{
    make_first_schema_with_a_demonstration();
    g_assert_true(run_sql("CREATE TABLE ledger (in_the_way)"));
    g_autoptr(GBytes) before = snapshot();
    g_assert_null(try_store(NULL));
    g_autoptr(GBytes) after = snapshot();
    g_assert_true(g_bytes_equal(before, after));
}

static void first_opens_race_and_all_write(void)
{
    enum { PROCESSES = 6 };
    int gate[2];
    g_assert_no_errno(pipe(gate));
    pid_t children[PROCESSES];
    for (int i = 0; i < PROCESSES; i++) {
        children[i] = fork();
        if (children[i] != 0)
            continue;
        char nothing = 0;
        close(gate[1]);
        g_assert_cmpint(read(gate[0], &nothing, 1), ==, 0);
        RvStore *store = open_store();
        g_free(demonstrate(store, "w"));
        g_assert_nonnull(rv_store_list_workflows(store, NULL));
        build(store, "w");
        _exit(0);
    }
    close(gate[0]);
    close(gate[1]);
    for (int i = 0; i < PROCESSES; i++)
        assert_exits_well(children[i]);

    g_autoptr(RvStore) store = open_store();
    g_autoptr(GArray) workflows = rv_store_list_workflows(store, NULL);
    g_assert_cmpint(g_array_index(workflows, RvWorkflowSummary, 0).demonstrations, ==, PROCESSES);
    g_assert_cmpint(g_array_index(workflows, RvWorkflowSummary, 0).version, ==, PROCESSES);
    assert_sound(store);
}

/* Returns the limit that held before. Writes past it then fail as on a full disk. */
static rlim_t limit_file_size(rlim_t bytes)
{
    struct rlimit limit;
    g_assert_true(signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    g_assert_no_errno(getrlimit(RLIMIT_FSIZE, &limit));
    g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &(struct rlimit){ bytes, limit.rlim_max }));
    return limit.rlim_cur;
}

static void a_first_open_on_a_full_disk_can_be_repeated(void)
{
    const rlim_t limits[] = { 0, 16, 100, 5000, 30000 };
    for (gsize i = 0; i < G_N_ELEMENTS(limits); i++) {
        g_autoptr(GError) error = NULL;
        rlim_t before = limit_file_size(limits[i]);
        RvStore *store = try_store(&error);
        limit_file_size(before);
        g_assert_null(store);
        assert_trouble(error, "disk is full");
    }
    g_autoptr(RvStore) store = open_store();
    fill(store);
    assert_sound(store);
}

static void a_full_disk_loses_nothing(void)
{
    g_autoptr(RvStore) store = open_store();
    fill(store);
    g_autoptr(RvJournal) journal = rv_store_open_journal(store, "w", 1, NULL);
    g_assert_cmpint(journal->ops->take(journal, "row", FALSE, NULL), ==, RV_TAKE_GRANTED);
    g_autoptr(RvFrame) frame = noise(3, 200, 200);
    g_autoptr(GBytes) before = snapshot();

    g_autoptr(GError) picture_error = NULL;
    g_autoptr(GError) write_error = NULL;
    g_autoptr(GError) check_error = NULL;
    rlim_t unlimited = limit_file_size(g_bytes_get_size(before));
    g_free(rv_store_add_picture(store, NULL, frame, &picture_error));
    limit_file_size(0);
    journal->ops->announce_write(journal, "save", NULL, &write_error);
    rv_store_check(store, &check_error);
    g_autoptr(RvStore) reader = try_store(NULL);
    g_autoptr(GArray) workflows = reader ? rv_store_list_workflows(reader, NULL) : NULL;
    limit_file_size(unlimited);

    assert_trouble(picture_error, "disk is full");
    assert_trouble(write_error, "disk is full");
    assert_trouble(check_error, "disk is full");
    g_assert_nonnull(workflows);
    g_autoptr(GBytes) after = snapshot();
    g_assert_true(g_bytes_equal(before, after));
    g_assert_true(journal->ops->announce_write(journal, "save", NULL, NULL));
    assert_sound(store);
}

/* Root ignores permissions, so a child of root first becomes an ordinary owner of the folder. */
static void act_as_ordinary_owner(void)
{
    enum { NOBODY = 65534 };
    if (geteuid() != 0)
        return;
    g_autofree char *database = scratch_file(RV_DATABASE_FILE);
    g_autofree char *key = scratch_file(RV_KEY_FILE);
    g_assert_no_errno(chown(database, NOBODY, NOBODY));
    g_assert_no_errno(chown(key, NOBODY, NOBODY));
    g_autofree char *folder = scratch_folder();
    g_assert_no_errno(chown(folder, NOBODY, NOBODY));
    g_assert_no_errno(setuid(NOBODY));
}

static void a_read_only_folder_is_read_and_refuses_writes(void)
{
    /* Not in the test's own tree, which only the account that runs it may enter. */
    g_autofree char *folder = g_mkdtemp(g_strdup("/tmp/rpav-XXXXXX"));
    g_setenv("RPAV_HOME", folder, TRUE);
    g_autoptr(RvStore) writer = open_store();
    fill(writer);
    set_permissions(".", 0500);
    pid_t child = fork();
    if (child == 0) {
        act_as_ordinary_owner();
        RvStore *store = open_store();
        GError *error = NULL;
        g_assert_nonnull(rv_store_read_version(store, "w", NULL, NULL));
        g_assert_null(rv_store_add_recording(store, "w", &error));
        assert_trouble(error, "read-only");
        _exit(0);
    }
    assert_exits_well(child);
    set_permissions(".", 0700);
    g_autofree char *database = scratch_file(RV_DATABASE_FILE);
    g_autofree char *key = scratch_file(RV_KEY_FILE);
    g_assert_no_errno(g_unlink(database) | g_unlink(key) | g_rmdir(folder));
    g_unsetenv("RPAV_HOME");
}

int main(int argc, char **argv)
{
    init_tests(&argc, &argv);
    g_test_add_func("/folder/is-private", is_private);
    g_test_add_func("/folder/copy-works", a_copy_works_and_becomes_private);
    g_test_add_func("/folder/with-other-files", a_folder_with_other_files_keeps_its_permissions);
    g_test_add_func("/folder/is-a-file", a_file_is_no_folder);
    g_test_add_func("/folder/read-only", a_read_only_folder_is_read_and_refuses_writes);
    g_test_add_func("/folder/first-opens-race", first_opens_race_and_all_write);
    g_test_add_func("/schema/older-is-migrated", an_older_schema_is_migrated);
    g_test_add_func("/schema/failed-migration", a_failed_migration_changes_nothing);
    g_test_add_func("/full-disk/first-open", a_first_open_on_a_full_disk_can_be_repeated);
    g_test_add_func("/full-disk/loses-nothing", a_full_disk_loses_nothing);
    return run_tests();
}
