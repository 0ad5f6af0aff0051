/* Each target is taught on one layout of a window, and looked for on others. */
#include "locate/locate.h"
#include "support/suite.h"

#include <string.h>

typedef enum { BUTTON, ICON, FIELD, LINE, CELL, LINE_ICON, PART_COUNT } Part;

typedef struct {
    const Theme *theme; /* NULL for LIGHT */
    int shift, widening;
    gboolean reordered; /* the fields, the icons and the lines */
    gboolean swaps_buttons;
    gboolean lacks_parts, has_twins, is_disabled;
} Layout;

static const char ROWS[] = "ipp|0048213|0051177";
static const char *const patients[] = { "0048218\tROUX Annette\tUrologie",
                                        "0048213\tROUX Anne\tCardiologie",
                                        "0051177\tLEROY Paul\tPédiatrie",
                                        "0048231\tLE ROY Marc\tUrologie" };

static void draw_form(Painter *painter, const Layout *layout, RvBox *parts)
{
    int x = 20 + layout->shift;
    int y = 200 + layout->shift;
    for (int i = 0; i < 2; i++) {
        gboolean is_wanted = i == layout->reordered;
        RvBox field = { x + 90 + layout->widening / 2, y + 34 * i, 150, CONTROL_HEIGHT };
        const char *label = layout->lacks_parts ? "Remise :" : "Montant :";
        paint_label(painter, x, field.y, is_wanted ? label : "Acompte :");
        paint_field(painter, field, "", FALSE);
        RvBox button = { x + 120 * i + layout->widening, y + 76, 100, CONTROL_HEIGHT };
        gboolean validates = i == layout->swaps_buttons && !layout->lacks_parts;
        paint_button(painter, button, validates ? "Valider" : "Invalider", !layout->is_disabled);
        RvBox icon = paint_icon(painter, x + 290 + 30 * i + layout->widening, 10 + layout->shift,
                                is_wanted && !layout->lacks_parts ? ICON_FOLDER : ICON_DISC);
        if (validates)
            parts[BUTTON] = button;
        if (is_wanted) {
            parts[FIELD] = field;
            parts[ICON] = icon;
        }
    }
}

static void draw_list(Painter *painter, const Layout *layout, const char *ipp, RvBox *parts)
{
    RvBox line = { 20 + layout->shift, 50 + layout->shift, 360 + layout->widening, 24 };
    paint_label(painter, line.x, line.y - 40, "Recherche :");
    paint_field(painter, (RvBox){ line.x + 90, line.y - 40, 150, CONTROL_HEIGHT }, ipp, FALSE);
    paint_line(painter, line, "Numéro\tPatient\tService", FALSE);
    for (int i = 0; i < 4; i++) {
        const char *cells = patients[layout->reordered ? 3 - i : i];
        gboolean is_wanted = g_str_has_prefix(cells, ipp);
        if (is_wanted && layout->lacks_parts)
            continue;
        line.y += line.height;
        paint_line(painter, line, layout->has_twins && i == 3 ? patients[1] : cells, FALSE);
        RvBox icon = paint_icon(painter, rv_box_right(line) - 20, line.y - 1, ICON_DISC);
        if (is_wanted) {
            parts[LINE] = (RvBox){ line.x, line.y, 64, line.height };
            parts[CELL] = rv_box_shift(parts[LINE], 2 * line.width / 3, 0);
            parts[LINE_ICON] = icon;
        }
    }
}

static RvScreenState *see_window(const Layout *layout, RvValues *values, RvBox *parts)
{
    Painter painter = painter_begin(layout->theme ? layout->theme : &LIGHT, 540, 360);
    draw_list(&painter, layout, g_hash_table_lookup(values, "ipp"), parts);
    draw_form(&painter, layout, parts);
    return see(&painter);
}

static RvTarget *teach(Part part)
{
    g_autoptr(RvSheet) rows = sheet_of(ROWS);
    g_autoptr(GArray) typed = g_array_new(FALSE, FALSE, sizeof(RvBox));
    RvExample examples[2];
    for (guint i = 0; i < 2; i++) {
        RvBox parts[PART_COUNT] = { 0 };
        RvValues *values = values_of(rows, i);
        RvScreenState *state = see_window(&(Layout){ 0 }, values, parts);
        examples[i] = (RvExample){ state, rv_box_centre(parts[part]), values, typed };
    }
    RvTarget *target = rv_target_teach(examples, 2, part == FIELD ? RV_USE_FIELD : RV_USE_PRESS);
    for (guint i = 0; i < 2; i++) {
        rv_state_unref(examples[i].state);
        g_hash_table_unref(examples[i].values);
    }
    g_assert_nonnull(target);
    return target;
}

typedef struct {
    const char *path;
    Part part;
    const char *description;
} Case;

static const Case cases[] = {
    { "/button", BUTTON, "\"Valider\"" },
    { "/icon", ICON, "icon" },
    { "/field", FIELD, "\"Montant" },
    { "/line", LINE, "the line that holds {ipp}" },
    { "/cell", CELL, "the line that holds {ipp}, under \"Service\"" },
    { "/icon-on-line", LINE_ICON, "the line that holds {ipp}" },
};

/* Asserts that whatever is found is the part itself. */
static RvPlace look_for(const RvTarget *target, Part part, Layout layout, GError **error)
{
    g_autoptr(RvSheet) rows = sheet_of(ROWS);
    g_autoptr(RvValues) values = values_of(rows, 0);
    RvBox parts[PART_COUNT] = { 0 };
    g_autoptr(RvScreenState) state = see_window(&layout, values, parts);
    RvPlace place = { 0 };
    if (rv_locate(target, state, values, &place, error))
        g_assert_true(rv_box_contains(parts[part], place.point));
    return place;
}

static void check_case(gconstpointer data)
{
    static const Layout layouts[] = {
        { .shift = 37 }, { .widening = 90 }, { .reordered = TRUE }, { .swaps_buttons = TRUE }
    };
    const Case *c = data;
    g_autoptr(RvTarget) target = teach(c->part);
    g_autofree char *description = rv_target_describe(target);
    assert_contains(description, c->description);
    g_autoptr(GError) error = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(layouts); i++) {
        g_test_message("layout %zu", i);
        g_assert_false(look_for(target, c->part, layouts[i], &error).disabled);
        g_assert_no_error(error);
    }
    /* The search field still holds the number, and look-alikes stand where the part stood. */
    look_for(target, c->part, (Layout){ .lacks_parts = TRUE }, &error);
    g_assert_error(error, RV_ERROR, RV_ERROR_NOT_FOUND);
}

static void test_twin_lines_are_ambiguous(void)
{
    g_autoptr(RvTarget) target = teach(LINE);
    g_autoptr(GError) error = NULL;
    look_for(target, LINE, (Layout){ .has_twins = TRUE }, &error);
    g_assert_error(error, RV_ERROR, RV_ERROR_AMBIGUOUS);
    g_assert_null(strstr(error->message, "0048213"));
}

/* Whatever is left of it may still read as the wanted number, though it is another. */
static void test_clipped_line_is_not_chosen(void)
{
    g_autoptr(RvTarget) target = teach(LINE);
    g_autoptr(RvSheet) rows = sheet_of("ipp|0048231");
    g_autoptr(RvValues) values = values_of(rows, 0);
    for (int shown = 13; shown <= 24; shown++) {
        RvBox parts[PART_COUNT];
        Painter painter = painter_begin(&LIGHT, 540, 360);
        draw_list(&painter, &(Layout){ 0 }, "0048231", parts);
        paint_panel(&painter, (RvBox){ 10, parts[LINE].y + shown, 400, 30 }, LIGHT.window);
        g_autoptr(RvScreenState) state = see(&painter);
        gboolean is_found = rv_locate(target, state, values, &(RvPlace){ 0 }, NULL);
        if (shown < 15 || shown > 18)
            g_assert_cmpint(is_found, ==, shown > 18);
    }
}

static void test_amount_is_not_the_end_of_another(void)
{
    Theme fixed = LIGHT;
    fixed.font = "DejaVu Sans Mono 24px";
    Painter painter = painter_begin(&fixed, 300, 120);
    paint_label(&painter, 20, 20, "12 245,10");
    RvBox wanted = paint_label(&painter, 63, 70, "245,10");
    g_autoptr(RvScreenState) state = see(&painter);
    g_autoptr(GArray) found = rv_value_find(state, (RvWanted){ "245,10" });
    g_assert_cmpuint(found->len, ==, 1);
    g_assert_true(rv_box_meets(g_array_index(found, RvValueSighting, 0).box, wanted));
}

static void test_twin_windows_are_ambiguous(void)
{
    g_autoptr(RvTarget) target = teach(BUTTON);
    g_autoptr(RvValues) values = rv_values_new();
    RvBox parts[PART_COUNT];
    Painter painter = painter_begin(&LIGHT, 700, 640);
    draw_form(&painter, &(Layout){ 0 }, parts);
    draw_form(&painter, &(Layout){ .shift = 300 }, parts);
    g_autoptr(RvScreenState) state = see(&painter);
    g_autoptr(GError) error = NULL;
    g_assert_false(rv_locate(target, state, values, &(RvPlace){ 0 }, &error));
    g_assert_error(error, RV_ERROR, RV_ERROR_AMBIGUOUS);
}

static void test_grey_is_disabled_and_dark_is_not(void)
{
    g_autoptr(RvTarget) target = teach(BUTTON);
    g_autoptr(GError) error = NULL;
    g_assert_true(look_for(target, BUTTON, (Layout){ .is_disabled = TRUE }, &error).disabled);
    g_assert_false(look_for(target, BUTTON, (Layout){ &DARK }, &error).disabled);
    Theme mid_grey = DARK;
    mid_grey.window = 0x808080;
    mid_grey.ink = 0xffffff;
    mid_grey.border = 0x202020;
    g_assert_false(look_for(target, BUTTON, (Layout){ &mid_grey }, &error).disabled);
    Theme blue = DARK;
    blue.faint_ink = 0x3060f0;
    g_assert_true(
        look_for(target, BUTTON, (Layout){ &DARK, .is_disabled = TRUE }, &error).disabled);
    g_assert_false(
        look_for(target, BUTTON, (Layout){ &blue, .is_disabled = TRUE }, &error).disabled);
    g_assert_no_error(error);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_CASES(cases, check_case);
    g_test_add_func("/twin-lines-are-ambiguous", test_twin_lines_are_ambiguous);
    g_test_add_func("/clipped-line-is-not-chosen", test_clipped_line_is_not_chosen);
    g_test_add_func("/amount-is-not-the-end-of-another", test_amount_is_not_the_end_of_another);
    g_test_add_func("/twin-windows-are-ambiguous", test_twin_windows_are_ambiguous);
    g_test_add_func("/grey-is-disabled-and-dark-is-not", test_grey_is_disabled_and_dark_is_not);
    return run_suite();
}
