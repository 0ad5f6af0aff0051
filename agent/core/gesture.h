/* gesture.h: an action's strokes, turned into what SendInput takes. */
#pragma once

#include "core/keys.h"

typedef enum {
    RV_INPUT_MOVE,   /* a, b: from 0 to 65535 over the whole desktop */
    RV_INPUT_BUTTON, /* a: the physical left 0, middle 1, right 2 */
    RV_INPUT_WHEEL,  /* a, b: notches right and down; one of them is 0 */
    RV_INPUT_KEY,    /* a: a key; b: its scan code */
    RV_INPUT_UNIT,   /* a: of UTF-16 */
} RvInputKind;

typedef struct {
    RvInputKind kind;
    int a, b;
    bool is_down;
} RvInput;

enum { RV_MOST_INPUTS = 48 }; /* sent at once: two keys, each amid every modifier's release */

typedef struct {
    const RvLayout *layout;
    RvMonitors monitors;
    bool has_swapped_buttons, has_caps_lock;
    unsigned held; /* already: a bit for each of rv_modifier_keys */
    bool (*send)(const RvInput *inputs, int count); /* false unless all went in */
    bool (*rest)(int ms);                           /* false once the run is halted */
} RvHands;

/* Sends nothing unless every stroke can be made, and leaves nothing held. */
RvActOutcome rv_gesture_make(const RvHands *hands, const RvFarStroke *strokes, size_t count);
