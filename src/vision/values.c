#include "vision/values.h"

#include "vision/labels.h"
#include "vision/witness.h"

#include <string.h>

/* The box of the words `first` to `last`, counted through all of `marks`. */
static RvValueSighting sight(RvScreenState *state, const GPtrArray *marks, guint first, guint last)
{
    RvValueSighting sighting = { .starts_phrase = first == 0 };
    guint count = 0;
    for (guint m = 0; m < marks->len; m++) {
        const RvMark *mark = g_ptr_array_index(marks, m);
        const GArray *words = rv_state_read(state, mark, 0)->words;
        for (guint w = 0; w < words->len; w++, count++) {
            const RvWord *word = &g_array_index(words, RvWord, w);
            RvBox box = { mark->box.x + word->left, mark->box.y, word->right - word->left,
                          mark->box.height };
            if (count >= first && count <= last)
                sighting.box = rv_box_union(sighting.box, box);
        }
    }
    sighting.ends_phrase = last + 1 >= count;
    return sighting;
}

/* A fixed-width font's space, with the letters' margins, in widths of one letter. */
static const double FIXED_SPACE = 1.6;

/* Whether `other`, which may be NULL, is the next word of the phrase rather than another column. */
static gboolean is_one_space_from(RvScreenState *state, const RvMark *mark, const RvMark *other)
{
    /* Digits count too: "245,10" may be the end of "1 245,10". */
    if (!other ||
        !(rv_label_of(state, other) || g_ascii_isdigit(*rv_state_read(state, other, 0)->text)))
        return FALSE;
    glong letters = MAX(1, g_utf8_strlen(rv_state_read(state, mark, 0)->text, -1));
    double pitch = (double)mark->box.width / (double)letters;
    int gap = -rv_box_overlap_x(mark->box, other->box);
    return gap >= pitch && gap <= FIXED_SPACE * pitch;
}

/* A tree's arrow and bullet may run into its words, and read as "D +". No name has such a sign. */
static gboolean follows_drawings(const char *reading, guint first)
{
    g_auto(GStrv) words = g_strsplit(reading, " ", -1);
    for (guint i = 0; i < first; i++)
        if (g_utf8_strlen(words[i], -1) > 1)
            return FALSE;
    return first > 0 && g_utf8_strchr("+*•»>", -1, g_utf8_get_char(words[first - 1]));
}

static RvMark join_marks(const GPtrArray *marks)
{
    RvMark whole = *(const RvMark *)g_ptr_array_index(marks, 0);
    whole.box = rv_marks_box(marks);
    return whole;
}

/* The shapes of `text`, in the place of the words `first` to `last` of the `reading` of `marks`. */
static RvShape *judge_shapes(RvScreenState *state, const GPtrArray *marks, const char *reading,
                             const char *text, guint first, guint last)
{
    RvMark whole = join_marks(marks);
    g_auto(GStrv) words = g_strsplit(reading, " ", -1);
    g_autoptr(GString) before = g_string_new(NULL);
    g_autoptr(GString) after = g_string_new(NULL);
    for (guint i = 0; words[i]; i++)
        if (i < first || i > last)
            g_string_append_printf(i < first ? before : after, "%s ", words[i]);
    g_autofree char *composed = g_utf8_normalize(text, -1, G_NORMALIZE_ALL_COMPOSE);
    return rv_shapes_judge(rv_state_get_edges(state), &whole, before->str, composed, after->str);
}

/* Whether the first ways agree and every shape is clear, so that the others need not be read. */
static gboolean is_settled(RvScreenState *state, const GPtrArray *marks, const char *reading,
                           const RvShape *shapes)
{
    gboolean settled = shapes != NULL;
    for (; settled && shapes->character; shapes++)
        settled = shapes->verdict == RV_SHAPE_SAME;
    for (int way = 1; settled && way < RV_MAJORITY; way++) {
        g_autofree char *other = rv_state_read_together(state, marks, way);
        settled = g_str_equal(other, reading);
    }
    return settled;
}

static int count_votes(RvScreenState *state, const GPtrArray *marks, RvWanted wanted,
                       const char *reading, const RvShape *shapes)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    RvReadings readings;
    for (int way = 0; way < RV_READING_WAYS; way++)
        readings.ways[way] = reading;
    if (!rv_shapes_refute(shapes) && !is_settled(state, marks, reading, shapes))
        readings = rv_state_read_every_way(state, marks, texts);
    return rv_vote_identifier(wanted, &readings, shapes);
}

static gboolean is_contested(RvScreenState *state, const GPtrArray *marks, RvWanted wanted)
{
    RvWitness *witness = rv_reader_get_witness(rv_state_get_reader(state));
    RvMark whole = join_marks(marks);
    return witness && rv_witness_contests(witness, rv_state_get_edges(state), &whole, wanted);
}

static void vote_on(RvScreenState *state, const GPtrArray *marks, RvWanted wanted,
                    const char *folded, GArray *sightings)
{
    g_autofree char *reading = rv_state_read_together(state, marks, 0);
    guint first = 0;
    guint last = 0;
    RvWanted among_words = { wanted.text, TRUE, wanted.open_end };
    g_free(rv_nearest_run(among_words, reading, &first, &last));
    gboolean has_bullet = !g_ascii_isdigit(*folded) && follows_drawings(reading, first);
    g_autofree char *run =
        rv_nearest_run(has_bullet ? among_words : wanted, reading, &first, &last);
    g_autofree char *folded_run = rv_text_fold(run);
    /* Further off than this, no other way of reading will find it either. */
    if (rv_text_distance(folded, folded_run) > 1 + (int)strlen(folded) / 4 &&
        !g_str_has_prefix(folded_run, folded))
        return;
    RvValueSighting sighting = sight(state, marks, first, last);
    const RvMark *first_mark = g_ptr_array_index(marks, 0);
    const RvMark *last_mark = g_ptr_array_index(marks, marks->len - 1);
    if (!rv_box_meets(sighting.box, first_mark->box) || !rv_box_meets(sighting.box, last_mark->box))
        return; /* fewer marks have it */

    sighting.starts_phrase |= has_bullet;
    sighting.starts_phrase &=
        !is_one_space_from(state, first_mark, rv_state_previous_along(state, first_mark));
    sighting.ends_phrase &=
        !is_one_space_from(state, last_mark, rv_state_next_along(state, last_mark));
    if ((!wanted.open_start && !sighting.starts_phrase) ||
        (!wanted.open_end && !sighting.ends_phrase))
        return;

    g_autofree RvShape *shapes = judge_shapes(state, marks, reading, wanted.text, first, last);
    RvWanted judged = has_bullet ? among_words : wanted;
    sighting.votes = count_votes(state, marks, judged, reading, shapes);
    if (sighting.votes < RV_MAJORITY)
        return;
    sighting.votes = is_contested(state, marks, judged) ? 0 : sighting.votes;
    g_array_append_val(sightings, sighting);
}

/* Or else a misreading of one of two twins would make the other pass for the only one. */
static GArray *contest_all_or_none(GArray *sightings)
{
    gboolean is_any_contested = FALSE;
    for (guint i = 0; i < sightings->len; i++)
        is_any_contested |= g_array_index(sightings, RvValueSighting, i).votes == 0;
    for (guint i = 0; is_any_contested && i < sightings->len; i++)
        g_array_index(sightings, RvValueSighting, i).votes = 0;
    return sightings;
}

static GArray *search_marks(RvScreenState *state, RvWanted wanted)
{
    GArray *sightings = g_array_new(FALSE, FALSE, sizeof(RvValueSighting));
    g_autofree char *folded = rv_text_fold(wanted.text);
    guint words = 1;
    for (const char *at = wanted.text; *at; at++)
        words += *at == ' ';
    g_autoptr(GPtrArray) marks = g_ptr_array_new();
    for (const RvMark *mark = rv_state_get_marks(state); *folded && rv_mark_exists(mark); mark++) {
        /* In a fixed-width font each word may be a mark of its own. */
        g_ptr_array_set_size(marks, 0);
        for (const RvMark *next = mark; next && !next->is_icon;
             next = marks->len < words ? rv_state_next_along(state, next) : NULL) {
            g_ptr_array_add(marks, (gpointer)next);
            vote_on(state, marks, wanted, folded, sightings);
        }
    }
    return contest_all_or_none(sightings);
}

GArray *rv_value_find(RvScreenState *state, RvWanted wanted)
{
    g_autofree char *question =
        g_strdup_printf("value %d%d %s", wanted.open_start, wanted.open_end, wanted.text);
    GArray *known = rv_state_recall_search(state, question);
    return known ? known : rv_state_keep_search(state, question, search_marks(state, wanted));
}

GArray *rv_value_find_elsewhere(RvScreenState *state, const char *text, const GArray *boxes)
{
    g_autoptr(GArray) sightings = rv_value_find(state, (RvWanted){ text, TRUE, TRUE });
    GArray *found = g_array_new(FALSE, FALSE, sizeof(RvBox));
    for (guint i = 0; i < sightings->len; i++) {
        RvBox box = g_array_index(sightings, RvValueSighting, i).box;
        gboolean elsewhere = TRUE;
        for (guint n = 0; boxes && n < boxes->len && elsewhere; n++)
            elsewhere = !rv_box_is_about(box, g_array_index(boxes, RvBox, n));
        if (elsewhere)
            g_array_append_val(found, box);
    }
    return found;
}

/* Small letters that follow a number and its dot, as a file's type does, are often misread. */
static char *without_file_type(const char *text)
{
    g_autoptr(GRegex) type = g_regex_new("(?<=\\d)\\. ?[a-z]{2,4}\\b", 0, 0, NULL);
    return g_regex_replace_literal(type, text, -1, 0, " type", 0, NULL);
}

/* " d arc elodie " */
static char *bare_words(const char *text)
{
    g_autofree char *plain = without_file_type(text);
    g_auto(GStrv) words = g_regex_split_simple("[^\\p{L}\\p{N}]+", plain, 0, 0);
    GString *bare = g_string_new(" ");
    for (char **word = words; *word; word++) {
        g_autofree char *folded = rv_text_fold(*word);
        if (*folded)
            g_string_append_printf(bare, "%s ", folded);
    }
    return g_string_free(bare, FALSE);
}

GArray *rv_value_find_echoes(RvScreenState *state, const char *text)
{
    GArray *echoes = g_array_new(FALSE, FALSE, sizeof(RvBox));
    g_autofree char *wanted = bare_words(text);
    g_autofree char *stem = g_strndup(text, strcspn(text + (*text == '.'), ".") + (*text == '.'));
    g_autofree char *folded = rv_text_fold(stem);
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++) {
        if (mark->is_icon || !*folded || !strstr(rv_state_read(state, mark, 0)->folded, folded))
            continue;
        int agreeing = 0;
        for (int way = 0; way < RV_READING_WAYS; way++) {
            g_autofree char *seen = bare_words(rv_state_read(state, mark, way)->text);
            agreeing += strstr(seen, wanted) != NULL;
        }
        if (agreeing >= RV_MAJORITY)
            g_array_append_val(echoes, mark->box);
    }
    return echoes;
}

gboolean rv_value_is_echoed(RvScreenState *state, const char *text, const GArray *boxes)
{
    g_autoptr(GArray) echoes = rv_value_find_echoes(state, text);
    for (guint i = 0; i < echoes->len; i++)
        if (!rv_box_meets_any(g_array_index(echoes, RvBox, i), boxes))
            return TRUE;
    return FALSE;
}
