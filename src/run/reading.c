/* reading.c: the steps that read a value or a table off the screen. */
#include "run/entry.h"

/* Lines of one table. */
enum { MOST_LINES = 2000 };
/* A notch may be lost, or be answered late: one that moves nothing does not prove the end. */
enum { IDLE_TURNS = 2 };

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

static gboolean refuse(const RvEntry *entry, const char *cause, GError **error)
{
    if (!rv_entry_is_undisturbed(entry, entry->robot->state))
        return rv_entry_refuse_message(error);
    g_set_error_literal(error, RV_ERROR, RV_ERROR_UNCONFIRMED, cause);
    return FALSE;
}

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
static gboolean keep_value(RvEntry *entry, const char *value, GError **error)
{
    const RvStep *step = rv_entry_step(entry);
    const char *name = step->reading.name;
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

static gboolean read_value(RvEntry *entry, GError **error)
{
    const RvReadingOut *reading = &rv_entry_step(entry)->reading;
    g_auto(Wanted) wanted = { entry, reading, g_hash_table_lookup(entry->values, reading->name) };
    if (reading->is_fresh && !wanted.given)
        wanted.stale =
            entry->line > 0 && rv_entry_step(entry)->repeat
                ? g_strdup(g_hash_table_lookup(entry->lines->pdata[entry->line - 1], reading->name))
                : rv_readout_read(&reading->value, entry->start);
    if (!rv_robot_wait_settled(entry->robot, is_read, &wanted, entry->patience_ms, RV_STILL))
        return refuse(entry,
                      wanted.given   ? "The screen does not show the value that the row gives."
                      : wanted.value ? "The screen still shows the value of an earlier row."
                                     : "The value does not show, or cannot be read for sure.",
                      error);
    rv_entry_verify(entry, wanted.given ? "The row's value shows." : "It was read by vote.");
    return keep_value(entry, wanted.value, error);
}

typedef struct {
    RvEntry *entry;
    guint ends; /* RvTableEnd: those that show */
    RvTableView view;
} Table;

static gboolean is_table_read(RvScreenState *state, gpointer data)
{
    Table *table = data;
    rv_table_view_clear(&table->view);
    table->view = rv_table_read(rv_entry_step(table->entry)->reading.headings, state, table->ends);
    return table->view.verdict == RV_TABLE_READ && rv_entry_is_undisturbed(table->entry, state);
}

static gboolean await_table(Table *table, GError **error)
{
    RvEntry *entry = table->entry;
    return rv_robot_wait_settled(entry->robot, is_table_read, table, entry->patience_ms,
                                 RV_STILL) ||
           refuse(entry,
                  table->view.verdict == RV_TABLE_ABSENT
                      ? "The table's headings do not show."
                      : "A cell of the table cannot be read for sure.",
                  error);
}

/* To one end of the table. Each view on the way is added to `lines`, if that is not NULL. */
static gboolean scroll_through(Table *table, int notch, GPtrArray *lines, GError **error)
{
    RvEntry *entry = table->entry;
    for (int turns = 0, idle = 0; idle < IDLE_TURNS && !entry->robot->fault; turns++) {
        RvTurning turning = rv_entry_turn_wheel(entry, notch);
        idle = turning == RV_TURNED_THE_VIEW ? 0 : idle + 1;
        if (turning == RV_TURNED_A_VALUE)
            return refuse(entry, "The wheel changed a value in the table.", error);
        if (turns > MOST_LINES || (lines && lines->len > MOST_LINES))
            return refuse(entry, "The table has more than 2000 lines.", error);
        table->ends = idle ? table->ends : 0;
        if (!await_table(table, error))
            return FALSE;
        if (lines && !idle && !rv_table_extend(lines, table->view.lines))
            return refuse(entry,
                          "The table's lines cannot be followed as it scrolls: several are the "
                          "same, or it moves by more than it shows.",
                          error);
    }
    return TRUE;
}

static gboolean gather_lines(Table *table, GPtrArray *lines, GError **error)
{
    if (!await_table(table, error))
        return FALSE;
    if (rv_box_is_empty(table->view.middle))
        return TRUE;
    rv_robot_move(table->entry->robot, rv_box_centre(table->view.middle));
    rv_robot_settle(table->entry->robot, RV_STILL);
    if (!scroll_through(table, -1, NULL, error))
        return FALSE;
    table->ends = RV_TABLE_TOP;
    if (!await_table(table, error) || !rv_table_extend(lines, table->view.lines) ||
        !scroll_through(table, 1, lines, error))
        return FALSE;
    guint known = table->view.lines->len;
    table->ends |= RV_TABLE_BOTTOM;
    if (!await_table(table, error))
        return FALSE;
    for (guint i = known; i < table->view.lines->len; i++)
        g_ptr_array_add(lines, g_strdupv(table->view.lines->pdata[i]));
    return TRUE;
}

static gboolean add_cells(const RvEntry *entry, RvValues *values, GStrv cells, GError **error)
{
    GStrv headings = rv_entry_step(entry)->reading.headings;
    for (guint column = 0; headings[column]; column++) {
        g_autofree char *name = rv_cell_variable(headings[column]);
        const RvVariable *variable = rv_workflow_find_variable(entry->workflow, name);
        if (variable && !rv_values_set(values, variable, cells[column], error))
            return FALSE;
    }
    return rv_values_suit(entry->workflow, values, error);
}

static void copy_value(gpointer name, gpointer value, gpointer values)
{
    g_hash_table_insert(values, g_strdup(name), g_strdup(value));
}

/* All are checked before the first is entered. */
static gboolean make_sub_rows(RvEntry *entry, const GPtrArray *lines, GError **error)
{
    if (lines->len == 0)
        return refuse(entry, "The table has no line to enter.", error);
    while (entry->lines->len < lines->len) {
        RvValues *values = rv_values_new();
        g_hash_table_foreach(entry->values, copy_value, values);
        g_ptr_array_add(entry->lines, values);
    }
    for (guint i = 0; i < lines->len; i++)
        if (!add_cells(entry, entry->lines->pdata[i], lines->pdata[i], error))
            return FALSE;
    return TRUE;
}

static gboolean read_table(RvEntry *entry, GError **error)
{
    const RvReadingOut *reading = &rv_entry_step(entry)->reading;
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    Table table = { entry };
    gboolean is_whole = gather_lines(&table, lines, error);
    rv_table_view_clear(&table.view);
    if (!is_whole || entry->robot->fault)
        return FALSE;
    json_t *all = json_array();
    for (guint i = 0; i < lines->len; i++) {
        json_t *cells = json_object();
        for (guint column = 0; reading->headings[column]; column++)
            json_object_set_new(cells, reading->headings[column],
                                json_string(((GStrv)lines->pdata[i])[column]));
        json_array_append_new(all, cells);
    }
    json_object_set_new(entry->results, reading->name, all);
    rv_entry_verify(entry, "Each cell was read by vote.");
    return !reading->gives_sub_rows || make_sub_rows(entry, lines, error);
}

gboolean rv_entry_read(RvEntry *entry, GError **error)
{
    return (rv_entry_step(entry)->reading.headings[0] ? read_table : read_value)(entry, error);
}
