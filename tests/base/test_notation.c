#include "base/base.h"

typedef struct {
    const char *path, *value, *from, *to, *converted;
} Case;

static const Case cases[] = {
    { "/date/iso-to-french", "2026-03-12", RV_ISO_DATE, "DD/MM/YYYY", "12/03/2026" },
    { "/date/into-a-mask", "3/4/2026", "DD/MM/YYYY", "DDMMYY", "030426" },
    { "/date/unpadded", "2026-03-02", RV_ISO_DATE, "D/M/YYYY", "2/3/2026" },
    { "/date/day-alone", "03/04/2026", "DD/MM/YYYY", RV_DAY_ALONE, "3" },
    { "/date/no-such-day", "2026-02-30", RV_ISO_DATE, "DD/MM/YYYY", NULL },
    { "/date/another-notation", "12/03/2026", RV_ISO_DATE, "DD/MM/YYYY", NULL },
    { "/date/short-year", "12/03/26", "DD/MM/YYYY", RV_ISO_DATE, NULL },
    { "/date/cut-short", "2026-03", RV_ISO_DATE, "DD/MM/YYYY", NULL },
    { "/amount/comma", "87.5", "0.#", "0,#", "87,5" },
    { "/amount/cents", "87.5", "0.#", "0,00", "87,50" },
    { "/amount/whole", "-7", "0.#", "0,00", "-7,00" },
    { "/amount/grouped", "1 204,05 €", "0,#", "0.#", "1204.05" },
    { "/amount/not-rounded", "0.125", "0.#", "0,00", "0,125" },
    { "/amount/thousands-or-not", "1,250", "0.#", "0,00", NULL },
    { "/amount/identifier", "0048213", "0,#", "0,00", NULL },
    { "/amount/blank", "", "0,#", "0,00", NULL },
    { "/unknown-notation", "12", "0,#", "", NULL },
};

static void check_case(gconstpointer data)
{
    const Case *c = data;
    g_autofree char *converted = rv_notation_convert(c->value, c->from, c->to);
    g_assert_cmpstr(converted, ==, c->converted);
}

static void test_any_date_comes_back(void)
{
    static const char *const notations[] = { "DD/MM/YYYY", "MM-DD-YYYY", "YYYY/MM/DD", "D/M/YYYY" };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (guint round = 0; round < 2000; round++) {
        int year = g_rand_int_range(random, 1900, 2100);
        int month = g_rand_int_range(random, 1, 13);
        int day = g_rand_int_range(random, 1, 32);
        g_autofree char *date = g_strdup_printf("%d-%02d-%02d", year, month, day);
        const char *notation = notations[round % G_N_ELEMENTS(notations)];
        g_autofree char *there = rv_notation_convert(date, RV_ISO_DATE, notation);
        g_assert_cmpint(there != NULL, ==, g_date_valid_dmy(day, month, year));
        g_assert_cmpint(rv_is_a_day_that_never_was(date), ==, !there);
        g_autofree char *back = there ? rv_notation_convert(there, notation, RV_ISO_DATE) : NULL;
        g_assert_cmpstr(back, ==, there ? date : NULL);
    }
}

static void test_any_amount_keeps_its_worth(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int round = 0; round < 500; round++) {
        int whole = g_rand_int_range(random, -100000, 100000);
        g_autofree char *amount =
            g_strdup_printf("%d,%d", whole, g_rand_int_range(random, 0, 10000));
        g_autofree char *converted = rv_notation_convert(amount, "0,#", "0.00");
        g_assert_cmpfloat(g_ascii_strtod(converted, NULL), ==,
                          g_ascii_strtod(g_strdelimit(amount, ",", '.'), NULL));
    }
}

static void test_hole_converts(void)
{
    g_autofree char *pattern = rv_pattern_for("a|b", RV_ISO_DATE, "DD/MM/YYYY");
    g_autoptr(RvValues) values = rv_values_new();
    g_hash_table_insert(values, g_strdup("a|b"), g_strdup("2026-03-12"));
    g_autofree char *filled = rv_pattern_fill(pattern, values);
    g_autofree char *words = rv_pattern_fill(pattern, NULL);
    g_assert_cmpstr(filled, ==, "12/03/2026");
    g_assert_cmpstr(words, ==, "{a|b as DD/MM/YYYY}");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        g_test_add_data_func(cases[i].path, &cases[i], check_case);
    g_test_add_func("/any-date-comes-back", test_any_date_comes_back);
    g_test_add_func("/any-amount-keeps-its-worth", test_any_amount_keeps_its_worth);
    g_test_add_func("/hole-converts", test_hole_converts);
    return g_test_run();
}
