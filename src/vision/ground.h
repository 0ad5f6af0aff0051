/* ground.h: what lies behind an icon, which a theme or a highlight changes. */
#pragma once

#include "vision/colour.h"

/* The median colour along the inside of the box's border. */
RvColour rv_ground_of(const RvFrame *frame, RvBox box);

/* An icon as it would look on another ground. One picture cannot tell a hole, as in a ring, from
 * paint of the ground's colour, so the caller says which. */
RvFrame *rv_ground_replace(const RvFrame *picture, RvColour ground, gboolean has_holes);

/* Whether the frame shows, from `corner`, the very same drawing on another ground: each pixel is as
 * it was, or has let some of the new ground through. This tells a pale icon, whose outline only a
 * dark ground brings out. */
gboolean rv_ground_is_all_that_differs(const RvFrame *picture, const RvFrame *frame,
                                       RvFramePoint corner);
