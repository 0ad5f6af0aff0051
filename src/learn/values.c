/* values.c: which column gave a typed text. */
#include "learn/pupil.h"

#include <string.h>

/* A lone character inside a longer text is there by chance too often. */
enum { SHORTEST_PART = 2 };

static gboolean gives_every_text(const RvPupil *pupil, const RvSlot *slot, const char *pattern,
                                 char *(*recase)(const char *text, gssize length))
{
    for (guint d = 0; d < pupil->count; d++) {
        if (!slot->gestures[d])
            continue;
        g_autofree char *filled = rv_pattern_fill(pattern, pupil->demonstrations[d].values);
        g_autofree char *recased = recase ? recase(filled, -1) : NULL;
        g_autofree char *typed =
            g_utf8_normalize(slot->gestures[d]->text->str, -1, G_NORMALIZE_NFC);
        if (!g_str_equal(recased ? recased : filled, typed))
            return FALSE;
    }
    return TRUE;
}

const RvStep *rv_learn_first_use(const RvWorkflow *workflow, const char *name)
{
    for (guint i = 0; i < workflow->steps->len; i++)
        if (rv_step_uses(rv_workflow_get_step(workflow, i), name))
            return rv_workflow_get_step(workflow, i);
    return NULL;
}

/* Of columns that hold the same values, the first that no earlier step took. */
static char *whole_column(RvPupil *pupil, const RvSlot *slot, gboolean *capitals)
{
    const RvSheet *rows = pupil->rows;
    g_autofree char *chosen = NULL;
    for (char **column = rows ? rows->columns : NULL; column && *column; column++) {
        g_autofree char *pattern = rv_pattern_for(*column, NULL, NULL);
        gboolean as_written = gives_every_text(pupil, slot, pattern, NULL) ||
                              gives_every_text(pupil, slot, pattern, g_utf8_strdown);
        if (!as_written && !gives_every_text(pupil, slot, pattern, g_utf8_strup))
            continue;
        gboolean is_free = !rv_learn_first_use(pupil->workflow, *column);
        if (!chosen || is_free) {
            g_free(chosen);
            chosen = g_steal_pointer(&pattern);
            *capitals = !as_written;
        }
        if (is_free)
            break;
    }
    return g_steal_pointer(&chosen);
}

/* A date or an amount that was typed in another notation than the row's. */
static char *converted_column(RvPupil *pupil, const RvSlot *slot, const char *column)
{
    g_auto(GStrv) patterns =
        rv_patterns_converting(column, rv_pupil_value(pupil, rv_slot_first(slot), column));
    const char *chosen = NULL;
    for (char **pattern = patterns; *pattern; pattern++) {
        if (!gives_every_text(pupil, slot, *pattern, NULL))
            continue;
        chosen = chosen ? chosen : *pattern;
        if (!rv_patterns_convert_alike(chosen, *pattern, column))
            rv_pupil_fail(pupil,
                          "The dates of \"%s\" have the same day and month, so they do not tell "
                          "which of the two is typed first. Record a demonstration where they "
                          "differ.",
                          column);
    }
    return g_strdup(chosen);
}

static gboolean starts_a_word(const char *text, const char *at)
{
    return at == text || !*at || !g_unichar_isalnum(g_utf8_get_char(at)) ||
           !g_unichar_isalnum(g_utf8_get_char(g_utf8_prev_char(at)));
}

static const char *longest_value_at(RvValues *values, const char *text, const char *at,
                                    gboolean whole_words)
{
    const char *longest = NULL;
    gsize most = SHORTEST_PART - 1;
    GHashTableIter each;
    gpointer column = NULL;
    gpointer value = NULL;
    for (g_hash_table_iter_init(&each, values); g_hash_table_iter_next(&each, &column, &value);) {
        gsize length = strlen(value);
        if (length > most && g_str_has_prefix(at, value) &&
            (!whole_words || starts_a_word(text, at)) && starts_a_word(text, at + length)) {
            longest = column;
            most = length;
        }
    }
    return longest;
}

/* "Dr {surname} {given}": fixed words around the values, or fixed words alone. */
static char *mixed_pattern(RvValues *values, const char *text, gboolean whole_words)
{
    GString *pattern = g_string_new(NULL);
    for (const char *at = text; *at;) {
        const char *column = longest_value_at(values, text, at, whole_words);
        if (column) {
            rv_pattern_add_hole(pattern, column);
            at += strlen(g_hash_table_lookup(values, column));
        } else {
            g_autofree char *character = g_strndup(at, g_utf8_next_char(at) - at);
            rv_pattern_add_text(pattern, character);
            at = g_utf8_next_char(at);
        }
    }
    return g_string_free(pattern, FALSE);
}

char *rv_learn_pattern(RvPupil *pupil, const RvSlot *slot, gboolean *capitals)
{
    char *whole = whole_column(pupil, slot, capitals);
    const RvSheet *rows = pupil->rows;
    for (char **column = rows ? rows->columns : NULL; !whole && column && *column; column++)
        whole = converted_column(pupil, slot, *column);
    if (whole)
        return whole;
    /* A value glued to fixed text, as in "3Nantes", is believed only if nothing else fits. */
    for (guint tries = 0; tries < 2 * pupil->count; tries++) {
        guint d = tries < pupil->count ? tries : tries - pupil->count;
        if (!slot->gestures[d])
            continue;
        g_autofree char *pattern = mixed_pattern(
            pupil->demonstrations[d].values, slot->gestures[d]->text->str, tries < pupil->count);
        if (gives_every_text(pupil, slot, pattern, NULL))
            return g_steal_pointer(&pattern);
    }
    g_autoptr(GString) fixed = g_string_new(NULL);
    rv_pattern_add_text(fixed, rv_slot_get_gesture(slot)->text->str);
    return gives_every_text(pupil, slot, fixed->str, NULL) ? g_strdup(fixed->str) : NULL;
}

static gboolean typed_cell(const RvPupil *pupil, const RvGesture *gesture, guint d,
                           const char *column)
{
    return gesture && g_str_equal(gesture->text->str, rv_pupil_value(pupil, d, column));
}

void rv_learn_blame_rows(RvPupil *pupil, const RvSlot *slot)
{
    const RvSheet *rows = pupil->rows;
    for (char **column = rows ? rows->columns : NULL; column && *column; column++) {
        gboolean is_typed = FALSE; /* from any row: they may be out of order */
        for (guint d = 0; d < pupil->count; d++)
            for (guint other = 0; other < pupil->count; other++)
                is_typed |= typed_cell(pupil, slot->gestures[d], other, *column);
        for (guint d = 0; d < pupil->count && is_typed; d++)
            if (slot->gestures[d] && !typed_cell(pupil, slot->gestures[d], d, *column))
                rv_pupil_fail(pupil,
                              "Step %u types the column \"%s\", but demonstration %d types "
                              "something other than row %u holds. Give the rows as they were "
                              "entered, in order.",
                              pupil->workflow->steps->len, *column,
                              slot->gestures[d]->demonstration, pupil->demonstrations[d].line + 1);
    }
}

/* "Nom d'usage :" gives nom_d_usage, which is easy to type after --set. */
static char *name_after(const RvPupil *pupil, const char *label)
{
    g_auto(GStrv) words = g_regex_split_simple("[^\\p{L}\\p{N}]+", label ? label : "", 0, 0);
    g_autoptr(GString) stem = g_string_new(NULL);
    for (char **word = words; *word; word++) {
        g_autofree char *folded = rv_text_fold(*word);
        if (*folded)
            g_string_append_printf(stem, "%s%s", stem->len > 0 ? "_" : "", folded);
    }
    if (stem->len == 0)
        g_string_assign(stem, "value");
    char *name = g_strdup(stem->str);
    for (int n = 2; g_hash_table_contains(pupil->demonstrations[0].values, name); n++) {
        g_free(name);
        name = g_strdup_printf("%s_%d", stem->str, n);
    }
    return name;
}

char *rv_learn_variable(RvPupil *pupil, const GArray *showings, const char *const *texts,
                        const char *label)
{
    char *name = name_after(pupil, label);
    for (guint d = 0; d < pupil->count; d++)
        g_hash_table_insert(pupil->demonstrations[d].values, g_strdup(name), g_strdup(""));
    for (guint i = 0; i < showings->len; i++) {
        /* The row's later sub-rows have it too, unless they have one of their own. */
        const RvDemonstration *own = g_array_index(showings, RvShowing, i).demonstration;
        for (const RvDemonstration *same = own;
             same < pupil->demonstrations + pupil->count && same->row == own->row; same++)
            g_hash_table_insert(same->values, g_strdup(name), g_strdup(texts[i]));
    }
    return name;
}
