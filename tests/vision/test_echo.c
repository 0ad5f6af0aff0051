#include "support/suite.h"

static const char *const FONTS[] = { "DejaVu Sans 9", "DejaVu Sans 14", "Liberation Sans 10",
                                     "Liberation Serif 12", "DejaVu Sans Mono 10" };

/* Typing also brings a button to life, whose caption is letters. */
static RvFrame *paint_form(const Theme *theme, const char *text, gboolean has_button)
{
    Painter painter = painter_begin(theme, 500, 120);
    paint_label(&painter, 10, 20, "Mot de passe :");
    paint_field(&painter, (RvBox){ 160, 20, 300, CONTROL_HEIGHT }, text, TRUE);
    paint_button(&painter, (RvBox){ 160, 70, 140, CONTROL_HEIGHT }, "Connexion",
                 *text && has_button);
    return painter_end(&painter);
}

static void assert_echo(const char *text, gboolean has_button, RvEcho wanted)
{
    for (gsize i = 0; i < 2 * G_N_ELEMENTS(FONTS); i++) {
        Theme theme = i % 2 ? DARK : LIGHT;
        theme.font = FONTS[i / 2];
        g_autoptr(RvFrame) before = paint_form(&theme, "", has_button);
        g_autoptr(RvFrame) after = paint_form(&theme, text, has_button);
        if (rv_echo_between(before, after) != wanted) {
            g_test_message("%s in %s: %d", text, theme.font, rv_echo_between(before, after));
            g_test_fail();
        }
    }
}

static void test_masks(void)
{
    assert_echo("●●●●●●●●", TRUE, RV_ECHO_MASK);
    assert_echo("••••••••", TRUE, RV_ECHO_MASK);
    assert_echo("********", TRUE, RV_ECHO_MASK);
}

static void test_letters(void)
{
    assert_echo("MARTIN Anne", FALSE, RV_ECHO_LETTERS);
    assert_echo("F26-00731", FALSE, RV_ECHO_LETTERS);
}

static void test_too_little(void)
{
    assert_echo("", FALSE, RV_ECHO_NONE);
    assert_echo("••", FALSE, RV_ECHO_NONE);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/masks", test_masks);
    g_test_add_func("/letters", test_letters);
    g_test_add_func("/too-little", test_too_little);
    return run_suite();
}
