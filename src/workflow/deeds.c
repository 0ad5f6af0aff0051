#include "workflow/deeds.h"

#include <stdlib.h>

/* In text heights: a menu's entry is clicked anywhere along it. */
enum { WIDEST_ENTRY = 10 };

static gboolean is_on_the_same_toggle(RvScreenState *state, RvFramePoint a, RvFramePoint b)
{
    RvToggle first;
    RvToggle second;
    return rv_toggle_at(state, a, &first) && rv_toggle_at(state, b, &second) &&
           rv_box_meets(first.box, second.box);
}

static gboolean is_on_target(RvFramePoint point, const RvStep *step, RvScreenState *state,
                             const RvPlace *place)
{
    const RvTarget *target = step->target;
    int unit = rv_state_text_height(state);
    RvBox control = rv_state_control_at(state, place->point);
    if (rv_box_contains(rv_box_grow(place->box, unit / 3, unit / 3), point) ||
        rv_box_contains(control, point) || is_on_the_same_toggle(state, point, place->point))
        return TRUE;
    if (abs(point.y - place->point.y) > 2 * unit / 3)
        return FALSE;
    if (target->kind == RV_TARGET_LINE && rv_target_is_its_key(target) && !target->any_column)
        return TRUE;
    return rv_box_is_empty(control) && !rv_mark_under(state, point) &&
           abs(point.x - place->point.x) <= WIDEST_ENTRY * unit;
}

gboolean rv_deed_is_step(const RvDeed *deed, const RvStep *step, RvValues *values,
                         RvScreenState *state, const RvPlace *place)
{
    if (deed->action != step->action)
        return FALSE;
    if (step->action == RV_ACTION_KEY)
        return g_str_equal(deed->text, step->chord);
    if (step->action != RV_ACTION_TYPE)
        return place && is_on_target(deed->point, step, state, place);
    g_autofree char *text = rv_step_text(step, values);
    return g_str_equal(deed->text, text);
}

static gboolean has_its_effect(const RvEffect *effect, RvScreenState *before, RvScreenState *after)
{
    return effect->appears[0]
               ? rv_labels_showing(after, effect->appears) >= RV_MOST_OF_THE_LABELS &&
                     rv_labels_showing(before, effect->appears) < RV_MOST_OF_THE_LABELS
               : rv_labels_showing(before, effect->vanishes) >= RV_MOST_OF_THE_LABELS &&
                     rv_labels_showing(after, effect->vanishes) == 0;
}

static gboolean is_another_choice(RvFramePoint point, const RvStep *step, const RvPlace *place,
                                  RvScreenState *state)
{
    RvToggle chosen;
    if (step->effect.checks)
        return rv_toggle_at(state, point, &chosen) && chosen.is_radio;
    const RvMark *line = rv_mark_under(state, point);
    return step->target->kind == RV_TARGET_LINE &&
           (place ? abs((line ? line->box.x : point.x) - place->box.x) <=
                        MAX(place->box.width, rv_state_text_height(state))
                  : line != NULL);
}

/* It closes a form just as saving does. */
static gboolean backs_out(const RvDeed *deed, RvScreenState *state)
{
    if (deed->action == RV_ACTION_KEY)
        return g_str_equal(deed->text, "Escape");
    const RvMark *caption = rv_mark_under(state, deed->point);
    return caption && rv_text_means(rv_state_read(state, caption, 0)->text, RV_MEANS_WAY_BACK);
}

gboolean rv_deed_was_turned_down(const RvStep *step, RvScreenState *before, RvScreenState *after)
{
    if (!step->possible_write)
        return FALSE;
    g_autoptr(GArray) answers = rv_answer_buttons(before);
    return rv_answer_buttons_beyond(after, answers) > step->effect.answer_buttons ||
           (step->effect.vanishes[0] &&
            rv_labels_showing(after, step->effect.vanishes) >= RV_MOST_OF_THE_LABELS);
}

gboolean rv_deed_replaces_step(const RvDeed *deed, const RvStep *step, const RvPlace *place,
                               RvScreenState *before, RvScreenState *after)
{
    if (step->action == RV_ACTION_TYPE || deed->action == RV_ACTION_TYPE)
        return step->action == deed->action;
    if (step->possible_write && backs_out(deed, before))
        return FALSE;
    return has_its_effect(&step->effect, before, after) ||
           (deed->action == RV_ACTION_CLICK && step->action == RV_ACTION_CLICK &&
            is_another_choice(deed->point, step, place, before));
}
