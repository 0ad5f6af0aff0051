#include "desk.h"
#include "witness.h"

enum {
    SEED = 3,
    ROWS = 3,
    /* Has more missing characters than there are spare keys. */
    ROW_LENGTH = 50,
    /* The witness is stalled through any shorter wait. */
    STALL_MS = 2000,
};

static const char AWKWARD[] = "ÇA Œuvré, Łukasz Nguyễn, 12 € ! É ô @ \\";

typedef struct {
    const char *path, *layout;
    int group;
    gboolean caps_lock, num_lock;
} Keyboard;

static const Keyboard keyboards[] = {
    { "/type/french", "fr", 0, FALSE, FALSE },
    { "/type/french-with-locks", "fr", 0, TRUE, TRUE },
    { "/type/american-with-caps-lock", "us", 0, TRUE, FALSE },
    { "/type/german-with-num-lock", "de", 0, FALSE, TRUE },
    { "/type/second-group", "us,fr", 1, TRUE, FALSE },
    { "/type/no-latin-letters", "us,ru", 1, FALSE, FALSE },
};

static void catch_up_after_a_stall(int ms, gpointer witness)
{
    if (ms >= STALL_MS)
        witness_catch_up(witness);
}

static void append_heard(const RvEvent *event, gpointer heard)
{
    g_assert_cmpint(event->kind, ==, RV_EVENT_TEXT);
    g_string_append(heard, event->text);
}

static void any_text_arrives_and_is_heard_exactly(gconstpointer data)
{
    const Keyboard *keyboard = data;
    desk_set_keyboard(keyboard->layout, keyboard->group, keyboard->caps_lock, keyboard->num_lock);
    g_autoptr(Witness) witness = witness_new();
    desk_on_wait(catch_up_after_a_stall, witness);
    g_autofree char *map_before = desk_ask("xmodmap -pke");
    g_autoptr(GString) typed = g_string_new(AWKWARD);
    g_autoptr(GString) heard = g_string_new(NULL);
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED + (keyboard - keyboards));

    RvScreen *screen = desk_open_screen();
    g_assert_true(rv_screen_listen(screen, NULL, append_heard, heard, NULL));
    g_assert_true(rv_screen_type(screen, AWKWARD, NULL));
    for (int row = 0; row < ROWS; row++) {
        g_autofree char *text = desk_random_text(dice, ROW_LENGTH);
        g_assert_true(rv_screen_prepare(screen, text, NULL));
        g_assert_true(rv_screen_type(screen, text, NULL));
        g_assert_false(witness_sees_anything_held(witness));
        g_string_append(typed, text);
    }
    rv_screen_free(screen);
    desk_on_wait(NULL, NULL);

    g_assert_cmpstr(witness_catch_up(witness), ==, typed->str);
    g_assert_cmpstr(heard->str, ==, typed->str);
    g_autofree char *map_after = desk_ask("xmodmap -pke");
    g_assert_cmpstr(map_after, ==, map_before);
    g_assert_cmpint(witness_sees_caps_lock(witness), ==, keyboard->caps_lock);
}

typedef struct {
    const char *path, *layout, *chord, *received;
} Chord;

static const Chord chords[] = {
    { "/chord/letter-on-french", "fr", "ctrl+a", "<ctrl+a>" },
    { "/chord/letter-on-american", "us", "ctrl+a", "<ctrl+a>" },
    { "/chord/letter-on-russian", "ru", "ctrl+a", "<ctrl+a>" },
    { "/chord/digit-on-french", "fr", "ctrl+1", "<ctrl+shift+1>" },
    { "/chord/digit-on-american", "us", "ctrl+1", "<ctrl+1>" },
    { "/chord/back-tab", "fr", "shift+Tab", "<shift+ISO_Left_Tab>" },
    { "/chord/every-modifier", "de", "ctrl+alt+shift+super+z", "<ctrl+alt+shift+super+Z>" },
    { "/chord/not-on-the-keypad", "fr", "Home", "<Home>" },
    { "/chord/on-the-keypad", "fr", "KP_Enter", "<KP_Enter>" },
};

static void check_chord(gconstpointer data)
{
    const Chord *chord = data;
    desk_set_keyboard(chord->layout, 0, TRUE, TRUE);
    g_autoptr(Witness) witness = witness_new();
    g_autoptr(RvScreen) screen = desk_open_screen();
    g_assert_true(rv_screen_chord(screen, chord->chord, NULL));
    g_assert_cmpstr(witness_catch_up(witness), ==, chord->received);
    g_assert_false(witness_sees_anything_held(witness));
}

static void prepared_text_changes_the_map_no_more(void)
{
    desk_set_keyboard("us", 0, FALSE, FALSE);
    g_autoptr(Witness) witness = witness_new();
    g_autoptr(RvScreen) screen = desk_open_screen();
    g_assert_true(rv_screen_prepare(screen, "абвгдежзийклмнопрстуфхцчшщ\nHélène", NULL));
    g_assert_true(rv_screen_prepare(screen, "Hélène", NULL));
    g_assert_cmpstr(witness_catch_up(witness), ==, "");
    int changes = witness->keymap_changes;
    g_assert_cmpint(changes, >, 0);

    g_assert_true(rv_screen_prepare(screen, "élève", NULL));
    g_assert_true(rv_screen_type(screen, "Hélène", NULL));
    g_assert_cmpstr(witness_catch_up(witness), ==, "Hélène");
    g_assert_cmpint(witness->keymap_changes, ==, changes);
    g_assert_cmpint(witness->keymap_notices, ==, 1);
}

static void follows_changes_between_gestures(void)
{
    desk_set_keyboard("us", 0, FALSE, FALSE);
    g_autoptr(RvScreen) screen = desk_open_screen();
    g_assert_true(rv_screen_prepare(screen, "aÉ", NULL));
    desk_set_keyboard("fr", 0, TRUE, FALSE);
    desk_do("xdotool keydown Control_R");
    g_autoptr(Witness) witness = witness_new();
    g_assert_true(rv_screen_type(screen, "aÉ", NULL));
    g_assert_cmpstr(witness_catch_up(witness), ==, "aÉ");
}

static void refuses_what_is_not_text(void)
{
    g_autoptr(Witness) witness = witness_new();
    g_autoptr(RvScreen) screen = desk_open_screen();
    const char *const refused[] = { "a\nb", "a\tb", "a\xe9" };
    for (gsize i = 0; i < G_N_ELEMENTS(refused); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(rv_screen_type(screen, refused[i], &error));
        g_assert_error(error, RV_ERROR, RV_ERROR_BAD_INPUT);
    }
    g_assert_cmpstr(witness_catch_up(witness), ==, "");
}

static gpointer type_an_address(gpointer screen)
{
    g_assert_true(rv_screen_type(screen, "a@b", NULL));
    return NULL;
}

static void waits_for_the_application_around_altgr(void)
{
    desk_set_keyboard("fr", 0, FALSE, FALSE);
    g_autoptr(Witness) witness = witness_new();
    witness_accept_pings(witness);
    g_autoptr(RvScreen) screen = desk_open_screen();
    g_autoptr(GString) seen_at_pings = g_string_new(NULL);
    GThread *typist = g_thread_new("typist", type_an_address, screen);
    while (!g_str_equal(witness_catch_up(witness), "a@b")) {
        if (witness->has_a_ping) {
            g_string_append_printf(seen_at_pings, "%s ", witness->log->str);
            witness_answer_ping(witness);
        }
        g_usleep(G_TIME_SPAN_MILLISECOND);
    }
    g_thread_join(typist);
    g_assert_cmpstr(seen_at_pings->str, ==, "a a a a@ a@ a@ ");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(keyboards); i++)
        g_test_add_data_func(keyboards[i].path, &keyboards[i],
                             any_text_arrives_and_is_heard_exactly);
    for (gsize i = 0; i < G_N_ELEMENTS(chords); i++)
        g_test_add_data_func(chords[i].path, &chords[i], check_chord);
    g_test_add_func("/type/prepared", prepared_text_changes_the_map_no_more);
    g_test_add_func("/type/keyboard-changes", follows_changes_between_gestures);
    g_test_add_func("/type/not-text", refuses_what_is_not_text);
    g_test_add_func("/type/altgr-waits", waits_for_the_application_around_altgr);
    desk_start("");
    int status = g_test_run();
    desk_stop();
    return status;
}
