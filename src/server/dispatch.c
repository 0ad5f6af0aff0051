#include "server/dispatch.h"

#include "server/gate.h"
#include "server/routes.h"

#include <string.h>

enum {
    QUICK_THREADS = 32,
    SLOW_THREADS = 3,  /* each may hold a large picture or workbook */
    DEEPEST_JSON = 20, /* a workflow nests 10 deep */
    MEGABYTE = 1000 * 1000,
    SILENT_SECONDS = 600, /* past the longest that a workbook may take */
};

static const char CALL[] = "rpav-call";

struct RvDispatcher {
    RvServer *server;
    GThreadPool *quick, *slow;
};

/* Owned by its message. */
typedef struct {
    SoupServerMessage *message;
    const RvRoute *route;
    RvExchange exchange;
    gsize received;
    GError *failure;
    gboolean is_abandoned;
} Call;

static void free_call(gpointer data)
{
    Call *call = data;
    g_strfreev(call->exchange.holes);
    g_free(call->exchange.request_key);
    g_clear_pointer(&call->exchange.query, g_hash_table_unref);
    g_clear_pointer(&call->exchange.body, g_bytes_unref);
    g_clear_pointer(&call->exchange.answer, g_bytes_unref);
    g_clear_error(&call->failure);
    g_free(call);
}

static guint status_of(const GError *failure)
{
    switch (failure->domain == RV_ERROR ? failure->code : RV_ERROR_STORE) {
    case RV_ERROR_USAGE:
    case RV_ERROR_BAD_INPUT:
        return SOUP_STATUS_BAD_REQUEST;
    case RV_ERROR_NOT_FOUND:
        return SOUP_STATUS_NOT_FOUND;
    case RV_ERROR_CONFLICT:
        return SOUP_STATUS_CONFLICT;
    case RV_ERROR_SCREEN:
    case RV_ERROR_UNREACHABLE:
        return SOUP_STATUS_SERVICE_UNAVAILABLE;
    default:
        return SOUP_STATUS_INTERNAL_SERVER_ERROR;
    }
}

static void set_answer(SoupServerMessage *message, const char *type, GBytes *bytes)
{
    soup_server_message_set_status(message, SOUP_STATUS_OK, NULL);
    soup_message_headers_replace(soup_server_message_get_response_headers(message), "Content-Type",
                                 type);
    soup_message_body_append_bytes(soup_server_message_get_response_body(message), bytes);
}

static gboolean send_answer(gpointer data)
{
    Call *call = data;
    if (call->failure)
        rv_gate_set_failure(call->message, status_of(call->failure), call->failure->message);
    else
        set_answer(call->message, call->exchange.type, call->exchange.answer);
    if (!call->is_abandoned)
        soup_server_message_unpause(call->message);
    g_object_unref(call->message);
    return G_SOURCE_REMOVE;
}

static gboolean parse_body(RvExchange *exchange, GError **error)
{
    gsize size = 0;
    const char *text = g_bytes_get_data(exchange->body, &size);
    g_autofree char *fault = NULL;
    exchange->json = size > 0 ? rv_json_parse(text, size, DEEPEST_JSON, &fault) : json_object();
    return json_is_object(exchange->json) || rv_refuse(error, RV_ERROR_BAD_INPUT, "The body %s.",
                                                       fault ? fault : "is no JSON object");
}

static void work(gpointer data, gpointer unused G_GNUC_UNUSED)
{
    Call *call = data;
    const RvRoute *route = call->route;
    RvExchange *exchange = &call->exchange;
    gboolean takes_json = g_str_equal(route->method, "POST") && !(route->flags & RV_TAKES_FILE);
    /* It is not kept open, so that the key can be changed while the server runs. */
    if ((!takes_json || parse_body(exchange, &call->failure)) &&
        (!(route->flags & RV_NEEDS_STORE) ||
         (exchange->store = rv_store_open_default(&call->failure))))
        route->handle(exchange, &call->failure);
    if (!exchange->answer && !call->failure)
        rv_refuse(&call->failure, RV_ERROR_STORE, "The answer could not be written as JSON.");
    g_clear_pointer(&exchange->store, rv_store_close);
    g_clear_pointer(&exchange->json, json_decref);
    g_idle_add_full(G_PRIORITY_DEFAULT, send_answer, call, NULL);
}

static void send_page(SoupServerMessage *message, const char *path)
{
    static const struct {
        const char *path, *resource, *type;
    } pages[] = { { "/", "index.html", "text/html; charset=utf-8" },
                  { "/app.js", "app.js", "text/javascript; charset=utf-8" },
                  { "/app.css", "app.css", "text/css; charset=utf-8" },
                  { "/icon.svg", "packaging/rpav.svg", "image/svg+xml" } };
    const char *method = soup_server_message_get_method(message);
    for (gsize i = 0; i < G_N_ELEMENTS(pages); i++) {
        if (g_str_equal(path, pages[i].path) &&
            (method == SOUP_METHOD_GET || method == SOUP_METHOD_HEAD)) {
            g_autoptr(GBytes) bytes = rv_resource(pages[i].resource);
            soup_message_body_set_accumulate(soup_server_message_get_request_body(message), FALSE);
            set_answer(message, pages[i].type, bytes);
            return;
        }
    }
    rv_gate_turn_away(message, SOUP_STATUS_NOT_FOUND, "There is no such page.");
}

static void check_size(Call *call, gsize size)
{
    int most = MAX(1, call->route->most_megabytes);
    if (size <= (gsize)most * MEGABYTE || soup_server_message_get_status(call->message))
        return;
    g_autofree char *words = g_strdup_printf("The body is over the limit of %d MB.", most);
    rv_gate_turn_away(call->message, SOUP_STATUS_REQUEST_ENTITY_TOO_LARGE, words);
}

static void count_chunk(Call *call, GBytes *chunk)
{
    call->received += g_bytes_get_size(chunk);
    check_size(call, call->received);
}

static void abandon(Call *call)
{
    call->is_abandoned = TRUE;
}

static void refuse_route(SoupServerMessage *message, const GString *allowed)
{
    if (allowed->len == 0) {
        rv_gate_turn_away(message, SOUP_STATUS_NOT_FOUND, "There is no such route.");
        return;
    }
    soup_message_headers_replace(soup_server_message_get_response_headers(message), "Allow",
                                 allowed->str);
    rv_gate_turn_away(message, SOUP_STATUS_METHOD_NOT_ALLOWED, "This route takes another method.");
}

/* Before the body. A request that gets a status here goes no further. */
static void admit(SoupServer *soup G_GNUC_UNUSED, SoupServerMessage *message, const char *path,
                  GHashTable *query, gpointer data)
{
    const RvDispatcher *dispatcher = data;
    rv_gate_add_headers(message);
    if (!rv_gate_check_origin(message))
        return;
    if (!g_str_has_prefix(path, "/api/")) {
        send_page(message, path);
        return;
    }
    if (!rv_gate_check_token(message, dispatcher->server->token))
        return;
    GStrv holes = NULL;
    g_autoptr(GString) allowed = g_string_new(NULL);
    const RvRoute *route =
        rv_route_find(soup_server_message_get_method(message), path, &holes, allowed);
    if (!route) {
        refuse_route(message, allowed);
        return;
    }
    Call *call = g_new(Call, 1);
    *call = (Call){ message,
                    route,
                    { dispatcher->server, holes, query ? g_hash_table_ref(query) : NULL,
                      g_strdup(soup_message_headers_get_one(
                          soup_server_message_get_request_headers(message), "Idempotency-Key")) } };
    g_object_set_data_full(G_OBJECT(message), CALL, call, free_call);
    g_signal_connect_swapped(message, "got-chunk", G_CALLBACK(count_chunk), call);
    g_signal_connect_swapped(message, "finished", G_CALLBACK(abandon), call);
    g_signal_connect_swapped(message, "disconnected", G_CALLBACK(abandon), call);
    check_size(call, soup_message_headers_get_content_length(
                         soup_server_message_get_request_headers(message)));
}

static void hand_over(SoupServer *soup G_GNUC_UNUSED, SoupServerMessage *message,
                      const char *path G_GNUC_UNUSED, GHashTable *query G_GNUC_UNUSED,
                      gpointer data)
{
    const RvDispatcher *dispatcher = data;
    Call *call = g_object_get_data(G_OBJECT(message), CALL);
    if (!call) /* libsoup answers 500 */
        return;
    call->exchange.body = soup_message_body_flatten(soup_server_message_get_request_body(message));
    soup_server_message_pause(g_object_ref(message));
    g_thread_pool_push(call->route->flags & RV_IS_SLOW ? dispatcher->slow : dispatcher->quick, call,
                       NULL);
}

static void limit_silence(SoupServer *soup G_GNUC_UNUSED, SoupServerMessage *message)
{
    GSocket *socket = soup_server_message_get_socket(message);
    if (socket)
        g_socket_set_timeout(socket, SILENT_SECONDS);
}

RvDispatcher *rv_dispatcher_new(SoupServer *soup, RvServer *server)
{
    RvDispatcher *dispatcher = g_new(RvDispatcher, 1);
    *dispatcher = (RvDispatcher){ server, g_thread_pool_new(work, NULL, QUICK_THREADS, FALSE, NULL),
                                  g_thread_pool_new(work, NULL, SLOW_THREADS, FALSE, NULL) };
    g_signal_connect(soup, "request-started", G_CALLBACK(limit_silence), NULL);
    soup_server_add_early_handler(soup, NULL, admit, dispatcher, NULL);
    soup_server_add_handler(soup, NULL, hand_over, dispatcher, NULL);
    return dispatcher;
}

void rv_dispatcher_free(RvDispatcher *dispatcher)
{
    g_thread_pool_free(dispatcher->quick, TRUE, TRUE);
    g_thread_pool_free(dispatcher->slow, TRUE, TRUE);
    g_free(dispatcher);
}
