/* nearest.h: exact search among embeddings. A workflow has tens of them, so all are compared. */
#pragma once

#include "vision/embedding.h"

typedef struct {
    guint index;
    double similarity;
} RvNeighbour;

/* A GArray of RvNeighbour: the `count` nearest of `known` (RvEmbedding), the nearest first, and the
 * earlier of two equals. NULL if any is of another space than `query`. */
GArray *rv_nearest(const GPtrArray *known, const RvEmbedding *query, guint count, GError **error);
