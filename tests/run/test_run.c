/* Learns a task, then enters new rows. In every case the report is held against what was saved. */
#include "run/office.h"
#include "support/clerk.h"
#include "support/suite.h"

#include <string.h>

#define HEADER "ipp;amount;doctor;note|"
#define ROW "0048218;79,1;Martin;"
#define NEXT_ROW "0048231;1204,55;Noël;"
#define FILL_IN                                                                                    \
    "click Patients|open {ipp}|fill Montant {amount}|key Tab|type {doctor}|fill Note {note}"

/* The click on Save, in a first row with no note. */
enum { SAVING_CLICK = 4 };

static RvWorkflow *workflows[2];

static const RvWorkflow *learned(gboolean save_only_greys)
{
    if (!workflows[save_only_greys]) {
        Lesson lesson = { save_only_greys ? FILL_IN "|click Enregistrer|click Fermer"
                                          : FILL_IN "|click Enregistrer",
                          HEADER "0048213;45,10;Bernard;Urgent|0051177;312;Petit;",
                          .habits.save_only_greys = save_only_greys };
        workflows[save_only_greys] = clerk_teach_and_store(lesson);
    }
    return workflows[save_only_greys];
}

static void assert_report_is_true(const Office *office, const RvSheet *sheet)
{
    GPtrArray *invoices = office->billing.invoices;
    g_auto(GStrv) statuses = g_strsplit(office->statuses->str, " ", -1);
    g_assert_cmpuint(g_strv_length(statuses), ==, sheet->rows->len);
    for (guint i = 0; i < invoices->len; i++)
        g_test_message("saved: %s", (const char *)g_ptr_array_index(invoices, i));
    guint explained = 0;
    for (guint i = 0; i < sheet->rows->len; i++) {
        GStrv cells = ((const RvRow *)g_ptr_array_index(sheet->rows, i))->cells;
        g_autofree char *invoice = g_strjoinv(";", cells);
        gboolean is_saved = g_ptr_array_find_with_equal_func(invoices, invoice, g_str_equal, NULL);
        if (!g_str_equal(statuses[i], "uncertain"))
            g_assert_cmpint(is_saved, ==, g_str_equal(statuses[i], "done"));
        explained += is_saved;
        for (char **cell = cells; *cell; cell++)
            g_assert_true(!**cell || !strstr(office->reasons->str, *cell));
    }
    g_assert_cmpuint(invoices->len, ==, explained); /* none is wrong, and none doubled */
    g_assert_cmpint(office->billing.spoilt_fields, ==, 0);
    g_assert_cmpint(office->billing.grey_clicks, ==, 0);
}

static void enter(Office *office, const char *rows, GError **error)
{
    g_autoptr(RvSheet) sheet = sheet_of(rows);
    g_autoptr(RvBatch) batch =
        rv_batch_new(learned(office->billing.habits.save_only_greys), sheet, NULL);
    g_assert_nonnull(batch);
    gboolean ended_well = office_run(office, batch, error);
    g_assert_cmpint(ended_well, ==, *error == NULL);
    assert_report_is_true(office, sheet);
}

typedef struct {
    const char *path, *rows, *statuses;
    const char *reason; /* a part of it, or NULL */
    Habits habits;
    Mishaps mishaps;
    RvError error; /* 0, which no run gives, for none */
} Case;

static const Case cases[] = {
    /* From the second row on, the tab that the first step opens is open already. */
    { "/all-rows-right", HEADER ROW "|" NEXT_ROW "|0048213;8;Petit;Relance", "done done done" },
    { "/absent-patient", HEADER "0048281;12,5;Petit;|" ROW, "failed done",
      .reason = "does not show the line that holds {ipp}" },
    { "/look-alike-record-opens", HEADER ROW, "failed", .habits = { .opens_first_patient = TRUE },
      .reason = "does not show this row's {ipp}" },
    { "/refusal-dialog", HEADER ROW "|" NEXT_ROW, "uncertain done",
      .habits = { .refused_amount = "79,1" }, .reason = "A message came up" },
    { "/late-refusal-dialog", HEADER ROW, "uncertain",
      .habits = { .refused_amount = "79,1", .saving_ms = 5000 } },
    { "/first-keys-dropped", HEADER "0048231;1204,55;Fontaine;", "done",
      .habits = { .deaf_ms = 400 } },
    { "/inline-completion", HEADER ROW, "done", .habits = { .completion = "Martinez" } },
    { "/late-inline-completion", HEADER ROW, NULL,
      .habits = { .completion = "Martinez", .completion_ms = 160 } },
    { "/all-keys-dropped", HEADER NEXT_ROW, "done", .habits = { .deaf_ms = 400 } },
    { "/refusal-on-status-line", HEADER ROW, "uncertain",
      .habits = { .refused_amount = "79,1", .refuses_quietly = TRUE } },
    { "/save-only-greys", HEADER ROW "|" NEXT_ROW, "done done",
      .habits = { .save_only_greys = TRUE, .saving_ms = 2000 } },
    { "/save-greys-but-refuses", HEADER ROW, "uncertain",
      .habits = { .save_only_greys = TRUE, .refused_amount = "79,1" } },
    { "/late-save", HEADER ROW, "done", .habits = { .saving_ms = 20000 } },
    { "/save-never-answered", HEADER ROW, "uncertain", .habits = { .saving_ms = 600000 } },
    { "/every-answer-late", HEADER ROW, "done",
      .mishaps = { .least_delay_ms = 4000, .most_delay_ms = 4000 } },
    { "/comma-lost-while-retyping", HEADER ROW "|" NEXT_ROW, NULL,
      .mishaps = { .seed = 29, .most_delay_ms = 300, .loss_percent = 6 } },
    { "/digit-lost-while-retyping", HEADER ROW, NULL,
      .mishaps = { .seed = 46, .most_delay_ms = 2500, .loss_percent = 6 } },
    { "/input-has-no-effect", HEADER ROW, "failed", .mishaps = { .loss_percent = 100 } },
    { "/journal-full", HEADER ROW "|" NEXT_ROW, "failed skipped",
      .mishaps = { .journal_is_full = TRUE }, .error = RV_ERROR_STORE },
    { "/stop-before-save", HEADER ROW "|" NEXT_ROW, "failed skipped",
      .mishaps = { .stop_after = SAVING_CLICK - 1 }, .reason = "stopped" },
    { "/screen-lost-before-save", HEADER ROW "|" NEXT_ROW, "failed skipped",
      .mishaps = { .lose_screen_after = SAVING_CLICK - 1 }, .error = RV_ERROR_SCREEN },
    { "/screen-lost-at-save", HEADER ROW "|" NEXT_ROW, "uncertain skipped",
      .mishaps = { .lose_screen_after = SAVING_CLICK }, .error = RV_ERROR_SCREEN },
    { "/grey-button-is-not-clicked", HEADER ROW "|" NEXT_ROW "Relance", "failed done",
      .habits = { .needs_note = TRUE }, .reason = "keeps \"Enregistrer\" greyed out" },
    { "/grey-button-is-waited-for", HEADER ROW "|" NEXT_ROW, "done done",
      .habits = { .checking_ms = 5000 } },
    { "/tooltip-hides-the-line", HEADER ROW, "done", .habits = { .has_tooltip = TRUE } },
    { "/scrolls-down-and-up-to-a-line", HEADER NEXT_ROW "|0048213;8;Petit;|0048281;12,5;Petit;",
      "done done failed", .habits = { .hidden_lines = 1 } },
    { "/scrolls-to-a-button", HEADER ROW, "done", .habits = { .form_overflow = 120 } },
    { "/looks/negative-origin", HEADER ROW, "done", .mishaps = { .origin = { -1080, -400 } } },
    { "/looks/form-on-a-monitor-at-150", HEADER ROW, "done",
      .mishaps = { .look.form_scale = 1.5 } },
    { "/looks/125", HEADER ROW, "done", .mishaps = { .look.scale = 1.25 } },
    { "/looks/200", HEADER ROW, "done", .mishaps = { .look.scale = 2 } },
    { "/looks/dark-in-another-font", HEADER ROW, "done", .mishaps = { .look.theme = &DARK } },
    { "/looks/jpeg", HEADER ROW, "done", .mishaps = { .jpeg_quality = 40 } },
    { "/looks/256-colours", HEADER ROW, "done", .mishaps = { .has_256_colours = TRUE } },
};

static void check_case(gconstpointer data)
{
    const Case *c = data;
    g_autoptr(Office) office = office_new(c->habits, c->mishaps);
    g_autoptr(GError) error = NULL;
    enter(office, c->rows, &error);
    if (c->statuses) /* otherwise any true report will do */
        g_assert_cmpstr(office->statuses->str, ==, c->statuses);
    g_assert_cmpint(error ? error->code : 0, ==, c->error);
    if (c->reason)
        assert_contains(office->reasons->str, c->reason);
}

static void test_second_run_enters_only_the_rest(void)
{
    g_autoptr(Office) office = office_new((Habits){ 0 }, (Mishaps){ .stop_after = SAVING_CLICK });
    g_autoptr(GError) error = NULL;
    enter(office, HEADER ROW "|" NEXT_ROW, &error);
    g_assert_cmpstr(office->statuses->str, ==, "uncertain skipped");
    g_assert_cmpint(office->clicks, ==, SAVING_CLICK);
    office->mishaps.stop_after = 0;
    enter(office, HEADER NEXT_ROW "|" ROW, &error);
    g_assert_cmpstr(office->statuses->str, ==, "done uncertain");
    int inputs = office->inputs;
    enter(office, HEADER ROW "|" NEXT_ROW, &error);
    g_assert_cmpstr(office->statuses->str, ==, "uncertain done");
    g_assert_cmpint(office->inputs, ==, inputs);
    g_assert_no_error(error);
}

static void test_glow_is_no_scrolling(void)
{
    enum { MOST_TURNS = 40 };
    g_autoptr(Office) office = office_new((Habits){ .glows_at_end = TRUE }, (Mishaps){ 0 });
    office_enter(office, learned(FALSE), HEADER "0048281;12,5;Petit;", "failed");
    g_assert_cmpint(office->billing.wheel_turns, >, 2);
    g_assert_cmpint(office->billing.wheel_turns, <, MOST_TURNS);
}

/* Only the long hover of a hold shows, so every pulse that follows one starts another. */
static void test_doubtful_hover_ends_a_wait(void)
{
    enum { LONGEST_MS = 120000 }; /* on the simulated clock */
    Habits habits = { .lights_up = TRUE, .lighting_ms = 2000 };
    g_autoptr(Office) office = office_new(habits, (Mishaps){ 0 });
    office_enter(office, learned(FALSE), HEADER ROW "|0048281;12,5;Petit;", "done failed");
    g_assert_cmpint(office->ended_ms, <, LONGEST_MS);
}

/* The steps: tab, line, field, text, Tab, text, Save. */
static void test_verified_steps_take_the_fast_tier(void)
{
    g_autoptr(Office) office = office_new((Habits){ 0 }, (Mishaps){ 0 });
    g_autoptr(GError) error = NULL;
    enter(office, HEADER ROW "|" NEXT_ROW, &error);
    g_assert_cmpstr(office->tiers->str, ==, "sss---s ssf---f");
    assert_contains(office->evidence->str, "Found by its label");
    g_ptr_array_set_size(office->billing.invoices, 0);
    enter(office, HEADER "0048213;8;Petit;", &error);
    g_assert_cmpstr(office->tiers->str, ==, "fsf---f");
    office->mishaps.look.theme = &DARK;
    g_ptr_array_set_size(office->billing.invoices, 0);
    enter(office, HEADER "0048213;9;Petit;", &error);
    g_assert_cmpstr(office->tiers->str, ==, "sss---s");
}

static void test_unverified_steps_teach_nothing(void)
{
    g_autoptr(Office) office = office_new((Habits){ .refused_amount = "79,1" }, (Mishaps){ 0 });
    g_autoptr(GError) error = NULL;
    enter(office, HEADER ROW, &error);
    g_assert_cmpstr(office->statuses->str, ==, "uncertain");
    g_assert_cmpuint(g_hash_table_size(office->signatures), ==, 0);
    office->billing.view.shows_refusal = FALSE;
    /* And a signature that led to a refusal is not trusted again. */
    enter(office, HEADER NEXT_ROW "|0048213;79,1;Petit;|0048213;8;Petit;", &error);
    g_assert_cmpstr(office->tiers->str, ==, "sss---s fsf---f fsf---s");
}

/* On the simulated clock. */
static void test_completion_is_not_waited_out(void)
{
    enum { MOST_EXTRA_MS = 1000 };
    gint64 ended_ms[2];
    for (int completes = 0; completes <= 1; completes++) {
        g_autoptr(Office) office =
            office_new((Habits){ .completion = completes ? "Martinez" : NULL }, (Mishaps){ 0 });
        office_enter(office, learned(FALSE), HEADER ROW, "done");
        ended_ms[completes] = office->ended_ms;
    }
    g_assert_cmpint(ended_ms[1] - ended_ms[0], <, MOST_EXTRA_MS);
}

/* "-m slow" tries many more seeds. */
static void test_report_is_true_whatever_happens(void)
{
    static const int delays_ms[] = { 0, 300, 2500, 9000 };
    guint seeds = g_test_slow() ? 150 : 8;
    guint invoices = 0;
    for (guint seed = 1; seed <= seeds; seed++) {
        g_test_message("seed %u", seed);
        Mishaps mishaps = { seed, .most_delay_ms = delays_ms[seed % 4], .loss_percent = 6 };
        g_autoptr(Office) office = office_new((Habits){ 0 }, mishaps);
        g_autoptr(GError) error = NULL;
        enter(office, HEADER ROW "|" NEXT_ROW, &error);
        g_assert_no_error(error);
        invoices += office->billing.invoices->len;
    }
    g_assert_cmpuint(invoices, >=, seeds / 2); /* stopping at every row would be truthful too */
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_CASES(cases, check_case);
    g_test_add_func("/second-run-enters-only-the-rest", test_second_run_enters_only_the_rest);
    g_test_add_func("/verified-steps-take-the-fast-tier", test_verified_steps_take_the_fast_tier);
    g_test_add_func("/unverified-steps-teach-nothing", test_unverified_steps_teach_nothing);
    g_test_add_func("/completion-is-not-waited-out", test_completion_is_not_waited_out);
    g_test_add_func("/report-is-true-whatever-happens", test_report_is_true_whatever_happens);
    g_test_add_func("/glow-is-no-scrolling", test_glow_is_no_scrolling);
    g_test_add_func("/doubtful-hover-ends-a-wait", test_doubtful_hover_ends_a_wait);
    int status = run_suite();
    for (gsize i = 0; i < G_N_ELEMENTS(workflows); i++)
        g_clear_pointer(&workflows[i], rv_workflow_free);
    return status;
}
