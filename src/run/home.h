/* home.h: gets back to the start screen between rows. */
#pragma once

#include "run/robot.h"

typedef struct {
    const RvWorkflow *workflow;
    RvScreenState *state; /* when it was last there, or NULL */
} RvHome;

/* Whether the start screen shows, once what an earlier row left open has been closed. */
gboolean rv_home_reach(RvHome *home, RvRobot *robot);

/* Clicks a button that saves nothing, if it is still there. Returns whether anything changed. */
gboolean rv_home_press(RvRobot *robot, RvBox button);

/* The workflow to call first, such as a login, if its screen shows and the task's does not. */
const RvCall *rv_home_find_opening(const RvHome *home, RvScreenState *state);

void rv_home_clear(RvHome *home);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RvHome, rv_home_clear)
