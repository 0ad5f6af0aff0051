#include "server/lines.h"

#include <libsoup/soup.h>
#include <linux/tcp.h>
#include <netinet/in.h>

enum {
    MOST_STRANGERS = 24, /* each stalled handshake holds a thread of GIO, which adds them slowly */
    GREETING_MS = 10000, /* for TLS, the upgrade and the first message */
    GREETING_BYTES = 65536, /* for the same; they take about 2,000 */
    WEIGH_EVERY_MS = 20,    /* libsoup limits each fragment of a message, but not their number */
};

struct RvLines {
    GMainContext *context;
    GSocketService *service;
    int port;
    GTlsCertificate *certificate;
    SoupServer *soup;
    RvLineUser user;
    GQueue strangers, trusted; /* oldest first */
    GSource *weighing;         /* while there are strangers */
};

struct RvLine {
    RvLines *lines;
    GSocket *socket;
    GSocketAddress *peer;
    gint64 since_ms;
    SoupWebsocketConnection *websocket; /* or NULL */
    gpointer owner;
};

void rv_line_cut(RvLine *line)
{
    RvLines *lines = line->lines;
    g_queue_remove(line->owner ? &lines->trusted : &lines->strangers, line);
    if (line->owner)
        lines->user.lose(line->owner);
    g_socket_shutdown(line->socket, TRUE, TRUE, NULL);
    if (line->websocket)
        g_signal_handlers_disconnect_by_data(line->websocket, line);
    g_clear_object(&line->websocket);
    g_object_unref(line->socket);
    g_object_unref(line->peer);
    g_free(line);
}

void rv_line_trust(RvLine *line, gpointer owner)
{
    line->owner = owner;
    g_queue_remove(&line->lines->strangers, line);
    g_queue_push_tail(&line->lines->trusted, line);
}

gpointer rv_line_get_owner(const RvLine *line)
{
    return line->owner;
}

typedef struct {
    SoupWebsocketConnection *websocket;
    GBytes *message;
} Parcel;

static gboolean deliver(gpointer data)
{
    const Parcel *parcel = data;
    if (soup_websocket_connection_get_state(parcel->websocket) == SOUP_WEBSOCKET_STATE_OPEN)
        soup_websocket_connection_send_message(parcel->websocket, SOUP_WEBSOCKET_DATA_BINARY,
                                               parcel->message);
    return G_SOURCE_REMOVE;
}

static void free_parcel(gpointer data)
{
    Parcel *parcel = data;
    g_object_unref(parcel->websocket);
    g_bytes_unref(parcel->message);
    g_free(parcel);
}

/* Never at once: a write that fails would call back into a caller that holds its lock. */
void rv_line_send(GBytes *message, gpointer link)
{
    const RvLine *line = link;
    Parcel *parcel = g_new(Parcel, 1);
    *parcel = (Parcel){ g_object_ref(line->websocket), message };
    g_autoptr(GSource) source = g_idle_source_new();
    g_source_set_priority(source, G_PRIORITY_DEFAULT);
    g_source_set_callback(source, deliver, parcel, free_parcel);
    g_source_attach(source, line->lines->context);
}

static void hear(RvLine *line, int type, GBytes *bytes)
{
    const RvLineUser *user = &line->lines->user;
    RvWireMessage message;
    if (type != SOUP_WEBSOCKET_DATA_BINARY ||
        !rv_wire_parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &message) ||
        !user->hear(line, &message, user->data))
        rv_line_cut(line);
}

static void take_websocket(SoupServer *soup G_GNUC_UNUSED, SoupServerMessage *request,
                           const char *path G_GNUC_UNUSED, SoupWebsocketConnection *websocket,
                           gpointer data)
{
    const RvLines *lines = data;
    for (const GList *each = lines->strangers.head; each; each = each->next) {
        RvLine *line = each->data;
        if (line->peer != soup_server_message_get_remote_address(request))
            continue;
        line->websocket = g_object_ref(websocket);
        soup_websocket_connection_set_max_incoming_payload_size(websocket, RV_WIRE_LONGEST + 1);
        g_signal_connect_swapped(websocket, "message", G_CALLBACK(hear), line);
        g_signal_connect_swapped(websocket, "closed", G_CALLBACK(rv_line_cut), line);
    }
}

static gboolean has_overstayed(const RvLine *line)
{
    struct tcp_info info;
    socklen_t size = sizeof info;
    return rv_system_ms() - line->since_ms >= GREETING_MS || g_socket_is_closed(line->socket) ||
           getsockopt(g_socket_get_fd(line->socket), IPPROTO_TCP, TCP_INFO, &info, &size) != 0 ||
           info.tcpi_bytes_received > GREETING_BYTES;
}

static gboolean weigh_strangers(gpointer data)
{
    RvLines *lines = data;
    for (GList *each = lines->strangers.head, *next = NULL; each; each = next) {
        next = each->next;
        if (has_overstayed(each->data))
            rv_line_cut(each->data);
    }
    if (lines->strangers.length == 0)
        g_clear_pointer(&lines->weighing, g_source_unref);
    return lines->weighing != NULL;
}

static gboolean answer(RvLines *lines, GSocketConnection *connection)
{
    g_autoptr(GSocketAddress) here = g_socket_connection_get_local_address(connection, NULL);
    g_autoptr(GSocketAddress) peer = g_socket_connection_get_remote_address(connection, NULL);
    g_autoptr(GIOStream) tls =
        g_tls_server_connection_new(G_IO_STREAM(connection), lines->certificate, NULL);
    if (!here || !peer || !tls)
        return TRUE;
    if (lines->strangers.length == MOST_STRANGERS)
        rv_line_cut(g_queue_peek_head(&lines->strangers));
    RvLine *line = g_new(RvLine, 1);
    *line = (RvLine){ lines, g_object_ref(g_socket_connection_get_socket(connection)),
                      g_object_ref(peer), rv_system_ms() };
    g_socket_set_option(line->socket, IPPROTO_TCP, TCP_NODELAY, TRUE, NULL);
    g_queue_push_tail(&lines->strangers, line);
    soup_server_accept_iostream(lines->soup, tls, here, peer, NULL);
    if (!lines->weighing) {
        lines->weighing = g_timeout_source_new(WEIGH_EVERY_MS);
        g_source_set_callback(lines->weighing, weigh_strangers, lines, NULL);
        g_source_attach(lines->weighing, lines->context);
    }
    return TRUE;
}

/* Returns the port, or 0. */
static int listen_on(GSocketListener *listener, GInetSocketAddress *address, GError **error)
{
    int port = g_inet_socket_address_get_port(address);
    if (g_inet_address_get_is_any(g_inet_socket_address_get_address(address)))
        return port == 0 ? g_socket_listener_add_any_inet_port(listener, NULL, error)
               : g_socket_listener_add_inet_port(listener, port, NULL, error) ? port
                                                                              : 0;
    g_autoptr(GSocketAddress) bound = NULL;
    return g_socket_listener_add_address(listener, G_SOCKET_ADDRESS(address), G_SOCKET_TYPE_STREAM,
                                         G_SOCKET_PROTOCOL_TCP, NULL, &bound, error)
               ? g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound))
               : 0;
}

RvLines *rv_lines_open(GInetSocketAddress *address, GTlsCertificate *certificate, RvLineUser user,
                       GError **error)
{
    g_autoptr(GSocketService) service = g_socket_service_new();
    g_socket_listener_set_backlog(G_SOCKET_LISTENER(service), MOST_STRANGERS);
    int port = listen_on(G_SOCKET_LISTENER(service), address, error);
    if (port == 0)
        return NULL;
    RvLines *lines = g_new(RvLines, 1);
    *lines = (RvLines){ g_main_context_get_thread_default(), g_steal_pointer(&service),   port,
                        g_object_ref(certificate),           soup_server_new(NULL, NULL), user };
    /* Tiles are packed already, and a stranger's few bytes could unpack to very many. */
    soup_server_remove_websocket_extension(lines->soup, SOUP_TYPE_WEBSOCKET_EXTENSION_DEFLATE);
    soup_server_add_websocket_handler(lines->soup, RV_AGENT_PATH, NULL, NULL, take_websocket, lines,
                                      NULL);
    g_signal_connect_swapped(lines->service, "incoming", G_CALLBACK(answer), lines);
    return lines;
}

int rv_lines_get_port(const RvLines *lines)
{
    return lines->port;
}

void rv_lines_close(RvLines *lines)
{
    g_signal_handlers_disconnect_by_data(lines->service, lines);
    g_socket_service_stop(lines->service);
    g_socket_listener_close(G_SOCKET_LISTENER(lines->service));
    g_object_unref(lines->service);
    while (lines->strangers.head)
        rv_line_cut(g_queue_peek_head(&lines->strangers));
    while (lines->trusted.head)
        rv_line_cut(g_queue_peek_head(&lines->trusted));
    if (lines->weighing)
        g_source_destroy(lines->weighing);
    g_clear_pointer(&lines->weighing, g_source_unref);
    soup_server_disconnect(lines->soup);
    g_object_unref(lines->soup);
    g_object_unref(lines->certificate);
    g_free(lines);
}
