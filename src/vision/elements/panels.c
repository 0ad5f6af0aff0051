#include "vision/elements/panels.h"

#include <stdlib.h>

enum {
    GENTLE_STEP = 3, /* between two rows of a gradient; the faintest border differs by 7 */
    LEAST_SIDE = 4,  /* a scroll bar's thumb is thicker */
    LEAST_AREA = 90, /* a spin box's arrow has more room; a letter's bowl has less */
    RAGGED_SIDE = 2, /* pixels by which a side may lie within the region's box */
};

/* Of the middle half of a side, since corners may be round. A letter may touch the rest. */
static const double STRAIGHT_SHARE = 0.7;

/* Of its box. A border is a rectangular region too, but hollow. */
static const double LEAST_FILLED = 0.25;

typedef struct {
    const RvEdges *edges;
    guint32 *owners; /* each pixel's region; 0 if not yet reached */
    guint32 region;
    GArray *stack; /* guint32: pixels */
} Flood;

static RvPanel flood_from(Flood *flood, guint32 start)
{
    const RvEdges *edges = flood->edges;
    RvBox box = { 0 };
    gint64 sum = 0;
    gint64 count = 0;
    flood->owners[start] = ++flood->region;
    g_array_append_val(flood->stack, start);
    while (flood->stack->len > 0) {
        guint32 at = g_array_index(flood->stack, guint32, --flood->stack->len);
        int x = (int)(at % edges->width);
        int y = (int)(at / edges->width);
        box = rv_box_union(box, (RvBox){ x, y, 1, 1 });
        sum += edges->smooth[at];
        count++;
        const guint32 around[] = { y > 0 ? at - edges->width : at,
                                   y + 1 < edges->height ? at + edges->width : at,
                                   x > 0 ? at - 1 : at, x + 1 < edges->width ? at + 1 : at };
        for (gsize i = 0; i < G_N_ELEMENTS(around); i++) {
            if (flood->owners[around[i]] ||
                abs(edges->smooth[around[i]] - edges->smooth[at]) > GENTLE_STEP)
                continue;
            flood->owners[around[i]] = flood->region;
            g_array_append_val(flood->stack, around[i]);
        }
    }
    gboolean is_border = (double)count < LEAST_FILLED * box.width * box.height;
    return (RvPanel){ is_border ? (RvBox){ 0 } : box, (int)(sum / MAX(1, count)) };
}

/* The mean brightness along a side, looked for inward from `side`; -1 if it is not straight. */
static int follow_side(const Flood *flood, RvBox side, int dx, int dy)
{
    for (int step = 0; step <= RAGGED_SIDE; step++, side = rv_box_shift(side, dx, dy)) {
        int count = 0;
        int sum = 0;
        for (int y = side.y; y < rv_box_bottom(side); y++) {
            for (int x = side.x; x < rv_box_right(side); x++) {
                gboolean is_own =
                    flood->owners[(gsize)y * flood->edges->width + x] == flood->region;
                count += is_own;
                sum += is_own * rv_edges_smooth(flood->edges, x, y);
            }
        }
        if (count > 0 && count >= STRAIGHT_SHARE * side.width * side.height)
            return sum / count;
    }
    return -1;
}

static gboolean is_rectangle(const Flood *flood, RvPanel *panel)
{
    RvBox box = panel->box;
    if (MIN(box.width, box.height) < LEAST_SIDE || box.width * box.height < LEAST_AREA)
        return FALSE;
    int corner = MIN(box.width, box.height) / 4;
    RvBox top = { box.x + corner, box.y, box.width - 2 * corner, 1 };
    RvBox left = { box.x, box.y + corner, 1, box.height - 2 * corner };
    int above = follow_side(flood, top, 0, 1);
    int below = follow_side(flood, rv_box_shift(top, 0, box.height - 1), 0, -1);
    panel->slope = below - above;
    return above >= 0 && below >= 0 && follow_side(flood, left, 1, 0) >= 0 &&
           follow_side(flood, rv_box_shift(left, box.width - 1, 0), -1, 0) >= 0;
}

GArray *rv_panels_find(const RvEdges *edges)
{
    guint32 count = edges->width * edges->height;
    g_autofree guint32 *owners = g_new0(guint32, count);
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(guint32));
    Flood flood = { edges, owners, .stack = stack };
    GArray *panels = g_array_new(FALSE, FALSE, sizeof(RvPanel));
    for (guint32 at = 0; at < count; at++) {
        if (owners[at])
            continue;
        RvPanel panel = flood_from(&flood, at);
        if (is_rectangle(&flood, &panel))
            g_array_append_val(panels, panel);
    }
    return panels;
}
