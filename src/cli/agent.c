#include "cli/cli.h"

#include <stdio.h>

static const char description[] =
    "Keeps the list of Windows desktops whose agent, rpav-agent.exe, may connect to\n"
    "\"rpav serve\". Each is then the screen agent://NAME. ACTION is one of:\n"
    "  pair NAME     prints a code to type in the agent\n"
    "  list          names them, with their status\n"
    "  revoke NAME   cuts it off, at once and for good";

static gboolean pair(RvStore *store, const char *name, gboolean json, GError **error)
{
    g_autoptr(json_t) invitation = rv_library_invite_agent(store, name, time(NULL), error);
    if (!invitation)
        return FALSE;
    g_autoptr(json_t) broker = rv_broker_ask(RV_BROKER_REREAD);
    json_t *address = json_object_get(broker, "address");
    if (address)
        json_object_set(invitation, "address", address);
    else
        fprintf(stderr, "rpav: %s\n",
                json_object_get(broker, "problem")
                    ? rv_json_text(broker, "problem")
                    : "start \"rpav serve\" too: the agent connects to it, on port 8471.");
    if (json)
        rv_cli_print_json(invitation);
    else
        printf("Start rpav-agent.exe on that desktop within %d minutes, and give it:\n"
               "  Server  %s\n  Code    %s\n",
               RV_CODE_MINUTES, address ? json_string_value(address) : g_get_host_name(),
               rv_json_text(invitation, "code"));
    return TRUE;
}

static gboolean list(RvStore *store, gboolean json, GError **error)
{
    g_autoptr(json_t) all = rv_library_list_agents(store, error);
    json_t *agents = json_object_get(all, "agents");
    for (gsize i = 0; i < json_array_size(agents); i++) {
        const json_t *agent = json_array_get(agents, i);
        if (json)
            rv_cli_print_json(agent);
        else
            printf("%-24s %s\n", rv_json_text(agent, "name"), rv_json_text(agent, "status"));
    }
    if (json_object_get(all, "problem"))
        fprintf(stderr, "rpav: %s\n", rv_json_text(all, "problem"));
    return all != NULL;
}

static gboolean cut_off(RvStore *store, const char *name, GError **error)
{
    if (!rv_library_revoke_agent(store, name, error))
        return FALSE;
    json_decref(rv_broker_ask(RV_BROKER_REREAD));
    return TRUE;
}

RvExit rv_command_agent(int argc, char **argv, GError **error)
{
    gboolean json = FALSE;
    const GOptionEntry options[] = {
        { "json", 0, 0, G_OPTION_ARG_NONE, &json, "Print one JSON object a line" },
        { NULL },
    };
    if (!rv_cli_parse(argc, argv, "ACTION [NAME]", description, options, error))
        return RV_EXIT_USAGE;
    const char *name = argv[2];
    gboolean pairs = g_str_equal(argv[1], "pair");
    if (name ? !pairs && !g_str_equal(argv[1], "revoke") : !g_str_equal(argv[1], "list"))
        return rv_cli_refuse_usage(error, "\"rpav agent\" takes pair NAME, list or revoke NAME.");
    g_autoptr(RvStore) store = rv_store_open_default(error);
    if (!store)
        return RV_EXIT_ERROR;
    gboolean is_done = !name   ? list(store, json, error)
                       : pairs ? pair(store, name, json, error)
                               : cut_off(store, name, error);
    return is_done ? RV_EXIT_OK : RV_EXIT_ERROR;
}
