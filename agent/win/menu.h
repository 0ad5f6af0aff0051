/* menu.h: the tray's menu, and what its entries do. */
#pragma once

#include "win/words.h"

/* Notes which of the clerk's windows is in front, as opening the menu takes the focus from it.
 * Closes a menu whose entries are out of date: left open, it would hold a run up. */
void rv_menu_keep_up(void);
/* Returns the entry that was chosen, or `heading`. Pairing and quitting are left to the caller. */
RvPhrase rv_menu_open(HWND owner, RvPhrase heading);
