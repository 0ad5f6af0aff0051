#include "scratch.h"

enum { SEED = 9, TURNS = 200, STEPS = 5, WORKFLOWS = 2, LARGEST_SIDE = 225 /* 200 kB */ };

static const char *const step_ids[STEPS] = { "a", "ab", "b", "it's", "\"" };

typedef struct {
    const char *name;
    RvJournal *journal;
    GBytes *kept[STEPS];
    gboolean has[STEPS]; /* in its deployed version */
} Model;

static void build_some_steps(RvStore *store, Model *model, GRand *dice)
{
    json_t *edges = json_array();
    for (int step = 0; step < STEPS; step++) {
        gboolean had = model->has[step];
        model->has[step] = g_rand_boolean(dice);
        if (model->has[step])
            json_array_append_new(edges, json_pack("{ss}", "id", step_ids[step]));
        if (!had || !model->has[step])
            g_clear_pointer(&model->kept[step], g_bytes_unref);
    }
    g_autoptr(json_t) document = json_pack("{so}", "edges", edges);
    int version = rv_store_add_version(store, model->name, document, NULL);
    g_clear_pointer(&model->journal, rv_journal_free);
    model->journal = rv_store_open_journal(store, model->name, version, NULL);
}

static void remember_noise(Model *model, GRand *dice)
{
    int step = g_rand_int_range(dice, 0, STEPS);
    int side = g_rand_int_range(dice, 1, LARGEST_SIDE);
    g_autoptr(RvFrame) frame = noise(g_rand_int(dice), side, side);
    g_bytes_unref(model->kept[step]);
    model->kept[step] = g_bytes_ref(rv_frame_get_pixels(frame));
    g_assert_true(
        model->journal->ops->remember(model->journal, step_ids[step], model->kept[step], NULL));
}

static void assert_recalls(RvJournal *journal, const char *step_id, GBytes *wanted)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) recalled = journal->ops->recall(journal, step_id, &error);
    g_assert_no_error(error);
    g_assert_true(recalled && wanted ? g_bytes_equal(recalled, wanted) : recalled == wanted);
}

static void follow_the_model(void)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);
    g_autoptr(RvStore) store = open_store();
    Model models[WORKFLOWS] = { { "w" }, { "other" } };
    for (int i = 0; i < WORKFLOWS; i++)
        build_some_steps(store, &models[i], dice);
    for (int turn = 0; turn < TURNS; turn++) {
        Model *model = &models[g_rand_int_range(dice, 0, WORKFLOWS)];
        for (int step = 0; step < STEPS; step++)
            assert_recalls(model->journal, step_ids[step], model->kept[step]);
        if (g_rand_int_range(dice, 0, 5) == 0)
            build_some_steps(store, model, dice);
        else
            remember_noise(model, dice);
    }
    assert_sound(store);
    for (int i = 0; i < WORKFLOWS; i++) {
        rv_journal_free(models[i].journal);
        for (int step = 0; step < STEPS; step++)
            g_bytes_unref(models[i].kept[step]);
    }
}

static void a_run_of_an_older_version_adds_none(void)
{
    g_autoptr(RvStore) store = open_store();
    build(store, "w");
    g_autoptr(RvJournal) journal = rv_store_open_journal(store, "w", 1, NULL);
    build(store, "w");
    g_autoptr(GBytes) signatures = g_bytes_new_static(SECRET, sizeof SECRET);
    g_assert_true(journal->ops->remember(journal, "gone", signatures, NULL));
    assert_recalls(journal, "gone", NULL);
}

static void altered_ones_are_never_returned(void)
{
    g_autoptr(RvStore) store = open_store();
    fill(store);
    g_assert_true(run_sql("UPDATE signatures SET step_id = 'cancel'"));
    g_autoptr(RvJournal) journal = rv_store_open_journal(store, "w", 1, NULL);
    g_autoptr(GError) error = NULL;
    g_assert_null(journal->ops->recall(journal, "cancel", &error));
    assert_trouble(error, "signatures");
}

int main(int argc, char **argv)
{
    init_tests(&argc, &argv);
    g_test_add_func("/signatures/follow-the-model", follow_the_model);
    g_test_add_func("/signatures/older-version", a_run_of_an_older_version_adds_none);
    g_test_add_func("/signatures/altered", altered_ones_are_never_returned);
    return run_tests();
}
