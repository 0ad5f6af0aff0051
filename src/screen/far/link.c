/* link.c: the thread that keeps a viewer linked, and its watchdog. viewer.h gives the design. */
#include "screen/far/refusals.h"
#include "screen/far/viewer.h"

#include <signal.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>
#include <xkbcommon/xkbcommon.h>

enum {
    /* For a handshake, a first picture, or one large update on a slow line. */
    LONGEST_STEP_MS = 30000,
    /* An action that waits longer was aimed at an old picture. So long, too, for a stroke to go. */
    LONGEST_ACT_WAIT_MS = 3000,
    /* A thread that outlives this is left to end alone. */
    LONGEST_CLOSE_MS = 2000,
    READ_WAIT_MS = 500,
    /* The wait doubles from the first to the last, and starts again after a link that lasted. */
    FIRST_RETRY_MS = 250,
    LAST_RETRY_MS = 4000,
    /* Keeps timestamps apart: a release and a press at the same instant read as auto-repeat. */
    KEY_GAP_MS = 6,
};

typedef struct {
    RvDesktop desktop;
    RvViewer *viewer;
    char *hub_name;
    int wake_fd;
    GThread *thread, *watchdog;
    /* The link's thread alone: what a killed run may have left down, until it is released. */
    gboolean may_hold_keys, may_hold_button;

    /* Held while the hub is called, and never with `lock`. */
    GMutex hub_lock;
    RvHub *hub;

    GMutex lock;
    GCond changed;
    gint64 due; /* when the thread must have come back; G_MAXINT64 while it rests */
    gboolean is_up, is_closing, has_ended;
    gboolean is_refused; /* so the thread rests until the refusal is lifted */
    GArray *waiting;     /* the strokes of an action that is yet to begin */
    gboolean is_playing;
    RvActOutcome outcome;
} Link;

/* The left keys come first, in the order of RvModifier's bits. */
static const guint32 modifier_keys[] = {
    XKB_KEY_Control_L, XKB_KEY_Alt_L,   XKB_KEY_Shift_L,          XKB_KEY_Super_L,
    XKB_KEY_Control_R, XKB_KEY_Shift_R, XKB_KEY_ISO_Level3_Shift,
};

static gint64 after_ms(int ms)
{
    return g_get_monotonic_time() + ms * G_TIME_SPAN_MILLISECOND;
}

static void be_back_within(Link *link, int ms)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&link->lock);
    link->due = after_ms(ms);
    g_cond_broadcast(&link->changed);
}

static gpointer watch(gpointer data)
{
    Link *link = data;
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&link->lock);
    while (!link->is_closing) {
        if (g_get_monotonic_time() >= link->due) {
            g_cancellable_cancel(link->viewer->cut);
            link->due = G_MAXINT64;
        }
        g_cond_wait_until(&link->changed, &link->lock, MIN(link->due, after_ms(LONGEST_STEP_MS)));
    }
    g_cancellable_cancel(link->viewer->cut);
    return NULL;
}

static gboolean hold(RvViewer *viewer, guint modifiers)
{
    guint changed = viewer->modifiers ^ modifiers;
    viewer->modifiers = modifiers;
    for (guint i = 0; 1U << i <= RV_MODIFIER_SUPER; i++)
        if ((changed >> i & 1) &&
            !viewer->protocol->hold(viewer, modifier_keys[i], (modifiers >> i & 1) != 0))
            return FALSE;
    return TRUE;
}

static gboolean release_button(RvViewer *viewer, RvButton button)
{
    return viewer->protocol->send(viewer, (RvFarStroke){ RV_STROKE_BUTTON, button, FALSE });
}

gboolean rv_stroke_is_awkward(RvFarStroke stroke)
{
    return stroke.kind == RV_STROKE_CHARACTER &&
           (stroke.a > '~' || strchr("~#{[|`\\^@]}", stroke.a));
}

static gboolean type(RvViewer *viewer, RvFarStroke stroke)
{
    gulong gap_ms = rv_stroke_is_awkward(stroke) ? RV_AWKWARD_GAP_MS : 0;
    g_usleep((KEY_GAP_MS + gap_ms) * G_TIME_SPAN_MILLISECOND);
    gboolean is_sent = viewer->protocol->send(viewer, stroke);
    g_usleep(gap_ms * G_TIME_SPAN_MILLISECOND);
    return is_sent;
}

static gboolean play_stroke(Link *link, RvFarStroke stroke)
{
    RvViewer *viewer = link->viewer;
    switch (stroke.kind) {
    case RV_STROKE_HOLD:
        return hold(viewer, stroke.a);
    case RV_STROKE_PAUSE:
        g_usleep(CLAMP(stroke.a, 0, RV_LONGEST_PAUSE_MS) * G_TIME_SPAN_MILLISECOND);
        return TRUE;
    case RV_STROKE_MOVE:
        viewer->pointer = (RvDesktopPoint){ stroke.a, stroke.b };
        /* A release needs a place. Only the left: on Windows, that of the right opens a menu. */
        if (link->may_hold_button && !release_button(viewer, RV_BUTTON_LEFT))
            return FALSE;
        link->may_hold_button = FALSE;
        break;
    case RV_STROKE_KEY:
    case RV_STROKE_CHARACTER:
        return type(viewer, stroke);
    default:
        break;
    }
    return viewer->protocol->send(viewer, stroke);
}

static gboolean is_typed(RvFarStroke stroke)
{
    return stroke.kind == RV_STROKE_KEY || stroke.kind == RV_STROKE_CHARACTER;
}

/* A shortcut does too: some applications take Ctrl+A under Caps Lock for another. */
static gboolean depends_on_locks(RvFarStroke stroke)
{
    return stroke.kind == RV_STROKE_CHARACTER ||
           (stroke.kind == RV_STROKE_KEY && !g_unichar_iscntrl(xkb_keysym_to_utf32(stroke.a)));
}

static RvActOutcome check(RvViewer *viewer, const RvFarStroke *strokes, guint count)
{
    for (const RvFarStroke *stroke = strokes; stroke < strokes + count; stroke++) {
        if (stroke->kind == RV_STROKE_MOVE &&
            (stroke->a < 0 || stroke->a >= viewer->painting.width || stroke->b < 0 ||
             stroke->b >= viewer->painting.height))
            return RV_ACT_OFF_SCREEN;
        if (is_typed(*stroke) && !viewer->protocol->has_key(viewer, *stroke))
            return RV_ACT_NO_KEY;
    }
    return RV_ACT_DONE;
}

static gboolean play(Link *link, const RvFarStroke *strokes, guint count)
{
    RvViewer *viewer = link->viewer;
    gboolean is_sent = TRUE;
    /* Not on connecting: one who only watches must not disturb a person's keys. */
    for (gsize i = 0; link->may_hold_keys && i < G_N_ELEMENTS(modifier_keys); i++)
        is_sent = is_sent && viewer->protocol->hold(viewer, modifier_keys[i], FALSE);
    link->may_hold_keys = FALSE;
    if (count > 0 && depends_on_locks(strokes[count - 1]))
        is_sent = is_sent && viewer->protocol->set_locks(viewer);

    gboolean is_down[RV_BUTTON_RIGHT + 1] = { 0 };
    for (guint i = 0; is_sent && i < count; i++) {
        be_back_within(link, LONGEST_ACT_WAIT_MS);
        if (strokes[i].kind == RV_STROKE_BUTTON)
            is_down[strokes[i].a] = strokes[i].b;
        is_sent = !g_cancellable_is_cancelled(viewer->cut) && play_stroke(link, strokes[i]);
    }
    for (RvButton button = 0; button <= RV_BUTTON_RIGHT; button++)
        is_sent = is_sent && (!is_down[button] || release_button(viewer, button));
    return is_sent && hold(viewer, 0);
}

static gboolean play_what_waits(Link *link)
{
    g_mutex_lock(&link->lock);
    eventfd_read(link->wake_fd, &(eventfd_t){ 0 });
    g_autoptr(GArray) action = g_steal_pointer(&link->waiting);
    link->is_playing = action != NULL;
    g_mutex_unlock(&link->lock);
    if (!action)
        return TRUE;

    const RvFarStroke *strokes = (RvFarStroke *)action->data;
    RvActOutcome outcome = check(link->viewer, strokes, action->len);
    if (outcome == RV_ACT_DONE && !play(link, strokes, action->len))
        outcome = RV_ACT_UNKNOWN;

    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&link->lock);
    link->outcome = outcome;
    link->is_playing = FALSE;
    g_cond_broadcast(&link->changed);
    return outcome != RV_ACT_UNKNOWN;
}

static void note_is_up(Link *link, gboolean is_up)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&link->lock);
    link->is_up = is_up;
    if (!is_up)
        g_clear_pointer(&link->waiting, g_array_unref);
    g_cond_broadcast(&link->changed);
}

static void show(Link *link, RvFrame *frame)
{
    note_is_up(link, TRUE);
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&link->hub_lock);
    if (link->hub)
        rv_hub_show(link->hub, frame);
}

static void lose(Link *link, gboolean was_connected, const char *stamp)
{
    RvViewer *viewer = link->viewer;
    note_is_up(link, FALSE);
    g_mutex_lock(&link->lock);
    /* Closing in mid-handshake looks like a wrong password. */
    link->is_refused = viewer->refusal && !link->is_closing;
    if (link->is_refused)
        rv_refusals_note(link->hub_name, stamp, viewer->refusal);
    g_mutex_unlock(&link->lock);
    g_autofree char *why = g_strdup_printf(
        was_connected ? "The link to %s was lost. Check the network, and that its server runs."
                      : "%s does not answer. Check the address, and that its server runs.",
        viewer->name);
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&link->hub_lock);
    if (link->hub && viewer->refusal)
        rv_hub_refuse(link->hub, viewer->refusal, stamp);
    else if (link->hub)
        rv_hub_lose(link->hub, why);
}

/* What was aimed at the former size must not be played. */
static void await_new_size(Link *link)
{
    note_is_up(link, FALSE);
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&link->hub_lock);
    if (link->hub)
        rv_hub_expect(link->hub);
}

static void live_one_link(Link *link)
{
    RvViewer *viewer = link->viewer;
    viewer->modifiers = 0;
    viewer->trust.is_given = FALSE;
    link->may_hold_keys = link->may_hold_button = TRUE;
    be_back_within(link, LONGEST_STEP_MS);
    g_autofree char *stamp = rv_refusals_stamp(viewer->name);
    viewer->refusal = rv_refusals_find(link->hub_name, stamp);
    gboolean is_connected = !viewer->refusal && viewer->protocol->connect(viewer);
    while (is_connected && !g_cancellable_is_cancelled(viewer->cut)) {
        /* Without a whole picture, the time runs on. */
        if (viewer->painting.shown)
            be_back_within(link, LONGEST_STEP_MS);
        if (!viewer->protocol->read(viewer, link->wake_fd, READ_WAIT_MS))
            break;
        if (link->is_up && !viewer->painting.shown)
            await_new_size(link);
        RvFrame *news = rv_painting_take_news(&viewer->painting);
        if (news)
            show(link, news);
        if (!play_what_waits(link))
            break;
    }
    lose(link, is_connected, stamp);
    rv_painting_reset(&viewer->painting, NULL, 0, 0);
    viewer->protocol->disconnect(viewer);
}

/* FALSE if there is to be no other link. */
static gboolean rest(Link *link, int ms)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&link->lock);
    link->due = G_MAXINT64;
    gint64 until = after_ms(ms);
    while (!link->is_closing && link->is_refused)
        g_cond_wait(&link->changed, &link->lock);
    while (!link->is_closing && g_cond_wait_until(&link->changed, &link->lock, until)) {
    }
    g_cancellable_reset(link->viewer->cut);
    g_clear_pointer(&link->viewer->refusal, g_free);
    link->has_ended = link->is_closing;
    g_cond_broadcast(&link->changed);
    return !link->has_ended;
}

static void clear(gpointer data)
{
    Link *link = data;
    rv_viewer_free(link->viewer);
    g_free(link->hub_name);
    close(link->wake_fd);
    g_mutex_clear(&link->hub_lock);
    g_mutex_clear(&link->lock);
    g_cond_clear(&link->changed);
}

static gpointer keep_linked(gpointer data)
{
    Link *link = data;
    /* The libraries write to their sockets with plain write(). */
    sigset_t broken_pipe;
    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken_pipe, NULL);

    int retry_ms = 0;
    do {
        gint64 lasting = after_ms(LONGEST_STEP_MS);
        live_one_link(link);
        retry_ms = g_get_monotonic_time() > lasting ? 0 : retry_ms * 2;
        retry_ms = CLAMP(retry_ms, FIRST_RETRY_MS, LAST_RETRY_MS);
    } while (rest(link, retry_ms));
    g_atomic_rc_box_release_full(link, clear);
    return NULL;
}

static RvActOutcome act(RvDesktop *desktop, const RvFarStroke *strokes, guint count)
{
    Link *link = (Link *)desktop;
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&link->lock);
    link->outcome = RV_ACT_DROPPED;
    if (!link->is_up || link->is_playing)
        return link->outcome;
    link->waiting = g_array_new(FALSE, FALSE, sizeof *strokes);
    g_array_append_vals(link->waiting, strokes, count);
    eventfd_write(link->wake_fd, 1);

    gint64 stale = after_ms(LONGEST_ACT_WAIT_MS);
    while (link->waiting && g_cond_wait_until(&link->changed, &link->lock, stale)) {
    }
    g_clear_pointer(&link->waiting, g_array_unref);
    /* Each stroke is announced, and the watchdog cuts the link when one does not go. */
    while (link->is_playing && !g_cancellable_is_cancelled(link->viewer->cut) &&
           g_cond_wait_until(&link->changed, &link->lock, after_ms(2 * LONGEST_ACT_WAIT_MS))) {
    }
    return link->is_playing ? RV_ACT_UNKNOWN : link->outcome;
}

static void reconsider(RvDesktop *desktop)
{
    Link *link = (Link *)desktop;
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&link->lock);
    g_autofree char *stamp = rv_refusals_stamp(link->viewer->name);
    g_autofree char *refusal = rv_refusals_find(link->hub_name, stamp);
    if (!link->is_refused || refusal)
        return;
    link->is_refused = FALSE;
    rv_hub_expect(link->hub); /* which outlasts its own call */
    g_cond_broadcast(&link->changed);
}

static void destroy(RvDesktop *desktop)
{
    Link *link = (Link *)desktop;
    g_mutex_lock(&link->hub_lock);
    link->hub = NULL;
    g_mutex_unlock(&link->hub_lock);

    g_mutex_lock(&link->lock);
    link->is_closing = TRUE;
    g_cond_broadcast(&link->changed);
    eventfd_write(link->wake_fd, 1);
    gint64 until = after_ms(LONGEST_CLOSE_MS);
    while (!link->has_ended && g_cond_wait_until(&link->changed, &link->lock, until)) {
    }
    gboolean has_ended = link->has_ended;
    g_mutex_unlock(&link->lock);

    g_thread_join(link->watchdog);
    if (has_ended)
        g_thread_join(link->thread);
    else
        g_thread_unref(link->thread);
    g_atomic_rc_box_release_full(link, clear);
}

RvDesktop *rv_link_start(RvViewer *viewer, RvHub *hub)
{
    static const RvDesktopOps ops = { .act = act, .reconsider = reconsider, .destroy = destroy };
    Link *link = g_atomic_rc_box_new0(Link);
    *link = (Link){ { &ops },
                    viewer,
                    g_strdup(rv_hub_get_name(hub)),
                    eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
                    .hub = hub,
                    .due = G_MAXINT64 };
    g_mutex_init(&link->hub_lock);
    g_mutex_init(&link->lock);
    g_cond_init(&link->changed);
    viewer->cut = g_cancellable_new();
    link->watchdog = g_thread_new("link watchdog", watch, link);
    link->thread = g_thread_new("link", keep_linked, g_atomic_rc_box_acquire(link));
    return &link->desktop;
}
