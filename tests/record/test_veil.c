/* What is typed leaves the vault once letters show, unless dots follow them in their place. */
#include "record/veil.h"
#include "support/suite.h"

typedef struct {
    const char *path;
    const char *at_once, *later; /* in the field */
    const char *below;           /* later */
    RvEcho echo;
} Case;

static const Case cases[] = {
    { "/letters-stay", "Carte bancaire", "Carte bancaire", "", RV_ECHO_LETTERS },
    { "/figures-come-elsewhere", "Carte bancaire", "", "0000000000", RV_ECHO_LETTERS },
    { "/dots-come-late", "", "••••••••", "", RV_ECHO_MASK },
    { "/dots-follow-a-hint", "Majuscules", "••••••••", "Refusé", RV_ECHO_MASK },
};

static RvFrame *paint(const char *text, const char *below)
{
    Painter painter = painter_begin(&LIGHT, 500, 200);
    paint_field(&painter, (RvBox){ 160, 20, 300, CONTROL_HEIGHT }, text, FALSE);
    paint_label(&painter, 160, 150, below);
    return painter_end(&painter);
}

static void check_case(gconstpointer data)
{
    const Case *c = data;
    g_autoptr(RvFrame) before = paint("", "");
    g_autoptr(RvFrame) typed = paint(c->at_once, "");
    g_autoptr(RvFrame) later = paint(c->later, c->below);
    RvVeil veil = { 0 };
    rv_veil_hear(&veil, &(RvEvent){ RV_EVENT_TEXT, .text = "a" }, before, 0);
    g_assert_false(rv_veil_see(&veil, typed));
    rv_veil_hear(&veil, &(RvEvent){ RV_EVENT_PRESS }, typed, 2);
    g_assert_true(rv_veil_see(&veil, later));
    g_assert_cmpint(veil.echo, ==, c->echo);
    rv_veil_clear(&veil);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_CASES(cases, check_case);
    return run_suite();
}
