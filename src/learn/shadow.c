#include "learn/shadow.h"

enum {
    MOST_SKIPPED = 3,     /* steps; a match further on is more likely another screen's */
    MOST_CANDIDATES = 30, /* rows not yet entered, among which the clerk picks the next */
    MOST_MISSES = 12,     /* in a row: the clerk has gone on to other work */
    NO_MATCH = G_MAXINT,
};

/* Where the clerk is, if this is the row. */
typedef struct {
    int row;
    guint index, line;
} Cursor;

typedef struct {
    const RvWorkflow *workflow;
    const GPtrArray *rows;
    GPtrArray *unknown; /* the lines of a row with no values */
    gboolean *is_entered;
    GArray *cursors; /* Cursor: one for each row that still fits; empty between rows */
    RvWatchedRow row;
    gboolean has_used_values;
    int misses;
    GArray *watched, *sightings;
    guint confirmed; /* how many of the sightings are of earlier rows */
    RvDeed deed;
    RvScreenState *before, *after;
} Shadow;

static const GPtrArray *lines_of(const Shadow *shadow, Cursor cursor)
{
    return shadow->rows ? shadow->rows->pdata[cursor.row] : shadow->unknown;
}

static RvValues *values_at(const Shadow *shadow, Cursor cursor)
{
    return lines_of(shadow, cursor)->pdata[cursor.line];
}

static const RvStep *step_at(const Shadow *shadow, Cursor cursor)
{
    return rv_workflow_get_step(shadow->workflow, cursor.index);
}

static void advance(const Shadow *shadow, Cursor *cursor)
{
    rv_workflow_advance(shadow->workflow, lines_of(shadow, *cursor)->len, &cursor->index,
                        &cursor->line);
}

static gboolean uses_values(const RvStep *step)
{
    g_auto(GStrv) variables = rv_step_variables(step);
    return variables[0] != NULL;
}

static gboolean is_for_the_row(const Shadow *shadow, Cursor cursor)
{
    return rv_step_is_for(step_at(shadow, cursor), lines_of(shadow, cursor), cursor.line);
}

static gboolean is_due(const Shadow *shadow, Cursor cursor)
{
    const RvStep *step = step_at(shadow, cursor);
    g_autofree char *text =
        step->action == RV_ACTION_TYPE ? rv_step_text(step, values_at(shadow, cursor)) : NULL;
    gboolean is_a_deed = step->action != RV_ACTION_SCROLL && step->action != RV_ACTION_HOVER &&
                         !rv_action_only_reads(step->action);
    return is_a_deed && !step->ticking && (!text || *text) && is_for_the_row(shadow, cursor) &&
           (shadow->rows || !step->guard.column) &&
           (step->guard.occasion == RV_ALWAYS || rv_step_screen_shows(step, shadow->before));
}

/* Moves it to the step that is predicted, or past the last. */
static const RvStep *predict(const Shadow *shadow, Cursor *cursor)
{
    while (step_at(shadow, *cursor) && !is_due(shadow, *cursor))
        advance(shadow, cursor);
    return step_at(shadow, *cursor);
}

static gboolean locate(const Shadow *shadow, Cursor cursor, RvPlace *place)
{
    const RvTarget *target = step_at(shadow, cursor)->target;
    return target && rv_locate(target, shadow->before, values_at(shadow, cursor), place, NULL);
}

static gboolean matches(const Shadow *shadow, Cursor cursor)
{
    const RvStep *step = step_at(shadow, cursor);
    RvPlace place;
    if (step->action != shadow->deed.action || !is_for_the_row(shadow, cursor))
        return FALSE;
    return (!shadow->rows && uses_values(step)) ||
           rv_deed_is_step(&shadow->deed, step, values_at(shadow, cursor), shadow->before,
                           locate(shadow, cursor, &place) ? &place : NULL);
}

/* Moves it to the step that the deed is, and returns how many were due before that one. */
static int seek(const Shadow *shadow, Cursor *cursor, int most_skipped)
{
    for (int skipped = 0; step_at(shadow, *cursor) && skipped <= most_skipped;
         advance(shadow, cursor)) {
        if (matches(shadow, *cursor))
            return skipped;
        skipped += is_due(shadow, *cursor);
    }
    return NO_MATCH;
}

/* Keeps the cursors that reach the deed soonest, moved to it; all, unmoved, if none does. */
static int narrow(const Shadow *shadow, GArray *cursors, int most_skipped)
{
    g_autoptr(GArray) best = g_array_new(FALSE, FALSE, sizeof(Cursor));
    int fewest = NO_MATCH;
    for (guint i = 0; i < cursors->len; i++) {
        Cursor cursor = g_array_index(cursors, Cursor, i);
        int skipped = seek(shadow, &cursor, MIN(most_skipped, fewest));
        if (skipped < fewest)
            g_array_set_size(best, 0);
        if (skipped != NO_MATCH)
            g_array_append_val(best, cursor);
        fewest = MIN(fewest, skipped);
    }
    if (best->len > 0)
        g_array_append_vals(g_array_set_size(cursors, 0), best->data, best->len);
    return fewest;
}

static GArray *new_cursors(const Shadow *shadow)
{
    GArray *cursors = g_array_new(FALSE, FALSE, sizeof(Cursor));
    for (int row = 0; row < (shadow->rows ? (int)shadow->rows->len : 1); row++)
        if (cursors->len < MOST_CANDIDATES && !shadow->is_entered[row] &&
            lines_of(shadow, (Cursor){ row })->len > 0)
            g_array_append_vals(cursors, &(Cursor){ row }, 1);
    return cursors;
}

static Cursor first_cursor(const Shadow *shadow)
{
    return g_array_index(shadow->cursors, Cursor, 0);
}

static gboolean has_reached_the_end(const Shadow *shadow)
{
    Cursor cursor = first_cursor(shadow);
    return !predict(shadow, &cursor);
}

static gboolean calls_another(const RvWorkflow *workflow)
{
    for (guint i = 0; i < workflow->calls->len; i++)
        if (!((const RvCall *)workflow->calls->pdata[i])->is_opening)
            return TRUE;
    return FALSE;
}

static void close_row(Shadow *shadow)
{
    RvWatchedRow *row = &shadow->row;
    if (shadow->cursors->len == 0)
        return;
    row->is_whole = has_reached_the_end(shadow);
    if (row->is_whole && row->is_faithful)
        shadow->confirmed = shadow->sightings->len;
    g_array_set_size(shadow->sightings, shadow->confirmed);
    /* Rows that fit to the end are equal, so the first will do. */
    gboolean is_told = shadow->rows && shadow->has_used_values &&
                       (shadow->cursors->len == 1 || (row->is_whole && row->is_faithful));
    row->is_faithful &= !calls_another(shadow->workflow);
    row->row = is_told ? first_cursor(shadow).row : -1;
    if (is_told && row->has_written)
        shadow->is_entered[row->row] = TRUE;
    /* Otherwise its first click was other work's. */
    if (row->is_whole || shadow->has_used_values)
        g_array_append_val(shadow->watched, *row);
    g_array_set_size(shadow->cursors, 0);
}

static void advance_all(const Shadow *shadow)
{
    for (guint i = 0; i < shadow->cursors->len; i++)
        advance(shadow, &g_array_index(shadow->cursors, Cursor, i));
}

static void take_match(Shadow *shadow, const RvGesture *gesture, int skipped)
{
    RvWatchedRow *row = &shadow->row;
    const RvStep *step = step_at(shadow, first_cursor(shadow));
    gboolean is_scored = shadow->rows || !uses_values(step);
    row->score.proposed += is_scored;
    row->score.accepted += is_scored && skipped == 0;
    row->has_news |= skipped > 0;
    row->is_faithful &=
        skipped == 0 && !rv_deed_was_turned_down(step, shadow->before, shadow->after);
    row->has_written |= step->possible_write || (skipped > 0 && shadow->has_used_values);
    row->ended_ms = gesture->ended_ms;
    shadow->has_used_values |= uses_values(step);
    shadow->misses = 0;
    RvSighting sighting = { step };
    RvPlace place;
    if (is_scored && locate(shadow, first_cursor(shadow), &place) &&
        rv_signature_take(step->target, shadow->before, &place, &sighting.signature))
        g_array_append_val(shadow->sightings, sighting);
    advance_all(shadow);
}

static void take_miss(Shadow *shadow, const RvGesture *gesture)
{
    RvWatchedRow *row = &shadow->row;
    Cursor cursor = first_cursor(shadow);
    const RvStep *step = predict(shadow, &cursor);
    RvPlace place;
    row->score.proposed++;
    row->has_news = TRUE;
    row->has_written |= shadow->has_used_values; /* it may be another way of saving */
    row->ended_ms = gesture->ended_ms;
    if (rv_deed_replaces_step(&shadow->deed, step, locate(shadow, cursor, &place) ? &place : NULL,
                              shadow->before, shadow->after)) {
        row->is_faithful &= !uses_values(step) && !step->possible_write;
        row->has_written |= step->possible_write;
        for (guint i = 0; i < shadow->cursors->len; i++) {
            Cursor *each = &g_array_index(shadow->cursors, Cursor, i);
            if (predict(shadow, each))
                advance(shadow, each);
        }
    }
    if (++shadow->misses > MOST_MISSES)
        close_row(shadow);
}

static gboolean starts_a_row(Shadow *shadow, const RvGesture *gesture)
{
    if (shadow->cursors->len > 0 && has_reached_the_end(shadow))
        close_row(shadow);
    g_autoptr(GArray) cursors = new_cursors(shadow);
    if (narrow(shadow, cursors, 0) == NO_MATCH)
        return FALSE;
    close_row(shadow);
    g_array_append_vals(shadow->cursors, cursors->data, cursors->len);
    shadow->row = (RvWatchedRow){ .began_ms = gesture->began_ms, .is_faithful = TRUE };
    shadow->has_used_values = FALSE;
    return TRUE;
}

static void follow(Shadow *shadow, const RvGesture *gesture)
{
    int skipped = narrow(shadow, shadow->cursors, MOST_SKIPPED);
    if (skipped != NO_MATCH)
        take_match(shadow, gesture, skipped);
    else if (starts_a_row(shadow, gesture))
        take_match(shadow, gesture, 0);
    else if (shadow->cursors->len > 0 &&
             rv_changes_exist(shadow->before, shadow->after, (RvBox){ 0 }))
        take_miss(shadow, gesture);
}

static gboolean see(const RvLearnInput *input, const char *picture_id, RvScreenState **state,
                    GError **error)
{
    g_autoptr(RvFrame) frame = input->read_picture(input->data, picture_id, error);
    if (!frame)
        return FALSE;
    g_clear_pointer(state, rv_state_unref);
    *state = rv_state_new(input->reader, frame);
    return TRUE;
}

static gboolean follow_all(Shadow *shadow, const RvLearnInput *input, GError **error)
{
    g_autoptr(GArray) gestures = rv_gestures_from(input->sessions->pdata[0]);
    for (guint i = 0; i < gestures->len; i++) {
        const RvGesture *gesture = &g_array_index(gestures, RvGesture, i);
        if (!rv_gesture_is_a_deed(gesture) || gesture->action == RV_ACTION_READ)
            continue;
        if (!see(input, gesture->calm, &shadow->before, error) ||
            !see(input, gesture->after, &shadow->after, error))
            return FALSE;
        /* A quick hand is on its way before its target has come. */
        RvFramePoint point = rv_gesture_point(gesture, shadow->before);
        if (rv_action_points(gesture->action) && !rv_mark_under(shadow->before, point) &&
            !see(input, gesture->before, &shadow->before, error))
            return FALSE;
        shadow->deed = (RvDeed){ gesture->action, point, gesture->text->str };
        follow(shadow, gesture);
    }
    close_row(shadow);
    return TRUE;
}

GArray *rv_shadow(const RvWorkflow *workflow, const RvLearnInput *input, const GPtrArray *rows,
                  GArray *sightings, GError **error)
{
    g_autoptr(GPtrArray) unknown =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    g_ptr_array_add(unknown, rv_values_new());
    g_autofree gboolean *is_entered = g_new0(gboolean, rows ? rows->len : 1);
    g_autoptr(GArray) cursors = g_array_new(FALSE, FALSE, sizeof(Cursor));
    g_autoptr(GArray) watched = g_array_new(FALSE, FALSE, sizeof(RvWatchedRow));
    Shadow shadow = { workflow,
                      rows,
                      unknown,
                      is_entered,
                      cursors,
                      .watched = watched,
                      .sightings = sightings,
                      .confirmed = sightings->len };
    gboolean is_followed = follow_all(&shadow, input, error);
    g_clear_pointer(&shadow.before, rv_state_unref);
    g_clear_pointer(&shadow.after, rv_state_unref);
    return is_followed ? g_steal_pointer(&watched) : NULL;
}
