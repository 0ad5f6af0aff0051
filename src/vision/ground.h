/* ground.h: what lies behind an icon, which a theme or a highlight changes. */
#pragma once

#include "base/base.h"

enum { RV_COLOUR_PARTS = 3 };

/* In the order of a frame's bytes. */
typedef struct {
    int parts[RV_COLOUR_PARTS];
} RvColour;

/* The largest difference between their parts. */
int rv_colour_distance(RvColour a, RvColour b);

/* The median colour along the inside of the box's border. */
RvColour rv_ground_of(const RvFrame *frame, RvBox box);

/* An icon as it would look on another ground. One picture cannot tell a hole, as in a ring, from
 * paint of the ground's colour, so the caller says which. */
RvFrame *rv_ground_replace(const RvFrame *picture, RvColour ground, gboolean has_holes);
