/* database.h: SQLite behind a few calls, with errors that a person can act on.
 *
 * Design: a query's SQL is a constant and its values are bound, so users' text stays text. Results
 * are copied out, so no lock outlives a call. */
#pragma once

#include "base/base.h"

typedef struct RvDatabase RvDatabase;

/* The file must exist. */
RvDatabase *rv_database_open(const char *folder, const char *file, GError **error);
void rv_database_close(RvDatabase *database);
const char *rv_database_get_folder(const RvDatabase *database);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvDatabase, rv_database_close)

typedef struct {
    enum { RV_SQL_NULL, RV_SQL_TEXT, RV_SQL_INTEGER, RV_SQL_BLOB } type;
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
    return (RvSqlValue){ .type = RV_SQL_BLOB, .blob = blob };
}

enum { RV_QUERY_MAX_VALUES = 12 };

/* For the end of a SELECT. SQLite, whose writers take turns, sees only a comment. */
#define RV_LOCKED " /*+FOR UPDATE*/"
#define RV_UNLESS_LOCKED " /*+FOR UPDATE SKIP LOCKED*/"

typedef struct {
    const char *sql;
    RvSqlValue values[RV_QUERY_MAX_VALUES];
} RvQuery;

typedef struct RvResult RvResult;

RvResult *rv_database_query(RvDatabase *database, const RvQuery *query, GError **error);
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
gint64 rv_result_integer(const RvResult *result, guint row, guint column);
const char *rv_result_get_text(const RvResult *result, guint row, guint column); /* never NULL */
GBytes *rv_result_blob(const RvResult *result, guint row, guint column);
void rv_result_free(RvResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvResult, rv_result_free)

/* Holds the write lock. Ending it without a commit undoes its changes. */
typedef RvDatabase RvTransaction;

RvTransaction *rv_transaction_begin(RvDatabase *database, GError **error);
/* Holds only the rows that it changes or locks, where the database can tell those apart. */
RvTransaction *rv_transaction_begin_on_rows(RvDatabase *database, GError **error);
/* Holds only a read lock, from its first query on. */
RvTransaction *rv_transaction_begin_reading(RvDatabase *database, GError **error);
gboolean rv_transaction_commit(RvTransaction *transaction, GError **error);
void rv_transaction_end(RvTransaction *transaction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvTransaction, rv_transaction_end)
