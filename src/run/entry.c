#include "run/entry.h"

#include "run/sight.h"

RvEntry rv_entry_begin(RvRobot *robot, RvTracks *tracks, const RvWorkflow *workflow,
                       GPtrArray *lines)
{
    robot->was_in_sight = rv_task_shows(workflow, robot->state);
    return (RvEntry){ .robot = robot,
                      .tracks = tracks,
                      .workflow = workflow,
                      .lines = lines,
                      .values = lines->pdata[0],
                      .start = rv_state_ref(robot->state),
                      .earlier = rv_state_ref(robot->state),
                      .patience_ms = RV_SHORT_PATIENCE,
                      .typed = g_array_set_size(rv_typed_texts_new(), workflow->steps->len),
                      .fields = g_array_new(FALSE, FALSE, sizeof(RvBox)),
                      .chosen = g_array_new(FALSE, FALSE, sizeof(RvBox)),
                      .answers = rv_answer_buttons(robot->state),
                      .trail = g_array_new(FALSE, FALSE, sizeof(RvWaypoint)),
                      .setbacks = g_array_new(FALSE, FALSE, sizeof(RvSetback)),
                      .intruder = g_new0(RvIntruder, 1) };
}

void rv_entry_clear(RvEntry *entry)
{
    rv_state_unref(entry->start);
    rv_state_unref(entry->earlier);
    g_clear_pointer(&entry->sending.before, rv_state_unref);
    g_clear_pointer(&entry->dismissed, rv_state_unref);
    g_clear_pointer(&entry->intruder->state, rv_state_unref);
    g_free(entry->intruder);
    g_array_unref(entry->typed);
    g_array_unref(entry->fields);
    g_array_unref(entry->chosen);
    g_array_unref(entry->answers);
    g_array_unref(entry->trail);
    g_array_unref(entry->setbacks);
}

void rv_entry_show_step(const RvEntry *entry, RvBox target)
{
    const RvRobot *robot = entry->robot;
    if (robot->setting->glimpse && entry->workflow == robot->workflow)
        robot->setting->glimpse(&(RvGlimpse){ robot->row, rv_entry_step(entry),
                                              rv_entry_footprint(entry)->report, target,
                                              rv_state_get_frame(robot->state) },
                                robot->setting->data);
}

int rv_entry_accept_answers(RvEntry *entry)
{
    g_autoptr(GArray) showing = rv_answer_buttons(entry->robot->state);
    for (guint i = 0; i < showing->len; i++)
        if (!rv_box_meets_any(g_array_index(showing, RvBox, i), entry->answers))
            g_array_append_val(entry->answers, g_array_index(showing, RvBox, i));
    return (int)showing->len;
}

void rv_entry_commit(RvEntry *entry, const RvPlace *place)
{
    const RvStep *step = rv_entry_step(entry);
    RvRobot *robot = entry->robot;
    g_clear_pointer(&entry->sending.before, rv_state_unref);
    entry->sending = (RvSending){ .before = rv_state_ref(robot->state), .inputs = robot->inputs };
    if (place)
        entry->sending.place = *place;
    robot->is_unfocused &= !place;
    if (step->possible_write && robot->futile_step == robot->step)
        robot->futile_step = 0;
    robot->was_in_sight = rv_entry_sees_task(entry, robot->state);
    rv_entry_note_passed_dialog(entry);
    int showing = rv_entry_accept_answers(entry);
    /* Scrolling moves the buttons that there are. */
    entry->answers_due =
        step->effect.answer_buttons + (step->action == RV_ACTION_SCROLL ? showing : 0);
    if (step->possible_write || entry->has_saved)
        rv_entry_announce(entry);
}

void rv_entry_follow_scroll(RvEntry *entry, RvScreenState *before)
{
    RvScreenState *now = entry->robot->state;
    if (!rv_entry_is_undisturbed(entry, now) && rv_changes_slide(before, now) &&
        rv_state_get_windows(now)->len <= rv_state_get_windows(before)->len)
        rv_entry_accept_answers(entry);
}

void rv_entry_add_evidence(RvEntry *entry, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *sentence = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    RvStepReport *report = &rv_entry_footprint(entry)->report;
    g_autofree char *earlier = report->evidence;
    report->evidence = earlier ? g_strjoin(" ", earlier, sentence, NULL) : g_strdup(sentence);
}

void rv_entry_verify(RvEntry *entry, const char *sentence)
{
    rv_entry_add_evidence(entry, "%s", sentence);
    rv_entry_footprint(entry)->report.verified = TRUE;
    entry->robot->is_suspect = entry->is_save_unproved = FALSE;
}

gboolean rv_entry_sees_task(const RvEntry *entry, RvScreenState *state)
{
    const RvWorkflow *task = entry->robot->workflow;
    return (rv_task_shows(task, state) || rv_task_shows(entry->workflow, state)) &&
           (!entry->is_journaled || !rv_home_find_opening(&(RvHome){ entry->workflow }, state));
}

gboolean rv_entry_is_undisturbed(const RvEntry *entry, RvScreenState *state)
{
    return !rv_entry_sees_dialog(entry, state) &&
           (!entry->robot->was_in_sight || rv_entry_sees_task(entry, state));
}

gboolean rv_entry_refuse_disturbance(const RvEntry *entry, GError **error)
{
    g_set_error_literal(
        error, RV_ERROR, RV_ERROR_UNCONFIRMED,
        rv_entry_sees_dialog(entry, entry->robot->state) || entry->dismissed
            ? "A message came up that no demonstration showed. It is on the screenshot."
            : "Another screen came in the place of the task's. It is on the screenshot.");
    return FALSE;
}

gboolean rv_entry_refuse(const RvEntry *entry, const char *cause, GError **error)
{
    if (!rv_entry_is_undisturbed(entry, entry->robot->state))
        return rv_entry_refuse_disturbance(entry, error);
    g_set_error_literal(error, RV_ERROR, RV_ERROR_UNCONFIRMED, cause);
    return FALSE;
}

/* Keys go to the window in front, whatever its buttons say. */
static gboolean has_strange_window(const RvEntry *entry, RvScreenState *state)
{
    RvScreenState *before = entry->earlier;
    const char *title = rv_state_get_title(state);
    if (!title || rv_task_has_title(entry->robot->workflow, title))
        return FALSE;
    const GArray *earlier = rv_state_get_windows(before);
    for (guint i = 0; i < earlier->len; i++)
        if (rv_box_meets(g_array_index(earlier, RvWindow, i).bar,
                         rv_state_get_front_window(state)->title_box))
            return FALSE;
    return TRUE;
}

static gboolean is_calm(RvScreenState *state, gpointer data)
{
    const RvEntry *entry = data;
    const RvStep *previous = rv_entry_previous_step(entry);
    gboolean may_have_opened = previous && (previous->effect.appears[0] || previous->effect.title);
    return rv_entry_is_undisturbed(entry, state) &&
           (may_have_opened || !rv_entry_step(entry)->possible_write ||
            !has_strange_window(entry, state));
}

gboolean rv_entry_await_calm(RvEntry *entry, GError **error)
{
    if (entry->robot->is_unfocused)
        return rv_entry_refuse(entry, "A person has moved the keyboard's focus.", error);
    return rv_robot_wait(entry->robot, is_calm, entry, RV_SHORT_PATIENCE) ||
           rv_entry_refuse_disturbance(entry, error);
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
                error, RV_ERROR, RV_ERROR_BAD_INPUT,
                "The application has changed %s since it was typed: it may not accept that value.",
                what);
            return FALSE;
        }
    }
    return TRUE;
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
