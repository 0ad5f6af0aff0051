/* How a row is known again in a file that was sorted anew or corrected. */
#include "run/batch.h"
#include "run/bill.h"
#include "run/office.h"
#include "support/clerk.h"
#include "support/suite.h"

static const Habits LIT = { .lights_up = TRUE };

static void test_cut_row_comes_first_in_a_resorted_file(void)
{
    g_autoptr(RvWorkflow) own = teach_bill();
    g_autoptr(Office) office =
        office_new(LIT, (Mishaps){ .troubles = { { TROUBLE_KILL, SAVING } } });
    g_autoptr(RvSheet) sheet = sheet_of(HEADER ROW);
    g_autoptr(RvBatch) batch = rv_batch_new(own, sheet, NULL);
    g_assert_false(office_run(office, batch, NULL));
    office_enter(office, own, HEADER NEXT_ROW "|" ROW, "done done");
    assert_saved(office, SAVED "|" NEXT_SAVED);
}

static void test_key_tells_a_row_whatever_else_changes(void)
{
    g_autoptr(RvWorkflow) own = teach_bill();
    g_autoptr(Office) office = office_new(LIT, (Mishaps){ 0 });
    office_enter(office, own, "invoice;" HEADER "F1;" ROW "|F2;" NEXT_ROW, "done done");
    g_strfreev(own->business_key);
    own->business_key = g_strsplit("Invoice", " ", -1);
    office_enter(office, own,
                 "checked;invoice;" HEADER "yes;F2;0048231;65;Solde|no;F3;" ROW "|yes;F1;" ROW,
                 "skipped done done");
    assert_contains(office->reasons->str, "same key and other values");
    assert_saved(office, SAVED "|" NEXT_SAVED "|" SAVED);
}

/* Its file was corrected, and entered, before anyone looked at the failure. */
static void test_retry_heeds_the_key(void)
{
    g_autoptr(RvWorkflow) own = teach_bill();
    g_strfreev(own->business_key);
    own->business_key = g_strsplit("note", " ", -1);
    g_autoptr(Office) office = office_new(LIT, (Mishaps){ 0 });
    office->billing.habits.save_caption = "Supprimer";
    g_autoptr(RvSheet) sheet = sheet_of(HEADER "0048218;8;Relance");
    g_autoptr(RvBatch) batch = rv_batch_new(own, sheet, NULL);
    g_assert_true(office_run(office, batch, NULL));
    office->billing.habits.save_caption = NULL;
    office_enter(office, own, HEADER ROW, "done");
    g_autofree char *identity = rv_batch_identity(batch, 0);
    office->identity = identity;
    office_enter(office, own, HEADER "0048218;8;Relance", "skipped");
    assert_saved(office, SAVED);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/kill/cut-row-comes-first", test_cut_row_comes_first_in_a_resorted_file);
    g_test_add_func("/key/tells-a-row", test_key_tells_a_row_whatever_else_changes);
    g_test_add_func("/key/retry-heeds-it", test_retry_heeds_the_key);
    return run_suite();
}
