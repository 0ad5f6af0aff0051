/* sign_in.c: from a password to a session, and from a token to whoever holds it. A session's token
 * is its account's name, a colon and a secret. */
#include "library/credentials.h"

#include <string.h>

static json_t *account_named(const json_t *people, const char *name)
{
    return json_object_get(json_object_get(people, "accounts"), name);
}

static char *open_session(RvStore *store, const RvGuess *guess, const char *stamp, GError **error)
{
    g_autofree char *secret = rv_secret_make();
    g_autofree char *token = g_strconcat(guess->name, ":", secret, NULL);
    g_autofree char *digest = rv_text_digest(stamp, token);
    return rv_store_open_session(store, digest, guess, error) ? g_steal_pointer(&token) : NULL;
}

static char *let_in(RvStore *store, const RvGuess *guess, const json_t *account,
                    const char *new_password, GError **error)
{
    const char *former = rv_json_text(account, "stamp");
    g_autofree char *actor = g_strdup(rv_actor_get());
    rv_actor_set(guess->name);
    g_autofree char *stamp =
        new_password ? rv_account_renew_password(store, guess->name, former, new_password, error)
                     : g_strdup(former);
    char *token = stamp ? open_session(store, guess, stamp, error) : NULL;
    rv_actor_set(actor);
    return token;
}

char *rv_library_sign_in(RvStore *store, RvSignIn *attempt, GError **error)
{
    g_autofree char *name = rv_name_tidy(attempt->guess.name);
    RvGuess guess = { name, attempt->guess.address, attempt->guess.now };
    if (attempt->new_password && !rv_password_is_fit(attempt->new_password, name, error))
        return NULL;
    int wait = rv_store_charge_guess(store, &guess, error);
    attempt->wait = MAX(0, wait);
    if (wait > 0)
        g_set_error(error, RV_ERROR, RV_ERROR_CONFLICT,
                    "Too many wrong passwords were tried. Try again in %d s.", wait);
    g_autoptr(json_t) people = wait == 0 ? rv_store_read_setting(store, RV_PEOPLE, error) : NULL;
    if (!people)
        return NULL;
    const json_t *account = account_named(people, name);
    if (rv_password_matches(rv_json_text(account, "hash"), attempt->password))
        return let_in(store, &guess, account, attempt->new_password, error);
    /* A name that is nobody's may be a password in the wrong field. */
    if (rv_store_audit(
            store, "sign-in refused",
            json_pack("{ss? ss}", "account", account ? name : NULL, "address", guess.address),
            error))
        g_set_error_literal(error, RV_ERROR, RV_ERROR_NOT_FOUND,
                            "The name or the password is wrong.");
    return NULL;
}

void rv_caller_clear(RvCaller *caller)
{
    g_free(caller->name);
    g_free(caller->session);
    *caller = (RvCaller){ 0 };
}

static gboolean find_token(json_t *people, const char *token, RvCaller *caller)
{
    g_autofree char *digest = rv_text_digest("", token);
    const char *name = NULL;
    json_t *entry = NULL;
    json_object_foreach(json_object_get(people, "tokens"), name, entry) {
        if (g_strcmp0(rv_json_text(entry, "hash"), digest) == 0) {
            *caller = (RvCaller){ g_strconcat("token:", name, NULL),
                                  rv_account_role_named(rv_json_text(entry, "role")) };
            return TRUE;
        }
    }
    return FALSE;
}

gboolean rv_library_identify(RvStore *store, const char *token, gint64 now, gboolean is_activity,
                             RvCaller *caller, GError **error)
{
    g_autoptr(json_t) people = rv_store_read_setting(store, RV_PEOPLE, error);
    if (!people || find_token(people, token, caller))
        return people != NULL;
    g_autofree char *name = g_strndup(token, strcspn(token, ":"));
    const json_t *account = account_named(people, name);
    /* An unknown name takes the same way, and so as long. */
    g_autofree char *digest = rv_text_digest(account ? rv_json_text(account, "stamp") : "", token);
    if (!rv_store_check_session(store, digest, now, is_activity, error))
        return FALSE;
    if (!account) {
        g_set_error_literal(error, RV_ERROR, RV_ERROR_NOT_FOUND, "The session has ended.");
        return FALSE;
    }
    *caller =
        (RvCaller){ g_steal_pointer(&name), rv_account_role_named(rv_json_text(account, "role")),
                    g_steal_pointer(&digest) };
    return TRUE;
}
