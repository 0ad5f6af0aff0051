/* table.c: reads the lines under a table's headings. */
#include "locate/locate.h"

#include <stdlib.h>

enum {
    FEWEST_COLUMNS = 2,
    WIDEST_COLUMN = 30, /* in text heights, between two headings */
    TALLEST_LINE = 4,   /* in text heights */
};
/* Of the distance between the first lines: what lies further down is under the table. */
static const double LONGEST_STEP = 1.3;
/* Of the headings' height: a line that is less was cut by the table's edge. */
static const double WHOLE_LINE = 0.6;

static int left_to_right(gconstpointer a, gconstpointer b)
{
    return (*(const RvMark **)a)->box.x - (*(const RvMark **)b)->box.x;
}

/* The texts on the line of `box`, between the columns of `span`. */
static GPtrArray *marks_along(RvScreenState *state, RvBox box, RvBox span)
{
    GPtrArray *line = g_ptr_array_new();
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++)
        if (!mark->is_icon && rv_box_shares_line(mark->box, box) &&
            rv_box_overlap_x(mark->box, span) > 0)
            g_ptr_array_add(line, (gpointer)mark);
    g_ptr_array_sort(line, left_to_right);
    return line;
}

static RvBox box_at(const GPtrArray *marks, guint index)
{
    return ((const RvMark *)marks->pdata[index])->box;
}

static gboolean are_neighbours(RvScreenState *state, const GPtrArray *line, guint left)
{
    return rv_label_of(state, line->pdata[left]) && rv_label_of(state, line->pdata[left + 1]) &&
           -rv_box_overlap_x(box_at(line, left), box_at(line, left + 1)) <=
               WIDEST_COLUMN * rv_state_text_height(state);
}

GStrv rv_table_headings(RvScreenState *state, RvFramePoint point)
{
    const RvMark *pointed = rv_mark_under(state, point);
    g_autoptr(GPtrArray) line =
        pointed ? marks_along(state, pointed->box, rv_frame_bounds(rv_state_get_frame(state)))
                : NULL;
    guint first = 0;
    if (!line || !g_ptr_array_find(line, pointed, &first))
        return NULL;
    guint last = first;
    while (first > 0 && are_neighbours(state, line, first - 1))
        first--;
    while (last + 1 < line->len && are_neighbours(state, line, last))
        last++;
    if (last - first + 1 < FEWEST_COLUMNS)
        return NULL;
    g_autoptr(GStrvBuilder) headings = g_strv_builder_new();
    for (guint i = first; i <= last; i++)
        g_strv_builder_add(headings, rv_label_of(state, line->pdata[i]));
    return g_strv_builder_end(headings);
}

/* A GArray of RvBox, if the headings stand in order on the line of `first`; else NULL. */
static GArray *headings_from(RvScreenState *state, GStrv headings, RvBox first)
{
    g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(RvBox));
    g_array_append_val(boxes, first);
    for (guint column = 1; headings[column]; column++) {
        g_autoptr(GArray) sightings = rv_label_find(state, headings[column]);
        RvBox next = { 0 };
        for (guint i = 0; i < sightings->len; i++) {
            RvBox box = g_array_index(sightings, RvLabelSighting, i).box;
            if (rv_box_shares_line(box, first) &&
                box.x > g_array_index(boxes, RvBox, column - 1).x &&
                (rv_box_is_empty(next) || box.x < next.x))
                next = box;
        }
        if (rv_box_is_empty(next))
            return NULL;
        g_array_append_val(boxes, next);
    }
    return g_steal_pointer(&boxes);
}

static GArray *find_headings(RvScreenState *state, GStrv headings)
{
    g_autoptr(GArray) sightings = rv_label_find(state, headings[0]);
    g_autoptr(GArray) found = NULL;
    for (guint i = 0; i < sightings->len; i++) {
        g_autoptr(GArray) boxes =
            headings_from(state, headings, g_array_index(sightings, RvLabelSighting, i).box);
        if (boxes && found)
            return NULL;
        if (boxes)
            found = g_steal_pointer(&boxes);
    }
    return g_steal_pointer(&found);
}

/* The heading that the text is most under or, failing that, nearest to. */
static guint column_of(const GArray *headings, RvBox text)
{
    guint best = 0;
    for (guint i = 1; i < headings->len; i++)
        if (rv_box_overlap_x(text, g_array_index(headings, RvBox, i)) >
            rv_box_overlap_x(text, g_array_index(headings, RvBox, best)))
            best = i;
    return best;
}

static char *read_cell(RvScreenState *state, const GPtrArray *marks)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    RvReadings readings = rv_state_read_every_way(state, marks, texts);
    for (int way = 0; way < RV_READING_WAYS; way++) {
        int votes = 0;
        for (int other = 0; other < RV_READING_WAYS; other++)
            votes += g_str_equal(readings.ways[way], readings.ways[other]);
        if (votes >= RV_MAJORITY)
            return g_strdup(readings.ways[way]);
    }
    return NULL;
}

/* NULL if a cell cannot be read for sure. */
static GStrv read_line(RvScreenState *state, const GArray *headings, const GPtrArray *line)
{
    g_auto(GStrv) cells = g_new0(char *, headings->len + 1);
    for (guint column = 0; column < headings->len; column++) {
        g_autoptr(GPtrArray) marks = g_ptr_array_new();
        for (guint i = 0; i < line->len; i++)
            if (column_of(headings, box_at(line, i)) == column)
                g_ptr_array_add(marks, line->pdata[i]);
        cells[column] = marks->len > 0 ? read_cell(state, marks) : g_strdup("");
        if (!cells[column])
            return NULL;
    }
    return g_steal_pointer(&cells);
}

static const RvMark *next_below(RvScreenState *state, RvBox above, RvBox span)
{
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++)
        if (!mark->is_icon && mark->box.y >= rv_box_bottom(above) &&
            rv_box_overlap_x(mark->box, span) > 0)
            return mark;
    return NULL;
}

static RvBox box_around(const GPtrArray *marks)
{
    RvBox box = { 0 };
    for (guint i = 0; i < marks->len; i++)
        box = rv_box_union(box, box_at(marks, i));
    return box;
}

/* A button or a total under the table leaves most columns empty. */
static gboolean is_a_line(const GArray *headings, const GPtrArray *line)
{
    guint columns = 1;
    for (guint i = 1; i < line->len; i++)
        columns += column_of(headings, box_at(line, i)) != column_of(headings, box_at(line, i - 1));
    return 2 * columns > headings->len;
}

RvTableView rv_table_read(GStrv headings, RvScreenState *state)
{
    RvTableView view = { RV_TABLE_ABSENT,
                         g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev) };
    g_autoptr(GArray) boxes = find_headings(state, headings);
    if (!boxes)
        return view;
    int unit = rv_state_text_height(state);
    RvBox above =
        rv_box_union(g_array_index(boxes, RvBox, 0), g_array_index(boxes, RvBox, boxes->len - 1));
    RvBox span = rv_box_grow(above, TALLEST_LINE * unit, 0);
    int pitch = 0;
    view.verdict = RV_TABLE_READ;
    for (const RvMark *mark = NULL; (mark = next_below(state, above, span));) {
        g_autoptr(GPtrArray) line = marks_along(state, mark->box, span);
        RvBox box = box_around(line);
        int step = rv_box_centre(box).y - rv_box_centre(above).y;
        if (step > (pitch > 0 ? LONGEST_STEP * pitch : TALLEST_LINE * unit))
            break;
        pitch = pitch == 0 && view.lines->len > 0 ? step : pitch;
        above = box;
        if (box.height < WHOLE_LINE * span.height)
            continue;
        GStrv cells = is_a_line(boxes, line) ? read_line(state, boxes, line) : NULL;
        if (cells) {
            view.point = view.lines->len == 0 ? rv_box_centre(box_at(line, 0)) : view.point;
            g_ptr_array_add(view.lines, cells);
        } else if (is_a_line(boxes, line)) {
            view.verdict = RV_TABLE_UNSURE;
        }
    }
    return view;
}

void rv_table_view_clear(RvTableView *view)
{
    g_clear_pointer(&view->lines, g_ptr_array_unref);
}

static gboolean overlaps_by(const GPtrArray *lines, const GPtrArray *view, guint count)
{
    for (guint i = 0; i < count; i++)
        if (!g_strv_equal(lines->pdata[lines->len - count + i], view->pdata[i]))
            return FALSE;
    return TRUE;
}

gboolean rv_table_extend(GPtrArray *lines, const GPtrArray *view)
{
    guint overlap = 0;
    guint ways = 0;
    for (guint count = 1; count <= MIN(lines->len, view->len); count++) {
        if (overlaps_by(lines, view, count)) {
            overlap = count;
            ways++;
        }
    }
    if (lines->len > 0 && ways != 1)
        return FALSE;
    for (guint i = overlap; i < view->len; i++)
        g_ptr_array_add(lines, g_strdupv(view->pdata[i]));
    return TRUE;
}
