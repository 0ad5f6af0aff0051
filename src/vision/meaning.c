#include "vision/meaning.h"

#include "base/base.h"

/* Matched against folded text, which has no spaces, accents or capitals. */
static const char *const shapes[] = {
    [RV_MEANS_ANSWER] =
        "^(ok|oui|non|yes|no|cancel|annuler|close|fermer|retry|reessayer|ignorer?)$",
    [RV_MEANS_WAY_BACK] =
        "^(annuler|fermer|retour|revenir|cancel|close|back)$|^retour(al|au|vers|accueil)|^backto",
    [RV_MEANS_OPEN] = "^(ouvrir|voir|afficher|consulter|details?|open|view|show)$",
    [RV_MEANS_SEARCH] = "cherch|trouver|filtr|search|find|filter",
    [RV_MEANS_SUCCESS] = "(enregistre|sauvegarde|valide|ajoute|modifie|termine|cree)(?!r|ment)|"
                         "succes|reussi|saved|created|updated|added|written",
    [RV_MEANS_REFUSAL] =
        "erreur|impossible|refuse|echec|echoue|invalide|incorrect|(non|pasete)(enregistre|valide|"
        "cree)|error|failed|invalid|cannot|couldnot|denied|notsaved",
};

gboolean rv_text_means(const char *text, RvMeaning meaning)
{
    static GRegex *compiled[G_N_ELEMENTS(shapes)];
    if (g_once_init_enter(&compiled[meaning]))
        g_once_init_leave(&compiled[meaning], g_regex_new(shapes[meaning], 0, 0, NULL));
    g_autofree char *folded = rv_text_fold(text ? text : "");
    return g_regex_match(compiled[meaning], folded, 0, NULL);
}
