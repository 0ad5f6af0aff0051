#include "server/dispatch.h"

#include "server/admission.h"
#include "server/gate.h"
#include "server/monitor.h"

enum {
    DEEPEST_JSON = 20, /* a workflow nests 10 deep */
    KILOBYTE = 1000,
    STRANGER_KILOBYTES = 16, /* a name and the longest password, escaped */
    SILENT_SECONDS = 600,    /* past the longest that a workbook may take */
    ADMITTED_MS = 1000,      /* a request that was held back for longer is checked again */
};

/* DOOR finds out who asks, before the body is read; the others run the routes. Strangers reach only
 * the first three, so they cannot take the threads of the rest. */
typedef enum { DOOR, PUBLIC, HASHING, QUICK, SLOW, POOLS } Pool;

static const struct {
    int threads;
    guint most_waiting;
} limits[POOLS] = {
    [DOOR] = { 8, 1000 },
    [PUBLIC] = { 2, 100 },
    [HASHING] = { 2, 50 }, /* each takes 64 MiB */
    [QUICK] = { 32, G_MAXUINT },
    [SLOW] = { 3, G_MAXUINT }, /* each may hold a large picture or workbook */
};

static const char CALL[] = "rpav-call";

struct RvDispatcher {
    RvServer *server;
    GThreadPool *pools[POOLS];
};

/* Owned by its message. */
typedef struct {
    SoupServerMessage *message;
    const RvRoute *route; /* or NULL */
    const char *page;     /* or NULL */
    GString *allowed;     /* the methods that its path has, if it has no route */
    RvExchange exchange;
    gint64 began_ms, admitted_ms;
    gsize received;
    GError *failure;
    gboolean is_abandoned;
} Call;

static void free_call(gpointer data)
{
    Call *call = data;
    g_string_free(call->allowed, TRUE);
    g_strfreev(call->exchange.holes);
    g_free(call->exchange.request_key);
    g_free(call->exchange.token);
    g_free(call->exchange.address);
    rv_caller_clear(&call->exchange.caller);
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

/* Its message may name the server's files, or its database. */
static gboolean is_our_fault(const Call *call)
{
    return call->failure && !call->exchange.status &&
           (status_of(call->failure) == SOUP_STATUS_INTERNAL_SERVER_ERROR ||
            g_error_matches(call->failure, RV_ERROR, RV_ERROR_UNREACHABLE));
}

static void note(const Call *call, guint status)
{
    const RvRoute *route = call->route;
    const RvExchange *exchange = &call->exchange;
    RvRequestFacts facts = {
        route        ? route->method
        : call->page ? "GET"
                     : "other",
        route        ? route->path
        : call->page ? call->page
                     : "other",
        status,
        rv_system_ms() - call->began_ms,
        exchange->address,
        exchange->caller.name,
        is_our_fault(call) ? call->failure->message : NULL,
        status == SOUP_STATUS_OK && route && !g_str_equal(route->method, "GET") &&
            !(route->flags & RV_IS_FREQUENT),
    };
    rv_monitor_note(exchange->server->monitor, &facts);
}

/* The call's `failure`, by rv_gate_turn_away or, once the body has come, rv_gate_set_failure. */
static void tell_failure(Call *call, void (*tell)(SoupServerMessage *, guint, const char *))
{
    const RvExchange *exchange = &call->exchange;
    guint status = exchange->status ? exchange->status : status_of(call->failure);
    gboolean is_hidden = is_our_fault(call) && !exchange->caller.role;
    status = is_hidden ? SOUP_STATUS_SERVICE_UNAVAILABLE : status;
    note(call, status);
    if (call->is_abandoned)
        return;
    g_autofree char *seconds = g_strdup_printf("%d", exchange->retry_seconds);
    if (exchange->retry_seconds > 0)
        soup_message_headers_replace(soup_server_message_get_response_headers(call->message),
                                     "Retry-After", seconds);
    tell(call->message, status,
         is_hidden ? "The server cannot use its data. Its log, or \"rpav doctor\", tells why."
                   : call->failure->message);
}

static void fail(Call *call, guint status, const char *words)
{
    call->exchange.status = status;
    rv_refuse(&call->failure, RV_ERROR_BAD_INPUT, "%s", words);
}

static void turn_away(Call *call, guint status, const char *words)
{
    fail(call, status, words);
    tell_failure(call, rv_gate_turn_away);
}

/* Its message waits, and is held, until `resume`. */
static gboolean enqueue(const RvDispatcher *dispatcher, Pool pool, Call *call)
{
    if (g_thread_pool_unprocessed(dispatcher->pools[pool]) >= limits[pool].most_waiting) {
        call->exchange.retry_seconds = 1;
        fail(call, RV_STATUS_TOO_MANY_REQUESTS, "Too many requests are waiting. Try again.");
        return FALSE;
    }
    soup_server_message_pause(g_object_ref(call->message));
    g_thread_pool_push(dispatcher->pools[pool], call, NULL);
    return TRUE;
}

static gboolean resume(Call *call)
{
    if (!call->is_abandoned)
        soup_server_message_unpause(call->message);
    g_object_unref(call->message);
    return G_SOURCE_REMOVE;
}

static gboolean send_answer(gpointer data)
{
    Call *call = data;
    if (call->failure) {
        tell_failure(call, rv_gate_set_failure);
    } else {
        note(call, SOUP_STATUS_OK);
        set_answer(call->message, call->exchange.type, call->exchange.answer);
    }
    return resume(call);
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
    gboolean is_admitted = route->role == RV_ANYONE ||
                           rv_system_ms() < call->admitted_ms + ADMITTED_MS ||
                           rv_admit(exchange, route, &call->failure);
    rv_actor_set(exchange->caller.name);
    /* It is not kept open, so that the key can be changed while the server runs. */
    if (is_admitted && (!takes_json || parse_body(exchange, &call->failure)) &&
        (!(route->flags & RV_NEEDS_STORE) ||
         (exchange->store = rv_store_open_default(&call->failure))))
        route->handle(exchange, &call->failure);
    if (!exchange->answer && !call->failure)
        rv_refuse(&call->failure, RV_ERROR_STORE, "The answer could not be written as JSON.");
    g_clear_pointer(&exchange->store, rv_store_close);
    g_clear_pointer(&exchange->json, json_decref);
    rv_actor_set(NULL); /* the thread may go to any other pool */
    g_idle_add_full(G_PRIORITY_DEFAULT, send_answer, call, NULL);
}

static void send_page(Call *call, const char *path)
{
    static const struct {
        const char *path, *resource, *type;
    } pages[] = { { "/", "index.html", "text/html; charset=utf-8" },
                  { "/app.js", "app.js", "text/javascript; charset=utf-8" },
                  { "/app.css", "app.css", "text/css; charset=utf-8" },
                  { "/icon.svg", "packaging/rpav.svg", "image/svg+xml" } };
    SoupServerMessage *message = call->message;
    const char *method = soup_server_message_get_method(message);
    for (gsize i = 0; i < G_N_ELEMENTS(pages); i++) {
        if (g_str_equal(path, pages[i].path) &&
            (method == SOUP_METHOD_GET || method == SOUP_METHOD_HEAD)) {
            g_autoptr(GBytes) bytes = rv_resource(pages[i].resource);
            soup_message_body_set_accumulate(soup_server_message_get_request_body(message), FALSE);
            set_answer(message, pages[i].type, bytes);
            call->page = pages[i].path;
            note(call, SOUP_STATUS_OK);
            return;
        }
    }
    turn_away(call, SOUP_STATUS_NOT_FOUND, "There is no such page.");
}

static void check_size(Call *call, gsize size)
{
    gboolean is_open = call->route->role == RV_ANYONE;
    int most = is_open ? STRANGER_KILOBYTES : MAX(1, call->route->most_megabytes);
    if (size <= (gsize)most * (is_open ? KILOBYTE : RV_MEGABYTE) || call->failure)
        return;
    g_autofree char *words =
        g_strdup_printf("The body is over the limit of %d %s.", most, is_open ? "kB" : "MB");
    turn_away(call, SOUP_STATUS_REQUEST_ENTITY_TOO_LARGE, words);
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

static void await_body(Call *call)
{
    g_signal_connect_swapped(call->message, "got-chunk", G_CALLBACK(count_chunk), call);
    check_size(call, soup_message_headers_get_content_length(
                         soup_server_message_get_request_headers(call->message)));
}

static void refuse_route(Call *call)
{
    if (call->allowed->len == 0) {
        turn_away(call, SOUP_STATUS_NOT_FOUND, "There is no such route.");
        return;
    }
    soup_message_headers_replace(soup_server_message_get_response_headers(call->message), "Allow",
                                 call->allowed->str);
    turn_away(call, SOUP_STATUS_METHOD_NOT_ALLOWED, "This route takes another method.");
}

static gboolean open_door(gpointer data)
{
    Call *call = data;
    if (call->is_abandoned)
        return resume(call);
    if (call->failure)
        tell_failure(call, rv_gate_turn_away);
    else if (call->route)
        await_body(call);
    else
        refuse_route(call);
    return resume(call);
}

static void check_caller(gpointer data, gpointer unused G_GNUC_UNUSED)
{
    Call *call = data;
    rv_admit(&call->exchange, call->route, &call->failure);
    call->admitted_ms = rv_system_ms();
    rv_actor_set(NULL);
    g_idle_add_full(G_PRIORITY_DEFAULT, open_door, call, NULL);
}

static Call *new_call(RvServer *server, SoupServerMessage *message, const char *path,
                      GHashTable *query)
{
    Call *call = g_new(Call, 1);
    *call = (Call){ message, .allowed = g_string_new(NULL), .began_ms = rv_system_ms() };
    call->exchange = (RvExchange){
        server,
        .query = query ? g_hash_table_ref(query) : NULL,
        .request_key = g_strdup(soup_message_headers_get_one(
            soup_server_message_get_request_headers(message), "Idempotency-Key")),
        .token = rv_gate_read_token(message),
        .address = rv_gate_read_address(message),
    };
    call->route = rv_route_find(soup_server_message_get_method(message), path,
                                &call->exchange.holes, call->allowed);
    g_object_set_data_full(G_OBJECT(message), CALL, call, free_call);
    g_signal_connect_swapped(message, "finished", G_CALLBACK(abandon), call);
    g_signal_connect_swapped(message, "disconnected", G_CALLBACK(abandon), call);
    return call;
}

/* Before the body, which is not read until the caller is known. A request that gets a status here
 * goes no further. */
static void admit(SoupServer *soup G_GNUC_UNUSED, SoupServerMessage *message, const char *path,
                  GHashTable *query, gpointer data)
{
    const RvDispatcher *dispatcher = data;
    gboolean has_tls = dispatcher->server->has_tls;
    Call *call = new_call(dispatcher->server, message, path, query);
    rv_gate_add_headers(message, has_tls);
    if (!rv_gate_is_own_origin(message, has_tls))
        turn_away(call, SOUP_STATUS_FORBIDDEN,
                  has_tls ? "Only this server's own pages may ask."
                          : "Only this server's own pages may ask, at 127.0.0.1 or localhost.");
    else if (!call->route && call->allowed->len == 0 && !g_str_has_prefix(path, "/api/"))
        send_page(call, path);
    else if (call->route && call->route->role == RV_ANYONE)
        await_body(call);
    else if (!enqueue(dispatcher, DOOR, call))
        tell_failure(call, rv_gate_turn_away);
}

static void hand_over(SoupServer *soup G_GNUC_UNUSED, SoupServerMessage *message,
                      const char *path G_GNUC_UNUSED, GHashTable *query G_GNUC_UNUSED,
                      gpointer data)
{
    Call *call = g_object_get_data(G_OBJECT(message), CALL);
    if (!call || call->failure) /* libsoup answers 500 */
        return;
    const RvRoute *route = call->route;
    Pool pool = route->flags & RV_HASHES    ? HASHING
                : route->role == RV_ANYONE  ? PUBLIC
                : route->flags & RV_IS_SLOW ? SLOW
                                            : QUICK;
    call->exchange.body = soup_message_body_flatten(soup_server_message_get_request_body(message));
    if (!enqueue(data, pool, call))
        tell_failure(call, rv_gate_set_failure);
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
    dispatcher->server = server;
    for (Pool pool = 0; pool < POOLS; pool++)
        dispatcher->pools[pool] = g_thread_pool_new(pool == DOOR ? check_caller : work, NULL,
                                                    limits[pool].threads, FALSE, NULL);
    g_signal_connect(soup, "request-started", G_CALLBACK(limit_silence), NULL);
    soup_server_add_early_handler(soup, NULL, admit, dispatcher, NULL);
    soup_server_add_handler(soup, NULL, hand_over, dispatcher, NULL);
    return dispatcher;
}

void rv_dispatcher_free(RvDispatcher *dispatcher)
{
    for (Pool pool = 0; pool < POOLS; pool++)
        g_thread_pool_free(dispatcher->pools[pool], TRUE, TRUE);
    g_free(dispatcher);
}
