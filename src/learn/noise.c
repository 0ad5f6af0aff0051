/* noise.c: what is no part of the task, and what a person has ruled on that. */
#include "learn/pupil.h"

/* Milliseconds, and times the shortest wait at that step: a clerk who is away, not one who waits
 * for the application. */
enum { LONG_PAUSE_MS = 20000, LONG_PAUSE_FACTOR = 3 };

void rv_pupil_mark(RvPupil *pupil, const RvGesture *gesture, RvNoiseReason reason)
{
    GArray *all = pupil->workflow->noise;
    RvNoise noise = { gesture->demonstration, gesture->number, gesture->began_ms, reason };
    guint at = 0;
    for (; at < all->len; at++) {
        const RvNoise *other = &g_array_index(all, RvNoise, at);
        int order = other->demonstration != noise.demonstration
                        ? other->demonstration - noise.demonstration
                        : other->gesture - noise.gesture;
        if (order == 0 && other->reason == reason)
            return;
        if (order > 0)
            break;
    }
    g_array_insert_val(all, at, noise);
}

void rv_pupil_mark_slot(RvPupil *pupil, const RvSlot *slot, RvNoiseReason reason)
{
    for (guint d = 0; d < pupil->count; d++)
        if (slot->gestures[d])
            rv_pupil_mark(pupil, slot->gestures[d], reason);
}

static gboolean is_about(const RvNoise *ruling, const RvGesture *gesture)
{
    return gesture->action != RV_ACTION_HOVER &&
           (ruling->at_ms ? ruling->at_ms == gesture->began_ms
                          : ruling->demonstration == gesture->demonstration &&
                                ruling->gesture == gesture->number);
}

/* The last one counts. */
static const RvNoise *ruling_on(const RvPupil *pupil, const RvGesture *gesture)
{
    const GArray *rulings = pupil->input->rulings;
    for (guint i = rulings ? rulings->len : 0; i-- > 0;)
        if (is_about(&g_array_index(rulings, RvNoise, i), gesture))
            return &g_array_index(rulings, RvNoise, i);
    return NULL;
}

void rv_learn_rulings(RvPupil *pupil, GArray *gestures)
{
    int demonstration = g_array_index(gestures, RvGesture, 0).demonstration;
    for (guint i = gestures->len; i-- > 0;) {
        RvGesture *gesture = &g_array_index(gestures, RvGesture, i);
        const RvNoise *ruling = ruling_on(pupil, gesture);
        if (!ruling)
            continue;
        rv_pupil_mark(pupil, gesture, ruling->reason);
        gesture->is_kept = ruling->reason == RV_NOISE_KEPT;
        if (!gesture->is_kept)
            g_array_remove_index(gestures, i);
    }
    if (gestures->len == 0)
        rv_pupil_fail(pupil, "Nothing is left of demonstration %d. Remove it with \"rpav forget\".",
                      demonstration);
}

void rv_learn_check_rulings(RvPupil *pupil)
{
    const GArray *rulings = pupil->input->rulings;
    const GArray *noise = pupil->workflow->noise;
    for (guint i = 0; rulings && i < rulings->len; i++) {
        const RvNoise *ruling = &g_array_index(rulings, RvNoise, i);
        gboolean is_met = ruling->at_ms != 0; /* an earlier build's may have been forgotten */
        for (guint n = 0; n < noise->len; n++)
            is_met |= g_array_index(noise, RvNoise, n).demonstration == ruling->demonstration &&
                      g_array_index(noise, RvNoise, n).gesture == ruling->gesture;
        if (!is_met)
            rv_pupil_fail(pupil, "There is no gesture %d.%d to keep or to drop.",
                          ruling->demonstration, ruling->gesture);
    }
}

/* A click on nothing may still take the focus from a field. */
static gboolean is_on_nothing(const RvShowing *showing)
{
    RvToggle toggle;
    return showing->gesture->action == RV_ACTION_CLICK &&
           !rv_mark_under(showing->before, showing->point) &&
           rv_is_bare_ground(showing->before, showing->point) &&
           !rv_toggle_at(showing->before, showing->point, &toggle) &&
           !rv_changes_touch(showing->before, showing->after,
                             rv_box_grow((RvBox){ showing->point.x, showing->point.y, 1, 1 },
                                         rv_state_text_height(showing->before),
                                         rv_state_text_height(showing->before))) &&
           !rv_changes_text(showing->before, showing->after, 0);
}

gboolean rv_learn_is_stray(RvPupil *pupil, const RvSlot *slot)
{
    g_autoptr(GArray) showings = rv_pupil_showings(pupil, slot);
    for (guint i = 0; i < showings->len; i++) {
        const RvShowing *showing = &g_array_index(showings, RvShowing, i);
        if (rv_changes_exist(showing->before, showing->after, (RvBox){ 0 }) &&
            !is_on_nothing(showing))
            return FALSE;
    }
    return TRUE;
}

/* Not if it enters a value of the row or ticks a box, which may leave no trace. */
static gboolean may_be_idle(RvPupil *pupil, const RvSlot *slot, GArray *showings)
{
    guint d = rv_slot_first(slot);
    return !rv_learn_ticking(showings) &&
           !rv_pupil_uses_row(pupil, slot->gestures[d], pupil->demonstrations[d].values);
}

guint rv_learn_detour_length(RvPupil *pupil, guint index)
{
    const RvSlot *first = rv_pupil_get_slot(pupil, index);
    g_autoptr(RvScreenState) left = NULL;
    gboolean is_away = FALSE;
    for (guint i = index; rv_slots_go_together(pupil, first, rv_pupil_get_slot(pupil, i)); i++) {
        g_autoptr(GArray) showings = rv_pupil_showings(pupil, rv_pupil_get_slot(pupil, i));
        const RvShowing *showing = &g_array_index(showings, RvShowing, 0);
        left = left ? left : rv_state_ref(showing->calm);
        gboolean was_away = is_away;
        is_away = rv_changes_text(left, showing->after, 0);
        if (!may_be_idle(pupil, rv_pupil_get_slot(pupil, i), showings) || !(is_away || was_away))
            return 0;
        if (!is_away)
            return i + 1 - index;
    }
    return 0;
}

void rv_learn_durations(RvPupil *pupil, const GArray *showings, RvStep *step)
{
    for (guint i = 0; i < showings->len; i++) {
        int waited = g_array_index(showings, RvShowing, i).gesture->wait_ms;
        step->usual_ms =
            waited > 0 && (!step->usual_ms || waited < step->usual_ms) ? waited : step->usual_ms;
    }
    for (guint i = 0; i < showings->len; i++) {
        const RvGesture *gesture = g_array_index(showings, RvShowing, i).gesture;
        if (gesture->wait_ms > LONG_PAUSE_MS &&
            gesture->wait_ms / LONG_PAUSE_FACTOR > step->usual_ms)
            rv_pupil_mark(pupil, gesture, RV_NOISE_IDLE);
    }
}
