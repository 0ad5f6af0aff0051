/* cross.h: the diagonal cross that closes a window. */
#pragma once

#include "vision/edges.h"

/* The clearest cross, light or dark, whose centre is in `area`; or an empty box. */
RvBox rv_cross_find(const RvEdges *edges, RvBox area, int largest_side);
