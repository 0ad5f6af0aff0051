/* pointing.c: learns where a step points. */
#include "learn/pupil.h"

static RvFramePoint drop_point(const RvShowing *showing)
{
    return rv_desktop_point_to_frame(showing->gesture->to,
                                     rv_frame_origin(rv_state_get_frame(showing->before)));
}

static RvExample *make_examples(const GArray *showings, gboolean where_dropped)
{
    RvExample *examples = g_new(RvExample, showings->len);
    for (guint i = 0; i < showings->len; i++) {
        const RvShowing *showing = &g_array_index(showings, RvShowing, i);
        examples[i] =
            (RvExample){ showing->calm, where_dropped ? drop_point(showing) : showing->point,
                         showing->demonstration->values, showing->demonstration->fields,
                         showing->demonstration->chosen };
    }
    return examples;
}

static RvTarget *teach(const GArray *showings, RvTargetUse use, gboolean where_dropped)
{
    g_autofree RvExample *examples = make_examples(showings, where_dropped);
    return rv_target_teach(examples, showings->len, use);
}

/* A drop-down list may open with its last choice over its own field, and the clerk choose that
 * again. NULL unless the step before clicked a field, and such a line is found. */
static RvTarget *teach_line_over_field(const RvPupil *pupil, const GArray *showings,
                                       RvTargetUse use)
{
    const RvStep *previous = rv_workflow_get_step(pupil->workflow, pupil->workflow->steps->len - 2);
    if (!previous || !previous->target || rv_box_is_empty(previous->target->field))
        return NULL;
    g_autofree RvExample *examples = make_examples(showings, FALSE);
    g_autoptr(GPtrArray) others = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint i = 0; i < showings->len; i++) {
        GArray *fields = g_array_copy(examples[i].typed);
        examples[i].typed = g_array_set_size(fields, MAX(1, fields->len) - 1);
        g_ptr_array_add(others, fields);
    }
    g_autoptr(RvTarget) line = rv_target_teach(examples, showings->len, use);
    if (!line || line->kind != RV_TARGET_LINE || !rv_target_is_its_key(line))
        return NULL;
    line->drops_down = TRUE;
    for (guint i = 0; i < showings->len; i++)
        if (!rv_showing_locate(&g_array_index(showings, RvShowing, i), line, &(RvPlace){ 0 }))
            return NULL;
    return g_steal_pointer(&line);
}

/* A menu's lines are tall and show no rule, and a click near the edge of one is level with no text.
 */
static RvFramePoint level_with_nearest_text(const RvShowing *showing)
{
    enum { FARTHEST_ASIDE = 10 }; /* in text heights */
    int unit = rv_state_text_height(showing->calm);
    RvBox around = rv_box_grow((RvBox){ showing->point.x, showing->point.y, 1, 1 },
                               FARTHEST_ASIDE * unit, unit);
    RvFramePoint level = showing->point;
    int least = G_MAXINT;
    for (const RvMark *mark = rv_state_get_marks(showing->calm); rv_mark_exists(mark); mark++) {
        int distance = ABS(rv_box_centre(mark->box).y - showing->point.y);
        if (!mark->is_icon && rv_box_meets(mark->box, around) && distance < least) {
            level.y = rv_box_centre(mark->box).y;
            least = distance;
        }
    }
    return level;
}

static RvTarget *teach_tall_line(const GArray *showings, RvTargetUse use)
{
    g_autoptr(GArray) levelled = g_array_copy((GArray *)showings);
    for (guint i = 0; i < levelled->len; i++)
        g_array_index(levelled, RvShowing, i).point =
            level_with_nearest_text(&g_array_index(showings, RvShowing, i));
    g_autoptr(RvTarget) target = teach(levelled, use, FALSE);
    return target && target->kind == RV_TARGET_LINE ? g_steal_pointer(&target) : NULL;
}

/* Without a spreadsheet, different texts clicked at one step are a variable's values. */
static gboolean name_clicked_texts(RvPupil *pupil, const GArray *showings)
{
    g_autofree const char **texts = g_new(const char *, showings->len);
    for (guint i = 0; i < showings->len; i++) {
        const RvShowing *showing = &g_array_index(showings, RvShowing, i);
        const RvMark *mark = rv_mark_under(showing->calm, showing->point);
        if (!mark || mark->is_icon)
            return FALSE;
        texts[i] = rv_state_read(showing->calm, mark, 0)->text;
    }
    g_free(rv_learn_variable(pupil, showings, texts, "choice"));
    return TRUE;
}

RvTargetUse rv_learn_use(RvPupil *pupil, guint index)
{
    const RvSlot *slots = (const RvSlot *)pupil->slots->data;
    if (rv_slot_get_gesture(&slots[index])->action == RV_ACTION_SCROLL)
        return RV_USE_AREA;
    for (guint i = index + 1; i < pupil->slots->len && i <= index + 2; i++) {
        RvAction action = rv_slot_get_gesture(&slots[i])->action;
        if (action == RV_ACTION_TYPE)
            return rv_learn_is_click_into_field(pupil, &slots[index], &slots[i]) ? RV_USE_FIELD
                                                                                 : RV_USE_EDIT;
        if (action != RV_ACTION_KEY)
            break;
    }
    return RV_USE_PRESS;
}

static void remember_place(const GArray *showings, const RvTarget *target)
{
    for (guint i = 0; i < showings->len; i++) {
        const RvShowing *showing = &g_array_index(showings, RvShowing, i);
        RvDemonstration *demonstration = showing->demonstration;
        RvPlace place;
        if (!rv_showing_locate(showing, target, &place))
            continue;
        if (target->kind == RV_TARGET_LINE)
            rv_line_add_keys(target, showing->calm, demonstration->values, &place,
                             demonstration->chosen);
        else if (!rv_box_is_empty(target->field))
            g_array_append_val(demonstration->fields, place.box);
    }
}

static void blame_row(RvPupil *pupil, const GArray *showings)
{
    const RvShowing *odd = NULL;
    gboolean chooses_a_line = FALSE;
    for (guint i = 0; i < showings->len; i++) {
        const RvShowing *showing = &g_array_index(showings, RvShowing, i);
        gboolean uses = rv_pupil_uses_row(pupil, showing->gesture, showing->demonstration->values);
        odd = odd || uses ? odd : showing;
        for (guint d = 0; d < pupil->count; d++)
            chooses_a_line |=
                rv_pupil_uses_row(pupil, showing->gesture, pupil->demonstrations[d].values);
    }
    if (odd && chooses_a_line)
        rv_pupil_fail(
            pupil,
            "Step %u chooses a line by a row's values, but the one that demonstration %d "
            "clicks holds none of row %u's. Give the rows as they were entered, in order.",
            pupil->workflow->steps->len, odd->gesture->demonstration, odd->demonstration->line + 1);
}

static void refuse_target(RvPupil *pupil, const GArray *showings)
{
    g_autoptr(GString) gestures = g_string_new(NULL);
    for (guint i = 0; i < showings->len; i++) {
        const RvGesture *gesture = g_array_index(showings, RvShowing, i).gesture;
        g_string_append_printf(gestures, "; gesture %d of demonstration %d", gesture->number,
                               gesture->demonstration);
    }
    guint number = pupil->workflow->steps->len;
    const RvStep *previous = rv_workflow_get_step(pupil->workflow, number - 2);
    g_autofree char *words = previous ? rv_step_describe(previous) : NULL;
    rv_pupil_fail(
        pupil,
        "Step %u (%s%s%s) cannot be learned: nothing on the screen or in the rows tells where "
        "to point in each demonstration. If it chooses a line, give a column with a text of "
        "that line, and one row for each demonstration, in their order.",
        number, words ? "after: " : "the first", words ? words : "", gestures->str);
}

/* Around a list that is scrolled there is mostly its own data: what heads it says where it is. */
static void anchor_scroll_on_list(const RvPupil *pupil, const RvShowing *showing,
                                  const RvTarget *line)
{
    guint index = pupil->workflow->steps->len - 2;
    const RvStep *scroll = rv_workflow_get_step(pupil->workflow, index);
    if (!scroll || scroll->action != RV_ACTION_SCROLL || line->kind != RV_TARGET_LINE ||
        line->anchors->len == 0)
        return;
    const RvGesture *wheel =
        rv_pupil_get_slot(pupil, index)->gestures[showing->demonstration - pupil->demonstrations];
    RvDesktopPoint click = showing->gesture->at;
    RvDesktopPoint turned = wheel ? wheel->at : click;
    g_array_set_size(scroll->target->anchors, 0);
    for (guint i = 0; i < line->anchors->len; i++) {
        RvAnchor anchor = g_array_index(line->anchors, RvAnchor, i);
        anchor.text = g_strdup(anchor.text);
        anchor.box = rv_box_shift(anchor.box, click.x - turned.x, click.y - turned.y);
        g_array_append_val(scroll->target->anchors, anchor);
    }
}

void rv_learn_target(RvPupil *pupil, const GArray *showings, RvTargetUse use, RvStep *step)
{
    step->target = teach(showings, use, FALSE);
    RvTarget *line =
        rv_step_is_on_a_line(step) ? NULL : teach_line_over_field(pupil, showings, use);
    if (line) {
        g_clear_pointer(&step->target, rv_target_free);
        step->target = line;
    }
    if (!step->target)
        step->target = teach_tall_line(showings, use);
    if (!step->target && !pupil->rows && name_clicked_texts(pupil, showings))
        step->target = teach(showings, use, FALSE);
    if (step->action == RV_ACTION_DRAG)
        step->destination = teach(showings, RV_USE_PRESS, TRUE);
    if (!step->target || (step->action == RV_ACTION_DRAG && !step->destination)) {
        blame_row(pupil, showings);
        refuse_target(pupil, showings);
        return;
    }
    remember_place(showings, step->target);
    anchor_scroll_on_list(pupil, &g_array_index(showings, RvShowing, 0), step->target);
}
