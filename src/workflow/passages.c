/* passages.c: whether what a model says it read is really in the text. */
#include "workflow/question.h"

#define NUMBER "\\d+([.,]\\d+)?"

static gboolean has_shape(const char *text, const char *shape)
{
    return g_regex_match_simple(shape, text, 0, 0);
}

/* "120" is not in "120,50", "-120", "1 120" or "120 500"; "Pierre" is not in "Jean-Pierre". */
static GRegex *compile(const char *words)
{
    g_autofree char *escaped = g_regex_escape_string(words, -1);
    g_autoptr(GString) shape = g_string_new(escaped);
    g_string_replace(shape, "’", "'", 0);
    g_string_replace(shape, "'", "['’]", 0);
    g_string_replace(shape, " ", "[\\p{Z}\\p{Cc}]+", 0);
    g_string_prepend(shape, "(?<![\\p{L}\\p{N}−-])");
    g_string_append(shape, "(?!-?[\\p{L}\\p{N}])");
    if (has_shape(words, "^\\d"))
        g_string_prepend(shape, "(?<!\\d[.,/:])");
    if (has_shape(words, "\\d$"))
        g_string_append(shape, "(?![.,/:]\\d)");
    if (has_shape(words, "^" NUMBER "( |$)"))
        g_string_prepend(shape, "(?<!\\d\\p{Zs})");
    if (has_shape(words, "(^| )\\d+$"))
        g_string_append(shape, "(?!\\p{Zs}\\d+(?![\\d:/h]))");
    return g_regex_new(shape->str, G_REGEX_CASELESS, 0, NULL);
}

char *rv_passage_find(const char *source, const char *wanted)
{
    g_autofree char *words = rv_text_in_one_line(wanted);
    g_autoptr(GRegex) regex = *words ? compile(words) : NULL;
    g_autoptr(GMatchInfo) match = NULL;
    return regex && g_regex_match(regex, source, 0, &match) ? g_match_info_fetch(match, 0) : NULL;
}
