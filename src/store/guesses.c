/* guesses.c: slows the guessing of passwords, by name and by address.
 *
 * Design: each wrong guess adds to a debt of seconds, which time pays off; past a few guesses'
 * worth, the next must wait. So no wait is longer than one guess costs. An address from which an
 * account has signed in has a debt of its own for that name, so a stranger cannot lock it out. */
#include "store/internal.h"

enum {
    NAME_SECONDS = 180, /* 20 guesses an hour */
    NAME_GUESSES = 5,
    ADDRESS_SECONDS = 15,
    ADDRESS_GUESSES = 20, /* a whole office may share it */
    KNOWN_SECONDS = 90 * 24 * 60 * 60,
};

typedef struct {
    char *subject;
    gint64 due; /* when it is paid off */
    int cost, allowed;
} Debt;

typedef struct {
    Debt each[2];
} Debts;

static void clear_debts(Debts *debts)
{
    for (gsize i = 0; i < G_N_ELEMENTS(debts->each); i++)
        g_free(debts->each[i].subject);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Debts, clear_debts)

/* Keyed, as people type their password in the place of their name. */
static char *subject_of(const RvStore *store, const char *address, const char *name)
{
    g_autofree char *both = g_strconcat(address, name ? " " : NULL, name, NULL);
    g_autoptr(GBytes) hash = rv_key_hash(store->key, "guesses", both);
    return g_base64_encode(g_bytes_get_data(hash, NULL), g_bytes_get_size(hash));
}

/* Leaves `due` alone if there is no such row. */
static gboolean read_debt(RvStore *store, Debt *debt, gint64 now, GError **error)
{
    RvQuery query = { "SELECT due FROM guesses WHERE subject = ? AND kept > ?",
                      { rv_sql_text(debt->subject), rv_sql_integer(now) } };
    g_autoptr(RvResult) found = rv_database_query(store->database, &query, error);
    if (found && rv_result_count(found) > 0)
        debt->due = MAX(now, rv_result_integer(found, 0, 0));
    return found != NULL;
}

static gboolean read_debts(RvStore *store, const RvGuess *guess, Debts *debts, GError **error)
{
    Debt *by_address = &debts->each[0];
    Debt *by_name = &debts->each[1];
    *by_address = (Debt){ subject_of(store, guess->address, NULL), guess->now, ADDRESS_SECONDS,
                          ADDRESS_GUESSES };
    *by_name =
        (Debt){ subject_of(store, guess->address, guess->name), 0, NAME_SECONDS, NAME_GUESSES };
    if (!read_debt(store, by_address, guess->now, error) ||
        !read_debt(store, by_name, guess->now, error))
        return FALSE;
    if (by_name->due)
        return TRUE;
    g_free(by_name->subject);
    by_name->subject = subject_of(store, "", guess->name);
    by_name->due = guess->now;
    return read_debt(store, by_name, guess->now, error);
}

static gboolean write_debt(RvStore *store, const char *subject, gint64 due, gint64 kept,
                           GError **error)
{
    RvQuery insert = {
        "INSERT INTO guesses (subject, due, kept) VALUES (?, ?, ?)"
        " ON CONFLICT (subject) DO UPDATE SET due = excluded.due, kept = CASE"
        " WHEN guesses.kept > excluded.kept THEN guesses.kept ELSE excluded.kept END",
        { rv_sql_text(subject), rv_sql_integer(due), rv_sql_integer(kept) }
    };
    return rv_database_change(store->database, &insert, error);
}

static gboolean add_guesses(RvStore *store, const Debts *debts, int count, GError **error)
{
    for (gsize i = 0; i < G_N_ELEMENTS(debts->each); i++) {
        gint64 due = debts->each[i].due + count * debts->each[i].cost;
        if (!write_debt(store, debts->each[i].subject, due, due, error))
            return FALSE;
    }
    return TRUE;
}

int rv_store_charge_guess(RvStore *store, const RvGuess *guess, GError **error)
{
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(store->database, error);
    g_auto(Debts) debts = { 0 };
    if (!transaction || !read_debts(store, guess, &debts, error))
        return -1;
    gint64 wait = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(debts.each); i++) {
        const Debt *debt = &debts.each[i];
        wait = MAX(wait, debt->due - guess->now - (debt->allowed - 1) * debt->cost);
    }
    if (wait > 0)
        return (int)wait;
    RvQuery purge = { "DELETE FROM guesses WHERE kept <= ?", { rv_sql_integer(guess->now) } };
    return rv_database_change(store->database, &purge, error) &&
                   add_guesses(store, &debts, 1, error) && rv_transaction_commit(transaction, error)
               ? 0
               : -1;
}

gboolean rv_store_refund_guess(RvStore *store, const RvGuess *guess, GError **error)
{
    g_auto(Debts) debts = { 0 };
    g_autofree char *known = subject_of(store, guess->address, guess->name);
    return read_debts(store, guess, &debts, error) && add_guesses(store, &debts, -1, error) &&
           write_debt(store, known, guess->now, guess->now + KNOWN_SECONDS, error);
}
