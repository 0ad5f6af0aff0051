#include "desk.h"

#include "screen/x11/x11.h"

#include <X11/XKBlib.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>

static GPid server;
static gint64 pretended_ms;
static void (*wait_hook)(int ms, gpointer data);
static gpointer wait_hook_data;

static void die_with_the_test(gpointer data G_GNUC_UNUSED)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

void desk_start(const char *options)
{
    g_autofree char *command =
        g_strdup_printf("Xvfb -nolisten tcp -noreset -displayfd 1 -screen 0 %dx%dx24 %s",
                        DESK_WIDTH, DESK_HEIGHT, options);
    g_auto(GStrv) argv = NULL;
    g_assert_true(g_shell_parse_argv(command, NULL, &argv, NULL));
    int output = -1;
    g_autoptr(GError) error = NULL;
    g_spawn_async_with_pipes(NULL, argv, NULL,
                             G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                                 G_SPAWN_STDERR_TO_DEV_NULL,
                             die_with_the_test, NULL, &server, NULL, &output, NULL, &error);
    g_assert_no_error(error);
    FILE *said = fdopen(output, "r");
    char display[16] = ":";
    g_assert_nonnull(fgets(display + 1, sizeof display - 1, said));
    fclose(said);
    g_setenv("DISPLAY", g_strchomp(display), TRUE);
}

void desk_stop(void)
{
    kill(server, SIGTERM);
    waitpid(server, NULL, 0);
}

char *desk_ask(const char *command)
{
    char *output = NULL;
    int status = 0;
    g_autoptr(GError) error = NULL;
    if (g_spawn_command_line_sync(command, &output, NULL, &status, &error))
        g_spawn_check_wait_status(status, &error);
    g_assert_no_error(error);
    return output;
}

void desk_do(const char *command)
{
    g_free(desk_ask(command));
}

void desk_set_keyboard(const char *layout, int group, gboolean caps_lock, gboolean num_lock)
{
    g_autofree char *command = g_strconcat("setxkbmap ", layout, NULL);
    desk_do(command);
    Display *display = XOpenDisplay(NULL);
    XkbLockModifiers(display, XkbUseCoreKbd, LockMask | Mod2Mask,
                     (caps_lock ? LockMask : 0) | (num_lock ? Mod2Mask : 0));
    XkbLockGroup(display, XkbUseCoreKbd, group);
    XCloseDisplay(display);
}

static gint64 pretended_now(RvClock *clock G_GNUC_UNUSED)
{
    return pretended_ms;
}

static void pretend_to_sleep(RvClock *clock G_GNUC_UNUSED, int ms)
{
    pretended_ms += ms;
    if (wait_hook)
        wait_hook(ms, wait_hook_data);
}

RvScreen *desk_open_screen(void)
{
    static RvClock clock = { pretended_now, pretend_to_sleep };
    g_autoptr(GError) error = NULL;
    RvScreen *screen = rv_x11_screen_open(g_getenv("DISPLAY"), &clock, &error);
    g_assert_no_error(error);
    return screen;
}

void desk_on_wait(void (*hook)(int ms, gpointer data), gpointer data)
{
    wait_hook = hook;
    wait_hook_data = data;
}

char *desk_random_text(GRand *dice, int length)
{
    /* ASCII thrice over, Latin-1, Latin Extended, Greek and Cyrillic, Vietnamese, signs, emoji. */
    static const gint32 ranges[][2] = {
        { 0x20, 0x7f },     { 0x20, 0x7f },     { 0x20, 0x7f },
        { 0xa0, 0x100 },    { 0x100, 0x180 },   { 0x391, 0x450 },
        { 0x1ea0, 0x1efa }, { 0x2010, 0x2340 }, { 0x1f600, 0x1f640 },
    };
    GString *text = g_string_new(NULL);
    for (int i = 0; i < length; i++) {
        const gint32 *range = ranges[g_rand_int_range(dice, 0, G_N_ELEMENTS(ranges))];
        g_string_append_unichar(text, g_rand_int_range(dice, range[0], range[1]));
    }
    return g_string_free(text, FALSE);
}
