/* effect.c: waits for what a click or a key did in the demonstrations. */
#include "run/search.h"

#include <string.h>

/* Labels: a long list holds some that a window of another size hides; a short one is a message, in
 * which every word counts, as does any sentence that tells of success. */
enum { SHORT_LIST = 3 };
/* After the last write: a refusal may follow the first sign of life. */
enum { LAST_STILL_MS = 400 };
/* A step that the clerk always had to wait for may take a few times as long at night. */
enum { SLOWER_AT_NIGHT = 3, LONGEST_USUAL_MS = 200000 };

typedef struct {
    RvEntry *entry;
    const RvEffect *effect;
    RvScreenState *before;
    const RvPlace *place;                              /* NULL for a key */
    gboolean had_appeared, had_vanished, had_branched; /* before the input */
} Expectation;

/* Beside a sentence, a word too short to bear one misread letter adds only risk. */
static gboolean shows_each_telling_word(RvScreenState *state, GStrv labels)
{
    enum { SHORT_WORD = 4, SENTENCE = 15 }; /* letters */
    gsize longest = 0;
    gsize longest_missing = 0;
    for (char **label = labels; *label; label++) {
        g_autofree char *letters = rv_text_fold(*label);
        longest = MAX(longest, strlen(letters));
        if (!rv_label_shows(state, *label))
            longest_missing = MAX(longest_missing, strlen(letters));
    }
    return longest_missing <= (longest >= SENTENCE ? SHORT_WORD : 0);
}

static gboolean have_appeared(RvScreenState *state, GStrv labels)
{
    for (char **label = labels; *label; label++)
        if (rv_text_tells_of_success(*label) && !rv_label_shows(state, *label))
            return FALSE;
    return g_strv_length(labels) <= SHORT_LIST
               ? shows_each_telling_word(state, labels)
               : rv_labels_showing(state, labels) >= RV_MOST_OF_THE_LABELS;
}

static gboolean have_vanished(RvScreenState *state, GStrv labels)
{
    return rv_labels_showing(state, labels) < 1 - RV_MOST_OF_THE_LABELS;
}

/* What a new window hides depends on where it opens, so its own labels are enough. Labels that come
 * back when a window closes may never have been hidden, so then its own must go. */
static gboolean labels_hold(const Expectation *expected, RvScreenState *state)
{
    return have_appeared(state, expected->effect->appears) &&
           (!expected->had_appeared || have_vanished(state, expected->effect->vanishes));
}

typedef enum { NOT_IN_SIGHT, NOT_CLEARED, CLEARED } Clearing;

/* One field is enough: another may hold the same text by default. */
static Clearing clearing_in(const Expectation *expected, RvScreenState *state)
{
    const RvEntry *entry = expected->entry;
    Clearing clearing = NOT_IN_SIGHT;
    for (guint i = 0; i < entry->index; i++) {
        const RvStep *step = rv_workflow_get_step(entry->workflow, i);
        if (step->action != RV_ACTION_TYPE ||
            !g_strv_contains((const char *const *)expected->effect->clears, step->id))
            continue;
        RvBox box = g_array_index(entry->typed, RvTypedText, i).box;
        g_autofree char *text = rv_step_text(step, entry->values);
        if (!rv_typed_remains(expected->before, box, text))
            continue;
        if (rv_typed_has_gone(expected->before, state, box, text))
            return CLEARED;
        clearing = NOT_CLEARED;
    }
    return clearing;
}

/* A probe may leave a tooltip or a highlight behind, which is no effect of the step. */
static gboolean has_changed_unstirred(const Expectation *expected, RvScreenState *state)
{
    const GArray *stirred = expected->entry->robot->pulse.stirred;
    g_autoptr(GArray) changes = stirred->len > 0 ? rv_changes_find(expected->before, state) : NULL;
    for (guint i = 0; changes && i < changes->len; i++)
        if (!rv_box_meets_any(g_array_index(changes, RvBox, i), stirred))
            return TRUE;
    return !changes;
}

static gboolean has_led_on(const Expectation *expected, RvScreenState *state)
{
    RvSearch next = rv_search_for_next(expected->entry);
    return rv_search_shows(state, &next) && !rv_search_shows(expected->before, &next);
}

static gboolean has_changed(const Expectation *expected, RvScreenState *state)
{
    const RvEffect *effect = expected->effect;
    const RvStep *next = rv_entry_next_step(expected->entry);
    gboolean was_there_already = effect->appears[0] && effect->vanishes[0] &&
                                 expected->had_appeared && expected->had_vanished && next &&
                                 !rv_action_only_reads(next->action);
    /* With no better sign of a write, a line that lights up under the press must not pass for
     * one; nor, after a break, whatever a terminal has printed. */
    const RvEntry *entry = expected->entry;
    gboolean is_slight = rv_entry_step(entry)->possible_write && expected->had_appeared &&
                         expected->had_vanished && !effect->greys &&
                         clearing_in(expected, state) == NOT_IN_SIGHT;
    if (is_slight && rv_step_may_save(rv_entry_step(entry)) &&
        (entry->sending.is_recalled || entry->robot->is_unfocused))
        return has_led_on(expected, state);
    if (effect->change == RV_CHANGE_NONE || was_there_already)
        return TRUE;
    if (is_slight && !has_changed_unstirred(expected, state))
        return FALSE;
    if (is_slight && effect->change == RV_CHANGE_TEXT)
        return rv_changes_text(expected->before, state, 0);
    gboolean has_own_sign =
        effect->greys || effect->selects || effect->change == RV_CHANGE_AT_TARGET;
    RvBox ignored = expected->place && !has_own_sign
                        ? rv_place_surround(expected->place, expected->before)
                        : (RvBox){ 0 };
    return rv_changes_exist(expected->before, state, ignored);
}

/* The last row may have left the same line selected. */
static gboolean is_lit_at(const Expectation *expected, RvScreenState *state, RvBox line, int x)
{
    return rv_line_lights_up(expected->before, state, line, x) ||
           rv_line_is_lit_alone(state, line, x);
}

static gboolean is_selected(const Expectation *expected, RvScreenState *state)
{
    const RvEffect *effect = expected->effect;
    if (effect->checks && expected->place && rv_place_radio(expected->place, state) == RV_RADIO_OFF)
        return FALSE;
    if (!effect->looked_up)
        return !effect->selects || !expected->place ||
               is_lit_at(expected, state, expected->place->key, expected->place->point.x);
    g_autofree char *text = rv_pattern_fill(effect->looked_up, expected->entry->values);
    g_autoptr(GArray) found = rv_value_find_elsewhere(state, text, NULL);
    for (guint i = 0; i < found->len; i++) {
        RvBox line = g_array_index(found, RvBox, i);
        if (!rv_typed_is_in(state, line, expected->entry->fields) &&
            is_lit_at(expected, state, line, rv_box_centre(line).x))
            return TRUE;
    }
    return FALSE;
}

/* A title that cannot be read, or that was there before, proves nothing either way; nor does it
 * if the wanted one has come up on a window that was not told apart. */
static gboolean is_another_window(const Expectation *expected, RvScreenState *state)
{
    const char *wanted = expected->effect->title;
    if (!wanted || (rv_label_shows(state, wanted) && !rv_label_shows(expected->before, wanted)))
        return FALSE;
    const char *title = rv_state_get_title(state);
    if (!title || rv_label_is_within(wanted, title))
        return FALSE;
    const GArray *earlier = rv_state_get_windows(expected->before);
    for (guint i = 0; i < earlier->len; i++) {
        const char *known = g_array_index(earlier, RvWindow, i).title;
        if (known && rv_label_is_within(known, title) && rv_label_is_within(title, known))
            return FALSE;
    }
    return TRUE;
}

/* An optional screen stands in for the effect, which the steps that answer it then wait for. */
static gboolean has_branched(const Expectation *expected, RvScreenState *state)
{
    return !expected->had_branched && rv_entry_branch_shows(expected->entry, state);
}

/* Without this, going on could write into the wrong record, or type into the wrong window. */
static gboolean is_safe(RvScreenState *state, gpointer data)
{
    const Expectation *expected = data;
    if (has_branched(expected, state))
        return TRUE;
    const RvStep *next = rv_entry_next_step(expected->entry);
    gboolean next_looks_for_itself = next && next->target;
    return is_selected(expected, state) && !is_another_window(expected, state) &&
           (next_looks_for_itself || labels_hold(expected, state)) &&
           !rv_entry_find_missing_record(expected->entry, state) &&
           rv_entry_is_undisturbed(expected->entry, state);
}

/* A long drop-down list opens at its last choice, where it may show none of the taught lines. */
static gboolean has_dropped_down(const Expectation *expected, RvScreenState *state)
{
    enum { FEWEST_LINES = 8 }; /* more than a form changes by itself */
    const RvStep *step = rv_entry_step(expected->entry);
    const RvStep *next = rv_entry_next_step(expected->entry);
    if (step->possible_write || !step->target || rv_box_is_empty(step->target->field) || !next ||
        !next->target || next->target->kind != RV_TARGET_LINE ||
        g_strv_length(step->effect.appears) < FEWEST_LINES)
        return FALSE;
    int lines = 0;
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++)
        lines += !mark->is_icon && rv_box_overlap_x(mark->box, expected->place->box) > 0 &&
                 !rv_state_find_mark(expected->before, mark->box);
    return lines >= FEWEST_LINES && is_safe(state, (gpointer)expected);
}

static gboolean is_refused(const Expectation *expected, RvScreenState *state)
{
    const RvEntry *entry = expected->entry;
    return rv_entry_step(entry)->possible_write && !expected->effect->warns &&
           rv_refusal_has_come(entry->start, expected->before, state, entry->values);
}

/* A refusal that was dismissed may close the form too, so only a new screen, or words of success,
 * then tell that the write was taken. */
static gboolean can_be_proved(const Expectation *expected)
{
    const RvEntry *entry = expected->entry;
    gboolean is_telling = !g_str_equal(rv_entry_step(entry)->to, rv_entry_step(entry)->from) &&
                          !g_str_equal(rv_entry_step(entry)->to,
                                       ((const RvNode *)entry->workflow->nodes->pdata[0])->id) &&
                          !expected->effect->clears[0] && !rv_entry_step(entry)->rereads[0];
    for (char **label = expected->effect->appears; *label; label++)
        is_telling |= rv_text_tells_of_success(*label);
    return is_telling && !expected->had_appeared;
}

static gboolean is_whole(RvScreenState *state, gpointer data)
{
    const Expectation *expected = data;
    if (has_branched(expected, state) || has_dropped_down(expected, state))
        return TRUE;
    return has_changed(expected, state) &&
           (!expected->effect->greys || !expected->place ||
            rv_place_has_greyed(expected->place, expected->before, state)) &&
           labels_hold(expected, state) && clearing_in(expected, state) != NOT_CLEARED &&
           !is_refused(expected, state) && is_safe(state, data);
}

static gboolean is_decided(RvScreenState *state, gpointer data)
{
    const Expectation *expected = data;
    return is_whole(state, data) || rv_entry_sees_refusal(expected->entry, state);
}

static gboolean explain(const Expectation *expected, RvScreenState *state, GError **error)
{
    if (!rv_entry_is_undisturbed(expected->entry, state))
        return rv_entry_refuse_disturbance(expected->entry, error);
    const RvEffect *effect = expected->effect;
    const char *pattern = rv_entry_find_missing_record(expected->entry, state);
    g_autofree char *cause = NULL;
    if (!rv_changes_exist(expected->before, state, (RvBox){ 0 }))
        cause = g_strdup("The application did not answer.");
    else if (is_refused(expected, state))
        cause = g_strdup("The application shows an error. It is on the screenshot.");
    else if (is_another_window(expected, state))
        cause = g_strdup_printf("Another window came up in the place of \"%s\".", effect->title);
    else if (!have_appeared(state, effect->appears))
        cause = g_strdup_printf("The screen with \"%s\" did not come.", effect->appears[0]);
    else if (!labels_hold(expected, state))
        cause = g_strdup_printf("The screen with \"%s\" did not go.", effect->vanishes[0]);
    else if (pattern)
        cause = rv_tell_missing_record(pattern);
    else if (!is_selected(expected, state))
        cause = g_strdup("This row's line was not selected.");
    else
        cause = g_strdup("The application did not answer as it did in the demonstrations.");
    g_set_error_literal(error, RV_ERROR, RV_ERROR_UNCONFIRMED, cause);
    return FALSE;
}

static gboolean is_last_write(const RvEntry *entry)
{
    for (guint i = entry->index + 1; i < entry->workflow->steps->len; i++)
        if (rv_workflow_get_step(entry->workflow, i)->possible_write)
            return FALSE;
    return rv_entry_step(entry)->possible_write;
}

static void note_effect(RvEntry *entry, const Expectation *expected)
{
    RvScreenState *state = entry->robot->state;
    const char *wanted = rv_entry_step(entry)->effect.title;
    const char *title = wanted ? rv_state_get_title(state) : NULL;
    rv_entry_verify(entry, title && rv_label_is_within(wanted, title)
                               ? "Its effect was seen, with the window's title."
                               : "Its effect was seen.");
    entry->is_save_unproved = rv_step_may_save(rv_entry_step(entry)) && !can_be_proved(expected) &&
                              !has_branched(expected, state);
    /* A message that covers the buttons that have come must not pass for them. */
    if (!has_branched(expected, state) && rv_entry_is_undisturbed(entry, state)) {
        entry->answers_due -= rv_answer_buttons_beyond(state, entry->answers);
        rv_entry_accept_answers(entry);
    }
}

gboolean rv_entry_is_past_step(const RvEntry *entry)
{
    const RvStep *step = rv_entry_step(entry);
    const RvStep *next = rv_entry_next_step(entry);
    g_auto(GStrv) variables = rv_step_variables(step);
    RvScreenState *state = entry->robot->state;
    return step->target && !step->possible_write && !variables[0] && !step->effect.shows[0] &&
           rv_entry_passes_checks(entry, state) && next && next->target &&
           step->effect.appears[0] && have_appeared(state, step->effect.appears) &&
           have_vanished(state, step->effect.vanishes);
}

gboolean rv_entry_await_effect(RvEntry *entry, GError **error)
{
    const RvStep *step = rv_entry_step(entry);
    const RvEffect *effect = &step->effect;
    RvRobot *robot = entry->robot;
    RvScreenState *before = entry->sending.before;
    Expectation expected = { entry,
                             effect,
                             before,
                             step->target ? &entry->sending.place : NULL,
                             have_appeared(before, effect->appears),
                             have_vanished(before, effect->vanishes),
                             rv_entry_branch_shows(entry, before) };
    if (entry->sending.needs_proof && rv_step_may_save(step) && !can_be_proved(&expected))
        return rv_entry_refuse_disturbance(entry, error);
    /* A harmless step may find its work done; the next step's own target is then the proof. */
    gboolean must_be_seen = step->possible_write || !rv_entry_next_step(entry);
    int still_ms = is_last_write(entry) ? LAST_STILL_MS : RV_STILL;
    int patience_ms = MAX(RV_PATIENCE, SLOWER_AT_NIGHT * MIN(step->usual_ms, LONGEST_USUAL_MS));
    gboolean was_shaken = robot->is_shaken;
    robot->is_shaken = FALSE;
    gboolean seen = rv_robot_wait_settled(robot, is_decided, &expected,
                                          step->possible_write ? patience_ms : RV_GRACE, still_ms);
    /* In a freeze or under a dialog it may as well have been lost, so it is taken again. */
    gboolean is_in_doubt = robot->is_shaken || entry->picks_up || entry->intruder->state;
    robot->is_shaken |= was_shaken || (!seen && is_in_doubt);
    if (!seen && !step->possible_write && !is_in_doubt)
        seen = must_be_seen &&
               rv_robot_wait_settled(robot, is_decided, &expected, patience_ms, still_ms);
    if (seen && !is_whole(robot->state, &expected))
        return explain(&expected, robot->state, error);
    if (seen)
        note_effect(entry, &expected);
    entry->patience_ms = seen ? RV_SHORT_PATIENCE : patience_ms;
    if (!seen &&
        (must_be_seen || (is_in_doubt && step->target) ||
         !rv_robot_wait_settled(robot, is_safe, &expected,
                                rv_step_bears_repeating(step) ? RV_GLANCE : patience_ms, still_ms)))
        return explain(&expected, robot->state, error);
    /* A record that is late may be another, and meanwhile its list still shows this one's values.
     */
    if (effect->shows[0])
        entry->unchecked = !seen || has_branched(&expected, robot->state) ? step : NULL;
    if (!seen && (effect->appears[0] || effect->selects) && labels_hold(&expected, robot->state))
        rv_robot_take_as_answered(robot); /* its work was done already, so no answer is due */
    return TRUE;
}
