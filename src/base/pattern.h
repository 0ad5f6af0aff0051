/* pattern.h: text with holes for a row's values, such as "Dr {surname}".
 *
 * A backslash makes the next character plain, inside a hole's name too. */
#pragma once

#include <glib.h>

/* Column name to text; owns both. */
typedef GHashTable RvValues;
RvValues *rv_values_new(void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvValues, g_hash_table_unref)

void rv_pattern_add_text(GString *pattern, const char *text);
void rv_pattern_add_hole(GString *pattern, const char *name);

/* A hole that `values` lacks is left as "{name}", so NULL gives the form that people read. */
char *rv_pattern_fill(const char *pattern, RvValues *values);

/* The names of its holes, in order. */
GStrv rv_pattern_holes(const char *pattern);
