/* sessions.c: who is signed in. A row names nobody: see library/accounts.h. */
#include "store/internal.h"

/* So that a mouse on the live picture does not write at each move. */
enum { NOTED_EVERY_SECONDS = 60 };

gboolean rv_store_open_session(RvStore *store, const char *digest, const RvGuess *guess,
                               GError **error)
{
    RvQuery purge = { "DELETE FROM sessions WHERE created <= ?",
                      { rv_sql_integer(guess->now - RV_SESSION_SECONDS) } };
    RvQuery insert = { "INSERT INTO sessions (digest, created, seen) VALUES (?1, ?2, ?2)",
                       { rv_sql_text(digest), rv_sql_integer(guess->now) } };
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(store->database, error);
    return transaction && rv_store_refund_guess(store, guess, error) &&
           rv_database_change(store->database, &purge, error) &&
           rv_database_change(store->database, &insert, error) &&
           rv_store_insert_audit(store, "signed in", json_pack("{ss}", "address", guess->address),
                                 error) &&
           rv_transaction_commit(transaction, error);
}

gboolean rv_store_check_session(RvStore *store, const char *digest, gint64 now,
                                gboolean is_activity, GError **error)
{
    RvQuery query = { "SELECT seen FROM sessions WHERE digest = ? AND created > ? AND seen > ?",
                      { rv_sql_text(digest), rv_sql_integer(now - RV_SESSION_SECONDS),
                        rv_sql_integer(now - RV_SESSION_IDLE_SECONDS) } };
    g_autoptr(RvResult) found = rv_database_demand(store->database, &query, error,
                                                   RV_ERROR_NOT_FOUND, "The session has ended.");
    if (!found)
        return FALSE;
    RvQuery update = { "UPDATE sessions SET seen = ? WHERE digest = ?",
                       { rv_sql_integer(now), rv_sql_text(digest) } };
    /* A full disk must not keep anybody from stopping a run. */
    if (is_activity && now >= rv_result_integer(found, 0, 0) + NOTED_EVERY_SECONDS)
        rv_database_change(store->database, &update, NULL);
    return TRUE;
}

gboolean rv_store_close_session(RvStore *store, const char *digest, GError **error)
{
    RvQuery removal = { "DELETE FROM sessions WHERE digest = ?", { rv_sql_text(digest) } };
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(store->database, error);
    return transaction && rv_database_change(store->database, &removal, error) &&
           rv_store_insert_audit(store, "signed out", NULL, error) &&
           rv_transaction_commit(transaction, error);
}
