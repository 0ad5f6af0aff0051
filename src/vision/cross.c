#include "vision/cross.h"

#include <stdlib.h>

enum {
    LEAST_SIDE = 6, /* Openbox's; parts of letters pass for smaller ones */
    /* Levels by which its faintest stroke passes its fullest notch; JPEG leaves little more. */
    LEAST_CLEARNESS = 12,
};

typedef struct {
    int least, most;
} Range;

static void widen(Range *range, int value)
{
    *range = (Range){ MIN(range->least, value), MAX(range->most, value) };
}

/* The brightness `in` pixels from each of the square's sides, at their middles. */
static void add_notches(const RvEdges *edges, RvBox square, int in, Range *range)
{
    int near = (square.width - 1) / 2;
    int far = square.width / 2;
    const int depths[] = { in, square.width - 1 - in };
    for (gsize i = 0; i < G_N_ELEMENTS(depths); i++) {
        int x = square.x + depths[i];
        int y = square.y + depths[i];
        widen(range,
              (rv_edges_grey(edges, x, square.y + near) + rv_edges_grey(edges, x, square.y + far)) /
                  2);
        widen(range,
              (rv_edges_grey(edges, square.x + near, y) + rv_edges_grey(edges, square.x + far, y)) /
                  2);
    }
}

static int gap_between(Range a, Range b)
{
    return MAX(a.least - b.most, b.least - a.most);
}

/* How far all of both diagonals stand out from all four notches between them. */
static int clearness(const RvEdges *edges, RvBox square)
{
    Range notches = { G_MAXUINT8, 0 };
    Range strokes = { G_MAXUINT8, 0 };
    add_notches(edges, square, 0, &notches);
    add_notches(edges, square, square.width / 8, &notches);
    for (int i = 0; i < square.width && gap_between(notches, strokes) >= LEAST_CLEARNESS; i++) {
        widen(&strokes, rv_edges_grey(edges, square.x + i, square.y + i));
        widen(&strokes, rv_edges_grey(edges, rv_box_right(square) - 1 - i, square.y + i));
    }
    return gap_between(notches, strokes);
}

RvBox rv_cross_find(const RvEdges *edges, RvBox area, int largest_side)
{
    RvBox clearest = { 0 };
    int most = LEAST_CLEARNESS;
    for (int side = LEAST_SIDE; side <= largest_side; side++) {
        RvBox starts =
            rv_box_intersect(rv_box_shift(area, -side / 2, -side / 2),
                             (RvBox){ 0, 0, edges->width - side + 1, edges->height - side + 1 });
        for (int y = starts.y; y < rv_box_bottom(starts); y++) {
            for (int x = starts.x; x < rv_box_right(starts); x++) {
                RvBox square = { x, y, side, side };
                int clear = clearness(edges, square);
                if (clear >= most) {
                    most = clear;
                    clearest = square;
                }
            }
        }
    }
    return clearest;
}
