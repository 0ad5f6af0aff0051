/* rules.h: tells the straight and the dotted lines of a picture from its ink. */
#pragma once

#include "vision/edges.h"

/* Turns the flags of their pixels from ink into rules. */
void rv_rules_find(RvEdges *edges);
