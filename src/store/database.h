/* database.h: SQLite or PostgreSQL behind a few calls, with errors that a person can act on.
 *
 * Design: a query's SQL is a constant and its values are bound, so users' text stays text. Results
 * are copied out, so no lock outlives a call. The SQL is what both databases take, with "?" or "?N"
 * for values and unixepoch() for the database's clock; see docs/database.md. */
#pragma once

#include "base/base.h"

typedef struct RvDatabase RvDatabase;

typedef enum { RV_SQLITE, RV_POSTGRES } RvEngine;

/* SQLite. The file must exist. */
RvDatabase *rv_database_open(const char *folder, const char *file, GError **error);
/* PostgreSQL. It, and any later call, fails with RV_ERROR_UNREACHABLE if the connection is refused
 * or lost; a change that was being committed may then have been made. */
RvDatabase *rv_database_connect(const char *url, GError **error);
void rv_database_close(RvDatabase *database);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvDatabase, rv_database_close)

RvEngine rv_database_engine(const RvDatabase *database);
/* For messages: SQLite's folder, or PostgreSQL's host and database. */
const char *rv_database_get_name(const RvDatabase *database);

/* Asked whenever a lost connection is made again, before anything else uses it. */
typedef gboolean RvAdmission(gpointer data, GError **error);
void rv_database_set_admission(RvDatabase *database, RvAdmission *admit, gpointer data);

/* From now on, a few connections that are closed stay for the next rv_database_connect. */
void rv_database_keep_connections(void);

typedef enum { RV_SQL_NULL, RV_SQL_TEXT, RV_SQL_INTEGER, RV_SQL_BLOB } RvSqlType;

typedef struct {
    RvSqlType type;
    const char *text;
    gint64 integer;
    GBytes *blob;
} RvSqlValue;

static inline RvSqlValue rv_sql_text(const char *text)
{
    return (RvSqlValue){ .type = text ? RV_SQL_TEXT : RV_SQL_NULL, .text = text };
}

static inline RvSqlValue rv_sql_integer(gint64 integer)
{
    return (RvSqlValue){ .type = RV_SQL_INTEGER, .integer = integer };
}

static inline RvSqlValue rv_sql_blob(GBytes *blob)
{
    return (RvSqlValue){ .type = blob ? RV_SQL_BLOB : RV_SQL_NULL, .blob = blob };
}

enum { RV_QUERY_MAX_VALUES = 20 }; /* no table has more columns */

/* For the end of a SELECT. SQLite, whose writers take turns, sees only a comment. */
#define RV_LOCKED " /*+FOR UPDATE*/"
#define RV_UNLESS_LOCKED " /*+FOR UPDATE SKIP LOCKED*/"

typedef struct {
    const char *sql;
    RvSqlValue values[RV_QUERY_MAX_VALUES];
} RvQuery;

typedef struct RvResult RvResult;

RvResult *rv_database_query(RvDatabase *database, const RvQuery *query, GError **error);
/* For one that must return a line: if it returns none, the error has that code and message. */
RvResult *rv_database_demand(RvDatabase *database, const RvQuery *query, GError **error,
                             RvError code, const char *format, ...) G_GNUC_PRINTF(5, 6);
/* For a statement that returns nothing. */
gboolean rv_database_change(RvDatabase *database, const RvQuery *query, GError **error);
/* Several statements, with no values. */
gboolean rv_database_run_script(RvDatabase *database, const char *script, GError **error);

/* Wakes, once it is committed, whoever awaits news. */
gboolean rv_database_notify(RvDatabase *database, GError **error);
/* Returns at news since the last call, or after that long; at once the first time that a connection
 * listens, since some may have been missed. SQLite has no news. */
void rv_database_await_news(RvDatabase *database, int patience_ms);

guint rv_result_count(const RvResult *result);
guint rv_result_width(const RvResult *result);
gint64 rv_result_integer(const RvResult *result, guint row, guint column);
const char *rv_result_get_text(const RvResult *result, guint row, guint column); /* never NULL */
const char *rv_result_get_text_or_null(const RvResult *result, guint row,
                                       guint column); /* if empty */
GBytes *rv_result_get_blob(const RvResult *result, guint row, guint column);
RvSqlValue rv_result_get_value(const RvResult *result, guint row, guint column);
void rv_result_free(RvResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvResult, rv_result_free)

/* Holds the write lock. Ending it without a commit undoes its changes. On PostgreSQL it fails
 * whole after any error, or after 15 s without a query. */
typedef RvDatabase RvTransaction;

RvTransaction *rv_transaction_begin(RvDatabase *database, GError **error);
/* Holds only the rows that it changes or locks, where the database can tell those apart. */
RvTransaction *rv_transaction_begin_on_rows(RvDatabase *database, GError **error);
/* Holds only a read lock, from its first query on. */
RvTransaction *rv_transaction_begin_reading(RvDatabase *database, GError **error);
gboolean rv_transaction_is_open(const RvDatabase *database);
/* From here on, it is as if rv_transaction_begin had begun it. */
gboolean rv_transaction_take_turn(RvTransaction *transaction, GError **error);
/* Fails if anything else is connected to PostgreSQL, and keeps newcomers waiting until it ends. */
gboolean rv_transaction_exclude_others(RvTransaction *transaction, GError **error);
gboolean rv_transaction_commit(RvTransaction *transaction, GError **error);
void rv_transaction_end(RvTransaction *transaction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvTransaction, rv_transaction_end)
