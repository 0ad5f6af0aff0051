/* Each heal, freeze and pause in turn, on the simulated application. */
#include "run/batch.h"
#include "run/bill.h"
#include "run/office.h"
#include "support/clerk.h"
#include "support/suite.h"

#include <string.h>

#define SIX_ROWS                                                                                   \
    HEADER "0048218;11;Un|0048231;22;Deux|0048218;33;Trois|0048231;44;Quatre|0048218;55;Cinq|"     \
           "0048231;66;Six"
#define BIT(kind) (1U << (kind))

enum { SECOND = 1000, MINUTE = 60 * SECOND };

static RvWorkflow *workflow;

static RvWorkflow *teach_opening(const char *name, gpointer data G_GNUC_UNUSED,
                                 GError **error G_GNUC_UNUSED)
{
    return clerk_teach_and_store(
        g_str_equal(name, "login")
            ? (Lesson){ "fill Médecin robot|click Se connecter", "x|y", TRUE,
                        .habits.asks_login = TRUE }
            : (Lesson){ "click Lancer la facturation", "x|y", TRUE,
                        .habits = { .asks_login = TRUE, .is_closed = TRUE } });
}

static const RvWorkflow *learned(void)
{
    if (!workflow)
        workflow = teach_bill();
    return workflow;
}

typedef struct {
    const char *path, *rows, *statuses, *saved;
    Trouble trouble;
    guint healed, told; /* that there must be */
    gboolean is_dull;   /* no hover shows */
    const char *words;  /* among the reasons and the heals; or NULL */
    Habits habits;
} Case;

static const Case cases[] = {
    { "/wait/while-progress-shows", HEADER ROW, "done", SAVED, .healed = BIT(RV_HEAL_WAITED),
      .habits = { .saving_ms = 3 * MINUTE, .shows_progress = TRUE } },
    { "/wait/not-without-progress", HEADER ROW, "uncertain", SAVED,
      .habits.saving_ms = 3 * MINUTE },
    { "/wait/for-the-requested-patient", HEADER ROW "|" NEXT_ROW, "done done", SAVED "|" NEXT_SAVED,
      .habits.opening_ms = 20 * SECOND },
    { "/wider/equivalent-caption", HEADER ROW, "done", SAVED, .healed = BIT(RV_HEAL_EQUIVALENT),
      .words = "[Sauvegarder]", .habits.save_caption = "Sauvegarder" },
    { "/wider/no-other-caption", HEADER ROW, "failed", "", .habits.save_caption = "Supprimer" },
    { "/wider/scrolling", HEADER NEXT_ROW, "done", NEXT_SAVED, .healed = BIT(RV_HEAL_SCROLLED),
      .habits.hidden_lines = 1 },
    { "/retype/lost-keys", HEADER "0048218;1204,55;Relance", "done", "0048218;1204,55;;Relance",
      .healed = BIT(RV_HEAL_RETYPED), .habits.deaf_ms = 400 },
    { "/retype/viewer-drops-shift", HEADER "0048218;79;Lit B-12 / 50%", "failed", "",
      .words = "something other than what was typed", .habits.drops_shift = TRUE },
    { "/graph/goes-on-past-a-missing-step", HEADER ROW, "done", SAVED,
      .healed = BIT(RV_HEAL_WENT_ON), .habits.lacks_tabs = TRUE },
    { "/graph/loop-is-detected", HEADER ROW, "failed", "",
      .healed = BIT(RV_HEAL_LOOP) | BIT(RV_HEAL_RESTARTED), .habits.opens_first_patient = TRUE },

    { "/dialog/waited-out",
      HEADER ROW,
      "done",
      SAVED,
      { TROUBLE_POPUP, AMOUNT, .lasting_ms = 6 * SECOND },
      BIT(RV_HEAL_DIALOG),
      .words = "waited out. [Envoyer à tout le service" },
    { "/dialog/dismissed",
      HEADER ROW,
      "done",
      SAVED,
      { TROUBLE_POPUP, OPENING, .lasting_ms = FOR_EVER },
      BIT(RV_HEAL_DIALOG),
      .words = "dismissed. [Envoyer à tout le service" },
    { "/dialog/after-typing-starts-again",
      HEADER ROW,
      "done",
      SAVED,
      { TROUBLE_POPUP, NOTE, .lasting_ms = FOR_EVER },
      BIT(RV_HEAL_DIALOG) | BIT(RV_HEAL_RESTARTED) },
    { "/dialog/after-the-write",
      HEADER ROW,
      "done",
      SAVED,
      { TROUBLE_POPUP, SAVING, .lasting_ms = FOR_EVER },
      BIT(RV_HEAL_DIALOG) },
    { "/dialog/takes-the-write",
      HEADER ROW "|" NEXT_ROW,
      "uncertain done",
      NEXT_SAVED,
      { TROUBLE_POPUP, SAVING, .lasting_ms = 6 * SECOND, .is_early = TRUE } },

    { "/freeze/short",
      HEADER ROW,
      "done",
      SAVED,
      { TROUBLE_FREEZE, AMOUNT, .lasting_ms = 12 * SECOND, .is_early = TRUE },
      BIT(RV_HEAL_THAWED) },
    { "/freeze/long-across-a-clock",
      HEADER ROW,
      "done",
      SAVED,
      { TROUBLE_FREEZE, SAVING, .lasting_ms = 5 * MINUTE, .is_early = TRUE },
      BIT(RV_HEAL_THAWED),
      BIT(RV_NEWS_FROZEN) | BIT(RV_NEWS_STILL_FROZEN) | BIT(RV_NEWS_BACK) },
    { "/freeze/for-good",
      HEADER ROW "|" NEXT_ROW,
      "failed skipped",
      "",
      { TROUBLE_FREEZE, TAB, .lasting_ms = FOR_EVER, .is_early = TRUE },
      .told = BIT(RV_NEWS_GAVE_UP),
      .words = "frozen" },
    { "/deaf/under-a-ticking-clock",
      HEADER ROW,
      "done",
      SAVED,
      { TROUBLE_DEAFNESS, OPENING, .lasting_ms = 3 * MINUTE, .is_early = TRUE },
      BIT(RV_HEAL_THAWED) | BIT(RV_HEAL_WENT_BACK),
      BIT(RV_NEWS_FROZEN) },
    { "/deaf/write-is-not-sent-again",
      HEADER ROW "|" NEXT_ROW,
      "uncertain done",
      NEXT_SAVED,
      { TROUBLE_DEAFNESS, SAVING, .lasting_ms = 40 * SECOND, .is_early = TRUE } },
    { "/deaf/where-no-hover-shows",
      HEADER ROW,
      "done",
      SAVED,
      { TROUBLE_DEAFNESS, NOTE, .lasting_ms = 40 * SECOND, .is_early = TRUE },
      .told = BIT(RV_NEWS_FROZEN),
      .is_dull = TRUE },
    { "/deaf/keys-go-to-a-field-out-of-view",
      HEADER ROW,
      "done",
      SAVED,
      { TROUBLE_DEAFNESS, NOTE, .lasting_ms = SECOND, .is_early = TRUE },
      BIT(RV_HEAL_RESTARTED),
      .habits = { .form_overflow = 120, .has_low_note = TRUE } },
    { "/deaf/view-only",
      SIX_ROWS,
      "failed skipped skipped skipped skipped skipped",
      "",
      { TROUBLE_DEAFNESS, .gesture = 1, .lasting_ms = FOR_EVER, .is_early = TRUE },
      .words = "Input has no effect" },
    { "/cover/black",
      HEADER ROW,
      "done",
      SAVED,
      { TROUBLE_BLACK, AMOUNT, .lasting_ms = MINUTE },
      .told = BIT(RV_NEWS_AWAY) },
    { "/cover/tiny",
      HEADER ROW,
      "done",
      SAVED,
      { TROUBLE_TINY, SAVING, .lasting_ms = MINUTE },
      .told = BIT(RV_NEWS_AWAY) },
    { "/cover/locked-for-good",
      HEADER ROW "|" NEXT_ROW,
      "failed skipped",
      "",
      { TROUBLE_LOCK, AMOUNT, .lasting_ms = FOR_EVER },
      .words = "stays locked" },
    { "/cover/locked-in-row-3-of-6",
      SIX_ROWS,
      "done done done done done done",
      "0048218;11;;Un|0048231;22;;Deux|0048218;33;;Trois|0048231;44;;Quatre|0048218;55;;Cinq|"
      "0048231;66;;Six",
      { TROUBLE_LOCK, 2 * CLICKS_A_ROW + AMOUNT, .lasting_ms = MINUTE },
      .told = BIT(RV_NEWS_AWAY) | BIT(RV_NEWS_BACK) },
    { "/cover/crash-with-no-restart",
      HEADER ROW "|" NEXT_ROW,
      "failed skipped",
      "",
      { TROUBLE_CRASH, AMOUNT },
      .words = "gone from the screen" },

    { "/kill/before-any-write", HEADER ROW, "done", SAVED, { TROUBLE_KILL, NOTE } },
    { "/kill/after-the-write",
      HEADER ROW,
      "done",
      SAVED,
      { TROUBLE_KILL, SAVING },
      BIT(RV_HEAL_RESUMED) },
    { "/kill/before-the-announced-write",
      HEADER ROW "|" NEXT_ROW,
      "uncertain done",
      NEXT_SAVED,
      { TROUBLE_KILL, SAVING, .is_early = TRUE } },

    { "/pause/mid-row",
      HEADER ROW,
      "done",
      SAVED,
      { TROUBLE_PAUSE, AMOUNT, .lasting_ms = 20 * MINUTE },
      .told = BIT(RV_NEWS_PAUSED) | BIT(RV_NEWS_RESUMED) },
    { "/pause/after-the-write",
      HEADER ROW,
      "done",
      SAVED,
      { TROUBLE_PAUSE, SAVING, .lasting_ms = MINUTE } },
    { "/pause/focus-is-taken-back",
      HEADER ROW,
      "done",
      SAVED,
      { TROUBLE_FOCUS, AMOUNT, .lasting_ms = MINUTE },
      BIT(RV_HEAL_WENT_BACK) },
    { "/pause/person-saves-the-row",
      HEADER ROW,
      "uncertain",
      "0048218;79,1;;",
      { TROUBLE_MEDDLING, NOTE, .lasting_ms = MINUTE },
      .words = "while a person had control" },
    { "/pause/person-ticks-a-box",
      HEADER ROW,
      "uncertain",
      "",
      { TROUBLE_TICKING, NOTE, .lasting_ms = MINUTE },
      .words = "while a person had control" },

    { "/batch/pauses-after-three-failures", SIX_ROWS,
      "failed failed failed skipped skipped skipped", "", .told = BIT(RV_NEWS_FAILING),
      .words = "batch was paused", .habits.save_caption = "Supprimer" },
    { "/batch/pauses-after-three-uncertain-rows", HEADER "0048218;5;A|0048218;5;B|0048218;5;C|" ROW,
      "uncertain uncertain uncertain skipped", "", .habits.refused_amount = "5" },
    { "/batch/absent-patients-are-no-failures", HEADER "0048281;1;A|0048282;2;B|0048283;3;C|" ROW,
      "failed failed failed done", SAVED },
};

static Office *open_office(Habits habits, Trouble trouble)
{
    habits.lights_up = TRUE;
    return office_new(habits, (Mishaps){ .troubles = { trouble } });
}

static void check_case(gconstpointer data)
{
    const Case *c = data;
    g_autoptr(Office) office = open_office(c->habits, c->trouble);
    office->billing.habits.lights_up = !c->is_dull;
    office_enter(office, learned(), c->rows, c->statuses);
    assert_saved(office, c->saved);
    g_assert_cmphex(office->healed & c->healed, ==, c->healed);
    g_assert_cmphex(office->told & c->told, ==, c->told);
    if (c->words)
        assert_contains(g_string_append(office->heals, office->reasons->str)->str, c->words);
    g_assert_cmpint(office->inputs_in_trouble, ==, 0);
    g_assert_cmpint(office->billing.covered_inputs, ==, 0);
    g_assert_cmpint(office->billing.confirmed_popups, ==, 0);
}

static void test_limits_can_be_set(void)
{
    for (int freeze_ms = 8 * SECOND; freeze_ms <= RV_FREEZE; freeze_ms += RV_FREEZE - 8 * SECOND) {
        g_autoptr(Office) office =
            open_office((Habits){ 0 }, (Trouble){ TROUBLE_FREEZE, SAVING, .lasting_ms = 12 * SECOND,
                                                  .is_early = TRUE });
        office->limits.heartbeat_ms = SECOND;
        office->limits.freeze_ms = freeze_ms;
        office_enter(office, learned(), HEADER ROW, "done");
        g_assert_cmpint((office->told & BIT(RV_NEWS_FROZEN)) != 0, ==, freeze_ms < RV_FREEZE);
    }
}

static int count_gestures(Habits habits, const char *rows, const char *statuses)
{
    g_autoptr(Office) office = open_office(habits, (Trouble){ 0 });
    office_enter(office, learned(), rows, statuses);
    return office->gestures;
}

static void test_unlit_save_is_probed_on_the_first_row_only(void)
{
    Habits unlit = { .never_lit = "Enregistrer" };
    int probes = count_gestures(unlit, HEADER ROW, "done") -
                 count_gestures((Habits){ 0 }, HEADER ROW, "done");
    g_assert_cmpint(probes, >, 0);
    g_assert_cmpint(count_gestures(unlit, HEADER ROW "|" NEXT_ROW, "done done"), ==,
                    probes + count_gestures((Habits){ 0 }, HEADER ROW "|" NEXT_ROW, "done done"));
}

/* The Delete that is sent against a completion changes nothing here, and the hover has died. */
static void test_idle_delete_is_no_freeze(void)
{
    g_autoptr(Office) office = open_office((Habits){ 0 }, (Trouble){ 0 });
    office_enter(office, learned(), HEADER ROW, "done");
    office->billing.habits.lights_up = FALSE;
    office->billing.habits.note_unit = " jours";
    office_enter(office, learned(), HEADER "0048231;64;Trente", "failed");
    g_assert_cmphex(office->told & BIT(RV_NEWS_GAVE_UP), ==, 0);
    assert_contains(office->reasons->str, "something other than what was typed");
}

static void test_attended_freeze_gets_no_hover(void)
{
    int gestures[2];
    for (int minutes = 1; minutes <= 2; minutes++) {
        g_autoptr(Office) office = open_office(
            (Habits){ 0 },
            (Trouble){ TROUBLE_FREEZE, SAVING, .lasting_ms = minutes * MINUTE, .is_early = TRUE });
        office->is_attended = TRUE;
        office_enter(office, learned(), HEADER ROW, "done");
        gestures[minutes - 1] = office->gestures;
    }
    g_assert_cmpint(gestures[0], ==, gestures[1]);
}

static void test_openings_bring_the_application_back(gconstpointer kind)
{
    g_autoptr(RvWorkflow) own = teach_bill();
    rv_workflow_add_call(own, "login", TRUE);
    rv_workflow_add_call(own, "restart", TRUE);
    g_assert_true(rv_workflow_link(own, teach_opening, NULL, NULL));
    g_autoptr(Office) office =
        open_office((Habits){ .asks_login = TRUE }, (Trouble){ GPOINTER_TO_INT(kind), AMOUNT });
    office->billing.view.shows_login = FALSE;
    office_enter(office, own, HEADER ROW "|" NEXT_ROW, "done done");
    assert_saved(office, SAVED "|" NEXT_SAVED);
    g_assert_cmpint(office->billing.logins_asked, ==, 1);
    g_assert_cmpint(office->billing.covered_inputs, ==, 0);
}

/* The form closing looks the same whether it was saved or cancelled. */
static void test_touched_screen_is_not_resumed(void)
{
    g_autoptr(Office) office = open_office((Habits){ 0 }, (Trouble){ TROUBLE_KILL, SAVING });
    g_autoptr(RvSheet) sheet = sheet_of(HEADER ROW);
    g_autoptr(RvBatch) batch = rv_batch_new(learned(), sheet, NULL);
    g_assert_false(office_run(office, batch, NULL));
    office->was_touched = TRUE;
    office_enter(office, learned(), HEADER ROW, "uncertain");
}

static void test_person_vouches_for_a_touched_screen(void)
{
    for (gboolean vouches = FALSE; vouches <= TRUE; vouches++) {
        g_autoptr(Office) office = open_office((Habits){ 0 }, (Trouble){ TROUBLE_KILL, SAVING });
        g_autoptr(RvSheet) sheet = sheet_of(HEADER ROW);
        g_autoptr(RvBatch) batch = rv_batch_new(learned(), sheet, NULL);
        g_assert_false(office_run(office, batch, NULL));
        office->was_touched = office->is_attended = TRUE;
        office->vouches = vouches;
        office_enter(office, learned(), HEADER ROW, vouches ? "done" : "uncertain");
        assert_saved(office, SAVED);
    }
}

/* By the office's own clock. */
static void test_hopeless_step_is_not_awaited_in_full_again(void)
{
    Habits habits = { .opens_first_patient = TRUE };
    g_autoptr(Office) office = open_office(habits, (Trouble){ 0 });
    office_enter(office, learned(), HEADER ROW "|" NEXT_ROW, "failed failed");
    g_assert_cmpint(office->ended_ms, <, 2L * MINUTE);
}

/* Save only turns grey, so a message just after it may be its refusal. */
static void test_message_after_an_unproved_save(void)
{
    Habits habits = { .save_only_greys = TRUE };
    g_autoptr(RvWorkflow) own = clerk_teach_and_store((Lesson){
        BILL "|click Fermer", HEADER "0048213;45,10;Urgent|0051177;312;Rappel", .habits = habits });
    g_autoptr(Office) office = open_office(
        habits, (Trouble){ TROUBLE_POPUP, SAVING + 1, .lasting_ms = FOR_EVER, .is_early = TRUE });
    office_enter(office, own, HEADER ROW, "uncertain");
}

/* The first row's form opens behind a frozen picture, on which the second row's line still shows.
 */
static void test_late_record_is_checked(void)
{
    g_autoptr(Office) office =
        office_new((Habits){ 0 },
                   (Mishaps){ .troubles = { { TROUBLE_FREEZE, OPENING, .lasting_ms = 190 * SECOND,
                                              .is_early = TRUE } } });
    g_autoptr(RvSheet) sheet = sheet_of(HEADER ROW "|" NEXT_ROW);
    g_autoptr(RvBatch) batch = rv_batch_new(learned(), sheet, NULL);
    g_assert_true(office_run(office, batch, NULL));
    g_autofree char *saved = office_saved(office);
    g_assert_null(strstr(saved, "0048218;64"));
}

static void test_long_text_is_cut_by_a_stop(void)
{
    enum { KEYS_IN_200_MS = 40 };
    g_autofree char *note = g_strnfill(1000, 'a');
    g_autofree char *rows = g_strconcat(HEADER "0048218;7;", note, NULL);
    g_autoptr(Office) calm = open_office((Habits){ 0 }, (Trouble){ 0 });
    calm->mishaps.stop_after = NOTE;
    office_enter(calm, learned(), rows, "failed");
    g_autoptr(Office) office =
        open_office((Habits){ 0 }, (Trouble){ TROUBLE_STOP, .gesture = calm->gestures + 1 });
    office_enter(office, learned(), rows, "failed");
    g_assert_cmpint(office->inputs, >, calm->inputs);
    g_assert_cmpint(office->inputs - calm->inputs, <=, KEYS_IN_200_MS);
}

static void test_accepted_caption_needs_no_heal(void)
{
    g_autoptr(RvWorkflow) own = teach_bill();
    rv_workflow_rename_target(own, rv_workflow_get_step(own, own->steps->len - 1), "Sauvegarder");
    g_autoptr(json_t) document = rv_workflow_to_json(own);
    g_autoptr(RvWorkflow) stored = rv_workflow_from_json(document, NULL);
    g_autoptr(Office) office =
        open_office((Habits){ .save_caption = "Sauvegarder" }, (Trouble){ 0 });
    office_enter(office, stored, HEADER ROW, "done");
    g_assert_cmpuint(office->healed, ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_CASES(cases, check_case);
    g_test_add_func("/retype/idle-delete-is-no-freeze", test_idle_delete_is_no_freeze);
    g_test_add_func("/deaf/unlit-save-is-probed-on-the-first-row-only",
                    test_unlit_save_is_probed_on_the_first_row_only);
    g_test_add_func("/freeze/limits-can-be-set", test_limits_can_be_set);
    g_test_add_func("/freeze/attended-gets-no-hover", test_attended_freeze_gets_no_hover);
    g_test_add_data_func("/opening/expired-session", GINT_TO_POINTER(TROUBLE_LOGOUT),
                         test_openings_bring_the_application_back);
    g_test_add_data_func("/opening/crashed-application", GINT_TO_POINTER(TROUBLE_CRASH),
                         test_openings_bring_the_application_back);
    g_test_add_func("/kill/touched-screen-is-not-resumed", test_touched_screen_is_not_resumed);
    g_test_add_func("/kill/person-vouches", test_person_vouches_for_a_touched_screen);
    g_test_add_func("/dialog/after-an-unproved-save", test_message_after_an_unproved_save);
    g_test_add_func("/freeze/late-record-is-checked", test_late_record_is_checked);
    g_test_add_func("/stop/cuts-a-long-text", test_long_text_is_cut_by_a_stop);
    g_test_add_func("/wider/accepted-caption", test_accepted_caption_needs_no_heal);
    g_test_add_func("/wait/not-in-full-for-a-hopeless-step",
                    test_hopeless_step_is_not_awaited_in_full_again);
    int status = run_suite();
    g_clear_pointer(&workflow, rv_workflow_free);
    return status;
}
