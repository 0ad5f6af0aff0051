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

static gboolean is_absent(int directory, const char *file)
{
    struct stat status;
    return fstatat(directory, file, &status, AT_SYMLINK_NOFOLLOW) != 0 && errno == ENOENT;
}

const char *rv_store_chosen_url(void)
{
    const char *chosen = g_getenv("RPAV_DATABASE");
    return chosen && *chosen ? chosen : NULL;
}

gboolean rv_store_lacks(const RvStore *store, const char *file)
{
    return is_absent(store->directory, file);
}

static gboolean fill_draft(const char *folder, const char *key_file, GError **error)
{
    g_autoptr(RvSealKey) key = rv_key_read(folder, key_file, error);
    g_autoptr(RvDatabase) draft = key ? rv_database_open(folder, DRAFT_FILE, error) : NULL;
    RvStore store = { (char *)folder, draft, key };
    return draft && rv_schema_create(draft, RV_SCHEMA_NEWEST, error) &&
           rv_store_note_key(&store, key, key_file, error) && rv_store_begin_audit(&store, error);
}

static gboolean create_files(const char *folder, int directory, GError **error)
{
    g_autofree char *outside = rv_store_chosen_key_file();
    const char *key_file = outside ? outside : RV_KEY_FILE;
    if (!is_absent(directory, RV_KEY_FILE) && is_absent(directory, DRAFT_FILE))
        return rv_trouble_damage(
            folder, "its database is missing (if that is on PostgreSQL, give --database URL)",
            error);

    int draft =
        openat(directory, DRAFT_FILE, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (draft < 0 || close(draft) != 0 || fsync(directory) != 0)
        return rv_trouble_system(folder, errno, error);
    if (is_absent(directory, key_file) && !rv_key_create(folder, key_file, error))
        return FALSE;
    if ((is_absent(directory, RV_KEY_FILE) && !rv_store_mark_key_as_elsewhere(folder, error)) ||
        !fill_draft(folder, key_file, error))
        return FALSE;
    if (renameat(directory, DRAFT_FILE, directory, RV_DATABASE_FILE) != 0 || fsync(directory) != 0)
        return rv_trouble_system(folder, errno, error);
    return TRUE;
}

/* SQLite notices missing pages, but reads the rest of a page that was cut as zeros. */
static gboolean check_length(RvStore *store, GError **error)
{
    g_autoptr(RvResult) page =
        rv_database_query(store->database, &(RvQuery){ "PRAGMA page_size" }, error);
    if (!page)
        return FALSE;
    struct stat status;
    if (fstatat(store->directory, RV_DATABASE_FILE, &status, 0) != 0)
        return rv_trouble_system(store->folder, errno, error);
    return status.st_size % rv_result_integer(page, 0, 0) == 0 ||
           rv_trouble_damage(store->folder, "its database was cut short", error);
}

static gboolean holds_only_our_files(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (!g_str_has_prefix(name, RV_DATABASE_FILE) && !g_str_has_prefix(name, RV_KEY_FILE) &&
            !g_str_equal(name, RV_RUNS_FILE) && !g_str_equal(name, RV_FREEZES_FILE) &&
            !g_str_equal(name, RV_VISUALS_FOLDER) && !g_str_equal(name, "models"))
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
static void make_private(const RvStore *store)
{
    int directory = store->directory;
    if (rv_store_holds_its_key(store))
        close_to_others(directory, store->key_file);
    close_to_others(directory, RV_DATABASE_FILE);
    close_to_others(directory, RV_URL_FILE);
    if (holds_only_our_files(store->folder))
        close_to_others(directory, ".");
}

static gboolean is_new(const RvStore *store)
{
    return rv_store_lacks(store, RV_DATABASE_FILE) && rv_store_lacks(store, RV_URL_FILE);
}

/* Of two first starts, the second finds the files made. It does not queue for the lock, which the
 * first goes on to share for as long as it runs. */
static gboolean create_once(const RvStore *store, GError **error)
{
    enum { RETRY_US = 10000 };
    while (is_new(store)) {
        if (flock(store->directory, LOCK_EX | LOCK_NB) == 0)
            return !is_new(store) || create_files(store->folder, store->directory, error);
        if (errno != EWOULDBLOCK)
            return rv_trouble_system(store->folder, errno, error);
        g_usleep(RETRY_US);
    }
    return TRUE;
}

int rv_store_open_file(RvStore *store, GError **error)
{
    store->database = rv_database_open(store->folder, RV_DATABASE_FILE, error);
    int version = store->database ? rv_schema_read_version(store->database, error) : 0;
    return version && check_length(store, error) && rv_store_load_key(store, version, error)
               ? version
               : 0;
}

gboolean rv_store_upgrade(RvStore *store, int version, GError **error)
{
    return version == RV_SCHEMA_NEWEST ||
           (rv_schema_upgrade(store->database, error) &&
            (version >= RV_SCHEMA_WITH_AUDIT || rv_store_begin_audit(store, error)));
}

static gboolean open_database(RvStore *store, const char *url, GError **error)
{
    if (!url && !create_once(store, error))
        return FALSE;
    /* Waits for a change of key or a move, and keeps the next away. */
    flock(store->directory, LOCK_SH);
    int version = url || !rv_store_lacks(store, RV_URL_FILE) ? rv_store_connect(store, url, error)
                                                             : rv_store_open_file(store, error);
    if (!version)
        return FALSE;
    make_private(store);
    /* After an upgrade, its owner has yet to say how long evidence is kept. */
    if (version < RV_SCHEMA_NEWEST)
        return rv_store_upgrade(store, version, error);
    rv_store_expire(store, NULL); /* a full or read-only disk can still be read */
    return TRUE;
}

RvStore *rv_store_enter(const char *folder, GError **error)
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
    store->directory = directory;
    store->runs_file = -1;
    return store;
}

RvStore *rv_store_open_on(const char *folder, const char *url, GError **error)
{
    g_autoptr(RvStore) store = rv_store_enter(folder, error);
    return store && open_database(store, url, error) ? g_steal_pointer(&store) : NULL;
}

RvStore *rv_store_open(const char *folder, GError **error)
{
    return rv_store_open_on(folder, NULL, error);
}

void rv_store_close(RvStore *store)
{
    if (store->database)
        rv_database_close(store->database);
    if (store->screenshots)
        rv_database_close(store->screenshots);
    if (store->key)
        rv_key_free(store->key);
    if (store->runs_file >= 0)
        close(store->runs_file);
    close(store->directory);
    g_free(store->key_file);
    g_free(store->folder);
    g_free(store);
}

RvStore *rv_store_open_default(GError **error)
{
    g_autofree char *folder = rv_store_default_folder();
    return rv_store_open_on(folder, rv_store_chosen_url(), error);
}
