#include "locate/survey.h"

#include <stdlib.h>

/* What one near anchor is worth: the least that tells twins apart. */
static const double MARGIN = 0.12;
/* A spot has no looks to go by. */
static const double LABELLED_SUPPORT = 0.2;
static const double UNLABELLED_SUPPORT = 0.45;
static const double SURROUNDINGS_PRESENCE = 0.5;

static gboolean is_like_field(RvBox seen, RvBox taught)
{
    return !rv_box_is_empty(seen) && 4 * abs(seen.height - taught.height) <= taught.height &&
           2 * seen.width >= taught.width;
}

/* A wider window moves a field away from its label, but the field stays the next one along. */
static void settle_in_field(const RvSurvey *survey, RvBox label, RvPlace *place)
{
    RvBox expected = rv_survey_box_from(survey, survey->target->field, place->point);
    gboolean follows_label = rv_box_shares_line(label, expected) && label.x < expected.x;
    int end = follows_label ? rv_box_right(expected) + expected.width : place->point.x + 1;
    end = MIN(end, rv_frame_width(rv_state_get_frame(survey->state)));
    int step = MAX(1, survey->target->text_height / 2);
    for (int x = follows_label ? CLAMP(expected.x + step, 0, place->point.x) : place->point.x;
         x < end; x += step) {
        RvBox field = rv_edges_enclosure(rv_state_get_edges(survey->state),
                                         (RvFramePoint){ x, place->point.y });
        if (!is_like_field(field, expected) || rv_box_meets(field, label))
            continue;
        int inside = MIN(place->point.x - expected.x, field.width - 1);
        if (field.width < expected.width - step)
            inside = (place->point.x - expected.x) * field.width / expected.width;
        place->point.x = field.x + inside;
        place->box = field;
        return;
    }
}

static void add_spots(const RvSurvey *survey, const RvAnchor *anchor, GArray *sightings,
                      GArray *candidates)
{
    int unit = survey->target->text_height;
    for (guint i = 0; i < sightings->len; i++) {
        RvLabelSighting sighting = g_array_index(sightings, RvLabelSighting, i);
        RvFramePoint point = rv_survey_point_from(survey, anchor->box, sighting.box);
        if (sighting.fit == RV_LABEL_PART ||
            !rv_box_contains(rv_frame_bounds(rv_state_get_frame(survey->state)), point))
            continue;
        RvCandidate candidate = { { .point = point,
                                    .box = rv_box_grow((RvBox){ point.x, point.y, 1, 1 }, unit,
                                                       unit / 2) },
                                  rv_survey_support(survey, point) };
        if (!rv_box_is_empty(survey->target->field))
            settle_in_field(survey, sighting.box, &candidate.place);
        g_array_append_val(candidates, candidate);
    }
}

static gboolean locate_spot(const RvSurvey *survey, RvPlace *place, GError **error)
{
    const RvTarget *target = survey->target;
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(RvCandidate));
    if (target->label.text) {
        g_autoptr(GArray) sightings = rv_label_find(survey->state, target->label.text);
        add_spots(survey, &target->label, sightings, candidates);
        rv_candidates_keep(candidates, LABELLED_SUPPORT);
        return rv_candidates_choose(candidates, MARGIN, target, place, error);
    }
    for (guint i = 0; i < target->anchors->len; i++)
        add_spots(survey, &g_array_index(target->anchors, RvAnchor, i),
                  g_ptr_array_index(survey->sightings, i), candidates);
    rv_candidates_keep(candidates, UNLABELLED_SUPPORT);
    return rv_candidates_choose(candidates, 0, target, place, error);
}

gboolean rv_locate_outside(const GArray *fields, const RvTarget *target, RvScreenState *state,
                           RvValues *values, RvPlace *place, GError **error)
{
    g_auto(RvSurvey) survey = rv_survey_take(target, state);
    switch (target->kind) {
    case RV_TARGET_CONTROL:
        return rv_locate_control(&survey, place, error);
    case RV_TARGET_SPOT:
        return locate_spot(&survey, place, error);
    default:
        return rv_locate_line(&survey, values, fields, place, error);
    }
}

gboolean rv_locate(const RvTarget *target, RvScreenState *state, RvValues *values, RvPlace *place,
                   GError **error)
{
    return rv_locate_outside(NULL, target, state, values, place, error);
}

gboolean rv_locate_surroundings(const RvTarget *target, RvScreenState *state)
{
    g_auto(RvSurvey) survey = rv_survey_take(target, state);
    return rv_survey_presence(&survey) >= SURROUNDINGS_PRESENCE;
}
