/* jpeg.c: frames to and from JPEG. */
#include "base/error.h"
#include "base/frame.h"

#include <turbojpeg.h>

static RvFrame *refuse(const char *cause, GError **error)
{
    g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT, "The picture is not a usable JPEG: %s.",
                cause);
    return NULL;
}

static RvFrame *decode(tjhandle decoder, GBytes *jpeg, GError **error)
{
    gsize size = 0;
    const guint8 *data = g_bytes_get_data(jpeg, &size);
    int width = 0;
    int height = 0;
    int sampling = 0;
    int colours = 0;
    if (tjDecompressHeader3(decoder, data, size, &width, &height, &sampling, &colours) != 0)
        return refuse(tjGetErrorStr2(decoder), error);
    if (width <= 0 || height <= 0)
        return refuse("it is cut short", error);
    if (!rv_frame_check_size(width, height, error))
        return NULL;

    gsize bytes = (gsize)width * height * RV_PIXEL_BYTES;
    guint8 *bgrx = g_malloc(bytes);
    g_autoptr(GBytes) pixels = g_bytes_new_take(bgrx, bytes);
    /* A file that is cut short only raises a warning. */
    if (tjDecompress2(decoder, data, size, bgrx, width, 0, height, TJPF_BGRX,
                      TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS) != 0)
        return refuse(tjGetErrorStr2(decoder), error);
    return rv_frame_new(pixels, width, height, (RvDesktopPoint){ 0, 0 });
}

RvFrame *rv_frame_from_jpeg(GBytes *jpeg, GError **error)
{
    tjhandle decoder = tjInitDecompress();
    RvFrame *frame = decode(decoder, jpeg, error);
    tjDestroy(decoder);
    return frame;
}

GBytes *rv_frame_to_jpeg(const RvFrame *frame, int quality)
{
    tjhandle encoder = tjInitCompress();
    unsigned char *jpeg = NULL;
    unsigned long size = 0;
    /* Colour is kept whole, or coloured text would blur. */
    if (tjCompress2(encoder, rv_frame_get_row(frame, 0), rv_frame_width(frame), 0,
                    rv_frame_height(frame), TJPF_BGRX, &jpeg, &size, TJSAMP_444, quality, 0) != 0)
        g_error("Cannot encode a JPEG: %s", tjGetErrorStr2(encoder)); /* for lack of memory */
    tjDestroy(encoder);
    return g_bytes_new_with_free_func(jpeg, size, (GDestroyNotify)tjFree, jpeg);
}
