/* postgres.c: a database that several machines share.
 *
 * Design: nothing is ever sent twice. A call that loses its connection fails, as do the others of
 * its transaction; the next one outside a transaction connects again. No wait is without an end. */
#include "store/engine.h"
#include "store/postgres_text.h"

#include <errno.h>
#include <libpq-fe.h>
#include <poll.h>
#include <string.h>

enum {
    /* For a server that is reached and says nothing. It may first wait for a lock. */
    ANSWER_PATIENCE_MS = RV_LOCK_PATIENCE_MS + 15 * 1000,
    SCRIPT_PATIENCE_MS = 30 * 60 * 1000, /* a migration may index a large table */
    MOST_SPARES = 4,                     /* about the requests that one page makes at once */
};

/* PostgreSQL's fixed numbers for its types. */
enum { BOOL_OID = 16, BYTEA_OID = 17, INT8_OID = 20, INT4_OID = 23, TEXT_OID = 25 };

/* Advisory locks, under "rpav" in ASCII. Each connection shares PRESENCE. */
#define TURN "(1919967606, 1)"
#define PRESENCE "(1919967606, 2)"

#define LOCK_TIMEOUT "lock_timeout = " G_STRINGIFY(RV_LOCK_PATIENCE_MS)

/* The server drops a client that holds locks and has been silent for 15 s, which is well within
 * the others' patience. */
static const char session[] =
    "SET idle_in_transaction_session_timeout = '15s'; SET tcp_user_timeout = '15s';"
    "SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5;"
    "SET default_transaction_isolation = 'read committed'; SET client_min_messages = error;"
    "SET jit = off; SELECT set_config('synchronous_commit', 'on', false)"
    "  WHERE current_setting('synchronous_commit') IN ('off', 'local');"
    "SET " LOCK_TIMEOUT ";"
    "SELECT pg_advisory_lock_shared" PRESENCE;

typedef struct {
    RvDatabase database;
    char *url;
    PGconn *connection;     /* NULL once it is lost */
    GHashTable *statements; /* types and text, to the name under which it is prepared */
    gboolean is_listening, is_being_admitted;
} Postgres;

static struct {
    GMutex lock;
    gboolean are_kept;
    GQueue all;
} spares;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PGresult, PQclear)

static void disconnect(Postgres *postgres)
{
    g_clear_pointer(&postgres->connection, PQfinish);
    g_hash_table_remove_all(postgres->statements);
    postgres->is_listening = FALSE;
}

static gboolean lose(Postgres *postgres, const char *cause, GError **error)
{
    g_autofree char *line = g_utf8_make_valid(cause, (gssize)strcspn(cause, "\n"));
    g_set_error(error, RV_ERROR, RV_ERROR_UNREACHABLE,
                "The database %s cannot be reached: %s. Check its server, the network, the URL and "
                "the password, then try again.",
                postgres->database.name, line);
    disconnect(postgres);
    return FALSE;
}

/* Only an error's details quote a row's values, and they are left out. */
static void explain_failure(Postgres *postgres, const PGresult *result, GError **error)
{
    const char *state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    const char *cause = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    const char *severity = PQresultErrorField(result, PG_DIAG_SEVERITY_NONLOCALIZED);
    const char *name = postgres->database.name;
    if (!state || !cause)
        lose(postgres, PQresultErrorMessage(result), error);
    else if (g_strcmp0(severity, "ERROR") != 0 || g_str_equal(state, "25006")) /* now a standby */
        lose(postgres, cause, error);
    else if (g_str_equal(state, "55P03") || g_str_equal(state, "40P01")) /* or deadlocked */
        g_set_error(error, RV_ERROR, RV_ERROR_STORE,
                    "Cannot use the database %s: another program, on this machine or another, "
                    "keeps it locked. Let that program finish, then try again.",
                    name);
    else if (g_str_equal(state, "22021"))
        g_set_error_literal(error, RV_ERROR, RV_ERROR_BAD_INPUT, "A name or an id is not UTF-8.");
    else
        g_set_error(error, RV_ERROR, RV_ERROR_STORE,
                    "Cannot use the database %s: %s (SQLSTATE %s). Tell its administrator.", name,
                    cause, state);
}

static gint64 deadline_in(int ms)
{
    return g_get_monotonic_time() + ms * G_TIME_SPAN_MILLISECOND;
}

static gboolean await_socket(PGconn *connection, short events, gint64 deadline)
{
    struct pollfd socket = { PQsocket(connection), events };
    for (;;) {
        gint64 left = MAX(0, deadline - g_get_monotonic_time()) + G_TIME_SPAN_MILLISECOND - 1;
        int ready = poll(&socket, 1, (int)(left / G_TIME_SPAN_MILLISECOND));
        if (ready >= 0 || errno != EINTR)
            return ready > 0;
    }
}

/* Until a result can be taken without waiting. Returns why none will come, or NULL. */
static const char *await_result(PGconn *connection, int patience_ms)
{
    for (;;) {
        int unsent = PQflush(connection);
        if (unsent == 0 && !PQisBusy(connection))
            return NULL;
        if (unsent >= 0 &&
            !await_socket(connection, unsent ? POLLIN | POLLOUT : POLLIN, deadline_in(patience_ms)))
            return "it has stopped answering";
        if (unsent < 0 || !PQconsumeInput(connection))
            return PQerrorMessage(connection);
    }
}

static gboolean is_failure(const PGresult *result)
{
    return result && PQresultStatus(result) == PGRES_FATAL_ERROR;
}

/* The last result of what was just sent. */
static PGresult *receive(Postgres *postgres, gboolean is_sent, int patience_ms, GError **error)
{
    PGconn *connection = postgres->connection;
    g_autoptr(PGresult) last = NULL;
    const char *cut = is_sent ? NULL : PQerrorMessage(connection);
    for (PGresult *next; !cut && !(cut = await_result(connection, patience_ms)) &&
                         (next = PQgetResult(connection));) {
        PQclear(last);
        last = next;
    }
    if (cut) {
        const char *farewell = PQresultErrorField(last, PG_DIAG_MESSAGE_PRIMARY);
        lose(postgres, farewell ? farewell : cut, error);
    } else if (!last || is_failure(last)) {
        explain_failure(postgres, last, error);
    } else {
        return g_steal_pointer(&last);
    }
    return NULL;
}

static gboolean execute(Postgres *postgres, const char *script, int patience_ms, GError **error)
{
    g_autoptr(PGresult) result =
        receive(postgres, PQsendQuery(postgres->connection, script), patience_ms, error);
    return result != NULL;
}

static void ignore_notice(void *data G_GNUC_UNUSED, const char *notice G_GNUC_UNUSED)
{
}

static gboolean connect_anew(Postgres *postgres, GError **error)
{
    /* The URL comes last, so that it may set any of the others. */
    const char *const settings[][2] = {
        { "connect_timeout", "10" },
        { "keepalives_idle", "5" },
        { "keepalives_interval", "2" },
        { "tcp_user_timeout", "15000" },
        { "target_session_attrs", "read-write" },
        { "fallback_application_name", "rpav" },
        { "client_encoding", "UTF8" },
        { "dbname", postgres->url },
    };
    const char *keywords[G_N_ELEMENTS(settings) + 1] = { 0 };
    const char *values[G_N_ELEMENTS(settings) + 1] = { 0 };
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++) {
        keywords[i] = settings[i][0];
        values[i] = settings[i][1];
    }
    disconnect(postgres);
    PGconn *connection = postgres->connection = PQconnectdbParams(keywords, values, TRUE);
    if (PQstatus(connection) != CONNECTION_OK || PQsetnonblocking(connection, TRUE) != 0)
        return lose(postgres, PQerrorMessage(connection), error);
    PQsetNoticeProcessor(connection, ignore_notice, NULL);
    RvDatabase *database = &postgres->database;
    postgres->is_being_admitted = TRUE;
    gboolean is_admitted = execute(postgres, session, ANSWER_PATIENCE_MS, error) &&
                           (!database->admit || database->admit(database->admit_data, error));
    postgres->is_being_admitted = FALSE;
    if (!is_admitted)
        disconnect(postgres);
    return is_admitted;
}

/* A server that has gone since the last call has mostly said so. */
static gboolean seems_alive(PGconn *connection)
{
    while (await_socket(connection, POLLIN, 0))
        if (!PQconsumeInput(connection))
            return FALSE;
    return PQstatus(connection) == CONNECTION_OK;
}

static gboolean get_ready(Postgres *postgres, GError **error)
{
    if (postgres->database.is_in_transaction || postgres->is_being_admitted)
        return postgres->connection || lose(postgres, "the connection was lost", error);
    return (postgres->connection && seems_alive(postgres->connection)) ||
           connect_anew(postgres, error);
}

static const char *prepare(Postgres *postgres, const RvQuery *query, int *count, GError **error)
{
    static const Oid oids[] = { [RV_SQL_NULL] = TEXT_OID,
                                [RV_SQL_TEXT] = TEXT_OID,
                                [RV_SQL_INTEGER] = INT8_OID,
                                [RV_SQL_BLOB] = BYTEA_OID };
    g_autofree char *sql = rv_postgres_translate(query, count);
    Oid types[RV_QUERY_MAX_VALUES];
    char signature[RV_QUERY_MAX_VALUES + 1] = "";
    for (int i = 0; i < *count; i++) {
        types[i] = oids[query->values[i].type];
        signature[i] = (char)('0' + query->values[i].type);
    }
    g_autofree char *key = g_strconcat(signature, sql, NULL);
    char *name = g_hash_table_lookup(postgres->statements, key);
    if (name)
        return name;
    name = g_strdup_printf("s%u", g_hash_table_size(postgres->statements));
    g_autoptr(PGresult) prepared =
        receive(postgres, PQsendPrepare(postgres->connection, name, sql, *count, types),
                ANSWER_PATIENCE_MS, error);
    if (prepared)
        g_hash_table_insert(postgres->statements, g_steal_pointer(&key), name);
    else
        g_clear_pointer(&name, g_free);
    return name;
}

static void add_cell(RvResult *result, const PGresult *found, int row, int column)
{
    const char *text = PQgetvalue(found, row, column);
    gsize size = PQgetlength(found, row, column);
    Oid type = PQftype(found, column);
    if (PQgetisnull(found, row, column)) {
        rv_result_add(result, RV_SQL_NULL, NULL, 0);
    } else if (type == BOOL_OID) {
        rv_result_add(result, RV_SQL_INTEGER, *text == 't' ? "1" : "0", 1);
    } else if (type == BYTEA_OID) {
        guint8 *bytes = PQunescapeBytea((const guint8 *)text, &size);
        if (!bytes) /* as GLib does */
            g_error("Out of memory.");
        rv_result_add(result, RV_SQL_BLOB, bytes, size);
        PQfreemem(bytes);
    } else {
        rv_result_add(result, type == INT8_OID || type == INT4_OID ? RV_SQL_INTEGER : RV_SQL_TEXT,
                      text, size);
    }
}

static RvResult *run_query(RvDatabase *database, const RvQuery *query, GError **error)
{
    Postgres *postgres = (Postgres *)database;
    int count = 0;
    const char *name = get_ready(postgres, error) ? prepare(postgres, query, &count, error) : NULL;
    if (!name)
        return NULL;
    const char *values[RV_QUERY_MAX_VALUES] = { 0 };
    int sizes[RV_QUERY_MAX_VALUES] = { 0 }, are_binary[RV_QUERY_MAX_VALUES] = { 0 };
    gint64 integers[RV_QUERY_MAX_VALUES];
    for (int i = 0; i < count; i++) {
        const RvSqlValue *value = &query->values[i];
        are_binary[i] = value->type != RV_SQL_TEXT;
        if (value->type == RV_SQL_TEXT) {
            values[i] = value->text;
        } else if (value->type == RV_SQL_INTEGER) {
            integers[i] = GINT64_TO_BE(value->integer);
            values[i] = (const char *)&integers[i];
            sizes[i] = sizeof *integers;
        } else if (value->type == RV_SQL_BLOB) {
            sizes[i] = (int)g_bytes_get_size(value->blob);
            values[i] = sizes[i] > 0 ? g_bytes_get_data(value->blob, NULL) : "";
        }
    }
    g_autoptr(PGresult) found = receive(
        postgres,
        PQsendQueryPrepared(postgres->connection, name, count, values, sizes, are_binary, 0),
        ANSWER_PATIENCE_MS, error);
    RvResult *result = found ? rv_result_new(PQnfields(found)) : NULL;
    for (int row = 0; found && row < PQntuples(found); row++)
        for (int column = 0; column < PQnfields(found); column++)
            add_cell(result, found, row, column);
    return result;
}

static gboolean run_script(RvDatabase *database, const char *script, GError **error)
{
    Postgres *postgres = (Postgres *)database;
    return get_ready(postgres, error) && execute(postgres, script, SCRIPT_PATIENCE_MS, error);
}

static gboolean obey(RvDatabase *database, RvOrder order, GError **error)
{
    static const char *const scripts[RV_ORDERS] = {
        [RV_BEGIN_IN_TURN] = ("BEGIN; SELECT pg_advisory_xact_lock" TURN),
        [RV_BEGIN_ON_ROWS] = "BEGIN",
        [RV_BEGIN_READING] = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
        [RV_TAKE_TURN] = ("SELECT pg_advisory_xact_lock" TURN),
        /* The server takes a moment to see that a program has ended. */
        [RV_EXCLUDE_OTHERS] =
            ("SET LOCAL lock_timeout = '500ms'; SELECT pg_advisory_xact_lock" PRESENCE ";"
             "SET LOCAL " LOCK_TIMEOUT),
        [RV_COMMIT] = "COMMIT",
        [RV_ROLL_BACK] = "ROLLBACK",
        [RV_NOTIFY] = "NOTIFY rpav",
    };
    Postgres *postgres = (Postgres *)database;
    PGTransactionStatusType status = PQtransactionStatus(postgres->connection);
    if (order == RV_ROLL_BACK)
        return !postgres->connection || status == PQTRANS_IDLE ||
               execute(postgres, scripts[order], ANSWER_PATIENCE_MS, error);
    /* The server would undo it, and call that a success. */
    if (order == RV_COMMIT && postgres->connection && status != PQTRANS_INTRANS) {
        g_set_error(error, RV_ERROR, RV_ERROR_STORE,
                    "The database %s refused a part of the change, so none of it was made.",
                    database->name);
        return FALSE;
    }
    return get_ready(postgres, error) &&
           execute(postgres, scripts[order], ANSWER_PATIENCE_MS, error);
}

static gboolean take_news(PGconn *connection)
{
    gboolean has_news = FALSE;
    for (PGnotify *news; (news = PQnotifies(connection)); has_news = TRUE)
        PQfreemem(news);
    return has_news;
}

static void await_news(RvDatabase *database, int patience_ms)
{
    Postgres *postgres = (Postgres *)database;
    gint64 deadline = deadline_in(patience_ms);
    if (get_ready(postgres, NULL) && postgres->is_listening) {
        PGconn *connection = postgres->connection;
        while (!take_news(connection) && await_socket(connection, POLLIN, deadline))
            if (!PQconsumeInput(connection))
                return;
        return;
    }
    postgres->is_listening =
        postgres->connection && execute(postgres, "LISTEN rpav", ANSWER_PATIENCE_MS, NULL);
    if (!postgres->is_listening)
        g_usleep(MAX(0, deadline - g_get_monotonic_time()));
}

void rv_database_keep_connections(void)
{
    spares.are_kept = TRUE;
}

static gboolean keep_as_spare(Postgres *postgres)
{
    g_autoptr(GMutexLocker) held G_GNUC_UNUSED = g_mutex_locker_new(&spares.lock);
    if (!spares.are_kept || spares.all.length >= MOST_SPARES || postgres->is_listening ||
        PQtransactionStatus(postgres->connection) != PQTRANS_IDLE)
        return FALSE;
    postgres->database.admit = NULL;
    g_queue_push_head(&spares.all, postgres);
    return TRUE;
}

static Postgres *take_spare(const char *url)
{
    g_autoptr(GMutexLocker) held G_GNUC_UNUSED = g_mutex_locker_new(&spares.lock);
    const Postgres *latest = g_queue_peek_head(&spares.all);
    return latest && g_str_equal(latest->url, url) ? g_queue_pop_head(&spares.all) : NULL;
}

static void close_postgres(RvDatabase *database)
{
    Postgres *postgres = (Postgres *)database;
    if (keep_as_spare(postgres))
        return;
    disconnect(postgres);
    g_hash_table_unref(postgres->statements);
    g_free(postgres->url);
    g_free(database->name);
    g_free(postgres);
}

static const RvDatabaseOps postgres_ops = { RV_POSTGRES, run_query,  run_script,
                                            obey,        await_news, close_postgres };

RvDatabase *rv_database_connect(const char *url, GError **error)
{
    Postgres *postgres = take_spare(url);
    if (!postgres) {
        char *name = rv_postgres_name(url, error);
        if (!name)
            return NULL;
        postgres = g_new(Postgres, 1);
        *postgres = (Postgres){
            { &postgres_ops, name },
            g_strdup(url),
            .statements = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        };
    }
    g_autoptr(RvDatabase) database = &postgres->database;
    return get_ready(postgres, error) ? g_steal_pointer(&database) : NULL;
}
