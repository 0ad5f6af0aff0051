#include "run/read_back.h"

#include <string.h>

enum {
    COMPLETION_MS = 250, /* after the last key, within which a field offers to complete it */
    WIDEST_LETTER = 2,   /* in text heights, with the space before it */
    ERASE_EXTRA = 2,     /* presses beyond the characters read, as the reading may have lost some */
};

static gboolean reads_back(RvScreenState *state, gpointer data)
{
    RvReadBack *check = data;
    /* A dialog that has taken the focus may show the text in a field of its own. */
    check->answer = rv_entry_is_undisturbed(check->entry, state)
                        ? rv_typed_find(&check->question, check->before, state)
                        : (RvTypedAnswer){ RV_TYPED_ABSENT };
    return check->answer.verdict >= check->enough;
}

gboolean rv_read_back_await(RvReadBack *check, RvTypedVerdict enough, int patience_ms)
{
    check->enough = enough;
    return rv_robot_wait_settled(check->robot, reads_back, check, patience_ms, COMPLETION_MS);
}

/* Plain keys, since "select all" takes the whole sheet in a grid, and does nothing in old forms. */
void rv_read_back_erase(RvReadBack *check)
{
    int count = (int)MAX(g_utf8_strlen(check->question.wanted.text, -1), check->answer.characters);
    for (int i = 0; i < count + ERASE_EXTRA; i++)
        rv_robot_chord(check->robot, "BackSpace");
    for (int i = 0; i < check->answer.characters + ERASE_EXTRA; i++)
        rv_robot_chord(check->robot, "Delete");
}

/* A field shows only the end of a long text, so each piece is checked as it goes by. */
static gboolean type_in_pieces(RvReadBack *check)
{
    const char *text = check->question.wanted.text;
    glong length = g_utf8_strlen(text, -1);
    glong piece = MAX(1, check->answer.characters / 2);
    rv_read_back_erase(check);
    gboolean right = TRUE;
    for (glong done = 0; done < length && right; done += piece) {
        g_autofree char *next = g_utf8_substring(text, done, MIN(done + piece, length));
        g_autofree char *so_far = g_utf8_substring(text, 0, MIN(done + piece, length));
        rv_robot_type(check->robot, next);
        check->question.wanted.text = g_strchomp(so_far);
        right = rv_read_back_await(check, RV_TYPED_TAIL, RV_SHORT_PATIENCE);
        check->question.wanted.text = text;
    }
    return right;
}

/* Delete takes a selected completion away. At the end of a text it does nothing, so the screen owes
 * it no answer. */
static void remove_completion(RvRobot *robot)
{
    gboolean lacked_answer = rv_robot_lacks_answer(robot);
    rv_robot_chord(robot, "Delete");
    if (!lacked_answer)
        rv_robot_take_as_answered(robot);
}

/* Something else shows in the field. Once it has stopped growing, a probe tells that all the keys
 * were consumed, and that more time will not mend it. */
static gboolean await_other_text(RvReadBack *check)
{
    const RvWanted *wanted = &check->question.wanted;
    for (int shown = -1; check->answer.characters > shown && !check->entry->intruder->state;) {
        shown = check->answer.characters;
        if (!wanted->open_end && shown > g_utf8_strlen(wanted->text, -1))
            remove_completion(check->robot);
        if (rv_robot_await_answer(check->robot, reads_back, check, COMPLETION_MS))
            return TRUE;
    }
    return FALSE;
}

static gboolean await_typed_text(RvReadBack *check)
{
    if (rv_read_back_await(check, RV_TYPED_TAIL, RV_GLANCE) ||
        (check->answer.verdict != RV_TYPED_OTHER &&
         rv_read_back_await(check, RV_TYPED_TAIL, RV_GRACE)))
        return TRUE;
    if (check->answer.verdict == RV_TYPED_OTHER)
        return await_other_text(check);
    return !check->entry->intruder->state &&
           rv_read_back_await(check, RV_TYPED_TAIL,
                              check->robot->is_shaken ? RV_GRACE : RV_SHORT_PATIENCE);
}

static gboolean type_and_read_back(RvReadBack *check)
{
    rv_robot_type(check->robot, check->question.wanted.text);
    return await_typed_text(check) &&
           (check->answer.verdict == RV_TYPED_RIGHT || type_in_pieces(check));
}

typedef struct {
    RvBox place;     /* of the whole text */
    int least, most; /* pixels that it must be wide */
    int width;
} Growth;

static gboolean has_grown(RvScreenState *state, gpointer data)
{
    Growth *growth = data;
    growth->width = rv_typed_extent(state, growth->place).width;
    return growth->width >= growth->least && growth->width <= growth->most;
}

/* Heals a field that was not listening yet, and proves a text that the engine cannot read, such as
 * a path in a bitmap font: each key must widen it, by no more than a letter. */
static gboolean type_key_by_key(RvReadBack *check)
{
    RvRobot *robot = check->robot;
    int letter = WIDEST_LETTER * rv_state_text_height(robot->state);
    Growth growth = { check->answer.box };
    rv_read_back_erase(check);
    if (!rv_robot_wait_settled(robot, has_grown, &growth, RV_GRACE, RV_STILL))
        return FALSE; /* it is not empty */
    /* The field may have held this very text, which would then not have changed. */
    g_autoptr(RvScreenState) emptied = rv_state_ref(robot->state);
    int unseen = 0; /* a space shows nothing; nor does a first letter as thin as a caret */
    for (const char *at = check->question.wanted.text; *at; at = g_utf8_next_char(at)) {
        g_autofree char *key = g_strndup(at, g_utf8_next_char(at) - at);
        rv_robot_type(robot, key);
        if (*at == ' ' || (growth.width == 0 && strchr("Iijl1!|.,:;'-_", *at))) {
            unseen++;
            continue;
        }
        growth.least = growth.width + 1;
        growth.most = growth.width + letter * (1 + unseen);
        unseen = 0;
        if (!rv_robot_wait(robot, has_grown, &growth, RV_GRACE))
            return FALSE;
    }
    RvReadBack again = *check;
    again.before = emptied;
    again.question.key_by_key = TRUE;
    gboolean is_right = rv_read_back_await(&again, RV_TYPED_RIGHT, RV_GRACE);
    check->answer = again.answer;
    return is_right;
}

gboolean rv_read_back_may_send_keys(const RvReadBack *check)
{
    return !check->entry->intruder->state &&
           rv_entry_is_undisturbed(check->entry, check->robot->state);
}

/* A run that was cut short may have left this very text, and typing over it then changes nothing.
 * That it is in the field with the focus shows once its last letter goes, and comes back. */
static gboolean type_last_letter_again(RvReadBack *check)
{
    const char *text = check->question.wanted.text;
    g_autoptr(RvScreenState) whole = rv_state_ref(check->robot->state);
    g_autoptr(GArray) sightings = rv_value_find(whole, check->question.wanted);
    const RvStep *previous = rv_entry_previous_step(check->entry);
    gboolean types_over = rv_entry_step(check->entry)->typing.replaces ||
                          (previous && g_strcmp0(previous->chord, "ctrl+a") == 0);
    if (sightings->len == 0 || !types_over)
        return FALSE;
    rv_robot_chord(check->robot, "BackSpace");
    if (!rv_robot_await_change(check->robot, whole))
        return FALSE;
    g_autoptr(RvScreenState) cut = rv_state_ref(check->robot->state);
    RvReadBack again = *check;
    again.before = cut;
    rv_robot_type(check->robot, g_utf8_prev_char(text + strlen(text)));
    gboolean is_right = rv_read_back_await(&again, RV_TYPED_RIGHT, RV_GRACE);
    check->answer = again.answer;
    return is_right;
}

static gboolean no_longer_reads_back(RvScreenState *state, gpointer check)
{
    return !reads_back(state, check);
}

/* For a second try: what shows may be the first's, with the second still on its way. */
static gboolean stays_right(RvReadBack *check)
{
    return !rv_robot_watch(check->robot, no_longer_reads_back, check, RV_SHORT_PATIENCE,
                           COMPLETION_MS);
}

/* Returns the way that worked, or NULL. */
static const char *type_otherwise(RvReadBack *check)
{
    /* A field that was not listening yet may have missed all of a short text. After a freeze, so
     * may the click that led to it. */
    const char *label = check->question.label;
    RvScreenState *state = check->robot->state;
    if (rv_read_back_may_send_keys(check) && !check->robot->is_shaken && label &&
        rv_label_shows(state, label) && !rv_changes_exist(check->before, state, (RvBox){ 0 }) &&
        type_and_read_back(check))
        return "again";
    if (check->answer.verdict == RV_TYPED_ABSENT &&
        !rv_step_types_blind(rv_entry_step(check->entry)) && rv_read_back_may_send_keys(check) &&
        type_last_letter_again(check))
        return "again, in part";
    /* Text that shares its field with the application's own cannot be erased safely. */
    if (check->answer.verdict == RV_TYPED_ABSENT ||
        rv_step_types_blind(rv_entry_step(check->entry)) || !rv_read_back_may_send_keys(check))
        return NULL;
    RvTypedAnswer first = check->answer;
    if (type_key_by_key(check))
        return "key by key";
    if (rv_read_back_may_send_keys(check)) {
        rv_read_back_erase(
            check); /* a mask, or a full field, does not widen: for these, a plain second try */
        if (type_and_read_back(check) && stays_right(check))
            return "again, into the emptied field";
    }
    check->answer = first;
    if (rv_read_back_may_send_keys(check))
        rv_read_back_erase(check); /* so that no later row saves it */
    return NULL;
}

gboolean rv_read_back_type(RvReadBack *check)
{
    if (type_and_read_back(check) && (!check->entry->may_type_twice || stays_right(check)))
        return TRUE;
    const char *way = type_otherwise(check);
    if (way)
        rv_robot_note_heal(check->robot, RV_HEAL_RETYPED,
                           "The text did not read back, and was typed %s.", way);
    return way != NULL;
}
