#include "support/suite.h"
#include "workflow/workflow.h"

#include <glib/gstdio.h>

/* It uses every member of the format but a picture. */
static json_t *load_sample(void)
{
    json_t *document =
        json_load_file(g_test_get_filename(G_TEST_DIST, "every_step.json", NULL), 0, NULL);
    g_assert_nonnull(document);
    return document;
}

static void assert_same_document(json_t *a, json_t *b)
{
    g_autofree char *first = json_dumps(a, JSON_SORT_KEYS);
    g_autofree char *second = json_dumps(b, JSON_SORT_KEYS);
    g_assert_nonnull(first);
    g_assert_cmpstr(first, ==, second);
}

static void test_round_trip(void)
{
    g_autoptr(json_t) document = load_sample();
    g_autoptr(GError) error = NULL;
    g_autoptr(RvWorkflow) workflow = rv_workflow_from_json(document, &error);
    g_assert_no_error(error);
    g_autoptr(json_t) written = rv_workflow_to_json(workflow);
    assert_same_document(written, document);

    g_autoptr(RvValues) values = rv_values_new();
    g_hash_table_insert(values, g_strdup("note"), g_strdup("à revoir"));
    g_autofree char *text = rv_step_text(rv_workflow_get_step(workflow, 1), values);
    g_assert_cmpstr(text, ==, "NB À REVOIR");
}

static void test_picture_keeps_its_pixels(void)
{
    g_autoptr(json_t) document = load_sample();
    g_autoptr(RvWorkflow) workflow = rv_workflow_from_json(document, NULL);
    Painter painter = painter_begin(&LIGHT, 34, 14);
    paint_icon(&painter, 2, -4, ICON_DISC);
    RvFrame *picture = rv_workflow_get_step(workflow, 3)->target->picture = painter_end(&painter);
    g_autoptr(json_t) written = rv_workflow_to_json(workflow);
    g_autoptr(RvWorkflow) read = rv_workflow_from_json(written, NULL);
    g_assert_true(rv_box_is_empty(
        rv_frame_difference(picture, rv_workflow_get_step(read, 3)->target->picture)));
}

typedef struct {
    const char *path, *old, *new, *message;
} Damage;

static const Damage damages[] = {
    { "/refuses/newer", "\"format\":1", "\"format\":999", "newer rpav" },
    { "/refuses/no-format", "\"format\"", "\"other\"", "damaged" },
    { "/refuses/no-steps", "\"edges\"", "\"other\"", "no step" },
    { "/refuses/unknown-action", "\"hover\"", "\"teleport\"", "does not know" },
    { "/refuses/no-target", "\"target\"", "\"other\"", "does not fit" },
    { "/refuses/line-without-key", "\"keys\"", "\"other\"", "incomplete" },
    { "/refuses/unsaid-write", "\"possible_write\":true", "\"other\":true", "possible_write" },
    { "/refuses/check-that-is-no-list", "[\"{ipp}\"]", "\"{ipp}\"", "damaged" },
    { "/refuses/modifier-that-is-no-word", "[\"ctrl\"]", "[5]", "damaged" },
    { "/refuses/huge-box", "[-9,-9,90,20]", "[-9,-9,2147483647,20]", "fits no screen" },
    { "/refuses/unknown-screen", "\"to\":\"b\"", "\"to\":\"z\"", "a screen that it lacks" },
    { "/refuses/unknown-variable", "\"NB {note}\",", "\"NB {other}\",",
      "a variable that it lacks" },
    { "/refuses/twin-ids", "\"id\":\"2\"", "\"id\":\"1\"", "the same id" },
    { "/refuses/loop-without-key", "\"row_key\"", "\"other\"", "one loop" },
    { "/refuses/sub-rows-after-the-loop", "\"fresh\"", "\"gives_sub_rows\"", "before the loop" },
    { "/refuses/unknown-role", "text_field", "lever", "does not know" },
    { "/refuses/guard-without-screen", "\"screen\"", "\"other\"", "guard is incomplete" },
    { "/refuses/unknown-notation", "DD/MM/YYYY", "D", "notation" },
    { "/refuses/bad-picture", "\"own\"", "\"picture\":\"AAAA\",\"own\"", "picture" },
};

static void check_damage(gconstpointer data)
{
    const Damage *c = data;
    g_autoptr(json_t) sample = load_sample();
    g_autofree char *sound = json_dumps(sample, JSON_COMPACT);
    g_autoptr(GString) text = g_string_new(sound);
    g_assert_cmpuint(g_string_replace(text, c->old, c->new, 1), ==, 1);
    g_autoptr(json_t) document = json_loads(text->str, 0, NULL);
    g_autoptr(GError) error = NULL;
    g_assert_null(rv_workflow_from_json(document, &error));
    g_assert_error(error, RV_ERROR, RV_ERROR_BAD_INPUT);
    assert_contains(error->message, c->message);
}

typedef struct {
    const char *path, *piece;
    int times; /* that the piece is written; then as many "]" if it is "[" */
    const char *message;
} BadFile;

static const BadFile bad_files[] = {
    { "/file/empty", "", 1, "is not JSON" },
    { "/file/cut-short", "{\"format\": 1, \"name\": \"Dupont", 1, "is not JSON at line 1" },
    { "/file/newer", "{\"format\": 2}", 1, "newer rpav" },
    { "/file/too-deep", "[", 17, "more than 16 deep" },
    { "/file/far-too-deep", "[", 100000, "more than 16 deep" },
    { "/file/too-large", "                ", 1000001, "larger than 16 MB" },
};

static RvWorkflow *read_as_file(const char *text, GError **error)
{
    g_autofree char *path = NULL;
    g_close(g_file_open_tmp(NULL, &path, NULL), NULL);
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
    RvWorkflow *workflow = rv_workflow_read_file(path, error);
    g_remove(path);
    return workflow;
}

static void check_bad_file(gconstpointer data)
{
    const BadFile *c = data;
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < c->times; i++)
        g_string_append(text, c->piece);
    for (int i = 0; i < c->times && *c->piece == '['; i++)
        g_string_append_c(text, ']');
    g_autoptr(GError) error = NULL;
    g_assert_null(read_as_file(text->str, &error));
    g_assert_error(error, RV_ERROR, RV_ERROR_BAD_INPUT);
    assert_contains(error->message, c->message);
    g_assert_null(strstr(error->message, "Dupont"));
}

static void test_steps_from_a_file_get_new_ids(void)
{
    g_autoptr(json_t) sample = load_sample();
    g_autofree char *text = json_dumps(sample, 0);
    g_autoptr(RvWorkflow) workflow = read_as_file(text, NULL);
    const char *id = rv_workflow_get_step(workflow, 1)->id;
    g_assert_cmpstr(id, !=, "2");
    g_assert_cmpstr(rv_workflow_get_step(workflow, 5)->effect.clears[0], ==, id);
}

/* Each calls the next, without end. */
static RvWorkflow *load_caller(const char *name, gpointer data G_GNUC_UNUSED,
                               GError **error G_GNUC_UNUSED)
{
    RvWorkflow *workflow = rv_workflow_new(name);
    if (g_str_equal(name, "login"))
        rv_workflow_add_variable(workflow, "user");
    else
        rv_workflow_add_call(workflow, name, FALSE);
    return workflow;
}

static void test_calls_that_cannot_work_are_refused(void)
{
    for (int is_opening = 0; is_opening < 2; is_opening++) {
        g_autoptr(RvWorkflow) workflow = rv_workflow_new("task");
        rv_workflow_add_call(workflow, is_opening ? "login" : "other", is_opening);
        g_autoptr(GError) error = NULL;
        g_assert_false(rv_workflow_link(workflow, load_caller, NULL, &error));
        assert_contains(error->message, is_opening ? "needs columns" : "more than 4 workflows");
    }
}

static void mutate(json_t *parent, GRand *random)
{
    static const char *const junk[] = { "null",        "true", "0",    "-1",    "2147483647",
                                        "-2147483648", "1.5",  "\"\"", "\"{\"", "\"type\"",
                                        "\"drag\"",    "[]",   "[{}]", "{}" };
    int count = (int)(json_array_size(parent) + json_object_size(parent));
    int index = g_rand_int_range(random, 0, MAX(1, count));
    void *member = json_object_iter(parent);
    for (int i = 0; member && i < index; i++)
        member = json_object_iter_next(parent, member);
    json_t *child = member ? json_object_iter_value(member) : json_array_get(parent, index);
    if (json_array_size(child) + json_object_size(child) > 0 &&
        g_rand_int_range(random, 0, 5) > 0) {
        mutate(child, random);
        return;
    }
    json_t *value =
        json_loads(junk[g_rand_int_range(random, 0, G_N_ELEMENTS(junk))], JSON_DECODE_ANY, NULL);
    if (member)
        json_object_iter_set_new(parent, member, value);
    else
        json_array_set_new(parent, index, value);
}

static void test_mutant_is_refused_or_sound(void)
{
    enum { ROUNDS = 1500 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(json_t) sample = load_sample();
    int refused = 0;
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(json_t) document = json_deep_copy(sample);
        mutate(round % 4 == 0 ? document : json_object_get(document, "edges"), random);
        g_autoptr(GError) error = NULL;
        g_autoptr(RvWorkflow) workflow = rv_workflow_from_json(document, &error);
        if (!workflow) {
            g_assert_error(error, RV_ERROR, RV_ERROR_BAD_INPUT);
            refused++;
            continue;
        }
        g_autoptr(json_t) written = rv_workflow_to_json(workflow);
        g_autoptr(RvWorkflow) read = rv_workflow_from_json(written, &error);
        g_assert_no_error(error);
        g_autoptr(json_t) rewritten = rv_workflow_to_json(read);
        assert_same_document(written, rewritten);
    }
    g_assert_cmpint(refused, >, ROUNDS / 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/round-trip", test_round_trip);
    g_test_add_func("/picture-keeps-its-pixels", test_picture_keeps_its_pixels);
    ADD_CASES(damages, check_damage);
    ADD_CASES(bad_files, check_bad_file);
    g_test_add_func("/file/new-ids", test_steps_from_a_file_get_new_ids);
    g_test_add_func("/calls-that-cannot-work", test_calls_that_cannot_work_are_refused);
    g_test_add_func("/mutant-is-refused-or-sound", test_mutant_is_refused_or_sound);
    return run_suite();
}
