/* control.c: finds a target that is known by its own text or picture. */
#include "locate/survey.h"

/* Looks and anchors each give up to 1. An exact text passes with a fifth of its anchors in place,
 * and a doubtful picture only with half of them. */
static const double LEAST_SCORE = 1.2;
static const double LOOKS_WEIGHT = 2;
/* What one near anchor is worth: the least that tells twins apart. */
static const double MARGIN = 0.12;
/* Under this, looks may be those of a relative: the same icon in grey, a label with a typo. */
static const double SURE_LOOKS = 0.93;
/* The share of its anchors that shows a control's own window to be up. */
static const double SAME_WINDOW = 0.5;

/* The one place that surely has the target's looks; NULL if there is none, or several. */
static const RvCandidate *only_sure(const GArray *candidates)
{
    const RvCandidate *only = NULL;
    for (guint i = 0; i < candidates->len; i++) {
        const RvCandidate *candidate = &g_array_index(candidates, RvCandidate, i);
        if (candidate->score < SURE_LOOKS)
            continue;
        if (only && !rv_box_meets(only->place.box, candidate->place.box))
            return NULL;
        only = only ? only : candidate;
    }
    return only;
}

gboolean rv_control_is_alone(const RvTarget *target, RvScreenState *state)
{
    g_auto(RvSurvey) survey = rv_survey_take(target, state);
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(RvCandidate));
    rv_candidates_by_looks(&survey, candidates);
    return only_sure(candidates) != NULL;
}

/* A theme or a scale may rearrange a whole window. Any message may bring its own "OK", though. */
static gboolean may_have_moved(const RvSurvey *survey)
{
    return survey->target->is_alone && rv_survey_presence(survey) >= SAME_WINDOW &&
           !rv_text_means(survey->target->own.text, RV_MEANS_ANSWER);
}

/* Where icons keep their size while text grows, distances follow the one or the other. */
static double support_of(const RvSurvey *survey, const RvCandidate *candidate)
{
    RvSurvey at_its_scale = *survey;
    at_its_scale.scale = candidate->scale;
    return MAX(rv_survey_support(survey, candidate->place.point),
               rv_survey_support(&at_its_scale, candidate->place.point));
}

gboolean rv_locate_control(const RvSurvey *survey, RvPlace *place, GError **error)
{
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(RvCandidate));
    rv_candidates_by_looks(survey, candidates);
    const RvCandidate *moved = may_have_moved(survey) ? only_sure(candidates) : NULL;
    for (guint i = 0; i < candidates->len; i++) {
        RvCandidate *candidate = &g_array_index(candidates, RvCandidate, i);
        double score = 1 - LOOKS_WEIGHT * (1 - candidate->score) + support_of(survey, candidate);
        candidate->score = candidate == moved ? MAX(score, LEAST_SCORE) : score;
    }
    rv_candidates_keep(candidates, LEAST_SCORE);
    if (!rv_candidates_choose(candidates, MARGIN, survey->target, place, error))
        return FALSE;
    place->disabled = rv_survey_looks_disabled(survey, place->box);
    return TRUE;
}
