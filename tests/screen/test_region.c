#include "screen/region.h"

#include <string.h>

static const RvBox DESKTOP = { -400, 0, 800, 300 };
static const RvBox AREA = { -100, 50, 250, 200 };

typedef struct {
    RvScreen screen;
    RvDesktopPoint dot, pointer;
    RvListener listener;
    gpointer data;
} Whole;

static RvGrab grab(RvScreen *screen, RvFrame **frame, GError **error G_GNUC_UNUSED)
{
    RvDesktopPoint dot = ((Whole *)screen)->dot;
    gsize size = (gsize)DESKTOP.width * DESKTOP.height * RV_PIXEL_BYTES;
    guint8 *pixels = g_malloc0(size);
    pixels[(gsize)(dot.y * DESKTOP.width + dot.x - DESKTOP.x) * RV_PIXEL_BYTES] = 255;
    g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, size);
    *frame = rv_frame_new(bytes, DESKTOP.width, DESKTOP.height, (RvDesktopPoint){ DESKTOP.x, 0 });
    return RV_GRAB_NEW;
}

static gboolean claim(RvScreen *screen G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    return TRUE;
}

static gboolean move(RvScreen *screen, RvDesktopPoint to, GError **error G_GNUC_UNUSED)
{
    ((Whole *)screen)->pointer = to;
    return TRUE;
}

static gboolean hear_all(RvScreen *screen, const char *hot_keys G_GNUC_UNUSED, RvListener listener,
                         gpointer data, GError **error G_GNUC_UNUSED)
{
    ((Whole *)screen)->listener = listener;
    ((Whole *)screen)->data = data;
    return TRUE;
}

static void keep(RvScreen *screen G_GNUC_UNUSED)
{
}

static const RvScreenOps OPS = {
    .grab = grab, .claim = claim, .move = move, .listen = hear_all, .destroy = keep
};

static void test_sees_only_its_part(void)
{
    Whole whole = { { &OPS }, .dot = { -90, 70 } };
    g_autoptr(RvScreen) region = rv_region_new(&whole.screen, AREA);
    g_autoptr(RvFrame) frame = NULL;
    g_assert_cmpint(rv_screen_grab(region, &frame, NULL), ==, RV_GRAB_NEW);
    RvBox area = rv_frame_area(frame);
    g_assert_cmpmem(&area, sizeof area, &AREA, sizeof AREA);
    g_assert_cmpint(rv_frame_get_row(frame, 20)[(gsize)10 * RV_PIXEL_BYTES], ==, 255);

    g_autoptr(RvFrame) next = NULL;
    whole.dot.x = -101;
    g_assert_cmpint(rv_screen_grab(region, &next, NULL), ==, RV_GRAB_NEW);
    whole.dot.x = 150;
    g_assert_cmpint(rv_screen_grab(region, &next, NULL), ==, RV_GRAB_UNCHANGED);
}

static void test_outside_the_screen(void)
{
    Whole whole = { { &OPS } };
    g_autoptr(RvScreen) region = rv_region_new(&whole.screen, (RvBox){ 400, 0, 300, 300 });
    g_autoptr(RvFrame) frame = NULL;
    g_autoptr(GError) error = NULL;
    g_assert_cmpint(rv_screen_grab(region, &frame, &error), ==, RV_GRAB_LOST);
    g_assert_nonnull(strstr(error->message, "-400,0,800,300"));
}

static void test_points_only_inside(void)
{
    Whole whole = { { &OPS } };
    g_autoptr(RvScreen) region = rv_region_new(&whole.screen, AREA);
    g_assert_true(rv_screen_move(region, (RvDesktopPoint){ 149, 50 }, NULL));
    g_assert_false(rv_screen_move(region, (RvDesktopPoint){ 150, 50 }, NULL));
    g_assert_false(rv_screen_drag(region, RV_BUTTON_LEFT, (RvDesktopPoint){ 0, 49 }, NULL));
    g_assert_cmpint(whole.pointer.x, ==, 149);
}

static void note(const RvEvent *event, gpointer heard)
{
    g_string_append(heard, *event->text ? event->text : "*");
}

static char *hear_a_detour(gboolean is_run)
{
    static const RvEvent events[] = {
        { RV_EVENT_PRESS, .at = { 0, 60 } }, { RV_EVENT_TEXT, .text = "a" },
        { RV_EVENT_PRESS, .at = { 0, 10 } }, { RV_EVENT_TEXT, .text = "b" },
        { RV_EVENT_CHORD, .text = "F12" },   { RV_EVENT_PRESS, .at = { 0, 60 } },
        { RV_EVENT_TEXT, .text = "c" },
    };
    Whole whole = { { &OPS } };
    g_autoptr(RvScreen) region = rv_region_new(&whole.screen, AREA);
    GString *heard = g_string_new(NULL);
    g_assert_true(!is_run || rv_screen_claim(region, NULL));
    g_assert_true(rv_screen_listen(region, "F12", note, heard, NULL));
    for (gsize i = 0; i < G_N_ELEMENTS(events); i++)
        whole.listener(&events[i], whole.data);
    return g_string_free(heard, FALSE);
}

static void test_only_a_run_hears_elsewhere(void)
{
    g_autofree char *recorded = hear_a_detour(FALSE);
    g_autofree char *run = hear_a_detour(TRUE);
    g_assert_cmpstr(recorded, ==, "*aF12*c");
    g_assert_cmpstr(run, ==, "*a*bF12*c");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/region/sees-only-its-part", test_sees_only_its_part);
    g_test_add_func("/region/outside-the-screen", test_outside_the_screen);
    g_test_add_func("/region/points-only-inside", test_points_only_inside);
    g_test_add_func("/region/only-a-run-hears-elsewhere", test_only_a_run_hears_elsewhere);
    return g_test_run();
}
