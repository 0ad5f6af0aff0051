/* pane.c: where the wheel may be turned to bring a target into view.
 *
 * Over a drop-down list or a number, the wheel changes the value. So it is turned only over a bare
 * label, or over the lines of the list that the target is in. */
#include "locate/survey.h"

#include <stdlib.h>

/* In text heights: from where a list's keys were taught. */
enum { COLUMN_DRIFT = 6 };
enum { FEWEST_LINES = 3 };

gboolean rv_is_bare_ground(RvScreenState *state, RvFramePoint point)
{
    return rv_box_is_empty(rv_state_control_at(state, point));
}

gboolean rv_locate_bare_label(RvScreenState *state, const char *label, RvFramePoint *point)
{
    g_autoptr(GArray) sightings = label ? rv_label_find(state, label) : NULL;
    if (!sightings || sightings->len != 1)
        return FALSE;
    RvBox box = g_array_index(sightings, RvLabelSighting, 0).box;
    *point = (RvFramePoint){ box.x + 1, rv_box_centre(box).y };
    return rv_is_bare_ground(state, *point);
}

static gboolean is_in_a_list(RvScreenState *state, const RvMark *mark)
{
    int unit = rv_state_text_height(state);
    int lines = 0;
    for (const RvMark *other = rv_state_get_marks(state); rv_mark_exists(other); other++)
        lines += !other->is_icon && abs(other->box.y - mark->box.y) <= RV_TALLEST_LINE * unit &&
                 (abs(other->box.x - mark->box.x) <= 2 ||
                  abs(rv_box_right(other->box) - rv_box_right(mark->box)) <= 2);
    return !mark->is_icon && lines >= FEWEST_LINES;
}

gboolean rv_locate_list(const RvTarget *line, RvScreenState *state, RvFramePoint *point)
{
    g_auto(RvSurvey) survey = rv_survey_take(line, state);
    RvBox key = g_array_index(line->keys, RvKey, 0).box;
    for (guint i = 0; i < line->anchors->len && !line->any_column; i++) {
        const GArray *sightings = g_ptr_array_index(survey.sightings, i);
        if (sightings->len != 1)
            continue;
        RvBox heading = g_array_index(sightings, RvLabelSighting, 0).box;
        RvBox taught = rv_survey_box_from(
            &survey, key,
            rv_survey_point_from(&survey, g_array_index(line->anchors, RvAnchor, i).box, heading));
        int least = G_MAXINT;
        for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++) {
            int drift = abs(mark->box.x - taught.x);
            int distance = drift + abs(mark->box.y - taught.y);
            if (mark->box.y > rv_box_bottom(heading) && distance < least &&
                drift <= COLUMN_DRIFT * rv_state_text_height(state) && is_in_a_list(state, mark)) {
                *point = rv_box_centre(mark->box);
                least = distance;
            }
        }
        return least < G_MAXINT;
    }
    return FALSE;
}

gboolean rv_list_has_room(RvScreenState *state, RvBox key)
{
    int unit = rv_state_text_height(state);
    RvBox last = key;
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++)
        if (!mark->is_icon && mark->box.y > last.y &&
            mark->box.y - last.y <= RV_TALLEST_LINE * unit &&
            rv_box_overlap_x(mark->box, rv_box_grow(key, COLUMN_DRIFT * unit, 0)) > 0)
            last = mark->box;
    const RvEdges *edges = rv_state_get_edges(state);
    RvFramePoint below = { rv_box_centre(last).x, rv_box_bottom(last) + 2 * unit };
    RvBox screen = rv_frame_bounds(rv_state_get_frame(state));
    if (!rv_box_contains(screen, below))
        return FALSE;
    /* What is under a full list is outside it, and so wider than its lines. */
    RvBox line = rv_edges_enclosure(edges, rv_box_centre(last));
    RvBox rest = rv_edges_enclosure(edges, below);
    /* On the window's own ground, with other things under it, a list's foot does not show. */
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++)
        if (!mark->is_icon && mark->box.y >= rv_box_bottom(last) &&
            rv_box_contains(rest, rv_box_centre(mark->box)))
            return FALSE;
    return rest.y <= rv_box_bottom(last) + unit && abs(rest.width - line.width) <= unit &&
           rv_box_bottom(rest) < screen.height - unit &&
           rv_box_bottom(rest) >= rv_box_bottom(last) + RV_TALLEST_LINE * unit;
}
