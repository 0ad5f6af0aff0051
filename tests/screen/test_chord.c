#include "screen/chord.h"
#include "screen/x11/key_layout.h"

typedef struct {
    const char *path, *text, *written; /* `written` is NULL if it is refused */
} Case;

static const Case cases[] = {
    { "/chord/plain-key", "Return", "Return" },
    { "/chord/every-modifier", "ctrl+alt+shift+super+F2", "ctrl+alt+shift+super+F2" },
    { "/chord/lowers-a-letter", "ctrl+A", "ctrl+a" },
    { "/chord/names-a-sign", "ctrl+plus", "ctrl+plus" },
    { "/chord/refuses-nothing", "", NULL },
    { "/chord/refuses-a-lone-modifier", "ctrl+", NULL },
    { "/chord/refuses-another-order", "shift+ctrl+a", NULL },
    { "/chord/refuses-an-unknown-key", "ctrl+Entrée", NULL },
};

static void check_case(gconstpointer data)
{
    const Case *c = data;
    RvChord chord;
    g_autoptr(GError) error = NULL;
    g_assert_cmpint(rv_chord_parse(c->text, &chord, &error), ==, c->written != NULL);
    if (!c->written) {
        g_assert_error(error, RV_ERROR, RV_ERROR_BAD_INPUT);
        return;
    }
    char written[RV_EVENT_TEXT_SIZE];
    rv_chord_format(chord, written);
    g_assert_cmpstr(written, ==, c->written);
}

/* Any program may map a key to one, and a recording holds only UTF-8. */
static void test_a_surrogate_is_no_character(void)
{
    g_assert_cmphex(rv_keysym_character(0x10020ac), ==, 0x20ac);
    g_assert_cmphex(rv_keysym_character(0x100df53), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        g_test_add_data_func(cases[i].path, &cases[i], check_case);
    g_test_add_func("/keysym/a-surrogate-is-no-character", test_a_surrogate_is_no_character);
    return g_test_run();
}
