#include "support/billing.h"

#include <string.h>

Billing billing_start(Habits habits)
{
    return (Billing){ habits,
                      { .hidden_lines = habits.hidden_lines,
                        .has_register = habits.has_register,
                        .hides_numbers = habits.hides_numbers,
                        .shows_login = habits.asks_login,
                        .shows_list = habits.lacks_tabs,
                        .lacks_tabs = habits.lacks_tabs,
                        .cover = habits.is_closed ? COVER_DESKTOP : COVER_NONE,
                        .focus = FIELD_COUNT },
                      .invoices = g_ptr_array_new_with_free_func(g_free) };
}

void billing_clear(Billing *billing)
{
    g_ptr_array_unref(billing->invoices);
}

/* It saves what the form held when it was asked to, and says nothing on a later form. */
static void answer_save(Billing *billing)
{
    const Habits *habits = &billing->habits;
    BillingView *view = &billing->view;
    const BillingView *asked = &billing->asked;
    gboolean refuses = g_strcmp0(asked->fields[FIELD_AMOUNT], habits->refused_amount) == 0;
    if (!refuses)
        g_ptr_array_add(billing->invoices,
                        g_strconcat(billing_ipp(asked->patient), ";", billing->asked_acts,
                                    asked->fields[FIELD_AMOUNT], ";", asked->fields[FIELD_DOCTOR],
                                    ";", asked->fields[FIELD_NOTE], NULL));
    billing->ticked_invoices += !refuses && asked->is_ticked;
    if (!billing->is_form_asked)
        return;
    view->is_saved = view->shows_form = habits->save_only_greys;
    view->shows_refusal = refuses && !habits->refuses_quietly;
    if (!habits->save_only_greys && !view->shows_refusal)
        view->status = refuses ? STATUS_REFUSED : STATUS_SAVED;
    if (habits->first_number > 0 && !refuses)
        view->number = habits->first_number + (int)billing->invoices->len - 1;
    if (habits->has_register)
        *view->fields[FIELD_NOTE] = '\0';
}

static void take_form(Billing *billing)
{
    billing->asked = billing->view;
    billing->is_form_asked = TRUE;
    g_strlcpy(billing->asked_acts, billing->acts, sizeof billing->asked_acts);
    *billing->acts = '\0';
}

static void complete(Billing *billing)
{
    char *name = billing->view.fields[FIELD_DOCTOR];
    const char *completion = billing->habits.completion;
    if (!completion || !g_str_has_prefix(completion, name))
        return;
    billing->view.suggested = (int)(strlen(completion) - strlen(name));
    g_strlcpy(name, completion, FIELD_SIZE);
}

static gboolean is_due(const Billing *billing, gint64 *time_ms)
{
    gboolean due = *time_ms > 0 && billing->now_ms >= *time_ms;
    *time_ms = due ? 0 : *time_ms;
    return due;
}

void billing_pass_time(Billing *billing, gint64 now_ms)
{
    billing->now_ms = now_ms;
    billing->view.minute = (int)(now_ms / 60000 % 60);
    billing->view.is_save_grey =
        (billing->habits.needs_note && !*billing->view.fields[FIELD_NOTE]) ||
        now_ms < billing->entered_ms + billing->habits.checking_ms;
    if (is_due(billing, &billing->completes_ms))
        complete(billing);
    if (is_due(billing, &billing->answers_ms))
        answer_save(billing);
    if (is_due(billing, &billing->opens_ms))
        billing->view.patient = billing->opening;
    BillingView *view = &billing->view;
    view->lit = billing->habits.lights_up ? billing_button_at(view, billing->pointer) : NULL;
    if (g_strcmp0(view->lit, billing->habits.never_lit) == 0 ||
        (billing->invoices->len > 0 && now_ms < billing->pointed_ms + billing->habits.lighting_ms))
        view->lit = NULL;
    view->progress = billing->habits.shows_progress && billing->answers_ms > 0
                         ? 1 + (int)(now_ms / 2000 % 3)
                         : 0;
}

static void enter_field(Billing *billing, Field field)
{
    billing->view.focus = field;
    billing->view.suggested = 0;
    billing->entered_ms = billing->now_ms;
    billing->completes_ms = 0;
}

static gboolean hits(const char *name, RvFramePoint at)
{
    return rv_box_contains(billing_place(name), at);
}

static void ask_to_save(Billing *billing)
{
    enum { DOUBLE_CLICK_MS = 100 };
    if (billing->answers_ms > 0 && billing->now_ms - billing->asked_ms < DOUBLE_CLICK_MS)
        return;
    if (billing->answers_ms > 0)
        answer_save(billing); /* a second press saves a second invoice */
    billing->asked_ms = billing->now_ms;
    take_form(billing);
    billing->saves_asked++;
    billing->answers_ms = billing->now_ms + 1 + billing->habits.saving_ms;
}

static void add_act(Billing *billing)
{
    char *amount = billing->view.fields[FIELD_AMOUNT];
    if (!*amount)
        return;
    g_strlcat(billing->acts, amount, sizeof billing->acts);
    g_strlcat(billing->acts, "+", sizeof billing->acts);
    *amount = '\0';
    billing->view.acts++;
}

static void click_warning(Billing *billing, RvFramePoint at)
{
    if (hits("Continuer", at) && !billing->habits.warns_on_opening)
        ask_to_save(billing);
    if (hits("Continuer", at) || hits("Revenir", at))
        billing->view.warning = NULL;
}

static void click_login(Billing *billing, RvFramePoint at)
{
    char *user = billing->view.fields[FIELD_DOCTOR];
    if (hits("Médecin", at))
        enter_field(billing, FIELD_DOCTOR);
    if (!hits("Se connecter", at))
        return;
    billing->logins_asked++;
    billing->view.shows_login = !g_str_equal(user, "robot") || billing->habits.refuses_login;
    *user = '\0';
}

static void click_register(Billing *billing, RvFramePoint at)
{
    if (hits("Référence", at))
        enter_field(billing, FIELD_NOTE);
    if (!hits("Noter", at))
        return;
    billing->saves_asked++;
    g_ptr_array_add(billing->invoices, g_strdup(billing->view.fields[FIELD_NOTE]));
    *billing->view.fields[FIELD_NOTE] = '\0';
}

static gboolean is_warned(const Billing *billing, gboolean on_opening)
{
    return billing->habits.warns_on_opening == on_opening &&
           g_strcmp0(billing->habits.warned_ipp, billing_ipp(billing->view.patient)) == 0;
}

static void click_form(Billing *billing, RvFramePoint at)
{
    at.y += billing->view.form_scrolled;
    for (Field field = 0; field < FIELD_COUNT; field++)
        if (rv_box_contains(billing_field_in(&billing->view, field), at))
            enter_field(billing, field);
    billing->view.is_ticked ^= hits("Tiers payant", at);
    at.y -= billing->view.form_overflow;
    billing->grey_clicks += hits("Enregistrer", at) && billing->view.is_save_grey;
    if (hits("Enregistrer", at) && !billing->view.is_saved && !billing->view.is_save_grey) {
        if (is_warned(billing, FALSE))
            billing->view.warning = billing->habits.warning;
        else
            ask_to_save(billing);
    }
    if (billing->view.takes_acts && hits("Ajouter", at))
        add_act(billing);
    billing->view.shows_form = !hits("Fermer", at);
}

static void open_form(Billing *billing)
{
    const Habits *habits = &billing->habits;
    BillingView *view = &billing->view;
    *view = (BillingView){ .shows_list = TRUE,
                           .shows_form = TRUE,
                           .patient = habits->opens_first_patient ? 1 : view->patient,
                           .focus = FIELD_COUNT,
                           .minute = view->minute,
                           .status = view->number > 0 ? view->status : STATUS_NONE,
                           .number = view->number,
                           .takes_acts = habits->takes_acts,
                           .note_mask = habits->masks_note ? "__/__/____" : "",
                           .note_unit = habits->note_unit,
                           .has_register = view->has_register,
                           .hides_numbers = view->hides_numbers,
                           .form_title = habits->form_title,
                           .save_caption = habits->save_caption,
                           .lacks_tabs = view->lacks_tabs,
                           .is_ticked = habits->opens_ticked,
                           .hidden_lines = view->hidden_lines,
                           .lines_scrolled = view->lines_scrolled,
                           .note_drop = habits->has_low_note ? habits->form_overflow : 0,
                           .form_overflow = habits->form_overflow };
    *billing->acts = '\0';
    billing->is_form_asked = FALSE;
    if (habits->opening_ms > 0) {
        int chosen = view->patient;
        view->patient = billing->opening > 0 ? billing->opening : 1;
        billing->opening = chosen;
        billing->opens_ms = billing->now_ms + habits->opening_ms;
    }
    if (is_warned(billing, TRUE))
        view->warning = habits->warning;
}

static void click_tabs(Billing *billing, RvFramePoint at, int times)
{
    BillingView *view = &billing->view;
    gboolean opens = view->shows_list && view->patient > 0 && hits("Facturer", at);
    for (int line = 1; view->shows_list && line <= PATIENT_COUNT - view->hidden_lines; line++) {
        if (rv_box_contains(billing_line(line), at)) {
            view->patient = line + view->lines_scrolled;
            opens = times == 2;
        }
    }
    if (opens && billing->habits.edits_cells) {
        view->edits_cell = times == 2;
        view->patient = billing->habits.opens_first_patient ? 1 : view->patient;
        enter_field(billing, FIELD_NOTE);
        return;
    }
    if (view->has_register)
        click_register(billing, at);
    view->shows_list = hits("Patients", at) || (view->shows_list && !hits("Accueil", at));
    if (opens)
        open_form(billing);
}

static void leave_cell(BillingView *view)
{
    view->edits_cell = FALSE;
    *view->fields[FIELD_NOTE] = '\0';
}

/* Whether a cover or the popup takes the input. */
static gboolean is_diverted(Billing *billing, gboolean confirms, gboolean cancels)
{
    BillingView *view = &billing->view;
    if (view->cover) {
        billing->covered_inputs++;
        return TRUE;
    }
    gboolean had_popup = view->shows_popup;
    billing->confirmed_popups += had_popup && confirms;
    view->shows_popup &= !confirms && !cancels;
    return had_popup;
}

void billing_click(Billing *billing, RvFramePoint at, int times)
{
    if (billing->view.cover == COVER_DESKTOP && hits("Lancer la facturation", at)) {
        billing->view =
            (BillingView){ .shows_login = billing->habits.asks_login, .focus = FIELD_COUNT };
        return;
    }
    if (is_diverted(billing, hits("Oui", at), hits("Annuler", at)))
        return;
    if (billing->view.edits_cell) {
        take_form(billing);
        answer_save(billing);
        leave_cell(&billing->view);
    }
    if (billing->view.shows_refusal)
        billing->view.shows_refusal = !hits("OK", at);
    else if (billing->view.shows_login)
        click_login(billing, at);
    else if (billing->view.warning)
        click_warning(billing, at);
    else if (billing->view.shows_form)
        click_form(billing, at);
    else
        click_tabs(billing, at, times);
}

void billing_point(Billing *billing, RvFramePoint at)
{
    if (billing_button_at(&billing->view, at) !=
        billing_button_at(&billing->view, billing->pointer))
        billing->pointed_ms = billing->now_ms;
    billing->pointer = at;
    billing->view.shows_tooltip = billing->habits.has_tooltip && hits("Patients", at);
}

void billing_scroll(Billing *billing, RvFramePoint at, int notches)
{
    enum { NOTCH = 16 }; /* pixels */
    BillingView *view = &billing->view;
    if (is_diverted(billing, FALSE, FALSE))
        return;
    if (view->shows_form) {
        at.y += view->form_scrolled;
        for (Field field = 0; field < FIELD_COUNT; field++)
            billing->spoilt_fields += rv_box_contains(billing_field_in(view, field), at);
        view->form_scrolled = CLAMP(view->form_scrolled + NOTCH * notches, 0, view->form_overflow);
    } else if (rv_box_contains(rv_box_union(billing_line(1), billing_line(PATIENT_COUNT)), at)) {
        int wanted = view->lines_scrolled + notches;
        view->lines_scrolled = CLAMP(wanted, 0, view->hidden_lines);
        view->glows =
            billing->habits.glows_at_end && wanted != view->lines_scrolled && !view->glows;
        billing->wheel_turns++;
    }
}

/* The text that keys edit, which loses its selected end; or NULL. */
static char *begin_edit(Billing *billing)
{
    BillingView *view = &billing->view;
    if (!(view->shows_form || view->edits_cell || view->has_register || view->shows_login) ||
        view->focus == FIELD_COUNT ||
        billing->now_ms < billing->entered_ms + billing->habits.deaf_ms)
        return NULL;
    char *text = view->fields[view->focus];
    text[strlen(text) - view->suggested] = '\0';
    view->suggested = 0;
    billing->completes_ms = 0;
    return text;
}

void billing_type(Billing *billing, const char *character)
{
    char *text = is_diverted(billing, FALSE, FALSE) ? NULL : begin_edit(billing);
    if (!text || strlen(text) + strlen(character) >= FIELD_SIZE)
        return;
    if (billing->habits.masks_note && billing->view.focus == FIELD_NOTE) {
        if (!g_ascii_isdigit(*character))
            return;
        if (strlen(text) == strlen("12") || strlen(text) == strlen("12/03"))
            g_strlcat(text, "/", FIELD_SIZE);
    }
    g_autofree char *unshifted = g_strdelimit(g_ascii_strdown(character, -1), "%", '5');
    g_strlcat(text, billing->habits.drops_shift ? unshifted : character, FIELD_SIZE);
    if (billing->view.focus == FIELD_DOCTOR)
        billing->completes_ms = billing->now_ms + 1 + billing->habits.completion_ms;
}

void billing_press(Billing *billing, const char *chord)
{
    BillingView *view = &billing->view;
    if (is_diverted(billing, g_str_equal(chord, "Return"), g_str_equal(chord, "Escape")))
        return;
    if (g_str_equal(chord, "Escape") && view->edits_cell) {
        if (!billing->habits.ignores_escape)
            leave_cell(view);
    } else if (g_str_equal(chord, "Escape") && view->warning) {
        view->warning = NULL;
    } else if (g_str_equal(chord, "Escape")) {
        *(view->shows_refusal ? &view->shows_refusal : &view->shows_form) = FALSE;
    } else if (g_str_equal(chord, "Tab")) {
        enter_field(billing, (view->focus + 1) % (FIELD_COUNT + 1));
    } else {
        gboolean erases = view->suggested == 0 && g_str_equal(chord, "BackSpace");
        char *text = begin_edit(billing);
        if (text && *text && erases)
            *g_utf8_prev_char(text + strlen(text)) = '\0';
    }
}
