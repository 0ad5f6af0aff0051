/* detours.c: decides on the gestures that are not in every demonstration, and on the hovers. */
#include "learn/pupil.h"

#include <string.h>

static RvSlot *slot_at(const RvPupil *pupil, guint index)
{
    return index < pupil->slots->len ? &g_array_index(pupil->slots, RvSlot, index) : NULL;
}

static gboolean has_action(const RvSlot *slot, RvAction action)
{
    return slot && rv_slot_get_gesture(slot)->action == action;
}

static gboolean is_in_all(const RvPupil *pupil, const RvSlot *slot)
{
    for (guint d = 0; d < pupil->count; d++)
        if (!slot->gestures[d])
            return FALSE;
    return TRUE;
}

static guint first_demonstration(const RvSlot *slot, gboolean that_has_it)
{
    guint d = 0;
    while ((slot->gestures[d] != NULL) != that_has_it)
        d++;
    return d;
}

/* Whether what `next` clicks was not there yet when `slot` began, in each demonstration of both. */
static gboolean brings_up(RvPupil *pupil, const RvSlot *slot, const RvSlot *next)
{
    if (!next || has_action(next, RV_ACTION_KEY) || has_action(next, RV_ACTION_TYPE))
        return FALSE;
    for (guint d = 0; d < pupil->count; d++) {
        if (!slot->gestures[d] || !next->gestures[d])
            continue;
        RvScreenState *then = rv_pupil_see(pupil, slot->gestures[d]->before);
        RvScreenState *ready = NULL;
        const RvMark *mark = rv_pupil_pointed_at(pupil, next->gestures[d], &ready);
        if (!mark || rv_state_find_mark(then, mark->box))
            return FALSE;
    }
    return TRUE;
}

/* A rest is a step only if it opened what is clicked next; most are a hand at rest. */
static gboolean is_needed_hover(RvPupil *pupil, guint index)
{
    const RvSlot *slot = slot_at(pupil, index);
    if (!is_in_all(pupil, slot) || !brings_up(pupil, slot, slot_at(pupil, index + 1)))
        return FALSE;
    const RvGesture *gesture = rv_slot_get_gesture(slot);
    RvScreenState *before = rv_pupil_see(pupil, gesture->before);
    const RvMark *mark = rv_mark_under(before, rv_gesture_point(gesture, before));
    return mark && rv_place_has_stayed(&(RvPlace){ .box = mark->box }, before,
                                       rv_pupil_see(pupil, gesture->late));
}

static void drop_idle_hovers(RvPupil *pupil)
{
    for (guint i = pupil->slots->len; i-- > 0;) {
        if (has_action(slot_at(pupil, i), RV_ACTION_HOVER) && !is_needed_hover(pupil, i))
            g_array_remove_index(pupil->slots, i);
        rv_pupil_turn_page(pupil);
    }
}

static gboolean had_no_effect(RvPupil *pupil, const RvSlot *slot)
{
    g_autoptr(GArray) showings = rv_pupil_showings(pupil, slot);
    for (guint i = 0; i < showings->len; i++) {
        const RvShowing *showing = &g_array_index(showings, RvShowing, i);
        if (rv_changes_exist(showing->before, showing->after, (RvBox){ 0 }))
            return FALSE;
    }
    return TRUE;
}

/* The column that is blank in just the demonstrations that lack the slot. */
static const char *guarding_column(const RvPupil *pupil, const RvSlot *slot, const char *preferred)
{
    const char *found = NULL;
    GHashTableIter each;
    gpointer column = NULL;
    g_hash_table_iter_init(&each, pupil->demonstrations[0].values);
    while (g_hash_table_iter_next(&each, &column, NULL)) {
        gboolean guards = TRUE;
        for (guint d = 0; d < pupil->count; d++) {
            const char *value = g_hash_table_lookup(pupil->demonstrations[d].values, column);
            guards &= (*value != '\0') == (slot->gestures[d] != NULL);
        }
        if (guards && (!found || g_strcmp0(column, preferred) == 0))
            found = column;
    }
    return found;
}

/* The first variable typed by the run of partial slots that starts at `index`. */
static char *typed_nearby(RvPupil *pupil, guint index)
{
    for (RvSlot *slot = NULL; (slot = slot_at(pupil, index)) && !is_in_all(pupil, slot); index++) {
        gboolean capitals = FALSE;
        g_autofree char *pattern =
            has_action(slot, RV_ACTION_TYPE) ? rv_learn_pattern(pupil, slot, &capitals) : NULL;
        g_auto(GStrv) holes = rv_pattern_holes(pattern ? pattern : "");
        if (holes[0])
            return g_strdup(holes[0]);
    }
    return NULL;
}

static gboolean is_way_into_field(const RvSlot *slot)
{
    const RvGesture *gesture = rv_slot_get_gesture(slot);
    return gesture->action == RV_ACTION_CLICK || g_str_has_suffix(gesture->text->str, "Tab");
}

/* Whether the partial slots from `index` on only lead to a field that all then type into. */
static gboolean leads_to_typing(const RvPupil *pupil, guint index)
{
    const RvSlot *slot = NULL;
    for (; (slot = slot_at(pupil, index)) && !is_in_all(pupil, slot); index++)
        if (!is_way_into_field(slot))
            return FALSE;
    return has_action(slot, RV_ACTION_TYPE);
}

/* Some clicked the field, others came by Tab or were there already: a click serves for all. */
static gboolean merge_ways_into_field(RvPupil *pupil, guint index)
{
    if (!leads_to_typing(pupil, index))
        return FALSE;
    guint end = index;
    while (!is_in_all(pupil, slot_at(pupil, end)))
        end++;
    guint click = index;
    while (click < end &&
           !rv_learn_is_click_into_field(pupil, slot_at(pupil, click), slot_at(pupil, end)))
        click++;
    if (click == end)
        return FALSE;
    for (guint i = end; i-- > index;)
        if (i != click && !has_action(slot_at(pupil, i), RV_ACTION_CLICK))
            g_array_remove_index(pupil->slots, i);
    return slot_at(pupil, index + 1) && is_in_all(pupil, slot_at(pupil, index + 1));
}

static const RvSlot *next_in_all(const RvPupil *pupil, guint index)
{
    const RvSlot *slot = NULL;
    while ((slot = slot_at(pupil, ++index)) && !is_in_all(pupil, slot))
        continue;
    return slot;
}

/* Returns whether the slot stays. */
static gboolean decide(RvPupil *pupil, guint index)
{
    if (rv_learn_was_ticked_already(pupil, index) || merge_ways_into_field(pupil, index))
        return TRUE;
    RvSlot *slot = slot_at(pupil, index);
    if (has_action(slot, RV_ACTION_SCROLL))
        return TRUE;
    g_autofree char *typed = typed_nearby(pupil, index);
    slot->when = g_strdup(guarding_column(pupil, slot, typed));
    if (slot->when && g_strcmp0(slot->when, typed) == 0)
        return TRUE;
    guint shown_in = first_demonstration(slot, TRUE) + 1;
    if (had_no_effect(pupil, slot)) {
        rv_pupil_note(pupil, "A gesture of demonstration %u had no effect, and is left out.",
                      shown_in);
        return FALSE;
    }
    slot->optional =
        has_action(slot, RV_ACTION_CLICK) && brings_up(pupil, slot, next_in_all(pupil, index));
    if (slot->optional)
        g_clear_pointer(&slot->when, g_free);
    else if (!slot->when)
        rv_pupil_fail(
            pupil,
            "Demonstration %u does something at step %u that demonstration %u does not, and "
            "neither a blank column nor the screen tells when. Remove the untidy one with "
            "\"rpav forget\" and record it again.",
            shown_in, index + 1, first_demonstration(slot, FALSE) + 1);
    return TRUE;
}

void rv_learn_detours(RvPupil *pupil)
{
    drop_idle_hovers(pupil);
    for (guint i = 0; i < pupil->slots->len && !pupil->error; rv_pupil_turn_page(pupil)) {
        if (is_in_all(pupil, slot_at(pupil, i)) || decide(pupil, i))
            i++;
        else
            g_array_remove_index(pupil->slots, i);
    }
}
