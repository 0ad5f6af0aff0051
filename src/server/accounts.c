/* accounts.c: the routes for signing in and out, accounts and tokens. */
#include "server/routes.h"

#include <libsoup/soup.h>

gboolean rv_get_sign_in(RvExchange *exchange, GError **error)
{
    int count = rv_library_count_accounts(exchange->store, error);
    return count >= 0 && rv_answer(exchange, json_pack("{sb}", "has_accounts", count > 0));
}

static gboolean sign_in(RvExchange *exchange, RvSignIn *attempt, guint status_if_wrong,
                        GError **error)
{
    attempt->guess.address = exchange->address;
    attempt->guess.now = time(NULL);
    g_autoptr(GError) trouble = NULL;
    g_autofree char *token = rv_library_sign_in(exchange->store, attempt, &trouble);
    if (token)
        return rv_answer(exchange, json_pack("{ss}", "token", token));
    exchange->retry_seconds = attempt->wait;
    if (attempt->wait > 0)
        exchange->status = RV_STATUS_TOO_MANY_REQUESTS;
    else if (g_error_matches(trouble, RV_ERROR, RV_ERROR_NOT_FOUND))
        exchange->status = status_if_wrong;
    g_propagate_error(error, g_steal_pointer(&trouble));
    return FALSE;
}

gboolean rv_post_sign_in(RvExchange *exchange, GError **error)
{
    RvSignIn attempt = { 0 };
    const RvField fields[] = { { "name", &attempt.guess.name, .is_needed = TRUE },
                               { "password", &attempt.password, .is_needed = TRUE },
                               { NULL } };
    return rv_exchange_read(exchange, fields, error) &&
           sign_in(exchange, &attempt, SOUP_STATUS_UNAUTHORIZED, error);
}

gboolean rv_answer_session(RvExchange *exchange, GError **error G_GNUC_UNUSED)
{
    const RvCaller *caller = &exchange->caller;
    g_autofree char *name = rv_actor_name();
    return rv_answer(exchange, json_pack("{ss ss ss}", "name", name, "role",
                                         rv_account_role_name(caller->role), "kind",
                                         caller->session ? "account"
                                         : caller->name  ? "token"
                                                         : "owner"));
}

static gboolean has_session(const RvExchange *exchange, GError **error)
{
    return exchange->caller.session ||
           rv_refuse(error, RV_ERROR_CONFLICT, "This is for a person who has signed in.");
}

gboolean rv_delete_session(RvExchange *exchange, GError **error)
{
    return has_session(exchange, error) &&
           rv_store_close_session(exchange->store, exchange->caller.session, error) &&
           rv_answer(exchange, json_object());
}

gboolean rv_post_own_password(RvExchange *exchange, GError **error)
{
    RvSignIn attempt = { { exchange->caller.name } };
    const RvField fields[] = { { "password", &attempt.password, .is_needed = TRUE },
                               { "new_password", &attempt.new_password, .is_needed = TRUE },
                               { NULL } };
    return rv_exchange_read(exchange, fields, error) && has_session(exchange, error) &&
           sign_in(exchange, &attempt, SOUP_STATUS_FORBIDDEN, error);
}

gboolean rv_get_accounts(RvExchange *exchange, GError **error)
{
    return rv_answer(exchange, rv_library_list_accounts(exchange->store, error));
}

gboolean rv_post_account(RvExchange *exchange, GError **error)
{
    const char *name = NULL;
    const char *password = NULL;
    int role = 0;
    const RvField fields[] = { { "name", &name, .is_needed = TRUE },
                               { "role", .choice = &role, RV_ACCOUNT_ROLES, .is_needed = TRUE },
                               { "password", &password, .is_needed = TRUE },
                               { NULL } };
    return rv_exchange_read(exchange, fields, error) &&
           rv_library_add_account(exchange->store, name, RV_VIEWER + role, password, error) &&
           rv_answer(exchange, json_object());
}

gboolean rv_post_account_change(RvExchange *exchange, GError **error)
{
    const char *password = NULL;
    int role = -1;
    const RvField fields[] = { { "role", .choice = &role, RV_ACCOUNT_ROLES },
                               { "password", &password },
                               { NULL } };
    return rv_exchange_read(exchange, fields, error) &&
           (role >= 0 || password ||
            rv_refuse(error, RV_ERROR_BAD_INPUT, "Give a \"role\" or a \"password\".")) &&
           rv_library_change_account(exchange->store, exchange->holes[0],
                                     role < 0 ? 0 : RV_VIEWER + role, password, error) &&
           rv_answer(exchange, json_object());
}

gboolean rv_delete_account(RvExchange *exchange, GError **error)
{
    return rv_library_remove_account(exchange->store, exchange->holes[0], error) &&
           rv_answer(exchange, json_object());
}

gboolean rv_post_token(RvExchange *exchange, GError **error)
{
    const char *name = NULL;
    int role = 0;
    const RvField fields[] = { { "name", &name, .is_needed = TRUE },
                               { "role", .choice = &role, RV_ACCOUNT_ROLES, .is_needed = TRUE },
                               { NULL } };
    g_autofree char *token =
        rv_exchange_read(exchange, fields, error)
            ? rv_library_add_token(exchange->store, name, RV_VIEWER + role, error)
            : NULL;
    return token && rv_answer(exchange, json_pack("{ss}", "token", token));
}

gboolean rv_delete_token(RvExchange *exchange, GError **error)
{
    return rv_library_revoke_token(exchange->store, exchange->holes[0], error) &&
           rv_answer(exchange, json_object());
}
