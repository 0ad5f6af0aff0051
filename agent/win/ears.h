/* ears.h: the thread that hears a person's input, through low-level hooks.
 *
 * The hooks are in place only during a recording or a run. */
#pragma once

#include <stdbool.h>

void rv_ears_start(void);
/* Returns once it is so. */
void rv_ears_listen(bool is_wanted);
/* Notes input that no hook heard, and puts back hooks that Windows has dropped. */
void rv_ears_check(void);
