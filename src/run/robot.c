#include "run/robot.h"

#include "run/sight.h"

#include <stdlib.h>

enum {
    LOOK_EVERY_MS = 15,     /* a display draws no faster */
    LIKELY_STILL_MS = 35,   /* two of its frames: from then on, reading is seldom wasted */
    EAGER_LOOK_MS = 4,      /* just after input, since each wait for stillness starts at a look */
    EAGER_FOR_MS = 40,      /* by when a local application has answered, or will take its time */
    ECHO_MS = 20,           /* for the last key to be drawn: half a text is not worth reading */
    RESTLESS_MS = 1500,     /* a screen that moves for longer has an animation of its own */
    DOUBLE_CLICK_MS = 550,  /* over Windows' 500 */
    DOUBLE_CLICK_REACH = 8, /* pixels */
    KEYS_AT_ONCE = 16,      /* some 80 ms of typing, between two checks for a stop */
};

static void clear_heal(gpointer data)
{
    RvHeal *heal = data;
    g_free(heal->evidence);
    g_free(heal->message);
    g_free(heal->caption);
    g_clear_pointer(&heal->frame, rv_frame_unref);
}

RvRobot rv_robot_start(const RvRunSetting *setting, const RvWorkflow *workflow)
{
    RvRobot robot = { setting, workflow, .heals = g_array_new(FALSE, FALSE, sizeof(RvHeal)),
                      .pulse = { .lively = g_array_new(FALSE, FALSE, sizeof(RvMark)),
                                 .dull = g_array_new(FALSE, FALSE, sizeof(RvHash)),
                                 .unlit = g_ptr_array_new(),
                                 .stirred = g_array_new(FALSE, FALSE, sizeof(RvBox)) } };
    g_array_set_clear_func(robot.heals, clear_heal);
    return robot;
}

void rv_robot_clear(RvRobot *robot)
{
    g_clear_pointer(&robot->state, rv_state_unref);
    g_clear_error(&robot->fault);
    g_array_unref(robot->heals);
    g_array_unref(robot->pulse.lively);
    g_array_unref(robot->pulse.dull);
    g_ptr_array_unref(robot->pulse.unlit);
    g_array_unref(robot->pulse.stirred);
}

gboolean rv_robot_choose_way(RvRobot *robot)
{
    if (rv_robot_is_rerouted(robot))
        g_clear_error(&robot->fault);
    if (robot->fault || !rv_screen_choose_way(robot->setting->screen))
        return FALSE;
    RvPulse *pulse = &robot->pulse;
    g_ptr_array_set_size(pulse->unlit, 0);
    *pulse =
        (RvPulse){ g_array_set_size(pulse->lively, 0), .dull = g_array_set_size(pulse->dull, 0),
                   .unlit = pulse->unlit, .stirred = g_array_set_size(pulse->stirred, 0) };
    rv_robot_take_as_answered(robot);
    robot->may_be_frozen = FALSE;
    rv_robot_note_heal(robot, RV_HEAL_THAWED, "The robot took the other way to the desktop.");
    return TRUE;
}

gint64 rv_robot_now(const RvRobot *robot)
{
    return robot->setting->clock->now_ms(robot->setting->clock);
}

void rv_robot_tell(const RvRobot *robot, RvNewsKind kind, gint64 lasted_ms)
{
    robot->setting->tell(&(RvNews){ kind, robot->row, robot->step, lasted_ms, robot->state },
                         robot->setting->data);
}

void rv_robot_fail(RvRobot *robot, const GError *trouble)
{
    if (trouble && g_error_matches(robot->fault, RV_ERROR, RV_ERROR_PAUSED))
        g_clear_error(&robot->fault);
    if (trouble && !robot->fault)
        robot->fault = g_error_copy(trouble);
}

RvHeal *rv_robot_note_heal(RvRobot *robot, RvHealKind kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    RvHeal heal = { kind, robot->step, g_strdup_vprintf(format, arguments) };
    va_end(arguments);
    g_array_append_val(robot->heals, heal);
    return &g_array_index(robot->heals, RvHeal, robot->heals->len - 1);
}

static gboolean is_able(RvRobot *robot)
{
    RvOrders orders = robot->setting->get_orders(robot->setting->data);
    if (!robot->fault && orders.stop)
        g_set_error_literal(&robot->fault, RV_ERROR, RV_ERROR_STOPPED, "The run was stopped.");
    else if (!robot->fault && orders.pause)
        g_set_error_literal(&robot->fault, RV_ERROR, RV_ERROR_PAUSED, "The run was paused.");
    return !robot->fault;
}

static void sleep_for(const RvRobot *robot, int ms)
{
    robot->setting->clock->sleep_ms(robot->setting->clock, ms);
}

/* Until the next look, or `deadline` if that comes first. */
static void pause_briefly(const RvRobot *robot, gint64 deadline)
{
    gint64 now = rv_robot_now(robot);
    int usual_ms = now - robot->acted_ms < EAGER_FOR_MS ? EAGER_LOOK_MS : LOOK_EVERY_MS;
    sleep_for(robot, (int)CLAMP(deadline - now, 1, usual_ms));
}

static gboolean grab(RvRobot *robot)
{
    g_autoptr(RvFrame) frame = NULL;
    if (!is_able(robot) ||
        rv_screen_grab(robot->setting->screen, &frame, &robot->fault) != RV_GRAB_NEW)
        return FALSE;
    rv_robot_see(robot, frame);
    return TRUE;
}

/* Whether the picture came back. */
static gboolean outwait_blank(RvRobot *robot)
{
    gint64 since = rv_robot_now(robot);
    gint64 lasted = 0;
    robot->is_shaken = TRUE;
    for (; robot->is_blank && !robot->fault; grab(robot)) {
        gboolean was_told = lasted >= RV_GRACE;
        lasted = rv_robot_now(robot) - since;
        if (!was_told && lasted >= RV_GRACE)
            rv_robot_tell(robot, RV_NEWS_AWAY, lasted);
        if (lasted >= robot->setting->limits.hold_ms) {
            rv_robot_tell(robot, RV_NEWS_GAVE_UP, lasted);
            g_set_error_literal(&robot->fault, RV_ERROR, RV_ERROR_FROZEN,
                                "The screen stays black, or under 200 pixels wide or high.");
        }
        sleep_for(robot, LOOK_EVERY_MS);
    }
    if (!robot->is_blank && lasted >= RV_GRACE) {
        rv_robot_tell(robot, RV_NEWS_BACK, lasted);
        rv_robot_note_heal(robot, RV_HEAL_THAWED, "The screen was blank for %d s.",
                           (int)(lasted / 1000));
    }
    return !robot->is_blank;
}

void rv_robot_see(RvRobot *robot, RvFrame *frame)
{
    robot->is_blank = rv_frame_is_blank(frame);
    if (robot->is_blank)
        return;
    g_autoptr(RvScreenState) former = robot->state;
    robot->state = rv_state_new(robot->setting->reader, frame);
    rv_state_follow(robot->state, former);
    gint64 now = rv_robot_now(robot);
    if (!former || rv_changes_exist(former, robot->state, (RvBox){ 0 })) {
        robot->changed_ms = now;
        robot->changes++;
        if (robot->is_unanswered) {
            robot->has_answered = TRUE;
            robot->answered_ms = now;
        }
        robot->is_unanswered = FALSE;
    }
    rv_robot_heed_alarm(robot);
}

void rv_robot_heed_alarm(RvRobot *robot)
{
    if (robot->alarm && robot->alarm(robot->state, robot->alarm_data))
        g_set_error_literal(&robot->fault, RV_ERROR, RV_ERROR_REFUSED, "A known error shows.");
}

gboolean rv_robot_look(RvRobot *robot)
{
    gboolean is_new = grab(robot);
    return robot->is_blank ? outwait_blank(robot) : is_new;
}

static gboolean comes_to_hold(RvRobot *robot, RvCondition holds, gpointer data, gint64 deadline)
{
    rv_robot_look(robot);
    for (gboolean is_new = TRUE; !robot->fault; is_new = rv_robot_look(robot)) {
        if (is_new && holds(robot->state, data))
            return TRUE;
        if (rv_robot_now(robot) >= deadline)
            break;
        pause_briefly(robot, deadline);
    }
    return FALSE;
}

/* Every step asks this of the screen that it acts on, and it takes reading all of it. */
static void read_ahead(RvScreenState *state)
{
    g_array_unref(rv_answer_buttons(state));
}

void rv_robot_settle(RvRobot *robot, int still_ms)
{
    gint64 deadline = rv_robot_now(robot) + RESTLESS_MS;
    for (rv_robot_look(robot); !robot->fault; rv_robot_look(robot)) {
        gint64 end = MIN(robot->changed_ms + still_ms, deadline);
        gint64 now = rv_robot_now(robot);
        if (now >= end)
            break;
        if (now - robot->changed_ms >= LIKELY_STILL_MS) {
            read_ahead(robot->state);
            deadline += rv_robot_now(robot) - now; /* that was no restlessness */
        }
        pause_briefly(robot, end);
    }
}

gboolean rv_robot_watch(RvRobot *robot, RvCondition holds, gpointer data, int patience_ms,
                        int still_ms)
{
    gint64 deadline = rv_robot_now(robot) + patience_ms;
    do {
        if (!comes_to_hold(robot, holds, data, deadline))
            return FALSE;
        if (still_ms == 0)
            return TRUE;
        g_autoptr(RvScreenState) judged = rv_state_ref(robot->state);
        rv_robot_settle(robot, still_ms);
        if (!robot->fault && (robot->state == judged || holds(robot->state, data)))
            return TRUE;
    } while (rv_robot_now(robot) < deadline);
    return FALSE;
}

/* The screen to send input to, or NULL after a fault. */
static RvScreen *hands(RvRobot *robot)
{
    robot->changed_ms = robot->acted_ms = rv_robot_now(robot);
    return is_able(robot) ? robot->setting->screen : NULL;
}

/* The same, for a click or a key, which the screen owes an answer. */
static RvScreen *fingers(RvRobot *robot)
{
    RvScreen *screen = hands(robot);
    if (!screen)
        return NULL;
    robot->inputs++;
    if (!robot->is_unanswered)
        robot->unanswered_ms = robot->changed_ms;
    robot->is_unanswered = TRUE;
    g_array_set_size(robot->pulse.stirred, 0);
    return screen;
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
    gint64 left_ms = robot->clicked_ms + DOUBLE_CLICK_MS - rv_robot_now(robot);
    if (is_near && left_ms > 0)
        sleep_for(robot, (int)left_ms);
}

void rv_robot_click(RvRobot *robot, const RvStep *step)
{
    RvScreen *screen = fingers(robot);
    if (screen)
        rv_screen_click(screen, step->button, step->times, step->modifiers, &robot->fault);
    robot->clicked = robot->pointer;
    robot->clicked_ms = rv_robot_now(robot);
}

void rv_robot_drag(RvRobot *robot, RvButton button, RvFramePoint to)
{
    RvScreen *screen = fingers(robot);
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
    glong length = g_utf8_strlen(text, -1);
    for (glong done = 0; done < length; done += KEYS_AT_ONCE) {
        g_autofree char *keys = g_utf8_substring(text, done, MIN(done + KEYS_AT_ONCE, length));
        RvScreen *screen = fingers(robot);
        if (screen)
            rv_screen_type(screen, keys, &robot->fault);
    }
    robot->changed_ms = robot->acted_ms = rv_robot_now(robot);
    sleep_for(robot, ECHO_MS);
}

void rv_robot_chord(RvRobot *robot, const char *chord)
{
    RvScreen *screen = fingers(robot);
    if (screen)
        rv_screen_chord(screen, chord, &robot->fault);
}
