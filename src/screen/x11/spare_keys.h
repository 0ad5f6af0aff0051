/* spare_keys.h: keycodes that the layout leaves unused, borrowed for the keysyms it lacks.
 *
 * Design: an application decodes a key with the map of the moment it reads it, which is late if it
 * was stalled. So a borrowed key keeps its keysym for a while after it was struck, and the calls
 * that change it wait if they must. Loans are noted on the server, to be undone after a kill. */
#pragma once

#include "screen/x11/key_layout.h"

typedef struct RvSpareKeys RvSpareKeys;

/* Takes over the loans of a killed run, if any. `x11` must outlive it. */
RvSpareKeys *rv_spare_keys_new(RvX11 *x11, RvClock *clock);
void rv_spare_keys_free(RvSpareKeys *spares);

/* To call with each new layout, before anything else: it may have wiped or taken some keys. */
void rv_spare_keys_survey(RvSpareKeys *spares, RvKeyLayout *layout);

/* Maps as many of `keysyms` (distinct xkb_keysym_t, first needed first) as fit. */
void rv_spare_keys_borrow(RvSpareKeys *spares, const GArray *keysyms);

/* The borrowed key that gives `keysym`, or 0. It counts as struck now. */
xcb_keycode_t rv_spare_keys_use(RvSpareKeys *spares, xkb_keysym_t keysym);

void rv_spare_keys_give_back(RvSpareKeys *spares);
