/* azerty.h: Windows' French layout, as the agent reads it. */
#pragma once

#include "core/keys.h"

enum { KEY_CIRCUMFLEX = 0xdd };

const RvLayout *azerty(void);
