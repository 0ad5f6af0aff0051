#include "record/trail.h"

enum {
    /* About when menus unfold and tooltips are on their way; aiming a click takes less. */
    REST_MS = 400,
    /* How far a hand on the mouse shakes; under half of the smallest control. */
    TREMOR_PIXELS = 5,
    /* A control lights up once the pointer is over its edge, and controls are wide and low. */
    REACH_X_PIXELS = 200,
    REACH_Y_PIXELS = 30,
    /* A hand covers that last stretch in less; what is slower is wandering. */
    LONGEST_APPROACH_MS = 700,
};

typedef struct {
    RvDesktopPoint at;
    gint64 time_ms;
} Step;

struct RvTrail {
    gboolean has_start;
    RvDesktopPoint start; /* where the last event left the pointer */
    GArray *steps;        /* Step: the latest approach, each beyond a tremor of the one before */
    gboolean has_moved;
    RvDesktopPoint at;
};

RvTrail *rv_trail_new(void)
{
    RvTrail *trail = g_new0(RvTrail, 1);
    trail->steps = g_array_new(FALSE, FALSE, sizeof(Step));
    return trail;
}

void rv_trail_free(RvTrail *trail)
{
    g_array_unref(trail->steps);
    g_free(trail);
}

static gboolean is_within(RvDesktopPoint a, RvDesktopPoint b, int dx, int dy)
{
    return ABS(a.x - b.x) <= dx && ABS(a.y - b.y) <= dy;
}

static const Step *last_step(const RvTrail *trail)
{
    return trail->steps->len ? &g_array_index(trail->steps, Step, trail->steps->len - 1) : NULL;
}

void rv_trail_move(RvTrail *trail, RvDesktopPoint to, gint64 time_ms)
{
    trail->at = to;
    trail->has_moved = TRUE;
    const Step *last = last_step(trail);
    if ((last || trail->has_start) &&
        is_within(to, last ? last->at : trail->start, TREMOR_PIXELS, TREMOR_PIXELS))
        return;
    Step step = { to, time_ms };
    g_array_append_val(trail->steps, step);
    guint stale = 0;
    while (g_array_index(trail->steps, Step, stale).time_ms < time_ms - LONGEST_APPROACH_MS)
        stale++;
    g_array_remove_range(trail->steps, 0, stale);
}

void rv_trail_restart(RvTrail *trail)
{
    trail->has_start = trail->has_moved;
    trail->start = trail->at;
    g_array_set_size(trail->steps, 0);
}

gboolean rv_trail_find_rest(const RvTrail *trail, gint64 time_ms, RvEvent *rest)
{
    const Step *last = last_step(trail);
    if (!last || time_ms - last->time_ms < REST_MS)
        return FALSE;
    *rest = (RvEvent){ .kind = RV_EVENT_MOVE, .time_ms = last->time_ms, .at = trail->at };
    return TRUE;
}

gint64 rv_trail_arrival_ms(const RvTrail *trail, gint64 otherwise_ms)
{
    gint64 arrival_ms = otherwise_ms;
    for (guint i = trail->steps->len; i > 0; i--) {
        const Step *step = &g_array_index(trail->steps, Step, i - 1);
        if (!is_within(step->at, trail->at, REACH_X_PIXELS, REACH_Y_PIXELS))
            break;
        arrival_ms = step->time_ms;
    }
    return arrival_ms;
}
