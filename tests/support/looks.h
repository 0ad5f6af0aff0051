/* looks.h: checkboxes and radio buttons as the common toolkits draw them. */
#pragma once

#include "support/painter.h"

typedef struct {
    Theme theme;
    int side;
    double corner;   /* radius */
    guint rim, fill; /* when empty */
    guint accent;    /* the fill when ticked */
    guint tick;
    gboolean is_sunken; /* a bevel stands in for the rim */
} Look;

extern const Look GTK_LIGHT, GTK_DARK, FUSION_LIGHT, FUSION_DARK, CHROMIUM_LIGHT, CHROMIUM_DARK,
    WINDOWS_CLASSIC, WINDOWS_10;

/* `y` is the top of a control on the same line. */
RvBox paint_toggle(Painter *painter, const Look *look, int x, int y, gboolean is_radio,
                   gboolean checked);
