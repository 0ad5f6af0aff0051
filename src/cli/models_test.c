/* models_test.c: `rpav models test`. Where the clerk clicked is the right answer. */
#include "cli/cli.h"
#include "learn/learn.h"

#include <math.h>
#include <stdio.h>

enum { MOST_CASES = 20 }; /* minutes, with a slow model; a wrong dialect misses nearly all */

typedef struct {
    RvScreenState *state;
    RvTarget *target;
    RvFramePoint clicked;
} Case;

static void clear_case(gpointer data)
{
    Case *c = data;
    rv_state_unref(c->state);
    g_clear_pointer(&c->target, rv_target_free);
}

static gboolean add_recording(GArray *cases, RvStore *store, RvReader *reader, const char *id,
                              GError **error)
{
    g_autoptr(RvRawSession) session = rv_raw_session_load(store, id, error);
    g_autoptr(GArray) gestures = session ? rv_gestures_from(session) : NULL;
    g_autoptr(RvValues) no_values = rv_values_new();
    for (guint i = 0; gestures && i < gestures->len && cases->len < MOST_CASES; i++) {
        const RvGesture *gesture = &g_array_index(gestures, RvGesture, i);
        if (gesture->action != RV_ACTION_CLICK)
            continue;
        g_autoptr(RvFrame) frame = rv_store_read_picture(store, gesture->calm, error);
        if (!frame)
            return FALSE;
        Case c = { rv_state_new(reader, frame) };
        c.clicked = rv_gesture_point(gesture, c.state);
        c.target = rv_target_teach(&(RvExample){ c.state, c.clicked, no_values }, 1, RV_USE_PRESS);
        g_array_append_val(cases, c);
        if (!c.target || !rv_target_can_be_thought(c.target))
            g_array_set_size(cases, cases->len - 1);
    }
    return session != NULL;
}

static gboolean add_workflow(GArray *cases, RvStore *store, RvReader *reader, const char *name,
                             GError **error)
{
    g_auto(GStrv) ids = rv_store_list_recordings(store, name, error);
    /* The others show the same controls. */
    return ids && (!ids[0] || add_recording(cases, store, reader, ids[0], error));
}

static gboolean add_all(GArray *cases, RvStore *store, RvReader *reader, GError **error)
{
    g_autoptr(GArray) all = rv_store_list_workflows(store, error);
    for (guint i = 0; all && i < all->len && cases->len < MOST_CASES; i++)
        if (!add_workflow(cases, store, reader, g_array_index(all, RvWorkflowSummary, i).name,
                          error))
            return FALSE;
    return all != NULL;
}

/* Returns whether it hit most of them. */
static gboolean measure(RvModels *models, guint model, const GArray *cases)
{
    g_autoptr(GArray) offsets = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) seconds = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GError) first_miss = NULL;
    guint hits = 0;
    for (guint i = 0; i < cases->len; i++) {
        const Case *c = &g_array_index(cases, Case, i);
        RvFramePoint point;
        gint64 start = g_get_monotonic_time();
        if (!rv_think_freely(models, model, c->target, c->state, &point,
                             first_miss ? NULL : &first_miss))
            continue;
        g_array_append_vals(
            seconds, &(double){ (double)(g_get_monotonic_time() - start) / G_TIME_SPAN_SECOND }, 1);
        RvBox own = rv_box_shift(c->target->own.box, c->clicked.x, c->clicked.y);
        RvFramePoint centre = rv_box_centre(own);
        g_array_append_vals(offsets, &(double){ hypot(point.x - centre.x, point.y - centre.y) }, 1);
        const RvMark *mark = rv_mark_under(c->state, point);
        hits += mark && rv_box_meets(mark->box, own);
    }
    printf("%s: %u of %u hit, %u answered", rv_models_get_name(models, model), hits, cases->len,
           offsets->len);
    if (offsets->len > 0)
        printf("; median offset %.0f pixels, median time %.1f s", rv_median(offsets, 0),
               rv_median(seconds, 0));
    puts(".");
    if (first_miss)
        printf("  %s\n", first_miss->message);
    if (2 * hits < offsets->len)
        puts("  Most of its points are elsewhere: check its dialect.");
    return 2 * hits > cases->len;
}

RvExit rv_cli_test_models(const char *workflow, GError **error)
{
    g_autoptr(RvStore) store = rv_store_open_default(error);
    g_autoptr(RvModels) models =
        store ? rv_models_open(store, rv_system_clock(), TRUE, error) : NULL;
    g_autoptr(RvReader) reader = models ? rv_library_open_reader(error) : NULL;
    g_autoptr(GArray) cases = g_array_new(FALSE, FALSE, sizeof(Case));
    g_array_set_clear_func(cases, clear_case);
    if (!reader || !(workflow ? add_workflow(cases, store, reader, workflow, error)
                              : add_all(cases, store, reader, error)))
        return RV_EXIT_ERROR;
    if (cases->len == 0) {
        g_set_error_literal(error, RV_ERROR, RV_ERROR_NOT_FOUND,
                            "No demonstration clicks a button or an icon. Record one first.");
        return RV_EXIT_ERROR;
    }
    gboolean is_any_good = FALSE;
    for (guint i = 0; i < rv_models_count(models); i++)
        is_any_good |= measure(models, i, cases);
    return is_any_good ? RV_EXIT_OK : RV_EXIT_SOME_FAILED;
}
