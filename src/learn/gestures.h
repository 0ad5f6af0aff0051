/* gestures.h: what the clerk meant by a run of raw events. */
#pragma once

#include "record/session.h"
#include "workflow/workflow.h"

typedef struct {
    RvAction action;
    RvDesktopPoint at, to; /* `to` is where a drag ended */
    RvButton button;
    int times;
    guint modifiers;
    int notches_x, notches_y;
    GString *text;  /* typed, with its corrections applied; or a chord */
    char *caption;  /* of what was clicked, folded; filled in by alignment, where it has one */
    gint64 time_ms; /* of its last press */
    /* Pictures' ids, lent by the session. `calm` is from before the pointer came, `before` shows
     * its hover, and `late` is the last look at the result, which may show the next hover. */
    const char *calm, *before, *after, *late;
} RvGesture;

/* A GArray of RvGesture. */
GArray *rv_gestures_from(const RvRawSession *session);

static inline RvFramePoint rv_gesture_point(const RvGesture *gesture, const RvScreenState *state)
{
    return rv_desktop_point_to_frame(gesture->at, rv_frame_origin(rv_state_get_frame(state)));
}
