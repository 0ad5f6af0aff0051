/* What the selector shows beside a target: the places that look like it. */
#include "locate/locate.h"
#include "support/suite.h"

static void test_only_a_twin_is_a_rival(void)
{
    Painter painter = painter_begin(&LIGHT, 420, 140);
    paint_label(&painter, 20, 20, "Patient :");
    paint_label(&painter, 20, 90, "Médecin :");
    RvBox own = paint_button(&painter, (RvBox){ 120, 20, 110, CONTROL_HEIGHT }, "Chercher", TRUE);
    RvBox twin = paint_button(&painter, (RvBox){ 120, 90, 110, CONTROL_HEIGHT }, "Chercher", TRUE);
    paint_button(&painter, (RvBox){ 280, 20, 110, CONTROL_HEIGHT }, "Fermer", TRUE);
    g_autoptr(RvScreenState) state = see(&painter);
    g_autoptr(RvTarget) target = rv_target_teach_box(state, own);
    RvPlace place;
    g_assert_true(rv_locate(target, state, NULL, &place, NULL));
    g_assert_true(rv_box_contains(own, place.point));
    g_autoptr(GArray) rivals = rv_locate_rivals(target, state, NULL, &place);
    g_assert_cmpuint(rivals->len, ==, 1);
    g_assert_true(rv_box_meets(g_array_index(rivals, RvBox, 0), twin));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/only-a-twin", test_only_a_twin_is_a_rival);
    return run_suite();
}
