/* pulls.h: the local model that is being installed, on a thread of its own. */
#pragma once

#include "server/exchange.h"

RvPulls *rv_pulls_new(void);
/* Stops the one under way, which a later pull resumes. */
void rv_pulls_free(RvPulls *pulls);
