/* evidence.c: the words and the picture of a message that no demonstration showed. */
#include "run/robot.h"

enum { LONGEST_MESSAGE = 500 }; /* bytes */

/* The window, or else the ruled box, around a button that is new. */
static RvBox find_dialog(RvScreenState *before, RvScreenState *state)
{
    g_autoptr(GArray) buttons = rv_answer_buttons(state);
    const RvWindow *front = rv_state_get_front_window(state);
    for (guint i = 0; i < buttons->len; i++) {
        RvBox text = g_array_index(buttons, RvBox, i);
        if (before && rv_state_find_mark(before, text))
            continue;
        RvBox button = rv_state_control_at(state, rv_box_centre(text));
        RvFramePoint above = { rv_box_centre(text).x, MAX(0, button.y - text.height / 2) };
        return front && rv_box_meets(front->box, text)
                   ? front->box
                   : rv_edges_enclosure(rv_state_get_edges(state), above);
    }
    return (RvBox){ 0 };
}

char *rv_dialog_read(RvScreenState *before, RvScreenState *state)
{
    RvBox dialog = find_dialog(before, state);
    GString *words = g_string_new(NULL);
    for (const RvMark *mark = rv_state_get_marks(state);
         rv_mark_exists(mark) && words->len < LONGEST_MESSAGE; mark++) {
        gboolean is_its_own =
            rv_box_meets(mark->box, dialog) && !(before && rv_state_find_mark(before, mark->box));
        const char *text = is_its_own ? rv_label_of(state, mark) : NULL;
        if (text)
            g_string_append_printf(words, "%s%s", words->len > 0 ? " | " : "", text);
    }
    return g_string_free(words, FALSE);
}

void rv_dialog_keep(RvRobot *robot, RvScreenState *before, RvScreenState *state,
                    const char *sentence)
{
    RvHeal *heal = rv_robot_note_heal(robot, RV_HEAL_DIALOG, "%s", sentence);
    heal->frame = rv_frame_ref(rv_state_get_frame(state));
    heal->message = rv_dialog_read(before, state);
    robot->is_shaken = TRUE;
}
