#include "vision/embedding.h"

#include "vision/sums.h"

#include <string.h>

gboolean rv_space_equal(const RvSpace *a, const RvSpace *b)
{
    return g_str_equal(a->name, b->name) && a->version == b->version && a->size == b->size;
}

RvEmbedding *rv_embedding_new(const RvSpace *space, const float *values, guint64 layout_signature)
{
    RvEmbedding *embedding = g_malloc(sizeof *embedding + space->size * sizeof *values);
    *embedding = (RvEmbedding){ *space, layout_signature };
    memcpy(embedding->values, values, space->size * sizeof *values);
    return embedding;
}

gboolean rv_embedding_similarity(const RvEmbedding *a, const RvEmbedding *b, double *similarity,
                                 GError **error)
{
    if (!rv_space_equal(&a->space, &b->space)) {
        g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                    "A vector of the space \"%s\", version %d, cannot be compared with one of "
                    "\"%s\", version %d. Compute one of them again.",
                    a->space.name, a->space.version, b->space.name, b->space.version);
        return FALSE;
    }
    *similarity = rv_sums_dot(a->values, b->values, a->space.size);
    return TRUE;
}

int rv_layout_distance(guint64 a, guint64 b)
{
    return __builtin_popcountll(a ^ b);
}

json_t *rv_embedding_to_json(const RvEmbedding *embedding)
{
    json_t *values = json_array();
    for (guint i = 0; i < embedding->space.size; i++)
        json_array_append_new(values, json_real(embedding->values[i]));
    return json_pack("{ss si sI so}", "space", embedding->space.name, "version",
                     embedding->space.version, "layout", (json_int_t)embedding->layout_signature,
                     "values", values);
}

RvEmbedding *rv_embedding_from_json(json_t *document)
{
    RvSpace space = { 0 };
    const char *name = NULL;
    json_int_t layout = 0;
    json_t *list = NULL;
    if (json_unpack(document, "{ss si sI so}", "space", &name, "version", &space.version, "layout",
                    &layout, "values", &list) != 0 ||
        json_array_size(list) == 0 ||
        g_strlcpy(space.name, name, sizeof space.name) >= sizeof space.name)
        return NULL;
    space.size = json_array_size(list);
    g_autofree float *values = g_new(float, space.size);
    for (guint i = 0; i < space.size; i++) {
        const json_t *value = json_array_get(list, i);
        if (!json_is_number(value) || ABS(json_number_value(value)) > G_MAXFLOAT)
            return NULL;
        values[i] = (float)json_number_value(value);
    }
    return rv_embedding_new(&space, values, (guint64)layout);
}
