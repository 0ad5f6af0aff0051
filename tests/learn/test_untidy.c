/* Demonstrations with slips, several rows in one, or that contradict their rows or each other. */
#include "support/clerk.h"
#include "support/suite.h"

#define ROWS "ipp;amount|0048213;45,10|0051177;312"
#define FIRST "click Patients|open 0048213|fill Montant 45,10|click Enregistrer"
#define SECOND(slip) "click Patients|" slip "open 0051177|fill Montant 312|click Enregistrer"
#define TICKED "click Patients|open 0051177|tick|fill Montant 312|click Enregistrer"

#define OPENS "Click \"Patients\"\nDouble-click the line that holds {ipp}\n"
#define BILLS                                                                                      \
    "Click the field right of \"Montant :\"\nType {amount} into \"Montant :\"\n"                   \
    "! Click \"Enregistrer\"\n"

typedef struct {
    const char *path;
    Lesson lesson;
    const char *steps;
    const char *noise; /* for each: its numbers, then its reason's first word after "a" */
} Case;

static const Case cases[] = {
    { "/noise/stray-typo-and-pause",
      { .rows = ROWS,
        .recordings = { FIRST, "click Patients|click nothing|open 0051177|wait|fill Montant 32<12|"
                               "click Enregistrer" } },
      OPENS BILLS,
      "2.2 stray, 2.3 long, 2.5 typo" },
    { "/noise/twin-gestures-told-by-their-waits",
      { .rows = ROWS,
        .recordings = { "click Patients|wait|open 0048213|fill Montant 45,10|click Enregistrer",
                        SECOND("wait|click Patients|") } },
      OPENS BILLS,
      "2.2 stray" },
    { "/noise/detour",
      { .rows = ROWS,
        .recordings = { FIRST, "click Patients|open 0051177|fill Montant 312|click Enregistrer|"
                               "click Accueil|click Patients" } },
      OPENS BILLS,
      "2.6 detour, 2.7 detour" },
    { "/noise/detour-beside-a-spare-column",
      { .rows = "ipp;amount;batch|0048213;45,10;matin|0051177;312;soir",
        .recordings = { FIRST, SECOND("") "|click Accueil|click Patients" } },
      OPENS BILLS,
      "2.6 detour, 2.7 detour" },
    { "/episodes/same-first-cell-is-no-loop",
      { .rows = "batch;ipp;amount|matin;0048213;45,10|matin;0051177;312",
        .recordings = { FIRST "|" SECOND("") } },
      OPENS BILLS,
      "" },
    { "/noise/dropped",
      { .rows = ROWS, .recordings = { FIRST, TICKED }, .ruling = { 2, 3, 0, RV_NOISE_DROPPED } },
      OPENS BILLS,
      "2.3 out" },
    { "/noise/kept",
      { .rows = ROWS, .recordings = { FIRST, TICKED }, .ruling = { 2, 3, 0, RV_NOISE_KEPT } },
      OPENS "! Tick \"Tiers payant\"\n" BILLS,
      "2.3 as" },
    { "/episodes/same-steps",
      { .rows = ROWS "|0048231;8,5",
        .recordings = { FIRST "|open 0051177|fill Montant 312|click Enregistrer",
                        "click Patients|open 0048231|fill Montant 8,5|click Enregistrer" } },
      "Click \"Patients\", if the screen calls for it\n"
      "Double-click the line that holds {ipp}\n" BILLS,
      "" },
    { "/guard/blank",
      { .rows = "ipp;amount;paid|0048213;45,10;le 3|0051177;312;",
        .recordings = { FIRST, TICKED } },
      OPENS "! Tick \"Tiers payant\", if {paid} is blank\n" BILLS,
      "" },
    { "/guard/two-buttons",
      { .rows = "ipp;fate|0048213;bill|0051177;leave",
        .recordings = { "click Patients|open 0048213|click Enregistrer",
                        "click Patients|open 0051177|click Fermer" } },
      OPENS "! Click \"Enregistrer\", if {fate} is \"bill\"\n"
            "Click \"Fermer\", if {fate} is \"leave\"\n",
      "" },
};

static void check_case(gconstpointer data)
{
    const Case *c = data;
    g_autoptr(RvWorkflow) workflow = clerk_teach_and_store(c->lesson);
    g_autofree char *steps = steps_of(workflow);
    g_assert_cmpstr(steps, ==, c->steps);
    g_autoptr(GString) marked = g_string_new(NULL);
    for (guint i = 0; i < workflow->noise->len; i++) {
        const RvNoise *noise = &g_array_index(workflow->noise, RvNoise, i);
        g_auto(GStrv) words = g_strsplit_set(rv_noise_describe(noise->reason), " ,", -1);
        g_string_append_printf(marked, "%s%d.%d %s", i > 0 ? ", " : "", noise->demonstration,
                               noise->gesture, words[1]);
    }
    g_assert_cmpstr(marked->str, ==, c->noise);
}

typedef struct {
    const char *path;
    Lesson lesson;
    const char *message;
} Refusal;

static const Refusal refusals[] = {
    { "/refuses/contradiction",
      { .rows = ROWS, .recordings = { FIRST, TICKED } },
      "Demonstration 2 does something at step 3 that demonstration 1 (row 1) does not" },
    { "/refuses/guard-by-a-column-that-shows",
      { .rows = "ipp;amount;number|0048213;45,10;F26-0417|0051177;312;F26-0517",
        .habits.first_number = 417,
        .recordings = { FIRST, TICKED } },
      "neither a column nor the screen tells when" },
    { "/refuses/two-possible-guards",
      { .rows = "ipp;amount;a;b|0048213;45,10;x;u|0051177;312;y;v",
        .recordings = { FIRST, TICKED } },
      "either \"a\" or \"b\" could tell when" },
    { "/refuses/row-with-another-amount",
      { .rows = "ipp;amount|0048213;45,10|0051177;321", .recordings = { FIRST, SECOND("") } },
      "Step 4 types the column \"amount\", but demonstration 2 types something other than row 2" },
    { "/refuses/rows-out-of-order",
      { .rows = "ipp;amount|0051177;312|0048213;45,10", .recordings = { FIRST, SECOND("") } },
      "Step 2 chooses a line by a row's values, but the one that demonstration 1 clicks" },
    { "/refuses/rows-of-another-task",
      { .rows = "town|Nantes", .recordings = { FIRST } },
      "The rows match no demonstration" },
    { "/refuses/one-row-too-many", { .rows = ROWS, .recordings = { FIRST } }, "has 2 row(s)" },
    { "/refuses/sub-rows-not-repeated",
      { .rows = "ipp;amount|0048213;45,10|0048213;8", .recordings = { FIRST } },
      "demonstration 1 does not repeat" },
    { "/refuses/no-such-gesture",
      { .rows = ROWS, .recordings = { FIRST, SECOND("") }, .ruling = { 2, 40, 0, RV_NOISE_KEPT } },
      "no gesture 2.40" },
    { "/refuses/day-equals-month",
      { .rows = "ipp;day|0048213;2026-03-03",
        .recordings = { "click Patients|open 0048213|fill Note 03/03/2026|click Enregistrer" } },
      "The dates of \"day\" have the same day and month" },
    { "/refuses/nothing-to-read",
      { .rows = "ipp|0048213", .recordings = { "click Patients|read nothing|open 0048213" } },
      "Step 2 (gesture 1.2) is to read something out" },
    { "/refuses/cell-outside-its-loop",
      { .rows = "x|y",
        .withholds_rows = TRUE,
        .habits = { .has_register = TRUE, .hidden_lines = 2 },
        .recordings = { "click Patients|table heading|fill Référence 0048213|click Noter|"
                        "fill Référence 0048218|click Noter|open 0048213|fill Note ROUX" } },
      "is not repeated for each of its lines" },
    { "/refuses/error-with-no-message",
      { .rows = ROWS, .recordings = { FIRST, SECOND("") }, .error = "record|click Patients" },
      "Error recording 1 cannot be learned" },
};

static void check_refusal(gconstpointer data)
{
    const Refusal *c = data;
    g_autoptr(GError) error = NULL;
    g_assert_null(clerk_teach(&c->lesson, &error));
    g_assert_error(error, RV_ERROR, RV_ERROR_BAD_INPUT);
    assert_contains(error->message, c->message);
}

/* The form is closed and opened again, and the list shows three times. */
static void test_each_screen_is_one_node(void)
{
    g_autoptr(RvWorkflow) workflow = clerk_teach_and_store(
        (Lesson){ "click Patients|open {ipp}|click Fermer|open {ipp}|fill Montant {amount}|click "
                  "Enregistrer",
                  ROWS });
    g_assert_cmpuint(workflow->nodes->len, ==, 3);
    g_assert_cmpstr(rv_workflow_get_step(workflow, 1)->to, ==,
                    rv_workflow_get_step(workflow, 3)->to);
    g_assert_cmpstr(rv_workflow_get_step(workflow, 0)->to, ==,
                    rv_workflow_get_step(workflow, 6)->to);
    g_autoptr(json_t) document = rv_workflow_to_json(workflow);
    g_autofree char *form =
        json_dumps(json_array_get(json_object_get(document, "nodes"), 2), JSON_COMPACT);
    assert_contains(form, "{\"role\":\"text_field\",\"text\":\"Montant :\"}");
    assert_contains(form, "{\"role\":\"button\",\"text\":\"Fermer\"}");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_CASES(cases, check_case);
    ADD_CASES(refusals, check_refusal);
    g_test_add_func("/each-screen-is-one-node", test_each_screen_is_one_node);
    return run_suite();
}
