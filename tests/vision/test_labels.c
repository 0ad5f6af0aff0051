#include "support/suite.h"

typedef struct {
    const char *path, *label, *drawn;
    gboolean shows;
} LabelCase;

static const LabelCase label_cases[] = {
    { "/label/ignores-case-accents-colon", "PRENOM", "Prénom :", TRUE },
    { "/label/allows-a-misread-letter", "Enreglstrer", "Enregistrer", TRUE },
    { "/label/long-within-a-phrase", "Facture enregistrée", "Facture enregistrée pour ROUX", TRUE },
    { "/label/short-not-within-a-phrase", "Valider", "Valider et imprimer", FALSE },
    { "/label/same-digit", "Chirurgie 1", "Chirurgie 1", TRUE },
    { "/label/other-digit", "Chirurgie 1", "Chirurgie 2", FALSE },
    { "/label/further-digit", "Chirurgie 1", "Chirurgie 12", FALSE },
    { "/label/opposite", "Valider", "Invalider", FALSE },
    { "/label/long-opposite", "Valider la facture", "Invalider la facture", FALSE },
    { "/label/negated", "Facture enregistrée", "Facture non enregistrée", FALSE },
    { "/label/added-number", "Chirurgie", "Chirurgie 2", FALSE },
    { "/label/blank", "", "Valider", FALSE },
};

static void check_label(gconstpointer data)
{
    const LabelCase *c = data;
    Painter painter = painter_begin(&LIGHT, 300, 50);
    paint_label(&painter, 10, 10, c->drawn);
    g_autoptr(RvScreenState) state = see(&painter);
    g_assert_cmpint(rv_label_shows(state, c->label), ==, c->shows);
}

static void test_answer_buttons(void)
{
    Painter painter = painter_begin(&LIGHT, 320, 120);
    paint_label(&painter, 10, 10, "Annuler");
    paint_field(&painter, (RvBox){ 100, 10, 160, CONTROL_HEIGHT }, "Oui", FALSE);
    paint_button(&painter, (RvBox){ 10, 70, 100, CONTROL_HEIGHT }, "Imprimer", TRUE);
    RvBox ok = paint_button(&painter, (RvBox){ 130, 70, 80, CONTROL_HEIGHT }, "OK", TRUE);
    g_autoptr(RvScreenState) state = see(&painter);
    g_autoptr(GArray) buttons = rv_answer_buttons(state);
    g_assert_cmpuint(buttons->len, ==, 1);
    g_assert_true(rv_box_meets_any(ok, buttons));
    g_assert_cmpint(rv_answer_buttons_beyond(state, buttons), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_CASES(label_cases, check_label);
    g_test_add_func("/answers/are-buttons-not-values", test_answer_buttons);
    return run_suite();
}
