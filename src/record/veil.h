/* veil.h: tells which typed texts may leave the vault.
 *
 * Design: every keystroke is written there first, as nobody knows yet whether it is a password's.
 * It leaves once the screen has shown letters for it, and no dots, even one gesture later. */
#pragma once

#include "screen/screen.h"
#include "vision/vision.h"

typedef struct {
    RvFrame *before;  /* NULL while there is no text to judge */
    guint first, end; /* its entries in the recording */
    RvEcho echo;
    RvBox changed;      /* while it was typed */
    gboolean has_ended; /* another gesture has begun */
} RvVeil;

/* An event, which is entry `position`. `before` may be NULL. */
void rv_veil_hear(RvVeil *veil, const RvEvent *event, RvFrame *before, guint position);

/* An event's result. Returns whether the text is now judged. */
gboolean rv_veil_see(RvVeil *veil, const RvFrame *after);

void rv_veil_clear(RvVeil *veil);
