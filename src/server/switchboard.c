#include "server/switchboard.h"

#include "server/lines.h"
#include "server/routes.h"
#include "server/screens.h"

#include <stdio.h>
#include <string.h>

enum { QUESTION_SECONDS = 1 }; /* a silent asker holds up every agent */

/* One paired agent. */
typedef struct {
    char *name;
    RvAgent *agent;
    RvLine *line; /* NULL while it is offline */
    char *secret; /* that the line gave */
} Desk;

struct RvSwitchboard {
    RvServer *server;
    GInetSocketAddress *address;
    GMainContext *context;
    GThread *thread;
    _Atomic gboolean is_closing;
    GSocket *door; /* NULL while another server is the broker */
    json_t *roster;
    GHashTable *desks; /* of the paired agents, by name */
    RvLines *lines;    /* NULL until an agent is invited */
    char *problem;     /* or NULL */
};

static void tell(RvLine *line, RvWireKind kind, const char *text)
{
    rv_line_send(
        rv_wire_to_bytes(&(RvWireMessage){ kind, .tail = text, .tail_size = strlen(text) }), line);
}

static void refuse(RvLine *line, RvRefusal refusal)
{
    rv_line_send(rv_wire_to_bytes(&(RvWireMessage){ RV_WIRE_REFUSED, .refusal = refusal }), line);
}

static void lose(gpointer data)
{
    Desk *desk = data;
    rv_agent_detach(desk->agent);
    desk->line = NULL;
    g_clear_pointer(&desk->secret, g_free);
}

static void free_desk(gpointer data)
{
    Desk *desk = data;
    if (desk->line)
        rv_line_cut(desk->line);
    rv_agent_free(desk->agent);
    g_free(desk->name);
    g_free(desk);
}

static gboolean is_paired(const RvSwitchboard *board, const char *name)
{
    return json_object_get(json_object_get(json_object_get(board->roster, "agents"), name),
                           "paired") != NULL;
}

static gboolean is_revoked(gpointer name, gpointer data, gpointer board)
{
    const Desk *desk = data;
    if (desk->line && !rv_roster_find_paired(((RvSwitchboard *)board)->roster, desk->secret))
        rv_line_cut(desk->line);
    return !is_paired(board, name);
}

static void seat_agents(RvSwitchboard *board)
{
    g_hash_table_foreach_remove(board->desks, is_revoked, board);
    json_t *agents = json_object_get(board->roster, "agents");
    for (void *each = json_object_iter(agents); each; each = json_object_iter_next(agents, each)) {
        const char *name = json_object_iter_key(each);
        RvAgent *agent = is_paired(board, name) && !g_hash_table_contains(board->desks, name)
                             ? rv_agent_new(name, rv_system_clock())
                             : NULL;
        if (!agent)
            continue;
        Desk *desk = g_new(Desk, 1);
        *desk = (Desk){ g_strdup(name), agent };
        g_hash_table_insert(board->desks, desk->name, desk);
        rv_screens_seat_agent(board->server->screens, name);
    }
}

static gboolean hear(RvLine *line, const RvWireMessage *message, gpointer data);

static gboolean open_lines(RvSwitchboard *board, GError **error)
{
    if (board->lines || json_object_size(json_object_get(board->roster, "agents")) == 0)
        return TRUE;
    g_autofree char *pem = g_strconcat(rv_json_text(board->roster, "certificate"),
                                       rv_json_text(board->roster, "key"), NULL);
    g_autoptr(GTlsCertificate) certificate = g_tls_certificate_new_from_pem(pem, -1, error);
    if (certificate)
        board->lines =
            rv_lines_open(board->address, certificate, (RvLineUser){ hear, lose, board }, error);
    return board->lines != NULL;
}

static void read_roster(RvSwitchboard *board)
{
    g_autoptr(GError) trouble = NULL;
    g_autoptr(RvStore) store = rv_store_open_default(&trouble);
    json_t *roster = store ? rv_library_read_roster(store, &trouble) : NULL;
    if (roster) {
        json_decref(board->roster);
        board->roster = roster;
        seat_agents(board);
        open_lines(board, &trouble);
    }
    g_autofree char *former = board->problem;
    board->problem = !trouble ? NULL
                     : trouble->domain == RV_ERROR
                         ? g_strdup(trouble->message)
                         : g_strdup_printf("Agents cannot connect. %s. \"rpav serve --agents\" "
                                           "chooses another address or port.",
                                           trouble->message);
    if (board->problem && g_strcmp0(former, board->problem) != 0)
        fprintf(stderr, "rpav: %s\n", board->problem);
}

static void pair(RvSwitchboard *board, RvLine *line, const char *code)
{
    /* The roster is asked first, so that a stranger never makes the disk work. */
    g_autoptr(RvStore) store = rv_roster_find_invited(board->roster, code, time(NULL))
                                   ? rv_store_open_default(NULL)
                                   : NULL;
    g_autofree char *secret = store ? rv_library_pair_agent(store, code, time(NULL), NULL) : NULL;
    if (!secret) {
        refuse(line, RV_REFUSED_CODE);
        return;
    }
    read_roster(board);
    tell(line, RV_WIRE_PAIRED, secret);
}

static gboolean welcome(RvSwitchboard *board, RvLine *line, const RvWireMessage *hello,
                        const char *secret)
{
    const char *name = rv_roster_find_paired(board->roster, secret);
    Desk *desk = name ? g_hash_table_lookup(board->desks, name) : NULL;
    if (!name)
        refuse(line, RV_REFUSED_STRANGER);
    if (!desk)
        return !name;
    if (desk->line)
        rv_line_cut(desk->line);
    desk->line = line;
    desk->secret = g_strdup(secret);
    rv_line_trust(line, desk);
    tell(line, RV_WIRE_WELCOME, name);
    rv_agent_attach(desk->agent, hello, rv_line_send, line);
    return TRUE;
}

/* As if the builder had asked. */
static void record(const RvSwitchboard *board, const Desk *desk, char *task)
{
    g_autoptr(json_t) body =
        json_pack("{si}", "screen", rv_screens_seat_agent(board->server->screens, desk->name));
    RvExchange exchange = { board->server, (char *[]){ g_strstrip(task), NULL }, .json = body };
    g_autoptr(GError) trouble = NULL;
    if (!rv_post_recording(&exchange, &trouble))
        tell(desk->line, RV_WIRE_NOTICE, trouble->message);
    g_bytes_unref(exchange.answer);
}

static gboolean hear(RvLine *line, const RvWireMessage *message, gpointer data)
{
    const Desk *desk = rv_line_get_owner(line);
    if (desk && message->kind != RV_WIRE_RECORD)
        return rv_agent_receive(desk->agent, message);
    g_autofree char *text = g_strndup(message->tail ? message->tail : "", message->tail_size);
    if (desk)
        record(data, desk, text);
    else if (message->kind != RV_WIRE_PAIR && message->kind != RV_WIRE_HELLO)
        return FALSE;
    else if (message->version != RV_WIRE_VERSION)
        refuse(line, RV_REFUSED_VERSION);
    else if (message->kind == RV_WIRE_PAIR)
        pair(data, line, text);
    else
        return welcome(data, line, message, text);
    return TRUE;
}

/* As a clerk types it in the agent. */
static char *describe_address(const RvSwitchboard *board)
{
    GInetAddress *address = g_inet_socket_address_get_address(board->address);
    g_autofree char *number = g_inet_address_to_string(address);
    const char *host = g_inet_address_get_is_any(address) ? g_get_host_name() : number;
    return g_strdup_printf(strchr(host, ':') ? "[%s]:%d" : "%s:%d", host,
                           rv_lines_get_port(board->lines));
}

static void add_status(gpointer name, gpointer desk, gpointer statuses)
{
    json_object_set_new(statuses, name, json_string(rv_agent_get_status(((Desk *)desk)->agent)));
}

static gboolean answer_question(GSocket *door, GIOCondition condition G_GNUC_UNUSED, gpointer data)
{
    RvSwitchboard *board = data;
    g_autoptr(GSocket) asker = rv_local_accept(door);
    char question = 0;
    if (asker)
        g_socket_set_timeout(asker, QUESTION_SECONDS);
    if (!asker || rv_local_receive(asker, &question, 1, NULL) == 0)
        return G_SOURCE_CONTINUE;
    if (question == RV_BROKER_REREAD)
        read_roster(board);
    json_t *statuses = json_object();
    g_hash_table_foreach(board->desks, add_status, statuses);
    g_autofree char *address = board->lines ? describe_address(board) : NULL;
    g_autoptr(json_t) answer = json_pack("{so ss* ss*}", "statuses", statuses, "address", address,
                                         "problem", board->problem);
    g_autofree char *text = json_dumps(answer, JSON_COMPACT | JSON_SORT_KEYS);
    rv_local_send(asker, text, strlen(text), -1);
    return G_SOURCE_CONTINUE;
}

static void attach(RvSwitchboard *board, GSource *source, GSourceFunc function)
{
    g_source_set_callback(source, function, board, NULL);
    g_source_attach(source, board->context);
    g_source_unref(source);
}

static void ping(gpointer name G_GNUC_UNUSED, gpointer data, gpointer unused G_GNUC_UNUSED)
{
    const Desk *desk = data;
    if (desk->line && !rv_agent_ping(desk->agent))
        rv_line_cut(desk->line);
}

static gboolean tick(gpointer data)
{
    RvSwitchboard *board = data;
    g_autofree char *name = board->door ? NULL : rv_broker_name();
    if (name && (board->door = rv_local_listen(name)))
        attach(board, g_socket_create_source(board->door, G_IO_IN, NULL),
               G_SOURCE_FUNC(answer_question));
    if (board->door && (name || board->problem))
        read_roster(board);
    g_hash_table_foreach(board->desks, ping, NULL);
    return G_SOURCE_CONTINUE;
}

static gpointer run(gpointer data)
{
    RvSwitchboard *board = data;
    g_main_context_push_thread_default(board->context);
    while (!board->is_closing)
        g_main_context_iteration(board->context, TRUE);
    g_hash_table_unref(board->desks);
    g_clear_pointer(&board->lines, rv_lines_close);
    g_main_context_pop_thread_default(board->context);
    return NULL;
}

static GInetSocketAddress *parse_address(const char *text, GError **error)
{
    guint64 port = RV_AGENT_PORT;
    gboolean is_port = !text || g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT16, &port, NULL);
    g_autoptr(GSocketConnectable) parsed =
        g_network_address_parse(is_port ? "0.0.0.0" : text, port, NULL);
    GNetworkAddress *parts = (GNetworkAddress *)parsed;
    g_autoptr(GInetAddress) address =
        parts ? g_inet_address_new_from_string(g_network_address_get_hostname(parts)) : NULL;
    if (address)
        return G_INET_SOCKET_ADDRESS(
            g_inet_socket_address_new(address, g_network_address_get_port(parts)));
    rv_refuse(error, RV_ERROR_USAGE,
              "--agents takes a port, or one of this machine's addresses and a port, such as "
              "10.0.0.5:8471.");
    return NULL;
}

RvSwitchboard *rv_switchboard_new(RvServer *server, GError **error)
{
    GInetSocketAddress *address = parse_address(server->options->agents, error);
    if (!address)
        return NULL;
    RvSwitchboard *board = g_new(RvSwitchboard, 1);
    *board =
        (RvSwitchboard){ server, address, g_main_context_new(),
                         .desks = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_desk) };
    /* Here, so that agents are served by the time that the server says that it is. */
    g_main_context_push_thread_default(board->context);
    tick(board);
    g_main_context_pop_thread_default(board->context);
    attach(board, g_timeout_source_new(RV_WIRE_PING_EVERY_MS), tick);
    board->thread = g_thread_new("switchboard", run, board);
    return board;
}

void rv_switchboard_free(RvSwitchboard *board)
{
    board->is_closing = TRUE;
    g_main_context_wakeup(board->context);
    g_thread_join(board->thread);
    g_main_context_unref(board->context);
    g_clear_object(&board->door);
    g_object_unref(board->address);
    json_decref(board->roster);
    g_free(board->problem);
    g_free(board);
}
