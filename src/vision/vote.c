#include "vision/vote.h"

#include "vision/formats.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_WORD_RUN = 64, /* no value that is looked for among other words has more of them */
    CONFIRMING = 2,        /* ways that must see a typed character: one may have invented it */
    CUT_CHARACTERS = 3,    /* where a field's border cuts a text, this many may read as anything */
    LAST_LATIN_1 = 0xff,   /* the engine knows no letter past it well */
};

typedef gboolean (*Alike)(gunichar wanted, gunichar seen);

/* What one way of reading has in the place of each wanted character. */
typedef struct {
    gunichar seen;  /* 0 if nothing */
    gunichar added; /* an extra character just before it, or 0 */
} Place;

typedef struct {
    gunichar *wanted;
    glong length;
    Place *places[RV_READING_WAYS]; /* length + 1 each; the last is for what follows */
    int least_distance;
} Ballot;

static void clear_ballot(Ballot *ballot)
{
    g_free(ballot->wanted);
    for (int way = 0; way < RV_READING_WAYS; way++)
        g_free(ballot->places[way]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ballot, clear_ballot)

static gunichar without_accent(gunichar character)
{
    gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
    g_unichar_fully_decompose(character, FALSE, parts, G_N_ELEMENTS(parts));
    return parts[0];
}

static gboolean same_letter(gunichar wanted, gunichar seen)
{
    return rv_shapes_count_as_one(without_accent(wanted), without_accent(seen));
}

/* Characters that the engine confuses and a keyboard does not. */
static gboolean could_be_misread(gunichar wanted, gunichar seen)
{
    static const char *const groups[] = { "Il1i|!\\/[]()jt",
                                          "O0oQD@©",
                                          "S5s$§",
                                          "B8ß&",
                                          "Z2z",
                                          "€Ee£",
                                          "g9q",
                                          "°o0º",
                                          "_-",
                                          ":;'",
                                          NULL };
    gboolean unknown = g_unichar_isalpha(wanted) && wanted > LAST_LATIN_1;
    /* A slash and its neighbour make a slanted letter. */
    gboolean slants = (wanted == '\\' || wanted == '/') && g_utf8_strchr("AVN", -1, seen);
    return unknown || slants || same_letter(wanted, seen) || rv_share_a_group(groups, wanted, seen);
}

/* A space counts between two letters alone: elsewhere it is grouping, or the engine's whim. */
static gunichar *characters_of(const char *text, gboolean only_alphanumeric, glong *length)
{
    g_autofree char *composed = g_utf8_normalize(text, -1, G_NORMALIZE_ALL_COMPOSE);
    gunichar *all = g_utf8_to_ucs4_fast(composed, -1, NULL);
    *length = 0;
    for (const gunichar *at = all; *at; at++) {
        gboolean parts_words =
            *length > 0 && g_unichar_isalpha(all[*length - 1]) && g_unichar_isalpha(at[1]);
        if (only_alphanumeric ? g_unichar_isalnum(*at) : !g_unichar_isspace(*at) || parts_words)
            all[(*length)++] = *at;
    }
    return all;
}

/* A space must not hide the word that it comes with. */
static void add_to_place(Place *place, gunichar added)
{
    if (!place->added || added != ' ')
        place->added = added;
}

/* The cheapest edits from wanted to seen. Fills `places`, and returns their number. */
static int align(const Ballot *ballot, const char *text, gboolean only_alphanumeric, Alike alike,
                 Place *places)
{
    glong length = 0;
    g_autofree gunichar *seen = characters_of(text, only_alphanumeric, &length);
    glong stride = length + 1;
    g_autofree int *cost = g_new0(int, (ballot->length + 1) * stride);
    for (glong i = 0; i <= ballot->length; i++) {
        for (glong j = 0; j <= length; j++) {
            int *here = &cost[i * stride + j];
            *here = i == 0 || j == 0
                        ? (int)(i + j)
                        : MIN(here[-stride - 1] + !alike(ballot->wanted[i - 1], seen[j - 1]),
                              1 + MIN(here[-stride], here[-1]));
        }
    }
    for (glong i = ballot->length, j = length; i > 0 || j > 0;) {
        const int *here = &cost[i * stride + j];
        if (i > 0 && j > 0 &&
            *here == here[-stride - 1] + !alike(ballot->wanted[i - 1], seen[j - 1]))
            places[--i].seen = seen[--j];
        else if (j > 0 && (i == 0 || *here == here[-1] + 1))
            add_to_place(&places[i], seen[--j]);
        else
            i--;
    }
    return cost[ballot->length * stride + length];
}

char *rv_nearest_run(RvWanted wanted, const char *text, guint *first_word, guint *last_word)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    guint count = g_strv_length(words);
    g_autofree char *target = g_utf8_casefold(wanted.text, -1);
    char *nearest = g_strdup(text);
    int least = G_MAXINT;
    *first_word = 0;
    *last_word = MAX(count, 1) - 1;
    for (guint first = 0; first < (wanted.open_start ? count : MIN(count, 1)); first++) {
        g_autoptr(GString) run = g_string_new(NULL);
        for (guint last = first; last < count && last - first < LONGEST_WORD_RUN; last++) {
            g_string_append_printf(run, "%s%s", last > first ? " " : "", words[last]);
            if (!wanted.open_end && last + 1 < count)
                continue;
            g_autofree char *lower = g_utf8_casefold(run->str, -1);
            int distance = rv_text_distance(target, lower);
            if (distance < least) {
                least = distance;
                g_free(nearest);
                nearest = g_strdup(run->str);
                *first_word = first;
                *last_word = last;
            }
        }
    }
    return nearest;
}

static Ballot cast_votes(RvWanted wanted, const RvReadings *readings, gboolean only_alphanumeric,
                         Alike alike)
{
    Ballot ballot = { .least_distance = G_MAXINT };
    ballot.wanted = characters_of(wanted.text, only_alphanumeric, &ballot.length);
    for (int way = 0; way < RV_READING_WAYS; way++) {
        guint first = 0;
        guint last = 0;
        g_autofree char *run = rv_nearest_run(wanted, readings->ways[way], &first, &last);
        ballot.places[way] = g_new0(Place, ballot.length + 1);
        int distance = align(&ballot, run, only_alphanumeric, alike, ballot.places[way]);
        ballot.least_distance = MIN(ballot.least_distance, distance);
    }
    return ballot;
}

static int count_additions(const Ballot *ballot, glong at, gboolean spaces)
{
    int count = 0;
    for (int way = 0; way < RV_READING_WAYS; way++) {
        gunichar added = ballot->places[way][at].added;
        count += added != 0 && (spaces || added != ' ');
    }
    return count;
}

/* The wanted text and all its readings, with one replacement made in each. */
typedef struct {
    RvWanted wanted;
    RvReadings readings;
    GPtrArray *texts;
} Rewritten;

static void clear_rewritten(Rewritten *rewritten)
{
    g_ptr_array_unref(rewritten->texts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rewritten, clear_rewritten)

static Rewritten rewrite(RvWanted wanted, const RvReadings *readings, const char *shape,
                         const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(shape, 0, 0, NULL);
    Rewritten all = { wanted, *readings, g_ptr_array_new_with_free_func(g_free) };
    for (int i = 0; i <= RV_READING_WAYS; i++) {
        const char **text = i < RV_READING_WAYS ? &all.readings.ways[i] : &all.wanted.text;
        g_ptr_array_add(all.texts, g_regex_replace(regex, *text, -1, 0, replacement, 0, NULL));
        *text = g_ptr_array_index(all.texts, i);
    }
    return all;
}

/* Moves `shapes` on, past the dots that the ballot leaves out. */
static RvShapeVerdict take_verdict(const RvShape **shapes, gunichar character)
{
    while (*shapes && character != ' ' && (*shapes)->character)
        if ((*shapes)++->character == character)
            return (*shapes)[-1].verdict;
    return RV_SHAPE_UNCLEAR;
}

/* The engine is weak where letters and digits mix, and on thin signs. Between two digits or two
 * letters, and on whether a digit is there, it is as good as the shape: both must then agree. */
static gboolean yields_to_shape(gunichar wanted, gunichar seen)
{
    if (g_unichar_isdigit(wanted))
        return seen && !g_unichar_isdigit(seen);
    return !g_unichar_isalpha(wanted) || !g_unichar_isalpha(seen);
}

static int count_votes(const Ballot *ballot, glong at, RvShapeVerdict verdict)
{
    gunichar character = ballot->wanted[at];
    int letter = 0;
    int exact = 0;
    for (int way = 0; way < RV_READING_WAYS; way++) {
        gunichar seen = ballot->places[way][at].seen;
        letter += seen && same_letter(character, seen);
        exact += (seen && rv_shapes_count_as_one(character, seen)) ||
                 (verdict == RV_SHAPE_SAME && yields_to_shape(character, seen));
    }
    if (verdict == RV_SHAPE_UNLIKELY && exact < RV_READING_WAYS)
        return 0;
    /* The engine drops accents far more often than it adds them. */
    gboolean accented = without_accent(character) != character;
    return accented && exact > 0 ? MIN(letter, exact + 1) : exact;
}

int rv_vote_identifier(RvWanted wanted, const RvReadings *readings, const RvShape *shapes)
{
    /* A dot before a letter, as in "notes.txt", is read as a space as often as not. Among digits it
     * makes another number, and stays. */
    g_auto(Rewritten) plain = rewrite(wanted, readings, " ?[.,] ?(?=\\p{L})", " ");
    g_auto(Ballot) ballot = cast_votes(plain.wanted, &plain.readings, FALSE, same_letter);
    if (ballot.length == 0 || rv_shapes_refute(shapes))
        return 0;
    int votes = RV_READING_WAYS - count_additions(&ballot, ballot.length, TRUE);
    for (glong at = 0; at < ballot.length; at++) {
        int for_it = count_votes(&ballot, at, take_verdict(&shapes, ballot.wanted[at]));
        votes = MIN(votes, for_it);
        /* A space beside a digit is only in a reading that took the digit for a letter. */
        gboolean is_by_a_digit = at > 0 && g_unichar_isdigit(ballot.wanted[at]) !=
                                               g_unichar_isdigit(ballot.wanted[at - 1]);
        votes = MIN(votes, RV_READING_WAYS - count_additions(&ballot, at, !is_by_a_digit));
    }
    return votes;
}

static gboolean has_wrong_case(gunichar wanted, gunichar seen)
{
    gunichar letter = g_unichar_tolower(without_accent(wanted));
    gboolean cases_differ_in_shape = letter < 0x80 && strchr("abdefghmnqrt", (int)letter);
    return cases_differ_in_shape && same_letter(wanted, seen) &&
           g_unichar_isupper(wanted) != g_unichar_isupper(seen);
}

static int count_present(const Ballot *ballot, glong at)
{
    int present = 0;
    for (int way = 0; way < RV_READING_WAYS; way++)
        present += ballot->places[way][at].seen != 0;
    return present;
}

static gboolean is_dropped(const Ballot *ballot, glong at)
{
    return count_present(ballot, at) < (ballot->wanted[at] == ' ' ? 1 : CONFIRMING);
}

/* Ways that misread a character seldom agree on another, and one of them often has it right. */
static gboolean is_replaced(const Ballot *ballot, glong at, RvShown shown)
{
    gunichar wanted = ballot->wanted[at];
    int right = 0;
    int most_agreeing = 0;
    for (int way = 0; way < RV_READING_WAYS; way++) {
        gunichar seen = ballot->places[way][at].seen;
        if (!seen)
            continue;

        right += could_be_misread(wanted, seen) &&
                 (shown != RV_SHOWN_AS_TYPED || !has_wrong_case(wanted, seen));
        int agreeing = 0;
        for (int other = 0; other < RV_READING_WAYS; other++)
            agreeing += ballot->places[other][at].seen == seen;
        most_agreeing = MAX(most_agreeing, agreeing);
    }
    return right == 0 && most_agreeing >= RV_MAJORITY;
}

static gboolean has_majority(gboolean (*agree)(const char *, const char *), const char *wanted,
                             const RvReadings *readings)
{
    int agreeing = 0;
    for (int way = 0; way < RV_READING_WAYS; way++)
        agreeing += agree(wanted, readings->ways[way]);
    return agreeing >= RV_MAJORITY;
}

static gboolean has_no_typing_fault(RvWanted wanted, RvShown shown, const RvReadings *readings,
                                    int unchecked)
{
    g_auto(Ballot) ballot =
        cast_votes(wanted, readings, shown == RV_SHOWN_MASKED, could_be_misread);
    if (ballot.least_distance > unchecked + ballot.length / 4)
        return FALSE;
    for (glong at = unchecked; at <= ballot.length; at++) {
        if (RV_READING_WAYS - count_additions(&ballot, at, FALSE) < CONFIRMING ||
            (at < ballot.length && (is_dropped(&ballot, at) || is_replaced(&ballot, at, shown))))
            return FALSE;
    }
    return TRUE;
}

gboolean rv_vote_typed(RvWanted wanted, RvShown shown, const RvReadings *readings)
{
    if (has_majority(rv_is_amount_padded, wanted.text, readings) ||
        has_no_typing_fault(wanted, shown, readings, 0))
        return TRUE;
    if (!wanted.open_start && !wanted.open_end)
        return FALSE;
    /* The application's own text may touch it, as ".pdf" does a file's name. */
    g_auto(Rewritten) parted = rewrite(wanted, readings, "[^\\w\\s]", " \\0 ");
    return has_no_typing_fault(parted.wanted, shown, &parted.readings, 0);
}

/* The engine may merge a sign into its neighbours, in every way. Its key was seen to widen the text
 * all the same, if something wider than a caret came before it. */
static gboolean is_proved_by_its_width(const Ballot *ballot, glong at)
{
    return at > 0 && !g_unichar_isalnum(ballot->wanted[at]) &&
           g_unichar_isalpha(ballot->wanted[at - 1]) &&
           !g_utf8_strchr("Iijl", -1, ballot->wanted[at - 1]);
}

gboolean rv_vote_typed_key_by_key(RvWanted wanted, RvShown shown, const RvReadings *readings)
{
    g_auto(Ballot) ballot =
        cast_votes(wanted, readings, shown == RV_SHOWN_MASKED, could_be_misread);
    for (glong at = 0; at < ballot.length; at++)
        if ((count_present(&ballot, at) == 0 && !is_proved_by_its_width(&ballot, at)) ||
            is_replaced(&ballot, at, shown) ||
            count_additions(&ballot, at, FALSE) == RV_READING_WAYS)
            return FALSE;
    return count_additions(&ballot, ballot.length, FALSE) < RV_READING_WAYS &&
           ballot.least_distance <= (ballot.length + 1) / 2;
}

gboolean rv_vote_typed_tail(const char *text, RvShown shown, const RvReadings *readings)
{
    glong visible = g_utf8_strlen(readings->ways[0], -1);
    glong hidden = MAX(0, g_utf8_strlen(text, -1) - visible);
    RvWanted tail = { g_utf8_offset_to_pointer(text, hidden) };
    return visible > 2L * CUT_CHARACTERS &&
           has_no_typing_fault(tail, shown, readings, CUT_CHARACTERS);
}

gboolean rv_vote_kept(const char *text, const RvReadings *readings)
{
    if (has_majority(rv_is_same_amount, text, readings) ||
        has_majority(rv_is_same_date, text, readings))
        return TRUE;
    return !has_majority(rv_is_other_amount, text, readings) &&
           rv_vote_typed((RvWanted){ text, TRUE, TRUE }, RV_SHOWN_MASKED, readings);
}
