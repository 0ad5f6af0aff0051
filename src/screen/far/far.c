#include "screen/far/far.h"

#include "screen/chord.h"
#include "screen/far/asks.h"
#include "screen/far/ear.h"
#include "screen/far/gestures.h"
#include "screen/far/local.h"
#include "screen/far/refusals.h"
#include "screen/hands.h"

#include <unistd.h>

enum {
    LATE_PICTURE_MS = 45000, /* Windows may take that long to open a session */
    BLACK_PICTURE_MS = 5000, /* many servers send one first; after that, it may be the truth */
    ASK_EVERY_MS = 20,
    RETRY_EVERY_MS = 250, /* for a hub that has gone */
};

typedef struct {
    RvScreen screen;
    RvFarAddress address;
    gboolean is_persons;
    GSocket *hub; /* NULL while it is gone */
    gint64 retry_ms;
    GSocket *lease; /* a name that one process of this machine holds; NULL until claimed */
    RvTurn turn;
    RvEar *ear; /* NULL until listening */
    RvAnswer news;
    guint64 picture;
    guint losses;
    RvFrame *frame; /* the latest, which `is_fresh` until it has been grabbed */
    gboolean is_fresh;
    gboolean is_in_doubt; /* since the last look, input may have been lost or the desktop changed */
    gboolean was_cut;     /* and nobody has asked yet whether a person took over meanwhile */
    gboolean shows_black;
    gboolean has_moved;
    RvDesktopPoint pointer;
} Far;

static void take_picture(Far *self, int pixels)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(pixels, FALSE, NULL);
    close(pixels);
    if (!file)
        return;
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    g_autoptr(GArray) monitors = g_array_new(FALSE, FALSE, sizeof(RvBox));
    g_array_append_vals(monitors, self->news.monitors, RV_WIRE_MOST_MONITORS);
    g_autoptr(RvFrame) former = self->frame;
    self->frame = rv_frame_new_grabbed(bytes, self->news.area, monitors);
    self->picture = self->news.picture;
    /* Servers send again what has not changed. */
    self->is_fresh |= !former || rv_frame_area(former).x != self->news.area.x ||
                      rv_frame_area(former).y != self->news.area.y ||
                      !rv_box_is_empty(rv_frame_difference(former, self->frame));
}

static void lose_hub(Far *self, const char *why)
{
    g_clear_object(&self->hub);
    self->retry_ms = rv_system_ms() + RETRY_EVERY_MS;
    self->picture = 0;
    self->is_in_doubt = self->was_cut = TRUE;
    self->news.attendance = RV_AWAY;
    g_strlcpy(self->news.why, why, sizeof self->news.why);
}

/* Sets the news. FALSE if no hub answered. */
static gboolean ask_hub(Far *self, RvAsk *ask)
{
    g_autoptr(GError) trouble = NULL;
    if (!self->hub && rv_system_ms() >= self->retry_ms &&
        !(self->hub = rv_hosting_connect(&self->address, &trouble)))
        lose_hub(self, trouble->message);
    if (!self->hub)
        return FALSE;
    ask->turn = self->turn.own;
    ask->picture = self->picture;
    ask->losses = self->losses;
    int pixels = -1;
    if (!rv_local_send(self->hub, ask, sizeof *ask, -1) ||
        rv_local_receive(self->hub, &self->news, sizeof self->news, &pixels) != sizeof self->news) {
        lose_hub(self, RV_HUB_HAS_GONE);
        return FALSE;
    }
    if (pixels >= 0)
        take_picture(self, pixels);
    return TRUE;
}

static gboolean look(Far *self)
{
    ask_hub(self, &(RvAsk){ RV_ASK_LOOK });
    if (self->losses != self->news.losses)
        self->is_in_doubt = self->was_cut = TRUE;
    self->losses = self->news.losses;
    return self->news.attendance == RV_SHOWING && self->picture == self->news.picture;
}

static gboolean refuse(const Far *self, GError **error)
{
    g_autofree char *why = g_utf8_make_valid(self->news.why, -1);
    /* This process may be the next to host the link. */
    if (self->news.attendance == RV_REFUSING)
        rv_refusals_note(self->address.name, *self->news.stamp ? self->news.stamp : NULL, why);
    g_set_error_literal(error, RV_ERROR, RV_ERROR_SCREEN,
                        self->news.attendance >= RV_AWAY
                            ? why
                            : "The desktop is connected, but sends no picture. Try again.");
    return FALSE;
}

static gboolean await_picture(Far *self, int patience_ms, GError **error)
{
    for (gint64 since = rv_system_ms(); !look(self);
         g_usleep(ASK_EVERY_MS * G_TIME_SPAN_MILLISECOND))
        if (self->news.attendance == RV_REFUSING ||
            rv_system_ms() - since >=
                (self->news.attendance == RV_AWAY ? patience_ms : LATE_PICTURE_MS))
            return refuse(self, error);
    return TRUE;
}

static RvGrab give_picture(Far *self, RvFrame **frame)
{
    if (!self->is_fresh && !self->shows_black)
        return RV_GRAB_UNCHANGED;
    self->is_fresh = self->shows_black = FALSE;
    *frame = rv_frame_ref(self->frame);
    return RV_GRAB_NEW;
}

static RvGrab give_black(Far *self, RvFrame **frame)
{
    if (self->shows_black)
        return RV_GRAB_UNCHANGED;
    self->shows_black = TRUE;
    gsize size = g_bytes_get_size(rv_frame_get_pixels(self->frame));
    g_autoptr(GBytes) black = g_bytes_new_take(g_malloc0(size), size);
    g_autoptr(GArray) monitors = rv_frame_monitor_areas(self->frame);
    *frame = rv_frame_new_grabbed(black, rv_frame_area(self->frame), monitors);
    return RV_GRAB_NEW;
}

/* The run must hear of a person before it sees what they did, or it would take that for its own. */
static gboolean was_left_alone(Far *self)
{
    if (!self->was_cut || !self->news.has_agent || !self->ear)
        return TRUE;
    if (!ask_hub(self, &(RvAsk){ RV_ASK_CLAIM }) || self->losses != self->news.losses)
        return FALSE;
    self->was_cut = FALSE;
    if (self->news.is_touched)
        rv_ear_tell(self->ear, &(RvEvent){ RV_EVENT_MISSED, .time_ms = rv_system_ms() });
    return !self->news.is_touched;
}

static RvGrab grab_for_run(Far *self, RvFrame **frame, GError **error)
{
    gboolean shows = look(self);
    if (self->news.attendance == RV_REFUSING && !refuse(self, error))
        return RV_GRAB_LOST;
    if (shows && self->ear && rv_ear_is_deaf(self->ear))
        shows = rv_ear_reopen(self->ear, &self->address, self->turn.own, NULL);
    gboolean is_sure = shows && was_left_alone(self) && !self->is_in_doubt;
    self->is_in_doubt = FALSE;
    return (is_sure ? give_picture : give_black)(self, frame);
}

static RvGrab far_grab(RvScreen *screen, RvFrame **frame, GError **error)
{
    Far *self = (Far *)screen;
    if (self->lease)
        return grab_for_run(self, frame, error);
    if (!await_picture(self, 0, error))
        return RV_GRAB_LOST;
    if (!self->ear || !(self->is_in_doubt || rv_ear_is_deaf(self->ear)))
        return give_picture(self, frame);
    g_set_error_literal(error, RV_ERROR, RV_ERROR_SCREEN,
                        "The link to the desktop was cut, so some input may not have been heard.");
    return RV_GRAB_LOST;
}

static gboolean far_claim(RvScreen *screen, GError **error)
{
    Far *self = (Far *)screen;
    if (self->lease || self->is_persons)
        return TRUE;
    if (!(self->lease = rv_local_listen(self->address.lease)))
        return rv_refuse_lease(error);
    self->turn.own = (guint32)g_random_int_range(1, G_MAXINT32);
    self->turn.former = ask_hub(self, &(RvAsk){ RV_ASK_CLAIM }) ? self->news.former : 0;
    return TRUE;
}

static RvTurn far_get_turn(RvScreen *screen)
{
    return ((Far *)screen)->turn;
}

static gboolean far_prepare(RvScreen *screen, const char *text, GError **error)
{
    return rv_check_encoding(text, error) && far_claim(screen, error);
}

/* A character is not named, as it may be a password's. */
static gboolean refuse_key(RvFarStroke last, GError **error)
{
    char name[RV_EVENT_TEXT_SIZE] = "one of the text's characters";
    if (last.kind == RV_STROKE_KEY)
        rv_chord_format((RvChord){ 0, last.a }, name);
    g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                "The far desktop's keyboard has no key for %s.", name);
    return FALSE;
}

/* `target` is the point that it leads to. */
static gboolean perform(Far *self, const GArray *strokes, RvDesktopPoint target, GError **error)
{
    RvAsk ask = { RV_ASK_ACT, .count = strokes->len };
    if (!rv_strokes_are_sound((const RvFarStroke *)strokes->data, strokes->len)) {
        g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                    "A gesture may have %d movements or characters at most.", RV_MOST_STROKES);
        return FALSE;
    }
    if (!far_claim(&self->screen, error))
        return FALSE;
    if (strokes->len == 0 || (self->lease && (self->is_in_doubt || self->shows_black)))
        return TRUE;
    memcpy(ask.strokes, strokes->data, strokes->len * sizeof *ask.strokes);
    switch (ask_hub(self, &ask) ? self->news.outcome : RV_ACT_UNKNOWN) {
    case RV_ACT_DONE:
        return TRUE;
    case RV_ACT_OFF_SCREEN:
        return rv_refuse_point(target, error);
    case RV_ACT_NO_KEY:
        return refuse_key(ask.strokes[ask.count - 1], error);
    case RV_ACT_HALTED:
        g_set_error_literal(error, RV_ERROR, RV_ERROR_STOPPED, "The run was stopped.");
        return FALSE;
    default:
        self->is_in_doubt = TRUE;
        if (self->is_persons)
            g_set_error_literal(
                error, RV_ERROR, RV_ERROR_SCREEN,
                "The desktop did not confirm this input. Look before you repeat it.");
        return !self->is_persons;
    }
}

static GArray *new_strokes(void)
{
    return g_array_new(FALSE, FALSE, sizeof(RvFarStroke));
}

/* The move before may have been lost, or a person may have knocked the mouse. */
static GArray *start_at_pointer(const Far *self)
{
    GArray *strokes = new_strokes();
    if (self->has_moved)
        rv_strokes_move(strokes, self->pointer);
    return strokes;
}

static gboolean lead_to(Far *self, const GArray *strokes, RvDesktopPoint to, GError **error)
{
    if (!self->is_persons &&
        !rv_box_contains(rv_frame_area(self->frame), (RvFramePoint){ to.x, to.y }))
        return rv_refuse_point(to, error);
    if (!perform(self, strokes, to, error))
        return FALSE;
    self->has_moved = TRUE;
    self->pointer = to;
    return TRUE;
}

static gboolean far_move(RvScreen *screen, RvDesktopPoint to, GError **error)
{
    g_autoptr(GArray) strokes = new_strokes();
    rv_strokes_move(strokes, to);
    return lead_to((Far *)screen, strokes, to, error);
}

static gboolean far_click(RvScreen *screen, RvButton button, int times, guint modifiers,
                          GError **error)
{
    Far *self = (Far *)screen;
    g_autoptr(GArray) strokes = start_at_pointer(self);
    rv_strokes_click(strokes, button, times, modifiers);
    return perform(self, strokes, self->pointer, error);
}

static gboolean far_drag(RvScreen *screen, RvButton button, RvDesktopPoint to, GError **error)
{
    Far *self = (Far *)screen;
    g_autoptr(GArray) strokes = start_at_pointer(self);
    rv_strokes_drag(strokes, button, self->pointer, to);
    return lead_to(self, strokes, to, error);
}

static gboolean far_scroll(RvScreen *screen, int notches_x, int notches_y, GError **error)
{
    Far *self = (Far *)screen;
    g_autoptr(GArray) strokes = start_at_pointer(self);
    rv_strokes_scroll(strokes, notches_x, notches_y);
    return perform(self, strokes, self->pointer, error);
}

static gboolean far_type(RvScreen *screen, const char *text, GError **error)
{
    Far *self = (Far *)screen;
    g_autoptr(GArray) strokes = new_strokes();
    return rv_strokes_type(strokes, text, self->address.keying, error) &&
           perform(self, strokes, self->pointer, error);
}

static gboolean far_chord(RvScreen *screen, const char *chord, GError **error)
{
    Far *self = (Far *)screen;
    g_autoptr(GArray) strokes = new_strokes();
    return rv_strokes_chord(strokes, chord, error) && perform(self, strokes, self->pointer, error);
}

static gboolean far_listen(RvScreen *screen, const char *hot_keys, RvListener listener,
                           gpointer data, GError **error)
{
    Far *self = (Far *)screen;
    g_assert(!self->ear);
    self->ear = rv_ear_new(hot_keys, listener, data, error);
    return self->ear && rv_ear_reopen(self->ear, &self->address, self->turn.own, error);
}

static gboolean far_point_out(RvScreen *screen, RvBox box, const char *words, GError **error)
{
    Far *self = (Far *)screen;
    if (!self->news.has_agent) {
        g_set_error_literal(error, RV_ERROR, RV_ERROR_USAGE,
                            "Through VNC or RDP, a run can ask its questions only in the builder. "
                            "Start it there, or give --unattended.");
        return FALSE;
    }
    RvDesktopPoint origin = rv_frame_origin(self->frame);
    RvAsk ask = { RV_ASK_POINT_OUT, .box = rv_box_shift(box, origin.x, origin.y) };
    enum { LONGEST_CHARACTER = 4 };
    g_utf8_strncpy(ask.words, words ? words : "", sizeof ask.words / LONGEST_CHARACTER - 1);
    ask_hub(self, &ask);
    if (!words)
        await_picture(self, 0, NULL);
    return TRUE;
}

static void far_destroy(RvScreen *screen)
{
    Far *self = (Far *)screen;
    g_clear_pointer(&self->ear, rv_ear_free);
    g_clear_object(&self->hub);
    rv_far_address_clear(&self->address);
    g_clear_object(&self->lease);
    g_clear_pointer(&self->frame, rv_frame_unref);
    g_free(self);
}

static const RvScreenOps far_ops = {
    .grab = far_grab,
    .claim = far_claim,
    .get_turn = far_get_turn,
    .prepare = far_prepare,
    .move = far_move,
    .click = far_click,
    .drag = far_drag,
    .scroll = far_scroll,
    .type = far_type,
    .chord = far_chord,
    .listen = far_listen,
    .point_out = far_point_out,
    .destroy = far_destroy,
};

RvScreen *rv_far_screen_open(RvFarAddress address, gboolean is_persons, int patience_ms,
                             GError **error)
{
    Far *self = g_new(Far, 1);
    *self = (Far){ { &far_ops }, address, is_persons };
    g_autoptr(RvScreen) screen = &self->screen;
    if (!(self->hub = rv_hosting_connect(&self->address, error)) ||
        !await_picture(self, patience_ms, error))
        return NULL;
    for (gint64 until = rv_system_ms() + MIN(patience_ms, BLACK_PICTURE_MS);
         rv_frame_is_blank(self->frame) && rv_system_ms() < until; look(self))
        g_usleep(ASK_EVERY_MS * G_TIME_SPAN_MILLISECOND);
    self->is_in_doubt = self->was_cut = FALSE;
    return g_steal_pointer(&screen);
}
