/* What a field makes of a text once it is left, and what it holds before any is typed. */
#include "locate/locate.h"
#include "support/suite.h"

typedef struct {
    const char *path, *typed, *later;
    RvKept kept;
    int scrolled;
} Case;

static const Case cases[] = {
    { "/untouched", "Martin", "Martin", RV_KEPT_YES },
    { "/capitals", "Martin", "MARTIN", RV_KEPT_YES },
    { "/cents-and-unit", "79,1", "79,10 €", RV_KEPT_YES },
    { "/sign-of-an-expense", "7", "-7,00", RV_KEPT_YES },
    { "/date-written-out", "1/3/26", "01/03/2026", RV_KEPT_YES },
    { "/code-given-its-name", "C218", "C218 - Cardiologie", RV_KEPT_YES },
    { "/comma-ignored", "45,10", "4510,00", RV_KEPT_NO },
    { "/cents-rounded-off", "45,16", "45,00", RV_KEPT_NO },
    { "/date-reset", "31/02/2026", "25/12/2026", RV_KEPT_NO },
    { "/completed", "Martin", "Martinez", RV_KEPT_NO },
    { "/cut-short", "Saint-Étienne", "Saint-Éti", RV_KEPT_NO },
    { "/emptied", "Martin", "", RV_KEPT_NO },
    { "/scrolled-away", "Martin", "Martin", RV_KEPT_UNSEEN, .scrolled = 40 },
};

static RvScreenState *see_field(const char *text, gboolean has_caret, int y)
{
    Painter painter = painter_begin(&LIGHT, 380, 100);
    paint_label(&painter, 10, y, "Valeur :");
    paint_field(&painter, (RvBox){ 80, y, 280, CONTROL_HEIGHT }, text, has_caret);
    return see(&painter);
}

static void check_case(gconstpointer data)
{
    const Case *c = data;
    g_autoptr(RvScreenState) empty = see_field("", TRUE, 10);
    g_autoptr(RvScreenState) filled = see_field(c->typed, TRUE, 10);
    g_autoptr(RvScreenState) left = see_field(c->later, FALSE, 10 + c->scrolled);
    RvTypedAnswer answer = rv_typed_find(&(RvTypedQuestion){ { c->typed } }, empty, filled);
    g_assert_cmpint(answer.verdict, ==, RV_TYPED_RIGHT);
    g_assert_cmpint(rv_typed_kept(&(RvTypedText){ answer.box, filled }, left, c->typed), ==,
                    c->kept);
}

typedef struct {
    const char *path, *text;
    gboolean selected, is_hint, holds_text;
} Content;

static const Content contents[] = {
    { "/content/empty", "" },
    { "/content/leftover", "zz11", .holds_text = TRUE },
    { "/content/selected-by-tab", "zz11", .selected = TRUE, .holds_text = TRUE },
    { "/content/hint", "Votre nom", .is_hint = TRUE },
};

static void check_content(gconstpointer data)
{
    const Content *c = data;
    Painter painter = painter_begin(&LIGHT, 380, 100);
    paint_label(&painter, 10, 10, "Valeur :");
    paint_field(&painter, (RvBox){ 80, 10, 280, CONTROL_HEIGHT }, "", FALSE);
    paint_label(&painter, 10, 50, "Autre :");
    paint_field(&painter, (RvBox){ 80, 50, 280, CONTROL_HEIGHT }, "Martin", FALSE);
    if (c->selected)
        paint_block(&painter, (RvBox){ 89, 14, 33, 17 }, LIGHT.highlight);
    paint_text(&painter, 90, 10, c->text,
               c->selected  ? LIGHT.paper
               : c->is_hint ? LIGHT.faint_ink
                            : LIGHT.ink);
    g_autoptr(RvScreenState) state = see(&painter);
    g_assert_cmpint(rv_typed_content(state, "Valeur :").verdict != RV_TYPED_ABSENT, ==,
                    c->holds_text);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_CASES(cases, check_case);
    ADD_CASES(contents, check_content);
    return run_suite();
}
