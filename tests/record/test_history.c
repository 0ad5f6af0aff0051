#include "record/history.h"

enum { FRAME_MS = 30, ANIMATED_FRAMES = 100, MOST_ALIVE = 16 };

static int alive;

static void free_pixel(gpointer pixel)
{
    alive--;
    g_free(pixel);
}

/* A frame's origin tells when it was taken. */
static void add(RvHistory *history, int taken_ms)
{
    alive++;
    gpointer pixel = g_malloc0(RV_PIXEL_BYTES);
    g_autoptr(GBytes) bytes = g_bytes_new_with_free_func(pixel, RV_PIXEL_BYTES, free_pixel, pixel);
    g_autoptr(RvFrame) frame = rv_frame_new(bytes, 1, 1, (RvDesktopPoint){ taken_ms, 0 });
    rv_history_add(history, frame, taken_ms);
}

static int taken_before(const RvHistory *history, int ms)
{
    return rv_frame_origin(rv_history_get_before(history, ms)).x;
}

static int animate(RvHistory *history, int from_ms)
{
    for (int i = 1; i <= ANIMATED_FRAMES; i++) {
        add(history, from_ms + i * FRAME_MS);
        g_assert_cmpint(alive, <=, MOST_ALIVE);
    }
    return from_ms + ANIMATED_FRAMES * FRAME_MS;
}

static void keeps_what_settled_in_bounded_memory(void)
{
    enum { SETTLED_FOR_MS = 1000 };
    RvHistory *history = rv_history_new();
    add(history, 0);
    int settled_ms = animate(history, 0);
    int end_ms = animate(history, settled_ms + SETTLED_FOR_MS);

    g_assert_cmpint(taken_before(history, settled_ms + SETTLED_FOR_MS), ==, settled_ms);
    g_assert_cmpint(taken_before(history, end_ms + 1), ==, end_ms);
    for (int ms = 1; ms <= end_ms; ms++)
        g_assert_cmpint(taken_before(history, ms), <, ms);

    rv_history_forget_before(history, end_ms + 1);
    g_assert_cmpint(alive, ==, 1);
    rv_history_free(history);
    g_assert_cmpint(alive, ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/history/bounded", keeps_what_settled_in_bounded_memory);
    return g_test_run();
}
