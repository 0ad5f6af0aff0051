/* outlines.h: small squares, discs and diamonds that stand alone on a plain background.
 *
 * Design: an outline is tested as a whole, each point against the contrast that it has there. So a
 * faint rim, a bevel that is dark on one side and light on the other, and JPEG's ripples all pass.
 */
#pragma once

#include "vision/edges.h"

typedef enum { RV_SQUARE, RV_DISC, RV_DIAMOND, RV_SHAPE_COUNT } RvShape;

typedef struct {
    RvBox box;
    RvShape shape;
    int background;   /* brightness */
    int rim;          /* the usual brightness just inside the outline */
    gboolean is_even; /* the rim is that bright all the way round */
    double fit;       /* 0 to 1 */
} RvOutline;

/* A GArray of RvOutline, whose middles are in `area`. One shape may give several, a pixel apart. */
GArray *rv_outlines_find(const RvEdges *edges, RvBox area, int largest_side);

/* The brightness at an offset from the middle of a box that lies inside the picture's border. */
int rv_grey_from_middle(const RvEdges *edges, RvBox box, double dx, double dy);
