/* median.h: the middle one of some numbers. */
#pragma once

#include <glib.h>

/* Sorts `numbers`, a GArray of double, and gives `otherwise` if it is empty. */
double rv_median(GArray *numbers, double otherwise);
