/* patch.h: a small, softened copy of part of a frame, for a close comparison.
 *
 * Design: softening removes what scaling and compression add. What is left must agree everywhere,
 * since look-alike icons differ only by a badge. */
#pragma once

#include "vision/sketch.h"
#include "vision/sums.h"

/* Brightness, blueness, redness, and nothing. */
typedef RvFour RvShade;

typedef struct {
    int width, height;
    RvShade shades[];
} RvPatch;

/* What `picture` would cover of `frame`, in `width` by `height` samples. Free with g_free. */
RvPatch *rv_patch_cut(const RvFrame *frame, const RvFrame *picture, RvPose pose, int width,
                      int height);

/* From -1 to 1: how the slopes of brightness agree; negative when light and dark are swapped. */
double rv_patch_correlation(const RvPatch *a, const RvPatch *b);

/* From 0 to 1: the correlation, less what the worst spot and the colours say against it. */
double rv_patch_likeness(const RvPatch *a, const RvPatch *b, gboolean on_other_ground);
