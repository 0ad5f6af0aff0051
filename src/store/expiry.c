/* expiry.c: evidence goes after so many days. The ledger stays, or rows would be entered again. */
#include "store/internal.h"

#include <errno.h>
#include <glib/gstdio.h>

static const char RETENTION[] = "retention";

#define IS_DUE "created <= unixepoch() - ?1 * 86400"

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

gboolean rv_store_put_out_screenshot(RvStore *store, const RvFrame *frame, const char *path,
                                     GError **error)
{
    g_autoptr(GBytes) png = rv_frame_to_png(frame);
    g_autofree char *sum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, png);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    RvQuery insert = { "INSERT OR REPLACE INTO screenshots VALUES (?, ?, unixepoch())",
                       { rv_sql_text(absolute), rv_sql_text(sum) } };
    return rv_database_change(store->database, &insert, error) &&
           rv_write_privately(path, png, error);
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
    RvQuery query = { "SELECT path, sha256 FROM screenshots WHERE " IS_DUE,
                      { rv_sql_integer(days) } };
    g_autoptr(RvResult) due = rv_database_query(store->database, &query, error);
    int count = due ? 0 : -1;
    for (guint i = 0; due && i < rv_result_count(due); i++) {
        const char *path = rv_result_get_text(due, i, 0);
        RvQuery removal = { "DELETE FROM screenshots WHERE path = ?", { rv_sql_text(path) } };
        if (!remove_screenshot(path, rv_result_get_text(due, i, 1)))
            continue;
        if (!rv_database_change(store->database, &removal, error))
            return -1;
        count++;
    }
    return count;
}

static gboolean expire_due(RvStore *store, int days, GError **error)
{
    /* A row cannot be taken up without its picture. */
    RvQuery progress = { "UPDATE ledger SET sealed_progress = NULL WHERE picture_id IN"
                         " (SELECT id FROM pictures WHERE recording_id IS NULL AND " IS_DUE ")",
                         { rv_sql_integer(days) } };
    RvQuery removal = { "DELETE FROM pictures WHERE recording_id IS NULL AND " IS_DUE
                        " RETURNING id",
                        { rv_sql_integer(days) } };
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(store->database, error);
    int files = transaction ? expire_screenshots(store, days, error) : -1;
    g_autoptr(RvResult) gone = files >= 0 && rv_database_change(store->database, &progress, error)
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
    RvQuery query = { "SELECT 1 FROM pictures INDEXED BY evidence_by_age"
                      " WHERE recording_id IS NULL AND " IS_DUE
                      " UNION ALL SELECT 1 FROM screenshots WHERE " IS_DUE " LIMIT 1",
                      { rv_sql_integer(days) } };
    g_autoptr(RvResult) due = days ? rv_database_query(store->database, &query, error) : NULL;
    return due && (rv_result_count(due) == 0 || expire_due(store, days, error));
}
