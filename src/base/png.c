/* png.c: frames to and from PNG. */
#include "base/error.h"
#include "base/frame.h"

#include <spng.h>
#include <stdlib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(spng_ctx, spng_ctx_free)

enum { RGB_BYTES = 3 };

static void copy_swapping_red_and_blue(guint8 *to, gsize to_step, const guint8 *from,
                                       gsize from_step, gsize count)
{
    for (gsize i = 0; i < count; i++, to += to_step, from += from_step) {
        to[0] = from[2];
        to[1] = from[1];
        to[2] = from[0];
    }
}

GBytes *rv_frame_to_png(const RvFrame *frame)
{
    struct spng_ihdr header = { .width = rv_frame_width(frame),
                                .height = rv_frame_height(frame),
                                .bit_depth = 8,
                                .color_type = SPNG_COLOR_TYPE_TRUECOLOR };
    gsize count = (gsize)header.width * header.height;
    g_autofree guint8 *rgb = g_malloc(count * RGB_BYTES);
    copy_swapping_red_and_blue(rgb, RGB_BYTES, rv_frame_get_row(frame, 0), RV_PIXEL_BYTES, count);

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

    gsize count = (gsize)header.width * header.height;

    g_autofree guint8 *rgb = g_malloc(count * RGB_BYTES);
    failure = spng_decode_image(decoder, rgb, count * RGB_BYTES, SPNG_FMT_RGB8, 0);
    if (failure)
        return refuse(spng_strerror(failure), error);
    guint8 *bgrx = g_malloc0(count * RV_PIXEL_BYTES);
    copy_swapping_red_and_blue(bgrx, RV_PIXEL_BYTES, rgb, RGB_BYTES, count);
    g_autoptr(GBytes) bytes = g_bytes_new_take(bgrx, count * RV_PIXEL_BYTES);
    return rv_frame_new(bytes, (int)header.width, (int)header.height, (RvDesktopPoint){ 0, 0 });
}
