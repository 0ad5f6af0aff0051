#include "store/database.h"

#include "store/trouble.h"

#include <errno.h>
#include <sqlite3.h>

/* Writers hold the lock for milliseconds, but a deep check of a large folder reads for seconds. */
enum { LOCK_PATIENCE_MS = 30 * 1000 };

/* SQLite's default rollback journal is kept: unlike a write-ahead log it leaves one file, which
 * can be read on a full or read-only disk. EXTRA also syncs the journal's removal, without which a
 * power cut could undo a commit. */
static const char settings[] = "PRAGMA synchronous = EXTRA;"
                               "PRAGMA foreign_keys = ON;"
                               "PRAGMA secure_delete = ON;"
                               "PRAGMA temp_store = MEMORY;";

struct RvDatabase {
    sqlite3 *connection;
    char *folder;
};

struct RvResult {
    GPtrArray *cells; /* sqlite3_value, row after row */
    guint width;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

static int system_cause(sqlite3 *connection)
{
    int number = sqlite3_system_errno(connection);
    if (sqlite3_extended_errcode(connection) == SQLITE_IOERR_WRITE && number != EIO)
        return ENOSPC; /* a quota or size limit, whose errno the rollback may have replaced */
    return number ? number : EIO;
}

static gboolean explain_failure(const RvDatabase *database, GError **error)
{
    switch (sqlite3_errcode(database->connection)) {
    case SQLITE_FULL:
        return rv_trouble_system(database->folder, ENOSPC, error);
    case SQLITE_READONLY:
    case SQLITE_PERM:
        if (sqlite3_extended_errcode(database->connection) == SQLITE_READONLY_DBMOVED)
            return rv_trouble_damage(database->folder, "its database was removed while in use",
                                     error);
        return rv_trouble_system(database->folder, EROFS, error);
    case SQLITE_BUSY:
        return rv_trouble_system(database->folder, EBUSY, error);
    case SQLITE_NOMEM:
        return rv_trouble_system(database->folder, ENOMEM, error);
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
        return rv_trouble_system(database->folder, system_cause(database->connection), error);
    default: {
        /* SQLite's messages name tables and columns, never bound values. */
        g_autofree char *cause = g_strdup_printf("its database cannot be used (%s)",
                                                 sqlite3_errmsg(database->connection));
        return rv_trouble_damage(database->folder, cause, error);
    }
    }
}

RvDatabase *rv_database_open(const char *folder, const char *file, GError **error)
{
    g_autoptr(RvDatabase) database = g_new0(RvDatabase, 1);
    database->folder = g_strdup(folder);
    /* Absolute, or SQLite would take a folder named "file:..." for a URI. */
    g_autofree char *here = g_get_current_dir();
    g_autofree char *path =
        g_build_filename(g_path_is_absolute(folder) ? "" : here, folder, file, NULL);
    if (sqlite3_open_v2(path, &database->connection, SQLITE_OPEN_READWRITE, NULL) != SQLITE_OK) {
        explain_failure(database, error);
        return NULL;
    }
    sqlite3_busy_timeout(database->connection, LOCK_PATIENCE_MS);
    return rv_database_run_script(database, settings, error) ? g_steal_pointer(&database) : NULL;
}

void rv_database_close(RvDatabase *database)
{
    sqlite3_close(database->connection);
    g_free(database->folder);
    g_free(database);
}

const char *rv_database_get_folder(const RvDatabase *database)
{
    return database->folder;
}

static int bind(sqlite3_stmt *statement, int position, const RvSqlValue *value)
{
    switch (value->type) {
    case RV_SQL_TEXT:
        return sqlite3_bind_text(statement, position, value->text, -1, SQLITE_STATIC);
    case RV_SQL_INTEGER:
        return sqlite3_bind_int64(statement, position, value->integer);
    case RV_SQL_BLOB:
        return sqlite3_bind_blob64(statement, position, g_bytes_get_data(value->blob, NULL),
                                   g_bytes_get_size(value->blob), SQLITE_STATIC);
    default:
        return sqlite3_bind_null(statement, position);
    }
}

static void free_cell(gpointer cell)
{
    sqlite3_value_free(cell);
}

RvResult *rv_database_query(RvDatabase *database, const RvQuery *query, GError **error)
{
    g_autoptr(sqlite3_stmt) statement = NULL;
    int status = sqlite3_prepare_v2(database->connection, query->sql, -1, &statement, NULL);
    int value_count = sqlite3_bind_parameter_count(statement);
    g_assert(value_count <= RV_QUERY_MAX_VALUES);
    for (int i = 0; status == SQLITE_OK && i < value_count; i++)
        status = bind(statement, i + 1, &query->values[i]);

    RvResult *result = g_new(RvResult, 1);
    *result =
        (RvResult){ g_ptr_array_new_with_free_func(free_cell), sqlite3_column_count(statement) };
    if (status == SQLITE_OK)
        while ((status = sqlite3_step(statement)) == SQLITE_ROW)
            for (int i = 0; i < (int)result->width; i++)
                g_ptr_array_add(result->cells,
                                sqlite3_value_dup(sqlite3_column_value(statement, i)));
    if (status == SQLITE_DONE)
        return result;
    rv_result_free(result);
    explain_failure(database, error);
    return NULL;
}

gboolean rv_database_change(RvDatabase *database, const RvQuery *query, GError **error)
{
    RvResult *result = rv_database_query(database, query, error);
    if (!result)
        return FALSE;
    rv_result_free(result);
    return TRUE;
}

gboolean rv_database_run_script(RvDatabase *database, const char *script, GError **error)
{
    return sqlite3_exec(database->connection, script, NULL, NULL, NULL) == SQLITE_OK ||
           explain_failure(database, error);
}

guint rv_result_count(const RvResult *result)
{
    return result->cells->len / result->width;
}

static sqlite3_value *cell_at(const RvResult *result, guint row, guint column)
{
    g_assert(row < rv_result_count(result) && column < result->width);
    return result->cells->pdata[row * result->width + column];
}

gint64 rv_result_integer(const RvResult *result, guint row, guint column)
{
    return sqlite3_value_int64(cell_at(result, row, column));
}

const char *rv_result_get_text(const RvResult *result, guint row, guint column)
{
    const char *text = (const char *)sqlite3_value_text(cell_at(result, row, column));
    return text ? text : "";
}

GBytes *rv_result_blob(const RvResult *result, guint row, guint column)
{
    sqlite3_value *cell = cell_at(result, row, column);
    const void *data = sqlite3_value_blob(cell);
    return g_bytes_new(data, sqlite3_value_bytes(cell));
}

void rv_result_free(RvResult *result)
{
    g_ptr_array_unref(result->cells);
    g_free(result);
}

RvTransaction *rv_transaction_begin(RvDatabase *database, GError **error)
{
    /* IMMEDIATE waits for the lock; taking it halfway through would fail at once. */
    return rv_database_run_script(database, "BEGIN IMMEDIATE", error) ? database : NULL;
}

RvTransaction *rv_transaction_begin_on_rows(RvDatabase *database, GError **error)
{
    return rv_transaction_begin(database, error);
}

gboolean rv_database_notify(RvDatabase *database G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    return TRUE;
}

void rv_database_await_news(RvDatabase *database G_GNUC_UNUSED, int patience_ms)
{
    g_usleep((gulong)patience_ms * G_TIME_SPAN_MILLISECOND);
}

RvTransaction *rv_transaction_begin_reading(RvDatabase *database, GError **error)
{
    return rv_database_run_script(database, "BEGIN", error) ? database : NULL;
}

gboolean rv_transaction_commit(RvTransaction *transaction, GError **error)
{
    return rv_database_run_script(transaction, "COMMIT", error);
}

void rv_transaction_end(RvTransaction *transaction)
{
    if (!sqlite3_get_autocommit(transaction->connection))
        rv_database_run_script(transaction, "ROLLBACK", NULL);
}
