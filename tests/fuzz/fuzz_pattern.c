/* A pattern, then a value for each of its holes. */
#include "fuzz.h"

static void check_escaping(const char *text, const char *value)
{
    g_autoptr(GString) pattern = g_string_new(NULL);
    rv_pattern_add_text(pattern, text);
    rv_pattern_add_hole(pattern, text);
    g_autoptr(RvValues) values = rv_values_new();
    g_hash_table_insert(values, g_strdup(text), g_strdup(value));
    g_autofree char *filled = rv_pattern_fill(pattern->str, values);
    g_autofree char *expected = g_strconcat(text, value, NULL);
    g_assert_cmpstr(filled, ==, expected);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *pattern = as_text(data, size);
    const char *value = cut(pattern);
    g_autoptr(RvValues) values = rv_values_new();
    g_auto(GStrv) names = rv_pattern_holes(pattern);
    for (char **name = names; *name; name++)
        g_hash_table_insert(values, g_strdup(*name), g_strdup(value));
    g_autofree char *filled = rv_pattern_fill(pattern, values);
    g_autofree char *words = rv_pattern_fill(pattern, NULL);
    assert_text(filled);
    assert_text(words);
    g_assert_true(!names[0] || rv_patterns_convert_alike(pattern, pattern, names[0]));
    check_escaping(pattern, value);
    return 0;
}
