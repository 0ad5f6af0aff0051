#include "server/gate.h"

#include "base/base.h"

#include <sodium.h>
#include <string.h>

/* For a client that sends its whole body before it reads. */
enum { LINGER_SECONDS = 10 };

static const char POLICY[] =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

void rv_gate_add_headers(SoupServerMessage *message)
{
    SoupMessageHeaders *headers = soup_server_message_get_response_headers(message);
    soup_message_headers_replace(headers, "Content-Security-Policy", POLICY);
    soup_message_headers_replace(headers, "X-Content-Type-Options", "nosniff");
    soup_message_headers_replace(headers, "Referrer-Policy", "no-referrer");
    soup_message_headers_replace(headers, "Cross-Origin-Resource-Policy", "same-origin");
    soup_message_headers_replace(headers, "Cross-Origin-Opener-Policy", "same-origin");
    /* A browser's cache is not sealed. */
    soup_message_headers_replace(headers, "Cache-Control", "no-store");
}

static const char *header_of(SoupServerMessage *message, const char *name)
{
    return soup_message_headers_get_list(soup_server_message_get_request_headers(message), name);
}

/* Another site's name may be made to lead to this machine. Any port will do, as in a tunnel. */
gboolean rv_gate_check_origin(SoupServerMessage *message)
{
    const char *host = header_of(message, "Host");
    const char *origin = header_of(message, "Origin");
    g_autofree char *own = g_strconcat("http://", host, NULL);
    if (host &&
        g_regex_match_simple("\\A(localhost|127\\.0\\.0\\.1|\\[::1\\])(:[0-9]+)?\\z", host,
                             G_REGEX_CASELESS | G_REGEX_RAW, 0) &&
        (!origin || g_ascii_strcasecmp(origin, own) == 0))
        return TRUE;
    rv_gate_turn_away(message, SOUP_STATUS_FORBIDDEN,
                      "Only this server's own pages may ask, at 127.0.0.1 or localhost.");
    return FALSE;
}

gboolean rv_gate_check_token(SoupServerMessage *message, const char *token)
{
    static const char scheme[] = "Bearer ";
    const char *given = header_of(message, "Authorization");
    if (given && g_ascii_strncasecmp(given, scheme, strlen(scheme)) == 0 &&
        strlen(given) == strlen(scheme) + strlen(token) &&
        sodium_memcmp(given + strlen(scheme), token, strlen(token)) == 0)
        return TRUE;
    soup_message_headers_replace(soup_server_message_get_response_headers(message),
                                 "WWW-Authenticate", "Bearer");
    rv_gate_turn_away(message, SOUP_STATUS_UNAUTHORIZED,
                      "This needs the server's token, as \"Authorization: Bearer\".");
    return FALSE;
}

void rv_gate_set_failure(SoupServerMessage *message, guint status, const char *words)
{
    g_autofree char *valid = g_utf8_make_valid(words, -1);
    g_autoptr(json_t) failure = json_pack("{sb ss}", "success", FALSE, "error", valid);
    char *text = json_dumps(failure, 0);
    soup_server_message_set_status(message, status, NULL);
    soup_server_message_set_response(message, "application/json", SOUP_MEMORY_TAKE, text,
                                     strlen(text));
}

static void add_header(const char *name, const char *value, gpointer text)
{
    g_string_append_printf(text, "%s: %s\r\n", name, value);
}

static gboolean hang_up(gpointer socket)
{
    g_socket_shutdown(socket, TRUE, FALSE, NULL);
    return G_SOURCE_REMOVE;
}

/* libsoup answers only after the last byte of a body, which may be gigabytes away. */
static void answer_at_once(SoupServerMessage *message)
{
    guint status = soup_server_message_get_status(message);
    g_autoptr(GBytes) body =
        soup_message_body_flatten(soup_server_message_get_response_body(message));
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "HTTP/1.1 %u %s\r\nConnection: close\r\nContent-Length: %zu\r\n", status,
                    soup_status_get_phrase(status), g_bytes_get_size(body));
    soup_message_headers_foreach(soup_server_message_get_response_headers(message), add_header,
                                 text);
    g_string_append(text, "\r\n");
    g_string_append_len(text, g_bytes_get_data(body, NULL), (gssize)g_bytes_get_size(body));
    GSocket *socket = soup_server_message_get_socket(message);
    g_socket_send_with_blocking(socket, text->str, text->len, FALSE, NULL, NULL);
    g_socket_shutdown(socket, FALSE, TRUE, NULL);
    g_timeout_add_seconds_full(G_PRIORITY_DEFAULT, LINGER_SECONDS, hang_up, g_object_ref(socket),
                               g_object_unref);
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
