/* The server's side of an agent, from the screen that a run holds to the messages on the link. */
#include "noise.h"
#include "screen/far/agent.h"
#include "screen/screen.h"
#include "screen/wire/tile.h"

#include <string.h>

enum { SHADE_STEP = 25 }; /* so that only 0 is black */
enum { SIDE = 200, AGENT_LEAD_MS = 777000, RESEND_MS = 1000, STALE_MS = 3000, LONG_MS = 60000 };

typedef struct {
    RvClock clock;
    _Atomic gint64 now_ms;
    _Atomic guint readings;
    RvAgent *agent;
    GAsyncQueue *sent; /* GBytes */
    GBytes *last;
    gboolean is_touched;
    RvScreen *screen;
    GThread *caller;
    _Atomic gboolean has_returned;
} Desk;

static gint64 read_clock(RvClock *clock)
{
    ((Desk *)clock)->readings++;
    return ((Desk *)clock)->now_ms;
}

static void queue_message(GBytes *message, gpointer desk)
{
    g_async_queue_push(((Desk *)desk)->sent, message);
}

static RvWireBeat beat_of(const Desk *desk, RvSessionStatus status)
{
    return (RvWireBeat){ (guint32)desk->now_ms + AGENT_LEAD_MS, status, desk->is_touched };
}

static void say(Desk *desk, RvWireMessage message)
{
    g_assert_true(rv_agent_receive(desk->agent, &message));
}

static void dial(Desk *desk, guint32 start, guint32 last_action)
{
    RvWireMessage hello = { RV_WIRE_HELLO, .hello = { RV_WIRE_VERSION, start, last_action,
                                                      beat_of(desk, RV_SESSION_OK) } };
    rv_agent_attach(desk->agent, &hello, queue_message, desk);
}

/* Passes over other kinds. The kind is 0 if there is none, and it is not to wait. */
static RvWireMessage next(Desk *desk, RvWireKind kind, gboolean waits)
{
    RvWireMessage message = { 0 };
    while (message.kind != kind) {
        g_bytes_unref(desk->last);
        if (!(desk->last = (waits ? g_async_queue_pop : g_async_queue_try_pop)(desk->sent)))
            return (RvWireMessage){ 0 };
        g_assert_true(rv_wire_parse(g_bytes_get_data(desk->last, NULL),
                                    g_bytes_get_size(desk->last), &message));
    }
    return message;
}

static void paint(Desk *desk, guint8 shade)
{
    static guint8 pixels[SIDE * RV_PIXEL_BYTES];
    static guint8 packed[RV_TILE_LONGEST_PACKED];
    RvWireBox line = { 0, 0, SIDE, 1 };
    memset(pixels, shade * SHADE_STEP, sizeof pixels);
    say(desk, (RvWireMessage){ RV_WIRE_TILE, .box = line, .tail = packed,
                               .tail_size = rv_tile_pack(pixels, SIDE, line, packed) });
    say(desk, (RvWireMessage){ RV_WIRE_FRAME });
}

static void show(Desk *desk, guint8 shade)
{
    say(desk, (RvWireMessage){ RV_WIRE_DESKTOP, .box = { -SIDE, 0, SIDE, SIDE } });
    paint(desk, shade);
}

/* That of the new picture; -1 if there is none. */
static int grab_shade(const Desk *desk)
{
    g_autoptr(RvFrame) frame = NULL;
    g_assert_cmpint(rv_screen_grab(desk->screen, &frame, NULL), !=, RV_GRAB_LOST);
    return frame ? *rv_frame_get_row(frame, 0) / SHADE_STEP : -1;
}

static gpointer open_and_claim(gpointer spec)
{
    RvScreen *screen = rv_screen_open(spec, NULL);
    g_assert_true(rv_screen_claim(screen, NULL));
    return screen;
}

static void set_up(Desk *desk, gconstpointer unused G_GNUC_UNUSED)
{
    g_autofree char *name = g_uuid_string_random();
    g_autofree char *spec = g_strconcat("agent://", name, NULL);
    desk->clock.now_ms = read_clock;
    desk->sent = g_async_queue_new_full((GDestroyNotify)g_bytes_unref);
    desk->agent = rv_agent_new(name, &desk->clock);
    dial(desk, 1, 40);
    GThread *opener = g_thread_new("opener", open_and_claim, spec);
    while (!(next(desk, RV_WIRE_WANT, TRUE).want & RV_WANT_PICTURES))
        ;
    show(desk, 1);
    next(desk, RV_WIRE_PING, TRUE);
    say(desk, (RvWireMessage){ RV_WIRE_BEAT, .beat = beat_of(desk, RV_SESSION_OK) });
    desk->screen = g_thread_join(opener);
    g_assert_cmpint(grab_shade(desk), ==, 1);
}

static void tear_down(Desk *desk, gconstpointer unused G_GNUC_UNUSED)
{
    rv_screen_free(desk->screen);
    rv_agent_free(desk->agent);
    g_async_queue_unref(desk->sent);
    g_bytes_unref(desk->last);
}

static gpointer press(gpointer data)
{
    Desk *desk = data;
    GError *error = NULL;
    rv_screen_chord(desk->screen, "Return", &error);
    desk->has_returned = TRUE;
    return error;
}

static RvWireMessage begin_action(Desk *desk)
{
    desk->has_returned = FALSE;
    desk->caller = g_thread_new("caller", press, desk);
    return next(desk, RV_WIRE_ACT, TRUE);
}

static void acknowledge(Desk *desk, guint32 number, RvActOutcome outcome)
{
    say(desk, (RvWireMessage){ RV_WIRE_ACK, .ack = { number, outcome } });
}

/* Returns once the watchdog has had a few turns at that time. */
static void pass_time(Desk *desk, int ms)
{
    enum { READINGS = 10 };
    desk->now_ms += ms;
    for (guint since = desk->readings; desk->readings < since + READINGS && !desk->has_returned;)
        g_usleep(G_TIME_SPAN_MILLISECOND);
}

static void test_silence_repeats_the_same_action(Desk *desk, gconstpointer unused G_GNUC_UNUSED)
{
    RvWireMessage first = begin_action(desk);
    g_assert_cmpuint(first.act.number, ==, 41);
    g_assert_cmpuint(first.act.stale_ms, ==, AGENT_LEAD_MS + STALE_MS);
    acknowledge(desk, 40, RV_ACT_DONE);
    pass_time(desk, RESEND_MS - 1);
    g_assert_cmpint(next(desk, RV_WIRE_ACT, FALSE).kind, ==, 0);
    pass_time(desk, 1);
    RvWireMessage again = next(desk, RV_WIRE_ACT, TRUE);
    g_assert_cmpmem(&again.act, sizeof again.act, &first.act, sizeof first.act);
    acknowledge(desk, 41, RV_ACT_DONE);
    g_assert_null(g_thread_join(desk->caller));
    g_assert_cmpint(grab_shade(desk), ==, -1);
}

static void test_freeze_repeats_nothing(Desk *desk, gconstpointer unused G_GNUC_UNUSED)
{
    begin_action(desk);
    say(desk, (RvWireMessage){ RV_WIRE_BEAT, .beat = beat_of(desk, RV_SESSION_FROZEN_SUSPECTED) });
    pass_time(desk, 2 * RESEND_MS);
    pass_time(desk, LONG_MS);
    g_assert_null(g_thread_join(desk->caller));
    /* Nor is anything else sent, until the run has looked and seen that it cannot be sure. */
    g_assert_null(press(desk));
    g_assert_cmpint(next(desk, RV_WIRE_ACT, FALSE).kind, ==, 0);
    g_assert_cmpint(grab_shade(desk), ==, 0);
    g_assert_cmpint(grab_shade(desk), ==, 1);
}

static void test_new_link_repeats_it(Desk *desk, gconstpointer unused G_GNUC_UNUSED)
{
    RvWireMessage first = begin_action(desk);
    rv_agent_detach(desk->agent);
    dial(desk, 1, 41);
    RvWireMessage again = next(desk, RV_WIRE_ACT, TRUE);
    g_assert_cmpmem(&again.act, sizeof again.act, &first.act, sizeof first.act);
    acknowledge(desk, 41, RV_ACT_DONE);
    g_assert_null(g_thread_join(desk->caller));
    show(desk, 2);
    /* This press rests on a picture from before the cut. */
    g_assert_null(press(desk));
    g_assert_cmpint(next(desk, RV_WIRE_ACT, FALSE).kind, ==, 0);
    g_assert_cmpint(grab_shade(desk), ==, 0);
    g_assert_cmpint(grab_shade(desk), ==, 2);
}

static void count_missed(const RvEvent *event, gpointer count)
{
    *(int *)count += event->kind == RV_EVENT_MISSED;
}

static gpointer grab_aside(gpointer desk)
{
    return GINT_TO_POINTER(grab_shade(desk));
}

static void test_person_in_a_cut(Desk *desk, gconstpointer unused G_GNUC_UNUSED)
{
    static int missed;
    g_assert_true(rv_screen_listen(desk->screen, NULL, count_missed, &missed, NULL));
    begin_action(desk);
    rv_agent_detach(desk->agent);
    desk->is_touched = TRUE;
    dial(desk, 1, 40);
    g_assert_null(g_thread_join(desk->caller));
    g_assert_cmpint(next(desk, RV_WIRE_ACT, FALSE).kind, ==, 0);
    g_assert_cmpint(grab_shade(desk), ==, 0);
    show(desk, 2);
    GThread *caller = g_thread_new("caller", grab_aside, desk);
    next(desk, RV_WIRE_PING, TRUE);
    say(desk, (RvWireMessage){ RV_WIRE_BEAT, .beat = beat_of(desk, RV_SESSION_OK) });
    g_assert_cmpint(GPOINTER_TO_INT(g_thread_join(caller)), ==, -1);
    g_assert_cmpint(missed, ==, 1);
    g_assert_cmpint(grab_shade(desk), ==, 2);
}

static void test_restarted_agent_gets_no_repeat(Desk *desk, gconstpointer unused G_GNUC_UNUSED)
{
    begin_action(desk);
    rv_agent_detach(desk->agent);
    dial(desk, 2, 0);
    g_assert_null(g_thread_join(desk->caller));
    g_assert_cmpint(next(desk, RV_WIRE_ACT, FALSE).kind, ==, 0);
    show(desk, 2);
    g_assert_cmpint(grab_shade(desk), ==, 0);
    g_assert_cmpint(grab_shade(desk), ==, 2);
    g_assert_cmpuint(begin_action(desk).act.number, ==, 1);
    acknowledge(desk, 1, RV_ACT_HALTED);
    g_autoptr(GError) error = g_thread_join(desk->caller);
    g_assert_error(error, RV_ERROR, RV_ERROR_STOPPED);
}

static void test_lock_is_black_and_takes_no_input(Desk *desk, gconstpointer unused G_GNUC_UNUSED)
{
    say(desk, (RvWireMessage){ RV_WIRE_BEAT, .beat = beat_of(desk, RV_SESSION_LOCKED) });
    g_assert_null(press(desk));
    g_assert_cmpint(next(desk, RV_WIRE_ACT, FALSE).kind, ==, 0);
    g_assert_cmpint(grab_shade(desk), ==, 0);
    show(desk, 9);
    g_assert_cmpint(grab_shade(desk), ==, -1);
    say(desk, (RvWireMessage){ RV_WIRE_BEAT, .beat = beat_of(desk, RV_SESSION_OK) });
    paint(desk, 8); /* of no whole picture */
    g_assert_cmpint(grab_shade(desk), ==, -1);
    show(desk, 2);
    g_assert_cmpint(grab_shade(desk), ==, 2);
}

static gpointer click(gpointer desk)
{
    g_assert_true(rv_screen_click(((Desk *)desk)->screen, RV_BUTTON_LEFT, 1, 0, NULL));
    return NULL;
}

static void test_click_makes_up_for_a_lost_move(Desk *desk, gconstpointer unused G_GNUC_UNUSED)
{
    rv_agent_detach(desk->agent);
    g_assert_true(rv_screen_move(desk->screen, (RvDesktopPoint){ -30, 40 }, NULL));
    dial(desk, 1, 40);
    show(desk, 2);
    g_assert_cmpint(grab_shade(desk), ==, 0);
    g_assert_cmpint(grab_shade(desk), ==, 2);
    GThread *caller = g_thread_new("caller", click, desk);
    RvWireMessage act = next(desk, RV_WIRE_ACT, TRUE);
    static const RvFarStroke wanted[] = { { RV_STROKE_MOVE, -30, 40 },
                                          { RV_STROKE_BUTTON, RV_BUTTON_LEFT, TRUE },
                                          { RV_STROKE_BUTTON, RV_BUTTON_LEFT, FALSE } };
    g_assert_cmpmem(act.tail, act.tail_size, wanted, sizeof wanted);
    acknowledge(desk, act.act.number, RV_ACT_DONE);
    g_thread_join(caller);
}

static gpointer answer_question(gpointer data)
{
    const Desk *desk = data;
    g_assert_true(rv_screen_point_out(desk->screen, (RvBox){ 10, 20, 30, 40 }, "Click?", NULL));
    g_assert_true(rv_screen_point_out(desk->screen, (RvBox){ 0 }, NULL, NULL));
    return GINT_TO_POINTER(grab_shade(desk));
}

static void test_answer_gets_a_new_picture(Desk *desk, gconstpointer unused G_GNUC_UNUSED)
{
    GThread *caller = g_thread_new("caller", answer_question, desk);
    g_assert_cmpint(next(desk, RV_WIRE_POINT_OUT, TRUE).box.x, ==, 10 - SIDE);
    g_assert_cmpuint(next(desk, RV_WIRE_POINT_OUT, TRUE).tail_size, ==, 0);
    paint(desk, 8);
    show(desk, 2);
    g_assert_cmpint(GPOINTER_TO_INT(g_thread_join(caller)), ==, 2);
}

static void test_silent_link_is_dead(Desk *desk, gconstpointer unused G_GNUC_UNUSED)
{
    desk->now_ms += RV_WIRE_SILENCE_MS - 1;
    g_assert_true(rv_agent_ping(desk->agent));
    desk->now_ms++;
    g_assert_false(rv_agent_ping(desk->agent));
}

static void test_noise_leaves_it_sound(Desk *desk, gconstpointer unused G_GNUC_UNUSED)
{
    enum { ROUNDS = 100000, WIDEST = 2000 };
    g_autoptr(GRand) random = g_rand_new_with_seed(13);
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(GBytes) bytes = noisy_message(random);
        RvWireMessage message;
        if (!rv_wire_parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &message) ||
            (message.kind == RV_WIRE_DESKTOP &&
             MAX(message.box.width, message.box.height) > WIDEST))
            continue;
        gboolean is_taken = rv_agent_receive(desk->agent, &message);
        g_assert_false(is_taken && (message.kind == RV_WIRE_ACT || message.kind == RV_WIRE_HELLO));
    }
    rv_agent_detach(desk->agent);
    dial(desk, 1, 40);
    g_assert_cmpint(grab_shade(desk), ==, 0);
    show(desk, 2);
    g_assert_cmpint(grab_shade(desk), ==, 2);
    RvWireMessage huge = { RV_WIRE_DESKTOP,
                           .box = { 0, 0, RV_WIRE_LONGEST_SIDE, RV_WIRE_LONGEST_SIDE } };
    g_assert_false(rv_agent_receive(desk->agent, &huge));
}

#define ADD(path, test) g_test_add(path, Desk, NULL, set_up, test, tear_down)

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD("/watchdog/silence-repeats-the-same-action", test_silence_repeats_the_same_action);
    ADD("/watchdog/a-freeze-repeats-nothing", test_freeze_repeats_nothing);
    ADD("/watchdog/a-new-link-repeats-it", test_new_link_repeats_it);
    ADD("/watchdog/a-restarted-agent-gets-no-repeat", test_restarted_agent_gets_no_repeat);
    ADD("/link/a-person-in-a-cut-is-heard-before-seen", test_person_in_a_cut);
    ADD("/link/a-lock-is-black", test_lock_is_black_and_takes_no_input);
    ADD("/link/a-click-makes-up-for-a-lost-move", test_click_makes_up_for_a_lost_move);
    ADD("/link/an-answer-gets-a-new-picture", test_answer_gets_a_new_picture);
    ADD("/link/silence-is-death", test_silent_link_is_dead);
    ADD("/link/fuzzed", test_noise_leaves_it_sound);
    return g_test_run();
}
