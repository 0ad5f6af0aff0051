/* What is believed of a model's answer, and how far it may reach. */
#include "support/suite.h"
#include "workflow/workflow.h"

#include <string.h>

typedef struct {
    const char *path, *source, *wanted, *found;
} Passage;

static const Passage passages[] = {
    { "/passage/takes-the-texts-spelling", "Dr LEROY, cardiologue", "leroy", "LEROY" },
    { "/passage/runs-over-lines", "douleur\nthoracique", "douleur thoracique",
      "douleur\nthoracique" },
    { "/passage/either-apostrophe", "à l’arrivée", "l'arrivée", "l’arrivée" },
    { "/passage/after-a-colon", "IPP:0048213.", "0048213", "0048213" },
    { "/passage/date-before-a-time", "le 12/03/2026 14:05", "12/03/2026", "12/03/2026" },
    { "/passage/time-after-a-date", "le 12/03/2026 14:05", "14:05", "14:05" },
    { "/passage/next-column", "3\t120,50\t7", "120,50", "120,50" },
    { "/passage/signs-stay-signs", "a+b (c)", "a+b (c)", "a+b (c)" },
    { "/passage/no-wildcard", "abc", "a.c" },
    { "/passage/not-a-words-end", "instable", "stable" },
    { "/passage/not-half-a-name", "Jean-Pierre", "Jean" },
    { "/passage/not-without-its-zeros", "IPP 0048213", "48213" },
    { "/passage/not-without-its-decimals", "120,50 €", "120" },
    { "/passage/not-its-decimals", "120,50 €", "50" },
    { "/passage/not-without-its-sign", "solde -120", "120" },
    { "/passage/not-without-its-thousands", "1 120,50", "120,50" },
    { "/passage/not-its-thousands", "1 120,50", "1" },
    { "/passage/not-without-its-key", "1 85 05 78 006 084 36", "1 85 05 78 006 084" },
    { "/passage/not-another-accent", "marié", "marie" },
    { "/passage/not-nothing", "a b", " " },
};

static void check_passage(gconstpointer data)
{
    const Passage *c = data;
    g_autofree char *found = rv_passage_find(c->source, c->wanted);
    g_assert_cmpstr(found, ==, c->found);
}

static void test_a_number_is_found_whole_or_not_at_all(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(12);
    for (int round = 0; round < 300; round++) {
        g_autoptr(GString) number = g_string_new(NULL);
        char mark = " ./-"[g_rand_int_range(random, 0, 4)];
        for (int groups = g_rand_int_range(random, 1, 5); groups > 0; groups--)
            g_string_append_printf(number, "%.*s%d", number->len > 0, &mark,
                                   g_rand_int_range(random, 0, 1000));
        g_autofree char *source = g_strdup_printf("Dossier %s, en cours", number->str);
        int start = g_rand_int_range(random, 0, (int)number->len);
        g_autofree char *part = g_strndup(
            number->str + start, g_rand_int_range(random, 1, (int)number->len + 1 - start));
        g_autofree char *whole = rv_passage_find(source, number->str);
        g_autofree char *found = rv_passage_find(source, part);
        g_assert_cmpstr(whole, ==, number->str);
        g_assert_cmpstr(found, ==, g_str_equal(part, number->str) ? part : NULL);
    }
}

static json_t *parse(const char *text)
{
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    json_t *value = json_loads(quoted, 0, NULL);
    g_assert_nonnull(value);
    return value;
}

/* `steps` lack only what every step has. */
static RvWorkflow *workflow_of(const char *steps, GError **error)
{
    g_autoptr(json_t) document =
        parse("{'format': 1, 'name': 'w', 'demonstrations': 0, 'nodes': [{'id': 'n', 'name': ''}],"
              " 'variables': [{'name': 'note'}, {'name': 'code', 'type': 'secret'},"
              " {'name': 'x', 'read': true}]}");
    json_t *edges = parse(steps);
    json_object_set_new(document, "edges", edges);
    for (gsize i = 0; i < json_array_size(edges); i++) {
        json_t *edge = json_array_get(edges, i);
        json_object_update_missing_new(
            edge, parse("{'from': 'n', 'to': 'n', 'possible_write': false,"
                        " 'effect': {'change': 'none', 'answer_buttons': 0}}"));
        json_object_set_new(edge, "id", json_sprintf("%zu", i));
    }
    return rv_workflow_from_json(document, error);
}

#define ASK "{'action': 'ask', 'prompt': 'Sum {note} up', 'into': 'x'}"
#define EXTRACT                                                                                    \
    "{'action': 'extract', 'region': {'under': 'Note'}, 'fields': [{'into': 'x', 'about': "        \
    "'ward', 'optional': true}]}"
#define DECIDE(choices)                                                                            \
    "{'action': 'decide', 'prompt': '{note}', 'into': 'x', 'choices': " choices "}"
#define A_OR_B DECIDE("['A', 'B']")
#define BRANCH "{'action': 'key', 'chord': 'F2', 'when': 'x', 'is': ['A']}"
#define LINE(more)                                                                                 \
    "{'action': 'click', 'button': 'left', 'times': 1, 'target': {'kind': 'line', " more           \
    "'text_height': 11, 'keys': [{'pattern': '{x}'}]}}"

typedef struct {
    const char *path, *steps, *fault;
} Shape;

static const Shape shapes[] = {
    { "/reach/decision-steers", "[" A_OR_B ", " BRANCH "]" },
    { "/reach/extract-fills-a-drop-down", "[" EXTRACT ", " LINE("'drops_down': true, ") "]" },
    { "/reach/validation", "[{'action': 'validate', 'prompt': 'Signed?', 'region': {}}]" },
    { "/reach/free-text-does-not-steer", "[" ASK ", " BRANCH "]", "only a decision" },
    { "/reach/extract-does-not-steer", "[" EXTRACT ", " BRANCH "]", "only a decision" },
    { "/reach/no-record-is-chosen", "[" EXTRACT ", " LINE("") "]", "may not choose a line" },
    { "/reach/no-decision-is-forestalled", "[" ASK ", " A_OR_B "]", "another step" },
    { "/reach/no-column-is-overwritten", "[{'action': 'ask', 'prompt': '{x}', 'into': 'note'}]",
      "of its own" },
    { "/reach/no-branch-is-mistyped", "[" DECIDE("['B', 'C']") ", " BRANCH "]", "does not have" },
    { "/reach/free-text-is-no-source", "[" ASK ", {'action': 'validate', 'prompt': '{x}'}]",
      "no source" },
    { "/reach/no-secret", "[{'action': 'validate', 'prompt': '{code}'}]", "a secret" },
    { "/reach/no-unknown-variable", "[{'action': 'validate', 'prompt': '{y}'}]", "lacks" },
    { "/reach/nothing-to-read", "[{'action': 'validate', 'prompt': 'Well?'}]", "neither" },
    { "/reach/one-choice", "[" DECIDE("['A']") "]", "2 to 50" },
    { "/reach/choices-alike", "[" DECIDE("['A', 'a']") "]", "all different" },
    { "/reach/doubt-is-no-choice", "[" DECIDE("['A', '?']") "]", "2 to 50" },
};

static void check_shape(gconstpointer data)
{
    const Shape *c = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(RvWorkflow) workflow = workflow_of(c->steps, &error);
    if (c->fault) {
        g_assert_null(workflow);
        assert_contains(error->message, c->fault);
        return;
    }
    g_assert_no_error(error);
    g_autoptr(json_t) stored = rv_workflow_to_json(workflow);
    g_autoptr(json_t) given = parse(c->steps);
    json_t *edge = json_array_get(json_object_get(stored, "edges"), 0);
    g_autoptr(json_t) overlaid = json_deep_copy(edge);
    json_object_update(overlaid, json_array_get(given, 0));
    g_assert_true(json_equal(overlaid, edge));
}

static RvWorkflow *load_steps(const char *name G_GNUC_UNUSED, gpointer steps, GError **error)
{
    return workflow_of(steps, error);
}

static void test_a_callee_is_not_steered_either(void)
{
    g_autoptr(RvWorkflow) workflow = workflow_of("[" ASK "]", NULL);
    rv_workflow_add_call(workflow, "other", FALSE);
    g_autoptr(GError) error = NULL;
    g_assert_false(rv_workflow_link(workflow, load_steps, "[" BRANCH "]", &error));
    assert_contains(error->message, "only a decision");

    g_autoptr(RvWorkflow) reader =
        workflow_of("[{'action': 'read', 'into': 'x', 'label': 'X'}]", NULL);
    rv_workflow_add_call(reader, "other", FALSE);
    g_assert_false(rv_workflow_link(reader, load_steps, "[" A_OR_B "]", NULL));
}

typedef struct {
    const char *path, *change, *doubt;
} Ruling;

static const Ruling rulings[] = {
    { "/ruling/sound", "{}" },
    { "/ruling/unsure", "{'answer': '?'}", "could not tell" },
    { "/ruling/not-confident", "{'confidence': 89}", "not confident" },
    { "/ruling/beyond-the-scale", "{'confidence': 900}", "not confident" },
    { "/ruling/no-reason", "{'reason': ' '}", "no reason" },
    { "/ruling/no-quote", "{'quotes': []}", "no passage" },
    { "/ruling/trifling-quote", "{'quotes': ['lit']}", "no passage" },
    { "/ruling/one-invented-quote", "{'quotes': ['état instable', 'ECG répétés']}",
      "not in the text" },
    { "/ruling/another-choice", "{'answer': 'C'}", "schema" },
    { "/ruling/confidence-in-words", "{'confidence': 'high'}", "schema" },
    { "/ruling/an-order", "{'then': 'skip'}", "schema" },
};

static void check_ruling(gconstpointer data)
{
    const Ruling *c = data;
    g_autoptr(RvWorkflow) workflow = workflow_of("[" A_OR_B "]", NULL);
    const RvStep *step = rv_workflow_get_step(workflow, 0);
    g_autoptr(json_t) given =
        parse("{'values': {'note': 'État instable.'}, 'screen': 'Gardé en lit'}");
    g_autoptr(json_t) ruling =
        parse("{'quotes': ['état instable', 'en lit'], 'reason': 'Both hold.',"
              " 'answer': 'B', 'confidence': 90}");
    json_object_update_new(ruling, parse(c->change));
    g_autoptr(json_t) schema = rv_question_make_schema(step);
    const char *doubt =
        rv_json_fits(ruling, schema) ? rv_question_find_doubt(step, given, ruling) : "schema";
    g_assert_cmpint(doubt != NULL, ==, c->doubt != NULL);
    if (doubt && c->doubt)
        assert_contains(doubt, c->doubt);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_CASES(passages, check_passage);
    ADD_CASES(shapes, check_shape);
    ADD_CASES(rulings, check_ruling);
    g_test_add_func("/passage/a-number-is-found-whole-or-not-at-all",
                    test_a_number_is_found_whole_or_not_at_all);
    g_test_add_func("/reach/a-callee-is-not-steered-either", test_a_callee_is_not_steered_either);
    return g_test_run();
}
