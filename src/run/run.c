#include "run/entry.h"
#include "run/home.h"

static const char NOT_AT_START[] =
    "The screen where the task starts is not showing. Bring it up, and run the same command again.";
static const char DONE_EARLIER[] = "Entered before, so not entered again.";
static const char UNCERTAIN_EARLIER[] =
    "An earlier run may have saved this row, so it was not entered again. Check it in the "
    "application; if it is not there, run that row alone with --again.";

typedef struct {
    const RvBatch *batch;
    const RvRunSetting *setting;
    RvRobot *robot;
    RvHome *home;
    RvTracks *tracks;
    gboolean is_lost; /* the start screen could not be reached */
} Run;

/* Mapping a key stalls the desktop, so it is done before the first click. */
static gboolean prepare_keys(const Run *run, GError **error)
{
    g_autoptr(GString) characters = g_string_new(NULL);
    for (guint index = 0; index < rv_batch_size(run->batch); index++) {
        g_autofree char *text = rv_batch_text(run->batch, index);
        for (const char *at = text; *at; at = g_utf8_next_char(at))
            if (!g_utf8_strchr(characters->str, -1, g_utf8_get_char(at)))
                g_string_append_unichar(characters, g_utf8_get_char(at));
    }
    return rv_screen_prepare(run->setting->screen, characters->str, error);
}

static RvEnding enter(Run *run, guint index)
{
    RvRobot *robot = run->robot;
    g_autofree char *text = rv_batch_text(run->batch, index);
    if (!robot->fault && !run->is_lost &&
        rv_screen_prepare(run->setting->screen, text, &robot->fault))
        run->is_lost = !rv_home_reach(run->home, robot);
    if (robot->fault || run->is_lost)
        return (RvEnding){ RV_ROW_SKIPPED, 0,
                           g_strdup(robot->fault ? robot->fault->message : NOT_AT_START) };
    g_autoptr(RvValues) values = rv_batch_values(run->batch, index);
    return rv_enter_row(robot, run->tracks, rv_batch_get_workflow(run->batch), values);
}

static void keep_first_fault(RvRobot *robot, GError *error)
{
    if (error && !robot->fault)
        robot->fault = g_error_copy(error);
}

static gboolean run_row(Run *run, guint index, GError **error)
{
    const RvRunSetting *setting = run->setting;
    RvJournal *journal = setting->journal;
    RvRobot *robot = run->robot;
    g_autofree char *identity = rv_batch_identity(run->batch, index);
    g_autoptr(GError) trouble = NULL;
    RvTake take = journal->ops->take(journal, identity, setting->again, &trouble);
    keep_first_fault(robot, trouble);
    RvOutcome outcome = { .row = index + 1,
                          .earlier = take == RV_TAKE_DONE || take == RV_TAKE_UNCERTAIN };
    if (take != RV_TAKE_GRANTED) {
        outcome.status = trouble                ? RV_ROW_SKIPPED
                         : take == RV_TAKE_DONE ? RV_ROW_DONE
                                                : RV_ROW_UNCERTAIN;
        outcome.reason = trouble                ? trouble->message
                         : take == RV_TAKE_DONE ? DONE_EARLIER
                                                : UNCERTAIN_EARLIER;
        return setting->report(&outcome, setting->data, error);
    }

    gint64 started = rv_robot_now(robot);
    gboolean was_going = !robot->fault && !run->is_lost;
    rv_tracks_begin_row(run->tracks);
    RvEnding ending = enter(run, index);
    g_autofree char *reason = ending.reason;
    g_autofree char *picture_id = NULL;
    outcome.screenshot = was_going && robot->state ? rv_state_get_frame(robot->state) : NULL;
    journal->ops->settle(journal, ending.status, reason, outcome.screenshot, &picture_id, &trouble);
    if (!trouble && !robot->fault)
        rv_tracks_learn(run->tracks, ending.status == RV_ROW_DONE, &trouble);
    keep_first_fault(robot, trouble);
    g_autoptr(GArray) steps = rv_tracks_report(run->tracks);
    outcome.steps = steps;
    g_autoptr(RvValues) values = rv_batch_values(run->batch, index);
    g_autoptr(RvContext) context =
        ending.step > 0 && !robot->fault
            ? rv_context_new(robot->state, run->home->workflow->name, values)
            : NULL;
    outcome.context = context;
    outcome.status = ending.status;
    outcome.step = ending.step;
    outcome.reason = reason;
    outcome.picture_id = picture_id;
    outcome.duration_ms = rv_robot_now(robot) - started;
    return setting->report(&outcome, setting->data, error);
}

gboolean rv_run(const RvBatch *batch, const RvRunSetting *setting, GError **error)
{
    g_auto(RvRobot) robot = { setting };
    g_auto(RvHome) home = { rv_batch_get_workflow(batch) };
    g_autoptr(RvTracks) tracks = rv_tracks_new(home.workflow, setting->journal, error);
    Run run = { batch, setting, &robot, &home, tracks };
    if (!tracks || !rv_screen_claim(setting->screen, error) || !prepare_keys(&run, error))
        return FALSE;
    for (guint index = 0; index < rv_batch_size(batch); index++)
        if (!run_row(&run, index, error))
            return FALSE;
    if (!robot.fault || g_error_matches(robot.fault, RV_ERROR, RV_ERROR_STOPPED))
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&robot.fault));
    return FALSE;
}
