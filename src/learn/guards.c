/* guards.c: what tells when to take a step that only some demonstrations have: a column, or the
 * screen. */
#include "learn/pupil.h"

#include <string.h>

/* A message and its buttons; more would take in the record behind them. */
enum { MOST_GUARD_LABELS = 6 };

static GStrv columns_of(const RvPupil *pupil)
{
    static char *none[] = { NULL };
    return pupil->rows ? pupil->rows->columns : none;
}

gboolean rv_learn_goes_with(const RvPupil *pupil, const RvSlot *slot, const char *column,
                            gboolean blank)
{
    for (guint d = 0; d < pupil->count; d++) {
        const char *value = rv_pupil_value(pupil, d, column);
        if (!value || ((*value == '\0') == blank) != (slot->gestures[d] != NULL))
            return FALSE;
    }
    return TRUE;
}

static gboolean is_entered(RvPupil *pupil, const char *column)
{
    const RvDemonstration *first = pupil->demonstrations;
    for (guint i = 0; i < first->gestures->len; i++, rv_pupil_turn_page(pupil))
        if (rv_pupil_uses(pupil, &g_array_index(first->gestures, RvGesture, i),
                          rv_pupil_value(pupil, 0, column)))
            return TRUE;
    return FALSE;
}

/* As a banner's name or an invoice's number does. */
static gboolean shows_in_each(RvPupil *pupil, const char *column)
{
    for (guint d = 0; d < pupil->count; d++) {
        gboolean shows = FALSE;
        for (guint i = 0; i <= pupil->slots->len && !shows; i++, rv_pupil_turn_page(pupil)) {
            g_autoptr(GArray) found = rv_value_find_elsewhere(
                rv_pupil_see_from(pupil, i, d), rv_pupil_value(pupil, d, column), NULL);
            shows = found->len > 0;
        }
        if (!shows)
            return FALSE;
    }
    return TRUE;
}

static gboolean has_another_use(RvPupil *pupil, const char *column)
{
    return g_strcmp0(column, pupil->workflow->row_key) == 0 || is_entered(pupil, column) ||
           shows_in_each(pupil, column);
}

enum { NO_OTHER_USE = 1, REPEATS = 2, BLANK = 4, FILLED = 5 };

/* From 0, for not at all. Any column whose values all differ parts the demonstrations, so it counts
 * only if the task has no other use for it. */
static int how_well_it_tells(RvPupil *pupil, const RvSlot *slot, const char *column)
{
    if (rv_learn_goes_with(pupil, slot, column, FALSE))
        return FILLED;
    if (rv_learn_goes_with(pupil, slot, column, TRUE))
        return BLANK;
    gboolean repeats = FALSE;
    for (guint a = 0; a < pupil->count; a++) {
        char *own[] = { (char *)rv_pupil_value(pupil, a, column), NULL };
        for (guint b = 0; b < a; b++) {
            if (!rv_choice_is_among(rv_pupil_value(pupil, b, column), own))
                continue;
            if (!slot->gestures[a] != !slot->gestures[b])
                return 0;
            repeats |= pupil->demonstrations[a].row != pupil->demonstrations[b].row;
        }
    }
    return REPEATS * repeats + NO_OTHER_USE * !has_another_use(pupil, column);
}

static GStrv values_taking(const RvPupil *pupil, const RvSlot *slot, const char *column)
{
    g_autoptr(GPtrArray) values = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (guint d = 0; d < pupil->count && !rv_learn_goes_with(pupil, slot, column, FALSE); d++)
        if (slot->gestures[d] &&
            !rv_choice_is_among(rv_pupil_value(pupil, d, column), (GStrv)values->pdata))
            g_ptr_array_add(values, g_strdup(rv_pupil_value(pupil, d, column)));
    return (GStrv)g_ptr_array_steal(values, NULL);
}

gboolean rv_learn_column_guard(RvPupil *pupil, guint index, gboolean may_be_noise)
{
    RvSlot *slot = rv_pupil_get_slot(pupil, index);
    const char *best = NULL;
    const char *rival = NULL;
    int most = may_be_noise ? REPEATS : NO_OTHER_USE;
    for (char **column = columns_of(pupil); *column; column++) {
        int score = how_well_it_tells(pupil, slot, *column);
        if (score < most)
            continue;
        rival = score == most ? best : NULL;
        best = *column;
        most = score;
    }
    if (rival)
        rv_pupil_fail(
            pupil,
            "Step %u is in demonstration %d and not in every other, and either \"%s\" or "
            "\"%s\" could tell when. Record one more, where only one of them calls for it.",
            index + 1, rv_slot_get_gesture(slot)->demonstration, rival, best);
    if (best) {
        slot->guard.column = g_strdup(best);
        slot->guard.values = values_taking(pupil, slot, best);
    }
    return best != NULL;
}

static const RvGesture *gesture_before(const RvPupil *pupil, guint index, guint d)
{
    while (index-- > 0)
        if (rv_pupil_get_slot(pupil, index)->gestures[d])
            return rv_pupil_get_slot(pupil, index)->gestures[d];
    return NULL;
}

/* It came with the step before, in no demonstration without the slot, and is gone by `end`. */
static gboolean is_of_the_branch(RvPupil *pupil, guint index, guint end, const char *label)
{
    const RvSlot *slot = rv_pupil_get_slot(pupil, index);
    guint fork = index;
    while (fork > 0 && !rv_slot_is_in_all(pupil, rv_pupil_get_slot(pupil, fork - 1)))
        fork--;
    for (guint d = 0; d < pupil->count; d++) {
        if (!slot->gestures[d] && rv_label_shows(rv_pupil_see_from(pupil, fork, d), label))
            return FALSE;
        const RvGesture *cause = slot->gestures[d] ? gesture_before(pupil, index, d) : NULL;
        if ((slot->gestures[d] && !cause) ||
            (cause && rv_label_shows(rv_pupil_see(pupil, cause->before), label)) ||
            rv_label_shows(rv_pupil_see_from(pupil, cause ? end : index, d), label))
            return FALSE;
    }
    return TRUE;
}

/* The longest first: that is the message, as against its buttons. */
static GStrv labels_of_branch(RvPupil *pupil, guint index, guint end)
{
    g_autoptr(GArray) showings = rv_pupil_showings(pupil, rv_pupil_get_slot(pupil, index));
    g_autofree RvScreenState **states = g_new0(RvScreenState *, showings->len);
    for (guint i = 0; i < showings->len; i++)
        states[i] = g_array_index(showings, RvShowing, i).calm;
    g_auto(GStrv) labels = rv_learn_labels(pupil, states, showings->len);
    g_autoptr(GPtrArray) kept = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (char **label = labels; *label && kept->len < MOST_GUARD_LABELS; label++)
        if (is_of_the_branch(pupil, index, end, *label))
            g_ptr_array_insert(kept,
                               kept->len > 0 && strlen(*label) > strlen(kept->pdata[0]) ? 0 : -1,
                               g_strdup(*label));
    return (GStrv)g_ptr_array_steal(kept, NULL);
}

gboolean rv_learn_screen_guard(RvPupil *pupil, guint index)
{
    RvSlot *slot = rv_pupil_get_slot(pupil, index);
    for (guint last = index; rv_slots_go_together(pupil, slot, rv_pupil_get_slot(pupil, last));
         last++) {
        g_auto(GStrv) labels = labels_of_branch(pupil, index, last + 1);
        /* One alone may be a hint, or the row's data. */
        if (g_strv_length(labels) < 2)
            continue;
        slot->guard = (RvGuard){ .occasion = RV_IF_SHOWN, .screen = g_steal_pointer(&labels) };
        for (guint i = index + 1; i <= last; i++)
            rv_pupil_get_slot(pupil, i)->guard.occasion = RV_WITH_PREVIOUS;
        return TRUE;
    }
    return FALSE;
}

static gboolean is_another_control(const RvGesture *a, const RvGesture *b)
{
    enum { LETTERS_PER_DIFFERENCE = 3 }; /* more than a misreading gives */
    return a->caption && b->caption && !rv_gestures_are_near(a, b) &&
           rv_text_distance(a->caption, b->caption) >
               (int)strlen(a->caption) / LETTERS_PER_DIFFERENCE;
}

/* Moves the clicks on other controls than the first's into a slot of their own. */
static void part_slot(RvPupil *pupil, guint index)
{
    RvSlot *slot = rv_pupil_get_slot(pupil, index);
    const RvGesture *first = rv_slot_get_gesture(slot);
    gboolean differs = FALSE;
    for (guint d = 0; d < pupil->count; d++)
        differs |= slot->gestures[d] && is_another_control(first, slot->gestures[d]);
    for (guint d = 0; d < pupil->count && differs; d++)
        differs = !slot->gestures[d] ||
                  !rv_pupil_uses_row(pupil, slot->gestures[d], pupil->demonstrations[d].values);
    if (!differs)
        return;
    RvSlot others = { g_new0(const RvGesture *, pupil->count), .repeat = slot->repeat };
    for (guint d = 0; d < pupil->count; d++)
        if (slot->gestures[d] && is_another_control(first, slot->gestures[d]))
            others.gestures[d] = g_steal_pointer(&slot->gestures[d]);
    g_array_insert_val(pupil->slots, index + 1, others);
}

void rv_learn_alternatives(RvPupil *pupil)
{
    for (guint i = 0; pupil->rows && i < pupil->slots->len; i++, rv_pupil_turn_page(pupil))
        if (rv_slot_get_gesture(rv_pupil_get_slot(pupil, i))->action == RV_ACTION_CLICK)
            part_slot(pupil, i);
}
