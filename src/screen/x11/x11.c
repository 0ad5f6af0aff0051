#include "screen/x11/x11.h"

#include "screen/x11/capture.h"
#include "screen/x11/gesture_log.h"
#include "screen/x11/keyboard.h"
#include "screen/x11/lease.h"
#include "screen/x11/listener.h"
#include "screen/x11/overlay.h"
#include "screen/x11/pointer.h"

#include <string.h>
#include <xcb/xtest.h>

/* The kinds of event that each gesture sends. */
enum {
    MOVES = 1 << RV_EVENT_MOVE,
    BUTTONS = 1 << RV_EVENT_PRESS | 1 << RV_EVENT_RELEASE | 1 << RV_EVENT_WHEEL,
    KEYS = 1 << RV_EVENT_TEXT | 1 << RV_EVENT_CHORD,
};

typedef struct {
    RvScreen screen;
    char *display;
    RvClock *clock;
    RvX11 *x11;
    RvCapture *capture;
    RvOverlay *overlay; /* or NULL */
    gboolean has_lease, waives_lease;
    RvKeyboard *keyboard;    /* NULL until claimed */
    RvX11Listener *listener; /* NULL until listening */
    RvListener callback;
    gpointer callback_data;
    RvGestureLog *log;
    RvTurn turn;
    gboolean has_moved;
    RvDesktopPoint pointer; /* where it was last put */
} X11Screen;

/* No screen of this process grabs while one shows an overlay: a recorder may be watching through a
 * screen of its own, on another thread. */
static GMutex sight;
static int overlays; /* that show */

static RvGrab x11_grab(RvScreen *screen, RvFrame **frame, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&sight);
    return overlays > 0 ? RV_GRAB_UNCHANGED
                        : rv_capture_grab(((X11Screen *)screen)->capture, frame, error);
}

static gboolean x11_point_out(RvScreen *screen, RvBox box, const char *words, GError **error)
{
    X11Screen *self = (X11Screen *)screen;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&sight);
    overlays += (words != NULL) - (self->overlay != NULL);
    g_clear_pointer(&self->overlay, rv_overlay_free);
    if (words)
        self->overlay = rv_overlay_new(self->x11, box, words);
    return rv_x11_sync(self->x11, error);
}

/* Every input call starts here, so a robot's is never sent without the lease. */
static gboolean x11_claim(RvScreen *screen, GError **error)
{
    X11Screen *self = (X11Screen *)screen;
    if (self->keyboard)
        return TRUE;
    self->has_lease = self->has_lease || (rv_x11_require(self->x11, &xcb_test_id, "XTEST", error) &&
                                          (self->waives_lease || rv_lease_take(self->x11, error)));
    if (!self->has_lease)
        return FALSE;
    self->turn = rv_gesture_log_start(self->log);
    rv_gesture_log_begin(self->log, BUTTONS | KEYS);
    rv_pointer_release_buttons(self->x11);
    self->keyboard = rv_keyboard_new(self->x11, self->clock, error);
    rv_gesture_log_end(self->log);
    return self->keyboard != NULL;
}

static RvTurn x11_get_turn(RvScreen *screen)
{
    return ((X11Screen *)screen)->turn;
}

/* The screen, for as long as one gesture lasts: g_autoptr then logs its end on every way out. */
typedef X11Screen Gesture;

/* NULL without the lease. */
static Gesture *begin_gesture(RvScreen *screen, guint kinds, GError **error)
{
    X11Screen *self = (X11Screen *)screen;
    if (!x11_claim(screen, error))
        return NULL;
    rv_gesture_log_begin(self->log, kinds);
    return self;
}

static void end_gesture(Gesture *self)
{
    rv_gesture_log_end(self->log);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gesture, end_gesture)

static gboolean x11_prepare(RvScreen *screen, const char *text, GError **error)
{
    g_autoptr(Gesture) self = begin_gesture(screen, KEYS, error);
    return self && rv_keyboard_prepare(self->keyboard, text, error);
}

static gboolean x11_move(RvScreen *screen, RvDesktopPoint to, GError **error)
{
    g_autoptr(Gesture) self = begin_gesture(screen, MOVES, error);
    if (!self || !rv_pointer_move(self->x11, to, error))
        return FALSE;
    self->has_moved = TRUE;
    self->pointer = to;
    return TRUE;
}

/* A person may have knocked the mouse, too lately to have been heard. */
static gboolean get_ready_to_press(X11Screen *self, GError **error)
{
    if (!rv_keyboard_clear(self->keyboard, error))
        return FALSE;
    if (self->has_moved)
        rv_pointer_put_back(self->x11, self->pointer);
    return TRUE;
}

static gboolean x11_click(RvScreen *screen, RvButton button, int times, guint modifiers,
                          GError **error)
{
    g_autoptr(Gesture) self = begin_gesture(screen, BUTTONS, error);
    if (!self || !get_ready_to_press(self, error) ||
        !rv_keyboard_hold(self->keyboard, modifiers, error))
        return FALSE;
    gboolean clicked = rv_pointer_click(self->x11, self->clock, button, times, error);
    rv_keyboard_let_go(self->keyboard, modifiers);
    return clicked && rv_x11_sync(self->x11, error);
}

static gboolean x11_drag(RvScreen *screen, RvButton button, RvDesktopPoint to, GError **error)
{
    g_autoptr(Gesture) self = begin_gesture(screen, MOVES | BUTTONS, error);
    if (!self || !get_ready_to_press(self, error) ||
        !rv_pointer_drag(self->x11, self->clock, button, to, error))
        return FALSE;
    self->pointer = to;
    return TRUE;
}

static gboolean x11_scroll(RvScreen *screen, int notches_x, int notches_y, GError **error)
{
    g_autoptr(Gesture) self = begin_gesture(screen, BUTTONS, error);
    return self && get_ready_to_press(self, error) &&
           rv_pointer_scroll(self->x11, self->clock, notches_x, notches_y, error);
}

static gboolean x11_type(RvScreen *screen, const char *text, GError **error)
{
    g_autoptr(Gesture) self = begin_gesture(screen, KEYS, error);
    return self && rv_keyboard_type(self->keyboard, text, error);
}

static gboolean x11_chord(RvScreen *screen, const char *chord, GError **error)
{
    g_autoptr(Gesture) self = begin_gesture(screen, KEYS, error);
    return self && rv_keyboard_chord(self->keyboard, chord, error);
}

static void pass_on(const RvEvent *heard, gpointer data)
{
    const X11Screen *self = data;
    RvEvent event = *heard;
    event.is_own = rv_gesture_log_explains(self->log, heard);
    self->callback(&event, self->callback_data);
}

static gboolean x11_listen(RvScreen *screen, const char *hot_keys, RvListener listener,
                           gpointer data, GError **error)
{
    X11Screen *self = (X11Screen *)screen;
    g_assert(!self->listener);
    self->callback = listener;
    self->callback_data = data;
    self->listener = rv_x11_listener_start(self->display, hot_keys, pass_on, self, error);
    return self->listener != NULL;
}

static void x11_destroy(RvScreen *screen)
{
    X11Screen *self = (X11Screen *)screen;
    if (self->overlay)
        x11_point_out(screen, (RvBox){ 0 }, NULL, NULL);
    g_clear_pointer(&self->listener, rv_x11_listener_stop);
    g_clear_pointer(&self->keyboard, rv_keyboard_free);
    rv_gesture_log_free(self->log);
    rv_capture_free(self->capture);
    rv_x11_disconnect(self->x11);
    g_free(self->display);
    g_free(self);
}

static const RvScreenOps x11_ops = {
    .grab = x11_grab,
    .claim = x11_claim,
    .get_turn = x11_get_turn,
    .prepare = x11_prepare,
    .move = x11_move,
    .click = x11_click,
    .drag = x11_drag,
    .scroll = x11_scroll,
    .type = x11_type,
    .chord = x11_chord,
    .listen = x11_listen,
    .point_out = x11_point_out,
    .destroy = x11_destroy,
};

/* Xwayland answers like any X server, but shows neither the desktop nor all its input. */
static gboolean check_not_wayland(RvX11 *x11, GError **error)
{
    static const char marker[] = "XWAYLAND";
    g_autofree xcb_query_extension_reply_t *found = xcb_query_extension_reply(
        x11->xcb, xcb_query_extension(x11->xcb, strlen(marker), marker), NULL);
    if (!found || !found->present)
        return TRUE;
    g_set_error(error, RV_ERROR, RV_ERROR_SCREEN,
                "This is a Wayland desktop, which rpav cannot watch. Log out, and choose an X11 "
                "(Xorg) desktop on the login screen.");
    return FALSE;
}

RvScreen *rv_x11_screen_open(const char *display, RvClock *clock, GError **error)
{
    g_autoptr(RvX11) x11 = rv_x11_connect(display, error);
    if (!x11 || !check_not_wayland(x11, error))
        return NULL;
    RvCapture *capture = rv_capture_new(x11, error);
    if (!capture)
        return NULL;
    X11Screen *self = g_new(X11Screen, 1);
    *self = (X11Screen){ .screen = { &x11_ops },
                         .display = g_strdup(display),
                         .clock = clock,
                         .capture = capture,
                         .log = rv_gesture_log_new(x11) };
    self->x11 = g_steal_pointer(&x11);
    return &self->screen;
}

void rv_x11_screen_waive_lease(RvScreen *screen)
{
    ((X11Screen *)screen)->waives_lease = TRUE;
}
