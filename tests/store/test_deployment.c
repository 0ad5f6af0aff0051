/* Drafts, the version that runs, and the sums of what its rows gave. */
#include "scratch.h"
#include "store/schema.h"

static json_t *aiming_at(const char *first, const char *second)
{
    return json_pack("{s[{ss ss} {ss ss}]}", "edges", "id", "a", "target", first, "id", "b",
                     "target", second);
}

static int number_of(RvStore *store, int wanted)
{
    g_autoptr(json_t) document = rv_store_read_version(store, "w", &wanted, NULL);
    return document ? wanted : 0;
}

static void follows_the_model(void)
{
    enum { SEED = 10, TURNS = 120 };
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);
    g_autoptr(RvStore) store = open_store();
    g_autoptr(json_t) document = aiming_at("OK", "OK");
    int newest = rv_store_add_draft(store, "w", document, 0, NULL);
    for (int turn = 0, deployed = 0; turn < TURNS; turn++) {
        g_assert_cmpint(number_of(store, RV_DEPLOYED), ==, deployed);
        g_assert_cmpint(number_of(store, RV_NEWEST), ==, newest);
        int number = g_rand_int_range(dice, MAX(1, newest - 1), newest + 2);
        int deed = g_rand_int_range(dice, 0, 3);
        if (deed == 0) {
            deployed = ++newest;
            g_assert_cmpint(rv_store_add_version(store, "w", document, NULL), ==, newest);
        } else if (deed == 1) {
            int added = number == newest ? ++newest : 0;
            g_assert_cmpint(rv_store_add_draft(store, "w", document, number, NULL), ==, added);
        } else {
            g_assert_cmpint(rv_store_deploy(store, "w", number, NULL), ==, number <= newest);
            deployed = number <= newest ? number : deployed;
        }
    }
}

static gboolean recalls(RvJournal *journal, const char *step_id)
{
    g_autoptr(GBytes) recalled = journal->ops->recall(journal, step_id, NULL);
    return recalled != NULL;
}

static void no_signature_leads_to_a_former_target(void)
{
    g_autoptr(RvStore) store = open_store();
    g_autoptr(json_t) first = aiming_at("OK", "Fermer");
    g_autoptr(json_t) second = aiming_at("Valider", "Fermer");
    g_autoptr(GBytes) signature = g_bytes_new_static("seen", 4);
    g_autoptr(RvJournal) running =
        rv_store_open_journal(store, "w", rv_store_add_version(store, "w", first, NULL), NULL);
    g_autoptr(RvJournal) draft =
        rv_store_open_journal(store, "w", rv_store_add_draft(store, "w", second, 1, NULL), NULL);
    g_assert_true(running->ops->remember(running, "a", signature, NULL));
    g_assert_true(running->ops->remember(running, "b", signature, NULL));
    g_assert_true(recalls(running, "a"));
    g_assert_false(recalls(draft, "a"));
    g_assert_true(rv_store_deploy(store, "w", 2, NULL));
    g_assert_false(recalls(draft, "a"));
    g_assert_true(recalls(draft, "b"));
}

static void no_heal_is_offered_for_a_former_target(void)
{
    g_autoptr(RvStore) store = open_store();
    g_autoptr(json_t) first = aiming_at("OK", "Fermer");
    g_autoptr(json_t) second = aiming_at("Valider", "Fermer");
    g_autoptr(json_t) offer = json_pack("{ss}", "caption", "Oui");
    g_assert_cmpint(rv_store_add_version(store, "w", first, NULL), ==, 1);
    g_assert_true(rv_store_add_offer(store, "w", 1, "a", offer, NULL));
    g_assert_true(rv_store_add_offer(store, "w", 1, "b", offer, NULL));
    g_assert_cmpint(rv_store_add_version(store, "w", second, NULL), ==, 2);
    g_assert_true(rv_store_add_offer(store, "w", 1, "a", offer, NULL)); /* a run that goes on */
    g_autoptr(json_t) offers = rv_store_read_offers(store, "w", NULL);
    g_assert_null(json_object_get(offers, "a"));
    g_assert_true(json_equal(json_object_get(offers, "b"), offer));
}

static void an_older_folder_runs_its_newest(void)
{
    enum { BEFORE_DEPLOYMENT = 8 };
    g_autofree char *folder = scratch_folder();
    g_autofree char *path = scratch_file(RV_DATABASE_FILE);
    g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
    g_assert_true(g_file_set_contents(path, "", 0, NULL) &&
                  rv_key_create(folder, RV_KEY_FILE, NULL));
    g_autoptr(RvSealKey) key = rv_key_read(folder, RV_KEY_FILE, NULL);
    g_autoptr(RvDatabase) database = rv_database_open(folder, RV_DATABASE_FILE, NULL);
    RvStore older = { folder, database, key };
    g_assert_true(rv_schema_create(database, BEFORE_DEPLOYMENT, NULL));
    g_assert_true(rv_store_note_key(&older, key, RV_KEY_FILE, NULL));
    for (int newest = 0; newest < 2; newest++)
        g_assert_cmpint(rv_store_add_draft(&older, "w", json_null(), newest, NULL), ==, newest + 1);
    g_autoptr(RvStore) migrated = open_store();
    g_assert_cmpint(number_of(migrated, RV_DEPLOYED), ==, 2);
}

static void days_are_summed_up(void)
{
    g_autoptr(RvStore) store = open_store();
    build(store, "w");
    g_autoptr(json_t) film = json_pack("[i]", 7);
    const RvRowFacts rows[] = { { RV_ROW_DONE, 3000, 1 },
                                { RV_ROW_DONE, 2000 },
                                { RV_ROW_FAILED, 9000, 2, 1, "p", film },
                                { RV_ROW_UNCERTAIN } };
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++)
        g_assert_true(rv_store_add_outcome(store, "w", &rows[i], NULL));
    g_assert_true(run_sql(
        "UPDATE outcomes SET created = CASE status WHEN 'uncertain' THEN 86400 ELSE 864000 END"));
    g_autoptr(json_t) days = rv_store_sum_up_days(store, "w", 3, NULL);
    json_object_del(json_array_get(days, 0), "day");
    g_autoptr(json_t) wanted =
        json_pack("[{si si si si si si si}]", "last", 864000, "done", 2, "failed", 1, "uncertain",
                  0, "heals", 3, "freezes", 1, "done_ms", 5000);
    g_assert_true(json_equal(days, wanted));
    g_autoptr(json_t) found = rv_store_read_film(store, "p", NULL);
    g_assert_true(json_equal(found, film));
}

int main(int argc, char **argv)
{
    init_tests(&argc, &argv);
    g_test_add_func("/model", follows_the_model);
    g_test_add_func("/signatures", no_signature_leads_to_a_former_target);
    g_test_add_func("/offers", no_heal_is_offered_for_a_former_target);
    if (!is_on_postgres())
        g_test_add_func("/migration", an_older_folder_runs_its_newest);
    g_test_add_func("/days", days_are_summed_up);
    return run_tests();
}
