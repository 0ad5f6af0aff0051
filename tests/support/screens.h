/* screens.h: the screens of one application, in any look, with any row's data. */
#pragma once

#include "support/decor.h"

typedef enum { SCREEN_LIST, SCREEN_INVOICE, SCREEN_ADDRESS, SCREEN_WARNING, SCREEN_COUNT } Screen;

typedef struct {
    const Theme *theme;
    double scale;
    int x, y;          /* of the window */
    guint32 data_seed; /* chooses the patients */
} Setting;

RvFrame *draw_screen(Screen screen, Setting setting);
