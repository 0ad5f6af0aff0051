#include "azerty.h"
#include "core/gesture.h"
#include "core/hearing.h"

#include <glib.h>

/* What Windows would make of the inputs. */
static struct {
    GString *inputs, *text;
    RvHearing hearing;
    bool has_caps_lock, is_down[RV_VIRTUAL_KEYS], is_pushed[3];
    RvInput last;
    int room, rests; /* before input fails, and before the run is halted */
} desk;

static void take_key(RvInput input)
{
    bool is_unit = input.kind == RV_INPUT_UNIT;
    if (!is_unit) {
        g_assert_cmpint(input.b, !=, 0);
        desk.is_down[input.a & ~RV_EXTENDED] = input.is_down;
    }
    RvKeyMotion motion = { is_unit ? RV_KEY_PACKET : input.a, is_unit ? input.a : input.b,
                           input.is_down, desk.has_caps_lock };
    RvWireEvent heard[RV_MOST_HEARD];
    int count = rv_hear_key(&desk.hearing, azerty(), motion, heard);
    for (int i = 0; i < count; i++)
        g_string_append_unichar(desk.text, heard[i].kind == RV_HEARD_TEXT ? heard[i].a : 0xfffd);
}

static bool send_inputs(const RvInput *inputs, int count)
{
    for (int i = 0; i < count; i++) {
        RvInput input = desk.last = inputs[i];
        if (desk.room-- == 0)
            return false;
        if (input.kind == RV_INPUT_WHEEL)
            g_string_append_printf(desk.inputs, "wheel%+d%+d ", input.a, input.b);
        else if (input.kind != RV_INPUT_MOVE)
            g_string_append_printf(desk.inputs, "%c%x ", input.is_down ? '+' : '-', input.a);
        if (input.kind == RV_INPUT_BUTTON)
            desk.is_pushed[input.a] = input.is_down;
        if (input.kind == RV_INPUT_KEY || input.kind == RV_INPUT_UNIT)
            take_key(input);
    }
    return true;
}

static bool rest(int ms G_GNUC_UNUSED)
{
    return desk.rests-- != 0;
}

static RvHands sit_down(bool has_caps_lock)
{
    g_string_truncate(desk.inputs, 0);
    g_string_truncate(desk.text, 0);
    desk.hearing = (RvHearing){ 0 };
    desk.has_caps_lock = has_caps_lock;
    desk.room = desk.rests = -1;
    return (RvHands){ azerty(),
                      { 2, { { 0, 0, 1920, 1080 }, { -1280, -200, 1280, 1024 } } },
                      .has_caps_lock = has_caps_lock,
                      .send = send_inputs,
                      .rest = rest };
}

static void assert_nothing_is_held(void)
{
    g_assert_null(memchr(desk.is_down, true, sizeof desk.is_down));
    g_assert_null(memchr(desk.is_pushed, true, sizeof desk.is_pushed));
}

/* clang-format off */
#define HOLD(modifiers) { RV_STROKE_HOLD, modifiers }
#define KEY(keysym) { RV_STROKE_KEY, keysym }
#define SCAN(character) { RV_STROKE_CHARACTER, character, RV_KEYING_SCAN_CODES }
#define PRESS { RV_STROKE_BUTTON, 0, 1 }
/* clang-format on */

typedef struct {
    const char *path;
    unsigned count;
    RvFarStroke strokes[3];
    const char *inputs;
    RvActOutcome outcome;
    unsigned held;
    bool has_swapped_buttons;
} Case;

static const Case cases[] = {
    { "/gesture/chord", 2, { HOLD(RV_MODIFIER_CTRL), KEY('s') }, "+a2 +53 -53 -a2 " },
    { "/gesture/digit-chord-takes-shift",
      2,
      { HOLD(RV_MODIFIER_CTRL), KEY('1') },
      "+a2 +a0 +31 -31 -a0 -a2 " },
    { "/gesture/arrow-is-extended", 1, { KEY(0xff51) }, "+125 -125 " },
    { "/gesture/unicode-is-usual", 1, { { RV_STROKE_CHARACTER, 0x153 } }, "+153 -153 " },
    { "/gesture/digit-avoids-the-keypad", 1, { SCAN('1') }, "+a0 +31 -31 -a0 " },
    { "/gesture/alt-gr-is-the-right-alt", 1, { SCAN('@') }, "+a2 +1a5 +30 -30 -1a5 -a2 " },
    { "/gesture/dead-key", 1, { SCAN(0xea) }, "+dd -dd +45 -45 " },
    { "/gesture/wheel", 1, { { RV_STROKE_WHEEL, 1, -1 } }, "wheel+1+0 wheel+0-1 " },
    { "/gesture/releases-a-button", 1, { PRESS }, "+0 -0 " },
    { "/gesture/left-handed-mouse", 1, { PRESS }, "+2 -2 ", .has_swapped_buttons = true },
    { "/gesture/lifts-a-key-left-down",
      1,
      { SCAN('a') },
      "-a2 +41 -41 ",
      .held = RV_MODIFIER_CTRL },
    { "/gesture/nothing-for-a-missing-character",
      2,
      { SCAN('a'), SCAN(0x153) },
      "",
      RV_ACT_NO_KEY },
    { "/gesture/nothing-for-a-missing-key", 2, { PRESS, KEY(0xffe5) }, "", RV_ACT_NO_KEY },
    { "/gesture/nothing-between-monitors",
      2,
      { PRESS, { RV_STROKE_MOVE, 0, -1 } },
      "",
      RV_ACT_OFF_SCREEN },
    { "/gesture/nothing-past-the-edge",
      2,
      { PRESS, { RV_STROKE_MOVE, 1920, 0 } },
      "",
      RV_ACT_OFF_SCREEN },
};

static void check_case(gconstpointer data)
{
    const Case *c = data;
    RvHands hands = sit_down(false);
    hands.held = c->held;
    hands.has_swapped_buttons = c->has_swapped_buttons;
    RvActOutcome outcome = rv_gesture_make(&hands, c->strokes, c->count);
    g_assert_cmpstr(desk.inputs->str, ==, c->inputs);
    g_assert_cmpint(outcome, ==, c->outcome);
}

/* Windows takes floor(dx * width / 65536) from the desktop's left edge. */
static void hits_every_pixel(void)
{
    static const int sides[] = { 768, 1366, 1920, 2560, 3840, 7680, RV_WIRE_LONGEST_SIDE };
    for (gsize i = 0; i < G_N_ELEMENTS(sides); i++) {
        RvHands hands = sit_down(false);
        int side = sides[i], edge = -side / 3;
        hands.monitors = (RvMonitors){ 1, { { edge, -edge, side, side + 1 } } };
        for (int at = 0; at < side; at++) {
            rv_gesture_make(&hands, &(RvFarStroke){ RV_STROKE_MOVE, edge + at, at - edge }, 1);
            g_assert_cmpint((int64_t)desk.last.a * side / 65536, ==, at);
            g_assert_cmpint((int64_t)desk.last.b * (side + 1) / 65536, ==, at);
        }
    }
}

static const char TYPABLE[] = "aezAEZ 0129&éèçà@#€,.?êÊëïôùñ^~¨";

static RvFarStroke pick_character(GRand *random, RvKeying keying)
{
    int at = g_rand_int_range(random, 0, (int)g_utf8_strlen(TYPABLE, -1));
    return (RvFarStroke){ RV_STROKE_CHARACTER,
                          (int)g_utf8_get_char(g_utf8_offset_to_pointer(TYPABLE, at)), keying };
}

static void types_what_is_asked(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 200; round++) {
        RvHands hands = sit_down(g_rand_boolean(random));
        RvFarStroke strokes[8] = { { RV_STROKE_CHARACTER, 0x1f600, RV_KEYING_UNICODE } };
        g_autoptr(GString) due = g_string_new("😀");
        for (int i = 1; i < RV_COUNT(strokes); i++) {
            strokes[i] = pick_character(random, g_rand_int_range(random, 0, 3));
            g_string_append_unichar(due, strokes[i].a);
        }
        g_assert_cmpint(rv_gesture_make(&hands, strokes, RV_COUNT(strokes)), ==, RV_ACT_DONE);
        g_assert_cmpstr(desk.text->str, ==, due->str);
    }
}

static void leaves_nothing_held(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int round = 0; round < 2000; round++) {
        RvHands hands = sit_down(false);
        RvFarStroke strokes[6];
        for (int i = 0; i < RV_COUNT(strokes); i++) {
            const RvFarStroke choice[] = {
                HOLD(g_rand_int_range(random, 0, 16)),
                KEY('\t' | 0xff00),
                { RV_STROKE_BUTTON, g_rand_int_range(random, 0, 3), g_rand_boolean(random) },
                pick_character(random, RV_KEYING_SCAN_CODES),
            };
            strokes[i] = choice[g_rand_int_range(random, 0, RV_COUNT(choice))];
        }
        desk.room = g_rand_int_range(random, 0, 60);
        int outcome = rv_gesture_make(&hands, strokes, RV_COUNT(strokes));
        g_assert_cmpint(outcome, ==, desk.room < 0 ? RV_ACT_UNKNOWN : RV_ACT_DONE);
        assert_nothing_is_held();
    }
}

static void stops_when_halted(void)
{
    RvHands hands = sit_down(false);
    const RvFarStroke strokes[] = { HOLD(RV_MODIFIER_SHIFT), PRESS, KEY('a') };
    desk.rests = 1;
    g_assert_cmpint(rv_gesture_make(&hands, strokes, 3), ==, RV_ACT_HALTED);
    g_assert_cmpstr(desk.inputs->str, ==, "+a0 +0 -0 -a0 ");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autoptr(GString) inputs = g_string_new(""), text = g_string_new("");
    desk.inputs = inputs;
    desk.text = text;
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        g_test_add_data_func(cases[i].path, &cases[i], check_case);
    g_test_add_func("/gesture/hits-every-pixel", hits_every_pixel);
    g_test_add_func("/gesture/types-what-is-asked", types_what_is_asked);
    g_test_add_func("/gesture/leaves-nothing-held", leaves_nothing_held);
    g_test_add_func("/gesture/stops-when-halted", stops_when_halted);
    return g_test_run();
}
