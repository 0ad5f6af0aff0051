/* A field is taught in one font, and looked for where a larger one has rearranged its form. */
#include "locate/teach.h"
#include "support/suite.h"

typedef struct {
    const char *font;
    gboolean wraps, labels_above;
    gboolean is_padded; /* and narrow, and nearer */
} Form;

enum { FIELDS = 3, WANTED = 1 };

/* Margins and fields keep their size whatever the font, as some toolkits have it. */
static RvScreenState *see_form(Form form, RvBox *wanted)
{
    static const char *const labels[FIELDS][2] = { { "Numéro de", "dossier :" },
                                                   { "Numéro de", "sécurité sociale :" },
                                                   { "Date de", "sortie :" } };
    Theme theme = LIGHT;
    theme.font = form.font;
    Painter painter = painter_begin(&theme, 640, 260);
    paint_label(&painter, 20, 4, "Identité du patient");
    for (int i = 0; i < FIELDS; i++) {
        RvBox field = { form.labels_above ? 20 : 360, 70 + 64 * i, 200, 32 };
        if (form.is_padded)
            field = (RvBox){ field.x - 10, field.y - 8, 110, 48 };
        g_autofree char *whole = g_strjoin(" ", labels[i][0], labels[i][1], NULL);
        if (form.wraps) {
            RvBox first = paint_label(&painter, 180, field.y - 6, labels[i][0]);
            paint_label(&painter, 180, field.y - 6 + first.height * 3 / 2, labels[i][1]);
        } else {
            paint_label(&painter, form.labels_above ? 20 : 160 - 9 * i,
                        70 + 64 * i + (form.labels_above ? -26 : 3), whole);
        }
        paint_panel(&painter, field, theme.paper);
        *wanted = i == WANTED ? field : *wanted;
    }
    return see(&painter);
}

typedef struct {
    const char *path;
    Form taught, seen;
} Case;

#define USUAL "DejaVu Sans 13px"
static const Case cases[] = {
    { "/label-now-wraps", { USUAL }, { USUAL, .wraps = TRUE } },
    { "/label-no-longer-wraps", { USUAL, .wraps = TRUE }, { USUAL } },
    { "/padded-theme", { USUAL }, { USUAL, .is_padded = TRUE } },
    { "/larger-font-same-margins", { "Liberation Sans 12px" }, { "Liberation Sans 16px" } },
    { "/larger-font-above",
      { "Liberation Sans 12px", .labels_above = TRUE },
      { "Liberation Sans 21px", .labels_above = TRUE } },
};

static void check_case(gconstpointer data)
{
    const Case *c = data;
    RvBox field = { 0 };
    g_autoptr(RvValues) values = rv_values_new();
    g_autoptr(RvScreenState) shown = see_form(c->taught, &field);
    RvExample example = { shown, { field.x + 150, field.y + 26 }, values };
    g_autoptr(RvTarget) target = rv_target_teach(&example, 1, RV_USE_FIELD);
    g_assert_nonnull(target);
    assert_contains(target->label.text, "Numéro de sécurité sociale");

    g_autoptr(RvScreenState) state = see_form(c->seen, &field);
    g_autoptr(GError) error = NULL;
    RvPlace place;
    rv_locate(target, state, values, &place, &error);
    g_assert_no_error(error);
    g_assert_true(rv_box_contains(field, place.point));
}

static void test_label_with_a_field_beside_does_not_name_the_button_under_it(void)
{
    for (int is_filled = 0; is_filled < 2; is_filled++) {
        Painter painter = painter_begin(&LIGHT, 420, 120);
        paint_label(&painter, 20, 20, "Organisme");
        paint_field(&painter, (RvBox){ 160, 20, 200, CONTROL_HEIGHT }, is_filled ? "MGEN" : "",
                    FALSE);
        paint_button(&painter, (RvBox){ 20, 48, 90, CONTROL_HEIGHT }, "Facturer", TRUE);
        g_autoptr(RvScreenState) state = see(&painter);
        g_assert_cmpint(rv_typed_content(state, "Organisme").characters, ==, is_filled ? 4 : 0);
    }
}

static void test_label_in_a_ruled_form_names_the_next_cell(void)
{
    static const char *const labels[] = { "Chambre", "Régime", "Texture" };
    enum { PITCH = 36 };
    Painter painter = painter_begin(&LIGHT, 420, 160);
    for (int i = 0; i < (int)G_N_ELEMENTS(labels); i++) {
        paint_panel(&painter, (RvBox){ 20, 20 + PITCH * i, 101, PITCH + 1 }, LIGHT.window);
        paint_panel(&painter, (RvBox){ 120, 20 + PITCH * i, 240, PITCH + 1 }, LIGHT.window);
        paint_label(&painter, 26, 25 + PITCH * i, labels[i]);
        paint_field(&painter, (RvBox){ 130, 25 + PITCH * i, 200, CONTROL_HEIGHT }, "", FALSE);
    }
    g_autoptr(RvScreenState) state = see(&painter);
    const RvMark *label = rv_label_before(state, (RvBox){ 130, 25 + PITCH, 200, CONTROL_HEIGHT });
    g_assert_nonnull(label);
    g_assert_cmpstr(rv_state_read(state, label, 0)->text, ==, "Régime");
}

static RvScreenState *see_duration(const Theme *theme, RvBox field)
{
    Painter painter = painter_begin(theme, 420, 120);
    paint_label(&painter, 20, 10, "Nouvelle séance");
    paint_label(&painter, 20, 50, "Durée :");
    paint_panel(&painter, field, theme->paper);
    return see(&painter);
}

static void test_faint_field_that_has_come_nearer(void)
{
    g_autoptr(RvScreenState) shown = see_duration(&LIGHT, (RvBox){ 160, 50, 60, CONTROL_HEIGHT });
    g_autoptr(RvValues) values = rv_values_new();
    RvExample example = { shown, { 190, 62 }, values };
    g_autoptr(RvTarget) target = rv_target_teach(&example, 1, RV_USE_FIELD);
    Theme faint = DARK;
    faint.paper = faint.window;
    faint.border = faint.window - 0x101010;
    RvBox field = { 90, 50, 60, CONTROL_HEIGHT };
    g_autoptr(RvScreenState) state = see_duration(&faint, field);
    RvPlace place;
    g_assert_true(rv_locate(target, state, values, &place, NULL));
    g_assert_true(rv_box_contains(field, place.point));
}

static RvScreenState *see_without_border(const char *text)
{
    Painter painter = painter_begin(&DARK, 300, 60);
    RvBox label = paint_label(&painter, 20, 20, "Durée");
    paint_label(&painter, rv_box_right(label) + 7, 20, text);
    return see(&painter);
}

static void test_text_that_runs_into_its_label(void)
{
    static const char *const shown[] = { "4", "14", "41", "1 4" };
    g_autoptr(RvScreenState) before = see_without_border("");
    for (gsize i = 0; i < G_N_ELEMENTS(shown); i++) {
        g_autoptr(RvScreenState) after = see_without_border(shown[i]);
        const RvTypedQuestion questions[] = { { { "4" }, .label = "Durée" },
                                              { { "4" }, .clicked_by = "Durée" } };
        for (gsize n = 0; n < G_N_ELEMENTS(questions); n++)
            g_assert_cmpint(rv_typed_find(&questions[n], before, after).verdict == RV_TYPED_RIGHT,
                            ==, i == 0);
    }
}

static RvScreenState *see_drop_down(int icon, RvBox *box)
{
    Painter painter = painter_begin(&LIGHT, 360, 100);
    paint_label(&painter, 20, 10, "Présentation");
    paint_label(&painter, 20, 50, "Couleur :");
    paint_label(&painter, 240, 50, "Aperçu");
    if (icon >= 0)
        *box = paint_icon(&painter, 180, 50, icon);
    return see(&painter);
}

static void test_redrawn_icon_is_found_only_where_one_stands(void)
{
    RvBox box;
    g_autoptr(RvScreenState) shown = see_drop_down(ICON_DISC, &box);
    g_autoptr(RvValues) values = rv_values_new();
    RvExample example = { shown, rv_box_centre(box), values };
    g_autoptr(RvTarget) target = rv_target_teach(&example, 1, RV_USE_PRESS);
    g_autoptr(RvScreenState) bare = see_drop_down(-1, &box);
    g_autoptr(RvScreenState) redrawn = see_drop_down(ICON_FOLDER, &box);
    RvPlace place;
    g_assert_false(rv_locate_by_anchors(target, bare, &place));
    g_assert_true(rv_locate_by_anchors(target, redrawn, &place));
    g_assert_true(rv_box_contains(box, place.point));
}

/* Its picture would be that of every other box, and only in the state that it was taught in. */
static void test_bare_checkbox_is_known_by_its_label(void)
{
    Painter painter = painter_begin(&LIGHT, 420, 140);
    paint_label(&painter, 20, 20, "Sans sel");
    paint_label(&painter, 20, 60, "Sans porc");
    paint_panel(&painter, (RvBox){ 140, 26, 13, 13 }, LIGHT.paper);
    RvBox box = paint_panel(&painter, (RvBox){ 140, 66, 13, 13 }, LIGHT.paper);
    g_autoptr(RvScreenState) state = see(&painter);
    g_autoptr(RvValues) values = rv_values_new();
    RvExample example = { state, rv_box_centre(box), values };
    g_autoptr(RvTarget) target = rv_target_teach(&example, 1, RV_USE_TICK);
    g_assert_null(target->picture);
    g_assert_cmpstr(target->label.text, ==, "Sans porc");
}

static RvScreenState *see_sheet(const char *in_bar, const char *in_cell)
{
    Painter painter = painter_begin(&DARK, 500, 160);
    paint_label(&painter, 20, 10, in_bar);
    RvBox neighbour = paint_label(&painter, 100, 100, "10/03/27");
    paint_label(&painter, rv_box_right(neighbour) + 4, 100, in_cell);
    return see(&painter);
}

static void test_cell_that_runs_into_its_neighbour(void)
{
    RvTypedQuestion question = { { "Dr Weber" }, .within = { 0, 113, 500, 1 } };
    g_autoptr(RvScreenState) before = see_sheet("", "");
    g_autoptr(RvScreenState) right = see_sheet("Dr Weber", "Dr Weber");
    g_autoptr(RvScreenState) longer = see_sheet("Dr Weber Paul", "Dr Weber Paul");
    g_autoptr(RvScreenState) elsewhere = see_sheet("Dr Weber", "");
    g_assert_cmpint(rv_typed_find(&question, before, right).verdict, ==, RV_TYPED_RIGHT);
    g_assert_cmpint(rv_typed_find(&question, before, longer).verdict, <, RV_TYPED_TAIL);
    g_assert_cmpint(rv_typed_find(&question, before, elsewhere).verdict, <, RV_TYPED_TAIL);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_CASES(cases, check_case);
    g_test_add_func("/button-under-a-label-is-not-its-field",
                    test_label_with_a_field_beside_does_not_name_the_button_under_it);
    g_test_add_func("/ruled-form", test_label_in_a_ruled_form_names_the_next_cell);
    g_test_add_func("/bare-checkbox", test_bare_checkbox_is_known_by_its_label);
    g_test_add_func("/faint-field-has-come-nearer", test_faint_field_that_has_come_nearer);
    g_test_add_func("/text-runs-into-its-label", test_text_that_runs_into_its_label);
    g_test_add_func("/redrawn-icon", test_redrawn_icon_is_found_only_where_one_stands);
    g_test_add_func("/cell-runs-into-its-neighbour", test_cell_that_runs_into_its_neighbour);
    return run_suite();
}
