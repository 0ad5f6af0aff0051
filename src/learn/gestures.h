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
    gint64 began_ms, ended_ms;
    int wait_ms;               /* until the next one that is no rest; 0 for the last */
    int demonstration, number; /* from 1, as a person names it; rests are not counted */
    gboolean is_mended;        /* BackSpace took some of its text back */
    gboolean is_hidden;        /* some of its text is in the vault */
    gboolean is_kept;          /* a person ruled that it is no noise */
    gboolean gives_sub_rows;   /* it reads the table that the loop is over */
    RvRepeat repeat;
    /* Pictures' ids, lent by the session. `calm` is from before the pointer came, `before` shows
     * its hover, and `late` is the last look at the result, which may show the next hover. */
    const char *calm, *before, *after, *late;
} RvGesture;

/* A GArray of RvGesture. */
GArray *rv_gestures_from(const RvRawSession *session);
GArray *rv_gestures_new(void);

/* Of those from `first` to just before `end`. */
void rv_gestures_add_copies(GArray *gestures, const GArray *from, guint first, guint end);

/* Rests and scrolls only get somewhere, and differ from one row to the next. */
static inline gboolean rv_gesture_is_a_deed(const RvGesture *gesture)
{
    return gesture->action != RV_ACTION_HOVER && gesture->action != RV_ACTION_SCROLL;
}

/* The first from `index` on, going forward (1) or back (-1); or NULL. */
const RvGesture *rv_gestures_find_deed(const GArray *gestures, guint index, int direction);

/* Pixels across, and half as many down: two clicks on one control, or on one cell of a list. */
enum { RV_SAME_PLACE = 24 };
gboolean rv_gestures_are_near(const RvGesture *a, const RvGesture *b);

/* Whether they could be one step, whatever the row. */
gboolean rv_gestures_are_alike(const RvGesture *a, const RvGesture *b);

static inline RvFramePoint rv_gesture_point(const RvGesture *gesture, const RvScreenState *state)
{
    return rv_desktop_point_to_frame(gesture->at, rv_frame_origin(rv_state_get_frame(state)));
}
