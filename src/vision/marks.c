#include "vision/marks.h"

#include "vision/blobs.h"

#include <stdlib.h>

enum {
    LEAST_LINE = 9, /* the height of the smallest text, with its tails */
    EMPTY_ROW = 14, /* a row of a line of text has ink in more than one pixel of this many */
    CARET_WIDTH = 2,
    CARET_OVERHANG = 2, /* a caret passes the letters' body by this much, at both ends */
    WIDEST_BRIDGE = 2,  /* in text heights: more than any space, even beside a faint letter */
};

static inline gboolean is_inked(const RvEdges *edges, const RvMark *mark, int x, int y)
{
    int difference = abs(rv_edges_smooth(edges, x, y) - mark->background);
    gboolean is_in_caret = rv_box_contains(mark->caret, (RvFramePoint){ x, y });
    return (difference > MAX(RV_EDGE_JUMP, mark->noise)) & !is_in_caret;
}

static RvBox inked_box(const RvEdges *edges, const RvMark *mark)
{
    RvBox inked = { 0 };
    for (int y = mark->box.y; y < rv_box_bottom(mark->box); y++) {
        int left = mark->box.x;
        int right = rv_box_right(mark->box);
        while (left < right && !is_inked(edges, mark, left, y))
            left++;
        while (left < right && !is_inked(edges, mark, right - 1, y))
            right--;
        if (left < right)
            inked = rv_box_union(inked, (RvBox){ left, y, right - left, 1 });
    }
    return inked;
}

static gboolean is_solid_column(const RvEdges *edges, const RvMark *mark, int x)
{
    int top = rv_edges_smooth(edges, x, mark->box.y);
    int bottom = rv_edges_smooth(edges, x, rv_box_bottom(mark->box) - 1);
    for (int y = mark->box.y; y < rv_box_bottom(mark->box); y++)
        if (!is_inked(edges, mark, x, y))
            return FALSE;
    return abs(top - bottom) <= MAX(RV_EDGE_JUMP / 2, mark->noise);
}

/* Whether the rows at both ends of the mark hold little but the column itself. */
static gboolean overhangs(const RvEdges *edges, const RvMark *mark, RvBox column)
{
    int top = 0;
    int middle = 0;
    int bottom = 0;
    for (int x = mark->box.x; x < rv_box_right(mark->box); x++) {
        if (x >= column.x && x < rv_box_right(column))
            continue;
        top += is_inked(edges, mark, x, mark->box.y);
        middle += is_inked(edges, mark, x, rv_box_centre(mark->box).y);
        bottom += is_inked(edges, mark, x, rv_box_bottom(mark->box) - CARET_OVERHANG);
    }
    /* The "l" of "nul" has nothing beside its top either, but stands among the other letters'
     * feet. */
    return 8 * top <= mark->box.width && (8 * bottom <= mark->box.width || 2 * bottom <= middle);
}

static void leave_out_caret(const RvEdges *edges, RvMark *mark)
{
    RvBox column = { 0 };
    for (int x = mark->box.x; x < rv_box_right(mark->box); x++)
        if (is_solid_column(edges, mark, x))
            column = rv_box_union(column, (RvBox){ x, mark->box.y, 1, mark->box.height });
    gboolean is_caret =
        column.width <= CARET_WIDTH ||
        (rv_box_right(column) == rv_box_right(mark->box) && 3 * column.width <= 2 * column.height);
    if (rv_box_is_empty(column) || !is_caret || column.height < RV_LEAST_ICON ||
        !overhangs(edges, mark, column))
        return;
    mark->caret = column;
    mark->box = inked_box(edges, mark);
}

static int measure_contrast(const RvEdges *edges, const RvMark *mark)
{
    int darkest = 0;
    int brightest = 0;
    int sum = 0;
    for (int y = mark->box.y; y < rv_box_bottom(mark->box); y++) {
        for (int x = mark->box.x; x < rv_box_right(mark->box); x++) {
            int difference =
                is_inked(edges, mark, x, y) * (rv_edges_smooth(edges, x, y) - mark->background);
            darkest = MIN(darkest, difference);
            brightest = MAX(brightest, difference);
            sum += difference;
        }
    }
    return sum < 0 ? darkest : brightest;
}

/* A codec's specks would hide a caret, and make a text seem taller than it is. */
static void leave_out_specks(const RvEdges *edges, RvMark *mark)
{
    enum { CONTRAST_PER_SPECK = 3 };
    gboolean has_ripples = FALSE;
    for (int x = mark->box.x; x < rv_box_right(mark->box); x += RV_RIPPLE_CELL)
        has_ripples |= rv_ripples_at(edges->ripples, x, rv_box_centre(mark->box).y) > 0;
    if (has_ripples) {
        mark->noise = abs(measure_contrast(edges, mark)) / CONTRAST_PER_SPECK;
        mark->box = inked_box(edges, mark);
    }
}

static int count_inked(const RvEdges *edges, const RvMark *mark, int y)
{
    int inked = 0;
    for (int x = mark->box.x; x < rv_box_right(mark->box); x++)
        inked += is_inked(edges, mark, x, y);
    return inked;
}

/* In a tight list a tail touches an accent of the next line, and a nearly empty row parts the two.
 * Returns the first such row, or 0. */
static int row_between_lines(const RvEdges *edges, const RvMark *mark)
{
    if (mark->is_icon || mark->box.width < mark->box.height)
        return 0;
    int best = 0;
    int least = mark->box.width / EMPTY_ROW + 1;
    for (int y = mark->box.y + LEAST_LINE; y < rv_box_bottom(mark->box) - LEAST_LINE; y++) {
        int inked = count_inked(edges, mark, y);
        if (inked < least || (best > 0 && inked == least && y == best + 1)) {
            least = inked;
            best = y;
        } else if (best > 0 && y > best + RV_SPECK) {
            break;
        }
    }
    /* The emptiest row may be among the tails, which go down by a third of the letters' height. */
    int foot = best;
    while (best > 0 && foot > mark->box.y + 1 &&
           count_inked(edges, mark, foot - 1) <= 2 * mark->box.width / EMPTY_ROW)
        foot--;
    return best > 0 ? CLAMP(foot + (foot - mark->box.y + 1) / 3, best, rv_box_bottom(mark->box))
                    : 0;
}

/* Specks, or the faint rim of a radio button, may have joined two phrases. Returns the first column
 * of the second, or 0. */
static int column_past_specks(const RvEdges *edges, const RvMark *mark)
{
    int bare = 0;
    for (int x = mark->box.x; mark->noise > 0 && x < rv_box_right(mark->box); x++) {
        gboolean has_ink = FALSE;
        for (int y = mark->box.y; y < rv_box_bottom(mark->box); y++)
            has_ink |= is_inked(edges, mark, x, y);
        if (has_ink && bare > WIDEST_BRIDGE * mark->box.height)
            return x;
        bare = has_ink ? 0 : bare + 1;
    }
    return 0;
}

static int paper_by(const RvEdges *edges, RvBox box, int x, int width)
{
    return rv_edges_background(edges, (RvBox){ x, box.y - 1, width, box.height + 2 });
}

/* A letter that a menu cuts may bridge its blurred border. Returns the menu's first column, or 0.
 */
static int column_of_other_paper(const RvEdges *edges, const RvMark *mark)
{
    RvBox box = mark->box;
    int end = box.height;
    if (mark->noise == 0 || box.width < 3 * end || box.y < 1 || rv_box_bottom(box) >= edges->height)
        return 0;
    int left = paper_by(edges, box, box.x, end);
    int right = paper_by(edges, box, rv_box_right(box) - end, end);
    if (abs(left - right) <= RV_EDGE_JUMP)
        return 0;
    int best = 0;
    for (int x = box.x, lead = 0, most = 0; x < rv_box_right(box) - end; x++) {
        for (int y = box.y - 1; y <= rv_box_bottom(box); y += box.height + 1) {
            int shade = rv_edges_smooth(edges, x, y);
            lead += abs(shade - left) < abs(shade - right) ? 1 : -1;
        }
        if (lead > most) {
            most = lead;
            best = x + 1;
        }
    }
    return best;
}

static RvMark part_of(const RvEdges *edges, RvMark mark, int left, int right)
{
    mark.box.x = left;
    mark.box.width = right - left;
    mark.background = rv_edges_paper(edges, mark.box);
    mark.box = inked_box(edges, &mark);
    return mark;
}

static void add_phrases(const RvEdges *edges, RvMark mark, GArray *marks)
{
    int column = column_past_specks(edges, &mark);
    column = column > 0 ? column : column_of_other_paper(edges, &mark);
    if (column > 0) {
        add_phrases(edges, part_of(edges, mark, column, rv_box_right(mark.box)), marks);
        mark = part_of(edges, mark, mark.box.x, column);
    }
    if (!mark.is_icon)
        leave_out_caret(edges, &mark);
    mark.contrast = measure_contrast(edges, &mark);
    if (mark.box.width >= RV_LEAST_SIDE && mark.box.height >= RV_LEAST_SIDE &&
        mark.box.height <= RV_TALLEST_MARK && mark.contrast != 0)
        g_array_append_val(marks, mark);
}

static void add_marks(const RvEdges *edges, const RvBlob *blob, GArray *marks)
{
    for (RvBox rest = blob->box; !rv_box_is_empty(rest);) {
        RvMark mark = { .box = rest, .is_icon = blob->is_icon };
        mark.background = rv_edges_paper(edges, rest);
        int parting = row_between_lines(edges, &mark);
        mark.box.height = parting > 0 ? parting - rest.y : rest.height;
        rest =
            (RvBox){ rest.x, rv_box_bottom(mark.box), rest.width, rest.height - mark.box.height };
        if (mark.box.height != blob->box.height)
            mark.box = inked_box(edges, &mark);
        if (!mark.is_icon)
            leave_out_specks(edges, &mark);
        add_phrases(edges, mark, marks);
    }
}

static int by_top(gconstpointer a, gconstpointer b)
{
    return ((const RvMark *)a)->box.y - ((const RvMark *)b)->box.y;
}

GArray *rv_marks_find(RvEdges *edges)
{
    g_autoptr(GArray) blobs = rv_blobs_find(edges);
    rv_blobs_join(edges, blobs);
    rv_blobs_part_icons(edges, blobs);

    GArray *marks = g_array_new(FALSE, FALSE, sizeof(RvMark));
    for (guint i = 0; i < blobs->len; i++)
        add_marks(edges, &g_array_index(blobs, RvBlob, i), marks);
    g_array_sort(marks, by_top);
    return marks;
}
