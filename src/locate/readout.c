#include "locate/locate.h"

#include <string.h>

/* Words kept on each side of a value: more would take in a patient's name too often. */
enum { MOST_FIXED_WORDS = 2 };

void rv_readout_clear(RvReadout *readout)
{
    g_clear_pointer(&readout->before, g_free);
    g_clear_pointer(&readout->after, g_free);
    g_clear_pointer(&readout->label, g_free);
}

static char *join(char *const *words, guint first, guint end)
{
    GString *text = g_string_new(NULL);
    for (guint i = first; i < end; i++)
        g_string_append_printf(text, "%s%s", i > first ? " " : "", words[i]);
    return g_string_free(text, FALSE);
}

static gboolean is_word(const char *wanted, const char *seen)
{
    g_autofree char *a = rv_text_fold(wanted);
    g_autofree char *b = rv_text_fold(seen);
    return *a ? rv_text_distance(a, b) <= (int)strlen(a) / RV_LETTERS_PER_MISREAD
              : g_str_equal(wanted, seen);
}

/* Where the words of `fixed` first stand among `words`, from `first` on. */
static gboolean find_words(GStrv words, guint first, const char *fixed, guint *start, guint *end)
{
    g_auto(GStrv) wanted = g_strsplit(fixed, " ", -1);
    guint count = g_strv_length(wanted);
    for (guint i = first; i + count <= g_strv_length(words); i++) {
        guint same = 0;
        while (same < count && is_word(wanted[same], words[i + same]))
            same++;
        if (same == count) {
            *start = i;
            *end = i + count;
            return TRUE;
        }
    }
    return FALSE;
}

/* The engine joins a colon to its word, or parts it, as it likes. */
static GStrv words_of(const char *phrase)
{
    g_autoptr(GString) text = g_string_new(phrase);
    g_string_replace(text, " :", ":", 0);
    return g_strsplit(text->str, " ", -1);
}

/* The value in one reading of a phrase, without the stop that may end a sentence; or NULL. */
static char *extract(const RvReadout *readout, const char *phrase)
{
    g_auto(GStrv) words = words_of(phrase);
    guint first = 0;
    guint end = g_strv_length(words);
    guint unused = 0;
    if ((readout->before && !find_words(words, 0, readout->before, &unused, &first)) ||
        (readout->after && !find_words(words, first, readout->after, &end, &unused)))
        return NULL;
    if (readout->words > 0)
        end = MIN(end, first + readout->words);
    g_autofree char *value = join(words, first, end);
    for (gsize length = strlen(value); length > 0 && strchr(".,; ", value[length - 1]); length--)
        value[length - 1] = '\0';
    return *value ? g_steal_pointer(&value) : NULL;
}

static const char *label_naming(RvScreenState *state, const RvMark *mark)
{
    const RvMark *label = rv_label_before(state, rv_typed_field(state, mark->box));
    return label ? rv_label_of(state, label) : NULL;
}

static gboolean is_the_phrase(const RvReadout *readout, RvScreenState *state, const RvMark *mark)
{
    g_autofree char *value =
        mark->is_icon ? NULL : extract(readout, rv_state_read(state, mark, 0)->text);
    const char *label = value && readout->label ? label_naming(state, mark) : NULL;
    return value && (!readout->label || (label && is_word(readout->label, label)));
}

static char *vote(const RvReadout *readout, RvScreenState *state, const RvMark *mark)
{
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);
    for (int way = 0; way < RV_READING_WAYS; way++)
        g_ptr_array_add(values, extract(readout, rv_state_read(state, mark, way)->text));
    for (guint i = 0; i < values->len; i++) {
        int votes = 0;
        for (guint n = 0; n < values->len; n++)
            votes += values->pdata[i] && g_strcmp0(values->pdata[i], values->pdata[n]) == 0;
        if (votes >= RV_MAJORITY)
            return rv_place_holds_value(mark->box, state, values->pdata[i])
                       ? g_strdup(values->pdata[i])
                       : NULL;
    }
    return NULL;
}

char *rv_readout_read(const RvReadout *readout, RvScreenState *state)
{
    g_autofree char *found = NULL;
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++) {
        if (!is_the_phrase(readout, state, mark))
            continue;
        g_autofree char *value = vote(readout, state, mark);
        if (!value || (found && !g_str_equal(found, value)))
            return NULL;
        g_free(found);
        found = g_steal_pointer(&value);
    }
    return g_steal_pointer(&found);
}

/* One example's words, of which the value is `first` to just before `end`. */
typedef struct {
    const RvMark *mark;
    GStrv words;
    guint count, first, end;
} Phrase;

static void clear_phrase(gpointer phrase)
{
    g_strfreev(((Phrase *)phrase)->words);
}

/* The word `offset` places before the value if negative, or after it; NULL if it is not fixed. */
static const char *fixed_word(const RvReadExample *examples, const GArray *phrases, int offset)
{
    const char *fixed = NULL;
    for (guint i = 0; i < phrases->len; i++) {
        const Phrase *phrase = &g_array_index(phrases, Phrase, i);
        int at = offset < 0 ? (int)phrase->first + offset : (int)phrase->end - 1 + offset;
        const char *word = at >= 0 && at < (int)phrase->count ? phrase->words[at] : NULL;
        if (!word || strpbrk(word, "0123456789") || (fixed && !is_word(fixed, word)) ||
            (g_unichar_isalpha(g_utf8_get_char(word)) && rv_label_is_data(word, examples[i].row)))
            return NULL;
        fixed = fixed ? fixed : word;
    }
    return fixed;
}

static void learn_surroundings(const RvReadExample *examples, const GArray *phrases,
                               RvReadout *readout)
{
    const Phrase *first = &g_array_index(phrases, Phrase, 0);
    int before = 0;
    int after = 0;
    while (before < MOST_FIXED_WORDS && fixed_word(examples, phrases, -before - 1))
        before++;
    while (after < MOST_FIXED_WORDS && fixed_word(examples, phrases, after + 1))
        after++;
    if (before > 0)
        readout->before = join(first->words, first->first - before, first->first);
    else
        readout->label = g_strdup(label_naming(examples->state, first->mark));
    if (after > 0)
        readout->after = join(first->words, first->end, first->end + after);
    else if (first->end < first->count)
        readout->words = (int)(first->end - first->first);
}

/* A value that was only pointed at is the word with digits under the pointer, or else the whole
 * phrase. */
static void guess_extent(const RvReadExample *examples, GArray *phrases)
{
    for (guint i = 0; i < phrases->len; i++) {
        Phrase *phrase = &g_array_index(phrases, Phrase, i);
        int across = CLAMP(examples[i].point.x - phrase->mark->box.x, 0, phrase->mark->box.width);
        const RvReading *reading = rv_state_read(examples[i].state, phrase->mark, 0);
        const char *pointed = "";
        g_auto(GStrv) read = g_strsplit(reading->text, " ", -1);
        for (guint w = 0; w < reading->words->len && read[w]; w++)
            if (w == 0 || g_array_index(reading->words, RvWord, w).left <= across)
                pointed = read[w];
        phrase->end = phrase->count;
        if (!strpbrk(pointed, "0123456789") ||
            !find_words(phrase->words, 0, pointed, &phrase->first, &phrase->end))
            continue;
        /* The groups of an amount or a long number go together. */
        while (phrase->first > 0 && g_ascii_isdigit(*phrase->words[phrase->first - 1]))
            phrase->first--;
        while (phrase->end < phrase->count && g_ascii_isdigit(*phrase->words[phrase->end]))
            phrase->end++;
    }
}

static gboolean find_phrase(const RvReadExample *example, Phrase *phrase)
{
    phrase->mark = rv_mark_under(example->state, example->point);
    if (!phrase->mark || phrase->mark->is_icon)
        return FALSE;
    phrase->words = words_of(rv_state_read(example->state, phrase->mark, 0)->text);
    phrase->count = g_strv_length(phrase->words);
    return !example->value ||
           find_words(phrase->words, 0, example->value, &phrase->first, &phrase->end);
}

static gboolean reads_every_example(const RvReadout *readout, const RvReadExample *examples,
                                    guint count)
{
    for (guint i = 0; i < count; i++) {
        g_autofree char *value = rv_readout_read(readout, examples[i].state);
        if (!value || (examples[i].value && !g_str_equal(value, examples[i].value)))
            return FALSE;
    }
    return readout->before || readout->after || readout->label;
}

gboolean rv_readout_teach(const RvReadExample *examples, guint count, RvReadout *readout)
{
    g_autoptr(GArray) phrases = g_array_new(FALSE, TRUE, sizeof(Phrase));
    g_array_set_clear_func(g_array_set_size(phrases, count), clear_phrase);
    for (guint i = 0; i < count; i++)
        if (!find_phrase(&examples[i], &g_array_index(phrases, Phrase, i)))
            return FALSE;
    if (!examples->value)
        guess_extent(examples, phrases);
    learn_surroundings(examples, phrases, readout);
    if (reads_every_example(readout, examples, count))
        return TRUE;
    /* What stands before a sentence is seldom its label. */
    g_clear_pointer(&readout->label, g_free);
    if (reads_every_example(readout, examples, count))
        return TRUE;
    rv_readout_clear(readout);
    return FALSE;
}
