/* keyboard.c: the steps that press a key, or type a text and read it back. */
#include "run/entry.h"

enum {
    MOST_TRIES = 2,  /* a second try heals a field that was not listening yet; a third would not */
    ERASE_EXTRA = 4, /* presses beyond the characters read, as the reading may have lost some */
};

gboolean rv_entry_press_key(RvEntry *entry, GError **error)
{
    if (!rv_entry_await_calm(entry, error))
        return FALSE;
    g_autoptr(RvScreenState) before = rv_state_ref(entry->robot->state);
    rv_entry_commit(entry);
    rv_robot_chord(entry->robot, rv_entry_step(entry)->chord);
    return rv_entry_await_effect(entry, before, NULL, error);
}

typedef struct {
    RvRobot *robot;
    RvTypedQuestion question;
    RvScreenState *before;
    RvTypedVerdict enough;
    RvTypedAnswer answer;
} ReadBack;

static gboolean reads_back(RvScreenState *state, gpointer data)
{
    ReadBack *check = data;
    check->answer = rv_typed_find(&check->question, check->before, state);
    return check->answer.verdict >= check->enough;
}

static gboolean await_text(ReadBack *check, RvTypedVerdict enough, int patience_ms)
{
    check->enough = enough;
    return rv_robot_wait_settled(check->robot, reads_back, check, patience_ms, RV_STILL);
}

/* Plain keys, since "select all" takes the whole sheet in a grid, and does nothing in old forms. */
static void erase(ReadBack *check)
{
    int count = (int)MAX(g_utf8_strlen(check->question.wanted.text, -1), check->answer.characters);
    for (int i = 0; i < count + ERASE_EXTRA; i++)
        rv_robot_chord(check->robot, "BackSpace");
    for (int i = 0; i < check->answer.characters + ERASE_EXTRA; i++)
        rv_robot_chord(check->robot, "Delete");
}

/* A field shows only the end of a long text, so each piece is checked as it goes by. */
static gboolean type_in_pieces(ReadBack *check)
{
    const char *text = check->question.wanted.text;
    glong length = g_utf8_strlen(text, -1);
    glong piece = MAX(1, check->answer.characters / 2);
    erase(check);
    gboolean right = TRUE;
    for (glong done = 0; done < length && right; done += piece) {
        g_autofree char *next = g_utf8_substring(text, done, MIN(done + piece, length));
        g_autofree char *so_far = g_utf8_substring(text, 0, MIN(done + piece, length));
        rv_robot_type(check->robot, next);
        check->question.wanted.text = g_strchomp(so_far);
        right = await_text(check, RV_TYPED_TAIL, RV_SHORT_PATIENCE);
        check->question.wanted.text = text;
    }
    return right;
}

static gboolean type_and_read_back(ReadBack *check)
{
    rv_robot_type(check->robot, check->question.wanted.text);
    if (!await_text(check, RV_TYPED_TAIL, RV_GRACE)) {
        /* A completion is selected, so Delete takes it away; at the end of a text it does nothing.
         */
        if (check->answer.verdict == RV_TYPED_OTHER && !check->question.wanted.open_end &&
            check->answer.characters > g_utf8_strlen(check->question.wanted.text, -1))
            rv_robot_chord(check->robot, "Delete");
        gboolean has_answered = check->answer.verdict != RV_TYPED_ABSENT;
        if (!await_text(check, RV_TYPED_TAIL, has_answered ? RV_GRACE : RV_SHORT_PATIENCE))
            return FALSE;
    }
    return check->answer.verdict == RV_TYPED_RIGHT || type_in_pieces(check);
}

gboolean rv_entry_type(RvEntry *entry, GError **error)
{
    if (!rv_entry_await_calm(entry, error))
        return FALSE;
    const RvTyping *typing = &rv_entry_step(entry)->typing;
    RvRobot *robot = entry->robot;
    g_autofree char *text = rv_step_text(rv_entry_step(entry), entry->values);
    g_autoptr(RvScreenState) before = rv_state_ref(robot->state);
    rv_entry_commit(entry);
    if (!*text || typing->shown == RV_SHOWN_HIDDEN) {
        if (*text)
            rv_robot_type(robot, text);
        else if (typing->replaces)
            rv_robot_chord(robot, "BackSpace");
        else
            return TRUE;
        rv_robot_await_change(robot, before);
        return TRUE;
    }

    ReadBack check = {
        robot,
        { { text, typing->text.open_start, typing->text.open_end }, typing->shown, typing->label },
        before
    };
    /* Text that shares its field with the application's own cannot be erased safely. */
    gboolean can_erase = !typing->text.open_start && !typing->text.open_end;
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        if (type_and_read_back(&check)) {
            g_array_index(entry->typed, RvBox, entry->index) = check.answer.box;
            return TRUE;
        }
        if (check.answer.verdict == RV_TYPED_ABSENT || !can_erase ||
            !rv_entry_is_undisturbed(entry, robot->state))
            break;
        erase(&check); /* after the last try too, so that no later row saves it */
    }
    g_set_error_literal(error, RV_ERROR, RV_ERROR_UNCONFIRMED,
                        check.answer.verdict == RV_TYPED_ABSENT
                            ? "The typed text did not show in its field."
                            : "The field shows something other than what was typed: it may be too "
                              "short, or refuse a character.");
    return FALSE;
}
