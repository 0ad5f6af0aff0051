/* line.c: finds the line of a list that holds a row's values, and the place along it. */
#include "locate/survey.h"

#include <stdlib.h>

/* The same value elsewhere, as in the search field, is not under the list's heading. */
static const double LEAST_SUPPORT = 0.35;
/* Of two places that hold the values, the winner must stand clearly better under the heading. */
static const double MARGIN = 0.3;
/* An icon that acts on a line has rivals along the same line, and no anchors to tell them apart. */
static const double LEAST_LOOKS = 0.85;
/* Digits and capitals have three quarters of the height of a text with tails, and a little less
 * once a wider font has been taken for a larger one. */
static const double WHOLE_HEIGHT = 0.62;

static GArray *find_key(const RvSurvey *survey, guint index, RvValues *values)
{
    const RvKey *key = &g_array_index(survey->target->keys, RvKey, index);
    g_autofree char *text = rv_pattern_fill(key->pattern, values);
    return rv_value_find(survey->state, (RvWanted){ text, key->open_start, key->open_end });
}

/* The votes for another key beside the first, on the side where it was taught. */
static int votes_beside(const RvTarget *target, guint index, GArray *sightings, RvBox first)
{
    gboolean on_right = g_array_index(target->keys, RvKey, index).box.x >
                        g_array_index(target->keys, RvKey, 0).box.x;
    int votes = 0;
    for (guint i = 0; i < sightings->len; i++) {
        RvValueSighting other = g_array_index(sightings, RvValueSighting, i);
        if (rv_box_shares_line(other.box, first) && !rv_box_meets(other.box, first) &&
            (other.box.x > first.x) == on_right)
            votes = MAX(votes, other.votes);
    }
    return votes;
}

/* A value has its own length, so it is the key's left end that keeps its place; a tile's name is
 * centred. */
static RvFramePoint point_from_key(const RvSurvey *survey, RvBox seen)
{
    RvBox taught = g_array_index(survey->target->keys, RvKey, 0).box;
    if (!rv_target_is_a_tile(survey->target))
        seen.width = (int)(taught.width * survey->scale);
    return rv_survey_point_from(survey, taught, seen);
}

/* A line that is half under its list's heading, or past its foot, may read as another. */
static gboolean is_clipped(const RvSurvey *survey, RvBox key)
{
    const RvEdges *edges = rv_state_get_edges(survey->state);
    RvBox cell = rv_edges_enclosure(edges, rv_box_centre(key));
    int taught = g_array_index(survey->target->keys, RvKey, 0).box.height;
    return (key.y <= cell.y || rv_box_bottom(key) >= rv_box_bottom(cell)) &&
           key.height < WHOLE_HEIGHT * MIN(taught, survey->target->text_height) * survey->scale;
}

/* Whether the pane so far below the key holds nothing but lines, all flush with it. */
static gboolean is_an_open_list(RvScreenState *state, RvBox key, int below)
{
    enum { FEWEST_LINES = 5 };
    RvFramePoint point = rv_box_centre(rv_box_shift(key, 0, below));
    if (!rv_box_contains(rv_frame_bounds(rv_state_get_frame(state)), point))
        return FALSE;
    RvBox pane = rv_edges_enclosure(rv_state_get_edges(state), point);
    int lines = 0;
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++) {
        if (mark->is_icon || !rv_box_contains(pane, rv_box_centre(mark->box)))
            continue;
        if (abs(mark->box.x - key.x) > rv_state_text_height(state) && rv_label_of(state, mark))
            return FALSE;
        lines++;
    }
    return lines >= FEWEST_LINES;
}

static const RvMark *mark_before(RvScreenState *state, RvBox text)
{
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++) {
        int gap = text.x - rv_box_right(mark->box);
        if (gap >= 0 && gap <= rv_state_text_height(state) && rv_box_shares_line(mark->box, text))
            return mark;
    }
    return NULL;
}

/* A list of files flows into further columns, where each has its icon; a table's cells do not. */
static double support_in_flow(const RvSurvey *survey, RvFramePoint point, RvBox key)
{
    RvScreenState *state = survey->state;
    const RvMark *icon = mark_before(state, key);
    if (!icon || !icon->is_icon || survey->target->keys->len > 1 ||
        !rv_target_is_its_key(survey->target))
        return 0;
    RvBox pane = rv_edges_enclosure(rv_state_get_edges(state), rv_box_centre(key));
    double support = 0;
    for (const RvMark *peer = rv_state_get_marks(state); rv_mark_exists(peer); peer++) {
        RvFramePoint moved = { point.x + peer->box.x - key.x, point.y };
        const RvMark *its_icon =
            rv_box_contains(pane, rv_box_centre(peer->box)) && rv_box_shares_line(peer->box, key)
                ? mark_before(state, peer->box)
                : NULL;
        if (its_icon && !rv_label_of(state, its_icon))
            support = MAX(support, rv_survey_support(survey, moved));
    }
    return support;
}

/* Above its anchors, a drop-down list's line has just enough, if it is in their column. */
static double support_at(const RvSurvey *survey, RvFramePoint point, RvBox key)
{
    double support = MAX(rv_survey_support(survey, point), support_in_flow(survey, point, key));
    int beyond = 2 * rv_state_text_height(survey->state); /* its highlight, if it has one */
    RvFramePoint foot = { point.x, rv_frame_height(rv_state_get_frame(survey->state)) };
    return support < LEAST_SUPPORT && survey->target->drops_down &&
                   rv_survey_support(survey, foot) >= LEAST_SUPPORT &&
                   (is_an_open_list(survey->state, key, beyond) ||
                    is_an_open_list(survey->state, key, -beyond))
               ? LEAST_SUPPORT
               : support;
}

static gboolean find_line(const RvSurvey *survey, RvValues *values, const GArray *fields,
                          RvPlace *place, GError **error)
{
    const RvTarget *target = survey->target;
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint i = 0; i < target->keys->len; i++)
        g_ptr_array_add(keys, find_key(survey, i, values));

    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(RvCandidate));
    GArray *firsts = g_ptr_array_index(keys, 0);
    for (guint n = 0; n < firsts->len; n++) {
        RvValueSighting first = g_array_index(firsts, RvValueSighting, n);
        int votes = first.votes;
        for (guint i = 1; i < keys->len; i++)
            votes = MIN(votes, votes_beside(target, i, g_ptr_array_index(keys, i), first.box));
        RvFramePoint point = point_from_key(survey, first.box);
        double support = support_at(survey, point, first.box);
        if (votes == 0 || support < LEAST_SUPPORT || is_clipped(survey, first.box) ||
            rv_typed_is_in(survey->state, first.box, fields))
            continue;
        /* Two lines that both win their vote are twins, however many ways misread one of them. */
        RvCandidate candidate = { { .point = point, .box = first.box, .key = first.box }, support };
        g_array_append_val(candidates, candidate);
    }
    return rv_candidates_choose(candidates, MARGIN, target, place, error);
}

/* Just above or below, flush with it: a field's own text has none. */
static gboolean has_a_line_beside(RvScreenState *state, RvBox key)
{
    int unit = rv_state_text_height(state);
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++)
        if (!mark->is_icon && !rv_box_meets(mark->box, key) &&
            abs(mark->box.x - key.x) <= unit / 3 &&
            -rv_box_overlap_y(mark->box, key) <= 3 * unit / 2)
            return TRUE;
    return FALSE;
}

/* A drop-down list may open over its own field, the last that was clicked. */
static gboolean find_line_over_field(const RvSurvey *survey, RvValues *values, const GArray *fields,
                                     RvPlace *place)
{
    if (!survey->target->drops_down || !fields || fields->len == 0)
        return FALSE;
    g_autoptr(GArray) others = g_array_copy((GArray *)fields);
    return find_line(survey, values, g_array_set_size(others, others->len - 1), place, NULL) &&
           has_a_line_beside(survey->state, place->key);
}

static gboolean go_under_heading(const RvSurvey *survey, RvPlace *place, GError **error)
{
    const RvTarget *target = survey->target;
    g_autoptr(GArray) sightings = rv_label_find(survey->state, target->label.text);
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(RvCandidate));
    for (guint i = 0; i < sightings->len; i++) {
        RvLabelSighting heading = g_array_index(sightings, RvLabelSighting, i);
        RvCandidate candidate = { *place };
        candidate.place.point.x = rv_survey_point_from(survey, target->label.box, heading.box).x;
        candidate.place.box =
            (RvBox){ heading.box.x, place->key.y, heading.box.width, place->key.height };
        candidate.score =
            heading.fit - abs(candidate.place.point.x - place->point.x) /
                              (double)rv_frame_width(rv_state_get_frame(survey->state));
        if (heading.fit != RV_LABEL_PART && rv_box_bottom(heading.box) < place->key.y)
            g_array_append_val(candidates, candidate);
    }
    return rv_candidates_choose(candidates, 0, target, place, error);
}

static gboolean go_to_control(const RvSurvey *survey, RvPlace *place, GError **error)
{
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(RvCandidate));
    rv_candidates_by_looks(survey, candidates);
    for (guint i = candidates->len; i-- > 0;) {
        RvCandidate *candidate = &g_array_index(candidates, RvCandidate, i);
        candidate->place.key = place->key;
        if (candidate->score < LEAST_LOOKS || !rv_box_shares_line(candidate->place.box, place->key))
            g_array_remove_index(candidates, i);
        else /* of twins along the line, the nearest to where it was taught */
            candidate->score -= abs(candidate->place.point.x - place->point.x) /
                                (double)rv_frame_width(rv_state_get_frame(survey->state));
    }
    return rv_candidates_choose(candidates, 0, survey->target, place, error);
}

gboolean rv_locate_line(const RvSurvey *survey, RvValues *values, const GArray *fields,
                        RvPlace *place, GError **error)
{
    const RvTarget *target = survey->target;
    g_autoptr(GError) miss = NULL;
    if (!find_line(survey, values, fields, place, &miss) &&
        (miss->code != RV_ERROR_NOT_FOUND ||
         !find_line_over_field(survey, values, fields, place))) {
        g_propagate_error(error, g_steal_pointer(&miss));
        return FALSE;
    }
    if (rv_target_is_a_tile(target))
        return TRUE;
    place->point.y = rv_box_centre(place->key).y;
    if (target->label.text)
        return go_under_heading(survey, place, error);
    if (!rv_box_is_empty(target->own.box))
        return go_to_control(survey, place, error);
    if (rv_target_is_its_key(target))
        place->point = rv_box_centre(place->key);
    return TRUE;
}

void rv_line_add_keys(const RvTarget *target, RvScreenState *state, RvValues *values,
                      const RvPlace *place, GArray *boxes)
{
    for (guint i = 0; i < target->keys->len; i++) {
        g_autofree char *text =
            rv_pattern_fill(g_array_index(target->keys, RvKey, i).pattern, values);
        g_autoptr(GArray) found = rv_value_find_elsewhere(state, text, NULL);
        for (guint n = 0; n < found->len; n++)
            if (rv_box_shares_line(g_array_index(found, RvBox, n), place->key))
                g_array_append_val(boxes, g_array_index(found, RvBox, n));
    }
}
