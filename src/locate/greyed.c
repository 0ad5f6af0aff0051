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

/* The page shows through a disabled button by 35% in Bootstrap, and by up to 60% elsewhere. The
 * palest hover is Element's, at 30%. */
static const double LEAST_VEIL = 0.33, MOST_VEIL = 0.75;
static const double VEIL_SLACK = 0.1; /* between its face and its caption */
/* Levels of 255. A grey that pales may be lit up; a page may be a little off grey. */
enum { LEAST_HUE = 60, TINT_SLACK = 8 };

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

/* The mean colour behind the text in a box. */
static void measure_face(const RvEdges *edges, RvBox box, double face[RV_COLOUR_PARTS])
{
    enum { RIPPLE = 3 };
    box = rv_box_intersect(box, rv_edges_bounds(edges));
    int grey = rv_edges_background(edges, box);
    int count = 0;
    for (int y = box.y; y < rv_box_bottom(box); y++) {
        const guint8 *row = rv_frame_get_row(edges->frame, y);
        for (int x = box.x; x < rv_box_right(box); x++) {
            if (abs(rv_edges_grey(edges, x, y) - grey) > RIPPLE)
                continue;
            count++;
            for (int c = 0; c < RV_COLOUR_PARTS; c++)
                face[c] += (row[x * RV_PIXEL_BYTES + c] - face[c]) / count;
        }
    }
}

/* A page fades a coloured button as a whole: its caption, and each colour of its face, go the same
 * share of the way to the page's grey. A highlight or another theme gives another tint. */
static gboolean has_faded_whole(const RvSurvey *survey, RvBox own, int contrast, double page)
{
    const RvTarget *target = survey->target;
    if (!target->picture || !target->own.text)
        return FALSE;
    g_autoptr(RvEdges) taught = rv_edges_new(target->picture);
    double was[RV_COLOUR_PARTS] = { 0 };
    double is[RV_COLOUR_PARTS] = { 0 };
    measure_face(taught, rv_box_grow(rv_edges_bounds(taught), -1, -1), was);
    measure_face(rv_state_get_edges(survey->state), rv_box_grow(own, 1, 1), is);
    if (fmax(was[0], fmax(was[1], was[2])) - fmin(was[0], fmin(was[1], was[2])) < LEAST_HUE)
        return FALSE;
    double gone = 0;
    double way = 0;
    for (int c = 0; c < RV_COLOUR_PARTS; c++) {
        gone += (is[c] - was[c]) * (page - was[c]);
        way += (page - was[c]) * (page - was[c]);
    }
    double veil = gone / way;
    for (int c = 0; c < RV_COLOUR_PARTS; c++)
        if (fabs(was[c] + veil * (page - was[c]) - is[c]) > TINT_SLACK)
            return FALSE;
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
    if (fading > 1 - VEIL_SLACK && has_faded_whole(survey, own, contrast, page))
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
