/* detours.c: decides on the gestures that are not in every demonstration, and on the hovers. */
#include "learn/pupil.h"

#include <string.h>

static gboolean has_action(const RvSlot *slot, RvAction action)
{
    return slot && rv_slot_get_gesture(slot)->action == action;
}

/* Whether what `next` clicks was not there yet when `slot` began, in each demonstration of both. */
static gboolean brings_up(RvPupil *pupil, const RvSlot *slot, const RvSlot *next)
{
    if (!next || !rv_action_points(rv_slot_get_gesture(next)->action))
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
    const RvSlot *slot = rv_pupil_get_slot(pupil, index);
    if (!rv_slot_is_in_all(pupil, slot) ||
        !brings_up(pupil, slot, rv_pupil_get_slot(pupil, index + 1)))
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
        if (has_action(rv_pupil_get_slot(pupil, i), RV_ACTION_HOVER) && !is_needed_hover(pupil, i))
            g_array_remove_index(pupil->slots, i);
        rv_pupil_turn_page(pupil);
    }
}

/* The first variable typed by the run of partial slots that starts at `index`. */
static char *typed_nearby(RvPupil *pupil, guint index)
{
    for (RvSlot *slot = NULL;
         (slot = rv_pupil_get_slot(pupil, index)) && !rv_slot_is_in_all(pupil, slot); index++) {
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
    for (; (slot = rv_pupil_get_slot(pupil, index)) && !rv_slot_is_in_all(pupil, slot); index++)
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
    while (!rv_slot_is_in_all(pupil, rv_pupil_get_slot(pupil, end)))
        end++;
    guint click = index;
    while (click < end && !rv_learn_is_click_into_field(pupil, rv_pupil_get_slot(pupil, click),
                                                        rv_pupil_get_slot(pupil, end)))
        click++;
    if (click == end)
        return FALSE;
    for (guint i = end; i-- > index;)
        if (i != click && !has_action(rv_pupil_get_slot(pupil, i), RV_ACTION_CLICK))
            g_array_remove_index(pupil->slots, i);
    return rv_pupil_get_slot(pupil, index + 1) &&
           rv_slot_is_in_all(pupil, rv_pupil_get_slot(pupil, index + 1));
}

static const RvSlot *next_in_all(const RvPupil *pupil, guint index)
{
    const RvSlot *slot = NULL;
    while ((slot = rv_pupil_get_slot(pupil, ++index)) && !rv_slot_is_in_all(pupil, slot))
        continue;
    return slot;
}

/* A target that only moved, as under a field that a tick brought up, was there all along. */
static gboolean leads_to_next_target(RvPupil *pupil, guint index)
{
    const RvSlot *slot = rv_pupil_get_slot(pupil, index);
    const RvSlot *next = next_in_all(pupil, index);
    if (!has_action(slot, RV_ACTION_CLICK) || !brings_up(pupil, slot, next))
        return FALSE;
    guint d = rv_slot_first(slot);
    const char *caption = next->gestures[d]->caption;
    return !caption || !rv_label_shows(rv_pupil_see(pupil, slot->gestures[d]->before), caption);
}

static gboolean is_kept(const RvPupil *pupil, const RvSlot *slot)
{
    for (guint d = 0; d < pupil->count; d++)
        if (slot->gestures[d] && slot->gestures[d]->is_kept)
            return TRUE;
    return FALSE;
}

static gboolean guard_by_what_it_types(RvPupil *pupil, guint index)
{
    RvSlot *slot = rv_pupil_get_slot(pupil, index);
    g_autofree char *typed = typed_nearby(pupil, index);
    if (typed && rv_learn_goes_with(pupil, slot, typed, FALSE))
        slot->guard.column = g_steal_pointer(&typed);
    return slot->guard.column != NULL;
}

static guint drop(RvPupil *pupil, guint index, guint count, RvNoiseReason reason)
{
    for (guint i = index; i < index + count; i++)
        if (is_kept(pupil, rv_pupil_get_slot(pupil, i)))
            return count; /* a detour is kept whole */
    for (guint i = index; i < index + count; i++)
        rv_pupil_mark_slot(pupil, rv_pupil_get_slot(pupil, i), reason);
    g_array_remove_range(pupil->slots, index, count);
    return 0;
}

static void refuse(RvPupil *pupil, guint index)
{
    const RvSlot *slot = rv_pupil_get_slot(pupil, index);
    const RvGesture *gesture = rv_slot_get_gesture(slot);
    guint without = 0;
    while (slot->gestures[without])
        without++;
    const RvDemonstration *other = &pupil->demonstrations[without];
    rv_pupil_fail(pupil,
                  "Demonstration %d does something at step %u that demonstration %d (row %u) does "
                  "not, and neither a column nor the screen tells when. Build with \"--drop "
                  "%d.%d\" to leave it out, or \"--keep %d.%d\" to do it for every row; or remove "
                  "the untidy one with \"rpav forget\".",
                  gesture->demonstration, index + 1,
                  g_array_index(other->gestures, RvGesture, 0).demonstration, other->line + 1,
                  gesture->demonstration, gesture->number, gesture->demonstration, gesture->number);
}

/* Returns how many slots from `index` on are settled, and stay. */
static guint decide(RvPupil *pupil, guint index)
{
    const RvSlot *shown = rv_pupil_get_slot(pupil, index);
    if (rv_slot_is_in_all(pupil, shown) || shown->guard.occasion ||
        shown->repeat == RV_BETWEEN_SUB_ROWS || has_action(shown, RV_ACTION_READ) ||
        rv_learn_was_ticked_already(pupil, index) || merge_ways_into_field(pupil, index))
        return 1;
    RvSlot *slot = rv_pupil_get_slot(pupil, index);
    if (has_action(slot, RV_ACTION_SCROLL))
        return 1;
    if (is_kept(pupil, slot))
        return MAX(1, rv_learn_detour_length(pupil, index));
    if (guard_by_what_it_types(pupil, index))
        return 1;
    if (rv_learn_is_stray(pupil, slot))
        return drop(pupil, index, 1, RV_NOISE_STRAY);
    if (rv_learn_screen_guard(pupil, index))
        return 1;
    guint detour = rv_learn_detour_length(pupil, index);
    if (!detour && leads_to_next_target(pupil, index))
        slot->guard.occasion = RV_IF_NEEDED;
    if (slot->guard.occasion || rv_learn_column_guard(pupil, index, detour > 0))
        return 1;
    if (detour)
        return drop(pupil, index, detour, RV_NOISE_DETOUR);
    refuse(pupil, index);
    return 1;
}

void rv_learn_detours(RvPupil *pupil)
{
    drop_idle_hovers(pupil);
    rv_learn_alternatives(pupil);
    for (guint i = 0; i < pupil->slots->len && !pupil->error; rv_pupil_turn_page(pupil))
        i += decide(pupil, i);
}
