/* folder.c: opening the data folder, and making it the first time.
 *
 * Design: a key is useless without its database, and the reverse, so neither is ever made when
 * the other shows that there was data. The first database is built under a draft name, which
 * exists before the key does: a key beside a draft is a first start that was cut short. */
#include "store/internal.h"
#include "store/schema.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#define DRAFT_FILE RV_DATABASE_FILE ".new"

char *rv_store_default_folder(void)
{
    const char *chosen = g_getenv("RPAV_HOME");
    return chosen && *chosen ? g_strdup(chosen)
                             : g_build_filename(g_get_user_data_dir(), "rpav", NULL);
}

/* In doubt a file is there: opening it will then tell what is wrong. */
static gboolean is_absent(int directory, const char *file)
{
    struct stat status;
    return fstatat(directory, file, &status, AT_SYMLINK_NOFOLLOW) != 0 && errno == ENOENT;
}

static gboolean fill_draft(const char *folder, GError **error)
{
    g_autoptr(RvKey) key = rv_key_read(folder, RV_KEY_FILE, error);
    if (!key)
        return FALSE;
    g_autoptr(GBytes) digest = rv_key_digest(key);
    RvQuery insert = { "INSERT INTO key_check VALUES (?)", { rv_sql_blob(digest) } };
    g_autoptr(RvDatabase) draft = rv_database_open(folder, DRAFT_FILE, error);
    return draft && rv_schema_create(draft, RV_SCHEMA_NEWEST, error) &&
           rv_database_change(draft, &insert, error);
}

static gboolean create_files(const char *folder, int directory, GError **error)
{
    gboolean needs_key = is_absent(directory, RV_KEY_FILE);
    if (!needs_key && is_absent(directory, DRAFT_FILE))
        return rv_trouble_damage(folder, "its database is missing", error);

    int draft =
        openat(directory, DRAFT_FILE, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (draft < 0 || close(draft) != 0 || fsync(directory) != 0)
        return rv_trouble_system(folder, errno, error);
    if (needs_key && !rv_key_create(folder, RV_KEY_FILE, error))
        return FALSE;
    if (!fill_draft(folder, error))
        return FALSE;
    if (renameat(directory, DRAFT_FILE, directory, RV_DATABASE_FILE) != 0 || fsync(directory) != 0)
        return rv_trouble_system(folder, errno, error);
    return TRUE;
}

/* SQLite notices missing pages, but reads the rest of a page that was cut as zeros. */
static gboolean check_length(RvStore *store, int directory, GError **error)
{
    g_autoptr(RvResult) page =
        rv_database_query(store->database, &(RvQuery){ "PRAGMA page_size" }, error);
    if (!page)
        return FALSE;
    struct stat status;
    if (fstatat(directory, RV_DATABASE_FILE, &status, 0) != 0)
        return rv_trouble_system(store->folder, errno, error);
    return status.st_size % rv_result_integer(page, 0, 0) == 0 ||
           rv_trouble_damage(store->folder, "its database was cut short", error);
}

static gboolean load_key(RvStore *store, GError **error)
{
    store->key = rv_key_read(store->folder, RV_KEY_FILE, error);
    if (!store->key)
        return FALSE;
    g_autoptr(GBytes) digest = rv_key_digest(store->key);
    RvQuery query = { "SELECT 1 FROM key_check WHERE digest = ?", { rv_sql_blob(digest) } };
    g_autoptr(RvResult) match = rv_database_query(store->database, &query, error);
    return match &&
           (rv_result_count(match) > 0 ||
            rv_trouble_damage(store->folder, "its key file is not the key of its database", error));
}

static gboolean holds_only_our_files(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (!g_str_has_prefix(name, RV_DATABASE_FILE) && !g_str_has_prefix(name, RV_KEY_FILE) &&
            !g_str_equal(name, RV_RUNS_FILE) && !g_str_equal(name, RV_FREEZES_FILE))
            return FALSE;
    return listing != NULL;
}

/* Failure is borne: a read-only disk, or one without permissions, can still be read. */
static void close_to_others(int directory, const char *file)
{
    struct stat status;
    if (fstatat(directory, file, &status, 0) == 0 && (status.st_mode & (S_IRWXG | S_IRWXO)) &&
        !(status.st_mode & S_ISVTX))
        fchmodat(directory, file, status.st_mode & S_IRWXU, 0);
}

/* Copies and hand-made folders are often open to all. One that serves other ends too, such as a
 * home folder, is not ours to close. */
static void make_private(const char *folder, int directory)
{
    close_to_others(directory, RV_KEY_FILE);
    close_to_others(directory, RV_DATABASE_FILE);
    if (holds_only_our_files(folder))
        close_to_others(directory, ".");
}

static gboolean open_files(RvStore *store, int directory, GError **error)
{
    if (is_absent(directory, RV_DATABASE_FILE)) {
        /* Of two first starts, the second waits here and then finds the files made. */
        if (flock(directory, LOCK_EX) != 0)
            return rv_trouble_system(store->folder, errno, error);
        if (is_absent(directory, RV_DATABASE_FILE) &&
            !create_files(store->folder, directory, error))
            return FALSE;
    }
    store->database = rv_database_open(store->folder, RV_DATABASE_FILE, error);
    int version = store->database ? rv_schema_read_version(store->database, error) : 0;
    if (!version || !check_length(store, directory, error) || !load_key(store, error))
        return FALSE;
    make_private(store->folder, directory);
    return version == RV_SCHEMA_NEWEST || rv_schema_upgrade(store->database, error);
}

RvStore *rv_store_open(const char *folder, GError **error)
{
    int directory = g_mkdir_with_parents(folder, S_IRWXU) == 0
                        ? g_open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0)
                        : -1;
    if (directory < 0) {
        rv_trouble_system(folder, errno, error);
        return NULL;
    }
    RvStore *store = g_new0(RvStore, 1);
    store->folder = g_strdup(folder);
    store->runs_file = -1;
    gboolean opened = open_files(store, directory, error);
    close(directory);
    if (opened)
        return store;
    rv_store_close(store);
    return NULL;
}

void rv_store_close(RvStore *store)
{
    if (store->database)
        rv_database_close(store->database);
    if (store->key)
        rv_key_free(store->key);
    if (store->runs_file >= 0)
        close(store->runs_file);
    g_free(store->folder);
    g_free(store);
}
