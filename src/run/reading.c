/* reading.c: the step that reads a value off the screen. */
#include "run/entry.h"

typedef struct {
    const RvEntry *entry;
    const RvReadingOut *reading;
    const char *given; /* by the row; or NULL */
    char *stale;       /* what an earlier row left there; or NULL */
    char *value;
} Wanted;

static void clear_wanted(Wanted *wanted)
{
    g_free(wanted->stale);
    g_free(wanted->value);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Wanted, clear_wanted)

static gboolean is_read(RvScreenState *state, gpointer data)
{
    Wanted *wanted = data;
    g_clear_pointer(&wanted->value, g_free);
    if (wanted->given) {
        g_autoptr(GArray) found = rv_value_find_elsewhere(state, wanted->given, NULL);
        wanted->value = found->len > 0 ? g_strdup(wanted->given) : NULL;
    } else {
        wanted->value = rv_readout_read(&wanted->reading->value, state);
    }
    return wanted->value && g_strcmp0(wanted->value, wanted->stale) != 0 &&
           rv_entry_is_undisturbed(wanted->entry, state);
}

/* In a loop, each sub-row has its own. */
gboolean rv_entry_keep_value(RvEntry *entry, const char *name, const char *value, GError **error)
{
    const RvStep *step = rv_entry_step(entry);
    if (step->repeat && !json_object_get(entry->results, name))
        json_object_set_new(entry->results, name, json_array());
    if (step->repeat)
        json_array_append_new(json_object_get(entry->results, name), json_string(value));
    else
        json_object_set_new(entry->results, name, json_string(value));
    for (guint line = entry->line; line < (step->repeat ? entry->line + 1 : entry->lines->len);
         line++)
        if (!rv_values_set(entry->lines->pdata[line],
                           rv_workflow_find_variable(entry->workflow, name), value, error))
            return FALSE;
    return TRUE;
}

gboolean rv_entry_read(RvEntry *entry, GError **error)
{
    const RvReadingOut *reading = &rv_entry_step(entry)->reading;
    if (reading->headings[0])
        return rv_entry_read_table(entry, error);
    g_auto(Wanted) wanted = { entry, reading, g_hash_table_lookup(entry->values, reading->name) };
    if (reading->is_fresh && !wanted.given)
        wanted.stale =
            entry->line > 0 && rv_entry_step(entry)->repeat
                ? g_strdup(g_hash_table_lookup(entry->lines->pdata[entry->line - 1], reading->name))
                : rv_readout_read(&reading->value, entry->start);
    if (!rv_robot_wait_settled(entry->robot, is_read, &wanted, entry->patience_ms, RV_STILL))
        return rv_entry_refuse(
            entry,
            wanted.given   ? "The screen does not show the value that the row gives."
            : wanted.value ? "The screen still shows the value of an earlier row."
                           : "The value does not show, or cannot be read for sure.",
            error);
    rv_entry_verify(entry, wanted.given ? "The row's value shows." : "It was read by vote.");
    return rv_entry_keep_value(entry, reading->name, wanted.value, error);
}
