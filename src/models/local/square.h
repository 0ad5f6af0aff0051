/* square.h: a picture as CLIP and OWLv2 take it. */
#pragma once

#include "base/base.h"

typedef enum {
    RV_BICUBIC,          /* as Pillow resizes */
    RV_BLURRED_BILINEAR, /* as scikit-image does */
} RvFilter;

/* The picture, padded with black on the right or below, resized to `side` and normalised: a plane
 * of red, one of green and one of blue. Free with g_free. */
float *rv_square_new(const RvFrame *picture, int side, RvFilter filter);
