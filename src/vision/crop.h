/* crop.h: a mark's pixels, made ready for the OCR engine. */
#pragma once

#include "vision/marks.h"
#include "vision/ocr.h"

/* A crop is this much larger than its mark on each side, for the faint rim of smoothed letters. */
enum { RV_CROP_RIM = 1 };

/* Black on white at full contrast, whatever the theme, and without the caret. Free with g_free. */
RvGreyImage *rv_crop_cut(const RvEdges *edges, const RvMark *mark);

/* Small letters that are not smoothed hang together by the corners of their pixels, and stand one
 * pixel apart. This draws them RV_CROP_REDRAWN times as large, with those joints filled and a
 * little more room between them. NULL for any other crop. Free with g_free. */
enum { RV_CROP_REDRAWN = 2 };
RvGreyImage *rv_crop_redraw(const RvGreyImage *crop);

typedef struct {
    int margin_x, margin_y; /* of white */
    gboolean soft;          /* rounds off the steps of bitmap fonts */
    float gain;             /* over 1, thickens the strokes */
} RvEnlargement;

/* Free with g_free. */
RvGreyImage *rv_crop_enlarge(const RvGreyImage *crop, double zoom_x, double zoom_y,
                             const RvEnlargement *how);

static inline gsize rv_grey_image_size(const RvGreyImage *image)
{
    return sizeof *image + (gsize)image->width * image->height;
}
