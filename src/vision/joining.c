/* joining.c: joins pieces of ink into words and phrases. */
#include "vision/blobs.h"

enum {
    LETTER_GAP = 2, /* a space is wider, in any font that can be read */
    ACCENT_GAP = 3,
};

/* In text heights: over a fixed-width font's space, under the gap between two menus. */
static const double WORD_GAP = 0.95;
/* The gap between two menus need not grow with their text, so past this many pixels a gap must be
 * under a smaller share of the height: over a plain space, under a fixed-width font's. */
enum { MENU_GAP = 12 };
static const double LARGE_WORD_GAP = 0.62;
/* In text heights, between things as large as icons: over a plain space, under the gaps of a
 * toolbar. */
static const double ICON_GAP = 0.5;

typedef gboolean (*Joins)(const RvEdges *edges, const RvBlob *a, const RvBlob *b);

static gboolean is_squarish(RvBox box)
{
    return box.height >= RV_LEAST_ICON && 3 * box.width >= 2 * box.height &&
           2 * box.width <= 3 * box.height + 2;
}

static int by_top_then_left(gconstpointer a, gconstpointer b)
{
    RvBox first = ((const RvBlob *)a)->box;
    RvBox second = ((const RvBlob *)b)->box;
    return first.y != second.y ? first.y - second.y : first.x - second.x;
}

static void merge(const RvEdges *edges, GArray *blobs, Joins joins)
{
    for (guint before = 0; before != blobs->len;) {
        before = blobs->len;
        g_array_sort(blobs, by_top_then_left);
        RvBlob *all = (RvBlob *)blobs->data;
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
    if (shorter < RV_SPECK)
        return rv_box_overlap_y(a, b) >= 0;
    /* A line, with its accents and tails, is little over twice as tall as its smallest letter. */
    return rv_box_shares_line(a, b) && (MAX(a.height, b.height) <= 5 * shorter / 2 ||
                                        (shorter == a.height ? a : b).width < RV_SPECK);
}

/* A comma hangs mostly below its line. Left out, it would cut "671,80" into "671" and "80". */
static gboolean hangs_from(RvBox comma, RvBox word)
{
    return comma.width <= RV_SPECK && 5 * comma.height <= 3 * word.height &&
           rv_box_overlap_y(comma, word) >= 2 && rv_box_bottom(comma) > rv_box_bottom(word) &&
           rv_box_overlap_x(comma, word) < comma.width;
}

/* A codec blurs the faint border of a menu, which then lies against the words that it covers. And
 * the lines on a white icon may stand beside white words. */
static gboolean lie_on_other_papers(const RvEdges *edges, RvBox a, RvBox b)
{
    enum { INVERSE = 128 }; /* levels of brightness */
    gboolean are_words = edges->ripples->any && a.width > a.height && b.width > b.height;
    gboolean has_paper = MIN(a.height, b.height) > RV_SPECK && MIN(a.width, b.width) > RV_SPECK;
    /* Around a letter there is also the ink of the next. */
    gboolean is_apart = -rv_box_overlap_x(a, b) > LETTER_GAP;
    return has_paper && (are_words || is_apart) &&
           ABS(rv_edges_paper(edges, a) - rv_edges_paper(edges, b)) >
               (are_words ? RV_EDGE_JUMP : INVERSE);
}

static gboolean joins_letters(const RvEdges *edges, const RvBlob *upper, const RvBlob *lower)
{
    RvBox a = upper->box;
    RvBox b = lower->box;
    int gap = -rv_box_overlap_x(a, b);
    if (gap > LETTER_GAP)
        return FALSE;
    if (upper->is_icon || lower->is_icon) /* its details are part of it; its caption is not */
        return gap < 0 && rv_box_shares_line(a, b) && -2 * gap >= MIN(a.width, b.width);
    if (side_by_side(a, b) || hangs_from(b, a))
        return !rv_edges_part(edges, a, b) && !lie_on_other_papers(edges, a, b);
    return gap < 0 && a.height <= RV_SPECK && a.width <= 2 * RV_SPECK &&
           -rv_box_overlap_y(a, b) <= ACCENT_GAP;
}

/* In one piece and about square, as a checkbox or an icon in outline is, and few words are. */
static gboolean is_emblem(const RvBlob *blob)
{
    return is_squarish(blob->box) && blob->box.height > RV_LEAST_ICON &&
           5 * blob->box.width >= 4 * blob->box.height &&
           4 * blob->largest_piece >= 3 * blob->box.width * blob->box.height;
}

/* An icon passes the text beside it; a short word shares its top or its foot. */
static gboolean stands_out(const RvBlob *icon, const RvBlob *text)
{
    RvBox a = icon->box;
    RvBox b = text->box;
    /* A large capital is in one piece too, but stands closer to the rest of its word. */
    gboolean is_spaced = -4 * rv_box_overlap_x(a, b) >= a.height;
    /* A radio button may be level with the top of its label. */
    gboolean is_a_toggle = ABS(a.width - a.height) <= 1 && rv_box_bottom(a) > rv_box_bottom(b) + 1;
    is_a_toggle |= a.width == a.height && -3 * rv_box_overlap_x(a, b) >= 2 * a.height;
    if (is_emblem(icon) && is_spaced && b.height >= RV_SPECK &&
        (is_emblem(text) || a.y + 1 < b.y || is_a_toggle))
        return TRUE;
    return is_squarish(a) && b.width > 2 * b.height && b.height >= RV_SPECK && a.y < b.y &&
           rv_box_bottom(a) > rv_box_bottom(b) && 4 * a.height >= 5 * b.height + 2;
}

/* Smoothed letters that run together pass for a drawing, until the rest of their word is known. */
static gboolean is_smear_in(const RvBlob *smear, const RvBlob *word)
{
    return smear->box.height >= RV_LEAST_ICON && !word->is_icon &&
           word->box.width > smear->box.width &&
           smear->box.height <= word->box.height + ACCENT_GAP &&
           -rv_box_overlap_x(smear->box, word->box) <= LETTER_GAP;
}

static gboolean joins_words(const RvEdges *edges, const RvBlob *first, const RvBlob *second)
{
    RvBox a = first->box;
    RvBox b = second->box;
    int taller = MAX(a.height, b.height);
    int shorter = MIN(a.height, b.height);
    gboolean could_be_icons = shorter > RV_LEAST_ICON + 1 && (is_squarish(a) || is_squarish(b));
    double height = MIN(taller, MAX(RV_LEAST_ICON, 1.5 * shorter));
    double space = could_be_icons ? ICON_GAP * shorter
                                  : CLAMP(MENU_GAP, LARGE_WORD_GAP * height, WORD_GAP * height);
    if (-rv_box_overlap_x(a, b) > space || !(side_by_side(a, b) || hangs_from(b, a)) ||
        rv_edges_part(edges, a, b) || lie_on_other_papers(edges, a, b))
        return FALSE;
    if (first->is_icon || second->is_icon)
        return first->is_icon ? is_smear_in(first, second) : is_smear_in(second, first);
    return !stands_out(first, second) && !stands_out(second, first);
}

void rv_blobs_join(const RvEdges *edges, GArray *blobs)
{
    merge(edges, blobs, joins_letters);
    merge(edges, blobs, joins_words);
}
