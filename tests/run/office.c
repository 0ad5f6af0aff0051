#include "run/office.h"

#include "support/codecs.h"
#include "support/suite.h"

#include <string.h>

#define OFFICE_OF(member) ((Office *)((char *)(member)-offsetof(Office, member)))

typedef struct {
    gint64 due_ms;
    RvFramePoint at;
    int clicks, notches; /* both 0, for a key */
    gboolean is_chord, is_announced;
    char text[RV_EVENT_TEXT_SIZE];
} Input;

static void deliver(Billing *billing, const Input *input)
{
    int saves_asked = billing->saves_asked;
    if (input->clicks > 0)
        billing_click(billing, input->at, input->clicks);
    else if (input->notches != 0)
        billing_scroll(billing, input->at, input->notches);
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

/* Takes `drawn` over. */
static RvFrame *send_picture(const Mishaps *mishaps, RvFrame *drawn)
{
    g_autoptr(RvFrame) sent = mishaps->jpeg_quality ? through_jpeg(drawn, mishaps->jpeg_quality)
                              : mishaps->has_256_colours ? through_256_colours(drawn)
                                                         : rv_frame_ref(drawn);
    rv_frame_unref(drawn);
    return rv_frame_new(rv_frame_get_pixels(sent), rv_frame_width(sent), rv_frame_height(sent),
                        mishaps->origin);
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
    *frame = send_picture(&office->mishaps, billing_draw(view, office->mishaps.look));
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
    Office *office = OFFICE_OF(screen);
    office->pointer = billing_point_from(&office->billing.view, office->mishaps.look,
                                         rv_desktop_point_to_frame(to, office->mishaps.origin));
    billing_point(&office->billing, office->pointer);
    return TRUE;
}

static gboolean scroll(RvScreen *screen, int notches_x G_GNUC_UNUSED, int notches_y,
                       GError **error G_GNUC_UNUSED)
{
    Office *office = OFFICE_OF(screen);
    begin_gesture(office);
    queue_input(office, (Input){ .at = office->pointer, .notches = notches_y }, "");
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

/* The application has no use for one. */
static gboolean drag(RvScreen *screen, RvButton button G_GNUC_UNUSED, RvDesktopPoint to,
                     GError **error)
{
    OFFICE_OF(screen)->drags++;
    return move(screen, to, error);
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

static RvTake take(RvJournal *journal, const char *identity, gboolean again,
                   GError **error G_GNUC_UNUSED)
{
    Office *office = OFFICE_OF(journal);
    g_free(office->taken);
    office->taken = g_strdup(identity);
    G_STATIC_ASSERT(RV_TAKE_GRANTED == 0);
    return again ? RV_TAKE_GRANTED : GPOINTER_TO_INT(g_hash_table_lookup(office->ledger, identity));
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

static GBytes *recall(RvJournal *journal, const char *step_id, GError **error G_GNUC_UNUSED)
{
    GBytes *bytes = g_hash_table_lookup(OFFICE_OF(journal)->signatures, step_id);
    return bytes ? g_bytes_ref(bytes) : NULL;
}

static gboolean remember(RvJournal *journal, const char *step_id, GBytes *signatures,
                         GError **error G_GNUC_UNUSED)
{
    g_hash_table_insert(OFFICE_OF(journal)->signatures, g_strdup(step_id), g_bytes_ref(signatures));
    return TRUE;
}

static gboolean keep_results(RvJournal *journal, const json_t *results,
                             GError **error G_GNUC_UNUSED)
{
    Office *office = OFFICE_OF(journal);
    g_hash_table_insert(office->kept, g_strdup(office->taken), json_dumps(results, 0));
    return TRUE;
}

static json_t *recall_results(RvJournal *journal, const char *identity,
                              GError **error G_GNUC_UNUSED)
{
    const char *text = g_hash_table_lookup(OFFICE_OF(journal)->kept, identity);
    return text ? json_loads(text, 0, NULL) : NULL;
}

static gboolean report(const RvOutcome *outcome, gpointer data, GError **error G_GNUC_UNUSED)
{
    Office *office = data;
    g_string_append_printf(office->statuses, "%s%s", outcome->row > 1 ? " " : "",
                           rv_row_status_name(outcome->status));
    g_string_append(office->reasons, outcome->reason);
    g_autofree char *results = outcome->results ? json_dumps(outcome->results, JSON_COMPACT) : NULL;
    g_string_append(office->results, results ? g_strdelimit(results, "\"", '\'') : "");
    g_string_append(office->results, outcome->message ? outcome->message : "");
    g_string_append(office->tiers, outcome->row > 1 ? " " : "");
    for (guint i = 0; outcome->steps && i < outcome->steps->len; i++) {
        const RvStepReport *step = &g_array_index(outcome->steps, RvStepReport, i);
        g_string_append_c(office->tiers, "-fs"[step->tier]);
        g_string_append(office->evidence, step->evidence ? step->evidence : "");
    }
    for (guint i = 0; outcome->context && i < outcome->context->variables->len; i++)
        g_string_append_printf(office->evidence, "{%s}",
                               g_array_index(outcome->context->variables, RvVariableSeen, i).name);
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
                                            .drag = drag,
                                            .scroll = scroll,
                                            .type = type,
                                            .chord = chord };
    static const RvJournalOps journal_ops = { take,     announce_write, settle,        recall,
                                              remember, keep_results,   recall_results };
    Office *office = g_new(Office, 1);
    *office = (Office){ .screen = { &screen_ops },
                        .clock = { now_ms, sleep_ms },
                        .journal = { &journal_ops },
                        .billing = billing_start(habits),
                        .mishaps = mishaps,
                        .random = g_rand_new_with_seed(mishaps.seed),
                        .ledger = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                        .statuses = g_string_new(NULL),
                        .reasons = g_string_new(NULL),
                        .evidence = g_string_new(NULL),
                        .results = g_string_new(NULL),
                        .kept = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                        .tiers = g_string_new(NULL),
                        .signatures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                            (GDestroyNotify)g_bytes_unref) };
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
    g_string_free(office->evidence, TRUE);
    g_string_free(office->results, TRUE);
    g_hash_table_unref(office->kept);
    g_string_free(office->tiers, TRUE);
    g_hash_table_unref(office->signatures);
    g_free(office);
}

gboolean office_run(Office *office, const RvBatch *batch, GError **error)
{
    enum { HOUR_MS = 3600 * 1000 };
    RvRunSetting setting = { &office->screen, &office->clock, shared_reader(), &office->journal,
                             FALSE,           report,         is_stopped,      office };
    g_string_truncate(office->statuses, 0);
    g_string_truncate(office->results, 0);
    g_string_truncate(office->tiers, 0);
    gboolean ended_well = rv_run(batch, &setting, error);
    sleep_ms(&office->clock, HOUR_MS);
    return ended_well;
}

void office_enter(Office *office, const RvWorkflow *workflow, const char *rows,
                  const char *statuses)
{
    g_autoptr(RvSheet) sheet = sheet_of(rows);
    g_autoptr(GError) error = NULL;
    g_autoptr(RvBatch) batch = rv_batch_new(workflow, sheet, &error);
    g_assert_no_error(error);
    g_assert_true(office_run(office, batch, NULL));
    g_assert_cmpstr(office->statuses->str, ==, statuses);
}
