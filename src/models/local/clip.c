/* clip.c: the image half of CLIP ViT-B/32.
 *
 * Its makers crop a picture to its central square, which would leave the same pixels of "Valider la
 * facture" as of "Annuler la facture". So it is padded to a square instead. */
#include "models/local/shelf.h"
#include "models/local/square.h"

#include <math.h>

enum { SIDE = 224 };

static gboolean embed(RvLocal *clip, const RvFrame *picture, float *values, GError **error)
{
    g_auto(RvTensor) pixels = { { 1, 3, SIDE, SIDE }, rv_square_new(picture, SIDE, RV_BICUBIC) };
    g_auto(RvTensor) vector = { { 1, RV_CLIP_VALUES } };
    if (!rv_session_run(clip->session, &pixels, (RvTensor *[]){ &vector }, error))
        return FALSE;
    const float *raw = vector.values;
    double length = 0;
    for (int i = 0; i < RV_CLIP_VALUES; i++)
        length = hypot(length, raw[i]);
    for (int i = 0; length > 0 && i < RV_CLIP_VALUES; i++)
        values[i] = (float)(raw[i] / length);
    if (length == 0)
        g_set_error_literal(error, RV_ERROR, RV_ERROR_STORE, "it answers with zeros alone");
    return length > 0;
}

gboolean rv_clip_embed(RvLocal *clip, const RvFrame *picture, float *values, GError **error)
{
    return embed(clip, picture, values, error) || rv_local_blame(clip->spec, error);
}

static gboolean prepare(RvLocal *clip, GBytes *second G_GNUC_UNUSED, GError **error)
{
    g_autoptr(GBytes) pixel = g_bytes_new_take(g_malloc0(RV_PIXEL_BYTES), RV_PIXEL_BYTES);
    g_autoptr(RvFrame) black = rv_frame_new(pixel, 1, 1, (RvDesktopPoint){ 0 });
    float values[RV_CLIP_VALUES];
    return embed(clip, black, values, error);
}

const RvLocalSpec rv_clip_spec = {
    .name = "clip",
    .title = "CLIP ViT-B/32",
    .purpose = "Compares screens and pictures by what they show",
    .licence = "MIT",
    .repository = "Xenova/clip-vit-base-patch32",
    .megabytes = 352,
    .files = { "onnx/vision_model.onnx" },
    .inputs = { "pixel_values" },
    .outputs = { "image_embeds" },
    .prepare = prepare,
};
