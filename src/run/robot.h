/* robot.h: eyes and hands for one run, and its patience.
 *
 * Design: a lost screen, a failed journal or a stop is a fault that stays. After it no input is
 * sent and every wait ends at once, so the steps need not check for it at each turn. */
#pragma once

#include "run/run.h"

/* Milliseconds. */
enum {
    RV_PATIENCE = 30000,       /* for an effect: a search across the hospital can take 20 s */
    RV_SHORT_PATIENCE = 10000, /* for a target, on a screen that has answered already */
    RV_GRACE = 3000, /* for an effect that may not show, as when the tab is open already */
    RV_STILL = 120,  /* without change, for drawing to be over; animations step faster */
};

typedef gboolean (*RvCondition)(RvScreenState *state, gpointer data);

typedef struct {
    const RvRunSetting *setting;
    RvScreenState *state; /* the latest look */
    GError *fault;
    RvCondition alarm; /* asked of each new frame, if set: it makes a fault of RV_ERROR_REFUSED */
    gpointer alarm_data;
    gint64 changed_ms; /* when the screen last changed, or was given a reason to */
    RvFramePoint pointer;
    RvFramePoint clicked;
    gint64 clicked_ms;
} RvRobot;

void rv_robot_clear(RvRobot *robot);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RvRobot, rv_robot_clear)

gint64 rv_robot_now(const RvRobot *robot);

/* Whether there was a new frame. */
gboolean rv_robot_look(RvRobot *robot);

/* Whether the condition came to hold. It is asked once for each new frame. */
gboolean rv_robot_wait(RvRobot *robot, RvCondition holds, gpointer data, int patience_ms);

/* As rv_robot_wait, but the condition must still hold once the screen has been still for a time. */
gboolean rv_robot_wait_settled(RvRobot *robot, RvCondition holds, gpointer data, int patience_ms,
                               int still_ms);

/* Until the screen has been still for `still_ms`, or has shown that it never will be. */
void rv_robot_settle(RvRobot *robot, int still_ms);

/* For input with no effect of its own to wait for: whether anything changed, soon. */
gboolean rv_robot_await_change(RvRobot *robot, RvScreenState *before);

void rv_robot_move(RvRobot *robot, RvFramePoint to);
void rv_robot_click(RvRobot *robot, const RvStep *step);
void rv_robot_drag(RvRobot *robot, RvButton button, RvFramePoint to);
void rv_robot_scroll(RvRobot *robot, int notches_x, int notches_y);
void rv_robot_type(RvRobot *robot, const char *text);
void rv_robot_chord(RvRobot *robot, const char *chord);

/* Waits, if need be, so that a click at the pointer will not make a double click of the last. */
void rv_robot_part_clicks(RvRobot *robot);
