/* survey.h: where a target's anchors are on one screen, and what they say of a candidate. */
#pragma once

#include "locate/locate.h"

/* What one near anchor is worth in a score: the least that tells twins apart. */
#define RV_ONE_ANCHOR 0.12
/* Of an anchor that has only kept its side and alignment, as in a window that was resized. */
#define RV_STRETCHED_CREDIT 0.55
/* From 100% to 200%, or back. */
#define RV_WIDEST_ZOOM 2.0

typedef struct {
    const RvTarget *target;
    RvScreenState *state;
    GPtrArray *sightings; /* for each anchor, a GArray of RvLabelSighting */
    double scale;         /* of this screen against the taught one */
    gboolean knows_scale; /* else no anchor could be measured, and the scale is 1 */
} RvSurvey;

RvSurvey rv_survey_take(const RvTarget *target, RvScreenState *state);
void rv_survey_clear(RvSurvey *survey);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RvSurvey, rv_survey_clear)

/* The target's point, if what was taught at `taught` is now at `seen`. */
RvFramePoint rv_survey_point_from(const RvSurvey *survey, RvBox taught, RvBox seen);

/* Where what was taught at `taught` should be, if the target's point is `point`. */
RvBox rv_survey_box_from(const RvSurvey *survey, RvBox taught, RvFramePoint point);

/* From 0 to 1: how well the anchors stand around `point` as they did when taught. */
double rv_survey_support(const RvSurvey *survey, RvFramePoint point);

/* A GArray of RvBox: the anchors that speak for `point`. */
GArray *rv_survey_witnesses(const RvSurvey *survey, RvFramePoint point);

/* From 0 to 1: the share of anchors that show anywhere. */
double rv_survey_presence(const RvSurvey *survey);

/* greyed.c */
gboolean rv_survey_looks_disabled(const RvSurvey *survey, RvBox own);

typedef struct {
    RvPlace place;
    double score;
    double scale; /* of its own looks, where they were compared */
} RvCandidate;

/* Where the centre of what was taught at `taught` must be, to count fully for the candidate. */
RvBox rv_survey_reach(const RvSurvey *survey, RvBox taught, const RvCandidate *candidate);

/* Drops those that score under `least`. */
void rv_candidates_keep(GArray *candidates, double least);

/* The best of a GArray of RvCandidate, if it beats every other place by `margin`. */
gboolean rv_candidates_choose(GArray *candidates, double margin, const RvTarget *target,
                              RvPlace *place, GError **error);

/* Adds to `candidates` what shows the target's own text or picture, scored by that alone. */
void rv_candidates_by_looks(const RvSurvey *survey, GArray *candidates);

/* Adds what shows its text on a second look at the marks that were read with doubt. */
void rv_candidates_by_close_ups(const RvSurvey *survey, GArray *candidates);

/* Adds an icon that is where an anchor says, and has kept its colours on another ground. */
void rv_candidates_by_colours(const RvSurvey *survey, GArray *candidates);

/* Adds the spots beside each sighting of the target's label. */
void rv_candidates_by_label(const RvSurvey *survey, GArray *candidates);

/* Whether no place but the one that was shown has the target's looks. */
gboolean rv_control_is_alone(const RvTarget *target, const RvExample *example);

gboolean rv_locate_control(const RvSurvey *survey, RvPlace *place, GError **error);

/* Reads only where the look-alikes' anchors should be, at the scale that the text's height
 * suggests. FALSE unless that leaves no doubt. */
gboolean rv_locate_icon_at_a_glance(const RvTarget *target, RvScreenState *state, RvPlace *place);

gboolean rv_locate_spot(const RvSurvey *survey, RvPlace *place, GError **error);

gboolean rv_locate_line(const RvSurvey *survey, RvValues *values, const GArray *fields,
                        RvPlace *place, GError **error);
