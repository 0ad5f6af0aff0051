#include "win/words.h"

#include <stdbool.h>

static const struct {
    const wchar_t *english, *french;
} phrases[] = {
    [RV_SAY_UNPAIRED] = { L"Not paired with a server", L"Associée à aucun serveur" },
    [RV_SAY_CONNECTING] = { L"Looking for the server…", L"Recherche du serveur…" },
    [RV_SAY_READY] = { L"Ready", L"Prête" },
    [RV_SAY_RECORDING] = { L"Léa is recording", L"Léa enregistre" },
    [RV_SAY_RUNNING] = { L"Léa is working", L"Léa travaille" },
    [RV_SAY_FROZEN] = { L"The session seems frozen", L"La session semble figée" },
    [RV_SAY_REVOKED] = { L"The server has revoked this computer. Pair it again.",
                         L"Le serveur a révoqué ce poste. Associez-le de nouveau." },
    [RV_SAY_OTHER_SERVER] = { L"The server's certificate has changed. Tell your IT department.",
                              L"Le certificat du serveur a changé. Prévenez l’informatique." },
    [RV_SAY_OTHER_VERSION] = { L"The server needs another version of Léa. Download it again.",
                               L"Le serveur demande une autre version de Léa. Téléchargez-la." },
    [RV_SAY_FROZE] = { L"The session seemed frozen when Léa stopped. Reconnect it, and check the "
                       L"last entry.",
                       L"La session semblait figée quand Léa s’est arrêtée. Reconnectez-la, et "
                       L"vérifiez la dernière saisie." },
    [RV_SAY_DEAF] = { L"Windows keeps Léa from hearing the keyboard. Tell your IT department.",
                      L"Windows empêche Léa d’écouter le clavier. Prévenez l’informatique." },
    [RV_SAY_ALREADY_RUNS] = { L"Léa is already running. Her icon is near the clock.",
                              L"Léa est déjà lancée. Son icône est près de l’horloge." },

    [RV_SAY_RECORD] = { L"&Record a task…", L"&Enregistrer une tâche…" },
    [RV_SAY_STOP] = { L"&Stop\tCtrl+Shift+F12", L"&Arrêter\tCtrl+Maj+F12" },
    [RV_SAY_PAUSE] = { L"&Pause", L"Mettre en &pause" },
    [RV_SAY_GO_ON] = { L"&Go on\tCtrl twice", L"&Continuer\tCtrl deux fois" },
    [RV_SAY_NO] = { L"&No, not this step\tCtrl+Shift+F11", L"&Non, pas cette étape\tCtrl+Maj+F11" },
    [RV_SAY_PAIR] = { L"P&air with a server…", L"A&ssocier à un serveur…" },
    [RV_SAY_QUIT] = { L"&Quit", L"&Quitter" },

    [RV_SAY_CANCEL] = { L"Cancel", L"Annuler" },
    [RV_SAY_TASK_PROMPT] = { L"Name of the task that you will show:",
                             L"Nom de la tâche que vous allez montrer :" },
    [RV_SAY_TASK_BUTTON] = { L"Record", L"Enregistrer" },
    [RV_SAY_ADDRESS_PROMPT] = { L"Server's address:", L"Adresse du serveur :" },
    [RV_SAY_CODE_PROMPT] = { L"Pairing code:", L"Code d’association :" },
    [RV_SAY_PAIR_BUTTON] = { L"Pair", L"Associer" },
    [RV_SAY_PAIR_HINT] = { L"That server will be able to see this screen, and to use its mouse "
                           L"and keyboard.",
                           L"Ce serveur pourra voir cet écran, et se servir de sa souris et de "
                           L"son clavier." },

    [RV_SAY_PAIRED] = { L"Léa is paired with the server.", L"Léa est associée au serveur." },
    [RV_SAY_BAD_ADDRESS] = { L"Write the address as HOST or HOST:PORT.",
                             L"Écrivez l’adresse sous la forme HÔTE ou HÔTE:PORT." },
    [RV_SAY_BAD_CODE] = { L"A code has 16 letters and digits. Check it.",
                          L"Un code compte 16 lettres et chiffres. Vérifiez-le." },
    [RV_SAY_UNREACHABLE] = { L"The server does not answer. Check its address.",
                             L"Le serveur ne répond pas. Vérifiez son adresse." },
    [RV_SAY_FOREIGN_CODE] = { L"This code is not from that server, so it was not sent. Check the "
                              L"code and the address.",
                              L"Ce code ne vient pas de ce serveur, et n’a pas été envoyé. "
                              L"Vérifiez le code et l’adresse." },
    [RV_SAY_SPENT_CODE] = { L"This code has expired or was already used. Ask for another.",
                            L"Ce code a expiré ou a déjà servi. Demandez-en un autre." },
    [RV_SAY_UNSAVED] = { L"The pairing could not be saved in your profile. Tell your IT "
                         L"department.",
                         L"L’association n’a pas pu être gardée dans votre profil. Prévenez "
                         L"l’informatique." },
};

const wchar_t *rv_say(RvPhrase phrase)
{
    bool is_french = PRIMARYLANGID(GetUserDefaultUILanguage()) == LANG_FRENCH;
    return is_french ? phrases[phrase].french : phrases[phrase].english;
}
