#include "support/codecs.h"
#include "support/looks.h"
#include "support/suite.h"

typedef struct {
    const char *path;
    const Look *look;
} Case;

static const Case cases[] = {
    { "/gtk-light", &GTK_LIGHT },
    { "/gtk-dark", &GTK_DARK },
    { "/fusion-light", &FUSION_LIGHT },
    { "/fusion-dark", &FUSION_DARK },
    { "/chromium-light", &CHROMIUM_LIGHT },
    { "/chromium-dark", &CHROMIUM_DARK },
    { "/windows-classic", &WINDOWS_CLASSIC },
    { "/windows-10", &WINDOWS_10 },
};

enum { TOGGLES = 4 };

static RvFramePoint middle_at_scale(RvBox box, double scale)
{
    return (RvFramePoint){ (int)(scale * (box.x + box.width / 2.0)),
                           (int)(scale * (box.y + box.height / 2.0)) };
}

static void paint_look_alikes(Painter *painter, int x)
{
    paint_label(painter, x, 10, "O Dossier 0 Oui o D QO 80");
    paint_field(painter, (RvBox){ x, 40, CONTROL_HEIGHT, CONTROL_HEIGHT }, "", FALSE);
    paint_label(painter, x + 32, 40, "jours");
    RvBox disc = paint_icon(painter, x + 100, 70, ICON_DISC);
    painter_dip(painter, 0xffffff);
    for (int way = -1; way <= 1; way += 2) { /* a cross is no dot */
        cairo_move_to(painter->cairo, disc.x + 4, disc.y + 8 - 4 * way);
        cairo_rel_line_to(painter->cairo, 8, 8 * way);
    }
    cairo_stroke(painter->cairo);
    paint_icon(painter, x, 70, ICON_DISC);
    paint_label(painter, x + 22, 70, "Bloquer");
    paint_icon(painter, x, 100, ICON_FOLDER);
    paint_label(painter, x + 22, 100, "Dossiers");
}

static void check_at_scale(const Look *look, double scale)
{
    g_test_message("at %.0f%%", 100 * scale);
    Painter painter = painter_begin(&look->theme, (int)(400 * scale), (int)(140 * scale));
    cairo_scale(painter.cairo, scale, scale);
    RvBox boxes[TOGGLES];
    RvBox labels[TOGGLES];
    for (int i = 0; i < TOGGLES; i++) {
        boxes[i] = paint_toggle(&painter, look, 20, 10 + 30 * i, i / 2, i % 2);
        labels[i] = paint_label(&painter, rv_box_right(boxes[i]) + 5, 10 + 30 * i, "Tiers payant");
    }
    paint_look_alikes(&painter, 180);
    g_autoptr(RvScreenState) state = see(&painter);

    for (int i = 0; i < 2 * TOGGLES; i++) {
        int which = i / 2;
        RvToggle toggle;
        RvBox aim = i % 2 ? labels[which] : boxes[which];
        g_test_message("toggle %d", which);
        g_assert_true(rv_toggle_at(state, middle_at_scale(aim, scale), &toggle));
        g_assert_true(rv_box_contains(toggle.box, middle_at_scale(boxes[which], scale)));
        g_assert_cmpint(toggle.is_radio, ==, which / 2);
        g_assert_cmpint(toggle.checked, ==, which % 2);
    }
    g_autoptr(GArray) all = rv_toggles_find(state, rv_frame_bounds(rv_state_get_frame(state)));
    g_assert_cmpuint(all->len, ==, TOGGLES);
}

static void check_case(gconstpointer data)
{
    for (int percent = 100; percent <= 175; percent += 25)
        check_at_scale(((const Case *)data)->look, percent / 100.0);
}

static void test_through_jpeg(void)
{
    Painter painter = painter_begin(&GTK_LIGHT.theme, 200, 80);
    RvBox boxes[2];
    for (int checked = 0; checked < 2; checked++) {
        boxes[checked] = paint_toggle(&painter, &GTK_LIGHT, 20, 10 + 30 * checked, FALSE, checked);
        paint_label(&painter, 42, 10 + 30 * checked, "Tiers payant");
    }
    g_autoptr(RvFrame) sharp = painter_end(&painter);
    g_autoptr(RvFrame) frame = through_jpeg(sharp, 40);
    g_autoptr(RvScreenState) state = rv_state_new(shared_reader(), frame);
    for (int checked = 0; checked < 2; checked++) {
        RvToggle toggle;
        g_assert_true(rv_toggle_at(state, rv_box_centre(boxes[checked]), &toggle));
        g_assert_cmpint(toggle.checked, ==, checked);
    }
}

static void test_field_on_the_same_line(void)
{
    Painter painter = painter_begin(&GTK_LIGHT.theme, 400, 50);
    paint_toggle(&painter, &GTK_LIGHT, 20, 10, FALSE, TRUE);
    paint_label(&painter, 42, 10, "Tiers payant");
    RvBox field = paint_field(&painter, (RvBox){ 140, 10, 120, CONTROL_HEIGHT }, "", FALSE);
    g_autoptr(RvScreenState) state = see(&painter);
    RvToggle toggle;
    g_assert_false(rv_toggle_at(state, rv_box_centre(field), &toggle));
}

static void test_checkbox_is_found_nearby_only_if_alone(void)
{
    Painter painter = painter_begin(&GTK_LIGHT.theme, 300, 50);
    paint_label(&painter, 10, 10, "Sans sel");
    RvBox first = paint_toggle(&painter, &GTK_LIGHT, 120, 10, FALSE, FALSE);
    paint_toggle(&painter, &GTK_LIGHT, 200, 10, FALSE, FALSE);
    g_autoptr(RvScreenState) state = see(&painter);
    RvFramePoint aim = { first.x + 35, rv_box_centre(first).y };
    RvToggle toggle;
    g_assert_true(rv_checkbox_near(state, aim, 35, &toggle));
    g_assert_true(rv_box_contains(toggle.box, rv_box_centre(first)));
    g_assert_false(rv_checkbox_near(state, aim, 70, &toggle));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_CASES(cases, check_case);
    g_test_add_func("/survives-jpeg", test_through_jpeg);
    g_test_add_func("/field-on-the-same-line-is-none", test_field_on_the_same_line);
    g_test_add_func("/nearby-only-if-alone", test_checkbox_is_found_nearby_only_if_alone);
    return run_suite();
}
