/* keyboard.c: the steps that press a key, or type a text and read it back. */
#include "run/entry.h"

#include <string.h>

enum {
    COMPLETION_MS = 250, /* after the last key, within which a field offers to complete it */
    WIDEST_LETTER = 2,   /* in text heights, with the space before it */
    ERASE_EXTRA = 2,     /* presses beyond the characters read, as the reading may have lost some */
};

static const char NOT_SHOWN[] = "The typed text did not show in its field.";

gboolean rv_entry_press_key(RvEntry *entry, GError **error)
{
    if (!rv_entry_await_calm(entry, error) || !rv_entry_reread(entry, error))
        return FALSE;
    rv_entry_commit(entry, NULL);
    rv_robot_chord(entry->robot, rv_entry_step(entry)->chord);
    return rv_entry_await_effect(entry, error);
}

typedef struct {
    RvRobot *robot;
    RvTypedQuestion question;
    RvScreenState *before;
    RvTypedVerdict enough;
    RvTypedAnswer answer;
    const RvEntry *entry;
} ReadBack;

static gboolean reads_back(RvScreenState *state, gpointer data)
{
    ReadBack *check = data;
    /* A dialog that has taken the focus may show the text in a field of its own. */
    check->answer = rv_entry_is_undisturbed(check->entry, state)
                        ? rv_typed_find(&check->question, check->before, state)
                        : (RvTypedAnswer){ RV_TYPED_ABSENT };
    return check->answer.verdict >= check->enough;
}

static gboolean await_text(ReadBack *check, RvTypedVerdict enough, int patience_ms)
{
    check->enough = enough;
    return rv_robot_wait_settled(check->robot, reads_back, check, patience_ms, COMPLETION_MS);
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

/* Something else shows in the field. Once it has stopped growing, a probe tells that all the keys
 * were consumed, and that more time will not mend it. */
static gboolean await_other_text(ReadBack *check)
{
    const RvWanted *wanted = &check->question.wanted;
    for (int shown = -1; check->answer.characters > shown && !check->entry->intruder->state;) {
        shown = check->answer.characters;
        /* Delete takes a selected completion away, and does nothing at the end of a text. */
        if (!wanted->open_end && shown > g_utf8_strlen(wanted->text, -1))
            rv_robot_chord(check->robot, "Delete");
        if (rv_robot_await_answer(check->robot, reads_back, check, COMPLETION_MS))
            return TRUE;
    }
    return FALSE;
}

static gboolean await_typed_text(ReadBack *check)
{
    if (await_text(check, RV_TYPED_TAIL, RV_GLANCE) ||
        (check->answer.verdict != RV_TYPED_OTHER && await_text(check, RV_TYPED_TAIL, RV_GRACE)))
        return TRUE;
    if (check->answer.verdict == RV_TYPED_OTHER)
        return await_other_text(check);
    return !check->entry->intruder->state &&
           await_text(check, RV_TYPED_TAIL, check->robot->is_shaken ? RV_GRACE : RV_SHORT_PATIENCE);
}

static gboolean type_and_read_back(ReadBack *check)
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
static gboolean type_key_by_key(ReadBack *check)
{
    RvRobot *robot = check->robot;
    int letter = WIDEST_LETTER * rv_state_text_height(robot->state);
    Growth growth = { check->answer.box };
    erase(check);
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
    ReadBack again = *check;
    again.before = emptied;
    again.question.key_by_key = TRUE;
    gboolean is_right = await_text(&again, RV_TYPED_RIGHT, RV_GRACE);
    check->answer = again.answer;
    return is_right;
}

static gboolean may_send_keys(const ReadBack *check)
{
    return !check->entry->intruder->state &&
           rv_entry_is_undisturbed(check->entry, check->robot->state);
}

/* A run that was cut short may have left this very text, and typing over it then changes nothing.
 * That it is in the field with the focus shows once its last letter goes, and comes back. */
static gboolean type_last_letter_again(ReadBack *check)
{
    const char *text = check->question.wanted.text;
    g_autoptr(RvScreenState) whole = rv_state_ref(check->robot->state);
    g_autoptr(GArray) sightings = rv_value_find(whole, check->question.wanted);
    const RvStep *previous = rv_workflow_get_step(check->entry->workflow, check->entry->index - 1);
    gboolean types_over = rv_entry_step(check->entry)->typing.replaces ||
                          (previous && g_strcmp0(previous->chord, "ctrl+a") == 0);
    if (sightings->len == 0 || !types_over)
        return FALSE;
    rv_robot_chord(check->robot, "BackSpace");
    if (!rv_robot_await_change(check->robot, whole))
        return FALSE;
    g_autoptr(RvScreenState) cut = rv_state_ref(check->robot->state);
    ReadBack again = *check;
    again.before = cut;
    rv_robot_type(check->robot, g_utf8_prev_char(text + strlen(text)));
    gboolean is_right = await_text(&again, RV_TYPED_RIGHT, RV_GRACE);
    check->answer = again.answer;
    return is_right;
}

static gboolean no_longer_reads_back(RvScreenState *state, gpointer check)
{
    return !reads_back(state, check);
}

/* For a second try: what shows may be the first's, with the second still on its way. */
static gboolean stays_right(ReadBack *check)
{
    return !rv_robot_watch(check->robot, no_longer_reads_back, check, RV_SHORT_PATIENCE,
                           COMPLETION_MS);
}

/* Returns the way that worked, or NULL. */
static const char *type_otherwise(ReadBack *check)
{
    /* A field that was not listening yet may have missed all of a short text. After a freeze, so
     * may the click that led to it. */
    const char *label = check->question.label;
    RvScreenState *state = check->robot->state;
    if (may_send_keys(check) && !check->robot->is_shaken && label && rv_label_shows(state, label) &&
        !rv_changes_exist(check->before, state, (RvBox){ 0 }) && type_and_read_back(check))
        return "again";
    if (check->answer.verdict == RV_TYPED_ABSENT &&
        !rv_step_types_blind(rv_entry_step(check->entry)) && may_send_keys(check) &&
        type_last_letter_again(check))
        return "again, in part";
    /* Text that shares its field with the application's own cannot be erased safely. */
    if (check->answer.verdict == RV_TYPED_ABSENT ||
        rv_step_types_blind(rv_entry_step(check->entry)) || !may_send_keys(check))
        return NULL;
    RvTypedAnswer first = check->answer;
    if (type_key_by_key(check))
        return "key by key";
    if (may_send_keys(check)) {
        erase(check); /* a mask, or a full field, does not widen: for these, a plain second try */
        if (type_and_read_back(check) && stays_right(check))
            return "again, into the emptied field";
    }
    check->answer = first;
    if (may_send_keys(check))
        erase(check); /* so that no later row saves it */
    return NULL;
}

static gboolean type_right(ReadBack *check)
{
    if (type_and_read_back(check) && (!check->entry->may_type_twice || stays_right(check)))
        return TRUE;
    const char *way = type_otherwise(check);
    if (way)
        rv_robot_note_heal(check->robot, RV_HEAL_RETYPED,
                           "The text did not read back, and was typed %s.", way);
    return way != NULL;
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
    ReadBack leftover = { robot,
                          { { "" } },
                          .answer = rv_typed_content(robot->state, typing->label) };
    if (leftover.answer.verdict == RV_TYPED_ABSENT)
        return TRUE;
    erase(&leftover);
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
    const RvStep *previous = rv_workflow_get_step(entry->workflow, entry->index - 1);
    return rv_typed_cell(before, g_array_index(chosen, RvBox, chosen->len - 1),
                         previous && previous->action == RV_ACTION_CLICK ? &entry->robot->clicked
                                                                         : NULL);
}

static ReadBack begin_read_back(const RvEntry *entry, const char *text, RvScreenState *before)
{
    const RvTyping *typing = &rv_entry_step(entry)->typing;
    RvWanted wanted = { text, typing->text.open_start, typing->text.open_end };
    RvTypedQuestion question = { wanted, typing->shown, typing->label,
                                 .within = find_cell(entry, before) };
    const RvStep *previous = rv_workflow_get_step(entry->workflow, entry->index - 1);
    if (previous && previous->target && previous->target->kind == RV_TARGET_SPOT)
        question.clicked_by = previous->target->label.text;
    return (ReadBack){ entry->robot, question, before, .entry = entry };
}

/* A sheet shows it in its formula bar too, and that is where the demonstrations saw it go. */
static RvBox find_as_taught(const ReadBack *check)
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
    const RvStep *previous = rv_workflow_get_step(entry->workflow, entry->index - 1);
    if (previous && previous->chord && !rv_step_bears_repeating(previous))
        entry->lost = (RvLostText){ rv_entry_step(entry), count_sightings(entry) };
}

static gboolean keep_typed(RvEntry *entry, const ReadBack *check, GError **error)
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
    ReadBack check = { robot, { { text, TRUE, TRUE }, RV_SHOWN_ANY_CASE } };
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

    ReadBack check = begin_read_back(entry, text, before);
    if (type_right(&check))
        return keep_typed(entry, &check, error);
    /* A cell being edited keeps what is in it, even nothing, when the next row clicks away; and
     * has kept it already, if a dialog took the focus. */
    if (rv_workflow_types_in_a_cell(entry->workflow, entry->index)) {
        if (may_send_keys(&check))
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
    ReadBack check = begin_read_back(entry, text, entry->sending.before);
    if (*text && step->typing.shown != RV_SHOWN_HIDDEN &&
        await_text(&check, RV_TYPED_RIGHT, RV_GRACE))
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
        erase(&check);
        rv_robot_await_change(entry->robot, before);
    }
    gboolean is_typed = rv_entry_type(entry, error);
    entry->sending.was_picked_up = TRUE; /* or keys that never show would be sent without end */
    return is_typed;
}
