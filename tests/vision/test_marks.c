#include "support/codecs.h"
#include "support/suite.h"

typedef struct {
    RvBox box;        /* empty after the last */
    const char *text; /* NULL for an icon */
} Expected;

enum { MOST_MARKS = 4 };

static void draw_two_phrases(Painter *painter, Expected *marks)
{
    marks[0] = (Expected){ paint_label(painter, 20, 20, "Date de sortie"), "Date de sortie" };
    marks[1] = (Expected){ paint_label(painter, 140, 20, "Montant"), "Montant" };
}

static void draw_caret_against_text(Painter *painter, Expected *marks)
{
    paint_field(painter, (RvBox){ 14, 20, 160, CONTROL_HEIGHT }, "", FALSE);
    marks[0] = (Expected){ paint_label(painter, 20, 20, "48213"), "48213" };
    paint_caret(painter, marks[0].box, 20);
}

static void draw_text_against_border(Painter *painter, Expected *marks)
{
    paint_field(painter, (RvBox){ 20, 20, 160, CONTROL_HEIGHT }, "", FALSE);
    marks[0] = (Expected){ paint_label(painter, 21, 20, "48213"), "48213" };
}

/* Its light right side and foot do not show. */
static void draw_sunken_field(Painter *painter, Expected *marks)
{
    paint_block(painter, (RvBox){ 20, 24, 160, 1 }, painter->theme->ink);
    paint_block(painter, (RvBox){ 20, 24, 1, 19 }, painter->theme->ink);
    marks[0] = (Expected){ paint_label(painter, 23, 20, "48213"), "48213" };
}

static void draw_dashed_focus(Painter *painter, Expected *marks)
{
    for (int x = 14; x < 150; x += 3) {
        paint_block(painter, (RvBox){ x, 20, 2, 1 }, painter->theme->ink);
        paint_block(painter, (RvBox){ x, 47, 2, 1 }, painter->theme->ink);
    }
    for (int y = 22; y < 46; y += 3)
        paint_block(painter, (RvBox){ 14, y, 1, 2 }, painter->theme->ink);
    marks[0] = (Expected){ paint_label(painter, 22, 20, "Pharmacie"), "Pharmacie" };
}

static void draw_text_against_highlight(Painter *painter, Expected *marks)
{
    marks[0] = (Expected){ paint_label(painter, 20, 20, "Urologie"), "Urologie" };
    paint_block(painter, (RvBox){ 10, rv_box_bottom(marks[0].box), 200, 22 },
                painter->theme->highlight);
    marks[1] = (Expected){ paint_text(painter, 20, 38, "Cardiologie", 0xffffff), "Cardiologie" };
}

static void draw_tight_list(Painter *painter, Expected *marks)
{
    static const char *const lines[] = { "Gynécologie", "Pédiatrie", "Hépatologie" };
    for (int i = 0; i < 3; i++)
        marks[i] = (Expected){ paint_label(painter, 20, 10 + 14 * i, lines[i]), lines[i] };
}

static void draw_icon_beside_text(Painter *painter, Expected *marks)
{
    marks[0] = (Expected){ paint_icon(painter, 20, 20, ICON_FOLDER) };
    marks[1] = (Expected){ paint_label(painter, 40, 20, "Dossiers"), "Dossiers" };
}

static void draw_icon_against_text(Painter *painter, Expected *marks)
{
    marks[0] = (Expected){ paint_icon(painter, 20, 20, ICON_FOLDER) };
    marks[1] = (Expected){ paint_label(painter, 36, 20, "Dossiers fermés"), "Dossiers fermés" };
}

static void draw_accent_beside_tail(Painter *painter, Expected *marks)
{
    marks[0] = (Expected){ paint_label(painter, 20, 20, "Église du Nord"), "Église du Nord" };
}

static void draw_large_menus(Painter *painter, Expected *marks)
{
    const Theme *usual = painter->theme;
    Theme large = *usual;
    large.font = "Liberation Sans 23px";
    painter->theme = &large;
    marks[0] = (Expected){ paint_label(painter, 4, 20, "Rapport du jour"), "Rapport du jour" };
    marks[1] =
        (Expected){ paint_label(painter, rv_box_right(marks[0].box) + 15, 20, "Aide"), "Aide" };
    painter->theme = usual;
}

static void draw_drop_down(Painter *painter, Expected *marks)
{
    paint_field(painter, (RvBox){ 14, 20, 90, CONTROL_HEIGHT }, "", FALSE);
    marks[0] = (Expected){ paint_label(painter, 20, 20, "Mutuelle"), "Mutuelle" };
    marks[1] = (Expected){ paint_icon(painter, rv_box_right(marks[0].box) + 6, 20, ICON_ARROW) };
}

static void draw_lone_m(Painter *painter, Expected *marks)
{
    marks[0] = (Expected){ paint_label(painter, 20, 20, "m"), "m" };
}

static void draw_block_cursor(Painter *painter, Expected *marks)
{
    marks[0] = (Expected){ paint_label(painter, 20, 20, "Ville: Nantes"), "Ville: Nantes" };
    paint_block(painter, (RvBox){ rv_box_right(marks[0].box) + 1, marks[0].box.y - 3, 9, 18 },
                painter->theme->ink);
}

static void draw_last_l(Painter *painter, Expected *marks)
{
    marks[0] = (Expected){ paint_label(painter, 20, 20, "normal"), "normal" };
}

static RvBox paint_disc(Painter *painter, RvBox box, guint fill, guint rim)
{
    painter_dip(painter, fill);
    cairo_arc(painter->cairo, box.x + box.width / 2.0, box.y + box.height / 2.0,
              (box.width - 1) / 2.0, 0, 2 * G_PI);
    cairo_fill_preserve(painter->cairo);
    painter_dip(painter, rim);
    cairo_set_line_width(painter->cairo, 1);
    cairo_stroke(painter->cairo);
    return box;
}

static void draw_bullet(Painter *painter, Expected *marks)
{
    marks[0] = (Expected){ paint_label(painter, 32, 20, "Neurologie"), "Neurologie" };
    RvBox bullet = { marks[0].box.x - 12, marks[0].box.y, 9, 9 };
    marks[1] = (Expected){ paint_disc(painter, bullet, 0xffff00, painter->theme->ink) };
}

static void draw_dim_icon(Painter *painter, Expected *marks)
{
    marks[0] = (Expected){ paint_label(painter, 40, 20, "Imagerie Nord"), "Imagerie Nord" };
    RvBox icon = { marks[0].box.x - 13, marks[0].box.y - 3, 6, 14 };
    marks[1] = (Expected){ paint_block(painter, icon, 0x888888) };
}

typedef struct {
    const char *path;
    void (*draw)(Painter *painter, Expected *marks);
} Case;

static const Case cases[] = {
    { "/words-make-phrases", draw_two_phrases },
    { "/caret-is-no-letter", draw_caret_against_text },
    { "/border-is-no-letter", draw_text_against_border },
    { "/sunken-side-is-no-letter", draw_sunken_field },
    { "/dashed-focus-is-no-text", draw_dashed_focus },
    { "/highlight-takes-no-tail", draw_text_against_highlight },
    { "/tight-list-has-lines", draw_tight_list },
    { "/icon-is-apart-from-caption", draw_icon_beside_text },
    { "/icon-that-touches-is-apart", draw_icon_against_text },
    { "/bullet-is-no-letter", draw_bullet },
    { "/dim-icon-is-apart", draw_dim_icon },
    { "/tall-letters-are-no-icon", draw_accent_beside_tail },
    { "/large-menus-are-apart", draw_large_menus },
    { "/arrow-is-apart-from-value", draw_drop_down },
    { "/m-is-no-icon", draw_lone_m },
    { "/block-cursor-is-no-letter", draw_block_cursor },
    { "/last-l-is-no-caret", draw_last_l },
};

static void check_in_theme(const Case *c, const Theme *theme)
{
    Expected marks[MOST_MARKS] = { 0 };
    Painter painter = painter_begin(theme, 240, 80);
    c->draw(&painter, marks);
    g_autoptr(RvScreenState) state = see(&painter);
    const RvMark *counted = rv_state_get_marks(state);
    for (const Expected *expected = marks; !rv_box_is_empty(expected->box); expected++, counted++) {
        const RvMark *mark = rv_state_find_mark(state, expected->box);
        g_assert_nonnull(mark);
        g_assert_cmpstr(mark->is_icon ? NULL : rv_state_read(state, mark, 0)->text, ==,
                        expected->text);
    }
    g_assert_false(rv_mark_exists(counted));
}

static void check_case(gconstpointer c)
{
    check_in_theme(c, &LIGHT);
    check_in_theme(c, &DARK);
}

static void test_block_cursor_through_jpeg(void)
{
    Painter painter = painter_begin(&LIGHT, 240, 80);
    RvBox text = paint_text(&painter, 20, 20, "17/05/2027", 0xcd0000);
    paint_block(&painter, (RvBox){ rv_box_right(text) + 1, text.y - 3, 9, 18 }, 0xcd0000);
    g_autoptr(RvFrame) drawn = painter_end(&painter);
    g_autoptr(RvFrame) sent = through_jpeg(drawn, 40);
    g_autoptr(RvScreenState) state = rv_state_new(shared_reader(), sent);
    g_assert_cmpstr(rv_state_read(state, rv_state_find_mark(state, text), 0)->text, ==,
                    "17/05/2027");
}

static void test_spaced_dash_through_jpeg(void)
{
    Painter painter = painter_begin(&LIGHT, 240, 80);
    RvBox first = paint_label(&painter, 20, 20, "1048");
    paint_block(&painter, (RvBox){ rv_box_right(first) + 4, first.y + 4, 5, 2 }, LIGHT.ink);
    RvBox last = paint_label(&painter, rv_box_right(first) + 13, 20, "2210");
    g_autoptr(RvFrame) drawn = painter_end(&painter);
    g_autoptr(RvFrame) sent = through_jpeg(drawn, 60);
    g_autoptr(RvScreenState) state = rv_state_new(shared_reader(), sent);
    g_assert_nonnull(rv_state_find_mark(state, rv_box_union(first, last)));
}

static void test_menu_over_a_list_through_jpeg(void)
{
    for (int shift = 0; shift < 8; shift++) {
        Painter painter = painter_begin(&LIGHT, 240, 80);
        paint_block(&painter, (RvBox){ 0, 0, 240, 80 }, 0xffffff);
        paint_label(&painter, 20, 23, "Cardiologie");
        paint_block(&painter, (RvBox){ 62 + shift, 10, 150, 60 }, 0xd9d9d9);
        RvBox entry = paint_label(&painter, 66 + shift, 20, "Ajouter un compte");
        g_autoptr(RvFrame) drawn = painter_end(&painter);
        g_autoptr(RvFrame) sent = through_jpeg(drawn, 40);
        g_autoptr(RvScreenState) state = rv_state_new(shared_reader(), sent);
        g_assert_nonnull(rv_state_find_mark(state, entry));
    }
}

static void test_radio_buttons_are_apart(void)
{
    static const char *const names[] = { "Default", "Active", "Transfert" };
    for (int quality = 0; quality <= 40; quality += 20) {
        Painter painter = painter_begin(&LIGHT, 300, 80);
        for (int i = 0, x = 10; i < 3; i++) {
            RvBox name = paint_label(&painter, x + 21, 20, names[i]);
            paint_disc(&painter, (RvBox){ x, name.y, 13, 13 }, 0xffffff,
                       quality ? 0xc8c8c8 : 0x666666);
            x = rv_box_right(name) + 11;
        }
        g_autoptr(RvFrame) drawn = painter_end(&painter);
        g_autoptr(RvFrame) sent = quality ? through_jpeg(drawn, quality) : rv_frame_ref(drawn);
        g_autoptr(RvScreenState) state = rv_state_new(shared_reader(), sent);
        for (int i = 0; i < 3; i++) {
            g_autoptr(GArray) found = rv_value_find(state, (RvWanted){ names[i] });
            g_assert_cmpuint(found->len, ==, 1);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_CASES(cases, check_case);
    g_test_add_func("/radio-buttons-are-apart", test_radio_buttons_are_apart);
    g_test_add_func("/block-cursor-through-jpeg", test_block_cursor_through_jpeg);
    g_test_add_func("/spaced-dash-through-jpeg", test_spaced_dash_through_jpeg);
    g_test_add_func("/menu-over-a-list-through-jpeg", test_menu_over_a_list_through_jpeg);
    return run_suite();
}
