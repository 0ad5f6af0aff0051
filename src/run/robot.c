#include "run/robot.h"

#include <stdlib.h>

enum {
    LOOK_EVERY_MS = 15,
    RESTLESS_MS = 1500,     /* a screen that moves for longer has an animation of its own */
    DOUBLE_CLICK_MS = 550,  /* over Windows' 500 */
    DOUBLE_CLICK_REACH = 8, /* pixels */
};

void rv_robot_clear(RvRobot *robot)
{
    g_clear_pointer(&robot->state, rv_state_unref);
    g_clear_error(&robot->fault);
}

gint64 rv_robot_now(const RvRobot *robot)
{
    return robot->setting->clock->now_ms(robot->setting->clock);
}

static gboolean is_able(RvRobot *robot)
{
    if (!robot->fault && robot->setting->is_stopped(robot->setting->data))
        g_set_error_literal(&robot->fault, RV_ERROR, RV_ERROR_STOPPED, "The run was stopped.");
    return !robot->fault;
}

gboolean rv_robot_look(RvRobot *robot)
{
    g_autoptr(RvFrame) frame = NULL;
    if (!is_able(robot) ||
        rv_screen_grab(robot->setting->screen, &frame, &robot->fault) != RV_GRAB_NEW)
        return FALSE;
    g_autoptr(RvScreenState) former = robot->state;
    robot->state = rv_state_new(robot->setting->reader, frame);
    if (!former || rv_changes_exist(former, robot->state, (RvBox){ 0 }))
        robot->changed_ms = rv_robot_now(robot);
    if (robot->alarm && robot->alarm(robot->state, robot->alarm_data))
        g_set_error_literal(&robot->fault, RV_ERROR, RV_ERROR_REFUSED, "A known error shows.");
    return TRUE;
}

static void pause_briefly(const RvRobot *robot)
{
    robot->setting->clock->sleep_ms(robot->setting->clock, LOOK_EVERY_MS);
}

gboolean rv_robot_wait(RvRobot *robot, RvCondition holds, gpointer data, int patience_ms)
{
    gint64 deadline = rv_robot_now(robot) + patience_ms;
    rv_robot_look(robot);
    for (gboolean is_new = TRUE; !robot->fault; is_new = rv_robot_look(robot)) {
        if (is_new && holds(robot->state, data))
            return TRUE;
        if (rv_robot_now(robot) >= deadline)
            break;
        pause_briefly(robot);
    }
    return FALSE;
}

void rv_robot_settle(RvRobot *robot, int still_ms)
{
    gint64 deadline = rv_robot_now(robot) + RESTLESS_MS;
    for (rv_robot_look(robot); !robot->fault; rv_robot_look(robot)) {
        gint64 now = rv_robot_now(robot);
        if (now - robot->changed_ms >= still_ms || now >= deadline)
            break;
        pause_briefly(robot);
    }
}

gboolean rv_robot_wait_settled(RvRobot *robot, RvCondition holds, gpointer data, int patience_ms,
                               int still_ms)
{
    gint64 deadline = rv_robot_now(robot) + patience_ms;
    do {
        if (!rv_robot_wait(robot, holds, data, (int)MAX(0, deadline - rv_robot_now(robot))))
            return FALSE;
        g_autoptr(RvScreenState) judged = rv_state_ref(robot->state);
        rv_robot_settle(robot, still_ms);
        if (!robot->fault && (robot->state == judged || holds(robot->state, data)))
            return TRUE;
    } while (rv_robot_now(robot) < deadline);
    return FALSE;
}

static gboolean has_changed(RvScreenState *state, gpointer before)
{
    return rv_changes_exist(before, state, (RvBox){ 0 });
}

gboolean rv_robot_await_change(RvRobot *robot, RvScreenState *before)
{
    return rv_robot_wait_settled(robot, has_changed, before, RV_GRACE, RV_STILL);
}

/* The screen to send input to, or NULL after a fault. */
static RvScreen *hands(RvRobot *robot)
{
    robot->changed_ms = rv_robot_now(robot);
    return is_able(robot) ? robot->setting->screen : NULL;
}

static RvDesktopPoint on_desktop(const RvRobot *robot, RvFramePoint point)
{
    return rv_frame_point_to_desktop(point, rv_frame_origin(rv_state_get_frame(robot->state)));
}

void rv_robot_move(RvRobot *robot, RvFramePoint to)
{
    RvScreen *screen = hands(robot);
    if (screen && rv_screen_move(screen, on_desktop(robot, to), &robot->fault))
        robot->pointer = to;
}

void rv_robot_part_clicks(RvRobot *robot)
{
    gboolean is_near = abs(robot->pointer.x - robot->clicked.x) <= DOUBLE_CLICK_REACH &&
                       abs(robot->pointer.y - robot->clicked.y) <= DOUBLE_CLICK_REACH;
    while (is_near && rv_robot_now(robot) - robot->clicked_ms < DOUBLE_CLICK_MS)
        pause_briefly(robot);
}

void rv_robot_click(RvRobot *robot, const RvStep *step)
{
    RvScreen *screen = hands(robot);
    if (screen)
        rv_screen_click(screen, step->button, step->times, step->modifiers, &robot->fault);
    robot->clicked = robot->pointer;
    robot->clicked_ms = rv_robot_now(robot);
}

void rv_robot_drag(RvRobot *robot, RvButton button, RvFramePoint to)
{
    RvScreen *screen = hands(robot);
    if (screen && rv_screen_drag(screen, button, on_desktop(robot, to), &robot->fault))
        robot->pointer = to;
}

void rv_robot_scroll(RvRobot *robot, int notches_x, int notches_y)
{
    RvScreen *screen = hands(robot);
    if (screen)
        rv_screen_scroll(screen, notches_x, notches_y, &robot->fault);
}

void rv_robot_type(RvRobot *robot, const char *text)
{
    RvScreen *screen = hands(robot);
    if (screen)
        rv_screen_type(screen, text, &robot->fault);
    robot->changed_ms = rv_robot_now(robot);
}

void rv_robot_chord(RvRobot *robot, const char *chord)
{
    RvScreen *screen = hands(robot);
    if (screen)
        rv_screen_chord(screen, chord, &robot->fault);
}
