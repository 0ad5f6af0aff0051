#include "run/sight.h"

/* Of a screen's landmarks: a dialog may hide the rest. */
static const double IN_SIGHT = 0.4;

static gboolean callee_shows(const RvWorkflow *workflow, gboolean is_opening, RvScreenState *state)
{
    for (guint i = 0; i < workflow->calls->len; i++) {
        const RvCall *call = g_ptr_array_index(workflow->calls, i);
        if (call->is_opening == is_opening && rv_task_shows(call->callee, state))
            return TRUE;
    }
    return FALSE;
}

gboolean rv_task_shows(const RvWorkflow *workflow, RvScreenState *state)
{
    gboolean has_landmarks = FALSE;
    for (guint i = 0; i < workflow->nodes->len; i++) {
        GStrv landmarks = ((const RvNode *)workflow->nodes->pdata[i])->landmarks;
        has_landmarks |= landmarks[0] != NULL;
        if (rv_labels_showing(state, landmarks) >= IN_SIGHT)
            return TRUE;
    }
    for (guint i = 0; i < workflow->steps->len; i++) {
        const RvStep *step = rv_workflow_get_step(workflow, i);
        if (rv_labels_showing(state, step->effect.appears) >= IN_SIGHT ||
            (step->target && step->target->anchors->len > 0 &&
             rv_locate_surroundings(step->target, state)))
            return TRUE;
    }
    return !has_landmarks || callee_shows(workflow, FALSE, state);
}

RvPresence rv_task_find(const RvWorkflow *workflow, RvScreenState *state)
{
    if (rv_task_shows(workflow, state) || callee_shows(workflow, TRUE, state))
        return RV_HERE;
    if (rv_words_show(state, RV_MEANS_LOCK))
        return RV_LOCKED;
    return rv_words_show(state, RV_MEANS_ANSWER) || rv_words_show(state, RV_MEANS_WAY_BACK) ||
                   rv_words_show(state, RV_MEANS_REFUSAL)
               ? RV_HERE
               : RV_GONE;
}

gboolean rv_task_has_title(const RvWorkflow *workflow, const char *title)
{
    for (guint i = 0; title && i < workflow->nodes->len; i++)
        if (rv_label_is_within(((const RvNode *)workflow->nodes->pdata[i])->name, title))
            return TRUE;
    for (guint i = 0; title && i < workflow->steps->len; i++) {
        const char *known = rv_workflow_get_step(workflow, i)->effect.title;
        if (known && rv_label_is_within(known, title))
            return TRUE;
    }
    for (guint i = 0; i < workflow->calls->len; i++)
        if (rv_task_has_title(((const RvCall *)workflow->calls->pdata[i])->callee, title))
            return TRUE;
    return FALSE;
}
