/* strokes.h: input for a far desktop, in the few movements that every gesture is made of.
 *
 * An action is a list of strokes. A desktop checks them all before it sends any, and at the end
 * releases whatever is still held. Plain C, as the Windows agent shares it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    RV_STROKE_MOVE,      /* a, b: a physical pixel of the whole desktop; may be negative */
    RV_STROKE_BUTTON,    /* a: left 0, middle 1, right 2; b: 1 down, 0 up */
    RV_STROKE_WHEEL,     /* a, b: one notch right and down; each -1, 0 or 1 */
    RV_STROKE_HOLD,      /* a: the modifiers that are down from here on */
    RV_STROKE_KEY,       /* a: an X keysym, pressed and released; a letter is in lower case */
    RV_STROKE_CHARACTER, /* a: a code point, whatever the locks; b: an RvKeying */
    RV_STROKE_PAUSE,     /* a: milliseconds */
} RvStrokeKind;

typedef enum {
    RV_MODIFIER_CTRL = 1 << 0,
    RV_MODIFIER_ALT = 1 << 1,
    RV_MODIFIER_SHIFT = 1 << 2,
    RV_MODIFIER_SUPER = 1 << 3,
} RvModifier;

typedef enum {
    RV_KEYING_USUAL, /* whichever suits the desktop */
    RV_KEYING_UNICODE,
    RV_KEYING_SCAN_CODES, /* all that a Citrix or RDP viewer is sure to pass on */
} RvKeying;

typedef struct {
    int32_t kind, a, b;
} RvFarStroke;

/* A code point that is neither a control nor a surrogate. */
static inline bool rv_is_printable(int32_t point)
{
    return (point >= ' ' && point < 0x7f) || (point >= 0xa0 && (point < 0xd800 || point > 0xdfff));
}

enum {
    RV_MOST_STROKES = 1024, /* of one action */
    RV_LONGEST_PAUSE_MS = 250,
};

typedef enum {
    RV_ACT_DONE,
    RV_ACT_DROPPED,    /* nothing was sent: it came too late, or the desktop is locked or away */
    RV_ACT_UNKNOWN,    /* some or all of it may have been sent */
    RV_ACT_OFF_SCREEN, /* nothing was sent: a point is on no monitor */
    RV_ACT_NO_KEY,     /* nothing was sent: the keyboard lacks a key or a character */
    RV_ACT_HALTED,     /* the person at the desktop has stopped the run */
} RvActOutcome;
