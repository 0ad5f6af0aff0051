#include "support/billing.h"
#include "support/decor.h"
#include "support/looks.h"

#include <string.h>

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
    const char *name;
    RvBox box;
} places[] = {
    { "Accueil", { 10, 34, 90, CONTROL_HEIGHT } },
    { "Patients", { 110, 34, 90, CONTROL_HEIGHT } },
    { "Facturer", { 10, 204, 100, CONTROL_HEIGHT } },
    { "Enregistrer", { 130, 200, 110, CONTROL_HEIGHT } },
    { "Fermer", { 260, 200, 90, CONTROL_HEIGHT } },
    { "Tiers payant", { 250, 38, 110, CONTROL_HEIGHT } },
    { "Ajouter", { 20, 200, 90, CONTROL_HEIGHT } },
    { "Revenir", { 130, 140, 90, CONTROL_HEIGHT } },
    { "Continuer", { 240, 140, 100, CONTROL_HEIGHT } },
    { "Se connecter", { 130, 190, 130, CONTROL_HEIGHT } },
    { "Référence", { 215, 204, 115, CONTROL_HEIGHT } },
    { "Noter", { 340, 204, 64, CONTROL_HEIGHT } },
    { "nothing", { 300, 40, 100, CONTROL_HEIGHT } },
    { "number", { 90, 240, 30, CONTROL_HEIGHT } },
    { "heading", { 20, 72, 40, 24 } },
    { "OK", { 190, 140, 70, CONTROL_HEIGHT } },
    { "Annuler", { 215, 152, 80, CONTROL_HEIGHT } },
    { "Oui", { 305, 152, 60, CONTROL_HEIGHT } },
    { "Lancer la facturation", { 110, 110, 190, CONTROL_HEIGHT } },
};

const char *billing_ipp(int patient)
{
    return patients[patient - 1][0];
}

static RvBox usual_field(Field field)
{
    return (RvBox){ 130, 98 + 32 * (int)field, 220, CONTROL_HEIGHT };
}

RvBox billing_field_in(const BillingView *view, Field field)
{
    return rv_box_shift(usual_field(field), 0, field == FIELD_NOTE ? view->note_drop : 0);
}

RvBox billing_line(int patient)
{
    return (RvBox){ 10, 72 + 24 * patient, 390, 24 };
}

static RvBox ward_cell(int patient)
{
    RvBox line = billing_line(patient);
    return (RvBox){ line.x + 2 * line.width / COLUMNS, line.y, line.width / COLUMNS, line.height };
}

RvBox billing_place(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(places); i++)
        if (g_str_equal(name, places[i].name))
            return places[i].box;
    for (Field field = 0; field < FIELD_COUNT; field++)
        if (g_str_equal(name, field_names[field]))
            return usual_field(field);
    for (int cell = 0; cell < PATIENT_COUNT * COLUMNS; cell++) {
        RvBox line = billing_line(1 + cell / COLUMNS);
        if (g_str_equal(name, patients[cell / COLUMNS][cell % COLUMNS]))
            return (RvBox){ line.x + cell % COLUMNS * line.width / COLUMNS, line.y, 50,
                            line.height };
    }
    for (int patient = 1; patient <= PATIENT_COUNT; patient++)
        if (g_str_has_prefix(name, "ward of ") && g_str_has_suffix(name, billing_ipp(patient)))
            return ward_cell(patient);
    g_error("The application has no \"%s\".", name);
}

const char *billing_button_at(const BillingView *view, RvFramePoint at)
{
    static const char *const none[] = { NULL };
    static const char *const popup[] = { "Annuler", "Oui", NULL };
    static const char *const refusal[] = { "OK", NULL };
    static const char *const warning[] = { "Revenir", "Continuer", NULL };
    static const char *const form[] = { "Enregistrer", "Fermer", "Ajouter", NULL };
    static const char *const tabs[] = { "Accueil", "Patients", "Facturer", NULL };
    const char *const *caption = view->cover || view->shows_login ? none
                                 : view->shows_popup              ? popup
                                 : view->shows_refusal            ? refusal
                                 : view->warning                  ? warning
                                 : view->shows_form               ? form
                                                                  : tabs;
    while (*caption && !rv_box_contains(billing_place(*caption), at))
        caption++;
    return *caption;
}

static void draw_button(Painter *painter, const BillingView *view, const char *caption,
                        gboolean enabled)
{
    enum { HOVER_SHADE = 0x080808 };
    const Theme *usual = painter->theme;
    Theme theme = *usual;
    theme.window -= g_strcmp0(view->lit, caption) == 0 ? HOVER_SHADE : 0;
    painter->theme = &theme;
    gboolean is_renamed = view->save_caption && g_str_equal(caption, "Enregistrer");
    paint_button(painter, billing_place(caption), is_renamed ? view->save_caption : caption,
                 enabled);
    painter->theme = usual;
}

static void draw_tabs(Painter *painter, const BillingView *view)
{
    draw_button(painter, view, "Accueil", TRUE);
    if (!view->lacks_tabs)
        draw_button(painter, view, "Patients", TRUE);
    if (view->has_register) {
        paint_label(painter, 125, 204, "Référence :");
        paint_field(painter, billing_place("Référence"), view->fields[FIELD_NOTE], FALSE);
        draw_button(painter, view, "Noter", TRUE);
    }
    if (!view->shows_list) {
        paint_label(painter, 120, 150, "Bienvenue");
        return;
    }
    paint_line(painter, billing_line(0), headings, FALSE);
    for (int line = 1; line <= PATIENT_COUNT - view->hidden_lines; line++) {
        int patient = line + view->lines_scrolled;
        g_autofree char *cells = g_strjoinv("\t", (char **)patients[patient - 1]);
        paint_line(painter, billing_line(line), view->hides_numbers ? strchr(cells, '\t') : cells,
                   patient == view->patient);
    }
    if (view->glows) {
        RvBox lines = rv_box_union(billing_line(1), billing_line(PATIENT_COUNT));
        cairo_set_source_rgba(painter->cairo, 0, 0, 0, 0.25);
        cairo_rectangle(painter->cairo, lines.x, lines.y, lines.width, lines.height);
        cairo_fill(painter->cairo);
    }
    draw_button(painter, view, "Facturer", view->patient > 0 && !view->cannot_bill);
    if (view->edits_cell)
        paint_field(painter, ward_cell(view->patient), view->fields[FIELD_NOTE], TRUE);
    if (view->shows_tooltip) {
        paint_panel(painter, (RvBox){ 4, 62, 300, 140 }, 0xffffdc);
        paint_label(painter, 20, 70, "Liste des patients présents");
    }
}

static void draw_form(Painter *painter, const BillingView *view)
{
    RvBox pane = paint_panel(painter, (RvBox){ 6, 32, 400, 204 }, painter->theme->window);
    if (view->form_title)
        pane = paint_window(painter, DECOR_OPENBOX, pane, view->form_title, TRUE);
    cairo_save(painter->cairo);
    cairo_rectangle(painter->cairo, pane.x, pane.y + 1, pane.width, pane.height - 2);
    cairo_clip(painter->cairo);
    cairo_translate(painter->cairo, 0, -view->form_scrolled);
    if (!view->form_title)
        paint_label(painter, 30, 38, "Nouvelle facture");
    paint_label(painter, 30, 66, "Dossier");
    paint_label(painter, 130, 66, billing_ipp(view->patient));
    for (Field field = 0; field < FIELD_COUNT; field++) {
        g_autofree char *label = g_strconcat(field_names[field], " :", NULL);
        paint_label(painter, 30, billing_field_in(view, field).y, label);
        const char *typed = view->fields[field];
        const char *mask = field == FIELD_NOTE && view->note_mask ? view->note_mask : "";
        const char *unit = field == FIELD_NOTE && *typed ? view->note_unit : NULL;
        g_autofree char *text =
            g_strconcat(typed, mask + MIN(strlen(typed), strlen(mask)), unit, NULL);
        paint_field(painter, billing_field_in(view, field), text, field == view->focus);
    }
    RvBox tick = billing_place("Tiers payant");
    paint_toggle(painter, painter->theme == &DARK ? &GTK_DARK : &CHROMIUM_LIGHT, tick.x, tick.y,
                 FALSE, view->is_ticked);
    paint_label(painter, tick.x + 22, tick.y, "Tiers payant");
    cairo_translate(painter->cairo, 0, view->form_overflow);
    draw_button(painter, view, "Enregistrer", !view->is_saved && !view->is_save_grey);
    draw_button(painter, view, "Fermer", TRUE);
    if (view->takes_acts) {
        g_autofree char *count = g_strdup_printf("Actes : %zd", view->acts);
        paint_label(painter, 270, 66, count);
        draw_button(painter, view, "Ajouter", TRUE);
    }
    cairo_restore(painter->cairo);
}

static void draw_login(Painter *painter, const BillingView *view)
{
    paint_label(painter, 30, 70, "Connexion requise");
    paint_label(painter, 30, usual_field(FIELD_DOCTOR).y, "Identifiant :");
    paint_field(painter, usual_field(FIELD_DOCTOR), view->fields[FIELD_DOCTOR], FALSE);
    draw_button(painter, view, "Se connecter", TRUE);
}

static void draw_warning(Painter *painter, const BillingView *view)
{
    paint_panel(painter, (RvBox){ 110, 92, 250, 88 }, painter->theme->window);
    paint_label(painter, 126, 104, view->warning);
    draw_button(painter, view, "Revenir", TRUE);
    draw_button(painter, view, "Continuer", TRUE);
}

static void draw_refusal(Painter *painter, const BillingView *view)
{
    paint_panel(painter, (RvBox){ 110, 92, 250, 88 }, painter->theme->window);
    paint_label(painter, 140, 104, "Le plafond est dépassé");
    draw_button(painter, view, "OK", TRUE);
}

static RvFrame *draw_cover(const BillingView *view)
{
    enum { TINY_HEIGHT = 60 };
    Painter painter = painter_begin(&LIGHT, BILLING_WIDTH,
                                    view->cover == COVER_TINY ? TINY_HEIGHT : BILLING_HEIGHT);
    if (view->cover == COVER_BLACK)
        paint_block(&painter, (RvBox){ 0, 0, BILLING_WIDTH, BILLING_HEIGHT }, 0);
    if (view->cover == COVER_LOCK) {
        paint_label(&painter, 130, 60, "Session verrouillée");
        paint_field(&painter, usual_field(FIELD_AMOUNT), "", TRUE);
        draw_button(&painter, view, "Annuler", TRUE);
    }
    if (view->cover == COVER_DESKTOP) {
        paint_label(&painter, 20, 20, "Poste de travail");
        paint_label(&painter, 20, 60, "Corbeille");
        draw_button(&painter, view, "Lancer la facturation", TRUE);
    }
    return painter_end(&painter);
}

static void draw_popup(Painter *painter, const BillingView *view)
{
    paint_panel(painter, (RvBox){ 140, 96, 240, 94 }, painter->theme->window);
    paint_label(painter, 156, 108, "Envoyer à tout le service ?");
    draw_button(painter, view, "Annuler", TRUE);
    draw_button(painter, view, "Oui", TRUE);
}

RvFrame *billing_draw(const BillingView *view, BillingLook look)
{
    if (view->cover)
        return draw_cover(view);
    static const char *const statuses[] = { "", "Facture enregistrée", "Facture non enregistrée" };
    double scale = MAX(1, look.scale);
    Painter painter = painter_begin(look.theme ? look.theme : &LIGHT,
                                    (int)(BILLING_WIDTH * (scale + look.form_scale)),
                                    (int)(BILLING_HEIGHT * MAX(scale, look.form_scale)));
    cairo_scale(painter.cairo, scale, scale);
    g_autofree char *time = g_strdup_printf("10:%02d", view->minute);
    paint_label(&painter, 10, 2, "Clinique des Tilleuls");
    paint_label(&painter, 360, 2, time);
    g_autofree char *receipt = g_strdup_printf("Facture F26-%04d enregistrée", view->number);
    paint_label(&painter, 10, 240, view->number > 0 ? receipt : statuses[view->status]);
    if (view->shows_login)
        draw_login(&painter, view);
    else if (!view->shows_form || look.form_scale > 0)
        draw_tabs(&painter, view);
    if (view->shows_form && look.form_scale > 0) {
        cairo_translate(painter.cairo, BILLING_WIDTH, 0);
        cairo_scale(painter.cairo, look.form_scale / scale, look.form_scale / scale);
    }
    if (view->shows_form)
        draw_form(&painter, view);
    if (view->warning)
        draw_warning(&painter, view);
    if (view->shows_refusal)
        draw_refusal(&painter, view);
    if (view->progress > 0)
        paint_block(&painter, (RvBox){ 280, 248, 40 * view->progress, 12 },
                    painter.theme->highlight);
    if (view->shows_popup)
        draw_popup(&painter, view);
    return painter_end(&painter);
}

RvFramePoint billing_point_from(const BillingView *view, BillingLook look, RvFramePoint at)
{
    double scale = MAX(1, look.scale);
    if (view->shows_form && look.form_scale > 0) {
        at.x -= (int)(BILLING_WIDTH * scale);
        scale = look.form_scale;
    }
    return (RvFramePoint){ (int)(at.x / scale), (int)(at.y / scale) };
}
