#include "locate/locate.h"

#include <string.h>

/* In text heights. */
enum {
    FIELD_PADDING = 5, /* with room for a button, at the two ends of a full field */
    LINE_SPACING = 1,  /* between the lines of a text that wrapped */
};

enum { FOCUS_RING = 4 }; /* pixels */
/* The same letters, in other colours. */
static const double SAME_TEXT = 0.98;
/* Of its label's: a hint is grey, and a value as dark as the label or darker. */
static const double HINT_CONTRAST = 0.75;

/* The ruled box around a text, or empty. A selection is a box inside the field's. */
static RvBox field_around(RvScreenState *state, RvBox text)
{
    RvFramePoint centre = rv_box_centre(text);
    RvBox inner = rv_state_control_at(state, centre);
    if (rv_box_is_empty(inner) || inner.width > text.width + 2 * FOCUS_RING)
        return inner;
    RvBox right = rv_state_control_at(state, (RvFramePoint){ rv_box_right(inner) + 2, centre.y });
    if (rv_box_is_empty(right) || inner.x < 2)
        return inner;
    RvBox left =
        rv_edges_enclosure(rv_state_get_edges(state), (RvFramePoint){ inner.x - 2, centre.y });
    return rv_box_union(rv_box_union(inner, right), left.height <= right.height ? left : inner);
}

static gboolean is_text(RvScreenState *state, const RvMark *mark)
{
    return mark && !mark->is_icon && *rv_state_read(state, mark, 0)->folded;
}

/* A completion or a leftover may stand apart from what was typed, yet it will be saved with it. */
static GPtrArray *gather_line(RvScreenState *state, const RvMark *seed)
{
    RvBox field = rv_edges_enclosure(rv_state_get_edges(state), rv_box_centre(seed->box));
    GPtrArray *line = g_ptr_array_new();
    g_ptr_array_add(line, (gpointer)seed);
    for (const RvMark *mark = seed; is_text(state, mark = rv_state_previous_along(state, mark)) &&
                                    rv_box_contains(field, rv_box_centre(mark->box));)
        g_ptr_array_insert(line, 0, (gpointer)mark);
    for (const RvMark *mark = seed; is_text(state, mark = rv_state_next_along(state, mark)) &&
                                    rv_box_contains(field, rv_box_centre(mark->box));)
        g_ptr_array_add(line, (gpointer)mark);
    return line;
}

static gboolean fills_its_field(RvScreenState *state, RvBox box)
{
    RvBox field = rv_edges_enclosure(rv_state_get_edges(state), rv_box_centre(box));
    return field.width - box.width <= FIELD_PADDING * rv_state_text_height(state);
}

/* At least half of the shorter is in the longer. */
static gboolean resembles(const char *wanted, const char *seen)
{
    g_autofree char *a = g_strdelimit(g_strdelimit(rv_text_fold(wanted), "il", '1'), "o", '0');
    g_autofree char *b = g_strdelimit(g_strdelimit(rv_text_fold(seen), "il", '1'), "o", '0');
    int longer = (int)MAX(g_utf8_strlen(a, -1), g_utf8_strlen(b, -1));
    int shorter = (int)MIN(g_utf8_strlen(a, -1), g_utf8_strlen(b, -1));
    return shorter > 0 && rv_text_distance(a, b) - (longer - shorter) <= shorter / 2;
}

/* The field's label, if it is `label`; else NULL. */
static const RvMark *named_by(const char *label, RvScreenState *state, RvBox field)
{
    const RvMark *before = label ? rv_label_before(state, field) : NULL;
    g_autoptr(GArray) sightings = before ? rv_label_find(state, label) : NULL;
    for (guint i = 0; before && i < sightings->len; i++)
        if (rv_box_meets(g_array_index(sightings, RvLabelSighting, i).box, before->box))
            return before;
    return NULL;
}

static gboolean is_named(const char *label, RvScreenState *state, RvBox box)
{
    return named_by(label, state, rv_typed_field(state, box)) != NULL;
}

/* A border too faint to be seen leaves the label and the text one phrase. */
static gboolean follows_its_label(const RvTypedQuestion *question, const RvReadings *readings)
{
    const char *label = question->label ? question->label : question->clicked_by;
    if (!label)
        return FALSE;
    g_autofree char *both = g_strjoin(" ", label, question->wanted.text, NULL);
    RvWanted wanted = { both, question->wanted.open_start, question->wanted.open_end };
    return rv_vote_typed(wanted, question->shown, readings) &&
           rv_vote_typed((RvWanted){ question->wanted.text, TRUE, wanted.open_end },
                         question->shown, readings);
}

static RvTypedAnswer judge(const RvTypedQuestion *question, RvScreenState *state,
                           const GPtrArray *marks)
{
    enum { SHORT_TEXT = 3 }; /* the first way misreads a lone character too often to rule it out */
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(texts, rv_state_read_together(state, marks, 0));
    const char *first = g_ptr_array_index(texts, 0);
    RvTypedAnswer answer = { RV_TYPED_ABSENT, rv_marks_box(marks), (int)g_utf8_strlen(first, -1) };
    gboolean alike =
        resembles(question->wanted.text, first) || is_named(question->label, state, answer.box);
    if (!alike && g_utf8_strlen(question->wanted.text, -1) > SHORT_TEXT)
        return answer;

    RvReadings readings = rv_state_read_every_way(state, marks, texts);
    if (rv_vote_typed(question->wanted, question->shown, &readings) ||
        follows_its_label(question, &readings) ||
        (question->key_by_key &&
         rv_vote_typed_key_by_key(question->wanted, question->shown, &readings)))
        answer.verdict = RV_TYPED_RIGHT;
    else if (fills_its_field(state, answer.box) &&
             rv_vote_typed_tail(question->wanted.text, question->shown, &readings))
        answer.verdict = RV_TYPED_TAIL;
    else if (alike)
        answer.verdict = RV_TYPED_OTHER;
    return answer;
}

const char *rv_typed_label(RvScreenState *state, RvBox box, gboolean surely)
{
    RvBox field = rv_state_control_at(state, rv_box_centre(box));
    const RvMark *label = rv_box_is_empty(field) ? NULL : rv_label_before(state, field);
    const char *text = label ? rv_label_of(state, label) : NULL;
    /* What is above an editor that opens in a list is that list's previous line. */
    gboolean is_sure =
        text && (label->box.x < field.x - label->box.width / 2 || g_str_has_suffix(text, ":"));
    return is_sure || !surely ? text : NULL;
}

static gboolean could_be_the_field(const char *label, RvScreenState *state, RvBox box)
{
    if (!label || is_named(label, state, box) || !rv_label_shows(state, label))
        return TRUE;
    g_autoptr(GArray) sightings = rv_label_find(state, label);
    return sightings->len == 1 &&
           rv_box_meets(g_array_index(sightings, RvLabelSighting, 0).box, box);
}

/* Adds the changed line under `marks`, where a long text wraps. */
static gboolean add_next_line(RvScreenState *state, const GPtrArray *changed, GPtrArray *marks)
{
    RvBox box = rv_marks_box(marks);
    int unit = rv_state_text_height(state);
    for (guint i = 0; i < changed->len; i++) {
        const RvMark *mark = g_ptr_array_index(changed, i);
        int gap = mark->box.y - rv_box_bottom(box);
        if (gap >= 0 && gap <= LINE_SPACING * unit && ABS(mark->box.x - box.x) <= unit) {
            g_ptr_array_extend_and_steal(marks, gather_line(state, mark));
            return TRUE;
        }
    }
    return FALSE;
}

static RvTypedAnswer find_among_changes(const RvTypedQuestion *question, RvScreenState *before,
                                        RvScreenState *now)
{
    g_autoptr(GPtrArray) changed = g_ptr_array_new();
    for (const RvMark *mark = rv_state_get_marks(now); rv_mark_exists(mark); mark++)
        if (!mark->is_icon &&
            (rv_box_is_empty(question->within) || rv_box_meets(mark->box, question->within)) &&
            rv_changes_touch(before, now, rv_box_grow(mark->box, 1, 0)))
            g_ptr_array_add(changed, (gpointer)mark);

    RvTypedAnswer best = { RV_TYPED_ABSENT };
    int length = (int)g_utf8_strlen(question->wanted.text, -1);
    for (guint i = 0; i < changed->len && best.verdict != RV_TYPED_RIGHT; i++) {
        g_autoptr(GPtrArray) marks = gather_line(now, g_ptr_array_index(changed, i));
        RvTypedAnswer answer;
        do {
            answer = judge(question, now, marks);
            if (answer.verdict > best.verdict &&
                could_be_the_field(question->label, now, answer.box))
                best = answer;
        } while (answer.verdict == RV_TYPED_OTHER && answer.characters < length &&
                 add_next_line(now, changed, marks));
    }
    return best;
}

/* Across a faint rule, a cell's text runs into its neighbour's. It then proves only where the text
 * went, and the sheet's own bar what it is. */
RvTypedAnswer rv_typed_find(const RvTypedQuestion *question, RvScreenState *before,
                            RvScreenState *now)
{
    RvTypedAnswer answer = find_among_changes(question, before, now);
    if (answer.verdict != RV_TYPED_OTHER || rv_box_is_empty(question->within))
        return answer;
    RvTypedQuestion joined = *question;
    RvTypedQuestion anywhere = *question;
    joined.wanted.open_start = joined.wanted.open_end = TRUE;
    anywhere.within = (RvBox){ 0 };
    RvTypedAnswer in_cell = find_among_changes(&joined, before, now);
    return in_cell.verdict == RV_TYPED_RIGHT &&
                   find_among_changes(&anywhere, before, now).verdict == RV_TYPED_RIGHT
               ? in_cell
               : answer;
}

RvBox rv_typed_cell(RvScreenState *state, RvBox key, const RvFramePoint *clicked)
{
    RvBox line = { 0, rv_box_centre(key).y, rv_frame_width(rv_state_get_frame(state)), 1 };
    RvBox cell = clicked ? rv_state_control_at(state, *clicked) : (RvBox){ 0 };
    return rv_box_meets(cell, line) ? rv_box_intersect(cell, line) : line;
}

/* It then names that one, and not the button or the list under it. */
static gboolean has_a_field_beside(RvScreenState *state, RvBox label)
{
    enum { FARTHEST_FIELD = 20 }; /* in text heights */
    int unit = rv_state_text_height(state);
    for (int step = 1; step <= FARTHEST_FIELD; step++) {
        RvBox field = rv_state_control_at(
            state, (RvFramePoint){ rv_box_right(label) + step * unit, rv_box_centre(label).y });
        if (!rv_box_is_empty(field) && !rv_box_meets(field, label)) {
            const RvMark *name = rv_label_before(state, field);
            return name && rv_box_meets(name->box, label);
        }
    }
    return FALSE;
}

RvTypedAnswer rv_typed_content(RvScreenState *state, const char *label)
{
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++) {
        RvBox field = is_text(state, mark) ? field_around(state, mark->box) : (RvBox){ 0 };
        const RvMark *name = rv_box_is_empty(field) ? NULL : named_by(label, state, field);
        gboolean is_selected = name && ABS(rv_edges_paper(rv_state_get_edges(state), field) -
                                           mark->background) > RV_EDGE_JUMP;
        if (!name || (!is_selected && ABS(mark->contrast) < HINT_CONTRAST * ABS(name->contrast)))
            continue;
        if (!rv_box_shares_line(name->box, field) && has_a_field_beside(state, name->box))
            continue;
        g_autoptr(GPtrArray) line = gather_line(state, mark);
        g_autofree char *text = rv_state_read_together(state, line, 0);
        return (RvTypedAnswer){ RV_TYPED_OTHER, rv_marks_box(line), (int)g_utf8_strlen(text, -1) };
    }
    return (RvTypedAnswer){ RV_TYPED_ABSENT };
}

RvBox rv_typed_extent(RvScreenState *state, RvBox box)
{
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++) {
        if (!mark->is_icon && rv_box_meets(mark->box, box)) {
            g_autoptr(GPtrArray) line = gather_line(state, mark);
            return rv_marks_box(line);
        }
    }
    return (RvBox){ 0 };
}

gboolean rv_typed_remains(RvScreenState *state, RvBox box, const char *text)
{
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++)
        if (!mark->is_icon && rv_box_meets(mark->box, box) &&
            resembles(text, rv_state_read(state, mark, 0)->text))
            return TRUE;
    return FALSE;
}

gboolean rv_typed_has_gone(RvScreenState *before, RvScreenState *now, RvBox box, const char *text)
{
    if (rv_place_has_stayed(&(RvPlace){ .box = box }, before, now))
        return FALSE;
    g_autofree char *folded = rv_text_fold(text);
    for (const RvMark *mark = rv_state_get_marks(now); rv_mark_exists(mark); mark++)
        if (!mark->is_icon && rv_box_meets(mark->box, box) &&
            strstr(rv_state_read(now, mark, 0)->folded, folded))
            return FALSE;
    return TRUE;
}

RvBox rv_typed_field(RvScreenState *state, RvBox box)
{
    RvBox field = field_around(state, box);
    return rv_box_is_empty(field) ? box : field;
}

gboolean rv_typed_is_in(RvScreenState *state, RvBox box, const GArray *fields)
{
    RvBox around = rv_typed_field(state, box);
    for (guint i = 0; fields && i < fields->len; i++) {
        RvBox field = g_array_index(fields, RvBox, i);
        if (ABS(field.x - around.x) <= FOCUS_RING && ABS(field.y - around.y) <= FOCUS_RING &&
            ABS(field.width - around.width) <= 2 * FOCUS_RING)
            return TRUE;
    }
    return FALSE;
}

/* The field and its label are where they were. */
static gboolean is_in_sight(RvScreenState *then, RvScreenState *now, RvBox field)
{
    const RvMark *label = rv_label_before(then, field);
    return label && rv_place_has_stayed(&(RvPlace){ .box = label->box }, then, now) &&
           rv_box_is_about(rv_box_grow(field, -1, -1),
                           rv_box_intersect(rv_box_grow(field, -1, -1),
                                            rv_state_control_at(now, rv_box_centre(field))));
}

static void clear_typed(gpointer typed)
{
    g_clear_pointer(&((RvTypedText *)typed)->state, rv_state_unref);
}

GArray *rv_typed_texts_new(void)
{
    GArray *texts = g_array_new(FALSE, TRUE, sizeof(RvTypedText));
    g_array_set_clear_func(texts, clear_typed);
    return texts;
}

RvKept rv_typed_kept(const RvTypedText *typed, RvScreenState *now, const char *text)
{
    RvScreenState *then = typed->state;
    RvBox box = typed->box;
    RvBox field = then ? rv_state_control_at(then, rv_box_centre(box)) : (RvBox){ 0 };
    if (rv_box_is_empty(field) || !is_in_sight(then, now, field))
        return RV_KEPT_UNSEEN;
    RvBox line = { field.x, box.y, field.width, box.height };
    if (!typed->is_later && !rv_changes_touch(then, now, rv_box_grow(line, -FOCUS_RING, 0)))
        return RV_KEPT_YES;

    g_autoptr(GPtrArray) marks = NULL;
    for (const RvMark *mark = rv_state_get_marks(now); rv_mark_exists(mark) && !marks; mark++)
        if (is_text(now, mark) && rv_box_meets(mark->box, box))
            marks = gather_line(now, mark);
    for (const RvMark *mark = rv_state_get_marks(now); rv_mark_exists(mark) && !marks; mark++)
        if (is_text(now, mark) && rv_box_meets(mark->box, line))
            marks = gather_line(now, mark); /* an amount may move to the right */
    if (!marks)
        return RV_KEPT_NO;
    RvBox seen = rv_marks_box(marks);
    if (!typed->is_later && rv_box_is_about(seen, box) &&
        rv_place_likeness(box, then, now) > SAME_TEXT)
        return RV_KEPT_YES;
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    RvReadings readings = rv_state_read_every_way(now, marks, texts);
    if (rv_vote_kept(text, &readings))
        return RV_KEPT_YES;
    return fills_its_field(now, seen) && fills_its_field(then, box) ? RV_KEPT_UNSEEN : RV_KEPT_NO;
}
