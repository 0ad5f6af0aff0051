/* move.c: from SQLite to PostgreSQL.
 *
 * Design: the copy is made and verified in one transaction. The folder notes the URL before the
 * commit, which stops all use of SQLite, and puts its file aside after it. So wherever a kill falls
 * at most one ledger is in use, and the same command finishes the move. */
#include "store/internal.h"
#include "store/schema.h"

#include <errno.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

static const char MOVED[] = "moved"; /* an event, and a setting */
enum { PAGE = 16 };                  /* rows read at a time: each may be a whole screen */

static gint64 count_rows(RvDatabase *database, const char *table, GError **error)
{
    g_autofree char *sql = g_strdup_printf("SELECT count(*) FROM \"%s\"", table);
    g_autoptr(RvResult) count = rv_database_query(database, &(RvQuery){ sql }, error);
    return count ? rv_result_integer(count, 0, 0) : -1;
}

/* The page's first column is SQLite's own. */
static gboolean insert_row(RvDatabase *to, const char *sql, const RvResult *page, guint row,
                           GError **error)
{
    RvQuery insert = { sql };
    g_assert(rv_result_width(page) - 1 <= RV_QUERY_MAX_VALUES);
    for (guint column = 1; column < rv_result_width(page); column++)
        insert.values[column - 1] = rv_result_get_value(page, row, column);
    return rv_database_change(to, &insert, error);
}

static gboolean refuse_copy(const char *part, GError **error)
{
    g_set_error(error, RV_ERROR, RV_ERROR_STORE, "The copy of \"%s\" differs from the original.",
                part);
    return FALSE;
}

static gboolean copy_table(RvDatabase *from, RvDatabase *to, const char *table, GError **error)
{
    RvQuery query = { "SELECT group_concat(name), group_concat('?') FROM pragma_table_info(?)",
                      { rv_sql_text(table) } };
    g_autoptr(RvResult) columns = rv_database_query(from, &query, error);
    if (!columns)
        return FALSE;
    const char *names = rv_result_get_text(columns, 0, 0);
    g_autofree char *reading = g_strdup_printf(
        "SELECT rowid, %s FROM \"%s\" WHERE rowid > ? ORDER BY rowid LIMIT ?", names, table);
    g_autofree char *writing = g_strdup_printf("INSERT INTO \"%s\" (%s) VALUES (%s)", table, names,
                                               rv_result_get_text(columns, 0, 1));
    gint64 last = G_MININT64, copied = 0;
    for (guint count = PAGE; count == PAGE; copied += count) {
        RvQuery next = { reading, { rv_sql_integer(last), rv_sql_integer(PAGE) } };
        g_autoptr(RvResult) page = rv_database_query(from, &next, error);
        if (!page)
            return FALSE;
        count = rv_result_count(page);
        for (guint row = 0; row < count; row++) {
            if (!insert_row(to, writing, page, row, error))
                return FALSE;
            last = rv_result_integer(page, row, 0);
        }
    }
    gint64 arrived = count_rows(to, table, error);
    return arrived >= 0 && (arrived == copied || refuse_copy(table, error));
}

/* In the order of their making, so that each follows those that it refers to. */
static gboolean copy_tables(RvDatabase *from, RvDatabase *to, GError **error)
{
    RvQuery query = { "SELECT name FROM sqlite_schema WHERE type = 'table'"
                      " AND name != 'screenshots' AND name NOT GLOB 'sqlite_*' ORDER BY rowid" };
    g_autoptr(RvResult) tables = rv_database_query(from, &query, error);
    for (guint i = 0; tables && i < rv_result_count(tables); i++)
        if (!copy_table(from, to, rv_result_get_text(tables, i, 0), error))
            return FALSE;
    return tables != NULL;
}

static gboolean copy_screenshot_list(RvStore *from, GError **error)
{
    g_autoptr(RvDatabase) list = rv_store_open_screenshot_list(from, error);
    g_autoptr(RvTransaction) transaction = list ? rv_transaction_begin(list, error) : NULL;
    return transaction && rv_database_run_script(list, "DELETE FROM screenshots", error) &&
           copy_table(from->database, list, "screenshots", error) &&
           rv_transaction_commit(transaction, error);
}

static void count_entry(json_t *entry G_GNUC_UNUSED, gpointer count)
{
    ++*(gint64 *)count;
}

/* How many entries fit together; below zero if a break follows. A break is never mended, so it
 * moves with the rest. */
static gint64 measure_audit(RvStore *store)
{
    gint64 sound = 0;
    return rv_store_walk_audit(store, count_entry, &sound, NULL) ? sound : -1 - sound;
}

static gboolean refuse_target(const RvStore *to, GError **error)
{
    g_set_error(error, RV_ERROR, RV_ERROR_STORE,
                "The database %s holds data, which is never replaced. Give an empty one.",
                rv_database_get_name(to->database));
    return FALSE;
}

static gboolean fill_target(RvStore *from, RvStore *to, const char *url, GError **error)
{
    gint64 audit = measure_audit(from);
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(to->database, error);
    gboolean is_empty = FALSE;
    if (!transaction || !rv_schema_survey(to->database, &is_empty, error))
        return FALSE;
    if (!is_empty) {
        gboolean was_cut = !rv_store_lacks(from, RV_URL_FILE);
        g_autoptr(json_t) mark = was_cut ? rv_store_read_setting(to, MOVED, NULL) : NULL;
        return json_is_true(mark) || refuse_target(to, error);
    }
    return rv_schema_fill(to->database, error) &&
           copy_tables(from->database, to->database, error) && rv_store_check_contents(to, error) &&
           (measure_audit(to) == audit || refuse_copy("audit", error)) &&
           rv_store_write_setting(to, MOVED, json_true(), error) &&
           rv_store_insert_audit(to, MOVED, NULL, error) &&
           rv_store_remember_url(from, url, error) && rv_transaction_commit(transaction, error);
}

static gboolean may_leave(const RvStore *from, const char *url, GError **error)
{
    if (flock(from->directory, LOCK_EX | LOCK_NB) != 0)
        return rv_trouble_system(from->folder, errno == EWOULDBLOCK ? EBUSY : errno, error);
    g_autofree char *begun = rv_store_recall_url(from, NULL);
    const char *fault = !rv_store_lacks(from, RV_DATABASE_FILE) ? NULL
                        : begun                                 ? "is on PostgreSQL already"
                                                                : "has no database to move";
    if (!fault && !rv_store_lacks(from, RV_MOVED_FILE))
        fault = "was moved before: the " RV_MOVED_FILE " that this left is never replaced";
    if (!fault && begun && !g_str_equal(begun, url))
        fault = "has begun a move to the URL that its " RV_URL_FILE " holds. Give that one";
    if (fault)
        g_set_error(error, RV_ERROR, RV_ERROR_STORE, "The data folder %s %s.", from->folder, fault);
    return !fault;
}

gboolean rv_store_move(const char *folder, const char *url, GError **error)
{
    g_autoptr(RvStore) from = rv_store_enter(folder, error);
    g_autoptr(RvDatabase) target =
        from && may_leave(from, url, error) ? rv_database_connect(url, error) : NULL;
    int version = target ? rv_store_open_file(from, error) : 0;
    if (!version || !rv_store_upgrade(from, version, error) ||
        !rv_store_check_contents(from, error) || !copy_screenshot_list(from, error))
        return FALSE;
    if (!fill_target(from, &(RvStore){ from->folder, target, from->key }, url, error)) {
        g_prefix_error(error, rv_store_lacks(from, RV_URL_FILE)
                                  ? "Nothing was moved. "
                                  : "The move is not finished: run the same command again. ");
        return FALSE;
    }
    return (renameat(from->directory, RV_DATABASE_FILE, from->directory, RV_MOVED_FILE) == 0 &&
            fsync(from->directory) == 0) ||
           rv_trouble_system(folder, errno, error);
}
