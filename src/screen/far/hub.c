#include "screen/far/hub.h"

#include "screen/chord.h"
#include "screen/far/asks.h"
#include "screen/far/gestures.h"
#include "screen/far/local.h"

#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    WATCHED_MS = 10000, /* after the last look: a page that was closed gets no more pictures */
    TIDY_EVERY_MS = 1000,
    EVENT_BACKLOG = 4 << 20, /* bytes: minutes of input, for a listener that is held up */
};

typedef struct {
    RvHub *hub;
    GSocket *socket;
    GThread *thread;
    /* Under the hub's lock. */
    guint32 turn;
    gboolean listens, points_out, has_left;
    RvWireChord hot_keys[RV_WIRE_MOST_HOT_KEYS];
    guint hot_key_count;
} Guest;

struct RvHub {
    char *name;
    GSocket *door;
    GCancellable *closing;
    GThread *porter;
    RvDesktop *desktop;
    GMutex acting, wanting; /* each is taken before `mutex`, which no call to the desktop holds */
    GMutex mutex;
    GPtrArray *guests;
    RvAnswer news;
    RvFrame *frame; /* NULL unless it is showing */
    int pixels;     /* the frame's, once a guest has asked for them; or -1 */
    gint64 watched_until_ms;
    guint32 last_turn;
    RvDesktopPoint pointer;
};

static void set_picture(RvHub *hub, RvAttendance attendance, RvFrame *frame)
{
    g_clear_pointer(&hub->frame, rv_frame_unref);
    if (hub->pixels >= 0)
        close(hub->pixels);
    hub->pixels = -1;
    hub->frame = frame;
    hub->news.attendance = attendance;
}

void rv_hub_show(RvHub *hub, RvFrame *frame)
{
    g_autoptr(GArray) monitors = rv_frame_monitor_areas(frame);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&hub->mutex);
    set_picture(hub, RV_SHOWING, rv_frame_ref(frame));
    hub->news.picture++;
    hub->news.area = rv_frame_area(frame);
    for (guint i = 0; i < RV_WIRE_MOST_MONITORS; i++)
        hub->news.monitors[i] =
            i < monitors->len ? g_array_index(monitors, RvBox, i) : (RvBox){ 0 };
}

void rv_hub_expect(RvHub *hub)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&hub->mutex);
    set_picture(hub, RV_EXPECTED, NULL);
}

static void lose(RvHub *hub, RvAttendance attendance, const char *why, const char *stamp)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&hub->mutex);
    set_picture(hub, attendance, NULL);
    hub->news.losses++;
    g_strlcpy(hub->news.why, why, sizeof hub->news.why);
    g_strlcpy(hub->news.stamp, stamp ? stamp : "", sizeof hub->news.stamp);
}

void rv_hub_lose(RvHub *hub, const char *why)
{
    lose(hub, RV_AWAY, why, NULL);
}

void rv_hub_refuse(RvHub *hub, const char *why, const char *stamp)
{
    lose(hub, RV_REFUSING, why, stamp);
}

/* A listener that has fallen too far behind is cut off, so that it knows of the gap. */
static void spread(RvHub *hub, RvEvent event, guint32 turn)
{
    for (guint i = 0; i < hub->guests->len; i++) {
        const Guest *guest = hub->guests->pdata[i];
        event.is_own = turn != 0 && turn == guest->turn;
        if (guest->listens && g_socket_send_with_blocking(guest->socket, (const char *)&event,
                                                          sizeof event, FALSE, NULL, NULL) < 0)
            g_socket_shutdown(guest->socket, TRUE, TRUE, NULL);
    }
}

void rv_hub_hear(RvHub *hub, const RvEvent *event)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&hub->mutex);
    hub->pointer = event->at;
    spread(hub, *event, 0);
}

/* Also gives the listeners' hot keys, a GArray of RvWireChord. */
static guint sum_up_wants(RvHub *hub, GArray *hot_keys)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&hub->mutex);
    guint want = rv_system_ms() < hub->watched_until_ms ? RV_WANT_PICTURES : 0;
    for (guint i = 0; i < hub->guests->len; i++) {
        const Guest *guest = hub->guests->pdata[i];
        if (guest->has_left)
            continue;
        if (guest->turn)
            want |= RV_WANT_PICTURES | RV_WANT_RUNNING;
        if (guest->listens)
            want |= RV_WANT_PICTURES | RV_WANT_EVENTS | (guest->turn ? 0 : RV_WANT_RECORDING);
        g_array_append_vals(hot_keys, guest->hot_keys,
                            MIN(guest->hot_key_count, RV_WIRE_MOST_HOT_KEYS - hot_keys->len));
    }
    return want;
}

static void pass_wants_on(RvHub *hub)
{
    if (!hub->desktop->ops->want)
        return;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&hub->wanting);
    g_autoptr(GArray) hot_keys = g_array_new(FALSE, FALSE, sizeof(RvWireChord));
    guint want = sum_up_wants(hub, hot_keys);
    hub->desktop->ops->want(hub->desktop, want, (const RvWireChord *)hot_keys->data, hot_keys->len);
}

static gboolean is_hot_key(RvHub *hub, const GArray *events)
{
    g_autoptr(GArray) hot_keys = g_array_new(FALSE, FALSE, sizeof(RvWireChord));
    sum_up_wants(hub, hot_keys);
    for (guint i = 0; events->len == 1 && i < hot_keys->len; i++) {
        RvWireChord hot = g_array_index(hot_keys, RvWireChord, i);
        char text[RV_EVENT_TEXT_SIZE];
        rv_chord_format((RvChord){ hot.modifiers, hot.keysym }, text);
        if (g_str_equal(text, g_array_index(events, RvEvent, 0).text))
            return TRUE;
    }
    return FALSE;
}

/* Listeners hear of it first, so that no picture shows its effect before they do. NULL if it rests
 * on a picture from before the desktop last went away. */
static GArray *announce(RvHub *hub, const RvAsk *ask)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&hub->mutex);
    if (hub->news.attendance >= RV_AWAY || (ask->turn && ask->losses != hub->news.losses))
        return NULL;
    GArray *events = rv_strokes_to_events(ask->strokes, ask->count, &hub->pointer);
    for (guint i = 0; i < events->len; i++) {
        g_array_index(events, RvEvent, i).time_ms = rv_system_ms();
        spread(hub, g_array_index(events, RvEvent, i), ask->turn);
    }
    hub->last_turn = ask->turn;
    return events;
}

static RvActOutcome act(RvHub *hub, const RvAsk *ask)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&hub->acting);
    g_autoptr(GArray) events = announce(hub, ask);
    return !events ? RV_ACT_DROPPED
           : is_hot_key(hub, events)
               ? RV_ACT_DONE
               : hub->desktop->ops->act(hub->desktop, ask->strokes, ask->count);
}

/* Without an agent, nothing tells whether somebody sat down at the desktop. */
static gboolean may_be_touched(RvHub *hub)
{
    const RvDesktopOps *ops = hub->desktop->ops;
    g_autoptr(GMutexLocker) acting = g_mutex_locker_new(&hub->acting);
    return !ops->is_untouched || !ops->is_untouched(hub->desktop);
}

static void point_out(RvHub *hub, RvBox box, const char *words)
{
    if (hub->desktop->ops->point_out)
        hub->desktop->ops->point_out(hub->desktop,
                                     (RvWireBox){ box.x, box.y, box.width, box.height }, words);
}

static void note(Guest *guest, const RvAsk *ask)
{
    RvHub *hub = guest->hub;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&hub->mutex);
    guest->turn = ask->turn;
    hub->watched_until_ms = rv_system_ms() + WATCHED_MS;
    if (ask->kind == RV_ASK_POINT_OUT)
        guest->points_out = ask->words[0] != '\0';
    if (ask->kind == RV_ASK_LISTEN) {
        guest->hot_key_count = ask->count;
        memcpy(guest->hot_keys, ask->hot_keys, sizeof guest->hot_keys);
        g_socket_set_option(guest->socket, SOL_SOCKET, SO_SNDBUF, EVENT_BACKLOG, NULL);
        /* Under the lock, so that the answer comes before any event. */
        guest->listens = rv_local_send(guest->socket, &hub->news, sizeof hub->news, -1);
    }
}

static int share_pixels(RvHub *hub)
{
    gsize size = 0;
    const void *pixels = g_bytes_get_data(rv_frame_get_pixels(hub->frame), &size);
    if (hub->pixels < 0 && (hub->pixels = memfd_create("rpav-frame", MFD_CLOEXEC)) >= 0 &&
        write(hub->pixels, pixels, size) != (gssize)size) {
        close(hub->pixels);
        hub->pixels = -1;
    }
    return hub->pixels;
}

static void give_another_chance(RvHub *hub)
{
    g_mutex_lock(&hub->mutex);
    gboolean is_refusing = hub->news.attendance == RV_REFUSING;
    g_mutex_unlock(&hub->mutex);
    if (is_refusing && hub->desktop->ops->reconsider)
        hub->desktop->ops->reconsider(hub->desktop);
}

static gboolean answer(Guest *guest, const RvAsk *ask)
{
    RvHub *hub = guest->hub;
    give_another_chance(hub);
    note(guest, ask);
    pass_wants_on(hub);
    if (ask->kind == RV_ASK_LISTEN)
        return TRUE;
    if (ask->kind == RV_ASK_POINT_OUT)
        point_out(hub, ask->box, ask->words);
    gboolean is_touched = ask->kind != RV_ASK_CLAIM || may_be_touched(hub);
    RvActOutcome outcome = ask->kind == RV_ASK_ACT ? act(hub, ask) : RV_ACT_DONE;

    /* A guest has one question open at most, so this never blocks. */
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&hub->mutex);
    RvAnswer reply = hub->news;
    reply.is_touched = is_touched;
    reply.former = is_touched ? 0 : hub->last_turn;
    reply.outcome = outcome;
    gboolean is_new = ask->kind == RV_ASK_LOOK && hub->frame && ask->picture != reply.picture;
    return rv_local_send(guest->socket, &reply, sizeof reply, is_new ? share_pixels(hub) : -1);
}

static gpointer serve(gpointer data)
{
    Guest *guest = data;
    RvHub *hub = guest->hub;
    RvAsk ask;
    while (rv_local_receive(guest->socket, &ask, sizeof ask, NULL) == sizeof ask &&
           answer(guest, &ask))
        ;
    if (guest->points_out)
        point_out(hub, (RvBox){ 0 }, "");
    g_mutex_lock(&hub->mutex);
    guest->has_left = TRUE;
    g_mutex_unlock(&hub->mutex);
    pass_wants_on(hub);
    return NULL;
}

static void see_off(gpointer data)
{
    Guest *guest = data;
    g_socket_shutdown(guest->socket, TRUE, TRUE, NULL);
    g_thread_join(guest->thread);
    g_object_unref(guest->socket);
    g_free(guest);
}

static void see_guests_off(RvHub *hub, gboolean all)
{
    g_autoptr(GPtrArray) leaving = g_ptr_array_new_with_free_func(see_off);
    g_mutex_lock(&hub->mutex);
    for (guint i = hub->guests->len; i-- > 0;)
        if (all || ((const Guest *)hub->guests->pdata[i])->has_left)
            g_ptr_array_add(leaving, g_ptr_array_steal_index(hub->guests, i));
    g_mutex_unlock(&hub->mutex);
}

static void let_in(RvHub *hub, GSocket *socket)
{
    Guest *guest = g_new(Guest, 1);
    *guest = (Guest){ hub, socket };
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&hub->mutex);
    g_ptr_array_add(hub->guests, guest);
    guest->thread = g_thread_new("guest", serve, guest);
}

static gpointer keep_door(gpointer data)
{
    RvHub *hub = data;
    while (!g_cancellable_is_cancelled(hub->closing)) {
        gboolean knocks = g_socket_condition_timed_wait(
            hub->door, G_IO_IN, TIDY_EVERY_MS * G_TIME_SPAN_MILLISECOND, hub->closing, NULL);
        GSocket *socket = knocks ? rv_local_accept(hub->door) : NULL;
        if (socket)
            let_in(hub, socket);
        see_guests_off(hub, FALSE);
        pass_wants_on(hub);
    }
    return NULL;
}

RvHub *rv_hub_new(const char *name)
{
    GSocket *door = rv_local_listen(name);
    if (!door)
        return NULL;
    RvHub *hub = g_new(RvHub, 1);
    *hub = (RvHub){ g_strdup(name), door, g_cancellable_new(), .guests = g_ptr_array_new(),
                    .pixels = -1 };
    return hub;
}

const char *rv_hub_get_name(const RvHub *hub)
{
    return hub->name;
}

void rv_hub_start(RvHub *hub, RvDesktop *desktop)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&hub->mutex);
    hub->desktop = desktop;
    hub->news.has_agent = desktop->ops->want != NULL;
    hub->porter = g_thread_new("porter", keep_door, hub);
}

void rv_hub_free(RvHub *hub)
{
    g_cancellable_cancel(hub->closing);
    g_clear_pointer(&hub->porter, g_thread_join);
    see_guests_off(hub, TRUE);
    /* Before the name is free, as the next hub's link would throw this one out. */
    if (hub->desktop)
        hub->desktop->ops->destroy(hub->desktop);
    g_object_unref(hub->door);
    set_picture(hub, RV_AWAY, NULL);
    g_ptr_array_unref(hub->guests);
    g_object_unref(hub->closing);
    g_free(hub->name);
    g_free(hub);
}
