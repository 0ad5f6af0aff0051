/* typing.c: learns what a step types, and how its field shows it. */
#include "learn/pupil.h"

static RvTypedAnswer find_typed(const RvShowing *showing, const RvTyping *typing)
{
    RvTypedQuestion question = { { showing->gesture->text->str, typing->text.open_start,
                                   typing->text.open_end },
                                 typing->shown };
    return rv_typed_find(&question, showing->before, showing->after);
}

/* A clerk who presses Tab at once may leave no frame with the last letters: one sighting will
 * do. */
static guint count_sightings(const GArray *showings, const RvTyping *typing)
{
    guint count = 0;
    for (guint i = 0; i < showings->len; i++)
        count +=
            find_typed(&g_array_index(showings, RvShowing, i), typing).verdict >= RV_TYPED_TAIL;
    return count;
}

/* The strictest way of reading back that the most demonstrations pass. */
static void learn_how_it_shows(const GArray *showings, RvTyping *typing)
{
    RvTyping best = *typing;
    best.shown = RV_SHOWN_HIDDEN;
    guint most = 0;
    for (int open = 0; open < 4 && most < showings->len; open++) {
        for (RvShown shown = 0; shown < RV_SHOWN_HIDDEN && most < showings->len; shown++) {
            RvTyping tried = *typing;
            tried.shown = shown;
            tried.text.open_start = (open & 1) != 0;
            tried.text.open_end = (open & 2) != 0;
            guint count = count_sightings(showings, &tried);
            if (count > most) {
                best = tried;
                most = count;
            }
        }
    }
    *typing = best;
}

static gboolean had_small_letters(const GArray *showings)
{
    for (guint i = 0; i < showings->len; i++) {
        const char *text = g_array_index(showings, RvShowing, i).gesture->text->str;
        g_autofree char *upper = g_utf8_strup(text, -1);
        if (!g_str_equal(text, upper))
            return TRUE;
    }
    return FALSE;
}

/* Any label will do in a form: one reached by Tab, or by a click that found its field by that
 * label. */
static const char *label_of_field(const RvWorkflow *workflow, RvScreenState *state, RvBox box)
{
    const RvTarget *clicked = NULL;
    for (guint i = workflow->steps->len; i-- > 0 && !clicked;)
        clicked = rv_workflow_get_step(workflow, i)->target;
    const char *likely = rv_typed_label(state, box, FALSE);
    gboolean was_clicked =
        clicked && clicked->kind == RV_TARGET_SPOT && g_strcmp0(clicked->label.text, likely) == 0;
    const RvStep *previous = rv_workflow_get_step(workflow, workflow->steps->len - 2);
    gboolean was_tabbed_to = previous && g_strcmp0(previous->chord, "Tab") == 0;
    return was_clicked || was_tabbed_to ? likely : rv_typed_label(state, box, TRUE);
}

static gboolean covers_old_text(const RvShowing *showing, RvBox box)
{
    for (const RvMark *mark = rv_state_get_marks(showing->before); rv_mark_exists(mark); mark++)
        if (!mark->is_icon && rv_box_meets(mark->box, box))
            return TRUE;
    return FALSE;
}

static void learn_field(const RvWorkflow *workflow, const GArray *showings, RvTyping *typing)
{
    const char *label = NULL;
    /* In a grid, what is beside a cell is another cell. */
    gboolean agreed = !rv_workflow_types_in_a_cell(workflow, workflow->steps->len - 1);
    for (guint i = 0; i < showings->len; i++) {
        const RvShowing *showing = &g_array_index(showings, RvShowing, i);
        RvTypedAnswer answer = find_typed(showing, typing);
        if (answer.verdict < RV_TYPED_TAIL)
            continue;
        GArray *typed = showing->demonstration->typed;
        g_array_index(typed, RvTypedText, typed->len - 1) =
            (RvTypedText){ answer.box, rv_state_ref(showing->after) };
        RvBox field = rv_typed_field(showing->after, answer.box);
        g_array_append_val(showing->demonstration->fields, field);
        typing->replaces |= !typing->text.open_start && !typing->text.open_end &&
                            covers_old_text(showing, answer.box);
        const char *here = label_of_field(workflow, showing->after, answer.box);
        agreed &= here && !rv_label_is_data(here, showing->demonstration->values) &&
                  (!label || g_str_equal(label, here));
        label = here;
    }
    typing->label = agreed ? g_strdup(label) : NULL;
}

static gboolean shows_in_clicked_cell(const RvPupil *pupil, const GArray *showings,
                                      const RvTyping *typing)
{
    guint index = pupil->workflow->steps->len - 1;
    if (!rv_workflow_types_in_a_cell(pupil->workflow, index))
        return FALSE;
    guint sightings = 0;
    for (guint i = 0; i < showings->len; i++) {
        const RvShowing *showing = &g_array_index(showings, RvShowing, i);
        const GArray *chosen = showing->demonstration->chosen;
        const RvGesture *click = rv_pupil_get_slot(pupil, index - 1)
                                     ->gestures[showing->demonstration - pupil->demonstrations];
        if (chosen->len == 0)
            continue;
        gboolean follows_click = click && click->action == RV_ACTION_CLICK;
        RvFramePoint point =
            follows_click ? rv_gesture_point(click, showing->before) : (RvFramePoint){ 0 };
        RvTypedQuestion question = {
            { showing->gesture->text->str, typing->text.open_start, typing->text.open_end },
            typing->shown,
            .within = rv_typed_cell(showing->before, g_array_index(chosen, RvBox, chosen->len - 1),
                                    follows_click ? &point : NULL),
        };
        sightings +=
            rv_typed_find(&question, showing->before, showing->after).verdict >= RV_TYPED_TAIL;
    }
    return sightings == count_sightings(showings, typing);
}

/* The same in each demonstration, and no column's whole value. Any other needs a column. */
static gboolean is_a_password(const GArray *showings, const RvTyping *typing, const char *pattern)
{
    const char *text = g_array_index(showings, RvShowing, 0).gesture->text->str;
    g_auto(GStrv) holes = rv_pattern_holes(pattern ? pattern : "");
    g_autofree char *whole = holes[0] ? rv_pattern_for(holes[0], NULL, NULL) : NULL;
    gboolean is_hidden = FALSE;
    for (guint i = 0; i < showings->len; i++) {
        const RvGesture *gesture = g_array_index(showings, RvShowing, i).gesture;
        if (!g_str_equal(gesture->text->str, text))
            return FALSE;
        is_hidden |= gesture->is_hidden;
    }
    return is_hidden && typing->shown == RV_SHOWN_HIDDEN &&
           g_utf8_strlen(text, -1) > RV_LONGEST_COMMAND &&
           !(whole && g_strcmp0(pattern, whole) == 0);
}

static char *learn_password(RvPupil *pupil, const GArray *showings)
{
    g_autofree const char **blanks = g_new(const char *, showings->len);
    for (guint i = 0; i < showings->len; i++)
        blanks[i] = ""; /* so that no later step takes it for a row's value */
    g_autofree char *name = rv_learn_variable(pupil, showings, blanks, "password");
    RvVariable *variable = rv_workflow_add_secret(pupil->workflow, name);
    variable->secret = g_strdup(g_array_index(showings, RvShowing, 0).gesture->text->str);
    return rv_pattern_for(name, NULL, NULL);
}

void rv_learn_typing(RvPupil *pupil, const RvSlot *slot, const GArray *showings, RvStep *step)
{
    RvTyping *typing = &step->typing;
    learn_how_it_shows(showings, typing);
    if (typing->shown != RV_SHOWN_HIDDEN) {
        learn_field(pupil->workflow, showings, typing);
        typing->in_cell = shows_in_clicked_cell(pupil, showings, typing);
    }
    if (typing->shown == RV_SHOWN_AS_TYPED && !had_small_letters(showings))
        typing->shown = RV_SHOWN_ANY_CASE; /* nothing showed whether the field forces capitals */

    g_autofree char *pattern = rv_learn_pattern(pupil, slot, &typing->capitals);
    if (is_a_password(showings, typing, pattern)) {
        typing->text.pattern = learn_password(pupil, showings);
        return;
    }
    g_auto(GStrv) holes = rv_pattern_holes(pattern ? pattern : "");
    gboolean may_vary = pupil->count == 1 && !pupil->rows && !holes[0];
    if (!pattern)
        rv_learn_blame_rows(pupil, slot);
    if (!pattern || may_vary) {
        g_autofree const char **texts = g_new(const char *, showings->len);
        for (guint i = 0; i < showings->len; i++)
            texts[i] = g_array_index(showings, RvShowing, i).gesture->text->str;
        g_free(pattern);
        const RvShowing *first = &g_array_index(showings, RvShowing, 0);
        RvTypedAnswer answer = find_typed(first, typing);
        const char *label = answer.verdict == RV_TYPED_ABSENT
                                ? NULL
                                : rv_typed_label(first->after, answer.box, FALSE);
        g_autofree char *name = rv_learn_variable(pupil, showings, texts, label);
        pattern = rv_pattern_for(name, NULL, NULL);
    }
    typing->text.pattern = g_steal_pointer(&pattern);
}

static gboolean shows_where_clicked(RvPupil *pupil, const RvGesture *click, const RvGesture *typing)
{
    RvScreenState *before = rv_pupil_see(pupil, click->before);
    RvScreenState *after = rv_pupil_see(pupil, typing->late);
    RvFramePoint point = rv_gesture_point(click, before);
    if (!rv_box_contains(rv_frame_bounds(rv_state_get_frame(before)), point))
        return FALSE;
    RvBox clicked = rv_edges_enclosure(rv_state_get_edges(before), point);
    RvTypedQuestion question = { { typing->text->str, TRUE, TRUE },
                                 RV_SHOWN_MASKED,
                                 .within = clicked };
    RvTypedAnswer answer = rv_typed_find(&question, rv_pupil_see(pupil, typing->before), after);
    if (answer.verdict == RV_TYPED_ABSENT) /* as dots, or too late for the picture */
        return !rv_box_is_empty(rv_state_control_at(before, point)) &&
               !rv_mark_under(before, point) &&
               rv_changes_touch(rv_pupil_see(pupil, typing->before), after, clicked);
    /* The same box, and not that of a window which has opened over it. */
    RvBox field = rv_edges_enclosure(rv_state_get_edges(after), rv_box_centre(answer.box));
    int slack = rv_state_text_height(after);
    return ABS(field.x - clicked.x) <= slack && ABS(field.y - clicked.y) <= slack;
}

gboolean rv_learn_is_click_into_field(RvPupil *pupil, const RvSlot *click, const RvSlot *typing)
{
    for (guint d = 0; d < pupil->count; d++)
        if (click->gestures[d] && click->gestures[d]->action == RV_ACTION_CLICK &&
            typing->gestures[d] &&
            shows_where_clicked(pupil, click->gestures[d], typing->gestures[d]))
            return TRUE;
    return FALSE;
}
