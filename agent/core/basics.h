/* basics.h: what every file of the agent needs. Nothing in core/ calls Windows. */
#pragma once

#include "screen/wire/wire.h"

#define RV_COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

enum { RV_CTRL_SHIFT = RV_MODIFIER_CTRL | RV_MODIFIER_SHIFT };

/* On a clock that wraps around. */
static inline bool rv_has_come(uint32_t then_ms, uint32_t now_ms)
{
    return (int32_t)(now_ms - then_ms) >= 0;
}

static inline int rv_min(int a, int b)
{
    return a < b ? a : b;
}

static inline int rv_max(int a, int b)
{
    return a > b ? a : b;
}

/* Its width or its height is 0 if they do not meet. */
static inline RvWireBox rv_overlap(RvWireBox a, RvWireBox b)
{
    int x = rv_max(a.x, b.x), y = rv_max(a.y, b.y);
    return (RvWireBox){ x, y, rv_max(0, rv_min(a.x + a.width, b.x + b.width) - x),
                        rv_max(0, rv_min(a.y + a.height, b.y + b.height) - y) };
}

typedef struct {
    int count;
    RvWireBox boxes[RV_WIRE_MOST_MONITORS]; /* on the desktop, the primary first */
} RvMonitors;

static inline RvWireBox rv_monitors_span(const RvMonitors *monitors)
{
    RvWireBox all = monitors->boxes[0];
    for (int i = 1; i < monitors->count; i++) {
        RvWireBox one = monitors->boxes[i];
        int x = rv_min(all.x, one.x), y = rv_min(all.y, one.y);
        all = (RvWireBox){ x, y, rv_max(all.x + all.width, one.x + one.width) - x,
                           rv_max(all.y + all.height, one.y + one.height) - y };
    }
    return all;
}
