#include "core/talk.h"

#include <string.h>

void rv_talk_begin(RvTalk *talk)
{
    talk->is_linked = true;
    talk->grace = RV_GRACE_PINGS;
}

void rv_talk_end(RvTalk *talk)
{
    talk->is_linked = talk->is_unseen = false;
    talk->want = talk->hot_key_count = 0;
    talk->reel++;
    talk->pointing = (RvPointing){ 0 };
    rv_outbox_clear(&talk->urgent);
    rv_outbox_clear(&talk->frames);
}

RvWireBeat rv_talk_beat(const RvTalk *talk, uint32_t now_ms)
{
    return (RvWireBeat){ now_ms, rv_health_status(&talk->health), !talk->is_untouched };
}

void rv_talk_say(RvTalk *talk, RvWireMessage message)
{
    if (talk->is_linked)
        rv_outbox_add(&talk->urgent, message);
}

RvLetter *rv_talk_take(RvTalk *talk)
{
    return rv_outbox_take(talk->urgent.first ? &talk->urgent : &talk->frames);
}

static void tell(RvTalk *talk, RvWireEvent event)
{
    if (talk->want & RV_WANT_EVENTS)
        rv_talk_say(talk, (RvWireMessage){ RV_WIRE_EVENT, .event = event });
}

static void follow_run(RvTalk *talk)
{
    if (talk->want & RV_WANT_RUNNING)
        talk->grace = 0;
    if (talk->grace == 0)
        rv_ledger_want(&talk->ledger, talk->want);
}

static void take_want(RvTalk *talk, const RvWireMessage *message, uint32_t now_ms)
{
    bool was_heard = talk->want & RV_WANT_EVENTS;
    if ((talk->want ^ message->want) & RV_WANT_PICTURES) {
        talk->reel++;
        talk->health.is_unheeded = talk->health.is_stuck = false; /* nobody watches for its end */
    }
    talk->want = message->want;
    memcpy(talk->hot_keys, message->tail, message->tail_size);
    talk->hot_key_count = (int)(message->tail_size / sizeof *talk->hot_keys);
    follow_run(talk);
    /* It may have been lost with the former link. */
    if (!was_heard && talk->ledger.is_halted)
        tell(talk,
             (RvWireEvent){ RV_HEARD_CHORD, now_ms, .a = RV_KEYSYM_STOP, .b = RV_CTRL_SHIFT });
}

static void take_action(RvTalk *talk, const RvWireMessage *message)
{
    uint32_t number = message->act.number;
    RvActOutcome outcome = RV_ACT_UNKNOWN;
    RvAsked asked = rv_ledger_ask(&talk->ledger, number, message->act.stale_ms, &outcome);
    if (asked == RV_ASKED_NEW)
        talk->stroke_count = rv_wire_copy_strokes(message, talk->strokes);
    else if (asked == RV_ASKED_ANSWERED)
        rv_talk_say(talk, (RvWireMessage){ RV_WIRE_ACK, .ack = { number, outcome } });
}

RvActOutcome rv_talk_begin_action(RvTalk *talk, uint32_t now_ms, bool is_barred)
{
    is_barred |= rv_health_status(&talk->health) == RV_SESSION_LOCKED;
    RvActOutcome outcome = rv_ledger_begin(&talk->ledger, now_ms, is_barred);
    if (outcome != RV_ACT_DONE)
        return outcome;
    talk->is_untouched = true;
    for (size_t i = 0; i < talk->stroke_count; i++) {
        int kind = talk->strokes[i].kind;
        if (kind == RV_STROKE_BUTTON || kind == RV_STROKE_KEY || kind == RV_STROKE_CHARACTER)
            rv_health_poke(&talk->health, now_ms);
    }
    return outcome;
}

void rv_talk_acknowledge(RvTalk *talk, uint32_t number, RvActOutcome outcome)
{
    rv_ledger_finish(&talk->ledger, number, outcome);
    rv_talk_say(talk, (RvWireMessage){ RV_WIRE_ACK, .ack = { number, outcome } });
}

static void copy_text(char text[RV_WIRE_LONGEST_TEXT + 1], const RvWireMessage *message)
{
    memset(text, 0, RV_WIRE_LONGEST_TEXT + 1);
    memcpy(text, message->tail, message->tail_size);
}

bool rv_talk_receive(RvTalk *talk, const RvWireMessage *message, uint32_t now_ms)
{
    switch (message->kind) {
    case RV_WIRE_PING:
        talk->grace -= talk->grace > 0;
        follow_run(talk);
        rv_talk_say(talk, (RvWireMessage){ RV_WIRE_BEAT, .beat = rv_talk_beat(talk, now_ms) });
        return true;
    case RV_WIRE_WANT:
        take_want(talk, message, now_ms);
        return true;
    case RV_WIRE_SEEN:
        talk->is_unseen = false;
        return true;
    case RV_WIRE_ACT:
        take_action(talk, message);
        return true;
    case RV_WIRE_POINT_OUT:
        /* The server's picture is as old as the question, which would pass for stillness. */
        talk->reel += message->tail_size == 0;
        talk->pointing.box = message->box;
        copy_text(talk->pointing.words, message);
        return true;
    case RV_WIRE_NOTICE:
        copy_text(talk->notice, message);
        return true;
    default:
        return false;
    }
}

static bool is_chord(RvWireEvent event, RvWireChord chord)
{
    return event.kind == RV_HEARD_CHORD && event.a == chord.keysym && event.b == chord.modifiers;
}

static bool is_stop(RvWireEvent event)
{
    return is_chord(event, (RvWireChord){ RV_KEYSYM_STOP, RV_CTRL_SHIFT });
}

bool rv_talk_is_hot_key(const RvTalk *talk, RvWireEvent event)
{
    for (int i = 0; i < talk->hot_key_count; i++)
        if (is_chord(event, talk->hot_keys[i]))
            return true;
    return talk->ledger.is_running && is_stop(event);
}

void rv_talk_hear(RvTalk *talk, RvWireEvent event)
{
    talk->is_untouched = false;
    if (is_stop(event))
        rv_ledger_halt(&talk->ledger);
    tell(talk, event);
}

bool rv_talk_may_shoot(const RvTalk *talk, uint32_t now_ms)
{
    return talk->want & RV_WANT_PICTURES && !talk->is_unseen && !talk->pointing.words[0] &&
           !talk->is_covered && now_ms - talk->uncovered_ms >= RV_REPAINT_MS;
}

void rv_talk_show(RvTalk *talk, uint32_t reel, RvOutbox *frame)
{
    if (reel == talk->reel && (frame->first || frame->has_lost)) {
        talk->is_unseen = true;
        rv_outbox_join(&talk->frames, frame);
    }
    rv_outbox_clear(frame);
}
