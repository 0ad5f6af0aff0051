#include "server/admission.h"

#include "server/monitor.h"

#include <libsoup/soup.h>
#include <sodium.h>
#include <string.h>

static gboolean is_same_secret(const char *given, const char *own)
{
    return own && strlen(given) == strlen(own) && sodium_memcmp(given, own, strlen(own)) == 0;
}

static gboolean refuse_stranger(RvExchange *exchange, GError **error)
{
    exchange->status = SOUP_STATUS_UNAUTHORIZED;
    return rv_refuse(error, RV_ERROR_BAD_INPUT,
                     "This needs a valid token, as \"Authorization: Bearer\". Sign in, or use an "
                     "API token.");
}

/* Once there are accounts there always are. Until they have been seen, a store that is out of
 * reach must not keep the desk's owner from stopping a run. */
static gboolean has_accounts(RvServer *server)
{
    g_autoptr(RvStore) store = rv_store_open_default(NULL);
    if (store && rv_library_count_accounts(store, NULL) > 0)
        g_atomic_int_set(&server->has_accounts, TRUE);
    return g_atomic_int_get(&server->has_accounts);
}

static gboolean refuse_role(RvExchange *exchange, const RvRoute *route, RvStore *store,
                            GError **error)
{
    const RvCaller *caller = &exchange->caller;
    g_autofree char *asked = g_strconcat(route->method, " ", route->path, NULL);
    g_autofree char *key = g_strconcat("refused ", caller->name, " ", asked, NULL);
    if (rv_monitor_is_news(exchange->server->monitor, key))
        rv_store_audit(store, "refused",
                       json_pack("{ss ss ss}", "route", asked, "role",
                                 rv_account_role_name(caller->role), "address", exchange->address),
                       NULL);
    exchange->status = SOUP_STATUS_FORBIDDEN;
    return rv_refuse(error, RV_ERROR_BAD_INPUT, "This needs the role \"%s\". Yours is \"%s\".",
                     rv_account_role_name(route->role), rv_account_role_name(caller->role));
}

gboolean rv_admit_override(RvExchange *exchange, GError **error)
{
    if (exchange->caller.role >= RV_AUTHOR ||
        !json_is_true(json_object_get(exchange->json, "unattended")))
        return TRUE;
    exchange->status = SOUP_STATUS_FORBIDDEN;
    return rv_refuse(error, RV_ERROR_BAD_INPUT,
                     "\"unattended\" needs the role \"author\". A workflow that has earned running "
                     "alone does so without it.");
}

gboolean rv_admit(RvExchange *exchange, const RvRoute *route, GError **error)
{
    RvServer *server = exchange->server;
    RvCaller *caller = &exchange->caller;
    rv_caller_clear(caller);
    rv_actor_set(NULL);
    if (!exchange->token)
        return refuse_stranger(exchange, error);
    if (is_same_secret(exchange->token, server->token)) {
        if (!server->is_token_given && has_accounts(server))
            return refuse_stranger(exchange, error);
        caller->role = RV_ADMINISTRATOR;
        return TRUE;
    }
    /* An open page reads by itself, all night long. */
    gboolean is_activity = route && !g_str_equal(route->method, "GET");
    g_autoptr(RvStore) store = rv_store_open_default(error);
    g_autoptr(GError) trouble = NULL;
    if (!store)
        return FALSE;
    if (!rv_library_identify(store, exchange->token, time(NULL), is_activity, caller, &trouble)) {
        if (g_error_matches(trouble, RV_ERROR, RV_ERROR_NOT_FOUND))
            return refuse_stranger(exchange, error);
        g_propagate_error(error, g_steal_pointer(&trouble));
        return FALSE;
    }
    rv_actor_set(caller->name);
    return !route || caller->role >= route->role || refuse_role(exchange, route, store, error);
}
