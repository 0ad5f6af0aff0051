#include "vision/labels.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_MISREADS = 3,
    TELLING_LENGTH = 10, /* characters that are not inside another phrase by chance */
    STRAY_LETTERS = 1,   /* what an icon or a border beside the words is read as */
};

static guint count_letters(const char *folded)
{
    guint letters = 0;
    for (; *folded; folded = g_utf8_next_char(folded))
        letters += !g_ascii_isdigit(*folded);
    return letters;
}

/* The reading that most ways agree with, if the first is doubtful; NULL if none agree. */
static const RvReading *agreed_reading(RvScreenState *state, const RvMark *mark)
{
    const RvReading *agreed = rv_state_read(state, mark, 0);
    if (agreed->confidence >= RV_SURE_CONFIDENCE)
        return agreed;
    int most = 0;
    for (int way = 0; way < RV_READING_WAYS; way++) {
        const RvReading *reading = rv_state_read(state, mark, way);
        int agreeing = 0;
        for (int other = 0; other < RV_READING_WAYS; other++)
            agreeing += g_str_equal(reading->folded, rv_state_read(state, mark, other)->folded);
        if (agreeing > most || (agreeing == most && reading->confidence > agreed->confidence)) {
            agreed = reading;
            most = agreeing;
        }
    }
    return most >= RV_MAJORITY || (most > 1 && agreed->confidence >= RV_LEAST_CONFIDENCE) ? agreed
                                                                                          : NULL;
}

const char *rv_label_of(RvScreenState *state, const RvMark *mark)
{
    if (mark->is_icon || 4 * mark->box.width <= 5 * mark->box.height ||
        count_letters(rv_state_read(state, mark, 0)->folded) < 2)
        return NULL;
    const RvReading *reading = agreed_reading(state, mark);
    if (!reading || count_letters(reading->folded) < 2)
        return NULL;
    /* An icon before the words reads as a sign or two. */
    const char *text = reading->text;
    while (*text && *text != '(' && !g_unichar_isalnum(g_utf8_get_char(text)))
        text = g_utf8_next_char(text);
    return text;
}

static gboolean same_digits(const char *a, const char *b)
{
    static const char digits[] = "0123456789";
    if (!strpbrk(a, digits))
        return !strpbrk(b, digits) || strlen(b) <= strlen(a); /* a misread letter, not one more */
    for (;; a++, b++) {
        a = strpbrk(a, digits);
        b = strpbrk(b, digits);
        if (!a || !b || *a != *b)
            return !a && !b;
    }
}

/* A misreading seldom changes the length; "In" or "non" does, and turns the meaning round. */
static gboolean is_close(const char *wanted, const char *seen)
{
    int length = (int)strlen(wanted);
    int allowed = MIN(length / RV_LETTERS_PER_MISREAD, MOST_MISREADS);
    return abs(length - (int)strlen(seen)) <= MIN(1, allowed) && same_digits(wanted, seen) &&
           rv_text_distance(wanted, seen) <= allowed;
}

static gboolean find_in_reading(const RvReading *reading, RvBox box, const char *wanted,
                                RvLabelSighting *sighting)
{
    if (is_close(wanted, reading->folded)) {
        gboolean exact = g_str_equal(wanted, reading->folded);
        *sighting = (RvLabelSighting){ box, exact ? RV_LABEL_EXACT : RV_LABEL_CLOSE };
        return TRUE;
    }
    const RvWord *words = (const RvWord *)reading->words->data;
    g_autoptr(GString) run = g_string_new(NULL);
    for (guint first = 0; first < reading->words->len; first++) {
        g_string_truncate(run, 0);
        for (guint last = first; last < reading->words->len && *words[first].folded; last++) {
            g_string_append(run, words[last].folded);
            if (!is_close(wanted, run->str))
                continue;
            const char *rest = reading->folded + (first == 0 ? run->len : 0);
            gboolean stray = strlen(reading->folded) - run->len <= STRAY_LETTERS &&
                             (first > 0 || !g_ascii_isdigit(*rest));
            *sighting = (RvLabelSighting){ { box.x + words[first].left, box.y,
                                             words[last].right - words[first].left, box.height },
                                           stray ? RV_LABEL_CLOSE : RV_LABEL_PART };
            return TRUE;
        }
    }
    return FALSE;
}

/* A second look costs four readings, so it is kept for marks that nearly match. */
static gboolean deserves_second_look(const char *wanted, const char *seen)
{
    int length = (int)strlen(wanted);
    int allowed = 1 + length / 4;
    return abs(length - (int)strlen(seen)) <= 1 && rv_text_distance(wanted, seen) <= allowed;
}

static gboolean find_in_mark(RvScreenState *state, const RvMark *mark, const char *wanted,
                             RvLabelSighting *sighting)
{
    const RvReading *first = rv_state_read(state, mark, 0);
    if (find_in_reading(first, mark->box, wanted, sighting))
        return TRUE;
    if (!deserves_second_look(wanted, first->folded))
        return FALSE;
    int agreeing = 0;
    for (int way = 1; way < RV_READING_WAYS; way++)
        agreeing += g_str_equal(wanted, rv_state_read(state, mark, way)->folded);
    *sighting = (RvLabelSighting){ mark->box, RV_LABEL_CLOSE };
    return 2 * agreeing >= RV_READING_WAYS - 1;
}

/* The line under `box` where its text would wrap to, or NULL. */
static const RvMark *next_line(RvScreenState *state, RvBox box)
{
    int unit = rv_state_text_height(state);
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++) {
        int gap = mark->box.y - rv_box_bottom(box);
        int misalignment =
            MIN(MIN(abs(mark->box.x - box.x), abs(rv_box_right(mark->box) - rv_box_right(box))),
                abs(rv_box_centre(mark->box).x - rv_box_centre(box).x));
        if (!mark->is_icon && gap >= 0 && gap <= unit && misalignment <= unit / 3)
            return mark;
    }
    return NULL;
}

static gboolean goes_on_at(RvScreenState *state, const RvMark *mark)
{
    const char *text = mark ? rv_label_of(state, mark) : NULL;
    return text && (g_unichar_islower(g_utf8_get_char(text)) || *text == '(');
}

char *rv_label_whole(RvScreenState *state, const RvMark *mark, RvBox *box)
{
    for (const RvMark *above = mark; above-- > rv_state_get_marks(state);)
        if (goes_on_at(state, mark) && next_line(state, above->box) == mark &&
            rv_label_of(state, above) && !g_str_has_suffix(rv_label_of(state, above), ":"))
            mark = above;
    GString *text = g_string_new(rv_label_of(state, mark));
    *box = mark->box;
    while (!g_str_has_suffix(text->str, ":") &&
           goes_on_at(state, mark = next_line(state, mark->box))) {
        g_string_append_printf(text, " %s", rv_label_of(state, mark));
        *box = rv_box_union(*box, mark->box);
    }
    return g_string_free(text, FALSE);
}

/* Words that were one phrase when taught may stand further apart here, or wrap. */
static gboolean find_across_marks(RvScreenState *state, const RvMark *mark, const char *wanted,
                                  RvLabelSighting *sighting)
{
    const char *start = rv_state_read(state, mark, 0)->folded;
    if (!*start || !g_str_has_prefix(wanted, start) || g_str_equal(wanted, start))
        return FALSE;
    g_autoptr(GString) seen = g_string_new(start);
    *sighting = (RvLabelSighting){ mark->box, RV_LABEL_CLOSE };
    for (RvBox line = mark->box; seen->len < strlen(wanted);) {
        const RvMark *along = rv_state_next_along(state, mark);
        gboolean goes_along = along && *rv_state_read(state, along, 0)->folded == wanted[seen->len];
        mark = goes_along ? along : next_line(state, line);
        mark = mark ? mark : along;
        if (!mark)
            break;
        line = mark == along ? rv_box_union(line, mark->box) : mark->box;
        g_string_append(seen, rv_state_read(state, mark, 0)->folded);
        sighting->box = rv_box_union(sighting->box, mark->box);
    }
    if (g_str_equal(wanted, seen->str))
        sighting->fit = RV_LABEL_EXACT;
    /* In a short label, a letter that stands apart is what tells it from its neighbour. */
    return sighting->fit == RV_LABEL_EXACT ||
           (strlen(wanted) > TELLING_LENGTH && is_close(wanted, seen->str));
}

static GArray *search_marks(RvScreenState *state, const char *label)
{
    GArray *sightings = g_array_new(FALSE, FALSE, sizeof(RvLabelSighting));
    g_autofree char *wanted = rv_text_fold(label);
    for (const RvMark *mark = rv_state_get_marks(state); *wanted && rv_mark_exists(mark); mark++) {
        RvLabelSighting sighting;
        if (!mark->is_icon && (find_across_marks(state, mark, wanted, &sighting) ||
                               find_in_mark(state, mark, wanted, &sighting)))
            g_array_append_val(sightings, sighting);
    }
    return sightings;
}

GArray *rv_label_find(RvScreenState *state, const char *label)
{
    g_autofree char *question = g_strconcat("label ", label, NULL);
    GArray *known = rv_state_recall_search(state, question);
    return known ? known : rv_state_keep_search(state, question, search_marks(state, label));
}

gboolean rv_label_shows(RvScreenState *state, const char *label)
{
    g_autoptr(GArray) sightings = rv_label_find(state, label);
    for (guint i = 0; i < sightings->len; i++)
        if (g_array_index(sightings, RvLabelSighting, i).fit != RV_LABEL_PART ||
            g_utf8_strlen(label, -1) >= TELLING_LENGTH)
            return TRUE;
    return FALSE;
}

gboolean rv_label_is_within(const char *label, const char *text)
{
    g_autofree char *wanted = rv_text_fold(label);
    g_autofree char *seen = rv_text_fold(text);
    glong length = g_utf8_strlen(wanted, -1);
    glong spare = MAX(0, g_utf8_strlen(seen, -1) - length);
    for (glong start = 0; start <= spare; start++) {
        g_autofree char *part =
            spare > 0 ? g_utf8_substring(seen, start, start + length) : g_strdup(seen);
        if (rv_text_distance(wanted, part) <= length / RV_LETTERS_PER_MISREAD)
            return TRUE;
    }
    return FALSE;
}

double rv_labels_showing(RvScreenState *state, GStrv labels)
{
    int count = 0;
    int showing = 0;
    for (; labels && labels[count]; count++)
        showing += rv_label_shows(state, labels[count]);
    return (double)showing / MAX(1, count);
}

gboolean rv_words_show(RvScreenState *state, RvMeaning meaning)
{
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++)
        if (!mark->is_icon && rv_text_means(rv_state_read(state, mark, 0)->text, meaning))
            return TRUE;
    return FALSE;
}
