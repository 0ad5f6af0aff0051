/* admission.h: who asks, and whether their role is enough. It may wait for the store. */
#pragma once

#include "server/routes.h"

/* Sets the exchange's `caller` or, on failure, its `status`. Any role will do for a NULL route. */
gboolean rv_admit(RvExchange *exchange, const RvRoute *route, GError **error);

/* For a body that was read: only an author lets a workflow run alone whatever its state. */
gboolean rv_admit_override(RvExchange *exchange, GError **error);
