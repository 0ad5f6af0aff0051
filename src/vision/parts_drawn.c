/* parts_drawn.c: where a scene has strokes, rules, text and icons, on coarse grids. */
#include "vision/parts.h"

#include <math.h>

enum {
    SIDE = 8,
    CELLS = SIDE * SIDE,
    EDGE_KINDS = 4,  /* ink and rules, upright and level: the bits of RV_EDGE_INK | RV_EDGE_RULE */
    CORNER_CELL = 6, /* text heights: two lines of a form, or a short label */
};
G_STATIC_ASSERT(2 * EDGE_KINDS * CELLS == RV_IMAGE_VALUES && 2 * CELLS == RV_LAYOUT_VALUES);

/* Shared among the four nearest cells, so that a slight shift is a slight change. */
static void spread(float *grid, RvBox covered, int x, int y)
{
    if (!rv_box_contains(covered, (RvFramePoint){ x, y }))
        return;
    double across = CLAMP((x - covered.x) * (double)SIDE / covered.width - 0.5, 0, SIDE - 1);
    double down = CLAMP((y - covered.y) * (double)SIDE / covered.height - 0.5, 0, SIDE - 1);
    int column = MIN((int)across, SIDE - 2);
    int row = MIN((int)down, SIDE - 2);
    float right = (float)(across - column);
    float lower = (float)(down - row);
    float *cell = grid + row * SIDE + column;
    cell[0] += (1 - right) * (1 - lower);
    cell[1] += right * (1 - lower);
    cell[SIDE] += (1 - right) * lower;
    cell[SIDE + 1] += right * lower;
}

/* Roots keep a dense list from drowning a lone button. Without its mean and at unit length, a grid
 * says where, not how much: that depends on the theme. */
static void keep_the_pattern(float *grid, double weight)
{
    double mean = 0;
    double squares = 0;
    for (int i = 0; i < CELLS; i++) {
        grid[i] = sqrtf(grid[i]);
        mean += grid[i] / CELLS;
    }
    for (int i = 0; i < CELLS; i++)
        squares += (grid[i] - mean) * (grid[i] - mean);
    for (int i = 0; i < CELLS; i++)
        grid[i] = squares > 0 ? (float)((grid[i] - mean) * sqrt(weight / squares)) : 0;
}

/* A resized window stretches some of its content and keeps the rest by its top left corner. So
 * there are two views: one stretches with the scene, the other is measured in text heights. */
void rv_part_image(RvScreenState *state, RvBox scene, float *values)
{
    static const double RULES_WEIGHT = 0.35; /* against ink's 1: themes draw or omit borders */
    const RvEdges *edges = rv_state_get_edges(state);
    int reach = SIDE * CORNER_CELL * rv_state_text_height(state);
    RvBox corner = { scene.x, scene.y, reach, reach };
    for (int y = scene.y; y < rv_box_bottom(scene); y++) {
        for (int x = scene.x; x < rv_box_right(scene); x++) {
            guint8 flags = rv_edges_flags(edges, x, y);
            for (int kind = 0; flags && kind < EDGE_KINDS; kind++) {
                if (flags & 1 << kind) {
                    spread(values + kind * CELLS, scene, x, y);
                    spread(values + (EDGE_KINDS + kind) * CELLS, corner, x, y);
                }
            }
        }
    }
    for (int grid = 0; grid < 2 * EDGE_KINDS; grid++)
        keep_the_pattern(values + grid * CELLS,
                         1 << grid % EDGE_KINDS & RV_EDGE_RULE ? RULES_WEIGHT : 1);
}

/* A phrase counts where it starts, since its length is often a row's data. */
static RvFramePoint start_of(const RvMark *mark)
{
    return (RvFramePoint){ mark->box.x, rv_box_centre(mark->box).y };
}

void rv_part_layout(RvScreenState *state, RvBox scene, float *values)
{
    static const double ICONS_WEIGHT = 0.35; /* against text's 1: icons are told less surely */
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++)
        spread(values + (mark->is_icon ? CELLS : 0), scene, start_of(mark).x, start_of(mark).y);
    keep_the_pattern(values, 1);
    keep_the_pattern(values + CELLS, ICONS_WEIGHT);
}

guint64 rv_layout_signature(RvScreenState *state, RvBox scene)
{
    guint64 signature = 0;
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++) {
        RvFramePoint at = start_of(mark);
        if (rv_box_contains(scene, at))
            signature |= (guint64)1 << ((at.y - scene.y) * SIDE / scene.height * SIDE +
                                        (at.x - scene.x) * SIDE / scene.width);
    }
    return signature;
}
