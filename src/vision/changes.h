/* changes.h: what differs between two looks at a screen, leaving out what changes by itself. */
#pragma once

#include "vision/state.h"

/* A GArray of RvBox, without carets and clocks. */
GArray *rv_changes_find(RvScreenState *before, RvScreenState *after);

/* Whether anything changed outside `ignored`, which may be empty. */
gboolean rv_changes_exist(RvScreenState *before, RvScreenState *after, RvBox ignored);

/* Whether some text came, went or became another, rather than being lit up or framed. */
gboolean rv_changes_text(RvScreenState *before, RvScreenState *after, int least_confidence);

/* Whether some text has moved up or down, as in a view that scrolled. */
gboolean rv_changes_slide(RvScreenState *before, RvScreenState *after);

/* Whether the pixels of a box differ, a blinking caret aside. */
gboolean rv_changes_touch(RvScreenState *before, RvScreenState *after, RvBox box);

/* Whether a control has become lighter or darker, however slightly, as under the pointer. */
gboolean rv_changes_shade(RvScreenState *before, RvScreenState *after, RvBox box);
