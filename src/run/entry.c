#include "run/entry.h"

int rv_entry_accept_answers(RvEntry *entry)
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
    if (step->possible_write && entry->is_journaled && !robot->fault)
        entry->has_written |= journal->ops->announce_write(journal, step->id, &robot->fault);
    int showing = rv_entry_accept_answers(entry);
    /* Scrolling moves the buttons that there are. */
    entry->answers_due =
        step->effect.answer_buttons + (step->action == RV_ACTION_SCROLL ? showing : 0);
}

void rv_entry_follow_scroll(RvEntry *entry, RvScreenState *before)
{
    RvScreenState *now = entry->robot->state;
    if (!rv_entry_is_undisturbed(entry, now) && rv_changes_slide(before, now) &&
        rv_state_get_windows(now)->len <= rv_state_get_windows(before)->len)
        rv_entry_accept_answers(entry);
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

gboolean rv_entry_refuse(const RvEntry *entry, const char *cause, GError **error)
{
    if (!rv_entry_is_undisturbed(entry, entry->robot->state))
        return rv_entry_refuse_message(error);
    g_set_error_literal(error, RV_ERROR, RV_ERROR_UNCONFIRMED, cause);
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
