#include "support/screens.h"

enum { PITCH = 32, LINES = 6 };

/* The two forms are alike but for their words and one field. */
static const struct {
    const char *title, *labels[5];
} forms[SCREEN_COUNT] = {
    [SCREEN_INVOICE] = { "Nouvelle facture", { "Dossier", "Montant", "Médecin", "Organisme" } },
    [SCREEN_ADDRESS] = { "Adresse du patient", { "Dossier", "Rue", "Commune" } },
};

static char *random_patient(GRand *dice)
{
    static const char *const names[] = { "ROUX", "LEROY", "MOREAU", "GARNIER", "PETIT", "FAURE" };
    int number = g_rand_int_range(dice, 0, 100000);
    return g_strdup_printf("%07d\t%s\tUrologie", number, names[number % G_N_ELEMENTS(names)]);
}

static void draw_list(Painter *painter, RvBox room, GRand *dice)
{
    RvBox line = { room.x + 10, room.y + 46, room.width - 20, 24 };
    paint_icon(painter, line.x, room.y + 10, ICON_FOLDER);
    paint_button(painter, (RvBox){ line.x + 40, room.y + 10, 110, CONTROL_HEIGHT }, "Rechercher",
                 TRUE);
    paint_line(painter, line, "Numéro\tNom\tService", FALSE);
    for (int i = 1; i <= LINES; i++) {
        g_autofree char *cells = random_patient(dice);
        paint_line(painter, rv_box_shift(line, 0, i * line.height), cells,
                   g_rand_int_range(dice, 0, LINES) == 0);
    }
}

static void draw_form(Painter *painter, RvBox room, const char *const *labels, GRand *dice)
{
    int y = room.y + 16;
    for (; *labels; labels++, y += PITCH) {
        g_autofree char *value = g_strdup_printf("%d", g_rand_int_range(dice, 0, 100000));
        paint_label(painter, room.x + 20, y, *labels);
        paint_field(painter, (RvBox){ room.x + 130, y, 220, CONTROL_HEIGHT },
                    g_rand_boolean(dice) ? value : "", FALSE);
    }
    paint_button(painter, (RvBox){ room.x + 130, y + 10, 110, CONTROL_HEIGHT }, "Enregistrer",
                 TRUE);
    paint_button(painter, (RvBox){ room.x + 260, y + 10, 90, CONTROL_HEIGHT }, "Fermer", TRUE);
}

RvFrame *draw_screen(Screen screen, Setting setting)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(setting.data_seed);
    Painter painter = paint_desktop(setting.theme, setting.scale);
    RvBox box = { setting.x, setting.y, 520, 300 };
    const char *title = forms[screen].title ? forms[screen].title : "Liste des patients";
    RvBox room = paint_window(&painter, DECOR_WINDOWS, box, title, screen != SCREEN_WARNING);
    if (forms[screen].title)
        draw_form(&painter, room, forms[screen].labels, dice);
    else
        draw_list(&painter, room, dice);
    if (screen == SCREEN_WARNING) {
        room = paint_window(&painter, DECOR_WINDOWS, rv_box_grow(box, -90, -80), "Attention", TRUE);
        paint_label(&painter, room.x + 30, room.y + 16, "Le plafond est dépassé");
        paint_button(&painter, (RvBox){ room.x + 230, room.y + 64, 80, CONTROL_HEIGHT }, "Ignorer",
                     TRUE);
    }
    return painter_end(&painter);
}
