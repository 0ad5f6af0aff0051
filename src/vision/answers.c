#include "vision/answers.h"

#include "vision/meaning.h"

#include <stdlib.h>

static gpointer find_answer_buttons(RvScreenState *state)
{
    GArray *buttons = g_array_new(FALSE, FALSE, sizeof(RvBox));
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++) {
        if (mark->is_icon || !rv_text_means(rv_state_read(state, mark, 0)->text, RV_MEANS_ANSWER))
            continue;
        /* Centred in its box, give or take an icon: a cell that says "Oui" is not. */
        RvFramePoint centre = rv_box_centre(mark->box);
        RvBox button = rv_state_control_at(state, centre);
        if (!rv_box_is_empty(button) &&
            abs(rv_box_centre(button).x - centre.x) <= 3 * rv_state_text_height(state) / 2)
            g_array_append_val(buttons, mark->box);
    }
    return buttons;
}

GArray *rv_answer_buttons(RvScreenState *state)
{
    static const RvInsight buttons = { find_answer_buttons, (GDestroyNotify)g_array_unref };
    return g_array_copy((GArray *)rv_state_get_insight(state, &buttons));
}

int rv_answer_buttons_beyond(RvScreenState *state, const GArray *known)
{
    g_autoptr(GArray) buttons = rv_answer_buttons(state);
    int count = 0;
    for (guint i = 0; i < buttons->len; i++)
        count += !rv_box_meets_any(g_array_index(buttons, RvBox, i), known);
    return count;
}
