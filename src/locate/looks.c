/* looks.c: the places that show a target's own text or picture. */
#include "locate/survey.h"

#include <string.h>

/* A greyed icon with another badge reaches 0.89, and so do two words of one length. */
static const double LEAST_LIKENESS = 0.9;
/* On another ground an icon's rim is a guess: the very same one may fall to 0.86. */
static const double LEAST_ON_OTHER_GROUND = 0.84;
static const double label_scores[] = {
    [RV_LABEL_PART] = 0.6, [RV_LABEL_CLOSE] = 0.9, [RV_LABEL_EXACT] = 1
};
/* Some words of a phrase, as when taught, but among other words than then. */
static const double REWORDED = 0.85;
/* Likewise, but the nearest of the others are the same: a twin with them all must still win. */
static const double WRAPPED = 0.93;
/* In text heights: the engine often cuts the boxes of two words short. */
static const double WIDEST_SPACE = 4.0 / 3;
enum {
    SURE_CONFIDENCE = 80, /* an icon that is read as letters scores less */
    SHORT_LABEL = 10,     /* letters; one way in five gets so few right, even in doubt */
    MOST_CLOSE_UPS = 40,  /* each costs up to five readings */
    ANCHOR_SLACK = 3,     /* pixels by which a theme moves an icon against a label */
};

static gboolean is_surely_read(RvScreenState *state, const RvMark *mark)
{
    const GArray *words = rv_state_read(state, mark, 0)->words;
    for (guint i = 0; i < words->len; i++)
        if (g_array_index(words, RvWord, i).confidence < SURE_CONFIDENCE)
            return FALSE;
    return words->len > 0;
}

/* Folded text in which the letters that small print confuses are one. */
static char *blur(const char *text)
{
    g_autofree char *folded = rv_text_fold(text);
    GString *blurred = g_string_new(folded);
    g_string_replace(blurred, "rn", "m", 0);
    g_strdelimit(blurred->str, "l1tfj", 'i');
    g_strdelimit(blurred->str, "0ce", 'o');
    g_strdelimit(blurred->str, "y", 'v');
    return g_string_free(blurred, FALSE);
}

/* "Salle B" is as close to "Salle A" as a misreading is, but no way of reading it gives that. */
static gboolean is_another_label(RvScreenState *state, RvBox box, const char *label)
{
    const RvMark *mark = rv_state_find_mark(state, box);
    if (!mark || mark->is_icon)
        return FALSE;
    g_autofree char *wanted = blur(label);
    gboolean is_sure = is_surely_read(state, mark);
    if (!is_sure && strlen(wanted) > SHORT_LABEL)
        return FALSE;
    for (int way = 0; way < RV_READING_WAYS; way++) {
        g_autofree char *seen = blur(rv_state_read(state, mark, way)->text);
        /* A doubtful letter at either end may be an icon or a border. */
        if (is_sure ? g_str_equal(seen, wanted) : strstr(seen, wanted) != NULL)
            return FALSE;
    }
    return TRUE;
}

static gboolean follows_on(RvBox a, RvBox b, double space)
{
    return rv_box_shares_line(a, b) && -rv_box_overlap_x(a, b) <= space;
}

/* A target may be taught on some words of a phrase, whose other words are then its anchors. */
static gboolean is_rest_of_phrase(const RvTarget *target, guint anchor)
{
    return follows_on(g_array_index(target->anchors, RvAnchor, anchor).box, target->own.box,
                      target->text_height);
}

/* The words of `rest` nearest to the target's, enough to tell it: the others may wrap away. */
static char *nearest_words(const RvTarget *target, const RvAnchor *rest)
{
    glong length = g_utf8_strlen(rest->text, -1);
    if (length <= SHORT_LABEL)
        return g_strdup(rest->text);
    if (rest->box.x > target->own.box.x) {
        const char *end = g_utf8_offset_to_pointer(rest->text, SHORT_LABEL);
        return g_strndup(rest->text, end - rest->text + strcspn(end, " "));
    }
    const char *start = g_utf8_offset_to_pointer(rest->text, length - SHORT_LABEL);
    while (start > rest->text && start[-1] != ' ')
        start--;
    return g_strdup(start);
}

static gboolean is_beside(const RvSurvey *survey, const GArray *sightings, RvBox seen)
{
    for (guint i = 0; i < sightings->len; i++)
        if (follows_on(g_array_index(sightings, RvLabelSighting, i).box, seen,
                       WIDEST_SPACE * survey->target->text_height * survey->scale))
            return TRUE;
    return FALSE;
}

/* Whether that anchor was the line above or under the target, of one caption. */
static gboolean was_wrapped_with(const RvTarget *target, guint index)
{
    const RvAnchor *anchor = &g_array_index(target->anchors, RvAnchor, index);
    const RvAnchor *lower = anchor->box.y > target->own.box.y ? anchor : &target->own;
    return rv_box_overlap_x(anchor->box, target->own.box) > 0 &&
           -rv_box_overlap_y(anchor->box, target->own.box) <= target->text_height &&
           g_unichar_islower(g_utf8_get_char(lower->text));
}

static gboolean is_of_an_anchor(const RvSurvey *survey, RvBox word)
{
    for (guint i = 0; i < survey->sightings->len; i++) {
        const GArray *sightings = g_ptr_array_index(survey->sightings, i);
        for (guint n = 0; n < sightings->len; n++)
            if (rv_box_contains(g_array_index(sightings, RvLabelSighting, n).box,
                                rv_box_centre(word)))
                return TRUE;
    }
    return FALSE;
}

/* "Ne pas enregistrer" is another control, wherever it stands. Words that only run into the
 * target's, as in a tight menu bar, are its anchors. `part` is in the pixels of `state`. */
static gboolean has_words_of_its_own(const RvSurvey *survey, RvScreenState *state,
                                     RvFramePoint corner, RvBox part)
{
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++) {
        if (mark->is_icon || !rv_box_contains(mark->box, rv_box_centre(part)))
            continue;
        const GArray *words = rv_state_read(state, mark, 0)->words;
        for (guint i = 0; i < words->len; i++) {
            const RvWord *word = &g_array_index(words, RvWord, i);
            RvBox box = { mark->box.x + word->left, part.y, word->right - word->left, part.height };
            if (word->confidence >= SURE_CONFIDENCE && strlen(word->folded) > 1 &&
                !g_ascii_isdigit(*word->folded) && !rv_box_contains(part, rv_box_centre(box)) &&
                !is_of_an_anchor(survey, rv_box_shift(box, corner.x, corner.y)))
                return TRUE;
        }
    }
    return FALSE;
}

static double score_part(const RvSurvey *survey, RvBox seen)
{
    const RvTarget *target = survey->target;
    double score = label_scores[RV_LABEL_PART];
    for (guint i = 0; i < target->anchors->len; i++) {
        if ((is_rest_of_phrase(target, i) || was_wrapped_with(target, i)) &&
            is_beside(survey, g_ptr_array_index(survey->sightings, i), seen))
            return label_scores[RV_LABEL_EXACT];
        if (!is_rest_of_phrase(target, i))
            continue;
        g_autofree char *words =
            nearest_words(target, &g_array_index(target->anchors, RvAnchor, i));
        g_autoptr(GArray) sightings = rv_label_find(survey->state, words);
        score = MAX(score, is_beside(survey, sightings, seen) ? WRAPPED : REWORDED);
    }
    return score;
}

/* `state` is the survey's own, or a close-up whose corner lies at `corner`. */
static void add_by_text(const RvSurvey *survey, RvScreenState *state, RvFramePoint corner,
                        GArray *candidates)
{
    const RvAnchor *own = &survey->target->own;
    g_autoptr(GArray) sightings = rv_label_find(state, own->text);
    for (guint i = 0; i < sightings->len; i++) {
        RvLabelSighting seen = g_array_index(sightings, RvLabelSighting, i);
        if (seen.fit == RV_LABEL_CLOSE && is_another_label(state, seen.box, own->text))
            continue;
        RvBox box = rv_box_shift(seen.box, corner.x, corner.y);
        RvCandidate candidate = {
            { rv_survey_point_from(survey, own->box, box), box },
            seen.fit == RV_LABEL_PART ? score_part(survey, box) : label_scores[seen.fit],
            (double)box.width / own->box.width,
        };
        if (candidate.score > label_scores[RV_LABEL_PART] ||
            !has_words_of_its_own(survey, state, corner, seen.box))
            g_array_append_val(candidates, candidate);
    }
}

/* Whether a mark has room for the target's words, in another font and with an icon before them. */
static gboolean could_hold_text(const RvSurvey *survey, RvBox mark)
{
    double width = survey->target->own.box.width * survey->scale;
    return mark.width >= 3 * width / 4 && mark.width <= 4 * width / 3 + 2 * mark.height &&
           4 * mark.width > 5 * mark.height &&
           4 * mark.height >= 3 * survey->target->own.box.height * survey->scale;
}

void rv_candidates_by_close_ups(const RvSurvey *survey, GArray *candidates)
{
    int left = survey->target->own.text ? MOST_CLOSE_UPS : 0;
    for (const RvMark *mark = rv_state_get_marks(survey->state); rv_mark_exists(mark) && left > 0;
         mark++) {
        if (!could_hold_text(survey, mark->box) ||
            (!mark->is_icon && is_surely_read(survey->state, mark)))
            continue;
        g_auto(RvCloseUp) close_up = rv_close_up_take(survey->state, mark->box);
        add_by_text(survey, close_up.state, close_up.corner, candidates);
        left--;
    }
}

static gboolean is_long_part(const RvTarget *target)
{
    for (guint i = 0; i < target->anchors->len; i++)
        if (is_rest_of_phrase(target, i))
            return g_utf8_strlen(target->own.text, -1) > SHORT_LABEL;
    return FALSE;
}

/* A picture of words proves nothing where they were read, nor that no other words go with them. */
static gboolean is_left_to_reading(const RvSurvey *survey, RvBox box)
{
    RvScreenState *state = survey->state;
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++) {
        if (mark->is_icon || !rv_box_contains(mark->box, rv_box_centre(box)))
            continue;
        /* What an icon adds is no wider than this. */
        gboolean goes_on = mark->box.width - box.width > 2 * mark->box.height;
        if (rv_label_of(state, mark) ? goes_on || is_surely_read(state, mark)
                                     : goes_on && !is_long_part(survey->target))
            return TRUE;
    }
    return FALSE;
}

static void add_by_picture(const RvSurvey *survey, GArray *candidates)
{
    const RvTarget *target = survey->target;
    /* Each scale costs a search. Text is read at any scale, and an icon whose anchors are all gone
     * would be refused. */
    gboolean tries_all =
        !survey->knows_scale && !target->own.text && rv_survey_presence(survey) > 0;
    /* Some toolkits enlarge their icons with the text, and some leave them as they are. */
    g_autoptr(GArray) sightings = rv_picture_find(
        survey->state, target->picture, tries_all ? 1 / RV_WIDEST_ZOOM : MIN(1, survey->scale),
        tries_all ? RV_WIDEST_ZOOM : MAX(1, survey->scale),
        target->own.text ? LEAST_LIKENESS : LEAST_ON_OTHER_GROUND);
    for (guint i = 0; i < sightings->len; i++) {
        RvPictureSighting seen = g_array_index(sightings, RvPictureSighting, i);
        if (!seen.on_other_ground && seen.likeness < LEAST_LIKENESS)
            continue;
        RvSurvey at_its_scale = *survey;
        at_its_scale.scale = seen.scale;
        RvFramePoint point = rv_survey_point_from(&at_its_scale, target->own.box, seen.box);
        RvCandidate candidate = { { point,
                                    rv_survey_box_from(&at_its_scale, target->own.box, point) },
                                  seen.likeness,
                                  seen.scale };
        if (!target->own.text || !is_left_to_reading(survey, candidate.place.box))
            g_array_append_val(candidates, candidate);
    }
}

static void add_if_repainted(const RvSurvey *survey, RvFramePoint supposed, GArray *candidates)
{
    const RvTarget *target = survey->target;
    for (int dy = -ANCHOR_SLACK; dy <= ANCHOR_SLACK; dy++) {
        for (int dx = -ANCHOR_SLACK; dx <= ANCHOR_SLACK; dx++) {
            RvFramePoint point = { supposed.x + dx, supposed.y + dy };
            RvCandidate candidate = { { point, rv_box_shift(target->own.box, point.x, point.y) },
                                      1,
                                      1 };
            RvBox picture = rv_box_grow(candidate.place.box, RV_PICTURE_RIM, RV_PICTURE_RIM);
            if (rv_ground_is_all_that_differs(target->picture, rv_state_get_frame(survey->state),
                                              (RvFramePoint){ picture.x, picture.y }))
                g_array_append_val(candidates, candidate);
        }
    }
}

void rv_candidates_by_colours(const RvSurvey *survey, GArray *candidates)
{
    const RvTarget *target = survey->target;
    for (guint i = 0; i < target->anchors->len && target->picture && !target->own.text; i++) {
        const GArray *sightings = g_ptr_array_index(survey->sightings, i);
        if (sightings->len == 1)
            add_if_repainted(survey,
                             rv_survey_point_from(survey,
                                                  g_array_index(target->anchors, RvAnchor, i).box,
                                                  g_array_index(sightings, RvLabelSighting, 0).box),
                             candidates);
    }
}

void rv_candidates_by_looks(const RvSurvey *survey, GArray *candidates)
{
    if (survey->target->own.text)
        add_by_text(survey, survey->state, (RvFramePoint){ 0, 0 }, candidates);
    if (survey->target->picture)
        add_by_picture(survey, candidates);
}
