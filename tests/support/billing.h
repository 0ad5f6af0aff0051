/* billing.h: a simulated billing application: a tab with a list of patients, and an invoice form.
 *
 * Design: it reads no clock. Input and the passing of time are told to it, and all that it shows is
 * in one plain struct, so that two equal views give the same frame. */
#pragma once

#include "support/painter.h"

typedef enum { FIELD_AMOUNT, FIELD_DOCTOR, FIELD_NOTE, FIELD_COUNT } Field;
enum { PATIENT_COUNT = 4, FIELD_SIZE = 48 };

typedef struct {
    gboolean opens_first_patient; /* whichever line was chosen */
    int deaf_ms;                  /* a field ignores keys for this long after it is entered */
    const char *completion;       /* of the doctor's name, inline and selected */
    int completion_ms;
    const char *refused_amount;
    gboolean refuses_quietly; /* on the status line, with no dialog */
    int saving_ms;
    gboolean save_only_greys; /* the form stays, and nothing is said */
    gboolean needs_note;      /* Save is grey without one */
    int checking_ms;          /* Save is grey for this long after a field is entered */
    gboolean opens_ticked;    /* "Tiers payant" */
    gboolean has_tooltip;     /* over the list, while the pointer is on its tab */
    int hidden_lines;         /* of the list, which then scrolls */
    gboolean glows_at_end;    /* the list does, at every other turn that cannot move it */
    const char *form_title;   /* gives the form a title bar */
    gboolean edits_cells;     /* a double click edits a ward, which a click elsewhere saves */
    gboolean ignores_escape;
    int form_overflow;     /* pixels that the form must scroll to show its buttons */
    gboolean has_low_note; /* down by the buttons */
    int first_number;      /* of the invoices, which the status line then tells; or 0 */
    const char *warning;   /* that saving brings up for `warned_ipp`, with Continuer */
    const char *warned_ipp;
    gboolean warns_on_opening; /* the form, and not on saving it */
    gboolean takes_acts;       /* Ajouter moves the amount to the invoice's acts */
    gboolean masks_note;       /* as a date */
    const char *note_unit;     /* shows after a note that is not empty */
    gboolean has_register;     /* under the list: a field for a reference, and Noter */
    gboolean asks_login, refuses_login;
    gboolean hides_numbers;   /* in the list */
    gboolean lights_up;       /* a button, under the pointer */
    int lighting_ms;          /* that this takes, once an invoice is saved */
    const char *never_lit;    /* but this one, as a dialog's default button */
    gboolean shows_progress;  /* while it saves */
    gboolean drops_shift;     /* as some viewers do */
    gboolean is_closed;       /* at first: only the desktop shows */
    gboolean lacks_tabs;      /* the list is all there is */
    int opening_ms;           /* for which the form shows the patient before */
    const char *save_caption; /* in the place of Enregistrer */
} Habits;

/* What hides the whole application. */
typedef enum { COVER_NONE, COVER_LOCK, COVER_BLACK, COVER_TINY, COVER_DESKTOP } Cover;

typedef enum { STATUS_NONE, STATUS_SAVED, STATUS_REFUSED } Status;

typedef struct {
    gboolean shows_list, shows_form, shows_refusal, is_saved;
    int patient; /* from 1, or 0 */
    Field focus; /* FIELD_COUNT for none */
    char fields[FIELD_COUNT][FIELD_SIZE];
    int suggested; /* bytes at the end of the doctor's name */
    Status status;
    int minute;
    gboolean is_save_grey, is_ticked, shows_tooltip;
    gboolean edits_cell, cannot_bill;
    const char *form_title;
    int hidden_lines, lines_scrolled;
    int form_overflow, form_scrolled, note_drop; /* pixels */
    int number;
    const char *warning, *note_mask, *note_unit;
    gboolean takes_acts, has_register, shows_login, hides_numbers;
    gssize acts; /* as wide as a pointer: views are compared as bytes, so have no padding */
    const char *lit, *save_caption; /* captions */
    int progress;
    gboolean lacks_tabs;
    gssize glows;
    gboolean shows_popup; /* another program's, which takes all input */
    Cover cover;
} BillingView;

typedef struct {
    Habits habits;
    BillingView view;
    gint64 now_ms, entered_ms, pointed_ms;
    gint64 completes_ms, answers_ms, opens_ms; /* or 0 */
    gint64 asked_ms;                           /* to save */
    int opening;                               /* the patient to come */
    RvFramePoint pointer;
    int confirmed_popups, covered_inputs;
    int saves_asked, grey_clicks, wheel_turns;
    int ticked_invoices;
    int spoilt_fields; /* by the wheel */
    int logins_asked;
    char acts[FIELD_SIZE * PATIENT_COUNT]; /* each with a "+" after it */
    char asked_acts[FIELD_SIZE * PATIENT_COUNT];
    BillingView asked;
    gboolean is_form_asked; /* the one that shows */
    GPtrArray *invoices;    /* "ipp;amount;doctor;note", or a reference */
} Billing;

Billing billing_start(Habits habits);
void billing_clear(Billing *billing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Billing, billing_clear)

void billing_pass_time(Billing *billing, gint64 now_ms);
void billing_click(Billing *billing, RvFramePoint at, int times);
void billing_point(Billing *billing, RvFramePoint at);
void billing_scroll(Billing *billing, RvFramePoint at, int notches);
void billing_type(Billing *billing, const char *character);
void billing_press(Billing *billing, const char *chord);

/* billing_view.c */
/* By a button's caption, a field's label without its colon, the text of a patient's cell, or "ward
 * of " and a patient's number. Also "nothing", a bare spot; "number", the invoice's on the status
 * line; and "heading", the list's first. */
RvBox billing_place(const char *name);
/* The caption of the button that shows there, or NULL. */
const char *billing_button_at(const BillingView *view, RvFramePoint at);
const char *billing_ipp(int patient);
RvBox billing_field_in(const BillingView *view, Field field);
RvBox billing_line(int patient);

enum { BILLING_WIDTH = 420, BILLING_HEIGHT = 270 };

/* The desktop that it is shown on. Zeros are those of the demonstrations. */
typedef struct {
    const Theme *theme;
    double scale;
    double form_scale; /* the form opens on another monitor, to the right */
} BillingLook;

RvFrame *billing_draw(const BillingView *view, BillingLook look);

/* From a frame's pixels to those of billing_place. */
RvFramePoint billing_point_from(const BillingView *view, BillingLook look, RvFramePoint at);
