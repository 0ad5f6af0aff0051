/* control.c: finds a target that is known by its own text or picture. */
#include "locate/survey.h"

/* Looks and anchors each give up to 1. An exact text passes with a fifth of its anchors in place,
 * and a doubtful picture only with most of them. */
static const double LEAST_SCORE = 1.2;
static const double LOOKS_WEIGHT = 2;
/* What one near anchor is worth: the least that tells twins apart. */
static const double MARGIN = 0.12;

gboolean rv_locate_control(const RvSurvey *survey, RvPlace *place, GError **error)
{
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(RvCandidate));
    rv_candidates_by_looks(survey, candidates);
    for (guint i = 0; i < candidates->len; i++) {
        RvCandidate *candidate = &g_array_index(candidates, RvCandidate, i);
        candidate->score = 1 - LOOKS_WEIGHT * (1 - candidate->score) +
                           rv_survey_support(survey, candidate->place.point);
    }
    rv_candidates_keep(candidates, LEAST_SCORE);
    if (!rv_candidates_choose(candidates, MARGIN, survey->target, place, error))
        return FALSE;
    place->disabled = rv_survey_looks_disabled(survey, place->box);
    return TRUE;
}
