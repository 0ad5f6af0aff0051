/* asks.h: the packets between a hub and its guests. Both are the same program, so they travel as
 * they lie in memory. */
#pragma once

#include "base/base.h"
#include "screen/wire/wire.h"

typedef enum { RV_ASK_LOOK, RV_ASK_CLAIM, RV_ASK_ACT, RV_ASK_LISTEN, RV_ASK_POINT_OUT } RvAskKind;

typedef struct {
    RvAskKind kind;
    guint32 turn;    /* 0 for a screen that holds no lease */
    guint64 picture; /* the number of the last that it got; or 0 */
    guint losses;    /* as it last knew them */
    RvBox box;
    guint count; /* of strokes or hot keys */
    union {
        RvFarStroke strokes[RV_MOST_STROKES];
        RvWireChord hot_keys[RV_WIRE_MOST_HOT_KEYS];
        char words[RV_WIRE_LONGEST_TEXT];
    };
} RvAsk;

/* In this order: from RV_AWAY on, no picture is to be awaited. */
typedef enum { RV_EXPECTED, RV_SHOWING, RV_AWAY, RV_REFUSING } RvAttendance;

enum { RV_LONGEST_WHY = 1000, RV_STAMP_SIZE = 65 /* SHA-256 in hexadecimal */ };

/* The pixels of a picture that the guest lacks come with it, as a descriptor. */
typedef struct {
    RvAttendance attendance;
    char why[RV_LONGEST_WHY];  /* it is away, or refusing */
    char stamp[RV_STAMP_SIZE]; /* that it was refused under, or empty: see refusals.h */
    guint losses;              /* how often it has gone away */
    gboolean has_agent;
    guint64 picture;
    RvBox area, monitors[RV_WIRE_MOST_MONITORS];
    gboolean is_touched; /* these two answer a claim, which may be made again: see RvTurn */
    guint32 former;
    RvActOutcome outcome;
} RvAnswer;

#define RV_HUB_HAS_GONE "The rpav process that held the link to this desktop has ended."
