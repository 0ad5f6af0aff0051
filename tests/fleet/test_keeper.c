#include "../store/scratch.h"
#include "fleet/ticker.h"

static gboolean has_evidence(RvStore *store)
{
    g_autoptr(RvResult) found =
        rv_database_query(store->database, &(RvQuery){ "SELECT 1 FROM pictures" }, NULL);
    return rv_result_count(found) > 0;
}

/* A keeper that never comes to it outlasts the suite's limit. */
static void a_workers_evidence_expires_in_the_store_that_it_lent(void)
{
    enum { LOOK_US = 10 * 1000 };
    g_autoptr(RvStore) store = open_store();
    g_autoptr(RvStore) lent = open_store();
    g_autoptr(RvFrame) frame = noise(1, 8, 8);
    g_free(rv_store_add_picture(store, NULL, frame, NULL));
    g_assert_true(run_sql("UPDATE pictures SET created = 0"));
    g_assert_true(has_evidence(store));

    g_autofree char *unused = scratch_file("unused");
    g_setenv("RPAV_HOME", unused, TRUE);
    g_autoptr(RvTicker) keeper = rv_keeper_start(lent);
    rv_ticker_nudge(keeper);
    while (has_evidence(store))
        g_usleep(LOOK_US);
    g_assert_false(g_file_test(unused, G_FILE_TEST_EXISTS));
}

int main(int argc, char **argv)
{
    init_tests(&argc, &argv);
    g_test_add_func("/keeper/expiry", a_workers_evidence_expires_in_the_store_that_it_lent);
    return run_tests();
}
