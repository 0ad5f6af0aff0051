/* talk.h: the agent's side of the protocol, from the welcome on.
 *
 * Design: it only keeps state and fills outboxes. Threads that capture, act, listen and draw read
 * from it what is theirs to do, under one lock. */
#pragma once

#include "core/health.h"
#include "core/ledger.h"
#include "core/outbox.h"

enum { RV_GRACE_PINGS = 5 };  /* a run finds a restarted server within a second */
enum { RV_REPAINT_MS = 200 }; /* for the windows under one of the agent's, once it has gone */

typedef struct {
    RvWireBox box;
    char words[RV_WIRE_LONGEST_TEXT + 1]; /* none if nothing is pointed out */
} RvPointing;

typedef struct {
    bool is_linked;
    int want;
    RvWireChord hot_keys[RV_WIRE_MOST_HOT_KEYS];
    int hot_key_count;
    RvOutbox urgent, frames; /* the first overtakes, so an event comes before its effect */

    RvLedger ledger;
    RvFarStroke strokes[RV_MOST_STROKES]; /* of the action that waits */
    size_t stroke_count;
    RvHealth health;
    bool is_untouched; /* since the last action */
    int grace;         /* pings for which a run may still come back to a new link */

    uint32_t reel;   /* rises each time that the server's copy of the picture is void */
    bool is_unseen;  /* the last frame */
    bool is_covered; /* by the agent's own outline, card or menu */
    uint32_t uncovered_ms;

    RvPointing pointing;
    char notice[RV_WIRE_LONGEST_TEXT + 1]; /* until it is shown */
} RvTalk;

void rv_talk_begin(RvTalk *talk);
void rv_talk_end(RvTalk *talk);
RvWireBeat rv_talk_beat(const RvTalk *talk, uint32_t now_ms);

/* False for a message that has no place here: the link is then closed. */
bool rv_talk_receive(RvTalk *talk, const RvWireMessage *message, uint32_t now_ms);
/* Does nothing while there is no link. */
void rv_talk_say(RvTalk *talk, RvWireMessage message);
/* The next message to send, or NULL. The caller frees it. */
RvLetter *rv_talk_take(RvTalk *talk);

/* Takes the action that waits: RV_ACT_DONE if it may be done now, else why not. */
RvActOutcome rv_talk_begin_action(RvTalk *talk, uint32_t now_ms, bool is_barred);
void rv_talk_acknowledge(RvTalk *talk, uint32_t number, RvActOutcome outcome);

/* A person's input. Halts a run if it is the emergency hot key. */
void rv_talk_hear(RvTalk *talk, RvWireEvent event);
/* Whether applications must not get it. */
bool rv_talk_is_hot_key(const RvTalk *talk, RvWireEvent event);

/* Whether a picture taken now would be wanted, and show the desktop alone. */
bool rv_talk_may_shoot(const RvTalk *talk, uint32_t now_ms);
/* Empties `frame`, which is sent unless its reel has ended. */
void rv_talk_show(RvTalk *talk, uint32_t reel, RvOutbox *frame);
