/* grounding.c: the two ways to the grounding worker that are not HTTP. */
#include "models/http.h"

#include <gio/gunixsocketaddress.h>
#include <signal.h>
#include <string.h>

/* It cancels when its time is up, which ends any blocking call of GIO. */
typedef struct {
    GCancellable *cancellable;
    int patience_ms;
} Alarm;

static gpointer ring(gpointer data)
{
    const Alarm *alarm = data;
    gint64 until_ms = rv_system_ms() + alarm->patience_ms;
    GPollFD over;
    g_cancellable_make_pollfd(alarm->cancellable, &over);
    while (!g_cancellable_is_cancelled(alarm->cancellable) && rv_system_ms() < until_ms)
        g_poll(&over, 1, (int)MAX(1, until_ms - rv_system_ms()));
    g_cancellable_release_fd(alarm->cancellable);
    g_cancellable_cancel(alarm->cancellable);
    return NULL;
}

typedef GBytes *Exchange(const char *address, GBytes *question, GCancellable *cancellable);

static RvPosted post_by(Exchange *exchange, const char *address, const RvPost *post)
{
    char *text = json_dumps(post->body, JSON_COMPACT);
    g_autoptr(GBytes) question = g_bytes_new_take(text, strlen(text));
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    Alarm alarm = { cancellable, post->patience_ms };
    GThread *thread = g_thread_new("alarm", ring, &alarm);
    g_autoptr(GBytes) answer = exchange(address, question, cancellable);
    gboolean is_late = g_cancellable_is_cancelled(cancellable);
    g_cancellable_cancel(cancellable);
    g_thread_join(thread);
    return rv_posted_from(answer, is_late);
}

static GBytes *exchange_by_socket(const char *path, GBytes *question, GCancellable *cancellable)
{
    g_autoptr(GSocketClient) client = g_socket_client_new();
    g_socket_client_set_enable_proxy(client, FALSE);
    g_autoptr(GSocketAddress) address = g_unix_socket_address_new(path);
    g_autoptr(GSocketConnection) link =
        g_socket_client_connect(client, G_SOCKET_CONNECTABLE(address), cancellable, NULL);
    if (!link)
        return NULL;
    GOutputStream *out = g_io_stream_get_output_stream(G_IO_STREAM(link));
    GInputStream *in = g_io_stream_get_input_stream(G_IO_STREAM(link));
    guint32 length = GUINT32_TO_BE(g_bytes_get_size(question));
    gsize size = 0;
    if (!g_output_stream_write_all(out, &length, sizeof length, NULL, cancellable, NULL) ||
        !g_output_stream_write_all(out, g_bytes_get_data(question, NULL),
                                   g_bytes_get_size(question), NULL, cancellable, NULL) ||
        !g_input_stream_read_all(in, &length, sizeof length, &size, cancellable, NULL) ||
        size != sizeof length)
        return NULL;
    length = MIN(GUINT32_FROM_BE(length), RV_LONGEST_ANSWER + 1);
    g_autofree char *answer = g_malloc(length + 1);
    return g_input_stream_read_all(in, answer, length, &size, cancellable, NULL)
               ? g_bytes_new(answer, size)
               : NULL;
}

RvPosted rv_post_to_socket(const char *path, const RvPost *post)
{
    return post_by(exchange_by_socket, path, post);
}

static GBytes *exchange_by_command(const char *command, GBytes *question, GCancellable *cancellable)
{
    /* One that ends without reading its question must not end us. */
    signal(SIGPIPE, SIG_IGN);
    g_auto(GStrv) arguments = NULL;
    g_autoptr(GSubprocess) process =
        g_shell_parse_argv(command, NULL, &arguments, NULL)
            ? g_subprocess_newv((const char *const *)arguments,
                                G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE,
                                NULL)
            : NULL;
    GBytes *answer = NULL;
    if (process && !g_subprocess_communicate(process, question, cancellable, &answer, NULL, NULL))
        g_subprocess_force_exit(process);
    return answer;
}

RvPosted rv_post_to_command(const char *command, const RvPost *post)
{
    return post_by(exchange_by_command, command, post);
}
