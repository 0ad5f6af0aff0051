/* What depends on the clock. tests/e2e/test_accounts.py has the rest. */
#include "../store/scratch.h"
#include "library/library.h"

enum { NOON = 1800000000, NAME_SECONDS = 180, NAME_GUESSES = 5, ADDRESS_GUESSES = 20 };

static const char PASSWORD[] = "a long enough password";

static char *sign_in(RvStore *store, const char *address, gint64 now)
{
    RvSignIn attempt = { { "head", address, now }, PASSWORD };
    return rv_library_sign_in(store, &attempt, NULL);
}

static RvStore *open_with_account(void)
{
    RvStore *store = open_store();
    g_assert_true(rv_library_add_account(store, "head", RV_ADMINISTRATOR, PASSWORD, NULL));
    return store;
}

static gboolean is_good(RvStore *store, const char *token, gint64 now, gboolean is_activity)
{
    g_auto(RvCaller) caller = { 0 };
    return rv_library_identify(store, token, now, is_activity, &caller, NULL);
}

static void test_sessions_expire(void)
{
    g_autoptr(RvStore) store = open_with_account();
    g_autofree char *idle = sign_in(store, "a", NOON);
    g_autofree char *busy = sign_in(store, "a", NOON);
    g_assert_true(is_good(store, idle, NOON + RV_SESSION_IDLE_SECONDS - 1, FALSE));
    g_assert_false(is_good(store, idle, NOON + RV_SESSION_IDLE_SECONDS, TRUE));
    for (int age = 0; age < RV_SESSION_SECONDS; age += RV_SESSION_IDLE_SECONDS - 1)
        g_assert_true(is_good(store, busy, NOON + age, TRUE));
    g_assert_false(is_good(store, busy, NOON + RV_SESSION_SECONDS, TRUE));
}

static int guess(RvStore *store, const char *name, const char *address, gint64 now)
{
    return rv_store_charge_guess(store, &(RvGuess){ name, address, now }, NULL);
}

static void test_no_rhythm_outruns_the_limit(void)
{
    g_autoptr(RvStore) store = open_store();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int tried = 0;
    for (int elapsed = 0; elapsed < 3600; elapsed += g_rand_int_range(random, 0, 40)) {
        g_autofree char *address = g_strdup_printf("%d", g_rand_int_range(random, 0, 50));
        int wait = guess(store, "head", address, NOON + elapsed);
        g_assert_true(wait >= 0 && wait <= NAME_SECONDS);
        tried += wait == 0;
        g_assert_cmpint(tried, <=, NAME_GUESSES + elapsed / NAME_SECONDS);
    }
    g_assert_cmpint(tried, >=, 3600 / NAME_SECONDS);
}

static void test_an_address_is_slowed_across_names(void)
{
    g_autoptr(RvStore) store = open_store();
    for (int i = 0; i <= ADDRESS_GUESSES; i++) {
        g_autofree char *name = g_strdup_printf("%d", i);
        g_assert_cmpint(guess(store, name, "a", NOON) > 0, ==, i == ADDRESS_GUESSES);
    }
    g_assert_cmpint(guess(store, "0", "b", NOON), ==, 0);
}

static void test_a_stranger_locks_nobody_out(void)
{
    g_autoptr(RvStore) store = open_with_account();
    g_free(sign_in(store, "desk", NOON));
    for (int i = 0; i < NAME_GUESSES; i++)
        g_assert_cmpint(guess(store, "head", "stranger", NOON), ==, 0);
    g_assert_null(sign_in(store, "home", NOON));
    g_autofree char *at_desk = sign_in(store, "desk", NOON);
    g_autofree char *later = sign_in(store, "home", NOON + NAME_SECONDS);
    g_assert_true(at_desk && later);
    for (int i = 0; i <= NAME_GUESSES; i++)
        g_assert_cmpint(guess(store, "head", "desk", NOON + NAME_SECONDS) > 0, ==,
                        i == NAME_GUESSES);
}

int main(int argc, char **argv)
{
    init_tests(&argc, &argv);
    g_test_add_func("/sessions/expire", test_sessions_expire);
    g_test_add_func("/guesses/by-name", test_no_rhythm_outruns_the_limit);
    g_test_add_func("/guesses/by-address", test_an_address_is_slowed_across_names);
    g_test_add_func("/guesses/no-lockout", test_a_stranger_locks_nobody_out);
    return run_tests();
}
