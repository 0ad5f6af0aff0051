#include "locate/survey.h"

#include <math.h>
#include <stdlib.h>

/* Label widths vary this much with smoothing alone; no display scale is so near another. */
static const double SAME_SCALE = 0.05;
/* The nearest anchors tell the scale: the others may be in a window on another monitor. */
enum { SCALE_WITNESSES = 5 };
/* Of a taught distance: a window may be narrower, but not by so much. */
static const double LEAST_STRETCH = 0.6;
static const double DRIFT = 0.1; /* by which it may differ, and still count fully */
/* In text heights, beside the drift. Down, the next line must stay out of it. */
static const double SLACK_ACROSS = 1, SLACK_DOWN = 2.0 / 3;
static const double SWAPPED_CREDIT = 0.3;
/* In text heights: a button and the gap to the next. */
enum { NEIGHBOUR = 12 };

static const RvAnchor *anchor_at(const RvSurvey *survey, guint i)
{
    return &g_array_index(survey->target->anchors, RvAnchor, i);
}

static GArray *sightings_of(const RvSurvey *survey, guint i)
{
    return g_ptr_array_index(survey->sightings, i);
}

RvSurvey rv_survey_take(const RvTarget *target, RvScreenState *state)
{
    RvSurvey survey = { target, state,
                        g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref), 1 };
    g_autoptr(GArray) ratios = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < target->anchors->len; i++) {
        GArray *sightings = rv_label_find(state, anchor_at(&survey, i)->text);
        g_ptr_array_add(survey.sightings, sightings);
        const RvLabelSighting *only = (const RvLabelSighting *)sightings->data;
        if (sightings->len == 1 && only->fit == RV_LABEL_EXACT && ratios->len < SCALE_WITNESSES)
            g_array_append_vals(
                ratios, &(double){ (double)only->box.width / anchor_at(&survey, i)->box.width }, 1);
    }
    survey.knows_scale = ratios->len > 0;
    survey.scale = rv_median(ratios, 1);
    if (fabs(survey.scale - 1) < SAME_SCALE)
        survey.scale = 1;
    return survey;
}

void rv_survey_clear(RvSurvey *survey)
{
    g_ptr_array_unref(survey->sightings);
}

static int scaled(const RvSurvey *survey, double length)
{
    return (int)lround(length * survey->scale);
}

RvFramePoint rv_survey_point_from(const RvSurvey *survey, RvBox taught, RvBox seen)
{
    RvFramePoint from = rv_box_centre(taught);
    RvFramePoint to = rv_box_centre(seen);
    return (RvFramePoint){ to.x - scaled(survey, from.x), to.y - scaled(survey, from.y) };
}

RvBox rv_survey_box_from(const RvSurvey *survey, RvBox taught, RvFramePoint point)
{
    return (RvBox){ point.x + scaled(survey, taught.x), point.y + scaled(survey, taught.y),
                    scaled(survey, taught.width), scaled(survey, taught.height) };
}

/* How far from a taught distance one may be seen, and still count fully. */
static double leeway(int taught, double slack)
{
    return slack + abs(taught) * DRIFT;
}

/* Along one axis: 1 at the taught distance, less if only on the same side, else 0. */
static double credit_along(int taught, int seen, double slack)
{
    if (abs(seen - taught) <= leeway(taught, slack))
        return 1;
    gboolean further = abs(taught) > slack && (double)seen / taught >= LEAST_STRETCH;
    return further ? RV_STRETCHED_CREDIT : 0;
}

RvBox rv_survey_reach(const RvSurvey *survey, RvBox taught, const RvCandidate *candidate)
{
    RvFramePoint from = rv_box_centre(taught);
    RvFramePoint point = candidate->place.point;
    double scales[] = { 1, survey->scale, candidate->scale };
    RvBox reach = { 0 };
    for (gsize i = 0; i < G_N_ELEMENTS(scales); i++) {
        RvBox centre = { point.x + (int)(from.x * scales[i]), point.y + (int)(from.y * scales[i]),
                         1, 1 };
        double unit = survey->target->text_height;
        int across = (int)(leeway(from.x, SLACK_ACROSS * unit) * scales[i]);
        int down = (int)(leeway(from.y, SLACK_DOWN * unit) * scales[i]);
        reach = rv_box_union(reach, rv_box_grow(centre, across, down));
    }
    return reach;
}

/* A supposed place of the target, and how much distances from it have grown. */
typedef struct {
    RvFramePoint point;
    double across, down;
} Layout;

static double credit(const RvSurvey *survey, RvBox taught, RvBox seen, Layout layout)
{
    RvFramePoint point = layout.point;
    double unit = survey->target->text_height * survey->scale;
    RvFramePoint from = rv_box_centre(taught);
    RvFramePoint to = rv_box_centre(seen);
    int dy = to.y - point.y;
    /* A line may be anywhere in its list, so long as it is under what heads the list. */
    double down = survey->target->kind == RV_TARGET_LINE
                      ? dy < -unit
                      : credit_along((int)(from.y * layout.down), dy, SLACK_DOWN * unit);
    if (survey->target->any_column)
        return down;
    double along = credit_along((int)(from.x * layout.across), to.x - point.x, SLACK_ACROSS * unit);
    /* Buttons change places in their row. */
    gboolean is_near = abs(to.x - point.x) <= 2 * abs(scaled(survey, from.x)) + NEIGHBOUR * unit;
    if (survey->target->own.text && survey->target->kind == RV_TARGET_CONTROL && is_near)
        along = MAX(along, SWAPPED_CREDIT);
    return down * along;
}

/* The credit of an anchor's best sighting, whose box it gives if there is any. */
static double best_credit(const RvSurvey *survey, guint i, Layout layout, RvBox *box)
{
    GArray *sightings = sightings_of(survey, i);
    double best = 0;
    for (guint n = 0; n < sightings->len; n++) {
        RvBox seen = g_array_index(sightings, RvLabelSighting, n).box;
        double earned = credit(survey, anchor_at(survey, i)->box, seen, layout);
        if (earned > best) {
            best = earned;
            *box = seen;
        }
    }
    return best;
}

static double support_in(const RvSurvey *survey, Layout layout)
{
    double total = 0;
    double earned = 0;
    for (guint i = 0; i < survey->sightings->len; i++) {
        double weight = 1.0 / (2 + i); /* they are kept nearest first */
        total += weight;
        earned += weight * best_credit(survey, i, layout, &(RvBox){ 0 });
    }
    return total > 0 ? earned / total : 1;
}

/* A larger font leaves margins and icons as they are, so distances grow by anything up to what the
 * text does, and not by the same across as down. */
static Layout best_layout(const RvSurvey *survey, RvFramePoint point)
{
    enum { STEPS = 3 };
    Layout best = { point, survey->scale, survey->scale };
    if (survey->scale == 1)
        return best;
    double most = support_in(survey, best);
    double growth = (survey->scale - 1) / STEPS;
    for (int down = 0; down <= STEPS; down++) {
        for (int across = 0; across <= STEPS; across++) {
            Layout tried = { point, 1 + across * growth, 1 + down * growth };
            double support = support_in(survey, tried);
            if (support > most) {
                most = support;
                best = tried;
            }
        }
    }
    return best;
}

double rv_survey_support(const RvSurvey *survey, RvFramePoint point)
{
    return support_in(survey, best_layout(survey, point));
}

GArray *rv_survey_witnesses(const RvSurvey *survey, RvFramePoint point)
{
    GArray *boxes = g_array_new(FALSE, FALSE, sizeof(RvBox));
    Layout layout = best_layout(survey, point);
    RvBox box;
    for (guint i = 0; i < survey->sightings->len; i++)
        if (best_credit(survey, i, layout, &box) > 0)
            g_array_append_val(boxes, box);
    return boxes;
}

double rv_survey_presence(const RvSurvey *survey)
{
    guint present = 0;
    for (guint i = 0; i < survey->sightings->len; i++)
        present += sightings_of(survey, i)->len > 0;
    return survey->sightings->len > 0 ? (double)present / survey->sightings->len : 1;
}
