/* capture.h: pictures of the root window, which spans every monitor.
 *
 * Design: a still screen costs one round trip. Otherwise a second reads the rows that DAMAGE names
 * straight into the new frame (see pool.h), and the other rows are copied from the last. */
#pragma once

#include "screen/screen.h"
#include "screen/x11/connection.h"

typedef struct RvCapture RvCapture;

/* `x11` must outlive it. */
RvCapture *rv_capture_new(RvX11 *x11, GError **error);
RvGrab rv_capture_grab(RvCapture *capture, RvFrame **frame, GError **error);
void rv_capture_free(RvCapture *capture);
