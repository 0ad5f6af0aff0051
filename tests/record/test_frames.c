/* Which events are kept, and with which frames. */
#include "script.h"

enum { SEED = 5, ROUNDS = 4, GESTURES = 25 };

typedef struct {
    const char *path, *script, *recorded;
} Case;

static const Case cases[] = {
    { "/frames/before-shows-the-hover-and-no-effect",
      "100 move 9 9; 120 show hover; 350 press; 350 show down; 420 release; 440 show menu;"
      "1000 signal",
      "move start>hover, press hover>-, release ->menu" },
    { "/frames/after-is-late-but-without-the-next-hover",
      "100 press; 150 release; 200 show busy; 2500 show dialog; 3000 move 500 500; 3001 show tip;"
      "3250 press; 3300 release; 3310 show saved; 4000 signal",
      "press start>-, release ->dialog, press tip>-, release ->saved" },
    { "/frames/a-hand-lights-the-target-before-it-stops",
      "100 press; 150 release; 300 move 100 100; 400 move 300 300; 410 show dialog;"
      "500 move 440 490; 505 show lit; 600 move 480 497; 700 move 500 500; 900 press; 950 release;"
      "2000 signal",
      "press start>-, release ->dialog, press lit>-, release ->lit" },
    { "/frames/rest",
      "100 chord F2; 110 show open; 500 move 90 90; 510 show lit; 800 show sub; 1500 move 300 95;"
      "1510 show entry; 1700 press; 1750 release; 2500 signal",
      "F2 start>open, move open>sub, press entry>-, release ->entry" },
    { "/frames/rest-then-click-there",
      "100 move 90 90; 110 show lit; 300 move 92 89; 900 show tip; 1500 press; 1550 release;"
      "2500 signal",
      "move start>tip, press tip>-, release ->tip" },
    { "/frames/staying-after-a-click-is-no-rest",
      "100 move 90 90; 300 press; 350 release; 400 move 92 91; 3000 signal",
      "move start>start, press start>-, release ->start" },
    { "/frames/no-rest-inside-a-drag",
      "100 press; 200 move 200 200; 210 show ghost; 2000 release; 2010 show moved; 3000 signal",
      "press start>-, release ->moved" },
    { "/frames/typing-is-one-burst",
      "100 text a; 100 show a; 200 text b; 200 show ab; 300 text c; 300 show abc; 500 chord Tab;"
      "500 show next; 1000 signal",
      "a start>-, b ->-, c ->abc, Tab abc>next" },
    { "/frames/a-pause-ends-a-burst",
      "100 text a; 100 show a; 1600 show list; 2000 text b; 2000 show ab; 3000 signal",
      "a start>list, b list>ab" },
    { "/frames/wheel", "100 wheel; 110 show one; 200 wheel; 210 show two; 1000 signal",
      "wheel start>-, wheel ->two" },
    { "/frames/the-end-settles",
      "100 chord Return; 150 signal; 600 show fading; 800 show saved; 5000 show later",
      "Return start>saved" },
    { "/frames/input-after-the-end-is-left-out",
      "100 chord Return; 110 show saved; 200 signal; 400 text x; 400 show other",
      "Return start>saved" },
    { "/frames/not-the-click-that-started-it", "50 release; 100 text a; 1000 signal",
      "a start>start" },
    { "/end/hot-key", "100 text a; 100 show a; 600 chord F12", "a start>a" },
    { "/end/ctrl-c-after-a-click-on-the-terminal",
      "100 chord Return; 110 show saved; 1000 move 900 900; 1010 show lit; 1800 press;"
      "1800 show term; 1850 release; 2500 chord ctrl+c; 2510 signal",
      "Return start>saved" },
    { "/end/ctrl-c-after-alt-tab",
      "100 press; 150 release; 160 show saved; 1000 chord alt+Tab; 1000 show list;"
      "1300 chord alt+Tab; 1400 show term; 2000 chord ctrl+c; 2001 signal",
      "press start>-, release ->saved" },
    { "/end/ctrl-c-where-focus-follows-the-pointer",
      "100 press; 150 release; 160 show saved; 1000 move 900 900; 1010 show term;"
      "2000 chord ctrl+c; 2010 signal",
      "press start>-, release ->saved" },
    { "/end/a-copy-is-kept", "100 press; 150 release; 500 chord ctrl+c; 1000 signal",
      "press start>-, release ->start, ctrl+c start>start" },
    { "/end/a-copy-is-kept-before-the-hot-key", "500 chord ctrl+c; 700 chord F12",
      "ctrl+c start>start" },
};

static void check_case(gconstpointer data)
{
    const Case *c = data;
    g_autoptr(GError) error = NULL;
    script_record(c->script, &error);
    g_assert_no_error(error);
    g_autofree char *recorded = script_describe();
    g_assert_cmpstr(recorded, ==, c->recorded);
}

/* Each input shows at once, then animates. A label starts with the number of inputs so far. */
static char *random_script(GRand *dice, int *input_count)
{
    static const char *const gestures[][2] = {
        { "press", "release" }, { "text a", "text b" }, { "wheel", "wheel" }, { "chord Tab" }
    };
    GString *script = g_string_new(NULL);
    int ms = 1;
    for (int i = 0; i < GESTURES; i++) {
        if (g_rand_boolean(dice))
            g_string_append_printf(script, "%d move %d %d;", ms, g_rand_int_range(dice, 0, 900),
                                   g_rand_int_range(dice, 0, 900));
        ms += g_rand_int_range(dice, 1, 700);
        const char *const *gesture = gestures[g_rand_int_range(dice, 0, G_N_ELEMENTS(gestures))];
        for (int part = 0; part < 2 && gesture[part]; part++) {
            g_string_append_printf(script, "%d %s;", ms, gesture[part]);
            ++*input_count;
            for (int frames = 1 << g_rand_int_range(dice, 0, 6); frames > 0; frames--) {
                g_string_append_printf(script, "%d show %d.%d;", ms, *input_count, frames);
                ms += g_rand_int_range(dice, 1, 60);
            }
        }
    }
    g_string_append_printf(script, "%d signal", ms);
    return g_string_free(script, FALSE);
}

static int inputs_shown(RvStore *store, const char *picture_id)
{
    g_autofree char *label = script_label(store, picture_id);
    return (int)g_ascii_strtoll(label, NULL, 10);
}

static void no_frame_is_ever_too_new(void)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);
    for (int round = 0; round < ROUNDS; round++) {
        int input_count = 0;
        g_autofree char *script = random_script(dice, &input_count);
        g_assert_true(script_record(script, NULL));
        g_autoptr(RvStore) store = script_open_store();
        g_autoptr(RvRawSession) session = script_load(store);
        int inputs = 0;
        const RvRawEvent *last = NULL;
        for (guint i = 0; i < session->events->len; i++) {
            const RvRawEvent *raw = &g_array_index(session->events, RvRawEvent, i);
            g_assert_true(raw->before || (last && raw->event.kind != RV_EVENT_CHORD));
            g_assert_true(!raw->before || !last || last->after);
            g_assert_cmpint(inputs_shown(store, raw->before), <=, inputs);
            inputs += raw->event.kind != RV_EVENT_MOVE;
            g_assert_cmpint(inputs_shown(store, raw->after), <=, inputs);
            last = raw;
        }
        g_assert_cmpint(inputs, ==, input_count);
        g_assert_true(last && inputs_shown(store, last->after) == input_count);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        g_test_add_data_func(cases[i].path, &cases[i], check_case);
    g_test_add_func("/frames/never-too-new", no_frame_is_ever_too_new);
    return script_run_tests();
}
