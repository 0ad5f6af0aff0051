/* waiting.c: how long a wait lasts. It is drawn out while the application shows that it is at work,
 * and held, with no click or key sent, while the screen is frozen, deaf, locked or gone. */
#include "run/robot.h"
#include "run/sight.h"

enum {
    MOST_STRETCH = 20, /* times the patience: an animation may be no sign of work */
    MOST_GRANTS = 3,   /* of more time, for what showed only as the pulse was taken */
};
/* In times the freeze's threshold. */
static const double BLIND_HOLD = 1.5;    /* with no pulse to take, input may just be ignored */
static const double GONE_HOLD = 3;       /* a viewer is back within a minute; a crash never */
static const double VIEWER_IN_DOUBT = 4; /* longer than any hiccup of the network */

typedef struct {
    gboolean is_on;
    gint64 since_ms;
    guint told; /* a bit for each RvNewsKind */
    guint resumes;
    gint64 limit_ms;
    const char *cause;
} Hold;

typedef struct {
    RvRobot *robot;
    gint64 started_ms, deadline_ms;
    int patience_ms, grants;
    gboolean is_last_look, was_stretched;
    RvHash hash; /* at the last heartbeat, with the count of changes */
    guint changes;
    gboolean has_beaten;
    gboolean has_thawed, has_thawed_late; /* at the last pulse; and after its time was up */
    Hold hold;
} Wait;

static gboolean beat(Wait *wait)
{
    RvHash hash = rv_hash_of(wait->robot->state);
    gboolean is_alive = wait->has_beaten && (!rv_hashes_are_alike(hash, wait->hash) ||
                                             wait->changes != wait->robot->changes);
    wait->hash = hash;
    wait->changes = wait->robot->changes;
    wait->has_beaten = TRUE;
    return is_alive;
}

static gint64 freezes(const Wait *wait, double times)
{
    return (gint64)(times * wait->robot->setting->limits.freeze_ms);
}

static gint64 held_for(const Wait *wait)
{
    return wait->hold.is_on ? rv_robot_now(wait->robot) - wait->hold.since_ms : 0;
}

static void tell_once(Wait *wait, RvNewsKind kind)
{
    const RvRunSetting *setting = wait->robot->setting;
    if (wait->hold.told & 1U << kind)
        return;
    wait->hold.told |= 1U << kind;
    wait->hold.resumes = setting->get_orders(setting->data).resumes;
    rv_robot_tell(wait->robot, kind, held_for(wait));
}

static void end_hold(Wait *wait)
{
    RvRobot *robot = wait->robot;
    if (held_for(wait) >= RV_GRACE && !robot->fault) {
        if (wait->hold.told)
            rv_robot_tell(robot, RV_NEWS_BACK, held_for(wait));
        rv_robot_note_heal(robot, RV_HEAL_THAWED,
                           "Nothing was sent until the screen answered, after %d s.",
                           (int)(held_for(wait) / 1000));
    }
    wait->hold = (Hold){ 0 };
}

/* Whether the hold may go on. At its limit the run ends with `cause`, if there is one. */
static gboolean hold_on(Wait *wait, gint64 since_ms, gint64 limit_ms, const char *cause)
{
    RvRobot *robot = wait->robot;
    since_ms = wait->hold.is_on ? wait->hold.since_ms : since_ms;
    gint64 lasted_ms = rv_robot_now(robot) - since_ms;
    if (lasted_ms < limit_ms) {
        wait->hold.is_on = TRUE;
        wait->hold.since_ms = since_ms;
        wait->hold.limit_ms = limit_ms;
        wait->hold.cause = cause;
        return TRUE;
    }
    if (wait->hold.told || cause)
        rv_robot_tell(robot, cause ? RV_NEWS_GAVE_UP : RV_NEWS_UNTOLD, lasted_ms);
    if (cause && !robot->fault)
        g_set_error_literal(&robot->fault, RV_ERROR, RV_ERROR_FROZEN, cause);
    wait->hold = (Hold){ 0 };
    return FALSE;
}

static gboolean hold_for_task(Wait *wait, RvPresence presence)
{
    RvRobot *robot = wait->robot;
    const RvLimits *limits = &robot->setting->limits;
    gboolean is_locked = presence == RV_LOCKED;
    robot->is_shaken = TRUE;
    if (!hold_on(wait, robot->changed_ms, is_locked ? limits->hold_ms : freezes(wait, GONE_HOLD),
                 is_locked ? "The desktop stays locked, or cut off."
                           : "The application has gone from the screen."))
        return FALSE;
    tell_once(wait, RV_NEWS_AWAY);
    return TRUE;
}

static gboolean hold_for_answer(Wait *wait, RvPulseVerdict verdict)
{
    RvRobot *robot = wait->robot;
    const RvLimits *limits = &robot->setting->limits;
    gboolean is_silent = rv_robot_lacks_answer(robot);
    gboolean is_certain = verdict == RV_PULSE_MISSING && is_silent;
    gboolean is_likely = verdict == RV_PULSE_MISSING ||
                         (is_silent && (verdict == RV_PULSE_FAINT || wait->patience_ms > RV_GRACE));
    if (!is_likely)
        return FALSE;
    if (!hold_on(wait, is_silent ? robot->unanswered_ms : rv_robot_now(robot),
                 is_certain ? limits->hold_ms : freezes(wait, BLIND_HOLD),
                 is_certain ? "The screen is frozen, or input no longer reaches the application."
                            : NULL)) {
        if (verdict == RV_PULSE_FAINT || !is_silent)
            rv_pulse_note_dull(robot);
        return FALSE;
    }
    robot->is_suspect = is_silent;
    robot->is_shaken |= verdict != RV_PULSE_UNKNOWN && held_for(wait) >= RV_GRACE;
    if (held_for(wait) >= limits->freeze_ms)
        tell_once(wait, RV_NEWS_FROZEN);
    if (held_for(wait) >= freezes(wait, VIEWER_IN_DOUBT))
        tell_once(wait, RV_NEWS_STILL_FROZEN);
    return TRUE;
}

/* With a person at hand, a frozen screen gets no hover until it stirs, or they say so. */
static gboolean is_left_to_a_person(Wait *wait, gboolean is_alive)
{
    const RvRunSetting *setting = wait->robot->setting;
    guint resumes = setting->get_orders(setting->data).resumes;
    gboolean is_left = setting->is_attended && (wait->hold.told & 1U << RV_NEWS_FROZEN) &&
                       !is_alive && resumes == wait->hold.resumes;
    wait->hold.resumes = resumes;
    return is_left;
}

static gboolean take_pulse(Wait *wait)
{
    RvRobot *robot = wait->robot;
    g_autoptr(RvScreenState) before = rv_state_ref(robot->state);
    RvPulseVerdict verdict = rv_pulse_take(
        robot, !rv_robot_lacks_answer(robot) || held_for(wait) >= robot->setting->limits.freeze_ms);
    if (robot->fault)
        return FALSE;
    beat(wait);
    if (verdict != RV_PULSE_ANSWERED && hold_for_answer(wait, verdict))
        return TRUE;
    gint64 now = rv_robot_now(robot);
    wait->has_thawed = verdict == RV_PULSE_ANSWERED && wait->hold.is_on;
    wait->has_thawed_late = wait->has_thawed && now >= wait->deadline_ms;
    if (verdict == RV_PULSE_ANSWERED &&
        (wait->hold.is_on ||
         (wait->grants++ < MOST_GRANTS && rv_changes_text(before, robot->state, 0))))
        wait->deadline_ms = MAX(wait->deadline_ms, now + MIN(wait->patience_ms, RV_GRACE) + 1);
    end_hold(wait);
    wait->is_last_look = now >= wait->deadline_ms;
    return TRUE;
}

static gboolean goes_on(Wait *wait)
{
    RvRobot *robot = wait->robot;
    if (robot->fault || wait->is_last_look)
        return FALSE;
    const RvLimits *limits = &robot->setting->limits;
    gint64 now = rv_robot_now(robot);
    gboolean is_alive = beat(wait);
    gboolean is_overdue = robot->is_unanswered && now - robot->unanswered_ms >= limits->freeze_ms;
    if (now < wait->deadline_ms && !wait->hold.is_on && !is_overdue)
        return TRUE;
    /* The input is known to be consumed. Where a hover often fails, each pulse would be a hold. */
    if (wait->has_thawed && wait->patience_ms < RV_GRACE && !wait->hold.is_on)
        return FALSE;
    RvPresence presence = rv_task_find(robot->workflow, robot->state);
    if (presence == RV_LOCKED || (presence == RV_GONE && robot->was_in_sight))
        return hold_for_task(wait, presence);
    if (is_alive && !wait->hold.is_on && wait->patience_ms > RV_GRACE &&
        now - wait->started_ms < (gint64)MOST_STRETCH * wait->patience_ms) {
        wait->deadline_ms = MAX(wait->deadline_ms, now + limits->heartbeat_ms);
        wait->was_stretched = TRUE;
        wait->has_thawed_late = FALSE;
        return TRUE;
    }
    /* Likewise for a longer wait, which would otherwise go from one hold to the next for ever. */
    if (wait->has_thawed_late && !wait->hold.is_on)
        return FALSE;
    return is_left_to_a_person(wait, is_alive)
               ? hold_on(wait, 0, wait->hold.limit_ms, wait->hold.cause)
               : take_pulse(wait);
}

static int until_next_beat(const Wait *wait)
{
    gint64 heartbeat_ms = wait->robot->setting->limits.heartbeat_ms;
    gint64 left_ms = wait->deadline_ms - rv_robot_now(wait->robot);
    /* Most holds are for a hiccup, so the first probes follow one another closely; but never with
     * no time in between, as a hold that has just begun would then spin. */
    return (int)CLAMP(wait->hold.is_on ? held_for(wait) / 2 + 1 : left_ms, 0, heartbeat_ms);
}

static gboolean wait_on_pulse(RvRobot *robot, RvCondition holds, gpointer data, int patience_ms,
                              int still_ms)
{
    gint64 now = rv_robot_now(robot);
    Wait wait = { robot, now, now + patience_ms, patience_ms };
    gboolean has_come = FALSE;
    do
        has_come = rv_robot_watch(robot, holds, data, until_next_beat(&wait), still_ms);
    while (!has_come && goes_on(&wait));
    end_hold(&wait);
    int waited_ms = (int)(rv_robot_now(robot) - now);
    if (has_come && wait.was_stretched)
        rv_robot_note_heal(robot, RV_HEAL_WAITED, "The application was seen at work, for %d s.",
                           waited_ms / 1000)
            ->usual_ms = waited_ms;
    return has_come;
}

gboolean rv_robot_wait_settled(RvRobot *robot, RvCondition holds, gpointer data, int patience_ms,
                               int still_ms)
{
    /* Just over RV_GRACE, so that signs of life still prolong it. */
    enum { SPENT_PATIENCE = RV_GRACE + RV_GLANCE };
    if (robot->step > 0 && robot->step == robot->futile_step) {
        const RvStep *previous = rv_workflow_get_step(robot->workflow, robot->step - 2);
        int usual_ms = MAX(rv_workflow_get_step(robot->workflow, robot->step - 1)->usual_ms,
                           previous ? previous->usual_ms : 0);
        patience_ms = MIN(patience_ms, MAX(SPENT_PATIENCE, usual_ms));
    }
    return (patience_ms < RV_GRACE ? rv_robot_watch : wait_on_pulse)(robot, holds, data,
                                                                     patience_ms, still_ms);
}

gboolean rv_robot_await_answer(RvRobot *robot, RvCondition holds, gpointer data, int still_ms)
{
    return wait_on_pulse(robot, holds, data,
                         robot->pulse.lively->len > 0 ? 2 * RV_GLANCE : RV_GRACE, still_ms);
}

static gboolean has_changed(RvScreenState *state, gpointer before)
{
    return rv_changes_exist(before, state, (RvBox){ 0 });
}

gboolean rv_robot_await_change(RvRobot *robot, RvScreenState *before)
{
    return rv_robot_wait_settled(robot, has_changed, before, RV_GRACE, RV_STILL);
}

static gboolean never(RvScreenState *state G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
    return FALSE;
}

void rv_robot_await_life(RvRobot *robot)
{
    wait_on_pulse(robot, never, NULL, rv_pulse_is_known(robot) ? 0 : RV_GRACE, 0);
}
