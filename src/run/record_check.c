/* record_check.c: the row's values must show again, as in a patient's banner, before the robot
 * goes on. That is what keeps it from writing into another record. */
#include "run/entry.h"

/* Where the row's values were typed or chosen, and so are no echo. A drop-down list's control may
 * lie where a line of an earlier screen was. */
static GArray *places_given(const RvEntry *entry, gboolean list_may_go)
{
    GArray *places = g_array_copy(entry->fields);
    const GArray *chosen = entry->chosen;
    for (guint i = 0; i < chosen->len; i++)
        if (!list_may_go || rv_box_shares_line(g_array_index(chosen, RvBox, i),
                                               g_array_index(chosen, RvBox, chosen->len - 1)))
            g_array_append_val(places, g_array_index(chosen, RvBox, i));
    return places;
}

/* The first pattern that should show again and does not, or NULL. */
static const char *missing_of(const RvEntry *entry, GStrv patterns, gboolean list_may_go,
                              RvScreenState *state)
{
    for (char **pattern = patterns; *pattern; pattern++) {
        g_autofree char *text = rv_pattern_fill(*pattern, entry->values);
        if (!*text)
            continue;
        g_autoptr(GArray) found =
            rv_value_find_elsewhere(state, text, list_may_go ? NULL : entry->chosen);
        gboolean shows = FALSE;
        for (guint i = 0; i < found->len; i++)
            shows |= list_may_go ||
                     !rv_typed_is_in(state, g_array_index(found, RvBox, i), entry->fields);
        g_autoptr(GArray) known = places_given(entry, list_may_go);
        if (!shows && !(entry->chosen->len > 0 && rv_value_is_echoed(state, text, known)))
            return *pattern;
    }
    return NULL;
}

static const char *missing_after(const RvEntry *entry, const RvStep *step, RvScreenState *state)
{
    /* A drop-down list closes, and shows the choice where its line was. */
    gboolean list_may_go =
        step->target && step->target->kind == RV_TARGET_LINE && !step->effect.selects;
    return missing_of(entry, step->effect.shows, list_may_go, state);
}

const char *rv_entry_find_missing_record(const RvEntry *entry, RvScreenState *state)
{
    return missing_after(entry, rv_entry_step(entry), state);
}

static const char *missing_check(const RvEntry *entry, RvScreenState *state)
{
    const char *owed = entry->unchecked && entry->unchecked != rv_entry_step(entry)
                           ? missing_after(entry, entry->unchecked, state)
                           : NULL;
    return owed ? owed : missing_of(entry, rv_entry_step(entry)->checks, FALSE, state);
}

gboolean rv_entry_passes_checks(const RvEntry *entry, RvScreenState *state)
{
    return !missing_check(entry, state);
}

static gboolean passes_checks(RvScreenState *state, gpointer entry)
{
    return rv_entry_passes_checks(entry, state);
}

char *rv_tell_missing_record(const char *pattern)
{
    g_autofree char *record = rv_pattern_fill(pattern, NULL);
    return g_strdup_printf("The screen does not show this row's %s, as it should by now.", record);
}

static gboolean is_optional(const RvStep *step)
{
    return step->guard.occasion == RV_IF_SHOWN || step->guard.occasion == RV_WITH_PREVIOUS;
}

gboolean rv_entry_shows_owed_record(const RvEntry *entry, RvScreenState *state)
{
    return !entry->unchecked || entry->unchecked == rv_entry_step(entry) ||
           is_optional(rv_entry_step(entry)) || !missing_after(entry, entry->unchecked, state);
}

void rv_entry_end_check(RvEntry *entry)
{
    if (entry->unchecked != rv_entry_step(entry) && !is_optional(rv_entry_step(entry)))
        entry->unchecked = NULL;
}

gboolean rv_entry_check_record(RvEntry *entry, GError **error)
{
    if (is_optional(rv_entry_step(entry)) ||
        (!entry->unchecked && !rv_entry_step(entry)->checks[0]))
        return TRUE;
    rv_robot_wait(entry->robot, passes_checks, entry, RV_PATIENCE);
    const char *pattern = missing_check(entry, entry->robot->state);
    g_autofree char *cause = pattern ? rv_tell_missing_record(pattern) : NULL;
    if (cause)
        g_set_error_literal(error, RV_ERROR, RV_ERROR_BAD_INPUT, cause);
    return !cause;
}
