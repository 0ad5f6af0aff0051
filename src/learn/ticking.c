/* ticking.c: a click on a checkbox means the state that it left the box in. */
#include "learn/pupil.h"

static RvTicking ticking_in(const RvShowing *showing, RvToggle *before)
{
    const RvGesture *gesture = showing->gesture;
    RvToggle after;
    if (gesture->action != RV_ACTION_CLICK || gesture->button != RV_BUTTON_LEFT ||
        gesture->times != 1 || !rv_toggle_at(showing->calm, showing->point, before) ||
        before->is_radio || !rv_toggle_at(showing->after, rv_box_centre(before->box), &after) ||
        after.checked == before->checked)
        return RV_TICKING_NONE;
    return after.checked ? RV_TICKING_ON : RV_TICKING_OFF;
}

/* A text between two boxes may be the other one's. */
static gboolean owns_its_label(RvScreenState *state, const RvToggle *toggle)
{
    RvToggle named;
    return toggle->label && rv_toggle_at(state, rv_box_centre(toggle->label->box), &named) &&
           rv_box_meets(named.box, toggle->box);
}

RvTicking rv_learn_ticking(GArray *showings)
{
    g_autofree RvToggle *toggles = g_new0(RvToggle, showings->len);
    RvTicking ticking = ticking_in(&g_array_index(showings, RvShowing, 0), toggles);
    gboolean is_labelled =
        ticking && owns_its_label(g_array_index(showings, RvShowing, 0).calm, toggles);
    for (guint i = 1; i < showings->len && ticking != RV_TICKING_NONE; i++) {
        if (ticking_in(&g_array_index(showings, RvShowing, i), &toggles[i]) != ticking)
            return RV_TICKING_NONE;
        is_labelled &= owns_its_label(g_array_index(showings, RvShowing, i).calm, &toggles[i]);
    }
    for (guint i = 0; i < showings->len && ticking != RV_TICKING_NONE; i++)
        g_array_index(showings, RvShowing, i).point =
            rv_box_centre(is_labelled ? toggles[i].label->box : toggles[i].box);
    return ticking;
}

/* Whether the box named `label` was in that state by the demonstration's next gesture. */
static gboolean was_so(RvPupil *pupil, guint index, guint d, const char *label, RvTicking ticking)
{
    const RvGesture *next = NULL;
    while (!next && ++index < pupil->slots->len)
        next = rv_pupil_get_slot(pupil, index)->gestures[d];
    RvScreenState *state = next ? rv_pupil_see(pupil, next->calm) : NULL;
    g_autoptr(GArray) sightings = state ? rv_label_find(state, label) : NULL;
    RvToggle toggle;
    return sightings && sightings->len == 1 &&
           rv_toggle_at(state, rv_box_centre(g_array_index(sightings, RvLabelSighting, 0).box),
                        &toggle) &&
           toggle.checked == (ticking == RV_TICKING_ON);
}

gboolean rv_learn_was_ticked_already(RvPupil *pupil, guint index)
{
    const RvSlot *slot = rv_pupil_get_slot(pupil, index);
    g_autoptr(GArray) showings = rv_pupil_showings(pupil, slot);
    RvTicking ticking = rv_learn_ticking(showings);
    const RvShowing *first = &g_array_index(showings, RvShowing, 0);
    const RvMark *mark = ticking ? rv_mark_under(first->calm, first->point) : NULL;
    const char *label = mark ? rv_label_of(first->calm, mark) : NULL;
    for (guint d = 0; d < pupil->count && label; d++)
        if (!slot->gestures[d] && !was_so(pupil, index, d, label, ticking))
            return FALSE;
    return label != NULL;
}
