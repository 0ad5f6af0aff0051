/* clusters.h: DBSCAN, on the cosine of embeddings. */
#pragma once

#include "vision/vision.h"

/* For each of `embeddings` (RvEmbedding, of one space), the position of the first core point of its
 * cluster. A point that is in none stands for itself. A core point has `fewest` neighbours, itself
 * included. */
guint *rv_clusters_find(const GPtrArray *embeddings, double least_similarity, guint fewest);
