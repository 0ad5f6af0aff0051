/* agents.c: the routes that pair, list and revoke Windows agents. */
#include "server/routes.h"

gboolean rv_get_agents(RvExchange *exchange, GError **error)
{
    return rv_answer(exchange, rv_library_list_agents(exchange->store, error));
}

gboolean rv_post_agent(RvExchange *exchange, GError **error)
{
    const char *name = NULL;
    const RvField fields[] = { { "name", &name, .is_needed = TRUE }, { NULL } };
    json_t *invitation = rv_exchange_read(exchange, fields, error)
                             ? rv_library_invite_agent(exchange->store, name, time(NULL), error)
                             : NULL;
    if (!invitation)
        return FALSE;
    json_decref(rv_broker_ask(RV_BROKER_REREAD));
    json_object_set_new(invitation, "minutes", json_integer(RV_CODE_MINUTES));
    return rv_answer(exchange, invitation);
}

gboolean rv_delete_agent(RvExchange *exchange, GError **error)
{
    if (!rv_library_revoke_agent(exchange->store, exchange->holes[0], error))
        return FALSE;
    json_decref(rv_broker_ask(RV_BROKER_REREAD));
    return rv_answer(exchange, json_object());
}

gboolean rv_get_agent_program(RvExchange *exchange, GError **error G_GNUC_UNUSED)
{
    return rv_answer_bytes(exchange, "application/octet-stream", rv_resource("rpav-agent.exe"));
}
