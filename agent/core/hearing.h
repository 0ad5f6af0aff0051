/* hearing.h: a person's keys, turned into text, chords and nods, named as they are on X11. */
#pragma once

#include "core/keys.h"
#include "screen/wire/nod.h"

enum { RV_MOST_HEARD = 2 }; /* an accent that fits nothing, and the key after it */

typedef struct {
    int key, scan;
    bool is_down, has_caps_lock;
    uint32_t ms;
} RvKeyMotion;

typedef struct {
    bool held[RV_VIRTUAL_KEYS];
    bool has_alt_gr; /* the right Alt is AltGr, as the Ctrl that Windows makes up for it shows */
    int32_t accent, high_surrogate;
    int pad_digits, pad_code, pad_page;
    RvNod nod;
    int wheel[2]; /* turned, and short of a notch */
} RvHearing;

/* Returns the count of events, of which it sets the kind, `a` and `b`. */
int rv_hear_key(RvHearing *hearing, const RvLayout *layout, RvKeyMotion motion,
                RvWireEvent heard[RV_MOST_HEARD]);

/* Returns the modifiers. */
int rv_hear_button(RvHearing *hearing);

/* Returns whole notches: a touchpad turns the wheel by a little at a time. */
int rv_hear_wheel(RvHearing *hearing, bool is_vertical, int turn);
