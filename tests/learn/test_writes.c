/* Which steps may write, judged on steps alone. */
#include "learn/pupil.h"
#include "support/suite.h"

enum { MOST_STEPS = 6 };

typedef struct {
    const char *typed;   /* a pattern */
    const char *caption; /* of what is clicked */
    const char *keys[2]; /* of the line that it is on */
} Step;

typedef struct {
    const char *path;
    Step steps[MOST_STEPS];
    const char *writes; /* a character for each step: "!" if it may write */
} Case;

static const Case cases[] = {
    { "/edit-opens-a-line",
      { { .caption = "Modifier", .keys = { "{ipp}" } }, { "{ward}" }, { .caption = "OK" } },
      "..!" },
    { "/edit-after-a-search-opens-a-line",
      { { "{ipp}" },
        { .caption = "Modifier", .keys = { "{ipp}" } },
        { "{ward}" },
        { .caption = "OK" } },
      "...!" },
    { "/edit-after-entering-saves",
      { { "{ward}" }, { .caption = "Modifier", .keys = { "{ipp}" } }, { .caption = "OK" } },
      ".!!" },
    { "/line-with-more-than-was-typed-was-found",
      { { "{name}" },
        { .caption = "Go" },
        { .keys = { "{name}", "{born}" } },
        { .caption = "OK" } },
      "...!" },
    { "/adding-is-no-search",
      { { "{code}" },
        { .caption = "Ajouter" },
        { .keys = { "{code}", "{label}" } },
        { .caption = "OK" } },
      ".!.!" },
    { "/edit-after-a-fixed-choice-saves",
      { { "{ipp}" },
        { .caption = "Externe" },
        { .caption = "Modifier", .keys = { "{ipp}" } },
        { .caption = "OK" } },
      ".!!!" },
    { "/line-with-only-what-was-typed-may-be-new",
      { { "{name}" }, { .caption = "Go" }, { .keys = { "{name}" } }, { .caption = "OK" } },
      ".!.!" },
};

static void add_step(RvWorkflow *workflow, const Step *wanted)
{
    RvStep *step = rv_workflow_add_step(workflow, wanted->typed ? RV_ACTION_TYPE : RV_ACTION_CLICK);
    step->typing.text.pattern = g_strdup(wanted->typed);
    if (wanted->typed)
        return;
    step->target = rv_target_new(wanted->keys[0] ? RV_TARGET_LINE : RV_TARGET_CONTROL);
    step->target->own.text = g_strdup(wanted->caption);
    for (gsize i = 0; i < G_N_ELEMENTS(wanted->keys) && wanted->keys[i]; i++) {
        RvKey key = { g_strdup(wanted->keys[i]) };
        g_array_append_val(step->target->keys, key);
    }
    if (wanted->caption) {
        Painter painter = painter_begin(&LIGHT, 8, 8);
        step->target->picture = painter_end(&painter);
    }
}

static void check_case(gconstpointer data)
{
    const Case *c = data;
    g_autoptr(RvWorkflow) workflow = rv_workflow_new("w");
    g_autofree char *writes = g_strdup(c->writes);
    for (gsize i = 0; writes[i]; i++)
        add_step(workflow, &c->steps[i]);
    g_autoptr(GHashTable) openers = g_hash_table_new(NULL, NULL);
    rv_learn_writes(workflow, openers);
    for (guint i = 0; writes[i]; i++)
        writes[i] = rv_workflow_get_step(workflow, i)->possible_write ? '!' : '.';
    g_assert_cmpstr(writes, ==, c->writes);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_CASES(cases, check_case);
    return run_suite();
}
