#include "locate/teach.h"

#include "locate/survey.h"

#include <stdlib.h>

enum {
    MOST_ANCHORS = 8,  /* enough to outvote two that are data or misread */
    ACROSS_LINES = 3,  /* a label on another line is as far as one three times further along */
    LONGEST_LABEL = 60 /* characters; a longer phrase is a message */
};

static RvBox from_point(RvBox box, RvFramePoint point)
{
    return rv_box_shift(box, -point.x, -point.y);
}

const char *rv_lesson_stable_label(const RvLesson *lesson, const RvMark *mark)
{
    const char *text = rv_label_of(lesson->examples->state, mark);
    if (!text || g_utf8_strlen(text, -1) > LONGEST_LABEL)
        return NULL;
    for (guint i = 0; i < lesson->count; i++) {
        const RvExample *example = &lesson->examples[i];
        if (rv_label_is_data(text, example->values) ||
            (i > 0 && !rv_label_shows(example->state, text)))
            return NULL;
    }
    return text;
}

RvAnchor rv_lesson_anchor(const RvLesson *lesson, const RvMark *mark)
{
    RvScreenState *state = lesson->examples->state;
    return (RvAnchor){ g_strdup(rv_label_of(state, mark)),
                       from_point(mark->box, lesson->examples->point),
                       rv_state_contrast_in(state, mark->box) };
}

static int distance(RvBox a, RvBox b)
{
    return MAX(0, -rv_box_overlap_x(a, b)) + ACROSS_LINES * MAX(0, -rv_box_overlap_y(a, b));
}

static int nearest_first(gconstpointer a, gconstpointer b, gpointer centre)
{
    return distance((*(const RvMark **)a)->box, *(RvBox *)centre) -
           distance((*(const RvMark **)b)->box, *(RvBox *)centre);
}

static gboolean has_anchor(const RvTarget *target, const char *text)
{
    for (guint i = 0; i < target->anchors->len; i++)
        if (g_str_equal(g_array_index(target->anchors, RvAnchor, i).text, text))
            return TRUE;
    return FALSE;
}

void rv_lesson_add_anchors(const RvLesson *lesson, RvTarget *target, RvBox centre, int limit)
{
    RvFramePoint point = lesson->examples->point;
    g_autoptr(GPtrArray) marks = g_ptr_array_new();
    for (const RvMark *mark = rv_state_get_marks(lesson->examples->state); rv_mark_exists(mark);
         mark++) {
        RvBox box = from_point(mark->box, point);
        if (rv_box_bottom(mark->box) <= limit && !rv_box_meets(box, target->own.box) &&
            !rv_box_meets(box, target->field) && !rv_box_meets(box, target->label.box))
            g_ptr_array_add(marks, (gpointer)mark);
    }
    g_ptr_array_sort_with_data(marks, nearest_first, &centre);
    for (guint i = 0; i < marks->len && target->anchors->len < MOST_ANCHORS; i++) {
        const RvMark *mark = g_ptr_array_index(marks, i);
        const char *text = rv_lesson_stable_label(lesson, mark);
        if (text && !has_anchor(target, text) && g_strcmp0(text, target->label.text) != 0 &&
            !rv_mark_is_a_cell(lesson->examples->state, mark) &&
            !rv_mark_is_cut_off(lesson->examples->state, mark)) {
            RvAnchor anchor = rv_lesson_anchor(lesson, mark);
            g_array_append_val(target->anchors, anchor);
        }
    }
}

void rv_lesson_take_looks(const RvLesson *lesson, RvTarget *target, const RvMark *mark)
{
    RvFrame *frame = rv_state_get_frame(lesson->examples->state);
    target->own = rv_lesson_anchor(lesson, mark);
    target->picture = rv_frame_crop(frame, rv_box_grow(mark->box, RV_PICTURE_RIM, RV_PICTURE_RIM));
}

RvTarget *rv_lesson_new_target(const RvLesson *lesson, RvTargetKind kind)
{
    RvTarget *target = rv_target_new(kind);
    target->text_height = rv_state_text_height(lesson->examples->state);
    return target;
}

RvBox rv_lesson_first_key(const RvLesson *lesson, const RvTarget *line)
{
    RvFramePoint point = lesson->examples->point;
    return rv_box_shift(g_array_index(line->keys, RvKey, 0).box, point.x, point.y);
}

static gboolean is_same_thing(const RvExample *example, const RvTarget *target,
                              const RvPlace *place)
{
    RvBox control = rv_state_control_at(example->state, example->point);
    const RvMark *clicked = rv_mark_under(example->state, example->point);
    gboolean same_line = abs(place->point.y - example->point.y) <= target->text_height;
    if (rv_box_contains(place->box, example->point) ||
        (clicked && rv_box_meets(clicked->box, place->box)))
        return TRUE;
    if (rv_target_is_a_tile(target))
        return TRUE; /* its key was found beside each click */
    /* Something with looks of its own was not meant if another thing was clicked. A menu's entry,
     * though, is clicked anywhere along its line. */
    if (target->picture)
        return !clicked && same_line;
    if (target->kind == RV_TARGET_LINE && rv_target_is_its_key(target))
        return same_line;
    if (rv_box_contains(control, place->point) &&
        (target->label.text || clicked == rv_mark_under(example->state, place->point)))
        return TRUE;
    if (!rv_box_is_empty(control) || !rv_box_is_empty(target->field))
        return FALSE;
    if (target->kind == RV_TARGET_LINE)
        return same_line &&
               (target->label.text || clicked == rv_mark_under(example->state, place->point));
    return !clicked && (same_line || !target->label.text);
}

gboolean rv_lesson_is_learned(const RvLesson *lesson, const RvTarget *target)
{
    for (guint i = 0; i < lesson->count; i++) {
        const RvExample *example = &lesson->examples[i];
        RvPlace place;
        if (!rv_locate_outside(example->typed, target, example->state, example->values, &place,
                               NULL) ||
            !is_same_thing(example, target, &place))
            return FALSE;
    }
    return TRUE;
}

static RvTarget *finish(const RvLesson *lesson, RvTarget *taught)
{
    g_autoptr(RvTarget) target = taught;
    RvFramePoint point = lesson->examples->point;
    rv_lesson_add_anchors(lesson, target, (RvBox){ point.x, point.y, 1, 1 }, G_MAXINT);
    return rv_lesson_is_learned(lesson, target) ? g_steal_pointer(&target) : NULL;
}

static RvTarget *teach_control(const RvLesson *lesson)
{
    const RvMark *mark = rv_mark_under(lesson->examples->state, lesson->examples->point);
    if (!mark)
        return NULL;
    RvTarget *target = rv_lesson_new_target(lesson, RV_TARGET_CONTROL);
    rv_lesson_take_looks(lesson, target, mark);
    target->is_alone = rv_control_is_alone(target, lesson->examples);
    return finish(lesson, target);
}

/* A label that wraps is level with its field as a whole; more lines are other fields' labels. */
static void take_whole_label(const RvLesson *lesson, const RvMark *mark, RvBox field,
                             RvAnchor *label)
{
    RvScreenState *state = lesson->examples->state;
    RvBox box;
    g_autofree char *whole = rv_label_whole(state, mark, &box);
    int unit = rv_state_text_height(state);
    gboolean is_one_label =
        box.y >= field.y - unit && rv_box_bottom(box) <= rv_box_bottom(field) + unit;
    for (guint i = 1; i < lesson->count && is_one_label; i++)
        is_one_label = rv_label_shows(lesson->examples[i].state, whole);
    if (!is_one_label)
        return;
    g_free(label->text);
    label->text = g_steal_pointer(&whole);
    label->box = from_point(box, lesson->examples->point);
}

static RvTarget *teach_labelled_spot(const RvLesson *lesson, RvTargetUse use, gboolean needs_colon)
{
    const RvExample *first = lesson->examples;
    RvBox field =
        use == RV_USE_TICK ? (RvBox){ 0 } : rv_state_control_at(first->state, first->point);
    if (rv_box_is_empty(field) && use == RV_USE_FIELD) {
        RvBox area = rv_edges_enclosure(rv_state_get_edges(first->state), first->point);
        field = rv_label_before(first->state, area) ? area : field; /* of several lines */
    }
    const RvMark *inside = rv_mark_under(first->state, first->point);
    RvBox around = !rv_box_is_empty(field) ? field
                   : inside                ? inside->box
                                           : (RvBox){ first->point.x, first->point.y - 1, 1, 3 };
    if (rv_box_is_empty(field) && !inside)
        around = rv_box_grow(around, 0, rv_state_text_height(first->state) / 2);
    const RvMark *label = rv_label_before(first->state, around);
    const char *text = label ? rv_lesson_stable_label(lesson, label) : NULL;
    if (!text || (needs_colon && (rv_box_is_empty(field) || !g_str_has_suffix(text, ":"))))
        return NULL;
    RvTarget *target = rv_lesson_new_target(lesson, RV_TARGET_SPOT);
    target->label = rv_lesson_anchor(lesson, label);
    take_whole_label(lesson, label, field, &target->label);
    if (!rv_box_is_empty(field))
        target->field = from_point(field, first->point);
    return finish(lesson, target);
}

/* A drop-down list shows its last value, flush left; a button's caption is centred. */
static gboolean shows_a_value(const RvExample *example)
{
    const RvMark *mark = rv_mark_under(example->state, example->point);
    RvBox control = rv_state_control_at(example->state, example->point);
    return mark && !rv_box_is_empty(control) && rv_label_of(example->state, mark) &&
           rv_box_centre(control).x - rv_box_centre(mark->box).x >
               rv_state_text_height(example->state) / 2;
}

/* Where things of their own differ under the clicks, a position would be a guess among them. */
static gboolean clicks_bare_ground(const RvLesson *lesson)
{
    for (guint i = 0; i < lesson->count; i++)
        if (rv_mark_under(lesson->examples[i].state, lesson->examples[i].point))
            return FALSE;
    return TRUE;
}

/* A drop-down list's value and its arrow are not. */
static gboolean are_of_a_kind(const RvMark *a, const RvMark *b)
{
    return (a->box.width > 2 * a->box.height) == (b->box.width > 2 * b->box.height);
}

/* As with radio buttons in one box: whichever place were learned, it would be wrong for some rows.
 */
static gboolean clicks_a_choice(const RvLesson *lesson)
{
    const RvExample *first = lesson->examples;
    RvBox control = rv_state_control_at(first->state, first->point);
    const RvMark *clicked = rv_mark_under(first->state, first->point);
    for (guint i = 1; i < lesson->count && clicked; i++) {
        const RvExample *other = &lesson->examples[i];
        const RvMark *theirs = rv_mark_under(other->state, other->point);
        if (!theirs)
            continue;
        RvBox its_control = rv_state_control_at(other->state, other->point);
        RvBox box = rv_box_shift(theirs->box, control.x - its_control.x, control.y - its_control.y);
        const RvMark *there = rv_state_find_mark(first->state, box);
        if (there && there != clicked && rv_box_contains(control, rv_box_centre(box)) &&
            -rv_box_overlap_x(box, clicked->box) > 0 && are_of_a_kind(there, clicked))
            return TRUE;
    }
    return FALSE;
}

static RvTarget *teach_area(const RvLesson *lesson)
{
    RvLesson first_alone = { lesson->examples, 1 };
    g_autoptr(RvTarget) target = rv_lesson_new_target(lesson, RV_TARGET_SPOT);
    RvFramePoint point = lesson->examples->point;
    rv_lesson_add_anchors(lesson, target, (RvBox){ point.x, point.y, 1, 1 }, G_MAXINT);
    return rv_lesson_is_learned(&first_alone, target) ? g_steal_pointer(&target) : NULL;
}

/* A dialog's control may lie level with the chosen line behind it by mere chance. */
static RvTarget *teach_apart_from_line(const RvLesson *lesson, const RvTarget *line,
                                       RvTargetUse use)
{
    const RvExample *first = lesson->examples;
    RvBox key = rv_lesson_first_key(lesson, line);
    const char *label = rv_typed_label(first->state, key, TRUE);
    gboolean is_a_field = label && g_str_has_suffix(label, ":");
    if (!first->chosen || first->chosen->len == 0 || rv_target_is_its_key(line) ||
        !(is_a_field || rv_box_meets_any(key, first->chosen)))
        return NULL;
    RvTarget *field = teach_labelled_spot(lesson, use, TRUE);
    if (field || !line->own.text)
        return field;
    g_autoptr(GArray) twins = rv_label_find(first->state, line->own.text);
    guint in_column = 0;
    for (guint i = 0; i < twins->len; i++)
        in_column += rv_box_overlap_x(g_array_index(twins, RvLabelSighting, i).box,
                                      rv_box_shift(line->own.box, first->point.x, 0)) > 0;
    return (is_a_field ? in_column : twins->len) == 1 ? teach_control(lesson) : NULL;
}

static gboolean is_on_a_box(const RvExample *example)
{
    RvToggle toggle;
    return rv_toggle_at(example->state, example->point, &toggle) &&
           rv_box_contains(toggle.box, example->point);
}

RvTarget *rv_target_teach(const RvExample *examples, guint count, RvTargetUse use)
{
    RvLesson lesson = { examples, count };
    if (use == RV_USE_AREA)
        return teach_area(&lesson);
    g_autoptr(RvTarget) line = rv_lesson_teach_line(&lesson, use);
    RvTarget *target = line ? teach_apart_from_line(&lesson, line, use) : NULL;
    if (line && !target)
        return g_steal_pointer(&line);
    if (!target && use != RV_USE_FIELD && clicks_a_choice(&lesson))
        return NULL;
    if (!target && (use == RV_USE_FIELD || shows_a_value(examples)))
        target = teach_labelled_spot(&lesson, use, use != RV_USE_FIELD);
    gboolean is_box = use == RV_USE_TICK && is_on_a_box(examples);
    if (!target && !is_box)
        target = teach_control(&lesson);
    gboolean in_field = !rv_box_is_empty(rv_state_control_at(examples->state, examples->point));
    if (!target && (is_box || in_field || clicks_bare_ground(&lesson)))
        target = teach_labelled_spot(&lesson, use, FALSE);
    if (!target)
        target = finish(&lesson, rv_lesson_new_target(&lesson, RV_TARGET_SPOT));
    return target;
}
