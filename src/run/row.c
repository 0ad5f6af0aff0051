/* row.c: takes a row through a workflow, and through those that it calls, and says how it ended. */
#include "run/entry.h"

static gboolean has_its_values(const RvEntry *entry, GError **error)
{
    g_auto(GStrv) names = rv_step_variables(rv_entry_step(entry));
    for (char **name = names; *name; name++) {
        if (!g_hash_table_contains(entry->values, *name)) {
            g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT, "No step has read {%s} out.", *name);
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean take_step(RvEntry *entry, GError **error)
{
    static gboolean (*const ways[])(RvEntry *, GError **) = {
        [RV_ACTION_CLICK] = rv_entry_click,   [RV_ACTION_DRAG] = rv_entry_click,
        [RV_ACTION_SCROLL] = rv_entry_scroll, [RV_ACTION_HOVER] = rv_entry_hover,
        [RV_ACTION_KEY] = rv_entry_press_key, [RV_ACTION_TYPE] = rv_entry_type,
        [RV_ACTION_READ] = rv_entry_read,
    };
    const RvStep *step = rv_entry_step(entry);
    RvTypedText *typed = &g_array_index(entry->typed, RvTypedText, entry->index);
    g_clear_pointer(&typed->state, rv_state_unref); /* of the sub-row before */
    *typed = (RvTypedText){ 0 };
    if (!rv_entry_decide(entry))
        return !entry->robot->fault;
    rv_entry_footprint(entry);
    if (!has_its_values(entry, error) || !rv_entry_check_record(entry, error) ||
        !(step->ticking ? rv_entry_tick : ways[step->action])(entry, error) || entry->robot->fault)
        return FALSE;
    /* A tick means a state, so doing it again doubles nothing. */
    entry->has_saved |= step->possible_write && !step->ticking;
    return TRUE;
}

/* The next row would save what a cell's editor holds, just by clicking elsewhere. */
static void abandon_cell(RvEntry *entry)
{
    guint index = 0;
    if (entry->has_written || !rv_entry_is_editing_a_cell(entry, &index))
        return;
    RvRobot *robot = entry->robot;
    const RvTypedText *typed = &g_array_index(entry->typed, RvTypedText, index);
    g_autofree char *text =
        rv_step_text(rv_workflow_get_step(entry->workflow, index), entry->values);
    g_autoptr(RvScreenState) before = rv_state_ref(robot->state);
    gboolean was_in_sight = rv_typed_remains(before, typed->box, text);
    rv_robot_chord(robot, "Escape");
    entry->has_written = !was_in_sight || !rv_robot_await_change(robot, before) ||
                         !rv_typed_has_gone(before, robot->state, typed->box, text);
}

/* One workflow's steps, within a row that may have more. */
static void follow(RvRobot *robot, RvTracks *tracks, const RvWorkflow *workflow, GPtrArray *lines,
                   RvEnding *ending);

/* Only the row's own workflow has a report of its steps, and signatures. */
static void follow_aside(RvRobot *robot, const RvWorkflow *workflow, RvValues *values,
                         RvEnding *ending)
{
    g_autoptr(RvTracks) tracks =
        robot->fault ? NULL : rv_tracks_new(workflow, robot->setting->journal, &robot->fault);
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    g_ptr_array_add(lines, values);
    if (tracks)
        follow(robot, tracks, workflow, lines, ending);
    else
        ending->cause = g_strdup(robot->fault->message);
}

static char *leave_error(RvEntry *entry, const RvErrorNode *node, RvEnding *ending)
{
    ending->error = node;
    ending->message = rv_error_read_message(node, entry->robot->state);
    ending->screen = rv_state_ref(entry->robot->state);
    g_autoptr(RvValues) none = rv_values_new();
    g_auto(RvEnding) way = { .results = json_object() };
    follow_aside(entry->robot, node->way_back, none, &way);
    entry->has_written =
        way.has_written || (node->is_business ? entry->has_saved : entry->has_written);
    return g_strdup(
        node->is_business
            ? "The application refused the row, with a message that it is known to give."
            : "The application is out of order, with a message that it is known to give.");
}

static void stop(RvEntry *entry, const RvErrorNode *met, const GError *error, RvEnding *ending)
{
    const GError *fault = entry->robot->fault ? entry->robot->fault : error;
    g_assert(fault || met);
    g_autofree char *cause =
        met && !entry->robot->fault ? leave_error(entry, met, ending) : g_strdup(fault->message);
    abandon_cell(entry);
    g_autofree char *step = rv_step_describe(rv_entry_step(entry));
    g_autofree char *sub_row = rv_entry_step(entry)->repeat
                                   ? g_strdup_printf(", at sub-row %u", entry->line + 1)
                                   : g_strdup("");
    ending->step = entry->index + 1;
    ending->cause = g_strdup_printf("Step %u (%s)%s: %s", entry->index + 1, step, sub_row, cause);
}

static void call(RvRobot *robot, const RvCall *called, RvValues *given, RvEnding *ending)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RvValues) values = rv_values_for(called->callee, given, &error);
    g_auto(RvHome) home = { called->callee };
    ending->is_lost = values && !rv_enter_start(robot, &home, &ending->cause);
    if (!values)
        ending->cause = g_strdup(error->message);
    else if (!ending->is_lost)
        follow_aside(robot, called->callee, values, ending);
    else if (!ending->cause)
        ending->cause = g_strdup(robot->fault ? robot->fault->message
                                              : "The screen where it starts is not showing.");
    /* A first step that needs no value would stop the next row too. */
    g_auto(GStrv) needed = rv_step_variables(rv_workflow_get_step(called->callee, 0));
    ending->is_lost |= ending->step == 1 && !needed[0] && !ending->error;
    g_autofree char *cause = ending->cause;
    ending->cause = cause ? g_strdup_printf("In \"%s\": %s", called->name, cause) : NULL;
    ending->step = 0;
}

static void follow(RvRobot *robot, RvTracks *tracks, const RvWorkflow *workflow, GPtrArray *lines,
                   RvEnding *ending)
{
    g_autoptr(GArray) typed = rv_typed_texts_new();
    g_autoptr(GArray) fields = g_array_new(FALSE, FALSE, sizeof(RvBox));
    g_autoptr(GArray) chosen = g_array_new(FALSE, FALSE, sizeof(RvBox));
    g_autoptr(GArray) answers = rv_answer_buttons(robot->state);
    g_autoptr(RvScreenState) start = rv_state_ref(robot->state);
    RvEntry entry = { .robot = robot,
                      .tracks = tracks,
                      .workflow = workflow,
                      .lines = lines,
                      .values = lines->pdata[0],
                      .results = ending->results,
                      .start = start,
                      .is_journaled = !ending->is_of_no_row,
                      .has_written = ending->has_written,
                      .has_saved = ending->has_written,
                      .patience_ms = RV_SHORT_PATIENCE,
                      .typed = g_array_set_size(typed, workflow->steps->len),
                      .fields = fields,
                      .chosen = chosen,
                      .answers = answers };
    RvLookout lookout;
    rv_lookout_begin(&lookout, workflow, robot);
    g_autoptr(GError) error = NULL;
    while (entry.index < workflow->steps->len && take_step(&entry, &error))
        rv_entry_advance(&entry);
    rv_lookout_end(&lookout, robot);
    if (entry.index < workflow->steps->len)
        stop(&entry, lookout.met, error, ending);
    ending->has_written = entry.has_written;
    for (guint i = 0; i < workflow->calls->len && !ending->cause; i++)
        if (!((RvCall *)workflow->calls->pdata[i])->is_opening)
            call(robot, workflow->calls->pdata[i], entry.values, ending);
}

RvEnding rv_enter_row(RvRobot *robot, RvTracks *tracks, const RvWorkflow *workflow,
                      GPtrArray *lines)
{
    RvEnding ending = { .results = json_object() };
    follow(robot, tracks, workflow, lines, &ending);
    return ending;
}

/* A login that fails is not tried again, which would lock the account. */
gboolean rv_enter_start(RvRobot *robot, RvHome *home, char **cause)
{
    rv_robot_look(robot);
    const RvCall *opening = robot->fault ? NULL : rv_home_find_opening(home, robot->state);
    if (!opening && rv_home_reach(home, robot))
        return TRUE;
    opening = robot->fault ? NULL : rv_home_find_opening(home, robot->state);
    if (!opening)
        return FALSE;
    g_auto(RvEnding) ending = { .results = json_object(), .is_of_no_row = TRUE };
    call(robot, opening, NULL, &ending);
    *cause = g_steal_pointer(&ending.cause);
    return !*cause && rv_home_reach(home, robot);
}

void rv_ending_clear(RvEnding *ending)
{
    g_free(ending->cause);
    g_free(ending->message);
    g_clear_pointer(&ending->screen, rv_state_unref);
    json_decref(ending->results);
}
