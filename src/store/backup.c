/* backup.c: the data folder as one file, and back.
 *
 * Design: a backup is the database at one instant, with one more table for the folder's other
 * files. It is restored beside its place, and checked whole, before anything is moved in. */
#include "store/queue_internal.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <unistd.h>

static gboolean refuse(const char *path, const char *fault, GError **error)
{
    g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT, "%s %s.", path, fault);
    return FALSE;
}

static gboolean refuse_writing(const char *path, const char *cause, GError **error)
{
    g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT, "The backup %s cannot be written: %s.", path,
                cause);
    return FALSE;
}

/* Empty for a NULL `path`, or a file that is not there. */
static GBytes *read_if_any(const char *path, GError **error)
{
    char *bytes = NULL;
    gsize size = 0;
    if (!path || !g_file_test(path, G_FILE_TEST_EXISTS))
        return g_bytes_new_static("", 0);
    return g_file_get_contents(path, &bytes, &size, error) ? g_bytes_new_take(bytes, size) : NULL;
}

static gboolean fill_backup(RvStore *store, const char *draft, GError **error)
{
    g_autofree char *key_path = rv_store_holds_its_key(store) ? rv_store_key_path(store) : NULL;
    g_autofree char *log_path = g_build_filename(store->folder, RV_FREEZES_FILE, NULL);
    g_autoptr(GBytes) key = read_if_any(key_path, error);
    g_autoptr(GBytes) freezes = key ? read_if_any(log_path, error) : NULL;
    RvQuery copy = { "VACUUM INTO ?", { rv_sql_text(draft) } };
    if (!freezes || !rv_database_change(store->database, &copy, error))
        return FALSE;
    g_autofree char *folder = g_path_get_dirname(draft);
    g_autofree char *file = g_path_get_basename(draft);
    g_autoptr(RvDatabase) backup = rv_database_open(folder, file, error);
    RvQuery files = { "CREATE TABLE backup AS SELECT unixepoch() AS time, ? AS key, ? AS freezes",
                      { rv_sql_blob(key), rv_sql_blob(freezes) } };
    RvQuery place = { "UPDATE key_file SET path = ?",
                      { rv_sql_text(key_path ? RV_KEY_FILE : store->key_file) } };
    return backup && rv_database_change(backup, &files, error) &&
           rv_database_change(backup, &place, error);
}

gboolean rv_store_back_up(RvStore *store, const char *path, GError **error)
{
    const char *shared = rv_store_get_shared_name(store);
    if (shared)
        return refuse(shared,
                      "is a PostgreSQL database. Back it up with pg_dump, and keep a copy of the "
                      "key, which no dump holds: \"rpav key\" says where it is",
                      error);
    GStatBuf status;
    if (g_lstat(path, &status) == 0)
        return refuse(path, "exists already, and is never replaced. Give another name", error);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *draft = g_strconcat(absolute, ".XXXXXX", NULL);
    int file = g_mkstemp(draft);
    if (file < 0)
        return refuse_writing(path, g_strerror(errno), error);
    close(file);
    gboolean is_filled = fill_backup(store, draft, error);
    if (!is_filled)
        g_prefix_error(error, "No backup was written to %s, whose disk may be full. ", path);
    else if (g_rename(draft, path) == 0)
        return rv_store_audit(store, "backup", NULL, error);
    else
        refuse_writing(path, g_strerror(errno), error);
    g_unlink(draft);
    return FALSE;
}

static gboolean write_column(const char *folder, const char *file, const RvResult *files,
                             guint column, GError **error)
{
    g_autofree char *path = g_build_filename(folder, file, NULL);
    GBytes *bytes = rv_result_get_blob(files, 0, column);
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    return g_file_set_contents_full(path, size > 0 ? data : "", (gssize)size,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                    S_IRUSR | S_IWUSR, error);
}

static gint64 unpack(const char *path, const char *draft, GError **error)
{
    /* The screenshots outside are the first folder's to remove, if it is still there. */
    static const char leave_behind[] = "DROP TABLE backup; DELETE FROM screenshots";
    g_autoptr(GFile) from = g_file_new_for_path(path);
    g_autoptr(GFile) to = g_file_new_build_filename(draft, RV_DATABASE_FILE, NULL);
    if (!g_file_copy(from, to, G_FILE_COPY_TARGET_DEFAULT_PERMS, NULL, NULL, NULL, error))
        return 0;
    g_autoptr(RvDatabase) database = rv_database_open(draft, RV_DATABASE_FILE, NULL);
    g_autoptr(RvResult) files =
        database ? rv_database_query(database,
                                     &(RvQuery){ "SELECT time, key, freezes FROM backup" }, NULL)
                 : NULL;
    g_autoptr(RvResult) size =
        files ? rv_database_query(
                    database,
                    &(RvQuery){
                        "SELECT page_size * page_count FROM pragma_page_size, pragma_page_count" },
                    NULL)
              : NULL;
    GStatBuf status;
    if (!size || g_stat(path, &status) != 0 || status.st_size != rv_result_integer(size, 0, 0) ||
        rv_result_count(files) != 1 || rv_result_integer(files, 0, 0) <= 0)
        return refuse(path, "is not a backup of rpav, or is damaged", error);
    return write_column(draft, RV_KEY_FILE, files, 1, error) &&
                   write_column(draft, RV_FREEZES_FILE, files, 2, error) &&
                   rv_database_run_script(database, leave_behind, error)
               ? rv_result_integer(files, 0, 0)
               : 0;
}

static gboolean take_in(const char *draft, GError **error)
{
    /* The run went on after the backup, so the row that it was in may well be saved. */
    static const char doubt[] = "UPDATE ledger SET state = 'uncertain', sealed_reason = NULL,"
                                " sealed_progress = NULL WHERE state IN ('taken', 'writing')";
    g_autoptr(RvStore) store = rv_store_open(draft, error);
    return store && rv_store_check(store, error) &&
           rv_database_run_script(store->database, doubt, error) &&
           rv_queue_pause_all(store,
                              "It comes from a backup. Its rows may have been entered since: check "
                              "them in the application before you resume it.",
                              error) &&
           rv_store_audit(store, "restore", NULL, error);
}

/* The database comes last: without it, the folder is not opened. */
static const char *const FILES[] = { RV_FREEZES_FILE, RV_KEY_FILE, RV_DATABASE_FILE };

static gboolean holds_data(const char *folder)
{
    gboolean holds = FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(FILES); i++) {
        g_autofree char *path = g_build_filename(folder, FILES[i], NULL);
        holds |= g_file_test(path, G_FILE_TEST_EXISTS);
    }
    return holds;
}

gint64 rv_store_restore(const char *folder, const char *path, GError **error)
{
    g_autofree char *url_file = g_build_filename(folder, RV_URL_FILE, NULL);
    if (rv_store_chosen_url() || g_file_test(url_file, G_FILE_TEST_EXISTS))
        return refuse(
            folder,
            "uses PostgreSQL, whose dumps pg_restore puts back. For a file of \"rpav backup\", "
            "restore it to a new folder with no --database, then use \"rpav migrate\"",
            error);
    if (holds_data(folder))
        return refuse(folder,
                      "holds data, which is never replaced. Move that folder aside, or set "
                      "RPAV_HOME to a new one",
                      error);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return refuse(path, "is not a file", error);
    g_autofree char *draft = g_build_filename(folder, RV_DATABASE_FILE ".XXXXXX", NULL);
    if (g_mkdir_with_parents(folder, S_IRWXU) != 0 || !g_mkdtemp(draft))
        return rv_trouble_system(folder, errno, error);
    gint64 time = unpack(path, draft, error);
    gboolean is_sound = time > 0 && take_in(draft, error);
    for (gsize i = 0; i < G_N_ELEMENTS(FILES); i++) {
        g_autofree char *from = g_build_filename(draft, FILES[i], NULL);
        g_autofree char *to = g_build_filename(folder, FILES[i], NULL);
        if (is_sound && g_rename(from, to) != 0)
            is_sound = rv_trouble_system(folder, errno, error);
        g_unlink(from);
    }
    g_rmdir(draft);
    if (!is_sound)
        g_prefix_error(error, "Nothing was restored. ");
    return is_sound ? time : 0;
}
