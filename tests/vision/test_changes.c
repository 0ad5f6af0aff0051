#include "support/codecs.h"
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

static RvScreenState *see_through_jpeg(RvScreenState *state, int quality)
{
    g_autoptr(RvFrame) frame = through_jpeg(rv_state_get_frame(state), quality);
    return rv_state_new(shared_reader(), frame);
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

/* A viewer that sends the same text again, on another grid of blocks or at another quality. */
static void test_codec_noise_is_no_change(void)
{
    g_autoptr(RvScreenState) same = see_field("Dossier 48213", FALSE);
    g_autoptr(RvScreenState) other = see_field("Dossier 48218", FALSE);
    for (int quality = 30; quality <= 90; quality += 20) {
        g_test_message("quality %d", quality);
        g_autoptr(RvScreenState) before = see_through_jpeg(same, quality);
        g_autoptr(RvScreenState) again = see_through_jpeg(same, quality + 10);
        g_autoptr(RvScreenState) after = see_through_jpeg(other, quality + 10);
        g_assert_false(rv_changes_exist(before, again, (RvBox){ 0 }));
        g_assert_true(rv_changes_exist(before, after, (RvBox){ 0 }));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_CASES(cases, check_case);
    g_test_add_func("/codec-noise-is-no-change", test_codec_noise_is_no_change);
    return run_suite();
}
