/* sketch.h: a quick search of a whole frame for what is outlined like a picture.
 *
 * Design: a sketch keeps the direction of each edge but not which side is the brighter, and little
 * of its strength, so a theme hardly changes it. Only cells that hold an edge are kept, and most of
 * a screen holds none. */
#pragma once

#include "vision/edges.h"

typedef struct RvSketch RvSketch;

RvSketch *rv_sketch_new(const RvEdges *edges);
void rv_sketch_free(RvSketch *sketch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvSketch, rv_sketch_free)

/* Where a picture lies on a frame, to a fraction of a pixel. */
typedef struct {
    double x, y; /* of its centre */
    double scale;
    double likeness;
} RvPose;

/* Adds to `poses` (RvPose) the places that are worth a closer look at this scale. */
void rv_sketch_search(const RvSketch *screen, const RvSketch *picture, double scale, GArray *poses);
