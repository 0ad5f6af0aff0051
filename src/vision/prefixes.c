/* prefixes.c: parts an icon from the words that it has run into.
 *
 * A codec or a scale closes the gap between them, and the icon then spoils the reading. It is told
 * by its columns, which pass the letters both above and below, as no letter's do. */
#include "vision/blobs.h"

#include <stdlib.h>

enum {
    LEAST_HEIGHT = 14, /* pixels: a 16-pixel icon, less its rim */
    FARTHEST_END = 4,  /* in its heights: a tree's branch or a bar's handle may come first */
};

/* Rows of a line of text; each bottom is the first row past it. */
typedef struct {
    int top, body_top, baseline;
} Rows;

typedef struct {
    const RvEdges *edges;
    int paper, faintest;
} Page;

static int count_ink(const Page *page, RvBox box)
{
    int count = 0;
    for (int y = box.y; y < rv_box_bottom(box); y++)
        for (int x = box.x; x < rv_box_right(box); x++)
            count += abs(rv_edges_smooth(page->edges, x, y) - page->paper) > page->faintest;
    return count;
}

static RvBox inked_part(const Page *page, RvBox box)
{
    while (box.height > 0 && count_ink(page, (RvBox){ box.x, box.y, box.width, 1 }) == 0)
        box = (RvBox){ box.x, box.y + 1, box.width, box.height - 1 };
    if (box.height <= 0)
        return (RvBox){ 0 };
    while (count_ink(page, (RvBox){ box.x, rv_box_bottom(box) - 1, box.width, 1 }) == 0)
        box.height--;
    while (count_ink(page, (RvBox){ box.x, box.y, 1, box.height }) == 0)
        box = (RvBox){ box.x + 1, box.y, box.width - 1, box.height };
    while (count_ink(page, (RvBox){ rv_box_right(box) - 1, box.y, 1, box.height }) == 0)
        box.width--;
    return box;
}

/* Leaves out a codec's specks, which have up to a third of the letters' contrast. */
static Page strong_ink_of(Page page, RvBox text)
{
    for (int y = text.y; y < rv_box_bottom(text); y++)
        for (int x = text.x; x < rv_box_right(text); x++)
            page.faintest =
                MAX(page.faintest, abs(rv_edges_smooth(page.edges, x, y) - page.paper) / 3);
    return page;
}

/* The letters' body has over a third of the ink of its fullest row; tails and stems have less. */
static Rows rows_of(const Page *page, RvBox text)
{
    int counts[RV_TALLEST_MARK];
    int fullest = 0;
    for (int y = 0; y < text.height; y++) {
        counts[y] = count_ink(page, (RvBox){ text.x, text.y + y, text.width, 1 });
        fullest = MAX(fullest, counts[y]);
    }
    Rows rows = { G_MAXINT, G_MAXINT, text.y };
    for (int y = 0; y < text.height; y++) {
        if (counts[y] > 0)
            rows.top = MIN(rows.top, text.y + y);
        if (3 * counts[y] > fullest) {
            rows.body_top = MIN(rows.body_top, text.y + y);
            rows.baseline = text.y + y + 1;
        }
    }
    return rows;
}

/* The last run of columns that pass the letters, if it is wide enough for an icon; else empty. */
static RvBox find_tall_run(const Page *page, RvBox box, Rows rows, int end)
{
    /* Without tall letters to measure by, a capital beside a tail would pass for an icon. */
    gboolean has_stems = rows.body_top - rows.top >= 2;
    int under = rows.baseline + 1;
    RvBox found = { 0 };
    RvBox run = { 0 };
    int above = 0;
    int below = 0;
    for (int x = box.x; x < end; x++) {
        RvBox column = { x, box.y, 1, box.height };
        if (count_ink(page, column) == 0 || x - rv_box_right(run) > box.height / 4) {
            run = (RvBox){ 0 };
            above = below = 0;
        }
        gboolean is_above = count_ink(page, (RvBox){ x, box.y, 1, rows.top - box.y }) > 0;
        gboolean is_below = count_ink(page, (RvBox){ x, under, 1, rv_box_bottom(box) - under }) > 0;
        if (has_stems ? !is_above && !is_below : !is_above || !is_below)
            continue;
        run = rv_box_union(run, column);
        above += is_above;
        below += is_below;
        if (2 * run.width >= LEAST_HEIGHT && 4 * MIN(above, below) >= MAX(LEAST_HEIGHT, run.width))
            found = run;
    }
    return found;
}

/* An underlined letter passes the others too, but an empty row parts it from its line. */
static gboolean is_in_one_piece(const Page *page, RvBox icon, Rows rows)
{
    for (int y = rows.baseline; y < rv_box_bottom(icon); y++)
        if (count_ink(page, (RvBox){ icon.x, y, icon.width, 1 }) == 0)
            return FALSE;
    return TRUE;
}

static void part_tall(const RvEdges *edges, RvBlob *words, GArray *parted)
{
    RvBox box = words->box;
    if (words->is_icon || box.height < LEAST_HEIGHT || box.height > RV_TALLEST_MARK ||
        box.width < 2 * box.height)
        return;
    Page page = { edges, rv_edges_paper(edges, box), RV_EDGE_JUMP };
    int end = box.x + MIN(FARTHEST_END * box.height, box.width - box.height);
    RvBox text = { end, box.y, rv_box_right(box) - end, box.height };
    Page letters = strong_ink_of(page, text);
    Rows rows = rows_of(&letters, text);
    if (rows.top == G_MAXINT)
        return;
    RvBox icon = inked_part(&page, find_tall_run(&page, box, rows, end));
    if (icon.height < LEAST_HEIGHT || 3 * icon.height < 4 * (rows.baseline - rows.top) ||
        2 * icon.width > 3 * icon.height || 2 * icon.width < icon.height ||
        !is_in_one_piece(&page, icon, rows))
        return;

    /* Its badge or its rounded side ends at the next gap, if one is near. */
    int cut = rv_box_right(icon);
    for (int x = cut + MAX(icon.height - icon.width, icon.height / 4); x >= rv_box_right(icon); x--)
        if (x < rv_box_right(box) && count_ink(&letters, (RvBox){ x, box.y, 1, box.height }) == 0)
            cut = x;
    RvBox rest = { cut, box.y, rv_box_right(box) - cut, box.height };
    /* Brackets, or a row of icons, leave the rest as tall as before. */
    if (inked_part(&letters, rest).height + 2 > icon.height)
        return;
    int start = MAX(box.x, MIN(icon.x, cut - icon.height));
    RvBlob prefixes[] = {
        { inked_part(&page, (RvBox){ start, box.y, cut - start, box.height }), .is_icon = TRUE },
        { inked_part(&page, (RvBox){ box.x, box.y, start - box.x, box.height }) },
    };
    g_array_append_vals(parted, prefixes, rv_box_is_empty(prefixes[1].box) ? 1 : 2);
    words->box = inked_part(&page, rest);
}

/* A dim icon on a dark ground passes the letters only at the top, but has nothing as strong. */
static void part_dim(const RvEdges *edges, RvBlob *words, GArray *parted)
{
    RvBox box = words->box;
    if (words->is_icon || box.height < RV_LEAST_ICON || box.width < 2 * box.height)
        return;
    Page page = { edges, rv_edges_paper(edges, box), RV_EDGE_JUMP };
    Page letters = strong_ink_of(page, box);
    Page strokes = { edges, page.paper, 2 * letters.faintest };
    int cut = inked_part(&strokes, box).x;
    while (cut > box.x && count_ink(&page, (RvBox){ cut - 1, box.y, 1, box.height }) > 0)
        cut--;
    if (cut - box.x < LEAST_HEIGHT / 2)
        return;
    RvBox icon = inked_part(&page, (RvBox){ box.x, box.y, cut - box.x, box.height });
    RvBox rest = inked_part(&page, (RvBox){ cut, box.y, rv_box_right(box) - cut, box.height });
    if (icon.height < RV_LEAST_ICON || icon.y + 2 > rest.y ||
        4 * (cut - rv_box_right(icon)) < rest.height)
        return;
    g_array_append_vals(parted, &(RvBlob){ icon, .is_icon = TRUE }, 1);
    words->box = rest;
}

void rv_blobs_part_icons(const RvEdges *edges, GArray *blobs)
{
    g_autoptr(GArray) parted = g_array_new(FALSE, FALSE, sizeof(RvBlob));
    for (guint i = 0; i < blobs->len; i++) {
        part_dim(edges, &g_array_index(blobs, RvBlob, i), parted);
        part_tall(edges, &g_array_index(blobs, RvBlob, i), parted);
    }
    g_array_append_vals(blobs, parted->data, parted->len);
}
