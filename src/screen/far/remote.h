/* remote.h: desktops that need no agent, reached as a viewer would. See docs/vnc-rdp.md. */
#pragma once

#include "screen/far/desktop.h"

enum { RV_VNC_PORT = 5900, RV_RDP_PORT = 3389 };

/* Each takes its password, if the server asks for one, from the vault. */
RvDesktopOpener rv_vnc_open, rv_rdp_open;
