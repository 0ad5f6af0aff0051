#include "support/clerk.h"
#include "support/suite.h"

#define TWO_ROWS "ipp;amount|0048213;45,10|0051177;312"
#define BILL "click Patients|open {ipp}|fill Montant {amount}|click Enregistrer"

#define OPENS "Click \"Patients\"\nDouble-click the line that holds {ipp}\n"
#define FILLS(label, text)                                                                         \
    "Click the field right of \"" label " :\"\nType " text " into \"" label " :\"\n"
#define SAVES "! Click \"Enregistrer\"\n"

typedef struct {
    const char *path;
    Lesson lesson;
    const char *steps; /* "!" marks a possible write */
    const char *variables;
    const char *note; /* or NULL, for no note at all */
} Case;

static const Case cases[] = {
    { "/binds-clicked-and-typed",
      { BILL, TWO_ROWS },
      OPENS FILLS("Montant", "{amount}") SAVES,
      "ipp amount" },
    { "/checkbox-is-a-state",
      { "click Patients|open {ipp}|tick|click Enregistrer", "ipp|0048213|0051177" },
      OPENS "! Tick \"Tiers payant\"\n" SAVES,
      "ipp" },
    { "/checkbox-was-ticked-in-one",
      { "click Patients|open {ipp}|tick|click Enregistrer", "ipp|0048213|0051177",
        .ticked_for = "0048213" },
      OPENS "! Tick \"Tiers payant\"\n" SAVES,
      "ipp" },
    { "/one-demonstration",
      { BILL, "ipp;amount|0048213;45,10" },
      OPENS FILLS("Montant", "{amount}") SAVES,
      "ipp amount" },
    { "/binds-on-the-clicked-line",
      { "click Patients|click {ward}|click Facturer|click Enregistrer",
        "ipp;ward|0048213;Cardiologie|0051177;Pédiatrie" },
      "Click \"Patients\"\nClick the line that holds {ward} and {ipp}\n! Click "
      "\"Facturer\"\n" SAVES,
      "ward ipp" },
    { "/two-columns-in-one-text",
      { "click Patients|open {ipp}|fill Médecin Dr {surname} {given}|click Enregistrer",
        "ipp;given;surname|0048213;Anne;Bernard|0051177;Luc;Petit" },
      OPENS FILLS("Médecin", "\"Dr {surname} {given}\"") SAVES,
      "ipp surname given" },
    { "/names-unbound-column",
      { BILL, "ipp;amount;insurer|0048213;45,10;MGEN|0051177;312;Harmonie" },
      OPENS FILLS("Montant", "{amount}") SAVES,
      "ipp amount",
      "The column \"insurer\" is not used" },
    { "/names-twin-columns",
      { BILL, "ipp;amount;total|0048213;45,10;45,10|0051177;312;312" },
      OPENS FILLS("Montant", "{amount}") SAVES,
      "ipp amount",
      "\"amount\" and \"total\" hold the same values" },
    { "/no-rows-gives-named-variables",
      { BILL, TWO_ROWS, .withholds_rows = TRUE },
      "Click \"Patients\"\nDouble-click the line that holds {choice}\n" FILLS("Montant",
                                                                              "{montant}") SAVES,
      "choice montant" },
    { "/blank-column-guards-steps",
      { "click Patients|open {ipp}|fill Note {note}|click Enregistrer",
        "ipp;note|0048213;|0051177;Urgent" },
      OPENS "Click the field right of \"Note :\", unless {note} is blank\n"
            "Type {note} into \"Note :\", unless {note} is blank\n" SAVES,
      "ipp note" },
    { "/converts-an-amount",
      { .rows = "ipp;amount|0048213;45.1|0051177;312",
        .recordings = { "click Patients|open 0048213|fill Montant 45,10|click Enregistrer",
                        "click Patients|open 0051177|fill Montant 312,00|click Enregistrer" } },
      OPENS FILLS("Montant", "{amount as 0,00}") SAVES,
      "ipp amount" },
    { "/tab-and-closing-are-harmless",
      { "click Patients|open {ipp}|key Tab|type {amount}|click Enregistrer|click Fermer", TWO_ROWS,
        .habits.save_only_greys = TRUE },
      OPENS "Press Tab\nType {amount} into \"Montant :\"\n" SAVES "Click \"Fermer\"\n",
      "ipp amount" },
};

static void check_case(gconstpointer data)
{
    const Case *c = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(RvWorkflow) workflow = clerk_teach(&c->lesson, &error);
    g_assert_no_error(error);

    g_autofree char *steps = steps_of(workflow);
    g_assert_cmpstr(steps, ==, c->steps);

    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < workflow->variables->len; i++)
        g_string_append_printf(names, "%s%s", i > 0 ? " " : "",
                               ((RvVariable *)g_ptr_array_index(workflow->variables, i))->name);
    g_assert_cmpstr(names->str, ==, c->variables);

    g_autoptr(GString) notes = g_string_new(NULL);
    for (guint i = 0; i < workflow->notes->len; i++)
        g_string_append(notes, g_ptr_array_index(workflow->notes, i));
    if (c->note)
        assert_contains(notes->str, c->note);
    else
        g_assert_cmpstr(notes->str, ==, "");
}

static void test_save_has_its_effect(void)
{
    g_autoptr(RvWorkflow) workflow = clerk_teach(&(Lesson){ BILL, TWO_ROWS }, NULL);
    const RvEffect *opening = &rv_workflow_get_step(workflow, 1)->effect;
    const RvEffect *saving = &rv_workflow_get_step(workflow, 4)->effect;
    g_assert_cmpstrv(opening->shows, ((const char *[]){ "{ipp}", NULL }));
    g_assert_true(g_strv_contains((const char *const *)saving->appears, "Facture enregistrée"));
    g_assert_true(g_strv_contains((const char *const *)saving->vanishes, "Nouvelle facture"));
}

static void test_no_demonstration_is_refused(void)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(clerk_teach(&(Lesson){ BILL, "ipp;amount" }, &error));
    g_assert_error(error, RV_ERROR, RV_ERROR_BAD_INPUT);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_CASES(cases, check_case);
    g_test_add_func("/save-has-its-effect", test_save_has_its_effect);
    g_test_add_func("/no-demonstration-is-refused", test_no_demonstration_is_refused);
    return run_suite();
}
