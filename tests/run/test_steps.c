/* Tasks of their own, for the steps that the invoice of test_run.c does not have. */
#include "run/office.h"
#include "support/clerk.h"
#include "support/suite.h"

#include <string.h>

static void test_checkbox_step_means_a_state(void)
{
    g_autoptr(RvWorkflow) workflow = clerk_teach_and_store(
        (Lesson){ "click Patients|open {ipp}|tick|click Enregistrer", "ipp|0048213|0051177" });
    for (int i = 0; i < 4; i++) {
        g_autoptr(Office) office = office_new((Habits){ .opens_ticked = i % 2 },
                                              (Mishaps){ .look.theme = i < 2 ? &LIGHT : &DARK });
        office_enter(office, workflow, "ipp|0048218|0048231", "done done");
        g_assert_cmpint(office->billing.ticked_invoices, ==, 2);
        g_assert_cmpint(office->clicks, ==, office->billing.habits.opens_ticked ? 6 : 8);
    }
}

static void test_ticked_box_takes_the_focus_for_a_key(void)
{
    g_autoptr(RvWorkflow) workflow = clerk_teach_and_store((Lesson){
        "click Patients|open {ipp}|tick|key Tab|click Enregistrer", "ipp|0048213|0051177" });
    g_autoptr(Office) office = office_new((Habits){ .opens_ticked = TRUE }, (Mishaps){ 0 });
    office_enter(office, workflow, "ipp|0048218", "done");
    g_assert_cmpint(office->billing.ticked_invoices, ==, 1);
    g_assert_cmpint(office->clicks, ==, 3);
    g_assert_cmpint(office->drags, ==, 1);
}

/* The two forms differ by nothing else. */
static void test_title_tells_another_window(void)
{
    Habits invoice = { .form_title = "Nouvelle facture" };
    g_autoptr(RvWorkflow) workflow = clerk_teach_and_store(
        (Lesson){ "click Patients|open {ipp}|fill Montant {amount}|click Enregistrer",
                  "ipp;amount|0048213;45,10|0051177;312", .habits = invoice });
    g_autoptr(Office) same = office_new(invoice, (Mishaps){ .look.scale = 1.5 });
    office_enter(same, workflow, "ipp;amount|0048218;79,1", "done");
    g_autoptr(Office) other =
        office_new((Habits){ .form_title = "Avoir à rembourser" }, (Mishaps){ 0 });
    office_enter(other, workflow, "ipp;amount|0048218;79,1", "failed");
    assert_contains(other->reasons->str,
                    "Another window came up in the place of \"Nouvelle facture\"");
    g_assert_true(g_str_has_suffix(other->evidence->str, ".{ipp}")); /* and no amount shows */
    g_assert_cmpuint(other->billing.invoices->len, ==, 0);
}

static void test_next_row_does_not_save_a_failed_cell(void)
{
    Habits habits = { .edits_cells = TRUE };
    g_autoptr(RvWorkflow) workflow = clerk_teach_and_store(
        (Lesson){ "click Patients|open ward of {ipp}|type {ward}|click Facturer",
                  "ipp;ward|0048213;Gériatrie|0051177;Maternité", .habits = habits });
    for (habits.ignores_escape = 0; habits.ignores_escape < 2; habits.ignores_escape++) {
        g_autoptr(Office) office = office_new(habits, (Mishaps){ 0 });
        office->billing.view.cannot_bill = TRUE;
        office_enter(office, workflow, "ipp;ward|0048218;Neurologie|0048231;Oncologie",
                     habits.ignores_escape ? "uncertain uncertain" : "failed failed");
        g_assert_cmpuint(office->billing.invoices->len, ==, habits.ignores_escape);
    }
}

/* As when a grid that is busy ignores a click, and keys go to its current cell. */
static void test_text_in_another_line_is_not_saved(void)
{
    Habits habits = { .edits_cells = TRUE };
    g_autoptr(RvWorkflow) workflow = clerk_teach_and_store(
        (Lesson){ "click Patients|open ward of {ipp}|type {ward}|click Facturer",
                  "ipp;ward|0048213;Gériatrie|0051177;Maternité", .habits = habits });
    rv_workflow_get_step(workflow, 1)->effect.selects = FALSE; /* a sheet only frames its cell */
    habits.opens_first_patient = TRUE;
    g_autoptr(Office) office = office_new(habits, (Mishaps){ 0 });
    office_enter(office, workflow, "ipp;ward|0048231;Oncologie", "failed");
    g_assert_cmpuint(office->billing.invoices->len, ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/checkbox-step-means-a-state", test_checkbox_step_means_a_state);
    g_test_add_func("/ticked-box-takes-the-focus-for-a-key",
                    test_ticked_box_takes_the_focus_for_a_key);
    g_test_add_func("/title-tells-another-window", test_title_tells_another_window);
    g_test_add_func("/next-row-does-not-save-a-failed-cell",
                    test_next_row_does_not_save_a_failed_cell);
    g_test_add_func("/text-in-another-line-is-not-saved", test_text_in_another_line_is_not_saved);
    return run_suite();
}
