#include "support/billing.h"
#include "support/painter.h"

static const char *const headings = "Numéro\tNom\tService";
enum { COLUMNS = 3 };
static const char *const patients[PATIENT_COUNT][COLUMNS + 1] = {
    { "0048213", "ROUX", "Cardiologie" },
    { "0048218", "LEROY", "Urologie" },
    { "0051177", "MOREAU", "Pédiatrie" },
    { "0048231", "GARNIER", "Urologie" },
};
static const char *const field_names[FIELD_COUNT] = { "Montant", "Médecin", "Note" };

static const struct {
    const char *caption;
    RvBox box;
} buttons[] = {
    { "Accueil", { 10, 34, 90, CONTROL_HEIGHT } },
    { "Patients", { 110, 34, 90, CONTROL_HEIGHT } },
    { "Facturer", { 10, 204, 100, CONTROL_HEIGHT } },
    { "Enregistrer", { 130, 200, 110, CONTROL_HEIGHT } },
    { "Fermer", { 260, 200, 90, CONTROL_HEIGHT } },
    { "OK", { 190, 140, 70, CONTROL_HEIGHT } },
};

const char *billing_ipp(int patient)
{
    return patients[patient - 1][0];
}

RvBox billing_field(Field field)
{
    return (RvBox){ 130, 98 + 32 * (int)field, 220, CONTROL_HEIGHT };
}

RvBox billing_line(int patient)
{
    return (RvBox){ 10, 72 + 24 * patient, 390, 24 };
}

RvBox billing_place(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(buttons); i++)
        if (g_str_equal(name, buttons[i].caption))
            return buttons[i].box;
    for (Field field = 0; field < FIELD_COUNT; field++)
        if (g_str_equal(name, field_names[field]))
            return billing_field(field);
    for (int cell = 0; cell < PATIENT_COUNT * COLUMNS; cell++) {
        RvBox line = billing_line(1 + cell / COLUMNS);
        if (g_str_equal(name, patients[cell / COLUMNS][cell % COLUMNS]))
            return (RvBox){ line.x + cell % COLUMNS * line.width / COLUMNS, line.y, 50,
                            line.height };
    }
    g_error("The application has no \"%s\".", name);
}

static void draw_button(Painter *painter, const char *caption, gboolean enabled)
{
    paint_button(painter, billing_place(caption), caption, enabled);
}

static void draw_tabs(Painter *painter, const BillingView *view)
{
    draw_button(painter, "Accueil", TRUE);
    draw_button(painter, "Patients", TRUE);
    if (!view->shows_list) {
        paint_label(painter, 120, 150, "Bienvenue");
        return;
    }
    paint_line(painter, billing_line(0), headings, FALSE);
    for (int patient = 1; patient <= PATIENT_COUNT; patient++) {
        g_autofree char *cells = g_strjoinv("\t", (char **)patients[patient - 1]);
        paint_line(painter, billing_line(patient), cells, patient == view->patient);
    }
    draw_button(painter, "Facturer", view->patient > 0);
}

static void draw_form(Painter *painter, const BillingView *view)
{
    paint_panel(painter, (RvBox){ 6, 32, 400, 204 }, painter->theme->window);
    paint_label(painter, 30, 38, "Nouvelle facture");
    paint_label(painter, 30, 66, "Dossier");
    paint_label(painter, 130, 66, billing_ipp(view->patient));
    for (Field field = 0; field < FIELD_COUNT; field++) {
        g_autofree char *label = g_strconcat(field_names[field], " :", NULL);
        paint_label(painter, 30, billing_field(field).y, label);
        paint_field(painter, billing_field(field), view->fields[field], field == view->focus);
    }
    draw_button(painter, "Enregistrer", !view->is_saved);
    draw_button(painter, "Fermer", TRUE);
}

RvFrame *billing_draw(const BillingView *view)
{
    static const char *const statuses[] = { "", "Facture enregistrée", "Facture non enregistrée" };
    Painter painter = painter_begin(&LIGHT, 420, 270);
    g_autofree char *time = g_strdup_printf("10:%02d", view->minute);
    paint_label(&painter, 10, 2, "Clinique des Tilleuls");
    paint_label(&painter, 360, 2, time);
    paint_label(&painter, 10, 240, statuses[view->status]);
    if (view->shows_form)
        draw_form(&painter, view);
    else
        draw_tabs(&painter, view);
    if (view->shows_refusal) {
        paint_panel(&painter, (RvBox){ 110, 92, 250, 88 }, LIGHT.window);
        paint_label(&painter, 140, 104, "Le plafond est dépassé");
        draw_button(&painter, "OK", TRUE);
    }
    return painter_end(&painter);
}
