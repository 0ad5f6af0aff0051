/* dialogs.c: messages that no demonstration showed are read, waited out or dismissed, and never
 * confirmed. */
#include "run/entry.h"

enum {
    LEAST_STAY_MS = 1000, /* buttons that move with a view pass for a message for less than this */
};

static RvScreenState *before_dialog(const RvEntry *entry)
{
    return entry->sending.before ? entry->sending.before : entry->earlier;
}

/* Through a codec, a button that was there all along is not made out in every frame. */
static int count_new_buttons(const RvEntry *entry, RvScreenState *state)
{
    g_autoptr(GArray) buttons = rv_answer_buttons(state);
    int count = 0;
    for (guint i = 0; i < buttons->len; i++) {
        RvBox box = g_array_index(buttons, RvBox, i);
        count += !rv_box_meets_any(box, entry->answers) &&
                 !rv_place_has_stayed(&(RvPlace){ .box = box }, before_dialog(entry), state);
    }
    return count;
}

gboolean rv_entry_sees_dialog(const RvEntry *entry, RvScreenState *state)
{
    if (count_new_buttons(entry, state) <= entry->answers_due)
        return FALSE;
    RvIntruder *intruder = entry->intruder;
    if (!intruder->state)
        intruder->since_ms = rv_robot_now(entry->robot);
    g_autoptr(RvScreenState) former = intruder->state;
    intruder->state = rv_state_ref(state);
    return TRUE;
}

gboolean rv_entry_sees_refusal(const RvEntry *entry, RvScreenState *state)
{
    return rv_entry_sees_dialog(entry, state) &&
           rv_refusal_has_come(entry->start, entry->earlier, state, entry->values);
}

void rv_entry_note_passed_dialog(RvEntry *entry)
{
    RvIntruder *intruder = entry->intruder;
    RvScreenState *now = entry->robot->state;
    if (!intruder->state || rv_entry_sees_dialog(entry, now))
        return;
    g_autoptr(RvScreenState) state = g_steal_pointer(&intruder->state);
    g_autoptr(GArray) showing = rv_answer_buttons(now);
    /* If its buttons are still there, they have turned out to be the task's own. */
    if (rv_robot_now(entry->robot) - intruder->since_ms >= LEAST_STAY_MS &&
        rv_answer_buttons_beyond(state, showing) > 0)
        rv_dialog_keep(entry->robot, before_dialog(entry), state,
                       "An unknown message came up, and was waited out.");
}

static gboolean has_gone(RvScreenState *state, gpointer entry)
{
    return !rv_entry_sees_dialog(entry, state);
}

static GArray *list_new_buttons(const RvEntry *entry, RvScreenState *state)
{
    GArray *buttons = rv_answer_buttons(state);
    for (guint i = buttons->len; i-- > 0;)
        if (rv_box_meets_any(g_array_index(buttons, RvBox, i), entry->answers))
            g_array_remove_index(buttons, i);
    return buttons;
}

static gboolean await_its_end(RvEntry *entry)
{
    return rv_robot_wait_settled(entry->robot, has_gone, entry, RV_SHORT_PATIENCE, RV_STILL);
}

static gboolean press_what_a_model_shows(RvEntry *entry)
{
    RvRobot *robot = entry->robot;
    RvModels *models = robot->setting->models;
    if (robot->fault || !models || rv_models_count(models) == 0)
        return FALSE;
    g_autoptr(GArray) buttons = list_new_buttons(entry, robot->state);
    g_autoptr(GError) miss = NULL;
    RvBox button;
    if (!rv_think_of_way_out(models, robot->state, buttons, &button, &miss)) {
        rv_robot_fail(robot, rv_error_is_a_models_miss(miss) ? NULL : miss);
        return FALSE;
    }
    rv_home_press(robot, button);
    return await_its_end(entry);
}

/* Its own Annuler or Fermer comes first: Escape goes to whichever window has the focus. */
static gboolean dismiss(RvEntry *entry)
{
    RvRobot *robot = entry->robot;
    g_autoptr(RvScreenState) before = rv_state_ref(robot->state);
    g_autoptr(GArray) buttons = list_new_buttons(entry, before);
    for (guint i = 0; i < buttons->len; i++) {
        RvBox box = g_array_index(buttons, RvBox, i);
        if (rv_text_means(rv_state_read(before, rv_state_find_mark(before, box), 0)->text,
                          RV_MEANS_WAY_BACK)) {
            rv_home_press(robot, box);
            return await_its_end(entry);
        }
    }
    rv_robot_chord(robot, "Escape");
    return await_its_end(entry) || press_what_a_model_shows(entry);
}

RvDialogEnd rv_entry_see_dialog_off(RvEntry *entry)
{
    RvRobot *robot = entry->robot;
    rv_entry_note_passed_dialog(entry);
    if (!rv_entry_sees_dialog(entry, robot->state))
        return RV_NO_DIALOG;
    if (rv_entry_sees_refusal(entry, robot->state))
        return RV_DIALOG_STAYS;
    gint64 stayed_ms = rv_robot_now(robot) - entry->intruder->since_ms;
    if (rv_robot_wait_settled(robot, has_gone, entry,
                              (int)MAX(RV_GRACE, RV_SHORT_PATIENCE - stayed_ms), RV_STILL)) {
        rv_entry_note_passed_dialog(entry);
        robot->is_shaken = TRUE;
        return RV_DIALOG_PASSED;
    }
    g_autoptr(RvScreenState) state = rv_state_ref(robot->state);
    entry->sending.needs_proof = TRUE;
    entry->is_save_in_doubt |= entry->is_save_unproved;
    rv_entry_retract(entry);
    if (robot->fault || !dismiss(entry))
        return RV_DIALOG_STAYS;
    g_clear_pointer(&entry->intruder->state, rv_state_unref);
    rv_dialog_keep(entry->robot, before_dialog(entry), state,
                   "An unknown message came up, and was dismissed.");
    g_clear_pointer(&entry->dismissed, rv_state_unref);
    entry->dismissed = g_steal_pointer(&state);
    return RV_DIALOG_DISMISSED;
}
