/* pictures.h: where a screen shows a picture, at whatever scale and in whatever theme. */
#pragma once

#include "vision/state.h"

typedef struct {
    RvBox box;
    double scale;
    double likeness; /* up to 1 */
    gboolean on_other_ground;
} RvPictureSighting;

/* A GArray of RvPictureSighting, none over another. The picture has a rim of plain ground. */
GArray *rv_picture_find(RvScreenState *state, const RvFrame *picture, double least_scale,
                        double most_scale, double least_likeness);
