#include "screen/hybrid.h"

/* Of black, before the other way is tried: an agent whose link dropped is back sooner. */
enum { CUT_MS = 10000, WAYS = 2 };

typedef struct Hybrid Hybrid;

typedef struct {
    Hybrid *hybrid;
    RvScreen *screen; /* or NULL */
    RvFrame *frame;   /* its latest; NULL if it is lost */
    gboolean is_blank;
} Way;

struct Hybrid {
    RvScreen screen;
    RvWayOpener *open;
    gpointer data;
    GDestroyNotify free_data;
    RvClock *clock;
    Way ways[WAYS];
    Way *_Atomic taken;
    gboolean is_fresh; /* its frame has not been grabbed */
    gint64 cut_ms;     /* when it went black, or the other was last tried */
    gboolean is_claimed;
    RvListener listener; /* or NULL */
    gpointer listener_data;
    char *hot_keys;
};

/* The robot's input by one way looks like a person's to the other. */
static void pass_on(const RvEvent *event, gpointer data)
{
    const Way *way = data;
    const Hybrid *self = way->hybrid;
    g_auto(GStrv) hot_keys = g_strsplit(self->hot_keys, " ", -1);
    if (way == self->taken || g_strv_contains((const char *const *)hot_keys, event->text))
        self->listener(event, self->listener_data);
}

static gboolean look(Way *way, GError **error)
{
    Hybrid *self = way->hybrid;
    RvFrame *frame = NULL;
    RvGrab result = rv_screen_grab(way->screen, &frame, error);
    if (result == RV_GRAB_UNCHANGED)
        return way->frame != NULL;
    gboolean was_blank = way->is_blank;
    g_clear_pointer(&way->frame, rv_frame_unref);
    way->frame = frame;
    way->is_blank = !frame || rv_frame_is_blank(frame);
    self->is_fresh |= way == self->taken;
    if (way == self->taken && way->is_blank && !was_blank)
        self->cut_ms = self->clock->now_ms(self->clock);
    return frame != NULL;
}

static void close_way(Way *way)
{
    g_clear_pointer(&way->screen, rv_screen_free);
    g_clear_pointer(&way->frame, rv_frame_unref);
}

static gboolean reach(Way *way, GError **error)
{
    Hybrid *self = way->hybrid;
    gboolean is_ready =
        way->screen ||
        ((way->screen = self->open((int)(way - self->ways), self->data, error)) &&
         (!self->is_claimed || rv_screen_claim(way->screen, error)) &&
         (!self->listener || rv_screen_listen(way->screen, self->hot_keys, pass_on, way, error)));
    if (is_ready && look(way, error))
        return TRUE;
    if (way != self->taken)
        close_way(way);
    return FALSE;
}

static Way *other_than(const Way *way)
{
    Way *ways = way->hybrid->ways;
    return way == &ways[0] ? &ways[1] : &ways[0];
}

static gboolean is_open(Way *way)
{
    return reach(way, NULL) && !way->is_blank;
}

static RvGrab hybrid_grab(RvScreen *screen, RvFrame **frame, GError **error)
{
    Hybrid *self = (Hybrid *)screen;
    Way *way = self->taken;
    g_autoptr(GError) trouble = NULL;
    look(way, &trouble);
    gint64 now = self->clock->now_ms(self->clock);
    if (trouble || (way->is_blank && now - self->cut_ms >= CUT_MS)) {
        self->cut_ms = now;
        if (self->is_claimed && is_open(other_than(way))) {
            g_set_error_literal(error, RV_ERROR, RV_ERROR_REROUTED,
                                "One way to the desktop was cut in the middle of the row.");
            return RV_GRAB_LOST;
        }
    }
    if (trouble) {
        g_propagate_error(error, g_steal_pointer(&trouble));
        return RV_GRAB_LOST;
    }
    if (!self->is_fresh || !way->frame)
        return RV_GRAB_UNCHANGED;
    self->is_fresh = FALSE;
    *frame = rv_frame_ref(way->frame);
    return RV_GRAB_NEW;
}

static gboolean hybrid_choose_way(RvScreen *screen)
{
    Hybrid *self = (Hybrid *)screen;
    Way *first = &self->ways[0];
    Way *second = &self->ways[1];
    Way *best = is_open(first) ? first : is_open(second) ? second : self->taken;
    gboolean is_another = best != self->taken;
    self->taken = best;
    self->is_fresh |= is_another;
    return is_another;
}

static RvScreen *taken(RvScreen *screen)
{
    return ((Hybrid *)screen)->taken->screen;
}

static gboolean hybrid_claim(RvScreen *screen, GError **error)
{
    Hybrid *self = (Hybrid *)screen;
    self->is_claimed = TRUE;
    for (const Way *way = self->ways; way < self->ways + WAYS; way++)
        if (way->screen && !rv_screen_claim(way->screen, error))
            return FALSE;
    return TRUE;
}

static RvTurn hybrid_get_turn(RvScreen *screen)
{
    return rv_screen_get_turn(taken(screen));
}

static gboolean hybrid_prepare(RvScreen *screen, const char *text, GError **error)
{
    return rv_screen_prepare(taken(screen), text, error);
}

static gboolean hybrid_move(RvScreen *screen, RvDesktopPoint to, GError **error)
{
    return rv_screen_move(taken(screen), to, error);
}

static gboolean hybrid_click(RvScreen *screen, RvButton button, int times, guint modifiers,
                             GError **error)
{
    return rv_screen_click(taken(screen), button, times, modifiers, error);
}

static gboolean hybrid_drag(RvScreen *screen, RvButton button, RvDesktopPoint to, GError **error)
{
    return rv_screen_drag(taken(screen), button, to, error);
}

static gboolean hybrid_scroll(RvScreen *screen, int notches_x, int notches_y, GError **error)
{
    return rv_screen_scroll(taken(screen), notches_x, notches_y, error);
}

static gboolean hybrid_type(RvScreen *screen, const char *text, GError **error)
{
    return rv_screen_type(taken(screen), text, error);
}

static gboolean hybrid_chord(RvScreen *screen, const char *chord, GError **error)
{
    return rv_screen_chord(taken(screen), chord, error);
}

static gboolean hybrid_listen(RvScreen *screen, const char *hot_keys, RvListener listener,
                              gpointer data, GError **error)
{
    Hybrid *self = (Hybrid *)screen;
    self->listener = listener;
    self->listener_data = data;
    self->hot_keys = g_strdup(hot_keys ? hot_keys : "");
    for (Way *way = self->ways; way < self->ways + WAYS; way++)
        if (way->screen && !rv_screen_listen(way->screen, hot_keys, pass_on, way, error))
            return FALSE;
    return TRUE;
}

static gboolean hybrid_point_out(RvScreen *screen, RvBox box, const char *words, GError **error)
{
    return rv_screen_point_out(taken(screen), box, words, error);
}

static void hybrid_destroy(RvScreen *screen)
{
    Hybrid *self = (Hybrid *)screen;
    for (Way *way = self->ways; way < self->ways + WAYS; way++)
        close_way(way);
    self->free_data(self->data);
    g_free(self->hot_keys);
    g_free(self);
}

static const RvScreenOps hybrid_ops = {
    .grab = hybrid_grab,
    .claim = hybrid_claim,
    .get_turn = hybrid_get_turn,
    .prepare = hybrid_prepare,
    .move = hybrid_move,
    .click = hybrid_click,
    .drag = hybrid_drag,
    .scroll = hybrid_scroll,
    .type = hybrid_type,
    .chord = hybrid_chord,
    .listen = hybrid_listen,
    .point_out = hybrid_point_out,
    .choose_way = hybrid_choose_way,
    .destroy = hybrid_destroy,
};

RvScreen *rv_hybrid_open(RvWayOpener *open, gpointer data, GDestroyNotify free_data, RvClock *clock,
                         GError **error)
{
    Hybrid *self = g_new(Hybrid, 1);
    *self = (Hybrid){ { &hybrid_ops }, open, data, free_data, clock, { { self }, { self } },
                      .is_fresh = TRUE };
    g_autoptr(RvScreen) screen = &self->screen;
    g_autoptr(GError) first = NULL;
    g_autoptr(GError) second = NULL;
    if (reach(&self->ways[0], &first))
        self->taken = &self->ways[0];
    else if (reach(&self->ways[1], &second))
        self->taken = &self->ways[1];
    else
        g_set_error(error, RV_ERROR, RV_ERROR_SCREEN, "Neither way is open. First: %s Second: %s",
                    first->message, second->message);
    return self->taken ? g_steal_pointer(&screen) : NULL;
}
