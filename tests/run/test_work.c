/* Work that is no straight path: branches, loops, values read out, known errors, and calls. */
#include "run/office.h"
#include "support/clerk.h"
#include "support/suite.h"

#define BILL "click Patients|open {ipp}|fill Montant {amount}|click Enregistrer"
#define SHOWN "ipp;amount|0048213;45,10|0051177;312"
#define NEW_ROWS "ipp;amount|0048218;79,1|0048231;8"

static void assert_steps_hold(const RvWorkflow *workflow, const char *part)
{
    g_autofree char *steps = steps_of(workflow);
    assert_contains(steps, part);
}

static void test_date_goes_into_a_mask(void)
{
    Habits habits = { .masks_note = TRUE };
    g_autoptr(RvWorkflow) workflow = clerk_teach_and_store((Lesson){
        .rows = "ipp;day|0048213;2026-03-12|0051177;2026-11-02",
        .recordings = { "click Patients|open 0048213|fill Note 12032026|click Enregistrer",
                        "click Patients|open 0051177|fill Note 02112026|click Enregistrer" },
        .habits = habits });
    g_assert_cmpint(rv_workflow_find_variable(workflow, "day")->type, ==, RV_TYPE_DATE);
    g_assert_cmpint(rv_workflow_find_variable(workflow, "ipp")->type, ==, RV_TYPE_IDENTIFIER);
    g_autoptr(Office) office = office_new(habits, (Mishaps){ 0 });
    office_enter(office, workflow, "ipp;day|0048218;2026-04-03", "done");
    assert_saved(office, "0048218;;;03/04/2026");
}

static void test_day_that_never_was_fails_its_row(void)
{
    g_autoptr(RvWorkflow) workflow = clerk_teach_and_store(
        (Lesson){ "click Patients|open {ipp}|fill Note {day}|click Enregistrer",
                  "ipp;day|0048213;25/03/2026|0051177;02/11/2026" });
    g_autoptr(Office) office = office_new((Habits){ 0 }, (Mishaps){ 0 });
    office_enter(office, workflow, "ipp;day|0048218;31/04/2026|0048231;30/04/2026", "failed done");
    assert_contains(office->reasons->str, "does not exist");
    assert_saved(office, "0048231;;;30/04/2026");
}

/* The line shows no number here: only the form tells which record is open. */
static void test_column_on_a_later_screen_is_a_check(void)
{
    Habits habits = { .hides_numbers = TRUE };
    g_autoptr(RvWorkflow) workflow =
        clerk_teach_and_store((Lesson){ "click Patients|open {name}|click Enregistrer",
                                        "name;ipp|ROUX;0048213|MOREAU;0051177", .habits = habits });
    g_autoptr(Office) office = office_new(habits, (Mishaps){ 0 });
    office_enter(office, workflow, "name;ipp|LEROY;0048281|GARNIER;0048231", "failed done");
    assert_contains(office->reasons->str, "does not show this row's {ipp}");
    assert_saved(office, "0048231;;;");
}

/* The warning comes as the form opens, in the place of the effect that holds the check. */
static void test_optional_screen_keeps_the_check(gconstpointer check_is_a_column)
{
    Habits habits = { .warning = "Le séjour est très long",
                      .warned_ipp = "0051177",
                      .warns_on_opening = TRUE,
                      .hides_numbers = check_is_a_column != NULL };
    g_autoptr(RvWorkflow) workflow = clerk_teach_and_store(
        (Lesson){ .rows = "name;ipp|ROUX;0048213|MOREAU;0051177",
                  .recordings = { "click Patients|open ROUX|click Enregistrer",
                                  "click Patients|open MOREAU|click Continuer|click Enregistrer" },
                  .habits = habits });
    habits.warned_ipp = "0048213";
    habits.opens_first_patient = TRUE;
    g_autoptr(Office) office = office_new(habits, (Mishaps){ 0 });
    office_enter(office, workflow, "name;ipp|LEROY;0048218|ROUX;0048213", "uncertain done");
    assert_contains(office->reasons->str, "does not show this row's {ipp}");
    assert_saved(office, "0048213;;;");
}

static void test_column_chooses_a_branch(void)
{
    g_autoptr(RvWorkflow) workflow = clerk_teach_and_store(
        (Lesson){ .rows = "ipp;payer|0048213;patient|0051177;caisse",
                  .recordings = { "click Patients|open 0048213|click Enregistrer",
                                  "click Patients|open 0051177|tick|click Enregistrer" } });
    g_autoptr(Office) office = office_new((Habits){ 0 }, (Mishaps){ 0 });
    office_enter(office, workflow, "ipp;payer|0048218;Patient", "done");
    g_assert_cmpint(office->billing.ticked_invoices, ==, 0);
    office_enter(office, workflow, "ipp;payer|0048231;Caisse", "done");
    g_assert_cmpint(office->billing.ticked_invoices, ==, 1);
    g_autoptr(RvSheet) unknown = sheet_of("ipp;payer|0048213;mutuelle");
    g_autoptr(GError) error = NULL;
    g_assert_null(rv_batch_new(workflow, unknown, &error));
    assert_contains(error->message, "no demonstration had this value");
}

static void test_only_the_known_warning_is_confirmed(void)
{
    Habits habits = { .warning = "Le séjour est très long", .warned_ipp = "0051177" };
    g_autoptr(RvWorkflow) workflow = clerk_teach_and_store((Lesson){
        .rows = SHOWN,
        .recordings = { "click Patients|open 0048213|fill Montant 45,10|click Enregistrer",
                        "click Patients|open 0051177|fill Montant 312|click Enregistrer|"
                        "click Continuer" },
        .habits = habits });
    assert_steps_hold(workflow, "! Click \"Continuer\", if \"Le séjour est très long\" comes up");
    habits.warned_ipp = "0048218";
    g_autoptr(Office) office = office_new(habits, (Mishaps){ 0 });
    office_enter(office, workflow, NEW_ROWS, "done done");
    assert_saved(office, "0048218;79,1;;|0048231;8;;");
    habits.warning = "Cette facture existe déjà";
    g_autoptr(Office) other = office_new(habits, (Mishaps){ 0 });
    office_enter(other, workflow, "ipp;amount|0048218;79,1", "uncertain");
    assert_saved(other, "");
}

static void enter_thirty_acts(const RvWorkflow *workflow, Habits habits)
{
    g_autoptr(GString) rows = g_string_new("ipp;amount");
    g_autoptr(GString) saved = g_string_new("0048218;");
    for (int act = 21; act <= 50; act++) {
        g_string_append_printf(rows, "|0048218;%d", act);
        g_string_append_printf(saved, "%d+", act);
    }
    g_autoptr(Office) office = office_new(habits, (Mishaps){ 0 });
    office_enter(office, workflow, rows->str, "done");
    assert_saved(office, g_string_append(saved, ";;")->str);
}

static void test_loop_enters_every_act(void)
{
#define ACT(amount) "fill Montant " amount "|click Ajouter|"
    Habits habits = { .takes_acts = TRUE };
    g_autoptr(RvWorkflow) workflow = clerk_teach_and_store((Lesson){
        .rows = "ipp;amount|0048213;45,10|0048213;23|0051177;312",
        .recordings = { "click Patients|open 0048213|" ACT("45,10") ACT("23") "click Enregistrer",
                        "click Patients|open 0051177|" ACT("312") "click Enregistrer" },
        .habits = habits });
    assert_steps_hold(workflow, "! Click \"Ajouter\", for each sub-row\n! Click \"Enregistrer\"\n");
    const char *rows = "ipp;amount|0048218;79,1|0048218;25|0048218;25|0048231;64";
    g_autoptr(Office) office = office_new(habits, (Mishaps){ 0 });
    office_enter(office, workflow, rows, "done done");
    assert_saved(office, "0048218;79,1+25+25+;;|0048231;64+;;");
    /* A stay that comes back with more acts gets only those, and only once. */
    for (int again = 0; again < 2; again++) {
        office_enter(
            office, workflow,
            "ipp;amount|0048231;64|0048218;25|0048218;8|0048218;25|0048218;25|0048218;79,1",
            "done done");
        assert_saved(office, "0048218;79,1+25+25+;;|0048231;64+;;|0048218;8+25+;;");
    }
    g_autoptr(Office) cut = office_new(habits, (Mishaps){ .stop_after = 4 });
    office_enter(cut, workflow, "ipp;amount|0048218;79,1", "uncertain");
    cut->mishaps.stop_after = 0;
    office_enter(cut, workflow, "ipp;amount|0048218;79,1|0048218;8", "uncertain");
    g_assert_cmpint(cut->clicks, ==, 4);
    enter_thirty_acts(workflow, habits);
    /* With input lost, no invoice may lack an act or have one twice. */
    for (guint32 seed = 1; seed <= (g_test_slow() ? 60 : 3); seed++) {
        g_autoptr(Office) lossy = office_new(habits, (Mishaps){ seed, 0, 300, .loss_percent = 5 });
        g_autoptr(RvSheet) sheet = sheet_of("ipp;amount|0048218;79,1|0048218;25|0048218;25");
        g_autoptr(RvBatch) batch = rv_batch_new(workflow, sheet, NULL);
        g_assert_true(office_run(lossy, batch, NULL));
        assert_saved(lossy,
                     g_str_equal(lossy->statuses->str, "done") ? "0048218;79,1+25+25+;;" : "");
    }
}

/* Ajouter only makes room for the next act: the last one is saved from its field. */
static void test_step_between_sub_rows(void)
{
    Habits habits = { .takes_acts = TRUE };
    g_autoptr(RvWorkflow) workflow =
        clerk_teach_and_store((Lesson){ .rows = "ipp;amount|0048213;45,10|0048213;23",
                                        .recordings = { "click Patients|open 0048213|" ACT(
                                            "45,10") "fill Montant 23|click Enregistrer" },
                                        .habits = habits });
    g_autoptr(Office) office = office_new(habits, (Mishaps){ 0 });
    office_enter(office, workflow, "ipp;amount|0048218;79,1|0048218;25|0048218;36|0048231;64",
                 "done done");
    assert_saved(office, "0048218;79,1+25+36;;|0048231;64;;");
}

static void test_column_shown_after_the_write_is_read_out(void)
{
    g_autoptr(RvWorkflow) workflow = clerk_teach_and_store(
        (Lesson){ BILL, "ipp;amount;number|0048213;45,10;F26-0417|0051177;312;F26-0517",
                  .habits.first_number = 417 });
    assert_steps_hold(workflow, "! Click \"Enregistrer\"\nRead {number} after \"Facture\"\n");
    /* The first row's number stays on the status line while the second is saved. */
    g_autoptr(Office) office =
        office_new((Habits){ .first_number = 2938, .saving_ms = 2000 }, (Mishaps){ 0 });
    for (int run = 0; run < 2; run++) {
        office_enter(office, workflow, NEW_ROWS, "done done");
        g_assert_cmpstr(office->results->str, ==, "{'number':'F26-2938'}{'number':'F26-2939'}");
    }
    office_enter(office, workflow, "ipp;amount;number|0048218;79,1;F26-2938", "done");
    g_assert_cmpuint(office->billing.invoices->len, ==, 2);
    office->billing.habits.first_number = 2937; /* so the next one has the same number */
    office_enter(office, workflow, "ipp;amount|0048213;5", "uncertain");
    assert_contains(office->reasons->str, "still shows the value of an earlier row");
}

static void test_value_read_by_hot_key_is_typed_later(void)
{
#define NOTE(number) "|read number|fill Référence " number "|click Noter"
    Habits habits = { .first_number = 417, .has_register = TRUE };
    g_autoptr(RvWorkflow) workflow = clerk_teach_and_store((Lesson){
        .rows = SHOWN,
        .recordings = { "click Patients|open 0048213|fill Montant 45,10|click Enregistrer" NOTE(
                            "F26-0417"),
                        "click Patients|open 0051177|fill Montant 312|click Enregistrer" NOTE(
                            "F26-0517") },
        .habits = habits });
    assert_steps_hold(workflow, "Type {facture} into \"Référence :\"");
    habits.first_number = 2938;
    g_autoptr(Office) office = office_new(habits, (Mishaps){ 0 });
    office_enter(office, workflow, NEW_ROWS, "done done");
    assert_saved(office, "0048218;79,1;;|F26-2938|0048231;8;;|F26-2940");
}

static void test_table_is_read_through_its_scrolling(void)
{
    g_autoptr(RvWorkflow) workflow = clerk_teach_and_store((Lesson){
        "click Patients|table heading|open {ipp}|click Enregistrer", "ipp|0048213|0051177" });
    g_autoptr(Office) office = office_new((Habits){ .hidden_lines = 1 }, (Mishaps){ 0 });
    office->billing.view.lines_scrolled = 1;
    office_enter(office, workflow, "ipp|0048218", "done");
    g_assert_cmpstr(office->results->str, ==,
                    "{'table':[{'Numéro':'0048213','Nom':'ROUX','Service':'Cardiologie'},"
                    "{'Numéro':'0048218','Nom':'LEROY','Service':'Urologie'},"
                    "{'Numéro':'0051177','Nom':'MOREAU','Service':'Pédiatrie'},"
                    "{'Numéro':'0048231','Nom':'GARNIER','Service':'Urologie'}]}");
}

/* The demonstration's table has two lines; the run's has four, one of them out of view. */
static void test_loop_over_a_table(void)
{
    g_autoptr(RvWorkflow) workflow = clerk_teach_and_store(
        (Lesson){ .rows = "x|y",
                  .withholds_rows = TRUE,
                  .habits = { .has_register = TRUE, .hidden_lines = 2 },
                  .recordings = { "click Patients|table heading|fill Référence 0048213|click Noter|"
                                  "fill Référence 0048218|click Noter" } });
    assert_steps_hold(workflow, "Type {table.Numéro} into \"Référence :\", for each sub-row");
    g_autoptr(Office) office =
        office_new((Habits){ .has_register = TRUE, .hidden_lines = 1 }, (Mishaps){ 0 });
    office_enter(office, workflow, "x|y", "done");
    assert_saved(office, "0048213|0048218|0051177|0048231");

    /* With no rows, a run that was cut short must not start the table again. */
    g_autoptr(RvBatch) batch = rv_batch_new(workflow, NULL, NULL);
    g_autoptr(Office) cut =
        office_new((Habits){ .has_register = TRUE }, (Mishaps){ .stop_after = 4 });
    for (int run = 0; run < 2; run++, cut->mishaps.stop_after = 0) {
        g_assert_true(office_run(cut, batch, NULL));
        g_assert_cmpstr(cut->statuses->str, ==, "uncertain");
    }
    assert_saved(cut, "0048213");
}

/* However late the wheel is answered, a table is read whole or not at all. */
static void test_table_with_a_late_wheel(void)
{
    g_autoptr(RvWorkflow) workflow = clerk_teach_and_store((Lesson){
        "click Patients|table heading|open {ipp}|click Enregistrer", "ipp|0048213|0051177" });
    g_autoptr(RvSheet) sheet = sheet_of("ipp|0048218");
    g_autoptr(RvBatch) batch = rv_batch_new(workflow, sheet, NULL);
    for (guint32 seed = 1; seed <= (g_test_slow() ? 40 : 4); seed++) {
        g_autoptr(Office) office =
            office_new((Habits){ .hidden_lines = 1 }, (Mishaps){ seed, 2000, 3300 });
        g_assert_true(office_run(office, batch, NULL));
        if (office->results->len > 0)
            assert_contains(office->results->str, "GARNIER");
    }
}

static void test_known_error(gconstpointer kind)
{
    gboolean is_system = g_str_equal(kind, "system");
    Habits habits = { .refused_amount = "79,1" };
    g_autoptr(RvWorkflow) workflow = clerk_teach_and_store((Lesson){
        BILL, SHOWN, .habits = habits, .is_system_error = is_system,
        .error_is_a_still = g_str_equal(kind, "still"),
        .error =
            "click Patients|open 0048213|fill Montant 79,1|click Enregistrer|record|click OK" });
    g_autoptr(Office) office = office_new(habits, (Mishaps){ 0 });
    office_enter(office, workflow, NEW_ROWS, is_system ? "uncertain done" : "failed done");
    g_assert_cmpstr(office->results->str, ==, "Le plafond est dépassé");
    assert_saved(office, "0048231;8;;");
}

/* The acts that were added may have been saved, whatever the refusal says. */
static void test_refusal_after_an_earlier_write_is_uncertain(void)
{
    Habits habits = { .takes_acts = TRUE, .refused_amount = "79,1" };
    g_autoptr(RvWorkflow) workflow = clerk_teach_and_store((Lesson){
        "click Patients|open {ipp}|" ACT("20") "fill Montant {amount}|click Enregistrer", SHOWN,
        .habits = habits,
        .error =
            "click Patients|open 0048213|fill Montant 79,1|click Enregistrer|record|click OK" });
    g_autoptr(Office) office = office_new(habits, (Mishaps){ 0 });
    office_enter(office, workflow, "ipp;amount|0048218;79,1", "uncertain");
    g_assert_cmpstr(office->results->str, ==, "Le plafond est dépassé");
}

static RvWorkflow *teach_callee(const char *name, gpointer data G_GNUC_UNUSED,
                                GError **error G_GNUC_UNUSED)
{
    if (g_str_equal(name, "login"))
        return clerk_teach_and_store((Lesson){ "fill Médecin robot|click Se connecter", "x|y", TRUE,
                                               .habits.asks_login = TRUE });
    return clerk_teach_and_store((Lesson){ "fill Référence {number}|click Noter",
                                           "number|F26-0417|F26-0529",
                                           .habits.has_register = TRUE });
}

static void test_login_is_called_when_its_screen_shows(void)
{
    g_autoptr(RvWorkflow) workflow = clerk_teach_and_store((Lesson){ BILL, SHOWN });
    rv_workflow_add_call(workflow, "login", TRUE);
    g_assert_true(rv_workflow_link(workflow, teach_callee, NULL, NULL));
    g_autoptr(Office) office = office_new((Habits){ .asks_login = TRUE }, (Mishaps){ 0 });
    office_enter(office, workflow, "ipp;amount|0048281;5|0048218;79,1", "failed done");
    g_assert_cmpint(office->billing.logins_asked, ==, 1);
    g_autoptr(Office) locked =
        office_new((Habits){ .asks_login = TRUE, .refuses_login = TRUE }, (Mishaps){ 0 });
    office_enter(locked, workflow, NEW_ROWS, "skipped skipped");
    assert_contains(locked->reasons->str, "In \"login\": Step 3");
    g_assert_cmpint(locked->billing.logins_asked, ==, 1);
}

static void test_called_workflow_gets_what_was_read(void)
{
    Habits habits = { .first_number = 417, .has_register = TRUE };
    g_autoptr(RvWorkflow) workflow = clerk_teach_and_store((Lesson){
        BILL, "ipp;amount;number|0048213;45,10;F26-0417|0051177;312;F26-0517", .habits = habits });
    rv_workflow_add_call(workflow, "register", FALSE);
    g_assert_true(rv_workflow_link(workflow, teach_callee, NULL, NULL));
    habits.first_number = 2938;
    g_autoptr(Office) office = office_new(habits, (Mishaps){ 0 });
    office_enter(office, workflow, "ipp;amount|0048218;79,1", "done");
    assert_saved(office, "0048218;79,1;;|F26-2938");
    /* A kill after any click, here or in the called workflow, costs nothing. */
    for (int click = 1; click <= office->clicks; click++) {
        g_autoptr(Office) killed =
            office_new(habits, (Mishaps){ .troubles = { { TROUBLE_KILL, click } } });
        office_enter(killed, workflow, "ipp;amount|0048218;79,1", "done");
        assert_saved(killed, "0048218;79,1;;|F26-2938");
    }
    g_autoptr(Office) without = office_new((Habits){ .first_number = 2938 }, (Mishaps){ 0 });
    office_enter(without, workflow, NEW_ROWS, "uncertain skipped");
    assert_contains(without->reasons->str, "In \"register\"");
}

/* Two patients are in urology, and the list shows only one of them at first. */
static void test_twin_out_of_view_stops_the_row(void)
{
    g_autoptr(RvWorkflow) workflow = clerk_teach_and_store(
        (Lesson){ "click Patients|open {ward}|click Enregistrer", "ward|Cardiologie|Pédiatrie" });
    g_autoptr(Office) office = office_new((Habits){ .hidden_lines = 1 }, (Mishaps){ 0 });
    office_enter(office, workflow, "ward|Urologie|Cardiologie", "failed done");
    assert_contains(office->reasons->str, "More than one line");
    assert_saved(office, "0048213;;;");
}

static void test_wait_follows_the_clerks(void)
{
    g_autoptr(RvWorkflow) workflow =
        clerk_teach_and_store((Lesson){ BILL "|wait|click Accueil", SHOWN });
    g_assert_cmpuint(workflow->noise->len, ==, 0);
    g_autoptr(Office) office = office_new((Habits){ .saving_ms = 100000 }, (Mishaps){ 0 });
    office_enter(office, workflow, "ipp;amount|0048218;79,1", "done");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/day-that-never-was", test_day_that_never_was_fails_its_row);
    g_test_add_func("/date-goes-into-a-mask", test_date_goes_into_a_mask);
    g_test_add_func("/column-on-a-later-screen-is-a-check",
                    test_column_on_a_later_screen_is_a_check);
    g_test_add_data_func("/branch/keeps-the-line-check", NULL,
                         test_optional_screen_keeps_the_check);
    g_test_add_data_func("/branch/keeps-the-column-check", "column",
                         test_optional_screen_keeps_the_check);
    g_test_add_func("/branch/by-column", test_column_chooses_a_branch);
    g_test_add_func("/branch/by-screen", test_only_the_known_warning_is_confirmed);
    g_test_add_func("/loop/every-act", test_loop_enters_every_act);
    g_test_add_func("/loop/step-between", test_step_between_sub_rows);
    g_test_add_func("/loop/over-a-table", test_loop_over_a_table);
    g_test_add_func("/read/by-column", test_column_shown_after_the_write_is_read_out);
    g_test_add_func("/read/by-hot-key", test_value_read_by_hot_key_is_typed_later);
    g_test_add_func("/read/table", test_table_is_read_through_its_scrolling);
    g_test_add_func("/read/table-with-a-late-wheel", test_table_with_a_late_wheel);
    g_test_add_data_func("/error/business", "business", test_known_error);
    g_test_add_data_func("/error/from-a-stop", "still", test_known_error);
    g_test_add_data_func("/error/system", "system", test_known_error);
    g_test_add_func("/error/after-a-write", test_refusal_after_an_earlier_write_is_uncertain);
    g_test_add_func("/call/login", test_login_is_called_when_its_screen_shows);
    g_test_add_func("/call/then", test_called_workflow_gets_what_was_read);
    g_test_add_func("/twin-out-of-view", test_twin_out_of_view_stops_the_row);
    g_test_add_func("/wait-follows-the-clerks", test_wait_follows_the_clerks);
    return run_suite();
}
