/* top_ten.c: rv_nearest as a filter, for same_as_faiss.py. Reads a JSON object with two lists of
 * embeddings, `known` and `queries`, and prints each query's ten nearest on a line. */
#include "vision/vision.h"

#include <stdio.h>

int main(void)
{
    g_autoptr(json_t) input = json_loadf(stdin, 0, NULL);
    g_autoptr(GPtrArray) known = g_ptr_array_new_with_free_func(g_free);
    gsize i = 0;
    json_t *item = NULL;
    json_array_foreach(json_object_get(input, "known"), i, item)
        g_ptr_array_add(known, rv_embedding_from_json(item));
    json_array_foreach(json_object_get(input, "queries"), i, item) {
        g_autoptr(RvEmbedding) query = rv_embedding_from_json(item);
        g_autoptr(GArray) nearest = rv_nearest(known, query, 10, NULL);
        for (guint n = 0; n < nearest->len; n++)
            printf("%u ", g_array_index(nearest, RvNeighbour, n).index);
        putchar('\n');
    }
    return 0;
}
