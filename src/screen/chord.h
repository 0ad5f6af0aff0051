/* chord.h: between a chord's text, as screen.h defines it, and its modifiers and keysym. */
#pragma once

#include "screen/screen.h"

#include <xkbcommon/xkbcommon.h>

typedef struct {
    guint modifiers; /* RvModifier flags */
    xkb_keysym_t keysym;
} RvChord;

gboolean rv_chord_parse(const char *text, RvChord *chord, GError **error);
void rv_chord_format(RvChord chord, char text[RV_EVENT_TEXT_SIZE]);
