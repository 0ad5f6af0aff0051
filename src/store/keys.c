/* keys.c: where the key is, and changing it.
 *
 * Design: the database names its key's file, so one commit moves all to a new key, which is on the
 * disk before. Each open store shares a lock on the folder, and one on PostgreSQL, and a change
 * needs them alone. */
#include "store/internal.h"
#include "store/schema.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

char *rv_store_chosen_key_file(void)
{
    const char *chosen = g_getenv("RPAV_KEY_FILE");
    return chosen && *chosen ? g_canonicalize_filename(chosen, NULL) : NULL;
}

char *rv_store_key_path(const RvStore *store)
{
    return rv_key_path(store->folder, store->key_file);
}

static gboolean lies_in(const char *folder, const char *path)
{
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *real_parent = realpath(parent, NULL);
    g_autofree char *real_folder = realpath(folder, NULL);
    return g_strcmp0(real_parent, real_folder) == 0;
}

gboolean rv_store_holds_its_key(const RvStore *store)
{
    g_autofree char *path = rv_store_key_path(store);
    g_autofree char *real = realpath(path, NULL);
    return real && lies_in(store->folder, real);
}

/* The database names the file of the machine that made the key. Another may keep its copy under
 * the usual name. */
static gboolean has_own_copy(const RvStore *store, const char *named)
{
    struct stat usual;
    return rv_store_get_shared_name(store) && rv_store_lacks(store, named) &&
           fstatat(store->directory, RV_KEY_FILE, &usual, 0) == 0 && usual.st_size > 0;
}

static char *read_key_file(RvStore *store, int schema, GError **error)
{
    char *chosen = rv_store_chosen_key_file();
    if (chosen || schema < RV_SCHEMA_WITH_AUDIT)
        return chosen ? chosen : g_strdup(RV_KEY_FILE);
    g_autoptr(RvResult) named =
        rv_database_query(store->database, &(RvQuery){ "SELECT path FROM key_file" }, error);
    if (!named)
        return NULL;
    const char *file = rv_result_count(named) > 0 ? rv_result_get_text(named, 0, 0) : RV_KEY_FILE;
    return g_strdup(has_own_copy(store, file) ? RV_KEY_FILE : file);
}

gboolean rv_store_load_key(RvStore *store, int schema, GError **error)
{
    store->key_file = read_key_file(store, schema, error);
    store->key = store->key_file ? rv_key_read(store->folder, store->key_file, error) : NULL;
    return store->key && rv_store_check_key(store, error);
}

gboolean rv_store_check_key(RvStore *store, GError **error)
{
    g_autofree char *path = rv_store_key_path(store);
    g_autoptr(GBytes) digest = rv_key_digest(store->key);
    RvQuery query = { "SELECT 1 FROM key_check WHERE digest = ?", { rv_sql_blob(digest) } };
    g_autoptr(RvResult) match = rv_database_query(store->database, &query, error);
    return match && (rv_result_count(match) > 0 ||
                     rv_trouble_key(store->folder, "is not the key of its database", path, error));
}

gboolean rv_store_note_key(RvStore *store, const RvSealKey *key, const char *file, GError **error)
{
    g_autoptr(GBytes) digest = rv_key_digest(key);
    RvQuery check = { "INSERT INTO key_check VALUES (?)", { rv_sql_blob(digest) } };
    RvQuery place = { "INSERT INTO key_file VALUES (?)", { rv_sql_text(file) } };
    return rv_database_run_script(store->database, "DELETE FROM key_check; DELETE FROM key_file",
                                  error) &&
           rv_database_change(store->database, &check, error) &&
           rv_database_change(store->database, &place, error);
}

gboolean rv_store_mark_key_as_elsewhere(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, RV_KEY_FILE, NULL);
    g_autoptr(GBytes) nothing = g_bytes_new_static("", 0);
    return rv_write_privately(path, nothing, error);
}

/* The ledger finds a row by a hash that depends on the key. */
static gboolean rehash_row(RvStore *store, const RvUnsealed *row, const RvSealKey *key,
                           GError **error)
{
    RvQuery query = { "SELECT workflow_id FROM ledger WHERE id = ?", { rv_sql_text(row->place) } };
    g_autoptr(RvResult) found = rv_database_query(store->database, &query, error);
    if (!found)
        return FALSE;
    gsize size = 0;
    const char *text = g_bytes_get_data(row->plain, &size);
    g_autofree char *identity = g_strndup(size > 0 ? text : "", size);
    g_autoptr(GBytes) hash = rv_key_hash(key, rv_result_get_text(found, 0, 0), identity);
    RvQuery update = { "UPDATE ledger SET business_key = ? WHERE id = ?",
                       { rv_sql_blob(hash), rv_sql_text(row->place) } };
    return rv_database_change(store->database, &update, error);
}

static gboolean move_to_key(RvStore *store, const RvUnsealed *value, gpointer key, GError **error)
{
    return rv_store_reseal(store, value, key, error) &&
           (value->kind != RV_SEALED_ROW || rehash_row(store, value, key, error));
}

static gboolean reseal_all(RvStore *store, RvSealKey *key, const char *file, GError **error)
{
    return rv_store_insert_audit(store, "key changed", NULL, error) &&
           rv_schema_let_versions_change(store->database, TRUE, error) &&
           rv_store_walk_seals(store, move_to_key, key, error) &&
           rv_schema_let_versions_change(store->database, FALSE, error) &&
           rv_store_note_key(store, key, file, error);
}

static char *name_new_key(const RvStore *store, const char *path, GError **error)
{
    enum { SUFFIX_LENGTH = 8 };
    g_autofree char *id = rv_random_id();
    if (!path)
        return g_strdup_printf(RV_KEY_FILE ".%.*s", SUFFIX_LENGTH, id);
    char *absolute = g_canonicalize_filename(path, NULL);
    GStatBuf status;
    gboolean exists = g_lstat(absolute, &status) == 0;
    if (!exists && !lies_in(store->folder, absolute))
        return absolute;
    g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT, "%s %s. The key was not changed.", absolute,
                exists ? "exists already, and may be another key" : "is in the data folder");
    g_free(absolute);
    return NULL;
}

/* An idle server opens the folder for an instant, every few seconds. */
static gboolean exclude_others(RvStore *store, GError **error)
{
    enum { TRIES = 10, RETRY_US = 50 * 1000 };
    for (int tries = 1; flock(store->directory, LOCK_EX | LOCK_NB) != 0; tries++) {
        if (errno != EWOULDBLOCK || tries == TRIES)
            return rv_trouble_system(store->folder, errno == EWOULDBLOCK ? EBUSY : errno, error);
        g_usleep(RETRY_US);
    }
    return TRUE;
}

gboolean rv_store_change_key(RvStore *store, const char *path, GError **error)
{
    if (!exclude_others(store, error))
        return FALSE;
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(store->database, error);
    if (!transaction || !rv_transaction_exclude_others(transaction, error))
        return FALSE;
    g_autofree char *file = name_new_key(store, path, error);
    g_autoptr(RvSealKey) key = file && rv_key_create(store->folder, file, error)
                                   ? rv_key_read(store->folder, file, error)
                                   : NULL;
    /* After a failure the new key stays: a commit that reports one may still have been made. */
    if (!key || !reseal_all(store, key, file, error) || !rv_transaction_commit(transaction, error))
        return FALSE;
    g_autofree char *former = rv_store_holds_its_key(store) ? rv_store_key_path(store) : NULL;
    rv_key_free(store->key);
    g_free(store->key_file);
    store->key = g_steal_pointer(&key);
    store->key_file = g_steal_pointer(&file);
    if (!former || !g_str_has_suffix(former, "/" RV_KEY_FILE))
        return !former || g_unlink(former) == 0 || rv_trouble_system(store->folder, errno, error);
    return rv_store_mark_key_as_elsewhere(store->folder, error);
}
