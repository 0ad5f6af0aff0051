/* gestures.h: a gesture as strokes, and strokes as the events that a listener would have heard.
 *
 * `strokes` is a GArray of RvFarStroke, which each function adds to. */
#pragma once

#include "screen/screen.h"

void rv_strokes_move(GArray *strokes, RvDesktopPoint to);
void rv_strokes_click(GArray *strokes, RvButton button, int times, guint modifiers);
void rv_strokes_drag(GArray *strokes, RvButton button, RvDesktopPoint from, RvDesktopPoint to);
void rv_strokes_scroll(GArray *strokes, int notches_x, int notches_y);
gboolean rv_strokes_type(GArray *strokes, const char *text, RvKeying keying, GError **error);
gboolean rv_strokes_chord(GArray *strokes, const char *chord, GError **error);

/* A GArray of RvEvent, with no time. `pointer` is where it was before them, and is moved on. */
GArray *rv_strokes_to_events(const RvFarStroke *strokes, guint count, RvDesktopPoint *pointer);
