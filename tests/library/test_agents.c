#include "../store/scratch.h"
#include "library/library.h"
#include "screen/wire/code.h"

enum { NOON = 1800000000, LIFE = RV_CODE_MINUTES * 60 };

static char *invite(RvStore *store, const char *name)
{
    g_autoptr(json_t) invitation = rv_library_invite_agent(store, name, NOON, NULL);
    char code[RV_CODE_LENGTH + 1];
    g_assert_true(rv_code_tidy(rv_json_text(invitation, "code"), code));
    return g_strdup(code);
}

static void test_code_expires(void)
{
    g_autoptr(RvStore) store = open_store();
    g_autofree char *code = invite(store, "a");
    g_autoptr(GError) error = NULL;
    g_assert_null(rv_library_pair_agent(store, code, NOON + LIFE, &error));
    g_assert_error(error, RV_ERROR, RV_ERROR_NOT_FOUND);
    g_autofree char *secret = rv_library_pair_agent(store, code, NOON + LIFE - 1, NULL);
    g_autoptr(json_t) roster = rv_library_read_roster(store, NULL);
    g_assert_cmpstr(rv_roster_find_paired(roster, secret), ==, "a");
    g_assert_null(rv_roster_find_paired(roster, code));
    g_assert_null(rv_roster_find_paired(roster, ""));
}

static void test_new_code_spends_the_former(void)
{
    g_autoptr(RvStore) store = open_store();
    g_autofree char *former = invite(store, "a");
    g_autofree char *other = invite(store, "b");
    g_autofree char *code = invite(store, "A");
    g_autoptr(json_t) roster = rv_library_read_roster(store, NULL);
    g_assert_null(rv_roster_find_invited(roster, former, NOON));
    g_assert_cmpstr(rv_roster_find_invited(roster, code, NOON), ==, "a");
    g_assert_cmpstr(rv_roster_find_invited(roster, other, NOON), ==, "b");
    g_assert_true(rv_library_revoke_agent(store, "b", NULL));
    g_assert_null(rv_library_pair_agent(store, other, NOON, NULL));
}

int main(int argc, char **argv)
{
    init_tests(&argc, &argv);
    g_test_add_func("/code/expires", test_code_expires);
    g_test_add_func("/code/a-new-one-spends-the-former", test_new_code_spends_the_former);
    return run_tests();
}
