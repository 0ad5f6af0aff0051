#include "server/gate.h"

#include "base/base.h"

#include <string.h>

/* For a client that sends its whole body before it reads. */
enum { LINGER_SECONDS = 10, DRAIN_BYTES = 16 * 1024 };

static const char POLICY[] =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

static const char *header_of(SoupServerMessage *message, const char *name)
{
    return soup_message_headers_get_list(soup_server_message_get_request_headers(message), name);
}

static gboolean is_loopback_host(const char *host)
{
    return host &&
           g_regex_match_simple("\\A(localhost|127(\\.[0-9]{1,3}){3}|\\[::1\\])(:[0-9]+)?\\z", host,
                                G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

void rv_gate_add_headers(SoupServerMessage *message, gboolean has_tls)
{
    SoupMessageHeaders *headers = soup_server_message_get_response_headers(message);
    soup_message_headers_replace(headers, "Content-Security-Policy", POLICY);
    soup_message_headers_replace(headers, "X-Content-Type-Options", "nosniff");
    soup_message_headers_replace(headers, "Referrer-Policy", "no-referrer");
    soup_message_headers_replace(headers, "Cross-Origin-Resource-Policy", "same-origin");
    soup_message_headers_replace(headers, "Cross-Origin-Opener-Policy", "same-origin");
    /* A browser's cache is not sealed. */
    soup_message_headers_replace(headers, "Cache-Control", "no-store");
    /* It holds for every port of a name, and other programs serve on "localhost" too. */
    if (has_tls && !is_loopback_host(header_of(message, "Host")))
        soup_message_headers_replace(headers, "Strict-Transport-Security", "max-age=31536000");
}

/* Another site's name may be made to lead to this machine; under TLS, the browser sees that the
 * certificate is not for it. Any port will do, as in a tunnel. */
gboolean rv_gate_is_own_origin(SoupServerMessage *message, gboolean has_tls)
{
    const char *host = header_of(message, "Host");
    const char *origin = header_of(message, "Origin");
    g_autofree char *own = g_strconcat(has_tls ? "https://" : "http://", host, NULL);
    return host && (has_tls || is_loopback_host(host)) &&
           (!origin || g_ascii_strcasecmp(origin, own) == 0);
}

char *rv_gate_read_token(SoupServerMessage *message)
{
    static const char scheme[] = "Bearer ";
    const char *given = header_of(message, "Authorization");
    return given && g_ascii_strncasecmp(given, scheme, strlen(scheme)) == 0
               ? g_strdup(given + strlen(scheme))
               : NULL;
}

char *rv_gate_read_address(SoupServerMessage *message)
{
    enum { IPV6_BYTES = 16, NETWORK_BYTES = 8 };
    GSocketAddress *peer = soup_server_message_get_remote_address(message);
    if (!G_IS_INET_SOCKET_ADDRESS(peer)) /* it has gone already */
        return g_strdup("unknown");
    GInetAddress *address = g_inet_socket_address_get_address(G_INET_SOCKET_ADDRESS(peer));
    if (g_inet_address_get_family(address) != G_SOCKET_FAMILY_IPV6)
        return g_inet_address_to_string(address);
    guint8 bytes[IPV6_BYTES] = { 0 };
    memcpy(bytes, g_inet_address_to_bytes(address), NETWORK_BYTES);
    g_autoptr(GInetAddress) network = g_inet_address_new_from_bytes(bytes, G_SOCKET_FAMILY_IPV6);
    g_autofree char *text = g_inet_address_to_string(network);
    return g_strconcat(text, "/64", NULL);
}

void rv_gate_set_failure(SoupServerMessage *message, guint status, const char *words)
{
    g_autofree char *valid = g_utf8_make_valid(words, -1);
    g_autoptr(json_t) failure = json_pack("{sb ss}", "success", FALSE, "error", valid);
    char *text = json_dumps(failure, 0);
    if (status == SOUP_STATUS_UNAUTHORIZED)
        soup_message_headers_replace(soup_server_message_get_response_headers(message),
                                     "WWW-Authenticate", "Bearer");
    soup_server_message_set_status(message, status, NULL);
    soup_server_message_set_response(message, "application/json", SOUP_MEMORY_TAKE, text,
                                     strlen(text));
}

static void add_header(const char *name, const char *value, gpointer text)
{
    g_string_append_printf(text, "%s: %s\r\n", name, value);
}

/* A connection that libsoup has given up, until its client has had the time to read. */
typedef struct {
    GIOStream *stream;
    GString *answer;
    GCancellable *cancellable;
    char unread[DRAIN_BYTES];
} Parting;

static void hang_up(Parting *parting)
{
    g_io_stream_close(parting->stream, parting->cancellable, NULL);
    g_object_unref(parting->stream);
    g_object_unref(parting->cancellable);
    g_string_free(parting->answer, TRUE);
    g_free(parting);
}

static void drain(GObject *input, GAsyncResult *result, gpointer data)
{
    Parting *parting = data;
    if (result && g_input_stream_read_finish(G_INPUT_STREAM(input), result, NULL) <= 0)
        hang_up(parting);
    else
        g_input_stream_read_async(g_io_stream_get_input_stream(parting->stream), parting->unread,
                                  sizeof parting->unread, G_PRIORITY_DEFAULT, parting->cancellable,
                                  drain, parting);
}

static void drain_once_written(GObject *output, GAsyncResult *result, gpointer parting)
{
    if (g_output_stream_write_all_finish(G_OUTPUT_STREAM(output), result, NULL, NULL))
        drain(NULL, NULL, parting);
    else
        hang_up(parting);
}

static gboolean lose_patience(gpointer cancellable)
{
    g_cancellable_cancel(cancellable);
    return G_SOURCE_REMOVE;
}

/* libsoup answers only after the last byte of a body, which may be gigabytes away. */
static void answer_at_once(SoupServerMessage *message)
{
    guint status = soup_server_message_get_status(message);
    g_autoptr(GBytes) body =
        soup_message_body_flatten(soup_server_message_get_response_body(message));
    GString *text = g_string_new(NULL);
    g_string_printf(text, "HTTP/1.1 %u %s\r\nConnection: close\r\nContent-Length: %zu\r\n", status,
                    soup_status_get_phrase(status), g_bytes_get_size(body));
    soup_message_headers_foreach(soup_server_message_get_response_headers(message), add_header,
                                 text);
    g_string_append(text, "\r\n");
    g_string_append_len(text, g_bytes_get_data(body, NULL), (gssize)g_bytes_get_size(body));
    Parting *parting = g_new(Parting, 1);
    parting->stream = soup_server_message_steal_connection(message);
    parting->answer = text;
    parting->cancellable = g_cancellable_new();
    g_timeout_add_seconds_full(G_PRIORITY_DEFAULT, LINGER_SECONDS, lose_patience,
                               g_object_ref(parting->cancellable), g_object_unref);
    g_output_stream_write_all_async(g_io_stream_get_output_stream(parting->stream), text->str,
                                    text->len, G_PRIORITY_DEFAULT, parting->cancellable,
                                    drain_once_written, parting);
}

void rv_gate_turn_away(SoupServerMessage *message, guint status, const char *words)
{
    SoupMessageHeaders *asked = soup_server_message_get_request_headers(message);
    soup_message_body_truncate(soup_server_message_get_request_body(message));
    soup_message_body_set_accumulate(soup_server_message_get_request_body(message), FALSE);
    rv_gate_set_failure(message, status, words);
    if (soup_message_headers_get_encoding(asked) == SOUP_ENCODING_CHUNKED ||
        soup_message_headers_get_content_length(asked) > 0)
        answer_at_once(message);
}
