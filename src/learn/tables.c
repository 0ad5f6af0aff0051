/* tables.c: a loop over the lines of a table that the task reads out.
 *
 * Design: the lines are joined to their rows, as if the file had given them as sub-rows. */
#include "learn/pupil.h"

/* The last one that is read. */
static RvGesture *find_table_key(const GArray *gestures)
{
    for (guint i = gestures->len; i-- > 0;) {
        RvGesture *gesture = &g_array_index(gestures, RvGesture, i);
        if (gesture->action == RV_ACTION_READ && g_str_equal(gesture->text->str, RV_TABLE_HOT_KEY))
            return gesture;
    }
    return NULL;
}

static RvSheet *start_sheet(const RvSheet *rows, GStrv headings)
{
    guint own = rows ? g_strv_length(rows->columns) : 0;
    RvSheet *joined = rv_sheet_new(own + g_strv_length(headings));
    for (guint c = 0; c < own + g_strv_length(headings); c++)
        joined->columns[c] =
            c < own ? g_strdup(rows->columns[c]) : rv_cell_variable(headings[c - own]);
    return joined;
}

/* A joined row's `line` is its episode. */
static void join_lines(RvSheet *joined, const RvSheet *rows, guint episode, const GPtrArray *lines)
{
    guint own = rows ? g_strv_length(rows->columns) : 0;
    for (guint i = 0; i < lines->len; i++) {
        RvRow *row = rv_sheet_append_row(joined, g_strv_length(joined->columns), (int)episode);
        for (guint c = 0; joined->columns[c]; c++)
            row->cells[c] = g_strdup(c < own ? rv_sheet_get_cells(rows, episode)[c]
                                             : ((GStrv)lines->pdata[i])[c - own]);
    }
}

/* NULL unless every episode reads a table that has lines. */
static RvSheet *join_tables(RvPupil *pupil, const GPtrArray *episodes)
{
    g_auto(GStrv) headings = NULL;
    g_autoptr(RvSheet) joined = NULL;
    for (guint e = 0; e < episodes->len; e++, rv_pupil_turn_page(pupil)) {
        const RvGesture *key = find_table_key(episodes->pdata[e]);
        RvScreenState *state = key ? rv_pupil_see(pupil, key->before) : NULL;
        if (state && e == 0)
            headings = rv_table_headings(state, rv_gesture_point(key, state));
        if (!state || !headings)
            return NULL;
        g_auto(RvTableView) view = rv_table_read(headings, state, RV_TABLE_TOP | RV_TABLE_BOTTOM);
        if (view.verdict != RV_TABLE_READ || view.lines->len == 0)
            return NULL;
        joined = joined ? joined : start_sheet(pupil->rows, headings);
        join_lines(joined, pupil->rows, e, view.lines);
    }
    return g_steal_pointer(&joined);
}

static guint count_lines(const RvSheet *joined, guint first)
{
    guint end = first;
    while (end < joined->rows->len &&
           ((RvRow *)joined->rows->pdata[end])->line == ((RvRow *)joined->rows->pdata[first])->line)
        end++;
    return end - first;
}

gboolean rv_learn_table_loop(RvPupil *pupil, const GPtrArray *episodes)
{
    g_autoptr(RvSheet) joined = join_tables(pupil, episodes);
    gboolean repeats = FALSE;
    for (guint e = 0, line = 0; joined && e < episodes->len && !repeats; e++) {
        guint count = count_lines(joined, line);
        const GArray *all = episodes->pdata[e];
        g_autoptr(GArray) later = rv_gestures_new();
        rv_gestures_add_copies(later, all, find_table_key(all) - (RvGesture *)all->data, all->len);
        repeats =
            rv_learn_repeats(pupil, later, (const RvRow *const *)joined->rows->pdata + line, count);
        line += count;
    }
    if (!repeats)
        return FALSE;
    pupil->cells = joined->columns + (pupil->rows ? g_strv_length(pupil->rows->columns) : 0);
    pupil->rows = pupil->joined = g_steal_pointer(&joined);
    for (guint e = 0, line = 0; e < episodes->len && !pupil->error; e++) {
        guint count = count_lines(pupil->rows, line);
        find_table_key(episodes->pdata[e])->gives_sub_rows = TRUE;
        rv_learn_loop(pupil, episodes->pdata[e], line, count);
        line += count;
    }
    return TRUE;
}

gboolean rv_pupil_is_cell(const RvPupil *pupil, const char *column)
{
    return pupil->cells && g_strv_contains((const char *const *)pupil->cells, column);
}

void rv_pupil_lend_cells(RvPupil *pupil, gboolean are_known)
{
    for (char **cell = pupil->cells; cell && *cell; cell++) {
        for (guint d = 0; d < pupil->count; d++) {
            const RvRow *row = pupil->rows->rows->pdata[pupil->demonstrations[d].line];
            g_hash_table_insert(pupil->demonstrations[d].values, g_strdup(*cell),
                                g_strdup(are_known ? row->cells[cell - pupil->rows->columns] : ""));
        }
    }
}
