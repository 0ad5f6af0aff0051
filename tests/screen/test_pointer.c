#include "desk.h"
#include "witness.h"

typedef struct {
    const char *path;
    const char *beforehand; /* a command, or NULL */
    RvButton button;
    int times;
    guint modifiers;
    const char *received;
} Click;

static const Click clicks[] = {
    { "/click/single", NULL, RV_BUTTON_LEFT, 1, 0, "[+1 30,40][-1 30,40]" },
    { "/click/double", NULL, RV_BUTTON_LEFT, 2, 0, "[+1 30,40][-1 30,40][+1 30,40][-1 30,40]" },
    { "/click/right", NULL, RV_BUTTON_RIGHT, 1, 0, "[+3 30,40][-3 30,40]" },
    { "/click/with-modifiers", NULL, RV_BUTTON_MIDDLE, 1, RV_MODIFIER_CTRL | RV_MODIFIER_SHIFT,
      "[+ctrl+shift+2 30,40][-ctrl+shift+2 30,40]" },
    { "/click/while-ctrl-is-held", "xdotool keydown Control_L", RV_BUTTON_LEFT, 1, 0,
      "[+1 30,40][-1 30,40]" },
    { "/click/left-handed", "xmodmap -e 'pointer = 3 2 1 4 5 6 7 8 9 10'", RV_BUTTON_LEFT, 1, 0,
      "[+1 30,40][-1 30,40]" },
};

static RvScreen *open_and_point(void)
{
    RvScreen *screen = desk_open_screen();
    g_assert_true(rv_screen_move(screen, (RvDesktopPoint){ 30, 40 }, NULL));
    return screen;
}

static void check_click(gconstpointer data)
{
    const Click *click = data;
    g_autoptr(Witness) witness = witness_new();
    g_autoptr(RvScreen) screen = open_and_point();
    if (click->beforehand)
        desk_do(click->beforehand);
    g_assert_true(rv_screen_click(screen, click->button, click->times, click->modifiers, NULL));
    g_assert_cmpstr(witness_catch_up(witness), ==, click->received);
    g_assert_false(witness_sees_anything_held(witness));
    desk_do("xmodmap -e 'pointer = default'");
}

static void drags(void)
{
    g_autoptr(Witness) witness = witness_new();
    g_autoptr(RvScreen) screen = open_and_point();
    g_assert_true(rv_screen_drag(screen, RV_BUTTON_LEFT, (RvDesktopPoint){ 7, 301 }, NULL));
    g_assert_cmpstr(witness_catch_up(witness), ==, "[+1 30,40][-1 7,301]");
}

static void scrolls(void)
{
    g_autoptr(Witness) witness = witness_new();
    g_autoptr(RvScreen) screen = open_and_point();
    g_assert_true(rv_screen_scroll(screen, 0, 2, NULL));
    g_assert_true(rv_screen_scroll(screen, -1, -1, NULL));
    g_assert_cmpstr(witness_catch_up(witness), ==,
                    "[+5 30,40][-5 30,40][+5 30,40][-5 30,40]"
                    "[+4 30,40][-4 30,40][+6 30,40][-6 30,40]");
}

static void refuses_a_point_off_the_screen(void)
{
    g_autoptr(Witness) witness = witness_new();
    g_autoptr(RvScreen) screen = open_and_point();
    g_autoptr(GError) error = NULL;
    g_assert_false(rv_screen_move(screen, (RvDesktopPoint){ DESK_WIDTH, 0 }, &error));
    g_assert_error(error, RV_ERROR, RV_ERROR_NOT_FOUND);
    g_assert_false(rv_screen_drag(screen, RV_BUTTON_LEFT, (RvDesktopPoint){ 5, -1 }, NULL));
    g_assert_cmpstr(witness_catch_up(witness), ==, "");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(clicks); i++)
        g_test_add_data_func(clicks[i].path, &clicks[i], check_click);
    g_test_add_func("/drag/from-press-to-release", drags);
    g_test_add_func("/scroll/every-way", scrolls);
    g_test_add_func("/move/off-the-screen", refuses_a_point_off_the_screen);
    desk_start("");
    int status = g_test_run();
    desk_stop();
    return status;
}
