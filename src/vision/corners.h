/* corners.h: rectangles that could be windows, by their top corners.
 *
 * Design: a window's top edge and its sides end where they meet. The edges of a line in a list, or
 * of a pane, run into a side that goes on upwards. */
#pragma once

#include "base/base.h"

typedef struct {
    RvBox box;
    gboolean is_whole; /* each top corner shows, or lies at a monitor's edge */
} RvCornered;

/* A GArray of RvCornered, from top to bottom. A thick border gives several, nearly the same. */
GArray *rv_cornered_find(const RvFrame *frame);

/* How many more pixels of the outline of `box` show than are hidden, inside `within`. */
int rv_outline_balance(const RvFrame *frame, RvBox box, RvBox within);
