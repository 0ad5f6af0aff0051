#include "desk.h"
#include "witness.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void has_one_holder_at_a_time(void)
{
    g_autoptr(Witness) witness = witness_new();
    RvScreen *first = desk_open_screen();
    g_autoptr(RvScreen) second = desk_open_screen();
    g_assert_true(rv_screen_claim(first, NULL));
    g_assert_true(rv_screen_claim(first, NULL));

    g_autoptr(GError) error = NULL;
    g_assert_false(rv_screen_claim(second, &error));
    g_assert_error(error, RV_ERROR, RV_ERROR_SCREEN);
    g_assert_nonnull(strstr(error->message, "Another rpav run"));
    g_assert_false(rv_screen_type(second, "a", NULL));
    g_assert_false(rv_screen_click(second, RV_BUTTON_LEFT, 1, 0, NULL));
    g_assert_cmpstr(witness_catch_up(witness), ==, "");

    rv_screen_free(first);
    g_assert_true(rv_screen_claim(second, NULL));
}

static void die(int ms G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
    raise(SIGKILL);
}

static void be_killed_in_a_drag(void)
{
    pid_t run = fork();
    if (run == 0) {
        RvScreen *screen = desk_open_screen();
        rv_screen_type(screen, "Éô", NULL);
        desk_on_wait(die, NULL);
        rv_screen_drag(screen, RV_BUTTON_LEFT, (RvDesktopPoint){ 9, 9 }, NULL);
        _exit(0);
    }
    int status = 0;
    waitpid(run, &status, 0);
    g_assert_true(WIFSIGNALED(status));
}

static void undoes_what_a_killed_run_left(void)
{
    desk_set_keyboard("us", 0, TRUE, FALSE);
    g_autoptr(Witness) witness = witness_new();
    g_autofree char *original = desk_ask("xmodmap -pke");
    be_killed_in_a_drag();
    desk_do("xdotool keydown Shift_L");
    g_autofree char *left = desk_ask("xmodmap -pke");
    g_assert_cmpstr(left, !=, original);
    g_assert_false(witness_sees_caps_lock(witness));

    g_autoptr(RvScreen) screen = desk_open_screen();
    RvFrame *frame = NULL;
    rv_screen_grab(screen, &frame, NULL);
    rv_frame_unref(frame);
    g_assert_true(witness_sees_anything_held(witness)); /* looking sends no input */

    g_assert_true(rv_screen_claim(screen, NULL));
    g_autofree char *restored = desk_ask("xmodmap -pke");
    g_assert_cmpstr(restored, ==, original);
    g_assert_false(witness_sees_anything_held(witness));
    g_assert_true(witness_sees_caps_lock(witness));
}

static RvTurn take_a_turn(void)
{
    g_autoptr(RvScreen) screen = desk_open_screen();
    g_assert_true(rv_screen_type(screen, "a", NULL));
    return rv_screen_get_turn(screen);
}

static void knows_whether_anyone_came_between_two_turns(void)
{
    RvTurn first = take_a_turn();
    g_assert_cmpuint(take_a_turn().former, ==, first.own);
    desk_do("xdotool sleep 0.1 key Escape");
    g_assert_cmpuint(take_a_turn().former, ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/claim/one-holder", has_one_holder_at_a_time);
    g_test_add_func("/claim/after-a-kill", undoes_what_a_killed_run_left);
    g_test_add_func("/claim/turns", knows_whether_anyone_came_between_two_turns);
    desk_start("");
    int status = g_test_run();
    desk_stop();
    return status;
}
