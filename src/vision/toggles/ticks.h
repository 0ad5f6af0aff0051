/* ticks.h: what a small outline holds, if it is a checkbox or a radio button. */
#pragma once

#include "vision/toggles/outlines.h"

typedef enum { RV_NO_TOGGLE, RV_UNCHECKED, RV_CHECKED } RvTick;

RvTick rv_outline_tick(const RvEdges *edges, const RvOutline *outline);
