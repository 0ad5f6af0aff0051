/* effects.c: learns what a click or a key did in every demonstration. */
#include "learn/pupil.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_LABELS = 12,  /* of one list; more would prove nothing more */
    FEWEST_LABELS = 3, /* that tell a window; one or two may be a hint, or a cell */
    PLAIN_TEXT = 85,   /* confidence: only a change in text read this surely is demanded of a run */
    SHORTEST_LABEL = 3, /* letters: shorter words are too easily read into noise */
    SHORTEST_PART = 10, /* as rv_label_shows wants of a label inside a phrase */
};

static const RvShowing *showing_at(const GArray *showings, guint index)
{
    return &g_array_index(showings, RvShowing, index);
}

/* A value that wraps, or is cut short, shows in parts. */
static gboolean is_part_of_a_value(const char *text, RvValues *values)
{
    g_autofree char *part = rv_text_fold(text);
    g_autoptr(GList) all = g_hash_table_get_values(values);
    for (GList *value = all; value && strlen(part) > SHORTEST_LABEL; value = value->next) {
        g_autofree char *whole = rv_text_fold(value->data);
        if (strstr(whole, part))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_data(const RvPupil *pupil, const char *text)
{
    for (guint d = 0; d < pupil->count; d++) {
        RvValues *values = pupil->demonstrations[d].values;
        if (rv_label_is_data(text, values) || is_part_of_a_value(text, values))
            return TRUE;
    }
    return strpbrk(text, "0123456789") != NULL;
}

/* Where a narrow title loses its middle depends on the font. */
static gboolean is_elided(const char *text)
{
    return g_regex_match_simple("\\w(\\.\\.+|…)\\w", text, 0, 0);
}

/* A message such as "Facture F-0417 enregistrée pour DUPONT" is known by its longest fixed part. */
static char *fixed_part(const RvPupil *pupil, const char *text)
{
    if (is_elided(text))
        return NULL;
    if (!is_data(pupil, text))
        return g_strdup(text);
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    g_autoptr(GString) run = g_string_new(NULL);
    char *longest = NULL;
    for (char **word = words; *word; word++) {
        g_string_append_printf(run, "%s%s", run->len > 0 ? " " : "", *word);
        if (is_data(pupil, run->str)) {
            g_string_truncate(run, 0);
        } else if (g_utf8_strlen(run->str, -1) >= SHORTEST_PART &&
                   (!longest || run->len > strlen(longest))) {
            g_free(longest);
            longest = g_strdup(run->str);
        }
    }
    return longest;
}

GStrv rv_learn_labels(RvPupil *pupil, RvScreenState **states, guint count)
{
    g_autoptr(GPtrArray) labels = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (const RvMark *mark = rv_state_get_marks(states[0]); rv_mark_exists(mark); mark++) {
        const char *text = rv_label_of(states[0], mark);
        g_autofree char *label = text ? fixed_part(pupil, text) : NULL;
        gboolean stable =
            label && strlen(rv_state_read(states[0], mark, 0)->folded) >= SHORTEST_LABEL &&
            !g_ptr_array_find_with_equal_func(labels, label, g_str_equal, NULL) &&
            !rv_mark_is_a_cell(states[0], mark) && !rv_mark_is_cut_off(states[0], mark);
        for (guint i = 1; i < count && stable; i++)
            stable = rv_label_shows(states[i], label);
        if (stable)
            g_ptr_array_add(labels, g_steal_pointer(&label));
    }
    return (GStrv)g_ptr_array_steal(labels, NULL);
}

/* With one demonstration, text that took another's place, or fills a field, may be that row's. */
static gboolean may_be_a_value(const RvShowing *showing, const char *label)
{
    g_autoptr(GArray) sightings = rv_label_find(showing->after, label);
    if (sightings->len == 0)
        return TRUE;
    RvBox box = g_array_index(sightings, RvLabelSighting, 0).box;
    for (const RvMark *old = rv_state_get_marks(showing->before); rv_mark_exists(old); old++)
        if (abs(old->box.x - box.x) <= 1 && rv_box_shares_line(old->box, box))
            return TRUE;
    RvBox field = rv_state_control_at(showing->after, rv_box_centre(box));
    return !rv_box_is_empty(field) &&
           rv_box_centre(field).x - rv_box_centre(box).x > rv_state_text_height(showing->after);
}

/* A window's own labels say more than the start screen's, which it hides or uncovers wherever it
 * happens to be. */
static GStrv most_telling(const RvPupil *pupil, GStrvBuilder *builder)
{
    g_auto(GStrv) labels = g_strv_builder_end(builder);
    g_autoptr(GPtrArray) kept = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (int at_home = 0; at_home < 2 && kept->len < FEWEST_LABELS; at_home++)
        for (char **label = labels; *label && kept->len < MOST_LABELS; label++)
            if (rv_label_shows(g_ptr_array_index(pupil->home, 0), *label) == at_home)
                g_ptr_array_add(kept, g_strdup(*label));
    return (GStrv)g_ptr_array_steal(kept, NULL);
}

/* What every demonstration shows afterwards, and `least` of them did not show before. */
static GStrv learn_appearing(RvPupil *pupil, const GArray *showings, guint least)
{
    g_autofree RvScreenState **afters = g_new0(RvScreenState *, showings->len);
    for (guint i = 0; i < showings->len; i++)
        afters[i] = showing_at(showings, i)->after;
    g_auto(GStrv) labels = rv_learn_labels(pupil, afters, showings->len);
    g_autoptr(GStrvBuilder) appearing = g_strv_builder_new();
    for (guint n = 0; labels[n]; n++) {
        guint new_in = 0;
        for (guint i = 0; i < showings->len; i++)
            new_in += !rv_label_shows(showing_at(showings, i)->before, labels[n]) &&
                      !rv_label_shows(showing_at(showings, i)->calm, labels[n]);
        /* "Saved" may stay up from one row to the next. */
        if ((new_in >= least || (new_in > 0 && rv_text_means(labels[n], RV_MEANS_SUCCESS))) &&
            (showings->len > 1 || rv_text_means(labels[n], RV_MEANS_SUCCESS) ||
             !may_be_a_value(showing_at(showings, 0), labels[n])))
            g_strv_builder_add(appearing, labels[n]);
    }
    return most_telling(pupil, appearing);
}

/* What every demonstration showed before, with or without the pointer, and none shows
 * afterwards. */
static GStrv learn_vanishing(RvPupil *pupil, const GArray *showings)
{
    g_autofree RvScreenState **befores = g_new0(RvScreenState *, 2UL * showings->len);
    for (gsize i = 0; i < showings->len; i++) {
        befores[2 * i] = showing_at(showings, i)->calm;
        befores[2 * i + 1] = showing_at(showings, i)->before;
    }
    g_auto(GStrv) labels = rv_learn_labels(pupil, befores, 2 * showings->len);
    g_autoptr(GStrvBuilder) vanishing = g_strv_builder_new();
    for (guint n = 0; labels[n]; n++) {
        gboolean stays = FALSE;
        for (guint i = 0; i < showings->len && !stays; i++)
            stays = rv_label_shows(showing_at(showings, i)->after, labels[n]);
        if (!stays)
            g_strv_builder_add(vanishing, labels[n]);
    }
    return most_telling(pupil, vanishing);
}

/* `typed` is where that demonstration showed `text` as it was typed. */
typedef gboolean TypedTest(const RvShowing *showing, const RvTypedText *typed, const char *text);

static gboolean is_cleared(const RvShowing *showing, const RvTypedText *typed, const char *text)
{
    return rv_typed_remains(showing->before, typed->box, text) &&
           rv_typed_has_gone(showing->before, showing->after, typed->box, text);
}

static gboolean is_still_there(const RvShowing *showing, const RvTypedText *typed, const char *text)
{
    return rv_typed_kept(typed, showing->before, text) == RV_KEPT_YES;
}

/* The ids of the earlier typing steps whose text passes in every demonstration. */
static GStrv list_typed(const RvPupil *pupil, const GArray *showings, TypedTest *passes)
{
    g_autoptr(GStrvBuilder) ids = g_strv_builder_new();
    for (guint s = 0; s + 1 < pupil->workflow->steps->len; s++) {
        const RvStep *step = rv_workflow_get_step(pupil->workflow, s);
        gboolean all_pass = step->action == RV_ACTION_TYPE;
        for (guint i = 0; i < showings->len && all_pass; i++) {
            const RvDemonstration *demonstration = showing_at(showings, i)->demonstration;
            g_autofree char *text = rv_step_text(step, demonstration->values);
            all_pass = passes(showing_at(showings, i),
                              &g_array_index(demonstration->typed, RvTypedText, s), text);
        }
        if (all_pass)
            g_strv_builder_add(ids, step->id);
    }
    return g_strv_builder_end(ids);
}

static char *learn_title(const RvPupil *pupil, const GArray *showings)
{
    const char *first = rv_state_get_title(showing_at(showings, 0)->after);
    g_autofree char *words = first ? fixed_part(pupil, first) : NULL;
    for (guint i = 0; i < showings->len && words; i++) {
        const char *before = rv_state_get_title(showing_at(showings, i)->before);
        const char *after = rv_state_get_title(showing_at(showings, i)->after);
        if (!after || !rv_label_is_within(words, after) ||
            (before && rv_label_is_within(words, before)))
            return NULL;
    }
    return g_steal_pointer(&words);
}

static int count_new_answers(const RvShowing *showing)
{
    g_autoptr(GArray) old = rv_answer_buttons(showing->before);
    return rv_answer_buttons_beyond(showing->after, old);
}

static void learn_from(const RvShowing *showing, const RvTarget *target, RvEffect *effect)
{
    RvPlace place = { 0 };
    gboolean found = target && rv_showing_locate(showing, target, &place);
    RvBox own = found ? rv_place_surround(&place, showing->before) : (RvBox){ 0 };
    RvChange change = rv_changes_exist(showing->before, showing->after, own) ? RV_CHANGE_ELSEWHERE
                      : rv_changes_exist(showing->before, showing->after, (RvBox){ 0 })
                          ? RV_CHANGE_AT_TARGET
                          : RV_CHANGE_NONE;
    if (change == RV_CHANGE_ELSEWHERE &&
        rv_changes_text(showing->before, showing->after, PLAIN_TEXT))
        change = RV_CHANGE_TEXT;
    effect->change = MIN(effect->change, change);
    effect->warns |= rv_refusal_has_come(showing->calm, showing->before, showing->after,
                                         showing->demonstration->values);
    effect->answer_buttons = MAX(effect->answer_buttons, count_new_answers(showing));
    effect->checks |= found && rv_place_radio(&place, showing->calm) == RV_RADIO_OFF &&
                      rv_place_radio(&place, showing->after) == RV_RADIO_ON;
    /* A link may be darker just while the pointer is on it. */
    effect->greys &= found && target->picture &&
                     rv_place_has_greyed(&place, showing->before, showing->after) &&
                     rv_place_has_greyed(&place, showing->calm, showing->after);
    effect->selects &= found && target->kind == RV_TARGET_LINE &&
                       rv_state_find_mark(showing->after, place.key) &&
                       rv_line_lights_up(showing->calm, showing->after, place.key, place.point.x) &&
                       rv_line_lights_up(showing->before, showing->after, place.key, place.point.x);
}

/* What a clicked field shows, such as a hint or a date's mask, is read back later, not awaited. */
static void drop_labels_in(GStrv labels, RvScreenState *state, RvBox field)
{
    for (guint i = g_strv_length(labels); i-- > 0;) {
        g_autoptr(GArray) sightings = rv_label_find(state, labels[i]);
        if (sightings->len == 1 &&
            rv_box_meets(g_array_index(sightings, RvLabelSighting, 0).box, field))
            rv_texts_remove(labels, i);
    }
}

void rv_learn_effect(RvPupil *pupil, const GArray *showings, RvStep *step)
{
    RvEffect *effect = &step->effect;
    if ((step->action == RV_ACTION_TYPE && !rv_step_is_command(step)) ||
        step->action == RV_ACTION_SCROLL || step->action == RV_ACTION_HOVER ||
        step->action == RV_ACTION_READ) {
        for (guint i = 0; i < showings->len; i++)
            effect->answer_buttons =
                MAX(effect->answer_buttons, count_new_answers(showing_at(showings, i)));
        return;
    }
    effect->change = step->ticking ? RV_CHANGE_AT_TARGET : RV_CHANGE_TEXT;
    effect->greys = TRUE;
    effect->selects = TRUE;
    for (guint i = 0; i < showings->len; i++)
        learn_from(showing_at(showings, i), step->target, effect);
    rv_texts_replace(&effect->appears, learn_appearing(pupil, showings, showings->len));
    rv_texts_replace(&effect->vanishes, learn_vanishing(pupil, showings));
    /* One demonstration does not tell a title's fixed words from a record's name. */
    if (showings->len > 1 && (effect->appears[0] || effect->vanishes[0]))
        effect->title = learn_title(pupil, showings);
    rv_learn_record_checks(pupil, showings, step);
    rv_texts_replace(&step->rereads, list_typed(pupil, showings, is_still_there));
    rv_texts_replace(&effect->clears, list_typed(pupil, showings, is_cleared));
    /* What an earlier row left on the screen, such as an open tab or "Saved", is the last resort:
     * it may also be that row's data. */
    if (!effect->appears[0] && !effect->vanishes[0] && !effect->clears[0] && !effect->greys &&
        !effect->selects)
        rv_texts_replace(&effect->appears, learn_appearing(pupil, showings, 1));
    const RvShowing *first = showing_at(showings, 0);
    RvPlace place;
    if (step->target && !rv_box_is_empty(step->target->field) &&
        rv_showing_locate(first, step->target, &place)) {
        drop_labels_in(effect->appears, first->after, place.box);
        drop_labels_in(effect->vanishes, first->calm, place.box);
    }
}
