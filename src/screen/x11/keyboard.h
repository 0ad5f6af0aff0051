/* keyboard.h: exact text and chords, whatever the layout, the locks and the keys being held.
 *
 * Design: a stroke goes out whole in one write, so that neither a pause nor a kill of this process
 * can leave a key down to repeat. Only the holder of the lease may have a keyboard. */
#pragma once

#include "screen/x11/connection.h"

typedef struct RvKeyboard RvKeyboard;

/* Undoes what a killed run left held, unlocked or remapped. `x11` must outlive it. */
RvKeyboard *rv_keyboard_new(RvX11 *x11, RvClock *clock, GError **error);
/* Restores the key map and the locks. */
void rv_keyboard_free(RvKeyboard *keyboard);

gboolean rv_keyboard_prepare(RvKeyboard *keyboard, const char *text, GError **error);
/* Refuses control characters, before any key: a line break would act as Return, and might save. */
gboolean rv_keyboard_type(RvKeyboard *keyboard, const char *text, GError **error);
gboolean rv_keyboard_chord(RvKeyboard *keyboard, const char *text, GError **error);

/* Releases every key and lifts Caps Lock. It precedes each gesture, the pointer's too. */
gboolean rv_keyboard_clear(RvKeyboard *keyboard, GError **error);
/* Queues the presses of these RvModifier flags, or nothing on error. */
gboolean rv_keyboard_hold(RvKeyboard *keyboard, guint modifiers, GError **error);
void rv_keyboard_let_go(RvKeyboard *keyboard, guint modifiers);
