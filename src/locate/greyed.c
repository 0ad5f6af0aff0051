/* greyed.c: tells a disabled control by how faint it is, beside its anchors or its former self. */
#include "locate/survey.h"

#include <math.h>
#include <stdlib.h>

/* Greyed-out text and icons keep a half of their contrast, or less. */
static const double DISABLED_CONTRAST = 0.62;
/* Of the most that its ground allows: white on a mid-grey button is faint, yet enabled. */
static const double FULL_CONTRAST = 0.8;
/* A hover or a press takes a fifth of the contrast at most. */
static const double GREYED_CONTRAST = 0.7;
/* Brightness that a highlight adds or takes: highlighted text is faint, yet enabled. */
enum { HIGHLIGHT = 40 };
/* Of the most that its ground allows. White on a pale highlight has more, grey on grey less. */
static const double FAINTEST_HIGHLIGHTED = 0.35;

/* The page shows through a disabled button by 35% in Bootstrap, and by up to 60% elsewhere. */
static const double LEAST_VEIL = 0.3, MOST_VEIL = 0.75;
static const double VEIL_SLACK = 0.1; /* between its face and its caption */

/* A blue link on a dark page is as dim as greyed text, but is not grey. */
static gboolean is_coloured(const RvFrame *frame, RvBox box, int contrast)
{
    box = rv_box_intersect(box, rv_frame_bounds(frame));
    int least = G_MAXINT;
    int most = G_MININT;
    for (int y = box.y; y < rv_box_bottom(box); y++) {
        /* Blue less red, summed along the row so that the fringes of smoothed letters cancel. */
        int blueness = 0;
        const guint8 *pixel = rv_frame_get_row(frame, y) + (gsize)box.x * RV_PIXEL_BYTES;
        for (int x = 0; x < box.width; x++, pixel += RV_PIXEL_BYTES)
            blueness += pixel[0] - pixel[2];
        least = MIN(least, blueness);
        most = MAX(most, blueness);
    }
    enum { INKED_SHARE = 3 }; /* one pixel in so many, along the letters' fullest row */
    return !rv_box_is_empty(box) && INKED_SHARE * (most - least) > contrast * box.width;
}

/* A page fades a coloured button as a whole, so its face and its caption lose the same share. A
 * highlight or another theme seldom does that. */
static gboolean has_faded_whole(const RvTarget *target, int face, int contrast, double page)
{
    if (!target->picture || !target->own.text)
        return FALSE;
    g_autoptr(RvEdges) taught = rv_edges_new(target->picture);
    int taught_face = rv_edges_background(taught, rv_box_grow(rv_edges_bounds(taught), -1, -1));
    if (fabs(page - taught_face) <= 2 * HIGHLIGHT)
        return FALSE;
    double veil = (face - taught_face) / (page - taught_face);
    return veil >= LEAST_VEIL && veil <= MOST_VEIL &&
           fabs(1 - veil - (double)contrast / MAX(1, target->own.contrast)) < VEIL_SLACK;
}

gboolean rv_survey_looks_disabled(const RvSurvey *survey, RvBox own)
{
    const RvEdges *edges = rv_state_get_edges(survey->state);
    g_autoptr(GArray) fadings = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) backgrounds = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < survey->sightings->len; i++) {
        const GArray *sightings = g_ptr_array_index(survey->sightings, i);
        if (sightings->len != 1)
            continue;
        RvBox box = g_array_index(sightings, RvLabelSighting, 0).box;
        double fading = (double)rv_state_contrast_in(survey->state, box) /
                        MAX(1, g_array_index(survey->target->anchors, RvAnchor, i).contrast);
        double background = rv_edges_background(edges, rv_box_grow(box, 1, 1));
        g_array_append_val(fadings, fading);
        g_array_append_val(backgrounds, background);
    }
    int background = rv_edges_background(edges, rv_box_grow(own, 1, 1));
    int contrast = rv_state_contrast_in(survey->state, own);
    int fullest = MAX(background, G_MAXUINT8 - background);
    double page = rv_median(backgrounds, background);
    double fading = MIN(1, rv_median(fadings, 1));
    if (fading > 1 - VEIL_SLACK && has_faded_whole(survey->target, background, contrast, page))
        return TRUE;
    if (fabs(background - page) > HIGHLIGHT &&
        (!survey->target->own.text || contrast >= FAINTEST_HIGHLIGHTED * fullest))
        return FALSE;
    if (contrast >= FULL_CONTRAST * fullest ||
        (survey->target->own.text && is_coloured(rv_state_get_frame(survey->state), own, contrast)))
        return FALSE;
    /* Against its neighbours, since a theme or an inactive window fades them all. */
    return contrast < DISABLED_CONTRAST * fading * survey->target->own.contrast;
}

gboolean rv_place_has_greyed(const RvPlace *place, RvScreenState *before, RvScreenState *after)
{
    RvBox around = rv_box_grow(place->box, 1, 1);
    int shift = rv_edges_background(rv_state_get_edges(after), around) -
                rv_edges_background(rv_state_get_edges(before), around);
    return abs(shift) < HIGHLIGHT &&
           rv_state_contrast_in(after, place->box) <
               GREYED_CONTRAST * rv_state_contrast_in(before, place->box) &&
           rv_place_has_stayed(place, before, after);
}
