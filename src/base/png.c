/* png.c: frames to and from PNG. */
#include "base/error.h"
#include "base/frame.h"

#include <spng.h>
#include <stdlib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(spng_ctx, spng_ctx_free)

enum { RGB_BYTES = 3 };

GBytes *rv_frame_to_png(const RvFrame *frame)
{
    struct spng_ihdr header = { .width = rv_frame_width(frame),
                                .height = rv_frame_height(frame),
                                .bit_depth = 8,
                                .color_type = SPNG_COLOR_TYPE_TRUECOLOR };
    gsize count = (gsize)header.width * header.height;
    g_autofree guint8 *rgb = g_malloc(count * RGB_BYTES);
    const guint8 *bgrx = rv_frame_get_row(frame, 0);
    for (gsize i = 0; i < count; i++)
        for (int c = 0; c < RGB_BYTES; c++)
            rgb[i * RGB_BYTES + c] = bgrx[i * RV_PIXEL_BYTES + RGB_BYTES - 1 - c];

    g_autoptr(spng_ctx) encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_option(encoder, SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_ihdr(encoder, &header);
    int failure =
        spng_encode_image(encoder, rgb, count * RGB_BYTES, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    size_t size = 0;
    void *png = failure ? NULL : spng_get_png_buffer(encoder, &size, &failure);
    if (!png) /* only lack of memory gets here, on which GLib aborts too */
        g_error("Cannot encode a PNG: %s", spng_strerror(failure));
    return g_bytes_new_with_free_func(png, size, free, png);
}

static RvFrame *refuse(const char *cause, GError **error)
{
    g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT, "The picture is not a usable PNG: %s.", cause);
    return NULL;
}

/* From RGBA to a frame's order, as a viewer shows it. A capture tool leaves black under a window's
 * shadow, and what was erased from a picture may still lie under its clear pixels. */
static void lay_on_white(guint8 *pixel)
{
    const guint8 bgr[RGB_BYTES] = { pixel[2], pixel[1], pixel[0] };
    int opacity = pixel[RGB_BYTES];
    for (int c = 0; c < RGB_BYTES; c++)
        pixel[c] = G_MAXUINT8 - (G_MAXUINT8 - bgr[c]) * opacity / G_MAXUINT8;
    pixel[RGB_BYTES] = 0;
}

RvFrame *rv_frame_from_png(GBytes *png, GError **error)
{
    g_autoptr(spng_ctx) decoder = spng_ctx_new(0);

    spng_set_png_buffer(decoder, g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    struct spng_ihdr header;
    int failure = spng_get_ihdr(decoder, &header);
    if (failure)
        return refuse(spng_strerror(failure), error);
    if (!rv_frame_check_size(header.width, header.height, error))
        return NULL;

    gsize size = (gsize)header.width * header.height * RV_PIXEL_BYTES;
    g_autofree guint8 *pixels = g_malloc(size);
    failure = spng_decode_image(decoder, pixels, size, SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
    if (failure)
        return refuse(spng_strerror(failure), error);
    for (gsize at = 0; at < size; at += RV_PIXEL_BYTES)
        lay_on_white(pixels + at);
    g_autoptr(GBytes) bytes = g_bytes_new_take(g_steal_pointer(&pixels), size);
    return rv_frame_new(bytes, (int)header.width, (int)header.height, (RvDesktopPoint){ 0, 0 });
}
