#include "base/base.h"

typedef struct {
    const char *path, *pattern, *filled, *holes;
} Case;

static const Case cases[] = {
    { "/fills-among-text", "Dr {name} ({ward})", "Dr ROUX ({name})", "name,ward" },
    { "/fills-neighbours", "{name}{name}", "ROUXROUX", "name,name" },
    { "/leaves-unknown-hole", "{other}", "{other}", "other" },
    { "/escaped-brace-is-plain", "\\{name\\}", "{name}", "" },
    { "/last-backslash-is-plain", "C:\\", "C:\\", "" },
    { "/empty", "", "", "" },
};

static void check_case(gconstpointer data)
{
    const Case *c = data;
    g_autoptr(RvValues) values = rv_values_new();
    g_hash_table_insert(values, g_strdup("name"), g_strdup("ROUX"));
    g_hash_table_insert(values, g_strdup("ward"), g_strdup("{name}")); /* a value is no pattern */
    g_autofree char *filled = rv_pattern_fill(c->pattern, values);
    g_auto(GStrv) holes = rv_pattern_holes(c->pattern);
    g_autofree char *names = g_strjoinv(",", holes);
    g_assert_cmpstr(filled, ==, c->filled);
    g_assert_cmpstr(names, ==, c->holes);
}

static char *random_text(GRand *random)
{
    static const char *const pieces[] = { "{", "}", "\\", "%s", "é", "€", "a", " " };
    GString *text = g_string_new(NULL);
    for (int left = g_rand_int_range(random, 0, 6); left > 0; left--)
        g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
    return g_string_free(text, FALSE);
}

static void test_any_text_comes_back(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 3000; round++) {
        g_autofree char *text = random_text(random);
        char *name = random_text(random);
        char *value = random_text(random);
        g_autoptr(RvValues) values = rv_values_new();
        g_hash_table_insert(values, name, value);
        g_autoptr(GString) pattern = g_string_new(NULL);
        rv_pattern_add_text(pattern, text);
        rv_pattern_add_hole(pattern, name);
        rv_pattern_add_text(pattern, text);

        g_autofree char *filled = rv_pattern_fill(pattern->str, values);
        g_autofree char *expected = g_strconcat(text, value, text, NULL);
        g_auto(GStrv) holes = rv_pattern_holes(pattern->str);
        g_assert_cmpstr(filled, ==, expected);
        g_assert_cmpstrv(holes, ((const char *[]){ name, NULL }));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        g_test_add_data_func(cases[i].path, &cases[i], check_case);
    g_test_add_func("/any-text-comes-back", test_any_text_comes_back);
    return g_test_run();
}
