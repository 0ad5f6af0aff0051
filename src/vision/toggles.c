#include "vision/toggles.h"

#include "vision/toggles/ticks.h"

/* In text heights. */
static const double LARGEST_BOX = 1.7; /* a text field is taller */
static const double LEAST_DISC = 0.6;  /* the loop of an "8" is smaller */
enum { WIDEST_GAP = 3, FARTHEST_LABEL_LEFT = 20 };
/* Pixels. */
enum {
    USUAL_BOX = 20, /* some toolkits draw it this large beside the smallest text */
    BOX_LIMIT = 48, /* the same at 200%, with room to spare */
    FOCUS_RING = 5, /* adds at least this to a side */
};

typedef struct {
    RvOutline outline;
    RvTick tick;
} Candidate;

/* Of two readings of one place: the button rather than its dot or its focus ring, else the better
 * fit. */
static gboolean beats(const Candidate *a, const Candidate *b)
{
    int larger_by = a->outline.box.width - b->outline.box.width;
    if (ABS(larger_by) >= MIN(a->outline.box.width, b->outline.box.width))
        return larger_by > 0;
    if (ABS(larger_by) >= FOCUS_RING)
        return larger_by < 0;
    /* The inside of a rim fits nearly as well as the rim itself. */
    const double worth_of_a_pixel = 0.05;
    int taller_by = a->outline.box.height - b->outline.box.height;
    return a->outline.fit + worth_of_a_pixel * (larger_by + taller_by) > b->outline.fit;
}

static GArray *find_candidates(const RvEdges *edges, RvBox area, int largest)
{
    g_autoptr(GArray) outlines = rv_outlines_find(edges, area, largest);
    GArray *kept = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (guint i = 0; i < outlines->len; i++) {
        Candidate fresh = { g_array_index(outlines, RvOutline, i) };
        fresh.tick = rv_outline_tick(edges, &fresh.outline);
        if (fresh.tick == RV_NO_TOGGLE)
            continue;
        Candidate *rival = NULL;
        for (guint j = kept->len; j-- > 0 && !rival;) {
            Candidate *other = &g_array_index(kept, Candidate, j);
            if (other->outline.box.y + 2 * largest < fresh.outline.box.y)
                break;
            if (rv_box_contains(other->outline.box, rv_box_centre(fresh.outline.box)))
                rival = other;
        }
        if (!rival)
            g_array_append_val(kept, fresh);
        else if (beats(&fresh, rival))
            *rival = fresh;
    }
    return kept;
}

static gboolean is_walled_off(RvScreenState *state, RvBox left, RvBox right)
{
    /* A focus ring may stand around either. */
    return rv_edges_part(rv_state_get_edges(state), rv_box_grow(left, FOCUS_RING, 0),
                         rv_box_grow(right, FOCUS_RING, 0)) &&
           right.x - rv_box_right(left) > 2 * FOCUS_RING;
}

/* The text that follows the box; if there is none, the text that comes before it. */
static const RvMark *label_of(RvScreenState *state, RvBox box)
{
    int unit = rv_state_text_height(state);
    const RvMark *after = NULL;
    const RvMark *before = NULL;
    for (const RvMark *mark = rv_state_get_marks(state);
         rv_mark_exists(mark) && mark->box.y < rv_box_bottom(box); mark++) {
        if (mark->is_icon || !rv_box_shares_line(mark->box, box) || 2 * mark->box.height < unit)
            continue;
        if (rv_box_right(mark->box) > rv_box_right(box) + FOCUS_RING) {
            if (mark->box.x - rv_box_right(box) <= WIDEST_GAP * unit &&
                (!after || mark->box.x < after->box.x))
                after = mark;
        } else if (mark->box.x < box.x - FOCUS_RING &&
                   box.x - rv_box_right(mark->box) <= FARTHEST_LABEL_LEFT * unit &&
                   (!before || mark->box.x > before->box.x)) {
            before = mark;
        }
    }
    if (after && !is_walled_off(state, box, after->box))
        return after;
    return before && !is_walled_off(state, before->box, box) ? before : NULL;
}

GArray *rv_toggles_find(RvScreenState *state, RvBox area)
{
    int unit = rv_state_text_height(state);
    int largest = CLAMP((int)(LARGEST_BOX * unit), USUAL_BOX, BOX_LIMIT);
    g_autoptr(GArray) candidates = find_candidates(rv_state_get_edges(state), area, largest);
    GArray *toggles = g_array_new(FALSE, FALSE, sizeof(RvToggle));
    for (guint i = 0; i < candidates->len; i++) {
        const Candidate *found = &g_array_index(candidates, Candidate, i);
        if (found->outline.shape == RV_DISC && found->outline.box.width < LEAST_DISC * unit)
            continue;
        RvToggle toggle = { found->outline.box, label_of(state, found->outline.box),
                            found->outline.shape != RV_SQUARE, found->tick == RV_CHECKED };
        g_array_append_val(toggles, toggle);
    }
    return toggles;
}

gboolean rv_toggle_at(RvScreenState *state, RvFramePoint point, RvToggle *toggle)
{
    int unit = rv_state_text_height(state);
    RvBox line = { 0, point.y - 2 * unit, rv_frame_width(rv_state_get_frame(state)), 4 * unit };
    g_autoptr(GArray) toggles = rv_toggles_find(state, line);
    int least = G_MAXINT;
    for (guint i = 0; i < toggles->len; i++) {
        const RvToggle *each = &g_array_index(toggles, RvToggle, i);
        RvBox reach = each->box;
        /* What lies between a box and a label far to its left belongs to neither. */
        if (each->label && (each->label->box.x > reach.x ||
                            rv_box_contains(rv_box_grow(each->label->box, 0, unit), point)))
            reach = rv_box_union(reach, each->label->box);
        RvFramePoint middle = rv_box_centre(each->box);
        int distance = rv_box_contains(each->box, point) ? -1 : ABS(middle.y - point.y);
        if (rv_box_contains(rv_box_grow(reach, unit / 3, unit / 3), point) && distance < least) {
            least = distance;
            *toggle = *each;
        }
    }
    return least < G_MAXINT;
}

gboolean rv_checkbox_near(RvScreenState *state, RvFramePoint point, int reach, RvToggle *toggle)
{
    RvBox around =
        rv_box_grow((RvBox){ point.x, point.y, 1, 1 }, reach, 2 * rv_state_text_height(state) / 3);
    g_autoptr(GArray) toggles = rv_toggles_find(state, around);
    if (toggles->len != 1 || g_array_index(toggles, RvToggle, 0).is_radio)
        return FALSE;
    *toggle = g_array_index(toggles, RvToggle, 0);
    return TRUE;
}
