/* decor.h: windows with title bars, on a desktop at any display scale. */
#pragma once

#include "support/painter.h"

typedef enum {
    DECOR_OPENBOX,    /* a thin, shaded bar; a centred title with a shadow; boxed buttons */
    DECOR_WINDOWS,    /* a plain bar; an icon, then the title; wide buttons */
    DECOR_HEADER_BAR, /* a deep bar that also holds the application's own button */
    DECOR_COUNT,
} Decor;

/* 900 by 600 before scaling. What is then painted is placed in unscaled pixels. */
Painter paint_desktop(const Theme *theme, double scale);

/* Returns the room under the bar. */
RvBox paint_window(Painter *painter, Decor decor, RvBox box, const char *title, gboolean active);
