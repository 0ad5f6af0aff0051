/* likeness.h: how much a piece of a frame looks like a picture.
 *
 * Design: edges are compared, colour by colour, so a highlight behind an icon changes little while
 * a red badge in the place of a green one does. */
#pragma once

#include "base/base.h"

/* From 0 to 1: the best likeness within `slack` pixels of *box, which is moved to that place. The
 * picture is stretched to the box's size. */
double rv_likeness(const RvFrame *picture, const RvFrame *frame, RvBox *box, int slack);
