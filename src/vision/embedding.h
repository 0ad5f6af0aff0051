/* embedding.h: a screen as one unit vector, to tell which known screen it is.
 *
 * Design: numbers mean something only in the space that made them. So each vector names its space
 * and version, and comparing two that differ there is an error, never a number.
 * Ownership: an embedding is one block, freed with g_free. */
#pragma once

#include "base/base.h"

enum { RV_SPACE_NAME_SIZE = 48 };

typedef struct {
    char name[RV_SPACE_NAME_SIZE];
    int version;
    guint size; /* how many values */
} RvSpace;

typedef struct {
    RvSpace space;
    guint64 layout_signature; /* a bit for each cell of an 8 by 8 grid that holds text or an icon */
    float values[];
} RvEmbedding;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvEmbedding, g_free)

gboolean rv_space_equal(const RvSpace *a, const RvSpace *b);

/* Copies `values`, which are a unit vector of the space's size. */
RvEmbedding *rv_embedding_new(const RvSpace *space, const float *values, guint64 layout_signature);

/* The cosine: 1 for the same screen. RV_ERROR_BAD_INPUT for two spaces. */
gboolean rv_embedding_similarity(const RvEmbedding *a, const RvEmbedding *b, double *similarity,
                                 GError **error);

/* In how many of their 64 cells two layout signatures differ. */
int rv_layout_distance(guint64 a, guint64 b);

json_t *rv_embedding_to_json(const RvEmbedding *embedding);

/* NULL if it is not one. */
RvEmbedding *rv_embedding_from_json(json_t *document);
