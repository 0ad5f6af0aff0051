#include "vision/closeup.h"

#include "vision/blobs.h"

#include <stdlib.h>
#include <string.h>

/* Pixels. */
enum {
    MARGIN = 4,          /* of white around the words */
    BESIDE = 2,          /* from the box to where its ground is sampled, past the letters' rim */
    ICON_GAP = 2,        /* letters of one word stand closer */
    LEAST_UNDERLINE = 4, /* a dot or a comma is narrower */
};

/* How much brighter than the ground of its row each pixel of a box is. */
typedef struct {
    int width, height;
    int *levels;
} Ink;

static int *level_at(const Ink *ink, int x, int y)
{
    return &ink->levels[(gsize)y * ink->width + x];
}

/* A neighbour may stand on either side, and letters may fill half of the row, but seldom both. */
static int ground_of_row(const RvEdges *edges, RvBox box, int y)
{
    g_autoptr(GArray) row = g_array_new(FALSE, FALSE, sizeof(double));
    for (int x = box.x; x < rv_box_right(box); x++)
        g_array_append_vals(row, &(double){ rv_edges_grey(edges, x, y) }, 1);
    int left = rv_edges_grey(edges, MAX(0, box.x - BESIDE), y);
    int right = rv_edges_grey(edges, MIN(edges->width - 1, rv_box_right(box) - 1 + BESIDE), y);
    int middle = (int)rv_median(row, 0);
    return CLAMP(middle, MIN(left, right), MAX(left, right));
}

static Ink ink_of(const RvEdges *edges, RvBox box)
{
    Ink ink = { box.width, box.height, g_new0(int, (gsize)box.width *box.height) };
    for (int y = 0; y < box.height; y++) {
        int ground = ground_of_row(edges, box, box.y + y);
        for (int x = 0; x < box.width; x++)
            *level_at(&ink, x, y) = rv_edges_grey(edges, box.x + x, box.y + y) - ground;
    }
    return ink;
}

/* The smallest box around what is inked within `box`. */
static RvBox inked_in(const Ink *ink, RvBox box)
{
    box = rv_box_intersect(box, (RvBox){ 0, 0, ink->width, ink->height });
    RvBox inked = { 0 };
    for (int y = box.y; y < rv_box_bottom(box); y++)
        for (int x = box.x; x < rv_box_right(box); x++)
            if (abs(*level_at(ink, x, y)) > RV_EDGE_JUMP)
                inked = rv_box_union(inked, (RvBox){ x, y, 1, 1 });
    return inked;
}

static gboolean is_blank(const Ink *ink, RvBox box)
{
    return rv_box_is_empty(inked_in(ink, box));
}

static void erase(const Ink *ink, RvBox box)
{
    for (int y = box.y; y < rv_box_bottom(box); y++)
        memset(level_at(ink, box.x, y), 0, sizeof(int) * box.width);
}

/* An icon is about square, stands apart, and is as tall as all the letters after it. */
static void erase_icon(const Ink *ink)
{
    RvBox all = inked_in(ink, (RvBox){ 0, 0, ink->width, ink->height });
    int end = all.x + 2 * all.height / 3;
    while (end < ink->width && !is_blank(ink, (RvBox){ end, 0, 1, ink->height }))
        end++;
    RvBox icon = inked_in(ink, (RvBox){ 0, 0, end, ink->height });
    RvBox words = inked_in(ink, (RvBox){ end, 0, ink->width, ink->height });
    gboolean stands_out = words.x - rv_box_right(icon) >= ICON_GAP ||
                          (icon.y < words.y && rv_box_bottom(icon) > rv_box_bottom(words));
    if (stands_out && !rv_box_is_empty(words) && icon.height >= MAX(RV_LEAST_ICON, words.height) &&
        2 * icon.width <= 3 * icon.height)
        erase(ink, (RvBox){ 0, 0, end, ink->height });
}

/* A stroke in the lower half, with nothing just above it or anywhere below. */
static void erase_underline(const Ink *ink)
{
    for (int y = ink->height / 2; y < ink->height; y++) {
        for (int x = 0; x < ink->width; x++) {
            RvBox stroke = { x, y, 0, 1 };
            for (; !is_blank(ink, (RvBox){ x, y, 1, 1 }); x++)
                stroke.width++;
            if (stroke.width >= LEAST_UNDERLINE &&
                is_blank(ink, (RvBox){ stroke.x, y - 1, stroke.width, 1 }) &&
                is_blank(ink, (RvBox){ stroke.x, y + 1, stroke.width, ink->height }))
                erase(ink, stroke);
        }
    }
}

/* The level that the letters reach. A shadow of theirs has the other sign, and is fainter. */
static int full_ink(const Ink *ink)
{
    int darkest = -RV_EDGE_JUMP;
    int brightest = RV_EDGE_JUMP;
    gint64 balance = 0;
    for (int at = 0; at < ink->width * ink->height; at++) {
        darkest = MIN(darkest, ink->levels[at]);
        brightest = MAX(brightest, ink->levels[at]);
        balance += (gint64)ink->levels[at] * abs(ink->levels[at]);
    }
    return balance > 0 ? brightest : darkest;
}

static RvFrame *print_on_white(const Ink *ink)
{
    int width = ink->width + 2 * MARGIN;
    int height = ink->height + 2 * MARGIN;
    gsize size = (gsize)width * height * RV_PIXEL_BYTES;
    guint8 *pixels = memset(g_malloc(size), G_MAXUINT8, size);
    int full = full_ink(ink);
    for (int y = 0; y < ink->height; y++)
        for (int x = 0; x < ink->width; x++)
            memset(pixels + ((gsize)(y + MARGIN) * width + x + MARGIN) * RV_PIXEL_BYTES,
                   G_MAXUINT8 - MAX(0, G_MAXUINT8 * *level_at(ink, x, y) / full), RV_PIXEL_BYTES);
    g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, size);
    return rv_frame_new(bytes, width, height, (RvDesktopPoint){ 0, 0 });
}

RvCloseUp rv_close_up_take(RvScreenState *state, RvBox box)
{
    Ink ink = ink_of(rv_state_get_edges(state), box);
    erase_icon(&ink);
    erase_underline(&ink);
    g_autoptr(RvFrame) words = print_on_white(&ink);
    g_free(ink.levels);
    return (RvCloseUp){ rv_state_new(rv_state_get_reader(state), words),
                        { box.x - MARGIN, box.y - MARGIN } };
}

void rv_close_up_clear(RvCloseUp *close_up)
{
    rv_state_unref(close_up->state);
}
