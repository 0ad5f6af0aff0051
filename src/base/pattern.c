#include "base/pattern.h"

#include <string.h>

RvValues *rv_values_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

void rv_pattern_add_text(GString *pattern, const char *text)
{
    for (; *text; text++) {
        if (strchr("{}\\", *text))
            g_string_append_c(pattern, '\\');
        g_string_append_c(pattern, *text);
    }
}

void rv_pattern_add_hole(GString *pattern, const char *name)
{
    g_string_append_c(pattern, '{');
    rv_pattern_add_text(pattern, name);
    g_string_append_c(pattern, '}');
}

/* Moves *at past `stop`, or to the end. NULL if it was at the end already. */
static char *take_until(const char **at, char stop)
{
    if (!**at)
        return NULL;
    GString *taken = g_string_new(NULL);
    for (; **at && **at != stop; (*at)++) {
        if (**at == '\\' && (*at)[1])
            (*at)++;
        g_string_append_c(taken, **at);
    }
    if (**at)
        (*at)++;
    return g_string_free(taken, FALSE);
}

char *rv_pattern_fill(const char *pattern, RvValues *values)
{
    GString *filled = g_string_new(NULL);
    while (*pattern) {
        g_autofree char *text = take_until(&pattern, '{');
        g_autofree char *name = take_until(&pattern, '}');
        const char *value = name && values ? g_hash_table_lookup(values, name) : NULL;
        g_string_append(filled, text);
        if (name)
            g_string_append_printf(filled, value ? "%s" : "{%s}", value ? value : name);
    }
    return g_string_free(filled, FALSE);
}

GStrv rv_pattern_holes(const char *pattern)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    while (*pattern) {
        g_free(take_until(&pattern, '{'));
        g_autofree char *name = take_until(&pattern, '}');
        if (name)
            g_strv_builder_add(names, name);
    }
    return g_strv_builder_end(names);
}
