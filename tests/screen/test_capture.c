#include "desk.h"
#include "witness.h"

#include <string.h>

enum { SEED = 11, ROUNDS = 40, MODEL_BYTES = DESK_WIDTH * DESK_HEIGHT * RV_PIXEL_BYTES };

/* The server keeps it as it was painted. */
static const guint32 UNUSED_BYTE = 0xff000000;

static RvFrame *grab_new(RvScreen *screen)
{
    RvFrame *frame = NULL;
    g_assert_cmpint(rv_screen_grab(screen, &frame, NULL), ==, RV_GRAB_NEW);
    return frame;
}

static void assert_unchanged(RvScreen *screen)
{
    RvFrame *frame = NULL;
    g_assert_cmpint(rv_screen_grab(screen, &frame, NULL), ==, RV_GRAB_UNCHANGED);
    g_assert_null(frame);
}

static void paint_both(GRand *dice, Witness *witness, guint32 *model)
{
    int x = g_rand_int_range(dice, 0, DESK_WIDTH);
    int y = g_rand_int_range(dice, 0, DESK_HEIGHT);
    RvBox box = { x, y, g_rand_int_range(dice, 1, DESK_WIDTH - x + 1),
                  g_rand_int_range(dice, 1, DESK_HEIGHT - y + 1) };
    guint32 rgb = g_rand_int_range(dice, 1, 0x1000000);
    witness_paint(witness, box.x, box.y, box.width, box.height, rgb | UNUSED_BYTE);
    for (y = box.y; y < rv_box_bottom(box); y++)
        for (x = box.x; x < rv_box_right(box); x++)
            model[y * DESK_WIDTH + x] = GUINT32_TO_LE(rgb);
}

static void shows_exactly_what_was_painted(gconstpointer server_options)
{
    desk_start(server_options);
    Witness *witness = witness_new();
    RvScreen *screen = desk_open_screen();
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);
    g_autofree guint32 *model = g_new0(guint32, DESK_WIDTH * DESK_HEIGHT);
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(RvFrame) frame = grab_new(screen);
        g_assert_cmpint(rv_frame_width(frame), ==, DESK_WIDTH);
        g_assert_cmpint(rv_frame_height(frame), ==, DESK_HEIGHT);
        g_assert_true(memcmp(rv_frame_get_row(frame, 0), model, MODEL_BYTES) == 0);
        assert_unchanged(screen);
        for (int n = 0; n <= round % 2; n++)
            paint_both(dice, witness, model);
    }
    rv_screen_free(screen);
    witness_free(witness);
    desk_stop();
}

/* Frames are freed in any order, and some outlive their screen. */
static void a_frame_never_changes(void)
{
    enum { HELD = 5 };
    desk_start("");
    Witness *witness = witness_new();
    RvScreen *screen = desk_open_screen();
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);
    g_autofree guint32 *model = g_malloc0(MODEL_BYTES);
    struct {
        RvFrame *frame;
        guint32 *model;
    } held[HELD] = { 0 };
    for (int round = 0; round < ROUNDS + HELD; round++) {
        int i = round < ROUNDS ? g_rand_int_range(dice, 0, HELD) : round - ROUNDS;
        if (round == ROUNDS)
            rv_screen_free(screen);
        if (held[i].frame)
            g_assert_true(memcmp(rv_frame_get_row(held[i].frame, 0), held[i].model, MODEL_BYTES) ==
                          0);
        g_clear_pointer(&held[i].frame, rv_frame_unref);
        g_clear_pointer(&held[i].model, g_free);
        if (round < ROUNDS) {
            paint_both(dice, witness, model);
            held[i].frame = grab_new(screen);
            held[i].model = g_memdup2(model, MODEL_BYTES);
        }
    }
    witness_free(witness);
    desk_stop();
}

static void ignores_the_pointer_and_idle_repainting(void)
{
    desk_start("-retro"); /* with a pointer drawn from the start */
    Witness *witness = witness_new();
    RvScreen *screen = desk_open_screen();
    rv_frame_unref(grab_new(screen));
    desk_do("xdotool mousemove 50 50");
    witness_paint(witness, 0, 0, DESK_WIDTH, DESK_HEIGHT, 0);
    assert_unchanged(screen);
    rv_screen_free(screen);
    witness_free(witness);
    desk_stop();
}

static void follows_a_resize(void)
{
    desk_start("");
    RvScreen *screen = desk_open_screen();
    rv_frame_unref(grab_new(screen));
    desk_do("xrandr --output screen --off --fb 320x200");
    g_autoptr(RvFrame) smaller = grab_new(screen);
    g_assert_cmpint(rv_frame_width(smaller), ==, 320);
    g_assert_cmpint(rv_frame_height(smaller), ==, 200);
    desk_do("xrandr --fb 640x480");
    g_autoptr(RvFrame) larger = grab_new(screen);
    g_assert_cmpint(rv_frame_width(larger), ==, 640);
    rv_screen_free(screen);
    desk_stop();
}

static void assert_box(RvBox box, RvBox wanted)
{
    g_assert_cmpmem(&box, sizeof box, &wanted, sizeof wanted);
}

static void names_the_monitors_and_the_time(void)
{
    desk_start("");
    desk_do("xrandr --setmonitor left 400/100x480/120+0+0 screen");
    desk_do("xrandr --setmonitor *right 240/60x300/75+400+100 none");
    RvScreen *screen = desk_open_screen();
    gint64 before_ms = g_get_real_time() / G_TIME_SPAN_MILLISECOND;
    g_autoptr(RvFrame) frame = grab_new(screen);
    g_assert_cmpint(rv_frame_time_ms(frame), >=, before_ms);
    g_assert_cmpint(rv_frame_time_ms(frame), <=, g_get_real_time() / G_TIME_SPAN_MILLISECOND);
    const RvBox *monitors = rv_frame_get_monitors(frame);
    assert_box(monitors[0], (RvBox){ 400, 100, 240, 300 });
    assert_box(monitors[1], (RvBox){ 0, 0, 400, 480 });
    g_assert_true(rv_box_is_empty(monitors[2]));
    assert_box(rv_frame_monitor_at(frame, (RvFramePoint){ 399, 200 }), monitors[1]);
    rv_screen_free(screen);
    desk_stop();
}

static void is_one_monitor_without_randr(void)
{
    desk_start("-extension RANDR");
    RvScreen *screen = desk_open_screen();
    g_autoptr(RvFrame) frame = grab_new(screen);
    assert_box(rv_frame_get_monitors(frame)[0], rv_frame_bounds(frame));
    g_assert_true(rv_box_is_empty(rv_frame_get_monitors(frame)[1]));
    rv_screen_free(screen);
    desk_stop();
}

static void assert_refused(const char *spec, RvError code, const char *advice)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(rv_screen_open(spec, &error));
    g_assert_error(error, RV_ERROR, (int)code);
    g_assert_nonnull(strstr(error->message, advice));
}

static void says_why_it_cannot_open(void)
{
    desk_start("-screen 0 640x480x16");
    assert_refused("x12", RV_ERROR_USAGE, "--screen takes x11");
    assert_refused("x11", RV_ERROR_SCREEN, "24 bits");
    desk_stop();
    g_setenv("DISPLAY", "not a display", TRUE);
    assert_refused(NULL, RV_ERROR_SCREEN, "running desktop");
    g_unsetenv("DISPLAY");
    assert_refused(NULL, RV_ERROR_SCREEN, "DISPLAY is not set");
}

static void ignore_event(const RvEvent *event G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
}

static void reports_a_lost_display(void)
{
    desk_start("");
    g_autoptr(RvScreen) screen = desk_open_screen();
    rv_frame_unref(grab_new(screen));
    g_assert_true(rv_screen_listen(screen, "F12", ignore_event, NULL, NULL));
    g_assert_true(rv_screen_type(screen, "é", NULL));
    desk_stop();
    RvFrame *frame = NULL;
    g_autoptr(GError) error = NULL;
    g_assert_cmpint(rv_screen_grab(screen, &frame, &error), ==, RV_GRAB_LOST);
    g_assert_error(error, RV_ERROR, RV_ERROR_SCREEN);
    g_clear_error(&error);
    g_assert_false(rv_screen_type(screen, "a", &error));
    g_assert_error(error, RV_ERROR, RV_ERROR_SCREEN);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/capture/exact", "", shows_exactly_what_was_painted);
    g_test_add_data_func("/capture/exact-without-shared-memory", "-extension MIT-SHM",
                         shows_exactly_what_was_painted);
    g_test_add_data_func("/capture/exact-without-damage", "-extension DAMAGE",
                         shows_exactly_what_was_painted);
    g_test_add_func("/capture/held-frames", a_frame_never_changes);
    g_test_add_func("/capture/same-pixels", ignores_the_pointer_and_idle_repainting);
    g_test_add_func("/capture/resize", follows_a_resize);
    g_test_add_func("/capture/monitors", names_the_monitors_and_the_time);
    g_test_add_func("/capture/monitors-without-randr", is_one_monitor_without_randr);
    g_test_add_func("/capture/cannot-open", says_why_it_cannot_open);
    g_test_add_func("/capture/lost-display", reports_a_lost_display);
    return g_test_run();
}
