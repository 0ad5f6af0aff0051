/* teach_keys.c: learns which of a row's values are on the line that was clicked, and how they are
 * written there. */
#include "locate/teach.h"

#include <stdlib.h>
#include <string.h>

/* In text heights. */
enum { TALLEST_ICON = 5, TALLEST_TILE = 12, WORD_GAP = 1 };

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
    return lesson->count == 1 || rv_key_is_clicked(key, unit);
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
            rv_key_is_clicked(key, unit))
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

void rv_lesson_learn_keys(const RvLesson *lesson, RvTarget *target)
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
        if (rv_key_is_clicked(&keys[i], target->text_height)) {
            RvKey clicked = keys[i];
            keys[i] = keys[0];
            keys[0] = clicked;
        }
    }
}
