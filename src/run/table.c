/* table.c: the step that reads a whole table, and may make its lines the row's sub-rows. */
#include "run/entry.h"

/* Of one table: ten times the acts of a long stay. */
#define MOST_LINES 2000
/* A notch may be lost, or be answered late: one that moves nothing does not prove the end. */
enum { IDLE_TURNS = 2 };

static const char NOT_FOLLOWED[] =
    "The table's lines cannot be followed as it scrolls: several are "
    "the same, or it moves by more than it shows.";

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
           rv_entry_refuse(entry,
                           table->view.verdict == RV_TABLE_ABSENT
                               ? "The table's headings do not show."
                               : "A cell of the table cannot be read for sure.",
                           error);
}

static gboolean are_equal(const GPtrArray *a, const GPtrArray *b)
{
    for (guint i = 0; i < a->len && a->len == b->len; i++)
        if (!g_strv_equal(a->pdata[i], b->pdata[i]))
            return FALSE;
    return a->len == b->len;
}

/* Sets *has_moved also if the view moves late, while it is being read. */
static gboolean turn(Table *table, int notch, gboolean *has_moved, GError **error)
{
    g_autoptr(GPtrArray) before = g_ptr_array_ref(table->view.lines);
    RvTurning turning = rv_entry_turn_wheel(table->entry, notch);
    if (turning == RV_TURNED_A_VALUE)
        return rv_entry_refuse(table->entry, "The wheel changed a value in the table.", error);
    table->ends = turning == RV_TURNED_THE_VIEW ? 0 : table->ends;
    if (!await_table(table, error))
        return FALSE;
    *has_moved = turning == RV_TURNED_THE_VIEW || !are_equal(before, table->view.lines);
    return TRUE;
}

/* A stalled application does not move either. One that goes back and forth was at the end. */
static gboolean confirm_end(Table *table, int notch, GError **error)
{
    g_autoptr(GPtrArray) end = g_ptr_array_ref(table->view.lines);
    gboolean went_back = FALSE;
    gboolean came_again = FALSE;
    return turn(table, -notch, &went_back, error) && turn(table, notch, &came_again, error) &&
           ((went_back && came_again && are_equal(end, table->view.lines)) ||
            rv_entry_refuse(table->entry, "The table stopped answering the wheel.", error));
}

/* To one end of the table. Each view on the way is added to `lines`, if that is not NULL. */
static gboolean scroll_through(Table *table, int notch, GPtrArray *lines, GError **error)
{
    RvEntry *entry = table->entry;
    int moves = 0;
    for (int idle = 0; idle < IDLE_TURNS && !entry->robot->fault;) {
        gboolean has_moved = FALSE;
        if (!turn(table, notch, &has_moved, error))
            return FALSE;
        idle = has_moved ? 0 : idle + 1;
        moves += has_moved;
        if (moves > MOST_LINES || (lines && lines->len > MOST_LINES))
            return rv_entry_refuse(
                entry, "The table has more than " G_STRINGIFY(MOST_LINES) " lines.", error);
        if (lines && has_moved && !rv_table_extend(lines, table->view.lines))
            return rv_entry_refuse(entry, NOT_FOLLOWED, error);
    }
    return moves == 0 || confirm_end(table, notch, error);
}

/* They would look the same however far they scrolled. */
static gboolean are_all_alike(const GPtrArray *lines)
{
    for (guint i = 1; i < lines->len; i++)
        if (!g_strv_equal(lines->pdata[i], lines->pdata[0]))
            return FALSE;
    return lines->len > 1;
}

static gboolean gather_lines(Table *table, GPtrArray *lines, GError **error)
{
    RvRobot *robot = table->entry->robot;
    if (!await_table(table, error))
        return FALSE;
    if (rv_box_is_empty(table->view.middle))
        return TRUE;
    if (are_all_alike(table->view.lines) && !rv_list_has_room(robot->state, table->view.middle))
        return rv_entry_refuse(table->entry, NOT_FOLLOWED, error);
    rv_robot_move(robot, rv_box_centre(table->view.middle));
    rv_robot_settle(robot, RV_STILL);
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

static gboolean is_a_guard(const RvWorkflow *workflow, const char *name)
{
    for (guint i = 0; i < workflow->steps->len; i++)
        if (g_strcmp0(rv_workflow_get_step(workflow, i)->guard.column, name) == 0)
            return TRUE;
    return FALSE;
}

static gboolean add_cells(const RvEntry *entry, RvValues *values, GStrv cells, GError **error)
{
    GStrv headings = rv_entry_step(entry)->reading.headings;
    for (guint column = 0; headings[column]; column++) {
        g_autofree char *name = rv_cell_variable(headings[column]);
        const RvVariable *variable = rv_workflow_find_variable(entry->workflow, name);
        /* Its text may have been taken for the next column's. */
        if (variable && !*cells[column] && !is_a_guard(entry->workflow, name))
            return rv_entry_refuse(entry, "A cell that is to be entered seems blank.", error);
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
        return rv_entry_refuse(entry, "The table has no line to enter.", error);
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

gboolean rv_entry_read_table(RvEntry *entry, GError **error)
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
