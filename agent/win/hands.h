/* hands.h: the thread that does the server's actions, by SendInput. */
#pragma once

#include "core/basics.h"

/* In dwExtraInfo. The "injected" flag would not do: a remote viewer's input has it too. */
enum { RV_ROBOTS_MARK = 0x72706176 };

void rv_hands_start(void);
/* From one thread only. */
RvActOutcome rv_hands_make(const RvFarStroke *strokes, size_t count);
/* Lets the action under way release what it holds. No other begins. */
void rv_hands_stop(void);
