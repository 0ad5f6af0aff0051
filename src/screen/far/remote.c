/* remote.c: a viewer's thread and its watchdog. viewer.h gives the design. */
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
    gboolean is_refused; /* so the thread reads no password, and dials no more */
    GArray *waiting;     /* the strokes of an action that is yet to begin */
    gboolean is_playing;
    RvActOutcome outcome;
} Remote;

/* The left keys come first, in the order of RvModifier's bits. */
static const guint32 modifier_keys[] = {
    XKB_KEY_Control_L, XKB_KEY_Alt_L,   XKB_KEY_Shift_L,          XKB_KEY_Super_L,
    XKB_KEY_Control_R, XKB_KEY_Shift_R, XKB_KEY_ISO_Level3_Shift,
};

static gint64 after_ms(int ms)
{
    return g_get_monotonic_time() + ms * G_TIME_SPAN_MILLISECOND;
}

static void be_back_within(Remote *remote, int ms)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&remote->lock);
    remote->due = after_ms(ms);
    g_cond_broadcast(&remote->changed);
}

static gpointer watch(gpointer data)
{
    Remote *remote = data;
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&remote->lock);
    while (!remote->is_closing) {
        if (g_get_monotonic_time() >= remote->due) {
            g_cancellable_cancel(remote->viewer->cut);
            remote->due = G_MAXINT64;
        }
        g_cond_wait_until(&remote->changed, &remote->lock,
                          MIN(remote->due, after_ms(LONGEST_STEP_MS)));
    }
    g_cancellable_cancel(remote->viewer->cut);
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

static gboolean play_stroke(Remote *remote, RvFarStroke stroke)
{
    RvViewer *viewer = remote->viewer;
    switch (stroke.kind) {
    case RV_STROKE_HOLD:
        return hold(viewer, stroke.a);
    case RV_STROKE_PAUSE:
        g_usleep(CLAMP(stroke.a, 0, RV_LONGEST_PAUSE_MS) * G_TIME_SPAN_MILLISECOND);
        return TRUE;
    case RV_STROKE_MOVE:
        viewer->pointer = (RvDesktopPoint){ stroke.a, stroke.b };
        /* A release needs a place. Only the left: on Windows, that of the right opens a menu. */
        if (remote->may_hold_button && !release_button(viewer, RV_BUTTON_LEFT))
            return FALSE;
        remote->may_hold_button = FALSE;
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

static gboolean play(Remote *remote, const RvFarStroke *strokes, guint count)
{
    RvViewer *viewer = remote->viewer;
    gboolean is_sent = TRUE;
    /* Not on connecting: one who only watches must not disturb a person's keys. */
    for (gsize i = 0; remote->may_hold_keys && i < G_N_ELEMENTS(modifier_keys); i++)
        is_sent = is_sent && viewer->protocol->hold(viewer, modifier_keys[i], FALSE);
    remote->may_hold_keys = FALSE;
    if (count > 0 && depends_on_locks(strokes[count - 1]))
        is_sent = is_sent && viewer->protocol->set_locks(viewer);

    gboolean is_down[RV_BUTTON_RIGHT + 1] = { 0 };
    for (guint i = 0; is_sent && i < count; i++) {
        be_back_within(remote, LONGEST_ACT_WAIT_MS);
        if (strokes[i].kind == RV_STROKE_BUTTON)
            is_down[strokes[i].a] = strokes[i].b;
        is_sent = !g_cancellable_is_cancelled(viewer->cut) && play_stroke(remote, strokes[i]);
    }
    for (RvButton button = 0; button <= RV_BUTTON_RIGHT; button++)
        is_sent = is_sent && (!is_down[button] || release_button(viewer, button));
    return is_sent && hold(viewer, 0);
}

static gboolean play_what_waits(Remote *remote)
{
    g_mutex_lock(&remote->lock);
    eventfd_read(remote->wake_fd, &(eventfd_t){ 0 });
    g_autoptr(GArray) action = g_steal_pointer(&remote->waiting);
    remote->is_playing = action != NULL;
    g_mutex_unlock(&remote->lock);
    if (!action)
        return TRUE;

    const RvFarStroke *strokes = (RvFarStroke *)action->data;
    RvActOutcome outcome = check(remote->viewer, strokes, action->len);
    if (outcome == RV_ACT_DONE && !play(remote, strokes, action->len))
        outcome = RV_ACT_UNKNOWN;

    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&remote->lock);
    remote->outcome = outcome;
    remote->is_playing = FALSE;
    g_cond_broadcast(&remote->changed);
    return outcome != RV_ACT_UNKNOWN;
}

static void set_up(Remote *remote, gboolean is_up)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&remote->lock);
    remote->is_up = is_up;
    if (!is_up)
        g_clear_pointer(&remote->waiting, g_array_unref);
    g_cond_broadcast(&remote->changed);
}

static void show(Remote *remote, RvFrame *frame)
{
    set_up(remote, TRUE);
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&remote->hub_lock);
    if (remote->hub)
        rv_hub_show(remote->hub, frame);
}

static void lose(Remote *remote, gboolean was_connected)
{
    RvViewer *viewer = remote->viewer;
    set_up(remote, FALSE);
    g_mutex_lock(&remote->lock);
    remote->is_refused = viewer->refusal != NULL;
    g_mutex_unlock(&remote->lock);
    g_autofree char *why = g_strdup_printf(
        was_connected ? "The link to %s was lost. Check the network, and that its server runs."
                      : "%s does not answer. Check the address, and that its server runs.",
        viewer->name);
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&remote->hub_lock);
    if (remote->hub)
        rv_hub_lose(remote->hub, viewer->refusal ? viewer->refusal : why, viewer->refusal != NULL);
}

/* What was aimed at the former size must not be played. */
static void await_new_size(Remote *remote)
{
    set_up(remote, FALSE);
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&remote->hub_lock);
    if (remote->hub)
        rv_hub_expect(remote->hub);
}

static void live_one_link(Remote *remote)
{
    RvViewer *viewer = remote->viewer;
    viewer->modifiers = 0;
    viewer->trust.is_given = FALSE;
    remote->may_hold_keys = remote->may_hold_button = TRUE;
    be_back_within(remote, LONGEST_STEP_MS);
    rv_viewer_has_new_password(viewer); /* so that this link's is not taken for a new one */
    gboolean is_connected = viewer->protocol->connect(viewer);
    while (is_connected && !g_cancellable_is_cancelled(viewer->cut)) {
        /* Without a whole picture, the time runs on. */
        if (viewer->painting.shown)
            be_back_within(remote, LONGEST_STEP_MS);
        if (!viewer->protocol->read(viewer, remote->wake_fd, READ_WAIT_MS))
            break;
        if (remote->is_up && !viewer->painting.shown)
            await_new_size(remote);
        RvFrame *news = rv_painting_take_news(&viewer->painting);
        if (news)
            show(remote, news);
        if (!play_what_waits(remote))
            break;
    }
    lose(remote, is_connected);
    rv_painting_reset(&viewer->painting, NULL, 0, 0);
    viewer->protocol->disconnect(viewer);
}

/* FALSE if there is to be no other link. */
static gboolean rest(Remote *remote, int ms)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&remote->lock);
    remote->due = G_MAXINT64;
    gint64 until = after_ms(ms);
    while (!remote->is_closing && remote->is_refused)
        g_cond_wait(&remote->changed, &remote->lock);
    while (!remote->is_closing && g_cond_wait_until(&remote->changed, &remote->lock, until)) {
    }
    g_cancellable_reset(remote->viewer->cut);
    g_clear_pointer(&remote->viewer->refusal, g_free);
    remote->has_ended = remote->is_closing;
    g_cond_broadcast(&remote->changed);
    return !remote->has_ended;
}

static void clear(gpointer data)
{
    Remote *remote = data;
    rv_viewer_free(remote->viewer);
    close(remote->wake_fd);
    g_mutex_clear(&remote->hub_lock);
    g_mutex_clear(&remote->lock);
    g_cond_clear(&remote->changed);
}

static gpointer keep_linked(gpointer data)
{
    Remote *remote = data;
    /* The libraries write to their sockets with plain write(). */
    sigset_t broken_pipe;
    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken_pipe, NULL);

    int retry_ms = 0;
    do {
        gint64 lasting = after_ms(LONGEST_STEP_MS);
        live_one_link(remote);
        retry_ms = g_get_monotonic_time() > lasting ? 0 : retry_ms * 2;
        retry_ms = CLAMP(retry_ms, FIRST_RETRY_MS, LAST_RETRY_MS);
    } while (rest(remote, retry_ms));
    g_atomic_rc_box_release_full(remote, clear);
    return NULL;
}

static RvActOutcome act(RvDesktop *desktop, const RvFarStroke *strokes, guint count)
{
    Remote *remote = (Remote *)desktop;
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&remote->lock);
    remote->outcome = RV_ACT_DROPPED;
    if (!remote->is_up || remote->is_playing)
        return remote->outcome;
    remote->waiting = g_array_new(FALSE, FALSE, sizeof *strokes);
    g_array_append_vals(remote->waiting, strokes, count);
    eventfd_write(remote->wake_fd, 1);

    gint64 stale = after_ms(LONGEST_ACT_WAIT_MS);
    while (remote->waiting && g_cond_wait_until(&remote->changed, &remote->lock, stale)) {
    }
    g_clear_pointer(&remote->waiting, g_array_unref);
    /* Each stroke is announced, and the watchdog cuts the link when one does not go. */
    while (remote->is_playing && !g_cancellable_is_cancelled(remote->viewer->cut) &&
           g_cond_wait_until(&remote->changed, &remote->lock, after_ms(2 * LONGEST_ACT_WAIT_MS))) {
    }
    return remote->is_playing ? RV_ACT_UNKNOWN : remote->outcome;
}

static void reconsider(RvDesktop *desktop)
{
    Remote *remote = (Remote *)desktop;
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&remote->lock);
    if (!remote->is_refused || !rv_viewer_has_new_password(remote->viewer))
        return;
    remote->is_refused = FALSE;
    rv_hub_expect(remote->hub); /* which outlasts its own call */
    g_cond_broadcast(&remote->changed);
}

static void destroy(RvDesktop *desktop)
{
    Remote *remote = (Remote *)desktop;
    g_mutex_lock(&remote->hub_lock);
    remote->hub = NULL;
    g_mutex_unlock(&remote->hub_lock);

    g_mutex_lock(&remote->lock);
    remote->is_closing = TRUE;
    g_cond_broadcast(&remote->changed);
    eventfd_write(remote->wake_fd, 1);
    gint64 until = after_ms(LONGEST_CLOSE_MS);
    while (!remote->has_ended && g_cond_wait_until(&remote->changed, &remote->lock, until)) {
    }
    gboolean has_ended = remote->has_ended;
    g_mutex_unlock(&remote->lock);

    g_thread_join(remote->watchdog);
    if (has_ended)
        g_thread_join(remote->thread);
    else
        g_thread_unref(remote->thread);
    g_atomic_rc_box_release_full(remote, clear);
}

RvDesktop *rv_remote_start(RvViewer *viewer, RvHub *hub)
{
    static const RvDesktopOps ops = { .act = act, .reconsider = reconsider, .destroy = destroy };
    Remote *remote = g_atomic_rc_box_new0(Remote);
    *remote = (Remote){
        { &ops }, viewer, eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), .hub = hub, .due = G_MAXINT64
    };
    g_mutex_init(&remote->hub_lock);
    g_mutex_init(&remote->lock);
    g_cond_init(&remote->changed);
    viewer->cut = g_cancellable_new();
    remote->watchdog = g_thread_new("link watchdog", watch, remote);
    remote->thread = g_thread_new("link", keep_linked, g_atomic_rc_box_acquire(remote));
    return &remote->desktop;
}
