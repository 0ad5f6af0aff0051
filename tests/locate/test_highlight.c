#include "locate/locate.h"
#include "support/codecs.h"
#include "support/suite.h"

enum { LINES = 5, NONE = -1, PITCH = 24, TOP = 40, MIDDLE = 40 };

typedef struct {
    const char *path;
    const Theme *theme;
    guint highlight;
    int jpeg_quality; /* or 0 */
} Look;

static const Look looks[] = {
    { "/light", &LIGHT, 0x3070c8 },
    { "/pale", &LIGHT, 0xcce8ff },
    { "/dark", &DARK, 0x2860a8 },
    { "/as-bright-as-its-paper", &DARK, 0x002080 },
    { "/through-jpeg", &LIGHT, 0x3070c8, 30 },
};

static RvScreenState *see_list(const Look *look, int selected, RvBox *keys)
{
    Painter painter = painter_begin(look->theme, 260, 260);
    paint_block(&painter, (RvBox){ 10, TOP, 240, 200 }, look->theme->paper);
    paint_label(&painter, 16, TOP - PITCH, "Dossier");
    for (int line = 0; line < LINES; line++) {
        int y = TOP + line * PITCH;
        g_autofree char *text = g_strdup_printf("004821%d", line);
        if (line == selected)
            paint_block(&painter, (RvBox){ 10, y, 240, PITCH }, look->highlight);
        keys[line] = paint_label(&painter, 16, y, text);
    }
    g_autoptr(RvFrame) frame = painter_end(&painter);
    g_autoptr(RvFrame) sent =
        look->jpeg_quality ? through_jpeg(frame, look->jpeg_quality) : rv_frame_ref(frame);
    return rv_state_new(shared_reader(), sent);
}

static void check_only_the_selected_line_is_lit(gconstpointer look)
{
    RvBox keys[LINES];
    for (int was = NONE; was < LINES; was++) {
        g_autoptr(RvScreenState) before = see_list(look, was, keys);
        for (int is = NONE; is < LINES; is++) {
            g_autoptr(RvScreenState) after = see_list(look, is, keys);
            for (int line = 0; line < LINES; line++) {
                g_assert_cmpint(rv_line_lights_up(before, after, keys[line], MIDDLE), ==,
                                line == is && line != was);
                g_assert_cmpint(rv_line_is_lit_alone(after, keys[line], MIDDLE), ==, line == is);
            }
        }
    }
}

/* In a bitmap font, letters may outnumber their background along the middle of a line. */
static void test_highlight_is_seen_behind_dense_text(void)
{
    Painter painter = painter_begin(&LIGHT, 300, 200);
    paint_block(&painter, (RvBox){ 18, 98, 64, 14 }, 0x404040);
    RvBox text = paint_block(&painter, (RvBox){ 20, 101, 60, 8 }, LIGHT.window);
    g_autoptr(RvScreenState) state = see(&painter);
    g_assert_true(rv_line_is_lit_alone(state, text, 50));
}

static void test_highlight_is_seen_in_a_tight_list(void)
{
    enum { TIGHT_PITCH = 14, CHOSEN = 7 };
    Painter painter = painter_begin(&LIGHT, 260, 260);
    paint_block(&painter, (RvBox){ 10, 10, 240, 240 }, LIGHT.paper);
    for (int line = 0; line < 2 * CHOSEN; line++)
        if (line != CHOSEN)
            paint_label(&painter, 16, 20 + line * TIGHT_PITCH, "Salle 214");
    int y = 20 + CHOSEN * TIGHT_PITCH;
    RvBox key = paint_label(&painter, 16, y, "Hygiène");
    paint_block(&painter, (RvBox){ 10, key.y - 1, 240, key.height + 2 }, LIGHT.highlight);
    paint_text(&painter, 16, y, "Hygiène", LIGHT.paper);
    g_autoptr(RvScreenState) state = see(&painter);
    g_assert_true(rv_line_is_lit_alone(state, key, MIDDLE));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_CASES(looks, check_only_the_selected_line_is_lit);
    g_test_add_func("/behind-dense-text", test_highlight_is_seen_behind_dense_text);
    g_test_add_func("/tight-list", test_highlight_is_seen_in_a_tight_list);
    return run_suite();
}
