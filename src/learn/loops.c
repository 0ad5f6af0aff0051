/* loops.c: finds the gestures that were repeated for each sub-row.
 *
 * Design: a few of the repeats each become a demonstration of their own, between copies of what
 * came before the loop and after it. The rest of learning then needs to know nothing of loops. */
#include "learn/pupil.h"

typedef struct {
    GArray *gestures;
    GArray *deeds; /* guint: positions in `gestures` */
    guint sub_rows;
    gboolean *enters; /* for each deed and each sub-row: whether it uses a value of that one */
} Search;

/* In deeds. The last repeat may lack those that only lead to the next, such as "New line". */
typedef struct {
    guint start, period, length;
} Repeats;

static RvGesture *deed_at(const Search *search, guint deed)
{
    return &g_array_index(search->gestures, RvGesture, g_array_index(search->deeds, guint, deed));
}

static gboolean enters(const Search *search, guint deed, guint sub_row)
{
    return search->enters[deed * search->sub_rows + sub_row];
}

static gboolean varies(const RvRow *const *lines, guint count, guint column)
{
    for (guint i = 1; i < count; i++)
        if (!g_str_equal(lines[i]->cells[column], lines[0]->cells[column]))
            return TRUE;
    return FALSE;
}

static Search begin_search(RvPupil *pupil, GArray *gestures, const RvRow *const *lines, guint count)
{
    Search search = { gestures, g_array_new(FALSE, FALSE, sizeof(guint)), count };
    for (guint i = 0; i < gestures->len; i++)
        if (rv_gesture_is_a_deed(&g_array_index(gestures, RvGesture, i)))
            g_array_append_val(search.deeds, i);
    search.enters = g_new0(gboolean, (gsize)(search.deeds->len + 1) * count);
    for (guint deed = 0; deed < search.deeds->len; deed++, rv_pupil_turn_page(pupil))
        for (guint column = 0; lines[0]->cells[column]; column++)
            for (guint i = 0; i < count && varies(lines, count, column); i++)
                search.enters[deed * count + i] |=
                    rv_pupil_uses(pupil, deed_at(&search, deed), lines[i]->cells[column]);
    return search;
}

static void clear_search(Search *search)
{
    g_array_unref(search->deeds);
    g_free(search->enters);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, clear_search)

static gboolean repeats_the_one_before(const Search *search, Repeats repeats, guint offset)
{
    guint deed = repeats.start + offset;
    guint sub_row = offset / repeats.period;
    const RvGesture *earlier = deed_at(search, deed - repeats.period);
    return rv_gestures_are_alike(deed_at(search, deed), earlier) ||
           (deed_at(search, deed)->action == earlier->action && enters(search, deed, sub_row) &&
            enters(search, deed - repeats.period, sub_row - 1));
}

/* How far the deeds from its start go on repeating; 0 unless that enters every sub-row. */
static guint measure(const Search *search, Repeats repeats)
{
    guint most = MIN(search->sub_rows * repeats.period, search->deeds->len - repeats.start);
    guint entered = 0;
    guint length = 0;
    for (; length < most; length++) {
        if (length >= repeats.period && !repeats_the_one_before(search, repeats, length))
            break;
        entered +=
            length / repeats.period == entered && enters(search, repeats.start + length, entered);
    }
    return entered == search->sub_rows ? length : 0;
}

static Repeats find_repeats(const Search *search)
{
    Repeats best = { 0 };
    for (guint period = 1; period * (search->sub_rows - 1) < search->deeds->len; period++) {
        for (guint start = 0; start < search->deeds->len; start++) {
            Repeats tried = { start, period };
            tried.length = measure(search, tried);
            best = tried.length > best.length ? tried : best;
        }
    }
    return best;
}

/* The position of a deed, with the rests and scrolls that lead to it. */
static guint position_of(const Search *search, guint deed)
{
    return deed == 0 ? 0 : g_array_index(search->deeds, guint, deed - 1) + 1;
}

static GArray *with_one_repeat(const Search *search, Repeats repeats, guint sub_row)
{
    guint end = repeats.start + repeats.length;
    guint first = repeats.start + sub_row * repeats.period;
    GArray *gestures = rv_gestures_new();
    rv_gestures_add_copies(gestures, search->gestures, 0, position_of(search, repeats.start));
    rv_gestures_add_copies(gestures, search->gestures, position_of(search, first),
                           position_of(search, MIN(end, first + repeats.period)));
    rv_gestures_add_copies(gestures, search->gestures, position_of(search, end),
                           search->gestures->len);
    return gestures;
}

gboolean rv_learn_repeats(RvPupil *pupil, GArray *gestures, const RvRow *const *lines, guint count)
{
    g_auto(Search) search = begin_search(pupil, gestures, lines, count);
    return count > 1 && find_repeats(&search).length > 0;
}

static void refuse_loop(RvPupil *pupil, const GArray *gestures, guint first_line, guint sub_rows)
{
    g_autofree char *source =
        pupil->joined ? g_strdup_printf("The table shows %u lines", sub_rows)
                      : g_strdup_printf("Rows %u to %u have the same \"%s\"", first_line + 1,
                                        first_line + sub_rows, pupil->workflow->row_key);
    rv_pupil_fail(pupil,
                  "%s, so they are the sub-rows of one row; but demonstration %d does not repeat "
                  "the same gestures for each. Enter each sub-row in the same way, with values "
                  "that differ.",
                  source, g_array_index(gestures, RvGesture, 0).demonstration);
}

void rv_learn_loop(RvPupil *pupil, GArray *gestures, guint first_line, guint sub_rows)
{
    if (sub_rows == 1) {
        rv_pupil_add_demonstration(pupil, g_array_ref(gestures), first_line, first_line);
        return;
    }
    g_auto(Search) search = begin_search(
        pupil, gestures, (const RvRow *const *)pupil->rows->rows->pdata + first_line, sub_rows);
    Repeats repeats = find_repeats(&search);
    if (repeats.length == 0) {
        refuse_loop(pupil, gestures, first_line, sub_rows);
        return;
    }
    guint in_last = repeats.length - (sub_rows - 1) * repeats.period;
    for (guint offset = 0; offset < repeats.length; offset++)
        deed_at(&search, repeats.start + offset)->repeat =
            offset % repeats.period < in_last ? RV_EACH_SUB_ROW : RV_BETWEEN_SUB_ROWS;
    /* The first finds an empty table, the second a line in it, and the last ends the loop. */
    for (guint i = 0; i < sub_rows; i++)
        if (i < 2 || i == sub_rows - 1)
            rv_pupil_add_demonstration(pupil, with_one_repeat(&search, repeats, i), first_line,
                                       first_line + i);
}

static RvRepeat repeat_of(const RvPupil *pupil, guint index)
{
    RvRepeat repeat = RV_ONCE;
    for (guint d = 0; d < pupil->count; d++) {
        const RvGesture *gesture = rv_pupil_get_slot(pupil, index)->gestures[d];
        repeat = gesture ? MAX(repeat, gesture->repeat) : repeat;
    }
    return repeat;
}

void rv_learn_repeated_slots(RvPupil *pupil)
{
    guint first = G_MAXUINT;
    for (guint i = 0; i < pupil->slots->len; i++) {
        rv_pupil_get_slot(pupil, i)->repeat = repeat_of(pupil, i);
        if (!rv_pupil_get_slot(pupil, i)->repeat)
            continue;
        first = MIN(first, i);
        for (guint between = first; between < i; between++)
            if (!rv_pupil_get_slot(pupil, between)->repeat)
                rv_pupil_get_slot(pupil, between)->repeat = RV_EACH_SUB_ROW;
    }
}
