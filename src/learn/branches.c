/* branches.c: the effects of the steps around a screen that only sometimes comes up. */
#include "learn/pupil.h"

static gboolean is_in_branch(const RvSlot *slot)
{
    return slot &&
           (slot->guard.occasion == RV_IF_SHOWN || slot->guard.occasion == RV_WITH_PREVIOUS);
}

GArray *rv_learn_direct_showings(const RvPupil *pupil, guint index, GArray *showings)
{
    g_autoptr(GArray) direct = g_array_new(FALSE, FALSE, sizeof(RvShowing));
    for (guint i = 0; i < showings->len; i++) {
        const RvShowing *showing = &g_array_index(showings, RvShowing, i);
        gboolean branches = FALSE;
        const RvSlot *slot = NULL;
        for (guint n = index + 1; is_in_branch(slot = rv_pupil_get_slot(pupil, n)); n++)
            branches |= slot->guard.occasion == RV_IF_SHOWN &&
                        slot->gestures[showing->demonstration - pupil->demonstrations];
        if (!branches)
            g_array_append_vals(direct, showing, 1);
    }
    return g_array_ref(direct->len > 0 ? direct : showings);
}

static gboolean all_show(RvPupil *pupil, guint index, const char *label)
{
    for (guint d = 0; d < pupil->count; d++)
        if (!rv_label_shows(rv_pupil_see_from(pupil, index, d), label))
            return FALSE;
    return TRUE;
}

/* Keeps the labels that all demonstrations show at that slot, and those of `own`. */
static void keep_common(RvPupil *pupil, guint index, GStrv labels, GStrv own)
{
    for (guint i = g_strv_length(labels); i-- > 0;)
        if (!(own && g_strv_contains((const char *const *)own, labels[i])) &&
            !all_show(pupil, index, labels[i]))
            rv_texts_remove(labels, i);
}

void rv_learn_rejoining(RvPupil *pupil, guint index, RvStep *step)
{
    const RvSlot *next = rv_pupil_get_slot(pupil, index + 1);
    if (is_in_branch(next) ? next->guard.occasion != RV_IF_SHOWN
                           : !is_in_branch(rv_pupil_get_slot(pupil, index)))
        return;
    guint end = index + 1;
    while (is_in_branch(rv_pupil_get_slot(pupil, end)))
        end++;
    guint fork = index;
    GStrv screen = NULL;
    for (; is_in_branch(rv_pupil_get_slot(pupil, fork)); fork--)
        screen = screen ? screen : rv_pupil_get_slot(pupil, fork)->guard.screen;
    keep_common(pupil, end, step->effect.appears, NULL);
    keep_common(pupil, fork, step->effect.vanishes, screen);
}
