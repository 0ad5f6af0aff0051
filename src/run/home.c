#include "run/home.h"

enum {
    MOST_ESCAPES = 4,    /* a message, over a dialog, over a menu, and one to spare */
    LEAST_LANDMARKS = 3, /* fewer may be a hint or a status on the start screen itself */
};
static const double SCREEN_SHOWING = 0.6;
static const double START_SHOWING = 0.5;

static gboolean shows_later_screen(const RvWorkflow *workflow, RvScreenState *state)
{
    for (guint i = 1; i < workflow->nodes->len; i++) {
        const RvNode *node = g_ptr_array_index(workflow->nodes, i);
        if (g_strv_length(node->landmarks) >= LEAST_LANDMARKS &&
            rv_labels_showing(state, node->landmarks) >= SCREEN_SHOWING)
            return TRUE;
    }
    return FALSE;
}

static gboolean is_left_open(const RvHome *home, RvScreenState *state)
{
    return shows_later_screen(home->workflow, state) ||
           (home->answers && rv_answer_buttons_beyond(state, home->answers) > 0);
}

static gboolean is_start(RvScreenState *state, gpointer data)
{
    const RvHome *home = data;
    const RvNode *start = g_ptr_array_index(home->workflow->nodes, 0);
    const RvTarget *first = rv_workflow_get_step(home->workflow, 0)->target;
    gboolean shows =
        first ? rv_locate_surroundings(first, state)
              : !start->landmarks[0] || rv_labels_showing(state, start->landmarks) >= START_SHOWING;
    return shows && !is_left_open(home, state);
}

gboolean rv_home_reach(RvHome *home, RvRobot *robot)
{
    gboolean reached = rv_robot_wait(robot, is_start, home, RV_GRACE);
    for (int escapes = 0;
         !reached && !robot->fault && escapes < MOST_ESCAPES && is_left_open(home, robot->state);
         escapes++) {
        g_autoptr(RvScreenState) before = rv_state_ref(robot->state);
        rv_robot_chord(robot, "Escape");
        rv_robot_await_change(robot, before);
        reached = rv_robot_wait(robot, is_start, home, RV_STILL);
    }
    if (!reached && !rv_robot_wait_settled(robot, is_start, home, RV_SHORT_PATIENCE, RV_STILL))
        return FALSE;
    rv_home_clear(home);
    home->answers = rv_answer_buttons(robot->state);
    return TRUE;
}

void rv_home_clear(RvHome *home)
{
    g_clear_pointer(&home->answers, g_array_unref);
}
