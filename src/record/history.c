#include "record/history.h"

enum {
    /* Half a second of animation at full rate. */
    MOST_FRAMES = 16,
    /* That many frames of one 1080p monitor; larger desktops keep fewer. */
    MOST_BYTES = 128 * 1024 * 1024,
    /* The last event's frame, its result, a hover, and the newest. */
    FEWEST_FRAMES = 4,
};

typedef struct {
    RvFrame *frame;
    gint64 taken_ms;
} Shot;

struct RvHistory {
    GArray *shots; /* Shot, oldest first */
};

static void clear_shot(gpointer shot)
{
    rv_frame_unref(((Shot *)shot)->frame);
}

RvHistory *rv_history_new(void)
{
    RvHistory *history = g_new(RvHistory, 1);
    history->shots = g_array_new(FALSE, FALSE, sizeof(Shot));
    g_array_set_clear_func(history->shots, clear_shot);
    return history;
}

void rv_history_free(RvHistory *history)
{
    g_array_unref(history->shots);
    g_free(history);
}

static gint64 taken_at(const RvHistory *history, guint index)
{
    return g_array_index(history->shots, Shot, index).taken_ms;
}

/* The chance of being asked for: the share of the time since it came that it was on the screen. */
static double worth(const RvHistory *history, guint index)
{
    gint64 shown_ms = taken_at(history, index + 1) - taken_at(history, index);
    gint64 age_ms = taken_at(history, history->shots->len - 1) - taken_at(history, index);
    return (double)shown_ms / (double)MAX(age_ms, 1);
}

static void drop_least_worthy(RvHistory *history)
{
    guint least = 1; /* the oldest and the newest stay */
    for (guint i = 2; i + 1 < history->shots->len; i++)
        if (worth(history, i) < worth(history, least))
            least = i;
    g_array_remove_index(history->shots, least);
}

void rv_history_add(RvHistory *history, RvFrame *frame, gint64 taken_ms)
{
    Shot shot = { rv_frame_ref(frame), taken_ms };
    g_array_append_val(history->shots, shot);
    gsize fitting = MOST_BYTES / g_bytes_get_size(rv_frame_get_pixels(frame));
    while (history->shots->len > CLAMP(fitting, FEWEST_FRAMES, MOST_FRAMES))
        drop_least_worthy(history);
}

static guint index_before(const RvHistory *history, gint64 time_ms)
{
    guint index = history->shots->len - 1;
    while (index > 0 && taken_at(history, index) >= time_ms)
        index--;
    return index;
}

RvFrame *rv_history_get_before(const RvHistory *history, gint64 time_ms)
{
    return g_array_index(history->shots, Shot, index_before(history, time_ms)).frame;
}

void rv_history_forget_before(RvHistory *history, gint64 time_ms)
{
    g_array_remove_range(history->shots, 0, index_before(history, time_ms));
}
