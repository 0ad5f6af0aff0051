/* sqlite.c: a database in one file, for one machine. */
#include "store/engine.h"
#include "store/trouble.h"

#include <errno.h>
#include <sqlite3.h>

/* SQLite's default rollback journal is kept: unlike a write-ahead log it leaves one file, which
 * can be read on a full or read-only disk. EXTRA also syncs the journal's removal, without which a
 * power cut could undo a commit. */
static const char settings[] = "PRAGMA synchronous = EXTRA;"
                               "PRAGMA foreign_keys = ON;"
                               "PRAGMA secure_delete = ON;"
                               "PRAGMA temp_store = MEMORY;";

typedef struct {
    RvDatabase database; /* named after its folder */
    sqlite3 *connection;
} Sqlite;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

static sqlite3 *connection_of(const RvDatabase *database)
{
    return ((const Sqlite *)database)->connection;
}

static int system_cause(sqlite3 *connection)
{
    int number = sqlite3_system_errno(connection);
    if (sqlite3_extended_errcode(connection) == SQLITE_IOERR_WRITE && number != EIO)
        return ENOSPC; /* a quota or size limit, whose errno the rollback may have replaced */
    return number ? number : EIO;
}

static gboolean explain_failure(const RvDatabase *database, GError **error)
{
    switch (sqlite3_errcode(connection_of(database))) {
    case SQLITE_FULL:
        return rv_trouble_system(database->name, ENOSPC, error);
    case SQLITE_READONLY:
    case SQLITE_PERM:
        if (sqlite3_extended_errcode(connection_of(database)) == SQLITE_READONLY_DBMOVED)
            return rv_trouble_damage(database->name, "its database was removed while in use",
                                     error);
        return rv_trouble_system(database->name, EROFS, error);
    case SQLITE_BUSY:
        return rv_trouble_system(database->name, EBUSY, error);
    case SQLITE_NOMEM:
        return rv_trouble_system(database->name, ENOMEM, error);
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
        return rv_trouble_system(database->name, system_cause(connection_of(database)), error);
    default: {
        /* SQLite's messages name tables and columns, never bound values. */
        g_autofree char *cause = g_strdup_printf("its database cannot be used (%s)",
                                                 sqlite3_errmsg(connection_of(database)));
        return rv_trouble_damage(database->name, cause, error);
    }
    }
}

static int bind(sqlite3_stmt *statement, int position, const RvSqlValue *value)
{
    switch (value->type) {
    case RV_SQL_TEXT:
        return sqlite3_bind_text(statement, position, value->text, -1, SQLITE_STATIC);
    case RV_SQL_INTEGER:
        return sqlite3_bind_int64(statement, position, value->integer);
    case RV_SQL_BLOB:
        return g_bytes_get_size(value->blob) == 0
                   ? sqlite3_bind_zeroblob(statement, position, 0)
                   : sqlite3_bind_blob64(statement, position, g_bytes_get_data(value->blob, NULL),
                                         g_bytes_get_size(value->blob), SQLITE_STATIC);
    default:
        return sqlite3_bind_null(statement, position);
    }
}

static void add_cell(RvResult *result, sqlite3_stmt *statement, int column)
{
    static const RvSqlType types[] = { [SQLITE_INTEGER] = RV_SQL_INTEGER,
                                       [SQLITE_FLOAT] = RV_SQL_TEXT,
                                       [SQLITE_TEXT] = RV_SQL_TEXT,
                                       [SQLITE_BLOB] = RV_SQL_BLOB,
                                       [SQLITE_NULL] = RV_SQL_NULL };
    RvSqlType type = types[sqlite3_column_type(statement, column)];
    const void *bytes = sqlite3_column_blob(statement, column);
    rv_result_add(result, type, bytes, sqlite3_column_bytes(statement, column));
}

static RvResult *run_query(RvDatabase *database, const RvQuery *query, GError **error)
{
    g_autoptr(sqlite3_stmt) statement = NULL;
    int status = sqlite3_prepare_v2(connection_of(database), query->sql, -1, &statement, NULL);
    int value_count = sqlite3_bind_parameter_count(statement);
    g_assert(value_count <= RV_QUERY_MAX_VALUES);
    for (int i = 0; status == SQLITE_OK && i < value_count; i++)
        status = bind(statement, i + 1, &query->values[i]);

    g_autoptr(RvResult) result = rv_result_new(sqlite3_column_count(statement));
    if (status == SQLITE_OK)
        while ((status = sqlite3_step(statement)) == SQLITE_ROW)
            for (int i = 0; i < (int)rv_result_width(result); i++)
                add_cell(result, statement, i);
    return status == SQLITE_DONE || explain_failure(database, error) ? g_steal_pointer(&result)
                                                                     : NULL;
}

static gboolean run_script(RvDatabase *database, const char *script, GError **error)
{
    return sqlite3_exec(connection_of(database), script, NULL, NULL, NULL) == SQLITE_OK ||
           explain_failure(database, error);
}

/* The others have nothing to do: all writers take turns, and the folder has a lock of its own. */
static gboolean obey(RvDatabase *database, RvOrder order, GError **error)
{
    /* IMMEDIATE waits for the lock; taking it halfway through would fail at once. */
    static const char *const scripts[RV_ORDERS] = {
        [RV_BEGIN_IN_TURN] = "BEGIN IMMEDIATE",
        [RV_BEGIN_ON_ROWS] = "BEGIN IMMEDIATE",
        [RV_BEGIN_READING] = "BEGIN",
        [RV_COMMIT] = "COMMIT",
        [RV_ROLL_BACK] = "ROLLBACK",
    };
    return !scripts[order] ||
           (order == RV_ROLL_BACK && sqlite3_get_autocommit(connection_of(database))) ||
           run_script(database, scripts[order], error);
}

static void await_news(RvDatabase *database G_GNUC_UNUSED, int patience_ms)
{
    g_usleep((gulong)patience_ms * G_TIME_SPAN_MILLISECOND);
}

static void close_sqlite(RvDatabase *database)
{
    sqlite3_close(connection_of(database));
    g_free(database->name);
    g_free(database);
}

static const RvDatabaseOps sqlite_ops = { RV_SQLITE, run_query,  run_script,
                                          obey,      await_news, close_sqlite };

RvDatabase *rv_database_open(const char *folder, const char *file, GError **error)
{
    Sqlite *sqlite = g_new(Sqlite, 1);
    *sqlite = (Sqlite){ { &sqlite_ops, g_strdup(folder) } };
    g_autoptr(RvDatabase) database = &sqlite->database;
    /* Absolute, or SQLite would take a folder named "file:..." for a URI. */
    g_autofree char *here = g_get_current_dir();
    g_autofree char *path =
        g_build_filename(g_path_is_absolute(folder) ? "" : here, folder, file, NULL);
    if (sqlite3_open_v2(path, &sqlite->connection, SQLITE_OPEN_READWRITE, NULL) != SQLITE_OK) {
        explain_failure(database, error);
        return NULL;
    }
    sqlite3_busy_timeout(sqlite->connection, RV_LOCK_PATIENCE_MS);
    return run_script(database, settings, error) ? g_steal_pointer(&database) : NULL;
}
