/* keyboard.c: the steps that press a key, or type a text. */
#include "run/read_back.h"

static const char NOT_SHOWN[] = "The typed text did not show in its field.";

gboolean rv_entry_press_key(RvEntry *entry, GError **error)
{
    if (!rv_entry_await_calm(entry, error) || !rv_entry_reread(entry, error))
        return FALSE;
    rv_entry_commit(entry, NULL);
    rv_robot_chord(entry->robot, rv_entry_step(entry)->chord);
    return rv_entry_await_effect(entry, error);
}

static gboolean is_empty_field(RvScreenState *state, gpointer label)
{
    return rv_typed_content(state, label).verdict == RV_TYPED_ABSENT;
}

/* A row that stopped may have left its text in the field. New text is read back, which would tell;
 * a blank value is not, so its field must be seen empty. */
static gboolean empty_field(const RvEntry *entry, gboolean is_blank, GError **error)
{
    const RvTyping *typing = &rv_entry_step(entry)->typing;
    RvRobot *robot = entry->robot;
    if (!typing->label || typing->text.open_start || typing->text.open_end ||
        (typing->replaces && !is_blank)) {
        g_autoptr(RvScreenState) before = rv_state_ref(robot->state);
        if (is_blank && typing->replaces) {
            rv_robot_chord(robot, "BackSpace");
            rv_robot_await_change(robot, before);
        }
        return TRUE;
    }
    RvReadBack leftover = { robot,
                            { { "" } },
                            .answer = rv_typed_content(robot->state, typing->label) };
    if (leftover.answer.verdict == RV_TYPED_ABSENT)
        return TRUE;
    rv_read_back_erase(&leftover);
    /* A field with a default, such as 0,00, may put it back. */
    if (rv_robot_wait_settled(robot, is_empty_field, typing->label, RV_GRACE, RV_STILL) ||
        !is_blank || typing->replaces)
        return TRUE;
    g_set_error_literal(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                        "The value is blank, and the field keeps a text that cannot be erased.");
    return FALSE;
}

static RvBox find_cell(const RvEntry *entry, RvScreenState *before)
{
    const GArray *chosen = entry->chosen;
    if (!rv_entry_step(entry)->typing.in_cell || chosen->len == 0)
        return (RvBox){ 0 };
    const RvStep *previous = rv_entry_previous_step(entry);
    return rv_typed_cell(before, g_array_index(chosen, RvBox, chosen->len - 1),
                         previous && previous->action == RV_ACTION_CLICK ? &entry->robot->clicked
                                                                         : NULL);
}

static RvReadBack begin_read_back(const RvEntry *entry, const char *text, RvScreenState *before)
{
    const RvTyping *typing = &rv_entry_step(entry)->typing;
    RvWanted wanted = { text, typing->text.open_start, typing->text.open_end };
    RvTypedQuestion question = { wanted, typing->shown, typing->label,
                                 .within = find_cell(entry, before) };
    const RvStep *previous = rv_entry_previous_step(entry);
    if (previous && previous->target && previous->target->kind == RV_TARGET_SPOT)
        question.clicked_by = previous->target->label.text;
    return (RvReadBack){ entry->robot, question, before, .entry = entry };
}

/* A sheet shows it in its formula bar too, and that is where the demonstrations saw it go. */
static RvBox find_as_taught(const RvReadBack *check)
{
    RvTypedQuestion anywhere = check->question;
    anywhere.within = (RvBox){ 0 };
    RvTypedAnswer answer = rv_box_is_empty(check->question.within)
                               ? check->answer
                               : rv_typed_find(&anywhere, check->before, check->robot->state);
    return answer.verdict == RV_TYPED_RIGHT ? answer.box : check->answer.box;
}

static guint count_sightings(const RvEntry *entry)
{
    g_autofree char *text = rv_step_text(rv_entry_step(entry), entry->values);
    g_autoptr(GArray) sightings = rv_value_find(entry->robot->state, (RvWanted){ text });
    return sightings->len;
}

void rv_entry_give_text_up(RvEntry *entry)
{
    entry->may_type_twice = TRUE;
    /* A key that moves the focus may have been doubled; a click gives it to one field only. */
    const RvStep *previous = rv_entry_previous_step(entry);
    if (previous && previous->chord && !rv_step_bears_repeating(previous))
        entry->lost = (RvLostText){ rv_entry_step(entry), count_sightings(entry) };
}

static gboolean keep_typed(RvEntry *entry, const RvReadBack *check, GError **error)
{
    if (entry->lost.step == rv_entry_step(entry)) {
        entry->lost.step = NULL;
        entry->has_strayed |= count_sightings(entry) > entry->lost.sightings + 1;
        if (entry->has_strayed)
            return rv_entry_refuse(entry, "The typed text shows in another field too.", error);
    }
    RvScreenState *state = entry->robot->state;
    RvBox box = find_as_taught(check);
    g_array_index(entry->typed, RvTypedText, entry->index) =
        (RvTypedText){ box, rv_state_ref(state) };
    RvBox field = rv_typed_field(state, box);
    g_array_append_val(entry->fields, field);
    entry->may_type_twice = FALSE;
    rv_entry_verify(entry, "The text was read back.");
    return TRUE;
}

/* In a plain field it would be sent as a name, and stand in the row's screenshot. */
static gboolean stays_hidden(const RvEntry *entry, const char *text, RvScreenState *before,
                             GError **error)
{
    g_auto(GStrv) names = rv_step_variables(rv_entry_step(entry));
    if (!rv_workflow_find_variable(entry->workflow, names[0])->is_in_vault)
        return TRUE;
    RvRobot *robot = entry->robot;
    rv_robot_settle(robot, RV_STILL);
    RvReadBack check = { robot, { { text, TRUE, TRUE }, RV_SHOWN_ANY_CASE } };
    check.answer = rv_typed_find(&check.question, before, robot->state);
    if (check.answer.verdict == RV_TYPED_ABSENT ||
        rv_echo_between(rv_state_get_frame(before), rv_state_get_frame(robot->state)) ==
            RV_ECHO_MASK)
        return TRUE;
    g_autoptr(RvScreenState) exposed = rv_state_ref(robot->state);
    for (glong i = g_utf8_strlen(text, -1); i > 0; i--)
        rv_robot_chord(robot, "BackSpace");
    rv_robot_await_change(robot, exposed);
    rv_robot_settle(robot, RV_STILL);
    g_set_error_literal(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                        "The password went into a field that shows it, and was erased.");
    return FALSE;
}

gboolean rv_entry_type(RvEntry *entry, GError **error)
{
    if (!rv_entry_await_calm(entry, error))
        return FALSE;
    const RvStep *step = rv_entry_step(entry);
    RvRobot *robot = entry->robot;
    g_autofree char *text = rv_step_text(step, entry->values);
    entry->is_one_way |= rv_step_types_blind(step) && *text;
    rv_entry_commit(entry, NULL);
    if (!empty_field(entry, !*text, error))
        return FALSE;
    if (!*text)
        return TRUE;
    g_autoptr(RvScreenState) before = rv_state_ref(robot->state);
    if (step->typing.shown == RV_SHOWN_HIDDEN) {
        rv_robot_type(robot, text);
        if (rv_step_is_command(step))
            return rv_entry_await_effect(entry, error);
        rv_robot_await_change(robot, before);
        return stays_hidden(entry, text, before, error);
    }

    RvReadBack check = begin_read_back(entry, text, before);
    if (rv_read_back_type(&check))
        return keep_typed(entry, &check, error);
    /* A cell being edited keeps what is in it, even nothing, when the next row clicks away; and
     * has kept it already, if a dialog took the focus. */
    if (rv_workflow_types_in_a_cell(entry->workflow, entry->index)) {
        if (rv_read_back_may_send_keys(&check))
            rv_robot_chord(robot, "Escape");
        entry->has_written |= entry->intruder->state || robot->is_shaken ||
                              (robot->fault && rv_entry_has_sent(entry));
    }
    if (check.answer.verdict == RV_TYPED_ABSENT)
        return rv_entry_refuse(entry, NOT_SHOWN, error);
    g_set_error_literal(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                        "The field shows something other than what was typed: it may be too "
                        "short, or refuse a character.");
    return FALSE;
}

gboolean rv_entry_finish_typing(RvEntry *entry, GError **error)
{
    const RvStep *step = rv_entry_step(entry);
    if (rv_step_is_command(step))
        return rv_entry_await_effect(entry, error);
    g_autofree char *text = rv_step_text(step, entry->values);
    RvReadBack check = begin_read_back(entry, text, entry->sending.before);
    if (*text && step->typing.shown != RV_SHOWN_HIDDEN &&
        rv_read_back_await(&check, RV_TYPED_RIGHT, RV_GRACE))
        return keep_typed(entry, &check, error);
    if (rv_step_types_blind(step))
        return rv_entry_refuse(entry, "How much of the text was typed cannot be seen.", error);
    if (!rv_entry_await_calm(entry, error))
        return FALSE;
    /* With a click to go back to, the field is given the focus again first. */
    if (*text && check.answer.verdict == RV_TYPED_ABSENT &&
        (entry->trail->len > 0 || rv_changes_text(check.before, entry->robot->state, 0)))
        return rv_entry_refuse(entry, NOT_SHOWN, error);
    if (check.answer.verdict != RV_TYPED_ABSENT) {
        g_autoptr(RvScreenState) before = rv_state_ref(entry->robot->state);
        rv_read_back_erase(&check);
        rv_robot_await_change(entry->robot, before);
    }
    gboolean is_typed = rv_entry_type(entry, error);
    entry->sending.was_picked_up = TRUE; /* or keys that never show would be sent without end */
    return is_typed;
}
