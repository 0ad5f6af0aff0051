/* broker.c: questions for the one `rpav serve` that holds a data folder's agents. */
#include "library/library.h"
#include "screen/far/agent.h"

enum {
    PATIENCE_SECONDS = 15,                 /* past the longest that it waits for the database */
    LONGEST_ANSWER = 100 * RV_MOST_AGENTS, /* bytes */
};

char *rv_broker_name(void)
{
    return rv_local_name("broker");
}

json_t *rv_broker_ask(char question)
{
    g_autofree char *name = rv_broker_name();
    g_autoptr(GSocket) broker = rv_local_connect(name);
    if (broker)
        g_socket_set_timeout(broker, PATIENCE_SECONDS);
    g_autofree char *text = g_malloc(LONGEST_ANSWER);
    json_t *answer =
        broker && rv_local_send(broker, &question, 1, -1)
            ? json_loadb(text, rv_local_receive(broker, text, LONGEST_ANSWER, NULL), 0, NULL)
            : NULL;
    return answer ? answer : json_object();
}

json_t *rv_library_list_agents(RvStore *store, GError **error)
{
    g_autoptr(json_t) roster = rv_library_read_roster(store, error);
    if (!roster)
        return NULL;
    g_autoptr(json_t) broker = rv_broker_ask(RV_BROKER_TELL);
    json_t *list = json_array();
    const char *name = NULL;
    json_t *agent = NULL;
    json_object_foreach(json_object_get(roster, "agents"), name, agent) {
        json_t *paired = json_object_get(agent, "paired");
        const char *status =
            json_string_value(json_object_get(json_object_get(broker, "statuses"), name));
        json_array_append_new(list, json_pack("{ss ss sO*}", "name", name, "status",
                                              !paired  ? "unpaired"
                                              : status ? status
                                                       : "offline",
                                              "paired", paired));
    }
    return json_pack("{so sO* sO*}", "agents", list, "address", json_object_get(broker, "address"),
                     "problem", json_object_get(broker, "problem"));
}
