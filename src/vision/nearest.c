#include "vision/nearest.h"

static int by_similarity(gconstpointer a, gconstpointer b)
{
    double one = ((const RvNeighbour *)a)->similarity;
    double other = ((const RvNeighbour *)b)->similarity;
    return (one < other) - (one > other);
}

GArray *rv_nearest(const GPtrArray *known, const RvEmbedding *query, guint count, GError **error)
{
    g_autoptr(GArray) all = g_array_sized_new(FALSE, FALSE, sizeof(RvNeighbour), known->len);
    for (guint i = 0; i < known->len; i++) {
        RvNeighbour neighbour = { .index = i };
        if (!rv_embedding_similarity(query, known->pdata[i], &neighbour.similarity, error))
            return NULL;
        g_array_append_val(all, neighbour);
    }
    g_array_sort(all, by_similarity); /* stable */
    g_array_set_size(all, MIN(count, all->len));
    return g_steal_pointer(&all);
}
