#include "azerty.h"
#include "core/hearing.h"

#include <glib.h>
#include <xkbcommon/xkbcommon.h>

/* Keys are pressed and released in turn; "+" only presses, "-" only releases, "U" and a number is
 * a packet, and "wait" lets a second pass. Any other word is a virtual key's character or name. */
typedef struct {
    const char *path, *keys, *heard;
} Case;

static const Case cases[] = {
    { "/hearing/letters", "A +shift A -shift 2", "aAé" },
    { "/hearing/caps-lock", "caps A 2 +shift A", "A2a" },
    { "/hearing/auto-repeat", "+A +A +A -A", "aaa" },
    { "/hearing/keypad", "pad1 pad0", "10" },
    { "/hearing/dead-key", "^ E +shift ^ -shift I", "êï" },
    { "/hearing/dead-key-then-shift", "^ +shift E", "Ê" },
    { "/hearing/dead-key-then-space", "^ space", "^" },
    { "/hearing/dead-key-that-fits-nothing", "^ T E", "^te" },
    { "/hearing/dead-key-twice", "^ ^ E", "^^e" },
    { "/hearing/dead-key-then-tab", "^ tab E", "^<Tab>e" },
    { "/hearing/alt-gr", "+made-up +altgr 0 E -made-up -altgr E", "@€e" },
    { "/hearing/alt-gr-dead-key", "+made-up +altgr 2 -made-up -altgr N", "ñ" },
    { "/hearing/alt-gr-from-a-viewer", "+ctrl +made-up +altgr 0", "@" },
    { "/hearing/ctrl-alt-is-alt-gr", "+ctrl +alt 0 T", "@<ctrl+alt+t>" },
    { "/hearing/right-alt-without-alt-gr", "+altgr T", "<alt+t>" },
    { "/hearing/alt-codes", "+alt pad1 pad4 pad4 -alt +alt pad0 pad1 pad9 pad9 -alt", "ÉÇ" },
    { "/hearing/packets", "U153 Ud83d Ude00 Ude00", "œ😀" },
    { "/hearing/modifiers-alone", "shift alt ctrl", "" },
    { "/hearing/chords", "+ctrl S +shift S F12", "<ctrl+s><ctrl+shift+s><ctrl+shift+F12>" },
    { "/hearing/chord-ignores-caps-lock", "caps +ctrl S", "<ctrl+s>" },
    { "/hearing/chord-drops-a-digits-shift", "+ctrl +shift 1", "<ctrl+1>" },
    { "/hearing/shift-tab", "+shift tab", "<shift+Tab>" },
    { "/hearing/two-enter-keys", "enter pad-enter", "<Return><KP_Enter>" },
    { "/hearing/keypad-arrow-is-an-arrow", "left pad-left", "<Left><Left>" },
    { "/hearing/pause-under-ctrl", "+ctrl +shift break", "<ctrl+shift+Pause>" },
    { "/hearing/nod", "ctrl ctrl", "<nod>" },
    { "/hearing/no-nod-if-slow", "ctrl wait ctrl", "" },
    { "/hearing/no-nod-around-a-key", "ctrl A ctrl", "a" },
    { "/hearing/no-nod-from-alt-gr", "made-up made-up", "" },
};

static const struct {
    const char *name;
    int key, scan;
} names[] = {
    { "shift", RV_KEY_LEFT_SHIFT },
    { "ctrl", RV_KEY_LEFT_CTRL },
    { "alt", RV_KEY_LEFT_ALT },
    { "made-up", RV_KEY_LEFT_CTRL, 0x21d },
    { "altgr", RV_KEY_RIGHT_ALT | RV_EXTENDED },
    { "^", KEY_CIRCUMFLEX },
    { "space", ' ' },
    { "tab", '\t' },
    { "enter", '\r' },
    { "pad-enter", '\r' | RV_EXTENDED },
    { "left", 0x25 | RV_EXTENDED },
    { "pad-left", 0x25 },
    { "break", 0x03 | RV_EXTENDED },
    { "F12", 0x7b },
    { "caps", 0x14 },
    { "wait", 0xff },
};

static void find_key(const char *word, RvKeyMotion *motion)
{
    bool is_packet = word[0] == 'U';
    motion->key = is_packet                       ? RV_KEY_PACKET
                  : g_str_has_prefix(word, "pad") ? RV_KEY_PAD_0 + word[3] - '0'
                                                  : word[0];
    motion->scan = is_packet ? (int)g_ascii_strtoll(word + 1, NULL, 16) : 0;
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_str_equal(word, names[i].name)) {
            motion->key = names[i].key;
            motion->scan = names[i].scan;
        }
}

static void describe(GString *text, RvWireEvent event)
{
    char name[64];
    xkb_keysym_get_name(event.a, name, sizeof name);
    if (event.kind == RV_HEARD_TEXT)
        g_string_append_unichar(text, event.a);
    else
        g_string_append_printf(text, "<%s%s%s%s>", event.b & RV_MODIFIER_CTRL ? "ctrl+" : "",
                               event.b & RV_MODIFIER_ALT ? "alt+" : "",
                               event.b & RV_MODIFIER_SHIFT ? "shift+" : "",
                               event.kind == RV_HEARD_NOD ? "nod" : name);
}

static void hear(RvHearing *hearing, RvKeyMotion motion, bool is_down, GString *text)
{
    RvWireEvent heard[RV_MOST_HEARD];
    motion.is_down = is_down;
    int count = rv_hear_key(hearing, azerty(), motion, heard);
    for (int i = 0; i < count; i++)
        describe(text, heard[i]);
}

static void check_case(gconstpointer data)
{
    const Case *c = data;
    g_auto(GStrv) words = g_strsplit(c->keys, " ", -1);
    g_autoptr(GString) text = g_string_new("");
    RvHearing hearing = { 0 };
    RvKeyMotion motion = { .ms = UINT32_MAX - 60 };
    for (char **word = words; *word; word++) {
        find_key(*word + strspn(*word, "+-"), &motion);
        motion.has_caps_lock |= g_str_equal(*word, "caps");
        motion.ms += g_str_equal(*word, "wait") ? 1000 : 50;
        if (**word != '-' && !g_str_equal(*word, "wait"))
            hear(&hearing, motion, true, text);
        if (**word != '+' && !g_str_equal(*word, "wait"))
            hear(&hearing, motion, false, text);
    }
    g_assert_cmpstr(text->str, ==, c->heard);
}

static void composes_as_unicode_does(void)
{
    static const gunichar accents[][2] = { { '^', 0x302 },  { 0xa8, 0x308 }, { '`', 0x300 },
                                           { 0xb4, 0x301 }, { '~', 0x303 },  { 0xb8, 0x327 } };
    int count = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(accents); i++)
        for (int letter = 'A'; letter <= 'z'; letter++) {
            gunichar due = 0, composed = rv_compose((int32_t)accents[i][0], letter);
            g_unichar_compose(letter, accents[i][1], &due);
            g_assert_cmpuint(composed, ==, composed ? due : 0);
            count += composed != 0;
        }
    g_assert_cmpint(count, ==, 51);
}

static void sums_a_touchpads_turns(void)
{
    RvHearing hearing = { 0 };
    g_assert_cmpint(rv_hear_wheel(&hearing, true, 80), ==, 0);
    g_assert_cmpint(rv_hear_wheel(&hearing, false, 80), ==, 0);
    g_assert_cmpint(rv_hear_wheel(&hearing, true, 80), ==, 1);
    g_assert_cmpint(rv_hear_wheel(&hearing, true, -240), ==, -2);
}

/* An event out of the wire's ranges would make the server close the link. */
static void says_only_what_the_wire_takes(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const RvLayout *layout = azerty();
    RvHearing hearing = { 0 };
    int total = 0;
    for (uint32_t ms = 0; ms < 200000; ms++) {
        RvKeyMotion motion = { g_rand_int_range(random, 0, 2 * RV_EXTENDED),
                               g_rand_int_range(random, 0, 0x10000),
                               g_rand_int_range(random, 0, 4) == 0, g_rand_boolean(random), ms };
        RvWireEvent heard[RV_MOST_HEARD];
        for (int i = rv_hear_key(&hearing, layout, motion, heard); i-- > 0; total++) {
            RvWireMessage message = { RV_WIRE_EVENT, .event = heard[i] };
            uint8_t bytes[sizeof message];
            rv_wire_write(&message, bytes);
            g_assert_true(rv_wire_parse(bytes, rv_wire_size(&message), &message));
        }
    }
    g_assert_cmpint(total, >, 10000);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        g_test_add_data_func(cases[i].path, &cases[i], check_case);
    g_test_add_func("/hearing/composes-as-unicode-does", composes_as_unicode_does);
    g_test_add_func("/hearing/sums-a-touchpads-turns", sums_a_touchpads_turns);
    g_test_add_func("/hearing/says-only-what-the-wire-takes", says_only_what_the_wire_takes);
    return g_test_run();
}
