/* The passes over a whole frame take short cuts. Each is held against its plain version, or against
 * what must hold of it, on random drawings of awkward sizes. */
#include "support/codecs.h"
#include "vision/blobs.h"
#include "vision/crop.h"

#include <stdlib.h>

enum { ROUNDS = 150, LARGEST_SIDE = 150, STROKES = 40, PAPER = 230 };

typedef void Check(RvEdges *edges);

/* Blocks, lines, dotted lines and specks. They fall within `area`, wherever that is. */
static RvFrame *scribble(guint32 seed, int width, int height, RvBox area)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    gsize size = (gsize)width * height * RV_PIXEL_BYTES;
    guint8 *pixels = memset(g_malloc(size), PAPER, size);
    for (int stroke = 0; stroke < STROKES; stroke++) {
        int draws[6];
        for (gsize i = 0; i < G_N_ELEMENTS(draws); i++)
            draws[i] = g_rand_int_range(random, 0, 1000);
        int length = 1 + draws[0] % (stroke % 3 ? 9 : 60);
        int breadth = 1 + draws[1] % (stroke % 5 ? 1 : 12);
        RvBox box = { area.x + draws[2] % area.width, area.y + draws[3] % area.height,
                      stroke % 2 ? length : breadth, stroke % 2 ? breadth : length };
        box = rv_box_intersect(box, area);
        for (int y = 0; y < box.height; y++)
            for (int x = 0; x < box.width; x++)
                if ((x + y) % (1 + draws[4] % 3) == 0)
                    memset(pixels + ((gsize)(box.y + y) * width + box.x + x) * RV_PIXEL_BYTES,
                           draws[5] % 4 * 50, RV_PIXEL_BYTES);
    }
    g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, size);
    return rv_frame_new(bytes, width, height, (RvDesktopPoint){ 0, 0 });
}

static void test_pass(gconstpointer check)
{
    for (guint32 seed = 0; seed < ROUNDS; seed++) {
        RvBox all = { 0, 0, 1 + (int)seed * 37 % LARGEST_SIDE, 1 + (int)seed * 53 % LARGEST_SIDE };
        g_autoptr(RvFrame) drawn = scribble(seed, all.width, all.height, all);
        g_autoptr(RvFrame) sent = seed % 2 ? through_jpeg(drawn, 50) : rv_frame_ref(drawn);
        g_autoptr(RvEdges) edges = rv_edges_new(sent);
        ((Check *)check)(edges);
    }
}

static int level_along(const RvEdges *edges, int x, int y, int dx, int dy)
{
    enum { REACH = 7 };
    int sum = 0;
    int count = 0;
    for (int i = -REACH; i <= REACH; i++) {
        RvFramePoint at = { x + i * dx, y + i * dy };
        if (rv_box_contains(rv_edges_bounds(edges), at) &&
            abs(rv_edges_grey(edges, at.x, at.y) - rv_edges_grey(edges, x, y)) <=
                rv_ripples_at(edges->ripples, x, y)) {
            sum += rv_edges_grey(edges, at.x, at.y);
            count++;
        }
    }
    return (sum + count / 2) / MAX(1, count);
}

static void check_smoothing(RvEdges *edges)
{
    for (int y = 0; y < edges->height; y++) {
        for (int x = 0; x < edges->width; x++) {
            int grey = rv_edges_grey(edges, x, y);
            int across = level_along(edges, x, y, 1, 0);
            int down = level_along(edges, x, y, 0, 1);
            g_assert_cmpint(rv_edges_smooth(edges, x, y), ==,
                            abs(across - grey) < abs(down - grey) ? across : down);
        }
    }
}

static void flood(const RvEdges *edges, guint8 *seen, RvFramePoint at, RvBlob *blob)
{
    seen[at.y * edges->width + at.x] = TRUE;
    blob->box = rv_box_union(blob->box, (RvBox){ at.x, at.y, 1, 1 });
    blob->pixels++;
    for (int y = at.y - 1; y <= at.y + 1; y++)
        for (int x = at.x - 1; x <= at.x + 1; x++)
            if ((rv_edges_flags(edges, x, y) & RV_EDGE_INK) && !seen[y * edges->width + x] &&
                (y == at.y ||
                 !(rv_edges_flags(edges, y > at.y ? x : at.x, MAX(y, at.y)) & RV_EDGE_RULE_ABOVE)))
                flood(edges, seen, (RvFramePoint){ x, y }, blob);
}

/* A piece of ink may be left out only if it is too tall, or touches a rule. */
static void check_blobs(RvEdges *edges)
{
    gsize count = (gsize)edges->width * edges->height;
    g_autofree guint8 *flags = g_memdup2(edges->flags, count);
    g_autoptr(GArray) blobs = rv_blobs_find(edges);
    g_assert_cmpmem(edges->flags, count, flags, count);
    g_autofree guint8 *seen = g_malloc0(count);
    guint matched = 0;
    for (int at = 0; at < (int)count; at++) {
        if (!(flags[at] & RV_EDGE_INK) || seen[at])
            continue;
        RvBlob plain = { 0 };
        flood(edges, seen, (RvFramePoint){ at % edges->width, at / edges->width }, &plain);
        RvBox box = { plain.box.x, plain.box.y, MAX(1, plain.box.width - 1),
                      MAX(1, plain.box.height - 1) };
        const RvBlob *next = matched < blobs->len ? &g_array_index(blobs, RvBlob, matched) : NULL;
        if (next && next->pixels == plain.pixels && memcmp(&next->box, &box, sizeof box) == 0) {
            matched++;
            continue;
        }
        guint8 around = 0;
        for (int y = box.y - 1; y <= rv_box_bottom(plain.box); y++)
            for (int x = box.x - 1; x <= rv_box_right(plain.box); x++)
                around |= rv_edges_flags(edges, x, y);
        g_assert_true(box.height > RV_TALLEST_MARK || (around & RV_EDGE_RULE));
    }
    g_assert_cmpuint(matched, ==, blobs->len);
}

static int plain_shade(const RvEdges *edges, const RvMark *mark, RvFramePoint at)
{
    if (!rv_box_contains(rv_edges_bounds(edges), at) || rv_box_contains(mark->caret, at))
        return 255;
    int difference = rv_edges_grey(edges, at.x, at.y) - mark->background;
    if (!rv_box_contains(mark->box, at) && abs(difference) > RV_EDGE_JUMP)
        return 255;
    return 255 - CLAMP(255 * difference / mark->contrast, 0, 255);
}

static void check_crops(RvEdges *edges)
{
    g_autoptr(GArray) marks = rv_marks_find(edges);
    for (guint i = 0; i < marks->len; i++) {
        RvMark mark = g_array_index(marks, RvMark, i);
        mark.caret = (RvBox){ rv_box_right(mark.box) - 1, mark.box.y - 2, (int)i % 4, 6 };
        g_autofree RvGreyImage *crop = rv_crop_cut(edges, &mark);
        for (int at = 0; at < crop->width * crop->height; at++) {
            RvFramePoint point = { mark.box.x - RV_CROP_RIM + at % crop->width,
                                   mark.box.y - RV_CROP_RIM + at / crop->width };
            g_assert_cmpint(crop->pixels[at], ==, plain_shade(edges, &mark, point));
        }
    }
}

/* Rules are looked for in vectors and in words of bits, whose bounds must not show. */
static void test_rules_move_with_the_drawing(void)
{
    enum { SIDE = 220, MARGIN = 4, DRAWN = 120 };
    guint8 kinds = 0;
    for (guint32 seed = 0; seed < ROUNDS; seed++) {
        RvBox area = { MARGIN, MARGIN, DRAWN, DRAWN };
        int dx = (int)seed * 7 % (SIDE - DRAWN - 2 * MARGIN);
        int dy = (int)seed * 11 % (SIDE - DRAWN - 2 * MARGIN);
        g_autoptr(RvFrame) one = scribble(seed, SIDE, SIDE, area);
        g_autoptr(RvFrame) other = scribble(seed, SIDE, SIDE, rv_box_shift(area, dx, dy));
        g_autoptr(RvEdges) edges = rv_edges_new(one);
        g_autoptr(RvEdges) moved = rv_edges_new(other);
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                g_assert_cmpint(rv_edges_flags(moved, x + dx, y + dy), ==,
                                rv_edges_flags(edges, x, y));
                kinds |= rv_edges_flags(edges, x, y);
            }
        }
    }
    g_assert_cmpint(kinds, ==, RV_EDGE_INK | RV_EDGE_RULE);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/smoothing", check_smoothing, test_pass);
    g_test_add_data_func("/blobs", check_blobs, test_pass);
    g_test_add_data_func("/crops", check_crops, test_pass);
    g_test_add_func("/rules-move-with-the-drawing", test_rules_move_with_the_drawing);
    return g_test_run();
}
