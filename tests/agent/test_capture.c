/* A scripted camera stands in for DXGI and GDI, before a desktop that the test paints. */
#include "core/capture.h"
#include "core/film.h"
#include "screen/wire/tile.h"

#include <glib.h>

enum { MOST_CHANGES = 16, PADDING = 7, ALPHA = 0x7f000000 };

struct RvDuplication {
    RvWireBox monitor;
    int quarter_turns;
    RvDxgi on_open, on_acquire;
    bool is_open, is_held, is_first, moves_pointer, hides_changes, has_another_size;
    RvMovedRect moved[MOST_CHANGES];
    RvRect dirty[MOST_CHANGES];
    int moved_count, dirty_count, opens, copies;
    uint32_t *surface;
};

static struct World {
    RvMonitors monitors;
    RvDuplication outputs[2];
    RvPicture truth;
    bool gdi_fails;
    RvCapture capture;
    uint32_t now_ms;
} world;

static RvDuplication *const first = &world.outputs[0];

static RvDuplication *output_of(RvWireBox monitor)
{
    return &world.outputs[monitor.x != 0];
}

/* Where an upright monitor's pixel lies in its surface: the picture turned back, a quarter at a
 * time. */
static RvWireBox turn_back(const RvDuplication *output, int x, int y)
{
    RvWireBox at = { x, y, output->monitor.width, output->monitor.height };
    for (int i = 0; i < output->quarter_turns; i++)
        at = (RvWireBox){ at.y, at.width - 1 - at.x, at.height, at.width };
    return at;
}

static void list(RvMonitors *monitors)
{
    *monitors = world.monitors;
}

static bool copy(RvPicture *picture, RvWireBox part)
{
    output_of(part)->copies++;
    for (int y = part.y; !world.gdi_fails && y < part.y + part.height; y++)
        memcpy(rv_picture_at(picture, part.x, y), rv_picture_at(&world.truth, part.x, y),
               part.width * sizeof(uint32_t));
    return !world.gdi_fails;
}

static RvDxgi open_output(RvWireBox monitor, RvDuplication **opened)
{
    RvDuplication *output = output_of(monitor);
    g_assert_false(output->is_open);
    output->opens++;
    output->is_open = output->is_first = output->on_open == RV_DXGI_OK;
    *opened = output->is_open ? output : NULL;
    return output->on_open;
}

static RvDxgi acquire(RvDuplication *output, RvSurface *surface)
{
    g_assert_true(output->is_open && !output->is_held);
    bool has_news = output->is_first || output->moved_count + output->dirty_count > 0;
    if (output->on_acquire != RV_DXGI_OK || (!has_news && !output->moves_pointer))
        return output->on_acquire == RV_DXGI_OK ? RV_DXGI_TIMEOUT : output->on_acquire;
    output->is_held = true;
    if (!has_news)
        return RV_DXGI_OK;
    RvWireBox monitor = output->monitor, size = turn_back(output, 0, 0);
    int stride = size.width + PADDING;
    output->surface = g_new0(uint32_t, (gsize)stride * size.height);
    for (int y = 0; y < monitor.height; y++)
        for (int x = 0; x < monitor.width; x++) {
            RvWireBox at = turn_back(output, x, y);
            output->surface[at.y * stride + at.x] =
                *rv_picture_at(&world.truth, monitor.x + x, monitor.y + y) | ALPHA;
        }
    *surface = (RvSurface){ output->surface,
                            size.width,
                            output->has_another_size ? 60 : size.height,
                            stride,
                            output->quarter_turns,
                            output->moved,
                            output->dirty,
                            output->hides_changes ? 0 : output->moved_count,
                            output->hides_changes ? 0 : output->dirty_count };
    output->moved_count = output->dirty_count = 0;
    output->is_first = false;
    return RV_DXGI_OK;
}

static void release(RvDuplication *output)
{
    g_assert_true(output->is_held);
    output->is_held = false;
    g_clear_pointer(&output->surface, g_free);
}

static void close_output(RvDuplication *output)
{
    g_assert_true(output->is_open && !output->is_held);
    output->is_open = false;
}

static const RvCamera camera = { list, copy, open_output, acquire, release, close_output };

static void paint(RvDuplication *output, RvWireBox box, bool is_move)
{
    static uint32_t colour;
    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = box.x; x < box.x + box.width; x++)
            *rv_picture_at(&world.truth, output->monitor.x + x, output->monitor.y + y) =
                ++colour & RV_COLOUR_BITS;
    RvWireBox a = turn_back(output, box.x, box.y);
    RvWireBox b = turn_back(output, box.x + box.width - 1, box.y + box.height - 1);
    RvRect rect = { MIN(a.x, b.x), MIN(a.y, b.y), MAX(a.x, b.x) + 1, MAX(a.y, b.y) + 1 };
    if (!output->is_open)
        return;
    if (is_move)
        output->moved[output->moved_count++] = (RvMovedRect){ 0, 0, rect };
    else
        output->dirty[output->dirty_count++] = rect;
}

static void plug(int count, int quarter_turns)
{
    world.monitors = (RvMonitors){ count, { { 0, 0, 230, 200 } } };
    if (count > 1)
        world.monitors.boxes[1] = (RvWireBox){ -201, -30, 201, 210 };
    rv_picture_reset(&world.truth, rv_monitors_span(&world.monitors));
    for (int i = 0; i < count; i++) {
        RvDuplication *output = &world.outputs[i];
        RvWireBox monitor = output->monitor = world.monitors.boxes[i];
        output->quarter_turns = (quarter_turns + i) % 4;
        paint(output, (RvWireBox){ 0, 0, monitor.width, monitor.height }, false);
    }
}

static void assert_is_truth(const RvPicture *picture)
{
    g_assert_cmpmem(&picture->box, sizeof picture->box, &world.truth.box, sizeof picture->box);
    gsize size = sizeof(uint32_t) * picture->box.width * picture->box.height;
    g_assert_cmpmem(picture->pixels, size, world.truth.pixels, size);
}

static RvShot shoot(uint32_t after_ms)
{
    RvShot shot = rv_capture_shoot(&world.capture, world.now_ms += after_ms);
    if (shot == RV_SHOT_TAKEN || shot == RV_SHOT_SAME)
        assert_is_truth(&world.capture.picture);
    return shot;
}

static void keeps_its_picture_on_a_time_out(void)
{
    g_assert_cmpint(shoot(0), ==, RV_SHOT_TAKEN);
    g_assert_cmpint(shoot(40), ==, RV_SHOT_SAME);
    first->moves_pointer = true;
    g_assert_cmpint(shoot(40), ==, RV_SHOT_SAME);
    g_assert_cmpint(first->copies, ==, 0);
}

static void uses_gdi_until_a_first_frame(void)
{
    first->on_acquire = RV_DXGI_TIMEOUT;
    g_assert_cmpint(shoot(0), ==, RV_SHOT_TAKEN);
    g_assert_cmpint(first->copies, ==, 1);
}

static void turns_moved_and_dirty_rectangles(void)
{
    for (int quarter_turns = 0; quarter_turns < 4; quarter_turns++) {
        rv_capture_rest(&world.capture);
        plug(2, quarter_turns);
        shoot(40);
        paint(first, (RvWireBox){ 0, 3, 20, 5 }, true);
        paint(first, (RvWireBox){ 200, 150, 30, 50 }, false);
        g_assert_cmpint(shoot(40), ==, RV_SHOT_TAKEN);
    }
    g_assert_cmpint(first->copies, ==, 0);
}

static void fall_back_and_return(RvDxgi error, uint32_t wait_ms)
{
    shoot(0);
    first->on_acquire = error;
    paint(first, (RvWireBox){ 1, 1, 9, 9 }, false);
    g_assert_cmpint(shoot(40), ==, RV_SHOT_TAKEN);
    first->on_acquire = RV_DXGI_OK;
    shoot(wait_ms - 1);
    g_assert_false(first->is_open);
    shoot(1);
    g_assert_cmpint(shoot(40), ==, RV_SHOT_SAME);
    g_assert_cmpint(first->copies, ==, 2);
}

static void returns_soon_after_lost_access(void)
{
    fall_back_and_return(RV_DXGI_ACCESS_LOST, RV_REOPEN_LOST_MS);
}

static void returns_later_after_a_failure(void)
{
    fall_back_and_return(RV_DXGI_FAILED, RV_REOPEN_FAILED_MS);
}

static void gives_up_on_a_system_without_it(void)
{
    first->on_open = RV_DXGI_ABSENT;
    shoot(0);
    g_assert_cmpint(shoot(2 * RV_REOPEN_FAILED_MS), ==, RV_SHOT_TAKEN);
    g_assert_cmpint(first->opens, ==, 1);
}

static void is_blind_if_both_ways_fail(void)
{
    plug(2, 0);
    first->on_open = RV_DXGI_FAILED;
    world.gdi_fails = true;
    g_assert_cmpint(shoot(0), ==, RV_SHOT_BLIND);
    world.gdi_fails = false;
    g_assert_cmpint(shoot(40), ==, RV_SHOT_TAKEN);
}

static void refuses_a_flat_surface(void)
{
    first->has_another_size = true;
    g_assert_cmpint(shoot(0), ==, RV_SHOT_TAKEN);
    g_assert_cmpint(first->copies, ==, 1);
}

static void refuses_a_flat_monitor_and_takes_no_other(void)
{
    plug(2, 0);
    RvWireBox monitor = world.monitors.boxes[0];
    world.monitors.boxes[0] = (RvWireBox){ 0, 0, 2560, 60 };
    g_assert_cmpint(shoot(0), ==, RV_SHOT_REFUSED);
    world.monitors.boxes[0] = monitor;
    g_assert_cmpint(shoot(40), ==, RV_SHOT_TAKEN);
    world.monitors = (RvMonitors){ 0 };
    g_assert_cmpint(shoot(40), ==, RV_SHOT_REFUSED);
}

/* As the server would. Returns the count of pixels that travelled. */
static int project(RvFilm *film, const RvPicture *picture, RvPicture *far)
{
    RvOutbox outbox = { 0 };
    bool is_sent = rv_film_advance(film, &world.monitors, picture, &outbox);
    RvWireMessage message = { 0 };
    int pixels = 0;
    for (RvLetter *letter; (letter = rv_outbox_take(&outbox)); free(letter)) {
        g_assert_true(rv_wire_parse(letter->bytes, letter->size, &message));
        if (message.kind == RV_WIRE_DESKTOP)
            rv_picture_reset(far, message.box);
        if (message.kind != RV_WIRE_TILE)
            continue;
        g_assert_true(rv_tile_unpack((uint8_t *)far->pixels, far->box.width, message.box,
                                     message.tail, message.tail_size));
        pixels += message.box.width * message.box.height;
    }
    g_assert_cmpint(message.kind, ==, is_sent ? RV_WIRE_FRAME : 0);
    assert_is_truth(far);
    return pixels;
}

static void sends_only_what_changed(void)
{
    RvFilm film = { 0 };
    RvPicture far = { 0 };
    enum { WIDTH = 2 * RV_TILE_WIDEST + 1, HEIGHT = 200 };
    world.monitors.boxes[0] = (RvWireBox){ 0, 0, WIDTH, HEIGHT };
    rv_picture_reset(&world.truth, world.monitors.boxes[0]);
    g_assert_cmpint(project(&film, &world.truth, &far), ==, WIDTH * HEIGHT);
    g_assert_cmpint(project(&film, &world.truth, &far), ==, 0);
    paint(first, (RvWireBox){ 100, 100, 1, 1 }, false);
    g_assert_cmpint(project(&film, &world.truth, &far), ==, RV_TILE_TALLEST * RV_TILE_TALLEST);
    rv_film_rewind(&film);
    g_assert_cmpint(project(&film, &world.truth, &far), ==, WIDTH * HEIGHT);
    rv_film_rewind(&film);
    free(far.pixels);
}

static void pastes_only_where_both_are(void)
{
    uint32_t pixels[] = { 1, 2, 3, 4 | ALPHA };
    rv_picture_paste(&world.truth, &(RvPicture){ 0 });
    rv_picture_paste(&world.truth, &(RvPicture){ { -1, -1, 2, 2 }, pixels });
    g_assert_cmpuint(*rv_picture_at(&world.truth, 0, 0), ==, 4);
}

static void upset(GRand *random, RvDuplication *output)
{
    static const RvDxgi errors[] = { RV_DXGI_ACCESS_LOST, RV_DXGI_FAILED };
    output->on_open = g_rand_int_range(random, 0, 4) ? RV_DXGI_OK : RV_DXGI_FAILED;
    output->on_acquire =
        g_rand_int_range(random, 0, 8) ? RV_DXGI_OK : errors[g_rand_boolean(random)];
    output->moves_pointer = g_rand_boolean(random);
    output->hides_changes = g_rand_int_range(random, 0, 8) == 0;
    for (int i = g_rand_int_range(random, 0, 3); i > 0; i--) {
        int x = g_rand_int_range(random, 0, 190), y = g_rand_int_range(random, 0, 190);
        paint(output, (RvWireBox){ x, y, g_rand_int_range(random, 1, 200 - x), 9 },
              g_rand_boolean(random));
    }
}

static void shows_the_server_the_truth_whatever_happens(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    RvFilm film = { 0 };
    RvPicture far = { 0 };
    for (int round = 0; round < 300; round++) {
        if (round % 30 == 29)
            plug(3 - world.monitors.count, g_rand_int_range(random, 0, 4));
        for (int i = 0; i < world.monitors.count; i++)
            upset(random, &world.outputs[i]);
        g_assert_cmpint(shoot(g_rand_int_range(random, 0, 3000)), <=, RV_SHOT_SAME);
        project(&film, &world.capture.picture, &far);
        for (int i = 0; i < RV_COUNT(world.outputs); i++)
            world.outputs[i].moved_count = world.outputs[i].dirty_count = 0;
    }
    rv_film_rewind(&film);
    free(far.pixels);
}

static const struct Case {
    const char *path;
    void (*run)(void);
} cases[] = {
    { "/capture/keeps-its-picture-on-a-time-out", keeps_its_picture_on_a_time_out },
    { "/capture/uses-gdi-until-a-first-frame", uses_gdi_until_a_first_frame },
    { "/capture/turns-moved-and-dirty-rectangles", turns_moved_and_dirty_rectangles },
    { "/capture/returns-soon-after-lost-access", returns_soon_after_lost_access },
    { "/capture/returns-later-after-a-failure", returns_later_after_a_failure },
    { "/capture/gives-up-on-a-system-without-it", gives_up_on_a_system_without_it },
    { "/capture/is-blind-if-both-ways-fail", is_blind_if_both_ways_fail },
    { "/capture/refuses-a-flat-surface", refuses_a_flat_surface },
    { "/capture/refuses-a-flat-monitor", refuses_a_flat_monitor_and_takes_no_other },
    { "/capture/sends-only-what-changed", sends_only_what_changed },
    { "/capture/pastes-only-where-both-are", pastes_only_where_both_are },
    { "/capture/shows-the-server-the-truth", shows_the_server_the_truth_whatever_happens },
};

static void check_case(gconstpointer data)
{
    world = (struct World){ .capture = { &camera }, .now_ms = UINT32_MAX - 100 };
    plug(1, 0);
    ((const struct Case *)data)->run();
    rv_capture_rest(&world.capture);
    g_assert_false(world.outputs[0].is_open || world.outputs[1].is_open);
    free(world.truth.pixels);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        g_test_add_data_func(cases[i].path, &cases[i], check_case);
    return g_test_run();
}
