#include "support/suite.h"

typedef struct {
    const char *path, *before, *after;
    gboolean caret_comes;
    guint changes;
} Case;

static const Case cases[] = {
    { "/nothing", "48213", "48213", FALSE, 0 },
    { "/ignores-caret", "48213", "48213", TRUE, 0 },
    { "/ignores-clock", "10:41", "10:42", FALSE, 0 },
    { "/ignores-clock-with-date", "03/04/2026 09:59:59", "03/04/2026 10:00:00", FALSE, 0 },
    { "/sees-one-digit", "48213", "48218", FALSE, 1 },
    { "/sees-an-amount", "10,41", "10,42", FALSE, 1 },
    { "/sees-words-beside-a-time", "Validé à 10:42", "Refusé à 10:42", FALSE, 1 },
    { "/sees-a-time-come", "", "10:42", FALSE, 1 },
};

static const RvBox FIELD = { 10, 10, 240, CONTROL_HEIGHT };

static RvScreenState *see_field(const char *text, gboolean has_caret)
{
    Painter painter = painter_begin(&LIGHT, 300, 50);
    paint_field(&painter, FIELD, text, has_caret);
    return see(&painter);
}

static void check_case(gconstpointer data)
{
    const Case *c = data;
    g_autoptr(RvScreenState) before = see_field(c->before, FALSE);
    g_autoptr(RvScreenState) after = see_field(c->after, c->caret_comes);
    g_autoptr(GArray) changes = rv_changes_find(before, after);
    g_assert_cmpuint(changes->len, ==, c->changes);
    g_assert_cmpint(rv_changes_exist(before, after, (RvBox){ 0 }), ==, c->changes > 0);
    g_assert_false(rv_changes_exist(before, after, FIELD));
}

/* In a bitmap font, letters may outnumber their background along the middle of a line. */
static void test_highlight_is_seen_behind_dense_text(void)
{
    Painter painter = painter_begin(&LIGHT, 300, 50);
    paint_block(&painter, (RvBox){ 18, 18, 64, 14 }, 0x404040);
    RvBox text = paint_block(&painter, (RvBox){ 20, 21, 60, 8 }, LIGHT.paper);
    g_autoptr(RvScreenState) state = see(&painter);
    g_assert_cmpint(rv_state_shade_at(state, text, 50), ==, 0x40);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_CASES(cases, check_case);
    g_test_add_func("/highlight-is-seen-behind-dense-text",
                    test_highlight_is_seen_behind_dense_text);
    return run_suite();
}
