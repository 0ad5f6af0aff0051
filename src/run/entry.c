#include "run/entry.h"

const RvStep *rv_entry_next_step(const RvEntry *entry)
{
    const RvStep *step = NULL;
    for (guint i = entry->index + 1; (step = rv_workflow_get_step(entry->workflow, i)); i++)
        if (!step->optional && rv_step_applies(step, entry->values))
            break;
    return step;
}

/* Returns how many show. */
static int accept_answers(RvEntry *entry)
{
    g_autoptr(GArray) showing = rv_answer_buttons(entry->robot->state);
    for (guint i = 0; i < showing->len; i++)
        if (!rv_box_meets_any(g_array_index(showing, RvBox, i), entry->answers))
            g_array_append_val(entry->answers, g_array_index(showing, RvBox, i));
    return (int)showing->len;
}

void rv_entry_commit(RvEntry *entry)
{
    const RvStep *step = rv_entry_step(entry);
    RvRobot *robot = entry->robot;
    RvJournal *journal = robot->setting->journal;
    if (step->possible_write && !robot->fault)
        entry->has_written |= journal->ops->announce_write(journal, step->id, &robot->fault);
    int showing = accept_answers(entry);
    /* Scrolling moves the buttons that there are. */
    entry->answers_due =
        step->effect.answer_buttons + (step->action == RV_ACTION_SCROLL ? showing : 0);
}

void rv_entry_follow_scroll(RvEntry *entry, RvScreenState *before)
{
    RvScreenState *now = entry->robot->state;
    if (!rv_entry_is_undisturbed(entry, now) && rv_changes_slide(before, now) &&
        rv_state_get_windows(now)->len <= rv_state_get_windows(before)->len)
        accept_answers(entry);
}

void rv_entry_verify(RvEntry *entry, const char *sentence)
{
    RvStepReport *report = &rv_entry_footprint(entry)->report;
    g_autofree char *earlier = report->evidence;
    report->evidence = earlier ? g_strjoin(" ", earlier, sentence, NULL) : g_strdup(sentence);
    report->verified = TRUE;
}

gboolean rv_entry_is_undisturbed(const RvEntry *entry, RvScreenState *state)
{
    return rv_answer_buttons_beyond(state, entry->answers) <= entry->answers_due;
}

gboolean rv_entry_refuse_message(GError **error)
{
    g_set_error_literal(error, RV_ERROR, RV_ERROR_UNCONFIRMED,
                        "A message came up that no demonstration showed. It is on the screenshot.");
    return FALSE;
}

static gboolean is_undisturbed(RvScreenState *state, gpointer entry)
{
    return rv_entry_is_undisturbed(entry, state);
}

gboolean rv_entry_await_calm(RvEntry *entry, GError **error)
{
    return rv_robot_wait(entry->robot, is_undisturbed, entry, RV_SHORT_PATIENCE) ||
           rv_entry_refuse_message(error);
}

gboolean rv_entry_reread(const RvEntry *entry, GError **error)
{
    for (guint i = 0; i < entry->index; i++) {
        const RvStep *step = rv_workflow_get_step(entry->workflow, i);
        if (step->action != RV_ACTION_TYPE ||
            !g_strv_contains((const char *const *)rv_entry_step(entry)->rereads, step->id))
            continue;
        g_autofree char *text = rv_step_text(step, entry->values);
        if (rv_typed_kept(&g_array_index(entry->typed, RvTypedText, i), entry->robot->state,
                          text) == RV_KEPT_NO) {
            g_autofree char *what = rv_pattern_fill(step->typing.text.pattern, NULL);
            g_set_error(
                error, RV_ERROR, RV_ERROR_UNCONFIRMED,
                "The application has changed %s since it was typed: it may not accept that value.",
                what);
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
    };
    const RvStep *step = rv_entry_step(entry);
    if (!rv_step_applies(step, entry->values) || (step->optional && !rv_entry_is_called_for(entry)))
        return !entry->robot->fault;
    rv_entry_footprint(entry);
    return (step->ticking ? rv_entry_tick : ways[step->action])(entry, error) &&
           !entry->robot->fault;
}

gboolean rv_entry_is_editing_a_cell(const RvEntry *entry, guint *index)
{
    for (guint i = entry->index;
         i-- > 0 && !rv_workflow_get_step(entry->workflow, i)->possible_write;) {
        if (rv_workflow_types_in_a_cell(entry->workflow, i) &&
            g_array_index(entry->typed, RvTypedText, i).state) {
            *index = i;
            return TRUE;
        }
    }
    return FALSE;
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

static RvEnding stop_at(const RvEntry *entry, const GError *error)
{
    const GError *cause = entry->robot->fault ? entry->robot->fault : error;
    g_assert(cause);
    g_autofree char *step = rv_step_describe(rv_entry_step(entry));
    const char *advice =
        entry->has_written
            ? "The row may have been saved, whole or in part: check it in the application."
            : "Nothing was saved.";
    return (RvEnding){ entry->has_written ? RV_ROW_UNCERTAIN : RV_ROW_FAILED, entry->index + 1,
                       g_strdup_printf("Step %u (%s): %s %s", entry->index + 1, step,
                                       cause->message, advice) };
}

RvEnding rv_enter_row(RvRobot *robot, RvTracks *tracks, const RvWorkflow *workflow,
                      RvValues *values)
{
    g_autoptr(GArray) typed = rv_typed_texts_new();
    g_autoptr(GArray) fields = g_array_new(FALSE, FALSE, sizeof(RvBox));
    g_autoptr(GArray) chosen = g_array_new(FALSE, FALSE, sizeof(RvBox));
    g_autoptr(GArray) answers = rv_answer_buttons(robot->state);
    g_autoptr(RvScreenState) start = rv_state_ref(robot->state);
    RvEntry entry = { .robot = robot,
                      .tracks = tracks,
                      .workflow = workflow,
                      .values = values,
                      .start = start,
                      .patience_ms = RV_SHORT_PATIENCE,
                      .typed = g_array_set_size(typed, workflow->steps->len),
                      .fields = fields,
                      .chosen = chosen,
                      .answers = answers };
    for (; entry.index < workflow->steps->len; entry.index++) {
        g_autoptr(GError) error = NULL;
        if (!take_step(&entry, &error)) {
            abandon_cell(&entry);
            return stop_at(&entry, error);
        }
    }
    return (RvEnding){ RV_ROW_DONE, 0, g_strdup("Entered.") };
}
