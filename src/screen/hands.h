/* hands.h: what is the same for the input of every back end: its pace, and its refusals. */
#pragma once

#include "base/base.h"

enum {
    /* Far under any double-click time, yet enough for toolkits to tell the events apart. */
    RV_REPEAT_GAP_MS = 30,
    /* Toolkits start a drag only after several moves, and look for a drop site between moves.
     * The whole drag fits in the 200 ms that a stop may take. */
    RV_DRAG_STEPS = 7,
    RV_DRAG_STEP_MS = 20,
};

static inline RvDesktopPoint rv_drag_point(RvDesktopPoint from, RvDesktopPoint to, int step)
{
    return (RvDesktopPoint){ from.x + (to.x - from.x) * step / RV_DRAG_STEPS,
                             from.y + (to.y - from.y) * step / RV_DRAG_STEPS };
}

/* Both return FALSE. */
gboolean rv_refuse_point(RvDesktopPoint point, GError **error);
gboolean rv_refuse_lease(GError **error);

gboolean rv_check_encoding(const char *text, GError **error);
/* Also refuses a control character. */
gboolean rv_check_typable(const char *text, GError **error);
