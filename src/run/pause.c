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

static gboolean has_flipped_a_toggle(RvScreenState *before, RvScreenState *after)
{
    g_autoptr(GArray) changes = rv_changes_find(before, after);
    for (guint i = 0; i < changes->len; i++) {
        RvBox change = g_array_index(changes, RvBox, i);
        /* A focus ring around its label may be part of the same change. */
        RvFramePoint point = { change.x + MIN(change.width, change.height) / 2,
                               rv_box_centre(change).y };
        RvToggle then;
        RvToggle now;
        if (rv_toggle_at(before, point, &then) && rv_toggle_at(after, point, &now) &&
            then.checked != now.checked)
            return TRUE;
    }
    return FALSE;
}

static gboolean reads_the_same(const RvRobot *robot, RvScreenState *then)
{
    RvBox box = find_workplace(robot, then);
    if (!rv_box_meets(box, rv_frame_bounds(rv_state_get_frame(robot->state))))
        return FALSE;
    g_autoptr(RvScreenState) before = see_part(robot, then, box);
    g_autoptr(RvScreenState) after = see_part(robot, robot->state, box);
    return !rv_changes_text(before, after, 0) && !has_flipped_a_toggle(before, after);
}

static void replace(RvFrame **frame, RvFrame *other)
{
    g_clear_pointer(frame, rv_frame_unref);
    *frame = other;
}

static void watch_person(RvRobot *robot, RvFrame **untouched)
{
    const RvRunSetting *setting = robot->setting;
    g_autoptr(RvFrame) latest = NULL;
    g_clear_error(&robot->fault);
    for (RvOrders orders = setting->get_orders(setting->data);
         orders.pause && !orders.stop && !robot->fault;
         orders = setting->get_orders(setting->data)) {
        if (latest && orders.presses == robot->presses && *untouched != latest &&
            !rv_frame_is_blank(latest))
            replace(untouched, rv_frame_ref(latest));
        RvFrame *frame = NULL;
        if (rv_screen_grab(setting->screen, &frame, &robot->fault) == RV_GRAB_NEW)
            replace(&latest, frame);
        setting->clock->sleep_ms(setting->clock, CHECK_EVERY_MS);
    }
    if (latest && !robot->fault)
        rv_robot_see(robot, latest);
    rv_robot_look(robot);
}

RvPauseEnd rv_robot_sit_out(RvRobot *robot)
{
    const RvRunSetting *setting = robot->setting;
    if (!g_error_matches(robot->fault, RV_ERROR, RV_ERROR_PAUSED))
        return RV_NOT_PAUSED;
    gint64 since = rv_robot_now(robot);
    rv_robot_tell(robot, RV_NEWS_PAUSED, 0);
    /* The robot's own last input may still show, until the person presses something. */
    g_autoptr(RvFrame) untouched =
        robot->state ? rv_frame_ref(rv_state_get_frame(robot->state)) : NULL;
    /* The last look may wait for a blank screen, and meet another pause. */
    while (g_error_matches(robot->fault, RV_ERROR, RV_ERROR_PAUSED))
        watch_person(robot, &untouched);
    guint presses = setting->get_orders(setting->data).presses;
    gboolean was_pressed = presses != robot->presses;
    robot->presses = presses;
    if (!robot->fault)
        rv_robot_tell(robot, RV_NEWS_RESUMED, rv_robot_now(robot) - since);
    if (!was_pressed || !untouched || !robot->state)
        return RV_LEFT_ALONE;
    g_autoptr(RvScreenState) then = rv_state_new(setting->reader, untouched);
    return reads_the_same(robot, then) ? RV_FOCUS_MOVED : RV_WORKED_ON;
}
