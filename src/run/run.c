#include "run/entry.h"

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
    char *lost; /* why the start screen could not be reached; or NULL */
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

static gboolean get_ready(Run *run, guint index)
{
    RvRobot *robot = run->robot;
    g_autofree char *text = rv_batch_text(run->batch, index);
    if (!robot->fault && !run->lost &&
        rv_screen_prepare(run->setting->screen, text, &robot->fault) &&
        !rv_enter_start(robot, run->home, &run->lost) && !run->lost)
        run->lost = g_strdup(NOT_AT_START);
    return !robot->fault && !run->lost;
}

static char *explain(const Run *run, const RvEnding *ending, RvRowStatus status)
{
    switch (status) {
    case RV_ROW_DONE:
        return g_strdup("Entered.");
    case RV_ROW_FAILED:
        return g_strconcat(ending->cause, " Nothing was saved.", NULL);
    case RV_ROW_UNCERTAIN:
        return g_strconcat(
            ending->cause,
            " The row may have been saved, whole or in part: check it in the application.", NULL);
    default:
        return g_strdup(run->robot->fault ? run->robot->fault->message : run->lost);
    }
}

static void keep_first_fault(RvRobot *robot, GError *error)
{
    if (error && !robot->fault)
        robot->fault = g_error_copy(error);
}

static gboolean enter(Run *run, guint index, RvOutcome outcome, GError **error)
{
    const RvRunSetting *setting = run->setting;
    RvJournal *journal = setting->journal;
    RvRobot *robot = run->robot;
    gint64 started = rv_robot_now(robot);
    gboolean was_going = !robot->fault && !run->lost;
    rv_tracks_begin_row(run->tracks);
    g_autoptr(GPtrArray) lines = rv_batch_values(run->batch, index);
    gboolean is_ready = get_ready(run, index);
    g_auto(RvEnding) ending =
        is_ready ? rv_enter_row(robot, run->tracks, run->home->workflow, lines) : (RvEnding){ 0 };
    outcome.status = !is_ready            ? RV_ROW_SKIPPED
                     : !ending.cause      ? RV_ROW_DONE
                     : ending.has_written ? RV_ROW_UNCERTAIN
                                          : RV_ROW_FAILED;
    g_autofree char *reason = explain(run, &ending, outcome.status);
    if (ending.is_lost)
        run->lost = g_strdup(ending.cause);
    g_autofree char *picture_id = NULL;
    g_autoptr(GError) trouble = NULL;
    RvScreenState *last = ending.screen ? ending.screen : robot->state;
    outcome.screenshot = was_going && last ? rv_state_get_frame(last) : NULL;
    outcome.results = json_object_size(ending.results) > 0 ? ending.results : NULL;
    if (!outcome.results || journal->ops->keep_results(journal, outcome.results, &trouble))
        journal->ops->settle(journal, outcome.status, reason, outcome.screenshot, &picture_id,
                             &trouble);
    if (!trouble && !robot->fault)
        rv_tracks_learn(run->tracks, outcome.status == RV_ROW_DONE, &trouble);
    keep_first_fault(robot, trouble);
    g_autoptr(GArray) steps = rv_tracks_report(run->tracks);
    g_autoptr(RvContext) context =
        ending.step > 0 && !robot->fault
            ? rv_context_new(last, run->home->workflow->name, lines->pdata[0])
            : NULL;
    outcome.steps = steps;
    outcome.context = context;
    outcome.step = ending.step;
    outcome.reason = reason;
    outcome.error = ending.error;
    outcome.message = ending.message;
    outcome.picture_id = picture_id;
    outcome.duration_ms = rv_robot_now(robot) - started;
    return setting->report(&outcome, setting->data, error);
}

static gboolean run_row(Run *run, guint index, GError **error)
{
    const RvRunSetting *setting = run->setting;
    RvJournal *journal = setting->journal;
    g_autofree char *identity = rv_batch_identity(run->batch, index);
    g_autoptr(GError) trouble = NULL;
    RvTake take = journal->ops->take(journal, identity, setting->again, &trouble);
    if (take == RV_TAKE_DONE && !rv_batch_has_rows(run->batch))
        take = journal->ops->take(journal, identity, TRUE, &trouble);
    RvOutcome outcome = { .row = rv_batch_number(run->batch, index),
                          .last_row = rv_batch_number(run->batch, index + 1) - 1,
                          .earlier = take == RV_TAKE_DONE || take == RV_TAKE_UNCERTAIN };
    if (take == RV_TAKE_GRANTED)
        return enter(run, index, outcome, error);
    outcome.status = trouble                ? RV_ROW_SKIPPED
                     : take == RV_TAKE_DONE ? RV_ROW_DONE
                                            : RV_ROW_UNCERTAIN;
    outcome.reason = trouble                ? trouble->message
                     : take == RV_TAKE_DONE ? DONE_EARLIER
                                            : UNCERTAIN_EARLIER;
    g_autoptr(json_t) results =
        trouble ? NULL : journal->ops->recall_results(journal, identity, &trouble);
    outcome.results = results;
    keep_first_fault(run->robot, trouble);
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
    gboolean is_reported = TRUE;
    for (guint index = 0; index < rv_batch_size(batch) && is_reported; index++)
        is_reported = run_row(&run, index, error);
    g_free(run.lost);
    if (!is_reported)
        return FALSE;
    if (!robot.fault || g_error_matches(robot.fault, RV_ERROR, RV_ERROR_STOPPED))
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&robot.fault));
    return FALSE;
}
