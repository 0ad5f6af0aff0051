/* A note between two headings, beside another pane. */
#include "locate/locate.h"
#include "support/suite.h"

static RvScreenState *draw(const Theme *theme, int lines, const char *last)
{
    Painter painter = painter_begin(theme, 700, 400);
    paint_label(&painter, 20, 10, "Dossier 0051177");
    paint_label(&painter, 20, 50, "Observation");
    paint_label(&painter, 450, 90, "Antécédents");
    paint_label(&painter, 450, 120, "Diabète");
    paint_label(&painter, 20, 90, "Montant");
    paint_label(&painter, 220, 90, "120,50");
    for (int line = 1; line < lines; line++)
        paint_label(&painter, 20, 90 + 30 * line, line + 1 < lines ? "Sans suite" : last);
    paint_label(&painter, 20, 110 + 30 * lines, "Orientation");
    paint_label(&painter, 20, 140 + 30 * lines, "Domicile");
    return see(&painter);
}

static RvRegion *teach(void)
{
    g_autoptr(RvScreenState) state = draw(&LIGHT, 2, "Entorse");
    return rv_region_teach(state, (RvBox){ 10, 85, 380, 28 });
}

static RvRegion *note(void)
{
    RvRegion *region = teach();
    g_free(region->labels[RV_SIDE_BOTTOM]);
    region->labels[RV_SIDE_BOTTOM] = g_strdup("Orientation");
    return region;
}

static void test_nearest_labels_bound_it(void)
{
    g_autoptr(RvRegion) region = teach();
    g_assert_cmpstr(region->labels[RV_SIDE_TOP], ==, "Observation");
    g_assert_cmpstr(region->labels[RV_SIDE_BOTTOM], ==, "Entorse");
    g_assert_null(region->labels[RV_SIDE_LEFT]);
    g_assert_cmpstr(region->labels[RV_SIDE_RIGHT], ==, "Antécédents");
}

static void test_it_grows_with_its_text(void)
{
    g_autoptr(RvRegion) region = note();
    g_autoptr(RvScreenState) state = draw(&DARK, 3, "Revoir le dossier 0048213, demain");
    RvBox box;
    g_assert_true(rv_region_find(region, state, &box, NULL));
    g_autofree char *text = rv_region_read(state, box);
    g_assert_cmpstr(text, ==, "Montant\t120,50\nSans suite\nRevoir le dossier 0048213, demain");
    g_assert_true(rv_region_confirms(state, box, "0048213"));
    g_assert_true(rv_region_confirms(state, box, "120,50\nSans suite"));
    g_assert_false(rv_region_confirms(state, box, "0048218"));
    g_assert_false(rv_region_confirms(state, box, "0051177"));
}

static void test_text_cannot_pass_for_its_bound(void)
{
    g_autoptr(RvRegion) region = note();
    g_autoptr(RvScreenState) state = draw(&LIGHT, 3, "Orientation");
    g_autoptr(GError) error = NULL;
    g_assert_false(rv_region_find(region, state, &(RvBox){ 0 }, &error));
    g_assert_error(error, RV_ERROR, RV_ERROR_AMBIGUOUS);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/nearest-labels-bound-it", test_nearest_labels_bound_it);
    g_test_add_func("/it-grows-with-its-text", test_it_grows_with_its_text);
    g_test_add_func("/text-cannot-pass-for-its-bound", test_text_cannot_pass_for_its_bound);
    return run_suite();
}
