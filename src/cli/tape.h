/* tape.h: records the work on the screen from a thread of its own, while a run is coached. */
#pragma once

#include "base/base.h"

typedef struct RvTape RvTape;
RvTape *rv_tape_start(const char *name, const char *screen_spec, GError **error);
/* Frees it. FALSE, with a word on standard error if it failed, when nothing was kept. */
gboolean rv_tape_stop(RvTape *tape);
