/* tray.h: the icon near the clock, its bubbles, and the thread that owns the agent's windows. */
#pragma once

#include <stdbool.h>

bool rv_tray_start(void);
/* Until the clerk quits. */
void rv_tray_run(void);
/* From any thread: brings what shows up to the shared state. */
void rv_tray_refresh(void);
