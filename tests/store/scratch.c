#include "scratch.h"

#include <sqlite3.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>

static char *root;

void init_tests(int *argc, char ***argv)
{
    g_test_init(argc, argv, NULL);
    g_unsetenv("RPAV_HOME");
    g_unsetenv("RPAV_KEY_FILE");
    g_unsetenv("RPAV_DATABASE");
    root = g_dir_make_tmp("rpav-XXXXXX", NULL);
    g_assert_nonnull(root);
}

int run_tests(void)
{
    int status = g_test_run();
    rv_remove_folder(root);
    return status;
}

char *scratch_folder(void)
{
    return g_getenv("RPAV_HOME") ? rv_store_default_folder()
                                 : g_build_filename(root, g_test_get_path(), NULL);
}

char *scratch_file(const char *name)
{
    g_autofree char *folder = scratch_folder();
    return g_build_filename(folder, name, NULL);
}

gboolean is_on_postgres(void)
{
    return g_getenv("RPAV_TEST_CLUSTER") != NULL;
}

char *scratch_url(void)
{
    const char *cluster = g_getenv("RPAV_TEST_CLUSTER");
    if (!cluster)
        return NULL;
    g_autofree char *folder = g_build_filename(root, g_test_get_path(), NULL);
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_MD5, folder, -1);
    g_autofree char *mark = g_build_filename(root, name, NULL);
    if (!g_file_test(mark, G_FILE_TEST_EXISTS)) {
        g_autoptr(RvDatabase) first = rv_database_connect(cluster, NULL);
        g_autofree char *creation =
            g_strdup_printf("CREATE DATABASE \"%s\" STRATEGY file_copy", name);
        g_assert_nonnull(first);
        rv_database_run_script(first, creation, NULL); /* another child may have been quicker */
        g_assert_true(g_file_set_contents_full(mark, "", 0, 0, S_IRUSR | S_IWUSR, NULL));
    }
    return g_strdup_printf("%.*s/%s", (int)(strrchr(cluster, '/') - cluster), cluster, name);
}

static RvDatabase *connect_directly(void)
{
    g_autofree char *url = scratch_url();
    RvDatabase *database = rv_database_connect(url, NULL);
    g_assert_nonnull(database);
    return database;
}

RvStore *try_store(GError **error)
{
    g_autofree char *folder = scratch_folder();
    g_autofree char *url = scratch_url();
    return rv_store_open_on(folder, url, error);
}

RvStore *open_store(void)
{
    g_autoptr(GError) error = NULL;
    RvStore *store = try_store(&error);
    g_assert_no_error(error);
    return store;
}

RvFrame *noise(guint32 seed, int width, int height)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    gsize size = (gsize)width * height * RV_PIXEL_BYTES;
    guint8 *pixels = g_malloc(size);
    for (gsize i = 0; i < size; i++)
        pixels[i] = g_rand_int(dice);
    g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, size);
    return rv_frame_new(bytes, width, height, (RvDesktopPoint){ -1080, 40 });
}

char *demonstrate(RvStore *store, const char *workflow)
{
    g_autoptr(GError) error = NULL;
    char *recording = rv_store_add_recording(store, workflow, &error);
    g_assert_no_error(error);
    g_autoptr(RvFrame) frame = noise(1, 60, 40);
    g_autofree char *picture = rv_store_add_picture(store, recording, frame, &error);
    g_assert_no_error(error);
    g_autoptr(json_t) event = json_pack("{ss ss}", "text", SECRET, "after", picture);
    rv_store_add_event(store, recording, event, &error);
    g_assert_no_error(error);
    return recording;
}

void build(RvStore *store, const char *workflow)
{
    g_autoptr(json_t) document = json_pack("{ss}", "label", SECRET);
    g_assert_cmpint(rv_store_add_version(store, workflow, document, NULL), >, 0);
}

void fill(RvStore *store)
{
    g_free(demonstrate(store, "w"));
    build(store, "w");
    g_autoptr(RvJournal) journal = rv_store_open_journal(store, "w", 1, NULL);
    g_autoptr(RvFrame) frame = noise(2, 8, 8);
    g_autofree char *picture = NULL;
    g_assert_cmpint(journal->ops->take(journal, SECRET, FALSE, NULL), ==, RV_TAKE_GRANTED);
    g_assert_true(journal->ops->settle(journal, RV_ROW_DONE, SECRET, frame, &picture, NULL));
    g_autoptr(GBytes) signatures = g_bytes_new_static(SECRET, sizeof SECRET);
    g_assert_true(journal->ops->remember(journal, "save", signatures, NULL));
}

RvTake take_row(RvStore *store, const char *identity)
{
    g_autoptr(RvJournal) journal = rv_store_open_journal(store, "w", 1, NULL);
    return journal->ops->take(journal, identity, FALSE, NULL);
}

static void add_event_name(json_t *entry, gpointer data)
{
    GString *names = data;
    g_string_append_printf(names, "%s%s", names->len > 0 ? "|" : "",
                           json_string_value(json_object_get(entry, "event")));
}

char *audited(RvStore *store)
{
    GString *names = g_string_new(NULL);
    return g_string_free(names, !rv_store_walk_audit(store, add_event_name, names, NULL));
}

static int keep_number(void *number, int count G_GNUC_UNUSED, char **values,
                       char **names G_GNUC_UNUSED)
{
    *(int *)number = (int)g_ascii_strtoll(values[0], NULL, 10);
    return 0;
}

static gboolean execute(const char *sql, int *number)
{
    g_autofree char *path = scratch_file(RV_DATABASE_FILE);
    sqlite3 *connection = NULL;
    g_assert_cmpint(sqlite3_open(path, &connection), ==, SQLITE_OK);
    int status = sqlite3_exec(connection, sql, keep_number, number, NULL);
    sqlite3_close(connection);
    return status == SQLITE_OK;
}

gboolean run_sql(const char *sql)
{
    if (is_on_postgres()) {
        g_autoptr(RvDatabase) database = connect_directly();
        return rv_database_run_script(database, sql, NULL);
    }
    int number = 0;
    return execute(sql, &number);
}

int read_number(const char *sql)
{
    if (is_on_postgres()) {
        g_autoptr(RvDatabase) database = connect_directly();
        g_autoptr(GError) error = NULL;
        g_autoptr(RvResult) found = rv_database_query(database, &(RvQuery){ sql }, &error);
        g_assert_no_error(error);
        guint count = rv_result_count(found);
        return count > 0 ? (int)rv_result_integer(found, count - 1, 0) : -1;
    }
    int number = -1;
    g_assert_true(execute(sql, &number));
    return number;
}

static void append_tables(GString *all)
{
    g_autoptr(RvDatabase) database = connect_directly();
    RvQuery query = { "SELECT 'SELECT * FROM ' || tablename FROM pg_tables"
                      " WHERE schemaname = 'public' ORDER BY 1" };
    g_autoptr(RvResult) tables = rv_database_query(database, &query, NULL);
    for (guint i = 0; i < rv_result_count(tables); i++) {
        g_autoptr(RvResult) rows =
            rv_database_query(database, &(RvQuery){ rv_result_get_text(tables, i, 0) }, NULL);
        for (guint row = 0; row < rv_result_count(rows); row++)
            for (guint column = 0; column < rv_result_width(rows); column++)
                g_string_append_len(
                    all, rv_result_get_text(rows, row, column),
                    (gssize)g_bytes_get_size(rv_result_get_value(rows, row, column).blob));
    }
}

GBytes *snapshot(void)
{
    g_autofree char *folder = scratch_folder();
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    GString *all = g_string_new(NULL);
    for (const char *name; (name = g_dir_read_name(listing));) {
        g_autofree char *path = scratch_file(name);
        g_autofree char *bytes = NULL;
        gsize size = 0;
        g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
        g_string_append_len(g_string_append(all, name), bytes, (gssize)size);
    }
    if (is_on_postgres())
        append_tables(all);
    return g_string_free_to_bytes(all);
}

void assert_secret_is_sealed(void)
{
    g_autoptr(GBytes) all = snapshot();
    g_assert_null(
        memmem(g_bytes_get_data(all, NULL), g_bytes_get_size(all), SECRET, strlen(SECRET)));
}

void assert_sound(RvStore *store)
{
    g_autoptr(GError) error = NULL;
    rv_store_check(store, &error);
    g_assert_no_error(error);
}

void assert_trouble(const GError *error, const char *words)
{
    g_assert_error(error, RV_ERROR, RV_ERROR_STORE);
    if (!strstr(error->message, words) || strstr(error->message, SECRET))
        g_error("Wanted \"%s\", and no secret, in: %s", words, error->message);
}

void assert_exits_well(pid_t child)
{
    int status = 0;
    g_assert_cmpint(waitpid(child, &status, 0), ==, child);
    g_assert_cmpint(status, ==, 0);
}
