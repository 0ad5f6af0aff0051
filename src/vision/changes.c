#include "vision/changes.h"

#include <stdlib.h>
#include <string.h>

enum {
    NOTICEABLE = 12, /* levels of 255 in one colour; less is a fade's tail or a codec's noise */
    NEAR = 12,       /* pixels this close belong to one change, as a word's letters do */
    CARET_WIDTH = 3,
    RIPPLES_IN_A_STROKE = 3, /* the least: see ripples.c */
    LARGEST_CLOCK = 400,     /* pixels across: a larger change is not worth reading to find out */
};
/* Levels, in the mean over a control: a codec's ripples cancel out to less. */
static const double LEAST_SHADING = 1.5;

static int shift_at(const RvEdges *a, const RvEdges *b, int x, int y)
{
    x = CLAMP(x, 0, a->width - 1);
    y = CLAMP(y, 0, a->height - 1);
    return abs(rv_edges_grey(a, x, y) - rv_edges_grey(b, x, y));
}

/* Beside a long rule, the ripples are themselves faint, thin lines. */
static gboolean is_echo_of_a_rule(const RvEdges *a, const RvEdges *b, int x, int y)
{
    int here = shift_at(a, b, x, y);
    int down = MAX(shift_at(a, b, x, y - 2), shift_at(a, b, x, y + 2));
    int across = MAX(shift_at(a, b, x - 2, y), shift_at(a, b, x + 2, y));
    return here <= RV_EDGE_JUMP && MIN(down, across) < MIN(here, NOTICEABLE + 1);
}

/* A codec that sends the same text again gives it other ripples. They cancel out over a few
 * pixels, where a stroke that came or went does not. */
static gboolean is_codec_noise(RvScreenState *before, RvScreenState *after, int x, int y)
{
    const RvEdges *a = rv_state_get_edges(before);
    const RvEdges *b = rv_state_get_edges(after);
    int ripple = MAX(rv_ripples_at(a->ripples, x, y), rv_ripples_at(b->ripples, x, y));
    if (ripple == 0)
        return (a->ripples->any || b->ripples->any) && is_echo_of_a_rule(a, b, x, y);
    if (shift_at(a, b, x, y) > RIPPLES_IN_A_STROKE * ripple)
        return FALSE;
    RvBox around = rv_box_intersect((RvBox){ x - 1, y - 1, 3, 3 }, rv_edges_bounds(a));
    int sum = 0;
    for (int row = around.y; row < rv_box_bottom(around); row++)
        for (int column = around.x; column < rv_box_right(around); column++)
            sum += rv_edges_grey(a, column, row) - rv_edges_grey(b, column, row);
    return 2 * abs(sum) <= (ripple + NOTICEABLE) * around.width * around.height ||
           abs(rv_edges_smooth(a, x, y) - rv_edges_smooth(b, x, y)) <= NOTICEABLE;
}

static void add_change(GArray *changes, RvBox box)
{
    for (guint i = changes->len; i-- > 0;) {
        RvBox other = g_array_index(changes, RvBox, i);
        if (rv_box_meets(rv_box_grow(box, NEAR, NEAR), other)) {
            box = rv_box_union(box, other);
            g_array_remove_index_fast(changes, i);
        }
    }
    g_array_append_val(changes, box);
}

static void add_row_changes(GArray *changes, RvScreenState *before, RvScreenState *after, RvBox row)
{
    const guint8 *a = rv_frame_get_row(rv_state_get_frame(before), row.y);
    const guint8 *b = rv_frame_get_row(rv_state_get_frame(after), row.y);
    gsize first = (gsize)row.x * RV_PIXEL_BYTES;
    g_autofree guint8 *differs = g_malloc(row.width);
    rv_pixels_compare(differs, a + first, b + first, row.width, NOTICEABLE);
    RvBox run = { 0 };
    for (int x = row.x; x < rv_box_right(row); x++) {
        if (!differs[x - row.x] || is_codec_noise(before, after, x, row.y))
            continue;
        if (!rv_box_is_empty(run) && x - rv_box_right(run) > NEAR) {
            add_change(changes, run);
            run = (RvBox){ 0 };
        }
        run = rv_box_union(run, (RvBox){ x, row.y, 1, 1 });
    }
    if (!rv_box_is_empty(run))
        add_change(changes, run);
}

static GArray *find_without_carets(RvScreenState *before, RvScreenState *after, RvBox within)
{
    const RvFrame *a = rv_state_get_frame(before);
    const RvFrame *b = rv_state_get_frame(after);
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(RvBox));
    if (rv_frame_width(a) != rv_frame_width(b) || rv_frame_height(a) != rv_frame_height(b))
        return g_array_append_val(changes, within);

    within = rv_box_intersect(within, rv_frame_bounds(b));
    for (int y = within.y; a != b && y < rv_box_bottom(within); y++) {
        const guint8 *row_a = rv_frame_get_row(a, y);
        const guint8 *row_b = rv_frame_get_row(b, y);
        if (memcmp(row_a, row_b, (gsize)rv_frame_width(a) * RV_PIXEL_BYTES) != 0)
            add_row_changes(changes, before, after, (RvBox){ within.x, y, within.width, 1 });
    }
    for (guint i = changes->len; i-- > 0;)
        if (g_array_index(changes, RvBox, i).width <= CARET_WIDTH)
            g_array_remove_index_fast(changes, i);
    return changes;
}

/* The words of the phrase around `change`, if it tells a time; or NULL. */
static char *words_around_a_time(RvScreenState *state, RvBox change)
{
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++) {
        RvBox around = rv_box_grow(mark->box, NEAR, NEAR / 2);
        RvBox both = rv_box_union(around, change);
        if (mark->is_icon || both.width != around.width || both.height != around.height)
            continue;
        const RvReading *reading = rv_state_read(state, mark, 0);
        if (g_regex_match_simple("\\d ?[:h] ?[0-5]\\d", reading->text, 0, 0))
            return g_strdelimit(g_strdup(reading->folded), "0123456789", '0');
    }
    return NULL;
}

static gboolean is_a_clock(RvScreenState *before, RvScreenState *after, RvBox change)
{
    g_autofree char *then =
        change.width <= LARGEST_CLOCK ? words_around_a_time(before, change) : NULL;
    g_autofree char *now = then ? words_around_a_time(after, change) : NULL;
    return now && rv_text_distance(then, now) <= 1;
}

GArray *rv_changes_find(RvScreenState *before, RvScreenState *after)
{
    GArray *changes =
        find_without_carets(before, after, rv_frame_bounds(rv_state_get_frame(after)));
    for (guint i = changes->len; i-- > 0;)
        if (is_a_clock(before, after, g_array_index(changes, RvBox, i)))
            g_array_remove_index_fast(changes, i);
    return changes;
}

gboolean rv_changes_exist(RvScreenState *before, RvScreenState *after, RvBox ignored)
{
    g_autoptr(GArray) changes = rv_changes_find(before, after);
    for (guint i = 0; i < changes->len; i++) {
        RvBox both = rv_box_union(ignored, g_array_index(changes, RvBox, i));
        if (both.width > ignored.width || both.height > ignored.height)
            return TRUE;
    }
    return FALSE;
}

gboolean rv_changes_touch(RvScreenState *before, RvScreenState *after, RvBox box)
{
    g_autoptr(GArray) changes = find_without_carets(before, after, box);
    return changes->len > 0;
}

gboolean rv_changes_shade(RvScreenState *before, RvScreenState *after, RvBox box)
{
    const RvFrame *a = rv_state_get_frame(before);
    const RvFrame *b = rv_state_get_frame(after);
    box = rv_box_intersect(rv_box_intersect(box, rv_frame_bounds(a)), rv_frame_bounds(b));
    gint64 shifts[RV_PIXEL_BYTES] = { 0 };
    for (int y = box.y; a != b && y < rv_box_bottom(box); y++) {
        const guint8 *row_a = rv_frame_get_row(a, y);
        const guint8 *row_b = rv_frame_get_row(b, y);
        for (int at = box.x * RV_PIXEL_BYTES; at < rv_box_right(box) * RV_PIXEL_BYTES; at++)
            shifts[at % RV_PIXEL_BYTES] += row_a[at] - row_b[at];
    }
    gint64 most = MAX(MAX(ABS(shifts[0]), ABS(shifts[1])), ABS(shifts[2]));
    return (double)most > LEAST_SHADING * box.width * box.height ||
           rv_changes_touch(before, after, box);
}

gboolean rv_changes_slide(RvScreenState *before, RvScreenState *after)
{
    for (const RvMark *mark = rv_state_get_marks(after); rv_mark_exists(mark); mark++)
        for (const RvMark *old = rv_state_get_marks(before); rv_mark_exists(old); old++)
            if (old->box.y != mark->box.y && mark->box.width > 2 * mark->box.height &&
                rv_box_is_about(rv_box_shift(old->box, 0, mark->box.y - old->box.y), mark->box) &&
                rv_changes_touch(before, after, mark->box) &&
                rv_changes_touch(before, after, old->box))
                return TRUE;
    return FALSE;
}

static gboolean has_text_unlike(RvScreenState *state, RvScreenState *other, const GArray *changes,
                                int least_confidence)
{
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++) {
        if (mark->is_icon || !rv_box_meets_any(mark->box, changes) ||
            !*rv_state_read(state, mark, 0)->folded ||
            rv_state_read(state, mark, 0)->confidence < least_confidence)
            continue;
        /* Under a highlight the same text may read otherwise. */
        if (abs(rv_edges_paper(rv_state_get_edges(other), mark->box) - mark->background) >
                NOTICEABLE &&
            rv_state_contrast_in(other, mark->box) > RV_EDGE_JUMP)
            continue;
        const RvMark *twin = rv_state_find_mark(other, mark->box);
        if (!twin || twin->is_icon ||
            !g_str_equal(rv_state_read(other, twin, 0)->folded,
                         rv_state_read(state, mark, 0)->folded))
            return TRUE;
    }
    return FALSE;
}

gboolean rv_changes_text(RvScreenState *before, RvScreenState *after, int least_confidence)
{
    RvBox then = rv_frame_bounds(rv_state_get_frame(before));
    RvBox now = rv_frame_bounds(rv_state_get_frame(after));
    g_autoptr(GArray) changes = rv_changes_find(before, after);
    return then.width != now.width || then.height != now.height ||
           has_text_unlike(after, before, changes, least_confidence) ||
           has_text_unlike(before, after, changes, least_confidence);
}
