/* frame.h: one picture of the desktop, over all its monitors, or a piece of one.
 *
 * Design: a frame never changes once made, so any thread reads it with no lock. It is counted,
 * atomically, because a 1080p copy moves 8 MB.
 * Ownership: _new, _ref, _crop and _from_ give the caller a reference; _get_ lends. */
#pragma once

#include "base/geometry.h"

/* Blue, green, red, and one byte that means nothing. Rows have no padding. */
enum { RV_PIXEL_BYTES = 4 };

/* Four 4K monitors fit. */
enum { RV_FRAME_MAX_SIDE = 16384, RV_FRAME_MAX_PIXELS = 40 * 1000 * 1000 };

typedef struct RvFrame RvFrame;

/* Adds its own reference to `bgrx`. */
RvFrame *rv_frame_new(GBytes *bgrx, int width, int height, RvDesktopPoint origin);
/* What was just grabbed of a desktop. `area` and the `monitors`, a GArray of RvBox, are in the
 * desktop's pixels. */
RvFrame *rv_frame_new_grabbed(GBytes *bgrx, RvBox area, const GArray *monitors);
RvFrame *rv_frame_ref(RvFrame *frame);
void rv_frame_unref(RvFrame *frame);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvFrame, rv_frame_unref)

int rv_frame_width(const RvFrame *frame);
int rv_frame_height(const RvFrame *frame);
RvBox rv_frame_bounds(const RvFrame *frame);
RvDesktopPoint rv_frame_origin(const RvFrame *frame);
GBytes *rv_frame_get_pixels(const RvFrame *frame);
const guint8 *rv_frame_get_row(const RvFrame *frame, int y);

/* When it was grabbed, in milliseconds since 1970; 0 for a file, a kept picture or a piece. */
gint64 rv_frame_time_ms(const RvFrame *frame);

/* At least one, then an empty box. A frame that names none is one monitor. */
const RvBox *rv_frame_get_monitors(const RvFrame *frame);

/* The first monitor that holds the point; the whole frame if none does. */
RvBox rv_frame_monitor_at(const RvFrame *frame, RvFramePoint point);

/* Where it lies on the desktop, and a GArray of RvBox for its monitors there. */
RvBox rv_frame_area(const RvFrame *frame);
GArray *rv_frame_monitor_areas(const RvFrame *frame);

/* Black all over, or too small to be a desktop. */
gboolean rv_frame_is_blank(const RvFrame *frame);

/* `box` must meet the frame, and is cut to it. */
RvFrame *rv_frame_crop(const RvFrame *frame, RvBox box);

/* By the least whole factor that brings it within `most_width`. */
RvFrame *rv_frame_shrink(const RvFrame *frame, int most_width);

/* The smallest box around all that differs: empty if nothing does, all of `b` if the sizes do. */
RvBox rv_frame_difference(const RvFrame *a, const RvFrame *b);

/* For a picture from outside, before it is decoded. */
gboolean rv_frame_check_size(gint64 width, gint64 height, GError **error);

GBytes *rv_frame_to_png(const RvFrame *frame);
GBytes *rv_frame_to_jpeg(const RvFrame *frame, int quality); /* 1 to 100 */
RvFrame *rv_frame_from_png(GBytes *png, GError **error);
RvFrame *rv_frame_from_jpeg(GBytes *jpeg, GError **error);
/* Either, by its first bytes. */
RvFrame *rv_frame_decode(GBytes *bytes, GError **error);
