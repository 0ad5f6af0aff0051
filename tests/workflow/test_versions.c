#include "support/clerk.h"
#include "support/suite.h"
#include "workflow/versions.h"

#define ROWS "ipp;amount;note|0048213;45,10;Urgent|0051177;312;Rappel"
#define OPEN "click Patients|open {ipp}|"
#define BILL OPEN "fill Montant {amount}|click Enregistrer"

enum { TYPING = 3, SAVING = 4 };

static RvWorkflow *teach(const char *script)
{
    return clerk_teach_and_store((Lesson){ script, ROWS });
}

static gboolean behave_alike(const RvWorkflow *a, const RvWorkflow *b)
{
    g_autofree char *first = rv_workflow_fingerprint(a, FALSE);
    g_autofree char *second = rv_workflow_fingerprint(b, FALSE);
    g_autoptr(json_t) changes = rv_workflow_diff(a, b);
    g_assert_cmpint(g_str_equal(first, second), ==, json_array_size(changes) == 0);
    return g_str_equal(first, second);
}

static void test_only_behaviour_counts(void)
{
    g_autoptr(RvWorkflow) first = teach(BILL);
    g_autoptr(RvWorkflow) again = teach(BILL);
    RvStep *saving = rv_workflow_get_step(again, SAVING);
    saving->usual_ms += 5000;
    g_assert_true(behave_alike(first, again));
    saving->possible_write = FALSE;
    g_assert_false(behave_alike(first, again));
    saving->possible_write = TRUE;
    g_clear_pointer(&saving->rereads[0], g_free);
    g_assert_false(behave_alike(first, again));
}

static RvWorkflow *load_callee(const char *name G_GNUC_UNUSED, gpointer script,
                               GError **error G_GNUC_UNUSED)
{
    return teach(script);
}

static void test_callee_is_part_of_it(void)
{
    g_autoptr(GPtrArray) fingerprints = g_ptr_array_new_with_free_func(g_free);
    const char *const scripts[] = { BILL, OPEN "fill Note {amount}|click Enregistrer" };
    for (gsize i = 0; i < G_N_ELEMENTS(scripts); i++) {
        g_autoptr(RvWorkflow) caller = teach(BILL);
        rv_workflow_add_call(caller, "register", FALSE);
        g_assert_true(rv_workflow_link(caller, load_callee, (gpointer)scripts[i], NULL));
        g_ptr_array_add(fingerprints, rv_workflow_fingerprint(caller, TRUE));
    }
    g_assert_cmpstr(fingerprints->pdata[0], !=, fingerprints->pdata[1]);
}

static void test_diff_names_the_steps(void)
{
    g_autoptr(RvWorkflow) older = teach(BILL);
    g_autoptr(RvWorkflow) newer =
        teach(OPEN "fill Montant {amount}|fill Note {note}|click Enregistrer");
    g_autoptr(json_t) changes = rv_workflow_diff(older, newer);
    g_autofree char *text = json_dumps(changes, 0);
    assert_contains(text, "{\"change\": \"added\", \"is\": 6, \"says\": \"Type {note} into");
    assert_contains(text, "\"change\": \"changed\", \"was\": 5, \"is\": 7");
    g_assert_null(strstr(text, "removed"));
}

static void test_export_holds_no_secret(void)
{
    g_autoptr(RvWorkflow) workflow = clerk_teach_and_store((Lesson){
        "click Patients|open 0048213|fill Montant Sapin-7140|fill Note Zoé|click Enregistrer",
        "x|y", .withholds_rows = TRUE });
    RvTyping *typing = &rv_workflow_get_step(workflow, TYPING)->typing;
    g_free(typing->text.pattern);
    typing->text.pattern = g_strdup("Sapin-7140");
    typing->shown = RV_SHOWN_HIDDEN;
    g_autofree char *words = rv_step_describe(rv_workflow_get_step(workflow, TYPING));
    g_assert_cmpstr(words, ==, "Type a hidden text");
    g_autoptr(json_t) copy = rv_workflow_to_json(workflow);
    rv_workflow_add_error(workflow, rv_workflow_from_json(copy, NULL));
    g_assert_cmpint(rv_workflow_strip_secrets(workflow), ==, 1);
    g_autoptr(json_t) document = rv_workflow_to_json(workflow);
    g_autofree char *text = json_dumps(document, 0);
    g_assert_null(strstr(text, "Sapin-7140"));
    g_assert_null(strstr(text, "as_shown"));
    g_autoptr(RvWorkflow) imported = rv_workflow_from_json(document, NULL);
    g_assert_true(rv_workflow_find_variable(imported, "hidden_1")->is_in_vault);
}

static void test_lesson_must_use_the_row_alike(void)
{
    g_autoptr(RvWorkflow) workflow = teach(BILL);
    g_autoptr(RvWorkflow) untouched = teach(BILL);
    const char *const scripts[] = { "click Patients", "click Patients|click Accueil" };
    for (gsize i = 0; i < G_N_ELEMENTS(scripts); i++) {
        g_autoptr(RvWorkflow) lesson =
            clerk_teach_and_store((Lesson){ scripts[i], "x|y", .withholds_rows = TRUE });
        g_autoptr(GError) error = NULL;
        g_assert_false(rv_workflow_reteach(workflow, 1, lesson, &error));
        g_assert_error(error, RV_ERROR, RV_ERROR_BAD_INPUT);
        g_assert_true(behave_alike(workflow, untouched));
    }
}

static void test_new_gesture_may_save(void)
{
    g_autoptr(RvWorkflow) workflow = teach(BILL);
    g_autoptr(RvWorkflow) lesson = teach(BILL);
    g_ptr_array_remove_range(lesson->steps, 0, SAVING);
    g_assert_false(rv_workflow_get_step(workflow, 0)->possible_write);
    g_assert_true(rv_workflow_reteach(workflow, 0, lesson, NULL));
    g_assert_true(rv_workflow_get_step(workflow, 0)->possible_write);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/only-behaviour-counts", test_only_behaviour_counts);
    g_test_add_func("/callee-is-part-of-it", test_callee_is_part_of_it);
    g_test_add_func("/diff-names-the-steps", test_diff_names_the_steps);
    g_test_add_func("/export-holds-no-secret", test_export_holds_no_secret);
    g_test_add_func("/lesson-must-use-the-row-alike", test_lesson_must_use_the_row_alike);
    g_test_add_func("/new-gesture-may-save", test_new_gesture_may_save);
    return run_suite();
}
