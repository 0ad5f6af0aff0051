#include "locate/survey.h"

/* The same icon with another badge reaches 0.81; the very same, in a dark theme, 0.86. */
static const double LEAST_LIKENESS = 0.84;
/* Two words of one length correlate well, so a picture stands in for reading only above this. */
static const double SAME_TEXT_LIKENESS = 0.9;
static const double label_scores[] = {
    [RV_LABEL_PART] = 0.6, [RV_LABEL_CLOSE] = 0.9, [RV_LABEL_EXACT] = 1
};
/* From 100% to 200%, or back. */
static const double WIDEST_ZOOM = 2;

static void add_by_text(const RvSurvey *survey, GArray *candidates)
{
    const RvAnchor *own = &survey->target->own;
    g_autoptr(GArray) sightings = rv_label_find(survey->state, own->text);
    for (guint i = 0; i < sightings->len; i++) {
        RvLabelSighting seen = g_array_index(sightings, RvLabelSighting, i);
        RvCandidate candidate = { { rv_survey_point_from(survey, own->box, seen.box), seen.box },
                                  label_scores[seen.fit],
                                  survey->scale };
        g_array_append_val(candidates, candidate);
    }
}

static void add_by_picture(const RvSurvey *survey, GArray *candidates)
{
    const RvTarget *target = survey->target;
    /* Some toolkits enlarge their icons with the text, and some leave them as they are. */
    gboolean knows_scale = rv_survey_presence(survey) > 0 && target->anchors->len > 0;
    g_autoptr(GArray) sightings = rv_picture_find(
        survey->state, target->picture, knows_scale ? MIN(1, survey->scale) : 1 / WIDEST_ZOOM,
        knows_scale ? MAX(1, survey->scale) : WIDEST_ZOOM,
        target->own.text ? SAME_TEXT_LIKENESS : LEAST_LIKENESS);
    for (guint i = 0; i < sightings->len; i++) {
        RvPictureSighting seen = g_array_index(sightings, RvPictureSighting, i);
        RvSurvey at_its_scale = *survey;
        at_its_scale.scale = seen.scale;
        RvFramePoint point = rv_survey_point_from(&at_its_scale, target->own.box, seen.box);
        RvCandidate candidate = { { point,
                                    rv_survey_box_from(&at_its_scale, target->own.box, point) },
                                  seen.likeness,
                                  seen.scale };
        g_array_append_val(candidates, candidate);
    }
}

void rv_candidates_by_looks(const RvSurvey *survey, GArray *candidates)
{
    if (survey->target->own.text)
        add_by_text(survey, candidates);
    if (survey->target->picture)
        add_by_picture(survey, candidates);
}

void rv_candidates_keep(GArray *candidates, double least)
{
    for (guint i = candidates->len; i-- > 0;)
        if (g_array_index(candidates, RvCandidate, i).score < least)
            g_array_remove_index(candidates, i);
}

static int best_first(gconstpointer a, gconstpointer b)
{
    double first = ((const RvCandidate *)a)->score;
    double second = ((const RvCandidate *)b)->score;
    return (first < second) - (first > second);
}

gboolean rv_candidates_choose(GArray *candidates, double margin, const RvTarget *target,
                              RvPlace *place, GError **error)
{
    g_autofree char *name = rv_target_describe(target);
    if (candidates->len == 0) {
        g_set_error(error, RV_ERROR, RV_ERROR_NOT_FOUND, "The screen does not show %s. %s", name,
                    target->kind == RV_TARGET_LINE
                        ? "Check that the application has this value, spelled as in the row."
                        : "Check that no other window hides it.");
        return FALSE;
    }
    g_array_sort(candidates, best_first);
    const RvCandidate *ranked = (const RvCandidate *)candidates->data;
    for (guint i = 1; i < candidates->len && ranked[i].score > ranked[0].score - margin; i++) {
        if (!rv_box_meets(ranked[i].place.box, ranked[0].place.box)) {
            g_set_error(error, RV_ERROR, RV_ERROR_AMBIGUOUS,
                        "Several places on the screen could be %s, so none was chosen.", name);
            return FALSE;
        }
    }
    *place = ranked[0].place;
    return TRUE;
}
