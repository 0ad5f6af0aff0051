/* marks.h: ink gathered into phrases and icons, before anything is read. */
#pragma once

#include "vision/edges.h"

typedef struct {
    RvBox box;
    gboolean is_icon; /* by its shape; an icon drawn like letters is found out when it is read */
    RvBox caret;      /* a text cursor that touches it, or empty */
    int background;   /* brightness */
    int noise;        /* levels from the background that are a codec's specks, or 0 */
    int contrast;     /* the ink's brightness less the background's */
} RvMark;

/* A GArray of RvMark, from top to bottom. */
GArray *rv_marks_find(RvEdges *edges);
