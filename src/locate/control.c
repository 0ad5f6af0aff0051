/* control.c: finds a target that is known by its own text or picture. */
#include "locate/survey.h"

/* Looks and anchors each give up to 1. An exact text passes with a fifth of its anchors in place,
 * and a doubtful picture only with half of them. */
static const double LEAST_SCORE = 1.2;
static const double LOOKS_WEIGHT = 2;
/* Where it had a twin, that twin has some of its anchors too, and may be all that is left. */
static const double LEAST_SCORE_OF_TWIN = 1.4;
/* Above this, no place that was overlooked could do much better. */
static const double CLEAR_SCORE = 1.7;
/* Over what a rival could gain from anchors that were not read, as they are out of place. */
static const double GLANCE_MARGIN = RV_STRETCHED_CREDIT + RV_ONE_ANCHOR;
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

gboolean rv_control_is_alone(const RvTarget *target, const RvExample *example)
{
    g_auto(RvSurvey) survey = rv_survey_take(target, example->state);
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(RvCandidate));
    rv_candidates_by_looks(&survey, candidates);
    RvBox own = rv_box_shift(target->own.box, example->point.x, example->point.y);
    for (guint i = 0; i < candidates->len; i++) {
        const RvCandidate *candidate = &g_array_index(candidates, RvCandidate, i);
        if (candidate->score >= SURE_LOOKS && !rv_box_meets(candidate->place.box, own))
            return FALSE;
    }
    return TRUE;
}

/* A theme or a scale may rearrange a whole window. Any message may bring its own "OK", though. */
static gboolean may_have_moved(const RvSurvey *survey)
{
    const RvTarget *target = survey->target;
    gboolean is_its_window =
        rv_survey_presence(survey) >= SAME_WINDOW || (target->any_window && target->own.text);
    return target->is_alone && is_its_window && !rv_text_means(target->own.text, RV_MEANS_ANSWER);
}

/* Where icons keep their size while text grows, distances follow the one or the other. */
static double support_of(const RvSurvey *survey, const RvCandidate *candidate)
{
    RvSurvey at_its_scale = *survey;
    at_its_scale.scale = candidate->scale;
    return MAX(rv_survey_support(survey, candidate->place.point),
               rv_survey_support(&at_its_scale, candidate->place.point));
}

static double score_of(const RvSurvey *survey, const RvCandidate *candidate)
{
    return 1 - LOOKS_WEIGHT * (1 - candidate->score) + support_of(survey, candidate);
}

static double best_score(const RvSurvey *survey, const GArray *candidates)
{
    double best = 0;
    for (guint i = 0; i < candidates->len; i++)
        best = MAX(best, score_of(survey, &g_array_index(candidates, RvCandidate, i)));
    return best;
}

static guint count_witnesses(const RvSurvey *survey, const RvCandidate *candidate)
{
    g_autoptr(GArray) witnesses = rv_survey_witnesses(survey, candidate->place.point);
    return witnesses->len;
}

/* A theme may spread a row of tabs, while a twin has a few labels at the taught distances by
 * chance. Of two that score alike, it is the one that has clearly more of the anchors on the right
 * side. */
static void drop_outnumbered(const RvSurvey *survey, GArray *candidates)
{
    enum { CLEARLY_MORE = 2 }; /* one may be misread */
    for (guint i = candidates->len; candidates->len > 1 && i-- > 0;) {
        const RvCandidate *all = (const RvCandidate *)candidates->data;
        gboolean is_outnumbered = FALSE;
        for (guint n = 0; n < candidates->len && !is_outnumbered; n++)
            is_outnumbered =
                all[n].score > all[i].score - RV_ONE_ANCHOR &&
                all[n].score < all[i].score + RV_ONE_ANCHOR &&
                count_witnesses(survey, &all[n]) >= count_witnesses(survey, &all[i]) + CLEARLY_MORE;
        if (is_outnumbered)
            g_array_remove_index(candidates, i);
    }
}

gboolean rv_locate_control(const RvSurvey *survey, RvPlace *place, GError **error)
{
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(RvCandidate));
    rv_candidates_by_looks(survey, candidates);
    if (best_score(survey, candidates) < CLEAR_SCORE) {
        rv_candidates_by_close_ups(survey, candidates);
        rv_candidates_by_colours(survey, candidates);
    }
    const RvCandidate *moved = may_have_moved(survey) ? only_sure(candidates) : NULL;
    /* A relative that has taken its place must not beat it: the two are then ambiguous. */
    double moved_score = MAX(LEAST_SCORE, best_score(survey, candidates));
    for (guint i = 0; i < candidates->len; i++) {
        RvCandidate *candidate = &g_array_index(candidates, RvCandidate, i);
        candidate->score = moved && candidate == moved ? moved_score : score_of(survey, candidate);
    }
    rv_candidates_keep(candidates, survey->target->is_alone ? LEAST_SCORE : LEAST_SCORE_OF_TWIN);
    if (!moved)
        drop_outnumbered(survey, candidates);
    if (!rv_candidates_choose(candidates, RV_ONE_ANCHOR, survey->target, place, error))
        return FALSE;
    place->disabled = rv_survey_looks_disabled(survey, place->box);
    return TRUE;
}

/* Where the anchors should be, if any of the candidates is the target. */
static GArray *expect_anchors(const RvSurvey *guess, const GArray *candidates)
{
    const GArray *anchors = guess->target->anchors;
    GArray *boxes = g_array_new(FALSE, FALSE, sizeof(RvBox));
    for (guint i = 0; i < candidates->len; i++) {
        const RvCandidate *candidate = &g_array_index(candidates, RvCandidate, i);
        for (guint n = 0; n < anchors->len; n++) {
            RvBox taught = g_array_index(anchors, RvAnchor, n).box;
            RvBox box = rv_survey_reach(guess, taught, candidate);
            g_array_append_val(boxes, box);
        }
    }
    return boxes;
}

gboolean rv_locate_icon_at_a_glance(const RvTarget *target, RvScreenState *state, RvPlace *place)
{
    double scale = (double)rv_state_text_height(state) / target->text_height;
    RvSurvey guess = { target, state, .scale = CLAMP(scale, 1 / RV_WIDEST_ZOOM, RV_WIDEST_ZOOM),
                       .knows_scale = TRUE };
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(RvCandidate));
    rv_candidates_by_looks(&guess, candidates);
    g_autoptr(GArray) boxes = expect_anchors(&guess, candidates);
    g_autoptr(RvScreenState) narrow = rv_state_narrow(state, boxes);
    g_auto(RvSurvey) survey = rv_survey_take(target, narrow);
    gboolean is_clear = FALSE;
    for (guint i = 0; i < candidates->len; i++) {
        RvCandidate *candidate = &g_array_index(candidates, RvCandidate, i);
        gboolean is_sure = candidate->score >= SURE_LOOKS; /* or the real one may have moved */
        candidate->score = score_of(&survey, candidate);
        is_clear |= is_sure && candidate->score >= CLEAR_SCORE;
    }
    if (!is_clear || !rv_candidates_choose(candidates, GLANCE_MARGIN, target, place, NULL))
        return FALSE;
    place->disabled = rv_survey_looks_disabled(&survey, place->box);
    return TRUE;
}
