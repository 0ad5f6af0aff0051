#include "vision/meaning.h"

#include "base/base.h"

#include <string.h>

/* Matched against folded text, which has no spaces, accents or capitals. */
static const char *const shapes[] = {
    [RV_MEANS_ANSWER] =
        "^(ok|oui|non|yes|no|cancel|annuler|close|fermer|retry|reessayer|ignorer?)$",
    [RV_MEANS_WAY_BACK] =
        "^(annuler|fermer|retour|revenir|cancel|close|back)$|^retour(al|au|vers)|^backto",
    [RV_MEANS_NOT_NOW] = "^((melerappeler|merappeler|rappeler)?(plustard|ulterieurement|demain)|"
                         "pasmaintenant|nonmerci|(remindme|maybe)?later|notnow|nothanks|dismiss)$",
    [RV_MEANS_OPEN] = "^(ouvrir|voir|afficher|consulter|details?|open|view|show)$",
    [RV_MEANS_EDIT] = "^(modifier|editer|edit)$",
    [RV_MEANS_SAVE] = "^(enregistrer|sauv|ajouter|creer|appliquer|save|add|create|apply)",
    [RV_MEANS_COMMIT] = "^(ok|oui|yes)$|valid|termin|facturer|confirm|envoy|transm|sign|clotur|"
                        "payer|encaiss|soumett|accept|submit|finish|send|approve|post",
    [RV_MEANS_SEARCH] = "cherch|trouver|filtr|search|find|filter",
    [RV_MEANS_SUCCESS] = "(enregistre|sauvegarde|valide|ajoute|modifie|termine|cree)(?!r|ment)|"
                         "succes|reussi|saved|created|updated|added",
    [RV_MEANS_REFUSAL] =
        "erreur|impossible|refuse|echec|echoue|invalide|incorrect|(non|pasete)(enregistre|valide|"
        "cree)|error|failed|invalid|cannot|couldnot|denied|notsaved",
    [RV_MEANS_HARM] =
        "suppr|effac|detrui|annul|rejet|refus|abandon|retir|quitt|reinit|purg|vider|"
        "delet|remov|eras|discard|reject|cancel|reset|clear|exit|quit|^non?$|^nepas|^dont|^donot",
    [RV_MEANS_LOCK] = "verrouill|locked|unlock|ctrlalt(suppr|del)|motdepasse|password|reconnexion|"
                      "reconnect|deconnecte|disconnected",
};

gboolean rv_text_means(const char *text, RvMeaning meaning)
{
    static GRegex *compiled[G_N_ELEMENTS(shapes)];
    if (g_once_init_enter(&compiled[meaning]))
        g_once_init_leave(&compiled[meaning], g_regex_new(shapes[meaning], 0, 0, NULL));
    /* Folded whole, "Add/Edit" would say "added". */
    g_auto(GStrv) parts = meaning == RV_MEANS_SUCCESS ? g_strsplit_set(text ? text : "", " /", -1)
                                                      : g_strsplit(text ? text : "", "\n", 1);
    for (char **part = parts; *part; part++) {
        g_autofree char *folded = rv_text_fold(*part);
        if (g_regex_match(compiled[meaning], folded, 0, NULL))
            return TRUE;
    }
    return FALSE;
}

gboolean rv_text_tells_of_success(const char *text)
{
    return rv_text_means(text, RV_MEANS_SUCCESS) && strchr(text, ' ');
}

GStrv rv_caption_equivalents(const char *caption)
{
    /* Only words that do the same: "Enregistrer" saves where "Suivant" or "Appliquer" may not. */
    static const char *const families[] = {
        "OK|Valider|Confirmer|Confirm",
        "Enregistrer|Sauvegarder|Sauver|Save",
        "Rechercher|Chercher|Trouver|Search|Find",
        "Suivant|Continuer|Next|Continue",
        "Ouvrir|Consulter|Open",
        "Ajouter|Add",
        "Appliquer|Apply",
        "Annuler|Cancel",
        "Fermer|Close",
        "Retour|Précédent|Back",
    };
    g_autofree char *folded = rv_text_fold(caption ? caption : "");
    for (gsize i = 0; i < G_N_ELEMENTS(families); i++) {
        g_auto(GStrv) family = g_strsplit(families[i], "|", -1);
        g_autoptr(GStrvBuilder) others = g_strv_builder_new();
        gboolean is_member = FALSE;
        for (char **member = family; *member; member++) {
            g_autofree char *theirs = rv_text_fold(*member);
            if (g_str_equal(theirs, folded))
                is_member = TRUE;
            else
                g_strv_builder_add(others, *member);
        }
        if (is_member)
            return g_strv_builder_end(others);
    }
    return g_new0(char *, 1);
}
