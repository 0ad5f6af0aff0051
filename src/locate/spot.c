/* spot.c: finds a place with no looks of its own, such as a field, by its label or its anchors. */
#include "locate/survey.h"

/* Of its anchors: with no label, they are all there is to go by. */
static const double LABELLED_SUPPORT = 0.2;
static const double UNLABELLED_SUPPORT = 0.45;
/* In text heights: what a theme made for fingers adds to a field's height. */
enum { THEME_PADDING = 2 };

/* A field grows as much as its text, or not at all, or by anything between. */
static gboolean is_like_field(const RvSurvey *survey, RvBox seen, int padding)
{
    RvBox taught = survey->target->field;
    double least = MIN(1, survey->scale);
    double most = MAX(1, survey->scale);
    return 4 * seen.height >= 3 * least * taught.height &&
           4 * (seen.height - padding) <= 5 * most * taught.height &&
           2 * seen.width >= least * taught.width;
}

/* As far into the field as was taught or, if it is smaller, the same share of the way. */
static int reach_into(int taught_reach, int taught_size, int size, double scale)
{
    return (int)MIN(taught_reach * MIN(scale, (double)size / taught_size), size - 1);
}

/* A wider window moves a field away from its label, but the field stays the next one along. */
static gboolean settle_in_field(const RvSurvey *survey, RvBox label, int padding, RvPlace *place)
{
    const RvTarget *target = survey->target;
    RvBox expected = rv_survey_box_from(survey, target->field, place->point);
    RvBox screen = rv_frame_bounds(rv_state_get_frame(survey->state));
    int step = MAX(1, target->text_height / 2);
    gboolean is_beside = rv_box_shares_line(target->label.box, target->field) &&
                         target->label.box.x < target->field.x;
    RvBox path = is_beside
                     ? (RvBox){ rv_box_right(label) + step, rv_box_centre(label).y,
                                expected.x + 2 * expected.width - rv_box_right(label), 1 }
                     : (RvBox){ MAX(label.x, expected.x) + 2 * step, rv_box_bottom(label) + step, 1,
                                place->point.y + 1 - rv_box_bottom(label) };
    path = rv_box_intersect(path, screen);
    for (RvFramePoint at = { path.x, path.y }; rv_box_contains(path, at);
         *(is_beside ? &at.x : &at.y) += step) {
        RvBox field = rv_edges_enclosure(rv_state_get_edges(survey->state), at);
        if (!is_like_field(survey, field, padding) || rv_box_meets(field, label))
            continue;
        place->point = (RvFramePoint){ field.x + reach_into(-target->field.x, target->field.width,
                                                            field.width, survey->scale),
                                       field.y + reach_into(-target->field.y, target->field.height,
                                                            field.height, survey->scale) };
        place->box = field;
        return TRUE;
    }
    return FALSE;
}

/* In a dark theme a border may be too faint for a rule, and yet show where the field now starts. */
static void follow_faint_side(const RvSurvey *survey, RvBox label, RvPlace *place)
{
    enum { FAINT_JUMP = 10, OVERHANG = 3 }; /* levels, over a gradient's; pixels, past a letter */
    const RvEdges *edges = rv_state_get_edges(survey->state);
    RvBox expected = rv_survey_box_from(survey, survey->target->field, place->point);
    RvBox line = rv_box_intersect(rv_box_grow(label, 0, OVERHANG),
                                  rv_frame_bounds(rv_state_get_frame(survey->state)));
    for (int x = rv_box_right(label) + 1; x < expected.x && rv_box_shares_line(label, expected);
         x++) {
        gboolean is_side = TRUE;
        for (int y = line.y; y < rv_box_bottom(line) && is_side; y++)
            is_side =
                ABS(rv_edges_smooth(edges, x, y) - rv_edges_smooth(edges, x - 1, y)) > FAINT_JUMP &&
                !(rv_edges_flags(edges, x, y) & RV_EDGE_RULE_LEFT);
        if (is_side) {
            place->point.x -= expected.x - x;
            place->box.x -= expected.x - x;
            return;
        }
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
        if (anchor == &survey->target->label)
            candidate.place.label = sighting.box;
        if (!rv_box_is_empty(survey->target->field)) {
            if (!settle_in_field(survey, sighting.box, 0, &candidate.place) &&
                !settle_in_field(survey, sighting.box, THEME_PADDING * unit, &candidate.place) &&
                anchor == &survey->target->label)
                follow_faint_side(survey, sighting.box, &candidate.place);
            candidate.score =
                MAX(candidate.score, rv_survey_support(survey, candidate.place.point));
        }
        g_array_append_val(candidates, candidate);
    }
}

void rv_candidates_by_label(const RvSurvey *survey, GArray *candidates)
{
    g_autoptr(GArray) sightings = rv_label_find(survey->state, survey->target->label.text);
    add_spots(survey, &survey->target->label, sightings, candidates);
}

gboolean rv_locate_spot(const RvSurvey *survey, RvPlace *place, GError **error)
{
    const RvTarget *target = survey->target;
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(RvCandidate));
    if (target->label.text) {
        rv_candidates_by_label(survey, candidates);
        rv_candidates_keep(candidates, LABELLED_SUPPORT);
        return rv_candidates_choose(candidates, RV_ONE_ANCHOR, target, place, error);
    }
    for (guint i = 0; i < target->anchors->len; i++)
        add_spots(survey, &g_array_index(target->anchors, RvAnchor, i),
                  g_ptr_array_index(survey->sightings, i), candidates);
    rv_candidates_keep(candidates, UNLABELLED_SUPPORT);
    return rv_candidates_choose(candidates, 0, target, place, error);
}
