/* person.h: what a person tells a run: by signals, which `rpav stop`, `pause` and `resume` send, by
 * the hot key, and by touching the mouse or the keyboard. A process has one run at a time. */
#pragma once

#include "run/run.h"

void rv_person_heed_signals(void);

/* The signals, and the screen too. A pause that a touch began ends by itself after
 * `resume_after_ms` without one; never, for 0. */
void rv_person_attend(RvScreen *screen, int resume_after_ms);

RvOrders rv_person_get_orders(void);

/* As `rpav stop` does. */
void rv_person_stop(void);

/* As `rpav pause` does. */
void rv_person_pause(void);

/* As `rpav resume` does: a person who was just asked something is still at the keyboard. */
void rv_person_resume(void);

/* While it lasts, what a person does is kept for rv_person_peek, and pauses nothing. What is left
 * unheard at its end does. */
void rv_person_converse(gboolean is_on);
gboolean rv_person_peek(RvEvent *event);
void rv_person_drop_event(void);

/* A person who coaches keeps a hand on the mouse. */
void rv_person_overlook_moves(void);

/* Whether the run is paused by a touch that it will get over. */
gboolean rv_person_has_only_touched(void);

/* Once for each time that it was asked. */
gboolean rv_person_wants_new_viewer(void);
