/* pause.c: waits while a person has control, and sees what they did with it. */
#include "run/robot.h"

enum {
    CHECK_EVERY_MS = 50, /* longer than a press takes to be heard of, and shorter than its effect */
};

/* The innermost window around the robot's last click; else the whole screen. */
static RvBox find_workplace(const RvRobot *robot, RvScreenState *state)
{
    RvBox best = rv_frame_bounds(rv_state_get_frame(state));
    const GArray *windows = rv_state_get_windows(state);
    for (guint i = 0; i < windows->len; i++) {
        RvBox box = g_array_index(windows, RvWindow, i).box;
        if (rv_box_contains(box, robot->clicked) && box.width < best.width)
            best = box;
    }
    return best;
}

static RvScreenState *see_part(const RvRobot *robot, RvScreenState *state, RvBox box)
{
    g_autoptr(RvFrame) part = rv_frame_crop(rv_state_get_frame(state), box);
    return rv_state_new(robot->setting->reader, part);
}

static gboolean reads_the_same(const RvRobot *robot, RvScreenState *then)
{
    RvBox box = find_workplace(robot, then);
    if (!rv_box_meets(box, rv_frame_bounds(rv_state_get_frame(robot->state))))
        return FALSE;
    g_autoptr(RvScreenState) before = see_part(robot, then, box);
    g_autoptr(RvScreenState) after = see_part(robot, robot->state, box);
    return !rv_changes_text(before, after, 0);
}

RvPauseEnd rv_robot_sit_out(RvRobot *robot)
{
    const RvRunSetting *setting = robot->setting;
    if (!g_error_matches(robot->fault, RV_ERROR, RV_ERROR_PAUSED))
        return RV_NOT_PAUSED;
    gint64 since = rv_robot_now(robot);
    rv_robot_tell(robot, RV_NEWS_PAUSED, 0);
    /* The robot's own last input may still show, until the person presses something. */
    g_autoptr(RvScreenState) untouched = robot->state ? rv_state_ref(robot->state) : NULL;
    g_autoptr(RvFrame) latest = NULL;
    while (g_error_matches(robot->fault, RV_ERROR, RV_ERROR_PAUSED)) {
        RvOrders orders = setting->get_orders(setting->data);
        if (latest && orders.presses == robot->presses) {
            g_clear_pointer(&untouched, rv_state_unref);
            untouched = rv_state_new(setting->reader, latest);
        }
        RvFrame *frame = NULL;
        if (orders.pause && !orders.stop &&
            rv_screen_grab(setting->screen, &frame, NULL) != RV_GRAB_LOST) {
            if (frame) {
                g_clear_pointer(&latest, rv_frame_unref);
                latest = frame;
            }
            setting->clock->sleep_ms(setting->clock, CHECK_EVERY_MS);
            continue;
        }
        g_clear_error(&robot->fault);
        if (latest)
            rv_robot_see(robot, latest);
        g_clear_pointer(&latest, rv_frame_unref);
        rv_robot_look(robot);
    }
    guint presses = setting->get_orders(setting->data).presses;
    gboolean was_pressed = presses != robot->presses;
    robot->presses = presses;
    robot->is_unanswered = FALSE;
    if (!robot->fault)
        rv_robot_tell(robot, RV_NEWS_RESUMED, rv_robot_now(robot) - since);
    if (!was_pressed || !untouched)
        return RV_LEFT_ALONE;
    return reads_the_same(robot, untouched) ? RV_FOCUS_MOVED : RV_WORKED_ON;
}
