#include "base/pattern.h"

#include "base/notation.h"

#include <string.h>

RvValues *rv_values_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

void rv_pattern_add_text(GString *pattern, const char *text)
{
    for (; *text; text++) {
        if (strchr("{}|\\", *text))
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

char *rv_pattern_for(const char *name, const char *from, const char *to)
{
    GString *pattern = g_string_new(NULL);
    rv_pattern_add_hole(pattern, name);
    if (from)
        g_string_append_printf(g_string_truncate(pattern, pattern->len - 1), "|%s|%s}", from, to);
    return g_string_free(pattern, FALSE);
}

/* Moves *at to the first of `stops`, or to the end. */
static char *take_until(const char **at, const char *stops)
{
    GString *taken = g_string_new(NULL);
    for (; **at && !strchr(stops, **at); (*at)++) {
        if (**at == '\\' && (*at)[1])
            (*at)++;
        g_string_append_c(taken, **at);
    }
    return g_string_free(taken, FALSE);
}

/* Some text, then a hole. What it lacks is NULL. */
typedef struct {
    char *text, *name, *from, *to;
} Piece;

static void clear_piece(Piece *piece)
{
    g_free(piece->text);
    g_free(piece->name);
    g_free(piece->from);
    g_free(piece->to);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Piece, clear_piece)

static char *take_after(const char **at, char opener, const char *stops)
{
    if (**at != opener)
        return NULL;
    (*at)++;
    return **at ? take_until(at, stops) : NULL;
}

static Piece take_piece(const char **at)
{
    Piece piece = { take_until(at, "{") };
    piece.name = take_after(at, '{', "|}");
    piece.from = take_after(at, '|', "|}");
    piece.to = take_after(at, '|', "}");
    *at += **at == '}';
    return piece;
}

char *rv_pattern_fill(const char *pattern, RvValues *values)
{
    GString *filled = g_string_new(NULL);
    while (*pattern) {
        g_auto(Piece) piece = take_piece(&pattern);
        const char *value = piece.name && values ? g_hash_table_lookup(values, piece.name) : NULL;
        g_autofree char *converted =
            value && piece.to ? rv_notation_convert(value, piece.from, piece.to) : NULL;
        g_string_append(filled, piece.text);
        if (value)
            g_string_append(filled, converted ? converted : value);
        else if (piece.to)
            g_string_append_printf(filled, "{%s as %s}", piece.name, piece.to);
        else if (piece.name)
            g_string_append_printf(filled, "{%s}", piece.name);
    }
    return g_string_free(filled, FALSE);
}

GStrv rv_pattern_holes(const char *pattern)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    while (*pattern) {
        g_auto(Piece) piece = take_piece(&pattern);
        if (piece.name)
            g_strv_builder_add(names, piece.name);
    }
    return g_strv_builder_end(names);
}

char *rv_pattern_notation_of(const char *pattern, const char *name)
{
    while (*pattern) {
        g_auto(Piece) piece = take_piece(&pattern);
        if (piece.to && g_strcmp0(piece.name, name) == 0)
            return g_steal_pointer(&piece.from);
    }
    return NULL;
}

GStrv rv_patterns_converting(const char *name, const char *value)
{
    g_autoptr(GStrvBuilder) patterns = g_strv_builder_new();
    g_auto(GStrv) notations = rv_notations_of(value);
    for (char **from = notations; *from; from++) {
        for (const char *const *to = rv_notations_like(*from); *to; to++) {
            g_autofree char *pattern = rv_pattern_for(name, *from, *to);
            g_strv_builder_add(patterns, pattern);
        }
    }
    return g_strv_builder_end(patterns);
}

gboolean rv_pattern_is_a_day(const char *pattern)
{
    return g_str_has_suffix(pattern, "|" RV_DAY_ALONE "}");
}

gboolean rv_patterns_convert_alike(const char *a, const char *b, const char *name)
{
    /* Its day could be a month, and neither is padded. */
    static const char telling_date[] = "2031-11-10";
    g_autofree char *from = rv_pattern_notation_of(a, name);
    char *probe = from ? rv_notation_convert(telling_date, RV_ISO_DATE, from) : NULL;
    if (!probe)
        return TRUE;
    g_autoptr(RvValues) values = rv_values_new();
    g_hash_table_insert(values, g_strdup(name), probe);
    g_autofree char *first = rv_pattern_fill(a, values);
    g_autofree char *second = rv_pattern_fill(b, values);
    return g_str_equal(first, second);
}
