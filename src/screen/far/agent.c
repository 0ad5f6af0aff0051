#include "screen/far/agent.h"

#include "screen/chord.h"
#include "screen/far/canvas.h"
#include "screen/far/hub.h"
#include "screen/spec.h"

#include <string.h>

enum {
    STALE_MS = 3000,     /* a click rests on a look; a link that dropped is back within it */
    RESEND_MS = 1000,    /* far above a round trip */
    LAST_WORD_MS = 2000, /* for the answer to an action that began just in time */
    STROKE_MS = 10,      /* more than the agent takes for one */
    CHECK_EVERY_MS = 10,
};

static const char OFFLINE[] = "The agent is not connected. Start Léa on that desktop, and check "
                              "that it can reach this server.";
static const char LOCKED[] = "The agent's desktop is locked or disconnected. Unlock it.";

struct RvAgent {
    RvDesktop desktop;
    RvHub *hub;
    RvClock *clock;
    GMutex mutex; /* taken before the hub's */
    GCond news;
    RvAgentSend *send; /* NULL while there is no link */
    gpointer link;
    guint links, beats;
    gint64 heard_ms;
    guint32 start;
    guint32 lag_ms; /* from the agent's clock to ours, with the quickest trip that was seen */
    RvWireBeat beat;
    guint32 last_action;
    gboolean is_pending;
    RvActOutcome outcome;
    guint want;
    GBytes *hot_keys, *pointing; /* the latter is a whole message; or NULL */
    RvCanvas *canvas;            /* NULL until a picture that was asked for begins */
};

static gint64 now_ms(const RvAgent *agent)
{
    return agent->clock->now_ms(agent->clock);
}

GBytes *rv_wire_to_bytes(const RvWireMessage *message)
{
    gsize size = rv_wire_size(message);
    void *bytes = g_malloc(size);
    rv_wire_write(message, bytes);
    return g_bytes_new_take(bytes, size);
}

static void say(const RvAgent *agent, RvWireMessage message)
{
    if (agent->send)
        agent->send(rv_wire_to_bytes(&message), agent->link);
}

static gboolean is_locked(const RvAgent *agent)
{
    return agent->beat.remote_session_status == RV_SESSION_LOCKED;
}

static void say_want(const RvAgent *agent)
{
    RvWireMessage message = { RV_WIRE_WANT };
    message.want = (int)(is_locked(agent) ? agent->want & ~RV_WANT_PICTURES : agent->want);
    message.tail = g_bytes_get_data(agent->hot_keys, &message.tail_size);
    say(agent, message);
}

/* What is on its way of the former picture is then left aside. */
static void start_afresh(RvAgent *agent)
{
    g_clear_pointer(&agent->canvas, rv_canvas_free);
    if (agent->send && !is_locked(agent))
        rv_hub_expect(agent->hub);
    else
        rv_hub_lose(agent->hub, agent->send ? LOCKED : OFFLINE);
}

static void agent_want(RvDesktop *desktop, guint want, const RvWireChord *hot_keys, guint count)
{
    RvAgent *agent = (RvAgent *)desktop;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&agent->mutex);
    g_autoptr(GBytes) former = agent->hot_keys;
    agent->hot_keys = g_bytes_new(hot_keys, count * sizeof *hot_keys);
    guint changed = want ^ agent->want;
    agent->want = want;
    if ((changed & RV_WANT_PICTURES) && agent->send && !is_locked(agent))
        start_afresh(agent);
    if (changed || !g_bytes_equal(former, agent->hot_keys))
        say_want(agent);
}

static void agent_point_out(RvDesktop *desktop, RvWireBox box, const char *words)
{
    RvAgent *agent = (RvAgent *)desktop;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&agent->mutex);
    RvWireMessage message = { RV_WIRE_POINT_OUT, .box = box, .tail = words,
                              .tail_size = strlen(words) };
    g_clear_pointer(&agent->pointing, g_bytes_unref);
    agent->pointing = *words ? rv_wire_to_bytes(&message) : NULL;
    /* The last picture is as old as the question. */
    if (!*words && agent->send && !is_locked(agent))
        start_afresh(agent);
    say(agent, message);
}

static void await_news(RvAgent *agent)
{
    g_cond_wait_until(&agent->news, &agent->mutex,
                      g_get_monotonic_time() + CHECK_EVERY_MS * G_TIME_SPAN_MILLISECOND);
}

static gboolean agent_is_untouched(RvDesktop *desktop)
{
    RvAgent *agent = (RvAgent *)desktop;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&agent->mutex);
    guint beats = agent->beats;
    say(agent, (RvWireMessage){ RV_WIRE_PING });
    for (gint64 until = now_ms(agent) + LAST_WORD_MS;
         agent->send && agent->beats == beats && now_ms(agent) < until;)
        await_news(agent);
    return agent->beats != beats && !agent->beat.is_touched;
}

static gint64 longest_ms(const RvFarStroke *strokes, guint count)
{
    gint64 ms = 0;
    for (guint i = 0; i < count; i++)
        ms += strokes[i].kind == RV_STROKE_PAUSE ? strokes[i].a : STROKE_MS;
    return ms;
}

static RvActOutcome agent_act(RvDesktop *desktop, const RvFarStroke *strokes, guint count)
{
    RvAgent *agent = (RvAgent *)desktop;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&agent->mutex);
    if (!agent->send || is_locked(agent))
        return RV_ACT_DROPPED;
    gint64 sent_ms = now_ms(agent);
    gint64 until = sent_ms + STALE_MS + longest_ms(strokes, count) + LAST_WORD_MS;
    RvWireMessage message = {
        RV_WIRE_ACT, .act = { ++agent->last_action, (guint32)sent_ms - agent->lag_ms + STALE_MS },
        .tail = strokes, .tail_size = count * sizeof *strokes
    };
    agent->is_pending = TRUE;
    agent->outcome = RV_ACT_UNKNOWN;
    say(agent, message);
    for (guint link = agent->links; agent->is_pending && now_ms(agent) < until; await_news(agent)) {
        gboolean is_due = link != agent->links || now_ms(agent) - sent_ms >= RESEND_MS;
        if (is_due && agent->beat.remote_session_status != RV_SESSION_FROZEN_SUSPECTED) {
            say(agent, message);
            link = agent->links;
            sent_ms = now_ms(agent);
        }
    }
    agent->is_pending = FALSE;
    return agent->outcome;
}

static void agent_destroy(RvDesktop *desktop)
{
    RvAgent *agent = (RvAgent *)desktop;
    g_clear_pointer(&agent->canvas, rv_canvas_free);
    g_clear_pointer(&agent->pointing, g_bytes_unref);
    g_bytes_unref(agent->hot_keys);
    g_mutex_clear(&agent->mutex);
    g_cond_clear(&agent->news);
    g_free(agent);
}

static const RvDesktopOps agent_ops = {
    .act = agent_act,
    .want = agent_want,
    .point_out = agent_point_out,
    .is_untouched = agent_is_untouched,
    .destroy = agent_destroy,
};

RvAgent *rv_agent_new(const char *name, RvClock *clock)
{
    g_autofree char *hub_name = rv_spec_name_agent(name);
    RvHub *hub = rv_hub_new(hub_name);
    if (!hub)
        return NULL;
    RvAgent *agent = g_new(RvAgent, 1);
    *agent = (RvAgent){ { &agent_ops }, hub, clock, .hot_keys = g_bytes_new(NULL, 0) };
    start_afresh(agent);
    rv_hub_start(hub, &agent->desktop);
    return agent;
}

void rv_agent_free(RvAgent *agent)
{
    g_mutex_lock(&agent->mutex);
    agent->send = NULL;
    agent->is_pending = FALSE;
    g_mutex_unlock(&agent->mutex);
    rv_hub_free(agent->hub);
}

void rv_agent_attach(RvAgent *agent, const RvWireMessage *hello, RvAgentSend *send, gpointer link)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&agent->mutex);
    if (agent->links == 0 || hello->hello.start != agent->start) {
        agent->is_pending = FALSE;
        agent->last_action = hello->hello.last_action;
    }
    /* It never got the action, and a person has been at the screen that it was aimed at. */
    if (agent->is_pending && hello->hello.beat.is_touched &&
        hello->hello.last_action < agent->last_action) {
        agent->is_pending = FALSE;
        agent->outcome = RV_ACT_DROPPED;
    }
    /* It may have worked for another server meanwhile. */
    agent->last_action = MAX(agent->last_action, hello->hello.last_action);
    agent->start = hello->hello.start;
    agent->send = send;
    agent->link = link;
    agent->links++;
    agent->beat = hello->hello.beat;
    agent->heard_ms = now_ms(agent);
    agent->lag_ms = (guint32)agent->heard_ms - agent->beat.clock_ms;
    start_afresh(agent);
    say_want(agent);
    if (agent->pointing)
        send(g_bytes_ref(agent->pointing), link);
    g_cond_broadcast(&agent->news);
}

void rv_agent_detach(RvAgent *agent)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&agent->mutex);
    agent->send = NULL;
    start_afresh(agent);
}

static void take_beat(RvAgent *agent, RvWireBeat beat)
{
    enum { DRIFT_MS = 1 }; /* between two beats: ten times what two clocks part by */
    gboolean was_locked = is_locked(agent);
    agent->beat = beat;
    agent->beats++;
    gint32 later_ms = (gint32)((guint32)agent->heard_ms - beat.clock_ms - agent->lag_ms);
    agent->lag_ms += MIN(later_ms, DRIFT_MS);
    if (was_locked != is_locked(agent)) {
        start_afresh(agent);
        say_want(agent);
    }
}

static void take_event(const RvAgent *agent, RvWireEvent heard)
{
    static const RvEventKind kinds[] = {
        [RV_HEARD_MOVE] = RV_EVENT_MOVE,       [RV_HEARD_PRESS] = RV_EVENT_PRESS,
        [RV_HEARD_RELEASE] = RV_EVENT_RELEASE, [RV_HEARD_WHEEL] = RV_EVENT_WHEEL,
        [RV_HEARD_TEXT] = RV_EVENT_TEXT,       [RV_HEARD_CHORD] = RV_EVENT_CHORD,
        [RV_HEARD_NOD] = RV_EVENT_NOD,
    };
    gint32 age_ms = (gint32)((guint32)agent->heard_ms - heard.clock_ms - agent->lag_ms);
    RvEvent event = { kinds[heard.kind], .time_ms = agent->heard_ms - MAX(age_ms, 0),
                      .at = { heard.x, heard.y } };
    if (heard.kind == RV_HEARD_PRESS || heard.kind == RV_HEARD_RELEASE) {
        event.button = heard.a;
        event.modifiers = heard.b;
    } else if (heard.kind == RV_HEARD_WHEEL) {
        event.wheel_x = heard.a;
        event.wheel_y = heard.b;
    } else if (heard.kind == RV_HEARD_TEXT) {
        g_unichar_to_utf8(heard.a, event.text);
    } else if (heard.kind == RV_HEARD_CHORD) {
        rv_chord_format((RvChord){ heard.b, heard.a }, event.text);
    }
    rv_hub_hear(agent->hub, &event);
}

static gboolean begin_picture(RvAgent *agent, const RvWireMessage *message)
{
    g_clear_pointer(&agent->canvas, rv_canvas_free);
    return !(agent->want & RV_WANT_PICTURES) || is_locked(agent) ||
           (agent->canvas = rv_canvas_new(message));
}

static void end_picture(const RvAgent *agent)
{
    say(agent, (RvWireMessage){ RV_WIRE_SEEN });
    g_autoptr(RvFrame) frame = agent->canvas ? rv_canvas_copy(agent->canvas) : NULL;
    if (frame)
        rv_hub_show(agent->hub, frame);
}

gboolean rv_agent_receive(RvAgent *agent, const RvWireMessage *message)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&agent->mutex);
    agent->heard_ms = now_ms(agent);
    switch (message->kind) {
    case RV_WIRE_DESKTOP:
        return begin_picture(agent, message);
    case RV_WIRE_TILE:
        return !agent->canvas || rv_canvas_paint(agent->canvas, message);
    case RV_WIRE_FRAME:
        end_picture(agent);
        return TRUE;
    case RV_WIRE_EVENT:
        take_event(agent, message->event);
        return TRUE;
    case RV_WIRE_BEAT:
        take_beat(agent, message->beat);
        break;
    case RV_WIRE_ACK:
        if (agent->is_pending && message->ack.number == agent->last_action) {
            agent->is_pending = FALSE;
            agent->outcome = message->ack.outcome;
        }
        break;
    default:
        return FALSE;
    }
    g_cond_broadcast(&agent->news);
    return TRUE;
}

gboolean rv_agent_ping(RvAgent *agent)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&agent->mutex);
    say(agent, (RvWireMessage){ RV_WIRE_PING });
    return now_ms(agent) - agent->heard_ms < RV_WIRE_SILENCE_MS;
}

const char *rv_agent_get_status(RvAgent *agent)
{
    static const char *const names[] = { [RV_SESSION_OK] = "ok",
                                         [RV_SESSION_FROZEN_SUSPECTED] = "frozen_suspected",
                                         [RV_SESSION_LOCKED] = "locked" };
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&agent->mutex);
    return agent->send ? names[agent->beat.remote_session_status] : "offline";
}
