/* row.c: takes a row through a workflow, and through those that it calls, and says how it ended. */
#include "run/entry.h"

static gboolean has_value(const RvEntry *entry, const char *name, GError **error)
{
    if (g_hash_table_contains(entry->values, name))
        return TRUE;
    g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT, "No step has read {%s} out.", name);
    return FALSE;
}

static gboolean has_its_values(const RvEntry *entry, GError **error)
{
    const RvStep *step = rv_entry_step(entry);
    g_auto(GStrv) names = rv_step_variables(step);
    for (char **name = names; *name; name++)
        if (!has_value(entry, *name, error))
            return FALSE;
    /* With no value to go by, every branch would be taken. */
    return !step->guard.column || entry->robot->setting->only_step ||
           has_value(entry, step->guard.column, error);
}

static gboolean has_fitting_values(const RvEntry *entry, GError **error)
{
    for (guint line = 0; line < entry->lines->len; line++)
        if (!rv_values_fit(entry->workflow, entry->lines->pdata[line], error))
            return FALSE;
    return TRUE;
}

static gboolean begin_step(RvEntry *entry, GError **error)
{
    static gboolean (*const ways[])(RvEntry *, GError **) = {
        [RV_ACTION_CLICK] = rv_entry_click,   [RV_ACTION_DRAG] = rv_entry_click,
        [RV_ACTION_SCROLL] = rv_entry_scroll, [RV_ACTION_HOVER] = rv_entry_hover,
        [RV_ACTION_KEY] = rv_entry_press_key, [RV_ACTION_TYPE] = rv_entry_type,
        [RV_ACTION_READ] = rv_entry_read,
    };
    const RvStep *step = rv_entry_step(entry);
    if ((entry->index == 0 && !has_fitting_values(entry, error)) || !has_its_values(entry, error) ||
        !rv_entry_check_record(entry, error))
        return FALSE;
    RvCounsel counsel = rv_entry_consult(entry, error);
    if (counsel == RV_TAKE_STEP)
        return (step->ticking    ? rv_entry_tick
                : step->question ? rv_entry_question
                                 : ways[step->action])(entry, error);
    return counsel == RV_AWAIT_STEP ? rv_entry_await_effect(entry, error) : counsel == RV_PASS_STEP;
}

/* A click or a key is not sent again, only its effect awaited. The other steps look before they
 * act, once what was sent for them has been consumed. */
static gboolean pick_step_up(RvEntry *entry, GError **error)
{
    const RvStep *step = rv_entry_step(entry);
    entry->sending.was_picked_up = TRUE;
    entry->robot->is_shaken = TRUE;
    if (!rv_step_may_save(step)) {
        rv_pulse_try(entry->robot);
        rv_robot_await_life(entry->robot);
    }
    if (step->action == RV_ACTION_TYPE)
        return rv_entry_finish_typing(entry, error);
    if (step->ticking || step->action == RV_ACTION_SCROLL || step->action == RV_ACTION_HOVER)
        return begin_step(entry, error);
    return rv_entry_await_effect(entry, error);
}

static gboolean take_step(RvEntry *entry, GError **error)
{
    RvRobot *robot = entry->robot;
    robot->step = entry->workflow == robot->workflow ? entry->index + 1 : 0;
    RvTypedText *typed = &g_array_index(entry->typed, RvTypedText, entry->index);
    g_clear_pointer(&typed->state, rv_state_unref); /* of the sub-row before */
    *typed = (RvTypedText){ 0 };
    if (!entry->picks_up && entry->sending.before) {
        rv_state_unref(entry->earlier);
        entry->earlier = g_steal_pointer(&entry->sending.before);
    }
    if (robot->fault)
        return FALSE;
    if (!rv_entry_decide(entry))
        return !robot->fault;
    RvWaypoint waypoint = { entry->index, entry->line, entry->fields->len, entry->chosen->len };
    rv_entry_footprint(entry)->report.verified = FALSE;
    g_autofree char *words = rv_step_describe(rv_entry_step(entry));
    g_info("\"%s\", step %u: %s.", entry->workflow->name, entry->index + 1, words);
    rv_entry_show_step(entry, (RvBox){ 0 });
    if (!entry->picks_up && entry->index == 0)
        rv_pulse_try(robot);
    gboolean is_taken =
        (entry->picks_up ? pick_step_up : begin_step)(entry, error) && !robot->fault;
    entry->picks_up = FALSE;
    if (!is_taken)
        return FALSE;
    if (rv_entry_footprint(entry)->report.evidence)
        g_info("  %s", rv_entry_footprint(entry)->report.evidence);
    if (robot->futile_step == robot->step)
        robot->futile_step = 0;
    entry->has_saved |= rv_step_may_save(rv_entry_step(entry));
    rv_entry_note_passed_dialog(entry);
    rv_entry_extend_trail(entry, waypoint);
    rv_entry_end_check(entry);
    robot->is_shaken &= !rv_entry_footprint(entry)->report.verified;
    return TRUE;
}

/* The next row would save what a cell's editor holds, just by clicking elsewhere. */
static void abandon_cell(RvEntry *entry)
{
    guint index = 0;
    if (entry->has_written || !rv_entry_is_editing_a_cell(entry, &index))
        return;
    RvRobot *robot = entry->robot;
    if (rv_robot_is_rerouted(robot))
        robot->fault->code = RV_ERROR_FROZEN; /* which ends the run: Escape cannot be sent */
    const RvTypedText *typed = &g_array_index(entry->typed, RvTypedText, index);
    g_autofree char *text =
        rv_step_text(rv_workflow_get_step(entry->workflow, index), entry->values);
    g_autoptr(RvScreenState) before = rv_state_ref(robot->state);
    gboolean was_in_sight = rv_typed_remains(before, typed->box, text);
    rv_robot_chord(robot, "Escape");
    entry->has_written = !was_in_sight || !rv_robot_await_change(robot, before) ||
                         !rv_typed_has_gone(before, robot->state, typed->box, text);
}

/* One workflow's part in a row. */
typedef struct {
    const RvWorkflow *workflow;
    json_t *callers;            /* see RvEntry */
    const RvProgress *progress; /* or NULL */
} Part;

static void follow(RvRobot *robot, RvTracks *tracks, Part part, GPtrArray *lines, RvEnding *ending);

/* Only the row's own workflow has a report of its steps, and signatures. */
static void follow_aside(RvRobot *robot, Part part, RvValues *values, RvEnding *ending)
{
    g_autoptr(GError) trouble = NULL;
    g_autoptr(RvTracks) tracks = rv_tracks_new(part.workflow, robot->setting->journal, &trouble);
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    g_ptr_array_add(lines, g_hash_table_ref(values));
    if (tracks) {
        follow(robot, tracks, part, lines, ending);
        return;
    }
    ending->cause = g_strdup(trouble->message);
    rv_robot_fail(robot, trouble);
}

static char *leave_error(RvEntry *entry, const RvErrorNode *node, RvEnding *ending)
{
    ending->error = node;
    ending->message = rv_error_read_message(node, entry->robot->state);
    ending->screen = rv_state_ref(entry->robot->state);
    g_autoptr(RvValues) none = rv_values_new();
    g_auto(RvEnding) way = { .results = json_object() };
    follow_aside(entry->robot, (Part){ node->way_back }, none, &way);
    entry->has_written =
        way.has_written || (node->is_business ? entry->has_saved : entry->has_written);
    ending->is_system = !node->is_business;
    ending->may_restart = !node->is_business && !entry->has_written && !entry->is_one_way;
    return g_strdup(
        node->is_business
            ? "The application refused the row, with a message that it is known to give."
            : "The application is out of order, with a message that it is known to give.");
}

static char *tell_cause(RvEntry *entry, const GError *error, RvEnding *ending)
{
    RvRobot *robot = entry->robot;
    RvScreenState *dialog =
        rv_entry_sees_dialog(entry, robot->state) ? robot->state : entry->dismissed;
    if (robot->fault || !dialog)
        return g_strdup((robot->fault ? robot->fault : error)->message);
    ending->screen = rv_state_ref(dialog);
    ending->message = rv_dialog_read(entry->earlier, dialog);
    g_autoptr(GError) message = NULL;
    rv_entry_refuse_disturbance(entry, &message);
    return g_strdup(message->message);
}

static void stop(RvEntry *entry, const RvErrorNode *met, const GError *error, RvEnding *ending)
{
    g_assert(entry->robot->fault || error || met);
    ending->setback = rv_entry_get_setback(entry);
    rv_entry_retract(entry);
    g_autofree char *cause = met && !entry->robot->fault ? leave_error(entry, met, ending)
                                                         : tell_cause(entry, error, ending);
    abandon_cell(entry);
    g_autofree char *step = rv_step_describe(rv_entry_step(entry));
    g_autofree char *sub_row = rv_entry_step(entry)->repeat
                                   ? g_strdup_printf(", at sub-row %u", entry->line + 1)
                                   : g_strdup("");
    ending->step = entry->index + 1;
    ending->cause = g_strdup_printf("Step %u (%s)%s: %s", entry->index + 1, step, sub_row, cause);
}

static void call(RvRobot *robot, const RvCall *called, Part part, RvValues *given, RvEnding *ending)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RvValues) values = rv_values_for(called->callee, given, &error);
    g_auto(RvHome) home = { called->callee };
    ending->is_lost = values && !part.progress && !rv_enter_start(robot, &home, &ending->cause);
    if (!values)
        ending->cause = g_strdup(error->message);
    else if (!ending->is_lost)
        follow_aside(robot, part, values, ending);
    else if (!ending->cause)
        ending->cause = g_strdup(robot->fault ? robot->fault->message
                                              : "The screen where it starts is not showing.");
    /* A first step that needs no value would stop the next row too. */
    g_auto(GStrv) needed = rv_step_variables(rv_workflow_get_step(called->callee, 0));
    ending->is_lost |= ending->step == 1 && !needed[0] && !ending->error;
    ending->may_restart = FALSE;
    g_autofree char *cause = ending->cause;
    ending->cause = cause ? g_strdup_printf("In \"%s\": %s", called->name, cause) : NULL;
    ending->step = 0;
}

static void take_steps(RvEntry *entry, RvEnding *ending)
{
    RvLookout lookout;
    rv_lookout_begin(&lookout, entry);
    g_autoptr(GError) error = NULL;
    RvRemedy remedy = RV_GO_ON;
    while (remedy == RV_GO_ON && entry->index < entry->workflow->steps->len) {
        if (take_step(entry, &error))
            rv_entry_advance(entry);
        else
            remedy = rv_entry_heal(entry, &error);
    }
    rv_lookout_end(&lookout, entry->robot);
    ending->is_system = remedy == RV_START_AGAIN || remedy == RV_GIVE_UP_SYSTEM;
    ending->may_restart = remedy == RV_START_AGAIN;
    if (remedy != RV_GO_ON)
        stop(entry, lookout.met, error, ending);
    else if (entry->has_skipped_the_end)
        ending->cause = g_strdup("You skipped the last step, or one that may save.");
    ending->is_given_up = entry->is_given_up;
    ending->has_written = entry->has_written;
}

static void follow(RvRobot *robot, RvTracks *tracks, Part part, GPtrArray *lines, RvEnding *ending)
{
    const RvWorkflow *workflow = part.workflow;
    g_auto(RvEntry) entry = rv_entry_begin(robot, tracks, workflow, lines);
    entry.results = ending->results;
    /* A task that starts with keys takes them wherever the person has left the focus. */
    robot->is_unfocused &= part.progress != NULL;
    entry.callers = part.callers;
    entry.is_journaled = !ending->is_of_no_row;
    entry.has_written = entry.has_saved = ending->has_written;
    int resumed_call = -1;
    if (part.progress && !rv_entry_restore(&entry, part.progress, &resumed_call)) {
        ending->has_written = TRUE;
        ending->cause = g_strdup("The workflow was changed after a run was cut short in this row.");
        return;
    }
    if (part.progress && resumed_call < 0)
        rv_entry_announce(&entry); /* as this run's, should it be cut short too */
    if (resumed_call < 0)
        take_steps(&entry, ending);
    ending->has_written = entry.has_written;
    for (int i = MAX(0, resumed_call); i < (int)workflow->calls->len && !ending->cause; i++) {
        const RvCall *called = g_ptr_array_index(workflow->calls, i);
        g_autoptr(json_t) callers = rv_entry_add_caller(&entry, i);
        if (!called->is_opening)
            call(robot, called,
                 (Part){ called->callee, callers, i == resumed_call ? part.progress : NULL },
                 entry.values, ending);
    }
}

RvEnding rv_enter_row(RvRobot *robot, RvTracks *tracks, GPtrArray *lines,
                      const RvProgress *progress, const json_t *earlier)
{
    RvEnding ending = { .results = rv_results_keep_approved(earlier) };
    g_autoptr(json_t) callers = json_array();
    follow(robot, tracks, (Part){ robot->workflow, callers, progress }, lines, &ending);
    return ending;
}

RvEnding rv_enter_step(RvRobot *robot, RvTracks *tracks, GPtrArray *lines, guint index)
{
    RvEnding ending = { .results = json_object() };
    g_auto(RvEntry) entry = rv_entry_begin(robot, tracks, robot->workflow, lines);
    entry.results = ending.results;
    entry.index = index;
    entry.is_journaled = entry.is_decided = entry.is_taking = TRUE;
    g_autoptr(GError) error = NULL;
    if (!take_step(&entry, &error))
        stop(&entry, NULL, error ? error : robot->fault, &ending);
    ending.is_given_up = entry.is_given_up;
    return ending;
}

static gboolean reach_home(RvRobot *robot, RvHome *home)
{
    while (!rv_home_reach(home, robot))
        if (rv_robot_sit_out(robot) == RV_NOT_PAUSED)
            return FALSE;
    return TRUE;
}

/* A restart may lead to a login. Each is taken once: a second try would lock the account. */
gboolean rv_enter_start(RvRobot *robot, RvHome *home, char **cause)
{
    g_autoptr(GPtrArray) taken = g_ptr_array_new();
    while (!*cause) {
        rv_robot_look(robot);
        rv_robot_sit_out(robot);
        const RvCall *opening = robot->fault ? NULL : rv_home_find_opening(home, robot->state);
        if ((!opening || g_ptr_array_find(taken, opening, NULL)) && reach_home(robot, home))
            return TRUE;
        opening = robot->fault ? NULL : rv_home_find_opening(home, robot->state);
        if (!opening || g_ptr_array_find(taken, opening, NULL))
            break;
        g_ptr_array_add(taken, (gpointer)opening);
        g_auto(RvEnding) ending = { .results = json_object(), .is_of_no_row = TRUE };
        call(robot, opening, (Part){ opening->callee }, NULL, &ending);
        *cause = g_steal_pointer(&ending.cause);
    }
    return FALSE;
}

void rv_ending_clear(RvEnding *ending)
{
    g_free(ending->cause);
    g_free(ending->message);
    g_clear_pointer(&ending->screen, rv_state_unref);
    json_decref(ending->results);
}
