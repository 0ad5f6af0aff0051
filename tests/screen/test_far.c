/* What vnc:// and rdp:// must do alike, against each real server. */
#include "desk.h"
#include "far_desk.h"

#include <signal.h>

enum { GREY = 0x808080, RED = 0xc01020, BLUE = 0x1020c0, BLACK = 0, SEED = 5 };

typedef struct {
    FarServer server;
    gboolean is_rdp;
} Server;

static const Server servers[] = {
    { { "x11vnc", "x11vnc -localhost -noipv6 -rfbport PORT -nopw -xkb -forever -noshm -xrandr",
        "vnc://127.0.0.1:PORT" } },
    { { "tigervnc",
        "Xtigervnc -displayfd 1 -noreset -geometry 640x480 -localhost -rfbport PORT "
        "-SecurityTypes None",
        "vnc://127.0.0.1:PORT", .is_display = TRUE } },
    { { "shadow", "freerdp-shadow-cli /bind-address:127.0.0.1 /port:PORT -auth /sec:tls",
        "rdp://robot@127.0.0.1:PORT" },
      .is_rdp = TRUE },
};

static const RvFramePoint CORNER = { 2, 2 };

/* Serves a grey witness. */
static Witness *serve(const Server *server, const char *layout, gboolean caps_lock)
{
    if (server->is_rdp) {
        desk_do("mkdir -p freerdp/shadow");
        g_free(far_desk_certify("shadow", "IP:127.0.0.1"));
        desk_do("cp shadow.crt shadow.key freerdp/shadow");
    }
    if (server->server.is_display)
        far_desk_serve(&server->server);
    desk_set_keyboard(layout, 0, caps_lock, FALSE);
    Witness *witness = witness_new();
    witness_paint(witness, 0, 0, DESK_WIDTH, DESK_HEIGHT, GREY);
    if (!server->server.is_display)
        far_desk_serve(&server->server);
    return witness;
}

static RvScreen *open_screen(const Server *server, const char *layout)
{
    g_autofree char *address = g_strconcat(
        server->server.address, server->is_rdp ? "?ca=shadow.crt&layout=" : NULL, layout, NULL);
    return far_desk_open(address);
}

static void await_colour(RvScreen *screen, guint32 rgb)
{
    rv_frame_unref(far_desk_await_colour(screen, DESK_WIDTH, CORNER, rgb));
}

static void pictures_are_exact(gconstpointer server)
{
    enum { SIDE = 96, FAR = 300 };
    g_autoptr(Witness) witness = serve(server, "fr", FALSE);
    g_autoptr(RvScreen) screen = open_screen(server, "fr");
    await_colour(screen, GREY);
    /* The pointer must not be painted in. */
    g_assert_true(rv_screen_move(screen, (RvDesktopPoint){ SIDE / 2, SIDE / 2 }, NULL));
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);
    for (int i = 0; i < SIDE * SIDE; i++)
        witness_paint(witness, i % SIDE, i / SIDE, 1, 1, g_rand_int(dice) & 0xffffff);
    g_rand_set_seed(dice, SEED);
    g_autoptr(RvFrame) frame = NULL;
    for (int i = 0; i < SIDE * SIDE; i++) {
        RvFramePoint at = { i % SIDE, i / SIDE };
        guint32 rgb = g_rand_int(dice) & 0xffffff;
        if (frame && far_desk_colour_at(frame, at) == rgb)
            continue;
        g_clear_pointer(&frame, rv_frame_unref);
        frame = far_desk_await_colour(screen, DESK_WIDTH, at, rgb);
    }
    g_assert_cmphex(far_desk_colour_at(frame, (RvFramePoint){ FAR, FAR }), ==, GREY);
}

static void gestures_arrive(gconstpointer server)
{
    g_autoptr(Witness) witness = serve(server, "fr", FALSE);
    g_autoptr(RvScreen) screen = open_screen(server, "fr");
    g_assert_true(rv_screen_move(screen, (RvDesktopPoint){ 10, 20 }, NULL));
    g_assert_true(rv_screen_click(screen, RV_BUTTON_RIGHT, 1, 0, NULL));
    g_assert_true(rv_screen_click(screen, RV_BUTTON_LEFT, 1, RV_MODIFIER_CTRL, NULL));
    g_assert_true(rv_screen_drag(screen, RV_BUTTON_MIDDLE, (RvDesktopPoint){ 639, 479 }, NULL));
    g_assert_true(rv_screen_scroll(screen, 0, -1, NULL));
    g_assert_true(rv_screen_scroll(screen, 0, 1, NULL));
    const char *const chords[] = { "ctrl+a",   "ctrl+shift+z", "shift+Tab",
                                   "shift+F3", "shift+Home",   "ctrl+alt+End",
                                   "alt+F4",   "F5",           "Return" };
    for (gsize i = 0; i < G_N_ELEMENTS(chords); i++)
        g_assert_true(rv_screen_chord(screen, chords[i], NULL));
    g_autoptr(GError) error = NULL;
    g_assert_false(rv_screen_move(screen, (RvDesktopPoint){ DESK_WIDTH, 0 }, &error));
    g_assert_error(error, RV_ERROR, RV_ERROR_NOT_FOUND);
    far_desk_await_log(witness, "[+3 10,20][-3 10,20][+ctrl+1 10,20][-ctrl+1 10,20]"
                                "[+2 10,20][-2 639,479][+4 639,479][-4 639,479]"
                                "[+5 639,479][-5 639,479]<ctrl+a><ctrl+shift+Z>"
                                "<shift+ISO_Left_Tab><shift+F3><shift+Home><ctrl+alt+End>"
                                "<alt+F4><F5><Return>");
}

typedef struct {
    const Server *server;
    const char *name, *layout;
    const char *text, *received; /* the same, if NULL */
    gboolean caps_lock, is_slow;
} Typing;

#define ASCII "Az 1204.05 aa #@\\[]{}|<>_!?%&*()'\"/:;,=+-$"
#define FRENCH ASCII " Hélène à ç ù €"
#define ACCENTED FRENCH " Élodie Noël Benoît Œ ~^`"

static const Typing typings[] = {
    { &servers[0], "american-caps-lock", "us", ACCENTED, .caps_lock = TRUE },
    { &servers[0], "french-caps-lock", "fr", ACCENTED, .caps_lock = TRUE, .is_slow = TRUE },
    { &servers[1], "french-caps-lock", "fr", ACCENTED, .caps_lock = TRUE },
    { &servers[1], "american-caps-lock", "us", ACCENTED, .caps_lock = TRUE, .is_slow = TRUE },
    { &servers[2], "french", "fr", FRENCH },
    { &servers[2], "american", "us", ASCII "~^`", .is_slow = TRUE },
    { &servers[2], "dead-keys", "fr", "ôË", "<dead_circumflex>o<shift+dead_diaeresis>E",
      .is_slow = TRUE },
};

static void text_arrives(gconstpointer data)
{
    const Typing *typing = data;
    g_autoptr(Witness) witness = serve(typing->server, typing->layout, typing->caps_lock);
    g_autoptr(RvScreen) screen = open_screen(typing->server, typing->layout);
    g_assert_true(rv_screen_type(screen, typing->text, NULL));
    far_desk_await_log(witness, typing->received ? typing->received : typing->text);
}

static void a_shortcut_ignores_caps_lock(gconstpointer server)
{
    g_autoptr(Witness) witness = serve(server, "us", TRUE);
    g_autoptr(RvScreen) screen = open_screen(server, "us");
    g_assert_true(rv_screen_chord(screen, "ctrl+a", NULL));
    far_desk_await_log(witness, "<ctrl+a>");
}

static void a_text_with_no_key_is_refused_whole(gconstpointer server)
{
    g_autoptr(Witness) witness = serve(server, "fr", FALSE);
    g_autoptr(RvScreen) screen = open_screen(server, "fr&keys=scancodes");
    g_autoptr(GError) error = NULL;
    g_assert_false(rv_screen_type(screen, "cœur", &error));
    g_assert_error(error, RV_ERROR, RV_ERROR_BAD_INPUT);
    g_assert_null(strstr(error->message, "œ"));
    g_assert_true(rv_screen_type(screen, "next", NULL));
    far_desk_await_log(witness, "next");
}

static void lost_input_is_not_sent_again(gconstpointer data)
{
    const Server *server = data;
    g_autoptr(Witness) witness = serve(server, "fr", FALSE);
    g_autoptr(RvScreen) screen = open_screen(server, "fr");
    desk_do("xset r off"); /* the server may be killed with a key down */
    g_assert_true(rv_screen_type(screen, "one", NULL));
    far_desk_await_log(witness, "one");
    far_desk_stop();
    g_assert_true(rv_screen_type(screen, "lost", NULL));
    await_colour(screen, BLACK);
    g_assert_true(rv_screen_type(screen, "unseen", NULL));

    witness_paint(witness, 0, 0, DESK_WIDTH, DESK_HEIGHT, RED);
    far_desk_serve(&server->server);
    await_colour(screen, RED);
    g_assert_true(rv_screen_type(screen, "two", NULL));
    far_desk_await_log(witness, "onetwo");
}

static void input_aimed_before_a_cut_is_dropped(gconstpointer data)
{
    const Server *server = data;
    g_autoptr(Witness) witness = serve(server, "fr", FALSE);
    g_autoptr(RvScreen) robot = open_screen(server, "fr");
    g_autoptr(RvScreen) watcher = open_screen(server, "fr");
    g_assert_true(rv_screen_claim(robot, NULL));
    await_colour(robot, GREY);
    far_desk_stop();
    witness_paint(witness, 0, 0, DESK_WIDTH, DESK_HEIGHT, RED);
    far_desk_serve(&server->server);
    await_colour(watcher, RED);
    g_assert_true(rv_screen_type(robot, "stale", NULL));
    await_colour(robot, BLACK);
    await_colour(robot, RED);
    g_assert_true(rv_screen_type(robot, "fresh", NULL));
    far_desk_await_log(witness, "fresh");
}

static void a_hung_server_shows_black(gconstpointer server)
{
    g_autoptr(Witness) witness = serve(server, "fr", FALSE);
    g_autoptr(RvScreen) screen = open_screen(server, "fr");
    g_assert_true(rv_screen_claim(screen, NULL));
    await_colour(screen, GREY);
    far_desk_signal(SIGSTOP);
    await_colour(screen, BLACK);
    witness_paint(witness, 0, 0, DESK_WIDTH, DESK_HEIGHT, RED);
    far_desk_signal(SIGCONT);
    await_colour(screen, RED);
}

static void the_desktop_changes_size(gconstpointer server)
{
    enum { WIDTH = 480, HEIGHT = 360 };
    g_autoptr(Witness) witness = serve(server, "fr", FALSE);
    g_autoptr(RvScreen) screen = open_screen(server, "fr");
    await_colour(screen, GREY);
    desk_do("sh -c 'output=$(xrandr | sed -n \"s/ connected.*//p\") && "
            "xrandr --newmode small 0 480 0 0 0 360 0 0 0 && xrandr --addmode $output small && "
            "xrandr --output $output --mode small'");
    witness_paint(witness, 0, 0, WIDTH, HEIGHT, BLUE);
    rv_frame_unref(far_desk_await_colour(screen, WIDTH, CORNER, BLUE));
    g_assert_false(rv_screen_move(screen, (RvDesktopPoint){ WIDTH, 0 }, NULL));
    g_assert_true(rv_screen_move(screen, (RvDesktopPoint){ WIDTH - 1, HEIGHT - 1 }, NULL));
    g_assert_true(rv_screen_click(screen, RV_BUTTON_LEFT, 1, 0, NULL));
    far_desk_await_log(witness, "[+1 479,359][-1 479,359]");
}

static gpointer go_on_later(gpointer data G_GNUC_UNUSED)
{
    enum { LATE_S = 7 }; /* longer than a desktop that is away is waited for */
    g_usleep(LATE_S * G_TIME_SPAN_SECOND);
    far_desk_signal(SIGCONT);
    return NULL;
}

static void a_late_first_picture_is_awaited(gconstpointer server)
{
    g_autoptr(Witness) witness = serve(server, "fr", FALSE);
    far_desk_signal(SIGSTOP);
    GThread *waker = g_thread_new("waker", go_on_later, NULL);
    g_autoptr(RvScreen) screen = open_screen(server, "fr");
    g_thread_join(waker);
    await_colour(screen, GREY);
}

static void a_black_first_picture_is_followed(gconstpointer server)
{
    g_autoptr(Witness) witness = serve(server, "fr", FALSE);
    witness_paint(witness, 0, 0, DESK_WIDTH, DESK_HEIGHT, BLACK);
    g_autoptr(RvScreen) screen = open_screen(server, "fr");
    await_colour(screen, BLACK);
    witness_paint(witness, 0, 0, DESK_WIDTH, DESK_HEIGHT, RED);
    await_colour(screen, RED);
}

static void add(const Server *server, const char *name, gconstpointer data, GTestDataFunc test)
{
    g_autofree char *path = g_strdup_printf("/%s/%s", server->server.name, name);
    far_desk_add(path, data, test);
}

static const struct {
    const char *name;
    GTestDataFunc test;
    const char *usual, *slow; /* the servers that it runs against, and also under "-m slow" */
} tests[] = {
    { "pictures", pictures_are_exact, "tigervnc shadow", "x11vnc" },
    { "gestures", gestures_arrive, "x11vnc tigervnc shadow", "" },
    { "no-key", a_text_with_no_key_is_refused_whole, "", "shadow" },
    { "shortcut", a_shortcut_ignores_caps_lock, "x11vnc tigervnc", "" },
    { "resize", the_desktop_changes_size, "tigervnc", "x11vnc shadow" },
    { "lost-input", lost_input_is_not_sent_again, "x11vnc", "shadow" },
    { "stale-input", input_aimed_before_a_cut_is_dropped, "x11vnc", "shadow" },
    { "black-at-first", a_black_first_picture_is_followed, "", "x11vnc tigervnc shadow" },
    { "late-at-first", a_late_first_picture_is_awaited, "", "tigervnc shadow" },
    { "hung", a_hung_server_shows_black, "", "x11vnc" },
};

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (const Server *server = servers; server < servers + G_N_ELEMENTS(servers); server++)
        for (gsize i = 0; i < G_N_ELEMENTS(tests); i++)
            if (strstr(tests[i].usual, server->server.name) ||
                (g_test_slow() && strstr(tests[i].slow, server->server.name)))
                add(server, tests[i].name, server, tests[i].test);
    for (gsize i = 0; i < G_N_ELEMENTS(typings); i++)
        if (g_test_slow() || !typings[i].is_slow)
            add(typings[i].server, typings[i].name, &typings[i], text_arrives);
    return g_test_run();
}
