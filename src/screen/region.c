#include "screen/region.h"

typedef struct {
    RvScreen screen;
    RvScreen *whole;
    RvBox area;
    RvFrame *last;         /* or NULL */
    RvDesktopPoint corner; /* of that, from the whole frame's */
    gboolean is_claimed;
    RvListener listener;
    gpointer data;
    GStrv hot_keys;
    gboolean is_elsewhere; /* the last press was; the listener's thread's */
} Region;

static RvScreen *whole_of(RvScreen *screen)
{
    return ((Region *)screen)->whole;
}

static RvGrab region_grab(RvScreen *screen, RvFrame **frame, GError **error)
{
    Region *self = (Region *)screen;
    g_autoptr(RvFrame) whole = NULL;
    RvGrab result = rv_screen_grab(self->whole, &whole, error);
    if (result != RV_GRAB_NEW)
        return result;
    RvBox all = rv_frame_area(whole);
    RvBox shown = rv_box_intersect(self->area, all);
    if (rv_box_is_empty(shown)) {
        g_set_error(error, RV_ERROR, RV_ERROR_SCREEN,
                    "The region lies outside the screen, which is %d,%d,%d,%d.", all.x, all.y,
                    all.width, all.height);
        return RV_GRAB_LOST;
    }
    self->corner = (RvDesktopPoint){ shown.x - all.x, shown.y - all.y };
    g_autoptr(RvFrame) part = rv_frame_crop(whole, rv_box_shift(shown, -all.x, -all.y));
    if (self->last && rv_box_is_empty(rv_frame_difference(self->last, part)))
        return RV_GRAB_UNCHANGED;
    g_autoptr(GArray) monitors = rv_frame_monitor_areas(whole);
    g_clear_pointer(&self->last, rv_frame_unref);
    self->last = rv_frame_new_grabbed(rv_frame_get_pixels(part), shown, monitors);
    *frame = rv_frame_ref(self->last);
    return RV_GRAB_NEW;
}

static gboolean region_claim(RvScreen *screen, GError **error)
{
    ((Region *)screen)->is_claimed = TRUE;
    return rv_screen_claim(whole_of(screen), error);
}

static RvTurn region_get_turn(RvScreen *screen)
{
    return rv_screen_get_turn(whole_of(screen));
}

static gboolean region_prepare(RvScreen *screen, const char *text, GError **error)
{
    return rv_screen_prepare(whole_of(screen), text, error);
}

static gboolean holds(const Region *self, RvDesktopPoint point)
{
    return rv_box_contains(self->area, (RvFramePoint){ point.x, point.y });
}

static gboolean check_inside(RvScreen *screen, RvDesktopPoint point, GError **error)
{
    if (holds((Region *)screen, point))
        return TRUE;
    g_set_error(error, RV_ERROR, RV_ERROR_NOT_FOUND,
                "The point (%d, %d) is outside the region. Bring the whole window into it.",
                point.x, point.y);
    return FALSE;
}

static gboolean region_move(RvScreen *screen, RvDesktopPoint to, GError **error)
{
    return check_inside(screen, to, error) && rv_screen_move(whole_of(screen), to, error);
}

static gboolean region_click(RvScreen *screen, RvButton button, int times, guint modifiers,
                             GError **error)
{
    return rv_screen_click(whole_of(screen), button, times, modifiers, error);
}

static gboolean region_drag(RvScreen *screen, RvButton button, RvDesktopPoint to, GError **error)
{
    return check_inside(screen, to, error) && rv_screen_drag(whole_of(screen), button, to, error);
}

static gboolean region_scroll(RvScreen *screen, int notches_x, int notches_y, GError **error)
{
    return rv_screen_scroll(whole_of(screen), notches_x, notches_y, error);
}

static gboolean region_type(RvScreen *screen, const char *text, GError **error)
{
    return rv_screen_type(whole_of(screen), text, error);
}

static gboolean region_chord(RvScreen *screen, const char *chord, GError **error)
{
    return rv_screen_chord(whole_of(screen), chord, error);
}

static gboolean belongs(Region *self, const RvEvent *event)
{
    if (event->kind == RV_EVENT_PRESS)
        self->is_elsewhere = !holds(self, event->at);
    if (event->kind == RV_EVENT_MOVE || event->kind == RV_EVENT_WHEEL)
        return holds(self, event->at);
    return !self->is_elsewhere || event->kind == RV_EVENT_NOD ||
           g_strv_contains((const char *const *)self->hot_keys, event->text);
}

static void pass_on(const RvEvent *event, gpointer data)
{
    Region *self = data;
    if (self->is_claimed || belongs(self, event))
        self->listener(event, self->data);
}

static gboolean region_listen(RvScreen *screen, const char *hot_keys, RvListener listener,
                              gpointer data, GError **error)
{
    Region *self = (Region *)screen;
    self->listener = listener;
    self->data = data;
    self->hot_keys = g_strsplit(hot_keys ? hot_keys : "", " ", -1);
    return rv_screen_listen(self->whole, hot_keys, pass_on, self, error);
}

static gboolean region_point_out(RvScreen *screen, RvBox box, const char *words, GError **error)
{
    const Region *self = (Region *)screen;
    return rv_screen_point_out(self->whole, rv_box_shift(box, self->corner.x, self->corner.y),
                               words, error);
}

static void region_destroy(RvScreen *screen)
{
    Region *self = (Region *)screen;
    rv_screen_free(self->whole);
    g_clear_pointer(&self->last, rv_frame_unref);
    g_strfreev(self->hot_keys);
    g_free(self);
}

static const RvScreenOps region_ops = {
    .grab = region_grab,
    .claim = region_claim,
    .get_turn = region_get_turn,
    .prepare = region_prepare,
    .move = region_move,
    .click = region_click,
    .drag = region_drag,
    .scroll = region_scroll,
    .type = region_type,
    .chord = region_chord,
    .listen = region_listen,
    .point_out = region_point_out,
    .destroy = region_destroy,
};

RvScreen *rv_region_new(RvScreen *whole, RvBox area)
{
    Region *self = g_new(Region, 1);
    *self = (Region){ { &region_ops }, whole, area };
    return &self->screen;
}
