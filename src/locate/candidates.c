#include "locate/survey.h"

#include <stdlib.h>

/* Under this, two icons share little more than their outline. */
static const double LEAST_LIKENESS = 0.7;
/* Two words of one length correlate well, so a picture stands in for reading only above this. */
static const double SAME_TEXT_LIKENESS = 0.96;
static const double label_scores[] = {
    [RV_LABEL_PART] = 0.6, [RV_LABEL_CLOSE] = 0.9, [RV_LABEL_EXACT] = 1
};
/* Pixels: a pressed or hovered icon shifts, and a faint rim comes and goes. */
enum { PICTURE_SLACK = 3 };

static void add(GArray *candidates, const RvSurvey *survey, RvBox box, double score)
{
    RvCandidate candidate = {
        { .point = rv_survey_point_from(survey, survey->target->own.box, box), .box = box }, score
    };
    g_array_append_val(candidates, candidate);
}

static void try_picture(const RvSurvey *survey, RvFramePoint point, GArray *candidates,
                        GArray *tried)
{
    for (guint i = 0; i < tried->len; i++) {
        RvFramePoint other = g_array_index(tried, RvFramePoint, i);
        if (abs(other.x - point.x) <= 1 && abs(other.y - point.y) <= 1)
            return;
    }
    g_array_append_val(tried, point);

    const RvTarget *target = survey->target;
    RvBox box = rv_survey_box_from(
        survey, rv_box_grow(target->own.box, RV_PICTURE_RIM, RV_PICTURE_RIM), point);
    double likeness =
        rv_likeness(target->picture, rv_state_get_frame(survey->state), &box, PICTURE_SLACK);
    if (likeness >= (target->own.text ? SAME_TEXT_LIKENESS : LEAST_LIKENESS))
        add(candidates, survey, rv_box_grow(box, -RV_PICTURE_RIM, -RV_PICTURE_RIM), likeness);
}

static gboolean has_size_of(RvBox a, RvBox b)
{
    return abs(a.width - b.width) <= PICTURE_SLACK + MIN(b.width, b.height) / 5 &&
           abs(a.height - b.height) <= PICTURE_SLACK + b.height / 5;
}

static void add_by_picture(const RvSurvey *survey, GArray *candidates)
{
    const RvTarget *target = survey->target;
    g_autoptr(GArray) tried = g_array_new(FALSE, FALSE, sizeof(RvFramePoint));
    RvBox size = rv_survey_box_from(survey, target->own.box, (RvFramePoint){ 0, 0 });
    for (const RvMark *mark = rv_state_get_marks(survey->state); rv_mark_exists(mark); mark++)
        if (has_size_of(mark->box, size))
            try_picture(survey, rv_survey_point_from(survey, target->own.box, mark->box),
                        candidates, tried);
    if (target->own.text)
        return;

    /* An icon that ran into its neighbour is no mark of its own, but the anchors say where. */
    for (guint i = 0; i < survey->sightings->len; i++) {
        GArray *sightings = g_ptr_array_index(survey->sightings, i);
        RvBox taught = g_array_index(target->anchors, RvAnchor, i).box;
        for (guint n = 0; n < sightings->len; n++) {
            RvBox seen = g_array_index(sightings, RvLabelSighting, n).box;
            try_picture(survey, rv_survey_point_from(survey, taught, seen), candidates, tried);
        }
    }
}

void rv_candidates_by_looks(const RvSurvey *survey, GArray *candidates)
{
    if (survey->target->own.text) {
        g_autoptr(GArray) sightings = rv_label_find(survey->state, survey->target->own.text);
        for (guint i = 0; i < sightings->len; i++) {
            RvLabelSighting sighting = g_array_index(sightings, RvLabelSighting, i);
            add(candidates, survey, sighting.box, label_scores[sighting.fit]);
        }
    }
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
