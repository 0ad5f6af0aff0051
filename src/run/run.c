#include "run/entry.h"

static const char NOT_AT_START[] =
    "The screen where the task starts is not showing. Bring it up, and run the same command again.";
static const char FAILING[] =
    "The batch was paused, as several rows in a row stopped for causes that "
    "were not theirs. Mend that, and run the same command again.";
static const char DONE_EARLIER[] = "Entered before, so not entered again.";
static const char UNCERTAIN_EARLIER[] =
    "An earlier run may have saved this row, so it was not entered again. Check it in the "
    "application, then settle it with \"rpav review\".";
static const char KEY_EARLIER[] =
    "A row with the same key and other values, or with some of its lines, was or may have been "
    "entered before. If this one must be entered too, run it alone with --again.";

/* A popup may spoil the first start, and its sequel the second. */
enum { MOST_RESTARTS = 2 };

typedef struct {
    const RvBatch *batch;
    const RvRunSetting *setting;
    RvRobot *robot;
    RvHome *home;
    RvTracks *tracks;
    RvPast *past; /* or NULL */
    char *lost;   /* why no more rows are started; or NULL */
    gboolean is_shut_out;
    int failures; /* of the system, in a row */
} Run;

typedef struct {
    guint index;
    RvPlan plan;
    const RvProgress *progress; /* from where a kill left it; or NULL */
    gboolean was_cut;           /* after a possible write */
    const json_t *earlier;      /* its results, from before this run; or NULL */
} Row;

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

static void choose_way(Run *run)
{
    if (rv_robot_choose_way(run->robot))
        rv_home_clear(run->home);
}

static gboolean get_ready(Run *run, guint index)
{
    RvRobot *robot = run->robot;
    g_autofree char *text = rv_batch_text(run->batch, index);
    gboolean is_ready = FALSE;
    gboolean was_lost = run->lost != NULL;
    do {
        choose_way(run);
        is_ready = !robot->fault && !run->lost &&
                   rv_screen_prepare(run->setting->screen, text, &robot->fault) &&
                   rv_enter_start(robot, run->home, &run->lost);
    } while (rv_robot_is_rerouted(robot) && !run->lost);
    run->is_shut_out |= run->lost && !was_lost && !robot->fault;
    if (!is_ready && !run->lost && !robot->fault)
        run->lost = g_strdup(NOT_AT_START);
    return !robot->fault && !run->lost;
}

static char *explain(const Run *run, const Row *row, const RvEnding *ending, RvRowStatus status)
{
    switch (status) {
    case RV_ROW_DONE:
        return row->plan.left_out->len > 0
                   ? g_strdup_printf("Entered, but for %u line(s) that were entered before.",
                                     row->plan.left_out->len)
                   : g_strdup(RV_ENTERED);
    case RV_ROW_FAILED:
        return g_strconcat(ending->cause, " Nothing was saved.", NULL);
    case RV_ROW_UNCERTAIN:
        return g_strconcat(
            ending->cause ? ending->cause : "A run was cut short in this row.",
            " The row may have been saved, whole or in part: check it in the application.", NULL);
    default:
        return g_strdup(run->robot->fault ? run->robot->fault->message : run->lost);
    }
}

static GPtrArray *values_to_enter(const Run *run, const Row *row)
{
    GPtrArray *lines = rv_batch_values(run->batch, row->index);
    for (guint i = row->plan.left_out->len; i-- > 0;)
        g_ptr_array_remove_index(lines, g_array_index(row->plan.left_out, guint, i));
    return lines;
}

static gboolean may_restart(const Run *run, const RvEnding *ending, const RvSetback *former,
                            int restarts)
{
    if (!ending->may_restart || restarts == MOST_RESTARTS)
        return FALSE;
    if (restarts == 0 || !rv_setbacks_are_alike(&ending->setback, former))
        return TRUE;
    rv_robot_note_heal(run->robot, RV_HEAL_LOOP, "A new start led to the same screen.");
    return FALSE;
}

/* Whether it was started. */
static gboolean attempt(Run *run, const Row *row, RvEnding *ending)
{
    RvRobot *robot = run->robot;
    RvSetback former = { 0 };
    for (int restarts = 0;; restarts++) {
        const RvProgress *progress = restarts == 0 ? row->progress : NULL;
        if (!progress && !get_ready(run, row->index))
            return restarts > 0;
        gboolean had_written = ending->has_written;
        g_autoptr(GPtrArray) lines = values_to_enter(run, row);
        robot->is_shaken = FALSE;
        robot->tally.began_ms = rv_robot_now(robot);
        g_autoptr(json_t) earlier =
            json_incref(ending->results ? ending->results : (json_t *)row->earlier);
        rv_ending_clear(ending);
        *ending = rv_enter_row(robot, run->tracks, lines, progress, earlier);
        if (rv_robot_is_rerouted(robot))
            choose_way(run);
        /* Only ticks can have been sent before, and a refusal undoes them with the rest. */
        ending->has_written |= had_written && !(ending->error && ending->error->is_business);
        if (!may_restart(run, ending, &former, restarts))
            return TRUE;
        former = ending->setback;
        rv_robot_note_heal(robot, RV_HEAL_RESTARTED, "The row was started again. %s",
                           ending->cause);
        robot->step = 0;
    }
}

static void count_failure(Run *run, const RvEnding *ending)
{
    RvRobot *robot = run->robot;
    run->failures =
        ending->is_system || (ending->cause && ending->has_written) ? run->failures + 1 : 0;
    if (ending->is_lost && !run->lost)
        run->lost = g_strdup(ending->cause);
    if (run->failures < run->setting->limits.failures || run->lost || robot->fault)
        return;
    run->failures = 0;
    rv_robot_tell(robot, RV_NEWS_FAILING, 0);
    if (!run->setting->get_orders(run->setting->data).pause)
        run->lost = g_strdup(FAILING);
}

static gboolean enter(Run *run, const Row *row, RvOutcome outcome, GError **error)
{
    const RvRunSetting *setting = run->setting;
    RvJournal *journal = setting->journal;
    RvRobot *robot = run->robot;
    gint64 started = rv_robot_now(robot);
    gboolean was_going = !robot->fault && !run->lost;
    rv_tracks_begin_row(run->tracks);
    if (row->was_cut)
        rv_robot_note_heal(robot, RV_HEAL_RESUMED, "A run was cut short in this row, %s.",
                           row->progress ? "and this one went on from there"
                                         : "which had saved nothing and was started again");
    g_auto(RvEnding) ending = { .has_written = row->was_cut };
    gboolean is_started = attempt(run, row, &ending);
    outcome.status = is_started && !ending.cause ? RV_ROW_DONE
                     : ending.has_written        ? RV_ROW_UNCERTAIN
                     : is_started                ? RV_ROW_FAILED
                                                 : RV_ROW_SKIPPED;
    g_autofree char *reason = explain(run, row, &ending, outcome.status);
    g_autofree char *picture_id = NULL;
    g_autoptr(GError) trouble = NULL;
    RvScreenState *last = ending.screen ? ending.screen : robot->state;
    outcome.screenshot = was_going && last ? rv_state_get_frame(last) : NULL;
    outcome.results = json_object_size(ending.results) > 0 ? ending.results : NULL;
    if (outcome.status == RV_ROW_DONE)
        rv_results_drop_sources(ending.results);
    if (!outcome.results || journal->ops->keep_results(journal, outcome.results, &trouble))
        journal->ops->settle(journal, outcome.status, reason, outcome.screenshot, &picture_id,
                             &trouble);
    if (!trouble && !robot->fault)
        rv_tracks_learn(run->tracks, outcome.status == RV_ROW_DONE, &trouble);
    rv_robot_fail(robot, trouble);
    g_autoptr(GArray) steps = rv_tracks_report(run->tracks);
    g_autoptr(GPtrArray) lines = values_to_enter(run, row);
    g_autoptr(RvContext) context =
        ending.step > 0 && !robot->fault
            ? rv_context_new(last, run->home->workflow->name, lines->pdata[0])
            : NULL;
    robot->tally.is_robots_fault =
        !robot->fault && (ending.is_system || outcome.status == RV_ROW_UNCERTAIN);
    outcome.tally = robot->tally;
    outcome.is_shut_out = run->is_shut_out;
    outcome.is_interrupted = robot->fault != NULL;
    outcome.steps = steps;
    outcome.heals = robot->heals;
    outcome.context = context;
    outcome.step = ending.step;
    outcome.reason = reason;
    outcome.error = ending.error;
    outcome.message = ending.message;
    outcome.picture_id = picture_id;
    outcome.duration_ms = rv_robot_now(robot) - started;
    gboolean is_reported = setting->report(&outcome, setting->data, error);
    if (is_started && (setting->get_more || row->index + 1 < rv_batch_size(run->batch)))
        count_failure(run, &ending);
    return is_reported;
}

static RvOutcome begin_row(Run *run, guint index)
{
    RvRobot *robot = run->robot;
    robot->row = rv_batch_number(run->batch, index);
    robot->step = 0;
    g_array_set_size(robot->heals, 0);
    robot->tally = (RvTally){ 0 };
    rv_robot_sit_out(robot);
    return (RvOutcome){ .row = robot->row, .last_row = rv_batch_number(run->batch, index + 1) - 1 };
}

static RvPlan plan_row(const Run *run, guint index)
{
    RvPlan plan = rv_plan_row(run->batch, run->past, index);
    if (run->setting->identity) {
        if (plan.verdict != RV_ASK_LEDGER || plan.left_out->len > 0)
            plan.verdict = RV_KEY_ENTERED;
        g_free(plan.identity);
        plan.identity = g_strdup(run->setting->identity);
    }
    return plan;
}

static RvTake take(const Run *run, const RvPlan *plan, GError **error)
{
    RvJournal *journal = run->setting->journal;
    if (plan->verdict != RV_ASK_LEDGER)
        return plan->verdict == RV_ALL_ENTERED ? RV_TAKE_DONE : RV_TAKE_UNCERTAIN;
    RvTake past = journal->ops->take(journal, plan->identity, run->setting->again, error);
    return past == RV_TAKE_DONE && !rv_batch_has_rows(run->batch)
               ? journal->ops->take(journal, plan->identity, TRUE, error)
               : past;
}

/* Whether it was started. */
static gboolean attempt_step(Run *run, const Row *row, RvEnding *ending)
{
    g_autoptr(GPtrArray) lines = values_to_enter(run, row);
    rv_robot_look(run->robot);
    if (run->robot->fault)
        return FALSE;
    *ending = rv_enter_step(run->robot, run->tracks, lines, run->setting->only_step - 1);
    return TRUE;
}

/* Whatever the ledger has of the row: it is neither entered nor noted. */
static gboolean rehearse_row(Run *run, guint index, GError **error)
{
    RvRobot *robot = run->robot;
    RvOutcome outcome = begin_row(run, index);
    g_auto(RvPlan) plan = rv_plan_row(run->batch, NULL, index);
    g_auto(RvEnding) ending = { 0 };
    gint64 started = rv_robot_now(robot);
    rv_tracks_begin_row(run->tracks);
    Row row = { index, plan };
    gboolean is_one_step = run->setting->only_step > 0;
    gboolean has_stopped = (is_one_step ? attempt_step : attempt)(run, &row, &ending) &&
                           ending.cause && !ending.is_given_up;
    outcome.status = ending.has_written ? RV_ROW_UNCERTAIN
                     : has_stopped      ? RV_ROW_FAILED
                                        : RV_ROW_SKIPPED;
    outcome.is_rehearsed = !has_stopped && !ending.has_written && !robot->fault && !run->lost;
    g_autofree char *reason = outcome.is_rehearsed ? g_strdup(ending.cause  ? ending.cause
                                                              : is_one_step ? "The step was taken."
                                                                            : "It writes nothing.")
                                                   : explain(run, &row, &ending, outcome.status);
    g_autoptr(GArray) steps = rv_tracks_report(run->tracks);
    g_autoptr(RvScreenState) last = robot->state ? rv_state_ref(robot->state) : NULL;
    outcome.screenshot = has_stopped && last ? rv_state_get_frame(last) : NULL;
    outcome.reason = reason;
    outcome.step = ending.step;
    outcome.steps = steps;
    outcome.heals = robot->heals;
    outcome.results = json_object_size(ending.results) > 0 ? ending.results : NULL;
    outcome.duration_ms = rv_robot_now(robot) - started;
    count_failure(run, &ending);
    if (!is_one_step && !get_ready(run, index) && outcome.is_rehearsed) { /* it backs out */
        outcome.is_rehearsed = FALSE;
        outcome.reason = "The dry run sent no possible write, but could not back out.";
    }
    return run->setting->report(&outcome, run->setting->data, error);
}

static gboolean run_row(Run *run, guint index, GError **error)
{
    const RvRunSetting *setting = run->setting;
    RvJournal *journal = setting->journal;
    RvOutcome outcome = begin_row(run, index);
    g_autoptr(GError) trouble = NULL;
    if (run->past)
        rv_past_update(run->past, run->batch, journal, &trouble);
    g_auto(RvPlan) plan = plan_row(run, index);
    g_autoptr(json_t) results =
        trouble ? NULL : journal->ops->recall_results(journal, plan.identity, &trouble);
    RvTake past = trouble ? RV_TAKE_ERROR : take(run, &plan, &trouble);
    if (past == RV_TAKE_GRANTED) {
        /* A person's approvals outlast a row that is not started, or is cut short. */
        g_autoptr(json_t) approved = rv_results_keep_approved(results);
        if (json_object_size(approved) > 0)
            journal->ops->keep_results(journal, approved, &trouble);
        rv_robot_fail(run->robot, trouble);
        return enter(run, &(Row){ index, plan, .earlier = approved }, outcome, error);
    }
    outcome.earlier = !trouble;
    outcome.status = trouble || plan.verdict == RV_KEY_ENTERED ? RV_ROW_SKIPPED
                     : past == RV_TAKE_DONE                    ? RV_ROW_DONE
                                                               : RV_ROW_UNCERTAIN;
    outcome.reason = trouble                          ? trouble->message
                     : plan.verdict == RV_KEY_ENTERED ? KEY_EARLIER
                     : past == RV_TAKE_DONE           ? DONE_EARLIER
                                                      : UNCERTAIN_EARLIER;
    outcome.results = trouble ? NULL : results;
    rv_robot_fail(run->robot, trouble);
    return setting->report(&outcome, setting->data, error);
}

static gboolean is_wanted(const Run *run, guint index)
{
    guint line = run->setting->only_row;
    return line == 0 || (rv_batch_number(run->batch, index) <= line &&
                         line < rv_batch_number(run->batch, index + 1));
}

static gboolean can_go_on(const Run *run, RvCut cut, guint index)
{
    const RvRunSetting *setting = run->setting;
    return cut != RV_CUT_TOUCHED ||
           (setting->vouches &&
            setting->vouches(rv_batch_number(run->batch, index), setting->data));
}

/* The screen is as a kill left it only until another row starts. Sets *index if it reports a row.
 */
static gboolean finish_cut_row(Run *run, guint *index, GError **error)
{
    RvJournal *journal = run->setting->journal;
    RvRobot *robot = run->robot;
    g_auto(RvProgress) progress = { 0 };
    g_autofree char *identity =
        run->setting->again ? NULL : journal->ops->find_cut(journal, &progress, &robot->fault);
    for (guint i = 0; identity && i < rv_batch_size(run->batch); i++) {
        g_auto(RvPlan) plan = plan_row(run, i);
        if (!is_wanted(run, i) || !g_str_equal(plan.identity, identity))
            continue;
        RvCut cut = rv_progress_judge(&progress, rv_screen_get_turn(run->setting->screen));
        if (!can_go_on(run, cut, i))
            break;
        RvOutcome outcome = begin_row(run, i);
        do
            rv_robot_look(robot);
        while (rv_robot_sit_out(robot) != RV_NOT_PAUSED);
        if (robot->fault || !journal->ops->take_up(journal, identity, &robot->fault))
            break;
        *index = i;
        robot->has_answered = TRUE;
        robot->is_unfocused = cut == RV_CUT_TOUCHED;
        g_autoptr(json_t) earlier = journal->ops->recall_results(journal, identity, &robot->fault);
        return enter(run,
                     &(Row){ i, plan, cut == RV_CUT_UNSAVED ? NULL : &progress, TRUE, earlier },
                     outcome, error);
    }
    return TRUE;
}

static gboolean run_more(Run *run, GError **error)
{
    const RvRunSetting *setting = run->setting;
    while (setting->get_more && !run->robot->fault && !run->lost &&
           (run->batch = setting->get_more(setting->data))) {
        g_autoptr(RvPast) past = rv_past_recall(run->batch, setting->journal, error);
        run->past = past;
        for (guint index = 0; past && index < rv_batch_size(run->batch); index++)
            if (!run_row(run, index, error))
                return FALSE;
        run->past = NULL;
        if (!past)
            return FALSE;
    }
    return TRUE;
}

gboolean rv_run(const RvBatch *batch, const RvRunSetting *setting, GError **error)
{
    g_auto(RvHome) home = { rv_batch_get_workflow(batch) };
    g_auto(RvRobot) robot = rv_robot_start(setting, home.workflow);
    g_autoptr(RvTracks) tracks = rv_tracks_new(home.workflow, setting->journal, error);
    g_autoptr(RvPast) past = tracks ? rv_past_recall(batch, setting->journal, error) : NULL;
    Run run = { batch, setting, &robot, &home, tracks, setting->again ? NULL : past };
    if (!past || !rv_screen_claim(setting->screen, error) || !prepare_keys(&run, error))
        return FALSE;
    rv_pulse_recall(&robot);
    guint finished = G_MAXUINT;
    gboolean is_dry = setting->manner == RV_REHEARSES;
    gboolean is_reported = is_dry || finish_cut_row(&run, &finished, error);
    for (guint index = 0; index < rv_batch_size(batch) && is_reported; index++)
        is_reported = index == finished || !is_wanted(&run, index) ||
                      (is_dry ? rehearse_row : run_row)(&run, index, error);
    is_reported = is_reported && run_more(&run, error);
    g_free(run.lost);
    if (!is_reported)
        return FALSE;
    if (!robot.fault || robot.fault->code == RV_ERROR_STOPPED || rv_robot_is_rerouted(&robot) ||
        robot.fault->code == RV_ERROR_PAUSED || robot.fault->code == RV_ERROR_FROZEN)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&robot.fault));
    return FALSE;
}
