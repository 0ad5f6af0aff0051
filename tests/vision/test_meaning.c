#include "support/suite.h"

typedef struct {
    const char *path, *text;
    RvMeaning meaning;
    gboolean means;
} Case;

static const Case cases[] = {
    { "/answer", "Réessayer", RV_MEANS_ANSWER, TRUE },
    { "/answer-is-whole", "Nom", RV_MEANS_ANSWER, FALSE },
    { "/way-back", "ANNULER", RV_MEANS_WAY_BACK, TRUE },
    { "/way-back-to", "Retour à la recherche", RV_MEANS_WAY_BACK, TRUE },
    { "/cancelling-an-invoice-writes", "Annuler la facture", RV_MEANS_WAY_BACK, FALSE },
    { "/saving-and-closing-writes", "Enregistrer et fermer", RV_MEANS_WAY_BACK, FALSE },
    { "/edit", "Modifier", RV_MEANS_EDIT, TRUE },
    { "/edit-is-whole", "Modifier et valider", RV_MEANS_EDIT, FALSE },
    { "/search", "Rechercher", RV_MEANS_SEARCH, TRUE },
    { "/success", "La facture a été créée.", RV_MEANS_SUCCESS, TRUE },
    { "/a-button-is-no-success", "Enregistrer la facture", RV_MEANS_SUCCESS, FALSE },
    { "/success-is-within-a-word", "Add/Edit Login", RV_MEANS_SUCCESS, FALSE },
    { "/refusal", "Facturation impossible : droits fermés", RV_MEANS_REFUSAL, TRUE },
    { "/negated-success", "Facture non enregistrée", RV_MEANS_REFUSAL, TRUE },
    { "/success-is-no-refusal", "Facture enregistrée", RV_MEANS_REFUSAL, FALSE },
    { "/no-text", NULL, RV_MEANS_SEARCH, FALSE },
};

static void check_case(gconstpointer data)
{
    const Case *c = data;
    g_assert_cmpint(rv_text_means(c->text, c->meaning), ==, c->means);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_CASES(cases, check_case);
    return run_suite();
}
