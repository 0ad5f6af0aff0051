/* memory.h: lets thousands of runs meet the same few hundred pictures, and look at each only once.
 *
 * Design: the linker puts functions of memory.c in the place of some of the product's, whose answer
 * depends on nothing but their arguments. Each calls the real one the first time. */
#pragma once

#include "support/billing.h"

RvFrame *memory_draw(const BillingView *view, BillingLook look);

/* Between runs. */
void memory_trim(void);
void memory_clear(void);
