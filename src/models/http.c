#include "models/http.h"

#include <libsoup/soup.h>
#include <string.h>

enum {
    DEEPEST_JSON = 32,
    USUAL_RETRY_MS = 500,
    TOO_MANY_REQUESTS = 429,
    OVERLOADED = 529, /* Anthropic's */
};

static gboolean give_up(gpointer cancellable)
{
    g_cancellable_cancel(cancellable);
    return G_SOURCE_REMOVE;
}

static void keep_result(GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer kept)
{
    *(GAsyncResult **)kept = g_object_ref(result);
}

static GAsyncResult *await(GAsyncResult *const *result)
{
    while (!*result)
        g_main_context_iteration(g_main_context_get_thread_default(), TRUE);
    return *result;
}

/* One byte past the limit, at most. */
static GBytes *send_and_read(SoupSession *session, SoupMessage *message, GCancellable *cancellable)
{
    g_autoptr(GAsyncResult) sent = NULL;
    soup_session_send_async(session, message, G_PRIORITY_DEFAULT, cancellable, keep_result, &sent);
    g_autoptr(GInputStream) stream = soup_session_send_finish(session, await(&sent), NULL);
    if (!stream)
        return NULL;
    g_autofree char *text = g_malloc(RV_LONGEST_ANSWER + 1);
    gsize size = 0;
    g_autoptr(GAsyncResult) filled = NULL;
    g_input_stream_read_all_async(stream, text, RV_LONGEST_ANSWER + 1, G_PRIORITY_DEFAULT,
                                  cancellable, keep_result, &filled);
    gboolean is_read = g_input_stream_read_all_finish(stream, await(&filled), &size, NULL);
    /* Left to itself, it would wait for the rest with no limit. */
    g_autoptr(GAsyncResult) closed = NULL;
    g_input_stream_close_async(stream, G_PRIORITY_DEFAULT, cancellable, keep_result, &closed);
    await(&closed);
    return is_read ? g_bytes_new(text, size) : NULL;
}

static GBytes *exchange(const RvPost *post, SoupMessage *message, gboolean *is_late)
{
    g_autoptr(GMainContext) context = g_main_context_new();
    g_autoptr(GMainContextPusher) pusher = g_main_context_pusher_new(context);
    g_autoptr(SoupSession) session = soup_session_new_with_options("timeout", 0, NULL);
    if (!post->may_use_proxy)
        soup_session_set_proxy_resolver(session, NULL);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GSource) limit = g_timeout_source_new(post->patience_ms);
    g_source_set_callback(limit, give_up, cancellable, NULL);
    g_source_attach(limit, context);
    g_autoptr(GBytes) bytes = send_and_read(session, message, cancellable);
    g_source_destroy(limit);
    soup_session_abort(session);
    while (g_main_context_iteration(context, FALSE))
        ;
    *is_late = g_cancellable_is_cancelled(cancellable);
    return g_steal_pointer(&bytes);
}

RvPosted rv_posted_from(GBytes *answer, gboolean is_late)
{
    gsize size = 0;
    const char *text = answer ? g_bytes_get_data(answer, &size) : NULL;
    g_autofree char *fault = NULL;
    json_t *body = size > 0 && size <= RV_LONGEST_ANSWER
                       ? rv_json_parse(text, size, DEEPEST_JSON, &fault)
                       : NULL;
    const char *trouble = body                       ? NULL
                          : size > RV_LONGEST_ANSWER ? "sent too long an answer"
                          : answer                   ? "sent no JSON"
                          : is_late                  ? "did not answer in time"
                                                     : "cannot be reached";
    return (RvPosted){ body, g_strdup(trouble), -1 };
}

static gint64 read_retry(SoupMessage *message)
{
    guint status = soup_message_get_status(message);
    if (status != TOO_MANY_REQUESTS && status != OVERLOADED &&
        status != SOUP_STATUS_SERVICE_UNAVAILABLE)
        return -1;
    const char *after =
        soup_message_headers_get_one(soup_message_get_response_headers(message), "Retry-After");
    double seconds = after ? g_ascii_strtod(after, NULL) : 0;
    return seconds > 0 ? (gint64)(MIN(seconds, G_MAXINT) * 1000) : USUAL_RETRY_MS;
}

RvPosted rv_post(const RvPost *post)
{
    g_autoptr(SoupMessage) message = soup_message_new("POST", post->url);
    if (!message)
        return (RvPosted){ NULL, g_strdup("has no usable address"), -1 };
    soup_message_add_flags(message, SOUP_MESSAGE_NO_REDIRECT);
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach((json_t *)post->headers, name, value)
        soup_message_headers_replace(soup_message_get_request_headers(message), name,
                                     json_string_value(value));
    char *text = json_dumps(post->body, JSON_COMPACT);
    g_autoptr(GBytes) body = g_bytes_new_take(text, strlen(text));
    soup_message_set_request_body_from_bytes(message, "application/json", body);

    gboolean is_late = FALSE;
    g_autoptr(GBytes) answer = exchange(post, message, &is_late);
    guint status = soup_message_get_status(message);
    return answer && status != SOUP_STATUS_OK
               ? (RvPosted){ NULL, g_strdup_printf("answered with status %u", status),
                             read_retry(message) }
               : rv_posted_from(answer, is_late);
}

void rv_posted_clear(RvPosted *posted)
{
    json_decref(posted->body);
    g_free(posted->trouble);
}
