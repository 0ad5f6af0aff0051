#include "models/local/hub.h"

enum { MOST_REDIRECTIONS = 10, SILENCE_S = 60 };

static const char ADVICE[] = "Try again, set HF_ENDPOINT to a mirror, or pull from a folder.";

SoupSession *rv_download_connect(void)
{
    SoupSession *hub =
        soup_session_new_with_options("timeout", SILENCE_S, "user-agent", "rpav/" RV_VERSION, NULL);
    /* Sizes and ranges must be those of the file itself. */
    soup_session_remove_feature_by_type(hub, SOUP_TYPE_CONTENT_DECODER);
    return hub;
}

static gboolean refuse(const char *fault, GError **error)
{
    g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT, "The model hub %s. %s", fault, ADVICE);
    return FALSE;
}

static GInputStream *ask(SoupSession *hub, SoupMessage *message, GCancellable *cancellable,
                         GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GInputStream) body = soup_session_send(hub, message, cancellable, &cause);
    guint status = soup_message_get_status(message);
    if (body && status < SOUP_STATUS_BAD_REQUEST)
        return g_steal_pointer(&body);
    gboolean is_refused = status == SOUP_STATUS_UNAUTHORIZED || status == SOUP_STATUS_FORBIDDEN;
    g_autofree char *fault =
        !body ? g_strdup_printf("cannot be reached (%s)", cause->message)
              : g_strdup_printf("%s (status %u)",
                                is_refused                        ? "refuses to give this model"
                                : status == SOUP_STATUS_NOT_FOUND ? "does not have this model"
                                                                  : "is in trouble",
                                status);
    refuse(fault, error);
    return NULL;
}

/* A large file is redirected to a store whose own ETag is no checksum, and which may refuse a HEAD.
 * The redirection itself then tells both. */
static void read_headers(SoupMessage *message, RvSource *source)
{
    SoupMessageHeaders *headers = soup_message_get_response_headers(message);
    gboolean is_the_file = soup_message_get_status(message) == SOUP_STATUS_OK;
    const char *tag = soup_message_headers_get_one(headers, "X-Linked-ETag");
    const char *size = soup_message_headers_get_one(headers, "X-Linked-Size");
    tag = tag || !is_the_file ? tag : soup_message_headers_get_one(headers, "ETag");
    size = size || !is_the_file ? size : soup_message_headers_get_one(headers, "Content-Length");
    g_autoptr(GRegex) shape =
        g_regex_new("^(?:W/)?\"?([0-9a-f]{64}|[0-9a-f]{40})\"?$", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!source->digest && tag && g_regex_match(shape, tag, 0, &match))
        source->digest = g_match_info_fetch(match, 1);
    source->size = size ? g_ascii_strtoll(size, NULL, 10) : 0;
}

gboolean rv_download_describe(SoupSession *hub, const char *repository, const char *file,
                              RvSource *source, GCancellable *cancellable, GError **error)
{
    const char *mirror = g_getenv("HF_ENDPOINT");
    const char *endpoint = mirror && *mirror ? mirror : "https://huggingface.co";
    source->place = g_build_path("/", endpoint, repository, "resolve/main", file, NULL);
    g_autofree char *url = g_strdup(source->place);
    /* The checksum is worth no more than the way that it came by. */
    const char *start = g_str_has_prefix(url, "http://") ? "http" : "https://";
    for (int i = 0; i <= MOST_REDIRECTIONS; i++) {
        g_autoptr(SoupMessage) message =
            url && g_str_has_prefix(url, start) ? soup_message_new("HEAD", url) : NULL;
        if (!message)
            return refuse(i == 0 ? "has no address that starts with https:// or http://"
                                 : "redirects to an address that is not safe",
                          error);
        soup_message_add_flags(message, SOUP_MESSAGE_NO_REDIRECT);
        g_autoptr(GInputStream) body = ask(hub, message, cancellable, error);
        if (!body)
            return FALSE;
        read_headers(message, source);
        if (source->digest && source->size > 0)
            return TRUE;
        const char *next =
            soup_message_headers_get_one(soup_message_get_response_headers(message), "Location");
        if (!next)
            break;
        g_autofree char *former = url;
        url = g_uri_resolve_relative(former, next, SOUP_HTTP_URI_FLAGS, NULL);
    }
    return refuse("tells no checksum and size, so something else may answer in its place", error);
}

GInputStream *rv_download_open(SoupSession *hub, const RvSource *source, gint64 *offset,
                               GCancellable *cancellable, GError **error)
{
    g_autoptr(SoupMessage) message = soup_message_new("GET", source->place);
    if (*offset > 0)
        soup_message_headers_set_range(soup_message_get_request_headers(message), *offset, -1);
    GInputStream *body = ask(hub, message, cancellable, error);
    if (soup_message_get_status(message) != SOUP_STATUS_PARTIAL_CONTENT)
        *offset = 0;
    return body;
}
