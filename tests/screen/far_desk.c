#include "far_desk.h"

#include "desk.h"
#include "screen/spec.h"
#include "store/store.h"

#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>

enum { PATIENCE_S = 90, POLL_MS = 10 };

static GPid running;
static int stop_signal;
static guint16 port;

static gint64 deadline(void)
{
    return g_get_monotonic_time() + PATIENCE_S * G_TIME_SPAN_SECOND;
}

static gboolean wait_a_little(gint64 until)
{
    g_usleep(POLL_MS * G_TIME_SPAN_MILLISECOND);
    return g_get_monotonic_time() < until;
}

char *far_desk_fill_port(const char *text)
{
    g_autofree char *digits = g_strdup_printf("%u", port);
    GString *filled = g_string_new(text);
    g_string_replace(filled, "PORT", digits, 0);
    return g_string_free(filled, FALSE);
}

static guint16 find_free_port(void)
{
    g_autoptr(GSocket) probe = g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, 0, NULL);
    g_autoptr(GSocketAddress) any = g_inet_socket_address_new_from_string("127.0.0.1", 0);
    g_assert_true(g_socket_bind(probe, any, FALSE, NULL));
    g_autoptr(GSocketAddress) given = g_socket_get_local_address(probe, NULL);
    return g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(given));
}

/* A connection would count against the limit that servers set on failed attempts. */
static gboolean is_listening(void)
{
    g_autofree char *table = NULL;
    g_autofree char *line = g_strdup_printf(":%04X 00000000:0000 0A", port);
    g_assert_true(g_file_get_contents("/proc/net/tcp", &table, NULL, NULL));
    return strstr(table, line) != NULL;
}

static void die_with_the_test(gpointer data G_GNUC_UNUSED)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

static char *read_text(const char *path)
{
    char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

static void adopt_display(gint64 until)
{
    for (;;) {
        g_autofree char *said = read_text("server.out");
        g_autofree char *display = g_strconcat(":", said, NULL);
        if (strchr(said, '\n') && g_setenv("DISPLAY", g_strchomp(display), TRUE))
            return;
        g_assert_true(wait_a_little(until));
    }
}

void far_desk_serve(const FarServer *server)
{
    g_autofree char *command = far_desk_fill_port(server->command);
    g_auto(GStrv) argv = NULL;
    g_assert_true(g_shell_parse_argv(command, NULL, &argv, NULL));
    int log = open("server.log", O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, S_IRUSR | S_IWUSR);
    int output = server->is_display ? creat("server.out", S_IRUSR | S_IWUSR) : dup(log);
    g_autoptr(GError) error = NULL;
    g_spawn_async_with_fds(NULL, argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
                           die_with_the_test, NULL, &running, -1, output, log, &error);
    g_assert_no_error(error);
    /* An X server must remove its socket. x11vnc may hang when it is asked to leave. */
    stop_signal = server->is_display ? SIGTERM : SIGKILL;
    close(log);
    close(output);
    gint64 until = deadline();
    while (!is_listening())
        g_assert_true(wait_a_little(until));
    if (server->is_display)
        adopt_display(until);
}

void far_desk_signal(int signal)
{
    g_assert_cmpint(running, >, 0);
    kill(running, signal);
}

void far_desk_stop(void)
{
    far_desk_signal(stop_signal);
    waitpid(running, NULL, 0);
    running = 0;
}

void far_desk_set_password(const char *address, const char *password)
{
    g_autofree char *name = far_desk_fill_port(address), *folder = rv_store_default_folder();
    g_autoptr(RvStore) store = rv_store_open(folder, NULL);
    g_assert_true(rv_store_write_secret(store, name, password, NULL));
}

RvScreen *far_desk_try(const char *address, GError **error)
{
    g_autofree char *spec = far_desk_fill_port(address);
    return rv_screen_open(spec, error);
}

RvScreen *far_desk_open(const char *address)
{
    g_autoptr(GError) error = NULL;
    RvScreen *screen = far_desk_try(address, &error);
    g_assert_no_error(error);
    return screen;
}

RvHub *far_desk_pose_as_host(const char *address)
{
    static const RvDesktopOps ops = { .destroy = (void (*)(RvDesktop *))g_free };
    g_autofree char *filled = far_desk_fill_port(address);
    g_auto(RvSpec) spec = { 0 };
    g_assert_true(rv_spec_parse(filled, &spec, NULL));
    RvHub *hub = rv_hub_new(spec.far.name);
    rv_hub_start(hub, g_memdup2(&(RvDesktop){ &ops }, sizeof(RvDesktop)));
    return hub;
}

void far_desk_assert_refused(const char *address, const char *words)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *filled = far_desk_fill_port(words);
    g_assert_null(far_desk_try(address, &error));
    if (!strstr(error->message, filled))
        g_assert_cmpstr(error->message, ==, filled);
}

char *far_desk_certify(const char *name, const char *alternative_name)
{
    g_autofree char *make =
        g_strdup_printf("sh -c 'openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=%s -addext "
                        "subjectAltName=%s -keyout %s.key -out %s.crt 2>>openssl.log'",
                        name, alternative_name, name, name);
    desk_do(make);
    g_autofree char *sum =
        g_strdup_printf("sh -c 'openssl x509 -in %s.crt -outform der | sha256sum'", name);
    return g_strchomp(g_strdelimit(desk_ask(sum), "-", ' '));
}

int far_desk_count_connections(const FarServer *server)
{
    g_autofree char *log = read_text("server.log");
    g_auto(GStrv) lines = g_strsplit(log, "\n", -1);
    int count = 0;
    for (char **line = lines; *line; line++)
        count += strstr(*line, server->greeting) != NULL;
    return count;
}

/* Less the key that lifts Caps Lock, which applications ignore. */
static const char *catch_up(Witness *witness)
{
    witness_catch_up(witness);
    g_string_replace(witness->log, "<StickyKeys_Enable>", "", 0);
    return witness->log->str;
}

void far_desk_await_log(Witness *witness, const char *log)
{
    gint64 until = deadline();
    while (strlen(catch_up(witness)) < strlen(log) && g_str_has_prefix(log, witness->log->str) &&
           wait_a_little(until))
        ;
    g_assert_cmpstr(witness->log->str, ==, log);
}

guint32 far_desk_colour_at(const RvFrame *frame, RvFramePoint at)
{
    const guint8 *pixel = rv_frame_get_row(frame, at.y) + at.x * RV_PIXEL_BYTES;
    return pixel[2] << 16 | pixel[1] << 8 | pixel[0];
}

RvFrame *far_desk_await_colour(RvScreen *screen, int width, RvFramePoint at, guint32 rgb)
{
    gint64 until = deadline();
    do {
        g_autoptr(RvFrame) frame = NULL;
        rv_screen_grab(screen, &frame, NULL);
        if (frame && rv_frame_area(frame).width == width && far_desk_colour_at(frame, at) == rgb)
            return g_steal_pointer(&frame);
    } while (wait_a_little(until));
    g_error("No picture showed %06x at %d,%d.", rgb, at.x, at.y);
}

typedef struct {
    GTestDataFunc test;
    gconstpointer data;
} Test;

static void run_test(gconstpointer data)
{
    const Test *test = data;
    g_autofree char *folder = g_dir_make_tmp("rpav-far-XXXXXX", NULL);
    g_autofree char *home = g_build_filename(folder, "data", NULL);
    g_assert_cmpint(g_chdir(folder), ==, 0);
    g_setenv("HOME", folder, TRUE);
    g_setenv("XDG_CONFIG_HOME", folder, TRUE);
    g_setenv("RPAV_HOME", home, TRUE);
    port = find_free_port();
    desk_start("");
    test->test(test->data);
    if (running)
        far_desk_stop();
    desk_stop();
    rv_remove_folder(folder);
}

void far_desk_add(const char *path, gconstpointer data, GTestDataFunc test)
{
    static GSList *tests;
    tests = g_slist_prepend(tests, g_memdup2(&(Test){ test, data }, sizeof(Test)));
    g_test_add_data_func(path, tests->data, run_test);
}
