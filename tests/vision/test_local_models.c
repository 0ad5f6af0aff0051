#include "support/suite.h"
#include "vision/elements/scene.h"

enum { SEED = 12, ROUNDS = 500 };

/* A character that follows a "?" was read with doubt. */
static gboolean contests(const char *read, RvWanted wanted)
{
    g_autoptr(GArray) letters = g_array_new(FALSE, FALSE, sizeof(RvLetter));
    for (; *read; read = g_utf8_next_char(read)) {
        gboolean is_doubted = *read == '?';
        read += is_doubted;
        g_array_append_vals(letters, &(RvLetter){ g_utf8_get_char(read), is_doubted ? 0.6F : 1 },
                            1);
    }
    return rv_letters_contest(letters, wanted);
}

typedef struct {
    const char *path, *read;
    RvWanted wanted;
    gboolean is_contested;
} Case;

static const Case cases[] = {
    { "/witness/bears/grouping", "004 8213", { "0048213" } },
    { "/witness/bears/a-doubt", "004?3213", { "0048213" } },
    { "/witness/bears/a-doubted-addition", "?10048213", { "0048213" } },
    { "/witness/bears/letters", "Elodle W 12", { "Élodie VV 12" } },
    { "/witness/bears/its-own-leaning", "A0611", { "AO6l1" } },
    { "/witness/bears/a-dot-for-a-comma", "45. 10 €", { "45,10" } },
    { "/witness/bears/full-width", "４５，10", { "45,10" } },
    { "/witness/bears/other-words", "12 0048213 7", { "0048213", TRUE, TRUE } },
    { "/witness/contests/a-closed-start", "12 0048213 7", { "0048213", FALSE, TRUE }, TRUE },
    { "/witness/contests/a-closed-end", "12 0048213 7", { "0048213", TRUE, FALSE }, TRUE },
    { "/witness/contests/a-letter-for-a-digit", "004B213", { "0048213" }, TRUE },
    { "/witness/contests/o-for-zero", "AO611", { "A0611" }, TRUE },
    { "/witness/contests/a-digit-for-a-letter", "0048213", { "004B213" }, TRUE },
    { "/witness/contests/a-lost-comma", "4510", { "45,10" }, TRUE },
    { "/witness/contests/an-added-comma", "45,10", { "4510" }, TRUE },
    { "/witness/contests/nothing-read", "", { "7" }, TRUE },
};

static void check_case(gconstpointer data)
{
    const Case *c = data;
    g_assert_cmpint(contests(c->read, c->wanted), ==, c->is_contested);
}

static void contests_any_other_number(void)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);
    for (int round = 0; round < ROUNDS; round++) {
        g_autofree char *one = g_strdup_printf("%o", g_rand_int_range(dice, 0, 80));
        g_autofree char *other = g_strdup_printf("%o", g_rand_int_range(dice, 0, 80));
        g_assert_false(contests(one, (RvWanted){ one }));
        g_assert_cmpint(contests(one, (RvWanted){ other }), ==, !g_str_equal(one, other));
        g_assert_cmpint(contests(one, (RvWanted){ other, TRUE, TRUE }), ==, !strstr(one, other));
    }
}

static void proposals_join_the_elements(void)
{
    const RvElement found[] = { { RV_ROLE_DIALOG, { 0, 0, 300, 200 }, (char *)"" },
                                { RV_ROLE_ICON, { 10, 10, 20, 20 }, (char *)"" } };
    const RvDetection proposed[] = { { { 8, 8, 26, 24 }, 1, 0.8 },
                                     { { 100, 10, 20, 20 }, 0, 0.5 },
                                     { { 12, 12, 14, 14 }, 0, 0.2 } };
    g_autoptr(GArray) elements = g_array_new(FALSE, FALSE, sizeof(RvElement));
    g_autoptr(GArray) detections = g_array_new(FALSE, FALSE, sizeof(RvDetection));
    rv_elements_identify(g_array_append_vals(elements, found, G_N_ELEMENTS(found)));
    guint64 id = g_array_index(elements, RvElement, 1).id;
    rv_elements_join(elements, g_array_append_vals(detections, proposed, G_N_ELEMENTS(proposed)),
                     RV_NAMES("bin", "printer"));
    const RvElement *all = (const RvElement *)elements->data;
    g_assert_cmpuint(elements->len, ==, 3);
    g_assert_null(all[0].words);
    g_assert_cmpstr(all[1].words, ==, "printer");
    g_assert_true(all[1].box.width == 20 && all[1].id == id);
    g_assert_cmpstr(all[2].words, ==, "bin");
    g_assert_true(all[2].box.x == 100 && all[2].id != id);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_CASES(cases, check_case);
    g_test_add_func("/witness/contests/any-other-number", contests_any_other_number);
    g_test_add_func("/proposals/join-the-elements", proposals_join_the_elements);
    return run_suite();
}
