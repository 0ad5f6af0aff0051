/* teach_box.c: learns a target from a box drawn around it on one picture. */
#include "locate/survey.h"
#include "locate/teach.h"

enum {
    SURE_CONFIDENCE = 85,  /* no close-up reads better than this */
    LEAST_CONFIDENCE = 60, /* an icon before the words is read as letters below this */
};

/* Some words in a row. Its box is in the frame's pixels. */
typedef struct {
    char *text;
    RvBox box;
    int confidence; /* of the most doubtful */
} Words;

/* A phrase, parted by a box. */
typedef struct {
    Words before, inside, after;
} Phrase;

static void clear_phrase(Phrase *phrase)
{
    g_free(phrase->before.text);
    g_free(phrase->inside.text);
    g_free(phrase->after.text);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Phrase, clear_phrase)

static int area_of(RvBox box)
{
    return box.width * box.height;
}

static void append(Words *words, const RvWord *word, RvBox box)
{
    g_autofree char *start = words->text;
    words->text = start ? g_strjoin(" ", start, word->text, NULL) : g_strdup(word->text);
    words->box = rv_box_union(words->box, box);
    words->confidence = start ? MIN(words->confidence, word->confidence) : word->confidence;
}

/* The reading that the mark's label was taken from. */
static const RvReading *reading_of_label(RvScreenState *state, const RvMark *mark)
{
    const char *label = rv_label_of(state, mark);
    for (int way = 0; label && way < RV_READING_WAYS; way++)
        if (g_str_has_suffix(rv_state_read(state, mark, way)->text, label))
            return rv_state_read(state, mark, way);
    return NULL;
}

/* `corner` is where the state's picture lies on the frame that `box` was drawn on. */
static Phrase part_phrase(RvScreenState *state, RvFramePoint corner, const RvMark *mark, RvBox box)
{
    Phrase phrase = { 0 };
    RvBox whole = rv_box_shift(mark->box, corner.x, corner.y);
    const RvReading *reading = rv_box_shares_line(whole, box) && rv_box_meets(whole, box)
                                   ? reading_of_label(state, mark)
                                   : NULL;
    for (guint i = 0; reading && i < reading->words->len; i++) {
        const RvWord *word = &g_array_index(reading->words, RvWord, i);
        RvBox place = { whole.x + word->left, whole.y, word->right - word->left, whole.height };
        gboolean has_others = reading->words->len > 1;
        gboolean is_icon =
            i == 0 && word->confidence < LEAST_CONFIDENCE && place.width <= 2 * place.height;
        if (!*word->folded || (has_others && is_icon))
            continue;
        gboolean is_clipped = i > 0 && rv_box_right(place) - corner.x + 1 >=
                                           rv_frame_width(rv_state_get_frame(state));
        gboolean is_inside = !is_clipped && 3 * rv_box_overlap_x(place, box) > place.width;
        append(is_inside         ? &phrase.inside
               : place.x < box.x ? &phrase.before
                                 : &phrase.after,
               word, place);
    }
    return phrase;
}

static int worth(const Phrase *phrase, RvBox box)
{
    return area_of(rv_box_intersect(phrase->inside.box, box)) * phrase->inside.confidence;
}

/* Takes `other` over. */
static void keep_worthier(Phrase *best, Phrase other, RvBox box)
{
    if (worth(&other, box) > worth(best, box)) {
        clear_phrase(best);
        *best = other;
    } else {
        clear_phrase(&other);
    }
}

static Phrase read_mark(RvScreenState *state, const RvMark *mark, RvBox box)
{
    Phrase plain = part_phrase(state, (RvFramePoint){ 0, 0 }, mark, box);
    if (plain.inside.confidence >= SURE_CONFIDENCE)
        return plain;
    /* Half of a word, where the box cuts one, would be read well and never be seen again. */
    RvBox words = box;
    if (plain.inside.confidence >= LEAST_CONFIDENCE)
        words = rv_box_union(box, plain.inside.box);
    g_auto(RvCloseUp) close_up = rv_close_up_take(state, rv_box_intersect(mark->box, words));
    Phrase closer = { 0 };
    for (const RvMark *part = rv_state_get_marks(close_up.state); rv_mark_exists(part); part++)
        keep_worthier(&closer, part_phrase(close_up.state, close_up.corner, part, box), box);
    gboolean is_better =
        closer.inside.confidence > MAX(LEAST_CONFIDENCE, plain.inside.confidence) &&
        !plain.before.text && !plain.after.text && !closer.before.text && !closer.after.text;
    clear_phrase(is_better ? &plain : &closer);
    return is_better ? closer : plain;
}

/* The phrase that best fills the box. It has no text inside if the box shows none. */
static Phrase main_phrase(RvScreenState *state, RvBox box)
{
    Phrase best = { 0 };
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++)
        if (rv_box_meets(mark->box, box) && rv_box_shares_line(mark->box, box))
            keep_worthier(&best, read_mark(state, mark, box), box);
    return best;
}

/* The box less its plain margins; empty if it is all plain. */
static RvBox drawing_in(RvScreenState *state, RvBox box)
{
    RvBox drawing = { 0 };
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++)
        if (2 * area_of(rv_box_intersect(box, mark->box)) > area_of(mark->box))
            drawing = rv_box_union(drawing, rv_box_intersect(box, mark->box));
    if (!rv_box_is_empty(drawing))
        return drawing;
    /* An icon may have run into its neighbours. */
    for (int y = box.y + 1; y < rv_box_bottom(box); y++)
        for (int x = box.x + 1; x < rv_box_right(box); x++)
            if (rv_edges_flags(rv_state_get_edges(state), x, y) & RV_EDGE_INK)
                drawing = rv_box_union(drawing, (RvBox){ x, y, 1, 1 });
    return drawing;
}

static RvAnchor anchor_of(const RvExample *example, const Words *words)
{
    return (RvAnchor){ g_strdup(words->text),
                       rv_box_shift(words->box, -example->point.x, -example->point.y),
                       rv_state_contrast_in(example->state, words->box) };
}

static void add_anchor(RvTarget *target, const RvExample *example, const Words *words)
{
    if (words->text) {
        RvAnchor anchor = anchor_of(example, words);
        g_array_append_val(target->anchors, anchor);
    }
}

RvTarget *rv_target_teach_box(RvScreenState *state, RvBox box)
{
    g_autoptr(RvValues) no_values = g_hash_table_new(g_str_hash, g_str_equal);
    RvExample example = { state, rv_box_centre(box), no_values };
    g_auto(Phrase) phrase = main_phrase(state, box);
    Words own = phrase.inside.text ? phrase.inside : (Words){ .box = drawing_in(state, box) };
    if (rv_box_is_empty(own.box))
        return rv_target_teach(&example, 1, RV_USE_FIELD);

    example.point = rv_box_centre(rv_box_intersect(own.box, box));
    RvLesson lesson = { &example, 1 };
    RvTarget *target = rv_lesson_new_target(&lesson, RV_TARGET_CONTROL);
    target->own = anchor_of(&example, &own);
    target->picture = rv_frame_crop(rv_state_get_frame(state),
                                    rv_box_grow(own.box, RV_PICTURE_RIM, RV_PICTURE_RIM));
    target->any_window = TRUE;
    add_anchor(target, &example, &phrase.before);
    add_anchor(target, &example, &phrase.after);
    rv_lesson_add_anchors(&lesson, target, (RvBox){ example.point.x, example.point.y, 1, 1 },
                          G_MAXINT);
    target->is_alone = rv_control_is_alone(target, &example);
    return target;
}
