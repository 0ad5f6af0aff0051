#include "desk.h"
#include "witness.h"

static const char HOT_KEY[] = "ctrl+shift+F12";

typedef struct {
    const char *path, *layout;
    const char *commands; /* for a shell. To xdotool, a number above 9 is a keycode. */
    const char *heard;
} Case;

static const Case cases[] = {
    { "/hear/text-and-space", "fr", "xdotool type 'Az 1é'", "Az 1é" },
    { "/hear/dead-keys", "fr", "xdotool key dead_circumflex o dead_diaeresis shift+e", "ôË" },
    { "/hear/dead-key-alone", "fr", "xdotool key dead_circumflex space", "^" },
    { "/hear/dead-key-taken-back", "fr", "xdotool key dead_circumflex BackSpace o", "o" },
    { "/hear/altgr", "fr", "xdotool keydown 108 key 19 26 keyup 108", "@€" },
    { "/hear/keypad", "fr", "xdotool key 87 77 87 86 104", "<End>1+<KP_Enter>" },
    { "/hear/caps-lock", "us", "xdotool key 66 38 10 shift+38 ctrl+38", "A1a<ctrl+a>" },
    { "/hear/no-lone-modifiers", "fr", "xdotool key 37 50 64 108 133 66 66 77 77", "" },
    { "/hear/nod", "fr", "xdotool key --delay 0 37 37", "<nod>" },
    { "/hear/no-nod-around-a-key", "fr", "xdotool key --delay 0 37 24 37", "a" },
    { "/hear/editing-keys", "fr", "xdotool key Tab shift+Tab Return BackSpace Left F2",
      "<Tab><shift+Tab><Return><BackSpace><Left><F2>" },
    { "/hear/shifted-letter", "fr", "xdotool key ctrl+alt+shift+s", "<ctrl+alt+shift+s>" },
    { "/hear/shifted-digit", "fr", "xdotool key ctrl+shift+10", "<ctrl+1>" },
    { "/hear/injected-characters", "us", "xdotool key --delay 0 ntilde U1EC5 a EuroSign", "ñễa€" },
    { "/hear/injected-capital", "us", "xmodmap -e 'keycode 93 = Eacute' && xdotool key 93 shift+93",
      "éÉ" },
    { "/hear/remapped-third-level", "fr",
      "xmodmap -e 'keycode 24 = a A a A yen yen' && xdotool keydown 108 key 24 keyup 108", "¥" },
    { "/hear/layout-change", "us", "xdotool key 24 && setxkbmap fr && xdotool key 24", "qa" },
    { "/hear/click", "fr", "xdotool mousemove 5 6 keydown ctrl click 3 keyup ctrl",
      "(5,6)[press 2 with 1 at 5,6][release 2 at 5,6]" },
    { "/hear/drag", "fr", "xdotool mousemove 7 8 mousedown 1 mousemove 70 80 mouseup 1",
      "(7,8)[press 0 with 0 at 7,8](70,80)[release 0 at 70,80]" },
    { "/hear/wheel", "fr", "xdotool click 4 click 5 click 6 click 7 click 8",
      "[wheel 0,-1][wheel 0,1][wheel -1,0][wheel 1,0]" },
};

static void describe(const RvEvent *event, gpointer log)
{
    RvDesktopPoint at = event->at;
    if (event->kind == RV_EVENT_TEXT)
        g_string_append(log, event->text);
    else if (event->kind == RV_EVENT_CHORD)
        g_string_append_printf(log, "<%s>", event->text);
    else if (event->kind == RV_EVENT_NOD)
        g_string_append(log, "<nod>");
    else if (event->kind == RV_EVENT_MOVE)
        g_string_append_printf(log, "(%d,%d)", at.x, at.y);
    else if (event->kind == RV_EVENT_WHEEL)
        g_string_append_printf(log, "[wheel %d,%d]", event->wheel_x, event->wheel_y);
    else if (event->kind == RV_EVENT_RELEASE)
        g_string_append_printf(log, "[release %d at %d,%d]", event->button, at.x, at.y);
    else
        g_string_append_printf(log, "[press %d with %u at %d,%d]", event->button, event->modifiers,
                               at.x, at.y);
}

static char *hear(const char *commands)
{
    GString *heard = g_string_new(NULL);
    RvScreen *screen = desk_open_screen();
    g_assert_true(rv_screen_listen(screen, HOT_KEY, describe, heard, NULL));
    g_autofree char *quoted = g_shell_quote(commands);
    g_autofree char *line = g_strconcat("sh -c ", quoted, NULL);
    desk_do(line);
    rv_screen_free(screen);
    return g_string_free(heard, FALSE);
}

static void check_case(gconstpointer data)
{
    const Case *c = data;
    desk_set_keyboard(c->layout, 0, FALSE, FALSE);
    g_autofree char *heard = hear(c->commands);
    g_assert_cmpstr(heard, ==, c->heard);
}

static void keeps_the_hot_key_from_applications(void)
{
    desk_set_keyboard("fr", 0, TRUE, TRUE);
    g_autoptr(Witness) witness = witness_new();
    g_autofree char *heard = hear("xdotool key ctrl+shift+96 96");
    g_assert_cmpstr(heard, ==, "<ctrl+shift+F12><F12>");
    g_assert_cmpstr(witness_catch_up(witness), ==, "<F12>");
}

static void queue_event(const RvEvent *event, gpointer queue)
{
    g_async_queue_push(queue, g_memdup2(event, sizeof *event));
}

static void hears_repeats_at_once_and_dates_them(void)
{
    enum { STROKES = 3, CLOCK_SLACK_MS = 20 };
    desk_set_keyboard("us", 0, FALSE, FALSE);
    g_autoptr(GAsyncQueue) events = g_async_queue_new_full(g_free);
    g_autoptr(RvScreen) screen = desk_open_screen();
    g_assert_true(rv_screen_listen(screen, NULL, queue_event, events, NULL));
    RvClock *clock = rv_system_clock();
    gint64 earliest_ms = clock->now_ms(clock) - CLOCK_SLACK_MS;
    desk_do("xdotool keydown x");
    for (int i = 0; i < STROKES; i++) {
        g_autofree RvEvent *event = g_async_queue_pop(events);
        g_assert_cmpstr(event->text, ==, "x");
        g_assert_cmpint(event->time_ms, >=, earliest_ms);
        g_assert_cmpint(event->time_ms, <=, clock->now_ms(clock));
        earliest_ms = event->time_ms;
    }
    desk_do("xdotool keyup x");
}

static void refuses_an_unknown_hot_key(void)
{
    g_autoptr(RvScreen) screen = desk_open_screen();
    g_autoptr(GError) error = NULL;
    g_assert_false(rv_screen_listen(screen, "ctrl+nothing", queue_event, NULL, &error));
    g_assert_error(error, RV_ERROR, RV_ERROR_BAD_INPUT);
}

int main(int argc, char **argv)
{
    g_setenv("LC_ALL", "C.UTF-8", TRUE);
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        g_test_add_data_func(cases[i].path, &cases[i], check_case);
    g_test_add_func("/hear/hot-key", keeps_the_hot_key_from_applications);
    g_test_add_func("/hear/auto-repeat", hears_repeats_at_once_and_dates_them);
    g_test_add_func("/hear/unknown-hot-key", refuses_an_unknown_hot_key);
    desk_start("");
    int status = g_test_run();
    desk_stop();
    return status;
}
