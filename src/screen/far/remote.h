/* remote.h: desktops that need no agent, reached as a viewer would. See docs/remote.md. */
#pragma once

#include "screen/far/desktop.h"

/* Each takes its password, if the server asks for one, from the vault. */
RvDesktopOpener rv_vnc_open, rv_rdp_open;
