/* pointer.h: moves, clicks, drags and the wheel, through XTEST. */
#pragma once

#include "screen/screen.h"
#include "screen/x11/connection.h"

/* X's buttons. The first three are in the order of RvButton. */
typedef enum {
    RV_X11_BUTTON_LEFT = 1,
    RV_X11_BUTTON_MIDDLE,
    RV_X11_BUTTON_RIGHT,
    RV_X11_WHEEL_UP,
    RV_X11_WHEEL_DOWN,
    RV_X11_WHEEL_LEFT,
    RV_X11_WHEEL_RIGHT,
} RvX11Button;

/* Refuses a point off the screen: the server would put the pointer on the edge instead. */
gboolean rv_pointer_move(RvX11 *x11, RvDesktopPoint to, GError **error);
void rv_pointer_put_back(RvX11 *x11, RvDesktopPoint to);
gboolean rv_pointer_click(RvX11 *x11, RvClock *clock, RvButton button, int times, GError **error);
gboolean rv_pointer_drag(RvX11 *x11, RvClock *clock, RvButton button, RvDesktopPoint to,
                         GError **error);
gboolean rv_pointer_scroll(RvX11 *x11, RvClock *clock, int notches_x, int notches_y,
                           GError **error);
void rv_pointer_release_buttons(RvX11 *x11);
