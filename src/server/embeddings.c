/* embeddings.c: a box of a screenshot as a vector, for other programs. */
#include "server/routes.h"

#include <string.h>

enum { USUAL_MATCHES = 10, MOST_MATCHES = 1000 };

static RvFrame *decode_screenshot(const char *text, GError **error)
{
    static const char marker[] = ";base64,";
    const char *start = g_str_has_prefix(text, "data:") ? strstr(text, marker) : NULL;
    gsize size = 0;
    guchar *decoded = g_base64_decode(start ? start + strlen(marker) : text, &size);
    g_autoptr(GBytes) bytes = g_bytes_new_take(decoded, size);
    RvFrame *frame = rv_frame_decode(bytes, error);
    g_prefix_error(error, "\"screenshot\": ");
    return frame;
}

static RvFrame *read_crop(const RvExchange *exchange, RvBox *box, GError **error)
{
    const char *screenshot = NULL;
    json_t *given = NULL;
    const RvField fields[] = { { "screenshot", &screenshot, .is_needed = TRUE },
                               { "boundingBox", .object = &given, .is_needed = TRUE },
                               { NULL } };
    g_autoptr(RvFrame) frame =
        rv_exchange_read(exchange, fields, error) ? decode_screenshot(screenshot, error) : NULL;
    return frame && rv_read_canvas_box(given, frame, box, error) ? rv_frame_crop(frame, *box)
                                                                 : NULL;
}

/* *clip stays NULL if it is not installed. One that fails is an error: to go on without it would
 * rewrite every vector. */
static gboolean open_clip(RvLocal **clip, GError **error)
{
    g_autoptr(GError) trouble = NULL;
    *clip = rv_local_open(RV_LOCAL_CLIP, &trouble);
    if (*clip || g_error_matches(trouble, RV_ERROR, RV_ERROR_NOT_FOUND))
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&trouble));
    return FALSE;
}

static char *name_of(RvSpace space)
{
    return g_strdup_printf("%s/%d", space.name, space.version);
}

static json_t *describe(const char *id, const RvEmbedding *embedding)
{
    const RvSpace *space = &embedding->space;
    g_autofree char *name = name_of(*space);
    json_t *values = json_array();
    for (guint i = 0; i < space->size; i++)
        json_array_append_new(values, json_real(embedding->values[i]));
    return json_pack("{ss so si ss}", "embedding_id", id, "embedding", values, "dimension",
                     (int)space->size, "space", name);
}

gboolean rv_post_embedding(RvExchange *exchange, GError **error)
{
    const char *step_id = NULL;
    const RvField fields[] = { { "stepId", &step_id, .is_needed = TRUE }, { NULL } };
    RvBox box;
    g_autoptr(RvFrame) crop =
        rv_exchange_read(exchange, fields, error) ? read_crop(exchange, &box, error) : NULL;
    g_autoptr(RvLocal) clip = NULL;
    g_autoptr(RvEmbedding) embedding =
        crop && open_clip(&clip, error) ? rv_embed_image(clip, crop, error) : NULL;
    if (!embedding)
        return FALSE;
    g_autofree char *space = name_of(embedding->space);
    RvVisual vector = { space, embedding->values, embedding->space.size };
    g_autofree char *id = rv_store_add_visual(exchange->store, step_id, &vector, crop, error);
    if (!id)
        return FALSE;
    json_t *answer = describe(id, embedding);
    json_object_update_new(answer, json_pack("{ss+ s{si si si si}}", "reference_image", id,
                                             RV_VISUAL_PICTURE_SUFFIX, "bounding_box", "x", box.x,
                                             "y", box.y, "width", box.width, "height", box.height));
    return rv_answer(exchange, answer);
}

/* A vector of another space is computed again, from its picture. */
static RvEmbedding *load(RvStore *store, RvLocal *clip, const char *id, GError **error)
{
    RvSpace space = rv_image_space(clip);
    g_autofree char *name = name_of(space);
    g_autofree float *values = g_new(float, space.size);
    g_autoptr(GError) trouble = NULL;
    if (rv_store_read_visual(store, id, &(RvVisual){ name, values, space.size }, &trouble))
        return rv_embedding_new(&space, values, 0);
    if (!g_error_matches(trouble, RV_ERROR, RV_ERROR_CONFLICT)) {
        g_propagate_error(error, g_steal_pointer(&trouble));
        return NULL;
    }
    g_autoptr(GBytes) png = rv_store_read_visual_picture(store, id, error);
    g_autoptr(RvFrame) picture = png ? rv_frame_from_png(png, error) : NULL;
    RvEmbedding *fresh = picture ? rv_embed_image(clip, picture, error) : NULL;
    if (fresh) /* on a full disk it is still right, and is computed again next time */
        rv_store_replace_visual(store, id, &(RvVisual){ name, fresh->values, space.size }, NULL);
    return fresh;
}

gboolean rv_get_embedding(RvExchange *exchange, GError **error)
{
    g_autoptr(RvLocal) clip = NULL;
    g_autoptr(RvEmbedding) embedding =
        open_clip(&clip, error) ? load(exchange->store, clip, exchange->holes[0], error) : NULL;
    return embedding && rv_answer(exchange, describe(exchange->holes[0], embedding));
}

gboolean rv_get_embedding_image(RvExchange *exchange, GError **error)
{
    return rv_answer_bytes(
        exchange, "image/png",
        rv_store_read_visual_picture(exchange->store, exchange->holes[0], error));
}

gboolean rv_post_search(RvExchange *exchange, GError **error)
{
    int limit = USUAL_MATCHES;
    const RvField fields[] = { { "limit", .number = &limit, 1, MOST_MATCHES }, { NULL } };
    RvBox box;
    g_autoptr(RvFrame) crop =
        rv_exchange_read(exchange, fields, error) ? read_crop(exchange, &box, error) : NULL;
    g_autoptr(RvLocal) clip = NULL;
    g_autoptr(RvEmbedding) query =
        crop && open_clip(&clip, error) ? rv_embed_image(clip, crop, error) : NULL;
    if (!query)
        return FALSE;
    g_auto(GStrv) all = rv_store_list_visuals(exchange->store);
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    g_autoptr(GPtrArray) known = g_ptr_array_new_with_free_func(g_free);
    for (char **id = all; *id; id++) {
        /* Other programs may keep files of their own there. */
        RvEmbedding *embedding = load(exchange->store, clip, *id, NULL);
        if (embedding) {
            g_ptr_array_add(ids, *id);
            g_ptr_array_add(known, embedding);
        }
    }
    g_autoptr(GArray) nearest = rv_nearest(known, query, limit, error);
    json_t *matches = nearest ? json_array() : NULL;
    for (guint i = 0; nearest && i < nearest->len; i++) {
        RvNeighbour match = g_array_index(nearest, RvNeighbour, i);
        json_array_append_new(matches, json_pack("{ss sf}", "embedding_id", ids->pdata[match.index],
                                                 "score", CLAMP(match.similarity, -1, 1)));
    }
    return rv_answer(exchange, json_pack("{so}", "matches", matches));
}
