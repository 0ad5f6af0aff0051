#include "core/talk.h"

#include <glib.h>

enum { RUN = RV_WANT_PICTURES | RV_WANT_EVENTS | RV_WANT_RUNNING, IN_TIME_MS = 3000 };

static const RvWireEvent STOP = { RV_HEARD_CHORD, .a = RV_KEYSYM_STOP, .b = RV_CTRL_SHIFT };
static const RvWireEvent LETTER = { RV_HEARD_TEXT, .a = 'a' };
static const RvFarStroke CLICK[] = { { RV_STROKE_BUTTON, 0, 1 }, { RV_STROKE_BUTTON, 0, 0 } };

static RvTalk talk;
static uint32_t now_ms;

static void give(RvWireMessage message)
{
    message.tail = message.tail ? message.tail : "";
    g_assert_true(rv_talk_receive(&talk, &message, now_ms));
}

static void want(int what)
{
    give((RvWireMessage){ RV_WIRE_WANT, .want = what });
}

static void ask(uint32_t number, uint32_t stale_ms)
{
    give((RvWireMessage){ RV_WIRE_ACT, .act = { number, stale_ms }, .tail = CLICK,
                          .tail_size = sizeof CLICK });
}

static void relink(void)
{
    rv_talk_end(&talk);
    rv_talk_begin(&talk);
}

/* Of kind 0 if there is none. */
static RvWireMessage next(void)
{
    RvWireMessage message = { 0 };
    g_autofree RvLetter *letter = rv_talk_take(&talk);
    g_assert_true(!letter || rv_wire_parse(letter->bytes, letter->size, &message));
    return message;
}

/* As the hands do. */
static RvActOutcome act(void)
{
    g_assert_true(talk.ledger.is_waiting);
    RvActOutcome outcome = rv_talk_begin_action(&talk, now_ms, false);
    rv_talk_acknowledge(&talk, talk.ledger.number, outcome);
    return outcome;
}

static RvActOutcome click(void)
{
    ask(talk.ledger.number + 1, now_ms + IN_TIME_MS);
    RvActOutcome outcome = act();
    rv_outbox_clear(&talk.urgent);
    return outcome;
}

static RvWireBeat ping(void)
{
    give((RvWireMessage){ RV_WIRE_PING });
    RvWireMessage beat = next();
    g_assert_cmpint(beat.kind, ==, RV_WIRE_BEAT);
    return beat.beat;
}

static void show(uint32_t reel)
{
    RvOutbox frame = { 0 };
    rv_outbox_add(&frame, (RvWireMessage){ RV_WIRE_FRAME });
    rv_talk_show(&talk, reel, &frame);
}

static void answers_a_repeat_without_acting(void)
{
    ask(1, now_ms + IN_TIME_MS);
    g_assert_cmpint(rv_talk_begin_action(&talk, now_ms, false), ==, RV_ACT_DONE);
    ask(1, now_ms + IN_TIME_MS);
    g_assert_cmpint(next().kind, ==, 0);
    rv_talk_end(&talk);
    rv_talk_acknowledge(&talk, 1, RV_ACT_NO_KEY);
    rv_talk_begin(&talk);
    ask(1, now_ms + IN_TIME_MS);
    g_assert_false(talk.ledger.is_waiting);
    RvWireMessage ack = next();
    g_assert_cmpint(ack.ack.outcome, ==, RV_ACT_NO_KEY);
    g_assert_cmpint(next().kind, ==, 0);
}

static void never_says_that_an_older_action_was_dropped(void)
{
    click();
    click();
    ask(1, now_ms + IN_TIME_MS);
    g_assert_cmpint(next().ack.outcome, ==, RV_ACT_UNKNOWN);
}

static void drops_what_is_stale_or_barred(void)
{
    ask(1, now_ms + IN_TIME_MS);
    now_ms += IN_TIME_MS;
    g_assert_cmpint(act(), ==, RV_ACT_DROPPED);
    ask(2, now_ms + IN_TIME_MS);
    g_assert_cmpint(rv_talk_begin_action(&talk, now_ms, true), ==, RV_ACT_DROPPED);
    talk.health.is_locked = true;
    g_assert_cmpint(click(), ==, RV_ACT_DROPPED);
}

static void acts_at_most_once_whatever_the_link_does(void)
{
    enum { ACTIONS = 3000 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    uint32_t stale_ms[ACTIONS + 1] = { 0 };
    int times[ACTIONS + 1] = { 0 }, done = 0;
    for (int latest = 1; latest < ACTIONS; now_ms += g_rand_int_range(random, 0, 1500)) {
        int number = MAX(1, latest - g_rand_int_range(random, 0, 4) / 2);
        stale_ms[number] = stale_ms[number] ? stale_ms[number] : now_ms + IN_TIME_MS;
        int move = g_rand_int_range(random, 0, 6);
        if (move < 2)
            ask(number, stale_ms[number]);
        latest += move == 2;
        if (move == 3)
            relink();
        if (move > 3 && talk.ledger.is_waiting && act() == RV_ACT_DONE) {
            g_assert_cmpint(++times[talk.ledger.number], ==, 1);
            g_assert_cmpint((int32_t)(stale_ms[talk.ledger.number] - now_ms), >, 0);
            done++;
        }
        for (RvWireMessage ack; (ack = next()).kind;)
            if (ack.ack.outcome != RV_ACT_UNKNOWN)
                g_assert_cmpint(times[ack.ack.number], ==, ack.ack.outcome == RV_ACT_DONE);
    }
    g_assert_cmpint(done, >, ACTIONS / 4);
}

static void halts_until_the_run_lets_go(void)
{
    want(RUN);
    g_assert_true(rv_talk_is_hot_key(&talk, STOP));
    rv_talk_hear(&talk, STOP);
    g_assert_cmpint(click(), ==, RV_ACT_HALTED);
    relink();
    want(RUN);
    g_assert_cmpint(click(), ==, RV_ACT_HALTED);
    want(0);
    g_assert_false(rv_talk_is_hot_key(&talk, STOP));
    want(RUN);
    g_assert_cmpint(click(), ==, RV_ACT_DONE);
}

static void tells_of_a_stop_made_without_a_link(void)
{
    want(RUN);
    rv_talk_end(&talk);
    g_assert_true(rv_talk_is_hot_key(&talk, STOP));
    rv_talk_hear(&talk, STOP);
    rv_talk_hear(&talk, LETTER);
    rv_talk_begin(&talk);
    want(RUN);
    g_assert_cmpint(next().event.a, ==, RV_KEYSYM_STOP);
    want(RUN);
    g_assert_cmpint(next().kind, ==, 0);
}

static void keeps_a_stop_for_a_run_that_comes_back_late(void)
{
    for (int pings = RV_GRACE_PINGS - 1; pings <= RV_GRACE_PINGS; pings++) {
        want(RUN);
        rv_talk_hear(&talk, STOP);
        relink();
        want(0);
        for (int i = 0; i < pings; i++)
            ping();
        want(RV_WANT_RUNNING);
        want(RUN);
        g_assert_cmpint(next().event.a, ==, pings < RV_GRACE_PINGS ? RV_KEYSYM_STOP : 0);
    }
}

static void keeps_quiet_unless_events_are_wanted(void)
{
    g_assert_true(ping().is_touched);
    want(RV_WANT_PICTURES);
    click();
    g_assert_false(ping().is_touched);
    rv_talk_hear(&talk, LETTER);
    g_assert_true(ping().is_touched);
}

static void knows_the_hot_keys(void)
{
    RvWireEvent no = { RV_HEARD_CHORD, .a = RV_KEYSYM_NO, .b = RV_CTRL_SHIFT };
    give((RvWireMessage){ RV_WIRE_WANT, .want = RV_WANT_EVENTS,
                          .tail = &(RvWireChord){ no.a, no.b }, .tail_size = sizeof(RvWireChord) });
    g_assert_true(rv_talk_is_hot_key(&talk, no));
    no.b = RV_MODIFIER_CTRL;
    g_assert_false(rv_talk_is_hot_key(&talk, no));
}

static void sends_one_frame_for_each_seen(void)
{
    g_assert_false(rv_talk_may_shoot(&talk, now_ms));
    want(RUN);
    g_assert_true(rv_talk_may_shoot(&talk, now_ms));
    show(talk.reel);
    want(0);
    want(RUN);
    g_assert_false(rv_talk_may_shoot(&talk, now_ms));
    give((RvWireMessage){ RV_WIRE_SEEN });
    g_assert_true(rv_talk_may_shoot(&talk, now_ms));
    show(talk.reel);
    relink();
    want(RUN);
    g_assert_true(rv_talk_may_shoot(&talk, now_ms));
}

static void drops_a_frame_of_an_ended_reel(void)
{
    want(RUN);
    uint32_t reel = talk.reel;
    want(RV_WANT_PICTURES);
    g_assert_cmpuint(talk.reel, ==, reel);
    want(0);
    want(RUN);
    show(reel);
    g_assert_cmpint(next().kind, ==, 0);
    g_assert_true(rv_talk_may_shoot(&talk, now_ms));
}

static void sends_an_event_before_a_frame(void)
{
    want(RUN);
    show(talk.reel);
    rv_talk_hear(&talk, LETTER);
    g_assert_cmpint(next().kind, ==, RV_WIRE_EVENT);
    g_assert_cmpint(next().kind, ==, RV_WIRE_FRAME);
}

static void takes_no_picture_of_its_own_windows(void)
{
    want(RUN);
    give((RvWireMessage){ RV_WIRE_POINT_OUT, .tail = "Save", .tail_size = 4 });
    g_assert_false(rv_talk_may_shoot(&talk, now_ms));
    uint32_t reel = talk.reel;
    give((RvWireMessage){ RV_WIRE_POINT_OUT });
    g_assert_cmpuint(talk.reel, !=, reel);
    talk.is_covered = true;
    g_assert_false(rv_talk_may_shoot(&talk, now_ms));
    talk.is_covered = false;
    talk.uncovered_ms = now_ms;
    g_assert_false(rv_talk_may_shoot(&talk, now_ms + RV_REPAINT_MS - 1));
    g_assert_true(rv_talk_may_shoot(&talk, now_ms + RV_REPAINT_MS));
}

static void freeze(void)
{
    click();
    rv_health_see(&talk.health, false, now_ms += RV_FROZEN_AFTER_MS - 1);
    g_assert_cmpint(ping().remote_session_status, ==, RV_SESSION_OK);
    click();
    rv_health_see(&talk.health, false, ++now_ms);
    g_assert_cmpint(ping().remote_session_status, ==, RV_SESSION_FROZEN_SUSPECTED);
}

static void suspects_a_freeze_until_something_changes(void)
{
    freeze();
    rv_health_see(&talk.health, true, now_ms);
    rv_health_see(&talk.health, false, now_ms += 2 * RV_FROZEN_AFTER_MS);
    g_assert_cmpint(ping().remote_session_status, ==, RV_SESSION_OK);
    talk.health.is_hung = true;
    g_assert_cmpint(ping().remote_session_status, ==, RV_SESSION_FROZEN_SUSPECTED);
    talk.health.is_blind = true;
    g_assert_cmpint(ping().remote_session_status, ==, RV_SESSION_LOCKED);
}

static void forgets_a_freeze_that_nobody_watches(void)
{
    want(RUN);
    freeze();
    want(0);
    g_assert_cmpint(ping().remote_session_status, ==, RV_SESSION_OK);
}

static bool ends_with_a_bubble(void)
{
    g_assert_false(rv_health_take_bubble(&talk.health, true, now_ms));
    return rv_health_take_bubble(&talk.health, false, now_ms);
}

static void tells_of_a_freeze_after_the_run_and_seldom(void)
{
    g_assert_false(ends_with_a_bubble());
    freeze();
    g_assert_true(ends_with_a_bubble());
    g_assert_false(ends_with_a_bubble());
    now_ms += RV_BUBBLE_AGAIN_MS;
    g_assert_true(ends_with_a_bubble());
}

/* Sound messages with a few bytes spoilt, or cut short. The sanitizers judge too. */
static void survives_spoilt_messages(void)
{
    g_autofree char *words = g_strnfill(RV_WIRE_LONGEST_TEXT, 'w');
    const RvWireChord chords[RV_WIRE_MOST_HOT_KEYS] = { { 'a', 1 }, { 'b', 2 } };
    const RvWireMessage seeds[] = {
        { RV_WIRE_PING },
        { RV_WIRE_WANT, .want = RUN, .tail = chords, .tail_size = 2 * sizeof *chords },
        { RV_WIRE_ACT, .act = { 1, now_ms + 1 }, .tail = CLICK, .tail_size = sizeof CLICK },
        { RV_WIRE_POINT_OUT, .box = { 1, 2, 3, 4 }, .tail = words, .tail_size = strlen(words) },
        { RV_WIRE_NOTICE, .tail = words, .tail_size = strlen(words) },
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    int taken = 0, rounds = 50000;
    for (int round = 0; round < rounds; round++) {
        RvWireMessage message = seeds[round % RV_COUNT(seeds)];
        int size = (int)rv_wire_size(&message);
        g_autofree uint8_t *whole = g_malloc(size);
        rv_wire_write(&message, whole);
        for (int i = g_rand_int_range(random, 0, 3); i > 0; i--)
            whole[g_rand_int_range(random, 0, MIN(size, 40))] ^= 1
                                                                 << g_rand_int_range(random, 0, 8);
        size = g_rand_int_range(random, 0, 4) ? size : g_rand_int_range(random, 1, size + 1);
        g_autofree uint8_t *bytes = g_memdup2(whole, size);
        taken += rv_wire_parse(bytes, size, &message) && rv_talk_receive(&talk, &message, now_ms);
        g_assert_true(rv_strokes_are_sound(talk.strokes, talk.stroke_count));
        g_assert_cmpuint(strlen(talk.notice), <=, RV_WIRE_LONGEST_TEXT);
        while (next().kind)
            ;
    }
    g_assert_cmpint(taken, >, rounds / 4);
    g_assert_cmpint(taken, <, rounds * 3 / 4);
}

static const struct Case {
    const char *path;
    void (*run)(void);
} cases[] = {
    { "/talk/answers-a-repeat-without-acting", answers_a_repeat_without_acting },
    { "/talk/never-says-that-an-older-action-was-dropped",
      never_says_that_an_older_action_was_dropped },
    { "/talk/drops-what-is-stale-or-barred", drops_what_is_stale_or_barred },
    { "/talk/acts-at-most-once-whatever-the-link-does", acts_at_most_once_whatever_the_link_does },
    { "/talk/halts-until-the-run-lets-go", halts_until_the_run_lets_go },
    { "/talk/tells-of-a-stop-made-without-a-link", tells_of_a_stop_made_without_a_link },
    { "/talk/keeps-a-stop-for-a-run-that-comes-back-late",
      keeps_a_stop_for_a_run_that_comes_back_late },
    { "/talk/keeps-quiet-unless-events-are-wanted", keeps_quiet_unless_events_are_wanted },
    { "/talk/knows-the-hot-keys", knows_the_hot_keys },
    { "/talk/sends-one-frame-for-each-seen", sends_one_frame_for_each_seen },
    { "/talk/drops-a-frame-of-an-ended-reel", drops_a_frame_of_an_ended_reel },
    { "/talk/sends-an-event-before-a-frame", sends_an_event_before_a_frame },
    { "/talk/takes-no-picture-of-its-own-windows", takes_no_picture_of_its_own_windows },
    { "/talk/suspects-a-freeze-until-something-changes",
      suspects_a_freeze_until_something_changes },
    { "/talk/tells-of-a-freeze-after-the-run-and-seldom",
      tells_of_a_freeze_after_the_run_and_seldom },
    { "/talk/forgets-a-freeze-that-nobody-watches", forgets_a_freeze_that_nobody_watches },
    { "/talk/survives-spoilt-messages", survives_spoilt_messages },
};

static void check_case(gconstpointer data)
{
    talk = (RvTalk){ 0 };
    now_ms = UINT32_MAX - IN_TIME_MS / 2; /* so that every test sees the clock wrap */
    rv_talk_begin(&talk);
    ((const struct Case *)data)->run();
    rv_talk_end(&talk);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        g_test_add_data_func(cases[i].path, &cases[i], check_case);
    return g_test_run();
}
