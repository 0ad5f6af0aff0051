/* expiry.c: evidence goes after so many days. The ledger stays, or rows would be entered again. */
#include "store/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

static const char RETENTION[] = "retention";

#define IS_DUE "created <= unixepoch() - ?1 * 86400"
/* Many pictures go a thousand at a time, so that other writers get their turn. */
#define DUE_BY(index)                                                                              \
    "(SELECT id FROM pictures" index " WHERE recording_id IS NULL AND " IS_DUE                     \
    " ORDER BY created, id LIMIT 1000)"
/* Left to itself, SQLite would go through all the evidence. */
#define AROUND_DUE_PICTURES(store, before, after)                                                  \
    (rv_store_get_shared_name(store) ? before DUE_BY("") after ";"                                 \
                                     : before DUE_BY(" INDEXED BY evidence_by_age") after ";")

int rv_store_get_retention(RvStore *store, GError **error)
{
    g_autoptr(json_t) days = rv_store_read_setting(store, RETENTION, error);
    return !days                   ? 0
           : json_is_integer(days) ? (int)json_integer_value(days)
                                   : RV_USUAL_RETENTION_DAYS;
}

gboolean rv_store_set_retention(RvStore *store, int days, GError **error)
{
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(store->database, error);
    return transaction && rv_store_write_setting(store, RETENTION, json_integer(days), error) &&
           rv_store_insert_audit(store, RETENTION, json_pack("{si}", "days", days), error) &&
           rv_transaction_commit(transaction, error);
}

RvDatabase *rv_store_open_screenshot_list(const RvStore *store, GError **error)
{
    static const char table[] =
        "CREATE TABLE IF NOT EXISTS screenshots"
        " (path TEXT PRIMARY KEY, sha256 TEXT NOT NULL, created INTEGER NOT NULL)";
    /* Only a new file is opened so: closing one would end this process's SQLite locks on it. */
    int file = openat(store->directory, RV_SCREENSHOTS_FILE,
                      O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file >= 0 ? close(file) != 0 : errno != EEXIST) {
        rv_trouble_system(store->folder, errno, error);
        return NULL;
    }
    g_autoptr(RvDatabase) list = rv_database_open(store->folder, RV_SCREENSHOTS_FILE, error);
    return list && rv_database_run_script(list, table, error) ? g_steal_pointer(&list) : NULL;
}

/* No other machine could tell a path of this one's from a file that has gone. */
static RvDatabase *get_list(RvStore *store, GError **error)
{
    if (!rv_store_get_shared_name(store))
        return store->database;
    if (!store->screenshots)
        store->screenshots = rv_store_open_screenshot_list(store, error);
    return store->screenshots;
}

gboolean rv_store_put_out_screenshot(RvStore *store, const RvFrame *frame, const char *path,
                                     GError **error)
{
    g_autoptr(GBytes) png = rv_frame_to_png(frame);
    g_autofree char *sum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, png);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    RvQuery insert = { "INSERT OR REPLACE INTO screenshots VALUES (?, ?, unixepoch())",
                       { rv_sql_text(absolute), rv_sql_text(sum) } };
    RvDatabase *list = get_list(store, error);
    return list && rv_database_change(list, &insert, error) && rv_write_privately(path, png, error);
}

/* A file that is no longer that screenshot is somebody else's. Returns whether it is out of the
 * way. */
static gboolean remove_screenshot(const char *path, const char *sum)
{
    g_autoptr(GMappedFile) file =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    g_autoptr(GBytes) bytes = file ? g_mapped_file_get_bytes(file) : NULL;
    g_autofree char *found = bytes ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes) : NULL;
    return g_strcmp0(found, sum) != 0 || g_unlink(path) == 0 || errno == ENOENT;
}

/* Returns how many went, or -1. One that cannot be removed is tried again next time. */
static int expire_screenshots(RvStore *store, int days, GError **error)
{
    if (rv_store_get_shared_name(store) && rv_store_lacks(store, RV_SCREENSHOTS_FILE))
        return 0;
    RvDatabase *list = get_list(store, error);
    RvQuery query = { "SELECT path, sha256 FROM screenshots WHERE " IS_DUE,
                      { rv_sql_integer(days) } };
    g_autoptr(RvResult) due = list ? rv_database_query(list, &query, error) : NULL;
    if (!due || rv_result_count(due) == 0)
        return due ? 0 : -1;
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(list, error);
    int count = 0;
    for (guint i = 0; transaction && i < rv_result_count(due); i++) {
        const char *path = rv_result_get_text(due, i, 0);
        RvQuery removal = { "DELETE FROM screenshots WHERE path = ? AND sha256 = ? RETURNING path",
                            { rv_sql_text(path), rv_result_get_value(due, i, 1) } };
        if (!remove_screenshot(path, rv_result_get_text(due, i, 1)))
            continue;
        g_autoptr(RvResult) gone = rv_database_query(list, &removal, error);
        if (!gone)
            return -1;
        count += (int)rv_result_count(gone);
    }
    return transaction && rv_transaction_commit(transaction, error) ? count : -1;
}

static gboolean expire_pictures(RvStore *store, int days, int files, GError **error)
{
    /* A row cannot be taken up without its picture. */
    RvQuery progress = { AROUND_DUE_PICTURES(
                             store, "UPDATE ledger SET sealed_progress = NULL WHERE picture_id IN ",
                             ""),
                         { rv_sql_integer(days) } };
    RvQuery removal = { AROUND_DUE_PICTURES(store, "DELETE FROM pictures WHERE id IN ",
                                            " RETURNING id"),
                        { rv_sql_integer(days) } };
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(store->database, error);
    g_autoptr(RvResult) gone = transaction && rv_database_change(store->database, &progress, error)
                                   ? rv_database_query(store->database, &removal, error)
                                   : NULL;
    return gone &&
           (files + rv_result_count(gone) == 0 ||
            rv_store_insert_audit(
                store, "evidence expired",
                json_pack("{si si}", "pictures", (int)rv_result_count(gone), "files", files),
                error)) &&
           rv_transaction_commit(transaction, error);
}

gboolean rv_store_expire(RvStore *store, GError **error)
{
    int days = rv_store_get_retention(store, error);
    RvQuery query = { AROUND_DUE_PICTURES(store, "SELECT 1 WHERE EXISTS ", ""),
                      { rv_sql_integer(days) } };
    for (int files = days ? expire_screenshots(store, days, error) : -1; files >= 0; files = 0) {
        g_autoptr(RvResult) due = rv_database_query(store->database, &query, error);
        if (!due || rv_result_count(due) + files == 0)
            return due != NULL;
        if (!expire_pictures(store, days, files, error))
            break;
    }
    return FALSE;
}
