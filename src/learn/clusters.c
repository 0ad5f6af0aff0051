#include "learn/clusters.h"

#define UNPLACED G_MAXUINT

static GArray *neighbours_of(const GPtrArray *embeddings, guint index, double least_similarity)
{
    GArray *neighbours = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < embeddings->len; i++) {
        double similarity = 0;
        if (rv_embedding_similarity(embeddings->pdata[index], embeddings->pdata[i], &similarity,
                                    NULL) &&
            similarity >= least_similarity)
            g_array_append_val(neighbours, i);
    }
    return neighbours;
}

guint *rv_clusters_find(const GPtrArray *embeddings, double least_similarity, guint fewest)
{
    guint *clusters = g_new0(guint, embeddings->len + 1);
    for (guint i = 0; i < embeddings->len; i++)
        clusters[i] = UNPLACED;
    g_autoptr(GArray) reached = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint seed = 0; seed < embeddings->len; seed++) {
        g_array_set_size(reached, 0);
        if (clusters[seed] == UNPLACED)
            g_array_append_val(reached, seed);
        for (guint n = 0; n < reached->len; n++) {
            g_autoptr(GArray) near =
                neighbours_of(embeddings, g_array_index(reached, guint, n), least_similarity);
            for (guint i = 0; i < near->len && near->len >= fewest; i++) {
                guint point = g_array_index(near, guint, i);
                if (clusters[point] == UNPLACED)
                    g_array_append_val(reached, point);
                clusters[point] = clusters[point] == UNPLACED ? seed : clusters[point];
            }
        }
    }
    for (guint i = 0; i < embeddings->len; i++)
        clusters[i] = clusters[i] == UNPLACED ? i : clusters[i];
    return clusters;
}
