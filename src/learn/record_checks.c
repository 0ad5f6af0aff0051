/* record_checks.c: learns how the screen proves that it has the row's record, and no other. */
#include "learn/pupil.h"

#include <string.h>

/* The step that last picked a record: a click on a line or, before any, the first value typed. */
static const RvStep *picking_step(const RvWorkflow *workflow)
{
    const RvStep *picking = NULL;
    for (guint i = 0; i < workflow->steps->len; i++) {
        const RvStep *step = rv_workflow_get_step(workflow, i);
        g_auto(GStrv) variables = rv_step_variables(step);
        if (variables[0] && (!picking || step->target))
            picking = step;
    }
    return picking;
}

/* A typed value that shows again only once all is typed was saved, not looked up; and lists show
 * what they saved cut short or reworded. */
static gboolean is_typing_ahead(const RvPupil *pupil)
{
    for (guint i = pupil->workflow->steps->len; i < pupil->slots->len; i++)
        if (rv_slot_get_gesture(rv_pupil_get_slot(pupil, i))->action == RV_ACTION_TYPE)
            return TRUE;
    return FALSE;
}

static gboolean has_come(const RvShowing *showing, const char *text, gboolean list_may_go)
{
    g_autoptr(GArray) old = rv_value_find_elsewhere(showing->calm, text, NULL);
    if (!list_may_go)
        g_array_append_vals(old, showing->demonstration->chosen->data,
                            showing->demonstration->chosen->len);
    g_autoptr(GArray) found = rv_value_find_elsewhere(showing->after, text, old);
    gboolean anew = FALSE;
    for (guint n = 0; n < found->len; n++)
        anew |= list_may_go || !rv_typed_is_in(showing->after, g_array_index(found, RvBox, n),
                                               showing->demonstration->fields);
    return anew;
}

static gboolean comes_with_a_rival(const GArray *showings, const RvShowing *showing,
                                   const char *pattern, const char *own)
{
    for (guint i = 0; i < showings->len; i++) {
        g_autofree char *rival =
            rv_pattern_fill(pattern, g_array_index(showings, RvShowing, i).demonstration->values);
        if (!strstr(own, rival) && has_come(showing, rival, FALSE))
            return TRUE;
    }
    return FALSE;
}

/* Not if other rows' values always come too: it is then a list, which may not reach this row's. */
static gboolean shows_anew(const GArray *showings, const char *pattern, gboolean list_may_go)
{
    gboolean is_a_list = !list_may_go;
    for (guint i = 0; i < showings->len; i++) {
        const RvShowing *showing = &g_array_index(showings, RvShowing, i);
        g_autofree char *text = rv_pattern_fill(pattern, showing->demonstration->values);
        if (!has_come(showing, text, list_may_go))
            return FALSE;
        is_a_list = is_a_list && comes_with_a_rival(showings, showing, pattern, text);
    }
    return !is_a_list;
}

/* Whether a line that held the value before it was typed is highlighted by the step. */
static gboolean highlights(const GArray *showings, const char *pattern)
{
    for (guint i = 0; i < showings->len; i++) {
        const RvShowing *showing = &g_array_index(showings, RvShowing, i);
        g_autofree char *text = rv_pattern_fill(pattern, showing->demonstration->values);
        g_autoptr(GArray) found = rv_value_find_elsewhere(showing->before, text, NULL);
        gboolean lit = FALSE;
        for (guint n = 0; n < found->len && !lit; n++) {
            RvBox box = g_array_index(found, RvBox, n);
            lit = rv_line_lights_up(showing->before, showing->after, box, rv_box_centre(box).x) &&
                  !rv_typed_is_in(showing->before, box, showing->demonstration->fields) &&
                  rv_place_has_stayed(&(RvPlace){ .box = box }, showing->before, showing->after);
        }
        if (!lit)
            return FALSE;
    }
    return TRUE;
}

/* A search whose results are chosen from needs no check of its own: it may be for part of a
 * name. */
static void trust_search(const RvWorkflow *workflow)
{
    RvStep *search = rv_workflow_get_step(workflow, workflow->steps->len - 2);
    const RvStep *typing = rv_workflow_get_step(workflow, workflow->steps->len - 3);
    if (typing && typing->action == RV_ACTION_TYPE &&
        !(search->target && search->target->keys->len > 0)) {
        rv_texts_replace(&search->effect.shows, g_new0(char *, 1));
    }
}

/* A day was clicked, so only the whole date can tell that the calendar was on the right month. */
static void add_whole_date(RvPupil *pupil, const GArray *showings, const char *day,
                           GStrvBuilder *patterns)
{
    g_auto(GStrv) names = rv_pattern_holes(day);
    g_autofree char *from = rv_pattern_notation_of(day, names[0]);
    for (const char *const *to = rv_notations_like(from); *to; to++) {
        g_autofree char *whole = rv_pattern_for(names[0], from, *to);
        if (shows_anew(showings, whole, TRUE)) {
            g_strv_builder_add(patterns, whole);
            return;
        }
    }
    rv_pupil_fail(
        pupil,
        "Step %u picks the day of {%s} in a calendar, and the whole date does not then "
        "show in figures, so a run could not check its month. Show the task with the date typed.",
        pupil->workflow->steps->len, names[0]);
}

void rv_learn_record_checks(RvPupil *pupil, const GArray *showings, RvStep *step)
{
    const RvStep *picking = picking_step(pupil->workflow);
    if (step->target && picking == step)
        trust_search(pupil->workflow);
    RvEffect *effect = &step->effect;
    g_autoptr(GStrvBuilder) patterns = g_strv_builder_new();
    if (picking && picking->target) {
        for (guint k = 0; k < picking->target->keys->len; k++) {
            const char *pattern = g_array_index(picking->target->keys, RvKey, k).pattern;
            if (rv_pattern_is_a_day(pattern) && picking == step)
                add_whole_date(pupil, showings, pattern, patterns);
            else if (!rv_pattern_is_a_day(pattern) &&
                     shows_anew(showings, pattern, picking == step && !effect->selects))
                g_strv_builder_add(patterns, pattern);
        }
    } else if (picking && picking->action == RV_ACTION_TYPE && is_typing_ahead(pupil)) {
        g_auto(GStrv) variables = rv_step_variables(picking);
        g_autofree char *pattern = rv_pattern_for(variables[0], NULL, NULL);
        if (shows_anew(showings, pattern, FALSE))
            g_strv_builder_add(patterns, pattern);
        effect->selects = highlights(showings, pattern);
        effect->looked_up = effect->selects ? g_strdup(pattern) : NULL;
    }
    rv_texts_replace(&effect->shows, g_strv_builder_end(patterns));
}
