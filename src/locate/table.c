/* table.c: reads the lines under a table's headings. */
#include "locate/locate.h"

#include <stdlib.h>
#include <string.h>

enum {
    FEWEST_COLUMNS = 2,
    WIDEST_COLUMN = 30, /* in text heights, between two headings */
};
/* Of the distance between the first lines: what lies further down is under the table. */
static const double LONGEST_STEP = 1.3;
/* Of the headings' height: what is less is no line, or all but hidden. */
static const double SLIVER = 0.6;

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

/* The texts of narrow columns run together into one mark, under several headings. */
static guint column_from(const GArray *headings, RvBox text, int left)
{
    guint column = G_MAXUINT;
    for (guint i = 0; i < headings->len; i++) {
        RvBox heading = g_array_index(headings, RvBox, i);
        if (rv_box_overlap_x(text, heading) > 0 &&
            (column == G_MAXUINT || heading.x <= left + heading.height))
            column = i;
    }
    return column;
}

static guint column_of_word(const GArray *headings, RvBox text, int left)
{
    guint first = column_from(headings, text, text.x);
    return first == column_from(headings, text, rv_box_right(text))
               ? column_of(headings, text)
               : column_from(headings, text, left);
}

/* Sets *box to that of a mark that gave words, if any did. */
static char *read_cell_one_way(RvScreenState *state, const GArray *headings, const GPtrArray *line,
                               guint column, int way, RvBox *box)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < line->len; i++) {
        const GArray *words = rv_state_read(state, line->pdata[i], way)->words;
        for (guint n = 0; n < words->len; n++) {
            const RvWord *word = &g_array_index(words, RvWord, n);
            if (column_of_word(headings, box_at(line, i), box_at(line, i).x + word->left) != column)
                continue;
            g_string_append_printf(text, "%s%s", text->len > 0 ? " " : "", word->text);
            *box = box_at(line, i);
        }
    }
    return g_string_free(text, FALSE);
}

/* The ways of reading err together on digits, so their strokes must agree too. */
static gboolean has_its_strokes(RvScreenState *state, RvBox box, const char *text)
{
    return !strpbrk(text, "0123456789") || rv_place_holds_value(box, state, text);
}

static char *read_cell(RvScreenState *state, const GArray *headings, const GPtrArray *line,
                       guint column)
{
    g_auto(GStrv) texts = g_new0(char *, RV_READING_WAYS + 1);
    RvBox box = { 0 };
    for (int way = RV_READING_WAYS; way-- > 0;) /* the last reads all the others at once */
        texts[way] = read_cell_one_way(state, headings, line, column, way, &box);
    for (char **text = texts; *text; text++) {
        int votes = 0;
        for (char **other = texts; *other; other++)
            votes += g_str_equal(*text, *other);
        if (g_str_has_suffix(*text, "…") || g_str_has_suffix(*text, ".."))
            return NULL; /* cut short */
        if (votes >= RV_MAJORITY)
            return has_its_strokes(state, box, *text) ? g_strdup(*text) : NULL;
    }
    return NULL;
}

/* NULL if a cell cannot be read for sure. */
static GStrv read_line(RvScreenState *state, const GArray *headings, const GPtrArray *line)
{
    g_auto(GStrv) cells = g_new0(char *, headings->len + 1);
    for (guint column = 0; column < headings->len; column++) {
        cells[column] = read_cell(state, headings, line, column);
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

/* A button or a total under the table leaves most columns empty. */
static gboolean is_a_line(const GArray *headings, const GPtrArray *line)
{
    guint columns = 0;
    for (guint i = 0, unfilled = 0; i < line->len; i++) {
        RvBox box = box_at(line, i);
        guint first = MAX(unfilled, column_of_word(headings, box, box.x));
        unfilled = MAX(first, column_of_word(headings, box, rv_box_right(box)) + 1);
        columns += unfilled - first;
    }
    return 2 * columns > headings->len;
}

/* For each line, a GPtrArray of its marks. */
static GPtrArray *find_lines(RvScreenState *state, const GArray *headings)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    int unit = rv_state_text_height(state);
    RvBox above = rv_box_union(g_array_index(headings, RvBox, 0),
                               g_array_index(headings, RvBox, headings->len - 1));
    RvBox span = rv_box_grow(above, RV_TALLEST_LINE * unit, 0);
    int pitch = 0;
    guint count = 0; /* up to the last that is surely a line */
    for (const RvMark *mark = NULL; (mark = next_below(state, above, span));) {
        g_autoptr(GPtrArray) line = marks_along(state, mark->box, span);
        RvBox box = rv_marks_box(line);
        int step = rv_box_centre(box).y - rv_box_centre(above).y;
        if (step > (pitch > 0 ? LONGEST_STEP * pitch : RV_TALLEST_LINE * unit))
            break;
        pitch = pitch == 0 && lines->len > 0 ? step : pitch;
        above = box;
        if (box.height < SLIVER * span.height)
            continue;
        gboolean is_aligned =
            lines->len > 0 && abs(box.x - rv_marks_box(lines->pdata[0]).x) <= unit / 3;
        count = is_aligned || is_a_line(headings, line) ? lines->len + 1 : count;
        g_ptr_array_add(lines, g_steal_pointer(&line));
    }
    g_ptr_array_set_size(lines, (int)count);
    return lines;
}

static gboolean is_lower_than_the_rest(const GPtrArray *lines, guint index)
{
    for (guint i = 1; i + 1 < lines->len; i++)
        if (rv_marks_box(lines->pdata[i]).height <= rv_marks_box(lines->pdata[index]).height)
            return FALSE;
    return lines->len > 2;
}

RvTableView rv_table_read(GStrv headings, RvScreenState *state, guint ends)
{
    RvTableView view = { RV_TABLE_ABSENT,
                         g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev) };
    g_autoptr(GArray) boxes = find_headings(state, headings);
    if (!boxes)
        return view;
    view.verdict = RV_TABLE_READ;
    g_autoptr(GPtrArray) lines = find_lines(state, boxes);
    for (guint i = 0; i < lines->len; i++) {
        gboolean may_be_cut = (i == 0 && !(ends & RV_TABLE_TOP)) ||
                              (i + 1 == lines->len && !(ends & RV_TABLE_BOTTOM));
        GStrv cells = may_be_cut && is_lower_than_the_rest(lines, i)
                          ? NULL
                          : read_line(state, boxes, lines->pdata[i]);
        if (cells)
            g_ptr_array_add(view.lines, cells);
        else if (!may_be_cut)
            view.verdict = RV_TABLE_UNSURE;
    }
    if (lines->len > 0)
        view.middle = box_at(lines->pdata[lines->len / 2], 0);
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
