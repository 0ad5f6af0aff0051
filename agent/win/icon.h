/* icon.h: the eye of packaging/rpav.svg, in any colour and at the tray's size. */
#pragma once

#include <windows.h>

/* As 0xRRGGBB. */
enum {
    RV_ICON_READY = 0x1f5fbf,
    RV_ICON_RECORDING = 0xc62828,
    RV_ICON_RUNNING = 0xff7a00,
    RV_ICON_OFFLINE = 0x808080,
};

#define RV_COLORREF(colour) RGB((colour) >> 16 & 0xff, (colour) >> 8 & 0xff, (colour)&0xff)

HICON rv_icon_new(DWORD colour);
