/* title.h: tells a title bar from the top of any other rectangle, and reads it. */
#pragma once

#include "vision/corners.h"
#include "vision/windows.h"

/* Levels from grey: a pale blue bar has 70, a beige window 20. */
enum { RV_ACTIVE_COLOUR = 40 };

/* How far from grey a bar mostly is, from 0 to 255. */
int rv_bar_colour(const RvFrame *frame, RvBox bar);

/* On success the caller frees the window's title. */
gboolean rv_title_read(RvScreenState *state, RvCornered cornered, RvWindow *window);
