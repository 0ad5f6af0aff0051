/* panels.h: rectangles of one colour, or of a gentle gradient: the inside of a field, a button, a
 * tab, a cell or a pane. Unlike rules, they show faint borders and boxes that have no border. */
#pragma once

#include "vision/edges.h"

typedef struct {
    RvBox box;
    int fill;  /* mean brightness */
    int slope; /* the bottom's brightness less the top's */
    gboolean taken;
} RvPanel;

/* A GArray of RvPanel, from top to bottom. */
GArray *rv_panels_find(const RvEdges *edges);
