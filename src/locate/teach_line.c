/* teach_line.c: learns a click on the line of a list that holds a row's values. */
#include "locate/teach.h"

#include <stdlib.h>
#include <string.h>

/* In text heights. */
enum { TALLEST_LINE = 4, TALLEST_ICON = 5, TALLEST_TILE = 12, WORD_GAP = 1, NEXT_TO = 2 };
/* Under its heading a table may have a line of filters, or of units. */
enum { HEADING_LINES = 3 };

/* A tile's caption: under the icon that was clicked, or at the top of a calendar's cell. */
static gboolean is_caption(const RvExample *example, RvBox text)
{
    int unit = rv_state_text_height(example->state);
    const RvMark *clicked = rv_mark_under(example->state, example->point);
    if (clicked && rv_label_of(example->state, clicked))
        return FALSE;
    int down = text.y - example->point.y;
    if (down > 0)
        return down <= TALLEST_ICON * unit &&
               abs(rv_box_centre(text).x - example->point.x) <= TALLEST_ICON * unit / 2 &&
               rv_state_control_at(example->state, example->point).width <= 2 * TALLEST_ICON * unit;
    RvBox cell = rv_edges_enclosure(rv_state_get_edges(example->state), example->point);
    return rv_box_contains(cell, rv_box_centre(text)) &&
           MAX(cell.width / 2, cell.height) <= TALLEST_TILE * unit;
}

/* The nearest place on the clicked line where the pattern shows, filled with the example's row. */
static gboolean find_on_line(const RvExample *example, const char *pattern, RvValueSighting *found)
{
    g_autofree char *text = rv_pattern_fill(pattern, example->values);
    g_autoptr(GArray) sightings = rv_value_find(example->state, (RvWanted){ text, TRUE, TRUE });
    int unit = rv_state_text_height(example->state);
    RvBox control = rv_state_control_at(example->state, example->point);
    int least = G_MAXINT;
    for (guint i = 0; i < sightings->len; i++) {
        RvValueSighting sighting = g_array_index(sightings, RvValueSighting, i);
        RvFramePoint centre = rv_box_centre(sighting.box);
        gboolean on_line =
            abs(centre.y - example->point.y) <= unit ||
            (!rv_box_is_empty(control) && abs(centre.y - rv_box_centre(control).y) <= unit / 2);
        int distance = abs(centre.x - example->point.x);
        if ((on_line || is_caption(example, sighting.box)) && distance < least &&
            !rv_typed_is_in(example->state, sighting.box, example->typed)) {
            *found = sighting;
            least = distance;
        }
    }
    return least < G_MAXINT;
}

/* Takes `pattern` over. */
static gboolean learn_key(const RvLesson *lesson, char *pattern, RvKey *key)
{
    *key = (RvKey){ .pattern = pattern };
    for (guint i = 0; i < lesson->count; i++) {
        const RvExample *example = &lesson->examples[i];
        RvValueSighting sighting = { 0 };
        if (!find_on_line(example, pattern, &sighting)) {
            g_clear_pointer(&key->pattern, g_free);
            return FALSE;
        }
        key->open_start |= !sighting.starts_phrase;
        key->open_end |= !sighting.ends_phrase;
        if (i == 0)
            key->box = rv_box_shift(sighting.box, -example->point.x, -example->point.y);
    }
    return TRUE;
}

/* A value that never varied may be on the line by chance, unless it is what was clicked. */
static gboolean is_telling(const RvLesson *lesson, const char *column, const RvKey *key)
{
    const char *first = g_hash_table_lookup(lesson->examples->values, column);
    for (guint i = 1; i < lesson->count; i++)
        if (!g_str_equal(first, g_hash_table_lookup(lesson->examples[i].values, column)))
            return TRUE;
    int unit = rv_state_text_height(lesson->examples->state);
    return lesson->count == 1 ||
           rv_box_contains(rv_box_grow(key->box, unit, unit), (RvFramePoint){ 0, 0 });
}

static int left_to_right(gconstpointer a, gconstpointer b)
{
    RvBox first = ((const RvKey *)a)->box;
    RvBox second = ((const RvKey *)b)->box;
    return first.x != second.x ? first.x - second.x : second.width - first.width;
}

/* "DUPONT Jean" is one phrase: as one key, its ends are closed against "LE DUPONT Jeanne". */
static void join_neighbours(const RvLesson *lesson, RvTarget *target)
{
    g_array_sort(target->keys, left_to_right);
    for (guint i = 1; i < target->keys->len;) {
        RvKey *left = &g_array_index(target->keys, RvKey, i - 1);
        RvKey *right = left + 1;
        RvKey joined;
        if (rv_box_right(right->box) <= rv_box_right(left->box)) {
            g_array_remove_index(target->keys, i);
        } else if (-rv_box_overlap_x(left->box, right->box) <= WORD_GAP * target->text_height &&
                   learn_key(lesson, g_strjoin(" ", left->pattern, right->pattern, NULL),
                             &joined)) {
            g_free(left->pattern);
            *left = joined;
            g_array_remove_index(target->keys, i);
        } else {
            i++;
        }
    }
}

/* Signs alone are the engine's whim too often to be demanded of every row. */
static gboolean has_letters(const char *prefix, const char *suffix)
{
    g_autofree char *both = g_strconcat(prefix, suffix, NULL);
    g_autofree char *folded = rv_text_fold(both);
    return *folded != '\0';
}

/* "{name}.txt": the word on the clicked line that holds the value, with the value as a hole. */
static char *pattern_with_affixes(const RvExample *example, const char *column)
{
    const char *value = g_hash_table_lookup(example->values, column);
    int unit = rv_state_text_height(example->state);
    for (const RvMark *mark = rv_state_get_marks(example->state); *value && rv_mark_exists(mark);
         mark++) {
        for (int way = 0; way < RV_READING_WAYS && !mark->is_icon &&
                          abs(rv_box_centre(mark->box).y - example->point.y) <= unit;
             way++) {
            const char *text = rv_state_read(example->state, mark, way)->text;
            const char *at = strstr(text, value);
            if (!at)
                continue;
            const char *start = at;
            while (start > text && start[-1] != ' ')
                start--;
            g_autofree char *prefix = g_strndup(start, at - start);
            g_autofree char *suffix =
                g_strndup(at + strlen(value), strcspn(at + strlen(value), " "));
            /* A letter or a digit that touches it makes it another value. */
            if ((*prefix && g_ascii_isalnum(prefix[strlen(prefix) - 1])) ||
                g_ascii_isalnum(*suffix) || !has_letters(prefix, suffix))
                continue;
            GString *pattern = g_string_new(NULL);
            rv_pattern_add_text(pattern, prefix);
            rv_pattern_add_hole(pattern, column);
            rv_pattern_add_text(pattern, suffix);
            return g_string_free(pattern, FALSE);
        }
    }
    return NULL;
}

/* A date or an amount that the list writes in its own way; not if day and month may be swapped. */
static gboolean learn_converted(const RvLesson *lesson, const char *column, RvKey *key)
{
    g_auto(GStrv) patterns =
        rv_patterns_converting(column, g_hash_table_lookup(lesson->examples->values, column));
    for (char **pattern = patterns; *pattern; pattern++) {
        RvKey found;
        if (!learn_key(lesson, g_strdup(*pattern), &found))
            continue;
        if (!key->pattern) {
            *key = found;
            continue;
        }
        g_free(found.pattern);
        if (!rv_patterns_convert_alike(key->pattern, *pattern, column)) {
            g_clear_pointer(&key->pattern, g_free);
            break;
        }
    }
    return key->pattern != NULL;
}

/* In a date picker, where it is what was clicked. */
static gboolean learn_day(const RvLesson *lesson, const char *column, RvKey *key)
{
    g_auto(GStrv) notations =
        rv_notations_of(g_hash_table_lookup(lesson->examples->values, column));
    int unit = rv_state_text_height(lesson->examples->state);
    for (char **from = notations; *from && rv_notation_is_of_dates(*from); from++) {
        if (learn_key(lesson, rv_pattern_for(column, *from, RV_DAY_ALONE), key) &&
            rv_box_contains(rv_box_grow(key->box, unit, unit), (RvFramePoint){ 0, 0 }))
            return TRUE;
        g_clear_pointer(&key->pattern, g_free);
    }
    return FALSE;
}

static gboolean learn_column(const RvLesson *lesson, const char *column, RvKey *key)
{
    for (guint i = 0; i < lesson->count; i++) {
        char *affixed = pattern_with_affixes(&lesson->examples[i], column);
        if (affixed && learn_key(lesson, affixed, key))
            return TRUE;
    }
    return learn_key(lesson, rv_pattern_for(column, NULL, NULL), key) ||
           learn_converted(lesson, column, key) || learn_day(lesson, column, key);
}

static void learn_keys(const RvLesson *lesson, RvTarget *target)
{
    g_autoptr(GList) columns =
        g_list_sort(g_hash_table_get_keys(lesson->examples->values), (GCompareFunc)strcmp);
    for (GList *column = columns; column; column = column->next) {
        RvKey key;
        if (learn_column(lesson, column->data, &key) && is_telling(lesson, column->data, &key))
            g_array_append_val(target->keys, key);
        else
            g_free(key.pattern);
    }
    join_neighbours(lesson, target);

    /* The key that was clicked goes first: the click follows it. */
    RvKey *keys = (RvKey *)target->keys->data;
    for (guint i = 1; i < target->keys->len; i++) {
        if (rv_box_contains(rv_box_grow(keys[i].box, target->text_height, target->text_height),
                            (RvFramePoint){ 0, 0 })) {
            RvKey clicked = keys[i];
            keys[i] = keys[0];
            keys[0] = clicked;
        }
    }
}

/* The nearest mark above `box` that overlaps its columns, within a line's height. */
static const RvMark *next_above(RvScreenState *state, RvBox box)
{
    const RvMark *nearest = NULL;
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++) {
        int gap = box.y - rv_box_bottom(mark->box);
        if (!mark->is_icon && gap >= 0 && gap <= TALLEST_LINE * rv_state_text_height(state) &&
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
            -rv_box_overlap_y(mark->box, key) <= (TALLEST_LINE - 1) * unit)
            return FALSE;
        has_neighbour |= rv_box_shares_line(mark->box, key);
    }
    return has_neighbour;
}

static gboolean is_learned_in_some_column(const RvLesson *lesson, RvTarget *target)
{
    const RvExample *first = lesson->examples;
    RvBox key =
        rv_box_shift(g_array_index(target->keys, RvKey, 0).box, first->point.x, first->point.y);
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
    learn_keys(lesson, target);
    if (target->keys->len == 0)
        return NULL;

    RvBox key =
        rv_box_shift(g_array_index(target->keys, RvKey, 0).box, first->point.x, first->point.y);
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
