#include "vision/perception.h"

static void clear_line(gpointer line)
{
    g_free(((RvTextLine *)line)->text);
}

static gboolean has_letters(RvScreenState *state, const RvMark *mark)
{
    return mark && !mark->is_icon && *rv_state_read(state, mark, 0)->folded;
}

/* Two marks may have the same neighbour, which then goes on from the nearer one alone. */
static const RvMark *next_in_line(RvScreenState *state, const RvMark *mark)
{
    const RvMark *next = rv_state_next_along(state, mark);
    return has_letters(state, next) && rv_state_previous_along(state, next) == mark ? next : NULL;
}

static gboolean starts_line(RvScreenState *state, const RvMark *mark)
{
    if (!has_letters(state, mark))
        return FALSE;
    const RvMark *previous = rv_state_previous_along(state, mark);
    return !has_letters(state, previous) || next_in_line(state, previous) != mark;
}

static RvTextLine read_line(RvScreenState *state, const RvMark *first)
{
    RvTextLine line = { .confidence = 1 };
    g_autoptr(GPtrArray) marks = g_ptr_array_new();
    for (const RvMark *mark = first; mark; mark = next_in_line(state, mark)) {
        g_ptr_array_add(marks, (gpointer)mark);
        line.box = rv_box_union(line.box, mark->box);
        line.confidence = MIN(line.confidence, rv_state_read(state, mark, 0)->confidence / 100.0);
    }
    line.text = rv_state_read_together(state, marks, 0);
    return line;
}

static gpointer read_lines(RvScreenState *state)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(RvTextLine));
    g_array_set_clear_func(lines, clear_line);
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++) {
        if (starts_line(state, mark)) {
            RvTextLine line = read_line(state, mark);
            g_array_append_val(lines, line);
        }
    }
    return lines;
}

const GArray *rv_state_get_lines(RvScreenState *state)
{
    static const RvInsight lines = { read_lines, (GDestroyNotify)g_array_unref };
    return rv_state_get_insight(state, &lines);
}
