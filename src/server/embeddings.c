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

static RvEmbedding *embed(RvFrame *crop)
{
    g_autoptr(RvScreenState) state = rv_state_new(NULL, crop);
    return rv_state_embed_image(state);
}

static json_t *describe(const char *id, const RvEmbedding *embedding)
{
    const RvSpace *space = &embedding->space;
    json_t *values = json_array();
    for (guint i = 0; i < space->size; i++)
        json_array_append_new(values, json_real(embedding->values[i]));
    return json_pack("{ss so si so}", "embedding_id", id, "embedding", values, "dimension",
                     (int)space->size, "space", json_sprintf("%s/%d", space->name, space->version));
}

gboolean rv_post_embedding(RvExchange *exchange, GError **error)
{
    const char *step_id = NULL;
    const RvField fields[] = { { "stepId", &step_id, .is_needed = TRUE }, { NULL } };
    RvBox box;
    g_autoptr(RvFrame) crop =
        rv_exchange_read(exchange, fields, error) ? read_crop(exchange, &box, error) : NULL;
    if (!crop)
        return FALSE;
    g_autoptr(RvEmbedding) embedding = embed(crop);
    g_autofree char *id = rv_store_add_visual(exchange->store, step_id, embedding->values,
                                              embedding->space.size, crop, error);
    if (!id)
        return FALSE;
    json_t *answer = describe(id, embedding);
    json_object_update_new(answer, json_pack("{ss+ s{si si si si}}", "reference_image", id,
                                             RV_VISUAL_PICTURE_SUFFIX, "bounding_box", "x", box.x,
                                             "y", box.y, "width", box.width, "height", box.height));
    return rv_answer(exchange, answer);
}

static RvEmbedding *load(RvStore *store, const char *id, GError **error)
{
    const RvSpace *space = rv_image_space();
    g_autofree float *values = g_new(float, space->size);
    return rv_store_read_visual(store, id, values, space->size, error)
               ? rv_embedding_new(space, values, 0)
               : NULL;
}

gboolean rv_get_embedding(RvExchange *exchange, GError **error)
{
    g_autoptr(RvEmbedding) embedding = load(exchange->store, exchange->holes[0], error);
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
    if (!crop)
        return FALSE;
    g_autoptr(RvEmbedding) query = embed(crop);
    g_auto(GStrv) all = rv_store_list_visuals(exchange->store);
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    g_autoptr(GPtrArray) known = g_ptr_array_new_with_free_func(g_free);
    for (char **id = all; *id; id++) {
        /* Other programs may keep files of their own there. */
        RvEmbedding *embedding = load(exchange->store, *id, NULL);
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
