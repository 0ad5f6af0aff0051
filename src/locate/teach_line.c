/* teach_line.c: learns a click on the line of a list that holds a row's values. */
#include "locate/teach.h"

#include <stdlib.h>

enum { NEXT_TO = 2 }; /* in text heights */
/* Under its heading a table may have a line of filters, or of units. */
enum { HEADING_LINES = 3 };

/* The nearest mark above `box` that overlaps its columns, within a line's height. */
static const RvMark *next_above(RvScreenState *state, RvBox box)
{
    const RvMark *nearest = NULL;
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++) {
        int gap = box.y - rv_box_bottom(mark->box);
        if (!mark->is_icon && gap >= 0 && gap <= RV_TALLEST_LINE * rv_state_text_height(state) &&
            rv_box_overlap_x(mark->box, box) > 0)
            nearest = mark;
    }
    return nearest;
}

/* The first of the evenly spaced, lined-up phrases that lead down to `key`. */
static RvBox top_of_list(RvScreenState *state, RvBox key)
{
    int slack = rv_state_text_height(state) / 3 + 1;
    int pitch = 0;
    for (const RvMark *above = next_above(state, key); above; above = next_above(state, key)) {
        int step = key.y - above->box.y;
        gboolean lined_up = abs(above->box.x - key.x) <= slack ||
                            abs(rv_box_right(above->box) - rv_box_right(key)) <= slack;
        if (!lined_up || (pitch > 0 && abs(step - pitch) > slack))
            break;
        pitch = pitch > 0 ? pitch : step;
        key = above->box;
    }
    return key;
}

static gboolean is_alone_of_its_name(RvScreenState *state, const RvMark *mark, const char *text)
{
    g_autoptr(GArray) sightings = rv_label_find(state, text);
    for (guint i = 0; i < sightings->len; i++) {
        RvLabelSighting twin = g_array_index(sightings, RvLabelSighting, i);
        if (twin.fit == RV_LABEL_EXACT && !rv_box_meets(twin.box, mark->box) &&
            (rv_box_shares_line(twin.box, mark->box) || rv_box_overlap_x(twin.box, mark->box) > 0))
            return FALSE;
    }
    return TRUE;
}

/* Searched from above, since the list's first lines would pass for headings too. */
static const RvMark *find_heading(const RvLesson *lesson, RvBox key, RvBox top, RvBox cell)
{
    RvScreenState *state = lesson->examples->state;
    int unit = rv_state_text_height(state);
    RvBox key_cell = rv_state_control_at(state, rv_box_centre(key));
    RvBox key_column = rv_box_is_empty(key_cell) ? key : key_cell;
    const RvMark *over_top = next_above(state, (RvBox){ key_column.x, top.y, key_column.width, 1 });
    int first_row =
        over_top && top.y - over_top->box.y <= HEADING_LINES * unit ? over_top->box.y : top.y;

    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++) {
        if (mark->box.y < first_row - unit / 2 || mark->box.y > top.y + unit / 2 ||
            rv_box_bottom(mark->box) >= key.y || rv_box_overlap_x(mark->box, cell) <= 0 ||
            rv_box_overlap_x(mark->box, key_column) > 0)
            continue;
        const char *text = rv_lesson_stable_label(lesson, mark);
        if (text && is_alone_of_its_name(state, mark, text))
            return mark;
    }
    return NULL;
}

/* Tabs, or radio buttons in a row: nothing is lined up just above the key, or just below. */
static gboolean is_in_a_row(RvScreenState *state, RvBox key)
{
    int unit = rv_state_text_height(state);
    gboolean has_neighbour = FALSE;
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++) {
        if (mark->is_icon || rv_box_meets(mark->box, key))
            continue;
        if (abs(mark->box.x - key.x) <= 2 &&
            -rv_box_overlap_y(mark->box, key) <= (RV_TALLEST_LINE - 1) * unit)
            return FALSE;
        has_neighbour |= rv_box_shares_line(mark->box, key);
    }
    return has_neighbour;
}

static gboolean is_learned_in_some_column(const RvLesson *lesson, RvTarget *target)
{
    const RvExample *first = lesson->examples;
    RvBox key = rv_lesson_first_key(lesson, target);
    target->any_column =
        rv_target_is_a_tile(target) ||
        rv_pattern_is_a_day(g_array_index(target->keys, RvKey, 0).pattern) ||
        (target->keys->len == 1 && rv_target_is_its_key(target) && is_in_a_row(first->state, key));
    if (rv_lesson_is_learned(lesson, target))
        return TRUE;
    target->any_column = !target->label.text;
    return target->any_column && rv_lesson_is_learned(lesson, target);
}

static void shift_target(RvTarget *target, int dx)
{
    for (guint i = 0; i < target->keys->len; i++)
        g_array_index(target->keys, RvKey, i).box.x += dx;
    for (guint i = 0; i < target->anchors->len; i++)
        g_array_index(target->anchors, RvAnchor, i).box.x += dx;
}

static RvTarget *teach(const RvLesson *lesson, gboolean by_looks, gboolean by_heading)
{
    const RvExample *first = lesson->examples;
    g_autoptr(RvTarget) target = rv_lesson_new_target(lesson, RV_TARGET_LINE);
    rv_lesson_learn_keys(lesson, target);
    if (target->keys->len == 0)
        return NULL;

    RvBox key = rv_lesson_first_key(lesson, target);
    const RvMark *phrase = rv_mark_under(first->state, rv_box_centre(key));
    RvBox top = top_of_list(first->state, phrase ? phrase->box : key);
    const RvMark *clicked = rv_mark_under(first->state, first->point);
    if ((rv_target_is_its_key(target) || rv_target_is_a_tile(target)) && (by_looks || by_heading))
        return NULL;
    if (by_looks) {
        /* What touches the key, such as its radio button, changes its looks and keeps its place. */
        if (!clicked || -rv_box_overlap_x(clicked->box, key) <= NEXT_TO * target->text_height)
            return NULL;
        rv_lesson_take_looks(lesson, target, clicked);
    } else if (by_heading) {
        RvBox cell = rv_state_control_at(first->state, first->point);
        if (rv_box_is_empty(cell) || rv_box_meets(cell, key))
            cell = clicked ? clicked->box : (RvBox){ first->point.x, first->point.y, 1, 1 };
        const RvMark *heading = find_heading(lesson, key, top, cell);
        if (!heading)
            return NULL;
        target->label = rv_lesson_anchor(lesson, heading);
    }
    /* The list's lines are data, though every demonstration shows them. */
    rv_lesson_add_anchors(lesson, target, top, MIN(top.y, first->point.y - target->text_height));
    if (is_learned_in_some_column(lesson, target))
        return g_steal_pointer(&target);
    if (by_looks || by_heading)
        return NULL;
    /* The clerk clicked here and there along the line, so its key will do as well. */
    RvFramePoint centre = rv_box_centre(g_array_index(target->keys, RvKey, 0).box);
    shift_target(target, -centre.x);
    return is_learned_in_some_column(lesson, target) ? g_steal_pointer(&target) : NULL;
}

RvTarget *rv_lesson_teach_line(const RvLesson *lesson, RvTargetUse use)
{
    RvTarget *target = use == RV_USE_PRESS ? teach(lesson, TRUE, FALSE) : NULL;
    if (!target)
        target = teach(lesson, FALSE, TRUE);
    if (!target && use == RV_USE_EDIT)
        target = teach(lesson, TRUE, FALSE);
    return target ? target : teach(lesson, FALSE, FALSE);
}
