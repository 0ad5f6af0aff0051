/* wire.h: the messages between the Windows agent and the server. See docs/agent-protocol.md.
 *
 * Design: a message is its kind, a fixed count of numbers, and a tail. Every number has a range,
 * which the parser checks, so neither side has to. Plain C, as both sides share it.
 * Ownership: a parsed message points into the bytes that it came from. */
#pragma once

#include "screen/wire/strokes.h"

#include <stdbool.h>
#include <stddef.h>

enum {
    RV_WIRE_VERSION = 1,
    RV_WIRE_LONGEST = 256 * 1024, /* bytes in a message: the largest tile, at its least packable */
    RV_WIRE_LONGEST_TEXT = 4000,  /* bytes */
    RV_WIRE_MOST_MONITORS = 16,
    RV_WIRE_MOST_HOT_KEYS = 16,
    RV_WIRE_LONGEST_SIDE = 16384,
    RV_WIRE_LEAST_SIDE = 200, /* a monitor that is waking up has been reported as 2560 by 60 */
    RV_TILE_WIDEST = 1024,
    RV_TILE_TALLEST = 64,
    RV_WIRE_PING_EVERY_MS = 1000,
    RV_WIRE_SILENCE_MS = 8000, /* after which either side takes the link for dead */
    RV_AGENT_PORT = 8471,
};

#define RV_AGENT_PATH "/agent"

/* Sent as these numbers. The comment names the sender, then the tail. */
typedef enum {
    RV_WIRE_PAIR = 1,  /* agent: the pairing code, tidied */
    RV_WIRE_PAIRED,    /* server: the agent's secret */
    RV_WIRE_HELLO,     /* agent: its secret */
    RV_WIRE_WELCOME,   /* server: the agent's name */
    RV_WIRE_REFUSED,   /* server */
    RV_WIRE_PING,      /* server: answered at once by a beat, even during an action */
    RV_WIRE_BEAT,      /* agent */
    RV_WIRE_WANT,      /* server: RvWireChord, the hot keys */
    RV_WIRE_DESKTOP,   /* agent: RvWireBox, the monitors; the picture is then black */
    RV_WIRE_TILE,      /* agent: packed pixels */
    RV_WIRE_FRAME,     /* agent: the picture is whole; no more comes until it is seen */
    RV_WIRE_SEEN,      /* server */
    RV_WIRE_ACT,       /* server: RvFarStroke */
    RV_WIRE_ACK,       /* agent */
    RV_WIRE_EVENT,     /* agent: a person's input, never the robot's */
    RV_WIRE_POINT_OUT, /* server: the words; none takes the outline away too */
    RV_WIRE_RECORD,    /* agent: the name of the task that the clerk wants to show */
    RV_WIRE_NOTICE,    /* server: words for a bubble */
} RvWireKind;

typedef enum { RV_REFUSED_VERSION, RV_REFUSED_CODE, RV_REFUSED_STRANGER } RvRefusal;

typedef enum { RV_SESSION_OK, RV_SESSION_FROZEN_SUSPECTED, RV_SESSION_LOCKED } RvSessionStatus;

typedef enum {
    RV_WANT_PICTURES = 1 << 0, /* each time it comes on, a DESKTOP and a whole picture are due */
    RV_WANT_EVENTS = 1 << 1,
    RV_WANT_RECORDING = 1 << 2, /* what is heard is kept */
    RV_WANT_RUNNING = 1 << 3,   /* a run holds the desktop */
} RvWant;

typedef enum {
    RV_HEARD_MOVE,
    RV_HEARD_PRESS,   /* a: the button; b: the modifiers */
    RV_HEARD_RELEASE, /* a: the button */
    RV_HEARD_WHEEL,   /* a, b: as in a stroke */
    RV_HEARD_TEXT,    /* a: a code point, with its dead key composed */
    RV_HEARD_CHORD,   /* a: an X keysym; b: the modifiers */
    RV_HEARD_NOD,     /* Ctrl alone, twice within 800 ms; or the tray's "go on" */
} RvHeardKind;

/* What the tray's entries send, as chords with Ctrl and Shift. */
enum {
    RV_KEYSYM_STOP = 0xffc9,  /* F12, the emergency hot key */
    RV_KEYSYM_NO = 0xffc8,    /* F11 */
    RV_KEYSYM_PAUSE = 0xff13, /* Pause */
};

typedef struct {
    int32_t x, y, width, height;
} RvWireBox;

typedef struct {
    int32_t keysym, modifiers;
} RvWireChord;

/* Each `clock_ms` is the agent's own, which wraps around. */
typedef struct {
    uint32_t clock_ms;
    int32_t remote_session_status;
    int32_t is_touched; /* a person has given input since the last action, or may have */
} RvWireBeat;

typedef struct {
    int32_t kind;
    uint32_t clock_ms;
    int32_t x, y, a, b;
} RvWireEvent;

enum { RV_WIRE_MOST_NUMBERS = 6 };

typedef struct {
    RvWireKind kind;
    union {
        int32_t numbers[RV_WIRE_MOST_NUMBERS];
        int32_t version; /* PAIR; and the first number of HELLO, in every version */
        struct {
            int32_t version;
            uint32_t start;       /* random, for each start of the agent */
            uint32_t last_action; /* its number; 0 if there was none since that start */
            RvWireBeat beat;
        } hello;
        int32_t refusal;
        RvWireBeat beat;
        int32_t want;
        RvWireBox box; /* DESKTOP and POINT_OUT, on the desktop; TILE, from its top left corner */
        struct {
            uint32_t number;   /* rises by one, from 1 */
            uint32_t stale_ms; /* on the agent's clock: from then on it must not be begun */
        } act;
        struct {
            uint32_t number;
            int32_t outcome;
            int32_t unused; /* version 1 has the room */
        } ack;
        RvWireEvent event;
    };
    const void *tail; /* a text is UTF-8, with no NUL in it or after it */
    size_t tail_size;
} RvWireMessage;

/* False for anything but a whole message with all its numbers in range. A PAIR or a HELLO of
 * another version passes with only its version. */
bool rv_wire_parse(const void *bytes, size_t size, RvWireMessage *message);

size_t rv_wire_size(const RvWireMessage *message);
/* Into rv_wire_size bytes. */
void rv_wire_write(const RvWireMessage *message, void *bytes);

/* For the tail of an ACT, which need not be aligned. Returns their count. */
size_t rv_wire_copy_strokes(const RvWireMessage *message, RvFarStroke strokes[RV_MOST_STROKES]);

bool rv_strokes_are_sound(const RvFarStroke *strokes, size_t count);
