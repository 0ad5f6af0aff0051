/* errors.c: learns an error screen, and the way back from it, from a recording that starts there,
 * or from a still: a screenshot and one gesture. */
#include "learn/pupil.h"

#include <string.h>

/* Characters: a message, and no button or cell. */
enum { SHORTEST_MESSAGE = 10 };

static gboolean is_of_the_task(const RvPupil *pupil, const char *label)
{
    if (rv_pupil_shows_at_home(pupil, label))
        return TRUE;
    for (guint i = 0; i < pupil->furniture->len; i++)
        if (rv_label_is_within(label, pupil->furniture->pdata[i]))
            return TRUE;
    return FALSE;
}

static gboolean is_still(const RvGesture *first)
{
    return g_str_equal(first->before, first->late);
}

/* Whether it is in the same box as the gesture's button, for all that a still can tell. */
static gboolean is_over_the_button(RvScreenState *state, const RvGesture *first, const char *label)
{
    enum { HIGHEST = 10, WIDEST = 25 }; /* text heights */
    int unit = rv_state_text_height(state);
    RvFramePoint at = rv_gesture_point(first, state);
    RvBox room = { at.x - WIDEST * unit, at.y - HIGHEST * unit, 2 * WIDEST * unit, HIGHEST * unit };
    g_autoptr(GArray) sightings = rv_label_find(state, label);
    return first->action == RV_ACTION_CLICK && sightings->len > 0 &&
           rv_box_meets(g_array_index(sightings, RvLabelSighting, 0).box, room);
}

/* The record behind the message is new to the task too, but outlasts the first gesture. */
static char *find_message(RvPupil *pupil, const GArray *gestures, const RvGesture *first)
{
    enum { GOES_FIRST = 1000, TELLS_OF_REFUSAL = 2000 }; /* more than any length */
    RvScreenState *state = rv_pupil_see(pupil, first->before);
    RvScreenState *end =
        rv_pupil_see(pupil, g_array_index(gestures, RvGesture, gestures->len - 1).late);
    g_auto(GStrv) labels = rv_learn_labels(pupil, &state, 1);
    const char *title = rv_state_get_title(state); /* which many messages share */
    const char *best = NULL;
    gsize most = 0;
    for (char **label = labels; *label; label++) {
        gboolean goes_first = is_still(first)
                                  ? is_over_the_button(state, first, *label)
                                  : !rv_label_shows(rv_pupil_see(pupil, first->late), *label);
        gsize score = strlen(*label) + (goes_first ? GOES_FIRST : 0) +
                      (rv_text_means(*label, RV_MEANS_REFUSAL) ? TELLS_OF_REFUSAL : 0);
        if (score > most && g_utf8_strlen(*label, -1) >= SHORTEST_MESSAGE &&
            !is_of_the_task(pupil, *label) && !(title && rv_label_is_within(*label, title)) &&
            (score > TELLS_OF_REFUSAL ||
             (is_still(first) ? goes_first : !rv_label_shows(end, *label)))) {
            best = *label;
            most = score;
        }
    }
    return g_strdup(best);
}

/* Whether OK is the message's only button, and so only acknowledges it. */
static gboolean has_lone_ok(RvPupil *pupil, const RvGesture *first)
{
    enum { FARTHEST_BUTTON = 14 }; /* text heights */
    RvScreenState *state = rv_pupil_see(pupil, first->before);
    RvScreenState *late = is_still(first) ? NULL : rv_pupil_see(pupil, first->late);
    g_autoptr(GArray) sightings = rv_label_find(state, "OK");
    if (sightings->len != 1)
        return FALSE;
    RvBox ok = g_array_index(sightings, RvLabelSighting, 0).box;
    RvBox row = rv_box_grow(ok, FARTHEST_BUTTON * rv_state_text_height(state), 0);
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++)
        if (rv_box_meets(mark->box, row) && !rv_box_meets(mark->box, ok) &&
            rv_label_of(state, mark) && !(late && rv_state_find_mark(late, mark->box)))
            return FALSE;
    return TRUE;
}

static void learn_writes(RvPupil *pupil, const RvGesture *first, const RvWorkflow *way_back)
{
    for (guint i = 0; i < way_back->steps->len; i++) {
        RvStep *step = rv_workflow_get_step(way_back, i);
        const char *words = step->target ? step->target->own.text : step->chord;
        g_autofree char *folded = rv_text_fold(words ? words : "");
        gboolean acknowledges =
            i == 0 && (g_str_equal(folded, "ok") || g_strcmp0(step->chord, "Return") == 0) &&
            has_lone_ok(pupil, first);
        step->possible_write &= !acknowledges && g_strcmp0(step->chord, "Escape") != 0 &&
                                !rv_text_means(words, RV_MEANS_WAY_BACK);
    }
}

static gboolean may_be_a_value(const RvPupil *pupil, const char *message, const char *label)
{
    return !rv_label_is_within(label, message) && !rv_text_means(label, RV_MEANS_ANSWER) &&
           !rv_text_means(label, RV_MEANS_WAY_BACK) && !is_of_the_task(pupil, label);
}

static void drop_values(const RvPupil *pupil, const char *message, GStrv labels)
{
    for (guint i = g_strv_length(labels); i-- > 0;)
        if (may_be_a_value(pupil, message, labels[i]))
            rv_texts_remove(labels, i);
}

/* One recording does not tell labels from the patient's data around the message. */
static void forget_the_record(const RvPupil *pupil, const char *message, const RvWorkflow *way_back)
{
    for (guint i = 0; i < way_back->nodes->len; i++) {
        RvNode *node = g_ptr_array_index(way_back->nodes, i);
        drop_values(pupil, message, node->landmarks);
        g_array_set_size(node->controls, 0);
        g_free(node->name);
        node->name = g_strdup(node->landmarks[0] ? node->landmarks[0] : message);
    }
    for (guint i = 0; i < way_back->steps->len; i++) {
        RvStep *step = rv_workflow_get_step(way_back, i);
        drop_values(pupil, message, step->effect.appears);
        drop_values(pupil, message, step->effect.vanishes);
        for (guint n = step->target ? step->target->anchors->len : 0; n-- > 0;)
            if (may_be_a_value(pupil, message,
                               g_array_index(step->target->anchors, RvAnchor, n).text))
                g_array_remove_index(step->target->anchors, n);
    }
}

static void learn_error(RvPupil *pupil, const RvErrorLesson *lesson, guint number)
{
    g_autoptr(GPtrArray) sessions = g_ptr_array_new();
    g_ptr_array_add(sessions, lesson->session);
    const RvLearnInput *task = pupil->input;
    RvLearnInput input = {
        task->name, sessions, NULL, task->reader, task->read_picture, task->data
    };
    g_autoptr(GError) error = NULL;
    g_autoptr(RvWorkflow) way_back = rv_learn(&input, &error);
    g_autoptr(GArray) gestures = rv_gestures_from(lesson->session);
    const RvGesture *first = way_back ? rv_gestures_find_deed(gestures, 0, 1) : NULL;
    g_autofree char *message = first ? find_message(pupil, gestures, first) : NULL;
    if (!message || way_back->variables->len > 0) {
        rv_pupil_fail(pupil,
                      "Error recording %u cannot be learned. %s Remove it with \"rpav forget NAME "
                      "--error %u\", and record it again.",
                      number,
                      error     ? error->message
                      : message ? "Its way back types or reads a text, and may only click and "
                                  "press keys."
                                : "It must start while the message shows, and that must be none of "
                                  "the task's own texts.",
                      number);
        return;
    }
    learn_writes(pupil, first, way_back);
    forget_the_record(pupil, message, way_back);
    if (is_still(first)) {
        RvEffect *effect = &rv_workflow_get_step(way_back, 0)->effect;
        effect->change = RV_CHANGE_ELSEWHERE;
        rv_texts_replace(&effect->vanishes, g_strdupv((char *[]){ message, NULL }));
    }
    g_ptr_array_set_size(way_back->notes, 0);
    RvErrorNode *node = rv_workflow_add_error(pupil->workflow, g_steal_pointer(&way_back));
    node->is_business = lesson->is_business;
    rv_texts_replace(&node->landmarks, g_strdupv((char *[]){ message, NULL }));
}

void rv_learn_errors(RvPupil *pupil)
{
    const GArray *lessons = pupil->input->errors;
    for (guint i = 0; lessons && i < lessons->len && !pupil->error; i++)
        learn_error(pupil, &g_array_index(lessons, RvErrorLesson, i), i + 1);
}
