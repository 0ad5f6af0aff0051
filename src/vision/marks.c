#include "vision/marks.h"

#include <stdlib.h>

enum {
    TALLEST_MARK = 72, /* a heading at 200%; anything taller is a picture */
    SPECK = 5,         /* dots, accents, commas and rounded corners are no taller */
    LEAST_SIDE = 3,    /* of a mark that is kept */
    LETTER_GAP = 2,    /* a space is wider, in any font that can be read */
    ACCENT_GAP = 3,
    LEAST_ICON = 11,
    PALE_TINT = 6,   /* a pale drawing's paper differs this much from the background */
    PALE_PATCH = 10, /* smoothing smears small letters into pale squares of up to 9 */
    DEEP_TINT = 60,
    DEEP_PATCH = 7,  /* and small bold ones into deep squares of up to 6 */
    LEAST_LINE = 9,  /* the height of the smallest text, with its tails */
    EMPTY_ROW = 14,  /* a row of a line of text has ink in more than one pixel of this many */
    ARROW_TAPER = 4, /* the most that an arrow narrows from one row to the next */
    CARET_WIDTH = 2,
    CARET_OVERHANG = 2, /* a caret passes the letters' body by this much, at both ends */
};

/* In text heights: over a fixed-width font's space, under the gap between two menus. */
static const double WORD_GAP = 0.95;
/* Likewise, between things as large as icons: over a plain space, under the gaps of a toolbar. */
static const double ICON_GAP = 0.5;

typedef struct {
    RvBox box;
    int pixels;
    int largest_piece; /* the area of its box */
    gboolean rule_above, rule_below, rule_beside;
    gboolean is_icon;
} Blob;

typedef gboolean (*Joins)(const RvEdges *edges, const Blob *a, const Blob *b);

static Blob flood(const RvEdges *edges, guint8 *seen, GArray *stack, RvFramePoint start)
{
    Blob blob = { 0 };
    int highest_rule = G_MAXINT;
    int lowest_rule = -1;
    seen[(gsize)start.y * edges->width + start.x] = TRUE;
    g_array_append_val(stack, start);
    while (stack->len > 0) {
        RvFramePoint at = g_array_index(stack, RvFramePoint, stack->len - 1);
        g_array_set_size(stack, stack->len - 1);
        blob.box = rv_box_union(blob.box, (RvBox){ at.x, at.y, 1, 1 });
        blob.pixels++;
        for (int n = 0; n < 9; n++) {
            RvFramePoint next = { at.x + n % 3 - 1, at.y + n / 3 - 1 };
            guint8 flags = rv_edges_flags(edges, next.x, next.y);
            blob.rule_beside |= (flags & RV_EDGE_RULE_LEFT) != 0;
            if (flags & RV_EDGE_RULE_ABOVE) {
                highest_rule = MIN(highest_rule, next.y);
                lowest_rule = MAX(lowest_rule, next.y);
            }
            gboolean crosses_rule =
                next.y != at.y &&
                ((next.y > at.y ? flags : rv_edges_flags(edges, at.x, at.y)) & RV_EDGE_RULE_ABOVE);
            if ((flags & RV_EDGE_INK) && !crosses_rule &&
                !seen[(gsize)next.y * edges->width + next.x]) {
                seen[(gsize)next.y * edges->width + next.x] = TRUE;
                g_array_append_val(stack, next);
            }
        }
    }
    blob.rule_above = highest_rule <= blob.box.y + 1;
    blob.rule_below = lowest_rule >= rv_box_bottom(blob.box) - 2;
    /* An edge also marks the first pixel past the ink. */
    blob.box.width = MAX(1, blob.box.width - 1);
    blob.box.height = MAX(1, blob.box.height - 1);
    return blob;
}

/* The rounded side or corner of a box whose straight parts were taken as rules. */
static gboolean is_leftover_of_box(const Blob *blob)
{
    gboolean side = blob->rule_above && blob->rule_below && 2 * blob->box.width <= blob->box.height;
    gboolean touches = blob->rule_above || blob->rule_below;
    gboolean thin = blob->pixels <= 2 * (blob->box.width + blob->box.height) + SPECK;
    return side || (touches && blob->rule_beside && thin) || (touches && blob->box.height <= 2);
}

static gboolean is_squarish(RvBox box)
{
    return box.height >= LEAST_ICON && 3 * box.width >= 2 * box.height &&
           2 * box.width <= 3 * box.height + 2;
}

/* The side of the largest square in the box where the background does not show. */
static int largest_patch(const RvEdges *edges, RvBox box, int background, int tint)
{
    g_autofree int *sides = g_new0(int, box.width + 1);
    int largest = 0;
    for (int y = box.y; y < rv_box_bottom(box); y++) {
        for (int x = 1, diagonal = 0; x <= box.width; x++) {
            gboolean painted = abs(rv_edges_grey(edges, box.x + x - 1, y) - background) > tint;
            int above = sides[x];
            sides[x] = painted ? 1 + MIN(diagonal, MIN(above, sides[x - 1])) : 0;
            diagonal = above;
            largest = MAX(largest, sides[x]);
        }
    }
    return largest;
}

/* The filled triangle of a drop-down list or an open branch, pointing down. */
static gboolean is_arrow(const RvEdges *edges, RvBox box, int background)
{
    if (box.height < LEAST_SIDE || 2 * box.width < 3 * box.height || box.width > 3 * box.height)
        return FALSE;
    int middle = rv_box_centre(box).x;
    int depth = MAX(RV_EDGE_JUMP, abs(rv_edges_grey(edges, middle, box.y + 1) - background) / 2);
    int wider = box.width + 2;
    for (int y = box.y; y < rv_box_bottom(box); y++) {
        RvBox row = { 0 };
        int inked = 0;
        for (int x = box.x; x < rv_box_right(box); x++) {
            if (abs(rv_edges_grey(edges, x, y) - background) > depth) {
                row = rv_box_union(row, (RvBox){ x, y, 1, 1 });
                inked++;
            }
        }
        if (inked != row.width || inked > wider || inked + ARROW_TAPER < wider)
            return FALSE;
        wider = inked;
    }
    return 2 * wider <= box.width + 1;
}

/* A terminal's cursor: one plain character cell, which the last letter may touch. */
static gboolean ends_in_a_block(const RvEdges *edges, RvBox box)
{
    int shade = rv_edges_grey(edges, rv_box_right(box) - 1, box.y);
    int width = 0;
    for (gboolean plain = TRUE; plain && width < box.width; width += plain)
        for (int y = box.y; y < rv_box_bottom(box); y++)
            plain &= rv_edges_grey(edges, rv_box_right(box) - 1 - width, y) == shade;
    return 3 * width >= box.height && 3 * width <= 2 * box.height;
}

/* Letters are strokes, between which the background shows; a drawing has painted areas. */
static gboolean is_drawing(const RvEdges *edges, RvBox box)
{
    int background = rv_edges_background(edges, rv_box_grow(box, 1, 1));
    if (box.height < LEAST_ICON || box.width > 2 * box.height)
        return is_arrow(edges, box, background);
    if (ends_in_a_block(edges, box))
        return FALSE;
    int third = MIN(box.width, box.height) / 3;
    return largest_patch(edges, box, background, PALE_TINT) >= MAX(PALE_PATCH, third) ||
           largest_patch(edges, box, background, DEEP_TINT) >= MAX(DEEP_PATCH, third);
}

static GArray *find_blobs(const RvEdges *edges)
{
    GArray *blobs = g_array_new(FALSE, FALSE, sizeof(Blob));
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(RvFramePoint));
    gsize count = (gsize)edges->width * edges->height;
    g_autofree guint8 *seen = g_malloc0(count);
    for (gsize at = 0; at < count; at++) {
        if (!(edges->flags[at] & RV_EDGE_INK) || seen[at])
            continue;
        RvFramePoint start = { (int)(at % edges->width), (int)(at / edges->width) };
        Blob blob = flood(edges, seen, stack, start);
        if (blob.box.height > TALLEST_MARK || is_leftover_of_box(&blob))
            continue;
        blob.is_icon = is_drawing(edges, blob.box);
        blob.largest_piece = blob.box.width * blob.box.height;
        g_array_append_val(blobs, blob);
    }
    return blobs;
}

static int by_top_then_left(gconstpointer a, gconstpointer b)
{
    RvBox first = ((const Blob *)a)->box;
    RvBox second = ((const Blob *)b)->box;
    return first.y != second.y ? first.y - second.y : first.x - second.x;
}

static void merge(const RvEdges *edges, GArray *blobs, Joins joins)
{
    for (guint before = 0; before != blobs->len;) {
        before = blobs->len;
        g_array_sort(blobs, by_top_then_left);
        Blob *all = (Blob *)blobs->data;
        guint kept = 0;
        for (guint i = 0; i < before; i++) {
            if (all[i].pixels == 0)
                continue;
            for (guint j = i + 1;
                 j < before && all[j].box.y <= rv_box_bottom(all[i].box) + ACCENT_GAP; j++) {
                if (all[j].pixels > 0 && joins(edges, &all[i], &all[j])) {
                    all[i].is_icon = all[all[i].box.width >= all[j].box.width ? i : j].is_icon;
                    all[i].box = rv_box_union(all[i].box, all[j].box);
                    all[i].largest_piece = MAX(all[i].largest_piece, all[j].largest_piece);
                    all[j].pixels = 0;
                }
            }
            all[kept++] = all[i];
        }
        g_array_set_size(blobs, kept);
    }
}

static gboolean side_by_side(RvBox a, RvBox b)
{
    int shorter = MIN(a.height, b.height);
    if (shorter < SPECK)
        return rv_box_overlap_y(a, b) >= 0;
    /* A line, with its accents and tails, is little over twice as tall as its smallest letter. */
    return rv_box_shares_line(a, b) && (MAX(a.height, b.height) <= 5 * shorter / 2 ||
                                        (shorter == a.height ? a : b).width < SPECK);
}

static gboolean joins_letters(const RvEdges *edges, const Blob *upper, const Blob *lower)
{
    RvBox a = upper->box;
    RvBox b = lower->box;
    int gap = -rv_box_overlap_x(a, b);
    if (gap > LETTER_GAP)
        return FALSE;
    if (upper->is_icon || lower->is_icon) /* its details are part of it; its caption is not */
        return gap < 0 && rv_box_shares_line(a, b) && -2 * gap >= MIN(a.width, b.width);
    if (side_by_side(a, b))
        return !rv_edges_part(edges, a, b);
    return gap < 0 && a.height <= SPECK && a.width <= 2 * SPECK &&
           -rv_box_overlap_y(a, b) <= ACCENT_GAP;
}

/* In one piece and about square, as a checkbox or an icon in outline is, and few words are. */
static gboolean is_emblem(const Blob *blob)
{
    return is_squarish(blob->box) && blob->box.height > LEAST_ICON &&
           4 * blob->largest_piece >= 3 * blob->box.width * blob->box.height;
}

/* An icon passes the text beside it; a short word shares its top or its foot. */
static gboolean stands_out(const Blob *icon, const Blob *text)
{
    RvBox a = icon->box;
    RvBox b = text->box;
    if (is_emblem(icon) && b.height >= SPECK && (is_emblem(text) || a.y + 1 < b.y))
        return TRUE;
    return is_squarish(a) && b.width > 2 * b.height && b.height >= SPECK && a.y < b.y &&
           rv_box_bottom(a) > rv_box_bottom(b) && 4 * a.height >= 5 * b.height + 2;
}

/* Smoothed letters that run together pass for a drawing, until the rest of their word is known. */
static gboolean is_smear_in(const Blob *smear, const Blob *word)
{
    return smear->box.height >= LEAST_ICON && !word->is_icon &&
           word->box.width > smear->box.width &&
           smear->box.height <= word->box.height + ACCENT_GAP &&
           -rv_box_overlap_x(smear->box, word->box) <= LETTER_GAP;
}

static gboolean joins_words(const RvEdges *edges, const Blob *first, const Blob *second)
{
    RvBox a = first->box;
    RvBox b = second->box;
    int taller = MAX(a.height, b.height);
    int shorter = MIN(a.height, b.height);
    gboolean could_be_icons = shorter > LEAST_ICON + 1 && (is_squarish(a) || is_squarish(b));
    double space = could_be_icons ? ICON_GAP * shorter
                                  : WORD_GAP * MIN(taller, MAX(LEAST_ICON, 1.5 * shorter));
    if (-rv_box_overlap_x(a, b) > space || !side_by_side(a, b) || rv_edges_part(edges, a, b))
        return FALSE;
    if (first->is_icon || second->is_icon)
        return first->is_icon ? is_smear_in(first, second) : is_smear_in(second, first);
    return !stands_out(first, second) && !stands_out(second, first);
}

static gboolean is_inked(const RvEdges *edges, const RvMark *mark, int x, int y)
{
    return abs(rv_edges_grey(edges, x, y) - mark->background) > RV_EDGE_JUMP &&
           !rv_box_contains(mark->caret, (RvFramePoint){ x, y });
}

static RvBox inked_box(const RvEdges *edges, const RvMark *mark)
{
    RvBox inked = { 0 };
    for (int y = mark->box.y; y < rv_box_bottom(mark->box); y++)
        for (int x = mark->box.x; x < rv_box_right(mark->box); x++)
            if (is_inked(edges, mark, x, y))
                inked = rv_box_union(inked, (RvBox){ x, y, 1, 1 });
    return inked;
}

static gboolean is_solid_column(const RvEdges *edges, const RvMark *mark, int x)
{
    int top = rv_edges_grey(edges, x, mark->box.y);
    int bottom = rv_edges_grey(edges, x, rv_box_bottom(mark->box) - 1);
    for (int y = mark->box.y; y < rv_box_bottom(mark->box); y++)
        if (!is_inked(edges, mark, x, y))
            return FALSE;
    return abs(top - bottom) <= RV_EDGE_JUMP / 2;
}

/* Whether the rows at both ends of the mark hold little but the column itself. */
static gboolean overhangs(const RvEdges *edges, const RvMark *mark, RvBox column)
{
    int top = 0;
    int bottom = 0;
    for (int x = mark->box.x; x < rv_box_right(mark->box); x++) {
        if (x >= column.x && x < rv_box_right(column))
            continue;
        top += is_inked(edges, mark, x, mark->box.y);
        bottom += is_inked(edges, mark, x, rv_box_bottom(mark->box) - CARET_OVERHANG);
    }
    return 8 * top <= mark->box.width && 4 * bottom <= mark->box.width;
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
    if (rv_box_is_empty(column) || !is_caret || column.height < LEAST_ICON ||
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
            if (!is_inked(edges, mark, x, y))
                continue;
            int difference = rv_edges_grey(edges, x, y) - mark->background;
            darkest = MIN(darkest, difference);
            brightest = MAX(brightest, difference);
            sum += difference;
        }
    }
    return sum < 0 ? darkest : brightest;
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
        } else if (best > 0 && y > best + SPECK) {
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

static void add_marks(const RvEdges *edges, const Blob *blob, GArray *marks)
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
            leave_out_caret(edges, &mark);
        mark.contrast = measure_contrast(edges, &mark);
        if (mark.box.width >= LEAST_SIDE && mark.box.height >= LEAST_SIDE &&
            mark.box.height <= TALLEST_MARK && mark.contrast != 0)
            g_array_append_val(marks, mark);
    }
}

static int by_top(gconstpointer a, gconstpointer b)
{
    return ((const RvMark *)a)->box.y - ((const RvMark *)b)->box.y;
}

GArray *rv_marks_find(const RvEdges *edges)
{
    g_autoptr(GArray) blobs = find_blobs(edges);
    merge(edges, blobs, joins_letters);
    merge(edges, blobs, joins_words);

    GArray *marks = g_array_new(FALSE, FALSE, sizeof(RvMark));
    for (guint i = 0; i < blobs->len; i++)
        add_marks(edges, &g_array_index(blobs, Blob, i), marks);
    g_array_sort(marks, by_top);
    return marks;
}
