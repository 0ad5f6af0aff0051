/* self_test.h: tries on this machine what only a real Windows can tell, in a window of its own. */
#pragma once

#include <stdbool.h>

/* Prints a line for each check. False if the agent could not work here. */
bool rv_self_test(void);
