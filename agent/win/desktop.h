/* desktop.h: what Windows says of this session and its monitors. */
#pragma once

#include "core/basics.h"

#include <windows.h>

/* Before any window is made. It matters only where the manifest was not heeded. */
void rv_desktop_use_physical_pixels(void);
void rv_desktop_list_monitors(RvMonitors *monitors);
/* A length meant for 96 DPI, on the monitor nearest to `box`. */
int rv_desktop_scale(RvWireBox box, int length);

/* Or disconnected, or behind a UAC prompt or a screen saver. */
bool rv_desktop_is_locked(void);
/* Notes whether it is locked or hung, in the shared state. */
void rv_desktop_check_health(void);

/* Whether it belongs to the notification area, where the agent's icon is. */
bool rv_desktop_is_tray(HWND window, POINT at);
bool rv_window_is_own(HWND window);

static inline RvWireBox rv_box_of(RECT rect)
{
    return (RvWireBox){ rect.left, rect.top, rect.right - rect.left, rect.bottom - rect.top };
}

static inline RECT rv_rect_of(RvWireBox box)
{
    return (RECT){ box.x, box.y, box.x + box.width, box.y + box.height };
}
