/* The parser, tiles and codes, which the agent and the server both compile. */
#include "noise.h"
#include "screen/far/agent.h"
#include "screen/far/gestures.h"
#include "screen/wire/tile.h"

#include <string.h>

static void check_meaning(const RvWireMessage *message)
{
    RvFarStroke strokes[RV_MOST_STROKES];
    if (message->kind == RV_WIRE_ACT) {
        guint count = rv_wire_copy_strokes(message, strokes);
        g_autoptr(GArray) events = rv_strokes_to_events(strokes, count, &(RvDesktopPoint){ 0 });
        for (guint i = 0; i < events->len; i++)
            g_assert_true(g_utf8_validate(g_array_index(events, RvEvent, i).text, -1, NULL));
    }
    if (message->kind == RV_WIRE_TILE)
        g_assert_true(message->box.x >= 0 && message->box.width > 0 &&
                      message->box.width * message->box.height <= RV_TILE_WIDEST * RV_TILE_TALLEST);
    if (message->kind == RV_WIRE_DESKTOP)
        g_assert_cmpint(MIN(message->box.width, message->box.height), >=, RV_WIRE_LEAST_SIDE);
}

static void test_what_passes_is_written_back_the_same(void)
{
    enum { ROUNDS = 400000 };
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    guint kinds = 0;
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(GBytes) bytes = noisy_message(random);
        RvWireMessage message;
        if (!rv_wire_parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &message) ||
            ((message.kind == RV_WIRE_PAIR || message.kind == RV_WIRE_HELLO) &&
             message.version != RV_WIRE_VERSION))
            continue;
        kinds |= 1U << message.kind;
        check_meaning(&message);
        g_autoptr(GBytes) again = rv_wire_to_bytes(&message);
        g_assert_true(g_bytes_equal(bytes, again));
    }
    g_assert_cmphex(kinds, ==, (2U << RV_WIRE_NOTICE) - 2);
}

static gboolean passes(RvWireMessage message)
{
    g_autoptr(GBytes) bytes = rv_wire_to_bytes(&message);
    return rv_wire_parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &message);
}

static gboolean stroke_passes(RvFarStroke stroke)
{
    return passes((RvWireMessage){ RV_WIRE_ACT, .tail = &stroke, .tail_size = sizeof stroke });
}

static void test_limits(void)
{
    static const RvFarStroke moves[RV_MOST_STROKES + 1];
    RvWireMessage act = { RV_WIRE_ACT, .tail = moves, .tail_size = sizeof moves };
    g_assert_false(passes(act));
    act.tail_size -= sizeof *moves;
    g_assert_true(passes(act));
    g_assert_true(stroke_passes((RvFarStroke){ RV_STROKE_CHARACTER, 0x20ac }));
    g_assert_false(stroke_passes((RvFarStroke){ RV_STROKE_CHARACTER, '\n' }));
    g_assert_false(stroke_passes((RvFarStroke){ RV_STROKE_PAUSE, RV_LONGEST_PAUSE_MS + 1 }));
    g_assert_true(passes((RvWireMessage){ RV_WIRE_DESKTOP, .box = { -2560, 0, 2560, 200 } }));
    g_assert_false(passes((RvWireMessage){ RV_WIRE_DESKTOP, .box = { 0, 0, 2560, 60 } }));
    g_assert_false(passes((RvWireMessage){ RV_WIRE_RECORD, .tail = "a\0b", .tail_size = 3 }));
}

static void test_tiles_travel_losslessly(void)
{
    enum { WIDTH = RV_TILE_WIDEST + 9, HEIGHT = RV_TILE_TALLEST + 9, ROUNDS = 40 };
    g_autoptr(GRand) random = g_rand_new_with_seed(12);
    g_autofree guint32 *sent = g_new(guint32, (gsize)WIDTH * HEIGHT);
    g_autofree guint8 *packed = g_malloc(RV_TILE_LONGEST_PACKED);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        sent[i] = g_rand_int(random);
    for (int round = 0; round < ROUNDS; round++) {
        RvWireBox tile = { g_rand_int_range(random, 0, 10), g_rand_int_range(random, 0, 10),
                           round ? g_rand_int_range(random, 2, RV_TILE_WIDEST) : RV_TILE_WIDEST,
                           round ? g_rand_int_range(random, 1, RV_TILE_TALLEST) : RV_TILE_TALLEST };
        gsize size = rv_tile_pack((const guint8 *)sent, WIDTH, tile, packed);
        g_autofree guint32 *got = g_new0(guint32, (gsize)WIDTH * HEIGHT);
        RvWireBox narrower = { tile.x + 1, tile.y, tile.width - 1, tile.height };
        g_assert_false(rv_tile_unpack((guint8 *)got, WIDTH, narrower, packed, size));
        g_assert_false(rv_tile_unpack((guint8 *)got, WIDTH, tile, packed, size - 1));
        g_assert_cmphex(got[tile.y * WIDTH + tile.x + 1], ==, 0);
        g_assert_true(rv_tile_unpack((guint8 *)got, WIDTH, tile, packed, size));
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            gboolean is_in = rv_box_contains((RvBox){ tile.x, tile.y, tile.width, tile.height },
                                             (RvFramePoint){ i % WIDTH, i / WIDTH });
            g_assert_cmphex(got[i] & 0xffffff, ==, is_in ? sent[i] & 0xffffff : 0);
        }
    }
}

static void test_code_as_typed(void)
{
    char code[RV_CODE_LENGTH + 1];
    g_assert_true(rv_code_tidy(" abcd-oIl9 2345 - xyzz\r\n", code));
    g_assert_cmpstr(code, ==, "ABCD01192345XYZZ");
    g_assert_false(rv_code_tidy("ABCD-0119-2345-XYZ", code));
    g_assert_false(rv_code_tidy("ABCD-0119-2345-XYZZZ", code));
    g_assert_false(rv_code_tidy("ABCD-0119-2345-XYZé", code));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/wire/fuzzed", test_what_passes_is_written_back_the_same);
    g_test_add_func("/wire/limits", test_limits);
    g_test_add_func("/tile/lossless", test_tiles_travel_losslessly);
    g_test_add_func("/code/as-typed", test_code_as_typed);
    return g_test_run();
}
