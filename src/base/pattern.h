/* pattern.h: text with holes for a row's values, such as "Dr {surname}".
 *
 * A backslash makes the next character plain, inside a hole's name too. A hole may rewrite its
 * value from one notation to another: "{date|YYYY-MM-DD|DD/MM/YYYY}". */
#pragma once

#include <glib.h>

/* Column name to text; owns both. */
typedef GHashTable RvValues;
RvValues *rv_values_new(void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvValues, g_hash_table_unref)

void rv_pattern_add_text(GString *pattern, const char *text);
void rv_pattern_add_hole(GString *pattern, const char *name);

/* One hole. The notations may be NULL. */
char *rv_pattern_for(const char *name, const char *from, const char *to);

/* A hole that `values` lacks is left as "{name}", so NULL gives the form that people read. A value
 * that is not in its hole's notation is left as it is. */
char *rv_pattern_fill(const char *pattern, RvValues *values);

/* The names of its holes, in order. */
GStrv rv_pattern_holes(const char *pattern);

/* The notation that the pattern converts `name` from, or NULL. */
char *rv_pattern_notation_of(const char *pattern, const char *name);

/* One hole for each way of rewriting `value`, the usual ones first. */
GStrv rv_patterns_converting(const char *name, const char *value);

/* Whether the pattern gives only the day of a date. */
gboolean rv_pattern_is_a_day(const char *pattern);

/* Whether two of those take a date's day and month to the same places. */
gboolean rv_patterns_convert_alike(const char *a, const char *b, const char *name);
