/* locate.c: hands a target to the file of its kind, and tells what spoke for a place. */
#include "locate/survey.h"

/* Of the anchors: a dialog may hide the rest. */
static const double SURROUNDINGS_PRESENCE = 0.5;

gboolean rv_locate_outside(const GArray *fields, const RvTarget *target, RvScreenState *state,
                           RvValues *values, RvPlace *place, GError **error)
{
    gboolean is_icon = target->kind == RV_TARGET_CONTROL && !target->own.text;
    if (is_icon && !rv_state_is_read(state) && rv_locate_icon_at_a_glance(target, state, place))
        return TRUE;
    g_auto(RvSurvey) survey = rv_survey_take(target, state);
    switch (target->kind) {
    case RV_TARGET_CONTROL:
        return rv_locate_control(&survey, place, error);
    case RV_TARGET_SPOT:
        return rv_locate_spot(&survey, place, error);
    default:
        return rv_locate_line(&survey, values, fields, place, error);
    }
}

gboolean rv_locate(const RvTarget *target, RvScreenState *state, RvValues *values, RvPlace *place,
                   GError **error)
{
    return rv_locate_outside(NULL, target, state, values, place, error);
}

gboolean rv_locate_by_anchors(const RvTarget *target, RvScreenState *state, RvPlace *place)
{
    static const double MOST_ANCHORS = 0.7; /* of the support: nothing else speaks for it */
    if (target->kind != RV_TARGET_CONTROL || target->own.text)
        return FALSE;
    g_auto(RvSurvey) survey = rv_survey_take(target, state);
    const RvMark *icon =
        rv_locate_spot(&survey, place, NULL) ? rv_mark_under(state, place->point) : NULL;
    if (!icon || rv_label_of(state, icon) ||
        rv_survey_support(&survey, place->point) < MOST_ANCHORS)
        return FALSE;
    place->box = icon->box;
    return TRUE;
}

char *rv_locate_evidence(const RvTarget *target, RvScreenState *state, const RvPlace *place)
{
    g_auto(RvSurvey) survey = rv_survey_take(target, state);
    g_autoptr(GArray) witnesses = rv_survey_witnesses(&survey, place->point);
    const char *own = target->kind == RV_TARGET_LINE ? "the row's values, read by vote"
                      : target->own.text             ? "its text"
                      : target->picture              ? "its picture"
                      : target->label.text           ? "its label"
                                                     : "its place";
    return g_strdup_printf("Found by %s, and %u of %u nearby labels, at %.0f%% of the taught size.",
                           own, witnesses->len, target->anchors->len, 100 * survey.scale);
}

GArray *rv_locate_rivals(const RvTarget *target, RvScreenState *state, RvValues *values,
                         const RvPlace *chosen)
{
    g_auto(RvSurvey) survey = rv_survey_take(target, state);
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(RvCandidate));
    if (target->kind == RV_TARGET_CONTROL) {
        rv_candidates_by_looks(&survey, candidates);
    } else if (target->kind == RV_TARGET_LINE) {
        g_autofree char *key =
            rv_pattern_fill(g_array_index(target->keys, RvKey, 0).pattern, values);
        g_autoptr(GArray) found = rv_value_find_elsewhere(state, key, NULL);
        for (guint i = 0; i < found->len; i++)
            g_array_append_vals(candidates,
                                &(RvCandidate){ { .box = g_array_index(found, RvBox, i) } }, 1);
    } else if (target->label.text) {
        rv_candidates_by_label(&survey, candidates);
    }
    GArray *rivals = g_array_new(FALSE, FALSE, sizeof(RvBox));
    for (guint i = 0; i < candidates->len; i++) {
        RvBox box = g_array_index(candidates, RvCandidate, i).place.box;
        if (!rv_box_meets(box, chosen->box) && !rv_box_meets(box, chosen->key) &&
            !rv_box_meets_any(box, rivals))
            g_array_append_val(rivals, box);
    }
    return rivals;
}

gboolean rv_locate_surroundings(const RvTarget *target, RvScreenState *state)
{
    g_auto(RvSurvey) survey = rv_survey_take(target, state);
    return rv_survey_presence(&survey) >= SURROUNDINGS_PRESENCE;
}
