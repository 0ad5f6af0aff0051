#include "support/suite.h"
#include "workflow/autonomy.h"

enum { SEED = 8, LIVES = 200, EVENTS = 300 };

static RvStanding new_standing(void)
{
    g_autoptr(json_t) nothing = json_object();
    return rv_standing_from_json(nothing);
}

static void add_rows(RvStanding *standing, RvFate fate, int count)
{
    while (count-- > 0)
        rv_standing_add_row(standing, (RvPastRow){ fate, 4000 });
}

static RvStanding reach(RvAutonomy state)
{
    RvStanding standing = new_standing();
    rv_standing_meet(&standing, "a", state > RV_OBSERVATION ? 2 : 1);
    for (int i = 0; i < 5 && state > RV_COACHING; i++)
        rv_standing_add_coached_row(&standing, (RvScore){ 10, 9 });
    add_rows(&standing, RV_WENT_WELL, state > RV_AUTO_CANDIDATE ? 20 : 0);
    rv_standing_approve(&standing);
    g_assert_cmpint(standing.state, ==, state);
    return standing;
}

static void test_coaching_needs_five_rows_and_nine_in_ten(void)
{
    RvStanding standing = reach(RV_COACHING);
    rv_standing_add_coached_row(&standing, (RvScore){ 10, 4 });
    for (int i = 0; i < 4; i++)
        g_assert_null(rv_standing_add_coached_row(&standing, (RvScore){ 10, 10 }));
    g_assert_nonnull(rv_standing_add_coached_row(&standing, (RvScore){ 10, 10 }));
    g_assert_cmpint(standing.state, ==, RV_AUTO_CANDIDATE);
}

typedef struct {
    const char *path;
    int good, bad, wrong;
    gboolean is_allowed;
} Approval;

static const Approval approvals[] = {
    { "/approval/twenty", 20, .is_allowed = TRUE },
    { "/approval/nineteen-are-too-few", 19 },
    { "/approval/one-stop", 19, 1, .is_allowed = TRUE },
    { "/approval/ninety-is-not-over-ninety", 18, 2 },
    { "/approval/one-wrong", 19, 0, 1 },
};

static void check_approval(gconstpointer data)
{
    const Approval *c = data;
    RvStanding standing = reach(RV_AUTO_CANDIDATE);
    add_rows(&standing, RV_WENT_WRONG, c->wrong);
    add_rows(&standing, RV_WENT_BADLY, c->bad);
    add_rows(&standing, RV_WENT_WELL, c->good);
    g_assert_cmpint(standing.state, ==, RV_AUTO_CANDIDATE);
    rv_standing_approve(&standing);
    g_assert_cmpint(standing.state == RV_AUTO_CONFIRMED, ==, c->is_allowed);
}

static void test_what_demotes(void)
{
    static const int tolerated[] = {
        [RV_WENT_BADLY] = 2, [RV_MET_A_CHANGE] = 0, [RV_WENT_WRONG] = 0
    };
    for (RvFate fate = RV_WENT_BADLY; fate <= RV_WENT_WRONG; fate++) {
        RvStanding standing = reach(RV_AUTO_CONFIRMED);
        add_rows(&standing, fate, tolerated[fate]);
        g_assert_cmpint(standing.state, ==, RV_AUTO_CONFIRMED);
        add_rows(&standing, fate, 1);
        g_assert_cmpint(standing.state, ==, RV_AUTO_CANDIDATE);
        g_assert_null(rv_standing_approve(&standing));
    }
}

static void test_edit_goes_back_to_candidate(void)
{
    for (RvAutonomy state = RV_COACHING; state <= RV_AUTO_CONFIRMED; state++) {
        RvStanding standing = reach(state);
        rv_standing_meet(&standing, "a", 2);
        g_assert_cmpint(standing.state, ==, state);
        rv_standing_meet(&standing, "b", 2);
        g_assert_cmpint(standing.state, ==, MIN(state, RV_AUTO_CANDIDATE));
        g_assert_cmpint(standing.row_count, ==, 0);
    }
}

/* Whatever happens, through the stored form each time. */
static void test_only_approval_confirms(void)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);
    int confirmations = 0;
    for (int life = 0; life < LIVES; life++) {
        RvStanding standing = new_standing();
        int clean_rows = 0; /* since the last edit or wrong row */
        for (int event = 0, edits = 0; event < EVENTS; event++) {
            int luck = g_rand_int_range(dice, 0, 100);
            RvAutonomy former = standing.state;
            edits += luck == 0;
            clean_rows = luck <= 1 ? 0 : clean_rows + (luck >= 30);
            g_autofree char *behaviour = g_strdup_printf("%d", edits);
            rv_standing_meet(&standing, behaviour, 2);
            if (luck == 1 || luck >= 30)
                add_rows(&standing,
                         luck == 1   ? RV_WENT_WRONG
                         : luck < 33 ? RV_WENT_BADLY
                                     : RV_WENT_WELL,
                         1);
            else if (luck >= 15)
                rv_standing_add_coached_row(&standing, (RvScore){ 10, luck < 18 ? 7 : 10 });
            g_assert_true(standing.state < RV_AUTO_CONFIRMED || former == RV_AUTO_CONFIRMED);
            confirmations += luck < 15 && rv_standing_approve(&standing) != NULL;
            g_assert_true(standing.state < RV_AUTO_CONFIRMED || clean_rows >= 20);
            g_autoptr(json_t) stored = rv_standing_to_json(&standing);
            standing = rv_standing_from_json(stored);
        }
    }
    g_assert_cmpint(confirmations, >, LIVES);
}

static void test_overlong_fingerprint_is_left_out(void)
{
    g_autofree char *digits = g_strnfill(RV_FINGERPRINT_SIZE - 2, '0');
    g_autoptr(json_t) stored =
        json_pack("{ss+ ss+}", "behaviour", digits, "é", "built", digits, "é");
    RvStanding standing = rv_standing_from_json(stored);
    g_assert_cmpstr(standing.behaviour, ==, "");
    g_assert_cmpstr(standing.built, ==, "");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_CASES(approvals, check_approval);
    g_test_add_func("/coaching", test_coaching_needs_five_rows_and_nine_in_ten);
    g_test_add_func("/demotion", test_what_demotes);
    g_test_add_func("/edit", test_edit_goes_back_to_candidate);
    g_test_add_func("/only-approval-confirms", test_only_approval_confirms);
    g_test_add_func("/overlong-fingerprint", test_overlong_fingerprint_is_left_out);
    return run_suite();
}
