#include "run/office.h"

#include "support/suite.h"

#include <string.h>

#define OFFICE_OF(member) ((Office *)((char *)(member)-offsetof(Office, member)))

typedef struct {
    gint64 due_ms;
    RvFramePoint at;
    int clicks; /* or 0, for a key */
    gboolean is_chord, is_announced;
    char text[RV_EVENT_TEXT_SIZE];
} Input;

static void deliver(Billing *billing, const Input *input)
{
    int saves_asked = billing->saves_asked;
    if (input->clicks > 0)
        billing_click(billing, input->at, input->clicks);
    else if (input->is_chord)
        billing_press(billing, input->text);
    else
        billing_type(billing, input->text);
    g_assert_true(billing->saves_asked == saves_asked || input->is_announced);
}

static void sleep_ms(RvClock *clock, int ms)
{
    Office *office = OFFICE_OF(clock);
    gint64 until = office->billing.now_ms + ms;
    const Input *next = NULL;
    while ((next = g_queue_peek_head(&office->queue)) && next->due_ms <= until) {
        billing_pass_time(&office->billing, next->due_ms);
        deliver(&office->billing, next);
        g_free(g_queue_pop_head(&office->queue));
    }
    billing_pass_time(&office->billing, until);
}

static gint64 now_ms(RvClock *clock)
{
    return OFFICE_OF(clock)->billing.now_ms;
}

static void begin_gesture(Office *office)
{
    const Mishaps *mishaps = &office->mishaps;
    int delay =
        g_rand_int_range(office->random, mishaps->least_delay_ms, mishaps->most_delay_ms + 1);
    office->busy_until_ms = MAX(office->busy_until_ms, office->billing.now_ms + delay);
}

static void queue_input(Office *office, Input input, const char *text)
{
    enum { INPUT_MS = 70 };
    input.due_ms = office->busy_until_ms;
    input.is_announced = office->is_announced;
    g_strlcpy(input.text, text, sizeof input.text);
    office->busy_until_ms += input.clicks == 0 && !input.is_chord ? INPUT_MS : 0;
    office->is_announced = FALSE;
    office->inputs++;
    if (g_rand_int_range(office->random, 0, 100) >= office->mishaps.loss_percent)
        g_queue_push_tail(&office->queue, g_memdup2(&input, sizeof input));
}

static RvGrab grab(RvScreen *screen, RvFrame **frame, GError **error)
{
    Office *office = OFFICE_OF(screen);
    int lost_after = office->mishaps.lose_screen_after;
    if (lost_after > 0 && office->clicks >= lost_after) {
        g_set_error_literal(error, RV_ERROR, RV_ERROR_SCREEN, "The screen is lost.");
        return RV_GRAB_LOST;
    }
    const BillingView *view = &office->billing.view;
    if (office->has_drawn && memcmp(view, &office->drawn, sizeof *view) == 0)
        return RV_GRAB_UNCHANGED;
    office->drawn = *view;
    office->has_drawn = TRUE;
    *frame = billing_draw(view);
    return RV_GRAB_NEW;
}

static gboolean claim(RvScreen *screen, GError **error G_GNUC_UNUSED)
{
    OFFICE_OF(screen)->has_drawn = FALSE;
    return TRUE;
}

static gboolean prepare(RvScreen *screen G_GNUC_UNUSED, const char *text G_GNUC_UNUSED,
                        GError **error G_GNUC_UNUSED)
{
    return TRUE;
}

static gboolean move(RvScreen *screen, RvDesktopPoint to, GError **error G_GNUC_UNUSED)
{
    OFFICE_OF(screen)->pointer = rv_desktop_point_to_frame(to, (RvDesktopPoint){ 0, 0 });
    return TRUE;
}

static gboolean click(RvScreen *screen, RvButton button G_GNUC_UNUSED, int times,
                      guint modifiers G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    Office *office = OFFICE_OF(screen);
    office->clicks++;
    begin_gesture(office);
    queue_input(office, (Input){ .at = office->pointer, .clicks = times }, "");
    return TRUE;
}

static gboolean type(RvScreen *screen, const char *text, GError **error G_GNUC_UNUSED)
{
    begin_gesture(OFFICE_OF(screen));
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        g_autofree char *character = g_utf8_substring(at, 0, 1);
        queue_input(OFFICE_OF(screen), (Input){ 0 }, character);
    }
    return TRUE;
}

static gboolean chord(RvScreen *screen, const char *text, GError **error G_GNUC_UNUSED)
{
    begin_gesture(OFFICE_OF(screen));
    queue_input(OFFICE_OF(screen), (Input){ .is_chord = TRUE }, text);
    return TRUE;
}

static void write_ledger(Office *office, RvTake take)
{
    g_hash_table_insert(office->ledger, g_strdup(office->taken), GINT_TO_POINTER(take));
}

static RvTake take(RvJournal *journal, const char *identity, gboolean again G_GNUC_UNUSED,
                   GError **error G_GNUC_UNUSED)
{
    Office *office = OFFICE_OF(journal);
    g_free(office->taken);
    office->taken = g_strdup(identity);
    G_STATIC_ASSERT(RV_TAKE_GRANTED == 0);
    return GPOINTER_TO_INT(g_hash_table_lookup(office->ledger, identity));
}

static gboolean announce_write(RvJournal *journal, const char *step_id G_GNUC_UNUSED,
                               GError **error)
{
    Office *office = OFFICE_OF(journal);
    office->is_announced = !office->mishaps.journal_is_full;
    if (!office->is_announced)
        g_set_error_literal(error, RV_ERROR, RV_ERROR_STORE, "The disk is full.");
    return office->is_announced;
}

static gboolean settle(RvJournal *journal, RvRowStatus status, const char *reason G_GNUC_UNUSED,
                       const RvFrame *screenshot G_GNUC_UNUSED, char **picture_id G_GNUC_UNUSED,
                       GError **error G_GNUC_UNUSED)
{
    if (status == RV_ROW_DONE || status == RV_ROW_UNCERTAIN)
        write_ledger(OFFICE_OF(journal), status == RV_ROW_DONE ? RV_TAKE_DONE : RV_TAKE_UNCERTAIN);
    return TRUE;
}

static gboolean report(const RvOutcome *outcome, gpointer data, GError **error G_GNUC_UNUSED)
{
    Office *office = data;
    g_string_append_printf(office->statuses, "%s%s", outcome->row > 1 ? " " : "",
                           rv_row_status_name(outcome->status));
    g_string_append(office->reasons, outcome->reason);
    g_test_message("row %u: %s", outcome->row, outcome->reason);
    return TRUE;
}

static gboolean is_stopped(gpointer data)
{
    const Office *office = data;
    return office->mishaps.stop_after > 0 && office->clicks >= office->mishaps.stop_after;
}

Office *office_new(Habits habits, Mishaps mishaps)
{
    static const RvScreenOps screen_ops = { .grab = grab,
                                            .claim = claim,
                                            .prepare = prepare,
                                            .move = move,
                                            .click = click,
                                            .type = type,
                                            .chord = chord };
    static const RvJournalOps journal_ops = { take, announce_write, settle };
    Office *office = g_new(Office, 1);
    *office = (Office){ .screen = { &screen_ops },
                        .clock = { now_ms, sleep_ms },
                        .journal = { &journal_ops },
                        .billing = billing_start(habits),
                        .mishaps = mishaps,
                        .random = g_rand_new_with_seed(mishaps.seed),
                        .ledger = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                        .statuses = g_string_new(NULL),
                        .reasons = g_string_new(NULL) };
    return office;
}

void office_free(Office *office)
{
    billing_clear(&office->billing);
    g_rand_free(office->random);
    g_hash_table_unref(office->ledger);
    g_free(office->taken);
    g_string_free(office->statuses, TRUE);
    g_string_free(office->reasons, TRUE);
    g_free(office);
}

gboolean office_run(Office *office, const RvBatch *batch, GError **error)
{
    enum { HOUR_MS = 3600 * 1000 };
    RvRunSetting setting = { &office->screen, &office->clock, shared_reader(), &office->journal,
                             FALSE,           report,         is_stopped,      office };
    g_string_truncate(office->statuses, 0);
    gboolean ended_well = rv_run(batch, &setting, error);
    sleep_ms(&office->clock, HOUR_MS);
    return ended_well;
}
