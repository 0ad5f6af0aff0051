/* overlay.h: what the agent draws over the desktop. None of it takes the focus or a click.
 *
 * Design: Windows could hide these from capture, but then a clerk who looks through a viewer would
 * not see them either. So pictures wait while something is pointed out, and show under the badge
 * what was there before it. Only the tray's thread calls. */
#pragma once

#include "core/talk.h"

#include <windows.h>

/* NULL takes it away. The words are lent for as long as it shows. */
void rv_overlay_show_badge(const wchar_t *words);
/* Returns whether anything shows. */
bool rv_overlay_point_out(const RvPointing *pointing);
